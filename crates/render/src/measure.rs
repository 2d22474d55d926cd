//! How a layer's text is set, and how much space it takes. Drawing and hugging both go by this.

use std::collections::BTreeSet;

use easel_document::{
    DesignSystem, Field, Kind, Layer, Measure, Resolved,
    notation::{color::Rgba, markup},
};

use kurbo::{Insets, Point, Rect};

use crate::{
    Artwork, Fonts,
    figure::Table,
    scene::Frame,
    text::{self, Align, Exact, TextLayout, TextSpec},
};

/// Wider than any layer, so that no line wraps.
pub(crate) const UNBOUNDED: f64 = 1e8;
/// Keeps a rounding error from wrapping the line that was measured.
const WIDTH_MARGIN: f64 = 0.05;
/// Runs in further fonts are set in the layer's.
const MAX_RUN_FONTS: usize = 64;

#[derive(Clone, Copy)]
pub struct TextMeasure<'a> {
    pub design_system: &'a DesignSystem,
    pub fonts: &'a Fonts,
}

impl Measure for TextMeasure<'_> {
    fn width(&self, layer: &Layer) -> f64 {
        if layer.kind() == Kind::Table {
            return Table::new(layer, *self).width();
        }
        (self.unwrapped_width(layer) + self.insets(layer).x_value()).ceil()
    }

    fn height(&self, layer: &Layer) -> f64 {
        if layer.kind() == Kind::Table {
            return Table::new(layer, *self).height();
        }
        let spec = self.spec(layer, self.text_space(layer).width());
        padded_height(&text::layout(spec, self.fonts), self.insets(layer))
    }

    fn backdrop(&self, layer: &Layer, document: &Resolved) -> Vec<Rgba> {
        Artwork::new(document, self.design_system, self.fonts).backdrop_colors(layer)
    }
}

impl TextMeasure<'_> {
    /// How far a border pushes the content in.
    pub(crate) fn border(self, layer: &Layer) -> f64 {
        let color =
            layer.reference(Field::Stroke).and_then(|color| self.design_system.color(color));
        if color.is_some() && !layer.follows_path() { layer.number(Field::StrokeW) } else { 0.0 }
    }

    /// Padding and border, on each side.
    pub fn insets(self, layer: &Layer) -> Insets {
        let even = self.border(layer) + layer.number(Field::Pad).round();
        let [top, right, bottom, left] = layer.text_inset().map(|side| side + even);
        Insets::new(left, top, right, bottom)
    }

    /// Where the lines are set, in the layer. Lines that do not wrap pass it on the side that they are not aligned to.
    pub(crate) fn text_space(self, layer: &Layer) -> Rect {
        let inner = Frame::of(layer).rect() - self.insets(layer);
        let space = Rect::from_center_size(inner.center(), inner.size().max(kurbo::Size::ZERO));
        if layer.flag(Field::WrapText) {
            return space;
        }
        let (excess, leftward) =
            ((self.unwrapped_width(layer) - space.width()).max(0.0), layer.leftward_share());
        space + Insets::new(excess * leftward, 0.0, excess * (1.0 - leftward), 0.0)
    }

    /// Where each glyph that is not blank starts on its baseline, line by line, in a layer whose text is at its top.
    pub fn glyph_origins(self, layer: &Layer) -> Vec<Vec<Point>> {
        let space = self.text_space(layer);
        let layout = text::layout(self.spec(layer, space.width()), self.fonts);
        let of_line = |line: &text::Line| {
            let glyphs = line.runs.iter().flat_map(text::Run::shapes);
            let inked = glyphs.filter(|(shape, _)| shape.bounds.is_some());
            inked.map(|(_, place)| space.origin() + place.translation()).collect()
        };
        layout.lines.iter().map(of_line).collect()
    }

    fn unwrapped_width(self, layer: &Layer) -> f64 {
        let spec = TextSpec { align: Align::Left, ..self.spec(layer, UNBOUNDED) };
        text::layout(spec, self.fonts).width + WIDTH_MARGIN
    }

    /// How wide a few plain words are in the layer's font and size.
    pub fn width_of_words(self, layer: &Layer, words: &str) -> f64 {
        let own = self.spec(layer, UNBOUNDED);
        let (text, levels) = (words.to_owned(), String::new());
        let spec = TextSpec { text, levels, is_plain: true, align: Align::Left, ..own };
        text::layout(spec, self.fonts).width
    }

    /// The text at its own size, in lines of at most `width`.
    pub(crate) fn spec(self, layer: &Layer, width: f64) -> TextSpec {
        TextSpec {
            text: layer.shown_text().to_owned(),
            is_italic: layer.flag(Field::Italic),
            is_uppercase: layer.flag(Field::Uppercase),
            levels: layer.text(Field::Levels).to_owned(),
            is_plain: layer.flag(Field::PlainText),
            family: self.family(layer.text(Field::Font)),
            run_families: self.run_families(layer.text(Field::Text), layer.flag(Field::PlainText)),
            size: Exact::new(layer.number(Field::FontSize).round()),
            weight: layer.text(Field::Weight).parse().unwrap_or(400),
            line_height: Exact::new(layer.number(Field::LineHeight)),
            tracking: Exact::new(layer.number(Field::Tracking)),
            ligatures: layer.flag(Field::Ligatures),
            alternates: layer.flag(Field::Alternates),
            is_rtl: layer.reference(Field::TextDirection).map(|direction| direction == "rtl"),
            align: Align::from_name(layer.text(Field::Align)).unwrap_or(Align::Center),
            width: Exact::new(width),
            fit: None,
            links_addresses: layer.link().is_none(),
        }
    }

    /// Each font that a text's runs name, with its family.
    pub(crate) fn run_families(self, text: &str, is_plain: bool) -> Vec<(String, String)> {
        let with_family = |font: String| {
            let family = self.family(&font);
            (font, family)
        };
        fonts_in(text, is_plain).into_iter().take(MAX_RUN_FONTS).map(with_family).collect()
    }

    /// The family that a layer's or a run's font is drawn in.
    pub fn drawn_family(self, name: &str) -> String {
        self.fonts.drawn_family(&self.family(name))
    }

    /// The families that a layer's words are drawn in, those in its cells included.
    pub fn drawn_families(self, layer: &Layer) -> BTreeSet<String> {
        let has_cells = matches!(layer.kind(), Kind::Table | Kind::Chart);
        let mut fonts = run_fonts(layer);
        if has_cells {
            let data = layer.data();
            let texts = data.rows().iter().flatten().filter_map(|cell| cell.value.as_text());
            fonts.extend(texts.flat_map(|text| fonts_in(text, layer.flag(Field::PlainText))));
        }
        if has_cells || layer.reference(Field::Text).is_some() {
            fonts.insert(layer.text(Field::Font).to_owned());
        }
        fonts.iter().map(|font| self.drawn_family(font)).collect()
    }

    /// The brand's family for a role if its files are here, else the name as it was given.
    fn family(self, name: &str) -> String {
        let family = match self.design_system.font(name) {
            Some(family) if self.fonts.has_family(family) => family,
            // A brand that has one family for titles and body gets one stand-in for both.
            Some(family)
                if self.design_system.font("sans") == Some(family) && name == "display" =>
            {
                "sans"
            }
            _ => name,
        };
        family.to_owned()
    }
}

/// The fonts that a layer's runs name.
pub(crate) fn run_fonts(layer: &Layer) -> BTreeSet<String> {
    fonts_in(layer.text(Field::Text), layer.flag(Field::PlainText))
}

fn fonts_in(text: &str, is_plain: bool) -> BTreeSet<String> {
    if is_plain || !text.contains('|') {
        return BTreeSet::new();
    }
    let spans = markup::parse(text).into_iter().flat_map(|paragraph| paragraph.spans);
    spans.filter_map(|span| span.style.font).collect()
}

/// The `h` at which the text has all its padding.
pub(crate) fn padded_height(layout: &TextLayout, insets: Insets) -> f64 {
    (layout.height() + insets.y_value() - 1e-3).ceil()
}
