//! Resolves what one change affects, at once or when it is read.

use super::{Resolved, Resolver, pass::Pass, reach::Reach};
use crate::{Change, Document, Layer, LayerId};
use std::collections::BTreeSet;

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
}
