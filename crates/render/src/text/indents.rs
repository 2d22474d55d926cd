//! Where the lines and the marker of a paragraph with `indent` or `first` start.

use easel_document::notation::markup::ParagraphStyle;

/// In pixels from the edge at which the paragraph's writing starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Indents {
    pub marker: f32,
    pub first: f32,
    pub rest: f32,
}

impl Indents {
    /// Without them, a list item is indented by its spaces and hangs by its marker.
    pub fn are_stated(style: &ParagraphStyle) -> bool {
        style.indent.is_some() || style.first.is_some()
    }

    /// A marker that is too wide for its room pushes the first line along. None takes more than three quarters of `width`.
    pub fn new(style: &ParagraphStyle, marker_width: Option<f32>, scale: f32, width: f32) -> Self {
        let within = |length: f64| (length as f32 * scale).min(0.75 * width).max(0.0);
        let indent = style.indent.unwrap_or(0.0);
        let (marker, rest) = (within(indent + style.first.unwrap_or(0.0)), within(indent));
        let first = marker_width.map_or(marker, |width| rest.max(marker + width));
        Self { marker, first, rest }
    }

    /// What all lines share.
    pub fn margin(self) -> f32 {
        self.first.min(self.rest)
    }
}
