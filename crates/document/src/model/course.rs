//! The geometry of a connector's line.

use super::connector::Route;
use kurbo::{Affine, BezPath, ParamCurve, Point, Rect, Shape, Size, Vec2};

/// How far a detour keeps from what it goes round.
const CLEARANCE: f64 = 48.0;

/// What one end is tied to. A free end is a rectangle of no size.
#[derive(Clone, Copy)]
pub(super) struct End {
    bounds: Rect,
    /// Before it is turned by `angle`.
    pub size: Size,
    pub angle: f64,
    pub is_ellipse: bool,
}

pub(super) struct Plan {
    pub ends: [End; 2],
    /// How far to the side of the ends' centres it runs, as a share of the smaller end.
    pub lane: f64,
    /// What an elbow goes round.
    pub obstacles: Vec<Rect>,
    /// Where a detour must stay.
    pub room: Option<Rect>,
}

impl Plan {
    pub fn route(&self, route: &str) -> Route {
        let (style, variant) = route.split_once('-').unwrap_or((route, ""));
        let ([start, end], apart) = (self.ends, self.apart());
        let is_vertical = variant == "v" || (variant != "h" && apart.y.abs() >= apart.x.abs());
        let turn = match variant {
            "src" => 0.18,
            "tgt" => 0.82,
            _ => 0.5,
        };
        let course = match style {
            "elbow" => self.elbow(is_vertical, turn),
            "curved" => {
                let [from, first, second, to] = self.corners(is_vertical, turn);
                let mut path = polyline([from]);
                path.curve_to(first, second, to);
                path
            }
            "arc" => {
                let bow = if variant.ends_with("wide") { 0.45 } else { 0.22 }
                    * if variant.starts_with("flip") { 1.0 } else { -1.0 }
                    * (1.0 + 2.0 * self.lane);
                let [a, b] = self.ends.map(|it| it.bounds.center());
                let peak = a.midpoint(b) + apart.turn_90() * bow;
                let mut path = polyline([start.edge(Vec2::ZERO, peak - a)]);
                path.quad_to(peak, end.edge(Vec2::ZERO, peak - b));
                path
            }
            _ => {
                let aside = self.aside(apart);
                polyline([start.edge(aside, apart), end.edge(aside, -apart)])
            }
        };
        Route { course, is_vertical }
    }

    fn apart(&self) -> Vec2 {
        self.ends[1].bounds.center() - self.ends[0].bounds.center()
    }

    /// From a centre to the lane. It is the same for a line that runs the other way.
    fn aside(&self, direction: Vec2) -> Vec2 {
        if self.lane == 0.0 || direction == Vec2::ZERO {
            return Vec2::ZERO;
        }
        let is_forward = direction.x > 0.0 || (direction.x == 0.0 && direction.y > 0.0);
        let side = direction.normalize().turn_90() * if is_forward { 1.0 } else { -1.0 };
        let [a, b] = self.ends.map(|it| it.edge(Vec2::ZERO, side).distance(it.bounds.center()));
        side * 2.0 * a.min(b) * self.lane
    }

    fn corners(&self, is_vertical: bool, turn: f64) -> [Point; 4] {
        let apart = self.apart();
        let axis = unit(is_vertical) * apart.dot(unit(is_vertical)).signum();
        let aside = self.aside(axis);
        let (from, to) = (self.ends[0].edge(aside, axis), self.ends[1].edge(aside, -axis));
        let span = axis * (to - from).dot(axis);
        // The lane on the inside of the first corner turns earlier, or the two would cross.
        let turn = turn - 0.5 * self.lane.abs() * aside.dot(apart).signum();
        [from, from + span * turn, to - span * (1.0 - turn), to]
    }

    /// The first of the plain course and the detours that is clear, or else the plain one.
    fn elbow(&self, is_vertical: bool, turn: f64) -> BezPath {
        let plain = polyline(self.corners(is_vertical, turn));
        let met = self.obstacles.iter().copied().filter(|it| crosses(&plain, *it));
        let Some(met) = met.reduce(|a, b| a.union(b)) else { return plain };
        let around = self.ends.iter().fold(met, |all, end| all.union(end.bounds));
        let (across, along) = (unit(!is_vertical), unit(is_vertical));
        let is_clear = |path: &BezPath| {
            // Only an upright rectangle is left at the edge of its bounds.
            let ends = self.ends.iter().filter(|it| it.angle == 0.0 && !it.is_ellipse);
            let ends = ends.map(|end| &end.bounds);
            self.room.is_none_or(|room| room.contains_rect(path.bounding_box()))
                && !self.obstacles.iter().chain(ends).any(|it| crosses(path, *it))
        };
        let detours = [across, -across, along, -along].map(|side| self.detour(around, side));
        detours.into_iter().find(is_clear).unwrap_or(plain)
    }

    /// Leaves and arrives by the same side, and passes `around` there.
    fn detour(&self, around: Rect, side: Vec2) -> BezPath {
        let reach = Vec2::new(around.x0, around.y0)
            .dot(side)
            .max(Vec2::new(around.x1, around.y1).dot(side));
        let reach = reach + CLEARANCE * (1.0 + 2.0 * self.lane.abs() + 2.0 * self.lane);
        let [from, to] = self.ends.map(|end| end.edge(self.aside(side), side));
        let out = |point: Point| point + side * (reach - point.to_vec2().dot(side));
        polyline([from, out(from), out(to), to])
    }
}

fn unit(is_vertical: bool) -> Vec2 {
    if is_vertical { Vec2::new(0.0, 1.0) } else { Vec2::new(1.0, 0.0) }
}

fn polyline<const N: usize>(points: [Point; N]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(points[0]);
    points[1..].iter().for_each(|point| path.line_to(*point));
    path
}

/// Touching its edge is not crossing it.
pub(super) fn crosses(path: &BezPath, rect: Rect) -> bool {
    let inner = rect.inflate(-1.0, -1.0);
    let meets = |line: kurbo::PathSeg| {
        inner.contains(line.start())
            || inner.path_segments(1.0).any(|edge| {
                !line.intersect_line(kurbo::Line::new(edge.start(), edge.end())).is_empty()
            })
    };
    path.segments().any(meets)
}

impl End {
    pub fn around(bounds: Rect) -> Self {
        Self { bounds, size: bounds.size(), angle: 0.0, is_ellipse: false }
    }

    /// Where a ray leaves the shape, if it starts `aside` from the centre.
    fn edge(self, aside: Vec2, direction: Vec2) -> Point {
        let half = self.size / 2.0;
        if half.is_zero_area() || direction == Vec2::ZERO {
            return self.bounds.center();
        }
        // Here the shape reaches from -1 to 1 both ways.
        let to_unit = Affine::scale_non_uniform(1.0 / half.width, 1.0 / half.height)
            * Affine::rotate(-self.angle);
        let [from, way] = [aside, direction].map(|it| (to_unit * it.to_point()).to_vec2());
        let length = if self.is_ellipse {
            let (a, b) = (way.hypot2(), from.dot(way));
            ((b * b - a * (from.hypot2() - 1.0)).max(0.0).sqrt() - b) / a
        } else {
            let until = |from: f64, way: f64| (1.0 - from * way.signum()) / way.abs();
            until(from.x, way.x).min(until(from.y, way.y))
        };
        self.bounds.center() + aside + direction * length
    }
}
