//! Paragraphs and runs. Each states all of its properties, and then leaves out those that it inherits.

use easel_document::{
    Field, Layer,
    notation::{
        color::Rgba,
        link,
        markup::{self, Align, LINE_BREAK, Levels, Paragraph, Position, RunStyle},
    },
};

use super::{
    Writer,
    list::{self, Marker, Numbering},
    paint::opacity_of,
    theme::{Color, face, weight_of},
    xml::{Element, el, percent, val},
};

/// The height of a line at a spacing of 100%, as a multiple of the font size.
pub const SINGLE_SPACING: f64 = 1.2;
/// Stands for the slide's number in a text. Unicode keeps this character for such use.
pub const SLIDE_NUMBER: &str = "\u{fdd0}";
const NUMBER_FIELD: &str = "{3C9D5A10-27B4-4F6E-8D02-71A6E4B9F358}";
const LINK_COLOR_EXTENSION: &str = "{A12FA001-AC4F-418D-AE19-62706E023703}";
const LINK_COLOR_NAMESPACE: &str =
    "http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor";
const MAX_INDENT: i64 = 51_206_400;
const MAX_SPACE: i64 = 158_400;

/// What a text's paragraphs start from. The rest comes from `layer`.
#[derive(Clone)]
pub struct TextStyle<'l> {
    pub layer: &'l Layer,
    /// In pixels.
    pub size: f64,
    pub weight: u16,
    pub color: Color,
    pub align: Align,
    /// By which it is shrunk to fit. PowerPoint shrinks only the letters.
    pub scale: f64,
    pub shadow: Option<Element>,
}

/// What the paragraphs and the runs of one level of an outline inherit.
#[derive(Clone)]
pub struct Level {
    pub paragraph: Element,
    pub run: Element,
    pub has_marker: bool,
}

impl Level {
    /// The format's own defaults.
    fn unstyled() -> Self {
        let space = |name| el(name).child(val("a:spcPts", 0));
        let paragraph =
            ["marL", "indent", "rtl"].iter().fold(el("a:pPr"), |it, name| it.attr(name, 0));
        let paragraph = paragraph
            .children([space("a:spcBef"), space("a:spcAft")])
            .children(["a:buClrTx", "a:buSzTx", "a:buFontTx", "a:buNone"].map(el));
        let run =
            ["b", "i", "spc", "baseline"].iter().fold(el("a:rPr"), |it, name| it.attr(name, 0));
        let run = run.attr("u", "none").attr("strike", "noStrike").attr("cap", "none");
        let fonts = [("a:ea", "+mn-ea"), ("a:cs", "+mn-cs")]
            .map(|(name, it)| el(name).attr("typeface", it));
        Self { paragraph, run: run.child(el("a:effectLst")).children(fonts), has_marker: false }
    }
}

/// With the layer's `levels` applied.
pub fn paragraphs_of(layer: &Layer, source: &str) -> Vec<Paragraph> {
    let mut paragraphs =
        if layer.flag(Field::PlainText) { markup::plain(source) } else { markup::parse(source) };
    let levels = Levels::parse(layer.text(Field::Levels)).unwrap_or_default();
    paragraphs.iter_mut().for_each(|it| levels.apply(it));
    paragraphs
}

impl TextStyle<'_> {
    /// In pixels.
    pub fn size_of(&self, paragraph: &Paragraph, run: &RunStyle) -> f64 {
        run.size.unwrap_or(self.size * paragraph.style.size.unwrap_or(100.0) / 100.0)
    }
}

impl Writer<'_> {
    pub(super) fn text_style<'l>(&self, layer: &'l Layer) -> TextStyle<'l> {
        TextStyle {
            layer,
            size: layer.number(Field::FontSize).round(),
            weight: weight_of(layer),
            color: self.color(layer, Field::Fg).unwrap_or(Rgba::BLACK.into()),
            align: Align::from_name(layer.text(Field::Align)).unwrap_or(Align::Center),
            scale: 1.0,
            shadow: None,
        }
    }

    /// At least one `a:p`. `levels` are those of the placeholder, if there is one.
    pub(super) fn paragraphs(
        &mut self,
        style: &TextStyle,
        source: &str,
        levels: &[Level],
    ) -> Vec<Element> {
        let (unstyled, mut numbering) = (Level::unstyled(), Numbering::default());
        let outermost = levels.iter().position(|it| it.has_marker).unwrap_or(0);
        let write = |paragraph: Paragraph| {
            let level = list::level_of(&paragraph, outermost);
            let inherited = levels.get(level).unwrap_or(&unstyled);
            let marker = numbering.marker(&paragraph);
            let properties = self.paragraph_properties(style, &paragraph, &marker);
            let properties = properties
                .without(&inherited.paragraph)
                .optional("lvl", (level > 0).then_some(level));
            let mut runs = Vec::new();
            let plain = &RunStyle::default();
            if let Marker::Words(words) = &marker {
                let properties =
                    self.run_properties(style, &paragraph, plain).without(&inherited.run);
                self.append_runs(&format!("{words}\t"), &properties, &mut runs);
            }
            for span in &paragraph.spans {
                let properties =
                    self.run_properties(style, &paragraph, &span.style).without(&inherited.run);
                self.append_runs(&paragraph.text[span.range.clone()], &properties, &mut runs);
            }
            // It gives a last line without words its height.
            if paragraph.text.is_empty() || paragraph.text.ends_with(LINE_BREAK) {
                let properties =
                    self.run_properties(style, &paragraph, plain).without(&inherited.run);
                runs.push(properties.renamed("a:endParaRPr"));
            }
            el("a:p").children(properties.unless_empty()).children(runs)
        };
        paragraphs_of(style.layer, source).into_iter().map(write).collect()
    }

    pub(super) fn paragraph_properties(
        &self,
        style: &TextStyle,
        paragraph: &Paragraph,
        marker: &Marker,
    ) -> Element {
        let (layer, own) = (style.layer, &paragraph.style);
        let align = match own.align.unwrap_or(style.align) {
            Align::Left => "l",
            Align::Center => "ctr",
            Align::Right => "r",
            Align::Justify => "just",
        };
        let (indent, first) = self.indents(style, paragraph);
        let indent = self.length(indent * style.scale).clamp(0, MAX_INDENT);
        let spacing =
            own.line_height.map_or(layer.number(Field::LineHeight), |it| it.clamp(0.7, 3.0));
        let space = |name, pixels: Option<f64>| {
            el(name).child(val(
                "a:spcPts",
                self.points(pixels.unwrap_or(0.0) * style.scale).min(MAX_SPACE),
            ))
        };
        el("a:pPr")
            .attr("marL", indent)
            .attr("indent", self.length(first * style.scale).clamp(-indent, MAX_INDENT))
            .attr("algn", align)
            .attr("rtl", u8::from(is_right_to_left(layer, &paragraph.text)))
            .child(el("a:lnSpc").child(val("a:spcPct", percent(spacing / SINGLE_SPACING))))
            .children([space("a:spcBef", own.before), space("a:spcAft", own.after)])
            .children(self.bullet(style, paragraph, marker))
    }

    /// The colour that the paragraph or a run names, or else the text's.
    pub(super) fn color_in(&self, style: &TextStyle, named: Option<&String>) -> Color {
        let own = named.and_then(|it| self.written_color(it));
        own.map_or(style.color, |it| it.faded(opacity_of(style.layer)))
    }

    pub(super) fn run_properties(
        &mut self,
        style: &TextStyle,
        paragraph: &Paragraph,
        run: &RunStyle,
    ) -> Element {
        let layer = style.layer;
        let font = run.font.as_deref().unwrap_or(layer.text(Field::Font));
        let (fonts, is_bold) = self.typeface(font, run.weight_over(style.weight));
        let baseline = match run.position {
            Some(Position::Raised) => 0.33,
            Some(Position::Lowered) => -0.14,
            None => 0.0,
        };
        let link = run.link.as_ref().and_then(|it| self.hyperlink(&link::parse(it).ok()?));
        el("a:rPr")
            .attr("sz", self.font_size(style.size_of(paragraph, run)))
            .attr("b", u8::from(is_bold))
            .attr("i", u8::from(run.italic || layer.flag(Field::Italic)))
            .attr("u", if run.underline { "sng" } else { "none" })
            .attr("strike", if run.strike { "sngStrike" } else { "noStrike" })
            .attr("cap", if layer.flag(Field::Uppercase) { "all" } else { "none" })
            .attr(
                "spc",
                self.points(layer.number(Field::Tracking) * style.scale).clamp(-400_000, 400_000),
            )
            .attr("baseline", percent(baseline))
            .child(
                self.color_in(style, run.color.as_ref().or(paragraph.style.color.as_ref())).fill(),
            )
            .child(style.shadow.clone().unwrap_or(el("a:effectLst")))
            .children(fonts)
            .children(link.map(in_the_colour_of_its_text))
    }

    /// The font for each kind of script, and whether it is bold. A heavy face of its own is
    /// bold too, so that it stays heavy for a reader who lacks it.
    pub(super) fn typeface(&mut self, font: &str, weight: u16) -> ([Element; 3], bool) {
        let face = face(self.artwork, font, weight);
        let names = match face.name.as_str() {
            name if name == self.theme.body_font => ["+mn-lt", "+mn-ea", "+mn-cs"],
            name if name == self.theme.heading_font => ["+mj-lt", "+mj-ea", "+mj-cs"],
            name => [name; 3],
        };
        let fonts =
            [0, 1, 2].map(|it| el(["a:latin", "a:ea", "a:cs"][it]).attr("typeface", names[it]));
        let is_bold = face.weight >= 600;
        self.faces.insert(face.name.clone(), face);
        (fonts, is_bold)
    }

    fn append_runs(&self, text: &str, properties: &Element, runs: &mut Vec<Element>) {
        let with = |name| el(name).child(properties.clone());
        for (index, line) in text.split(LINE_BREAK).enumerate() {
            runs.extend((index > 0).then(|| with("a:br")));
            for (index, words) in line.split(SLIDE_NUMBER).enumerate() {
                runs.extend((index > 0).then(|| {
                    let number = self.part.number.map_or("‹#›".to_owned(), |it| it.to_string());
                    let field = with("a:fld").attr("id", NUMBER_FIELD).attr("type", "slidenum");
                    field.child(el("a:t").text(number))
                }));
                runs.extend(literal_pieces(words).map(|it| with("a:r").child(el("a:t").text(it))));
            }
        }
    }
}

/// PowerPoint reads `_x0041_` as the letter A, unless it is split between two runs.
pub fn literal_pieces(text: &str) -> impl Iterator<Item = &str> {
    let is_escape = |at: &usize| {
        let rest = text.as_bytes().get(at + 2..at + 7);
        rest.is_some_and(|it| it[..4].iter().all(u8::is_ascii_hexdigit) && it[4] == b'_')
    };
    let ends = text.match_indices("_x").map(|(at, _)| at).filter(is_escape).map(|at| at + 1);
    let pieces = ends
        .chain([text.len()])
        .scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]));
    pieces.filter(|it| !it.is_empty())
}

/// A link otherwise takes the theme's colour for links.
fn in_the_colour_of_its_text(link: Element) -> Element {
    let color = val("ahyp:hlinkClr", "tx").attr("xmlns:ahyp", LINK_COLOR_NAMESPACE);
    link.child(el("a:extLst").child(el("a:ext").attr("uri", LINK_COLOR_EXTENSION).child(color)))
}

/// Unless the layer says, the first letter decides.
fn is_right_to_left(layer: &Layer, words: &str) -> bool {
    let first = words.chars().find(|it| it.is_alphabetic());
    let is_written_so = matches!(
        first,
        Some('\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}')
    );
    layer.reference(Field::TextDirection).map_or(is_written_so, |it| it == "rtl")
}
