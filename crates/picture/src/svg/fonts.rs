//! Chooses the faces for an SVG's text: its own embedded ones first, then Easel's, the brand's and the system's.

use std::{collections::HashMap, sync::Arc};

use cssparser::Token;
use parking_lot::Mutex;
use resvg::usvg::{self, FontKey};
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
};
use svgtypes::FontFamily;

use super::{
    Findings, Omission,
    css::{self, Declaration},
    source::from_data_url,
    style::{TextStyle, font_weight},
};
use crate::{Face, FaceStyle, Typefaces, parts::Family};

/// A family of this name and a character's code stands for whichever has that character.
const FALLBACK: &str = "easel-fallback-";

/// Families whose letters have the same widths, so that one keeps another's layout.
const INTERCHANGEABLE: [&[&str]; 3] = [
    &["Arial", "Helvetica", "ArialMT", "Liberation Sans", "Arimo", "Nimbus Sans"],
    &["Times New Roman", "Times", "Liberation Serif", "Tinos", "Nimbus Roman"],
    &["Courier New", "Courier", "Liberation Mono", "Cousine", "Nimbus Mono PS"],
];

pub(super) struct Fonts<'a> {
    typefaces: &'a dyn Typefaces,
    findings: &'a Findings,
    embedded: Vec<(String, FaceStyle, Face)>,
    chosen: Mutex<Chosen>,
}

#[derive(Default)]
struct Chosen {
    /// A [`FontKey`] is a place in this list.
    faces: Vec<Face>,
    by_request: HashMap<(Vec<FontFamily>, FaceStyle), Option<usize>>,
}

/// Part of a text that one face has.
pub(super) struct Run<'t> {
    pub text: &'t str,
    /// The `font-family` that it needs in place of the one that it inherits.
    pub fallback: Option<String>,
    face: Option<Face>,
}

impl Run<'_> {
    /// Whether it has an emoji of several characters.
    pub fn has_emoji_sequence(&self) -> bool {
        self.text.chars().any(|character| {
            matches!(character, '\u{200d}' | '\u{fe0f}' | '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e007f}')
        })
    }
}

impl<'a> Fonts<'a> {
    pub fn new(
        typefaces: &'a dyn Typefaces,
        font_faces: &[Vec<Declaration>],
        findings: &'a Findings,
    ) -> Self {
        let embedded: Vec<_> = font_faces.iter().filter_map(|rule| embedded_face(rule)).collect();
        findings.0.lock().embedded_families.extend(embedded.iter().map(|(name, ..)| name.clone()));
        Self { typefaces, findings, embedded, chosen: Mutex::default() }
    }

    /// Splits a text where the face must change. `usvg` can fall back only for a whole text at once.
    pub fn runs<'t>(&self, text: &'t str, style: &TextStyle) -> Vec<Run<'t>> {
        let families = svgtypes::parse_font_families(&style.families).unwrap_or_default();
        let first =
            self.choose(&families, style.face).map(|index| self.chosen.lock().faces[index].clone());
        let mut runs: Vec<(usize, Option<String>, Option<Face>)> = Vec::new();
        for (start, character) in text.char_indices() {
            let has = |face: &Option<Face>| {
                face.as_ref().is_some_and(|face| has_character(face, character))
            };
            let continues = |(_, fallback, face): &(_, Option<String>, _)| {
                is_attached(character)
                    || (has(face) && (fallback.is_none() || character == ' ' || !has(&first)))
            };
            if runs.last().is_some_and(continues) {
                continue;
            }
            let other = (!has(&first) && !character.is_control())
                .then(|| self.fallback(character, &families, style.face));
            match other.flatten() {
                Some((family, face)) => runs.push((start, Some(family), Some(face))),
                None if runs.last().is_some_and(|(_, fallback, _)| fallback.is_none()) => {}
                None => runs.push((start, None, first.clone())),
            }
        }
        let ends: Vec<usize> =
            runs.iter().skip(1).map(|(start, ..)| *start).chain([text.len()]).collect();
        let run = |((start, fallback, face), end)| Run { text: &text[start..end], fallback, face };
        runs.into_iter().zip(ends).map(run).collect()
    }

    /// Without kerning, which is near enough to break lines by.
    pub fn width(&self, text: &str, style: &TextStyle) -> f32 {
        let of_run = |run: &Run| {
            let font = font_ref(run.face.as_ref()?)?;
            let (map, metrics) =
                (font.charmap(), font.glyph_metrics(Size::new(style.size), LocationRef::default()));
            Some(
                run.text
                    .chars()
                    .filter_map(|it| metrics.advance_width(map.map(it).unwrap_or_default()))
                    .sum::<f32>(),
            )
        };
        self.runs(text, style).iter().filter_map(of_run).sum()
    }

    fn fallback(
        &self,
        character: char,
        families: &[FontFamily],
        style: FaceStyle,
    ) -> Option<(String, Face)> {
        // A web font comes as several faces of one family, each with some of the characters.
        let is_asked_for =
            |name: &str| families.iter().any(|family| name_of(family).eq_ignore_ascii_case(name));
        let is_embedded = self
            .embedded
            .iter()
            .any(|(name, _, face)| is_asked_for(name) && has_character(face, character));
        let listed = families.iter().filter(|_| !is_embedded).find_map(|family| {
            let face = self
                .of_family(name_of(family), style)
                .filter(|face| has_character(face, character))?;
            Some((family.to_string(), face))
        });
        listed.or_else(|| {
            Some((
                format!("{FALLBACK}{}", u32::from(character)),
                self.with_character(character, style)?,
            ))
        })
    }

    fn with_character(&self, character: char, style: FaceStyle) -> Option<Face> {
        self.nearest_embedded(style, |_, face| has_character(face, character))
            .or_else(|| self.typefaces.with_character(character, style))
    }

    fn nearest_embedded(
        &self,
        style: FaceStyle,
        fits: impl Fn(&str, &Face) -> bool,
    ) -> Option<Face> {
        let faces = self.embedded.iter().filter(|(name, _, face)| fits(name, face));
        faces.min_by_key(|(_, own, _)| own.distance(style)).map(|(.., face)| face.clone())
    }

    fn of_family(&self, name: &str, style: FaceStyle) -> Option<Face> {
        if let Some(code) = name.strip_prefix(FALLBACK) {
            return self.with_character(char::from_u32(code.parse().ok()?)?, style);
        }
        let is_it = |other: &str| other.eq_ignore_ascii_case(name);
        self.nearest_embedded(style, |family, _| is_it(family))
            .or_else(|| with_alike(name).find_map(|name| self.typefaces.of_family(name, style)))
    }

    fn choose(&self, families: &[FontFamily], style: FaceStyle) -> Option<usize> {
        let Chosen { faces, by_request } = &mut *self.chosen.lock();
        *by_request.entry((families.to_vec(), style)).or_insert_with(|| {
            self.findings.0.lock().has_text = true;
            let found = families.iter().find_map(|family| self.of_family(name_of(family), style));
            faces.push(found.or_else(|| self.typefaces.of_family("sans-serif", style))?);
            Some(faces.len() - 1)
        })
    }
}

impl usvg::FontResolver for Fonts<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let style =
            FaceStyle { weight: font.weight(), italic: font.style() != usvg::FontStyle::Normal };
        let families = font.families();
        if let Some(first) = families.first()
            && families.iter().all(|family| self.of_family(name_of(family), style).is_none())
        {
            self.findings.omit(Omission::Font, &first.to_string());
        }
        self.choose(families, style).map(|index| FontKey(index as u64))
    }

    /// [`Fonts::runs`] has done this already.
    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<usvg::FontData> {
        let Face { data, index } = self.chosen.lock().faces.get(key.0 as usize)?.clone();
        Some(usvg::FontData { data, index })
    }
}

/// The name, then those of the families that may replace it.
fn with_alike(name: &str) -> impl Iterator<Item = &str> {
    let has_it = move |group: &&[&str]| group.iter().any(|it| it.eq_ignore_ascii_case(name));
    [name].into_iter().chain(INTERCHANGEABLE.into_iter().filter(has_it).flatten().map(|it| &**it))
}

/// Which of a list of families a text is set in, as [`Fonts`] chooses it.
pub(super) fn family_of(
    families: &[FontFamily],
    typefaces: &dyn Typefaces,
    embedded: &[String],
) -> Family {
    let style = FaceStyle { weight: 400, italic: false };
    let chosen = families.iter().map(name_of).find_map(|name| {
        match with_alike(name).find(|name| typefaces.of_family(name, style).is_some()) {
            _ if name.starts_with(FALLBACK) => Some(Family::Fallback),
            Some(name) => Some(Family::Named(name.to_owned())),
            None => {
                embedded.iter().any(|it| it.eq_ignore_ascii_case(name)).then_some(Family::Embedded)
            }
        }
    });
    chosen.unwrap_or_else(|| Family::Named(families.first().map_or("sans-serif", name_of).into()))
}

fn name_of(family: &FontFamily) -> &str {
    match family {
        FontFamily::Named(name) => match name.as_str() {
            "system-ui" | "ui-sans-serif" => "sans-serif",
            "ui-monospace" => "monospace",
            name => name,
        },
        FontFamily::Serif => "serif",
        FontFamily::SansSerif => "sans-serif",
        FontFamily::Monospace => "monospace",
        FontFamily::Cursive => "cursive",
        FontFamily::Fantasy => "fantasy",
    }
}

/// Joiners, variation selectors, combining accents, skin tones and flag tags belong to the character before them.
fn is_attached(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}' | '\u{20e3}' | '\u{fe00}'..='\u{fe0f}' | '\u{300}'..='\u{36f}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}')
}

fn font_ref(face: &Face) -> Option<FontRef<'_>> {
    FontRef::from_index((*face.data).as_ref(), face.index).ok()
}

fn has_character(face: &Face, character: char) -> bool {
    font_ref(face).and_then(|font| font.charmap().map(character)).is_some()
}

fn embedded_face(rule: &[Declaration]) -> Option<(String, FaceStyle, Face)> {
    let get = |name: &str| rule.iter().rfind(|it| it.name == name).map(|it| it.value);
    let face = css::pieces(get("src")?).into_iter().find_map(|piece| {
        let file = from_data_url(match &piece.token {
            Token::UnquotedUrl(url) => url,
            _ => piece.inside.trim().trim_matches(['"', '\'']),
        })?;
        let file = match file.first_chunk() {
            Some(b"wOF2") => wuff::decompress_woff2(&file).ok()?,
            Some(b"wOFF") => wuff::decompress_woff1(&file).ok()?,
            _ => file,
        };
        Some(Face { data: Arc::new(file), index: 0 }).filter(|face| font_ref(face).is_some())
    })?;
    let style = FaceStyle {
        weight: get("font-weight").and_then(font_weight).unwrap_or(400),
        italic: get("font-style").is_some_and(|style| style != "normal"),
    };
    Some((get("font-family")?.trim_matches(['"', '\'']).to_owned(), style, face))
}
