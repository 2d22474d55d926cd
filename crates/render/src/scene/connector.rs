//! Routes a path between the layers that it is bound to.

use easel_document::{Document, Field, Layer};
use kurbo::{BezPath, ParamCurve, Point, Rect, Vec2};

use super::{Frame, rect_of};

/// What one end is tied to. A free end is a rectangle of no size.
#[derive(Clone, Copy)]
struct End {
    rect: Rect,
    is_ellipse: bool,
}

/// The course on the canvas, unless neither end is bound to a layer that exists. `drawn` is the row's own path.
pub(super) fn route(layer: &Layer, drawn: &BezPath, document: &Document) -> Option<BezPath> {
    let bound = |field: Field| {
        let target = document.layer(layer.reference(field)?)?;
        Some(End {
            rect: rect_of(document.bounds(target.id())?),
            is_ellipse: Frame::of(target).is_ellipse(),
        })
    };
    let frame = Frame::on_canvas(layer, document);
    let free = |point: Point| {
        let point = frame.to_canvas() * point;
        End { rect: Rect::from_points(point, point), is_ellipse: false }
    };
    let (start, end) = (bound(Field::BindStart), bound(Field::BindEnd));
    start.or(end)?;
    let start = start.unwrap_or_else(|| {
        free(drawn.segments().next().map_or(Point::ZERO, |first| first.start()))
    });
    let end = end.unwrap_or_else(|| {
        free(drawn.segments().last().map_or(frame.size.to_vec2().to_point(), |last| last.end()))
    });
    Some(course(layer.text(Field::Route), start, end))
}

fn course(route: &str, start: End, end: End) -> BezPath {
    let (style, variant) = route.split_once('-').unwrap_or((route, ""));
    let apart = end.rect.center() - start.rect.center();
    let is_vertical = variant == "v" || (variant != "h" && apart.y.abs() >= apart.x.abs());
    let axis = if is_vertical {
        Vec2::new(0.0, apart.y.signum())
    } else {
        Vec2::new(apart.x.signum(), 0.0)
    };
    let mut path = BezPath::new();
    match style {
        "elbow" | "curved" => {
            let (from, to) = (start.edge_towards(axis), end.edge_towards(-axis));
            let turn = match variant {
                "src" => 0.18,
                "tgt" => 0.82,
                _ => 0.5,
            };
            let span = axis * (to - from).dot(axis);
            let (first, second) = (from + span * turn, to - span * (1.0 - turn));
            path.move_to(from);
            if style == "curved" {
                path.curve_to(first, second, to);
            } else {
                [first, second, to].into_iter().for_each(|point| path.line_to(point));
            }
        }
        "arc" => {
            let bow = if variant.ends_with("wide") { 0.45 } else { 0.22 }
                * if variant.starts_with("flip") { 1.0 } else { -1.0 };
            let peak = start.rect.center().midpoint(end.rect.center()) + apart.turn_90() * bow;
            path.move_to(start.edge_towards(peak - start.rect.center()));
            path.quad_to(peak, end.edge_towards(peak - end.rect.center()));
        }
        _ => {
            path.move_to(start.edge_towards(apart));
            path.line_to(end.edge_towards(-apart));
        }
    }
    path
}

impl End {
    /// Where a ray from the centre leaves the shape.
    fn edge_towards(self, direction: Vec2) -> Point {
        let half = self.rect.size() / 2.0;
        if half.is_zero_area() || direction == Vec2::ZERO {
            return self.rect.center();
        }
        let (x, y) = (direction.x.abs() / half.width, direction.y.abs() / half.height);
        self.rect.center() + direction / if self.is_ellipse { x.hypot(y) } else { x.max(y) }
    }
}
