//! Walks outwards from a layer in paint order, so that a caller pays only for the neighbours it takes.

use crate::{Document, Kind, Layer, document::Place, table::Slot};
use std::{
    ops::Bound::{Excluded, Unbounded},
    sync::Arc,
};

type Layers<'a> = Box<dyn Iterator<Item = &'a Layer> + 'a>;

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
        let levels = std::iter::once(layer).chain(holders.map(Arc::as_ref));
        levels
            .filter(|level| level.kind() != Kind::Frame)
            .flat_map(move |level| self.leaves(self.parent_id(level), Some(level.place()), towards))
    }

    fn leaves(&self, parent: Option<&str>, from: Option<Place>, towards: Towards) -> Layers<'_> {
        let Some(places) = self.child_places(parent) else { return Box::new(std::iter::empty()) };
        let from = from.map_or(Unbounded, Excluded);
        let places: Box<dyn Iterator<Item = (&Place, &Slot)>> = match towards {
            Towards::Bottom => Box::new(places.range((Unbounded, from)).rev()),
            Towards::Top => Box::new(places.range((from, Unbounded))),
        };
        Box::new(places.map(|(_, slot)| self.row(*slot)).flat_map(move |layer| {
            let is_group = layer.kind() == Kind::Group;
            let members = is_group.then(|| self.leaves(Some(layer.id()), None, towards));
            members.into_iter().flatten().chain((!is_group).then_some(layer.as_ref()))
        }))
    }
}
