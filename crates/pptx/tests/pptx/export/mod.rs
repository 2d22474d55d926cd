//! What the writer makes of documents.

mod decks;
mod shapes;
pub mod support;
mod text;
mod validity;
