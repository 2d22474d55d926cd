//! Resolves what one change affects, and tells what that was.

use super::{BACKDROP_REACH, Resolved, Resolver, follows_others, pass::Pass};
use crate::{Change, Document, Field, Kind, Layer, LayerId, Touch, model::own_styles};
use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

/// A change to a master or a style reaches many slides. Those that hold the first so many layers are
/// resolved at once, so that the receipt can warn of them. The rest wait until they are read.
const LAYERS_AT_ONCE: usize = 300;

#[derive(Debug, Clone, Copy)]
pub(super) struct Waiting {
    /// The last step that reached the artboard.
    revision: u64,
    /// It waited through several, so a row that is as it was may have been different between them.
    is_repeated: bool,
}

/// What must be resolved again.
#[derive(Default)]
struct Reach<'a> {
    /// Layout trees and single rows, by their roots.
    trees: BTreeMap<&'a LayerId, &'a Arc<Layer>>,
    artboards: BTreeSet<&'a LayerId>,
    /// The masters that have changed, or that artboards could have named before.
    masters: HashSet<&'a LayerId>,
    has_other_styles: bool,
}

impl<'a> Reach<'a> {
    fn of(change: &'a Change, before: &'a Document, authored: &'a Document) -> Self {
        let mut reach = Reach {
            has_other_styles: change.input_ids().any(own_styles::is_key),
            ..Reach::default()
        };
        let mut has_artboards = false;
        for (id, touch) in change.touched() {
            let [old, new] = [before, authored].map(|it| it.layer(id));
            let is_artboard = old.or(new).is_some_and(|it| it.kind() == Kind::Frame);
            has_artboards |= is_artboard;
            if !is_artboard || shows_in_contents(&touch) {
                let artboards = [before, authored].into_iter().filter_map(|it| it.artboard_of(id));
                reach.masters.extend(artboards.filter(|it| it.is_master()).map(|it| it.id()));
                reach.artboards.extend(new.filter(|it| it.kind() == Kind::Frame).map(|it| it.id()));
            }
            // It may have left a layout.
            let left = old.map(|old| before.layout_root(old).id()).filter(|root| *root != id);
            reach.add(new.into_iter().chain(left.and_then(|root| authored.layer(root))), authored);
        }
        let has_pages = change.page_ids().next().is_some();
        if (has_artboards || has_pages)
            && authored.with_fields().next().is_some()
            && !authored.numbers_slides_like(before)
        {
            reach.add(authored.with_fields(), authored);
        }
        let [had_canvas, has_canvas] = [before, authored].map(|it| it.artboards().next().is_none());
        if change.input_ids().next().is_some() || had_canvas != has_canvas {
            reach.add(authored.children(None).filter(|it| it.kind() != Kind::Frame), authored);
        }
        reach
    }

    fn add(&mut self, layers: impl Iterator<Item = &'a Arc<Layer>>, authored: &'a Document) {
        for root in layers.map(|layer| authored.layout_root(layer)) {
            self.trees.insert(root.id(), root);
        }
    }

    /// Whether the artboard is drawn from a master or a style that has changed.
    fn reaches_indirectly(&self, artboard: &Layer, authored: &Document) -> bool {
        let named = authored.masters_of(artboard).into_iter().map(Arc::as_ref).chain([artboard]);
        self.has_other_styles
            || named
                .filter_map(|it| it.reference(Field::Master))
                .any(|id| self.masters.contains(&LayerId::from(id)))
    }
}

/// Whether a change to an artboard can alter how its layers resolve.
fn shows_in_contents(touch: &Touch) -> bool {
    use Field::*;
    let is_outward =
        |field| matches!(field, &(MovedX | MovedY | Name | Notes | Order | Locked | PageId));
    !matches!(touch, Touch::Updated { fields, .. } if fields.iter().all(is_outward))
}

impl Resolver<'_> {
    /// Resolves `authored`, which `change` has made of the document behind `before`. It costs what the
    /// change affects, and may leave artboards waiting.
    pub fn after(self, before: &Resolved, change: &Change, authored: &Document) -> Resolved {
        let mut reach = Reach::of(change, before, authored);
        let mut pass = Pass::new(self, authored, before.with_written_rows(change, authored));
        let artboard_id = |layer: &Layer| authored.artboard_of(layer.id()).map(|it| it.id());
        let edited: BTreeSet<_> =
            reach.trees.values().filter_map(|root| artboard_id(root)).collect();
        let needs_whole =
            |id: &&LayerId| before.waiting.contains_key(*id) || reach.masters.contains(id);
        reach.artboards.extend(edited.iter().copied().filter(needs_whole).collect::<Vec<_>>());

        let mut budget = LAYERS_AT_ONCE;
        let is_far_reaching = reach.has_other_styles || !reach.masters.is_empty();
        for artboard in authored.artboards().take_while(|_| is_far_reaching) {
            let id = artboard.id();
            if !reach.reaches_indirectly(artboard, authored) {
                continue;
            } else if artboard.is_master() || edited.contains(id) {
                reach.artboards.insert(id);
            } else if budget > 0 {
                budget = budget.saturating_sub(authored.descendants(id).count().max(1));
                reach.artboards.insert(id);
            } else {
                let is_repeated = before.waiting.contains_key(id);
                pass.resolved
                    .waiting
                    .insert(id.clone(), Waiting { revision: authored.revision(), is_repeated });
            }
        }

        let artboards = || reach.artboards.iter().filter_map(|id| authored.layer(id));
        pass.masters(artboards().filter(|it| it.is_master()));
        artboards().filter(|it| !it.is_master()).for_each(|slide| pass.whole(slide));
        let is_done =
            |layer: &Layer| artboard_id(layer).is_some_and(|id| reach.artboards.contains(id));
        reach.trees.values().filter(|root| !is_done(root)).for_each(|root| pass.tree(root));
        if pass.resolved.has_automatic_colors {
            let texts = pass.resolved.texts_over_changes(before, change, &reach.artboards);
            pass.uncolored.extend(texts);
        }

        let mut resolved = pass.finish();
        let revision = authored.revision();
        for id in reach.artboards.iter().copied().chain(change.removed_ids()) {
            if resolved.waiting.remove(id).is_some() {
                resolved.stamp_all_in(id, authored, revision);
            }
        }
        resolved.stamp_differences(before, |_, _| revision);
        resolved
    }

    /// Resolves the artboards that wait.
    pub fn complete(self, partial: &Resolved, authored: &Document) -> Resolved {
        let mut pass = Pass::new(self, authored, partial.clone());
        let artboards = partial.waiting.keys().filter_map(|id| authored.layer(id));
        artboards.for_each(|artboard| pass.whole(artboard));
        let mut resolved = pass.finish();
        resolved.stamp_differences(partial, |document, id| {
            let waiting = document.artboard_of(id).and_then(|it| partial.waiting.get(it.id()));
            waiting.map_or(authored.revision(), |waiting| waiting.revision)
        });
        for (id, waiting) in std::mem::take(&mut resolved.waiting) {
            if waiting.is_repeated {
                resolved.stamp_all_in(&id, authored, waiting.revision);
            }
        }
        resolved
    }
}

impl Resolved {
    /// How many artboards' rows are out of date until [`Resolver::complete`].
    pub fn waiting_count(&self) -> usize {
        self.waiting.len()
    }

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

    /// These rows under the indexes of `authored`, with those that the change wrote as they were authored.
    fn with_written_rows(&self, change: &Change, authored: &Document) -> Resolved {
        let mut rows = self.rows().clone();
        // Removals go first, since an added row may have taken the slot of one.
        for slot in change.removed_ids().filter_map(|id| self.slot(id)) {
            rows.set(slot, None);
        }
        for slot in change.changed_ids().filter_map(|id| authored.slot(id)) {
            rows.set(slot, Some(authored.row(slot).clone()));
        }
        Resolved { document: authored.with_rows(rows), ..self.clone() }
    }

    /// The rows with an automatic colour under which something has changed, outside the artboards that are `done`.
    fn texts_over_changes(
        &self,
        before: &Resolved,
        change: &Change,
        done: &BTreeSet<&LayerId>,
    ) -> Vec<LayerId> {
        let restacks = |touch: &Touch| match touch {
            Touch::Updated { fields, reordered } => {
                *reordered
                    || fields.iter().any(|it| {
                        it.carries_contents() || matches!(it, Field::Hidden | Field::PageId)
                    })
            }
            _ => true,
        };
        let restacked: HashSet<&LayerId> =
            change.touched().filter(|it| restacks(&it.1)).map(|it| it.0).collect();
        let changed: HashSet<&LayerId> = self
            .differences(before)
            .into_iter()
            .map(|it| it.id())
            .chain(restacked.iter().copied())
            .collect();
        let mut texts = Vec::new();
        for state in [before, self] {
            let is_open = |it: &&Arc<Layer>| {
                it.kind() != Kind::Frame
                    && state.artboard_of(it.id()).is_none_or(|it| !done.contains(it.id()))
            };
            for layer in changed.iter().filter_map(|id| state.layer(id)).filter(is_open) {
                let is_restacked = restacked.contains(layer.id());
                let members = (is_restacked || layer.kind() == Kind::Group)
                    .then(|| state.descendants(layer.id()));
                let layers = members
                    .into_iter()
                    .flatten()
                    .chain([layer])
                    .chain(state.dependents(layer.id()));
                for below in layers.filter(|it| is_restacked || it.paints()) {
                    let mut origins = state.origins();
                    let area = origins.bounds(below);
                    let above =
                        state.layers_above(below).take(BACKDROP_REACH).chain([below.as_ref()]);
                    // A layer that comes or goes also shifts which others are within a text's reach.
                    let over = above.filter(|it| {
                        it.get(Field::ColorSlot).is_some()
                            && (is_restacked || origins.bounds(it).touches(area))
                    });
                    texts.extend(over.map(|text| text.id().clone()));
                }
            }
        }
        texts.sort();
        texts.dedup();
        texts.retain(|id| self.layer(id).is_some_and(|it| it.get(Field::ColorSlot).is_some()));
        texts
    }

    fn stamp_differences(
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

    fn stamp_all_in(&mut self, artboard_id: &str, authored: &Document, revision: u64) {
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
