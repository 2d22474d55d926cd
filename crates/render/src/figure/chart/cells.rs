//! A chart's cells, and the warnings of what may have been misread in them.

use easel_document::{Column, Data, Field, Layer, NumberFormat};

use super::{Figure, series::start_of};
use crate::WarningCode::{AmbiguousNumber, ChartData, NotANumber};

const MAX_CELLS_NAMED: usize = 3;

/// The data below its heading.
pub(super) struct Cells<'a> {
    layer: &'a Layer,
    pub data: Data,
    spans: Vec<Vec<Option<[usize; 2]>>>,
    pub first_row: usize,
}

impl<'a> Cells<'a> {
    pub fn new(layer: &'a Layer) -> Self {
        let (data, first_row) = (layer.data(), layer.flag(Field::HeadingRow).into());
        Self { layer, spans: data.spans(), data, first_row }
    }

    fn words(&self, row: usize, column: usize) -> String {
        let cell = self.data.cell([row, column]);
        let words = if self.layer.flag(Field::PlainText) { cell.source() } else { cell.words() };
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn heading(&self, column: usize) -> String {
        if self.first_row == 0 { String::new() } else { self.merged_words(0, column) }
    }

    /// The words that a table shows there, which may be those of a merged cell.
    pub fn merged_words(&self, row: usize, column: usize) -> String {
        let mut before = (0..=row).rev().flat_map(|r| (0..=column).rev().map(move |c| (r, c)));
        let covers = |&(r, c): &(usize, usize)| {
            self.spans[r][c].is_some_and(|[down, across]| r + down > row && c + across > column)
        };
        let (row, column) = before.find(covers).unwrap_or((row, column));
        self.words(row, column)
    }

    /// Warns where rows or columns may have been taken for what they are not.
    pub fn report_doubts(&self, columns: &[Column], figure: &mut Figure) {
        let (layer, last) = (self.layer, self.data.size()[0] - 1);
        let is_unstated = |field| layer.get(field).is_none();
        if self.first_row == 1 && is_unstated(Field::HeadingRow) && self.data.has_doubtful_heading()
        {
            let cell = start_of(&self.words(0, columns.len() - 1));
            figure.warn(ChartData, format!(
                "the first row is taken as the heading and not drawn, but {cell:?} may be a value; set headingRow to false to draw it, or to true"
            ));
        }
        let is_pair = |row: usize| {
            let words = self.words(row, 0);
            words.contains(',') && words.split(',').all(|it| it.parse::<f64>().is_ok())
        };
        if columns.len() == 1 && is_unstated(Field::Decimal) && (0..=last).all(is_pair) {
            figure.warn(ChartData, format!(
                "{} is read as one number, but its comma may separate columns; give the data a heading row",
                self.name(0, 0)
            ));
        }
        let name = start_of(&self.words(last, 0));
        if is_unstated(Field::TotalRow) && self.data.has_total() {
            figure.warn(ChartData, format!(
                "the last row, {name:?}, is drawn like the others; set totalRow to true to leave it out, or to false"
            ));
        } else if layer.flag(Field::TotalRow) && !self.data.has_total() && !self.ends_with_sums() {
            figure.warn(ChartData, format!(
                "the last row, {name:?}, is left out as a total, but is no sum of the others; set totalRow to false to draw it"
            ));
        }
    }

    fn ends_with_sums(&self) -> bool {
        let rows = self.first_row..self.data.size()[0];
        self.data.columns(rows, self.layer.text(Field::Decimal)).iter().any(|column| {
            let Some((Some(last), others)) = column.numbers.split_last() else { return false };
            let sum: f64 = others.iter().flatten().map(|number| number.value).sum();
            (sum - last.value).abs() <= 0.01 * sum.abs()
        })
    }

    /// A bare number may be in another series' unit, but hardly in percent.
    pub fn report_units(&self, series: &[(usize, &Column)], figure: &mut Figure) {
        let drawn = || series.iter().filter(|(_, column)| column.is_numeric());
        let Some((at, one)) = drawn().find(|(_, column)| column.format.has_unit()) else { return };
        let differs = |other: &NumberFormat| {
            !other.has_unit_of(&one.format) && (other.has_unit() || one.format.is_percentage())
        };
        let Some((other_at, other)) = drawn().find(|(_, it)| differs(&it.format)) else { return };
        let [one, other] = [(at, one), (other_at, other)].map(|(at, column)| {
            self.name(column.numbers.iter().position(Option::is_some).unwrap_or(0), *at)
        });
        figure.warn(ChartData, format!(
            "{one} and {other} have different units, but are drawn on one scale; give each unit a chart of its own"
        ));
    }

    /// A cell as a warning names it.
    fn name(&self, index: usize, column: usize) -> String {
        let row = index + self.first_row;
        format!("{:?} (row {row}, column {column})", start_of(&self.words(row, column)))
    }

    pub fn report(&self, columns: &[(usize, &Column)], figure: &mut Figure) {
        let first = |find: fn(&Column) -> Option<[usize; 2]>| {
            columns.iter().find_map(|(at, column)| Some(find(column)?.map(|it| self.name(it, *at))))
        };
        if let Some([cell, _]) = first(|column| column.ambiguous.map(|index| [index; 2])) {
            let message = format!(
                "in {cell} the separator may mark thousands or decimals. A point is taken for decimals and a comma for thousands until decimal is set to \".\" or \",\""
            );
            figure.warn(AmbiguousNumber, message);
        }
        if let Some([one, other]) = first(|column| column.mixed_units) {
            figure.warn(
                ChartData,
                format!("{one} and {other} have different units, but are drawn on one scale"),
            );
        }
        let unreadable = columns
            .iter()
            .flat_map(|(at, it)| it.unreadable.iter().map(move |index| (*index, *at)));
        let unreadable: Vec<_> = unreadable.collect();
        if !unreadable.is_empty() {
            let named =
                unreadable.iter().take(MAX_CELLS_NAMED).map(|(index, at)| self.name(*index, *at));
            let mut listed = named.collect::<Vec<_>>().join(", ");
            if unreadable.len() > MAX_CELLS_NAMED {
                listed += &format!(" and {} more", unreadable.len() - MAX_CELLS_NAMED);
            }
            figure.warn(NotANumber, format!("not read as a number, and so left out: {listed}"));
        }
    }
}
