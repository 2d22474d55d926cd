//! A layer's text as paragraphs and runs, and the markup in which it is stored.
//!
//! Any text is valid: what is not markup stays as it was typed. Parsing takes linear time.
//! The editor has a reader of its own, which `web/src/generated/markup-cases.json` holds to this one.

mod attributes;
mod emphasis;
mod inline;
mod levels;
mod list;
mod write;

use std::ops::Range;

use serde::Serialize;

pub use self::{
    levels::Levels,
    list::{LEVEL_INDENT, ListItem},
    write::write,
};

/// Starts a new line in the same paragraph.
pub const LINE_BREAK: char = '\u{b}';

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Paragraph {
    /// The words, without markup or a list marker.
    pub text: String,
    /// Cover `text` in order, without gaps.
    pub spans: Vec<Span>,
    pub style: ParagraphStyle,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Span {
    pub range: Range<usize>,
    pub style: RunStyle,
}

/// What a run sets for itself. The rest comes from its layer.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct RunStyle {
    /// Heavier than `weight`, or than the layer's weight, as CSS `bolder` is.
    pub bold: bool,
    pub weight: Option<u16>,
    pub italic: bool,
    pub underline: bool,
    pub strike: bool,
    /// `#hex` or `{token.path}`, for the design system to resolve.
    pub color: Option<String>,
    /// A role such as `mono`, or a family.
    pub font: Option<String>,
    /// In pixels.
    pub size: Option<f64>,
    pub position: Option<Position>,
    pub link: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Position {
    Raised,
    Lowered,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ParagraphStyle {
    pub align: Option<Align>,
    /// The space above, in pixels.
    pub before: Option<f64>,
    /// The space below, in pixels.
    pub after: Option<f64>,
    /// A multiple of the font size.
    pub line_height: Option<f64>,
    /// Where its lines start, in pixels from the text's edge. A list item's spaces then count only for its level.
    pub indent: Option<f64>,
    /// Where its first line or its marker starts, in pixels from `indent`.
    pub first: Option<f64>,
    /// Of words without a size of their own, in percent of the layer's.
    pub size: Option<f64>,
    /// Of words without a colour of their own: `#hex` or `{token.path}`.
    pub color: Option<String>,
    /// What is drawn in place of `•`.
    pub bullet: Option<String>,
    /// A pattern such as `(a)`, in which the first of `1 a A i I` stands for the number.
    pub numbering: Option<String>,
    /// In percent of the first words' size.
    pub marker_size: Option<f64>,
    pub marker_color: Option<String>,
    pub list: Option<ListItem>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
    Justify,
}

impl Align {
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "left" => Some(Self::Left),
            "center" => Some(Self::Center),
            "right" => Some(Self::Right),
            "justify" => Some(Self::Justify),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Center => "center",
            Self::Right => "right",
            Self::Justify => "justify",
        }
    }
}

impl RunStyle {
    /// The weight that it is drawn in, on a layer of this weight.
    pub fn weight_over(&self, base: u16) -> u16 {
        match (self.bold, self.weight.unwrap_or(base)) {
            (false, weight) => weight,
            (true, ..350) => 400,
            (true, ..550) => 700,
            (true, _) => 900,
        }
    }
}

impl ParagraphStyle {
    /// A list item's bullet or number, as it is drawn.
    pub fn marker(&self) -> Option<String> {
        Some(match &self.list.as_ref()?.number {
            Some(digits) => list::numbered(digits, self.numbering.as_deref().unwrap_or("1.")),
            None => self.bullet.as_deref().unwrap_or("•").to_owned(),
        })
    }
}

pub fn parse(source: &str) -> Vec<Paragraph> {
    lines(source).map(read_line).collect()
}

fn read_line(line: &str) -> Paragraph {
    let (style, words) = split_line(line);
    let escaped = style.list.is_none().then(|| escaped_start(words, words == line)).flatten();
    Paragraph { style, ..inline::read(words, escaped) }
}

/// Splits `source` into paragraphs and reads no markup.
pub fn plain(source: &str) -> Vec<Paragraph> {
    let paragraph = |line| {
        let mut paragraph = Paragraph::default();
        paragraph.push(line, &RunStyle::default());
        paragraph
    };
    lines(source).map(paragraph).collect()
}

/// The words without markup or list markers, a line for each paragraph.
pub fn words(source: &str) -> String {
    parse(source).into_iter().map(|paragraph| paragraph.text).collect::<Vec<_>>().join("\n")
}

/// The source of a text that is to show its stars, underscores and list markers as they are.
pub(crate) fn escaped(text: &str) -> String {
    let escape = |line: &str| {
        if words(line) == line {
            return line.to_owned();
        }
        let mut line = line.replace('*', "\\*").replace('_', "\\_");
        if split_line(&line).0.list.is_some() {
            line.insert(line.len() - split_number(&line).2.len(), '\\');
        }
        line
    };
    lines(text).map(escape).collect::<Vec<_>>().join("\n")
}

/// The source with some attributes of its runs replaced. `replace` is given what each one means by itself.
pub(crate) fn with_run_attributes(
    source: &str,
    mut replace: impl FnMut(RunStyle) -> Option<String>,
) -> String {
    let rewrite = |line: &str| {
        let (words, mut rewritten) = (split_line(line).1, line.to_owned());
        let start = line.len() - words.len();
        for range in inline::run_attributes(words).into_iter().rev() {
            if let Some(new) = attributes::replaced(&words[range.clone()], &mut replace) {
                rewritten.replace_range(start + range.start..start + range.end, &new);
            }
        }
        rewritten
    };
    source.split_inclusive(['\n', '\r']).map(rewrite).collect()
}

/// The source of each paragraph.
pub fn lines(source: &str) -> impl Iterator<Item = &str> {
    source.split("\r\n").flat_map(|part| part.split(['\n', '\r']))
}

/// What the start of a line says about its paragraph, and the rest of the line.
pub fn split_line(line: &str) -> (ParagraphStyle, &str) {
    let (style, rest) = paragraph_style(line).unwrap_or((ParagraphStyle::default(), line));
    let (indent, digits, after) = split_number(rest);
    let words = after.strip_prefix(marker_signs(digits)).and_then(|rest| rest.strip_prefix(' '));
    let number = (!digits.is_empty()).then(|| digits.to_owned());
    let list = words.map(|_| ListItem { indent, number });
    (ParagraphStyle { list, ..style }, words.unwrap_or(rest))
}

fn paragraph_style(line: &str) -> Option<(ParagraphStyle, &str)> {
    let (attributes, rest) = line.strip_prefix("{:")?.split_once('}')?;
    Some((attributes::of_paragraph(attributes)?, rest))
}

/// The count of spaces that start `line`, the digits after them, and the rest.
fn split_number(line: &str) -> (usize, &str, &str) {
    let trimmed = line.trim_start_matches(' ');
    let (digits, rest) = trimmed.split_at(trimmed.bytes().take_while(u8::is_ascii_digit).count());
    (line.len() - trimmed.len(), digits, rest)
}

fn marker_signs(digits: &str) -> &'static [char] {
    match digits.len() {
        0 => &['-', '*', '•'],
        1..=3 => &['.'],
        _ => &[],
    }
}

/// Where the character is that would start a list or style the paragraph, but for the backslashes before it.
fn escaped_start(words: &str, starts_line: bool) -> Option<usize> {
    let (_, digits, after) = split_number(words);
    let (marker, style) = (after.trim_start_matches('\\'), words.trim_start_matches('\\'));
    if marker.strip_prefix(marker_signs(digits)).is_some_and(|rest| rest.starts_with(' ')) {
        Some(words.len() - marker.len())
    } else {
        (starts_line && paragraph_style(style).is_some()).then(|| words.len() - style.len())
    }
}

impl Paragraph {
    pub fn push(&mut self, text: &str, style: &RunStyle) {
        let start = self.text.len();
        self.text.push_str(text);
        match self.spans.last_mut() {
            Some(span) if span.style == *style => span.range.end = self.text.len(),
            _ if text.is_empty() => {}
            _ => self.spans.push(Span { range: start..self.text.len(), style: style.clone() }),
        }
    }
}
