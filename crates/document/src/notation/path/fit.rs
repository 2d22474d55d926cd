//! Makes a layer's `path` and box from points or SVG path data in pixels.

use kurbo::{PathEl, Point, QuadBez, Rect, Shape, Vec2};
use svgtypes::{PathParser, PathSegment, SimplePathSegment as Segment, SimplifyingPathParser};

use super::{Contour, Curve, MAX_LENGTH, MAX_MAGNITUDE, MAX_NODES, Node, too_large};
use crate::notation::NotationError;

/// An arc's centre is found by dividing by the square of its chord, which must not vanish.
const MIN_MAGNITUDE: f64 = 1e-60;
/// Beside a large radius, a shorter chord can round to an arc with no pieces.
const MIN_ARC_LENGTH: f64 = 1e-5;
const MAX_IDLE_COMMANDS: usize = 100;

/// A `path` value and the tight box, in whole pixels, that it fills.
#[derive(Debug, Clone, PartialEq)]
pub struct Fitted {
    pub path: String,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

pub fn from_points(
    points: &[[f64; 2]],
    curve: Curve,
    closed: bool,
    tension: Option<f64>,
) -> Result<Fitted, NotationError> {
    let nodes = points.iter().map(|&[x, y]| point(x, y).map(Node::at)).collect::<Result<_, _>>()?;
    fit(vec![Contour { curve, closed, tension, nodes }])
}

pub fn from_svg_data(data: &str) -> Result<Fitted, NotationError> {
    if data.len() > MAX_LENGTH {
        return Err(too_large());
    }
    // An arc is cut into more pieces the larger it is, so its size is checked before that.
    for segment in PathParser::from(data) {
        if let Ok(PathSegment::EllipticalArc { rx, ry, x, y, .. }) = segment {
            point(rx, ry).and(point(x, y))?;
        }
    }
    check_idle_commands(data)?;
    let elements = SimplifyingPathParser::from(data).take(2 * MAX_NODES + 1).map(|segment| {
        let segment = segment
            .map_err(|error| NotationError::new(format!("this is not SVG path data: {error}")))?;
        Ok(match segment {
            Segment::MoveTo { x, y } => PathEl::MoveTo(point(x, y)?),
            Segment::LineTo { x, y } => PathEl::LineTo(point(x, y)?),
            Segment::Quadratic { x1, y1, x, y } => PathEl::QuadTo(point(x1, y1)?, point(x, y)?),
            Segment::CurveTo { x1, y1, x2, y2, x, y } => {
                PathEl::CurveTo(point(x1, y1)?, point(x2, y2)?, point(x, y)?)
            }
            Segment::ClosePath => PathEl::ClosePath,
        })
    });
    let elements = elements.collect::<Result<Vec<_>, NotationError>>()?;
    if elements.len() > 2 * MAX_NODES {
        return Err(too_large());
    }
    fit(contours_of(&elements))
}

/// The parser recurses once for each command that draws nothing, so a long run of them could overflow the stack.
fn check_idle_commands(data: &str) -> Result<(), NotationError> {
    let (mut run, mut last_end) = (0, Point::ZERO);
    for segment in PathParser::from(data).map_while(Result::ok) {
        let is_idle = match segment {
            PathSegment::ClosePath { .. } => true,
            PathSegment::EllipticalArc { abs, x, y, .. } => {
                let end = Point::new(x, y);
                let start = if abs { std::mem::replace(&mut last_end, end) } else { Point::ZERO };
                start.distance(end) < MIN_ARC_LENGTH
            }
            _ => false,
        };
        run = if is_idle { run + 1 } else { 0 };
        if run > MAX_IDLE_COMMANDS {
            return Err(NotationError::new(
                "a path has more than 100 commands in a row that draw nothing",
            ));
        }
    }
    Ok(())
}

fn point(x: f64, y: f64) -> Result<Point, NotationError> {
    if !(x.abs() <= MAX_MAGNITUDE && y.abs() <= MAX_MAGNITUDE) {
        Err(NotationError::new("the numbers of a path must lie within ±10,000,000"))
    } else if [x, y].iter().any(|number| *number != 0.0 && number.abs() < MIN_MAGNITUDE) {
        Err(NotationError::new("a path holds a number nearer to zero than 1e-60; write it as 0"))
    } else {
        Ok(Point::new(x, y))
    }
}

fn contours_of(elements: &[PathEl]) -> Vec<Contour> {
    let mut contours: Vec<Contour> = Vec::new();
    for &element in elements {
        if let PathEl::MoveTo(start) = element {
            let nodes = vec![Node::at(start)];
            contours.push(Contour { curve: Curve::Line, closed: false, tension: None, nodes });
        }
        let Some(contour) = contours.last_mut() else { continue };
        let from = contour.nodes[contour.nodes.len() - 1].point;
        match element {
            PathEl::MoveTo(_) => {}
            PathEl::LineTo(to) => contour.nodes.push(Node::at(to)),
            PathEl::QuadTo(control, to) => {
                let cubic = QuadBez::new(from, control, to).raise();
                curve_to(contour, cubic.p1, cubic.p2, to);
            }
            PathEl::CurveTo(first, second, to) => curve_to(contour, first, second, to),
            PathEl::ClosePath => close(contour),
        }
    }
    contours
}

fn curve_to(contour: &mut Contour, first: Point, second: Point, to: Point) {
    contour.curve = Curve::Cubic;
    if let Some(from) = contour.nodes.last_mut() {
        from.handle_out = first - from.point;
    }
    contour.nodes.push(Node { handle_in: second - to, ..Node::at(to) });
}

fn close(contour: &mut Contour) {
    contour.closed = true;
    let start = contour.nodes[0].point;
    if contour.nodes.len() > 2
        && let Some(last) = contour.nodes.pop_if(|last| last.point.distance(start) < 1e-6)
    {
        contour.nodes[0].handle_in = last.handle_in;
    }
}

fn fit(mut contours: Vec<Contour>) -> Result<Fitted, NotationError> {
    contours.retain(|contour| contour.nodes.len() > 1);
    match contours.iter().map(|contour| contour.nodes.len()).sum() {
        0 => return Err(NotationError::new("a path needs at least two points")),
        count if count > MAX_NODES => return Err(too_large()),
        _ => {}
    }

    // Keeps rounding noise from adding a pixel.
    const SLACK: f64 = 1e-6;
    let bounds = super::outline(&contours, 1.0, 1.0).bounding_box();
    let (x, y) = ((bounds.x0 + SLACK).floor(), (bounds.y0 + SLACK).floor());
    let (w, h) = ((bounds.x1 - SLACK - x).ceil().max(1.0), (bounds.y1 - SLACK - y).ceil().max(1.0));
    let path = as_fractions(contours, Rect::new(x, y, x + w, y + h))?;
    Ok(Fitted { path, x, y, w, h })
}

/// The `path` value that draws these elements in a layer with this box.
pub fn in_box(elements: &[PathEl], rect: Rect) -> Result<String, NotationError> {
    as_fractions(contours_of(elements), rect)
}

fn as_fractions(mut contours: Vec<Contour>, rect: Rect) -> Result<String, NotationError> {
    let fraction = |v: Vec2| Vec2::new(v.x / rect.width(), v.y / rect.height());
    for node in contours.iter_mut().flat_map(|contour| &mut contour.nodes) {
        node.point = fraction(node.point - rect.origin()).to_point();
        node.handle_in = fraction(node.handle_in);
        node.handle_out = fraction(node.handle_out);
    }
    let path = super::encode(&contours);
    super::check_size(&path)?;
    Ok(path)
}
