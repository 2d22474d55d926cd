//! The picture that an agent sees: the artwork under a grid labelled in document coordinates.

use serde::{Deserialize, Serialize};

/// The arguments of `look`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Look {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artboard_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<Region>,
    #[serde(default)]
    pub grid: Grid,
    /// The picture's longer side in pixels: 1024 if absent, and kept from 128 to 2048.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_side: Option<f64>,
}

/// A rectangle in document coordinates.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "grid must be true, false or a spacing in pixels")]
pub enum Grid {
    /// With a spacing that suits the view, or not at all.
    Shown(bool),
    /// Zero means no grid.
    Every(f64),
}

impl Default for Grid {
    fn default() -> Self {
        Self::Shown(true)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub png: Vec<u8>,
    /// The bounds, the region shown, the size in pixels and the grid's spacing, in words.
    pub description: String,
}
