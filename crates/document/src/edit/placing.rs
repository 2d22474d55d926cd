//! Turns the canvas positions that an author gives into places in a parent.

use super::Draft;
use crate::{
    Field, Kind, Layer, LayerId, Point, Refusal,
    model::position::{OFFSET, XY},
};
use serde::Deserialize;
use std::{collections::HashMap, sync::Arc};

/// How the canvas was arranged when an edit's author last saw it.
///
/// A position in such an edit keeps its place in its container, wherever that has gone meanwhile.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// [`Document::travel`] of artboards and groups.
    pub travels: HashMap<LayerId, Point>,
    /// The artboard of each layer that the edit places.
    pub artboards: HashMap<LayerId, LayerId>,
    /// The revision that the author read, and the newest. Indexes of rows and columns count as at the first.
    #[serde(skip)]
    pub missed: Option<[u64; 2]>,
}

impl Draft<'_> {
    /// The row as its author saw it: with `x` and `y` on the canvas.
    pub(crate) fn as_seen(&self, layer: &Layer) -> Layer {
        let layer = &*self.pinned(layer);
        layer.flattened(self.seen_origin(layer) + layer.shift())
    }

    /// The inverse of [`Draft::as_seen`], for a new row or a changed one. One that names another parent stays where it is.
    pub(super) fn as_stored(&self, layer: Layer, before: Option<&Layer>) -> Layer {
        self.stored_from(self.seen_origin(&layer), layer, before)
    }

    /// The same for a row that the author has put in a container of their choice, whichever one it was in.
    pub(super) fn as_reparented(&self, layer: Layer, before: &Layer) -> Layer {
        let unseen = self.container_of(&layer).and_then(|id| self.unseen_move(id));
        self.stored_from(self.origin(&layer) - unseen.unwrap_or_default(), layer, Some(before))
    }

    fn stored_from(&self, origin: Point, mut layer: Layer, before: Option<&Layer>) -> Layer {
        let before = before.map(|before| self.pinned(before));
        let before = before.as_deref().map(|before| (before, self.seen_origin(before)));
        if let Some((before, old_origin)) = before {
            layer.copy_shift_from(before);
            layer.add_to(OFFSET, old_origin - origin);
        }
        let before = before.map(|(before, origin)| (before, origin + before.shift()));
        layer.unflatten(origin + layer.shift(), before);
        layer
    }

    fn seen_origin(&self, layer: &Layer) -> Point {
        let container = self.container_of(layer);
        let unseen =
            container.and_then(|id| self.unseen_transfer(layer.id(), id).or(self.unseen_move(id)));
        self.origin(layer) - unseen.unwrap_or_default()
    }

    /// An artboard counts as its own.
    fn container_of<'a>(&'a self, layer: &'a Layer) -> Option<&'a str> {
        let own = (layer.kind() == Kind::Frame).then(|| layer.id().as_str());
        own.or(self.document.parent_id(layer))
    }

    /// How far a container has moved since the author saw it, if they saw it or one around it.
    fn unseen_move(&self, id: &str) -> Option<Point> {
        let travels = self.seen.map(|seen| &seen.travels).filter(|it| !it.is_empty())?;
        // Where a layout or a placeholder puts a container is no move of its own.
        let is_placed = |it: &Arc<Layer>| {
            self.document.layout_root(it).id() == it.id() && !self.has_derived_place(it)
        };
        let mut known = self
            .document
            .lineage(id)
            .filter(|it| self.base.layer(it.id()).is_some() && is_placed(it));
        known.find_map(|it| Some(self.base.travel(it.id()) - *travels.get(it.id())?))
    }

    /// For a layer that someone has put on another artboard, in `container`: how far that is from the one that the author saw.
    fn unseen_transfer(&self, id: &str, container: &str) -> Option<Point> {
        let Seen { travels, artboards, .. } = self.seen?;
        let old = self.base.layer(artboards.get(id)?)?.id();
        let new = self.base.artboard_of(id)?.id();
        // A group that went along tells how far by its own travel.
        let is_seen_group =
            |it: &Arc<Layer>| it.kind() == Kind::Group && travels.contains_key(it.id());
        let has_left = old != new
            && self.document.artboard_of(container)?.id() == new
            && !self.document.lineage(container).any(is_seen_group);
        has_left.then(|| {
            self.base.corner(new) - self.base.corner(old)
                + self.unseen_move(old).unwrap_or_default()
        })
    }

    /// Stores a new row. Rows that named it as their parent before it was there stay where they are.
    pub(super) fn store_new(&mut self, layer: Layer) -> Result<(), Refusal> {
        let (document, id) = (&self.document, layer.id());
        let children = match layer.kind() {
            Kind::Frame | Kind::Box => document.children(Some(id)).collect(),
            Kind::Group => document.members(id),
            _ => Vec::new(),
        };
        let children: Vec<_> =
            children.into_iter().map(|it| (it.clone(), document.origin(it))).collect();
        let id = id.clone();
        self.store(layer)?;
        self.attach_again(&id);
        for (child, old_origin) in children {
            let distance = old_origin - self.document.origin(&child);
            if distance != Point::ZERO {
                let mut child = Layer::clone(&child);
                child.add_to(OFFSET, distance);
                self.store_unchecked(child);
            }
        }
        Ok(())
    }

    /// The layer moved with all that it holds, unless that takes it past the canvas's bounds.
    pub(super) fn moved(&self, layer: &Layer, distance: Point) -> Result<Layer, Refusal> {
        check_position(self.document.origin(layer) + layer.position() + distance)?;
        Ok(self.displaced(layer, distance))
    }
}

pub(crate) fn check_position(position: Point) -> Result<(), Refusal> {
    let check =
        |(field, number): (Field, f64)| field.normalize(number.clamp(f64::MIN, f64::MAX).into());
    position.in_fields(XY).into_iter().try_for_each(|axis| check(axis).map(drop))
}
