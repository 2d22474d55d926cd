//! Line and area charts. A few series are named where they end, and so need no legend.

use easel_document::Field;
use kurbo::{BezPath, Circle, Line, Point, Rect, Shape, Stroke};

use super::{
    Canvas, Chart, Highlight, axes::ValueAxis, canvas::beside, legend::swatch, names::Names,
};
use crate::{
    figure::{Figure, pen::Words},
    scene::{Group, Node},
    text::Align,
};

const MAX_NAMED_AT_ENDS: usize = 6;
/// With more categories than this, only lone and highlighted points get a dot, and no value is written unasked.
const MAX_DOTTED: usize = 14;
/// In ems: the width of a line, and the gap before a series' name.
const LINE_WIDTH: f64 = 0.15;
const NAME_GAP: f64 = 1.3;

/// A series' point in each category, with the y of the foot of its area.
type Course = Vec<Option<(Point, f64)>>;

pub(super) fn draw(chart: &Chart, canvas: &mut Canvas) {
    let (em, count) = (chart.pen.em, chart.categories.len().max(1));
    let end_names = end_names(chart, canvas.room);
    let titles = [Field::ValueTitle, Field::CategoryTitle].map(|it| chart.layer.text(it));
    let room = chart.surround(canvas, end_names.is_empty(), titles);
    let axis = chart.value_axis(canvas, room.height(), true);
    let has_labels = chart.wants_labels().unwrap_or(chart.series.len() == 1 && count <= MAX_DOTTED);
    let mut plot = axis.inside(room);
    if has_labels || matches!(chart.highlight, Highlight::Category(_)) {
        let highest =
            chart.extents().into_iter().map(|it| axis.scale.share(it)).fold(0.0, f64::max);
        plot.y0 += (1.3 * em - 0.6 * (1.0 - highest.min(1.0)) * plot.height()).max(0.0);
    }
    plot.x1 -= end_names.iter().map(|it| it.size.width + NAME_GAP * em).fold(0.0, f64::max);
    let names = Names::fit(chart, plot.width() / count as f64, 0.25 * plot.height());
    let plot = names.inside(plot, canvas, 0.0);
    // Lines reach towards the plot's edges as far as the first and the last name allow.
    let margin = (plot.width() / count as f64 / 2.0).min((names.widest() / 2.0).max(0.8 * em));
    let x_of = |category: usize| match count {
        1 => plot.center().x,
        _ => {
            plot.x0 + margin + (plot.width() - 2.0 * margin) * category as f64 / (count - 1) as f64
        }
    };
    axis.draw(canvas, plot);
    canvas.parts.plot = Some(Rect { x0: plot.x0 + margin, x1: plot.x1 - margin, ..plot });
    canvas.parts.value_axis = Some(axis.drawn());
    names.draw(chart, canvas, plot.y1, x_of);

    let courses = courses(chart, &axis, plot, x_of);
    let mut marks = Figure::default();
    let mut order: Vec<usize> = (0..courses.len()).rev().collect();
    order.sort_by_key(|series| chart.highlight == Highlight::Series(*series));
    order
        .iter()
        .filter(|_| chart.is("area"))
        .for_each(|it| fill_under(chart, *it, &courses[*it], &mut marks));
    order.iter().for_each(|it| trace(chart, *it, &courses[*it], canvas, &mut marks));
    axis.draw_baseline(canvas, plot);
    let marks = Group::of(marks.shapes);
    let is_cut = chart.extents().iter().any(|value| !axis.scale.holds(*value));
    let marks = if is_cut { marks.clipped(plot.inflate(em, 0.0).to_path(1.0)) } else { marks };
    canvas.figure.shapes.extend(marks.into_nodes());

    name_ends(chart, canvas, &end_names, &courses, plot);
    label_points(chart, canvas, &courses, has_labels, plot);
}

fn courses(
    chart: &Chart,
    axis: &ValueAxis,
    plot: Rect,
    x_of: impl Fn(usize) -> f64,
) -> Vec<Course> {
    let mut courses = vec![Course::new(); chart.series.len()];
    for category in 0..chart.categories.len() {
        for (course, mark) in courses.iter_mut().zip(chart.stack(category)) {
            let point = |[from, to]: [f64; 2]| {
                (Point::new(x_of(category), axis.at(to, plot)), axis.within(from, plot))
            };
            course.push(mark.map(point));
        }
    }
    courses
}

/// The stretches between gaps.
fn stretches(course: &Course) -> impl Iterator<Item = Vec<(Point, f64)>> {
    course
        .split(Option::is_none)
        .filter(|it| !it.is_empty())
        .map(|it| it.iter().flatten().copied().collect())
}

fn through(points: impl Iterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    points.for_each(|point| {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    });
    path
}

fn fill_under(chart: &Chart, series: usize, course: &Course, marks: &mut Figure) {
    let opacity = if chart.is_stacked() { 1.0 } else { 0.18 };
    for stretch in stretches(course).filter(|it| it.len() > 1) {
        let feet = stretch.iter().rev().map(|(point, foot)| Point::new(point.x, *foot));
        let mut outline = through(stretch.iter().map(|(point, _)| *point).chain(feet));
        outline.close_path();
        marks.fill(outline, chart.series[series].color.faded(opacity));
    }
}

fn trace(chart: &Chart, series: usize, course: &Course, canvas: &mut Canvas, marks: &mut Figure) {
    let (color, em) = (chart.series[series].color, chart.pen.em);
    let is_thin = course.len() > 100 || chart.is_stacked();
    let width = LINE_WIDTH * em * if is_thin { 0.6 } else { 1.0 };
    let is_dotted =
        course.len() <= MAX_DOTTED && chart.series.len() <= if chart.is("line") { 3 } else { 1 };
    (canvas.parts.line_width, canvas.parts.dots) = (width, is_dotted.then_some(0.4 * em));
    let mut dot = |point: Point, radius: f64| {
        canvas.taken.push(Circle::new(point, radius).bounding_box());
        Node::fill(Circle::new(point, radius).to_path(0.05), color)
    };
    for stretch in stretches(course) {
        let points = || stretch.iter().map(|(point, _)| *point);
        if stretch.len() > 1 {
            marks.shapes.push(Node::Stroke {
                path: through(points()),
                color,
                style: Stroke::new(width),
            });
            canvas
                .lines
                .extend(points().zip(points().skip(1)).map(|(from, to)| Line::new(from, to)));
        }
        if stretch.len() == 1 || is_dotted {
            marks.shapes.extend(points().map(|point| dot(point, 0.2 * em)));
        }
    }
    if let Highlight::Category(chosen) = chart.highlight
        && let Some((point, _)) = course[chosen].filter(|_| !chart.is_stacked())
    {
        marks.fill(Circle::new(point, 0.55 * em), color.faded(0.22));
        marks.shapes.push(dot(point, 0.3 * em));
    }
}

/// Nothing if they need a legend instead.
fn end_names(chart: &Chart, room: Rect) -> Vec<Words> {
    let pen = chart.pen.scaled(0.9);
    let ends_last =
        |it: &super::Series| it.numbers.last().is_some_and(Option::is_some) && !it.name.is_empty();
    if !(2..=MAX_NAMED_AT_ENDS).contains(&chart.series.len())
        || chart.legend() != "auto"
        || chart.categories.len() < 2
        || !chart.series.iter().all(ends_last)
    {
        return Vec::new();
    }
    let names =
        chart.series.iter().map(|it| pen.within(&it.name, 0.2 * room.width(), 2, Align::Left));
    let names: Vec<Words> = names.collect();
    let height: f64 = names.iter().map(|words| words.size.height).sum();
    if height > 0.55 * room.height() || names.iter().any(|words| words.is_cut) {
        Vec::new()
    } else {
        names
    }
}

fn name_ends(chart: &Chart, canvas: &mut Canvas, names: &[Words], courses: &[Course], plot: Rect) {
    let wanted = |course: &Course| {
        let (point, foot) = course.last().copied().flatten()?;
        Some(if chart.is_stacked() { (point.y + foot) / 2.0 } else { point.y })
    };
    let mut ends: Vec<(usize, f64)> =
        (0..names.len()).filter_map(|it| Some((it, wanted(&courses[it])?))).collect();
    ends.sort_by(|a, b| a.1.total_cmp(&b.1));
    let boxes: Vec<_> = ends.iter().map(|(series, y)| (*y, names[*series].size.height)).collect();
    let pen = chart.pen.scaled(0.9);
    for ((series, _), y) in
        ends.iter().zip(spread(&boxes, plot.y0 - 0.4 * pen.em, plot.y1 + 0.4 * pen.em))
    {
        let (words, start) = (&names[*series], Point::new(plot.x1 + 0.3 * pen.em, y));
        swatch(canvas, &pen, start, chart.series[*series].color);
        let place = beside((plot.x1 + NAME_GAP * chart.pen.em, y), (1.0, 0.0), 0.0, words.size);
        let entry = Rect { x0: start.x, ..place };
        canvas.taken.push(entry);
        let all = canvas.parts.legend.map_or(entry, |(others, _)| others.union(entry));
        canvas.parts.legend = Some((all, pen.em));
        let is_dimmed = matches!(chart.highlight, Highlight::Series(chosen) if chosen != *series);
        canvas.write(&pen, words, place.origin(), if is_dimmed { pen.muted() } else { pen.ink });
    }
}

/// The middles at which boxes, each a wanted middle and a height, keep their order, do not overlap and move least.
fn spread(boxes: &[(f64, f64)], top: f64, bottom: f64) -> Vec<f64> {
    // Boxes that touch move as a block: its count, the sum of the tops that they want for it, and its height.
    let mut blocks: Vec<(usize, f64, f64)> = Vec::new();
    let top_of = |(count, sum, height): &(usize, f64, f64)| {
        (sum / *count as f64).min(bottom - height).max(top)
    };
    for (middle, height) in boxes {
        let mut block = (1, middle - height / 2.0, *height);
        while let Some(above) = blocks.pop_if(|above| top_of(above) + above.2 > top_of(&block)) {
            block = (
                above.0 + block.0,
                above.1 + block.1 - above.2 * block.0 as f64,
                above.2 + block.2,
            );
        }
        blocks.push(block);
    }
    let (mut heights, mut middles) = (boxes.iter().map(|(_, height)| height), Vec::new());
    for block in &blocks {
        heights.by_ref().take(block.0).fold(top_of(block), |y, height| {
            middles.push(y + height / 2.0);
            y + height
        });
    }
    middles
}

/// The highlighted and the last points choose their places first.
fn label_points(
    chart: &Chart,
    canvas: &mut Canvas,
    courses: &[Course],
    has_labels: bool,
    plot: Rect,
) {
    let is_chosen = |category: usize| chart.highlight == Highlight::Category(category);
    let is_off = chart.layer.text(Field::DataLabels) == "off";
    let mut categories: Vec<usize> = (0..chart.categories.len())
        .rev()
        .filter(|it| has_labels || (is_chosen(*it) && !is_off))
        .collect();
    categories.sort_by_key(|category| !is_chosen(*category));
    let pitch = plot.width() / chart.categories.len().max(1) as f64;
    let is_wide = |series: &super::Series| {
        let mut texts = categories.iter().filter_map(|it| series.label(*it, false));
        has_labels && texts.any(|text| chart.pen.scaled(0.8).line(&text).size.width > 0.9 * pitch)
    };
    let is_short = chart.series.iter().any(is_wide);
    canvas.parts.labelled = categories.iter().copied().rev().collect();
    canvas.parts.label_size = chart.pen.scaled(0.8).em;
    canvas.parts.has_short_labels = is_short;
    for category in categories {
        let pen = chart.pen.scaled(if is_chosen(category) { 1.0 } else { 0.8 }).bold();
        for (series, course) in chart.series.iter().zip(courses) {
            let Some(((point, foot), text)) =
                course[category].zip(series.label(category, is_short))
            else {
                continue;
            };
            if chart.is_stacked() {
                let (pen, half) = (chart.pen.scaled(0.8), pitch / 2.0);
                let band = Rect::new(point.x - half, point.y, point.x + half, foot).abs();
                let ends = [course.first(), course.last()]
                    .map(|it| it.copied().flatten().map_or(point.x, |it| it.0.x));
                let band = Rect { x0: band.x0.max(ends[0]), x1: band.x1.min(ends[1]), ..band };
                canvas.label_inside(&pen, &pen.line(&text), band, series.color);
                continue;
            }
            let is_higher = |other: usize| {
                course.get(other).copied().flatten().is_some_and(|(it, _)| it.y < point.y)
            };
            let is_dip =
                chart.is("line") && is_higher(category.wrapping_sub(1)) && is_higher(category + 1);
            let is_negative = series.value(category).is_some_and(|it| it < 0.0);
            let first = if is_dip || is_negative { 1.0 } else { -1.0 };
            let (words, gap) =
                (pen.line(&text), if is_chosen(category) { 0.5 } else { 0.3 } * pen.em);
            let diagonals = [0.0, -0.6, 0.6, -0.9, 0.9];
            let sides =
                [first, -first].into_iter().flat_map(|down| diagonals.map(|across| (across, down)));
            let sides = sides.chain([(1.0, 0.0), (-1.0, 0.0)]);
            let places = sides
                .map(|side| canvas.nudged(beside(point, side, gap + 0.1 * pen.em, words.size)));
            let is_in_plot = |place: &Rect| {
                place.y1 <= plot.y1 + 0.2 * pen.em
                    && (plot.y0 - 1.0..=plot.y1 + 1.0).contains(&point.y)
            };
            canvas.label(&pen, &words, pen.ink, places.filter(is_in_plot).collect::<Vec<_>>());
        }
    }
}
