//! The labels at a series' marks.

use easel_document::notation::color::Rgba;
use easel_render::DrawnSeries;

use super::Chart;
use crate::write::xml::{Element, el, val};

const CONTENTS: [&str; 6] = [
    "c:showLegendKey",
    "c:showVal",
    "c:showCatName",
    "c:showSerName",
    "c:showPercent",
    "c:showBubbleSize",
];

impl Chart<'_, '_> {
    /// The series has labels if most of its points do, so that new ones get theirs. The others state their own.
    pub(super) fn labels(&self, series: &DrawnSeries) -> Option<Element> {
        let labelled = &self.drawn.parts.labelled;
        if labelled.is_empty() {
            return None;
        }
        let name = |index: usize| {
            Some(&self.drawn.categories[index])
                .filter(|it| self.kind == "scatter" && !it.is_empty())
        };
        let are_usual = (self.is_round() || 2 * labelled.len() > series.points.len())
            && labelled.iter().all(|it| name(*it).is_none());
        let is_on_mark = self.is_round() || self.drawn.is_stacked;
        let color = |index: usize| {
            if is_on_mark { series.points[index].label_color } else { self.drawn.ink }
        };
        let own = |index: usize| {
            let label = el("c:dLbl").child(val("c:idx", index));
            if !labelled.contains(&index)
                || (self.drawn.is_stacked && series.points[index].value == Some(0.0))
            {
                return are_usual.then(|| label.child(val("c:delete", 1)));
            }
            let words = name(index)
                .map(|it| self.rich_text(it, self.drawn.parts.label_size, color(index), false));
            (!are_usual || color(index) != color(0))
                .then(|| label.children(words).children(self.label(series, color(index))))
        };
        let points = (0..series.points.len()).filter(|it| series.points[*it].value.is_some());
        let usual = if are_usual { self.label(series, color(0)) } else { contents("").into() };
        Some(el("c:dLbls").children(points.filter_map(own)).children(usual))
    }

    fn label(&self, series: &DrawnSeries, color: Rgba) -> Vec<Element> {
        // Percentages that were given stay as they are, even if they do not make 100.
        let is_share = self.is_round() && !series.pattern.contains('%');
        let (content, pattern) =
            if is_share { ("c:showPercent", "0%") } else { ("c:showVal", series.pattern.as_str()) };
        let position = match self.kind {
            "area" | "donut" => None,
            "line" => Some("t"),
            "scatter" => Some("r"),
            _ if self.is_round() || self.drawn.is_stacked => Some("ctr"),
            _ => Some("outEnd"),
        };
        let is_bold = !self.drawn.is_stacked && self.kind != "scatter";
        let text = self.text_properties(self.drawn.parts.label_size, color, is_bold);
        [number_format(pattern), text]
            .into_iter()
            .chain(position.map(|it| val("c:dLblPos", it)))
            .chain(contents(content))
            .collect()
    }
}

fn contents(shown: &str) -> [Element; 6] {
    CONTENTS.map(|name| val(name, u8::from(name == shown)))
}

pub(super) fn number_format(pattern: &str) -> Element {
    el("c:numFmt").attr("formatCode", pattern).attr("sourceLinked", 0)
}
