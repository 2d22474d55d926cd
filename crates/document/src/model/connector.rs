//! Routes a path between the layers that it is bound to.

use crate::{Bounds, Document, Field, Kind, Layer, notation::path};
use kurbo::{Affine, BezPath, ParamCurve, Point, Rect, Vec2};
use std::sync::Arc;

pub(crate) const ENDS: [Field; 2] = [Field::BindStart, Field::BindEnd];

pub(crate) struct Route {
    /// On the canvas.
    pub course: BezPath,
    /// Whether an elbow or a curve leaves by a top or a bottom.
    pub is_vertical: bool,
}

/// What one end is tied to. A free end is a rectangle of no size.
#[derive(Clone, Copy)]
struct End {
    rect: Rect,
    is_ellipse: bool,
}

impl Layer {
    /// Whether its text is a label on its line. `keepsOrder` also marks a connector whose ends are both free.
    pub fn has_line_label(&self) -> bool {
        self.is_connector() || (self.kind() == Kind::Path && self.flag(Field::KeepsOrder))
    }

    /// Whether it is painted before all of its siblings that are not.
    pub fn paints_first(&self) -> bool {
        self.is_connector() && !self.flag(Field::KeepsOrder)
    }
}

impl Document {
    /// A connector's course on the canvas, unless neither end is bound to a layer that exists.
    pub fn course(&self, layer: &Layer) -> Option<BezPath> {
        self.route_between(layer, |target| self.bounds(target.id())).map(|route| route.course)
    }

    pub(crate) fn route_between(
        &self,
        layer: &Layer,
        bounds: impl Fn(&Arc<Layer>) -> Option<Bounds>,
    ) -> Option<Route> {
        let [start, end] = ENDS.map(|field| {
            let target = self.layer(layer.reference(field).filter(|_| layer.is_connector())?)?;
            let Bounds { x, y, w, h } = bounds(target)?;
            let is_ellipse = target.kind() != Kind::Path
                && matches!(target.text(Field::Shape), "ellipse" | "circle");
            Some(End { rect: Rect::new(x, y, x + w, y + h), is_ellipse })
        });
        start.or(end)?;
        let free = |index: usize| {
            let point = self.own_ends(layer)[index];
            End { rect: Rect::from_points(point, point), is_ellipse: false }
        };
        Some(course(
            layer.text(Field::Route),
            start.unwrap_or_else(|| free(0)),
            end.unwrap_or_else(|| free(1)),
        ))
    }

    /// Where the row's own path starts and ends on the canvas.
    fn own_ends(&self, layer: &Layer) -> [Point; 2] {
        let Bounds { x, y, w, h } = layer.rect().moved(self.origin(layer));
        let corner = Point::new(w, h).round();
        let own = path::outline(
            &path::parse(layer.text(Field::Path)).unwrap_or_default(),
            corner.x,
            corner.y,
        );
        let [across, down] =
            [Field::FlipH, Field::FlipV].map(|it| if layer.flag(it) { -1.0 } else { 1.0 });
        let to_canvas = Affine::translate(Vec2::new(x, y).round() + corner.to_vec2() / 2.0)
            * Affine::rotate(layer.number(Field::Rot).to_radians())
            * Affine::scale_non_uniform(across, down)
            * Affine::translate(corner.to_vec2() / -2.0);
        let start = own.segments().next().map_or(Point::ZERO, |first| first.start());
        [start, own.segments().last().map_or(corner, |last| last.end())]
            .map(|point| to_canvas * point)
    }
}

fn course(route: &str, start: End, end: End) -> Route {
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
    Route { course: path, is_vertical }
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
