//! Stroke styles and dash patterns.

use easel_document::{Field, Kind, Layer, notation::color::Rgba};
use kurbo::{BezPath, Cap, Join, ParamCurveArclen, PathSeg, Shape, Stroke, Vec2};

use super::{MITER_LIMIT, Node, contours, heads::tangents};

/// More dashes than this would blur into a line, and take long to draw.
const MAX_DASHES: f64 = 10_000.0;
const MAX_LENGTHS: usize = 16;
/// Some readers drop a dash of no length, round caps and all.
const DOT: f64 = 0.01;
const ACCURACY: f64 = 0.05;
/// A turn of more than about 20 degrees is a corner.
const STRAIGHT_ENOUGH: f64 = 0.94;

/// The layer's stroke along `path`.
pub(super) fn stroke(layer: &Layer, path: BezPath, width: f64, color: Rgba) -> Node {
    let (is_path, style) = (layer.kind() == Kind::Path, solid_style(layer, width));
    let pattern = pattern(layer, width, style.start_cap).filter(|pattern| {
        path.perimeter(1.0) * pattern.len() as f64 / pattern.iter().sum::<f64>() <= 2.0 * MAX_DASHES
    });
    match pattern {
        None => Node::Stroke { path, color, style },
        // A box's dashes always meet its corners, since its outline has no end at which to hide a remainder.
        Some(pattern) if layer.flag(Field::DashFit) || !is_path => {
            Node::Stroke { path: fitted(&path, &pattern), color, style }
        }
        Some(pattern) => Node::Stroke { path, color, style: style.with_dashes(0.0, pattern) },
    }
}

/// With its dashes as they are stated, before any are fitted to corners.
pub(super) fn style(layer: &Layer, width: f64) -> Stroke {
    let style = solid_style(layer, width);
    let pattern = pattern(layer, width, style.start_cap).unwrap_or_default();
    style.with_dashes(0.0, pattern)
}

fn solid_style(layer: &Layer, width: f64) -> Stroke {
    let is_path = layer.kind() == Kind::Path;
    let cap = match layer.text(Field::StrokeCap) {
        _ if !is_path && layer.text(Field::StrokeDash) == "dotted" => Cap::Round,
        "round" if is_path => Cap::Round,
        "square" if is_path => Cap::Square,
        _ => Cap::Butt,
    };
    let join = match layer.text(Field::StrokeJoin) {
        "round" if is_path => Join::Round,
        "bevel" if is_path => Join::Bevel,
        _ => Join::Miter,
    };
    Stroke::new(width).with_caps(cap).with_join(join).with_miter_limit(MITER_LIMIT)
}

pub(super) fn is_dashed(layer: &Layer) -> bool {
    pattern(layer, 1.0, Cap::Butt).is_some()
}

/// Dash, gap, dash, gap.
fn pattern(layer: &Layer, width: f64, cap: Cap) -> Option<Vec<f64>> {
    let listed = layer
        .text(Field::StrokeDashArray)
        .split([' ', ','])
        .filter_map(|length| length.parse::<f64>().ok());
    let listed: Vec<f64> =
        listed.filter(|length| (0.0..=1e6).contains(length)).take(MAX_LENGTHS).collect();
    let lengths = match (
        layer.text(Field::StrokeDash),
        layer.number(Field::StrokeDashLen),
        layer.number(Field::StrokeGapLen),
    ) {
        _ if listed.iter().sum::<f64>() > 0.0 => listed.repeat(1 + listed.len() % 2),
        ("dashed", 0.0, 0.0) => vec![3.0 * width, 2.0 * width],
        ("dashed", 0.0, both) | ("dashed", both, 0.0) => vec![both, both],
        ("dashed", dash, gap) => vec![dash, gap],
        ("dotted", ..) if cap == Cap::Butt => vec![width, width],
        ("dotted", ..) => vec![0.0, 2.0 * width],
        _ => return None,
    };
    Some(lengths.into_iter().map(|length| length.max(DOT)).collect())
}

/// Cuts the path into dashes, stretched so that one is centred on every corner and end.
fn fitted(path: &BezPath, pattern: &[f64]) -> BezPath {
    let period: f64 = pattern.iter().sum();
    let mut dashes = BezPath::new();
    for contour in contours(path) {
        let segments = kurbo::segments(contour.iter().copied())
            .filter(|segment| segment.arclen(ACCURACY) > DOT);
        let segments: Vec<PathSeg> = segments.collect();
        let mut lengths = vec![0.0];
        for side in segments.chunk_by(|a, b| is_smooth(tangents(*a).1, tangents(*b).0)) {
            let length: f64 = side.iter().map(|segment| segment.arclen(ACCURACY)).sum();
            let repeats = (length / period).round().max(1.0);
            let stretch = length / (repeats * period);
            let half_dash = pattern[0] * stretch / 2.0;
            lengths.last_mut().into_iter().for_each(|dash| *dash += half_dash);
            lengths.extend(
                pattern
                    .iter()
                    .cycle()
                    .skip(1)
                    .take(repeats as usize * pattern.len() - 1)
                    .map(|length| length * stretch),
            );
            lengths.push(half_dash);
        }
        if !segments.is_empty() {
            // Rounding must not cut the last dash short of the end.
            lengths.last_mut().into_iter().for_each(|dash| *dash += period);
            lengths.push(period);
            dashes.extend(kurbo::dash(contour.iter().copied(), 0.0, &lengths));
        }
    }
    dashes
}

fn is_smooth(arriving: Vec2, leaving: Vec2) -> bool {
    arriving.dot(leaving) > STRAIGHT_ENOUGH
}
