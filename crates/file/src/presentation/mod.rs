//! A PowerPoint file is imported by way of an archive, which a worker makes of it.

mod repack;
mod worker;

use easel_pptx::{Note, Theme};
use serde::{Deserialize, Serialize};
pub use worker::become_worker_if_asked;
pub(crate) use worker::convert;

/// What a PowerPoint file says of itself.
#[derive(Serialize, Deserialize)]
pub struct Presentation {
    /// Of its first master.
    pub theme: Theme,
    /// Whether it is a `.potx`.
    pub is_template: bool,
}

/// All of a PowerPoint file that is not in its archive.
#[derive(Serialize, Deserialize)]
pub(crate) struct Converted {
    pub presentation: Presentation,
    pub notes: Vec<Note>,
}
