//! Scatter charts. The axes take their titles from the heading row, unless they have their own.

use easel_document::Field;
use kurbo::{Circle, Point, Shape};

use super::{Canvas, Chart, Highlight, axes::ValueAxis, canvas::beside, scale::Scale};
use crate::{WarningCode::ChartData, text::Align};

/// With more points than this, they are smaller and have no names unasked.
const MAX_NAMED: usize = 40;
const SIDES: [(f64, f64); 8] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, -1.0),
    (0.0, 1.0),
    (0.9, -0.7),
    (-0.9, -0.7),
    (0.9, 0.7),
    (-0.9, 0.7),
];

pub(super) fn draw(chart: &Chart, canvas: &mut Canvas) {
    let Some(across) = &chart.across else {
        return canvas.figure.warn(ChartData, "a scatter chart needs a column for x and one for y");
    };
    let only_name = if let [only] = &chart.series[..] { only.name.as_str() } else { "" };
    let above = chart.layer.reference(Field::ValueTitle).unwrap_or(only_name);
    let below = chart.layer.reference(Field::CategoryTitle).unwrap_or(&across.name);
    let room = chart.surround(canvas, true, [above, below]);

    let xs: Vec<f64> = across.values().collect();
    let are_years = xs.iter().all(|it| it.fract() == 0.0 && (1800.0..=2200.0).contains(it));
    let format = if are_years { across.format.without_groups() } else { across.format.clone() };
    let scale = Scale::around(
        &Scale::with_margins(&xs),
        false,
        [None; 2],
        room.width() / (5.0 * chart.pen.em),
    );
    let axes = [
        ValueAxis::new(&chart.pen, scale, &format, false),
        chart.value_axis(canvas, room.height(), true),
    ];
    let plot = axes[1].inside(axes[0].inside(room));
    axes.iter().for_each(|axis| axis.draw(canvas, plot));
    axes.iter().for_each(|axis| axis.draw_baseline(canvas, plot));

    let place = |series: usize, row: usize| {
        let (x, y) = (across.value(row)?, chart.series[series].value(row)?);
        axes[1]
            .scale
            .holds(y)
            .then(|| (series, row, Point::new(axes[0].at(x, plot), axes[1].at(y, plot))))
    };
    let rows = 0..chart.categories.len();
    let points = (0..chart.series.len())
        .flat_map(|series| rows.clone().filter_map(move |row| place(series, row)));
    let mut points: Vec<_> = points.collect();
    points.sort_by_key(|(series, row, _)| {
        [Highlight::Category(*row), Highlight::Series(*series)].contains(&chart.highlight)
    });
    let is_crowded = points.len() > MAX_NAMED;
    let radius = chart.pen.em * if is_crowded { 0.2 } else { 0.32 };
    for (series, row, point) in &points {
        let dot = Circle::new(*point, radius);
        canvas
            .figure
            .fill(dot, chart.color_at(*series, *row).faded(if is_crowded { 0.7 } else { 0.9 }));
        canvas.taken.push(dot.bounding_box());
    }

    let pen = chart.pen.scaled(0.8);
    let parts = &mut canvas.parts;
    (parts.plot, parts.dots, parts.label_size) = (Some(plot), Some(2.0 * radius), pen.em);
    [parts.across_axis, parts.value_axis] = axes.each_ref().map(|axis| Some(axis.drawn()));
    for (series, row, point) in points.into_iter().rev() {
        let (name, is_chosen) =
            (&chart.categories[row], chart.highlight == Highlight::Category(row));
        let text = match chart.wants_labels() {
            Some(true) if name.is_empty() => {
                chart.series[series].label(row, true).unwrap_or_default()
            }
            wanted if !name.is_empty() && (is_chosen || wanted.unwrap_or(!is_crowded)) => {
                name.clone()
            }
            _ => continue,
        };
        canvas.parts.labelled.push(row);
        let pen = if is_chosen { &pen.bold() } else { &pen };
        let words = pen.within(&text, 0.3 * plot.width(), 2, Align::Left);
        let places = SIDES.map(|side| beside(point, side, radius + 0.3 * pen.em, words.size));
        let inside =
            places.into_iter().filter(|it| it.x0 >= plot.x0 && it.y1 <= plot.y1 + 0.2 * pen.em);
        if (!canvas.label(pen, &words, pen.ink, inside) || words.is_cut) && !name.is_empty() {
            canvas.note_shortened(name);
        }
    }
}
