//! Sets a figure's texts, and knows its colours.

use std::sync::Arc;

use easel_document::{Field, Layer, notation::color::Rgba};
use kurbo::{Affine, Point, Size};

use crate::{
    TextMeasure,
    measure::UNBOUNDED,
    scene::TextBox,
    text::{self, Align, Exact, TextLayout, TextSpec},
};

/// Keeps a rounding error from wrapping the line that was measured.
const WIDTH_MARGIN: f64 = 0.1;
const READABLE: f64 = 4.5;
/// No label has room for more.
const MAX_LABEL_CHARS: usize = 200;

#[derive(Clone)]
pub(super) struct Pen<'a> {
    pub measure: TextMeasure<'a>,
    /// The font size, which all distances go by.
    pub em: f64,
    pub ink: Rgba,
    /// What the figure stands on, as far as that is known.
    pub ground: Rgba,
    spec: TextSpec,
}

/// A text that is set and not yet placed.
#[derive(Clone)]
pub(super) struct Words {
    pub layout: Arc<TextLayout>,
    pub size: Size,
    /// Whether its end has been left off.
    pub is_cut: bool,
}

impl<'a> Pen<'a> {
    pub fn new(layer: &Layer, measure: TextMeasure<'a>) -> Self {
        let color = |field| layer.reference(field).and_then(|it| measure.design_system.color(it));
        let ink = color(Field::Fg).unwrap_or(Rgba::BLACK);
        let guess =
            if ink.luminance() > 0.4 { Rgba::opaque(0x20, 0x20, 0x28) } else { Rgba::WHITE };
        let behind = color(Field::Backdrop).unwrap_or(guess);
        Self {
            measure,
            em: layer.number(Field::FontSize).round(),
            ink,
            ground: color(Field::Bg).map_or(behind, |own| own.over(behind)),
            spec: TextSpec { text: String::new(), ..measure.spec(layer, UNBOUNDED) },
        }
    }

    /// For texts that hold no markup, and that stay small enough for `room`.
    pub fn for_labels(mut self, room: Size) -> Self {
        (self.spec.is_plain, self.spec.links_addresses) = (true, false);
        self.spec.line_height = Exact::new(1.2);
        self.scaled(((room.width / 20.0).min(room.height / 10.0) / self.em).min(1.0))
    }

    pub fn scaled(&self, factor: f64) -> Self {
        let em = (self.em * factor).round().max(5.0);
        Self { em, spec: TextSpec { size: Exact::new(em), ..self.spec.clone() }, ..self.clone() }
    }

    pub fn bold(&self) -> Self {
        let mut pen = self.clone();
        let heavier = (self.spec.weight + 200).clamp(600, 900);
        pen.spec.weight = self.measure.design_system.allowed_weight(heavier, &[], false);
        pen
    }

    /// With the size and the weight that are given in place of its own.
    pub fn restyled(mut self, size: Option<f64>, weight: Option<u16>) -> Self {
        self.em = size.map_or(self.em, f64::round);
        self.spec.size = Exact::new(self.em);
        self.spec.weight = weight.unwrap_or(self.spec.weight);
        self
    }

    pub fn weight(&self) -> u16 {
        self.spec.weight
    }

    /// For what matters less, as far as that stays readable.
    pub fn muted(&self) -> Rgba {
        let muted = self.ink.faded(0.7).over(self.ground);
        if muted.contrast(self.ground) >= READABLE { muted } else { self.ink }
    }

    pub fn faint(&self) -> Rgba {
        self.ink.faded(0.14)
    }

    pub fn hairline(&self) -> f64 {
        (self.em / 16.0).round().max(1.0)
    }

    /// A colour for text on `fill`.
    pub fn readable_on(&self, fill: Rgba) -> Rgba {
        let fill = fill.over(self.ground);
        let best = if fill.luminance() > 0.18 { Rgba::BLACK } else { Rgba::WHITE };
        let text = self.measure.design_system.color("{color.semantic.text}");
        let mut choices = [self.ink, Rgba::WHITE].into_iter().chain(text);
        choices.find(|color| color.contrast(fill) >= READABLE).unwrap_or(best)
    }

    pub fn layout(&self, text: &str, width: f64, align: Align) -> Arc<TextLayout> {
        let spec = TextSpec {
            text: text.to_owned(),
            run_families: self.measure.run_families(text, self.spec.is_plain),
            width: Exact::new(width + WIDTH_MARGIN),
            align,
            ..self.spec.clone()
        };
        text::layout(spec, self.measure.fonts)
    }

    /// Unwrapped.
    pub fn line(&self, text: &str) -> Words {
        Words::of(self.layout(text, UNBOUNDED, Align::Left), false)
    }

    /// In at most this many lines, with whole words. What does not fit gives way to an ellipsis.
    pub fn within(&self, text: &str, width: f64, lines: usize, align: Align) -> Words {
        let letters: Vec<char> = text.chars().take(MAX_LABEL_CHARS + 1).collect();
        let set = |count: usize| {
            let start = String::from_iter(&letters[..count]);
            let text =
                if count < letters.len() { format!("{}…", start.trim_end()) } else { start };
            let unwrapped = self.line(&text);
            if unwrapped.size.width <= width && unwrapped.layout.lines.len() == 1 {
                return Some(unwrapped.layout);
            }
            let wrapped = self.layout(&text, width, Align::Left);
            let fits = wrapped.lines.len() <= lines && wrapped.broken_word.is_none();
            fits.then(|| self.layout(&text, wrapped.width.min(width), align))
        };
        if let Some(whole) =
            (letters.len() <= MAX_LABEL_CHARS).then(|| set(letters.len())).flatten()
        {
            return Words::of(whole, false);
        }
        let counts: Vec<usize> = (0..letters.len()).collect();
        let most = counts.partition_point(|count| set(*count).is_some()).saturating_sub(1);
        Words::of(set(most).unwrap_or_default(), true)
    }

    /// Runs keep the colours that their markup gives them.
    pub fn place(
        &self,
        layout: &Arc<TextLayout>,
        corner: Point,
        color: Rgba,
        turn: Affine,
    ) -> TextBox {
        let own = |color: &String| self.measure.design_system.color(color);
        let colors = layout.runs().map(|run| run.color.as_ref().and_then(own).unwrap_or(color));
        TextBox::at(layout.clone(), corner.to_vec2(), turn, colors.collect())
    }
}

impl Words {
    fn of(layout: Arc<TextLayout>, is_cut: bool) -> Self {
        Self { size: Size::new(layout.width, layout.height()), layout, is_cut }
    }
}
