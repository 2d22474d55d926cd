//! What a layer is made of, for a format in which it stays editable.

use easel_document::{Layer, notation::color::Rgba};
use kurbo::{Affine, BezPath, Rect, Shape, Stroke};

use super::{Frame, Node, Paint, Shadow, dashes, heads, image_rect, shown_part};
use crate::Artwork;

/// All but `frame` are in the layer's own coordinates, and are painted in this order.
pub struct Parts {
    /// On the canvas. A connector's is the box around its course.
    pub frame: Frame,
    pub shadow: Option<Shadow>,
    /// A path's contours, or a connector's course.
    pub path: Option<BezPath>,
    pub fill: Option<Rgba>,
    pub line: Option<Line>,
    /// How far the line pushes the content in.
    pub border: f64,
    pub picture: Option<PlacedPicture>,
    /// A QR code and an icon.
    pub marks: Vec<Mark>,
}

pub struct Line {
    pub color: Rgba,
    pub style: Stroke,
    /// How large arrowheads are, on a line that can have them.
    pub head_size: Option<f64>,
}

pub struct PlacedPicture {
    pub checksum: String,
    /// Where all of it lies.
    pub whole: Rect,
    /// What its crop and the layer's border leave of that.
    pub shown: Rect,
}

pub struct Mark {
    pub path: BezPath,
    pub color: Rgba,
    /// Without one it is filled.
    pub stroke: Option<Stroke>,
}

/// How a layer's lines have been set.
pub struct TextSetting {
    /// The space that the lines take, in the layer.
    pub lines: Rect,
    /// By which it was shrunk to fit.
    pub scale: f64,
    pub first_line_height: f64,
    /// From the top of the first line.
    pub first_baseline: f64,
    pub overflows: bool,
}

impl Artwork<'_> {
    pub fn parts(self, layer: &Layer) -> Parts {
        let course = self.document.course(layer);
        let frame = course.as_ref().map_or_else(
            || Frame::on_canvas(layer, self.document),
            |course| Frame::upright(course.bounding_box()),
        );
        let fill = self.fill_of(layer).filter(|_| course.is_none());
        let path = course.map(|course| Affine::translate(-frame.origin.to_vec2()) * course);
        let path = path.or_else(|| layer.follows_path().then(|| self.area_of(layer, &frame).path));
        let line = self.stroke_of(layer).map(|(width, color)| {
            let has_ends = path.as_ref().is_some_and(heads::is_one_open_line);
            let head_size = has_ends.then(|| heads::size_for(width));
            Line { color, style: dashes::style(layer, width), head_size }
        });
        let border = self.border_of(layer);
        let room = frame.inner_rect(border);
        let picture = layer.image().map(|image| PlacedPicture {
            whole: image_rect(layer, &image, room),
            shown: shown_part(layer, &image, room).intersect(room),
            checksum: image.checksum,
        });
        let marks = self.marks(layer, &frame).into_iter().filter_map(|node| match node {
            Node::Fill { area, paint: Paint::Solid(color) } => {
                Some(Mark { path: area.path, color, stroke: None })
            }
            Node::Stroke { path, color, style } => Some(Mark { path, color, stroke: Some(style) }),
            _ => None,
        });
        let (marks, shadow) = (marks.collect(), self.shadow_of(layer));
        Parts { frame, shadow, path, fill, line, border, picture, marks }
    }

    pub fn text_setting(self, layer: &Layer) -> TextSetting {
        let text = self.text_box(layer);
        let first = text.layout.lines.first();
        let size = (text.width, text.layout.height());
        TextSetting {
            lines: Rect::from_origin_size(text.origin.to_point(), size),
            scale: text.layout.scale.into(),
            first_line_height: first.map_or(0.0, |line| line.height),
            first_baseline: first.map_or(0.0, |line| line.baseline.into()),
            overflows: text.overflows(),
        }
    }
}
