//! Column and bar charts, grouped or stacked.
//!
//! If every value can be written at its bar, the chart needs no axis. That is tried first.

use easel_document::Field;
use kurbo::{Rect, RoundedRectRadii, Size};

use super::{
    Canvas, Chart, Highlight, Pen,
    axes::{GAP, ValueAxis},
    canvas::beside,
    names::Names,
    scale::Scale,
    series::write,
};
use crate::{figure::pen::Words, text::Align};

/// Between a bar and its label, in ems.
const LABEL_GAP: f64 = 0.15;
/// With more, labels are a clutter even where they fit.
const MAX_LABELLED_COLUMNS: usize = 30;
/// A size of label, and whether it writes 1.2M for 1,200,000.
type LabelStyle = (f64, bool);
const LABEL_STYLES: [LabelStyle; 4] = [(0.9, false), (0.78, false), (0.85, true), (0.7, true)];

pub(super) fn draw(chart: &Chart, canvas: &mut Canvas) {
    let is_upright = !chart.is("bar");
    let [values, categories] =
        [Field::ValueTitle, Field::CategoryTitle].map(|it| chart.layer.text(it));
    let room = chart.surround(
        canvas,
        true,
        if is_upright { [values, categories] } else { [categories, values] },
    );
    let bars = Bars { chart, room, is_upright };

    let wants_labels = chart.wants_labels();
    let is_crowded = is_upright && chart.categories.len() * bars.slots() > MAX_LABELLED_COLUMNS;
    if wants_labels.unwrap_or(!is_crowded)
        && chart.stated_range() == [None, None]
        && !chart.series.is_empty()
    {
        let axis = ValueAxis::hidden(
            &chart.pen,
            Scale::tight(&chart.extents(), true, [None; 2]),
            is_upright,
        );
        for style in LABEL_STYLES {
            let mut attempt = canvas.clone();
            if bars.draw(&mut attempt, &axis, style, |_| true) {
                return *canvas = attempt;
            }
        }
    }
    let length = if is_upright { room.height() } else { 0.75 * room.width() };
    let axis = chart.value_axis(canvas, length, is_upright);
    let is_chosen =
        |category| wants_labels != Some(false) && chart.highlight == Highlight::Category(category);
    let style = if wants_labels == Some(true) { LABEL_STYLES[3] } else { LABEL_STYLES[2] };
    bars.draw(canvas, &axis, style, |category| wants_labels == Some(true) || is_chosen(category));
}

struct Bars<'a> {
    chart: &'a Chart<'a>,
    room: Rect,
    is_upright: bool,
}

/// A text at the far end of a bar or a stack.
struct EndLabel {
    category: usize,
    /// The index of the bar within its group.
    slot: usize,
    value: f64,
    words: Words,
}

impl Bars<'_> {
    /// Says whether all the values that were to be labelled are.
    fn draw(
        &self,
        canvas: &mut Canvas,
        axis: &ValueAxis,
        (size, is_short): LabelStyle,
        is_labelled: impl Fn(usize) -> bool,
    ) -> bool {
        let chart = self.chart;
        let pen = chart.pen.scaled(size.min(self.largest_label()));
        let (inner_pen, pen) = (pen.scaled(0.95), pen.bold());
        let labelled = (0..chart.categories.len()).filter(|it| is_labelled(*it));
        let ends: Vec<EndLabel> =
            labelled.flat_map(|it| self.end_labels(it, &pen, is_short)).collect();
        let outer = self.name_categories(canvas, axis.inside(self.room));
        let plot = self.leaving_room_for(&ends, axis, outer, &pen);
        axis.draw(canvas, plot);
        let [[start, end], [next, _]] = [0, 1].map(|slot| self.across(plot, 0, slot));
        let parts = &mut canvas.parts;
        (parts.plot, parts.value_axis) = (Some(plot), Some(axis.drawn()));
        parts.bars = [end - start, next - end].map(|length| length / self.pitch(plot));
        parts.labelled = (0..chart.categories.len()).filter(|it| is_labelled(*it)).collect();
        parts.label_size = if chart.is_stacked() { inner_pen.em } else { pen.em };
        parts.has_short_labels = is_short && !parts.labelled.is_empty();

        let mut is_complete = pen.em >= 0.55 * chart.pen.em;
        for category in 0..chart.categories.len() {
            let marks = chart.stack(category).into_iter().enumerate();
            for (series, [from, to]) in marks.filter_map(|(index, it)| Some((index, it?))) {
                let slot = if chart.is_stacked() { 0 } else { series };
                let color = chart.color_at(series, category);
                let rect = self.bar(self.across(plot, category, slot), axis, plot, [from, to]);
                if from != to {
                    canvas.figure.fill(rect.to_rounded_rect(self.corners(rect, to < from)), color);
                    canvas.taken.push(rect);
                }
                let text = chart.series[series].label(category, is_short);
                if let Some(text) =
                    text.filter(|_| chart.is_stacked() && from != to && is_labelled(category))
                {
                    is_complete &=
                        canvas.label_inside(&inner_pen, &inner_pen.line(&text), rect, color);
                }
            }
        }
        axis.draw_baseline(canvas, plot);
        for EndLabel { category, slot, value, words } in &ends {
            let [start, end] = self.across(plot, *category, *slot);
            let (middle, tip) = ((start + end) / 2.0, axis.within(*value, plot));
            let away = if *value < 0.0 { -1.0 } else { 1.0 };
            let place = match self.is_upright {
                true => beside((middle, tip), (0.0, -away), LABEL_GAP * pen.em, words.size),
                false => beside((tip, middle), (away, 0.0), GAP * pen.em, words.size),
            };
            let is_dimmed =
                matches!(chart.highlight, Highlight::Category(chosen) if chosen != *category);
            is_complete &=
                canvas.label(&pen, words, if is_dimmed { pen.muted() } else { pen.ink }, [place]);
        }
        is_complete
    }

    fn slots(&self) -> usize {
        if self.chart.is_stacked() { 1 } else { self.chart.series.len().max(1) }
    }

    fn pitch(&self, plot: Rect) -> f64 {
        (if self.is_upright { plot.width() } else { plot.height() })
            / self.chart.categories.len().max(1) as f64
    }

    /// As a share of the font size. A bar's label must not be higher than its place.
    fn largest_label(&self) -> f64 {
        let share = if self.slots() == 1 { 0.9 } else { 0.8 / self.slots() as f64 };
        if self.is_upright { 1.0 } else { self.pitch(self.room) * share / self.chart.pen.em }
    }

    fn end_labels(&self, category: usize, pen: &Pen, is_short: bool) -> Vec<EndLabel> {
        let chart = self.chart;
        let label =
            |slot, value, text: String| EndLabel { category, slot, value, words: pen.line(&text) };
        if !chart.is_stacked() {
            let series = chart.series.iter().enumerate();
            return series
                .filter_map(|(slot, it)| {
                    Some(label(slot, it.value(category)?, it.label(category, is_short)?))
                })
                .collect();
        }
        // A sum says nothing where every stack makes 100%, and has no place where a stack goes both ways.
        let values: Vec<f64> = chart.series.iter().filter_map(|it| it.value(category)).collect();
        let (sum, format) = (values.iter().sum::<f64>(), chart.format());
        let goes_both_ways = |series: &super::Series| series.values().any(|it| it < 0.0);
        let is_idle = values.is_empty()
            || chart.is_in_percent()
            || chart.series.iter().any(goes_both_ways)
            || !chart.series.iter().all(|it| it.format.has_unit_of(&format))
            || (format.is_percentage() && (sum - 100.0).abs() < 1.5);
        (!is_idle).then(|| label(0, sum, write(&format, sum, None, is_short))).into_iter().collect()
    }

    /// Writes the categories' names, and gives what is left of `plot`.
    fn name_categories(&self, canvas: &mut Canvas, mut plot: Rect) -> Rect {
        let (chart, pitch) = (self.chart, self.pitch(plot));
        if self.is_upright {
            let names = Names::fit(chart, pitch, 0.32 * plot.height());
            let plot = names.inside(plot, canvas, pitch);
            names.draw(chart, canvas, plot.y1, |it| plot.x0 + (it as f64 + 0.5) * self.pitch(plot));
            return plot;
        }
        let most = 0.38 * plot.width();
        let set = |factor: f64| {
            let pen = chart.pen.scaled((0.85 * pitch / chart.pen.em).clamp(0.4, factor));
            let (lines, step) = (pitch / (1.25 * pen.em), (1.1 * pen.em / pitch).ceil().max(1.0));
            let words = |(index, name): (usize, &String)| {
                let pen =
                    if chart.highlight == Highlight::Category(index) { &pen.bold() } else { &pen };
                (index, pen.within(name, most, (lines as usize).clamp(1, 3), Align::Right))
            };
            (
                chart
                    .categories
                    .iter()
                    .enumerate()
                    .step_by(step as usize)
                    .map(words)
                    .collect::<Vec<_>>(),
                pen,
            )
        };
        let mut whole = [0.9, 0.8, 0.7]
            .into_iter()
            .map(set)
            .filter(|(names, _)| names.iter().all(|it| !it.1.is_cut));
        let (names, pen) = whole.next().unwrap_or_else(|| set(0.6));
        canvas.parts.names = Some((pen.em, 0.0));
        let widest = names.iter().map(|(_, words)| words.size.width.min(most)).fold(0.0, f64::max);
        for (index, words) in &names {
            let right = (plot.x0 + widest, plot.y0 + (*index as f64 + 0.5) * pitch);
            let place = beside(
                right,
                (-1.0, 0.0),
                0.0,
                Size::new(words.size.width.min(most), words.size.height),
            );
            if !canvas.label(&pen, words, pen.ink, [place])
                || words.is_cut
                || names.len() < chart.categories.len()
            {
                canvas.note_shortened(&chart.categories[*index]);
            }
        }
        plot.x0 += widest + 0.7 * chart.pen.em;
        plot
    }

    /// The plot within `outer` at which no label passes the edge.
    fn leaving_room_for(
        &self,
        labels: &[EndLabel],
        axis: &ValueAxis,
        outer: Rect,
        pen: &Pen,
    ) -> Rect {
        let length = if self.is_upright { outer.height() } else { outer.width() };
        let needed = |is_negative: bool| {
            let lacking = labels.iter().filter(|it| (it.value < 0.0) == is_negative).map(|label| {
                let share = axis.scale.share(label.value).clamp(0.0, 1.0);
                let spare = 0.6 * length * if is_negative { share } else { 1.0 - share };
                let Size { width, height } = label.words.size;
                (if self.is_upright { height + LABEL_GAP * pen.em } else { width + GAP * pen.em })
                    - spare
            });
            lacking.fold(0.0, f64::max).min(0.3 * length).ceil()
        };
        match self.is_upright {
            true => Rect { y0: outer.y0 + needed(false), y1: outer.y1 - needed(true), ..outer },
            false => Rect { x0: outer.x0 + needed(true), x1: outer.x1 - needed(false), ..outer },
        }
    }

    /// Where a bar starts and ends across the value axis.
    fn across(&self, plot: Rect, category: usize, slot: usize) -> [f64; 2] {
        let (pitch, slots, em) = (self.pitch(plot), self.slots() as f64, self.chart.pen.em);
        let share = if slots > 1.0 { 0.78 } else { 0.68 };
        let each = (pitch * share / slots).min(if self.is_upright { 6.0 } else { 3.0 } * em);
        let gap = if slots > 1.0 { (0.08 * each).min(0.2 * em) } else { 0.0 };
        let middle =
            (if self.is_upright { plot.x0 } else { plot.y0 }) + (category as f64 + 0.5) * pitch;
        let start = middle + (slot as f64 - slots / 2.0) * each + gap / 2.0;
        let snap = |it: f64| if each >= 4.0 { it.round() } else { it };
        [snap(start), snap(start) + snap(each - gap)]
    }

    /// A value that is not zero always shows, and a thin gap parts the pieces of a stack.
    fn bar(&self, [start, end]: [f64; 2], axis: &ValueAxis, plot: Rect, values: [f64; 2]) -> Rect {
        let [mut foot, mut tip] = values.map(|value| axis.within(value, plot).round());
        let way = (values[1] - values[0]).signum() * if self.is_upright { -1.0 } else { 1.0 };
        let hairline = self.chart.pen.hairline();
        if values[0] != 0.0 && (tip - foot).abs() > 3.0 * hairline {
            foot += way * hairline;
        } else if values[0] == 0.0
            && (tip - foot).abs() < 2.0 * hairline
            && axis.scale.holds(values[1])
        {
            tip = foot + way * 2.0 * hairline;
        }
        (if self.is_upright {
            Rect::new(start, foot, end, tip)
        } else {
            Rect::new(foot, start, tip, end)
        })
        .abs()
    }

    /// Only a bar's far end is rounded.
    fn corners(&self, bar: Rect, is_negative: bool) -> RoundedRectRadii {
        let round = (0.12 * self.chart.pen.em).min(bar.size().min_side() / 4.0);
        match (self.is_upright, is_negative) {
            _ if self.chart.is_stacked() => 0.0.into(),
            (true, false) => (round, round, 0.0, 0.0).into(),
            (true, true) => (0.0, 0.0, round, round).into(),
            (false, false) => (0.0, round, round, 0.0).into(),
            (false, true) => (round, 0.0, 0.0, round).into(),
        }
    }
}
