//! Outlines, in the form in which a worker sends them.

use kurbo::{BezPath, PathEl, Point};
use resvg::tiny_skia::{self, PathSegment};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Outline(Vec<Segment>);

#[derive(Serialize, Deserialize)]
pub(crate) enum Segment {
    Move([f32; 2]),
    Line([f32; 2]),
    Quad([f32; 4]),
    Cubic([f32; 6]),
    Close,
}

impl From<PathSegment> for Segment {
    fn from(segment: PathSegment) -> Self {
        match segment {
            PathSegment::MoveTo(p) => Self::Move([p.x, p.y]),
            PathSegment::LineTo(p) => Self::Line([p.x, p.y]),
            PathSegment::QuadTo(a, p) => Self::Quad([a.x, a.y, p.x, p.y]),
            PathSegment::CubicTo(a, b, p) => Self::Cubic([a.x, a.y, b.x, b.y, p.x, p.y]),
            PathSegment::Close => Self::Close,
        }
    }
}

impl Outline {
    pub(crate) fn of(path: &tiny_skia::Path) -> Self {
        Self(path.segments().map(Segment::from).collect())
    }

    pub fn to_path(&self) -> BezPath {
        let at = |x: f32, y: f32| Point::new(x.into(), y.into());
        let element = |segment: &Segment| match *segment {
            Segment::Move([x, y]) => PathEl::MoveTo(at(x, y)),
            Segment::Line([x, y]) => PathEl::LineTo(at(x, y)),
            Segment::Quad([a, b, x, y]) => PathEl::QuadTo(at(a, b), at(x, y)),
            Segment::Cubic([a, b, c, d, x, y]) => PathEl::CurveTo(at(a, b), at(c, d), at(x, y)),
            Segment::Close => PathEl::ClosePath,
        };
        self.0.iter().map(element).collect()
    }
}
