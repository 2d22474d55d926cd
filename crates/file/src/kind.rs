//! Tells the kinds of file apart by their contents, whatever their names.

use easel_picture::Format;

/// What a file is, as far as its first byte says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Container {
    /// An archive or a presentation.
    Zip,
    /// Microsoft's compound file, which holds an old `.ppt` or an encrypted presentation.
    Compound,
    Text,
}

impl Container {
    pub fn of(first_byte: u8) -> Self {
        match first_byte {
            b'P' => Self::Zip,
            0xD0 => Self::Compound,
            _ => Self::Text,
        }
    }
}

/// Whether a ZIP with an entry of this path was saved by an office program. The reader of presentations refuses the others by name.
pub(crate) fn is_office_entry(path: &str) -> bool {
    let is_keynote = [".iwa", ".apxl", "Index.zip"].iter().any(|end| path.ends_with(end));
    is_keynote || path == "mimetype" || path.eq_ignore_ascii_case("[Content_Types].xml")
}

/// What a file is, if people may take it for a document and it is none.
pub(crate) fn mistaken_for_document(file: &[u8]) -> Option<&'static str> {
    let starts_with = |start: &[u8]| {
        file.trim_ascii_start().get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    match Format::of(file) {
        _ if file.is_empty() => Some("empty"),
        _ if starts_with(b"%PDF") => Some("a PDF"),
        // A download that needed a sign-in leaves one under the deck's name.
        _ if starts_with(b"<!doctype html") || starts_with(b"<html") => Some("a web page"),
        Ok(Format::Svg) | Err(_) => None,
        Ok(_) => Some("a bitmap, which can be placed in a document"),
    }
}
