//! The kind of chart that is nearest to the file's, and the report of what it lacks.

use easel_document::Field;

use super::{Chart, is_on, value};
use crate::read::{row::Row, xml::Element};

/// Easel joins the smallest slices of a pie with more.
const MAX_SLICES: usize = 10;

/// A combination takes the first that it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Column,
    Bar,
    Area,
    Line,
    Pie,
    Donut,
    Scatter,
}

impl Kind {
    pub fn of(plots: &[&Element]) -> Option<Self> {
        plots.iter().map(|it| Self::of_plot(it)).min()
    }

    fn of_plot(plot: &Element) -> Self {
        match plot.name() {
            "barChart" | "bar3DChart" if value(plot, "barDir") == Some("bar") => Self::Bar,
            "barChart" | "bar3DChart" => Self::Column,
            "areaChart" | "area3DChart" => Self::Area,
            // Easel does not stack lines.
            "lineChart" | "line3DChart"
                if stacking(plot).is_some() && plot.all("ser").count() > 1 =>
            {
                Self::Area
            }
            "pieChart" | "pie3DChart" | "ofPieChart" => Self::Pie,
            "doughnutChart" => Self::Donut,
            "scatterChart" | "bubbleChart" => Self::Scatter,
            _ => Self::Line,
        }
    }

    pub fn is_round(self) -> bool {
        matches!(self, Self::Pie | Self::Donut)
    }

    pub fn has_bars(self) -> bool {
        matches!(self, Self::Column | Self::Bar)
    }

    fn name(self) -> &'static str {
        ["column", "bar", "area", "line", "pie", "donut", "scatter"][self as usize]
    }
}

fn stacking(plot: &Element) -> Option<Field> {
    match value(plot, "grouping")? {
        "stacked" => Some(Field::Stacked),
        "percentStacked" => Some(Field::StackedPercent),
        _ => None,
    }
}

impl<'a> Chart<'a> {
    /// The plot whose kind and axes the chart takes.
    pub(super) fn main_plot(&self) -> &'a Element {
        self.plots.iter().find(|it| Kind::of_plot(it) == self.kind).unwrap_or(&self.plots[0])
    }

    /// A combination is not stacked, or a line's values would be added to the columns'.
    pub(super) fn stacking(&self) -> Option<Field> {
        stacking(self.plots[0]).filter(|_| self.plots.len() == 1 && self.kind != Kind::Line)
    }

    pub(super) fn write_kind(&self, row: &mut Row) {
        row.set(Field::Chart, self.kind.name());
        self.stacking().into_iter().for_each(|field| row.set(field, true));
    }

    pub(super) fn note_losses(&self) {
        let (name, kind) = (&self.name, self.kind.name());
        let was = match self.plots[0].name() {
            _ if self.plots.iter().any(|it| Kind::of_plot(it) != self.kind) => "a combination",
            "radarChart" => "a radar chart",
            "stockChart" => "a stock chart",
            "surfaceChart" | "surface3DChart" => "a surface chart",
            "bubbleChart" => "a bubble chart",
            "ofPieChart" => "a pie with a part drawn separately",
            "lineChart" if self.kind == Kind::Area => "stacked lines",
            other if other.contains("3D") => "in 3D",
            _ => "",
        };
        if !was.is_empty() {
            self.style.note(format!(
                "The chart {name} was {was}. It is now a flat {kind} chart with the same data."
            ));
        }
        let value_axes: Vec<_> = self.plots.iter().filter_map(|it| self.axis(it, 1)).collect();
        let has = |path| self.series.iter().any(|it| it.element.at(path).is_some());
        let joins_points = |it: &super::Series| {
            it.plot.name() == "scatterChart"
                && value(it.plot, "scatterStyle") != Some("marker")
                && it.element.at("spPr/ln/noFill").is_none()
        };
        let losses = [
            (
                value_axes.iter().any(|it| !std::ptr::eq(*it, value_axes[0])),
                "had two value axes. All series now share one",
            ),
            (
                value_axes.iter().any(|it| it.at("scaling/logBase").is_some()),
                "had a logarithmic axis, which now has even steps",
            ),
            (
                value_axes.iter().any(|it| value(it, "scaling/orientation") == Some("maxMin")),
                "had a reversed value axis, which now rises",
            ),
            (
                self.kind.is_round() && self.series.len() > 1,
                "has several series. All are in its data, and the first is drawn",
            ),
            (
                self.kind.is_round() && self.point_count() > MAX_SLICES,
                "has more than ten slices, so the smallest are drawn as one",
            ),
            (
                self.kind == Kind::Scatter && self.series.iter().any(joins_points),
                "has lost the lines between its points",
            ),
            (
                self.kind == Kind::Line && self.series.iter().any(|it| is_on(it.element, "smooth")),
                "had smooth lines, which are now straight",
            ),
            (has("trendline"), "has lost its trend line"),
            (has("errBars"), "has lost its error bars"),
            (
                self.kind != Kind::Scatter
                    && self.series.iter().any(|it| !it.typed_labels().is_empty()),
                "has lost the labels that were typed over its values",
            ),
            (self.area.child("dTable").is_some(), "has lost the table under it"),
            (self.space.child("userShapes").is_some(), "has lost the shapes that were drawn in it"),
        ];
        for (_, loss) in losses.into_iter().filter(|it| it.0) {
            self.style.note(format!("The chart {name} {loss}."));
        }
    }
}
