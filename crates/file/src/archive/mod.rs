//! The `.easel` archive: a ZIP of `document.json` and the pictures that it lists.
//!
//! It is written and read one picture at a time.

mod read;
mod write;

use easel_document::MAX_FILE_BYTES;
pub use read::Archive;
pub(crate) use read::Zip;
pub(crate) use write::Writer;

pub const ARCHIVE_CONTENT_TYPE: &str = "application/vnd.easel+zip";

/// Raise it when an older release would misread an archive.
const VERSION: u64 = 1;
const DOCUMENT: &str = "document.json";
const MAX_DOCUMENT_BYTES: u64 = MAX_FILE_BYTES as u64;
/// No worker gives back a larger file.
const MAX_PICTURE_BYTES: u64 = 256 << 20;
