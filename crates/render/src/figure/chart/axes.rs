//! An axis of values, with its gridlines and their labels.

use easel_document::{Field, NumberFormat};
use kurbo::{Line, Rect};

use super::{Canvas, Chart, Pen, canvas::beside, drawn::DrawnAxis, scale::Scale};
use crate::{WarningCode::ChartData, figure::pen::Words};

/// Between a plot and the labels of its axes, in ems.
pub(super) const GAP: f64 = 0.45;

impl Chart<'_> {
    pub(super) fn stated_range(&self) -> [Option<f64>; 2] {
        [Field::AxisMin, Field::AxisMax].map(|field| self.layer.get(field)?.as_number())
    }

    /// The value axis, for a plot of about this length.
    pub(super) fn value_axis(
        &self,
        canvas: &mut Canvas,
        length: f64,
        is_upright: bool,
    ) -> ValueAxis<'_> {
        let needs_zero = !(self.is("line") || self.is("scatter"));
        let (values, spacing) = (self.extents(), if is_upright { 3.0 } else { 5.0 } * self.pen.em);
        let held = if self.is("scatter") { Scale::with_margins(&values) } else { values.clone() };
        let scale = Scale::around(&held, needs_zero, self.stated_range(), length / spacing);
        if let [Some(min), Some(max)] = self.stated_range()
            && min >= max
        {
            canvas.figure.warn(ChartData, "axisMax is ignored, as it is not above axisMin");
        }
        let is_outside =
            |value: &&f64| !(scale.holds(**value) || (**value == 0.0 && self.is_stacked()));
        if let Some(value) = values.iter().find(is_outside) {
            let message =
                format!("{value} lies outside the axis and is cut off; change axisMin or axisMax");
            canvas.figure.warn(ChartData, message);
        }
        let format =
            if self.is_in_percent() { self.format().for_percentages() } else { self.format() };
        ValueAxis::new(&self.pen, scale, &format, is_upright)
    }
}

pub(super) struct ValueAxis<'a> {
    pub scale: Scale,
    is_upright: bool,
    pen: Pen<'a>,
    ticks: Vec<(f64, Words)>,
    pattern: String,
}

impl<'a> ValueAxis<'a> {
    pub fn new(pen: &Pen<'a>, scale: Scale, format: &NumberFormat, is_upright: bool) -> Self {
        let pen = pen.scaled(0.85);
        let ticks =
            scale.ticks(format).into_iter().map(|(it, text)| (it, pen.line(&text))).collect();
        Self { scale, is_upright, pen, ticks, pattern: scale.pattern(format) }
    }

    /// For a chart whose marks all have labels: a baseline and nothing else.
    pub fn hidden(pen: &Pen<'a>, scale: Scale, is_upright: bool) -> Self {
        Self { scale, is_upright, pen: pen.clone(), ticks: Vec::new(), pattern: "General".into() }
    }

    pub fn drawn(&self) -> DrawnAxis {
        let Scale { min, max, step } = self.scale;
        let step = (!self.ticks.is_empty()).then_some(step);
        DrawnAxis { min, max, step, pattern: self.pattern.clone(), font_size: self.pen.em }
    }

    /// The plot that leaves room for the labels.
    pub fn inside(&self, mut room: Rect) -> Rect {
        let Some((_, last)) = self.ticks.last() else { return room };
        if self.is_upright {
            let widest = self.ticks.iter().map(|(_, words)| words.size.width).fold(0.0, f64::max);
            room.x0 += (widest + 1.3 * GAP * self.pen.em).min(0.4 * room.width());
            room.y0 += last.size.height / 2.0;
        } else {
            room.x1 -= (last.size.width / 2.0).min(0.2 * room.width());
            room.y1 -= last.size.height + GAP * self.pen.em;
        }
        room
    }

    /// The y of a value on an upright axis, or its x.
    pub fn at(&self, value: f64, plot: Rect) -> f64 {
        let share = self.scale.share(value);
        if self.is_upright {
            plot.y1 - share * plot.height()
        } else {
            plot.x0 + share * plot.width()
        }
    }

    /// The same for a mark that must end within the plot.
    pub fn within(&self, value: f64, plot: Rect) -> f64 {
        self.at(value.clamp(self.scale.min, self.scale.max), plot)
    }

    /// The gridlines with their labels.
    pub fn draw(&self, canvas: &mut Canvas, plot: Rect) {
        for (value, words) in &self.ticks {
            canvas.gridlines.push(self.line(plot, *value));
            let (at, gap) = (self.at(*value, plot), GAP * self.pen.em);
            let place = match self.is_upright {
                true => beside((plot.x0, at), (-1.0, 0.0), 1.3 * gap, words.size),
                false => canvas.nudged(beside((at, plot.y1), (0.0, 1.0), gap, words.size)),
            };
            canvas.label(&self.pen, words, self.pen.muted(), [place]);
        }
    }

    /// A stronger line at zero, if that is on the axis.
    pub fn draw_baseline(&self, canvas: &mut Canvas, plot: Rect) {
        if self.scale.holds(0.0) {
            let Line { p0, p1 } = self.line(plot, 0.0);
            canvas.figure.rule(p0, p1, self.pen.hairline(), self.pen.ink.faded(0.5));
        }
    }

    fn line(&self, plot: Rect, value: f64) -> Line {
        let at = self.at(value, plot).round() + self.pen.hairline() % 2.0 / 2.0;
        if self.is_upright {
            Line::new((plot.x0, at), (plot.x1, at))
        } else {
            Line::new((at, plot.y0), (at, plot.y1))
        }
    }
}
