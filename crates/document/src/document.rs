//! The layers and inputs of one document, with the indexes that keep edits and reads local.

use crate::{
    Bounds, Change, Field, Kind, Layer, LayerId, SharedMap,
    stamps::Stamps,
    table::{Slot, Table},
};
use imbl::{OrdMap, OrdSet};
use lean_string::LeanStr;
use serde_json::{Map, Value as Json};
use std::{ops::Bound, sync::Arc};

pub const MAX_LAYERS: usize = 50_000;
pub(crate) const MAX_ANCESTORS: usize = 64;
const FIRST_PAGE: &str = "page-1";

/// Where a row stands in the array: its order key, then its id.
pub(crate) type Place = (LeanStr, LayerId);

/// Cloning is O(1) and shares all rows, so a clone serves as a snapshot or a working copy.
#[derive(Debug, Clone, Default)]
pub struct Document {
    /// A row keeps its slot for as long as it exists, so most edits leave every index as it is.
    rows: Table<Arc<Layer>>,
    slots: SharedMap<LayerId, Slot>,
    vacant: OrdSet<Slot>,
    array: OrdMap<Place, Slot>,
    artboards: OrdMap<(i64, i64, Place), Slot>,
    /// Every layer but the artboards, under its parent's id; the pasteboard's is empty.
    children: SharedMap<LeanStr, OrdMap<Place, Slot>>,
    /// Rows under each id that their [`REFERRING`] fields name, whether or not that layer exists.
    referrers: SharedMap<LeanStr, OrdMap<LayerId, Slot>>,
    /// Rows that blur what lies behind them.
    frosted: OrdMap<LayerId, Slot>,
    inputs: Arc<Map<String, Json>>,
    groups: usize,
    /// Design's values always have `boxes`; another tool's are its inputs alone.
    pub(crate) is_design: bool,
    pub(crate) stamps: Stamps,
}

const DEPENDING: [Field; 3] = [Field::Clip, Field::BindStart, Field::BindEnd];
const REFERRING: [Field; 4] = [Field::Clip, Field::BindStart, Field::BindEnd, Field::Group];
const PLACING: [Field; 3] = [Field::Kind, Field::Frame, Field::BgBlur];

impl Document {
    pub fn layer(&self, id: &str) -> Option<&Arc<Layer>> {
        self.rows.get(self.slot(id)?)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// All rows in array order.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &Arc<Layer>> {
        self.array.values().map(|slot| self.row(*slot))
    }

    /// Sorted by `order`, then `x`.
    pub fn artboards(&self) -> impl DoubleEndedIterator<Item = &Arc<Layer>> {
        self.artboards.values().map(|slot| self.row(*slot))
    }

    /// In paint order, lowest first. The children of `None` are the artboards, then the pasteboard's layers.
    pub fn children<'a>(
        &'a self,
        parent: Option<&str>,
    ) -> impl DoubleEndedIterator<Item = &'a Arc<Layer>> + use<'a> {
        let artboards = parent.is_none().then(|| self.artboards()).into_iter().flatten();
        let others = self.child_places(parent).into_iter().flatten();
        artboards.chain(others.map(|(_, slot)| self.row(*slot)))
    }

    /// The group, or else the artboard, that holds the layer.
    pub fn parent(&self, id: &str) -> Option<&Arc<Layer>> {
        self.layer(self.parent_id(self.layer(id)?)?)
    }

    /// From the parent outwards.
    pub fn ancestors<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Arc<Layer>> + use<'a> {
        self.lineage(id).skip(1)
    }

    /// All that the layer holds, in paint order, each group before its members.
    pub fn descendants<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Arc<Layer>> + use<'a> {
        let mut pending: Vec<_> = self.children(Some(id)).rev().collect();
        let root = self.layer(id).map(|layer| layer.id());
        std::iter::from_fn(move || {
            let layer = pending.pop()?;
            if layer.kind() == Kind::Group {
                let members = self.children(Some(layer.id())).rev();
                pending.extend(members.filter(|member| Some(member.id()) != root));
            }
            Some(layer)
        })
    }

    /// The artboard that the layer is, or lies in.
    pub fn artboard_of(&self, id: &str) -> Option<&Arc<Layer>> {
        self.lineage(id).last().filter(|layer| layer.kind() == Kind::Frame)
    }

    /// Whether the layer or one that holds it is hidden.
    pub fn is_hidden(&self, id: &str) -> bool {
        self.lineage(id).any(|layer| layer.flag(Field::Hidden))
    }

    /// Whether the layer or one that holds it is locked.
    pub fn is_locked(&self, id: &str) -> bool {
        self.lineage(id).any(|layer| layer.flag(Field::Locked))
    }

    /// The page of the layer's outermost container.
    pub fn page_of(&self, id: &str) -> &str {
        let named = self.lineage(id).last().and_then(|layer| layer.reference(Field::PageId));
        named.unwrap_or_else(|| {
            // Rows from before there were pages stay on the first one made, wherever it is moved.
            let pages = self.page_ids();
            if pages.contains(&FIRST_PAGE) { FIRST_PAGE } else { pages[0] }
        })
    }

    /// The pages in their order. There is always one.
    pub fn page_ids(&self) -> Vec<&str> {
        let listed = self.inputs.get("pages").and_then(Json::as_array);
        let mut pages: Vec<&Json> = listed.into_iter().flatten().collect();
        let order = |page: &Json| page["order"].as_f64().unwrap_or_default();
        pages.sort_by(|a, b| order(a).total_cmp(&order(b)));
        let ids: Vec<&str> = pages.iter().filter_map(|page| page["id"].as_str()).collect();
        if ids.is_empty() { vec![FIRST_PAGE] } else { ids }
    }

    /// The rows that clip to the layer or connect to it.
    pub fn dependents<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Arc<Layer>> + use<'a> {
        self.referring(id, &DEPENDING).into_iter()
    }

    /// The rows that blur what lies behind them, and so change with it.
    pub fn frosted(&self) -> impl Iterator<Item = &Arc<Layer>> {
        self.frosted.values().map(|slot| self.row(*slot))
    }

    /// The upright box around a layer, or around a group's members.
    pub fn bounds(&self, id: &str) -> Option<Bounds> {
        let layer = self.layer(id)?;
        if layer.kind() != Kind::Group {
            return Some(layer.bounds());
        }
        let members = self.descendants(id).filter(|member| member.kind() != Kind::Group);
        Some(members.map(|member| member.bounds()).reduce(Bounds::union).unwrap_or(layer.rect()))
    }

    /// Every input but `boxes`.
    pub fn inputs(&self) -> &Map<String, Json> {
        &self.inputs
    }

    pub fn revision(&self) -> u64 {
        self.stamps.revision
    }

    /// Applies a change that was planned against this state, as the step to `revision`.
    pub fn apply(&mut self, change: &Change, revision: u64) {
        change.write_to(self);
        self.stamp(change, revision);
    }

    pub(crate) fn slot(&self, id: &str) -> Option<Slot> {
        self.slots.get(id).copied()
    }

    pub(crate) fn row(&self, slot: Slot) -> &Arc<Layer> {
        self.rows.get(slot).expect("an index names only rows that exist")
    }

    /// The layer, then its ancestors.
    pub(crate) fn lineage<'a>(
        &'a self,
        id: &str,
    ) -> impl Iterator<Item = &'a Arc<Layer>> + use<'a> {
        // The bound lets validation walk a cycle of parents and name it.
        std::iter::successors(self.layer(id), |layer| self.layer(self.parent_id(layer)?))
            .take(MAX_ANCESTORS + 2)
    }

    /// The parent that the row names, which may be missing until an edit is validated.
    pub(crate) fn parent_id<'a>(&self, layer: &'a Layer) -> Option<&'a str> {
        if layer.kind() == Kind::Frame {
            return None;
        }
        let is_group = |id: &&str| self.layer(id).is_some_and(|row| row.kind() == Kind::Group);
        layer.reference(Field::Group).filter(is_group).or(layer.reference(Field::Frame))
    }

    pub(crate) fn child_places(&self, parent: Option<&str>) -> Option<&OrdMap<Place, Slot>> {
        self.children.get(parent.unwrap_or_default())
    }

    pub(crate) fn has_groups(&self) -> bool {
        self.groups > 0
    }

    pub(crate) fn place_before(&self, place: &Place) -> Option<Place> {
        self.array.range::<_, Place>(..place).next_back().map(|(place, _)| place.clone())
    }

    pub(crate) fn places_after(&self, place: Option<&Place>) -> impl Iterator<Item = &Place> {
        let from = place.cloned().map_or(Bound::Unbounded, Bound::Excluded);
        self.array.range((from, Bound::Unbounded)).map(|(place, _)| place)
    }

    pub(crate) fn last_order_key(&self) -> &str {
        self.array.get_max().map_or("", |((key, _), _)| key)
    }

    pub(crate) fn referring(&self, id: &str, fields: &[Field]) -> Vec<&Arc<Layer>> {
        let rows = self.referrers.get(id).into_iter().flatten().map(|(_, slot)| self.row(*slot));
        rows.filter(|row| fields.iter().any(|field| row.text(*field) == id)).collect()
    }

    pub(crate) fn write_input(&mut self, id: &str, value: Option<Json>) {
        let inputs = Arc::make_mut(&mut self.inputs);
        match value {
            Some(value) => inputs.insert(id.to_owned(), value),
            None => inputs.shift_remove(id),
        };
    }

    /// Adds or replaces a row, unchecked.
    pub(crate) fn write(&mut self, layer: Arc<Layer>) {
        self.replace(&layer.id().clone(), Some(layer));
    }

    /// Removes one row, unchecked.
    pub(crate) fn erase(&mut self, id: &LayerId) {
        self.replace(id, None);
    }

    fn replace(&mut self, id: &LayerId, new: Option<Arc<Layer>>) {
        let held = self.slot(id);
        let old = held.map(|slot| self.row(slot).clone());
        let slot = match (held, &new) {
            (Some(slot), _) => slot,
            (None, Some(_)) => self.vacant.remove_min().unwrap_or(self.len() as Slot),
            (None, None) => return,
        };
        if old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| indexed_alike(old, new)) {
            return self.rows.set(slot, new);
        }
        // A `group` value is a parent only while a group row has that id.
        let is_group =
            |row: &Option<Arc<Layer>>| row.as_ref().is_some_and(|row| row.kind() == Kind::Group);
        self.groups = self.groups + usize::from(is_group(&new)) - usize::from(is_group(&old));
        let mut members = Vec::new();
        if is_group(&old) != is_group(&new) {
            let others =
                self.referring(id, &[Field::Group]).into_iter().filter(|row| row.id() != id);
            members.extend(others.cloned());
        }
        for layer in members.iter().chain(&old) {
            self.index(layer, None);
        }
        self.rows.set(slot, new.clone());
        if new.is_none() {
            self.slots.remove(id);
            self.vacant.insert(slot);
            self.stamps.vacate(slot);
        } else if held.is_none() {
            self.slots.insert(id.clone(), slot);
        }
        for member in &members {
            self.index(member, self.slot(member.id()));
        }
        if let Some(layer) = &new {
            self.index(layer, Some(slot));
        }
    }

    /// Lists the layer under its slot, or takes it off the lists.
    fn index(&mut self, layer: &Layer, slot: Option<Slot>) {
        let place = layer.place();
        list(&mut self.array, place.clone(), slot);
        if layer.kind() == Kind::Frame {
            let [order, x] = [Field::Order, Field::X].map(|f| (layer.number(f) * 1e6) as i64);
            list(&mut self.artboards, (order, x, place), slot);
        } else {
            let parent = self.parent_id(layer).unwrap_or_default();
            list_under(&mut self.children, parent, place, slot);
        }
        if layer.number(Field::BgBlur) > 0.0 {
            list(&mut self.frosted, layer.id.clone(), slot);
        }
        for target in REFERRING.iter().filter_map(|field| layer.reference(*field)) {
            list_under(&mut self.referrers, target, layer.id.clone(), slot);
        }
    }
}

/// Documents are equal when their rows, order keys and inputs are; revisions do not count.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.inputs == other.inputs && self.layers().eq(other.layers())
    }
}

fn indexed_alike(old: &Layer, new: &Layer) -> bool {
    old.order_key == new.order_key
        && old.kind() != Kind::Frame
        && PLACING.iter().chain(&REFERRING).all(|field| old.get(*field) == new.get(*field))
}

fn list<T: Ord + Clone>(index: &mut OrdMap<T, Slot>, item: T, slot: Option<Slot>) {
    match slot {
        Some(slot) => index.insert(item, slot),
        None => index.remove(&item),
    };
}

fn list_under<T: Ord + Clone>(
    indexes: &mut SharedMap<LeanStr, OrdMap<T, Slot>>,
    key: &str,
    item: T,
    slot: Option<Slot>,
) {
    let index = indexes.entry(key.into()).or_default();
    list(index, item, slot);
    if index.is_empty() {
        indexes.remove(key);
    }
}
