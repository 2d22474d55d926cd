//! Reads and writes PowerPoint files. Knows no server.

mod extension;
mod write;

pub use write::{Flattened, Options, Plan, SizeCount, Sizes, SlideSize, images, plan, write};
