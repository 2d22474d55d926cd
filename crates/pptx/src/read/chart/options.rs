//! A chart's type, titles, legend, labels and axis.

use easel_document::{Field, notation::color::Rgba};

use super::{
    Chart, Kind, format, is_on,
    series::{number, own_pattern, words_in},
    value,
};
use crate::read::{row::Row, style::EMU_PER_POINT, xml::Element};

/// Easel sets the names of categories and series at this share of a chart's font size.
const NAME_SIZE: f64 = 0.9;
const DEFAULT_POINTS: f64 = 12.0;

impl Chart<'_> {
    pub(super) fn write_options(&self, row: &mut Row) {
        self.write_type(row);
        self.write_box(row);
        let title_of =
            |axis: usize| self.axis(self.main_plot(), axis)?.at("title/tx").map(words_in);
        let titles = [
            (Field::ChartTitle, self.title()),
            (Field::CategoryTitle, title_of(0)),
            (Field::ValueTitle, title_of(1)),
        ];
        for (field, title) in titles {
            let title = title.unwrap_or_default();
            row.set_unless_default(field, title.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        row.set_unless_default(Field::Legend, self.legend());
        let has_labels = ["showVal", "showPercent"].iter().any(|it| self.shows(it));
        let has_names = self.kind == Kind::Scatter && self.size()[1] > 1 + self.series.len();
        row.set_unless_default(
            Field::DataLabels,
            if has_labels {
                "on"
            } else if has_names {
                "auto"
            } else {
                "off"
            },
        );
        self.write_range(row, has_labels);
        self.write_number_format(row);
    }

    /// Whether the labels of a series show this.
    fn shows(&self, part: &str) -> bool {
        let labels = self.series.iter().filter_map(|it| it.labels());
        labels
            .into_iter()
            .any(|it| is_on(it, part) || it.all("dLbl").filter(|it| is_on(it, part)).count() > 1)
    }

    fn write_type(&self, row: &mut Row) {
        fn run(parent: &Element) -> Option<&Element> {
            parent.at("txPr/p/pPr/defRPr")
        }
        let parts = [
            self.axis(self.main_plot(), 0),
            self.space.at("chart/legend"),
            self.series[0].labels(),
        ];
        let (of_names, of_chart): (Vec<_>, _) =
            (parts.into_iter().flatten().filter_map(run).collect(), run(self.space));
        let runs = || of_names.iter().copied().chain(of_chart);
        let size = of_names.iter().find_map(|it| Some(it.number("sz")? / NAME_SIZE));
        let size = size.or_else(|| of_chart?.number("sz")).unwrap_or(100.0 * DEFAULT_POINTS);
        row.set(Field::FontSize, self.style.px(size / 100.0 * EMU_PER_POINT).round());
        // Labels may have a colour for the mark that they lie on.
        let beside = parts[..2].iter().flatten().filter_map(|it| run(it)).chain(of_chart);
        let color = beside.into_iter().find_map(|it| self.style.fill(it)?.color());
        row.set_color(
            Field::Fg,
            color.or_else(|| self.style.scheme_color("tx1")).unwrap_or(Rgba::BLACK),
        );
        let font = runs().find_map(|it| self.style.font(it.child("latin")?.attr("typeface")?));
        row.set(
            Field::Font,
            font.or_else(|| self.style.font("+mn-lt")).unwrap_or_else(|| "Arial".into()),
        );
        row.set(Field::Weight, "400");
    }

    fn write_box(&self, row: &mut Row) {
        if let Some(properties) = self.space.child("spPr") {
            self.style.fill(properties).inspect(|fill| self.style.paint(row, fill));
            self.style
                .line(properties.child("ln").as_slice(), None)
                .inspect(|line| line.draw_on(row));
        }
        let is_placed = self.area.at("layout/manualLayout").is_some() && !row.paints();
        row.set(
            Field::Pad,
            if is_placed { 0.0 } else { (0.6 * row.number(Field::FontSize)).round() },
        );
    }

    /// A chart with one series takes that one's name, unless this was turned off.
    fn title(&self) -> Option<String> {
        let title = self.space.at("chart/title");
        let is_automatic = title.is_some() || !is_on(self.space, "chart/autoTitleDeleted");
        let name = match &self.series[..] {
            [only] if is_automatic && only.element.child("tx").is_some() => Some(only.name.clone()),
            _ => None,
        };
        title.and_then(|it| it.child("tx")).map(words_in).filter(|it| !it.is_empty()).or(name)
    }

    /// Easel has no names in labels, so a legend takes their place.
    fn legend(&self) -> &'static str {
        let Some(legend) = self.space.at("chart/legend") else {
            let mut labels = self
                .series
                .iter()
                .filter_map(|it| it.labels())
                .flat_map(|it| it.all("dLbl").chain([it]));
            let part = if self.kind.is_round() { "showCatName" } else { "showSerName" };
            return if labels.any(|it| is_on(it, part)) { "auto" } else { "none" };
        };
        match value(legend, "legendPos") {
            Some("t") => "top",
            Some("b") => "bottom",
            _ => "right",
        }
    }

    fn write_range(&self, row: &mut Row, has_labels: bool) {
        let Some(axis) = self.axis(self.main_plot(), 1).filter(|_| self.plots.len() == 1) else {
            return;
        };
        let scale = if self.stacking() == Some(Field::StackedPercent) { 100.0 } else { 1.0 };
        let [min, max] =
            ["scaling/min", "scaling/max"].map(|it| Some(scale * number(value(axis, it)?)?));
        // A stated range makes Easel draw the axis, so one that changes little is left out.
        let starts_at_zero = self.kind.has_bars() || self.kind == Kind::Area;
        let min = min.filter(|it| *it != 0.0 || !starts_at_zero);
        let max = max.filter(|_| {
            min.is_some() || !(self.kind.has_bars() && has_labels && is_on(axis, "delete"))
        });
        for (field, end) in [(Field::AxisMin, min), (Field::AxisMax, max)] {
            end.inspect(|end| row.set_exactly(field, *end));
        }
    }

    /// One pattern serves the axis and all labels, so series with different ones get none.
    fn write_number_format(&self, row: &mut Row) {
        let mut codes = self.series.iter().map(|it| it.label_pattern().unwrap_or_default());
        let of_series = codes.next().filter(|first| codes.all(|it| it == *first));
        let has_own_scale = self.plots.len() > 1 || self.stacking() == Some(Field::StackedPercent);
        let of_axis =
            self.axis(self.main_plot(), 1).filter(|_| !has_own_scale).and_then(own_pattern);
        let codes = if self.shows("showVal") { [of_series, of_axis] } else { [of_axis, of_series] };
        let Some(code) = codes.into_iter().flatten().find(|it| !format::is_general(it)) else {
            return;
        };
        match format::pattern(code) {
            Some(pattern) => row.set(Field::NumberFormat, pattern),
            None => self.style.note(format!(
                "The chart {} had a number format that Easel lacks, and shows plain numbers.",
                self.name
            )),
        }
    }
}
