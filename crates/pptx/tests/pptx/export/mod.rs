//! What the writer makes of documents.

mod decks;
mod figures;
mod shapes;
pub mod support;
mod text;
mod validity;
