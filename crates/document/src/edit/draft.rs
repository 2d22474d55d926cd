//! The working copy on which an edit is tried.

use super::{Actor, Context, Seen, derived_places::Drawn, row::Reader, too_many_layers};
use crate::{
    Change, Document, Field, Kind, Layer, LayerId, MAX_LAYERS, Masters, Pages, Refusal, Relation,
    Size,
    keys::Object,
    model::{own_styles, pages::PAGES_INPUT, structure::placement_fields},
    refusal::{At, quoted},
};
use easel_error::Code;
use serde_json::Value as Json;
use std::{
    cell::RefCell,
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

/// Bounds the work of an edit that moves or copies large containers again and again.
const MAX_WRITES: usize = 4 * MAX_LAYERS;

/// Each public method is one validated write, and leaves the draft as it was when it refuses.
pub struct Draft<'a> {
    pub(crate) base: &'a Document,
    pub(crate) document: Document,
    pub(crate) context: Context<'a>,
    /// A file's rows are taken as they are: nothing is filled in, and missing pictures and tokens are tolerated.
    pub(crate) importing: bool,
    pub(crate) id_map: BTreeMap<String, String>,
    /// How often each layer has been copied.
    pub(crate) copy_counts: BTreeMap<LayerId, usize>,
    /// The project's, if it has any and the edit asks for them.
    pub(super) masters: Option<&'a Masters>,
    pub(crate) seen: Option<&'a Seen>,
    /// The layers that the edit's patches give a layout, which its operations may count on.
    pub(crate) gaining_layout: HashSet<&'a str>,
    pub(super) drawn: RefCell<Drawn>,
    /// All that the writes have added. Removals give nothing back, so this also bounds the work.
    added: Size,
    touched: Vec<LayerId>,
    /// The pointer to each entry's row, with the part of `touched` that it wrote and that is not checked yet.
    unchecked: Vec<(String, std::ops::Range<usize>)>,
}

impl<'a> Draft<'a> {
    pub fn new(document: &'a Document, context: &Context<'a>) -> Self {
        Draft {
            base: document,
            document: document.clone(),
            context: *context,
            importing: false,
            id_map: BTreeMap::new(),
            copy_counts: BTreeMap::new(),
            masters: None,
            seen: None,
            gaining_layout: HashSet::new(),
            drawn: RefCell::default(),
            added: Size::default(),
            touched: Vec::new(),
            unchecked: Vec::new(),
        }
    }

    /// The document with the writes so far.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Adds a row, or merges into the one with that id. Without an order key a new row goes on top.
    pub fn put(
        &mut self,
        id: &str,
        mut row: Object,
        order_key: Option<&str>,
    ) -> Result<(), Refusal> {
        self.attempt(|draft| {
            row.shift_remove("id");
            if let Some(layer) = draft.document.layer(id).cloned() {
                draft.update(&layer, &Reader::default().changes(row)?)?;
            } else {
                row.insert("id".to_owned(), id.into());
                draft.add(&Reader::default().addition(row)?, None)?;
            }
            order_key.map_or(Ok(()), |key| draft.write_order_key(id, key))
        })
    }

    /// Merges fields into a row. Null removes a field.
    pub fn set(&mut self, id: &str, fields: Object) -> Result<(), Refusal> {
        self.attempt(|draft| {
            draft.update(&*draft.unlocked(id)?, &Reader::default().changes(fields)?)
        })
    }

    /// Without `cascade`, a container that holds layers is refused.
    pub fn remove(&mut self, id: &str, cascade: bool) -> Result<(), Refusal> {
        self.attempt(|draft| draft.delete(id, cascade))
    }

    pub fn set_order_key(&mut self, id: &str, order_key: &str) -> Result<(), Refusal> {
        self.attempt(|draft| draft.write_order_key(id, order_key))
    }

    /// Unlike an agent's `inputValues`, this also reaches Design's inputs.
    pub fn set_input(&mut self, id: &str, value: Json) -> Result<(), Refusal> {
        self.attempt(|draft| draft.write_input(id, value))
    }

    pub fn finish(mut self) -> Change {
        self.keep_inherited(&self.touched.clone());
        Change::between(self.base, &self.document, &self.touched)
    }

    pub(crate) fn for_import(empty: &'a Document, context: &Context<'a>) -> Self {
        let mut draft = Draft { importing: true, ..Draft::new(empty, context) };
        draft.document.is_design = context.tool.is_design();
        draft
    }

    pub(super) fn has_written(&self) -> bool {
        !self.unchecked.is_empty()
    }

    pub(crate) fn into_document(self) -> Document {
        self.document
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (document, added, touched) = (self.document.clone(), self.added, self.touched.len());
        let result = self.entry(String::new(), "", write).and_then(|()| self.check());
        if result.is_err() {
            (self.document, self.added) = (document, added);
            self.touched.truncate(touched);
            self.unchecked.clear();
        }
        result
    }

    /// Runs one entry of an edit. Refusals, now or from [`Draft::check`], point below `pointer`.
    /// `row` leads from there to the entry's fields.
    pub(crate) fn entry(
        &mut self,
        pointer: String,
        row: &str,
        write: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let start = self.touched.len();
        write(self).map_err(|refusal| refusal.below(&pointer))?;
        self.unchecked.push((pointer + row, start..self.touched.len()));
        Ok(())
    }

    /// Checks what rows say about other rows. It comes last, so that a row may name one that is added after it.
    pub(crate) fn check(&mut self) -> Result<(), Refusal> {
        let mut seen = HashSet::new();
        let mut first_fault = Ok(());
        // Backwards, so that a row is blamed on the last entry that wrote it.
        for (pointer, written) in std::mem::take(&mut self.unchecked).into_iter().rev() {
            let ids = self.touched[written].iter().filter(|id| seen.insert(*id));
            let checked = ids
                .filter_map(|id| self.document.layer(id))
                .try_for_each(|layer| self.check_row(layer));
            if let Err(refusal) = checked {
                first_fault = Err(refusal.below(&pointer));
            }
        }
        first_fault?;
        if self.base.pages().ids().any(|id| self.document.pages().get(id).is_none()) {
            self.document.layers().try_for_each(|layer| self.document.check_page(layer))?;
        }
        Ok(())
    }

    fn check_row(&self, layer: &Layer) -> Result<(), Refusal> {
        let before = self.base.layer(layer.id());
        let changed =
            |field: &Field| before.is_none_or(|before| before.get(*field) != layer.get(*field));
        if placement_fields().any(|field| changed(&field)) {
            self.document.check_placement(layer)?;
            if before.is_some() {
                self.document.check_depth_below(layer)?;
            }
        }
        if layer.kind() == Kind::Frame && [Field::Master, Field::Role].iter().any(changed) {
            self.document.check_masters(layer)?;
        }
        // People paste and files keep references to layers that are gone, and so do copies; an agent has mistyped one.
        if self.context.actor == Actor::Person || self.importing {
            return Ok(());
        }
        for field in Field::related(&[Relation::Dependency]).filter(changed) {
            let is_unknown = |id: &&str| {
                self.document.layer(id).is_none() && self.base.dependents(id).next().is_none()
            };
            if let Some(id) = layer.reference(field).filter(is_unknown) {
                return Err(Refusal::unknown_layer(id).at(field));
            }
        }
        Ok(())
    }

    pub(crate) fn existing(&self, id: &str) -> Result<Arc<Layer>, Refusal> {
        self.document.layer(id).cloned().ok_or_else(|| Refusal::unknown_layer(id))
    }

    /// The layer, if it exists and this author may change it.
    pub(crate) fn unlocked(&self, id: &str) -> Result<Arc<Layer>, Refusal> {
        self.existing(id).and_then(|layer| self.check_unlocked(id).map(|()| layer))
    }

    pub(crate) fn check_has_layers(&self) -> Result<(), Refusal> {
        let tool = self.context.tool;
        let message =
            || format!("{} has inputs and no layers; edit it with inputValues", tool.name());
        if tool.is_design() { Ok(()) } else { Err(Refusal::new(Code::WrongAdapter, message())) }
    }

    /// Locks are read from the state before the edit, so that an agent may lock what it has just made.
    pub(crate) fn check_unlocked(&self, id: &str) -> Result<(), Refusal> {
        if self.context.actor == Actor::Agent && self.base.is_locked(id) {
            let message = format!(
                "layer {} is locked; ask a person to unlock it, or work on another",
                quoted(id)
            );
            return Err(Refusal::new(Code::LayerLocked, message));
        }
        Ok(())
    }

    pub(crate) fn store(&mut self, layer: Layer) -> Result<(), Refusal> {
        self.check_unlocked(layer.id())?;
        if let Some(parent) = self.document.parent_id(&layer) {
            self.check_unlocked(parent)?;
        }
        let replaced = self.document.layer(layer.id()).map(|old| old.size());
        if self.document.len() >= MAX_LAYERS && replaced.is_none() {
            return Err(too_many_layers());
        }
        if self.touched.len() >= MAX_WRITES {
            return Err(Refusal::new(
                Code::TooLarge,
                "the edit rewrites too many layers; split it",
            ));
        }
        self.count_added(layer.size() - replaced.unwrap_or_default())?;
        self.store_unchecked(layer);
        Ok(())
    }

    fn count_added(&mut self, size: Size) -> Result<(), Refusal> {
        self.added += size;
        if self.importing { self.added.check_as_document() } else { self.added.check_as_addition() }
    }

    /// For bookkeeping that changes nothing about how a row looks or stacks, which a lock does not forbid.
    pub(crate) fn store_unchecked(&mut self, layer: Layer) {
        self.touched.push(layer.id().clone());
        self.document.write(Arc::new(layer));
    }

    pub(crate) fn delete(&mut self, id: &str, cascade: bool) -> Result<(), Refusal> {
        let ids: Vec<LayerId> =
            self.subtree(id).at("id")?.iter().map(|layer| layer.id().clone()).collect();
        if ids.len() > 1 && !cascade {
            let message = format!(
                "{} holds {} layers; pass cascade:true to remove them too",
                quoted(id),
                ids.len() - 1
            );
            return Err(Refusal::new(Code::HasChildren, message).at("cascade"));
        }
        self.free_connectors(&ids)?;
        for id in ids {
            self.check_unlocked(&id).at("id")?;
            self.document.erase(&id);
            self.touched.push(id);
        }
        Ok(())
    }

    /// The layer, then all that it holds.
    pub(crate) fn subtree(&self, id: &str) -> Result<Vec<Arc<Layer>>, Refusal> {
        Ok(std::iter::once(self.existing(id)?)
            .chain(self.document.descendants(id).cloned())
            .collect())
    }

    fn write_order_key(&mut self, id: &str, order_key: &str) -> Result<(), Refusal> {
        if order_key.chars().count() > 256 {
            return Err(Refusal::new(Code::TooLarge, "an order key holds at most 256 characters")
                .at("orderKey"));
        }
        let mut layer = Layer::clone(&*self.existing(id).at("id")?);
        layer.order_key = order_key.into();
        self.store(layer)
    }

    pub(crate) fn write_input(&mut self, id: &str, value: Json) -> Result<(), Refusal> {
        let before = self.document.size();
        if id == PAGES_INPUT && self.context.tool.is_design() {
            self.write_pages(&Pages::from_json(value)?);
        } else if id == own_styles::INPUT
            && self.context.tool.is_design()
            && !self.is_foreign_styles(&value)
        {
            self.write_styles(value)?;
        } else {
            let (tool, current) = (self.context.tool, self.document.inputs().get(id));
            let value = tool.admit_input(id, value, current, &self.context, self.importing)?;
            self.document.write_input(id, value);
        }
        self.count_added(self.document.size() - before)
    }
}
