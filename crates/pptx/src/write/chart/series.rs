//! A series, with the paint of its marks.

use easel_document::notation::color::Rgba;

use super::Chart;
use crate::write::{
    paint::no_line,
    xml::{Element, el, val},
};

/// Of an area that others lie behind.
const AREA_OPACITY: f64 = 0.18;

impl Chart<'_, '_> {
    pub(super) fn series(&self, index: usize) -> Element {
        let series = &self.drawn.series[index];
        let points = series.points.iter().enumerate();
        let points = points.filter(|(_, it)| {
            self.is_round() || (it.color != series.color && self.has_own_points())
        });
        let points = points.map(|(at, it)| {
            el("c:dPt").child(val("c:idx", at)).children(self.point_paint(it.color))
        });
        let (names, values) =
            if self.kind == "scatter" { ("c:xVal", "c:yVal") } else { ("c:cat", "c:val") };
        el("c:ser")
            .children([val("c:idx", index), val("c:order", index)])
            .child(el("c:tx").child(self.sheet.heading_reference(index + 1)))
            .children(self.series_paint(series.color))
            .children(points)
            .children(self.labels(series))
            .child(el(names).child(self.sheet.reference(0)))
            .child(el(values).child(self.sheet.reference(index + 1)))
            .children(matches!(self.kind, "line" | "scatter").then(|| val("c:smooth", 0)))
    }

    /// Whether a point may have another colour than its series.
    fn has_own_points(&self) -> bool {
        self.has_bars() || self.kind == "scatter"
    }

    fn series_paint(&self, color: Rgba) -> Vec<Element> {
        let line = || self.line(color, self.drawn.parts.line_width).child(el("a:round"));
        match self.kind {
            "line" => vec![el("c:spPr").child(line()), self.marker(color)],
            "scatter" => vec![el("c:spPr").child(no_line()), self.marker(color)],
            "area" if self.drawn.is_stacked => {
                vec![el("c:spPr").children([self.fill(color), no_line()])]
            }
            "area" => vec![el("c:spPr").children([self.fill(color.faded(AREA_OPACITY)), line()])],
            "pie" | "donut" => Vec::new(),
            _ => vec![self.piece(color), val("c:invertIfNegative", 0)],
        }
    }

    fn point_paint(&self, color: Rgba) -> Vec<Element> {
        match self.kind {
            "scatter" => vec![self.marker(color)],
            "pie" | "donut" => vec![self.piece(color)],
            _ => vec![val("c:invertIfNegative", 0), self.piece(color)],
        }
    }

    /// A bar or a slice. A line in the ground's colour stands for the gap between slices.
    fn piece(&self, color: Rgba) -> Element {
        let gap = self.is_round().then(|| self.line(self.drawn.ground, 2.0 * self.drawn.hairline));
        el("c:spPr").children([self.fill(color), gap.unwrap_or_else(no_line)])
    }

    fn marker(&self, color: Rgba) -> Element {
        let Some(diameter) = self.drawn.parts.dots else {
            return el("c:marker").child(val("c:symbol", "none"));
        };
        let points = ((self.writer.points(diameter) + 50) / 100).clamp(2, 72);
        let paint = el("c:spPr").children([self.fill(color), no_line()]);
        el("c:marker").children([val("c:symbol", "circle"), val("c:size", points), paint])
    }
}
