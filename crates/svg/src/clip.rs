//! Clips. A layer can be masked by one rectangle or ellipse, and needs no mask for a clip that it lies within.

use kurbo::{BezPath, Rect, Shape as _};

use crate::{
    frame::{Frame, MAX_REACH, turn},
    piece::Row,
    polyline::Polyline,
    report::Reason,
    shape::{Corners, Primitive},
    tidy,
};

/// In upright coordinates.
pub struct Clip {
    pub bounds: Rect,
    area: Polyline,
    mask: Option<Mask>,
}

/// A clip as the hidden layer that others name in their `clip`.
#[derive(Clone, Copy, PartialEq)]
pub struct Mask {
    /// In upright coordinates that are turned by `degrees`.
    shape: Primitive,
    degrees: f64,
    /// The number of the group that it clips, unless it clips the whole picture.
    pub group: Option<usize>,
}

impl Clip {
    /// `degrees` is how far its own coordinates are turned.
    pub fn new(
        outline: &BezPath,
        even_odd: bool,
        degrees: f64,
        group: Option<usize>,
    ) -> Option<Self> {
        let shape = Primitive::of(&(turn(-degrees) * outline));
        let shape = shape.filter(|it| !matches!(it.corners, Corners::Round(_)));
        Some(Self {
            area: Polyline::new(outline, Some(even_odd), 0.0)?,
            bounds: outline.bounding_box(),
            mask: shape.map(|shape| Mask { shape, degrees, group }),
        })
    }

    pub fn cuts(&self, bounds: Rect) -> bool {
        !self.area.covers(bounds)
    }

    /// For what [`cuts`](Self::cuts) cannot tell by its bounds.
    pub fn surely_holds(&self, ink: &Polyline) -> bool {
        self.area.surely_holds(ink)
    }
}

impl Mask {
    /// What all of these clips leave, outermost first, if a layer can be masked by that.
    pub fn of(clips: &[&Clip]) -> Result<Option<Self>, Reason> {
        let mut common: Option<Self> = None;
        for clip in clips {
            let mut own = clip.mask.ok_or(Reason::Clip)?;
            if let Some(outer) = common {
                let (a, b) = outer.upright_rect().zip(own.upright_rect()).ok_or(Reason::Clip)?;
                own.shape.rect = a.intersect(b);
            }
            common = Some(own);
        }
        Ok(common)
    }

    pub fn upright_rect(self) -> Option<Rect> {
        (self.shape.corners == Corners::Square && self.degrees == 0.0).then_some(self.shape.rect)
    }

    /// `degrees` is the picture's rotation.
    pub fn row(self, degrees: f64) -> Row {
        let rect = self.shape.rect.intersect(Rect::ZERO.inflate(MAX_REACH, MAX_REACH));
        let mut row = Frame::near(rect, tidy(degrees + self.degrees)).row("box");
        row.set_if(self.shape.corners == Corners::Elliptic, "shape", "ellipse");
        row.set("hidden", true);
        row
    }
}
