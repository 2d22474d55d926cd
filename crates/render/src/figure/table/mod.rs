//! A table: columns as wide as their tracks and their cells ask, and rows as high as their words.

mod drawn;
mod rules;
mod style;

use std::sync::Arc;

use easel_document::{Column, Data, Field, Layer, Place, notation::tracks};
use kurbo::{Affine, Insets, Point, Rect, Vec2};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::{
    drawn::{DrawnCell, DrawnTable},
    rules::Rule,
};
use super::{Figure, pen::Pen};
use crate::{
    TextMeasure,
    measure::UNBOUNDED,
    scene::Frame,
    text::{Align, TextLayout},
};

/// Where a table's cells lie in its layer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CellGeometry {
    /// The edges of the columns, from the first one's left to the last one's right.
    pub columns: Vec<f64>,
    pub rows: Vec<f64>,
    /// The inset of a cell's text.
    pub pad_x: f64,
    pub pad_y: f64,
    /// One for each column.
    #[ts(type = "Array<\"left\" | \"center\" | \"right\">")]
    pub align: Vec<String>,
}

pub(crate) struct Table<'a> {
    layer: &'a Layer,
    data: Data,
    /// The cells below the heading, as numbers.
    columns: Vec<Column>,
    pen: Pen<'a>,
    pad: Vec2,
    border: f64,
    /// Those that are not under a merged one.
    cells: Vec<ShownCell>,
}

struct ShownCell {
    place: Place,
    span: [usize; 2],
    text: String,
    unwrapped: Arc<TextLayout>,
    insets: Insets,
}

/// The table at its layer's width.
struct Arrangement {
    columns: Vec<f64>,
    rows: Vec<f64>,
    aligns: Vec<Align>,
    /// For each cell: its text, and how far in from the padding that starts.
    texts: Vec<(Arc<TextLayout>, f64)>,
}

impl<'a> Table<'a> {
    pub fn new(layer: &'a Layer, measure: TextMeasure<'a>) -> Self {
        let pen = Pen::new(layer, measure);
        let pad = match layer.get(Field::Pad).map(|_| layer.number(Field::Pad)) {
            Some(pad) => Vec2::new(pad, pad),
            None => Vec2::new(0.6, 0.45) * pen.em,
        };
        let border = measure.border(layer);
        let data = layer.data();
        let body = usize::from(layer.flag(Field::HeadingRow))..data.size()[0];
        let columns = data.columns(body, layer.text(Field::Decimal));
        let mut table =
            Self { layer, data, columns, pen, pad: pad.round(), border, cells: Vec::new() };
        let spans = table.data.spans();
        let shown = |place @ [row, column]: Place| {
            let (span, text) = (spans[row][column]?, table.text(place));
            let unwrapped = table.pen_of(place).layout(&text, UNBOUNDED, Align::Left);
            Some(ShownCell { place, span, text, unwrapped, insets: table.insets(place) })
        };
        table.cells = table.data.places().filter_map(shown).collect();
        table
    }

    /// The `w` at which no cell wraps.
    pub fn width(&self) -> f64 {
        let widths =
            tracks::column_widths(self.layer.text(Field::GridColumns), &self.needed_widths(), None);
        (widths.iter().sum::<f64>() + 2.0 * self.border).ceil()
    }

    pub fn height(&self) -> f64 {
        self.arrange().rows.last().map_or(1.0, |bottom| bottom + self.border)
    }

    pub fn geometry(&self) -> CellGeometry {
        let Arrangement { columns, rows, aligns, .. } = self.arrange();
        let name = |align: &Align| match align {
            Align::Right => "right",
            Align::Center => "center",
            _ => "left",
        };
        let align = aligns.iter().map(|align| name(align).to_owned()).collect();
        let [top, _, _, left] = self.layer.text_inset();
        CellGeometry { columns, rows, pad_x: self.pad.x + left, pad_y: self.pad.y + top, align }
    }

    fn is_heading(&self, row: usize) -> bool {
        row == 0 && self.layer.flag(Field::HeadingRow)
    }

    fn is_total(&self, row: usize) -> bool {
        row > 0 && row + 1 == self.data.size()[0] && self.layer.flag(Field::TotalRow)
    }

    /// Numbers in the first of several columns are names, such as years.
    fn may_hold_amounts(&self, column: usize) -> bool {
        column > 0 || self.columns.len() == 1
    }

    /// A cell's source, in which a number without a unit is written by the table's `numberFormat`.
    fn text(&self, [row, column]: Place) -> String {
        let (cell, read) = (self.data.cell([row, column]), &self.columns[column]);
        let formatted = || {
            let pattern = self
                .layer
                .reference(Field::NumberFormat)
                .filter(|_| self.may_hold_amounts(column) && !read.has_years())?;
            let number = read.numbers[row.checked_sub(self.is_heading(0).into())?]?;
            let (words, source) = (cell.words(), cell.source());
            let is_bare = words.chars().all(|it| it.is_ascii_digit() || "-.,".contains(it));
            let is_certain = read.ambiguous.is_none() || cell.value.as_number().is_some();
            let (before, after) = source.rsplit_once(&words).filter(|_| is_bare && is_certain)?;
            Some(format!(
                "{before}{}{after}",
                read.format.without_unit().with_pattern(pattern).ok()?.write(number.value, None)
            ))
        };
        formatted().unwrap_or_else(|| cell.source())
    }

    /// For each column: the width at which no word is broken, and that at which no line wraps.
    fn needed_widths(&self) -> Vec<[f64; 2]> {
        let mut widths = vec![[self.pen.em + 2.0 * self.pad.x; 2]; self.data.size()[1]];
        for cell in self.cells.iter().filter(|cell| cell.span[1] == 1) {
            let [least, most] = &mut widths[cell.place[1]];
            *least = least.max(cell.unwrapped.longest_word() + cell.insets.x_value());
            *most = most.max(cell.unwrapped.width + cell.insets.x_value());
        }
        widths.into_iter().map(|pair| pair.map(|width| width.ceil() + 1.0)).collect()
    }

    fn arrange(&self) -> Arrangement {
        let room = Frame::of(self.layer).size.width - 2.0 * self.border;
        let tracks = self.layer.text(Field::GridColumns);
        let columns = edges(
            self.border,
            tracks::column_widths(tracks, &self.needed_widths(), Some(room.max(1.0))),
        );
        let aligns = self.aligns();
        let set = |cell: &ShownCell| {
            let ShownCell { place: [_, column], span, text, unwrapped, insets } = cell;
            let width = (columns[column + span[1]] - columns[*column] - insets.x_value()).max(1.0);
            let align = self.align(cell, &aligns);
            let share = match align {
                Align::Right => 1.0,
                Align::Center => 0.5,
                _ => 0.0,
            };
            // A paragraph may state an alignment of its own.
            if unwrapped.width <= width && unwrapped.lines.len() == 1 && !text.starts_with("{:") {
                (unwrapped.clone(), (width - unwrapped.width) * share)
            } else {
                (self.pen_of(cell.place).layout(text, width, align), 0.0)
            }
        };
        let texts: Vec<_> = self.cells.iter().map(set).collect();

        let line = (self.pen.line("").size.height + 2.0 * self.pad.y).ceil();
        let mut heights =
            tracks::least_heights(self.layer.text(Field::GridRows), self.data.size()[0]);
        heights.iter_mut().filter(|it| **it == 0.0).for_each(|height| *height = line);
        let mut by_span: Vec<_> = self.cells.iter().zip(&texts).collect();
        by_span.sort_by_key(|(cell, _)| cell.span[0]);
        for (cell, (layout, _)) in by_span {
            let rows = &mut heights[cell.place[0]..][..cell.span[0]];
            let lacking = layout.height() + cell.insets.y_value() - rows.iter().sum::<f64>();
            let more = (lacking / rows.len() as f64).ceil().max(0.0);
            rows.iter_mut().for_each(|height| *height += more);
        }
        Arrangement { columns, rows: edges(self.border, heights), aligns, texts }
    }

    pub fn draw(&self) -> Figure {
        let Arrangement { columns, rows, texts, .. } = self.arrange();
        let mut figure = Figure::default();
        for (cell, (layout, indent)) in self.cells.iter().zip(texts) {
            let ([row, column], [down, across]) = (cell.place, cell.span);
            let rect =
                Rect::new(columns[column], rows[row], columns[column + across], rows[row + down]);
            figure.grounds.extend(self.fill(cell).map(|fill| (rect, fill)));
            let spare = rect.height() - cell.insets.y_value() - layout.height();
            let top = match self.valign(cell) {
                "top" => 0.0,
                "bottom" => spare,
                _ => spare / 2.0,
            };
            let corner =
                Point::new(rect.x0 + cell.insets.x0 + indent, rect.y0 + cell.insets.y0 + top);
            figure.texts.push(self.pen.place(
                &layout,
                corner,
                self.text_color(cell),
                Affine::IDENTITY,
            ));
        }
        // Neighbours of one colour are one shape, or a seam would show between them.
        let fills = figure.grounds.clone();
        for alike in fills
            .chunk_by(|a, b| a.1 == b.1 && (a.0.x1, a.0.y0, a.0.y1) == (b.0.x0, b.0.y0, b.0.y1))
        {
            figure.fill(alike[0].0.union(alike[alike.len() - 1].0), alike[0].1);
        }
        self.rules().draw(&mut figure, [&rows, &columns]);
        figure
    }
}

/// On whole pixels.
fn edges(start: f64, lengths: Vec<f64>) -> Vec<f64> {
    let ends = lengths.into_iter().scan(start, |edge, length| {
        *edge += length;
        Some(*edge)
    });
    [start].into_iter().chain(ends).map(f64::round).collect()
}
