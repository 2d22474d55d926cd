//! The names that a brand's fonts are found by.

use std::collections::BTreeMap;

use skrifa::{FontRef, Tag};

use super::Face;

/// A longer word comes before the shorter one that it ends with.
const WEIGHT_WORDS: [(&str, u16); 18] = [
    ("Thin", 100),
    ("Hairline", 100),
    ("ExtraLight", 200),
    ("Extra Light", 200),
    ("UltraLight", 200),
    ("Ultra Light", 200),
    ("Light", 300),
    ("Regular", 400),
    ("Medium", 500),
    ("SemiBold", 600),
    ("Semi Bold", 600),
    ("DemiBold", 600),
    ("ExtraBold", 800),
    ("Extra Bold", 800),
    ("UltraBold", 800),
    ("Bold", 700),
    ("Heavy", 900),
    ("Black", 900),
];

/// The family that the file states, without a weight at its end.
///
/// Web fonts often lack a typographic family name. One that is variable, or was cut from a variable one, is then named
/// after the default weight, as "Montserrat Thin" is at every weight. In any other, the word must be the font's own weight:
/// "Archivo Black" is a family, whose one font is regular.
pub(super) fn typographic_family(font: &FontRef, stated: &str, weight: u16) -> String {
    let is_from_variable =
        [b"fvar", b"STAT"].iter().any(|it| font.table_data(Tag::new(it)).is_some());
    let without = |(word, meant): &(&str, u16)| {
        let (family, ending) = stated.split_at_checked(stated.len().checked_sub(word.len())?)?;
        let family = family.strip_suffix(' ').map(str::trim_end).filter(|it| !it.is_empty())?;
        // Older Windows thickens weights below 250, so thin fonts often claim up to 275.
        let is_own = *meant == weight || (*meant <= 200 && weight <= 275);
        ending.eq_ignore_ascii_case(word).then_some((family, is_own))
    };
    match WEIGHT_WORDS.iter().find_map(without) {
        Some((family, is_own)) if is_own || is_from_variable => family.to_owned(),
        _ => stated.to_owned(),
    }
}

/// A family for each name that text can ask for, with that name in its faces.
///
/// A stated name has the files that state it. The others join their typographic family where it lacks their style.
pub(super) fn by_name(files: &[Face]) -> Vec<Vec<Face>> {
    let mut families = BTreeMap::<&str, Vec<Face>>::new();
    for file in files {
        let mut face = file.clone();
        face.info.family.clone_from(&file.info.stated_family);
        families.entry(&file.info.stated_family).or_default().push(face);
    }
    let style = |face: &Face| (face.info.weight, face.info.italic);
    for file in files.iter().filter(|file| file.info.family != file.info.stated_family) {
        let family = families.entry(&file.info.family).or_default();
        let is_stated = |face: &&Face| face.info.stated_family == face.info.family;
        if !family.iter().filter(is_stated).any(|face| style(face) == style(file)) {
            family.push(file.clone());
        }
    }
    families.into_values().collect()
}
