//! Charts. Each kind has a module; they share the series, the axes and a canvas on which no two labels meet.

mod axes;
mod bars;
mod canvas;
mod cells;
pub(super) mod drawn;
mod legend;
mod lines;
mod names;
mod pie;
mod scale;
mod scatter;
mod series;

use easel_document::{Field, Layer, notation::color::Rgba};
use kurbo::Rect;

use self::{
    canvas::Canvas,
    series::{Highlight, Series},
};
use super::{Figure, pen::Pen};
use crate::{TextMeasure, WarningCode, scene::Frame};

/// With more points than this, none gets a label unless it is highlighted.
const MAX_LABELLED_POINTS: usize = 400;

struct Chart<'a> {
    layer: &'a Layer,
    pen: Pen<'a>,
    categories: Vec<String>,
    series: Vec<Series>,
    /// A scatter chart's x values.
    across: Option<Series>,
    highlight: Highlight,
    /// For bars that each have their own, and else empty.
    category_colors: Vec<Rgba>,
}

pub(super) fn draw(layer: &Layer, measure: TextMeasure) -> Figure {
    let (chart, canvas) = lay_out(layer, measure);
    canvas.finish(&chart.pen)
}

fn lay_out<'a>(layer: &'a Layer, measure: TextMeasure<'a>) -> (Chart<'a>, Canvas) {
    let has_box = layer.reference(Field::Bg).is_some() || measure.border(layer) > 0.0;
    let frame = Frame::of(layer);
    let pen = Pen::new(layer, measure).for_labels(frame.size);
    let pad = match layer.get(Field::Pad) {
        Some(_) => layer.number(Field::Pad),
        None if has_box => pen.em,
        None => 0.0,
    };
    let mut canvas = Canvas::new(frame.inner_rect(measure.border(layer) + pad));
    let chart = Chart::read(layer, pen, &mut canvas.figure);
    if canvas.room.size().min_side() < 4.0 * chart.pen.em {
        canvas
            .figure
            .warn(WarningCode::ChartData, "the chart is too small to draw; make it larger");
        return (chart, canvas);
    }
    legend::chart_title(&chart, &mut canvas);
    match layer.text(Field::Chart) {
        "pie" | "donut" => pie::draw(&chart, &mut canvas),
        "scatter" => scatter::draw(&chart, &mut canvas),
        "line" | "area" => lines::draw(&chart, &mut canvas),
        _ => bars::draw(&chart, &mut canvas),
    }
    (chart, canvas)
}

impl Chart<'_> {
    fn is(&self, kind: &str) -> bool {
        self.layer.text(Field::Chart) == kind
    }

    fn is_stacked(&self) -> bool {
        self.is_in_percent()
            || (self.layer.flag(Field::Stacked) && self.series.len() > 1 && !self.is("line"))
    }

    /// Whether each stack is drawn as 100%.
    fn is_in_percent(&self) -> bool {
        self.layer.flag(Field::StackedPercent)
            && ["column", "bar", "area"].iter().any(|it| self.is(it))
    }

    fn legend(&self) -> &str {
        self.layer.text(Field::Legend)
    }

    /// Whether values are written at their marks, unless the chart is to decide.
    fn wants_labels(&self) -> Option<bool> {
        match self.layer.text(Field::DataLabels) {
            _ if self.categories.len() * self.series.len() > MAX_LABELLED_POINTS => Some(false),
            "auto" => None,
            choice => Some(choice == "on"),
        }
    }

    /// The stated colours, and the design system's for the rest.
    fn colors(&self, count: usize) -> Vec<Rgba> {
        let design_system = self.pen.measure.design_system;
        let stated: Vec<Option<Rgba>> =
            self.layer.colors().map(|it| design_system.color(it)).collect();
        let mut defaults = design_system.series_colors(count + stated.len(), self.pen.ground);
        let spare = defaults.split_off(count);
        let mut spare = spare.into_iter().filter(|it| !stated.contains(&Some(*it)));
        let color = |(index, default): (usize, Rgba)| match stated.get(index) {
            Some(Some(color)) => *color,
            _ if stated.contains(&Some(default)) => spare.next().unwrap_or(default),
            _ => default,
        };
        defaults.into_iter().enumerate().map(color).collect()
    }

    /// Takes the place of the colour of a series or a slice that is not highlighted. Neighbours differ.
    fn grey(&self, index: usize) -> Rgba {
        self.pen.ink.faded([0.34, 0.22, 0.44, 0.28, 0.16][index % 5]).over(self.pen.ground)
    }

    /// The colour of a series' mark in a category.
    fn color_at(&self, series: usize, category: usize) -> Rgba {
        let color =
            self.category_colors.get(category).copied().unwrap_or(self.series[series].color);
        match self.highlight {
            Highlight::Category(chosen) if chosen != category => {
                color.faded(0.38).over(self.pen.ground)
            }
            _ => color,
        }
    }

    /// Draws the legend and the titles that there are, and gives the room that is left.
    fn surround(&self, canvas: &mut Canvas, has_legend: bool, [above, below]: [&str; 2]) -> Rect {
        let is_listed = match self.legend() {
            "auto" => has_legend && self.series.len() > 1,
            place => place != "none",
        };
        let room = if is_listed { legend::list(self, canvas) } else { canvas.room };
        legend::titles(self, canvas, room, [above, below])
    }
}
