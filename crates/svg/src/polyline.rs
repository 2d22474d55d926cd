//! Outlines as straight lines, to tell what touches what.

use kurbo::{BezPath, Line, ParamCurve, ParamCurveNearest, PathEl, PathSeg, Point, Rect};

/// A longer outline is judged by its bounds alone.
const MAX_ELEMENTS: usize = 256;
const MAX_PAIRS: usize = 10_000;
const LINES_IN_A_CURVE: u32 = 16;
/// What reaches no further than this past an edge counts as within it.
pub const TOLERANCE: f64 = 0.3;

/// What an outline's fill and its stroke cover.
pub struct Polyline {
    lines: Vec<Line>,
    /// Whether the fill is even-odd, if there is one.
    fill: Option<bool>,
    half_width: f64,
}

impl Polyline {
    pub fn new(path: &BezPath, fill: Option<bool>, stroke_width: f64) -> Option<Self> {
        if path.elements().len() > MAX_ELEMENTS {
            return None;
        }
        let mut lines = Vec::new();
        for contour in contours(path) {
            let closing = fill.map(|_| PathEl::ClosePath);
            for segment in kurbo::segments(contour.iter().copied().chain(closing)) {
                let steps = if matches!(segment, PathSeg::Line(_)) { 1 } else { LINES_IN_A_CURVE };
                let at = |step| segment.eval(f64::from(step) / f64::from(steps));
                lines.extend((0..steps).map(|step| Line::new(at(step), at(step + 1))));
            }
        }
        Some(Self { lines, fill, half_width: stroke_width / 2.0 })
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Whether its fill covers all of a rectangle.
    pub fn covers(&self, rect: Rect) -> bool {
        let inner = shrunk(rect);
        self.fills(inner.center()) && !self.lines.iter().any(|line| enters(*line, inner))
    }

    /// Whether all of `inner` lies on the inside of each of its lines, as it can only in a convex outline.
    pub fn surely_holds(&self, inner: &Self) -> bool {
        let area: f64 = self.lines.iter().map(|it| it.p0.to_vec2().cross(it.p1.to_vec2())).sum();
        let is_inside = |edge: &Line| {
            let along = (edge.p1 - edge.p0) * area.signum();
            let least = (inner.half_width - TOLERANCE) * along.hypot();
            let mut points = inner.lines.iter().flat_map(|it| [it.p0, it.p1]);
            points.all(|point| along.cross(point - edge.p0) >= least)
        };
        self.lines.len() * inner.lines.len() <= MAX_PAIRS
            && self.is_one_contour()
            && self.lines.iter().all(is_inside)
    }

    pub fn touches(&self, other: &Self) -> bool {
        let reach = self.half_width + other.half_width;
        let is_near = |line: &Line| other.lines.iter().any(|it| distance(*line, *it) <= reach);
        let holds = |outer: &Self, inner: &Self| inner.lines.iter().any(|it| outer.fills(it.p0));
        self.lines.iter().any(is_near) || holds(self, other) || holds(other, self)
    }

    fn is_one_contour(&self) -> bool {
        self.lines.array_windows().all(|[a, b]| a.p1.distance(b.p0) < 1e-6)
    }

    fn fills(&self, point: Point) -> bool {
        let crossing = |Line { p0, p1 }: &Line| {
            let side = (*p1 - *p0).cross(point - *p0);
            match (p0.y <= point.y, p1.y <= point.y) {
                (true, false) if side > 0.0 => 1,
                (false, true) if side < 0.0 => -1,
                _ => 0,
            }
        };
        self.fill.is_some_and(|even_odd| {
            let winding: i32 = self.lines.iter().map(crossing).sum();
            if even_odd { winding % 2 != 0 } else { winding != 0 }
        })
    }
}

pub fn contours(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

/// Less the tolerance on each side, as far as it has that.
pub fn shrunk(rect: Rect) -> Rect {
    rect.inflate(-TOLERANCE.min(rect.width() / 2.0), -TOLERANCE.min(rect.height() / 2.0))
}

fn enters(line: Line, rect: Rect) -> bool {
    let Rect { x0, y0, x1, y1 } = rect;
    let sides = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)]
        .map(|corner| (line.p1 - line.p0).cross(Point::from(corner) - line.p0));
    let passes_by = sides.iter().all(|it| *it > 0.0) || sides.iter().all(|it| *it < 0.0);
    Rect::from_points(line.p0, line.p1).overlaps(rect) && !passes_by
}

fn distance(a: Line, b: Line) -> f64 {
    let parts = |line: Line, other: Line| {
        let side = |point: Point| (line.p1 - line.p0).cross(point - line.p0);
        side(other.p0) * side(other.p1) < 0.0
    };
    if parts(a, b) && parts(b, a) {
        return 0.0;
    }
    let ends = [(a, b.p0), (a, b.p1), (b, a.p0), (b, a.p1)];
    ends.map(|(line, end)| line.nearest(end, 0.0).distance_sq)
        .into_iter()
        .fold(f64::MAX, f64::min)
        .sqrt()
}
