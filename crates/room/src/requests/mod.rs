//! What is asked of a document without a seat in its room.

mod appearance;
mod converting;
mod history;
mod new_document;
mod proposals;

pub use converting::Converted;
pub use history::{HistoryPage, Revert, Version};
pub use new_document::NewDocument;
pub use proposals::{ProposalInfo, ProposedStep};
