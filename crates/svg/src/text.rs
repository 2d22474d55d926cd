//! An SVG's text as text layers. Each is set, and kept only if its glyphs come where the SVG has them.

use easel_document::{
    Field, Layer, Measure,
    notation::markup::{self, Paragraph, RunStyle},
};
use easel_picture::parts::{Family, Run};
use easel_render::TextMeasure;
use kurbo::{Affine, Point, Rect, Size, Vec2};

use crate::{
    frame::{Frame, Orientation},
    piece::{Row, hex},
    report::Outlined,
    tidy,
};

const MAX_BYTES: usize = 20_000;
const MAX_FONT_NAME_BYTES: usize = 200;
const SIZES: (f64, f64) = (4.0, 10_000.0);
const LINE_HEIGHT: f64 = 1.2;
const ALIGNMENTS: [&str; 3] = ["left", "center", "right"];
/// How far a glyph may be out of place, in font sizes.
const MAX_SHIFT: f64 = 0.08;

/// One layer for all the lines if that fits them, or else one for each line, or for each run.
pub fn rows(runs: &[Run], transform: Affine, measure: TextMeasure) -> Result<Vec<Row>, Outlined> {
    if runs.iter().any(|run| run.family == Family::Embedded) {
        return Err(Outlined::EmbeddedFont);
    }
    let is_even = |it: &Orientation| ((it.scale.x / it.scale.y).abs() - 1.0).abs() < 0.02;
    let orientation = Orientation::of(transform).filter(is_even).ok_or(Outlined::Stretched)?;
    let setter = Setter { measure, transform, orientation, scale: orientation.scale.x.abs() };
    let lines = lines(runs);
    if let Some(row) = setter.row(&lines) {
        return Ok(vec![row]);
    }
    let of_line = |line: &&[Run]| {
        let inked = || line.iter().filter(|run| !run.glyphs.is_empty());
        // A layer for each letter is no text to edit.
        let has_words = inked().any(|run| run.glyphs.len() > 1);
        let apart = || {
            inked()
                .map(|run| has_words.then(|| setter.row(&[std::slice::from_ref(run)]))?)
                .collect()
        };
        setter.row(&[line]).map(|row| vec![row]).or_else(apart)
    };
    let rows: Option<Vec<Vec<Row>>> = lines.iter().map(of_line).collect();
    Ok(rows.ok_or(Outlined::Spacing)?.concat())
}

/// Runs that follow each other on one baseline.
fn lines(runs: &[Run]) -> Vec<&[Run]> {
    let mut starts = Vec::new();
    let mut baseline = f64::INFINITY;
    for (index, run) in runs.iter().enumerate() {
        if let Some([_, y]) =
            run.glyphs.first().filter(|[_, y]| (y - baseline).abs() > 0.02 * run.size)
        {
            starts.push(index);
            baseline = *y;
        }
    }
    starts.push(runs.len());
    starts.array_windows().map(|[start, end]| &runs[*start..*end]).collect()
}

struct Setter<'a> {
    measure: TextMeasure<'a>,
    transform: Affine,
    orientation: Orientation,
    /// Pixels for each of the text's units.
    scale: f64,
}

impl Setter<'_> {
    fn row(&self, lines: &[&[Run]]) -> Option<Row> {
        let runs = || lines.iter().copied().flatten();
        let main = runs().max_by_key(|run| (run.family != Family::Fallback, run.glyphs.len()))?;
        let size = main.size * self.scale;
        if runs().map(|run| run.words.len()).sum::<usize>() > MAX_BYTES || size > SIZES.1 {
            return None;
        }
        let origins = |line: &&[Run]| {
            let glyphs = line.iter().flat_map(|run| &run.glyphs);
            left_to_right(glyphs.map(|[x, y]| Point::new(x * self.scale, y * self.scale)).collect())
        };
        let wanted: Vec<Vec<Point>> = lines.iter().map(origins).collect();
        let is_italic = runs().all(|run| run.face.italic);
        let mut row = self.style(main, runs().map(|run| run.glyphs.len()).sum())?;
        row.set_if(is_italic, "italic", true);
        let largest = runs().map(|run| run.size * self.scale).fold(0.0, f64::max);
        let least_gap = gaps(&wanted)?.into_iter().map(|gap| gap / largest).reduce(f64::min);
        let line_height = least_gap.unwrap_or(LINE_HEIGHT).clamp(0.7, 3.0);
        row.set("lineHeight", (line_height * 1e4).floor() / 1e4);

        let mut paragraphs: Vec<_> =
            lines.iter().map(|line| self.paragraph(line, main, is_italic)).collect();
        row.set("text", markup::write(&paragraphs));
        if lines.len() > 1 {
            let gaps = gaps(&wanted)?.into_iter().zip(gaps(&self.origins(&row))?);
            for (paragraph, (wanted, set)) in paragraphs[1..].iter_mut().zip(gaps) {
                paragraph.style.before = Some(tidy(wanted - set)).filter(|space| *space > 0.05);
            }
            row.set("text", markup::write(&paragraphs));
        }
        let layer = layer_of(&row);
        let room = Size::new(self.measure.width(&layer), self.measure.height(&layer));
        row.set("w", room.width);

        // Some programs centre lines by placing each, and then state no anchor.
        let stated = ALIGNMENTS[(main.anchor * 2.0) as usize];
        let others = ALIGNMENTS.into_iter().filter(|it| *it != stated && lines.len() > 1);
        [stated].into_iter().chain(others).find_map(|alignment| {
            row.set("align", alignment);
            let shift = common_shift(&self.origins(&row), &wanted, (MAX_SHIFT * size).max(0.4))?;
            Some(self.placed(&row, Rect::from_origin_size(shift.to_point(), room)))
        })
    }

    fn style(&self, main: &Run, glyphs: usize) -> Option<Row> {
        let mut row = Row::of_kind("text");
        let size = main.size * self.scale;
        let whole = size.round().max(SIZES.0);
        row.set("fontSize", whole);
        // `fontSize` is drawn in whole pixels, and a line of the rounded size would be longer or shorter.
        let needs_fraction = (size - whole).abs() * glyphs as f64 > 0.5;
        row.set_if(
            needs_fraction,
            "levels",
            format!("size={}%", tidy(100.0 * size / whole).max(1.0)),
        );
        let font = self.font(&main.family).unwrap_or_else(|| "sans".to_owned());
        row.set("font", Some(font).filter(|it| it.len() <= MAX_FONT_NAME_BYTES)?);
        row.set("weight", weight_of(main).to_string());
        row.set("fg", hex(main.color));
        let tracking = tidy(main.letter_spacing * self.scale).clamp(-100.0, 400.0);
        row.set_if(tracking != 0.0, "tracking", tracking);
        row.set("valign", "top");
        row.set("pad", 0);
        row.set("wrapText", false);
        row.set("clipText", false);
        Some(row)
    }

    /// A generic family goes by its role, unless the brand has another font for that.
    fn font(&self, family: &Family) -> Option<String> {
        let Family::Named(name) = family else { return None };
        let role = match name.as_str() {
            "sans-serif" => "sans",
            "serif" => "display",
            "monospace" => "mono",
            _ => return Some(name.clone()),
        };
        let drawn = self.measure.drawn_family(name);
        Some(if self.measure.drawn_family(role) == drawn { role.to_owned() } else { drawn })
    }

    fn paragraph(&self, line: &[Run], main: &Run, is_italic: bool) -> Paragraph {
        let last = line.iter().rposition(|run| !run.glyphs.is_empty()).unwrap_or_default();
        let mut paragraph = Paragraph::default();
        for (index, run) in line[..=last].iter().enumerate() {
            let words = if index == 0 { run.words.trim_start() } else { &run.words };
            let style = RunStyle {
                weight: Some(weight_of(run)).filter(|it| *it != weight_of(main)),
                italic: run.face.italic && !is_italic,
                underline: run.underline,
                strike: run.strike,
                color: (run.color != main.color).then(|| hex(run.color)),
                font: self.font(&run.family).filter(|_| run.family != main.family),
                size: (run.size != main.size).then(|| tidy(run.size * self.scale)),
                ..RunStyle::default()
            };
            paragraph.push(if index == last { words.trim_end() } else { words }, &style);
        }
        paragraph
    }

    fn origins(&self, row: &Row) -> Vec<Vec<Point>> {
        self.measure.glyph_origins(&layer_of(row)).into_iter().map(left_to_right).collect()
    }

    /// `room` is where the row's box must lie, in pixels along the text's own axes.
    fn placed(&self, style: &Row, room: Rect) -> Row {
        let center = self.transform * Affine::scale(1.0 / self.scale) * room.center();
        let size = room.size() + Size::new(0.0, 1.0);
        let frame = Frame::centered(center, size, self.orientation.degrees);
        let mut row = frame.row("text");
        row.0.extend(style.0.clone());
        self.orientation.write_flips(&mut row);
        // The box lies on whole pixels, so the insets take up what is left.
        let rest = frame.to_canvas().inverse() * center - size.to_rect().center();
        let Vec2 { x: across, y: down } = self.orientation.scale;
        let (x, y) = (rest.x * across.signum(), rest.y * down.signum() + 0.5);
        row.set("textInset", [y, -x, -y, x].map(tidy).to_vec());
        row
    }
}

fn weight_of(run: &Run) -> u16 {
    (run.face.weight.clamp(100, 900) + 50) / 100 * 100
}

fn layer_of(row: &Row) -> Layer {
    let fields = row.0.iter();
    Layer::unplaced(
        fields.filter_map(|(name, it)| Some((Field::named(name).ok()?, it.clone().into()))),
    )
}

fn left_to_right(mut origins: Vec<Point>) -> Vec<Point> {
    origins.sort_by(|a, b| a.x.total_cmp(&b.x));
    origins
}

/// From each baseline to the next.
fn gaps(lines: &[Vec<Point>]) -> Option<Vec<f64>> {
    lines.array_windows().map(|[a, b]| Some(b.first()?.y - a.first()?.y)).collect()
}

/// What takes all the glyphs that were set to where they are wanted, within `tolerance`.
fn common_shift(set: &[Vec<Point>], wanted: &[Vec<Point>], tolerance: f64) -> Option<Vec2> {
    let mut shifts = Vec::new();
    for (set, wanted) in set.iter().zip(wanted) {
        shifts.extend([*wanted.first()? - *set.first()?, *wanted.last()? - *set.last()?]);
        // Otherwise one of the two has a ligature.
        if set.len() == wanted.len() {
            shifts.extend(set.iter().zip(wanted).map(|(set, wanted)| *wanted - *set));
        }
    }
    let each = shifts.into_iter().map(|it| Rect::from_origin_size(it.to_point(), Size::ZERO));
    let range = each.reduce(|a, b| a.union(b))?;
    let fits = set.len() == wanted.len() && range.size().max_side() <= 2.0 * tolerance;
    fits.then(|| range.center().to_vec2())
}
