//! What has resolved otherwise since an earlier state, for tabs and for reads with `since`.

use super::{Resolved, follows_others, reach::shows_in_contents};
use crate::{Change, Document, Kind, Layer, LayerId};
use std::{collections::HashSet, sync::Arc};

impl Resolved {
    /// The rows that are new or other than in `before`, which this was derived from. It costs what has changed.
    pub fn differences<'a>(&'a self, before: &Resolved) -> Vec<&'a Arc<Layer>> {
        let differing = self.rows().unshared(before.rows()).into_iter().filter_map(|slot| {
            let (new, old) = (self.rows().get(slot)?, before.rows().get(slot));
            old.is_none_or(|old| !Arc::ptr_eq(old, new) && old != new).then_some(new)
        });
        differing.collect()
    }

    /// The slides on which the masters' layers look otherwise than in `before`, after `change`.
    pub fn slides_with_other_masters(&self, before: &Resolved, change: &Change) -> Vec<&LayerId> {
        let moved: HashSet<_> =
            change.touched().filter(|it| !shows_in_contents(&it.1)).map(|it| it.0).collect();
        let ids =
            self.differences(before).into_iter().map(|it| it.id()).chain(change.removed_ids());
        let (mut masters, mut has_artboards) = (HashSet::new(), change.page_ids().next().is_some());
        for id in ids {
            for artboard in [before, self].into_iter().filter_map(|it| it.artboard_of(id)) {
                has_artboards |= artboard.id() == id;
                if artboard.is_master() && !(artboard.id() == id && moved.contains(id)) {
                    masters.insert(artboard.id());
                }
            }
        }
        if has_artboards && self.with_fields().next().is_some() && !self.numbers_slides_like(before)
        {
            let artboards = self.with_fields().filter_map(|it| self.artboard_of(it.id()));
            masters.extend(artboards.filter(|it| it.is_master()).map(|it| it.id()));
        }
        let lies_on_one = |slide: &&Arc<Layer>| {
            [before, self]
                .into_iter()
                .flat_map(|it| it.masters_of(slide))
                .any(|it| masters.contains(it.id()))
        };
        let slides = self.artboards().take_while(|_| !masters.is_empty());
        slides.filter(lies_on_one).map(|slide| slide.id()).collect()
    }

    /// The rows whose derived values have changed after `revision`. Before the first stamp that is not
    /// known, so then it is all that may have, given the layers that were written since.
    pub fn derived_since(&self, revision: u64, authored: &Document) -> Vec<LayerId> {
        let stamped = self.stamps.marked_from(revision.saturating_add(1)).into_iter();
        let stamped =
            stamped.filter(|(_, at)| **at > revision).filter_map(|it| self.rows().get(it.0));
        let mut ids: Vec<LayerId> = stamped.map(|layer| layer.id().clone()).collect();
        if revision < self.stamped_from {
            let written = authored.changed_since(revision);
            let artboard = |id: &LayerId| authored.artboard_of(id);
            let edited: HashSet<_> =
                written.changed_ids.iter().map(|id| artboard(id).map(|it| it.id())).collect();
            let reaches_all = !written.removed_ids.is_empty()
                || !written.input_ids.is_empty()
                || written
                    .changed_ids
                    .iter()
                    .any(|id| artboard(id).is_some_and(|it| it.is_master() || it.id() == id));
            let suspects = authored.layers().filter(|layer| {
                follows_others(layer)
                    && (reaches_all || edited.contains(&artboard(layer.id()).map(|it| it.id())))
            });
            ids.extend(suspects.map(|layer| layer.id().clone()));
        }
        ids
    }

    pub(super) fn stamp_differences(
        &mut self,
        before: &Resolved,
        revision_of: impl Fn(&Document, &LayerId) -> u64,
    ) {
        let derived = self.differences(before).into_iter().filter(|it| follows_others(it));
        let ids: Vec<_> = derived.map(|layer| layer.id().clone()).collect();
        for id in ids {
            self.stamp_row(&id, revision_of(&self.document, &id));
        }
    }

    pub(super) fn stamp_all_in(&mut self, artboard_id: &str, authored: &Document, revision: u64) {
        let layers = authored.descendants(artboard_id).chain(authored.layer(artboard_id));
        layers
            .filter(|it| follows_others(it))
            .for_each(|layer| self.stamp_row(layer.id(), revision));
    }

    /// A group's members go where it goes.
    fn stamp_row(&mut self, id: &LayerId, revision: u64) {
        let document = &self.document;
        let group = document.layer(id).filter(|layer| layer.kind() == Kind::Group);
        let members = group.into_iter().flat_map(|group| document.descendants(group.id()));
        for slot in members.map(|it| it.id()).chain([id]).filter_map(|id| document.slot(id)) {
            self.stamps.set_marked(slot, Some(revision), revision);
        }
    }
}
