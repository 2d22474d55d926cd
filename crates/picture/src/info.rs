//! What is known of a picture, and the files that are made from it.

use serde::{Deserialize, Serialize};

use crate::Format;

const MIN_RENDITION: u32 = 64;
/// A bitmap's renditions up to this size are made when it is placed, from one decoding.
pub(crate) const MAX_PREPARED_BITMAP: u32 = 2048;
/// An SVG is drawn at this size when it is placed, which shows that it can be.
const PREPARED_VECTOR: u32 = 1024;
const MAX_VECTOR_RENDITION: u32 = 4096;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Info {
    pub format: Format,
    /// As it is shown, after any EXIF rotation.
    pub width: u32,
    pub height: u32,
    /// Whether it hides all that lies behind it.
    pub is_opaque: bool,
    /// An SVG's own coordinates, as x, y, width and height.
    pub view_box: Option<[f64; 4]>,
    /// What the picture holds that is not drawn as it was meant.
    pub warnings: Vec<String>,
    /// Whether other fonts would draw it differently.
    pub(crate) has_text: bool,
}

/// A file that is made from a picture, and kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Form {
    /// A JPEG or PNG with this many pixels on its longer side.
    Rendition(u32),
    /// All of it, as any reader shows it alike: an upright JPEG or PNG in sRGB, or an SVG of plain shapes.
    Whole,
}

impl Info {
    pub(crate) fn of_bitmap(format: Format, (width, height): (u32, u32), is_opaque: bool) -> Self {
        Self {
            format,
            width,
            height,
            is_opaque,
            view_box: None,
            warnings: Vec::new(),
            has_text: false,
        }
    }

    pub(crate) fn is_vector(&self) -> bool {
        self.format == Format::Svg
    }

    /// The smallest bitmap with at least `side` pixels on its longer side, as far as the picture has them.
    pub(crate) fn bitmap_form(&self, side: u32) -> Form {
        let side = side.clamp(MIN_RENDITION, 1 << 16).next_power_of_two();
        if self.is_vector() {
            Form::Rendition(side.min(MAX_VECTOR_RENDITION))
        } else if side < self.width.max(self.height) {
            Form::Rendition(side)
        } else {
            Form::Whole
        }
    }

    /// The sizes of the renditions that are made when the picture is placed, largest first.
    pub(crate) fn prepared_sizes(&self) -> Vec<u32> {
        if self.is_vector() {
            return vec![PREPARED_VECTOR];
        }
        std::iter::successors(Some(MAX_PREPARED_BITMAP), |side| Some(side / 2))
            .take_while(|side| *side >= MIN_RENDITION)
            .filter(|side| *side < self.width.max(self.height))
            .collect()
    }
}

/// The same shape with `side` pixels on its longer side.
pub(crate) fn with_longer_side(width: f64, height: f64, side: u32) -> (u32, u32) {
    let scale = f64::from(side) / width.max(height);
    let pixels = |length: f64| ((length * scale).round() as u32).max(1);
    (pixels(width), pixels(height))
}
