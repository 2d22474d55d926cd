//! One layer as SVG for the editor's canvas.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default)]
pub struct FragmentOptions {
    /// A picture's URL is this followed by its checksum.
    pub image_url_prefix: String,
    pub carets: bool,
}

/// A layer in its own coordinates: place it with `translate(x y) rotate(rot w/2 h/2)`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Fragment {
    pub id: String,
    /// The size that it was drawn for.
    pub w: f64,
    pub h: f64,
    /// Inner SVG markup, with flips, opacity and effects applied.
    pub svg: String,
    /// A CSS blend mode other than `normal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blend: Option<String>,
    /// Path data to which an artboard clips its children.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child_clip: Option<String>,
    /// Where a connector goes, unrotated, whatever its row says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<TextGeometry>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TextGeometry {
    /// The `h` that the text needs.
    pub height: f64,
    pub lines: Vec<TextLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TextLine {
    pub top: f64,
    pub height: f64,
    /// UTF-16 offsets into the row's raw `text`, ascending, each with its x.
    pub carets: Vec<(u32, f64)>,
}
