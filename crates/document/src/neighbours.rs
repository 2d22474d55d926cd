//! Walks outwards from a layer in paint order, so that a caller pays only for the neighbours it takes.

use crate::{Document, Kind, Layer, document::Place, table::Slot};
use imbl::{ordmap::RangedIter, shared_ptr::DefaultSharedPtr};
use std::{
    ops::Bound::{self, Excluded, Unbounded},
    sync::Arc,
};

type Siblings<'a> = RangedIter<'a, Place, Slot, DefaultSharedPtr>;

#[derive(Clone, Copy)]
enum Towards {
    Bottom,
    Top,
}

impl Document {
    /// What paints before the layer in its artboard or on the pasteboard, nearest first. Groups give way to their members.
    pub fn layers_below<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> {
        self.neighbours(layer, Towards::Bottom)
    }

    /// Like [`Document::layers_below`], for what paints after the layer.
    pub fn layers_above<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> {
        self.neighbours(layer, Towards::Top)
    }

    fn neighbours<'a>(
        &'a self,
        layer: &'a Layer,
        towards: Towards,
    ) -> impl Iterator<Item = &'a Layer> {
        let holders = self.parent_id(layer).into_iter().flat_map(|parent| self.lineage(parent));
        let mut levels = std::iter::once(layer)
            .chain(holders.map(Arc::as_ref))
            .filter(|level| level.kind() != Kind::Frame);
        // The innermost list is last.
        let mut lists: Vec<Siblings> = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let Some(list) = lists.last_mut() else {
                    let level = levels.next()?;
                    let from = Excluded(level.place());
                    lists.extend(self.siblings(self.parent_id(level), from, towards));
                    continue;
                };
                let next = match towards {
                    Towards::Bottom => list.next_back(),
                    Towards::Top => list.next(),
                };
                match next.map(|(_, slot)| self.row(*slot)) {
                    None => drop(lists.pop()),
                    Some(group) if group.kind() == Kind::Group => {
                        lists.extend(self.siblings(Some(group.id()), Unbounded, towards));
                    }
                    Some(leaf) => return Some(leaf.as_ref()),
                }
            }
        })
    }

    fn siblings(
        &self,
        parent: Option<&str>,
        from: Bound<Place>,
        towards: Towards,
    ) -> Option<Siblings<'_>> {
        Some(self.child_places(parent)?.range(match towards {
            Towards::Bottom => (Unbounded, from),
            Towards::Top => (from, Unbounded),
        }))
    }
}
