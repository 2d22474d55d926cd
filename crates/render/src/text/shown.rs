//! A paragraph's characters as they are shaped: with its list marker, and with a hyphen where a line ends at a soft one.

use std::{collections::BTreeMap, ops::Range};

use easel_document::notation::markup::{LINE_BREAK, Paragraph, RunStyle, Span};

use super::{Align, indents::Indents, shaping::Setting};

pub(super) const SOFT_HYPHEN: char = '\u{ad}';
/// Justifying does not stretch it.
const THIN_SPACE: &str = "\u{2009}";

/// For a soft hyphen's offset in the words: whether it is drawn, or else left out so that no line ends there.
pub(super) type Hyphens = BTreeMap<u32, bool>;

#[derive(Default)]
pub(super) struct Shown {
    pub text: String,
    /// Cover `text` in order, without gaps.
    pub spans: Vec<Span>,
    /// The length in bytes of the list marker that `text` starts with, or 0.
    pub marker_len: usize,
    pub is_justified: bool,
    /// For each byte of `text` and for its end, the UTF-16 offset in the layer's words.
    pub offsets: Vec<u32>,
}

fn ends_a_syllable(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '\u{300}'..='\u{34e}')
}

impl Shown {
    /// `start` is the paragraph's offset in the layer's words.
    pub fn new(paragraph: &Paragraph, start: u32, setting: &Setting, hyphens: &Hyphens) -> Self {
        let is_justified = setting.align_of(paragraph) == Align::Justify;
        let mut shown = Self { is_justified, ..Self::default() };
        let style = &paragraph.style;
        if let Some(item) = style.list.as_ref().filter(|_| !Indents::are_stated(style)) {
            let space = if is_justified { THIN_SPACE } else { " " };
            // The indent keeps the layer's size, so that items of one level line up.
            shown.text = space.repeat(item.indent);
            shown.close_span(RunStyle::default());
            shown.text += &style.marker().unwrap_or_default();
            shown.text += &space.repeat(if item.number.is_some() { 1 } else { 2 });
            shown.marker_len = shown.text.len();
            shown.offsets.resize(shown.marker_len, start);
            shown.close_span(setting.marker_style(paragraph));
        }
        let mut offset = start;
        for span in &paragraph.spans {
            for character in paragraph.text[span.range.clone()].chars() {
                let drawn = match character {
                    LINE_BREAK => Some('\n'),
                    // One that follows no letter means nothing, and a row of them stalls the shaper.
                    SOFT_HYPHEN if !shown.text.ends_with(ends_a_syllable) => None,
                    SOFT_HYPHEN if let Some(is_drawn) = hyphens.get(&offset) => {
                        is_drawn.then_some('-')
                    }
                    // Fonts have no glyph for a tab.
                    _ if character.is_ascii_control() => Some(' '),
                    _ if setting.spec.is_uppercase => {
                        shown.text.extend(character.to_uppercase());
                        None
                    }
                    _ => Some(character),
                };
                shown.text.extend(drawn);
                shown.offsets.resize(shown.text.len(), offset);
                offset += character.len_utf16() as u32;
            }
            shown.close_span(span.style.clone());
        }
        shown.offsets.push(offset);
        shown
    }

    fn close_span(&mut self, style: RunStyle) {
        let range = self.spans.last().map_or(0, |span| span.range.end)..self.text.len();
        match self.spans.last_mut() {
            Some(span) if span.style == style => span.range.end = range.end,
            _ if range.is_empty() => {}
            _ => self.spans.push(Span { range, style }),
        }
    }

    /// The index of the span that holds this byte.
    pub fn span_at(&self, byte: usize) -> usize {
        self.spans.partition_point(|span| span.range.end <= byte)
    }

    /// The spans of a line. An empty line has the style of the break before it.
    pub fn spans_in(&self, line: Range<usize>) -> &[Span] {
        let last = line.end.saturating_sub(1);
        self.spans.get(self.span_at(line.start.min(last))..=self.span_at(last)).unwrap_or_default()
    }

    /// The word that has a letter on each side of this byte, cut short if it is long.
    pub fn word_at(&self, byte: usize) -> String {
        let start =
            self.text[..byte].trim_end_matches(|letter: char| !letter.is_whitespace()).len();
        let letters = self.text[start..].chars().take_while(|letter| !letter.is_whitespace());
        letters.filter(|letter| *letter != SOFT_HYPHEN).take(60).collect()
    }
}
