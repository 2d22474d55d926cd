use easel_document::Layer;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WarningCode {
    TextOverflow,
    LayoutOverflow,
    OutsideArtboard,
    TextOverlap,
    LowContrast,
    MissingGlyph,
    BrokenWord,
    HiddenText,
    LowResolution,
    MissingImage,
    AmbiguousNumber,
    NotANumber,
    ChartData,
    HouseRule,
    UnknownToken,
    Unsupported,
}

impl WarningCode {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::TextOverflow => "text-overflow",
            Self::LayoutOverflow => "layout-overflow",
            Self::OutsideArtboard => "outside-artboard",
            Self::TextOverlap => "text-overlap",
            Self::LowContrast => "low-contrast",
            Self::MissingGlyph => "missing-glyph",
            Self::BrokenWord => "broken-word",
            Self::HiddenText => "hidden-text",
            Self::LowResolution => "low-resolution",
            Self::MissingImage => "missing-image",
            Self::AmbiguousNumber => "ambiguous-number",
            Self::NotANumber => "not-a-number",
            Self::ChartData => "chart-data",
            Self::HouseRule => "house-rule",
            Self::UnknownToken => "unknown-token",
            Self::Unsupported => "unsupported",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Warning {
    pub code: WarningCode,
    pub layer_id: String,
    pub message: String,
    /// The `w` at which the content would fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needed_width: Option<f64>,
    /// The `h` at which the content would fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needed_height: Option<f64>,
    /// The layer that this one overlaps, or that lies behind or over it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_layer_id: Option<String>,
    /// The house rule that is broken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_id: Option<String>,
}

impl Warning {
    pub(super) fn new(code: WarningCode, layer: &Layer, message: impl Into<String>) -> Self {
        Self {
            code,
            layer_id: layer.id().to_string(),
            message: message.into(),
            needed_width: None,
            needed_height: None,
            other_layer_id: None,
            rule_id: None,
        }
    }

    pub(super) fn because_of(self, other: Option<&Layer>) -> Self {
        Self { other_layer_id: other.map(|layer| layer.id().to_string()), ..self }
    }
}
