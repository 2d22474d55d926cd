//! One font file: what it is, and whether it can be used.

use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontStyle};
use skrifa::MetadataProvider;

use crate::RenderError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FontInfo {
    pub family: String,
    pub weight: u16,
    pub italic: bool,
    /// Whether the file holds a range of weights or other styles.
    pub variable: bool,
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
    let face = Face::read(unpack(bytes.into())?)?;
    Ok(face.info)
}

pub(super) fn unpack(file: Arc<[u8]>) -> Result<Blob<u8>, RenderError> {
    let unpacked = match file.first_chunk() {
        Some(b"wOF2") => wuff::decompress_woff2(&file),
        Some(b"wOFF") => wuff::decompress_woff1(&file),
        _ => return Ok(Blob::new(Arc::new(file))),
    };
    unpacked.map(Blob::from).map_err(|_| RenderError::InvalidFont)
}

pub(super) fn empty_collection() -> Collection {
    Collection::new(CollectionOptions { shared: false, system_fonts: false })
}

impl Face {
    pub fn read(data: Blob<u8>) -> Result<Face, RenderError> {
        let font = skrifa::FontRef::new(data.data()).map_err(|_| RenderError::InvalidFont)?;
        let tables = font.table_directory().table_records();
        let is_whole = tables
            .iter()
            .all(|table| table.offset() as usize + table.length() as usize <= data.len());
        if !is_whole || font.outline_glyphs().format().is_none() || !font.charmap().has_map() {
            return Err(RenderError::InvalidFont);
        }
        // The tables' own checksums identify the file without reading all of it.
        let key = crate::short_hash(
            tables.iter().map(|table| (table.checksum(), table.length())).collect::<Vec<_>>(),
        );
        let is_colored = !font.color_palettes().is_empty();

        let mut collection = empty_collection();
        let (family, fonts) =
            collection.register_fonts(data.clone(), None).pop().ok_or(RenderError::InvalidFont)?;
        let (family, font) =
            collection.family_name(family).zip(fonts.first()).ok_or(RenderError::InvalidFont)?;
        let info = FontInfo {
            family: family.to_owned(),
            weight: font.weight().value() as u16,
            italic: font.style() != FontStyle::Normal,
            variable: !font.axes().is_empty(),
        };
        Ok(Face { key, data, info, is_colored })
    }
}
