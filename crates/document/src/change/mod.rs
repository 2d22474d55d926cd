//! The difference between two states of a document: what every edit, undo and restore becomes.

pub(crate) mod data;
mod dependency;
mod replace;
pub(crate) mod revert;
pub(crate) mod stamps;

use self::data::DataChange;
use crate::{
    Document, Field, Kind, Layer, LayerId, Page, Pages, Point, Value,
    model::{layer::StoredLayer, own_styles, pages::PAGES_INPUT},
};
use lean_string::LeanStr;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

/// Holds both sides of everything that it changes, so it carries its own inverse.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) layers: Vec<LayerChange>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) inputs: Vec<(String, Option<Json>, Option<Json>)>,
    /// Each page's id, with its record before and after.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) pages: Vec<PageChange>,
    /// The groups that layers are added to or removed from, each with its shift within its artboard.
    /// Such a layer keeps its place by that if it comes back after the group has gone.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) groups: BTreeMap<LayerId, Point>,
    /// The added and removed artboards that had their place to themselves. Room is made for one that comes back to find it taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) apart: Vec<LayerId>,
}

/// A field with its value before and after.
type FieldChange = (Field, Option<Value>, Option<Value>);
type PageChange = (String, Option<Page>, Option<Page>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum LayerChange {
    Add(StoredLayer),
    Remove(StoredLayer),
    Update {
        id: LayerId,
        fields: Vec<FieldChange>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        order: Option<(LeanStr, LeanStr)>,
        /// Stands for `data` and `dataIds`, if the layer has them before and after.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        data: Option<Arc<DataChange>>,
    },
}

/// What a change does to one layer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Touch {
    Added,
    Removed,
    Updated { fields: Vec<Field>, reordered: bool },
}

impl Change {
    /// The difference in the named layers, the pages and the inputs. It costs what it names.
    pub fn between<'a>(
        before: &Document,
        after: &Document,
        ids: impl IntoIterator<Item = &'a LayerId>,
    ) -> Change {
        let mut seen = HashSet::new();
        let ids = ids.into_iter().filter(|id| seen.insert(*id));
        let layers = ids.filter_map(|id| LayerChange::between(before.layer(id), after.layer(id)));
        let layers: Vec<_> = layers.collect();
        Change {
            groups: group_shifts(&layers, before, after),
            apart: artboards_apart(&layers, before, after),
            layers,
            inputs: input_changes(before, after),
            pages: page_changes(before.pages(), after.pages()),
        }
    }

    /// The whole difference, for restoring or replacing a document.
    pub fn diff(before: &Document, after: &Document) -> Change {
        Change::between(before, after, after.layers().chain(before.layers()).map(|row| row.id()))
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty() && self.inputs.is_empty() && self.pages.is_empty()
    }

    #[must_use]
    pub fn inverse(&self) -> Change {
        let inputs = self.inputs.iter().cloned().map(|(id, before, after)| (id, after, before));
        Change {
            layers: self.layers.iter().map(LayerChange::inverse).collect(),
            inputs: inputs.collect(),
            groups: self.groups.clone(),
            apart: self.apart.clone(),
            pages: self
                .pages
                .iter()
                .cloned()
                .map(|(id, before, after)| (id, after, before))
                .collect(),
        }
    }

    /// Added and updated layers, in the order in which the edit first touched them.
    pub fn changed_ids(&self) -> impl Iterator<Item = &LayerId> {
        self.layers.iter().filter(|row| !matches!(row, LayerChange::Remove(_))).map(LayerChange::id)
    }

    pub fn removed_ids(&self) -> impl Iterator<Item = &LayerId> {
        self.layers.iter().filter(|row| matches!(row, LayerChange::Remove(_))).map(LayerChange::id)
    }

    /// The changed inputs. On the wire the pages are one of them.
    pub fn input_ids(&self) -> impl Iterator<Item = &str> {
        self.new_inputs().map(|(id, _)| id)
    }

    /// Each changed input with its new value, if it has one. The pages come without.
    pub fn new_inputs(&self) -> impl Iterator<Item = (&str, Option<&Json>)> {
        let inputs = self.inputs.iter().map(|(id, _, after)| (id.as_str(), after.as_ref()));
        inputs.chain(self.page_ids().next().map(|_| (PAGES_INPUT, None)))
    }

    /// Whether it changes one of the document's own text styles.
    pub fn has_styles(&self) -> bool {
        self.input_ids().any(own_styles::is_key)
    }

    pub fn page_ids(&self) -> impl Iterator<Item = &str> {
        self.pages.iter().map(|(id, ..)| id.as_str())
    }

    /// The artboards and groups of `after` that the change has moved, and with them all that they hold.
    pub fn moved_containers<'a>(
        &self,
        after: &'a Document,
    ) -> impl Iterator<Item = &'a Arc<Layer>> {
        let moved = self.layers.iter().filter(|row| {
            matches!(row, LayerChange::Update { fields, .. } if fields.iter().any(|(field, ..)| field.carries_contents()))
        });
        moved.filter_map(|row| after.layer(row.id())).filter(|layer| layer.kind().is_container())
    }

    /// The layers of which the change writes the position and nothing else.
    pub fn only_moved_ids(&self) -> impl Iterator<Item = &LayerId> {
        let only_moves = |row: &&LayerChange| matches!(row, LayerChange::Update { fields, data: None, .. } if fields.iter().all(|(field, ..)| field.is_positional()));
        self.layers.iter().filter(only_moves).map(LayerChange::id)
    }

    /// The layers that stand or look otherwise in their artboard: those that the change wrote, and the members of moved groups.
    pub fn affected_ids<'a>(&'a self, after: &'a Document) -> Vec<&'a LayerId> {
        let groups = self.moved_containers(after).filter(|layer| layer.kind() == Kind::Group);
        let members = groups.flat_map(|group| after.descendants(group.id())).map(|it| it.id());
        let mut seen = HashSet::new();
        self.changed_ids().chain(members).filter(|id| seen.insert(*id)).collect()
    }

    /// Each layer, once, with what happens to it.
    pub fn touched(&self) -> impl Iterator<Item = (&LayerId, Touch)> {
        self.layers.iter().map(|row| {
            let touch = match row {
                LayerChange::Add(_) => Touch::Added,
                LayerChange::Remove(_) => Touch::Removed,
                LayerChange::Update { fields, order, data, .. } => Touch::Updated {
                    fields: fields
                        .iter()
                        .map(|(field, ..)| *field)
                        .chain(data.as_ref().map(|_| Field::Data))
                        .collect(),
                    reordered: order.is_some(),
                },
            };
            (row.id(), touch)
        })
    }

    /// The layers whose cells it changes one by one, with how.
    pub(crate) fn data_changes(&self) -> HashMap<&LayerId, &Arc<DataChange>> {
        let rows = self.layers.iter().filter_map(|row| match row {
            LayerChange::Update { id, data, .. } => Some((id, data.as_ref()?)),
            _ => None,
        });
        rows.collect()
    }

    pub(crate) fn write_to(&self, document: &mut Document) {
        for row in &self.layers {
            match row {
                LayerChange::Add(StoredLayer(layer)) => document.write(layer.clone()),
                LayerChange::Remove(StoredLayer(layer)) => document.erase(layer.id()),
                LayerChange::Update { id, fields, order, data } => {
                    let Some(current) = document.layer(id) else { continue };
                    let mut layer = Layer::clone(current);
                    for (field, _, after) in fields {
                        layer.assign(*field, after.clone());
                    }
                    if let Some(change) = data {
                        layer.set_data(&change.applied_to(&layer.data()));
                    }
                    if let Some((_, after)) = order {
                        layer.order_key = after.clone();
                    }
                    document.write(Arc::new(layer));
                }
            }
        }
        for (id, _, after) in &self.inputs {
            document.write_input(id, after.clone());
        }
        for (id, _, after) in &self.pages {
            document.write_page(id, after.clone());
        }
    }
}

impl LayerChange {
    pub(crate) fn id(&self) -> &LayerId {
        match self {
            LayerChange::Add(layer) | LayerChange::Remove(layer) => layer.0.id(),
            LayerChange::Update { id, .. } => id,
        }
    }

    pub(crate) fn between(
        before: Option<&Arc<Layer>>,
        after: Option<&Arc<Layer>>,
    ) -> Option<LayerChange> {
        let (before, after) = match (before, after) {
            (Some(before), Some(after)) if Arc::ptr_eq(before, after) => return None,
            (Some(before), Some(after)) => (before, after),
            (None, after) => return Some(LayerChange::Add(StoredLayer(after?.clone()))),
            (before, None) => return Some(LayerChange::Remove(StoredLayer(before?.clone()))),
        };
        let unset = before.fields().filter(|(field, _)| after.get(*field).is_none());
        let set = after.fields().filter(|(field, value)| before.get(*field) != Some(value));
        let sides = |(field, _)| (field, before.get(field).cloned(), after.get(field).cloned());
        let mut fields: Vec<FieldChange> = set.chain(unset).map(sides).collect();
        let is_data = |(field, ..): &FieldChange| matches!(field, Field::Data | Field::DataIds);
        let mut data = None;
        if fields.iter().any(is_data)
            && [before, after].iter().all(|it| it.get(Field::Data).is_some())
        {
            fields.retain(|field| !is_data(field));
            data = DataChange::between(&before.data(), &after.data()).map(Arc::new);
        }
        let order = (before.order_key != after.order_key)
            .then(|| (before.order_key.clone(), after.order_key.clone()));
        (!fields.is_empty() || order.is_some() || data.is_some()).then(|| LayerChange::Update {
            id: after.id().clone(),
            fields,
            order,
            data,
        })
    }

    fn inverse(&self) -> LayerChange {
        match self.clone() {
            LayerChange::Add(layer) => LayerChange::Remove(layer),
            LayerChange::Remove(layer) => LayerChange::Add(layer),
            LayerChange::Update { id, fields, order, data } => LayerChange::Update {
                id,
                data: data.map(|change| Arc::new(change.inverse())),
                fields: fields.into_iter().map(|(f, before, after)| (f, after, before)).collect(),
                order: order.map(|(before, after)| (after, before)),
            },
        }
    }
}

fn artboards_apart(rows: &[LayerChange], before: &Document, after: &Document) -> Vec<LayerId> {
    let artboards = rows.iter().filter_map(|row| match row {
        LayerChange::Add(StoredLayer(layer)) => Some((layer, after)),
        LayerChange::Remove(StoredLayer(layer)) => Some((layer, before)),
        LayerChange::Update { .. } => None,
    });
    let apart =
        artboards.filter(|(it, with)| it.kind() == Kind::Frame && !with.lies_on_another(it));
    apart.map(|(artboard, _)| artboard.id().clone()).collect()
}

fn group_shifts(
    rows: &[LayerChange],
    before: &Document,
    after: &Document,
) -> BTreeMap<LayerId, Point> {
    let shift = |row: &LayerChange| {
        let (layer, with, without) = match row {
            LayerChange::Add(StoredLayer(layer)) => (layer, after, before),
            LayerChange::Remove(StoredLayer(layer)) => (layer, before, after),
            LayerChange::Update { .. } => return None,
        };
        let group = without.layer(layer.reference(Field::Group)?)?.id();
        let groups = with.ancestors(layer.id()).filter(|it| it.kind() == Kind::Group);
        Some((group.clone(), groups.map(|it| it.shift()).reduce(|a, b| a + b)?))
    };
    rows.iter().filter_map(shift).collect()
}

fn input_changes(before: &Document, after: &Document) -> Vec<(String, Option<Json>, Option<Json>)> {
    let (before, after) = (before.inputs(), after.inputs());
    if std::ptr::eq(before, after) {
        return Vec::new();
    }
    let ids = after.keys().chain(before.keys().filter(|id| !after.contains_key(*id)));
    ids.filter(|id| before.get(*id) != after.get(*id))
        .map(|id| (id.clone(), before.get(id).cloned(), after.get(id).cloned()))
        .collect()
}

pub(crate) fn page_changes(before: &Pages, after: &Pages) -> Vec<PageChange> {
    if before.is_same(after) {
        return Vec::new();
    }
    let ids = after.ids().chain(before.ids().filter(|id| after.get(id).is_none()));
    ids.filter(|id| before.get(id) != after.get(id))
        .map(|id| (id.to_owned(), before.get(id).cloned(), after.get(id).cloned()))
        .collect()
}
