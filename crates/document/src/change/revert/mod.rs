//! Takes a change back after others have worked on, without destroying their work.

mod geometry;
mod groups;
mod pages;
mod slides;

use super::LayerChange;
use crate::{
    Change, Document, Field, Kind, Layer, LayerId, Value,
    model::{layer::StoredLayer, position::MOVED, structure::placement_fields},
    resolve::{colors::mean_the_same, hug::Axis},
};
use serde::Serialize;
use std::{collections::HashSet, sync::Arc};

/// Something that a revert left as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Kept {
    /// Empty for an input.
    pub layer_id: LayerId,
    /// A field's name, `orderKey` or an input's id. Absent when it is the whole layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
}

impl Change {
    /// The change that takes back whatever still holds this change's result in `document`.
    /// It spares containers that hold other layers, and leaves no orphan and no cycle.
    pub fn revert(&self, document: &Document) -> (Change, Vec<Kept>) {
        let added = self.layers.iter().filter(|row| matches!(row, LayerChange::Add(_)));
        let added = added.map(LayerChange::id).collect();
        let mut revert =
            Revert { current: document, reverted: document.clone(), kept: Vec::new(), added };
        let followers = self.followers(document);
        let own = self.layers.iter().filter(|row| !followers.contains(row.id()));
        own.for_each(|row| revert.take_back(row));
        revert.release_from_lost_groups(self);
        for (id, before, after) in &self.inputs {
            let current = document.inputs().get(id);
            if current == after.as_ref() {
                revert.reverted.write_input(id, before.clone());
            } else if current != before.as_ref() {
                revert.keep("", Some(id));
            }
        }
        for (id, before, after) in &self.pages {
            revert.take_page_back(id, before.as_ref(), after.as_ref());
        }
        let ids: Vec<&LayerId> = self.layers.iter().map(LayerChange::id).collect();
        // Each repair moves a row back towards the current state, which is sound, so this ends.
        while revert.keep_needed_page() | (ids.iter().filter(|id| revert.repair(id)).count() > 0) {}
        revert.mend_geometry(&self.layers);
        let mut others = revert.bring_members_along(&self.layers);
        others.extend(revert.bring_newer_layers_along(&self.layers));
        others.extend(revert.name_default_page());
        others.extend(revert.make_room(&self.apart));
        revert.place_without_placeholders(&self.layers);
        (Change::between(document, &revert.reverted, ids.into_iter().chain(&others)), revert.kept)
    }
}

struct Revert<'a> {
    current: &'a Document,
    reverted: Document,
    kept: Vec<Kept>,
    /// What the change added.
    added: HashSet<&'a LayerId>,
}

impl Revert<'_> {
    fn keep(&mut self, id: &str, field: Option<&str>) {
        self.kept.push(Kept { layer_id: id.into(), field: field.map(str::to_owned) });
    }

    fn take_back(&mut self, row: &LayerChange) {
        match (row, self.current.layer(row.id())) {
            (LayerChange::Add(_), None) => {}
            (LayerChange::Add(StoredLayer(added)), Some(current))
                if is_untouched(added, current) =>
            {
                self.reverted.erase(added.id());
            }
            (LayerChange::Remove(StoredLayer(removed)), None) => {
                self.reverted.write(removed.clone())
            }
            (LayerChange::Update { id, fields, order, data }, Some(current)) => {
                let mut layer = Layer::clone(current);
                for (field, before, after) in fields {
                    let holds = |value: &Option<Value>| {
                        mean_the_same(*field, current.get(*field), value.as_ref())
                    };
                    if *field == Field::DataIds {
                        // The ids come and go with the cells, which are listed before them.
                        let ids = layer
                            .get(Field::Data)
                            .and(current.get(*field).or(before.as_ref()))
                            .cloned();
                        layer.assign(*field, ids);
                    } else if holds(after) {
                        layer.assign(*field, before.clone());
                    } else if !holds(before) {
                        self.keep(id, Some(field.on_the_wire().name()));
                    }
                }
                if let Some(change) = data {
                    let (cells, is_whole) = change.reverted(&layer.data());
                    let has_data = layer.get(Field::Data).is_some();
                    if has_data {
                        layer.set_data(&cells);
                    }
                    if !(has_data && is_whole) {
                        self.keep(id, Some(Field::Data.name()));
                    }
                }
                match order {
                    Some((before, after)) if current.order_key == *after => {
                        layer.order_key = before.clone()
                    }
                    Some((before, _)) if current.order_key != *before => {
                        self.keep(id, Some("orderKey"))
                    }
                    _ => {}
                }
                self.reverted.write(Arc::new(layer));
            }
            _ => self.keep(row.id(), None),
        }
    }

    /// Whether the row had to stay where it is now.
    fn repair(&mut self, id: &LayerId) -> bool {
        let (current, reverted) = (self.current.layer(id), self.reverted.layer(id).cloned());
        if let Some(current) = current
            && reverted.as_ref().is_none_or(|layer| layer.kind() != current.kind())
            && self.is_needed(current)
        {
            self.reverted.write(current.clone());
            self.keep(id, None);
            return true;
        }
        let Some(layer) = reverted else { return false };
        let moved =
            |field: &Field| current.is_none_or(|current| current.get(*field) != layer.get(*field));
        let moved: Vec<Field> = placement_fields().chain([Field::Master]).filter(moved).collect();
        let is_sound = || {
            self.reverted
                .check_placement(&layer)
                .and_then(|()| self.reverted.check_depth_below(&layer))
                .and_then(|()| self.reverted.check_masters(&layer))
        };
        if moved.is_empty() || (is_sound().is_ok() && !self.is_in_a_group_elsewhere(&layer)) {
            return false;
        }
        let Some(current) = current else {
            self.reverted.erase(id);
            self.keep(id, None);
            return true;
        };
        let mut layer = Layer::clone(&layer);
        if moved.contains(&Field::LayoutOwner) {
            // Its size means what it does in the parent where it stays.
            layer.copy_from(current, Axis::BOTH.into_iter().flat_map(|it| [it.size, it.sizing]));
        }
        for field in moved {
            layer.assign(field, current.get(field).cloned());
            self.keep(id, Some(field.name()));
        }
        self.reverted.write(Arc::new(layer));
        true
    }

    fn is_needed(&self, container: &Layer) -> bool {
        let holds_layers = match container.kind() {
            Kind::Frame | Kind::Box => {
                self.reverted.children(Some(container.id())).next().is_some()
            }
            Kind::Group => !self.reverted.members(container.id()).is_empty(),
            _ => false,
        };
        holds_layers || self.is_part_of_used_master(container)
    }
}

/// Whether nobody has changed an added row. Moving a container is no change to it, and nor is renumbering.
fn is_untouched(added: &Layer, current: &Layer) -> bool {
    let fields = added.fields().chain(current.fields()).map(|(field, _)| field);
    let mut content = fields.filter(|field| {
        ![Field::Order, Field::LayoutOrder].contains(field) && !MOVED.contains(field)
    });
    content.all(|field| mean_the_same(field, added.get(field), current.get(field)))
}
