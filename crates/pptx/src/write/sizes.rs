//! A presentation has one slide size, which artboards of other sizes are fitted to.

use std::{cmp::Reverse, num::NonZeroU32, str::FromStr};

use easel_document::Layer;
use easel_render::Board;
use kurbo::{Rect, Size, Vec2};
use serde::Serialize;
use utoipa::ToSchema;

pub const EMU_PER_INCH: f64 = 914_400.0;
/// The format's least and greatest side, in inches.
const SIDES: (f64, f64) = (1.0, 56.0);
/// The shorter side of PowerPoint's usual slides, in inches.
const USUAL_HEIGHT: f64 = 7.5;

/// What to do about artboards of several sizes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sizes {
    /// Slides have the commonest size. Other artboards are scaled to fit, and centred.
    #[default]
    Fit,
    /// The same, on slides of this size.
    FitTo(SlideSize),
    /// Artboards of other sizes are left out.
    Only(SlideSize),
}

impl Sizes {
    pub fn new(chosen: Option<SlideSize>, omits_others: bool) -> Self {
        chosen.map_or(Self::Fit, if omits_others { Self::Only } else { Self::FitTo })
    }
}

/// In pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct SlideSize {
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct SizeCount {
    pub width: u32,
    pub height: u32,
    pub count: usize,
}

impl FromStr for SlideSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().map(NonZeroU32::get).ok();
        let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
        let (width, height) =
            sides.ok_or("a slide's size is in whole pixels, such as 1920x1080")?;
        Ok(Self { width, height })
    }
}

impl SlideSize {
    pub(super) fn of(board: &Board) -> Self {
        Self { width: board.bounds.width() as u32, height: board.bounds.height() as u32 }
    }
}

/// The commonest first, and else in the order in which they come.
pub fn count(boards: &[Board]) -> Vec<SizeCount> {
    let mut counts: Vec<SizeCount> = Vec::new();
    for SlideSize { width, height } in boards.iter().map(SlideSize::of) {
        match counts.iter_mut().find(|it| (it.width, it.height) == (width, height)) {
            Some(known) => known.count += 1,
            None => counts.push(SizeCount { width, height, count: 1 }),
        }
    }
    counts.sort_by_key(|it| Reverse(it.count));
    counts
}

#[derive(Clone, Copy)]
pub struct Page {
    pub pixels: SlideSize,
    pub dpi: Option<f64>,
    /// In EMU.
    pub size: Size,
}

/// How an artboard lies on the page.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fit {
    /// EMU for each pixel.
    pub scale: f64,
    /// In whole pixels, on each side of the artboard.
    pub margin: Vec2,
}

impl Page {
    /// It has the size in print of the first of `boards` that has these pixels.
    pub fn new(pixels: SlideSize, boards: &[Board]) -> Self {
        let model = boards.iter().find(|it| SlideSize::of(it) == pixels);
        let dpi = model.and_then(|it| it.artboard).and_then(Layer::dpi);
        let size = Size::new(pixels.width.max(1).into(), pixels.height.max(1).into());
        let per_pixel = dpi.map_or(USUAL_HEIGHT / size.min_side(), f64::recip);
        let per_pixel = per_pixel.max(SIDES.0 / size.min_side()).min(SIDES.1 / size.max_side());
        let inches = (size * per_pixel).max(Size::new(SIDES.0, SIDES.0));
        Self { pixels, dpi, size: (inches * EMU_PER_INCH).round() }
    }

    pub fn fit(self, bounds: Rect) -> Fit {
        let scale = (self.size.width / bounds.width()).min(self.size.height / bounds.height());
        Fit { scale, margin: ((self.size / scale - bounds.size()).to_vec2() / 2.0).round() }
    }
}

impl Fit {
    /// The part of the canvas that the page shows.
    pub fn window(self, bounds: Rect) -> Rect {
        bounds.inflate(self.margin.x, self.margin.y)
    }
}
