//! Where a layer stands and what outline it has.

use easel_document::{Bounds, Document, Field, Kind, Layer};
use kurbo::{Affine, BezPath, Ellipse, Point, Rect, RoundedRect, Shape, Size};

const TOLERANCE: f64 = 0.02;

pub(crate) fn rect_of(Bounds { x, y, w, h }: Bounds) -> Rect {
    Rect::new(x, y, x + w, y + h)
}

/// The upright box on the canvas around the layer's own rotated box.
pub(crate) fn canvas_bounds(layer: &Layer, document: &Document) -> Rect {
    rect_of(layer.bounds().moved(document.origin(layer)))
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Corners {
    /// With this radius, or the largest that fits.
    Round(f64),
    Elliptic,
}

/// A layer's box, snapped to whole pixels so that its edges are crisp.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub origin: Point,
    pub size: Size,
    /// In radians, clockwise.
    pub rotation: f64,
    /// Across and down: -1 where it is flipped, and else 1.
    pub mirror: (f64, f64),
    pub corners: Corners,
}

impl Frame {
    pub fn upright(rect: Rect) -> Self {
        let (origin, size) = (rect.origin(), rect.size());
        Self { origin, size, rotation: 0.0, mirror: (1.0, 1.0), corners: Corners::Round(0.0) }
    }

    /// The box in its parent. That is enough for its size and outline, and an artboard's parent is the canvas.
    pub fn of(layer: &Layer) -> Self {
        Self::at(layer, easel_document::Point::ZERO)
    }

    /// The box on the canvas.
    pub fn on_canvas(layer: &Layer, document: &Document) -> Self {
        Self::at(layer, document.origin(layer))
    }

    pub fn at(layer: &Layer, origin: easel_document::Point) -> Self {
        let Bounds { x, y, w, h } = layer.rect().moved(origin);
        let is_artboard = layer.kind() == Kind::Frame;
        let sign = |field: Field| if layer.flag(field) && !is_artboard { -1.0 } else { 1.0 };
        let corners = match layer.text(Field::Shape) {
            _ if layer.kind() == Kind::Path => Corners::Round(0.0),
            "rounded" => Corners::Round(layer.number(Field::Radius)),
            "pill" => Corners::Round(f64::INFINITY),
            "ellipse" | "circle" => Corners::Elliptic,
            _ => Corners::Round(0.0),
        };
        Self {
            origin: Point::new(x.round(), y.round()),
            size: Size::new(w.round().max(1.0), h.round().max(1.0)),
            rotation: if is_artboard { 0.0 } else { layer.number(Field::Rot).to_radians() },
            mirror: (sign(Field::FlipH), sign(Field::FlipV)),
            corners,
        }
    }

    pub fn rect(&self) -> Rect {
        self.size.to_rect()
    }

    pub fn is_rectangle(&self) -> bool {
        self.corners == Corners::Round(0.0)
    }

    pub fn is_ellipse(&self) -> bool {
        self.corners == Corners::Elliptic
    }

    /// Moves and rotates the layer's own coordinates onto the canvas.
    pub fn placement(&self) -> Affine {
        Affine::translate(self.origin.to_vec2())
            * Affine::rotate_about(self.rotation, self.rect().center())
    }

    pub fn flips(&self) -> Affine {
        let (x, y) = self.mirror;
        Affine::new([
            x,
            0.0,
            0.0,
            y,
            self.size.width * (1.0 - x) / 2.0,
            self.size.height * (1.0 - y) / 2.0,
        ])
    }

    pub fn to_canvas(self) -> Affine {
        self.placement() * self.flips()
    }

    pub fn outline(&self) -> BezPath {
        self.inset(0.0)
    }

    /// The outline, `distance` further in.
    pub fn inset(&self, distance: f64) -> BezPath {
        let rect = self.inner_rect(distance);
        match self.corners {
            Corners::Elliptic => {
                let mut path = Ellipse::from_rect(rect).to_path(TOLERANCE);
                path.close_path();
                path
            }
            Corners::Round(radius) => match radius.min(self.size.min_side() / 2.0) - distance {
                radius if radius > 0.0 => RoundedRect::from_rect(rect, radius).to_path(TOLERANCE),
                _ => rect.to_path(TOLERANCE),
            },
        }
    }

    /// The box, `distance` further in. It shrinks to a line and no further.
    pub fn inner_rect(&self, distance: f64) -> Rect {
        self.rect()
            .inflate(-distance.min(self.size.width / 2.0), -distance.min(self.size.height / 2.0))
    }

    /// The outline by which this layer masks another: its corner radius plays no part.
    pub fn as_mask(&self) -> BezPath {
        self.placement()
            * if self.is_ellipse() { self.outline() } else { self.rect().to_path(TOLERANCE) }
    }
}
