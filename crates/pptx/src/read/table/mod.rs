//! Tables. What most cells share goes into the layer's fields, so that a new row looks like the others.

mod cell;
mod lines;
mod style;

use easel_document::{
    Field, MAX_CELLS, MAX_LINES,
    notation::{borders, color::Rgba, tracks::MAX_TRACKS},
};
use kurbo::Rect;
use serde_json::{Map, Value};

use self::{cell::Cell, style::TableStyle};
use super::{
    placement::Placement,
    row::{Row, rounded},
    sheet::{Shape, Sheet},
    text::TextLook,
    xml::Element,
};

/// The fields in which a cell may differ from its table, beside its fill and its borders.
const CELL_FIELDS: [Field; 6] =
    [Field::Fg, Field::FontSize, Field::Weight, Field::Align, Field::Valign, Field::TextInset];
/// Below this contrast with a cell's fill, Easel takes another colour for its words, unless the cell states one.
const READABLE: f64 = 4.5;

/// The cells, and the rows that are set apart.
struct Grid {
    size: [usize; 2],
    has_heading: bool,
    has_total: bool,
    /// Without those that lie under a merged one.
    cells: Vec<Cell>,
}

impl<'a> Sheet<'a> {
    pub(super) fn add_table(&mut self, shape: &Shape<'a>, data: &Element) {
        let table = data.child("tbl").filter(|it| it.at("tblGrid/gridCol").is_some());
        let Some(table) = table.filter(|it| it.child("tr").is_some()) else {
            return self.leave_out(shape, "Table");
        };
        let lengths = |parent: &Element, name, side| -> Vec<f64> {
            let length = |it: &Element| self.style.px(it.length(side).unwrap_or(0.0));
            parent.all(name).map(|it| length(it).clamp(1.0, 1e5)).collect()
        };
        let mut heights = lengths(table, "tr", "h");
        let mut widths = lengths(table.child("tblGrid").unwrap_or(table), "gridCol", "w");
        let size = self.size_within_limits(shape, [heights.len(), widths.len()]);
        heights.truncate(size[0]);
        widths.truncate(size[1]);

        let definition = style::definition(self.style, table);
        let table_style = TableStyle::new(table, definition.as_ref(), size);
        let other_text = self.ancestry.text_styles.and_then(|it| it.child("otherStyle"));
        let mut grid = Grid {
            size,
            has_heading: table_style.is_on("firstRow"),
            has_total: table_style.is_on("lastRow") && size[0] > 1,
            cells: cell::read_all(self.style, table, &table_style, other_text),
        };
        if table_style.is_on("rtl") {
            widths.reverse();
            grid.cells.iter_mut().for_each(|cell| cell.mirror(size[1]));
        }

        let mut row = self.row(shape, "table");
        // The grid decides a table's size, whatever its frame says.
        let extent = (widths.iter().sum::<f64>(), heights.iter().sum::<f64>());
        let rect = Rect::from_origin_size(shape.place.rect.origin(), extent);
        Placement { rect, ..Placement::default() }.write_to(&mut row);
        if let Some(fill) = table_style.background(self.style) {
            self.style.paint(&mut row, &fill);
        }
        row.set(Field::GridColumns, tracks(&widths));
        heights.truncate(MAX_TRACKS);
        while matches!(heights[..], [.., one, other] if one == other) {
            heights.pop();
        }
        row.set(Field::GridRows, tracks(&heights));
        row.set(Field::HeadingRow, grid.has_heading);
        row.set(Field::TotalRow, grid.has_total);
        self.write_cells(&grid, table_style.is_on("bandRow"), &mut row);
        self.push_main(shape, row);
    }

    /// As many rows and columns as a layer holds. It reports the rest.
    pub(super) fn size_within_limits(
        &self,
        shape: &Shape,
        [rows, columns]: [usize; 2],
    ) -> [usize; 2] {
        let kept_columns = columns.min(MAX_LINES[1]);
        let kept_rows = rows.min(MAX_LINES[0]).min(MAX_CELLS / kept_columns.max(1));
        if [kept_rows, kept_columns] != [rows, columns] {
            self.style.note(format!(
                "{} has {rows} rows and {columns} columns of data, more than a layer holds. Only the first {kept_rows} rows and {kept_columns} columns were kept.",
                shape.quoted_name()
            ));
        }
        [kept_rows, kept_columns]
    }

    fn write_cells(&self, grid: &Grid, is_banded: bool, row: &mut Row) {
        let paragraphs: Vec<_> = grid.cells.iter().flat_map(|it| it.paragraphs.clone()).collect();
        let look = TextLook::of_text(&paragraphs);
        look.write_to(row);
        row.set(Field::Pad, 0);
        let texts: Vec<(Value, Row)> =
            grid.cells.iter().map(|it| it.text(self.style, &look)).collect();
        for field in CELL_FIELDS {
            let values = grid.cells.iter().zip(&texts).filter(|(cell, _)| !grid.is_apart(cell));
            let of_body = commonest(values.filter_map(|(_, (_, own))| own.get(field)));
            if let Some(value) = of_body.or_else(|| texts.first()?.1.get(field)) {
                row.set(field, value.clone());
            }
        }
        let usual_fills = grid.write_fills(is_banded, row);
        let (of_table, of_cells) = lines::divided(grid);
        row.set(Field::Borders, borders::write(&of_table));

        let mut data = vec![vec![Value::from(""); grid.size[1]]; grid.size[0]];
        for ((cell, (value, own)), lines) in grid.cells.iter().zip(texts).zip(of_cells) {
            let mut keys = Map::new();
            let mut state = |name: &str, value: Value| keys.insert(name.to_owned(), value);
            if cell.fill != usual_fills[cell.place[0]] {
                state("bg", cell.fill.unwrap_or(Rgba::WHITE.with_alpha(0)).to_hex().into());
            }
            let has_fill = cell.fill.or(usual_fills[cell.place[0]]).is_some();
            for (field, value) in CELL_FIELDS.into_iter().filter_map(|it| Some((it, own.get(it)?)))
            {
                // Easel has ways of its own where a cell states nothing.
                let would_change = match field {
                    Field::Fg => has_fill && !is_readable(own.text(field), cell.fill),
                    Field::Weight => grid.is_apart(cell),
                    Field::Align => cell.span[1] > 1,
                    _ => false,
                };
                if would_change || row.get(field) != Some(value) {
                    state(field.name(), value.clone());
                }
            }
            if lines.iter().any(Option::is_some) {
                state("borders", borders::write(&lines).into());
            }
            for (name, count) in ["rowSpan", "columnSpan"].into_iter().zip(cell.span) {
                if count > 1 {
                    state(name, count.into());
                }
            }
            data[cell.place[0]][cell.place[1]] = match keys.is_empty() {
                true => value,
                false => Value::from_iter([("value".to_owned(), value)].into_iter().chain(keys)),
            };
        }
        row.set(Field::Data, data);
    }
}

impl Grid {
    fn is_heading(&self, row: usize) -> bool {
        self.has_heading && row == 0
    }

    fn is_total(&self, row: usize) -> bool {
        self.has_total && row + 1 == self.size[0]
    }

    fn is_apart(&self, cell: &Cell) -> bool {
        self.is_heading(cell.place[0]) || self.is_total(cell.place[0])
    }

    /// Gives the layer its heading's fill and its rows', and says which each row then has.
    fn write_fills(&self, may_be_banded: bool, row: &mut Row) -> Vec<Option<Rgba>> {
        let usual = |is_meant: &dyn Fn(&Cell) -> bool| {
            commonest(self.cells.iter().filter(|it| is_meant(it)).map(|it| it.fill))
        };
        let is_band = |row: usize| {
            may_be_banded && row % 2 != usize::from(self.has_heading) && !self.is_total(row)
        };
        let heading = usual(&|it| self.is_heading(it.place[0])).flatten();
        let plain = usual(&|it| !self.is_apart(it) && !is_band(it.place[0])).flatten();
        let band = usual(&|it| !self.is_apart(it) && is_band(it.place[0])).unwrap_or(plain);
        let hex = |fill: Option<Rgba>| fill.map(Rgba::to_hex).unwrap_or_default();
        if heading.is_some() {
            row.set(Field::Colors, vec![hex(heading)]);
        }
        if band != plain {
            row.set(Field::Banded, true);
            row.set(Field::RowColors, vec![hex(plain), hex(band)]);
        } else if plain.is_some() {
            row.set(Field::RowColors, vec![hex(plain)]);
        }
        let of_row = |index: usize| match index {
            _ if self.is_heading(index) => heading,
            _ if is_band(index) => band,
            _ => plain,
        };
        (0..self.size[0]).map(of_row).collect()
    }
}

/// A fill that is not opaque is taken to lie on a ground that suits the words.
fn is_readable(color: &str, fill: Option<Rgba>) -> bool {
    let color = easel_document::notation::color::parse(color).unwrap_or(Rgba::BLACK);
    let ground = if color.luminance() > 0.4 { Rgba::opaque(40, 40, 40) } else { Rgba::WHITE };
    color.contrast(fill.map_or(ground, |it| it.over(ground))) >= READABLE
}

fn tracks(lengths: &[f64]) -> String {
    lengths.iter().map(|it| format!("{}px", rounded(*it))).collect::<Vec<_>>().join(" ")
}

/// Of those that are as common, the one that appears last.
fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    /// Counting is quadratic in the kinds, and a value that first comes so late is not the usual one.
    const MAX_KINDS: usize = 64;
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter().position(|(known, _)| *known == value) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < MAX_KINDS => counts.push((value, 1)),
            None => {}
        }
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}
