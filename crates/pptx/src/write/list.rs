//! Lists: their levels, indents, bullets and numbers.

use easel_document::{
    Field,
    notation::markup::{Paragraph, RunStyle},
};

use super::{
    Writer,
    paragraph::TextStyle,
    theme::face,
    xml::{Element, el, percent, val},
};

pub const LEVELS: [&str; 9] = [
    "a:lvl1pPr",
    "a:lvl2pPr",
    "a:lvl3pPr",
    "a:lvl4pPr",
    "a:lvl5pPr",
    "a:lvl6pPr",
    "a:lvl7pPr",
    "a:lvl8pPr",
    "a:lvl9pPr",
];

pub enum Marker {
    None,
    Bullet(String),
    /// PowerPoint counts on from `start` while items have the same scheme and the same start.
    Number {
        scheme: String,
        start: u32,
    },
    /// One that PowerPoint cannot make, which is written as text.
    Words(String),
}

/// Lists start at the level `outermost`, since in many templates the first has no marker.
pub fn level_of(paragraph: &Paragraph, outermost: usize) -> usize {
    paragraph.style.list.as_ref().map_or(0, |it| (outermost + it.level()).min(LEVELS.len() - 1))
}

/// Follows PowerPoint's counting, since Easel draws numbers as they are written.
#[derive(Default)]
pub struct Numbering {
    /// For each level: the scheme, the start and the next number.
    counts: [Option<(String, u32, u32)>; LEVELS.len()],
}

impl Numbering {
    pub fn marker(&mut self, paragraph: &Paragraph) -> Marker {
        let (style, level) = (&paragraph.style, level_of(paragraph, 0));
        let before = self.counts[level].take();
        self.counts[level..].fill(None);
        let Some((item, drawn)) = style.list.as_ref().zip(style.marker()) else {
            return Marker::None;
        };
        let Some(digits) = &item.number else {
            return if drawn.chars().count() == 1 {
                Marker::Bullet(drawn)
            } else {
                Marker::Words(drawn)
            };
        };
        let scheme = scheme_of(style.numbering.as_deref().unwrap_or("1."));
        let number = digits.parse::<u32>().ok().filter(|_| !digits.starts_with('0'));
        let Some((scheme, number)) = scheme.zip(number) else { return Marker::Words(drawn) };
        let start = match before.filter(|it| it.0 == scheme) {
            Some((_, start, next)) if next == number => start,
            Some((_, start, _)) if start == number => return Marker::Words(drawn),
            _ => number,
        };
        self.counts[level] = Some((scheme.clone(), start, number + 1));
        Marker::Number { scheme, start }
    }
}

fn scheme_of(pattern: &str) -> Option<String> {
    let numerals =
        [('1', "arabic"), ('a', "alphaLc"), ('A', "alphaUc"), ('i', "romanLc"), ('I', "romanUc")];
    numerals.iter().find_map(|(numeral, name)| {
        let signs = match pattern.split_once(*numeral)? {
            ("", ".") => "Period",
            ("", ")") => "ParenR",
            ("(", ")") => "ParenBoth",
            ("", "") if *numeral == '1' => "Plain",
            _ => return None,
        };
        Some(format!("{name}{signs}"))
    })
}

impl Writer<'_> {
    /// Where the paragraph's lines start, and where its first line or its marker starts from there, in pixels.
    pub(super) fn indents(&self, style: &TextStyle, paragraph: &Paragraph) -> (f64, f64) {
        let own = &paragraph.style;
        let stated = (own.indent.unwrap_or(0.0), own.first.unwrap_or(0.0));
        let Some((item, marker)) = own.list.as_ref().zip(own.marker()) else { return stated };
        if own.indent.is_some() || own.first.is_some() {
            return stated;
        }
        // Easel indents such an item by its spaces, and hangs it by its marker.
        let layer = style.layer;
        let width = |words: &str, size: f64| {
            self.artwork.measure().width_of_words(layer, words) * size
                / layer.number(Field::FontSize).round()
        };
        let plain = RunStyle::default();
        let size = style.size_of(paragraph, paragraph.spans.first().map_or(&plain, |it| &it.style));
        let gap = if item.number.is_some() { " " } else { "  " };
        let hanging = width(&(marker + gap), size * own.marker_size.unwrap_or(100.0) / 100.0);
        (width(&" ".repeat(item.indent), style.size) + hanging, -hanging)
    }

    pub(super) fn bullet(
        &self,
        style: &TextStyle,
        paragraph: &Paragraph,
        marker: &Marker,
    ) -> [Element; 4] {
        let own = &paragraph.style;
        // PowerPoint's marker takes the colour of the first words, and Easel's that of the paragraph.
        let starts_colored = paragraph.spans.first().is_some_and(|it| it.style.color.is_some());
        let color = match own.list.is_some() && (starts_colored || own.marker_color.is_some()) {
            true => el("a:buClr").child(
                self.color_in(style, own.marker_color.as_ref().or(own.color.as_ref())).element(),
            ),
            false => el("a:buClrTx"),
        };
        let size =
            own.marker_size.map(|it| val("a:buSzPct", percent(it.clamp(25.0, 400.0) / 100.0)));
        let kind = match marker {
            Marker::None | Marker::Words(_) => el("a:buNone"),
            Marker::Bullet(bullet) => el("a:buChar").attr("char", bullet),
            Marker::Number { scheme, start } => el("a:buAutoNum")
                .attr("type", scheme)
                .optional("startAt", (*start > 1).then_some(start)),
        };
        let font = match marker {
            Marker::Bullet(_) => {
                let face = face(self.artwork, style.layer.text(Field::Font), style.weight);
                el("a:buFont").attr("typeface", face.name)
            }
            _ => el("a:buFontTx"),
        };
        [color, size.unwrap_or(el("a:buSzTx")), font, kind]
    }
}
