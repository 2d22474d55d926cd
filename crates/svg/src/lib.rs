//! Turns an SVG into layers: a placed picture into an edit, and a file into a document.
//!
//! A worker reads the file, and hands over its parts as plain data. Each part becomes layers if they
//! would look the same. The worker then cuts the others out, as SVG pictures of their own.

mod clip;
mod compositing;
mod frame;
mod gradient;
mod import;
mod piece;
mod placed;
mod polyline;
mod report;
mod rows;
mod shadow;
mod shape;
mod stroke;
mod text;
mod walk;

use std::sync::Arc;

use bytes::Bytes;
use easel_document::DesignSystem;
use easel_error::{Code, Error, Result};
use easel_picture::{
    PictureError,
    parts::{self, Parts},
};
use easel_render::{Fonts, TextMeasure};
use kurbo::{Affine, BezPath, Rect};

pub use self::{
    import::{Imported, import},
    placed::{Conversion, PlacedSvg},
};
use self::{
    piece::Row,
    rows::{Plan, Root},
};

/// What the layers' text will be set with.
#[derive(Clone)]
pub struct Typesetting {
    pub design_system: Arc<DesignSystem>,
    pub fonts: Fonts,
}

/// Where and how the SVG is drawn. Its **upright** coordinates are the canvas's, turned back by `degrees`.
#[derive(Clone, PartialEq)]
struct Target {
    degrees: f64,
    /// From the unit square to upright coordinates.
    place: Affine,
    /// Nothing shows outside it. In upright coordinates.
    window: Rect,
    /// What the layers must be cut to, in upright coordinates. An artboard does that by itself.
    clips: Vec<BezPath>,
    opacity: f64,
    blend: Option<String>,
}

struct Layers {
    /// In paint order, each group before its members.
    rows: Vec<Row>,
    report: Vec<String>,
    /// Whether anything is more than a piece of the same picture.
    has_editable: bool,
}

/// An SVG that a worker has read.
struct Svg {
    file: Bytes,
    parts: Parts,
    bitmaps: Vec<Bytes>,
    typesetting: Typesetting,
}

impl Svg {
    async fn read(file: Bytes, typesetting: Typesetting) -> Result<Self> {
        let fonts = typesetting.fonts.for_pictures();
        let (parts, bitmaps) = parts::read(file.clone(), &fonts).await.map_err(unreadable)?;
        Ok(Self { file, parts, bitmaps, typesetting })
    }

    /// Refuses with [`Code::TooLarge`] if they would be too many.
    async fn into_layers(self, target: Target, root: Root) -> Result<Layers> {
        let Self { file, parts, bitmaps, typesetting } = self;
        let fonts = typesetting.fonts.for_pictures();
        let planning = tokio::task::spawn_blocking(move || {
            let Typesetting { design_system, fonts } = &typesetting;
            let pieces = walk::pieces(&parts, &target, TextMeasure { design_system, fonts })?;
            Plan::new(pieces, &parts, &target, &root)
        });
        let plan = planning.await.map_err(Error::unavailable)??;
        let extracts = parts::extract(file, &fonts, plan.extracts()).await.map_err(unreadable)?;
        let finishing = tokio::task::spawn_blocking(move || plan.finish(&bitmaps, &extracts));
        finishing.await.map_err(Error::unavailable)
    }
}

fn unreadable(error: PictureError) -> Error {
    let code = match error {
        PictureError::Unavailable(_) => return Error::unavailable(error),
        PictureError::TooLarge(_) => Code::TooLarge,
        PictureError::Unreadable(_) | PictureError::Missing => Code::InvalidImage,
    };
    Error::new(code, report::sentence(&error.to_string()))
}

/// To two decimals, and without the sign of a zero.
fn tidy(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
