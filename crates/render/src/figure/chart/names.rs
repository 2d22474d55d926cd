//! The categories' names along the bottom of a plot.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use kurbo::{Affine, Point, Rect, Size};

use super::{Canvas, Chart, Highlight, Pen, axes::GAP, canvas::beside};
use crate::{figure::pen::Words, text::Align};

pub(super) struct Names<'a> {
    pen: Pen<'a>,
    /// With their categories.
    words: Vec<(usize, Words)>,
    /// Anticlockwise, in radians.
    turn: f64,
}

impl<'a> Names<'a> {
    /// Wraps them if that will do. Otherwise steps of a sequence such as dates are skipped, and other names are turned.
    pub fn fit(chart: &Chart<'a>, pitch: f64, most_height: f64) -> Self {
        let set = |pen: &Pen<'a>, index: usize, width: f64, lines: usize| {
            let is_chosen = chart.highlight == Highlight::Category(index);
            let pen = if is_chosen { &pen.bold() } else { pen };
            (index, pen.within(&chart.categories[index], width, lines, Align::Center))
        };
        let all = 0..chart.categories.len();
        let is_sequence = chart.is("line")
            || chart.is("area")
            || chart
                .categories
                .iter()
                .all(|it| it.len() < 12 && it.contains(|it: char| it.is_ascii_digit()));
        for factor in [0.9, 0.8, 0.7].into_iter().take(if is_sequence { 2 } else { 3 }) {
            let pen = chart.pen.scaled(factor);
            let lines = ((most_height / (1.2 * pen.em)) as usize).clamp(1, 4);
            let whole = |index| {
                Some(set(&pen, index, pitch - 0.5 * pen.em, lines)).filter(|it| !it.1.is_cut)
            };
            if let Some(words) = all.clone().map(whole).collect() {
                return Self { pen, words, turn: 0.0 };
            }
        }
        let room = pitch / chart.pen.em;
        if !is_sequence && room >= 0.55 {
            let (turn, factor) =
                if room >= 1.1 { (FRAC_PI_4, room / 1.6) } else { (FRAC_PI_2, room * 0.9) };
            let pen = chart.pen.scaled(factor.min(0.8));
            let length = most_height / turn.sin() - pen.em;
            return Self { words: all.map(|it| set(&pen, it, length, 1)).collect(), pen, turn };
        }
        let pen = chart.pen.scaled(0.85);
        let longest = chart.categories.iter().max_by_key(|it| it.len()).map_or("", String::as_str);
        let width = pen.line(longest).size.width.min(9.0 * pen.em) + 0.3 * pen.em;
        let step = ((width + pen.em) / pitch).ceil().max(1.0) as usize;
        let chosen = all.clone().filter(|it| chart.highlight == Highlight::Category(*it));
        let shown = chosen.chain(all.step_by(step));
        Self { words: shown.map(|it| set(&pen, it, width, 3)).collect(), pen, turn: 0.0 }
    }

    pub fn widest(&self) -> f64 {
        self.words.iter().map(|(_, words)| words.size.width).fold(0.0, f64::max)
    }

    /// The plot that leaves room for them, below it and to the left of its first categories.
    pub fn inside(&self, mut plot: Rect, canvas: &Canvas, pitch: f64) -> Rect {
        let (sin, cos) = self.turn.sin_cos();
        let height = |Size { width, height }| {
            if sin > 0.0 { width * sin + height * cos / 2.0 } else { height }
        };
        let highest = self.words.iter().map(|(_, words)| height(words.size)).fold(0.0, f64::max);
        plot.y1 -= highest + GAP * self.pen.em;
        for (index, Words { size, .. }) in self.words.iter().filter(|_| sin > 0.0) {
            let reach = size.width * cos + size.height * sin / 2.0;
            plot.x0 = plot.x0.max(canvas.room.x0 + reach - 0.8 * (*index as f64 + 0.5) * pitch);
        }
        plot
    }

    pub fn draw(&self, chart: &Chart, canvas: &mut Canvas, top: f64, x_of: impl Fn(usize) -> f64) {
        let (pen, gap) = (&self.pen, GAP * self.pen.em);
        canvas.parts.names = Some((pen.em, self.turn));
        for (index, words) in &self.words {
            let foot = Point::new(x_of(*index), top + gap);
            if self.turn > 0.0 {
                let corner = beside(foot, (-1.0, 0.0), 0.0, words.size).origin();
                let turn = Affine::rotate_about(-self.turn, foot);
                canvas.figure.texts.push(pen.place(&words.layout, corner, pen.ink, turn));
            } else {
                canvas.label(
                    pen,
                    words,
                    pen.ink,
                    [canvas.nudged(beside(foot, (0.0, 1.0), 0.0, words.size))],
                );
            }
            if words.is_cut {
                canvas.note_shortened(&chart.categories[*index]);
            }
        }
        let has_digits = |name: &&String| name.contains(|it: char| it.is_ascii_digit());
        if self.words.len() < chart.categories.len() && chart.is("column") {
            chart
                .categories
                .iter()
                .find(|it| !has_digits(it))
                .inspect(|it| canvas.note_shortened(it));
        }
    }
}
