//! The layers, pages and inputs of one document, with the indexes that keep edits and reads local.

use crate::{
    Change, Field, Kind, Layer, LayerId, Page, Pages, Relation, SharedMap, Size,
    change::stamps::Stamps,
    model::slots::{Rows, SlotsById, SortedSlots},
    model::{own_styles, pages::PAGES_INPUT, table::Slot},
};
use imbl::OrdSet;
use lean_string::LeanStr;
use serde_json::{Map, Value as Json};
use std::{borrow::Cow, sync::Arc};

pub const MAX_LAYERS: usize = 50_000;
pub(crate) const MAX_ANCESTORS: usize = 64;

/// What was authored. [`crate::Resolved`] is what is drawn.
///
/// Cloning is O(1) and shares all rows, so a clone serves as a snapshot or a working copy.
#[derive(Debug, Clone, Default)]
pub struct Document {
    /// A row keeps its slot for as long as it exists, so most edits leave every index as it is.
    rows: Rows,
    slots: SlotsById,
    vacant: OrdSet<Slot>,
    array: SortedSlots,
    artboards: SortedSlots,
    /// Every layer but the artboards, under its parent's id; the pasteboard's is empty.
    children: SharedMap<LeanStr, SortedSlots>,
    /// Rows under each id that they depend on or name as their group, whether or not that layer exists.
    referrers: SharedMap<LeanStr, SortedSlots>,
    /// Rows that blur what lies behind them.
    frosted: SortedSlots,
    /// Rows whose text may hold a field, such as the slide's number.
    with_fields: SortedSlots,
    pages: Pages,
    inputs: Arc<Map<String, Json>>,
    groups: usize,
    size: Size,
    /// Design's values always have `boxes`; another tool's are its inputs alone.
    pub(crate) is_design: bool,
    pub(crate) stamps: Stamps,
}

const PLACING: [Field; 4] = [Field::Kind, Field::Frame, Field::LayoutOwner, Field::BgBlur];

impl Document {
    pub fn layer(&self, id: &str) -> Option<&Arc<Layer>> {
        self.slots.find(&self.rows, id).map(|(_, row)| row)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows and the inputs, as JSON.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All rows in array order.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &Arc<Layer>> {
        self.rows_in(&self.array)
    }

    /// Sorted by `order`, then `x`.
    pub fn artboards(&self) -> impl DoubleEndedIterator<Item = &Arc<Layer>> {
        self.rows_in(&self.artboards)
    }

    /// In paint order, lowest first. The children of `None` are the artboards, then the pasteboard's layers.
    pub fn children<'a>(
        &'a self,
        parent: Option<&str>,
    ) -> impl DoubleEndedIterator<Item = &'a Arc<Layer>> + use<'a> {
        let artboards = parent.is_none().then(|| self.artboards()).into_iter().flatten();
        artboards.chain(self.rows_in(self.child_slots(parent)))
    }

    /// The group, or else the layout container, or else the artboard, that holds the layer.
    pub fn parent(&self, id: &str) -> Option<&Arc<Layer>> {
        self.layer(self.parent_id(self.layer(id)?)?)
    }

    /// From the parent outwards.
    pub fn ancestors<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Arc<Layer>> + use<'a> {
        self.lineage(id).skip(1)
    }

    /// All that the layer holds, in paint order, each parent before its children.
    pub fn descendants<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Arc<Layer>> + use<'a> {
        let mut pending: Vec<_> = self.children(Some(id)).rev().collect();
        let root = self.layer(id).map(|layer| layer.id());
        std::iter::from_fn(move || {
            let layer = pending.pop()?;
            if layer.kind().can_hold_layers() {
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

    pub fn pages(&self) -> &Pages {
        &self.pages
    }

    /// The rows that clip to the layer or connect to it.
    pub fn dependents<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Arc<Layer>> + use<'a> {
        self.referring(id, |field| field.relation() == Some(Relation::Dependency)).into_iter()
    }

    /// Every row that clips to a layer or connects to one, with that layer's id.
    pub fn dependencies(&self) -> impl Iterator<Item = (&Arc<Layer>, &str)> {
        let targets = self.referrers.keys().map(LeanStr::as_str);
        targets.flat_map(|id| self.dependents(id).map(move |dependent| (dependent, id)))
    }

    /// The rows that blur what lies behind them, and so change with it.
    pub fn frosted(&self) -> impl Iterator<Item = &Arc<Layer>> {
        self.rows_in(&self.frosted)
    }

    pub(crate) fn with_fields(&self) -> impl Iterator<Item = &Arc<Layer>> {
        self.rows_in(&self.with_fields)
    }

    /// The inputs as files and the wire show them: with `pages` and `textStyles`, and without `boxes`.
    pub fn input_values(&self) -> Cow<'_, Map<String, Json>> {
        let mut values = Cow::Borrowed(self.inputs());
        if let styles = self.own_styles()
            && !styles.is_empty()
        {
            values.to_mut().retain(|id, _| !own_styles::is_key(id));
            values.to_mut().insert(own_styles::INPUT.to_owned(), styles.into());
        }
        if let Some(pages) = self.pages.to_json() {
            values.to_mut().insert(PAGES_INPUT.to_owned(), pages);
        }
        values
    }

    /// Every input but Design's layers and pages.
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
        self.slots.find(&self.rows, id).map(|(slot, _)| slot)
    }

    pub(crate) fn row(&self, slot: Slot) -> &Arc<Layer> {
        self.rows.row(slot)
    }

    pub(crate) fn rows(&self) -> &Rows {
        &self.rows
    }

    /// This document with other rows in the same slots. They differ in no field that an index reads.
    pub(crate) fn with_rows(&self, rows: Rows) -> Document {
        Document { rows, ..self.clone() }
    }

    /// Replaces a row by one that differs in no field that an index reads.
    pub(crate) fn set_row(&mut self, layer: Arc<Layer>) {
        if let Some(slot) = self.slot(layer.id()) {
            self.rows.set(slot, Some(layer));
        }
    }

    fn rows_in<'a>(&'a self, slots: &'a [Slot]) -> impl DoubleEndedIterator<Item = &'a Arc<Layer>> {
        slots.iter().map(|slot| self.row(*slot))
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
        let group = layer.reference(Field::Group).filter(is_group);
        group.or(layer.owner_id()).or(layer.reference(Field::Frame))
    }

    /// In paint order, without the artboards.
    pub(crate) fn child_slots(&self, parent: Option<&str>) -> &[Slot] {
        self.children.get(parent.unwrap_or_default()).map_or(&[], |children| children)
    }

    /// Those of [`Document::child_slots`] that stand below the layer, and those above it.
    pub(crate) fn siblings_around(&self, layer: &Layer) -> (&[Slot], &[Slot]) {
        let siblings = self.children.get(self.parent_id(layer).unwrap_or_default());
        siblings.map_or((&[], &[]), |siblings| self.around(siblings, layer))
    }

    pub(crate) fn row_before(&self, layer: &Layer) -> Option<&Arc<Layer>> {
        self.rows_in(self.around(&self.array, layer).0).next_back()
    }

    pub(crate) fn rows_after<'a>(
        &'a self,
        layer: Option<&Layer>,
    ) -> impl Iterator<Item = &'a Arc<Layer>> + use<'a> {
        self.rows_in(layer.map_or(&self.array, |layer| self.around(&self.array, layer).1))
    }

    fn around<'a>(&self, list: &'a SortedSlots, layer: &Layer) -> (&'a [Slot], &'a [Slot]) {
        list.around(&layer.place(), |slot| self.row(slot).place())
    }

    pub(crate) fn has_groups(&self) -> bool {
        self.groups > 0
    }

    pub(crate) fn last_order_key(&self) -> &str {
        self.layers().next_back().map_or("", |layer| layer.order_key())
    }

    /// The rows that name this id as their group, whether or not there is such a group.
    pub(crate) fn members(&self, id: &str) -> Vec<&Arc<Layer>> {
        self.referring(id, |field| field == Field::Group)
    }

    fn referring(&self, id: &str, counts: impl Fn(Field) -> bool) -> Vec<&Arc<Layer>> {
        let rows = self.referrers.get(id).into_iter().flat_map(|slots| self.rows_in(slots));
        rows.filter(|row| indexed_references().any(|field| counts(field) && row.text(field) == id))
            .collect()
    }

    pub(crate) fn write_page(&mut self, id: &str, page: Option<Page>) {
        self.size += page.iter().map(Page::size).sum();
        self.size -= self.pages.write(id, page).iter().map(Page::size).sum();
    }

    pub(crate) fn write_pages(&mut self, pages: &Pages) {
        self.size += pages.iter().map(Page::size).sum();
        self.size -= self.pages.iter().map(Page::size).sum();
        self.pages = pages.clone();
    }

    pub(crate) fn write_input(&mut self, id: &str, value: Option<Json>) {
        let inputs = Arc::make_mut(&mut self.inputs);
        self.size += value.iter().map(|value| Size::of_member(id, value)).sum();
        let old = match value {
            Some(value) => inputs.insert(id.to_owned(), value),
            None => inputs.shift_remove(id),
        };
        self.size -= old.iter().map(|old| Size::of_member(id, old)).sum();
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
        self.size += new.iter().map(|row| row.size()).sum();
        self.size -= old.iter().map(|row| row.size()).sum();
        if old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| indexed_alike(old, new)) {
            self.list_as_artboard(slot, false);
            self.rows.set(slot, new);
            return self.list_as_artboard(slot, true);
        }
        // A `group` value is a parent only while a group row has that id.
        let is_group =
            |row: &Option<Arc<Layer>>| row.as_ref().is_some_and(|row| row.kind() == Kind::Group);
        self.groups = self.groups + usize::from(is_group(&new)) - usize::from(is_group(&old));
        let mut members = Vec::new();
        if is_group(&old) != is_group(&new) {
            let referring = self.members(id).into_iter();
            members
                .extend(referring.filter(|row| row.id() != id).filter_map(|it| self.slot(it.id())));
        }
        members.iter().for_each(|member| self.list_as_child(*member, false));
        if held.is_some() {
            self.index(slot, false);
        }
        let exists = new.is_some();
        self.rows.set(slot, new);
        if !exists {
            self.slots.remove(id, slot);
            self.vacant.insert(slot);
            self.stamps.vacate(slot);
        } else if held.is_none() {
            self.slots.insert(&self.rows, slot);
        }
        members.iter().for_each(|member| self.list_as_child(*member, true));
        if exists {
            self.index(slot, true);
        }
    }

    /// Puts the row in this slot on every list where it belongs, or takes it off them.
    fn index(&mut self, slot: Slot, is_listed: bool) {
        self.list_as_child(slot, is_listed);
        self.list_as_artboard(slot, is_listed);
        let rows = &self.rows;
        let (layer, id_of) = (rows.row(slot), |slot| rows.row(slot).id());
        self.array.set(slot, is_listed, |slot| rows.row(slot).place());
        if layer.number(Field::BgBlur) > 0.0 {
            self.frosted.set(slot, is_listed, id_of);
        }
        if layer.may_have_fields() {
            self.with_fields.set(slot, is_listed, id_of);
        }
        for target in indexed_references().filter_map(|field| layer.reference(field)) {
            change_list(&mut self.referrers, target, |list| list.set(slot, is_listed, id_of));
        }
    }

    fn list_as_artboard(&mut self, slot: Slot, is_listed: bool) {
        let rows = &self.rows;
        if rows.row(slot).kind() == Kind::Frame {
            self.artboards.set(slot, is_listed, |slot| artboard_key(rows.row(slot)));
        }
    }

    fn list_as_child(&mut self, slot: Slot, is_listed: bool) {
        let rows = &self.rows;
        let layer = rows.row(slot);
        if layer.kind() != Kind::Frame {
            let parent = self.parent_id(layer).unwrap_or_default();
            change_list(&mut self.children, parent, |list| {
                list.set(slot, is_listed, |slot| rows.row(slot).place());
            });
        }
    }
}

/// Documents are equal when their rows, order keys, pages and inputs are; revisions do not count.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.inputs == other.inputs && self.pages == other.pages && self.layers().eq(other.layers())
    }
}

/// What artboards are sorted by.
pub(crate) fn artboard_key(artboard: &Layer) -> ([i64; 2], (&str, &str)) {
    (
        [artboard.number(Field::Order), artboard.position().x].map(|it| (it * 1e9) as i64),
        artboard.place(),
    )
}

/// The fields that [`Document::referrers`] follows. An artboard's layers are found among its children.
fn indexed_references() -> impl Iterator<Item = Field> {
    Field::related(&[Relation::Dependency]).chain([Field::Group])
}

/// Whether the two stand alike in every index but that of the artboards.
fn indexed_alike(old: &Layer, new: &Layer) -> bool {
    let is_same = |field: Field| old.get(field) == new.get(field);
    old.order_key == new.order_key
        && old.may_have_fields() == new.may_have_fields()
        && PLACING.into_iter().chain(indexed_references()).all(is_same)
}

fn change_list(
    lists: &mut SharedMap<LeanStr, SortedSlots>,
    key: &str,
    change: impl FnOnce(&mut SortedSlots),
) {
    let list = lists.entry(key.into()).or_default();
    change(list);
    if list.is_empty() {
        lists.remove(key);
    }
}
