//! A layer's text, laid out and placed in its box.

use std::sync::Arc;

use easel_document::{Field, Kind, Layer, Measure, notation::color::Rgba};
use kurbo::{Affine, Insets, Point, Rect, Vec2};

use super::{Frame, Group, Node};
use crate::{
    Artwork,
    figure::is_figure,
    measure::{UNBOUNDED, padded_height},
    text::{self, Exact, TextLayout, TextSpec},
};

/// Half a pixel of rounding is not an overflow.
const SLACK: f64 = 0.5;
const MIN_LABEL_EMS: f64 = 8.0;

#[derive(Clone)]
pub(crate) struct TextBox {
    pub layout: Arc<TextLayout>,
    /// Of the layout, in the layer.
    pub origin: Vec2,
    /// How wide its lines may be.
    pub width: f64,
    /// Takes the text back out of the layer's flips, if they are not to mirror it.
    pub unflip: Affine,
    /// One for each run.
    pub colors: Vec<Rgba>,
    /// Padding and border.
    insets: Insets,
    /// The layer's box inside its border.
    room: Rect,
}

impl Artwork<'_> {
    /// Whether the layer has words that are drawn as one text.
    pub fn has_text(self, layer: &Layer) -> bool {
        let holds_text =
            !layer.kind().is_container() && layer.kind() != Kind::Unsupported && !is_figure(layer);
        holds_text && !layer.text(Field::Text).is_empty()
    }

    pub(crate) fn text_of(self, layer: &Layer) -> Option<TextBox> {
        self.has_text(layer).then(|| self.text_box(layer))
    }

    /// Empty text still has a line, for the caret.
    pub(crate) fn text_box(self, layer: &Layer) -> TextBox {
        let frame = Frame::of(layer);
        let border = self.border_of(layer);
        let label = self.label_place(layer);
        let space = label
            .map_or_else(|| self.measure().text_space(layer), |it| self.label_space(layer, it));
        let fit = (layer.flag(Field::FitText) && !layer.flag(Field::KeepsOrder))
            .then(|| Exact::new(space.height()));
        let spec = TextSpec { fit, ..self.measure().spec(layer, space.width()) };
        let layout = text::layout(spec, self.fonts);
        let spare = space.height() - layout.height();
        let top = match layer.text(Field::Valign) {
            _ if label.is_some() && layer.flag(Field::KeepsOrder) => spare / 2.0,
            "top" => 0.0,
            "bottom" => spare,
            _ => spare / 2.0,
        };
        let color = self.color(layer, Field::Fg).unwrap_or(Rgba::BLACK);
        let colors = layout.runs().map(|run| {
            run.color.as_ref().and_then(|own| self.design_system.color(own)).unwrap_or(color)
        });
        TextBox {
            colors: colors.collect(),
            layout,
            origin: Vec2::new(space.x0, space.y0 + top),
            width: space.width(),
            unflip: match label {
                // A routed line is not flipped, and a free one's label stays readable.
                Some(_) if layer.is_connector() => Affine::IDENTITY,
                Some(middle) => frame.flips().then_translate(middle - frame.flips() * middle),
                None if layer.flag(Field::FlipText) => Affine::IDENTITY,
                None => frame.flips(),
            },
            insets: self.measure().insets(layer),
            room: if label.is_some() {
                space.inflate(0.0, UNBOUNDED)
            } else {
                frame.inner_rect(border)
            },
        }
    }

    /// A label does not wrap at a line's box, which may have no width at all.
    fn label_space(self, layer: &Layer, middle: Point) -> Rect {
        let measure = self.measure();
        let own = measure.text_space(layer).size();
        let unwrapped = measure.width(layer) - measure.insets(layer).x_value();
        if layer.flag(Field::KeepsOrder) {
            return Rect::from_center_size(middle, (unwrapped, 0.0));
        }
        let least = unwrapped.min(MIN_LABEL_EMS * layer.number(Field::FontSize));
        Rect::from_center_size(middle, (own.width.max(least), own.height))
    }
}

impl TextBox {
    /// A text that has no box of its own to overflow. `turn` applies after it has been put at `origin`.
    pub fn at(layout: Arc<TextLayout>, origin: Vec2, turn: Affine, colors: Vec<Rgba>) -> Self {
        let room = Rect::from_origin_size(origin.to_point(), (layout.width, layout.height()));
        Self {
            width: layout.width,
            layout,
            origin,
            unflip: turn,
            colors,
            insets: Insets::ZERO,
            room,
        }
    }

    /// The `h` at which the text has all its padding.
    pub fn needed_height(&self) -> f64 {
        padded_height(&self.layout, self.insets)
    }

    /// Whether lines reach past the layer's box. Eating into the padding is not that.
    pub fn overflows(&self) -> bool {
        self.origin.y < self.room.y0 - SLACK
            || self.origin.y + self.layout.height() > self.room.y1 + SLACK
    }

    pub fn nodes(&self) -> Vec<Node> {
        let text = self
            .layout
            .ink()
            .map(|_| Node::Text { layout: self.layout.clone(), colors: self.colors.clone() });
        Group::of(text.into_iter().collect())
            .transformed(self.unflip * Affine::translate(self.origin))
            .into_nodes()
    }
}
