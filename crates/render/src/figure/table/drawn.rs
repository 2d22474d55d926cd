//! A table as it is drawn, for formats that have tables of their own.

use easel_document::{
    Layer, Place,
    notation::{color::Rgba, markup::Align},
};
use kurbo::Insets;

use super::{Rule, ShownCell, Table};
use crate::Artwork;

pub struct DrawnTable {
    /// The edges of the columns in the layer, from the first one's left to the last one's right.
    pub columns: Vec<f64>,
    pub rows: Vec<f64>,
    /// Row by row, without those that lie under a merged one.
    pub cells: Vec<DrawnCell>,
}

pub struct DrawnCell {
    pub place: Place,
    pub span: [usize; 2],
    /// With its markup, and with a number as it is written.
    pub text: String,
    pub fill: Option<Rgba>,
    pub color: Rgba,
    pub font_size: f64,
    pub weight: u16,
    pub align: Align,
    /// `top`, `middle` or `bottom`.
    pub valign: String,
    pub insets: Insets,
    /// At its top, right, bottom and left.
    pub rules: [Option<Rule>; 4],
}

impl Artwork<'_> {
    pub fn drawn_table(self, layer: &Layer) -> DrawnTable {
        let table = Table::new(layer, self.measure());
        let (arrangement, rules) = (table.arrange(), table.rules());
        let drawn = |cell: &ShownCell| DrawnCell {
            place: cell.place,
            span: cell.span,
            text: cell.text.clone(),
            fill: table.fill(cell),
            color: table.text_color(cell),
            font_size: table.pen_of(cell.place).em,
            weight: table.pen_of(cell.place).weight(),
            align: table.align(cell, &arrangement.aligns),
            valign: table.valign(cell).to_owned(),
            insets: cell.insets,
            rules: rules.around(cell.place, cell.span),
        };
        let cells = table.cells.iter().map(drawn).collect();
        DrawnTable { columns: arrangement.columns, rows: arrangement.rows, cells }
    }
}
