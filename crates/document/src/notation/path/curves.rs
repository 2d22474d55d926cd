//! Turns each kind of contour into Bézier segments.

use kurbo::{Affine, BezPath, Point};

use super::{Contour, Curve};

const DEFAULT_TENSION: f64 = 0.5;

/// The outline of `contours` in a layer of the given size.
pub fn outline(contours: &[Contour], width: f64, height: f64) -> BezPath {
    let mut path = BezPath::new();
    for contour in contours.iter().filter(|contour| contour.nodes.len() > 1) {
        append(&mut path, contour);
    }
    path.apply_affine(Affine::scale_non_uniform(width, height));
    path
}

fn append(path: &mut BezPath, contour: &Contour) {
    let count = contour.nodes.len() as isize;
    let node = |index: isize| {
        let index =
            if contour.closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) };
        contour.nodes[index as usize]
    };
    let point = |index: isize| node(index).point;
    // An open B-spline is pinned to its ends; elsewhere it passes near its nodes, not through them.
    let on_curve = |index: isize| -> Point {
        let is_end = !contour.closed && (index == 0 || index == count - 1);
        if contour.curve != Curve::BSpline || is_end {
            return point(index);
        }
        point(index).lerp(point(index - 1).midpoint(point(index + 1)), 1.0 / 3.0)
    };

    path.move_to(on_curve(0));
    for index in 0..count - isize::from(!contour.closed) {
        let (from, to) = (point(index), point(index + 1));
        let (first, second) = match contour.curve {
            Curve::Line => (from, to),
            Curve::Cubic => (from + node(index).handle_out, to + node(index + 1).handle_in),
            Curve::BSpline => (from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0)),
            Curve::CatmullRom | Curve::Hyperbezier | Curve::Spiro => {
                let reach = contour.tension.unwrap_or(DEFAULT_TENSION).clamp(0.0, 1.0) / 3.0;
                (from + (to - point(index - 1)) * reach, to - (point(index + 2) - from) * reach)
            }
        };
        if (first, second) == (from, to) {
            path.line_to(to);
        } else {
            path.curve_to(first, second, on_curve(index + 1));
        }
    }
    if contour.closed {
        path.close_path();
    }
}
