//! The line of a connector or an arrow, with its label in a gap.

use easel_document::Layer;
use kurbo::{Affine, BezPath, ParamCurve, ParamCurveArclen, Point, Shape};

use super::{Area, Frame, Group, Node, TextBox};
use crate::Artwork;

const ACCURACY: f64 = 0.1;

impl Artwork<'_> {
    /// The middle of the line, in the coordinates that the layer is drawn in.
    pub(super) fn label_place(self, layer: &Layer) -> Option<Point> {
        let routed = layer.has_line_label().then(|| self.document.course(layer))?;
        let frame = Frame::of(layer);
        let line = match routed {
            Some(course) => Affine::translate(-course.bounding_box().origin().to_vec2()) * course,
            None => self.area_of(layer, &frame).path,
        };
        Some(middle(&line).unwrap_or(frame.rect().center()))
    }

    /// Leaves the line out behind the label.
    pub(super) fn with_gap(self, layer: &Layer, line: Node) -> Vec<Node> {
        let line = Group::of(vec![line]);
        let text = layer.has_line_label().then(|| self.text_of(layer)).flatten();
        let Some((ink, TextBox { layout, origin, unflip, .. })) =
            text.and_then(|it| Some((it.layout.ink()?, it)))
        else {
            return line.children;
        };
        let gap = unflip
            .transform_rect_bbox((ink + origin).inflate(0.35 * layout.size, 0.3 * layout.size));
        let mut path = line.bounds.union(gap).inflate(1.0, 1.0).to_path(1.0);
        path.extend(gap.to_path(1.0));
        line.clipped(Area { path, even_odd: true }).into_nodes()
    }
}

fn middle(line: &BezPath) -> Option<Point> {
    let mut remaining = line.perimeter(ACCURACY) / 2.0;
    line.segments().find_map(|segment| {
        let length = segment.arclen(ACCURACY);
        remaining -= length;
        (remaining <= 0.0 && length > 0.0)
            .then(|| segment.eval(segment.inv_arclen(remaining + length, ACCURACY)))
    })
}
