//! Reads a chart's data into categories and series.

use easel_document::{Column, Field, Layer, Number, NumberFormat, notation::color::Rgba};

use super::{Chart, Figure, Pen, cells::Cells};
use crate::WarningCode::ChartData;

pub(super) struct Series {
    pub name: String,
    /// One for each category.
    pub numbers: Vec<Option<Number>>,
    pub format: NumberFormat,
    pub color: Rgba,
    /// For numbers that were not given as text: the count of decimals that shows them all in full, if it is small.
    decimals: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Highlight {
    None,
    Category(usize),
    Series(usize),
}

impl Series {
    fn new(name: String, column: &Column, pattern: Option<&str>) -> Self {
        let format = pattern.and_then(|it| column.format.with_pattern(it).ok());
        let values = || column.numbers.iter().flatten().map(|number| number.value);
        let shows_all = |decimals: &usize| {
            values().all(|it| {
                format!("{it:.decimals$}").parse() == Ok(it) && (*decimals == 0 || it.abs() < 1e4)
            })
        };
        Self {
            name,
            numbers: column.numbers.clone(),
            format: format.unwrap_or_else(|| column.format.clone()),
            color: Rgba::BLACK,
            decimals: (0..=2).find(shows_all),
        }
    }

    pub fn value(&self, category: usize) -> Option<f64> {
        self.numbers[category].map(|number| number.value)
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.numbers.iter().flatten().map(|number| number.value)
    }

    /// The text for a value, or with `is_short` the shortest that will do.
    pub fn label(&self, category: usize, is_short: bool) -> Option<String> {
        let Number { value, decimals } = self.numbers[category]?;
        Some(write(&self.format, value, decimals.or(self.decimals), is_short))
    }

    /// The spreadsheet's pattern that is nearest to its labels.
    pub fn pattern(&self, is_short: bool) -> String {
        let decimals = self.numbers.iter().flatten().filter_map(|number| number.decimals).max();
        let values: Vec<f64> = self.values().collect();
        // A pattern has one magnitude for all values, which would write 900 as 0.9k.
        let is_short = is_short && values.iter().all(|it| *it == 0.0 || it.abs() >= 1e4);
        shortened(&self.format, is_short).pattern_for(&values, decimals)
    }
}

pub(super) fn write(
    format: &NumberFormat,
    value: f64,
    decimals: Option<usize>,
    is_short: bool,
) -> String {
    shortened(format, is_short).write(value, decimals)
}

fn shortened(format: &NumberFormat, is_short: bool) -> NumberFormat {
    let mut format = format.clone();
    format.is_compact |= is_short && !format.is_pattern();
    format
}

pub(super) fn start_of(text: &str) -> String {
    text.chars().take(40).collect()
}

impl<'a> Chart<'a> {
    pub(super) fn read(layer: &'a Layer, pen: Pen<'a>, figure: &mut Figure) -> Self {
        let cells = Cells::new(layer);
        // A table's total would dwarf what it sums.
        let end = cells.data.size()[0] - usize::from(layer.flag(Field::TotalRow));
        let rows = cells.first_row..end;
        let columns = cells.data.columns(rows.clone(), layer.text(Field::Decimal));
        let is_scatter = layer.text(Field::Chart) == "scatter" && columns.len() > 1;
        // A scatter chart's points have names only if a column of words comes first.
        let has_names =
            columns.len() > 1 && !(is_scatter && (columns.len() == 2 || columns[0].is_numeric()));
        let category = |row: usize| match has_names {
            true => cells.merged_words(row, 0),
            false if is_scatter => String::new(),
            false => (row + 1 - cells.first_row).to_string(),
        };
        let mut categories: Vec<String> = rows.map(category).collect();
        let used: Vec<(usize, &Column)> =
            columns.iter().enumerate().skip(has_names.into()).collect();
        cells.report(&used, figure);
        cells.report_doubts(&columns, figure);
        if !matches!(layer.text(Field::Chart), "pie" | "donut") {
            cells.report_units(&used[is_scatter.into()..], figure);
        }

        let pattern = layer.reference(Field::NumberFormat);
        let mut used = used.into_iter();
        let across = is_scatter.then(|| used.next()).flatten();
        let mut across = across.map(|(at, column)| Series::new(cells.heading(at), column, None));
        let mut series: Vec<_> =
            used.map(|(at, it)| Series::new(cells.heading(at), it, pattern)).collect();
        // Rows that are wholly empty are no categories.
        let is_filled = |index: &usize| {
            (has_names && !categories[*index].is_empty())
                || series.iter().any(|it| it.numbers[*index].is_some())
        };
        let filled: Vec<usize> = (0..categories.len()).filter(is_filled).collect();
        categories = filled.iter().map(|index| categories[*index].clone()).collect();
        for series in series.iter_mut().chain(&mut across) {
            series.numbers = filled.iter().map(|index| series.numbers[*index]).collect();
        }

        let mut chart = Self {
            layer,
            pen,
            categories,
            series,
            across,
            highlight: Highlight::None,
            category_colors: Vec::new(),
        };
        let colors = chart.colors(chart.series.len());
        chart.series.iter_mut().zip(colors).for_each(|(series, color)| series.color = color);
        if layer.colors_categories() && (chart.is("column") || chart.is("bar")) {
            let colors = chart.colors(filled.last().map_or(0, |last| last + 1));
            chart.category_colors = filled.iter().map(|index| colors[*index]).collect();
        }
        chart.series.retain(|series| series.values().next().is_some());
        if chart.series.is_empty() {
            let advice = "the first row names the series, and the first column the categories";
            figure.warn(ChartData, format!("data has no numbers to draw; {advice}"));
        }
        chart.find_highlight(figure);
        chart
    }

    fn find_highlight(&mut self, figure: &mut Figure) {
        let Some(name) = self.layer.reference(Field::Highlight).map(str::trim) else { return };
        if let Some(index) = self.categories.iter().position(|it| it == name) {
            self.highlight = Highlight::Category(index);
        } else if let Some(index) = self.series.iter().position(|it| it.name == name) {
            self.highlight = Highlight::Series(index);
            for (rank, other) in (0..self.series.len()).filter(|other| *other != index).enumerate()
            {
                self.series[other].color = self.grey(rank);
            }
        } else {
            figure.warn(
                ChartData,
                format!("highlight names no category or series: {:?}", start_of(name)),
            );
        }
    }

    /// For the value axis and for sums. It has a unit only if all series share one.
    pub(super) fn format(&self) -> NumberFormat {
        let Some(first) = self.series.first().map(|it| &it.format) else {
            return NumberFormat::default();
        };
        let is_shared = self.series.iter().all(|it| it.format.has_unit_of(first));
        if is_shared { first.clone() } else { first.without_unit() }
    }

    /// All values, or the ends of all stacks.
    pub(super) fn extents(&self) -> Vec<f64> {
        if !self.is_stacked() {
            return self.series.iter().flat_map(Series::values).collect();
        }
        let categories = 0..self.categories.len();
        categories.flat_map(|it| self.stack(it)).flatten().flatten().collect()
    }

    /// Where each series' mark starts and ends in a category.
    pub(super) fn stack(&self, category: usize) -> Vec<Option<[f64; 2]>> {
        let mut sums = [0.0; 2];
        let sizes = self.series.iter().filter_map(|it| it.value(category)).map(f64::abs);
        let whole = self.is_in_percent().then(|| sizes.sum::<f64>()).filter(|sum| *sum > 0.0);
        let mut mark = |value: f64| {
            let value = whole.map_or(value, |whole| value / whole * 100.0);
            // Bars stack away from zero on either side. An area must follow on from the one below it.
            let sum = &mut sums[usize::from(value < 0.0 && !self.is("area"))];
            let start = if self.is_stacked() { *sum } else { 0.0 };
            *sum += value;
            [start, start + value]
        };
        // A gap in a stack of areas would be a hole under those above it.
        let for_gap = (self.is("area") && self.is_stacked()).then_some(0.0);
        self.series.iter().map(|series| series.value(category).or(for_gap).map(&mut mark)).collect()
    }
}
