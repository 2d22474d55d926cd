//! What a layer puts at a point of the canvas, worked out without drawing it.

use std::cell::OnceCell;

use easel_document::{
    Field, Kind, Layer,
    notation::{color::Rgba, gradient},
};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use crate::{
    Artwork,
    figure::{Figure, is_figure},
    scene::{Area, Frame, Gradient, TextBox, rect_of, shown_part},
};

const MAX_RUNS_SAMPLED: usize = 16;
const SAMPLES_IN_A_RUN: u32 = 5;

/// A layer in a stack. Its text and paint are worked out only if a neighbour comes close.
pub(super) struct Placed<'a> {
    pub layer: &'a Layer,
    pub bounds: Rect,
    origin: easel_document::Point,
    text: OnceCell<Option<Box<PlacedText>>>,
    surface: OnceCell<Box<Surface>>,
    grounds: OnceCell<Vec<(Rect, Rgba)>>,
}

pub(super) struct PlacedText {
    pub size: f64,
    /// For each run that shows: the box around the bodies of its letters in the layer, and its colour.
    pub runs: Vec<(Rect, Rgba)>,
    pub to_canvas: Affine,
}

#[derive(Clone, Copy)]
pub(super) enum Seen {
    Color(Rgba),
    /// A picture, a blur or a blend, whose colour only drawing would tell.
    Unknown {
        is_opaque: bool,
    },
}

struct Surface {
    to_layer: Affine,
    area: Area,
    mask: Option<BezPath>,
    fill: Option<Rgba>,
    gradient: Option<Gradient>,
    /// Where the picture lies, and whether its format has no transparency.
    picture: Option<(Rect, bool)>,
    /// How far inside the outline a border reaches, and its colour.
    border: Option<(BezPath, Rgba)>,
    opacity: f64,
    is_unpredictable: bool,
}

/// Runs' boxes without ascenders and descenders, which interleave harmlessly in tightly set type.
pub(super) fn letter_boxes(text: &TextBox) -> impl Iterator<Item = (Rect, Rgba)> {
    text.layout.runs().zip(&text.colors).filter_map(|(run, color)| {
        let (ink, baseline, size) = (run.ink?, f64::from(run.baseline), f64::from(run.size));
        let body = Rect::new(ink.x0, baseline - 0.62 * size, ink.x1, baseline).intersect(ink);
        (!body.is_zero_area()).then(|| (body + text.origin, *color))
    })
}

impl PlacedText {
    fn new(frame: Frame, text: &TextBox) -> Box<Self> {
        let runs =
            letter_boxes(text).map(|(letters, color)| (letters.intersect(frame.rect()), color));
        let runs = runs.filter(|(letters, _)| !letters.is_zero_area()).collect();
        Box::new(Self { size: text.layout.size, runs, to_canvas: frame.to_canvas() * text.unflip })
    }

    fn of_figure(frame: Frame, figure: &Figure) -> Option<Box<Self>> {
        let runs = figure.texts.iter().flat_map(|text| {
            letter_boxes(text)
                .map(|(letters, color)| (text.unflip.transform_rect_bbox(letters), color))
        });
        let size = figure.texts.iter().map(|text| text.layout.size).reduce(f64::max)?;
        Some(Box::new(Self { size, runs: runs.collect(), to_canvas: frame.to_canvas() }))
    }

    /// Points along the letters on the canvas, each with the text's colour there.
    pub fn samples(&self) -> impl Iterator<Item = (Point, Rgba)> {
        let runs = self.runs.iter().step_by(self.runs.len().div_ceil(MAX_RUNS_SAMPLED).max(1));
        runs.flat_map(move |(letters, color)| {
            (0..SAMPLES_IN_A_RUN).map(move |step| {
                let share = (f64::from(step) + 0.5) / f64::from(SAMPLES_IN_A_RUN);
                let point = Point::new(letters.x0 + letters.width() * share, letters.center().y);
                (self.to_canvas * point, *color)
            })
        })
    }
}

impl<'a> Placed<'a> {
    pub fn new(layer: &'a Layer, origin: easel_document::Point) -> Self {
        Self {
            layer,
            bounds: rect_of(layer.bounds().moved(origin)),
            origin,
            text: OnceCell::new(),
            surface: OnceCell::new(),
            grounds: OnceCell::new(),
        }
    }

    pub fn has_text(&self) -> bool {
        (self.layer.reference(Field::Text).is_some() && !self.layer.is_connector())
            || is_figure(self.layer)
    }

    pub fn text(&self, artwork: Artwork) -> Option<&PlacedText> {
        let place = || match artwork.figure(self.layer) {
            Some(figure) => PlacedText::of_figure(self.frame(), &figure),
            None => Some(PlacedText::new(self.frame(), &artwork.text_of(self.layer)?)),
        };
        self.text.get_or_init(place).as_deref()
    }

    /// Spares [`Placed::text`] laying it out again.
    pub fn learn_text(&self, text: &TextBox) {
        self.text.get_or_init(|| Some(PlacedText::new(self.frame(), text)));
    }

    pub fn opacity(&self) -> f64 {
        self.layer.number(Field::Opacity) / 100.0
    }

    /// Whether the layer's `clip` hides this point.
    pub fn is_masked_at(&self, point: Point, artwork: Artwork) -> bool {
        self.surface(artwork).mask.as_ref().is_some_and(|mask| !mask.contains(point))
    }

    /// The layer's paint at a point, without its text.
    pub fn paint_at(&self, point: Point, artwork: Artwork) -> Option<Seen> {
        if !self.bounds.contains(point)
            || self.layer.kind() == Kind::Unsupported
            || self.layer.is_connector()
            || self.is_masked_at(point, artwork)
        {
            return None;
        }
        let surface = self.surface(artwork);
        let point = surface.to_layer * point;
        let winding = surface.area.path.winding(point);
        if if surface.area.even_odd { winding % 2 == 0 } else { winding == 0 } {
            return None;
        }
        if let Some((_, is_solid)) = surface.picture.filter(|(rect, _)| rect.contains(point)) {
            return Some(Seen::Unknown {
                is_opaque: is_solid && surface.opacity == 1.0 && !surface.is_unpredictable,
            });
        }
        let border = surface
            .border
            .as_ref()
            .filter(|(inside, _)| !inside.contains(point))
            .map(|(_, color)| *color);
        let paints = [
            surface.fill,
            surface.gradient.as_ref().map(|gradient| gradient.color_at(point)),
            border,
        ];
        let color = paints
            .into_iter()
            .flatten()
            .reduce(|back, front| front.over(back))?
            .faded(surface.opacity);
        Some(if surface.is_unpredictable {
            Seen::Unknown { is_opaque: false }
        } else {
            Seen::Color(color)
        })
    }

    /// The fill of the cell or the mark that one of a figure's own texts stands on.
    pub fn ground_at(&self, point: Point, artwork: Artwork) -> Option<Rgba> {
        let grounds =
            self.grounds.get_or_init(|| artwork.figure(self.layer).unwrap_or_default().grounds);
        let point = self.surface(artwork).to_layer * point;
        grounds.iter().rfind(|(rect, _)| rect.contains(point)).map(|(_, color)| *color)
    }

    /// Whether the layer hides all of `area` under one colour.
    pub fn is_even_over(&self, area: Rect, artwork: Artwork) -> bool {
        let (surface, Rect { x0, y0, x1, y1 }) = (self.surface(artwork), area);
        // Every outline but a path's is convex, so it holds the area if it holds the corners.
        let is_filled_at = |corner: (f64, f64)| {
            let point = surface.to_layer * Point::from(corner);
            surface.border.as_ref().map_or(&surface.area.path, |(inside, _)| inside).contains(point)
        };
        self.layer.kind() != Kind::Path
            && surface.fill.is_some_and(|fill| fill.a == 255 && surface.opacity == 1.0)
            && surface.gradient.is_none()
            && surface.picture.is_none()
            && surface.mask.is_none()
            && [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].into_iter().all(is_filled_at)
    }

    fn frame(&self) -> Frame {
        Frame::at(self.layer, self.origin)
    }

    fn surface(&self, artwork: Artwork) -> &Surface {
        self.surface.get_or_init(|| {
            let (layer, frame) = (self.layer, self.frame());
            let gradient = layer.gradient().and_then(|text| gradient::parse(text).ok());
            let border = artwork.border_of(layer);
            let room = frame.inner_rect(border);
            let mask = layer.reference(Field::Clip).and_then(|id| artwork.document.layer(id));
            Box::new(Surface {
                to_layer: frame.to_canvas().inverse(),
                area: artwork.area_of(layer, &frame),
                mask: mask.map(|mask| Frame::on_canvas(mask, artwork.document).as_mask()),
                fill: artwork.fill_of(layer),
                gradient: gradient.map(|gradient| Gradient::over(frame.rect(), gradient)),
                picture: match layer.image() {
                    Some(image) => {
                        let is_opaque = image.format == "jpeg" && !layer.is_cut_to_path();
                        Some((shown_part(layer, &image, room), is_opaque))
                    }
                    None => layer
                        .get(Field::Image)
                        .filter(|value| value.as_text() != Some(""))
                        .map(|_| (room, false)),
                },
                border: artwork
                    .color(layer, Field::Stroke)
                    .filter(|_| border > 0.0)
                    .map(|color| (frame.inset(border), color)),
                opacity: self.opacity(),
                is_unpredictable: layer.text(Field::Blend) != "normal"
                    || layer.number(Field::Blur) > 0.0,
            })
        })
    }
}
