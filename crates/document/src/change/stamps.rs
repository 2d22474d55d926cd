//! When each field last changed, for reads since a revision and for merging stale edits.

use super::data::DataChange;
use crate::{
    Change, Document, Field, LayerId, SharedMap, Touch,
    model::{
        pages::PAGES_INPUT,
        table::{Slot, Table},
    },
    resolve::is_derived,
};
use imbl::{OrdMap, OrdSet};
use serde::{Deserialize, Serialize};
use std::{collections::HashSet, sync::Arc};

/// Older removals are forgotten, so that a long-lived document does not grow without end.
const MAX_TOMBSTONES: usize = 10_000;
/// How many changes to one layer's data are kept for merging, and how many cells they may list together.
const MAX_DATA_STAMPS: usize = 200;
const MAX_STAMPED_CELLS: usize = 2000;

/// A layer without a stamp has not changed since the document was made.
#[derive(Debug, Clone, Default)]
pub(crate) struct Stamps {
    pub revision: u64,
    /// Removals up to this revision may have been forgotten.
    pub horizon: u64,
    pub inputs: OrdMap<String, u64>,
    pub pages: OrdMap<String, u64>,
    /// The revision at which another design system or other fonts last changed what is drawn.
    pub restyled_at: u64,
    /// In their rows' slots, each marked with its `latest`.
    rows: Table<Arc<Stamp>>,
    removed_at: SharedMap<LayerId, u64>,
    tombstones: OrdSet<(u64, LayerId)>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Stamp {
    latest: u64,
    /// When the row was added or removed as a whole.
    whole: u64,
    order: u64,
    fields: Vec<(Field, u64)>,
    /// The newest changes to its cells, oldest first. Without them an older edit conflicts with all of `data`.
    #[serde(skip)]
    data: Vec<DataStamp>,
}

#[derive(Debug, Clone)]
struct DataStamp {
    /// When the cells had last changed before.
    previous: u64,
    revision: u64,
    change: Arc<DataChange>,
}

/// What differs between an earlier revision and now.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ChangedSince {
    /// Added or updated, oldest change first; then what a moved container has carried.
    pub changed_ids: Vec<LayerId>,
    pub removed_ids: Vec<LayerId>,
    pub input_ids: Vec<String>,
    /// False when the revision is so old that `removed_ids` may lack some.
    pub complete: bool,
}

/// Something that an edit touches and that changed after the revision that the edit was made for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Conflict {
    /// Absent for an input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer_id: Option<LayerId>,
    /// A field's name, `orderKey` or an input's id. Absent when it is the whole layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
}

impl Stamp {
    fn of_whole_row(revision: u64) -> Self {
        Self { latest: revision, whole: revision, ..Self::default() }
    }

    fn data_changed_at(&self) -> u64 {
        let stamp = self.fields.iter().find(|(field, _)| *field == Field::Data);
        stamp.map_or(self.whole, |(_, at)| *at)
    }

    /// `None` replaces the data as a whole.
    fn log_data(&mut self, change: Option<&Arc<DataChange>>, revision: u64) {
        let Some(change) = change.cloned() else { return self.data.clear() };
        self.data.push(DataStamp { previous: self.data_changed_at(), revision, change });
        let mut cells = 0;
        let fitting = self.data.iter().rev().take(MAX_DATA_STAMPS).take_while(|stamp| {
            cells += stamp.change.len();
            cells <= MAX_STAMPED_CELLS
        });
        self.data.drain(..self.data.len() - fitting.count());
    }

    /// `None` if they are not all known.
    fn data_since(&self, revision: u64) -> Option<&[DataStamp]> {
        let newer = &self.data[self.data.partition_point(|it| it.revision <= revision)..];
        (newer.first().map_or(self.data_changed_at(), |it| it.previous) <= revision)
            .then_some(newer)
    }

    fn has_moved_since(&self, revision: u64) -> bool {
        self.fields.iter().any(|(field, at)| *at > revision && field.carries_contents())
    }
}

impl Stamps {
    pub fn vacate(&mut self, slot: Slot) {
        if self.rows.get(slot).is_some() {
            self.rows.set(slot, None);
        }
    }

    fn forget_removal(&mut self, id: &LayerId) {
        if let Some(&removed_at) = self.removed_at.get(id) {
            self.removed_at.remove(id);
            self.tombstones.remove(&(removed_at, id.clone()));
        }
    }
}

impl Document {
    /// Records a change that has just been written.
    pub(crate) fn stamp(&mut self, change: &Change, revision: u64) {
        self.stamps.revision = revision;
        let cells = change.data_changes();
        for (id, touch) in change.touched() {
            let stamp = match touch {
                Touch::Added | Touch::Removed => {
                    self.stamps.forget_removal(id);
                    Stamp::of_whole_row(revision)
                }
                Touch::Updated { .. } if self.slot(id).is_none() => continue,
                Touch::Updated { fields, reordered } => {
                    let mut stamp = self.stamp_of(id).unwrap_or_default();
                    stamp.latest = revision;
                    if fields.contains(&Field::Data) {
                        stamp.log_data(cells.get(id).copied(), revision);
                    }
                    stamp.fields.retain(|(field, _)| !fields.contains(field));
                    stamp.fields.extend(fields.iter().map(|field| (*field, revision)));
                    if reordered {
                        stamp.order = revision;
                    }
                    stamp
                }
            };
            self.set_stamp(id, stamp);
        }
        let stamps = &mut self.stamps;
        for id in change.input_ids() {
            stamps.inputs.insert(id.to_owned(), revision);
        }
        for id in change.page_ids() {
            stamps.pages.insert(id.to_owned(), revision);
        }
        while stamps.tombstones.len() > MAX_TOMBSTONES
            && let Some((removed_at, id)) = stamps.tombstones.remove_min()
        {
            stamps.removed_at.remove(&id);
            stamps.horizon = removed_at;
        }
    }

    /// Without such a row, the stamp is that of its removal.
    pub(crate) fn set_stamp(&mut self, id: &LayerId, stamp: Stamp) {
        let latest = stamp.latest;
        if let Some(slot) = self.slot(id) {
            self.stamps.rows.set_marked(slot, Some(Arc::new(stamp)), latest);
        } else {
            self.stamps.removed_at.insert(id.clone(), latest);
            self.stamps.tombstones.insert((latest, id.clone()));
        }
    }

    pub(crate) fn layer_stamps(&self) -> Vec<(LayerId, Stamp)> {
        let rows = self.stamps.rows.marked_from(0).into_iter();
        let removed = self.stamps.tombstones.iter();
        rows.map(|(slot, stamp)| (self.row(slot).id().clone(), Stamp::clone(stamp)))
            .chain(removed.map(|(at, id)| (id.clone(), Stamp::of_whole_row(*at))))
            .collect()
    }

    fn stamp_of(&self, id: &str) -> Option<Stamp> {
        match self.slot(id) {
            Some(slot) => self.stamps.rows.get(slot).map(|stamp| Stamp::clone(stamp)),
            None => self.stamps.removed_at.get(id).copied().map(Stamp::of_whole_row),
        }
    }

    /// Costs what has changed. Revision 0 lies before the document was made, so every row is newer.
    pub fn changed_since(&self, revision: u64) -> ChangedSince {
        let (stamps, next) = (&self.stamps, revision.saturating_add(1));
        let changed_ids = if revision == 0 {
            self.layers().map(|layer| layer.id().clone()).collect()
        } else {
            let mut newer = stamps.rows.marked_from(next);
            newer.retain(|(_, stamp)| stamp.latest > revision);
            newer.sort_by_cached_key(|(slot, stamp)| (stamp.latest, self.row(*slot).id()));
            let moved = newer.iter().filter(|(_, stamp)| stamp.has_moved_since(revision));
            let carried = moved.flat_map(|(slot, _)| self.descendants(self.row(*slot).id()));
            let mut seen = HashSet::new();
            // No step says which rows a new design system has changed, so all that it may have are listed.
            let restyled =
                (stamps.restyled_at >= revision).then(|| self.layers().filter(|it| is_derived(it)));
            let carried = carried.chain(restyled.into_iter().flatten());
            let layers = newer.iter().map(|(slot, _)| self.row(*slot)).chain(carried);
            layers.map(|layer| layer.id()).filter(|id| seen.insert(*id)).cloned().collect()
        };
        let removed = stamps.tombstones.range((next, LayerId::from(""))..);
        let inputs = stamps.inputs.iter().filter(|(_, at)| **at > revision);
        ChangedSince {
            changed_ids,
            removed_ids: removed.map(|(_, id)| id.clone()).collect(),
            input_ids: inputs.map(|(id, _)| id.clone()).collect(),
            complete: revision >= stamps.horizon,
        }
    }

    /// Notes that another design system or other fonts have changed what is drawn, without a step.
    pub fn mark_restyled(&mut self) {
        self.stamps.restyled_at = self.revision();
    }

    /// Whether a container has been moved with all that it holds, or reparented, after `revision`.
    pub fn has_moved_since(&self, id: &str, revision: u64) -> bool {
        self.stamp_of(id).is_some_and(|stamp| stamp.has_moved_since(revision))
    }

    /// The changes to a layer's cells after one revision and up to another, oldest first, if they are all known.
    pub(crate) fn data_changes(
        &self,
        id: &str,
        [after, until]: [u64; 2],
    ) -> Option<Vec<Arc<DataChange>>> {
        let stamp = self.stamp_of(id)?;
        let missed = stamp.data_since(after)?.iter().filter(|it| it.revision <= until);
        Some(missed.map(|it| it.change.clone()).collect())
    }

    /// What `change`, planned against this state, would overwrite unseen by an author who read revision `since`.
    pub fn conflicts(&self, change: &Change, since: u64) -> Vec<Conflict> {
        let (mut conflicts, cells) = (Vec::new(), change.data_changes());
        for (id, touch) in change.touched() {
            let Some(stamp) = self.stamp_of(id).filter(|stamp| stamp.latest > since) else {
                continue;
            };
            let on = |field: Option<&str>| Conflict {
                layer_id: Some(id.clone()),
                field: field.map(str::to_owned),
            };
            match touch {
                Touch::Updated { fields, reordered } if stamp.whole <= since => {
                    let newer =
                        stamp.fields.iter().filter(|(f, at)| *at > since && fields.contains(f));
                    let is_apart = |(own, theirs): (&&Arc<DataChange>, &[DataStamp])| {
                        !theirs.iter().any(|it| own.overlaps(&it.change))
                    };
                    let can_merge =
                        || cells.get(id).zip(stamp.data_since(since)).is_some_and(is_apart);
                    let newer = newer.filter(|(field, _)| *field != Field::Data || !can_merge());
                    conflicts.extend(newer.map(|(field, _)| on(Some(field.on_the_wire().name()))));
                    if reordered && stamp.order > since {
                        conflicts.push(on(Some("orderKey")));
                    }
                }
                _ => conflicts.push(on(None)),
            }
        }
        let is_newer = |stamp: Option<&u64>| stamp.is_some_and(|at| *at > since);
        let inputs = change.inputs.iter().map(|(id, ..)| id.as_str());
        let page = change.page_ids().find(|id| is_newer(self.stamps.pages.get(*id)));
        let inputs = inputs.filter(|id| is_newer(self.stamps.inputs.get(*id)));
        let inputs = inputs.chain(page.map(|_| PAGES_INPUT));
        conflicts.extend(inputs.map(|id| Conflict { layer_id: None, field: Some(id.to_owned()) }));
        conflicts
    }
}
