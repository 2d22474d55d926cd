//! When each field last changed, for reads since a revision and for merging stale edits.

use crate::{Change, Document, Field, LayerId, SharedMap, Touch};
use imbl::{OrdMap, OrdSet};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Older removals are forgotten, so that a long-lived document does not grow without end.
const MAX_TOMBSTONES: usize = 10_000;

/// A layer without a stamp has not changed since the document was made.
#[derive(Debug, Clone, Default)]
pub(crate) struct Stamps {
    pub revision: u64,
    /// Removals up to this revision may have been forgotten.
    pub horizon: u64,
    pub layers: SharedMap<LayerId, Arc<Stamp>>,
    pub inputs: OrdMap<String, u64>,
    changed: OrdSet<(u64, LayerId)>,
    tombstones: OrdSet<(u64, LayerId)>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Stamp {
    latest: u64,
    /// When the row was added or removed as a whole.
    whole: u64,
    order: u64,
    fields: Vec<(Field, u64)>,
}

/// What differs between an earlier revision and now.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ChangedSince {
    /// Added or updated, oldest change first.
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

impl Stamps {
    pub fn record(&mut self, change: &Change, revision: u64) {
        self.revision = revision;
        for (id, touch) in change.touched() {
            let mut stamp =
                self.layers.get(id).map_or_else(Stamp::default, |old| Stamp::clone(old));
            let index =
                if touch == Touch::Added { &mut self.tombstones } else { &mut self.changed };
            index.remove(&(stamp.latest, id.clone()));
            stamp.latest = revision;
            match &touch {
                Touch::Added | Touch::Removed => {
                    stamp = Stamp { latest: revision, whole: revision, ..Stamp::default() };
                }
                Touch::Updated { fields, reordered } => {
                    stamp.fields.retain(|(field, _)| !fields.contains(field));
                    stamp.fields.extend(fields.iter().map(|field| (*field, revision)));
                    if *reordered {
                        stamp.order = revision;
                    }
                }
            }
            self.insert(id.clone(), stamp, touch != Touch::Removed);
        }
        for id in change.input_ids() {
            self.inputs.insert(id.to_owned(), revision);
        }
        while self.tombstones.len() > MAX_TOMBSTONES
            && let Some((removed_at, id)) = self.tombstones.remove_min()
        {
            self.layers.remove(&id);
            self.horizon = removed_at;
        }
    }

    pub fn insert(&mut self, id: LayerId, stamp: Stamp, alive: bool) {
        let index = if alive { &mut self.changed } else { &mut self.tombstones };
        index.insert((stamp.latest, id.clone()));
        self.layers.insert(id, Arc::new(stamp));
    }
}

impl Document {
    /// Costs what has changed. Revision 0 lies before the document was made, so every row is newer.
    pub fn changed_since(&self, revision: u64) -> ChangedSince {
        let stamps = &self.stamps;
        let newer = |index: &OrdSet<(u64, LayerId)>| {
            let first = (revision.saturating_add(1), LayerId::from(""));
            index.range(first..).map(|(_, id)| id.clone()).collect()
        };
        let inputs = stamps.inputs.iter().filter(|(_, at)| **at > revision);
        ChangedSince {
            changed_ids: match revision {
                0 => self.layers().map(|layer| layer.id().clone()).collect(),
                _ => newer(&stamps.changed),
            },
            removed_ids: newer(&stamps.tombstones),
            input_ids: inputs.map(|(id, _)| id.clone()).collect(),
            complete: revision >= stamps.horizon,
        }
    }

    /// What `change`, planned against this state, would overwrite unseen by an author who read revision `since`.
    pub fn conflicts(&self, change: &Change, since: u64) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        for (id, touch) in change.touched() {
            let Some(stamp) = self.stamps.layers.get(id).filter(|stamp| stamp.latest > since)
            else {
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
                    // A colour and its link change together; the colour names the conflict.
                    let newer = newer.filter(|(field, _)| *field != Field::TokenLinks);
                    conflicts.extend(newer.map(|(field, _)| on(Some(field.name()))));
                    if reordered && stamp.order > since {
                        conflicts.push(on(Some("orderKey")));
                    }
                }
                _ => conflicts.push(on(None)),
            }
        }
        let is_newer = |id: &&str| self.stamps.inputs.get(*id).is_some_and(|at| *at > since);
        let inputs = change.input_ids().filter(is_newer);
        conflicts.extend(inputs.map(|id| Conflict { layer_id: None, field: Some(id.to_owned()) }));
        conflicts
    }
}
