//! Several files as one: their names, and the ZIP that holds them.

use std::io::{Cursor, Write};

use easel_document::{Document, Field, Layer, notation::markup};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{ExportedFile, Format};
use crate::{RenderError, scene::Sheet};

const MAX_BYTES: usize = 512 << 20;
const MAX_NAME_CHARS: usize = 40;

/// Such as `03-Next-steps.png`. The numbers keep the files apart and in order.
pub(super) fn file_names(
    sheets: &[Sheet],
    document: &Document,
    prefix: &str,
    format: Format,
) -> Vec<String> {
    let digits = sheets.len().to_string().len().max(2);
    let name = |(index, sheet): (usize, &Sheet)| {
        let label = sheet.artboard().map_or("page".to_owned(), |it| label_of(it, document));
        let label: String = label.chars().take(MAX_NAME_CHARS).collect();
        let words = label.split(is_separator).filter(|word| !word.is_empty());
        let words: String = words.flat_map(|word| ["-", word]).collect();
        format!("{prefix}{:0digits$}{words}.{}", index + 1, format.extension())
    };
    sheets.iter().enumerate().map(name).collect()
}

/// The artboard's name, or else its title, or else its id.
fn label_of(artboard: &Layer, document: &Document) -> String {
    let title = || {
        let title = document
            .descendants(artboard.id())
            .find(|it| it.placeholder_role() == Some("title"))?;
        Some(markup::words(title.shown_text())).filter(|words| !words.trim().is_empty())
    };
    let name = artboard.reference(Field::Name).map(str::to_owned);
    name.or_else(title).unwrap_or_else(|| artboard.id().to_string())
}

/// Takes in all that a file system gives a meaning to.
fn is_separator(character: char) -> bool {
    character.is_ascii_punctuation() || character.is_whitespace() || character.is_control()
}

pub(super) fn zip(
    files: impl Iterator<Item = Result<ExportedFile, RenderError>>,
    format: Format,
) -> Result<Vec<u8>, RenderError> {
    let method =
        if format == Format::Svg { CompressionMethod::Deflated } else { CompressionMethod::Stored };
    let options = SimpleFileOptions::default().compression_method(method);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut total = 0;
    for file in files {
        let ExportedFile { name, bytes } = file?;
        total += bytes.len();
        if total > MAX_BYTES {
            let message =
                "the files add up to more than 512 MiB; choose fewer artboards or a smaller scale";
            return Err(RenderError::TooLarge(message.into()));
        }
        archive.start_file(name, options).map_err(RenderError::encoding)?;
        archive.write_all(&bytes).map_err(RenderError::encoding)?;
    }
    Ok(archive.finish().map_err(RenderError::encoding)?.into_inner())
}
