//! Whether a text can be read among its neighbours.

use easel_document::{Field, Layer, notation::color::Rgba};
use kurbo::{Point, Rect};

use super::{
    Stack, Warning,
    WarningCode::{HiddenText, LowContrast, TextOverlap},
    placed::{Placed, PlacedText, Seen},
};
use crate::Artwork;

/// WCAG's ratios for ordinary and for large text.
const SMALL_TEXT_CONTRAST: f64 = 4.5;
const LARGE_TEXT_CONTRAST: f64 = 3.0;
const INVISIBLE_CONTRAST: f64 = 1.1;
const MIN_READABLE_SIZE: f64 = 5.0;
/// Text that is fainter than this is a watermark, which is meant to lie under other text.
const WATERMARK_OPACITY: f64 = 0.25;
const MAX_RUNS_COMPARED: usize = 64;
const NEARLY_OPAQUE: u8 = 242;

/// A point on a text, and the text's colour there.
#[derive(Clone, Copy)]
struct Sample {
    point: Point,
    color: Rgba,
}

impl<'a> Artwork<'a> {
    pub(super) fn legibility_warnings(self, stack: &Stack<'a>, index: usize) -> Vec<Warning> {
        let placed = &stack.layers[index];
        let Some(text) = placed.text(self).filter(|text| !text.runs.is_empty()) else {
            return Vec::new();
        };
        let is_near = |other: &&Placed| other.bounds.overlaps(placed.bounds);
        let (below, reaches_the_ground) = stack.below(index);
        let below: Vec<&Placed> = below.filter(is_near).collect();
        let above: Vec<&Placed> = stack.above(index).filter(is_near).collect();
        let samples = samples(text, placed.opacity());

        if let Some(hidden) = self.hidden(placed, text, &samples, &above) {
            return vec![hidden];
        }
        let artboard = self.document.artboard_of(placed.layer.id());
        let ground = artboard.map(|artboard| self.grounds_of(artboard)).unwrap_or_default();
        let ground: Vec<&Placed> = ground.iter().filter(is_near).collect();
        let contrast = self.contrast(placed, text, &samples, [&below, &ground], reaches_the_ground);
        contrast.into_iter().chain(self.overlap(placed, text, &[below, ground].concat())).collect()
    }

    fn hidden(
        self,
        placed: &Placed,
        text: &PlacedText,
        samples: &[Sample],
        above: &[&Placed],
    ) -> Option<Warning> {
        let warn = |why: &str| {
            Warning::new(HiddenText, placed.layer, format!("nobody can see this text: {why}"))
        };
        if samples.iter().all(|sample| sample.color.opacity() < 0.02) {
            return Some(warn("it is transparent"));
        }
        if text.size < MIN_READABLE_SIZE {
            return Some(warn(&format!("it is only {:.0} px high", text.size)));
        }
        if samples.iter().all(|sample| placed.is_masked_at(sample.point, self)) {
            return Some(warn("its clip hides it"));
        }
        let covers = |other: &&&Placed, point: Point| match other.paint_at(point, self) {
            Some(Seen::Color(color)) => color.a >= NEARLY_OPAQUE,
            Some(Seen::Unknown { is_opaque }) => is_opaque,
            None => false,
        };
        let covered: Vec<&Layer> = samples
            .iter()
            .filter_map(|sample| {
                Some(above.iter().find(|other| covers(other, sample.point))?.layer)
            })
            .collect();
        let cover = *covered.first()?;
        let warning = if covered.len() == samples.len() {
            warn(&format!("{:?} covers it", cover.id()))
        } else {
            Warning::new(
                HiddenText,
                placed.layer,
                format!("{:?} covers part of this text", cover.id()),
            )
        };
        Some(warning.because_of(Some(cover)))
    }

    fn contrast(
        self,
        placed: &Placed,
        text: &PlacedText,
        samples: &[Sample],
        [below, ground]: [&[&Placed]; 2],
        reaches_the_ground: bool,
    ) -> Option<Warning> {
        let layer = placed.layer;
        // A shadow or a blend changes what the letters stand against.
        if layer.text(Field::Blend) != "normal"
            || matches!(layer.text(Field::Shadow), "text" | "content")
        {
            return None;
        }
        let canvas =
            self.document.artboards().next().is_none().then(|| self.canvas_color()).flatten();
        let grounds: Vec<&Placed> = [placed]
            .into_iter()
            .chain(below.iter().copied())
            .chain(ground.iter().copied().filter(|_| reaches_the_ground))
            .collect();
        let mut measured: Vec<(f64, Rgba, Rgba, Option<&Layer>)> = Vec::new();
        for Sample { point, color } in samples {
            let ground = self.ground_at(*point, &grounds, canvas.filter(|_| reaches_the_ground));
            measured.extend(ground.map(|(ground, from)| {
                (color.over(ground).contrast(ground), color.over(ground), ground, from)
            }));
        }
        measured.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A thin line that crosses one sample does not make a text hard to read.
        let (ratio, color, ground, from) = *measured.get(samples.len() / 5)?;
        let is_bold = layer.text(Field::Weight) >= "700";
        let needed = if text.size >= 24.0 || (is_bold && text.size >= 18.5) {
            LARGE_TEXT_CONTRAST
        } else {
            SMALL_TEXT_CONTRAST
        };
        let is_invisible = measured.len() == samples.len()
            && measured.last().is_some_and(|best| best.0 < INVISIBLE_CONTRAST);
        let colors = format!("{} on {}", color.to_hex(), ground.to_hex());
        let warning = if is_invisible {
            Warning::new(HiddenText, layer, format!("nobody can see this text: it is {colors}"))
        } else if ratio < needed {
            let ratio = (ratio * 10.0).floor() / 10.0;
            Warning::new(
                LowContrast,
                layer,
                format!(
                    "{colors} has a contrast of {ratio}:1, and text of this size needs {needed}:1"
                ),
            )
        } else {
            return None;
        };
        Some(warning.because_of(from.filter(|from| from.id() != layer.id())))
    }

    /// The colour that the layers make together at a point, nearest first, and the nearest that paints there.
    fn ground_at<'l>(
        self,
        point: Point,
        layers: &[&Placed<'l>],
        canvas: Option<Rgba>,
    ) -> Option<(Rgba, Option<&'l Layer>)> {
        let own = layers.first().and_then(|placed| placed.ground_at(point, self));
        if let Some(own) = own.filter(|own| own.a == 255) {
            return Some((own, None));
        }
        let (mut seen, mut nearest) = (own.unwrap_or(Rgba::WHITE.with_alpha(0)), None);
        for placed in layers {
            match placed.paint_at(point, self) {
                Some(Seen::Color(color)) if color.a > 0 => seen = seen.over(color),
                Some(Seen::Unknown { .. }) => return None,
                _ => continue,
            }
            nearest = nearest.or(Some(placed.layer));
            if seen.a == 255 {
                return Some((seen, nearest));
            }
        }
        Some((seen.over(canvas.filter(|canvas| canvas.a == 255)?), nearest))
    }

    /// Reported on the upper of the two texts.
    fn overlap(self, placed: &Placed, text: &PlacedText, below: &[&Placed]) -> Option<Warning> {
        let solid_runs = |placed: &Placed, text: &PlacedText| -> Vec<Rect> {
            let runs = text
                .runs
                .iter()
                .filter(|(_, color)| color.opacity() * placed.opacity() >= WATERMARK_OPACITY);
            runs.take(MAX_RUNS_COMPARED).map(|(letters, _)| *letters).collect()
        };
        let mine = solid_runs(placed, text);
        let other = below.iter().filter(|other| other.has_text()).find(|other| {
            other.text(self).is_some_and(|theirs| {
                // Compared in each one's own axes, so that a rotated text is not mistaken for the box around it.
                let to_mine = text.to_canvas.inverse() * theirs.to_canvas;
                let meets = |a: Rect, b: Rect| a.intersect(b).size().min_side() > 1.0;
                solid_runs(other, theirs).into_iter().any(|their_run| {
                    mine.iter().any(|my_run| {
                        meets(*my_run, to_mine.transform_rect_bbox(their_run))
                            && meets(their_run, to_mine.inverse().transform_rect_bbox(*my_run))
                    })
                })
            })
        })?;
        Some(
            Warning::new(
                TextOverlap,
                placed.layer,
                format!("the text runs into that of {:?}", other.layer.id()),
            )
            .because_of(Some(other.layer)),
        )
    }
}

fn samples(text: &PlacedText, opacity: f64) -> Vec<Sample> {
    text.samples().map(|(point, color)| Sample { point, color: color.faded(opacity) }).collect()
}
