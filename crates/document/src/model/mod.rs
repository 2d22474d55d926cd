//! What a document holds: layers in a tree, pages and inputs.

pub(crate) mod arrangement;
pub(crate) mod connector;
mod course;
pub(crate) mod document;
pub(crate) mod items;
pub(crate) mod layer;
mod neighbours;
pub(crate) mod order;
pub(crate) mod own_styles;
pub(crate) mod pages;
pub(crate) mod position;
pub(crate) mod size;
pub(crate) mod slides;
pub(crate) mod slots;
pub(crate) mod structure;
pub(crate) mod table;
pub(crate) mod value;
