//! Where layers stand. A layer's place on the canvas is the sum of:
//!
//! - its `x` and `y`, which change only when someone places that very layer;
//! - its own **shift**, and that of each container around it.
//!
//! A shift has two parts. `moved` is how far a container has been moved with all that it holds. `offset` keeps a
//! layer where it is when it gets a parent with another shift. So moving a slide writes one row, and neither that nor
//! resizing, grouping or reparenting changes what a position in an earlier step or in a suggestion means.

use crate::{Bounds, Document, Field, Kind, Layer, field::MAX_LENGTH, resolve::inherited};
use serde::{Deserialize, Serialize};
use std::{
    ops::{Add, Sub},
    sync::Arc,
};

/// The two fields that hold a point.
pub(crate) type PointFields = [Field; 2];

pub(crate) const XY: PointFields = [Field::X, Field::Y];
pub(crate) const MOVED: PointFields = [Field::MovedX, Field::MovedY];
pub(crate) const OFFSET: PointFields = [Field::OffsetX, Field::OffsetY];

/// A position, or the distance between two. In JSON it is `[x, y]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ZERO: Point = Point { x: 0.0, y: 0.0 };

    /// Each coordinate with the field that would hold it.
    pub(crate) fn in_fields(self, [x, y]: PointFields) -> [(Field, f64); 2] {
        [(x, self.x), (y, self.y)]
    }
}

impl From<[f64; 2]> for Point {
    fn from(point: [f64; 2]) -> Self {
        let [x, y] = point.map(|number| number.clamp(-MAX_LENGTH, MAX_LENGTH));
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(Point { x, y }: Point) -> Self {
        [x, y]
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point { x: sum(self.x, other.x), y: sum(self.y, other.y) }
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point { x: sum(self.x, -other.x), y: sum(self.y, -other.y) }
    }
}

/// Adds as decimals do: 2020.1 - 1920 is 100.1, without a tail of digits.
pub(crate) fn sum(a: f64, b: f64) -> f64 {
    // Adding zero turns -0 into 0.
    let exact = a + b + 0.0;
    if a == 0.0 || b == 0.0 {
        return exact;
    }
    let rounded = (exact * 1e6).round() / 1e6 + 0.0;
    let noise = 4.0 * f64::EPSILON * a.abs().max(b.abs());
    if (rounded - exact).abs() <= noise { rounded } else { exact }
}

impl Layer {
    /// The layer's corner, without the shifts of the containers around it. For an artboard that is on the canvas.
    pub fn position(&self) -> Point {
        self.point(XY) + self.shift()
    }

    pub fn shift(&self) -> Point {
        self.moved() + self.point(OFFSET)
    }

    /// How far a container has been moved with all that it holds.
    pub fn moved(&self) -> Point {
        self.point(MOVED)
    }

    pub(crate) fn point(&self, fields: PointFields) -> Point {
        let [x, y] = fields.map(|field| self.number(field));
        Point { x, y }
    }

    pub(crate) fn add_to(&mut self, fields: PointFields, distance: Point) {
        for (field, delta) in distance.in_fields(fields).into_iter().filter(|it| it.1 != 0.0) {
            self.set_coordinate(field, sum(self.number(field), delta));
        }
    }

    /// Sets one coordinate. A shift of zero is left out, so that a layer which is moved back is the row that it was.
    pub(crate) fn set_coordinate(&mut self, field: Field, number: f64) {
        self.assign(field, (number != 0.0 || !field.is_internal()).then(|| number.into()));
    }

    /// Moves the layer with all that it holds.
    pub(crate) fn move_by(&mut self, distance: Point) {
        self.add_to(if self.kind().is_container() { MOVED } else { XY }, distance);
    }

    /// The row with no shift, and with `total` added to its `x` and `y` instead.
    pub(crate) fn flattened(&self, total: Point) -> Layer {
        let mut layer = self.clone();
        MOVED.into_iter().chain(OFFSET).for_each(|field| layer.assign(field, None));
        layer.add_to(XY, total);
        layer
    }

    /// The inverse of [`Layer::flattened`] for a row that has the shift that it should have. Where `x` or `y` comes
    /// to what it does in `old`, it takes that very value.
    pub(crate) fn unflatten(&mut self, total: Point, old: Option<(&Layer, Point)>) {
        let old = old.map(|(old, total)| (old, old.flattened(total)));
        for (field, shift) in total.in_fields(XY) {
            match &old {
                Some((old, flat)) if flat.get(field) == self.get(field) => {
                    self.assign(field, old.get(field).cloned());
                }
                _ if shift == 0.0 => {}
                _ => self.set(field, sum(self.number(field), -shift)),
            }
        }
    }

    pub(crate) fn copy_shift_from(&mut self, other: &Layer) {
        self.copy_from(other, MOVED.into_iter().chain(OFFSET));
    }
}

impl Document {
    /// The shifts of the containers around the layer, together.
    pub fn origin(&self, layer: &Layer) -> Point {
        let containers = self.parent_id(layer).into_iter().flat_map(|parent| self.lineage(parent));
        containers.fold(Point::ZERO, |origin, container| origin + container.shift())
    }

    /// The layer's `x` and `y` on the canvas. Zero if there is no such layer.
    pub fn corner(&self, id: &str) -> Point {
        self.layer(id).map_or(Point::ZERO, |layer| layer.position() + self.origin(layer))
    }

    /// A point that goes wherever a container goes with its layers, and stays when an artboard is resized:
    /// the sum of an artboard's moves, or a group's corner.
    pub fn travel(&self, id: &str) -> Point {
        let artboard = self.layer(id).filter(|layer| layer.kind() == Kind::Frame);
        artboard.map_or_else(|| self.corner(id), |artboard| artboard.moved())
    }

    /// The row as the wire shows it: with `x` and `y` in canvas pixels.
    pub fn on_canvas(&self, layer: &Arc<Layer>) -> Arc<Layer> {
        let origin = self.origin(layer);
        let has_internals =
            layer.inherited.is_some() || layer.fields().any(|it| it.0.is_internal());
        if origin == Point::ZERO && !has_internals {
            return layer.clone();
        }
        let mut layer = layer.flattened(origin + layer.shift());
        // A container can carry a layer past what an import would take back.
        let position = layer.position();
        layer.add_to(XY, Point::from([position.x, position.y]) - position);
        inherited::to_wire(&mut layer);
        Arc::new(layer)
    }

    /// The upright box on the canvas around a layer, or around a group's members.
    pub fn bounds(&self, id: &str) -> Option<Bounds> {
        let (layer, mut origins) = (self.layer(id)?, self.origins());
        let members = self.descendants(id).filter(|member| member.kind() != Kind::Group);
        let around_members = (layer.kind() == Kind::Group)
            .then(|| members.map(|member| origins.bounds(member)).reduce(Bounds::union));
        Some(around_members.flatten().unwrap_or_else(|| origins.bounds(layer)))
    }

    pub fn origins(&self) -> Origins<'_> {
        Origins { document: self, last: None }
    }
}

/// [`Document::origin`] for a run of layers, which looks a parent up once for all its children in a row.
pub struct Origins<'a> {
    document: &'a Document,
    last: Option<([&'a str; 3], Point)>,
}

impl<'a> Origins<'a> {
    pub fn of(&mut self, layer: &'a Layer) -> Point {
        if layer.kind() == Kind::Frame {
            return Point::ZERO;
        }
        let parents =
            [Field::Frame, Field::Group, Field::LayoutOwner].map(|field| layer.text(field));
        match self.last {
            Some((last, origin)) if last == parents => origin,
            _ => self.last.insert((parents, self.document.origin(layer))).1,
        }
    }

    /// The upright box on the canvas around the layer's own rotated box.
    pub fn bounds(&mut self, layer: &'a Layer) -> Bounds {
        layer.bounds().moved(self.of(layer))
    }
}
