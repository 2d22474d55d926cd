//! The cells of a table or a chart.
//!
//! A row holds them in `data`, as a plain array of rows, and the ids of those rows and columns in `dataIds`.
//! A step names cells by the ids, so it finds them again after rows or columns have been inserted or moved.

mod cell;
mod csv;
mod format;
mod numbers;
mod read;
mod roles;

pub(crate) use self::csv::{block_of_text, rows_of_text};
pub use cell::Cell;
pub(crate) use cell::Part;
pub use format::NumberFormat;
pub use numbers::{Column, Number};
pub(crate) use read::{CELL_KEYS, cell, cell_value, rows_of_json, span, styles};

use crate::{Field, Layer, Refusal, Value};
use easel_error::Code;
use lean_string::LeanStr;
use serde_json::{Value as Json, json};
use std::{
    collections::HashSet,
    hash::{BuildHasher, Hash},
};

/// The most rows and columns of a table or a chart.
pub const MAX_LINES: [usize; 2] = [1000, 40];
pub const MAX_CELLS: usize = 5000;
pub const MAX_CELL_CHARS: usize = 2000;

/// The permanent key of a line: a row or a column.
pub(crate) type LineId = LeanStr;

/// Indexes every pair that has something for the rows and something for the columns.
pub(crate) type Direction = usize;
pub(crate) const ROWS: Direction = 0;
pub(crate) const COLUMNS: Direction = 1;
pub(crate) const LINE_NAMES: [&str; 2] = ["row", "column"];

/// A row's index and a column's.
pub type Place = [usize; 2];

/// Always rectangular, with at least one cell.
#[derive(Debug, Clone, PartialEq)]
pub struct Data {
    pub(crate) ids: [Vec<LineId>; 2],
    cells: Vec<Vec<Cell>>,
}

impl Layer {
    /// A layer without `data` has one empty cell.
    pub fn data(&self) -> Data {
        let json = |field| self.get(field).and_then(Value::as_json);
        Data::from_stored(json(Field::Data).unwrap_or(&Json::Null), json(Field::DataIds))
    }

    /// The entries of `colors`. An empty one leaves the choice to the design system.
    pub fn colors(&self) -> impl Iterator<Item = &str> {
        self.listed_colors(Field::Colors)
    }

    /// The entries of `colors` or `rowColors`.
    pub fn listed_colors(&self, field: Field) -> impl Iterator<Item = &str> {
        let colors = self.get(field).and_then(Value::as_json).and_then(Json::as_array);
        colors.into_iter().flatten().filter_map(Json::as_str)
    }

    /// Whether a chart's `colors` has one for each category, and not one for each series.
    pub fn colors_categories(&self) -> bool {
        match self.text(Field::Chart) {
            "pie" | "donut" => true,
            "column" | "bar" => {
                self.flag(Field::ColorByCategory) && self.data().size()[COLUMNS] <= 2
            }
            _ => false,
        }
    }

    pub(crate) fn set_data(&mut self, data: &Data) {
        let [rows, columns] = &data.ids;
        self.set(Field::Data, data.to_json());
        self.set(Field::DataIds, json!({ "rows": rows, "columns": columns }));
    }
}

pub(crate) fn check_size(rows: usize, columns: usize) -> Result<(), Refusal> {
    let [most_rows, most_columns] = MAX_LINES;
    let limits = [
        (rows, most_rows, "rows"),
        (columns, most_columns, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ];
    match limits.into_iter().find(|(count, most, _)| count > most) {
        Some((_, most, noun)) => Err(Refusal::new(
            Code::TooLarge,
            format!("a table or a chart holds at most {most} {noun}; sum the data up, or split it"),
        )),
        None => Ok(()),
    }
}

pub(crate) fn is_line_id(id: &str) -> bool {
    (1..=16).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl Data {
    /// Lines are numbered unless `ids` fits them.
    pub(crate) fn from_stored(rows: &Json, ids: Option<&Json>) -> Data {
        let rows: Vec<&[Json]> = rows
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|row| Some(row.as_array()?.as_slice()))
            .collect();
        let size = [rows.len(), rows.first().map_or(0, |row| row.len())].map(|count| count.max(1));
        let line_ids = |direction: Direction| {
            let given = ids.and_then(|ids| ids[["rows", "columns"][direction]].as_array());
            let mut seen = HashSet::new();
            let given = given.into_iter().flatten().filter_map(Json::as_str);
            let given: Vec<LineId> =
                given.filter(|id| is_line_id(id) && seen.insert(*id)).map(LineId::from).collect();
            let numbered = (0..size[direction]).map(|index| index.to_string().into());
            if given.len() == size[direction] { given } else { numbered.collect() }
        };
        let cells = vec![vec![Cell::default(); size[COLUMNS]]; size[ROWS]];
        let mut data = Data { ids: [ROWS, COLUMNS].map(line_ids), cells };
        for (row, cells) in rows.iter().enumerate() {
            for (column, json) in cells.iter().enumerate().take(size[COLUMNS]) {
                data.put([row, column], json);
            }
        }
        data
    }

    /// Takes a cell in its stored form.
    pub(crate) fn put(&mut self, place: Place, json: &Json) {
        let count = |key: &str| json[key].as_u64().map_or(1, |count| count as usize);
        *self.cell_mut(place) = Cell::from_stored(json);
        self.set_span(place, [count("rowSpan"), count("columnSpan")]);
    }

    pub(crate) fn to_json(&self) -> Json {
        let rows = self.cells.iter().zip(self.spans());
        rows.map(|(cells, spans)| {
            let cells = cells.iter().zip(spans);
            Json::from_iter(cells.map(|(cell, span)| cell.to_json(span.unwrap_or([1, 1]))))
        })
        .collect()
    }

    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.cells
    }

    /// How many rows and columns there are.
    pub fn size(&self) -> [usize; 2] {
        [self.ids[ROWS].len(), self.ids[COLUMNS].len()]
    }

    pub fn cell(&self, [row, column]: Place) -> &Cell {
        &self.cells[row][column]
    }

    pub(crate) fn cell_mut(&mut self, [row, column]: Place) -> &mut Cell {
        &mut self.cells[row][column]
    }

    /// Row by row.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        places([0, 0], self.size())
    }

    /// The places of one row or column.
    pub(crate) fn line(&self, direction: Direction, index: usize) -> Vec<Place> {
        let (mut start, mut size) = ([0, 0], self.size());
        (start[direction], size[direction]) = (index, 1);
        places(start, size).collect()
    }

    /// The words of a line's first cell.
    pub(crate) fn name(&self, direction: Direction, index: usize) -> String {
        self.cell(if direction == ROWS { [index, 0] } else { [0, index] }).words()
    }

    pub(crate) fn index_of(&self, direction: Direction, id: &str) -> Option<usize> {
        self.ids[direction].iter().position(|known| known == id)
    }

    pub(crate) fn place_of(&self, row: &str, column: &str) -> Option<Place> {
        Some([self.index_of(ROWS, row)?, self.index_of(COLUMNS, column)?])
    }

    /// How many rows and columns each cell covers, or `None` for one that lies under another.
    pub fn spans(&self) -> Vec<Vec<Option<[usize; 2]>>> {
        let mut spans = vec![vec![Some([1, 1]); self.size()[COLUMNS]]; self.size()[ROWS]];
        for place in self.places() {
            let span = self.stated_span(place);
            if span != [1, 1] && places(place, span).all(|[r, c]| spans[r][c] == Some([1, 1])) {
                places(place, span).for_each(|[row, column]| spans[row][column] = None);
                spans[place[ROWS]][place[COLUMNS]] = Some(span);
            }
        }
        spans
    }

    pub(crate) fn stated_span(&self, place: Place) -> [usize; 2] {
        let Some(last) = &self.cell(place).merged_to else { return [1, 1] };
        [ROWS, COLUMNS].map(|direction| {
            let mut onward = self.ids[direction][place[direction]..].iter();
            onward.position(|id| *id == last[direction]).unwrap_or_default() + 1
        })
    }

    /// A span stops at the last row and column.
    pub(crate) fn set_span(&mut self, place: Place, span: [usize; 2]) {
        let last = [ROWS, COLUMNS].map(|it| (place[it] + span[it].max(1)).min(self.size()[it]) - 1);
        let ids = (last != place).then(|| [ROWS, COLUMNS].map(|it| self.ids[it][last[it]].clone()));
        self.cell_mut(place).merged_to = ids;
    }

    /// The first cell of each merged one, with its span.
    pub(crate) fn merges(&self) -> Vec<(Place, [usize; 2])> {
        let merged = self.places().filter(|place| self.cell(*place).merged_to.is_some());
        merged.map(|place| (place, self.stated_span(place))).collect()
    }

    /// Puts an empty line at `index`.
    pub(crate) fn insert(&mut self, direction: Direction, index: usize, id: LineId) {
        self.ids[direction].insert(index, id);
        match direction {
            ROWS => self.cells.insert(index, vec![Cell::default(); self.ids[COLUMNS].len()]),
            _ => self.cells.iter_mut().for_each(|row| row.insert(index, Cell::default())),
        }
    }

    /// Gives a line's cells each style that they lack, and that the cells beside them in all of `models` share.
    pub(crate) fn style_like(&mut self, direction: Direction, index: usize, models: &[usize]) {
        for place in self.line(direction, index) {
            for (part, _) in Part::STYLES {
                let mut styles = models.iter().map(|model| {
                    let mut beside = place;
                    beside[direction] = *model;
                    self.cell(beside).get(part)
                });
                let shared = styles.next().filter(|first| styles.all(|it| it == *first));
                if let Some(style) =
                    shared.filter(|_| self.cell(place).get(part).as_text() == Some(""))
                {
                    self.cell_mut(place).set(part, &style);
                }
            }
        }
    }

    pub(crate) fn remove(&mut self, direction: Direction, index: usize) {
        self.ids[direction].remove(index);
        match direction {
            ROWS => drop(self.cells.remove(index)),
            _ => self.cells.iter_mut().for_each(|row| drop(row.remove(index))),
        }
    }

    /// Makes merged cells end before a line or start after it, so that they outlast its removal.
    pub(crate) fn release(&mut self, direction: Direction, index: usize) {
        for (mut place, mut span) in self.merges() {
            let (first, last) = (place[direction], place[direction] + span[direction] - 1);
            if first == last || (index != first && index != last) {
                continue;
            }
            if index == first {
                let cell = std::mem::take(self.cell_mut(place));
                place[direction] += 1;
                *self.cell_mut(place) = cell;
            }
            span[direction] -= 1;
            self.set_span(place, span);
        }
    }

    /// The same cells in other lines. Lines that are new are empty.
    pub(crate) fn rearranged(&self, ids: [Vec<LineId>; 2]) -> Data {
        let [rows, columns] = self.indexes_of(&ids);
        let cell = |row: Option<usize>, column: Option<usize>| {
            row.zip(column).map(|place| self.cell(place.into()).clone()).unwrap_or_default()
        };
        let cells = rows.iter().map(|row| columns.iter().map(|it| cell(*row, *it)).collect());
        Data { cells: cells.collect(), ids }
    }

    fn indexes_of(&self, ids: &[Vec<LineId>; 2]) -> [Vec<Option<usize>>; 2] {
        [ROWS, COLUMNS].map(|direction| {
            let known: std::collections::HashMap<_, _> =
                self.ids[direction].iter().zip(0..).collect();
            ids[direction].iter().map(|id| known.get(id).copied()).collect()
        })
    }

    /// An id that no line has, and that depends on nothing but `seed`.
    pub(crate) fn unused_id(&self, direction: Direction, seed: impl Hash) -> LineId {
        let hasher = foldhash::quality::FixedState::default();
        let id = |attempt: u32| format!("{:08x}", hasher.hash_one((&seed, attempt)) as u32);
        let mut unused = (0..).map(id).filter(|id| self.index_of(direction, id).is_none());
        unused.next().unwrap_or_default().into()
    }

    /// These cells with the ids of the lines of `old` that they replace.
    pub(crate) fn succeeding(&self, old: &Data, revision: u64) -> Data {
        let [rows, columns] = self.ids_after(old, revision);
        Data::from_stored(&self.to_json(), Some(&json!({ "rows": rows, "columns": columns })))
    }

    /// A line is known again by its name, or else by its place.
    fn ids_after(&self, old: &Data, revision: u64) -> [Vec<LineId>; 2] {
        [ROWS, COLUMNS].map(|direction| {
            let names = |data: &Data| -> Vec<String> {
                (0..data.size()[direction]).map(|index| data.name(direction, index)).collect()
            };
            let mut free: Vec<_> = names(old).into_iter().map(Some).collect();
            let (names, ids) = (names(self), &old.ids[direction]);
            let mut take = |name: &String| {
                let index = free.iter().position(|old| old.as_ref() == Some(name))?;
                free[index].take().map(|_| index)
            };
            let by_name: Vec<Option<usize>> = names.iter().map(&mut take).collect();
            let mut next = 0;
            let id = |(index, known): (usize, Option<usize>)| {
                let known = known.or_else(|| free.get_mut(next)?.take().map(|_| next));
                next = known.map_or(next, |known| known + 1);
                let new = || old.unused_id(direction, (revision, index, &names[index]));
                known.map_or_else(new, |known| ids[known].clone())
            };
            by_name.into_iter().enumerate().map(id).collect()
        })
    }
}

/// The places in a block of cells, row by row.
pub(crate) fn places(start: Place, size: [usize; 2]) -> impl Iterator<Item = Place> {
    let columns = start[COLUMNS]..start[COLUMNS] + size[COLUMNS];
    (start[ROWS]..start[ROWS] + size[ROWS])
        .flat_map(move |row| columns.clone().map(move |it| [row, it]))
}
