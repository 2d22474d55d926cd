//! The scene's terms in the rasteriser's.

use easel_document::notation::color::Rgba;
use kurbo::{Affine, BezPath, Cap, Join, ParamCurve, PathEl, PathSeg, Point, Rect, Shape};
use resvg::tiny_skia::{self as skia, BlendMode, SpreadMode};

use crate::scene::{Area, Gradient, GradientShape, Paint, contours};

/// In pixels.
const FAR: f64 = 20_000.0;

pub(super) fn transform(affine: Affine) -> skia::Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|number| number as f32);
    skia::Transform::from_row(a, b, c, d, e, f)
}

/// Transforms before narrowing to `f32`, which is too coarse for the far reaches of the canvas.
pub(super) fn append(builder: &mut skia::PathBuilder, path: &BezPath, transform: Affine) {
    for element in path.elements() {
        match transform * *element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => builder
                .cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32),
            PathEl::ClosePath => builder.close(),
        }
    }
}

pub(super) fn path(path: &BezPath, transform: Affine) -> Option<skia::Path> {
    let mut builder = skia::PathBuilder::new();
    append(&mut builder, path, transform);
    builder.finish()
}

/// Like [`path`], but exact only inside `window`. The rasteriser panics on edges that come from very far away.
pub(super) fn path_within(
    path: &BezPath,
    transform: Affine,
    window: Rect,
    is_filled: bool,
) -> Option<skia::Path> {
    let near = window.inflate(FAR, FAR);
    if near.contains_rect(transform.transform_rect_bbox(path.control_box())) {
        return self::path(path, transform);
    }
    let pull_in =
        |point: Point| Point::new(point.x.clamp(near.x0, near.x1), point.y.clamp(near.y0, near.y1));
    let mut tamed = BezPath::new();
    for contour in contours(&(transform * path)) {
        let mut pending: Vec<PathSeg> = kurbo::segments(contour.iter().copied()).collect();
        // A fill closes an open contour with an edge of its own, which must be tamed too.
        let (Some(first), Some(last)) = (pending.first(), pending.last()) else { continue };
        let (start, end) = (first.start(), last.end());
        pending.extend(is_filled.then(|| PathSeg::Line(kurbo::Line::new(end, start))));
        pending.reverse();
        tamed.move_to(pull_in(start));
        while let Some(segment) = pending.pop() {
            match Shape::bounding_box(&segment) {
                bounds if near.contains_rect(bounds) => tamed.push(segment.as_path_el()),
                bounds if bounds.overlaps(window) => {
                    pending.extend([segment.subsegment(0.5..1.0), segment.subsegment(0.0..0.5)])
                }
                _ => tamed.line_to(pull_in(segment.end())),
            }
        }
        tamed.extend(contour.last().copied().filter(|last| *last == PathEl::ClosePath));
    }
    self::path(&tamed, Affine::IDENTITY)
}

pub(super) fn fill_rule(area: &Area) -> skia::FillRule {
    if area.even_odd { skia::FillRule::EvenOdd } else { skia::FillRule::Winding }
}

pub(super) fn color(Rgba { r, g, b, a }: Rgba) -> skia::Color {
    skia::Color::from_rgba8(r, g, b, a)
}

pub(super) fn solid(rgba: Rgba) -> skia::Paint<'static> {
    skia::Paint { shader: skia::Shader::SolidColor(color(rgba)), ..skia::Paint::default() }
}

pub(super) fn paint(paint: &Paint, to_pixels: Affine) -> Option<skia::Paint<'static>> {
    let Gradient { shape, transform: unit, stops, .. } = match paint {
        Paint::Solid(rgba) => return Some(solid(*rgba)),
        Paint::Gradient(gradient) => gradient,
    };
    let stops = stops
        .iter()
        .map(|stop| skia::GradientStop::new(stop.position as f32 / 100.0, color(stop.color)))
        .collect();
    let (origin, pad, unit) = (skia::Point::zero(), SpreadMode::Pad, transform(to_pixels * *unit));
    let shader = match shape {
        GradientShape::Linear => {
            skia::LinearGradient::new(origin, skia::Point::from_xy(1.0, 0.0), stops, pad, unit)
        }
        GradientShape::Radial => {
            skia::RadialGradient::new(origin, 0.0, origin, 1.0, stops, pad, unit)
        }
        GradientShape::Conic => skia::SweepGradient::new(origin, 0.0, 360.0, stops, pad, unit),
    };
    Some(skia::Paint { shader: shader?, ..skia::Paint::default() })
}

/// Dashes are left to the caller.
pub(super) fn stroke(style: &kurbo::Stroke, scale: f64) -> skia::Stroke {
    skia::Stroke {
        width: (style.width * scale) as f32,
        miter_limit: style.miter_limit as f32,
        line_cap: match style.start_cap {
            Cap::Butt => skia::LineCap::Butt,
            Cap::Round => skia::LineCap::Round,
            Cap::Square => skia::LineCap::Square,
        },
        line_join: match style.join {
            Join::Bevel => skia::LineJoin::Bevel,
            Join::Miter => skia::LineJoin::Miter,
            Join::Round => skia::LineJoin::Round,
        },
        dash: None,
    }
}

/// Declares `fn blend_mode` for the `BlendMode` in scope. The rasteriser and PDF name their modes alike.
macro_rules! blend_modes {
    ($normal:ident) => {
        pub(super) fn blend_mode(css_name: Option<&str>) -> BlendMode {
            match css_name.unwrap_or_default() {
                "multiply" => BlendMode::Multiply,
                "screen" => BlendMode::Screen,
                "overlay" => BlendMode::Overlay,
                "darken" => BlendMode::Darken,
                "lighten" => BlendMode::Lighten,
                "color-dodge" => BlendMode::ColorDodge,
                "color-burn" => BlendMode::ColorBurn,
                "hard-light" => BlendMode::HardLight,
                "soft-light" => BlendMode::SoftLight,
                "difference" => BlendMode::Difference,
                "exclusion" => BlendMode::Exclusion,
                "hue" => BlendMode::Hue,
                "saturation" => BlendMode::Saturation,
                "color" => BlendMode::Color,
                "luminosity" => BlendMode::Luminosity,
                _ => BlendMode::$normal,
            }
        }
    };
}
pub(super) use blend_modes;

blend_modes!(SourceOver);
