//! Reads and writes the positions of layers whose `x` and `y` are derived: a layout's items, and the
//! layers that lie where their placeholder does.

use super::{
    Actor, Draft,
    items::{leave_owner, placed_by_layout},
    row::Row,
};
use crate::{
    Document, Field, Kind, Layer, LayerId, Point, Refusal, Resolved,
    model::position::{OFFSET, XY},
    resolve::{is_derived, layout::LOCAL},
};
use std::{borrow::Cow, collections::HashMap, sync::Arc};

/// Less than shows, since layers are drawn on whole pixels.
const SAME_PLACE: f64 = 0.5;

/// What an edit has asked to have resolved. A layer keeps the first answer, so that taking one item out
/// of a flow does not move the next.
#[derive(Default)]
pub(crate) struct Drawn {
    /// The document as the author has it in mind, if that is not the one before the edit.
    known: Option<Document>,
    /// That document, resolved by the root of each layout.
    trees: HashMap<LayerId, Resolved>,
    /// Layers that the edit has added, or given another parent, with that parent.
    others: HashMap<(LayerId, String), Arc<Layer>>,
}

impl Draft<'_> {
    /// An agent's entries each build on those before. A person's are all made from one view of the canvas.
    pub(super) fn show_author_the_edit_so_far(&mut self) {
        if self.context.actor == Actor::Agent && self.has_written() {
            self.drawn.replace(Drawn { known: Some(self.document.clone()), ..Drawn::default() });
        }
    }

    /// The layer as its author knows it to be drawn, or, in a parent that the edit has given it since, as it is now.
    pub(super) fn drawn(&self, layer: &Layer) -> Arc<Layer> {
        let (id, parent) = (layer.id(), self.document.parent_id(layer));
        let Some(current) = self.document.layer(id).filter(|_| is_derived(layer)) else {
            return Arc::new(layer.clone());
        };
        let (resolver, mut drawn) = (self.context.resolver(), self.drawn.borrow_mut());
        let known = drawn.known.clone();
        let base = known.as_ref().unwrap_or(self.base);
        let is_alike = |old: &&Arc<Layer>| {
            base.parent_id(old) == parent && LOCAL.iter().all(|it| old.get(*it) == current.get(*it))
        };
        let Some(old) = base.layer(id).filter(is_alike) else {
            let now =
                || resolver.around(&self.document, current).layer(id).unwrap_or(current).clone();
            let key = (id.clone(), parent.unwrap_or_default().to_owned());
            return drawn.others.entry(key).or_insert_with(now).clone();
        };
        let tree = drawn.trees.entry(base.layout_root(old).id().clone());
        tree.or_insert_with(|| resolver.around(base, old)).layer(id).unwrap_or(old).clone()
    }

    pub(super) fn has_derived_place(&self, layer: &Layer) -> bool {
        let is_unstated = || XY.iter().any(|field| layer.get(*field).is_none());
        let may_inherit =
            layer.placeholder_role().is_some() || layer.get(Field::Inherited).is_some();
        self.document.owner_of(layer).is_some() || (may_inherit && is_unstated())
    }

    /// The row with the position and the rotation at which it is drawn, as its own.
    pub(super) fn pinned<'l>(&self, layer: &'l Layer) -> Cow<'l, Layer> {
        if !self.has_derived_place(layer) {
            return Cow::Borrowed(layer);
        }
        let (mut pinned, drawn) = (layer.clone(), self.drawn(layer));
        if self.document.owner_of(layer).is_none() {
            XY.into_iter().for_each(|field| pinned.set_if_absent(field, drawn.number(field)));
            return Cow::Owned(pinned);
        }
        pinned.copy_from(&drawn, XY.into_iter().chain([Field::Rot]));
        pinned.copy_shift_from(&drawn);
        Cow::Owned(pinned)
    }

    /// [`Document::origin`] as it is drawn, where layouts decide their items' shifts.
    pub(super) fn origin(&self, layer: &Layer) -> Point {
        let parents =
            self.document.parent_id(layer).into_iter().flat_map(|it| self.document.lineage(it));
        let shift = |parent: &Arc<Layer>| match (self.document.owner_of(parent), parent.kind()) {
            (Some(_), Kind::Group) if !self.importing => self.drawn(parent).shift(),
            (Some(_), _) => Point::ZERO,
            (None, _) => parent.shift(),
        };
        parents.fold(Point::ZERO, |origin, parent| origin + shift(parent))
    }

    /// The corner and the size by which a layout places a layer that was `before`. A group's are its members'.
    pub(super) fn seen_box(&self, seen: &Layer, before: &Layer) -> (Layer, Point) {
        let mut seen = seen.clone();
        let members =
            self.document.descendants(before.id()).filter(|_| before.kind() == Kind::Group);
        let members = members
            .filter(|it| it.kind() != Kind::Group && !it.is_connector() && !it.flag(Field::Hidden));
        let boxes = members.map(|member| {
            let mut member_seen = self.as_seen(member);
            member_seen.copy_from(&self.drawn(member), [Field::W, Field::H]);
            member_seen.bounds()
        });
        let rect = match boxes.reduce(|a, b| a.union(b)) {
            Some(extent) => {
                let distance = Point { x: extent.x, y: extent.y } - self.as_seen(before).position();
                seen.add_to(XY, distance);
                extent
            }
            None => self.drawn(before).rect(),
        };
        (seen, Point { x: rect.w, y: rect.h })
    }

    /// Stores a new row's position.
    pub(super) fn as_added(&self, seen: Layer, row: &Row) -> Result<Layer, Refusal> {
        let mut layer = self.as_stored(seen.clone(), None);
        let unstated = XY.into_iter().filter(|field| seen.get(*field).is_none());
        unstated.for_each(|field| layer.assign(field, None));
        let given = XY.into_iter().find(|field| seen.get(*field).is_some());
        let Some(field) = given.filter(|_| self.document.owner_of(&layer).is_some()) else {
            return Ok(layer);
        };
        // A row that was read has a place in the flow as well as the position that follows from it.
        let is_as_read = self.context.actor == Actor::Person || row.gives(Field::LayoutOrder);
        if !self.is_in_flow(&layer) && !row.gives(Field::LayoutX) {
            let size = Point { x: seen.rect().w, y: seen.rect().h };
            self.write_local_place(&mut layer, &seen, size);
            self.write_local_angle(&mut layer, seen.number(Field::Rot));
        } else if self.is_in_flow(&layer) && !is_as_read {
            return Err(placed_by_layout(&layer).at(field));
        }
        Ok(layer)
    }

    /// Stores the position of a row that `row` has changed. A derived one stays so, unless the row gives another.
    pub(super) fn as_patched(
        &self,
        mut seen: Layer,
        before: &Layer,
        row: &Row,
    ) -> Result<Layer, Refusal> {
        let old = self.as_seen(before);
        let is_drawn_anew = row.authoring.as_ref().is_some_and(|it| it.has_outline());
        let is_given = |field| is_drawn_anew || row.value(field).is_some();
        let has_new_parent = self.document.parent_id(&seen) != self.document.parent_id(before);
        if has_new_parent && before.owner_id().is_some() {
            let given = seen.clone();
            leave_owner(&mut seen);
            seen.copy_from(&given, row.fields.iter().map(|(field, _)| *field));
        }
        let mut layer = self.as_stored(seen.clone(), Some(before));
        if self.document.owner_of(&layer).is_none() {
            let keeps_link = !has_new_parent && self.has_derived_place(before);
            for (field, offset) in XY.into_iter().zip(OFFSET).filter(|it| !is_given(it.0)) {
                if row.gives(field) && self.document.placeholder_of(&layer).is_some() {
                    layer.assign(field, None);
                    layer.assign(offset, None);
                } else if keeps_link {
                    layer.copy_from(before, [field]);
                }
            }
            return Ok(layer);
        }
        let has_moved = |field: &Field| {
            is_given(*field) && (seen.number(*field) - old.number(*field)).abs() >= SAME_PLACE
        };
        let moved = XY.into_iter().find(has_moved);
        layer.copy_from(
            before,
            XY.into_iter().chain((!row.gives(Field::Rot)).then_some(Field::Rot)),
        );
        layer.copy_shift_from(before);
        if (row.gives(Field::Rot) || has_new_parent) && !row.gives(Field::LayoutAngle) {
            self.write_local_angle(&mut layer, seen.number(Field::Rot));
        }
        if self.is_in_flow(&layer) {
            return moved
                .map_or(Ok(layer.clone()), |field| Err(placed_by_layout(&layer).at(field)));
        }
        if moved.is_some() || has_new_parent || self.is_in_flow(before) {
            let (stated, (seen, mut size)) = (layer.clone(), self.seen_box(&seen, before));
            for (field, length) in [(Field::W, &mut size.x), (Field::H, &mut size.y)] {
                *length = row.value(field).and_then(|it| it.as_number()).unwrap_or(*length);
            }
            self.write_local_place(&mut layer, &seen, size);
            layer.copy_from(
                &stated,
                LOCAL.into_iter().filter(|it| moved.is_none() && row.gives(*it)),
            );
        }
        Ok(layer)
    }

    /// Stores the position of a row that has been given a parent. It stays where it is, unless a flow takes it.
    pub(super) fn as_moved_into_parent(&self, seen: Layer, before: &Layer) -> Layer {
        let mut layer = self.as_reparented(seen.clone(), before);
        let artboards =
            [&layer, before].map(|it| self.document.artboard_around(it).map(|it| it.id()));
        let [is_item, was_item] = [&layer, before].map(|it| self.document.owner_of(it).is_some());
        if is_item {
            self.write_local_angle(&mut layer, seen.number(Field::Rot));
            if !self.is_in_flow(&layer) {
                let (seen, size) = self.seen_box(&seen, before);
                self.write_local_place(&mut layer, &seen, size);
            }
        }
        // It goes on following its placeholder, or has its own position again when this is undone.
        if (is_item && was_item) || (!was_item && artboards[0] == artboards[1]) {
            let derived = XY.into_iter().filter(|it| was_item || before.get(*it).is_none());
            layer.copy_from(before, derived.filter(|_| self.has_derived_place(before)));
        }
        layer
    }

    /// The layer at a distance from where it is drawn. An item in a flow stays where that puts it.
    pub(super) fn displaced(&self, layer: &Layer, distance: Point) -> Layer {
        if distance == Point::ZERO || self.is_in_flow(layer) {
            return layer.clone();
        } else if self.document.owner_of(layer).is_some() {
            let (mut item, (mut seen, size)) =
                (layer.clone(), self.seen_box(&self.as_seen(layer), layer));
            seen.add_to(XY, distance);
            self.write_local_place(&mut item, &seen, size);
            return item;
        }
        let mut layer = self.pinned(layer).into_owned();
        layer.move_by(distance);
        layer
    }
}
