//! Where a row stands among its siblings.

use super::{Draft, key::OptionalId, operation::Reorder};
use crate::{
    Field, Kind, Layer, LayerId, Refusal,
    model::{document::artboard_key, order},
    refusal::{At, quoted},
};
use easel_error::Code;
use lean_string::LeanStr;
use std::sync::Arc;

/// The sibling that a row goes directly above or below.
pub(crate) struct Anchor {
    id: LayerId,
    above: bool,
}

impl Anchor {
    pub fn above(id: &LayerId) -> Anchor {
        Anchor { id: id.clone(), above: true }
    }

    pub fn below(id: &LayerId) -> Anchor {
        Anchor { id: id.clone(), above: false }
    }

    pub fn id(&self) -> &LayerId {
        &self.id
    }

    pub fn of(before_id: &OptionalId, after_id: &OptionalId) -> Result<Option<Anchor>, Refusal> {
        match (before_id.get(), after_id.get()) {
            (Some(_), Some(_)) => {
                Err(Refusal::new(Code::InvalidAnchor, "give beforeId or afterId, not both")
                    .at("afterId"))
            }
            (Some(id), None) => Ok(Some(Anchor { id: id.into(), above: false })),
            (None, id) => Ok(id.map(|id| Anchor { id: id.into(), above: true })),
        }
    }

    /// Where the row goes in a list of its siblings that holds the anchor.
    pub fn index_among<'a>(&self, mut ids: impl Iterator<Item = &'a str>) -> Option<usize> {
        ids.position(|id| id == self.id.as_str()).map(|index| index + usize::from(self.above))
    }

    pub fn refuse(&self, why: &str) -> Refusal {
        let key = if self.above { "afterId" } else { "beforeId" };
        Refusal::new(Code::InvalidAnchor, format!("{} {why}", quoted(&self.id))).at(key)
    }
}

impl Draft<'_> {
    pub(super) fn reorder(
        &mut self,
        Reorder { id, before_id, after_id }: &Reorder,
    ) -> Result<(), Refusal> {
        let anchor = Anchor::of(before_id, after_id)?;
        let mut layer = Arc::unwrap_or_clone(self.unlocked(id).at("id")?);
        let anchor = &anchor.ok_or_else(|| {
            Refusal::new(Code::MissingKey, "reorder needs beforeId (below) or afterId (above)")
        })?;
        layer.order_key = self.key_beside(anchor, &layer)?;
        let (id, is_artboard) = (layer.id().clone(), layer.kind() == Kind::Frame);
        self.store(layer)?;
        if is_artboard {
            self.place_artboard(&id, Some(anchor));
        }
        self.place_in_flow(&id, Some(anchor));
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
        let (lower, higher) = self.document.siblings_around(sibling);
        let neighbour = if anchor.above { higher.first() } else { lower.last() };
        let neighbour = neighbour.map(|slot| self.document.row(*slot));
        if let Some(itself) = neighbour.filter(|neighbour| neighbour.id() == layer.id()) {
            return Ok(itself.order_key.clone());
        }
        let below = if anchor.above { Some(sibling) } else { self.document.row_before(sibling) };
        Ok(self.key_after(below.cloned()))
    }

    pub(super) fn key_on_top(&self, parent: Option<&str>, layer: &Layer) -> LeanStr {
        match self.document.child_slots(parent).last().map(|slot| self.document.row(*slot)) {
            Some(top) if top.id() == layer.id() => top.order_key.clone(),
            _ => order::after(self.document.last_order_key()),
        }
    }

    /// A key directly after `below` in the array. Rows that leave no room there get new keys in the same order.
    fn key_after(&mut self, below: Option<Arc<Layer>>) -> LeanStr {
        let low = below.as_ref().map_or("", |layer| layer.order_key());
        let mut crowded = Vec::new();
        let mut followers = self.document.rows_after(below.as_deref());
        let keys = loop {
            let follower = followers.next();
            let next = |low: &str| match follower {
                Some(high) => order::between(low, high.order_key()),
                None => Some(order::after(low)),
            };
            let keys: Vec<_> =
                std::iter::successors(next(low), |low| next(low)).take(crowded.len() + 1).collect();
            match follower {
                Some(follower) if keys.len() <= crowded.len() => crowded.push(follower.clone()),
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

    /// Gives an artboard the `order` that puts it beside the anchor, or last. The others are renumbered only if they leave no gap.
    pub(super) fn place_artboard(&mut self, id: &LayerId, anchor: Option<&Anchor>) {
        let Some(artboard) = self.document.layer(id) else { return };
        let others = || self.document.artboards().filter(|other| other.id() != id);
        let index = anchor.and_then(|it| it.index_among(others().map(|other| other.id().as_str())));
        let (low, high) = match index {
            Some(index) => (others().take(index).last(), others().nth(index)),
            None => (others().next_back(), None),
        };
        let numbered = |artboard: &Layer, order: f64| {
            let mut artboard = artboard.clone();
            artboard.set(Field::Order, order);
            artboard
        };
        let fits = |placed: &Layer| {
            low.is_none_or(|low| artboard_key(low) < artboard_key(placed))
                && high.is_none_or(|high| artboard_key(placed) < artboard_key(high))
        };
        let [from, to] = [low, high].map(|it| it.map(|it| it.number(Field::Order)));
        let own = artboard.get(Field::Order).and_then(|order| order.as_number());
        let is_own_free =
            own.is_some_and(|own| from.is_none_or(|it| it < own) && to.is_none_or(|it| own < it));
        // Among artboards of one `order`, its `x` may put it in the right place.
        let order = own.filter(|_| is_own_free).or(order::number_between(from, to)).or(from);
        let placed = match order.map(|order| numbered(artboard, order)).filter(fits) {
            Some(placed) => vec![placed],
            None => {
                let mut all: Vec<_> = others().collect();
                all.insert(index.unwrap_or(all.len()), artboard);
                all.into_iter().zip(0..).map(|(it, order)| numbered(it, order.into())).collect()
            }
        };
        placed.into_iter().for_each(|artboard| self.store_unchecked(artboard));
    }

    /// In a file, a group whose members all come before it paints where the last of them stands.
    pub(crate) fn lower_groups_to_their_members(&mut self) {
        let late = |group: &Arc<Layer>| {
            let top = self.document.children(Some(group.id())).next_back()?;
            (group.kind() == Kind::Group && top.place() < group.place())
                .then(|| (Layer::clone(group), top.clone()))
        };
        for (mut group, top) in self.document.layers().filter_map(late).collect::<Vec<_>>() {
            group.order_key = self.key_after(self.document.row_before(&top).cloned());
            self.store_unchecked(group);
        }
    }
}
