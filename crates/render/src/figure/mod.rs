//! What a table or a chart is drawn as: plain shapes and texts, in the layer's own coordinates.

mod chart;
mod pen;
mod table;

use easel_document::{Kind, Layer, notation::color::Rgba};
use kurbo::{BezPath, Cap, Point, Rect, Shape, Stroke};

pub(crate) use self::table::Table;
pub use self::{
    chart::drawn::{ChartParts, DrawnAxis, DrawnChart, DrawnPoint, DrawnSeries, DrawnTitle},
    table::{CellGeometry, DrawnCell, DrawnTable, Rule},
};
use crate::{
    Artwork, WarningCode,
    scene::{Node, TextBox},
};

#[derive(Default, Clone)]
pub(crate) struct Figure {
    pub shapes: Vec<Node>,
    /// They lie over all the shapes.
    pub texts: Vec<TextBox>,
    /// The fills that texts stand on, lowest first.
    pub grounds: Vec<(Rect, Rgba)>,
    /// What the author should hear of. None of it is drawn.
    pub problems: Vec<(WarningCode, String)>,
}

impl Artwork<'_> {
    pub(crate) fn figure(self, layer: &Layer) -> Option<Figure> {
        match layer.kind() {
            Kind::Table => Some(Table::new(layer, self.measure()).draw()),
            Kind::Chart => Some(chart::draw(layer, self.measure())),
            _ => None,
        }
    }
}

pub fn is_figure(layer: &Layer) -> bool {
    matches!(layer.kind(), Kind::Table | Kind::Chart)
}

impl Figure {
    pub fn into_nodes(mut self) -> Vec<Node> {
        self.shapes.extend(self.texts.iter().flat_map(TextBox::nodes));
        self.shapes
    }

    fn fill(&mut self, shape: impl Shape, color: Rgba) {
        self.shapes.push(Node::fill(shape.to_path(0.05), color));
    }

    fn rule(&mut self, from: impl Into<Point>, to: impl Into<Point>, width: f64, color: Rgba) {
        let mut path = BezPath::new();
        path.move_to(from);
        path.line_to(to);
        self.shapes.push(Node::Stroke {
            path,
            color,
            style: Stroke::new(width).with_caps(Cap::Butt),
        });
    }

    fn warn(&mut self, code: WarningCode, message: impl Into<String>) {
        self.problems.push((code, message.into()));
    }
}
