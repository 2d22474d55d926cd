//! Layers that hug: their boxes follow their words, their cells or their pictures.

use crate::{Field, Kind, Layer, Resolved, field::MAX_LENGTH, notation::color::Rgba};

/// The fields that decide a layer's size along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub size: Field,
    /// Says how the size is found.
    pub sizing: Field,
    min: Field,
    max: Field,
}

impl Axis {
    pub const ACROSS: Axis = Axis {
        size: Field::W,
        sizing: Field::LayoutW,
        min: Field::LayoutMinW,
        max: Field::LayoutMaxW,
    };
    pub const DOWN: Axis = Axis {
        size: Field::H,
        sizing: Field::LayoutH,
        min: Field::LayoutMinH,
        max: Field::LayoutMaxH,
    };
    pub const BOTH: [Axis; 2] = [Axis::ACROSS, Axis::DOWN];

    /// The axis whose size this field governs.
    pub fn of(field: Field) -> Option<Axis> {
        Axis::BOTH.into_iter().find(|axis| [axis.sizing, axis.min, axis.max].contains(&field))
    }

    /// The least and the most size that the layer states.
    pub fn bounds(self, layer: &Layer) -> [Option<f64>; 2] {
        [self.min, self.max].map(|it| Some(layer.admitted_number(it)).filter(|bound| *bound > 0.0))
    }

    /// The measured size within the layer's bounds. As in CSS, the least wins over the most.
    pub fn bounded(self, layer: &Layer, size: f64) -> f64 {
        let [min, max] = self.bounds(layer);
        size.min(max.unwrap_or(MAX_LENGTH)).max(min.unwrap_or(0.0)).max(1.0)
    }
}

/// Answers what only drawing can tell. The renderer implements it.
pub trait Measure {
    /// The `w` at which no line of the layer's text wraps.
    fn width(&self, layer: &Layer) -> f64;

    /// The `h` that the layer's text needs at its `w`.
    fn height(&self, layer: &Layer) -> f64;

    /// The colours behind the layer's letters, at the places where they are known. It looks at no
    /// more than [`BACKDROP_REACH`](super::BACKDROP_REACH) of the layers below.
    fn backdrop(&self, _layer: &Layer, _document: &Resolved) -> Vec<Rgba> {
        Vec::new()
    }
}

/// Leaves every size as it is stated, for a caller that draws nothing.
pub struct Unmeasured;

impl Measure for Unmeasured {
    fn width(&self, layer: &Layer) -> f64 {
        layer.number(Field::W)
    }

    fn height(&self, layer: &Layer) -> f64 {
        layer.number(Field::H)
    }
}

impl Layer {
    /// Whether the size along this axis follows the content.
    pub(crate) fn hugs(&self, axis: Axis) -> bool {
        let has_content = || match self.kind() {
            Kind::Text | Kind::Table => true,
            Kind::Box => self.has_layout() || self.get(Field::Text).is_some(),
            Kind::Image => self.image().is_some(),
            _ => self.has_layout(),
        };
        (self.kind() == Kind::Table && axis.size == Field::H)
            || (self.text(axis.sizing) == "hug" && has_content())
    }

    pub(crate) fn hugs_on_any_axis(&self) -> bool {
        Axis::BOTH.into_iter().any(|axis| self.hugs(axis))
    }

    /// Whether the size along this axis follows the container.
    pub(crate) fn fills(&self, axis: Axis) -> bool {
        self.text(axis.sizing) == "fill" && self.owner_id().is_some() && !self.hugs(axis)
    }

    pub(crate) fn has_derived_size(&self, axis: Axis) -> bool {
        self.hugs(axis) || self.fills(axis)
    }

    /// The `w` that the content takes if nothing limits it.
    pub(super) fn content_width(&self, measure: &dyn Measure) -> f64 {
        match self.picture_size() {
            Some([w, _]) if self.has_derived_size(Axis::DOWN) => w,
            Some([w, h]) => (self.number(Field::H) * w / h).round(),
            None => measure.width(self),
        }
    }

    /// The `h` that the content takes at the layer's `w`.
    pub(super) fn content_height(&self, measure: &dyn Measure) -> f64 {
        match self.picture_size() {
            Some([w, h]) => (self.number(Field::W) * h / w).round(),
            None => measure.height(self),
        }
    }

    fn picture_size(&self) -> Option<[f64; 2]> {
        let image = (self.kind() == Kind::Image).then(|| self.image())??;
        let crop = self.crop();
        Some(
            [(image.width, crop.w), (image.height, crop.h)]
                .map(|(side, share)| f64::from(side.max(1)) * share),
        )
    }
}

/// For a layer without a layout of its own, outside any flow.
pub(super) fn fit_to_content(layer: &mut Layer, measure: &dyn Measure) {
    if layer.hugs(Axis::ACROSS) {
        layer.set(Field::W, Axis::ACROSS.bounded(layer, layer.content_width(measure)));
    }
    if layer.hugs(Axis::DOWN) {
        layer.set(Field::H, Axis::DOWN.bounded(layer, layer.content_height(measure)));
    }
}
