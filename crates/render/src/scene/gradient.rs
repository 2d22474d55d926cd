//! Lays a gradient over a box, as CSS does.

use easel_document::notation::{
    color::Rgba,
    gradient::{self, GradientKind, Stop},
};
use kurbo::{Affine, Point, Rect, Vec2};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum GradientShape {
    /// From the origin to (1, 0).
    Linear,
    /// From the origin out to the unit circle.
    Radial,
    /// Clockwise about the origin, starting along the x axis.
    Conic,
}

#[derive(Debug, Clone)]
pub(crate) struct Gradient {
    pub shape: GradientShape,
    /// Takes the shape's unit space to the layer's.
    pub transform: Affine,
    /// To be blended in plain sRGB.
    pub stops: Vec<Stop>,
    pub source: gradient::Gradient,
}

impl Gradient {
    pub fn over(rect: Rect, gradient: gradient::Gradient) -> Self {
        let heading = (gradient.angle - 90.0).to_radians();
        let centered = Affine::translate(rect.center().to_vec2());
        let (shape, transform) = match gradient.kind {
            GradientKind::Linear => {
                // Long enough for the end colours to just reach the corners.
                let length =
                    rect.width() * heading.cos().abs() + rect.height() * heading.sin().abs();
                let along = Affine::rotate(heading)
                    * Affine::scale(length)
                    * Affine::translate(Vec2::new(-0.5, 0.0));
                (GradientShape::Linear, along)
            }
            GradientKind::Radial => {
                let radii = rect.size() * std::f64::consts::FRAC_1_SQRT_2;
                (GradientShape::Radial, Affine::scale_non_uniform(radii.width, radii.height))
            }
            GradientKind::Conic => (GradientShape::Conic, Affine::rotate(heading)),
        };
        Self {
            shape,
            transform: centered * transform,
            stops: gradient.srgb_stops(),
            source: gradient,
        }
    }

    pub fn color_at(&self, point: Point) -> Rgba {
        let unit = (self.transform.inverse() * point).to_vec2();
        let share = match self.shape {
            GradientShape::Linear => unit.x,
            GradientShape::Radial => unit.hypot(),
            GradientShape::Conic => (unit.atan2() / std::f64::consts::TAU).rem_euclid(1.0),
        };
        self.source.color_at(100.0 * share)
    }
}
