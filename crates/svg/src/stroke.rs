//! An SVG's stroke as a layer's.

use easel_picture::parts::{self, Color, Paint};
use kurbo::{Affine, BezPath, PathEl, PathSeg, Vec2};

use crate::{
    frame::scales,
    piece::{Row, hex},
    polyline::contours,
    report::Reason,
    tidy,
};

/// Of a stroke's width and of its dashes.
const MAX_LENGTH: f64 = 400.0;
const MAX_DASHES: usize = 16;
/// Layers have no other.
const MITER_LIMIT: f64 = 4.0;

/// In pixels.
pub struct Stroke<'a> {
    pub color: Color,
    pub width: f64,
    pub join: &'a str,
    pub dashes: Vec<f64>,
    cap: &'a str,
}

impl<'a> Stroke<'a> {
    /// `outline` is in the stroke's own coordinates, which `transform` takes to pixels.
    pub fn new(
        source: &'a parts::Stroke,
        outline: &BezPath,
        transform: Affine,
    ) -> Result<Self, Reason> {
        let Paint::Color(color) = source.paint else { return Err(Reason::GradientStroke) };
        let (most, least) = scales(transform);
        let has_gaps = source.dashes.iter().skip(1).step_by(2).any(|gap| *gap > 0.0);
        let is_near = !has_gaps && source.width * (most - least) <= 0.2;
        if !(is_near || most <= 1.02 * least) {
            return Err(Reason::SkewedStroke);
        }
        let (scale, dashes) =
            (most.midpoint(least), if has_gaps { &source.dashes[..] } else { &[] });
        let is_shifted = has_gaps && (source.dash_offset % dashes.iter().sum::<f64>()).abs() > 1e-3;
        let is_cut_otherwise =
            |length: f64| (length > MITER_LIMIT) != (length > source.miter_limit);
        let join = match source.join.as_str() {
            "miter"
                if miters(outline).all(|it| it > source.miter_limit || it < 1.01)
                    && source.miter_limit < MITER_LIMIT =>
            {
                "bevel"
            }
            "miter" if miters(outline).any(is_cut_otherwise) => return Err(Reason::Stroke),
            join => join,
        };
        let width = source.width * scale;
        if width > MAX_LENGTH || dashes.len() > MAX_DASHES || is_shifted {
            return Err(Reason::Stroke);
        }
        let dashes = dashes.iter().map(|it| tidy(it * scale).min(1e6)).collect();
        Ok(Self { color, width, join, dashes, cap: &source.cap })
    }

    pub fn write_border(&self, row: &mut Row) {
        row.set("stroke", hex(self.color));
        row.set("strokeW", tidy(self.width).max(0.01));
    }

    pub fn write(&self, row: &mut Row) {
        self.write_border(row);
        row.set_if(self.cap != "round", "strokeCap", self.cap);
        row.set_if(self.join != "round", "strokeJoin", self.join);
        match self.dashes[..] {
            [] => {}
            [dash, gap] if [dash, gap].iter().all(|it| (0.01..=MAX_LENGTH).contains(it)) => {
                row.set("strokeDash", "dashed");
                row.set("strokeDashLen", dash);
                row.set("strokeGapLen", gap);
            }
            _ => {
                let lengths: Vec<String> = self.dashes.iter().map(f64::to_string).collect();
                row.set("strokeDashArray", lengths.join(" "));
            }
        }
    }
}

/// The length of each corner's miter, in stroke widths.
fn miters(outline: &BezPath) -> impl Iterator<Item = f64> {
    contours(outline).flat_map(|contour| {
        let mut sides: Vec<_> =
            kurbo::segments(contour.iter().copied()).filter_map(directions).collect();
        if contour.last() == Some(&PathEl::ClosePath) {
            sides.extend(sides.first().copied());
        }
        let miter = |[(_, arriving), (leaving, _)]: &[(Vec2, Vec2); 2]| {
            (2.0 / (1.0 + arriving.dot(*leaving)).max(0.0)).sqrt()
        };
        sides.array_windows().map(miter).collect::<Vec<_>>()
    })
}

/// At its start and at its end, unless it has no length.
fn directions(segment: PathSeg) -> Option<(Vec2, Vec2)> {
    let kurbo::CubicBez { p0, p1, p2, p3 } = segment.to_cubic();
    let first =
        |steps: [Vec2; 3]| steps.into_iter().find(|it| it.hypot() > 1e-6).map(Vec2::normalize);
    first([p1 - p0, p2 - p0, p3 - p0]).zip(first([p3 - p2, p3 - p1, p3 - p0]))
}
