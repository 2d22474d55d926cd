//! Places the lines of shaped paragraphs, with their glyphs and carets.

use std::ops::Range;

use easel_document::notation::markup::{self, Levels, Paragraph, Position, RunStyle};
use kurbo::Rect;
use parley::{BreakReason, Layout};

use super::{
    Address, Align, Caret, Glyph, Instance, Line, Run, TextLayout, TextSpec, WebFont, addresses,
    indents::Indents,
    shaping::{Setting, Stacks},
    shown::{SOFT_HYPHEN, Shown},
};
use crate::fonts::Fonts;

const MAX_MISSING: usize = 8;
const LINE_HEIGHTS: (f32, f32) = (0.7, 3.0);

pub(super) fn typeset(spec: &TextSpec, scale: f32, stacks: &Stacks, fonts: &Fonts) -> TextLayout {
    let setting = &Setting { spec, scale, stacks };
    let result = TextLayout { size: f64::INFINITY, scale, ..TextLayout::default() };
    let mut typesetter = Typesetter { setting, fonts, result, space_after: None };
    let read = if spec.is_plain { markup::plain } else { markup::parse };
    let levels = Levels::parse(&spec.levels).unwrap_or_default();
    fonts.with_shaper(stacks.use_system_fonts(), |shaper| {
        let mut start = 0;
        for mut paragraph in read(&spec.text) {
            levels.apply(&mut paragraph);
            let plain = setting.plain_style(&paragraph);
            for style in paragraph.spans.iter_mut().map(|span| &mut span.style) {
                style.italic |= spec.is_italic;
                style.size = style.size.or(plain.size);
                style.color = style.color.take().or_else(|| plain.color.clone());
            }
            let marker = setting.marker(&paragraph, shaper);
            let marker_width = marker.as_ref().map(|(_, shaped)| shaped.full_width());
            let indents = Indents::new(&paragraph.style, marker_width, scale, spec.width.get());
            let (shown, shaped) = setting.lines(&paragraph, start, indents, shaper);
            let first_line = typesetter.result.lines.len();
            typesetter.append(&paragraph, &shown, &shaped, indents);
            if let Some(marker) = marker {
                let is_rtl = spec.is_rtl.unwrap_or(shaped.is_rtl());
                typesetter.add_marker(first_line, &marker, indents, is_rtl);
            }
            start = shown.offsets[shown.text.len()] + 1;
        }
    });
    let mut result = typesetter.result;
    if result.size.is_infinite() {
        result.size = setting.size_of(&RunStyle::default()).into();
    }
    result.lines.shrink_to_fit();
    result
}

struct Typesetter<'a> {
    setting: &'a Setting<'a>,
    fonts: &'a Fonts,
    result: TextLayout,
    /// Below the paragraph before, if there is one.
    space_after: Option<f64>,
}

/// Characters that are drawn as one: a letter with its marks, or a ligature.
struct Piece {
    text: Range<usize>,
    span: usize,
    glyphs: Vec<parley::Glyph>,
}

impl Typesetter<'_> {
    fn append(
        &mut self,
        paragraph: &Paragraph,
        shown: &Shown,
        shaped: &Layout<()>,
        indents: Indents,
    ) {
        let Setting { spec, scale, .. } = *self.setting;
        let style = &paragraph.style;
        let space = self.space_after.replace(style.after.unwrap_or(0.0));
        let space = space.map_or(0.0, |after| after + style.before.unwrap_or(0.0));
        let mut top = self.result.height() + space * f64::from(scale);
        let own =
            style.line_height.map(|times| (times as f32).clamp(LINE_HEIGHTS.0, LINE_HEIGHTS.1));
        let line_height = own.unwrap_or(spec.line_height.get());
        let size = self.setting.size_of(&RunStyle::default());
        // Every line sits where the main font puts it, so an emoji or another script does not push it down.
        let rise = shaped.root_span_metrics().map_or(0.7 * size, |main| main.ascent - main.descent);
        let baseline_of = |top: f64, tallest: f32| {
            (top + f64::from(tallest * line_height) / 2.0) as f32 + rise * (tallest / size) / 2.0
        };
        if shown.text.is_empty() {
            let share = match self.setting.align_of(paragraph) {
                Align::Justify if spec.is_rtl == Some(true) => 1.0,
                Align::Left | Align::Justify => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
            let start = if spec.is_rtl == Some(true) { 0.0 } else { indents.first };
            let x = start + (spec.width.get() - indents.first) * share;
            let carets = vec![Caret { offset: shown.offsets[0], x, advance: 0.0 }];
            let size = self.setting.size_of(&self.setting.plain_style(paragraph));
            let height = (size * line_height).into();
            return self.result.lines.push(Line {
                top,
                height,
                baseline: baseline_of(top, size),
                runs: Vec::new(),
                carets,
            });
        }
        self.result.width = self.result.width.max((shaped.full_width() + indents.margin()).into());
        let left = if shaped.is_rtl() { 0.0 } else { indents.margin() };
        let mut found = addresses::find(shown, spec.links_addresses);
        for line in shaped.lines() {
            let sizes = shown
                .spans_in(line.text_range())
                .iter()
                .map(|span| self.setting.size_of(&span.style));
            let tallest = sizes.reduce(f32::max).unwrap_or(size);
            let height = f64::from(tallest * line_height);
            let baseline = baseline_of(top, tallest);
            let (runs, carets) = self.line(&line, shown, left, baseline, &mut found);
            if line.break_reason() == BreakReason::Emergency && self.result.broken_word.is_none() {
                self.result.broken_word = Some(shown.word_at(line.text_range().end));
            }
            self.result.lines.push(Line { top, height, baseline, runs, carets });
            top += height;
        }
        self.result.addresses.extend(found);
    }

    /// Puts a marker before the words of the line with this index.
    fn add_marker(
        &mut self,
        index: usize,
        marker: &(Shown, Layout<()>),
        indents: Indents,
        is_rtl: bool,
    ) {
        let (shown, shaped) = marker;
        let Some(marks) = shaped.lines().next() else { return };
        let line = &self.result.lines[index];
        let (start, baseline) = (line.carets.first().map_or(0.0, |caret| caret.x), line.baseline);
        let room = indents.first - indents.marker;
        let left = if is_rtl { start + room - shaped.width() } else { start - room };
        let (runs, _) = self.line(&marks, shown, left, baseline, &mut []);
        self.result.lines[index].runs.splice(..0, runs);
    }

    /// Also gives each of `addresses` the boxes of its letters on this line.
    fn line(
        &mut self,
        line: &parley::Line<()>,
        shown: &Shown,
        left: f32,
        baseline: f32,
        addresses: &mut [Address],
    ) -> (Vec<Run>, Vec<Caret>) {
        let (mut runs, mut carets) = (Vec::new(), Vec::new());
        let mut x = left + line.metrics().inline_min_coord + line.metrics().offset;
        let end = line.text_range().end;
        let mut line_end = Some(Caret { offset: shown.offsets[end], x, advance: 0.0 });
        for run in line.runs() {
            let mut edge = x;
            for cluster in run.visual_clusters() {
                let (left, right) = (edge, edge + cluster.advance());
                let (before, after) = if run.is_rtl() { (right, left) } else { (left, right) };
                let text = cluster.text_range();
                if text.start >= shown.marker_len {
                    carets.push(Caret {
                        offset: shown.offsets[text.start],
                        x: before,
                        advance: after - before,
                    });
                }
                if text.end == end {
                    // The place after a break is on the next line.
                    line_end = line_end
                        .filter(|_| !cluster.is_hard_line_break())
                        .map(|end| Caret { x: after, ..end });
                }
                if let Some(address) = addresses::at(addresses, text.start) {
                    let size = run.font_size();
                    let (top, bottom) = (baseline - 0.8 * size, baseline + 0.25 * size);
                    let letter = Rect::new(left.into(), top.into(), right.into(), bottom.into());
                    address.letters.extend(Some(letter.abs()).filter(|it| !it.is_zero_area()));
                }
                edge = right;
            }
            for pieces in pieces_of(&run, shown).chunk_by(|a, b| a.span == b.span) {
                runs.push(self.run(&run, pieces, shown, &mut x, baseline));
            }
            x = edge;
        }
        carets.extend(line_end);
        carets.sort_by_key(|caret| caret.offset);
        carets.dedup_by_key(|caret| caret.offset);
        runs.shrink_to_fit();
        (runs, carets)
    }

    fn run(
        &mut self,
        shaped: &parley::Run<()>,
        pieces: &[Piece],
        shown: &Shown,
        pen: &mut f32,
        baseline: f32,
    ) -> Run {
        let (first, last) = (&pieces[0].text, &pieces[pieces.len() - 1].text);
        let range = first.start.min(last.start)..first.end.max(last.end);
        let x = *pen;
        let mut glyphs = Vec::with_capacity(pieces.len());
        let mut is_complete = true;
        for piece in pieces {
            let text =
                (piece.text.start - range.start) as u32..(piece.text.end - range.start) as u32;
            let characters = &shown.text[piece.text.clone()];
            for glyph in &piece.glyphs {
                is_complete &= glyph.id != 0;
                // A soft hyphen's empty glyph would split its word for readers of a PDF.
                let is_blank = characters.starts_with(SOFT_HYPHEN)
                    || (glyph.id == 0 && !self.note_missing(characters));
                if !is_blank {
                    glyphs.push(Glyph {
                        id: glyph.id,
                        x: *pen - x + glyph.x,
                        y: glyph.y,
                        advance: glyph.advance,
                        text: text.clone(),
                    });
                }
                *pen += glyph.advance;
            }
        }

        let style = &shown.spans[pieces[0].span].style;
        let size = self.setting.size_of(style);
        let baseline = match style.position {
            Some(Position::Raised) => baseline - 0.33 * size,
            Some(Position::Lowered) => baseline + 0.14 * size,
            None => baseline,
        };
        let metrics = shaped.font_metrics();
        let rule = |(offset, thickness): (f32, f32)| {
            Rect::new(
                x.into(),
                (baseline - offset).into(),
                (*pen).into(),
                (baseline - offset + thickness).into(),
            )
        };
        let underline =
            style.underline.then_some((metrics.underline_offset, metrics.underline_size));
        let strike =
            style.strike.then_some((metrics.strikethrough_offset, metrics.strikethrough_size));
        let synthesis = shaped.synthesis();
        let font = Instance {
            data: shaped.font().clone(),
            variations: synthesis
                .variation_settings()
                .iter()
                .map(|(tag, value)| (tag.to_be_bytes(), *value))
                .collect(),
            slant: synthesis.skew().map_or(0.0, |degrees| degrees.to_radians().tan()),
        };
        let spec = self.setting.spec;
        let is_ordinary = is_complete
            && !shaped.is_rtl()
            && font.slant == 0.0
            && spec.ligatures
            && !spec.alternates
            // A browser would not stretch the spaces.
            && !shown.is_justified;
        let face = self
            .fonts
            .face_of(&font.data)
            .filter(|face| is_ordinary && !face.info.variable && !face.is_colored);
        let mut run = Run {
            font,
            size: shaped.font_size(),
            x,
            baseline,
            text: shown.text[range].to_owned(),
            glyphs,
            color: style.color.clone(),
            rules: underline.into_iter().chain(strike).map(rule).collect(),
            ink: None,
            web_font: face
                .map(|face| WebFont { key: face.key.clone(), tracking: self.setting.tracking() }),
        };
        run.ink = run.measure_ink();
        if run.ink.is_some() {
            self.result.size = self.result.size.min(size.into());
        }
        run
    }

    /// Whether the characters are ones that a reader would miss.
    fn note_missing(&mut self, characters: &str) -> bool {
        let visible = characters
            .chars()
            .find(|character| !character.is_whitespace() && !character.is_control());
        let missing = &mut self.result.missing;
        missing.extend(
            visible.filter(|character| missing.len() < MAX_MISSING && !missing.contains(character)),
        );
        visible.is_some()
    }
}

/// From left to right.
fn pieces_of(run: &parley::Run<()>, shown: &Shown) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::with_capacity(run.len());
    for cluster in run.clusters() {
        let text = cluster.text_range();
        match pieces.last_mut() {
            _ if cluster.is_hard_line_break() => {}
            Some(ligature) if cluster.is_ligature_continuation() => ligature.text.end = text.end,
            _ => {
                let span = shown.span_at(text.start);
                pieces.push(Piece { text, span, glyphs: cluster.glyphs().collect() });
            }
        }
    }
    if run.is_rtl() {
        pieces.reverse();
    }
    pieces
}
