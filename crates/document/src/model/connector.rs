//! Routes a path between the layers that it is bound to.

use super::course::{End, Plan, crosses};
use crate::{Bounds, Document, Field, Kind, Layer, notation::path};
use kurbo::{Affine, BezPath, ParamCurve, Point, Rect, Vec2};
use std::sync::Arc;

pub(crate) const ENDS: [Field; 2] = [Field::BindStart, Field::BindEnd];

/// How many layers of a diagram are looked at for one of its connectors.
const MAX_NEIGHBOURS: usize = 64;

pub(crate) struct Route {
    /// On the canvas.
    pub course: BezPath,
    /// Whether an elbow or a curve leaves by a top or a bottom.
    pub is_vertical: bool,
}

impl Layer {
    /// Whether its text is a label on its line. `keepsOrder` also marks a connector whose ends are both free.
    pub fn has_line_label(&self) -> bool {
        self.is_connector() || (self.kind() == Kind::Path && self.flag(Field::KeepsOrder))
    }

    /// Whether its course also depends on the other connectors of its diagram, and on their layers.
    pub fn heeds_neighbours(&self) -> bool {
        self.is_connector()
            && self.flag(Field::KeepsOrder)
            && ENDS.iter().all(|end| self.reference(*end).is_some())
    }

    pub fn route_style(&self) -> &str {
        self.text(Field::Route).split('-').next().unwrap_or_default()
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
            let mut end = End::around(rect_of(bounds(target)?));
            end.is_ellipse = target.kind() != Kind::Path
                && matches!(target.text(Field::Shape), "ellipse" | "circle");
            let angle = target.number(Field::Rot).to_radians();
            if layer.flag(Field::KeepsOrder) && angle != 0.0 && target.kind() != Kind::Group {
                (end.size, end.angle) = (rect_of(target.rect()).size(), angle);
            }
            Some(end)
        });
        start.or(end)?;
        let free = |index: usize| {
            let point = self.own_ends(layer)[index];
            End::around(Rect::from_points(point, point))
        };
        let ends = [start.unwrap_or_else(|| free(0)), end.unwrap_or_else(|| free(1))];
        let mut plan = Plan { ends, lane: 0.0, obstacles: Vec::new(), room: None };
        if layer.heeds_neighbours() {
            plan.lane = self.lane(layer);
            if layer.route_style() == "elbow" {
                plan.obstacles =
                    self.obstacles(layer, &bounds).into_iter().map(|it| it.1).collect();
                plan.room = self.artboard_of(layer.id()).map(|it| rect_of(it.bounds()));
            }
        }
        Some(plan.route(layer.text(Field::Route)))
    }

    /// A layer of its diagram that a connector runs through.
    pub fn crossed_by(&self, layer: &Layer) -> Option<&Arc<Layer>> {
        let course = self.course(layer).filter(|_| layer.heeds_neighbours())?;
        let obstacles = self.obstacles(layer, &|it| self.bounds(it.id()));
        obstacles.into_iter().find(|(_, rect)| crosses(&course, *rect)).map(|it| it.0)
    }

    /// Its place among the connectors that would run the same way, between -0.5 and 0.5.
    fn lane(&self, layer: &Layer) -> f64 {
        let [start, end] = ENDS.map(|it| layer.text(it));
        let is_alike = |other: &&Arc<Layer>| {
            let ends = ENDS.map(|it| other.text(it));
            // Arcs that run opposite ways bow to opposite sides.
            let is_same_way = match layer.route_style() {
                "arc" => {
                    ends == [start, end] && other.text(Field::Route) == layer.text(Field::Route)
                }
                _ => (ends == [start, end] || ends == [end, start]) && other.route_style() != "arc",
            };
            is_same_way && other.heeds_neighbours() && !other.flag(Field::Hidden)
        };
        let alike: Vec<_> = self.dependents(start).take(MAX_NEIGHBOURS).filter(is_alike).collect();
        if !alike.iter().any(|it| it.id() == layer.id()) {
            return 0.0;
        }
        let rank = alike.iter().filter(|it| it.id() < layer.id()).count();
        (rank as f64 + 0.5) / alike.len() as f64 - 0.5
    }

    /// The other layers that connectors join to its ends, directly or not, unless they hold or touch an end.
    fn obstacles(
        &self,
        layer: &Layer,
        bounds: &impl Fn(&Arc<Layer>) -> Option<Bounds>,
    ) -> Vec<(&Arc<Layer>, Rect)> {
        let ends = ENDS.iter().filter_map(|it| self.layer(layer.text(*it)));
        let (mut found, mut next): (Vec<_>, _) = (ends.collect(), 0);
        let ends: Vec<Rect> = found.iter().filter_map(|it| bounds(it)).map(rect_of).collect();
        while next < found.len() && found.len() < MAX_NEIGHBOURS {
            let connectors = self.dependents(found[next].id()).take(MAX_NEIGHBOURS);
            for id in connectors.flat_map(|it| ENDS.map(|end| it.text(end))) {
                let is_new = |other: &&Arc<Layer>| found.iter().all(|it| !Arc::ptr_eq(it, other));
                found.extend(self.layer(id).filter(is_new));
            }
            next += 1;
        }
        let shown = found.into_iter().filter(|it| !it.is_connector() && !self.is_hidden(it.id()));
        let placed = shown.filter_map(|it| Some((it, rect_of(bounds(it)?))));
        placed.filter(|(_, rect)| !ends.iter().any(|end| end.overlaps(*rect))).collect()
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

fn rect_of(Bounds { x, y, w, h }: Bounds) -> Rect {
    Rect::new(x, y, x + w, y + h)
}
