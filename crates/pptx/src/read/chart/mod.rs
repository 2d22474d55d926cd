//! Charts, from the numbers that the file keeps beside their workbook (ECMA-376, 21.2).

mod colors;
mod format;
mod kind;
mod options;
mod rows;
mod series;

use easel_document::{Field, MAX_CELL_CHARS, NumberFormat, notation::markup};
use easel_error::Result;
use serde_json::Value;

use self::{kind::Kind, series::Series};
use super::{
    placement::Placement,
    row::Row,
    sheet::{Shape, Sheet},
    style::Style,
    xml::Element,
};
use crate::extension::{self, ChartSource};

struct Chart<'a> {
    style: Style<'a>,
    /// The part's root.
    space: &'a Element,
    area: &'a Element,
    /// Such as `barChart`: those that have series. There is at least one.
    plots: Vec<&'a Element>,
    /// Those of all plots.
    series: Vec<Series<'a>>,
    kind: Kind,
    /// As a note names it.
    name: String,
}

impl<'a> Sheet<'a> {
    pub(super) fn add_chart(&mut self, shape: &Shape<'a>, data: &Element) -> Result<()> {
        let package = self.style.source.package;
        let part = package.follow(data.child("chart").and_then(|it| it.relationship("id")))?;
        let theme = package.follow(part.as_ref().and_then(|it| it.related("themeOverride")))?;
        let chart = part.as_ref().and_then(|part| {
            let style = Style {
                theme_override: theme.as_ref().map(|it| &it.root).or(self.style.theme_override),
                color_map: part.root.child("clrMapOvr").or(self.style.color_map),
                ..self.style
            };
            Chart::read(style, &part.root, shape.quoted_name())
        });
        let Some(chart) = chart else {
            self.leave_out(shape, "Chart");
            return Ok(());
        };
        let mut row = self.row(shape, "chart");
        Placement { rect: shape.place.rect, ..Placement::default() }.write_to(&mut row);
        let size = self.size_within_limits(shape, chart.size());
        let points = chart.points_in_order(size[0] - 1);
        chart.write_kind(&mut row);
        chart.write_options(&mut row);
        chart.write_colors(&mut row, &points);
        chart.note_losses();
        let mut rows = chart.rows(&points, size);
        let names = || rows.iter().flatten().filter_map(Value::as_str);
        row.set_unless_default(Field::PlainText, names().any(|it| markup::words(it) != it));
        row.set(Field::HeadingRow, true);
        row.set(Field::TotalRow, false);
        if let Some(source) = chart.unchanged_source() {
            rows = restore(source, &mut row);
        }
        row.set(Field::Data, rows);
        self.push_main(shape, row);
        Ok(())
    }
}

impl<'a> Chart<'a> {
    /// `None` if the file has no numbers for it.
    fn read(style: Style<'a>, space: &'a Element, name: String) -> Option<Self> {
        let area = space.at("chart/plotArea")?;
        let plots: Vec<_> = area.children().filter(|it| it.child("ser").is_some()).collect();
        let kind = Kind::of(&plots)?;
        let mut chart = Self { style, space, area, plots, series: Vec::new(), kind, name };
        chart.series = chart.read_series();
        chart.series.iter().any(|it| !it.values.is_empty()).then_some(chart)
    }

    /// The first axis of a plot, which holds its categories or its x values, or the second.
    fn axis(&self, plot: &Element, index: usize) -> Option<&'a Element> {
        let id = plot.all("axId").nth(index)?.attr("val")?;
        let mut axes = self.area.children().filter(|it| it.name().ends_with("Ax"));
        axes.find(|it| value(it, "axId") == Some(id))
    }

    /// The cells that Easel made the chart from, unless it has been given other data since.
    fn unchanged_source(&self) -> Option<ChartSource> {
        let note = self.space.child("extLst")?.find("origin")?;
        let source: ChartSource = serde_json::from_str(note.text()).ok()?;
        let count = self.point_count().min(easel_document::MAX_LINES[0]);
        let first = self.series.first()?;
        let categories: Vec<String> = (0..count).map(|it| first.category(it)).collect();
        let series = self.series.iter().map(|it| {
            (
                it.name.as_str(),
                it.label_pattern().unwrap_or_default(),
                (0..count).map(|at| it.value(at)).collect(),
            )
        });
        let is_cell = |it: &Value| {
            it.is_number() || it.as_str().is_some_and(|it| it.chars().count() <= MAX_CELL_CHARS)
        };
        let is_valid = source.data.iter().flatten().all(is_cell)
            && ["", ".", ","].contains(&source.decimal.as_str())
            && (source.number_format.is_empty()
                || NumberFormat::default().with_pattern(&source.number_format).is_ok());
        let is_same = source.fingerprint == extension::fingerprint(&categories, series)
            && source.is_scatter == (self.kind == Kind::Scatter)
            && !self.is_reversed();
        (is_valid && is_same).then_some(source)
    }
}

/// Gives the row the fields that say how the source's cells are read, and gives those cells.
fn restore(source: ChartSource, row: &mut Row) -> Vec<Vec<Value>> {
    row.set(Field::HeadingRow, source.has_heading);
    row.set(Field::TotalRow, source.has_total);
    row.set_unless_default(Field::PlainText, source.is_plain);
    row.set_unless_default(Field::Decimal, source.decimal);
    row.set_unless_default(Field::NumberFormat, source.number_format);
    for (field, chosen) in [Field::AxisMin, Field::AxisMax].into_iter().zip(source.chosen_range) {
        let ends = row.get(field).and_then(Value::as_f64).zip(chosen);
        // PowerPoint saves fewer digits.
        if ends.is_some_and(|(stated, chosen)| (stated - chosen).abs() <= 1e-9 * chosen.abs()) {
            row.remove(field);
        }
    }
    source.data
}

/// The `val` of the element at a path.
fn value<'a>(parent: &'a Element, path: &str) -> Option<&'a str> {
    parent.at(path)?.attr("val")
}

/// A switch without a `val` is on.
fn is_on(parent: &Element, path: &str) -> bool {
    parent.at(path).is_some_and(|it| it.flag("val").unwrap_or(true))
}
