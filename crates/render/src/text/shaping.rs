//! Shapes a paragraph and breaks it into lines.

use std::{borrow::Cow, collections::BTreeSet, ops::Range};

use easel_document::notation::markup::{Paragraph, RunStyle};
use parley::{
    Alignment, AlignmentOptions, BaseDirection, BreakReason, FontFamily, FontFamilyName,
    FontFeatures, FontStyle, FontWeight, IndentOptions, Layout, OverflowWrap, StyleProperty,
    WordBreak,
};
use unicode_script::{Script, UnicodeScript};

use super::{
    Align, TextSpec,
    indents::Indents,
    shown::{Hyphens, SOFT_HYPHEN, Shown},
};
use crate::fonts::{Fonts, Language, Needs, Shaper, Stack};

const EMOJI_PRESENTATION: char = '\u{fe0f}';
const TATWEEL: char = '\u{640}';
/// The shaper counts a paragraph's styles in 16 bits.
const MAX_STYLED_RANGES: usize = 10_000;
/// The size of raised and lowered letters, as a share of that of the words beside them.
const SCRIPT_SIZE: f32 = 0.65;
/// How many bytes may be shaped again to place one paragraph's hyphens. Each try settles a line at least.
const HYPHENATION_BUDGET: usize = 200_000;

/// What all the paragraphs of a text share.
pub(super) struct Setting<'a> {
    pub spec: &'a TextSpec,
    /// By which every length is shrunk to fit.
    pub scale: f32,
    pub stacks: &'a Stacks,
}

/// The families to try for a text.
pub(super) struct Stacks {
    main: Stack,
    /// One for each of the spec's `run_families`.
    of_runs: Vec<Stack>,
}

impl Stacks {
    pub fn new(spec: &TextSpec, fonts: &Fonts) -> Self {
        let needs = Needs::of(&(spec.text.clone() + &spec.levels));
        let of_runs = spec.run_families.iter().map(|(_, family)| fonts.stack(family, &needs));
        Self { main: fonts.stack(&spec.family, &needs), of_runs: of_runs.collect() }
    }

    pub fn use_system_fonts(&self) -> bool {
        self.of_runs.iter().chain([&self.main]).any(|stack| stack.uses_system)
    }
}

impl Setting<'_> {
    /// Before raising or lowering makes it smaller.
    pub fn size_of(&self, style: &RunStyle) -> f32 {
        style.size.map_or(self.spec.size.get(), |size| size as f32) * self.scale
    }

    pub fn tracking(&self) -> f32 {
        self.spec.tracking.get() * self.scale
    }

    pub fn align_of(&self, paragraph: &Paragraph) -> Align {
        paragraph.style.align.unwrap_or(self.spec.align)
    }

    /// Of the paragraph's words that state nothing, and of its line if it has no words.
    pub fn plain_style(&self, paragraph: &Paragraph) -> RunStyle {
        let size = paragraph.style.size.map(|it| f64::from(self.spec.size.get()) * it / 100.0);
        RunStyle { size, color: paragraph.style.color.clone(), ..RunStyle::default() }
    }

    pub fn marker_style(&self, paragraph: &Paragraph) -> RunStyle {
        let plain = self.plain_style(paragraph);
        let size = paragraph.spans.first().map_or(plain.size, |span| span.style.size);
        let share = paragraph.style.marker_size.map(|percent| percent / 100.0);
        let size = share.map(|it| it * size.unwrap_or(self.spec.size.get().into())).or(size);
        RunStyle { size, color: paragraph.style.marker_color.clone().or(plain.color), ..plain }
    }

    /// The marker of an item with stated indents, which is shaped apart from its words.
    pub fn marker(
        &self,
        paragraph: &Paragraph,
        shaper: &mut Shaper,
    ) -> Option<(Shown, Layout<()>)> {
        let words = paragraph.style.marker().filter(|_| Indents::are_stated(&paragraph.style))?;
        let mut marker = Paragraph::default();
        marker.push(&(words + " "), &self.marker_style(paragraph));
        let spec = TextSpec { text: String::new(), is_uppercase: false, ..self.spec.clone() };
        let shown = Shown::new(&marker, 0, &Setting { spec: &spec, ..*self }, &Hyphens::new());
        let mut layout = self.shaped(&shown, shaper);
        layout.break_all_lines(None);
        Some((shown, layout))
    }

    /// The shaper draws no soft hyphen, so each that ends a line is swapped for a real one, and the paragraph is shaped again.
    pub fn lines(
        &self,
        paragraph: &Paragraph,
        start: u32,
        indents: Indents,
        shaper: &mut Shaper,
    ) -> (Shown, Layout<()>) {
        let align = self.align_of(paragraph);
        let mut hyphens = Hyphens::new();
        let mut tries = HYPHENATION_BUDGET / paragraph.text.len().max(1);
        loop {
            let shown = Shown::new(paragraph, start, self, &hyphens);
            let layout = self.wrapped(&shown, align, indents, shaper);
            if !paragraph.text.contains(SOFT_HYPHEN)
                || !revise(&mut hyphens, &shown, &layout, tries > 0)
            {
                return (shown, layout);
            }
            tries = tries.saturating_sub(1);
        }
    }

    fn wrapped(
        &self,
        shown: &Shown,
        align: Align,
        indents: Indents,
        shaper: &mut Shaper,
    ) -> Layout<()> {
        let width = self.spec.width.get() - indents.margin();
        let mut layout = self.shaped(shown, shaper);
        if shown.marker_len > 0 {
            layout.break_all_lines(None);
            let clusters =
                layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters());
            let marker = clusters.filter(|cluster| cluster.text_range().start < shown.marker_len);
            let indent: f32 = marker.map(|cluster| cluster.advance()).sum();
            let hanging = IndentOptions { each_line: false, hanging: true };
            layout.set_text_indent(indent.min(width / 2.0), hanging);
        } else if indents.first != indents.rest {
            let options = IndentOptions { each_line: false, hanging: indents.first < indents.rest };
            layout.set_text_indent((indents.first - indents.rest).abs(), options);
        }
        let alignment = match align {
            Align::Left => Alignment::Left,
            Align::Center => Alignment::Center,
            Align::Right => Alignment::Right,
            Align::Justify => Alignment::Justify,
        };
        layout.set_alignment(alignment, AlignmentOptions::default());
        layout.break_all_lines(Some(width));
        layout
    }

    fn shaped(&self, Shown { text, spans, .. }: &Shown, shaper: &mut Shaper) -> Layout<()> {
        let spec = self.spec;
        let mut builder = shaper.layouts.ranged_builder(&mut shaper.fonts, text, 1.0, false);
        builder.set_base_direction(match spec.is_rtl {
            None => BaseDirection::Auto,
            Some(true) => BaseDirection::Rtl,
            Some(false) => BaseDirection::Ltr,
        });
        builder.push_default(families(&self.stacks.main.families));
        builder.push_default(StyleProperty::FontSize(self.size_of(&RunStyle::default())));
        builder.push_default(StyleProperty::FontWeight(FontWeight::new(spec.weight.into())));
        builder.push_default(StyleProperty::LetterSpacing(self.tracking()));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        // As in CSS, spaced letters do not join.
        builder.push_default(self.features(self.tracking() == 0.0));
        if Language::by_script(text) == Some(Language::Korean) {
            builder.push_default(StyleProperty::WordBreak(WordBreak::KeepAll));
        }

        for span in spans.iter().take(MAX_STYLED_RANGES) {
            let style = &span.style;
            let mut push = |property| builder.push(property, span.range.clone());
            push(StyleProperty::FontWeight(FontWeight::new(style.weight_over(spec.weight).into())));
            if style.italic {
                push(StyleProperty::FontStyle(FontStyle::Italic));
            }
            if style.size.is_some() || style.position.is_some() {
                let share = style.position.map_or(1.0, |_| SCRIPT_SIZE);
                push(StyleProperty::FontSize(self.size_of(style) * share));
            }
            let is_its_font = |(font, _): &(String, String)| Some(font) == style.font.as_ref();
            if let Some(index) = spec.run_families.iter().position(is_its_font) {
                push(families(&self.stacks.of_runs[index].families));
            }
        }
        if self.tracking() != 0.0 {
            for range in cursive_ranges(text).into_iter().take(MAX_STYLED_RANGES) {
                builder.push(StyleProperty::LetterSpacing(0.0), range.clone());
                builder.push(self.features(true), range);
            }
        }
        // The sans has plain forms of hearts and signs, which would win over the emoji that was asked for.
        let emoji_first = [&[Fonts::emoji_family()], self.stacks.main.families.as_slice()].concat();
        for (at, selector) in text.match_indices(EMOJI_PRESENTATION).take(MAX_STYLED_RANGES) {
            let start = text.floor_char_boundary(at.saturating_sub(1));
            builder.push(families(&emoji_first), start..at + selector.len());
        }
        builder.build(text)
    }

    fn features(&self, may_join: bool) -> StyleProperty<'static, ()> {
        let joins = u8::from(self.spec.ligatures && may_join);
        let features = format!(
            "\"liga\" {joins}, \"clig\" {joins}, \"calt\" {joins}, \"salt\" {}",
            u8::from(self.spec.alternates)
        );
        StyleProperty::FontFeatures(FontFeatures::Source(features.into()))
    }
}

/// Brings `hyphens` nearer to standing at the ends of lines and nowhere else. Returns whether it changed them.
fn revise(hyphens: &mut Hyphens, shown: &Shown, layout: &Layout<()>, may_add: bool) -> bool {
    let wrapped = layout.lines().filter(|line| line.break_reason() == BreakReason::Regular);
    let ends: BTreeSet<(u32, bool)> = wrapped
        .filter_map(|line| shown.text[..line.text_range().end].char_indices().last())
        .map(|(at, last)| (shown.offsets[at], last == SOFT_HYPHEN))
        .collect();
    let misplaced =
        hyphens.iter().find(|(at, is_drawn)| **is_drawn && !ends.contains(&(**at, false)));
    if let Some((&at, _)) = misplaced {
        // It did not fit. The lines after it end elsewhere now.
        hyphens.split_off(&at);
        hyphens.insert(at, false);
        return true;
    }
    let count = hyphens.len();
    hyphens.extend(ends.iter().filter(|(_, is_soft)| *is_soft && may_add).copied());
    hyphens.len() > count
}

/// The words of scripts whose letters join, which tracking would pull apart.
fn cursive_ranges(text: &str) -> Vec<Range<usize>> {
    use Script::*;
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for (at, character) in text.char_indices() {
        let script = if character == TATWEEL { Arabic } else { character.script() };
        let is_cursive = matches!(
            script,
            Arabic | Syriac | Nko | Mandaic | Mongolian | Phags_Pa | Adlam | Hanifi_Rohingya
        );
        let end = at + character.len_utf8();
        match ranges.last_mut() {
            Some(range) if range.end == at && (is_cursive || script == Inherited) => {
                range.end = end
            }
            _ if is_cursive => ranges.push(at..end),
            _ => {}
        }
    }
    ranges
}

fn families(names: &[String]) -> StyleProperty<'_, ()> {
    let names = names.iter().map(|name| FontFamilyName::Named(Cow::Borrowed(name.as_str())));
    StyleProperty::FontFamily(FontFamily::List(names.collect()))
}
