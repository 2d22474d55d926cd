//! One font file: what it is, and whether it can be used.

use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontStyle};
use skrifa::{
    MetadataProvider,
    instance::{LocationRef, Size},
    outline::pen::PathElement,
};

use super::families::typographic_family;
use crate::RenderError::{self, InvalidFont};

/// How many of a font's characters are tried, to tell whether it is damaged.
const SAMPLED_CHARACTERS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FontInfo {
    /// Without a weight: "Montserrat".
    pub family: String,
    /// As the file has it: perhaps "Montserrat Thin". Documents may name it so too.
    pub stated_family: String,
    pub weight: u16,
    pub italic: bool,
    /// Whether the file holds a range of weights or other styles.
    pub variable: bool,
}

impl FontInfo {
    pub fn is_named(&self, name: &str) -> bool {
        [&self.family, &self.stated_family].iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}

/// A brand's font file, unpacked. Its clones share its bytes.
#[derive(Debug, Clone)]
pub struct FontFile(pub(super) Face);

impl FontFile {
    pub fn read(file: impl Into<Arc<[u8]>>) -> Result<Self, RenderError> {
        unpack(file.into()).and_then(Face::read).map(Self)
    }

    pub fn info(&self) -> &FontInfo {
        &self.0.info
    }
}

/// A font file that Easel holds, and so can give to a browser.
#[derive(Debug, Clone)]
pub(crate) struct Face {
    /// Names the file in CSS and in URLs.
    pub key: String,
    pub data: Blob<u8>,
    pub info: FontInfo,
    pub is_colored: bool,
}

/// Says what a TrueType, OpenType, WOFF or WOFF2 file holds, and refuses anything else.
pub fn probe_font(bytes: &[u8]) -> Result<FontInfo, RenderError> {
    let FontFile(face) = FontFile::read(bytes)?;
    if !face.is_colored && !face.draws_its_letters() {
        return Err(InvalidFont("the shapes of its letters are damaged"));
    }
    Ok(face.info)
}

fn unpack(file: Arc<[u8]>) -> Result<Blob<u8>, RenderError> {
    let unpacked = match file.first_chunk() {
        Some(b"wOF2") => wuff::decompress_woff2(&file),
        Some(b"wOFF") => wuff::decompress_woff1(&file),
        Some(b"ttcf") => return Err(InvalidFont("it is a collection; use a file for each font")),
        _ => return Ok(Blob::new(Arc::new(file))),
    };
    unpacked.map(Blob::from).map_err(|_| InvalidFont("its compressed data is damaged or cut short"))
}

pub(super) fn empty_collection() -> Collection {
    Collection::new(CollectionOptions { shared: false, system_fonts: false })
}

impl Face {
    pub fn read(data: Blob<u8>) -> Result<Face, RenderError> {
        let font = skrifa::FontRef::new(data.data())
            .map_err(|_| InvalidFont("it is not a TrueType, OpenType, WOFF or WOFF2 file"))?;
        let tables = font.table_directory().table_records();
        let is_whole = tables
            .iter()
            .all(|table| table.offset() as usize + table.length() as usize <= data.len());
        if !is_whole {
            return Err(InvalidFont("the file is cut short"));
        }
        if font.outline_glyphs().format().is_none() {
            return Err(InvalidFont("it has no outlines to draw letters with"));
        }
        if !font.charmap().has_map() {
            return Err(InvalidFont("its map of characters is missing or damaged"));
        }
        // The tables' own checksums identify the file without reading all of it.
        let key = crate::short_hash(
            tables.iter().map(|table| (table.checksum(), table.length())).collect::<Vec<_>>(),
        );
        let is_colored = !font.color_palettes().is_empty();

        let (mut collection, nameless) = (empty_collection(), || InvalidFont("it names no family"));
        let (family, fonts) =
            collection.register_fonts(data.clone(), None).pop().ok_or_else(nameless)?;
        let (stated, first) =
            collection.family_name(family).zip(fonts.first()).ok_or_else(nameless)?;
        let weight = first.weight().value() as u16;
        let info = FontInfo {
            family: typographic_family(&font, stated, weight),
            stated_family: stated.to_owned(),
            weight,
            italic: first.style() != FontStyle::Normal,
            variable: !first.axes().is_empty(),
        };
        Ok(Face { key, data, info, is_colored })
    }

    /// Whether most have an outline. Spaces have none, nor do the letters that spell an icon font's ligatures.
    fn draws_its_letters(&self) -> bool {
        let Ok(font) = skrifa::FontRef::new(self.data.data()) else { return false };
        let (outlines, charmap) = (font.outline_glyphs(), font.charmap());
        let sample = charmap.mappings().take(SAMPLED_CHARACTERS);
        let (drawn, blank): (Vec<_>, Vec<_>) = sample.partition(|(_, glyph)| {
            let (mut path, unscaled) =
                (Vec::<PathElement>::new(), (Size::unscaled(), LocationRef::default()));
            outlines.get(*glyph).is_some_and(|it| it.draw(unscaled, &mut path).is_ok())
                && !path.is_empty()
        });
        drawn.len() >= blank.len()
    }
}
