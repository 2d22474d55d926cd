//! An SVG taken apart by a worker: its groups, shapes, texts and bitmaps as plain data, and pieces of it as SVGs of their own.

use std::sync::Arc;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

pub use crate::outline::Outline;
use crate::{FaceStyle, Result, Typefaces, job::Job, worker::Turn};

/// The most shapes, texts and bitmaps that an SVG is taken apart into.
pub const MAX_PARTS: usize = 5000;

/// The coefficients of an affine transform, in SVG's order.
pub type Matrix = [f64; 6];
/// Left, top, right and bottom.
pub type Edges = [f64; 4];
/// In sRGB, and not premultiplied.
pub type Color = [u8; 4];

#[derive(Serialize, Deserialize)]
pub struct Parts {
    /// In the units of `root`.
    pub size: [f64; 2],
    /// As the picture's [`Info`](crate::Info) has it.
    pub pixels: [u32; 2],
    /// In paint order.
    pub root: Result<Vec<Part>, Excess>,
    pub has_hidden: bool,
    pub has_links: bool,
    /// What the picture holds that is not drawn as it was meant.
    pub warnings: Vec<String>,
}

/// What an SVG has too many of to be taken apart.
#[derive(Serialize, Deserialize)]
pub enum Excess {
    Parts(usize),
    Segments,
}

#[derive(Serialize, Deserialize)]
pub struct Part {
    /// Empty unless a person named it.
    pub name: String,
    /// Around all that it paints, in its parent's coordinates. `None` if it paints nothing.
    pub bounds: Option<Edges>,
    pub content: Content,
}

#[derive(Serialize, Deserialize)]
pub enum Content {
    Group(Group),
    Shape(Shape),
    Text(Text),
    /// It fills its bounds. The number is its place among the files that come with the parts.
    Bitmap(usize),
    /// Only [`extract`] gives it.
    Other(Feature),
}

/// What a part has that is not described here.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feature {
    Filter,
    Mask,
    Pattern,
    /// Of several shapes, or with a clip of its own.
    CompoundClip,
    NestedSvg,
    SharpPixels,
    DeepNesting,
}

#[derive(Serialize, Deserialize)]
pub struct Group {
    pub transform: Matrix,
    pub opacity: f64,
    /// As CSS names it, unless it is `normal`.
    pub blend: Option<String>,
    /// Whether what it holds blends only with each other.
    pub is_isolated: bool,
    /// Within `transform`.
    pub clip: Option<Area>,
    pub children: Result<Vec<Part>, Feature>,
    /// What it holds, if that is one shape and its only effect is a drop shadow.
    pub shadowed: Option<Box<(Shape, Shadow)>>,
}

#[derive(Serialize, Deserialize)]
pub struct Shadow {
    pub offset: [f64; 2],
    /// The standard deviation of its blur.
    pub sigma: f64,
    pub color: Color,
}

#[derive(Serialize, Deserialize)]
pub struct Area {
    pub outline: Outline,
    pub even_odd: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Shape {
    pub area: Area,
    pub fill: Option<Paint>,
    pub stroke: Option<Stroke>,
    pub is_stroke_below: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Paint {
    Color(Color),
    Gradient(Gradient),
}

#[derive(Serialize, Deserialize)]
pub struct Gradient {
    pub kind: GradientKind,
    /// From the kind's unit space to the shape's coordinates.
    pub transform: Matrix,
    pub stops: Vec<(f64, Color)>,
    pub repeats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum GradientKind {
    /// From the origin to (1, 0).
    Linear,
    /// From the origin out to the unit circle.
    Radial,
    /// A radial one with a focus of its own, or one that blends in linear light.
    Other,
}

#[derive(Serialize, Deserialize)]
pub struct Stroke {
    pub paint: Paint,
    pub width: f64,
    /// As SVG names it.
    pub cap: String,
    /// As SVG names it.
    pub join: String,
    pub miter_limit: f64,
    pub dashes: Vec<f64>,
    pub dash_offset: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Text {
    /// `None` unless all its letters stand upright, and have one colour each and no stroke.
    pub runs: Option<Vec<Run>>,
    pub outlines: Vec<Part>,
}

/// Words of one style.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub words: String,
    /// Where each glyph that is not blank starts on its baseline.
    pub glyphs: Vec<[f64; 2]>,
    /// How far along its line the point lies that it is placed by: 0, 0.5 or 1.
    pub anchor: f64,
    pub family: Family,
    pub size: f64,
    pub face: FaceStyle,
    pub color: Color,
    pub letter_spacing: f64,
    pub underline: bool,
    pub strike: bool,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Family {
    /// A font that is here, or else the first that the text asks for.
    Named(String),
    /// Only the file has it.
    Embedded,
    /// Whichever has characters that the text's own font lacks.
    Fallback,
}

/// Some parts, to be drawn by themselves as they are in the whole: within their groups' clips and opacity.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Extract {
    /// Each is a part's place among its siblings, after those of its groups.
    pub addresses: Vec<Vec<usize>>,
    pub size: [f64; 2],
    /// From the root's coordinates to the new picture's.
    pub transform: Matrix,
    /// SVG path data in the new picture's coordinates. It shows only within all of these.
    pub clips: Vec<String>,
}

/// The parts of an SVG as its author saved it, and its bitmaps.
pub async fn read(file: Bytes, fonts: &Arc<dyn Typefaces>) -> Result<(Parts, Vec<Bytes>)> {
    Turn::for_job(Job::Parts).await?.run(file, fonts).await
}

/// An SVG of plain shapes for each extract of the same file.
pub async fn extract(
    file: Bytes,
    fonts: &Arc<dyn Typefaces>,
    extracts: Vec<Extract>,
) -> Result<Vec<Bytes>> {
    if extracts.is_empty() {
        return Ok(Vec::new());
    }
    let ((), files) = Turn::for_job(Job::Extract(extracts)).await?.run(file, fonts).await?;
    Ok(files)
}
