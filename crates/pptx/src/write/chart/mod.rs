//! A chart, with the workbook that holds its data (ECMA-376, 21.2). Its parts are placed where Easel draws them.

mod axes;
mod labels;
mod series;
mod sheet;
mod text;
mod workbook;

use easel_document::{Field, Layer, notation::color::Rgba};
use easel_error::Result;
use easel_render::{DrawnChart, Parts};
use kurbo::{Rect, Size};

use self::sheet::Sheet;
use super::{
    Writer,
    package::Relationships,
    paint::no_line,
    theme::weight_of,
    xml::{DRAWING, Element, RELATIONSHIPS, el, extension, val},
};
use crate::extension::{self, ChartSource};

const CHART: &str = "http://schemas.openxmlformats.org/drawingml/2006/chart";
/// A donut's hole, in percent of its radius.
const HOLE: u8 = 58;

struct Chart<'c, 'w> {
    writer: &'c Writer<'w>,
    layer: &'c Layer,
    drawn: &'c DrawnChart,
    sheet: &'c Sheet<'c>,
    /// The layer's `chart`.
    kind: &'c str,
    /// For plain words and for stressed ones: the fonts, and whether they are bold.
    faces: [([Element; 3], bool); 2],
}

/// Of a chart's plain words and of its stressed ones.
pub fn weights(layer: &Layer) -> [u16; 2] {
    [weight_of(layer), (weight_of(layer) + 200).clamp(600, 900)]
}

impl Writer<'_> {
    /// Adds the chart's parts, and gives what refers to them. It also paints `own_box`: the layer's fill and border.
    pub(super) fn chart(&mut self, layer: &Layer, own_box: Option<&Parts>) -> Result<Element> {
        let drawn = &self.artwork.drawn_chart(layer);
        let sheet = &Sheet::of(drawn);
        let mut relationships = Relationships::default();
        let workbook = self.package.next_name("ppt/embeddings/Microsoft_Excel_Sheet", "xlsx");
        self.package.add(&workbook, workbook::CONTENT_TYPE, &workbook::write(sheet)?)?;
        let data = el("c:externalData").attr("r:id", relationships.add("package", &workbook));

        let faces = weights(layer).map(|weight| self.typeface(layer.text(Field::Font), weight));
        let chart =
            Chart { writer: self, layer, drawn, sheet, kind: layer.text(Field::Chart), faces };
        let paint = match own_box {
            Some(parts) => [self.fill(layer, parts.fill), self.line(layer, parts.line.as_ref())],
            None => [el("a:noFill"), no_line()],
        };
        let root = el("c:chartSpace")
            .attr("xmlns:c", CHART)
            .attr("xmlns:a", DRAWING)
            .attr("xmlns:r", RELATIONSHIPS)
            .children([val("c:roundedCorners", 0), chart.body(), el("c:spPr").children(paint)])
            .child(chart.text_properties(drawn.font_size, drawn.ink, false))
            .child(data.child(val("c:autoUpdate", 0)))
            .children(chart.source_note());
        let name = self.package.next_name("ppt/charts/chart", "xml");
        self.package.add_xml(&name, "officedocument.drawingml.chart", &root, &relationships)?;
        let id = self.part.relationships.add("chart", &name);
        Ok(el("c:chart").attr("xmlns:c", CHART).attr("r:id", id))
    }
}

impl Chart<'_, '_> {
    fn is_round(&self) -> bool {
        matches!(self.kind, "pie" | "donut")
    }

    fn has_bars(&self) -> bool {
        matches!(self.kind, "column" | "bar")
    }

    fn is_in_percent(&self) -> bool {
        self.drawn.is_stacked && self.layer.flag(Field::StackedPercent)
    }

    fn size(&self) -> Size {
        Size::new(self.layer.number(Field::W), self.layer.number(Field::H))
    }

    fn fill(&self, color: Rgba) -> Element {
        self.writer.figure_color(self.layer, color).fill()
    }

    fn line(&self, color: Rgba, width: f64) -> Element {
        self.writer.plain_line(self.writer.figure_color(self.layer, color), width)
    }

    fn body(&self) -> Element {
        let area = el("c:plotArea")
            .children(self.plot_rect().map(|it| self.layout(it, Some("inner"), true)))
            .child(self.plot())
            .children(self.axes())
            .child(el("c:spPr").children([el("a:noFill"), no_line()]));
        let title = self.drawn.parts.title.as_ref().map(|it| self.title(it));
        el("c:chart")
            .children(title)
            .child(val("c:autoTitleDeleted", u8::from(self.drawn.parts.title.is_none())))
            .child(area)
            .children(self.legend())
            .child(val("c:plotVisOnly", 1))
            .child(val(
                "c:dispBlanksAs",
                if self.kind == "area" && self.drawn.is_stacked { "zero" } else { "gap" },
            ))
    }

    fn plot(&self) -> Element {
        let grouping = |apart| match () {
            () if self.is_in_percent() => val("c:grouping", "percentStacked"),
            () if self.drawn.is_stacked => val("c:grouping", "stacked"),
            () => val("c:grouping", apart),
        };
        let direction = val("c:barDir", if self.kind == "bar" { "bar" } else { "col" });
        let (name, before, after) = match self.kind {
            "line" => ("c:lineChart", vec![grouping("standard")], vec![val("c:marker", 1)]),
            "area" => ("c:areaChart", vec![grouping("standard")], vec![]),
            "pie" => ("c:pieChart", vec![], vec![val("c:firstSliceAng", 0)]),
            "donut" => (
                "c:doughnutChart",
                vec![],
                vec![val("c:firstSliceAng", 0), val("c:holeSize", HOLE)],
            ),
            "scatter" => ("c:scatterChart", vec![val("c:scatterStyle", "lineMarker")], vec![]),
            _ => ("c:barChart", vec![direction, grouping("clustered")], self.bar_spacing().into()),
        };
        el(name)
            .children(before)
            .child(val("c:varyColors", u8::from(self.layer.colors_categories())))
            .children((0..self.series_count()).map(|it| self.series(it)))
            .children(after)
            .children(
                axes::IDS.into_iter().filter(|_| !self.is_round()).map(|it| val("c:axId", it)),
            )
    }

    /// A donut would draw further series as rings, so only the workbook has them.
    fn series_count(&self) -> usize {
        self.drawn.series.len().min(if self.is_round() { 1 } else { usize::MAX })
    }

    /// The format counts both in percent of a bar's width.
    fn bar_spacing(&self) -> [Element; 2] {
        let [width, gap] = self.drawn.parts.bars;
        let count = if self.drawn.is_stacked { 1.0 } else { self.drawn.series.len().max(1) as f64 };
        let percent =
            |length: f64, most: f64| (100.0 * length / width).clamp(0.0, most).round() as i32;
        let overlap = if self.drawn.is_stacked { 100 } else { -percent(gap, 100.0) };
        [
            val("c:gapWidth", percent(1.0 - count * width - (count - 1.0) * gap, 500.0)),
            val("c:overlap", overlap),
        ]
    }

    /// A place in shares of the chart's size.
    fn layout(&self, rect: Rect, target: Option<&str>, has_size: bool) -> Element {
        let size = self.size();
        let rect = rect.intersect(size.to_rect());
        let share = |name, length: f64, whole: f64| val(name, format!("{:.5}", length / whole));
        let extent =
            [share("c:w", rect.width(), size.width), share("c:h", rect.height(), size.height)];
        let manual = el("c:manualLayout")
            .children(target.map(|it| val("c:layoutTarget", it)))
            .children([val("c:xMode", "edge"), val("c:yMode", "edge")])
            .children([share("c:x", rect.x0, size.width), share("c:y", rect.y0, size.height)])
            .children(extent.into_iter().filter(|_| has_size));
        el("c:layout").child(manual)
    }

    /// The cells as they were typed, which the chart has only as numbers.
    fn source_note(&self) -> Option<Element> {
        let (layer, data) = (self.layer, self.layer.data());
        if data.spans().iter().flatten().any(Option::is_none) {
            return None;
        }
        let series = self.drawn.series[..self.series_count()].iter().map(|it| {
            (it.name.as_str(), it.pattern.as_str(), it.points.iter().map(|it| it.value).collect())
        });
        let chosen = self.range().into_iter().zip([Field::AxisMin, Field::AxisMax]);
        let mut chosen = chosen.map(|(end, field)| end.filter(|_| layer.get(field).is_none()));
        let source = ChartSource {
            fingerprint: extension::fingerprint(&self.sheet.columns[0].texts(), series),
            data: data
                .rows()
                .iter()
                .map(|row| row.iter().map(|it| it.value.to_json()).collect())
                .collect(),
            is_scatter: self.kind == "scatter",
            has_heading: layer.flag(Field::HeadingRow),
            has_total: layer.flag(Field::TotalRow),
            is_plain: layer.flag(Field::PlainText),
            decimal: layer.text(Field::Decimal).to_owned(),
            number_format: layer.text(Field::NumberFormat).to_owned(),
            chosen_range: std::array::from_fn(|_| chosen.next().flatten()),
        };
        let json = serde_json::to_string(&source).ok()?;
        Some(el("c:extLst").child(extension("c:ext", |it| it.text(json))))
    }
}
