//! Where a row stands among its siblings.

use super::Draft;
use crate::{
    Field, Kind, Layer, LayerId, Refusal, document::Place, keys::Keys, order, refusal::quoted,
};
use lean_string::LeanStr;
use std::ops::Bound::{Excluded, Unbounded};

/// The sibling that a row goes directly above or below.
pub(crate) struct Anchor {
    id: LayerId,
    above: bool,
}

impl Anchor {
    pub const REFUSED: &str = "invalid-anchor";

    pub fn above(id: &LayerId) -> Anchor {
        Anchor { id: id.clone(), above: true }
    }

    pub fn take(keys: &mut Keys) -> Result<Option<Anchor>, Refusal> {
        match (keys.optional_id("beforeId")?, keys.optional_id("afterId")?) {
            (Some(_), Some(_)) => {
                Err(Refusal::new(Self::REFUSED, "give beforeId or afterId, not both").at("afterId"))
            }
            (Some(id), None) => Ok(Some(Anchor { id: id.into(), above: false })),
            (None, id) => Ok(id.map(|id| Anchor { id: id.into(), above: true })),
        }
    }

    fn refuse(&self, why: &str) -> Refusal {
        let key = if self.above { "afterId" } else { "beforeId" };
        Refusal::new(Self::REFUSED, format!("{} {why}", quoted(&self.id))).at(key)
    }
}

impl Draft<'_> {
    pub(super) fn reorder(&mut self, layer: &Layer, anchor: &Anchor) -> Result<(), Refusal> {
        let mut layer = layer.clone();
        layer.order_key = self.key_beside(anchor, &layer)?;
        let (id, is_artboard) = (layer.id().clone(), layer.kind() == Kind::Frame);
        self.store(layer)?;
        if is_artboard {
            self.place_artboard(&id, Some(anchor));
        }
        Ok(())
    }

    /// The key that puts `layer` beside the anchor: its own, if it stands there already.
    pub(super) fn key_beside(
        &mut self,
        anchor: &Anchor,
        layer: &Layer,
    ) -> Result<LeanStr, Refusal> {
        let sibling = self
            .document
            .layer(&anchor.id)
            .ok_or_else(|| anchor.refuse("is not a layer of this document"))?;
        let parent = self.document.parent_id(layer);
        if sibling.id() == layer.id() {
            return Err(anchor.refuse("is the layer itself"));
        }
        if (sibling.kind() == Kind::Frame) != (layer.kind() == Kind::Frame)
            || self.document.parent_id(sibling) != parent
        {
            return Err(anchor.refuse("is not a sibling; an anchor has the same parent, and artboards anchor to artboards"));
        }
        let place = sibling.place();
        let neighbour =
            self.document.child_places(parent).and_then(|siblings| match anchor.above {
                true => siblings.range((Excluded(place.clone()), Unbounded)).next(),
                false => siblings.range(..place.clone()).next_back(),
            });
        if let Some(((key, _), _)) = neighbour.filter(|((_, id), _)| id == layer.id()) {
            return Ok(key.clone());
        }
        let below = if anchor.above { Some(place) } else { self.document.place_before(&place) };
        Ok(self.key_after(below))
    }

    pub(super) fn key_on_top(&self, parent: Option<&str>, layer: &Layer) -> LeanStr {
        match self.document.child_places(parent).and_then(|siblings| siblings.get_max()) {
            Some(((key, id), _)) if id == layer.id() => key.clone(),
            _ => order::after(self.document.last_order_key()),
        }
    }

    /// A key directly after `below` in the array. Rows that leave no room there get new keys in the same order.
    fn key_after(&mut self, below: Option<Place>) -> LeanStr {
        let low = below.as_ref().map_or("", |(key, _)| key);
        let mut crowded = Vec::new();
        let mut followers = self.document.places_after(below.as_ref());
        let keys = loop {
            let follower = followers.next();
            let next = |low: &str| {
                follower
                    .map_or_else(|| Some(order::after(low)), |(high, _)| order::between(low, high))
            };
            let keys: Vec<_> =
                std::iter::successors(next(low), |low| next(low)).take(crowded.len() + 1).collect();
            match follower {
                Some((_, id)) if keys.len() <= crowded.len() => {
                    crowded.extend(self.document.layer(id).cloned())
                }
                _ => break keys,
            }
        };
        drop(followers);
        for (layer, key) in crowded.iter().zip(&keys[1..]) {
            let mut layer = Layer::clone(layer);
            layer.order_key = key.clone();
            self.store_unchecked(layer);
        }
        keys[0].clone()
    }

    /// Artboards go by `order`. Without an anchor the artboard comes last; with one, all are numbered from 0.
    pub(super) fn place_artboard(&mut self, id: &LayerId, anchor: Option<&Anchor>) {
        let Some(artboard) = self.document.layer(id).cloned() else { return };
        let mut others = self.document.artboards().filter(|other| other.id() != id).cloned();
        let numbered: Vec<_> = match anchor {
            None => vec![(
                artboard,
                others.next_back().map_or(0.0, |last| last.number(Field::Order) + 1.0),
            )],
            Some(anchor) => {
                let mut all: Vec<_> = others.by_ref().collect();
                let index = all.iter().position(|other| *other.id() == anchor.id);
                all.insert(
                    index.map_or(all.len(), |index| index + usize::from(anchor.above)),
                    artboard,
                );
                all.into_iter().zip((0..).map(f64::from)).collect()
            }
        };
        drop(others);
        for (artboard, order) in numbered {
            if artboard.number(Field::Order) != order || artboard.id() == id {
                let mut artboard = Layer::clone(&artboard);
                artboard.set(Field::Order, order);
                self.store_unchecked(artboard);
            }
        }
    }

    /// In a file, a group whose members all come before it paints where the last of them stands.
    pub(crate) fn lower_groups_to_their_members(&mut self) {
        let late = |group: &std::sync::Arc<Layer>| {
            let top = self.document.children(Some(group.id())).next_back()?;
            (group.kind() == Kind::Group && top.place() < group.place())
                .then(|| (Layer::clone(group), top.place()))
        };
        for (mut group, top) in self.document.layers().filter_map(late).collect::<Vec<_>>() {
            group.order_key = self.key_after(self.document.place_before(&top));
            self.store_unchecked(group);
        }
    }
}
