//! An SVG's shape as a box, if it is a rectangle or an ellipse, and else as a path.

use std::f64::consts::PI;

use easel_document::notation::path;
use easel_picture::parts::{Paint, Shape};
use kurbo::{Affine, BezPath, ParamCurve, PathEl, Point, Rect, Shape as _, Vec2};

use crate::{
    frame::{Frame, Orientation, turn},
    gradient,
    piece::{Row, hex},
    polyline::contours,
    report::Reason,
    stroke::Stroke,
};

/// No program draws a rectangle or an ellipse with more.
const MAX_PRIMITIVE_ELEMENTS: usize = 20;
/// By what share of its shorter side a box may move to lie on whole pixels. A smaller shape becomes a path.
const MAX_SNAP: f64 = 0.04;

/// An upright rectangle or ellipse.
#[derive(Clone, Copy, PartialEq)]
pub struct Primitive {
    pub rect: Rect,
    pub corners: Corners,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Corners {
    Square,
    Round(f64),
    Elliptic,
}

impl Primitive {
    /// Goes by the outline, since many programs write every shape as a path.
    pub fn of(outline: &BezPath) -> Option<Self> {
        if outline.elements().len() > MAX_PRIMITIVE_ELEMENTS || contours(outline).count() != 1 {
            return None;
        }
        let mut outline = outline.clone();
        outline.close_path();
        let (rect, area) = (outline.bounding_box(), outline.area().abs());
        let radius = ((rect.area() - area).max(0.0) / (4.0 - PI)).sqrt();
        let points =
            || outline.segments().flat_map(|it| [0.0, 0.25, 0.5, 0.75].map(|t| it.eval(t)));
        let tolerance = (0.002 * rect.size().min_side()).min(0.25);
        let candidates = [
            (Corners::Square, rect.area()),
            (Corners::Elliptic, rect.area() * PI / 4.0),
            (Corners::Round(radius), area),
        ];
        candidates.into_iter().find_map(|(corners, own_area)| {
            let primitive = Self { rect, corners };
            let fits = (own_area - area).abs() < 0.01 * area
                && radius <= rect.size().max_side()
                && points().all(|it| primitive.distance(it) <= tolerance);
            fits.then_some(primitive)
        })
    }

    /// About how far a point is from its outline.
    fn distance(self, point: Point) -> f64 {
        let half = self.rect.size().to_vec2() / 2.0;
        let offset = point - self.rect.center();
        let radius = match self.corners {
            Corners::Elliptic => {
                let share = Vec2::new(offset.x / half.x, offset.y / half.y).hypot();
                return (share - 1.0).abs() * half.x.min(half.y);
            }
            Corners::Round(radius) => radius.min(half.x).min(half.y),
            Corners::Square => 0.0,
        };
        let (x, y) = (offset.x.abs() - half.x + radius, offset.y.abs() - half.y + radius);
        (x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - radius).abs()
    }

    /// With a stroke's outer half, since a box's border lies inside it.
    fn with_border(self, stroke: &Stroke, has_fill: bool) -> Option<Self> {
        let half = stroke.width / 2.0;
        let (w, h) = self.rect.size().into();
        let corners = match (self.corners, stroke.join) {
            (Corners::Square, "miter") => Corners::Square,
            (Corners::Square, "round") => Corners::Round(half),
            (Corners::Round(radius), _) => Corners::Round(radius + half),
            // The edges of an ellipse's stroke are not quite ellipses.
            (Corners::Elliptic, _) if half * (1.0 - 2.0 * (w * h).sqrt() / (w + h)) < 0.15 => {
                Corners::Elliptic
            }
            _ => return None,
        };
        let shows_fill = has_fill && stroke.color[3] < u8::MAX;
        (stroke.dashes.is_empty() && !shows_fill && stroke.width < w.min(h))
            .then(|| Self { rect: self.rect.inflate(half, half), corners })
    }

    /// Its own coordinates are turned by `degrees`.
    fn frame(self, degrees: f64) -> Option<Frame> {
        let frame = Frame::near(self.rect, degrees);
        let Rect { x0, y0, x1, y1 } =
            (frame.to_canvas().inverse() * turn(degrees)).transform_rect_bbox(self.rect);
        let moves = [x0, y0, x1 - frame.size().width, y1 - frame.size().height];
        moves.iter().all(|it| it.abs() <= MAX_SNAP * self.rect.size().min_side()).then_some(frame)
    }
}

/// One row, or two if the stroke lies below the fill. `transform` takes `outline` to the canvas.
pub fn rows(shape: &Shape, outline: &BezPath, transform: Affine) -> Result<Vec<Row>, Reason> {
    let stroke = shape.stroke.as_ref().map(|it| Stroke::new(it, outline, transform)).transpose()?;
    let painter = Painter { outline, transform, even_odd: shape.area.even_odd };
    match (shape.fill.as_ref(), stroke.as_ref()) {
        (fill @ Some(_), stroke @ Some(_)) if shape.is_stroke_below => {
            Ok(vec![painter.row(None, stroke)?, painter.row(fill, None)?])
        }
        (fill, stroke) => Ok(vec![painter.row(fill, stroke)?]),
    }
}

struct Painter<'a> {
    outline: &'a BezPath,
    transform: Affine,
    even_odd: bool,
}

impl Painter<'_> {
    fn row(&self, fill: Option<&Paint>, stroke: Option<&Stroke>) -> Result<Row, Reason> {
        let orientation = Orientation::of(self.transform);
        let (degrees, tilt) = orientation.map_or((0.0, 0.0), |it| (it.degrees, it.tilt()));
        let (frame, mut row, is_path) = match self.as_box(tilt, fill.is_some(), stroke) {
            Some((frame, row)) => (frame, row, false),
            None => self.as_path(degrees, stroke).map(|(frame, row)| (frame, row, true))?,
        };
        match fill {
            Some(Paint::Color(color)) => row.set("bg", hex(*color)),
            Some(Paint::Gradient(source)) => {
                let to_layer = frame.to_canvas().inverse() * self.transform;
                let value = gradient::value(source, to_layer, frame.size());
                row.set("grad", value.ok_or(Reason::Gradient)?);
                row.set_if(is_path, "gradOnPath", true);
            }
            None => {}
        }
        Ok(row)
    }

    fn as_box(
        &self,
        degrees: f64,
        has_fill: bool,
        stroke: Option<&Stroke>,
    ) -> Option<(Frame, Row)> {
        let mut primitive = Primitive::of(&(turn(-degrees) * self.transform * self.outline))?;
        if let Some(stroke) = stroke {
            self.outline.elements().last().filter(|it| **it == PathEl::ClosePath)?;
            primitive = primitive.with_border(stroke, has_fill)?;
        }
        let frame = primitive.frame(degrees)?;
        let mut row = frame.row("box");
        match primitive.corners {
            Corners::Square => {}
            Corners::Elliptic => row.set("shape", "ellipse"),
            Corners::Round(radius) => {
                row.set("shape", "rounded");
                row.set("radius", (radius * 10.0).round() / 10.0);
            }
        }
        stroke.into_iter().for_each(|it| it.write_border(&mut row));
        Some((frame, row))
    }

    fn as_path(&self, degrees: f64, stroke: Option<&Stroke>) -> Result<(Frame, Row), Reason> {
        let outline = with_dots(self.transform * self.outline);
        let frame = Frame::around((turn(-degrees) * &outline).bounding_box(), degrees);
        let own = frame.to_canvas().inverse() * outline;
        let value = path::in_box(own.elements(), frame.size().to_rect());
        let mut row = frame.row("path");
        row.set("path", value.map_err(|_| Reason::LongPath)?);
        row.set_if(self.even_odd, "fillRule", "evenodd");
        stroke.into_iter().for_each(|it| it.write(&mut row));
        Ok((frame, row))
    }
}

/// A layer draws no contour of a single point, which an SVG's round cap makes a dot.
fn with_dots(outline: BezPath) -> BezPath {
    let mut drawn = BezPath::new();
    for contour in contours(&outline) {
        match *contour {
            [PathEl::MoveTo(point), PathEl::ClosePath] => {
                drawn.extend([PathEl::MoveTo(point), PathEl::LineTo(point + Vec2::new(0.01, 0.0))]);
            }
            _ => drawn.extend(contour.iter().copied()),
        }
    }
    drawn
}
