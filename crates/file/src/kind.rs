//! Tells the kinds of file apart by their contents, whatever their names.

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
