//! Slides in their order, their masters, and the masters' placeholders.

use crate::{Document, Field, Kind, Layer};
use std::sync::Arc;

/// A master, its own master, and so on.
pub(crate) const MAX_MASTER_DEPTH: usize = 8;

impl Layer {
    pub fn is_master(&self) -> bool {
        self.kind() == Kind::Frame && self.text(Field::Role) == "master"
    }

    /// The role by which a layer is a placeholder, or fills one.
    pub fn placeholder_role(&self) -> Option<&str> {
        self.reference(Field::Role).filter(|_| !self.kind().is_container())
    }
}

impl Document {
    /// The artboards of all pages that are not masters, in order.
    pub fn slides(&self) -> impl DoubleEndedIterator<Item = &Arc<Layer>> {
        self.artboards().filter(|artboard| !artboard.is_master())
    }

    /// Those of all pages, in order.
    pub fn masters(&self) -> impl Iterator<Item = &Arc<Layer>> {
        self.artboards().filter(|artboard| artboard.is_master())
    }

    /// The slides that are numbered together with this artboard: those of its page that are shown.
    pub(crate) fn deck_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Arc<Layer>> {
        let (page, default) = (self.page_of(id), self.pages().default_id());
        self.slides().filter(move |slide| {
            slide.reference(Field::PageId).unwrap_or(default) == page
                && (!slide.flag(Field::Hidden) || slide.id().as_str() == id)
        })
    }

    /// Whether each slide has the number that it has in `other`.
    pub(crate) fn numbers_slides_like(&self, other: &Document) -> bool {
        fn places(document: &Document) -> impl Iterator<Item = (&str, bool, &str)> {
            let slides = document.slides().map(|it| (it.id().as_str(), it.flag(Field::Hidden)));
            slides.map(|(id, is_hidden)| (id, is_hidden, document.page_of(id)))
        }
        places(self).eq(places(other))
    }

    pub(crate) fn master_of(&self, artboard: &Layer) -> Option<&Arc<Layer>> {
        let named = artboard.reference(Field::Master).filter(|_| artboard.kind() == Kind::Frame);
        self.layer(named?).filter(|master| master.is_master())
    }

    /// The artboard's master, then that one's, and so on.
    pub fn masters_of(&self, artboard: &Layer) -> Vec<&Arc<Layer>> {
        let masters = std::iter::successors(self.master_of(artboard), |it| self.master_of(it));
        let masters: Vec<_> = masters.take(MAX_MASTER_DEPTH + 1).collect();
        // Only a stored document can hold a cycle, which then means nothing.
        if masters.len() > MAX_MASTER_DEPTH { Vec::new() } else { masters }
    }

    /// The placeholder that a layer fills. The layer need not be in the document yet.
    pub fn placeholder_of(&self, layer: &Layer) -> Option<&Arc<Layer>> {
        let role = layer.placeholder_role()?;
        let masters = self.masters_of(self.artboard_around(layer)?);
        let mut layers = masters.into_iter().flat_map(|master| self.descendants(master.id()));
        layers.find(|it| it.placeholder_role() == Some(role))
    }

    /// The artboard of a layer that may not be in the document yet.
    pub(crate) fn artboard_around(&self, layer: &Layer) -> Option<&Arc<Layer>> {
        self.artboard_of(self.parent_id(layer)?)
    }
}
