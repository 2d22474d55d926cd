//! Copies a layer with all that it holds.

use super::{Actor, Anchor, Draft, key::IdPairs, operation::Duplicate};
use crate::{
    Document, Field, Kind, Layer, LayerId, Refusal,
    refusal::{At, quoted},
};
use easel_error::Code;
use std::{
    collections::{HashMap, HashSet, btree_map::Entry},
    sync::Arc,
};

pub(super) type Copies = HashMap<LayerId, LayerId>;

impl Draft<'_> {
    pub(super) fn duplicate(&mut self, operation: &Duplicate) -> Result<(), Refusal> {
        let Duplicate { id, new_id, child_ids, offset, make_room, before_id, after_id } = operation;
        let anchor = Anchor::of(before_id, after_id)?;
        let source = self.existing(id).at("id")?;
        let new_id = match new_id.get() {
            Some(id) => self.unused_id(id).at("newId")?,
            None => self.invent_id(&format!("{}-copy", source.id()), &HashSet::new()),
        };
        let mut members = self.subtree(source.id())?.split_off(1);
        members.sort_by(|a, b| (&a.order_key, &a.id).cmp(&(&b.order_key, &b.id)));
        let mut copies = match child_ids {
            Some(given) => self.given_ids(given, &members, &new_id).at("childIds")?,
            None => self.with_invented_ids(Copies::new(), &members, &new_id),
        };
        copies.insert(source.id().clone(), new_id.clone());

        let anchor = anchor.unwrap_or_else(|| Anchor::above(source.id()));
        let root = self.moved(&source, offset.unwrap_or_default()).at("offset")?;
        let mut root = copy_of(&root, &self.document, &copies);
        root.order_key = self.key_beside(&anchor, &root)?;
        self.store_new(root)?;
        for member in &members {
            let mut copy = copy_of(member, &self.document, &copies);
            copy.order_key = crate::model::order::after(self.document.last_order_key());
            self.store(copy)?;
        }
        if source.kind() == Kind::Frame {
            self.place_artboard(&new_id, Some(&anchor));
            if *make_room == Some(true) {
                self.make_room_for(&new_id)?;
            }
        }
        self.place_in_flow(&new_id, Some(&anchor));
        copies.into_iter().for_each(|(original, copy)| self.note_copy(original, &copy));
        Ok(())
    }

    /// Lists a layer's first copy under its id, and later ones under `id#2`, `id#3` and so on.
    fn note_copy(&mut self, original: LayerId, copy: &LayerId) {
        let count = self.copy_counts.entry(original.clone()).or_default();
        loop {
            *count += 1;
            let key =
                if *count == 1 { original.to_string() } else { format!("{original}#{count}") };
            if let Entry::Vacant(entry) = self.id_map.entry(key) {
                entry.insert(copy.to_string());
                return;
            }
        }
    }

    fn given_ids(
        &self,
        given: &IdPairs,
        members: &[Arc<Layer>],
        root: &LayerId,
    ) -> Result<Copies, Refusal> {
        let held: HashSet<&str> = members.iter().map(|member| member.id().as_str()).collect();
        let mut taken = HashSet::from([root.clone()]);
        let mut copies = Copies::new();
        // A person's ids are for the layers that they saw, which others may have changed since.
        let is_person = self.context.actor == Actor::Person;
        for (old, new) in given.iter().filter(|(old, _)| !is_person || held.contains(old.as_str()))
        {
            if !held.contains(old.as_str()) {
                return Err(Refusal::invalid(format!(
                    "{} is not inside the layer being copied",
                    quoted(old)
                ))
                .at(old));
            }
            let new = self.unused_id(new).at(old)?;
            if !taken.insert(new.clone()) {
                return Err(Refusal::new(
                    Code::DuplicateId,
                    format!("the id {} is given twice", quoted(&new)),
                )
                .at(old));
            }
            copies.insert(old.as_str().into(), new);
        }
        if is_person {
            return Ok(self.with_invented_ids(copies, members, root));
        }
        let left_out = members.iter().filter(|member| !copies.contains_key(member.id()));
        let left_out: Vec<String> = left_out.take(20).map(|member| quoted(member.id())).collect();
        if !left_out.is_empty() {
            let message = format!(
                "childIds lacks {}; add them, or omit childIds to have ids made up",
                left_out.join(", ")
            );
            return Err(Refusal::new(Code::IncompleteChildIds, message));
        }
        Ok(copies)
    }

    fn with_invented_ids(
        &self,
        mut copies: Copies,
        members: &[Arc<Layer>],
        root: &LayerId,
    ) -> Copies {
        let mut taken: HashSet<LayerId> = copies.values().chain([root]).cloned().collect();
        for member in members {
            copies.entry(member.id().clone()).or_insert_with(|| {
                let id = self.invent_id(&format!("{root}-{}", member.id()), &taken);
                taken.insert(id.clone());
                id
            });
        }
        copies
    }

    pub(super) fn invent_id(&self, wish: &str, taken: &HashSet<LayerId>) -> LayerId {
        // Copies of copies would otherwise grow without end.
        let stem: String = wish.chars().take(64).collect();
        let numbered = (taken.len().max(2)..).map(|number| format!("{stem}-{number}"));
        std::iter::once(stem.clone())
            .chain(numbered)
            .find(|id| self.document.layer(id).is_none() && !taken.contains(id.as_str()))
            .expect("only so many ids are in use")
            .into()
    }
}

pub(super) fn copy_of(original: &Layer, document: &Document, copies: &Copies) -> Layer {
    let mut copy = original.clone();
    copy.id = copies[original.id()].clone();
    if document.has_stray_group(original) {
        copy.assign(Field::Group, None);
    }
    // A reference follows the copy when its target is copied too.
    for (field, _) in original.fields().filter(|(field, _)| field.names_layer()) {
        if let Some(target) = copy.reference(field).and_then(|target| copies.get(target)) {
            copy.set(field, target.as_str());
        }
    }
    copy
}
