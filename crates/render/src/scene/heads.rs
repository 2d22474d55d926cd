//! Arrowheads.

use easel_document::{Field, Layer, notation::color::Rgba};
use kurbo::{
    Affine, BezPath, Circle, ParamCurve, ParamCurveArclen, PathEl, PathSeg, Shape, Stroke, Vec2,
};

use super::{Node, dashes};

const ACCURACY: f64 = 0.05;

/// The path's stroke and, if it is one open contour, its heads.
pub(super) fn stroke_with_heads(
    layer: &Layer,
    path: BezPath,
    width: f64,
    color: Rgba,
) -> Vec<Node> {
    let heads = [Field::HeadEnd, Field::HeadStart].map(|field| layer.text(field));
    if !is_one_open_line(&path) || heads == ["none"; 2] {
        return vec![dashes::stroke(layer, path, width, color)];
    }
    let mut segments: Vec<PathSeg> =
        path.segments().filter(|segment| segment.arclen(ACCURACY) > 0.0).collect();
    let size = size_for(width);
    let mut nodes = Vec::new();
    for head in heads {
        if let Some(last) = segments.last_mut() {
            let tip =
                Affine::translate(last.end().to_vec2()) * Affine::rotate(tangents(*last).1.atan2());
            let (node, covered) = draw(head, size, tip, width, color);
            nodes.extend(node);
            // The line stops under the head, or its cap would blunt the tip.
            let length = last.arclen(ACCURACY);
            *last = last
                .subsegment(0.0..last.inv_arclen((length - covered).max(length * 0.01), ACCURACY));
        }
        segments = segments.iter().rev().map(PathSeg::reverse).collect();
    }
    nodes.insert(
        0,
        dashes::stroke(layer, BezPath::from_path_segments(segments.into_iter()), width, color),
    );
    nodes
}

pub(super) fn is_one_open_line(path: &BezPath) -> bool {
    path.iter().skip(1).all(|element| !matches!(element, PathEl::MoveTo(_) | PathEl::ClosePath))
}

/// How long and wide a head is on a line of this width.
pub(super) fn size_for(width: f64) -> f64 {
    (4.0 * width.min(20.0)).max(9.0)
}

/// A head that points along the x axis to the origin, and how much of the line it replaces.
fn draw(head: &str, size: f64, tip: Affine, width: f64, color: Rgba) -> (Option<Node>, f64) {
    let half = size / 2.0;
    let through = |points: &[(f64, f64)]| {
        let elements = points.iter().enumerate().map(|(index, point)| match index {
            0 => PathEl::MoveTo((*point).into()),
            _ => PathEl::LineTo((*point).into()),
        });
        tip * elements.collect::<BezPath>()
    };
    let solid = |path: BezPath| Some(Node::fill(path, color));
    let line = |path: BezPath| Some(Node::Stroke { path, color, style: Stroke::new(width) });
    let back = width / 2.0;
    match head {
        "triangle" => (solid(through(&[(-size, -half), (0.0, 0.0), (-size, half)])), size * 0.9),
        "diamond" => {
            (solid(through(&[(-size, 0.0), (-half, -half), (0.0, 0.0), (-half, half)])), half)
        }
        "circle" => (solid(tip * Circle::new((-half, 0.0), half).to_path(ACCURACY)), half),
        "open" => (
            line(through(&[
                (-size * 0.75 - back, -half),
                (-back, 0.0),
                (-size * 0.75 - back, half),
            ])),
            width,
        ),
        "bar" => (line(through(&[(0.0, -half), (0.0, half)])), 0.0),
        _ => (None, 0.0),
    }
}

/// The unit directions in which a segment starts and ends.
pub(super) fn tangents(segment: PathSeg) -> (Vec2, Vec2) {
    const STEP: f64 = 1e-3;
    (
        (segment.eval(STEP) - segment.start()).normalize(),
        (segment.end() - segment.eval(1.0 - STEP)).normalize(),
    )
}
