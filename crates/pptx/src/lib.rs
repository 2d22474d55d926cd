//! Reads and writes PowerPoint files. Knows no server.

mod extension;
mod read;
mod write;

pub use read::{Deck, Note, Pictures, Theme, read};
pub use write::{Flattened, Options, Plan, SizeCount, Sizes, SlideSize, images, plan, write};

pub const CONTENT_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.presentationml.presentation";
