//! Outlines: the preset shapes that Easel's are, and freeforms.

use std::f64::consts::FRAC_1_SQRT_2;

use easel_render::{Corners, Frame};
use kurbo::{BezPath, PathEl, Point, Rect, Size};

use super::{
    Writer,
    xml::{Element, angle, el, percent},
};

/// A frame's outline, some way in from its edge.
pub struct Outline {
    /// In the frame's coordinates.
    pub rect: Rect,
    pub geometry: Element,
    /// Where the format sets the shape's text, before its insets.
    pub text_rect: Rect,
}

impl Outline {
    pub fn new(frame: &Frame, inset: f64) -> Self {
        let rect = frame.inner_rect(inset);
        let side = rect.size().min_side();
        let (geometry, corner) = match frame.corners {
            Corners::Elliptic => (preset("ellipse", None), rect.size() / 2.0),
            Corners::Round(radius) if radius > inset && side > 0.0 => {
                let radius = (radius - inset).min(side / 2.0);
                (preset("roundRect", Some(("adj", radius / side))), Size::new(radius, radius))
            }
            Corners::Round(_) => (preset("rect", None), Size::ZERO),
        };
        let margin = corner * (1.0 - FRAC_1_SQRT_2);
        Self { rect, geometry, text_rect: rect.inflate(-margin.width, -margin.height) }
    }

    pub fn rectangle(rect: Rect) -> Self {
        Self { rect, geometry: preset("rect", None), text_rect: rect }
    }
}

pub fn preset(name: &str, adjustment: Option<(&str, f64)>) -> Element {
    let guide = adjustment.map(|(name, share)| {
        el("a:gd").attr("name", name).attr("fmla", format!("val {}", percent(share)))
    });
    el("a:prstGeom").attr("prst", name).child(el("a:avLst").children(guide))
}

pub fn contours(path: &BezPath) -> impl Iterator<Item = BezPath> {
    let contours = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    contours.map(|elements| elements.iter().copied().collect())
}

impl Writer<'_> {
    /// Each of `paths` is filled by itself, by the even-odd rule.
    pub(super) fn freeform(&self, frame: &Frame, paths: &[BezPath]) -> Outline {
        let rect = frame.rect();
        let [width, height] = [rect.width(), rect.height()].map(|it| self.length(it).max(1));
        let paths = paths.iter().map(|path| {
            let steps = path.iter().map(|step| self.step(step));
            el("a:path").attr("w", width).attr("h", height).children(steps)
        });
        // In the order of a rectangle's.
        let sites = [(270.0, "hc", "t"), (180.0, "l", "vc"), (90.0, "hc", "b"), (0.0, "r", "vc")];
        let sites = sites.map(|(degrees, x, y)| {
            el("a:cxn").attr("ang", angle(degrees)).child(el("a:pos").attr("x", x).attr("y", y))
        });
        let text = ["l", "t", "r", "b"].iter().fold(el("a:rect"), |it, side| it.attr(side, side));
        let geometry = el("a:custGeom")
            .children([el("a:avLst"), el("a:gdLst"), el("a:ahLst")])
            .children([el("a:cxnLst").children(sites), text, el("a:pathLst").children(paths)]);
        Outline { rect, geometry, text_rect: rect }
    }

    fn step(&self, step: PathEl) -> Element {
        let through = |name, points: &[Point]| {
            let point =
                |it: &Point| el("a:pt").attr("x", self.length(it.x)).attr("y", self.length(it.y));
            el(name).children(points.iter().map(point))
        };
        match step {
            PathEl::MoveTo(to) => through("a:moveTo", &[to]),
            PathEl::LineTo(to) => through("a:lnTo", &[to]),
            PathEl::QuadTo(control, to) => through("a:quadBezTo", &[control, to]),
            PathEl::CurveTo(first, second, to) => through("a:cubicBezTo", &[first, second, to]),
            PathEl::ClosePath => el("a:close"),
        }
    }
}
