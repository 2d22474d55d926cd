//! Pie and donut charts: shares in the slices, and a list of names and values beside them.

use std::f64::consts::{FRAC_PI_2, TAU};

use easel_document::{Field, notation::color::Rgba};
use kurbo::{Arc, BezPath, Circle, Point, Rect, Shape, Size, Vec2};

use super::{
    Canvas, Chart, Highlight, Pen,
    canvas::beside,
    legend::swatch,
    series::{Series, start_of, write},
};
use crate::{WarningCode::ChartData, figure::pen::Words, text::Align};

/// More slices than this cannot be told apart, so the smallest are joined.
const MAX_SLICES: usize = 10;
/// The share of the smallest slice that may get a label.
const LEAST_LABELLED: f64 = 0.05;
/// A donut's hole, as a share of its radius.
const HOLE: f64 = 0.58;

struct Slice {
    name: String,
    /// Zero for a gap or a negative number.
    size: f64,
    label: String,
    color: Rgba,
    is_chosen: bool,
}

/// The names and values, a row for each slice.
struct List<'a> {
    pen: Pen<'a>,
    rows: Vec<[Words; 2]>,
    /// Above and below each row's words.
    padding: f64,
    size: Size,
}

pub(super) fn draw(chart: &Chart, canvas: &mut Canvas) {
    let (room, em) = (canvas.room, chart.pen.em);
    let slices = chart.series.first().map(|it| slices(chart, it, canvas)).unwrap_or_default();
    let is_wide = match chart.legend() {
        "auto" => room.width() >= 1.15 * room.height(),
        "none" => {
            let disc = Circle::new(room.center(), room.size().min_side() / 2.0);
            return draw_disc(chart, canvas, &slices, disc);
        }
        place => place == "right",
    };
    let (disc, corner, list) = if is_wide {
        let least = room.height().min(0.42 * room.width());
        let list =
            List::fit(chart, &slices, Size::new(room.width() - least - 1.5 * em, room.height()));
        let side = room.height().min(room.width() - list.size.width - 1.5 * em);
        let gap = (room.width() - side - list.size.width).min(3.0 * em);
        let left = room.center().x - (side + gap + list.size.width) / 2.0;
        let disc = beside((left, room.center().y), (1.0, 0.0), 0.0, Size::new(side, side));
        (disc, beside((disc.x1, room.center().y), (1.0, 0.0), gap, list.size).origin(), list)
    } else {
        let list = List::fit(chart, &slices, Size::new(room.width(), 0.48 * room.height()));
        let side = room.width().min(room.height() - list.size.height - em);
        let top = room.center().y - (side + em + list.size.height) / 2.0;
        let [disc_top, list_top] = match chart.legend() {
            "top" => [top + list.size.height + em, top],
            _ => [top, top + side + em],
        };
        let under = |top: f64, size: Size| beside((room.center().x, top), (0.0, 1.0), 0.0, size);
        (under(disc_top, Size::new(side, side)), under(list_top, list.size).origin(), list)
    };
    draw_disc(chart, canvas, &slices, Circle::new(disc.center(), disc.width() / 2.0));
    list.draw(canvas, &slices, corner);
    canvas.parts.legend = Some((Rect::from_origin_size(corner, list.size), list.pen.em));
}

fn slices(chart: &Chart, series: &Series, canvas: &mut Canvas) -> Vec<Slice> {
    let mut warn = |message: String| canvas.figure.warn(ChartData, message);
    let size = |category: usize| series.value(category).unwrap_or(0.0).max(0.0);
    let is_chosen = |category: usize| chart.highlight == Highlight::Category(category);
    let mut shown: Vec<usize> = (0..chart.categories.len()).collect();
    if chart.series.len() > 1 {
        warn(format!("a pie shows one series, so only {:?} is drawn", start_of(&series.name)));
    }
    if let Some(negative) = shown.iter().find(|it| series.value(**it).is_some_and(|it| it < 0.0)) {
        let name = start_of(&chart.categories[*negative]);
        warn(format!("a negative value such as that of {name:?} has no slice; use a column chart"));
    }
    let mut joined = Vec::new();
    if shown.len() > MAX_SLICES {
        shown.sort_by(|a, b| is_chosen(*b).cmp(&is_chosen(*a)).then(size(*b).total_cmp(&size(*a))));
        joined = shown.split_off(MAX_SLICES - 1);

        let count = joined.len();
        warn(format!(
            "the {count} smallest slices are joined as \"Other\"; sum them in a row of your own, or use a bar chart"
        ));
    }

    let stated: Vec<&str> = chart.layer.colors().collect();
    let mut defaults = chart.colors(shown.len()).into_iter();
    let mut slices = Vec::new();
    let joined_color = chart.pen.ink.faded(0.25).over(chart.pen.ground);
    canvas.parts.slices = vec![joined_color; chart.categories.len()];
    for category in shown {
        let own = stated.get(category).and_then(|it| chart.pen.measure.design_system.color(it));
        let color = match chart.highlight {
            _ if size(category) == 0.0 => chart.pen.faint(),
            Highlight::Category(_) if !is_chosen(category) => {
                chart.grey(slices.iter().filter(|it: &&Slice| !it.is_chosen).count())
            }
            _ => {
                let default = defaults.next();
                own.or(default).unwrap_or(chart.pen.ink)
            }
        };
        canvas.parts.slices[category] = color;
        slices.push(Slice {
            name: chart.categories[category].clone(),
            size: size(category),
            label: series.label(category, false).unwrap_or_default(),
            color,
            is_chosen: is_chosen(category),
        });
    }
    if !joined.is_empty() {
        let (size, name) =
            (joined.iter().map(|it| size(*it)).sum(), format!("Other ({})", joined.len()));
        slices.push(Slice {
            name,
            size,
            label: series.format.write(size, None),
            color: joined_color,
            is_chosen: false,
        });
    }
    slices
}

fn draw_disc(chart: &Chart, canvas: &mut Canvas, slices: &[Slice], disc: Circle) {
    let total: f64 = slices.iter().map(|slice| slice.size).sum();
    let hole = if chart.is("donut") { HOLE * disc.radius } else { 0.0 };
    let (format, has_labels) = (chart.format(), chart.layer.text(Field::DataLabels) != "off");
    let share = |slice: &Slice| format.for_percentages().write(100.0 * slice.size / total, Some(0));
    let is_labelled = |category: &usize| {
        let value = chart.series.first().and_then(|it| it.value(*category));
        has_labels && value.is_some_and(|it| it >= LEAST_LABELLED * total)
    };
    canvas.parts.labelled = (0..chart.categories.len()).filter(is_labelled).collect();
    canvas.parts.label_size = chart.pen.scaled(0.95).em;
    canvas.parts.plot = Some(disc.bounding_box());
    if total == 0.0 {
        canvas.figure.fill(wedge(disc, hole, 0.0, TAU, 0.0), chart.pen.faint());
    }
    let mut start = -FRAC_PI_2;
    for slice in slices.iter().filter(|slice| slice.size > 0.0) {
        let sweep = TAU * slice.size / total;
        let shape =
            wedge(disc, hole, start, sweep, if sweep < TAU { chart.pen.hairline() } else { 0.0 });
        let distance = if hole > 0.0 {
            (hole + disc.radius) / 2.0
        } else if sweep < TAU {
            0.66 * disc.radius
        } else {
            0.0
        };
        let middle = disc.center + Vec2::from_angle(start + sweep / 2.0) * distance;
        // Percentages that were given stay as they are, even if they do not make 100.
        let text = if format.is_percentage() { slice.label.clone() } else { share(slice) };
        let inside = [0.95, 0.75]
            .into_iter()
            .filter(|_| has_labels && sweep >= LEAST_LABELLED * TAU)
            .find_map(|factor| {
                let pen = chart.pen.scaled(factor).bold();
                let words = pen.line(&text);
                let rect = Rect::from_center_size(middle, words.size).inflate(0.2 * pen.em, 0.0);
                let points = [rect.x0, middle.x, rect.x1]
                    .into_iter()
                    .flat_map(|x| [(x, rect.y0), (x, rect.y1)]);
                points
                    .into_iter()
                    .all(|point| shape.contains(point.into()))
                    .then_some((pen, words, rect))
            });
        canvas.figure.fill(shape, slice.color);
        inside.map(|(pen, words, rect)| canvas.label_inside(&pen, &words, rect, slice.color));
        start += sweep;
    }

    let chosen = slices.iter().find(|slice| slice.is_chosen).map(|slice| slice.label.clone());
    let is_partial = chart.series.first().is_none_or(|series| series.values().any(|it| it < 0.0));
    let sum = |is_short| {
        (!format.is_percentage() && !is_partial).then(|| write(&format, total, None, is_short))
    };
    let sizes = [(2.0, false), (1.5, false), (1.5, true), (1.0, true)].into_iter();
    let in_hole = sizes.filter(|_| has_labels).find_map(|(factor, is_short)| {
        let pen = chart.pen.scaled(factor).bold();
        let words = pen.line(&chosen.clone().or_else(|| sum(is_short))?);
        (words.size.to_vec2().hypot() < 1.6 * hole).then_some((pen, words))
    });
    if let Some((pen, words)) = in_hole {
        canvas.write(
            &pen,
            &words,
            Rect::from_center_size(disc.center, words.size).origin(),
            pen.ink,
        );
    }
}

/// A slice whose straight edges stand `gap` back, so that the ground shows between it and its neighbours.
fn wedge(disc: Circle, hole: f64, start: f64, sweep: f64, gap: f64) -> BezPath {
    let opening = (sweep / 2.0).min(FRAC_PI_2).sin().max(1e-9);
    let gap = gap.min(0.25 * disc.radius * opening);
    let arc = |radius: f64| {
        let inset = if gap > 0.0 { (gap / radius).min(1.0).asin() } else { 0.0 };
        Arc::new(disc.center, (radius, radius), start + inset, sweep - 2.0 * inset, 0.0)
    };
    let (outer, inner) = (arc(disc.radius), arc(hole.max(gap / opening)).reversed());
    let mut path = outer.to_path(0.05);
    path.line_to(disc.center + Vec2::from_angle(inner.start_angle) * inner.radii.x);
    path.extend(inner.append_iter(0.05));
    path.close_path();
    path
}

impl<'a> List<'a> {
    /// The largest that fits with all its names whole, or else the smallest.
    fn fit(chart: &Chart<'a>, slices: &[Slice], room: Size) -> Self {
        let has_values = chart.layer.text(Field::DataLabels) != "off";
        let set = |(factor, lines): (f64, usize)| {
            let pen = chart
                .pen
                .scaled(factor.min(room.height / slices.len().max(1) as f64 / 1.25 / chart.pen.em));
            let value = |slice: &Slice| pen.bold().line(if has_values { &slice.label } else { "" });
            let values: Vec<Words> = slices.iter().map(value).collect();
            let besides = values.iter().map(|it| it.size.width).fold(0.0, f64::max) + 2.3 * pen.em;
            let name = |slice: &Slice| {
                let pen = if slice.is_chosen { &pen.bold() } else { &pen };
                pen.within(&slice.name, room.width - besides, lines, Align::Left)
            };
            let rows: Vec<[Words; 2]> =
                slices.iter().zip(values).map(|(it, value)| [name(it), value]).collect();
            let widest = rows.iter().map(|[name, _]| name.size.width).fold(0.0, f64::max);
            let height: f64 =
                rows.iter().map(|[name, value]| name.size.height.max(value.size.height)).sum();
            let count = 2.0 * rows.len().max(1) as f64;
            let padding = ((room.height - height) / count).clamp(0.0, 0.35 * pen.em);
            Self {
                pen,
                rows,
                padding,
                size: Size::new((widest + besides).min(room.width), height + count * padding),
            }
        };
        let is_whole = |list: &Self| {
            list.size.height <= room.height + 1.0 && list.rows.iter().all(|it| !it[0].is_cut)
        };
        let mut lists = [(0.95, 2), (0.8, 3), (0.68, 3)].into_iter().map(set);
        lists.find(is_whole).unwrap_or_else(|| set((0.75, 1)))
    }

    fn draw(&self, canvas: &mut Canvas, slices: &[Slice], corner: Point) {
        let (pen, mut top, right) = (&self.pen, corner.y, corner.x + self.size.width);
        for (slice, [name, value]) in slices.iter().zip(&self.rows) {
            if top > corner.y && self.padding > 0.15 * pen.em {
                let y = top.round() + pen.hairline() % 2.0 / 2.0;
                canvas.figure.rule((corner.x, y), (right, y), pen.hairline(), pen.faint());
            }
            top += self.padding;
            swatch(canvas, pen, Point::new(corner.x, top + value.size.height / 2.0), slice.color);
            canvas.write(pen, name, Point::new(corner.x + 1.1 * pen.em, top), pen.ink);
            canvas.write(pen, value, Point::new(right - value.size.width, top), pen.ink);
            if name.is_cut {
                canvas.note_shortened(&slice.name);
            }
            top += name.size.height.max(value.size.height) + self.padding;
        }
    }
}
