//! Layers' boxes, which are drawn on whole pixels.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use crate::{piece::Row, tidy};

/// A part that reaches further than this stays a picture, which is cut to what shows.
pub const MAX_REACH: f64 = 1e6;
/// Keeps rounding noise from adding a pixel.
const SLACK: f64 = 1e-3;

/// A box on whole pixels of the canvas, turned about its centre.
#[derive(Clone, Copy)]
pub struct Frame {
    rect: Rect,
    degrees: f64,
}

/// Turns about the canvas's origin.
pub fn turn(degrees: f64) -> Affine {
    Affine::rotate(degrees.to_radians())
}

impl Frame {
    /// The nearest to a rectangle in coordinates that are turned by `degrees`.
    pub fn near(rect: Rect, degrees: f64) -> Self {
        let rect = if degrees == 0.0 { rect.round() } else { rect };
        Self::centered(turn(degrees) * rect.center(), rect.size(), degrees)
    }

    /// One that is at least as large.
    pub fn around(rect: Rect, degrees: f64) -> Self {
        let size = (rect.size() - Size::new(SLACK, SLACK)).ceil();
        let whole = match degrees {
            0.0 => rect.inflate(-SLACK, -SLACK).abs().expand(),
            _ => Rect::from_center_size(rect.center(), size),
        };
        Self::near(whole, degrees)
    }

    pub fn centered(center: Point, size: Size, degrees: f64) -> Self {
        let size = size.round().max(Size::new(1.0, 1.0));
        let origin = (center - size.to_vec2() / 2.0).round();
        Self { rect: Rect::from_origin_size(origin, size), degrees }
    }

    pub fn size(self) -> Size {
        self.rect.size()
    }

    /// From the layer's own coordinates.
    pub fn to_canvas(self) -> Affine {
        Affine::translate(self.rect.center().to_vec2())
            * turn(self.degrees)
            * Affine::translate(self.size().to_vec2() / -2.0)
    }

    pub fn row(self, kind: &str) -> Row {
        let mut row = Row::of_kind(kind);
        let Rect { x0, y0, x1, y1 } = self.rect;
        for (name, number) in [("x", x0), ("y", y0), ("w", x1 - x0), ("h", y1 - y0)] {
            row.set(name, number as i64);
        }
        row.set_if(self.degrees != 0.0, "rot", self.degrees);
        row
    }
}

/// A transform without skew, as a layer has it.
#[derive(Clone, Copy)]
pub struct Orientation {
    pub degrees: f64,
    /// Negative along an axis that is flipped.
    pub scale: Vec2,
}

impl Orientation {
    pub fn of(transform: Affine) -> Option<Self> {
        let [a, b, c, d, ..] = transform.as_coeffs();
        let (across, down) = (Vec2::new(a, b), Vec2::new(c, d));
        let is_mirrored = transform.determinant() < 0.0;
        // Of the two ways to mirror, this is the one with the smaller turn.
        let sign_across = if is_mirrored && a < 0.0 { -1.0 } else { 1.0 };
        let sign_down = if is_mirrored { -sign_across } else { 1.0 };
        (across.dot(down).abs() < 1e-3 * across.hypot() * down.hypot()).then(|| Self {
            degrees: tidy((across * sign_across).atan2().to_degrees()),
            scale: Vec2::new(across.hypot() * sign_across, down.hypot() * sign_down),
        })
    }

    /// The turn without its right angles, which leave a rectangle a rectangle.
    pub fn tilt(self) -> f64 {
        tidy((self.degrees + 45.0).rem_euclid(90.0) - 45.0)
    }

    pub fn write_flips(self, row: &mut Row) {
        row.set_if(self.scale.x < 0.0, "flipH", true);
        row.set_if(self.scale.y < 0.0, "flipV", true);
    }
}

/// The most and the least by which a transform scales a length.
pub fn scales(transform: Affine) -> (f64, f64) {
    let radii = kurbo::Ellipse::from_affine(transform).radii();
    (radii.x.max(radii.y), radii.x.min(radii.y))
}
