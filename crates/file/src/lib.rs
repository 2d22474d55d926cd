//! A document with its pictures as one file: JSON, the `.easel` archive, or a presentation or an SVG to import.
//!
//! Writing and reading go by the same [`Limits`], so a file that could not be imported is never exported.

mod archive;
mod export;
mod import;
mod json;
mod kind;
mod presentation;
mod report;

pub use archive::{ARCHIVE_CONTENT_TYPE, Archive};
use easel_document::MAX_FILE_BYTES;
use easel_error::{Code, Error, Result};
pub use easel_svg::Typesetting;
pub use export::Export;
pub use import::{Import, Progress, read};
use kind::Container;
pub use presentation::{Presentation, become_worker_if_asked};
pub use report::{Report, ReportLine};

/// The largest file of each kind, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub json: u64,
    /// Both as it is and unpacked.
    pub archive: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { json: MAX_FILE_BYTES as u64, archive: 2 << 30 };

    /// Refuses to import a file that begins with this byte, if it is too large.
    pub fn check(self, first_byte: u8, size: u64) -> Result<()> {
        let (kind, limit) = match Container::of(first_byte) {
            Container::Zip | Container::Compound => ("An archive or a presentation", self.archive),
            Container::Text => ("A JSON or SVG file", self.json),
        };
        if size > limit {
            return Err(Error::new(
                Code::TooLarge,
                format!("{kind} holds at most {}.", mib(limit)),
            ));
        }
        Ok(())
    }
}

fn mib(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(1 << 20))
}

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::unavailable)?
}
