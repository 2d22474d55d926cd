//! Puts layers into layouts and takes them out. What leaves a layout stays as it was drawn.

use super::{Actor, Anchor, Draft, row::Row};
use crate::{
    Field, Kind, Layer, LayerId, Point, Refusal,
    model::{order, position::XY},
    refusal::quoted,
    resolve::{
        hug::Axis,
        layout::{self, LOCAL},
    },
};
use std::{borrow::Cow, sync::Arc};

/// What places an item in one container, and means nothing in another.
const PLACE: [Field; 8] = [
    Field::LayoutOrder,
    Field::LayoutRow,
    Field::LayoutColumn,
    Field::LayoutArea,
    Field::LayoutAbsolute,
    Field::LayoutX,
    Field::LayoutY,
    Field::LayoutAngle,
];

impl Draft<'_> {
    /// The layer with the layout fields that it has from its placeholder.
    pub(super) fn with_layout<'l>(&self, layer: &'l Layer) -> Cow<'l, Layer> {
        match layer.kind() == Kind::Box && self.document.placeholder_of(layer).is_some() {
            true => Cow::Owned(self.context.resolver().layer(&self.document, layer)),
            false => Cow::Borrowed(layer),
        }
    }

    pub(super) fn lays_out(&self, layer: &Layer) -> bool {
        self.with_layout(layer).has_layout()
    }

    pub(super) fn is_in_flow(&self, layer: &Layer) -> bool {
        self.document
            .owner_of(layer)
            .is_some_and(|owner| layer.joins_flow() && self.lays_out(owner))
    }

    /// Whether a box may be given items. An agent that names a plain one has mistaken it for a container.
    pub(crate) fn takes_items(&self, layer: &Layer) -> bool {
        layer.kind() == Kind::Box
            && (self.context.actor == Actor::Person
                || layer.get(Field::Layout).is_some()
                || self.gaining_layout.contains(layer.id().as_str())
                || self.lays_out(layer))
    }

    /// An item lies on its container's artboard, whatever it says.
    pub(super) fn check_frame_of_item(&self, layer: &Layer, row: &Row) -> Result<(), Refusal> {
        let artboard = self.document.artboard_around(layer).map(|it| it.id().as_str());
        let named = row.value(Field::Frame).and_then(|it| it.as_text()).filter(|id| !id.is_empty());
        if self.document.owner_of(layer).is_some() && named.is_some() && named != artboard {
            let message = format!(
                "{} lies in {}; use reparent to take it out",
                quoted(layer.id()),
                quoted(layer.text(Field::LayoutOwner))
            );
            return Err(Refusal::invalid(message).at(Field::Frame));
        }
        Ok(())
    }

    /// Brings `frame` up to date in the items among a layer and all that it holds.
    pub(super) fn name_artboard_in_items(&mut self, id: &str) {
        let artboard = self.document.artboard_of(id).map_or("", |it| it.id().as_str()).to_owned();
        let is_stale = |it: &&Arc<Layer>| {
            it.owner_id().is_some() && it.reference(Field::Frame).is_some_and(|it| it != artboard)
        };
        let items = self.document.descendants(id).chain(self.document.layer(id)).filter(is_stale);
        for mut item in items.map(|item| Layer::clone(item)).collect::<Vec<_>>() {
            item.set(Field::Frame, artboard.as_str());
            self.store_unchecked(item);
        }
    }

    /// For a new item whose `x` and `y` count from its container's corner.
    pub(crate) fn place_in_owner(&self, layer: &mut Layer, row: &Row) -> Result<(), Refusal> {
        if self.is_in_flow(layer) {
            return match XY.into_iter().find(|field| row.gives(*field)) {
                Some(field) => Err(placed_by_layout(layer).at(field)),
                None => {
                    XY.into_iter().for_each(|field| layer.assign(field, None));
                    Ok(())
                }
            };
        }
        for (local, own) in LOCAL.into_iter().zip(XY) {
            layer.set_if_absent(local, layer.number(own));
            layer.assign(own, None);
        }
        Ok(())
    }

    /// Writes where an item outside the flow lies in its container. `seen` has that in canvas pixels.
    pub(super) fn write_local_place(&self, layer: &mut Layer, seen: &Layer, size: Point) {
        let Some(owner) = self.document.owner_of(layer) else { return };
        let corner = self.as_seen(owner).position();
        let local = layout::to_local(seen.position() - corner, size, &self.drawn(owner));
        local.in_fields(LOCAL).into_iter().for_each(|(field, at)| layer.set(field, at));
    }

    /// Writes an item's rotation on the canvas as its own part of it.
    pub(super) fn write_local_angle(&self, layer: &mut Layer, angle: f64) {
        let owner = self.document.owner_of(layer).filter(|_| layer.kind() != Kind::Group);
        let Some(carried) = owner.map(|owner| layout::angle_of(&self.drawn(owner))) else { return };
        if carried != 0.0 || layer.get(Field::LayoutAngle).is_some() {
            layer.set(Field::LayoutAngle, angle - carried);
        }
    }

    /// Gives an item the `layoutOrder` that puts it beside the anchor, or last. The others are renumbered only if they leave no gap.
    pub(super) fn place_in_flow(&mut self, id: &LayerId, anchor: Option<&Anchor>) {
        let Some(item) = self.document.layer(id) else { return };
        let Some(owner) = item.owner_id().filter(|it| self.document.parent_id(item) == Some(it))
        else {
            return;
        };
        let mut items = self.document.items(owner);
        items.retain(|other| other.id() != id);
        let index =
            anchor.and_then(|it| it.index_among(items.iter().map(|other| other.id().as_str())));
        let index = index.unwrap_or(items.len());
        let order_of =
            |item: Option<&&Arc<Layer>>| item.map(|it| it.admitted_number(Field::LayoutOrder));
        let [low, high] = [order_of(items[..index].last()), order_of(items.get(index))];
        let own = item.admitted(Field::LayoutOrder).and_then(|it| it.as_number());
        let own =
            own.filter(|own| low.is_none_or(|it| it < *own) && high.is_none_or(|it| *own < it));
        let numbered: Vec<(&Arc<Layer>, f64)> = match own.or(order::number_between(low, high)) {
            Some(order) => vec![(item, order)],
            None => {
                items.insert(index, item);
                items.into_iter().zip((0..).map(f64::from)).collect()
            }
        };
        for (mut item, order) in
            numbered.into_iter().map(|(it, order)| (Layer::clone(it), order)).collect::<Vec<_>>()
        {
            item.set(Field::LayoutOrder, order);
            self.store_unchecked(item);
        }
    }

    /// The items of a container that is losing its layout, each placed where it is drawn, and as it is drawn.
    pub(super) fn freed_items(&self, container: &Layer) -> Vec<(Layer, Arc<Layer>)> {
        let free = |item: &Arc<Layer>| {
            let (mut freed, drawn) = (Layer::clone(item), self.drawn(item));
            if container.kind() == Kind::Frame {
                freed = self.pinned(item).into_owned();
                leave_owner(&mut freed);
                freed.set(Field::Frame, container.id().as_str());
                freed.assign(Field::LayoutOwner, None);
            } else {
                let (seen, size) = self.seen_box(&self.as_seen(item), item);
                self.write_local_place(&mut freed, &seen, size);
            }
            fix_filled_sizes(&mut freed, &drawn);
            (freed, drawn)
        };
        self.document.items(container.id()).into_iter().map(free).collect()
    }

    /// A lock does not forbid it, since nothing changes in how they look.
    pub(super) fn store_freed(&mut self, freed: Vec<(Layer, Arc<Layer>)>) {
        let (layers, drawn): (Vec<_>, _) = freed.into_iter().unzip();
        layers.into_iter().for_each(|layer| self.store_unchecked(layer));
        self.keep_sizes(drawn, None);
    }

    /// Fixes the sizes that these layers had from a flow which they have left, but for those that `row` gives.
    pub(super) fn keep_sizes(&mut self, drawn: Vec<Arc<Layer>>, row: Option<&Row>) {
        let mut resolved = None;
        for old in drawn.iter().filter(|old| old.kind() != Kind::Group) {
            let Some(layer) = self.document.layer(old.id()) else { continue };
            let root = self.document.layout_root(layer).id().clone();
            resolved.take_if(|(of, _)| *of != root);
            let (_, now) = resolved.get_or_insert_with(|| {
                (root, self.context.resolver().around(&self.document, layer))
            });
            let now = now.layer(old.id()).unwrap_or(layer);
            let mut layer = Layer::clone(layer);
            for axis in
                Axis::BOTH.into_iter().filter(|it| !row.is_some_and(|row| row.gives_size(it.size)))
            {
                if old.fills(axis) || now.number(axis.size) != old.number(axis.size) {
                    // A text that gets its old width back also gets its old height.
                    let follows_width = axis.size == Field::H
                        && old.number(Field::W) != now.number(Field::W)
                        && old.kind() == Kind::Text;
                    if !follows_width || old.fills(axis) {
                        fix_size(&mut layer, axis, old);
                    }
                }
            }
            self.store_unchecked(layer);
        }
    }
}

/// Drops what placed a layer in the container that it leaves.
pub(super) fn leave_owner(layer: &mut Layer) {
    PLACE.into_iter().for_each(|field| layer.assign(field, None));
}

pub(super) fn fix_filled_sizes(layer: &mut Layer, drawn: &Layer) {
    Axis::BOTH
        .into_iter()
        .filter(|axis| drawn.fills(*axis))
        .for_each(|axis| fix_size(layer, axis, drawn));
}

fn fix_size(layer: &mut Layer, axis: Axis, drawn: &Layer) {
    layer.assign(axis.sizing, None);
    layer.set(axis.size, drawn.number(axis.size));
}

pub(super) fn placed_by_layout(item: &Layer) -> Refusal {
    Refusal::invalid(format!(
        "{} is placed by the layout of {}. Reorder it, change that container's gap, padding or alignment, or set layoutAbsolute to place it freely",
        quoted(item.id()),
        quoted(item.text(Field::LayoutOwner)),
    ))
}
