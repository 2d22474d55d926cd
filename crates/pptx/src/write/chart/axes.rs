//! A chart's axes. An end is left to PowerPoint wherever that gives the same, so that the axis follows new data.

use easel_document::Field;
use easel_render::{DrawnAxis, DrawnTitle};
use kurbo::{Insets, Rect};

use super::{Chart, labels::number_format};
use crate::write::{
    paint::no_line,
    xml::{Element, el, val},
};

/// Of the axis of categories or x values, and of the value axis.
pub const IDS: [u32; 2] = [1, 2];
/// PowerPoint ends an axis at the first step that leaves this share of the values' range free.
const HEADROOM: f64 = 0.05;
/// It starts one at zero if a value is less than this share of the largest.
const FAR_FROM_LARGEST: f64 = 0.8;
/// The headroom of an axis that is not shown.
const HIDDEN_HEADROOM: f64 = 0.06;

impl Chart<'_, '_> {
    /// The least value, and the end of the longest bar or stack.
    fn extent(&self) -> [f64; 2] {
        let values = |at: usize| self.drawn.series.iter().filter_map(move |it| it.points[at].value);
        let ends = (0..self.drawn.categories.len()).flat_map(|at| {
            let sum = self.drawn.is_stacked.then(|| values(at).map(|it| it.max(0.0)).sum::<f64>());
            values(at).chain(sum)
        });
        ends.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
    }

    /// The ends of the value axis that the file states.
    pub(super) fn range(&self) -> [Option<f64>; 2] {
        let Some(axis) = &self.drawn.parts.value_axis else { return [None; 2] };
        let [low, high] = self.extent();
        let is_same = match self.is_in_percent() {
            true => [axis.min == 0.0, axis.max == 100.0],
            false => [
                axis.min == 0.0 && low >= 0.0 && low < FAR_FROM_LARGEST * high,
                high > 0.0
                    && (axis.step.is_none() || high + HEADROOM * (high - axis.min) < axis.max),
            ],
        };
        let stated = |field, end, is_same: bool| {
            (self.layer.get(field).is_some() || !is_same).then_some(end)
        };
        let min = axis.min - self.footroom() * (axis.max - axis.min);
        [stated(Field::AxisMin, min, is_same[0]), stated(Field::AxisMax, axis.max, is_same[1])]
    }

    /// The share of the plot that the labels of negative bars need beyond it, or they would meet the categories' names.
    fn footroom(&self) -> f64 {
        let parts = &self.drawn.parts;
        let Some((axis, plot)) = parts.value_axis.as_ref().zip(parts.plot) else { return 0.0 };
        if axis.step.is_some() || axis.min >= 0.0 || self.drawn.is_stacked {
            return 0.0;
        }
        let digits = format!("{:.0}", axis.min).len() as f64;
        let (ems, length) = if self.kind == "bar" {
            (0.6 * digits + 1.0, plot.width())
        } else {
            (1.35, plot.height())
        };
        (ems * parts.label_size / length).clamp(0.0, 0.5)
    }

    /// Bars without an axis fill Easel's plot, so PowerPoint's is longer by the room at its ends.
    pub(super) fn plot_rect(&self) -> Option<Rect> {
        let (plot, axis) = (self.drawn.parts.plot?, self.drawn.parts.value_axis.as_ref());
        let has_headroom = axis.is_some_and(|it| it.step.is_none())
            && self.range()[1].is_none()
            && !self.is_in_percent();
        let (head, foot) = (if has_headroom { HIDDEN_HEADROOM } else { 0.0 }, self.footroom());
        let (width, height) = plot.size().into();
        Some(match (self.kind, self.legend_place()) {
            ("column", _) => plot + Insets::new(0.0, head * height, 0.0, foot * height),
            ("bar", _) => plot + Insets::new(foot * width, 0.0, head * width, 0.0),
            ("line", Some(("r", legend))) => {
                Rect { x1: legend.x0.max(plot.center().x).min(plot.x1), ..plot }
            }
            _ => plot,
        })
    }

    pub(super) fn axes(&self) -> Vec<Element> {
        let parts = &self.drawn.parts;
        let [upright, level] = parts.axis_titles.each_ref().map(Option::as_ref);
        let [(first_side, first_title), (side, title)] = match self.kind {
            "bar" => [("l", upright), ("b", level)],
            _ => [("b", level), ("l", upright)],
        };
        let first = match self.kind {
            "pie" | "donut" => return Vec::new(),
            "scatter" => {
                let axis = parts.across_axis.as_ref();
                self.value_axis(
                    0,
                    axis,
                    [axis.map(|it| it.min), axis.map(|it| it.max)],
                    first_side,
                    first_title,
                )
            }
            _ => self.category_axis(first_side, first_title),
        };
        vec![first, self.value_axis(1, parts.value_axis.as_ref(), self.range(), side, title)]
    }

    fn category_axis(&self, side: &str, title: Option<&DrawnTitle>) -> Element {
        let (size, turn) = self.drawn.parts.names.unwrap_or((self.drawn.font_size, 0.0));
        // Easel's first bar is at the top.
        let orientation =
            val("c:orientation", if self.kind == "bar" { "maxMin" } else { "minMax" });
        el("c:catAx")
            .children([
                val("c:axId", IDS[0]),
                el("c:scaling").child(orientation),
                val("c:delete", 0),
                val("c:axPos", side),
            ])
            .children(title.map(|it| self.title(it)))
            .children(ticks("low"))
            .child(self.baseline(self.drawn.parts.value_axis.as_ref()))
            .child(self.turned_text_properties(
                size,
                self.drawn.ink,
                false,
                Some(turn).filter(|it| *it != 0.0),
            ))
            .children([
                val("c:crossAx", IDS[1]),
                val("c:crosses", "autoZero"),
                val("c:auto", 0),
                val("c:lblOffset", 100),
            ])
    }

    /// `index` is its place in [`IDS`].
    fn value_axis(
        &self,
        index: usize,
        axis: Option<&DrawnAxis>,
        [min, max]: [Option<f64>; 2],
        side: &str,
        title: Option<&DrawnTitle>,
    ) -> Element {
        let (drawn, step) = (self.drawn, axis.and_then(|it| it.step));
        // In a 100% stack the format counts from 0 to 1.
        let number = |name, it: f64| val(name, if self.is_in_percent() { it / 100.0 } else { it });
        let scaling = el("c:scaling").child(val("c:orientation", "minMax"));
        let scaling = scaling
            .children(max.map(|it| number("c:max", it)))
            .children(min.map(|it| number("c:min", it)));
        let gridlines = el("c:majorGridlines")
            .child(el("c:spPr").child(self.line(drawn.gridline, drawn.hairline)));
        let pattern =
            if self.is_in_percent() { "0%" } else { axis.map_or("General", |it| &it.pattern) };
        let is_between = self.has_bars() || (self.kind == "line" && drawn.categories.len() == 1);
        let crossed = if index == 0 { &drawn.parts.value_axis } else { &drawn.parts.across_axis };
        el("c:valAx")
            .children([val("c:axId", IDS[index]), scaling])
            // One that is deleted would take its title with it.
            .children([
                val("c:delete", u8::from(step.is_none() && title.is_none())),
                val("c:axPos", side),
            ])
            .children(step.map(|_| gridlines))
            .children(title.map(|it| self.title(it)))
            .child(number_format(pattern))
            .children(ticks(match step {
                None => "none",
                Some(_) if self.kind == "bar" => "nextTo",
                Some(_) => "low",
            }))
            .child(self.baseline(crossed.as_ref()))
            .child(self.text_properties(
                axis.map_or(drawn.font_size, |it| it.font_size),
                drawn.muted,
                false,
            ))
            .child(val("c:crossAx", IDS[1 - index]))
            .child(val("c:crosses", if self.kind == "bar" { "max" } else { "autoZero" }))
            .child(val("c:crossBetween", if is_between { "between" } else { "midCat" }))
            .children(
                axis.map(|it| number("c:majorUnit", step.unwrap_or_else(|| self.hidden_step(it)))),
            )
    }

    /// A step that makes an axis that is not shown end at its headroom.
    fn hidden_step(&self, axis: &DrawnAxis) -> f64 {
        if axis.min == 0.0 && !self.is_in_percent() {
            // LibreOffice needs less headroom than PowerPoint. With long steps, both end at the same one.
            axis.max * (1.0 + HIDDEN_HEADROOM) / 10.0
        } else {
            (axis.max - axis.min) / 100.0
        }
    }

    /// An axis has a line only if it lies at the zero of the one that it crosses.
    fn baseline(&self, crossed: Option<&DrawnAxis>) -> Element {
        let is_at_zero = crossed.is_some_and(|it| (it.min..=it.max).contains(&0.0));
        let line = is_at_zero.then(|| self.line(self.drawn.ink.faded(0.5), self.drawn.hairline));
        el("c:spPr").child(line.unwrap_or_else(no_line))
    }
}

fn ticks(label_position: &str) -> [Element; 3] {
    [
        val("c:majorTickMark", "none"),
        val("c:minorTickMark", "none"),
        val("c:tickLblPos", label_position),
    ]
}
