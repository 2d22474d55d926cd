//! Text layout, the scene, and the pictures, exports and checks made from it.

mod cancel;
mod check;
mod error;
mod export;
mod figure;
mod fonts;
mod fragment;
mod look;
mod measure;
mod output;
mod picture;
mod scene;
mod text;

use std::hash::{DefaultHasher, Hash, Hasher};

use easel_document::{DESIGN_TOOL, DesignSystem, Resolved};

pub use cancel::{Cancel, CancelOnDrop};
pub use check::{Warning, WarningCode};
pub use easel_picture::Images;
pub use error::RenderError;
pub use export::{Board, Export, ExportedFile, Format, Scope, split_ids};
pub use figure::{
    CellGeometry, ChartParts, DrawnAxis, DrawnCell, DrawnChart, DrawnPoint, DrawnSeries,
    DrawnTable, DrawnTitle, Rule, is_figure,
};
pub use fonts::{FaceName, FontFile, FontInfo, Fonts, StandIn, Typefaces, probe_font};
pub use fragment::{Fragment, FragmentOptions, LinkBox, Position, TextGeometry, TextLine};
pub use look::{Grid, Look, Picture, Region, look_at_svg};
pub use measure::TextMeasure;
pub use picture::uploaded_image;
pub use scene::{Corners, Frame, Line, Mark, Parts, PlacedPicture, Shadow, TextSetting};

/// A document with all that decides how it looks. Drawing takes time, so keep it off an async executor's threads.
#[derive(Clone, Copy)]
pub struct Artwork<'a> {
    pub document: &'a Resolved,
    pub design_system: &'a DesignSystem,
    pub fonts: &'a Fonts,
    cancel: &'a Cancel,
    pictures: Option<&'a Images>,
    keeps_house_rules: bool,
}

impl<'a> Artwork<'a> {
    pub fn new(document: &'a Resolved, design_system: &'a DesignSystem, fonts: &'a Fonts) -> Self {
        Self {
            document,
            design_system,
            fonts,
            cancel: Cancel::never(),
            pictures: None,
            keeps_house_rules: true,
        }
    }

    /// Only Design is checked against the house rules. Another tool's layers are not its user's to change.
    #[must_use]
    pub fn made_by(self, tool_id: &str) -> Self {
        Self { keeps_house_rules: tool_id == DESIGN_TOOL, ..self }
    }

    /// Looks, thumbnails and exports then end with [`RenderError::Cancelled`] once `cancel` is set.
    #[must_use]
    pub fn until(self, cancel: &'a Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Lets the checks and the scene use what has been found in these pictures.
    #[must_use]
    pub fn with_pictures(self, pictures: &'a Images) -> Self {
        Self { pictures: Some(pictures), ..self }
    }

    pub fn check_cancelled(self) -> Result<(), RenderError> {
        self.cancel.check()
    }

    pub fn measure(self) -> TextMeasure<'a> {
        TextMeasure { design_system: self.design_system, fonts: self.fonts }
    }

    fn resources(self, images: &'a Images) -> output::Resources<'a> {
        output::Resources { images, cancel: self.cancel }
    }
}

/// Twelve hex digits that name a value in SVG and CSS.
fn short_hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:012x}", hasher.finish() >> 16)
}
