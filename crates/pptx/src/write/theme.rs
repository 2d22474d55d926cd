//! The design system as a theme: twelve colours and two fonts.

use easel_document::{DesignSystem, Field, Layer, notation::color::Rgba};
use easel_render::{Artwork, FaceName};

use super::{
    deck::Deck,
    xml::{DRAWING, Element, el, percent, val},
};

/// Each colour's name in a shape, and its element in the theme.
const SLOTS: [(&str, &str); 12] = [
    ("tx1", "a:dk1"),
    ("bg1", "a:lt1"),
    ("tx2", "a:dk2"),
    ("bg2", "a:lt2"),
    ("accent1", "a:accent1"),
    ("accent2", "a:accent2"),
    ("accent3", "a:accent3"),
    ("accent4", "a:accent4"),
    ("accent5", "a:accent5"),
    ("accent6", "a:accent6"),
    ("hlink", "a:hlink"),
    ("folHlink", "a:folHlink"),
];

pub struct Theme {
    name: String,
    /// In the order of [`SLOTS`].
    colors: Vec<Rgba>,
    pub heading_font: String,
    pub body_font: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Color {
    pub rgba: Rgba,
    /// The theme's colour that it follows.
    scheme: Option<&'static str>,
}

impl From<Rgba> for Color {
    fn from(rgba: Rgba) -> Self {
        Self { rgba, scheme: None }
    }
}

impl Color {
    pub fn faded(self, opacity: f64) -> Self {
        Self { rgba: self.rgba.faded(opacity), ..self }
    }

    pub fn element(self) -> Element {
        let hex = || val("a:srgbClr", self.rgba.to_hex()[1..7].to_uppercase());
        let alpha = (self.rgba.a < 255).then(|| val("a:alpha", percent(self.rgba.opacity())));
        self.scheme.map_or_else(hex, |name| val("a:schemeClr", name)).children(alpha)
    }

    pub fn fill(self) -> Element {
        el("a:solidFill").child(self.element())
    }
}

/// A role is the brand's family, even one whose files are not here.
pub fn face(artwork: Artwork, font: &str, weight: u16) -> FaceName {
    artwork.fonts.face_name(artwork.design_system.font(font).unwrap_or(font), weight)
}

pub fn weight_of(layer: &Layer) -> u16 {
    layer.text(Field::Weight).parse().unwrap_or(400)
}

impl Theme {
    pub fn new(deck: &Deck) -> Self {
        let artwork = deck.artwork;
        let is_title = |it: &&Layer| {
            it.placeholder_role() == Some("title")
                && ["sans", "display"].contains(&it.text(Field::Font))
        };
        let title = deck.layers().find(is_title);
        let (font, weight) =
            title.map_or(("display", 400), |it| (it.text(Field::Font), weight_of(it)));
        Self {
            name: artwork.design_system.name().to_owned(),
            colors: colors(artwork.design_system),
            heading_font: face(artwork, font, weight).name,
            body_font: face(artwork, "sans", 400).name,
        }
    }

    /// A colour that comes from the design system, and so follows the theme if that has it.
    pub fn linked(&self, rgba: Rgba) -> Color {
        let index = self.colors.iter().position(|it| *it == rgba.with_alpha(255));
        Color { rgba, scheme: index.map(|index| SLOTS[index].0) }
    }

    /// The index of the colour that a slot is stored as. A dark design's text is the theme's light colour.
    fn stored(&self, slot: usize) -> usize {
        let is_dark = self.colors[0].luminance() > self.colors[1].luminance();
        if is_dark && slot < 4 { slot ^ 1 } else { slot }
    }

    pub fn color_map(&self) -> Element {
        color_map(|slot| self.stored(slot))
    }

    pub fn to_xml(&self) -> Element {
        let colors = SLOTS.iter().enumerate().map(|(slot, (_, name))| {
            el(name).child(Color::from(self.colors[self.stored(slot)]).element())
        });
        let font = |name, typeface: &str| {
            let scripts = [("a:latin", typeface), ("a:ea", ""), ("a:cs", "")];
            el(name).children(scripts.map(|(script, it)| el(script).attr("typeface", it)))
        };
        let fonts = [font("a:majorFont", &self.heading_font), font("a:minorFont", &self.body_font)];
        let elements = el("a:themeElements")
            .child(el("a:clrScheme").attr("name", &self.name).children(colors))
            .child(el("a:fontScheme").attr("name", &self.name).children(fonts))
            .child(plain_styles().attr("name", &self.name));
        el("a:theme").attr("xmlns:a", DRAWING).attr("name", &self.name).child(elements)
    }
}

/// `stored` gives the slot whose colour each slot shows.
pub fn color_map(stored: impl Fn(usize) -> usize) -> Element {
    SLOTS.iter().enumerate().fold(el("p:clrMap"), |map, (slot, (name, _))| {
        map.attr(name, SLOTS[stored(slot)].1.trim_start_matches("a:"))
    })
}

fn colors(design_system: &DesignSystem) -> Vec<Rgba> {
    let [text, surface, muted, edge, primary, secondary] =
        ["text", "surface", "muted", "edge", "primary", "secondary"].map(|slot| {
            let color = design_system.color(&format!("{{color.semantic.{slot}}}"));
            color.unwrap_or(Rgba::BLACK).with_alpha(255)
        });
    let series = design_system.series_colors(6, surface).into_iter();
    let accents = series.filter(|it| ![primary, secondary].contains(it));
    let accents = accents.chain(std::iter::repeat(muted)).take(4);
    let colors = [text, surface, muted, edge, primary, secondary].into_iter();
    let colors = colors.chain(accents).chain([primary, muted]).zip(SLOTS);
    // An adopted template has its own colour for each slot that no role decides.
    let adopted = |slot| design_system.color(&crate::Theme::token_without_a_role(slot)?);
    colors.map(|(color, (slot, _))| adopted(slot).unwrap_or(color).with_alpha(255)).collect()
}

/// The format asks for three of each kind of style. Shapes that are drawn in PowerPoint start from them.
fn plain_styles() -> Element {
    let fill = || el("a:solidFill").child(val("a:schemeClr", "phClr"));
    let lines = [6350, 12700, 19050].map(|width| el("a:ln").attr("w", width).child(fill()));
    let effect = el("a:effectStyle").child(el("a:effectLst"));
    el("a:fmtScheme")
        .child(el("a:fillStyleLst").children(vec![fill(); 3]))
        .child(el("a:lnStyleLst").children(lines))
        .child(el("a:effectStyleLst").children(vec![effect; 3]))
        .child(el("a:bgFillStyleLst").children(vec![fill(); 3]))
}
