//! The look of a paragraph and of a run, found along the list styles that they inherit from.

use easel_document::notation::{
    color::Rgba,
    markup::{Align, Position},
};
use ooxml_drawingml::SymbolFont;

use crate::read::{
    style::{EMU_PER_POINT, Style},
    xml::Element,
};

/// The height of a line at a spacing of 100%, in font sizes.
pub(in crate::read) const SINGLE_SPACING: f64 = 1.2;
const DEFAULT_POINTS: f64 = 18.0;

/// How a text gets its look.
#[derive(Clone)]
pub(in crate::read) struct TextStyles<'a> {
    pub style: Style<'a>,
    /// List styles, the nearest first. A shape's `fontRef` and a cell's `tcTxStyle` have their places among them.
    pub lists: Vec<&'a Element>,
    /// By which PowerPoint has shrunk the letters to fit.
    pub font_scale: f64,
    /// What it has taken from the line spacing for that.
    pub spacing_reduction: f64,
}

/// Lengths are in pixels.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::read) struct RunLook {
    pub font: String,
    pub size: f64,
    pub color: Rgba,
    pub weight: u16,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck: bool,
    pub is_uppercase: bool,
    pub position: Option<Position>,
    pub tracking: f64,
    pub link: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::read) enum Marker {
    Bullet(char),
    /// A pattern such as `(a)`, and the first number.
    Number(&'static str, u32),
}

/// Lengths are in pixels.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::read) struct ParagraphLook {
    /// From 0.
    pub level: usize,
    pub align: Align,
    pub is_rtl: bool,
    pub before: f64,
    pub after: f64,
    pub line_height: f64,
    pub indent: f64,
    pub first: f64,
    pub marker: Option<Marker>,
    /// In percent of the words' size.
    pub marker_size: f64,
    pub marker_color: Option<Rgba>,
}

/// Elements that state the same properties, the nearest first.
pub(super) struct Chain<'a>(pub Vec<&'a Element>);

impl<'a> Chain<'a> {
    pub fn find<T>(&self, read: impl Fn(&'a Element) -> Option<T>) -> Option<T> {
        self.0.iter().copied().find_map(read)
    }

    pub fn attr(&self, name: &str) -> Option<&'a str> {
        self.find(|it| it.attr(name))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.find(|it| it.flag(name)).unwrap_or(false)
    }

    pub fn one_of(&self, names: &[&str]) -> Option<&'a Element> {
        self.find(|it| it.one_of(names))
    }

    /// For a run of this paragraph.
    pub fn of_run(&self, own: Option<&'a Element>) -> Self {
        let defaults = self.0.iter().filter_map(|it| match it.name() {
            "fontRef" | "tcTxStyle" => Some(*it),
            _ => it.child("defRPr"),
        });
        Self(own.into_iter().chain(defaults).collect())
    }
}

impl<'a> TextStyles<'a> {
    /// `lists` come before the presentation's own.
    pub fn new(style: Style<'a>, lists: impl IntoIterator<Item = &'a Element>) -> Self {
        let lists = lists.into_iter().chain(style.source.default_text).collect();
        Self { style, lists, font_scale: 1.0, spacing_reduction: 0.0 }
    }

    pub(super) fn chain(&self, level: usize, own: Option<&'a Element>) -> Chain<'a> {
        let name = format!("lvl{}pPr", level + 1);
        let inherited = self.lists.iter().flat_map(|list| match list.name() {
            "fontRef" | "tcTxStyle" => [Some(*list), None],
            _ => [list.child(&name), list.child("defPPr")],
        });
        Chain(own.into_iter().chain(inherited.flatten()).collect())
    }

    /// Of a length in hundredths of a point.
    fn px(&self, hundredths: f64) -> f64 {
        self.style.px(hundredths / 100.0 * EMU_PER_POINT)
    }

    pub(super) fn run_look(&self, chain: &Chain<'a>) -> RunLook {
        let style = self.style;
        let font = chain.find(|it| match (it.name(), it.attr("idx")) {
            ("fontRef", Some("major")) => style.font("+mj-lt"),
            ("fontRef", Some("minor")) => style.font("+mn-lt"),
            ("tcTxStyle", _) => style.font(it.at("font/latin")?.attr("typeface")?),
            _ => style.font(it.child("latin")?.attr("typeface")?),
        });
        let color = chain.find(|it| match it.name() {
            "fontRef" | "tcTxStyle" => style.color(it),
            // Letters that are only outlined would vanish.
            _ if it.child("noFill").is_some() => {
                it.child("ln").and_then(|line| style.fill(line)?.color()).or(Some(CLEAR))
            }
            _ => style.fill(it)?.color(),
        });
        let link = chain.0.first().and_then(|own| style.link(own));
        // A link has the theme's colour for links, unless an extension says otherwise.
        let keeps_color = chain.find(|it| it.child("hlinkClick")?.find("hlinkClr")?.attr("val"));
        let link_color = link.as_ref().filter(|_| keeps_color != Some("tx"));
        let color = link_color.and_then(|_| style.scheme_color("hlink")).or(color);
        let size = chain.find(|it| it.number("sz")).unwrap_or(100.0 * DEFAULT_POINTS);
        let is_set = |name, off| chain.attr(name).is_some_and(|it| it != off);
        let font = font.or_else(|| style.font("+mn-lt")).unwrap_or_else(|| "Arial".to_owned());
        let (font, weight) = style.face(font, chain.is_on("b"));
        RunLook {
            font,
            size: (self.px(size) * self.font_scale).clamp(1.0, 10_000.0),
            color: color.or_else(|| style.scheme_color("tx1")).unwrap_or(Rgba::BLACK),
            weight,
            is_italic: chain.is_on("i"),
            is_underlined: is_set("u", "none") || link.is_some(),
            is_struck: is_set("strike", "noStrike"),
            is_uppercase: is_set("cap", "none"),
            position: match chain.find(|it| it.fraction("baseline")) {
                Some(0.01..) => Some(Position::Raised),
                Some(..=-0.01) => Some(Position::Lowered),
                _ => None,
            },
            tracking: chain
                .find(|it| {
                    it.number("spc").map(|it| self.px(it)).or(Some(style.px(it.length("spc")?)))
                })
                .unwrap_or(0.0),
            link,
        }
    }

    /// `size` is that of the paragraph's largest words.
    pub(super) fn paragraph_look(&self, chain: &Chain, level: usize, size: f64) -> ParagraphLook {
        let stated = |name| chain.find(|it| it.child(name)?.children().next());
        let exact =
            |it: &Element| Some(self.px(it.number("val")?)).filter(|_| it.name() == "spcPts");
        let spacing =
            |name| stated(name).and_then(|it| exact(it).or(Some(it.fraction("val")? * size)));
        let length = |name| self.style.px(chain.find(|it| it.length(name)).unwrap_or(0.0));
        let lines = stated("lnSpc").and_then(|it| it.fraction("val")).unwrap_or(1.0);
        let line_height = match stated("lnSpc").and_then(exact) {
            Some(height) => height / size,
            None => SINGLE_SPACING * (lines - self.spacing_reduction),
        };
        let marker_size =
            chain.one_of(&["buSzTx", "buSzPct", "buSzPts"]).and_then(|it| match it.name() {
                "buSzPts" => Some(self.px(it.number("val")?) * self.font_scale / size),
                _ => it.fraction("val"),
            });
        let (marker, indent, first) = (marker(chain), length("marL").max(0.0), length("indent"));
        // A marker never hangs outside the text's box: the words move in instead.
        let indent = if marker.is_some() { indent.max(-first) } else { indent };
        ParagraphLook {
            level,
            align: match chain.attr("algn") {
                Some("ctr") => Align::Center,
                Some("r") => Align::Right,
                Some("just" | "justLow" | "dist" | "thaiDist") => Align::Justify,
                _ => Align::Left,
            },
            is_rtl: chain.is_on("rtl"),
            before: spacing("spcBef").unwrap_or(0.0).clamp(0.0, 99_999.0),
            after: spacing("spcAft").unwrap_or(0.0).clamp(0.0, 99_999.0),
            line_height: line_height.clamp(0.7, 3.0),
            indent: indent.min(99_999.0),
            first: first.max(-indent).clamp(-99_999.0, 99_999.0),
            marker,
            marker_size: (100.0 * marker_size.unwrap_or(1.0)).clamp(25.0, 400.0),
            marker_color: chain.one_of(&["buClrTx", "buClr"]).and_then(|it| self.style.color(it)),
        }
    }
}

const CLEAR: Rgba = Rgba::BLACK.with_alpha(0);
pub(super) const MARKERS: [&str; 4] = ["buNone", "buChar", "buAutoNum", "buBlip"];

fn marker(chain: &Chain) -> Option<Marker> {
    let element = chain.one_of(&MARKERS)?;
    match element.name() {
        "buChar" => {
            let font = chain.one_of(&["buFontTx", "buFont"]).and_then(|it| it.attr("typeface"));
            let letter = element.attr("char")?.chars().next()?;
            Some(Marker::Bullet(match (font.unwrap_or_default(), letter) {
                (font, _) if let Some(symbols) = SymbolFont::named(font) => {
                    symbols.substitute(letter).unwrap_or(letter)
                }
                ("Symbol", '-' | '\u{f02d}') => '–',
                ("Symbol", '·') | (_, '\u{e000}'..='\u{f8ff}') => '•',
                _ => letter,
            }))
        }
        "buAutoNum" => {
            let first = element.number("startAt").unwrap_or(1.0) as u32;
            Some(Marker::Number(numbering(element.attr("type").unwrap_or_default()), first))
        }
        "buBlip" => Some(Marker::Bullet('•')),
        _ => None,
    }
}

fn numbering(scheme: &str) -> &'static str {
    let patterns = match scheme.get(..7).unwrap_or_default() {
        "alphaLc" => ["(a)", "a)", "a", "a."],
        "alphaUc" => ["(A)", "A)", "A", "A."],
        "romanLc" => ["(i)", "i)", "i", "i."],
        "romanUc" => ["(I)", "I)", "I", "I."],
        _ => ["(1)", "1)", "1", "1."],
    };
    let ending = ["ParenBoth", "ParenR", "Plain"].iter().position(|it| scheme.ends_with(it));
    patterns[ending.unwrap_or(3)]
}
