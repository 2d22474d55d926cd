//! Plans a write: decides what it changes and whether it may. No I/O, so a refusal leaves nothing behind.

mod batch;
mod prepared_step;
mod suggesting;
mod write;

use std::collections::HashSet;

use easel_access::Timestamp;
use easel_document::{Actor, Change, Document, Kind, plan};
use easel_error::{Code, Error};
use easel_render::Images;
use easel_store::documents::Step;
use serde_json::json;

pub(crate) use batch::BatchEdit;
pub(crate) use prepared_step::PreparedStep;
use write::tidy_label;
pub(crate) use write::{Base, Intent, Transaction, Write, checksums};
pub use write::{Receipt, Rejection};

use crate::{
    Permissions, Result, View, error,
    history::{CONTINUATION, Target},
    proposal::{Amendment, Proposals},
    protocol::StepKind,
    state::Claims,
};

const MAX_NAMED_IN_A_REFUSAL: usize = 50;

/// The part of the room's state that a batch is planned against.
pub(crate) struct Rules {
    pub claims: Claims,
    pub paused: HashSet<String>,
    pub proposals: Proposals,
    pub now: Timestamp,
    pub images: Images,
}

#[derive(Clone, Copy)]
pub(crate) struct WriteContext<'a> {
    pub write: &'a Write,
    pub permissions: &'a Permissions,
    /// For an undo or a redo: what to take back, and its changes, newest first.
    pub target: Option<&'a (Target, Vec<Change>)>,
    pub view: &'a View,
    pub rules: &'a Rules,
}

#[derive(Default)]
pub(crate) struct PlannedWrite {
    pub receipt: Receipt,
    pub prepared: Option<PreparedStep>,
    pub amendment: Option<Amendment>,
}

impl Rules {
    pub fn permit(&self, write: &Write, permissions: &Permissions) -> Result<()> {
        let is_paused = |id: &str| permissions.paused || self.paused.contains(id);
        if permissions.expires_at.is_some_and(|at| at <= self.now) {
            Err(error::invitation_expired())
        } else if !permissions.may_edit && !matches!(write.intent, Intent::OnlyReplies) {
            Err(error::read_only())
        } else if write.author.agent_id().is_some_and(is_paused) {
            Err(error::paused())
        } else {
            Ok(())
        }
    }
}

impl WriteContext<'_> {
    pub fn plan_write(&self) -> Result<PlannedWrite> {
        match (&self.write.intent, &self.write.author.agent) {
            (Intent::Settle { agent_id, steps, decision }, _) => {
                self.settle(agent_id, steps.as_deref(), *decision)
            }
            (_, Some(agent)) if self.permissions.suggests => self.suggest(agent),
            _ => self.make_step(),
        }
    }

    fn make_step(&self) -> Result<PlannedWrite> {
        let (mut receipt, change) = self.admitted_change()?;
        // An undo that finds nothing left to change still counts, or the next one would try the same step.
        if change.is_empty() && self.target.is_none() {
            return Ok(PlannedWrite { receipt, ..PlannedWrite::default() });
        }
        let prepared =
            PreparedStep::new(self.view, &change, self.step(&receipt.label), self.write)?;
        self.report(&mut receipt, &change, &prepared.view);
        Ok(PlannedWrite { receipt, prepared: Some(prepared), amendment: None })
    }

    /// The change, once every rule has admitted it, and its receipt so far.
    pub fn admitted_change(&self) -> Result<(Receipt, Change)> {
        let view = self.view;
        let stale = self.write.base.filter(|base| base.revision != Some(view.revision));
        let cannot_merge =
            |base: &Base| !base.merge || base.revision.is_none_or(|seen| seen > view.revision);
        if let Some(base) = stale.filter(cannot_merge) {
            return Err(self
                .stale(base, "Read what changed, and send the edit again with this `revision`."));
        }
        let mut receipt = self.blank_receipt();
        let change = self.change(&mut receipt)?;
        if let Some(base) = stale {
            let conflicts = view.conflicts(&change, base.revision.unwrap_or_default());
            if !conflicts.is_empty() {
                let advice = "Your edit touches what is listed in `conflicts`. Read those layers, then edit again.";
                return Err(self.stale(base, advice).with("conflicts", json!(first(&conflicts))));
            }
        }
        self.admit(&change, &view.authored)?;
        Ok((receipt, change))
    }

    pub fn blank_receipt(&self) -> Receipt {
        Receipt {
            revision: self.view.revision,
            label: self.label(),
            layers: self.view.authored.len(),
            ..Receipt::default()
        }
    }

    /// Completes a receipt with what `change` has led to.
    pub fn report(&self, receipt: &mut Receipt, change: &Change, after: &View) {
        receipt.revision = after.revision;
        receipt.changed = !change.is_empty();
        receipt.layers = after.authored.len();
        receipt.changed_ids = change.changed_ids().chain(change.removed_ids()).cloned().collect();
        if self.actor() == Actor::Agent {
            let drawn = after.drawn_change(self.view, change);
            let (old, new) = (self.view.drawn_so_far(), after.drawn_so_far());
            let mut ids = after.affected(&drawn, old, new);
            // Slides that only make room hold nothing new.
            let carried: HashSet<_> = drawn
                .moved_containers(new)
                .filter(|it| it.kind() == Kind::Frame)
                .map(|it| it.id())
                .collect();
            let unchanged: HashSet<_> =
                drawn.only_moved_ids().filter(|id| carried.contains(id)).collect();
            ids.retain(|id| !unchanged.contains(id));
            if self.write.brings_masters {
                // An agent mends what it is warned of, and the project's masters are not its own to mend.
                ids.retain(|id| {
                    let master = new.artboard_of(id).filter(|it| it.is_master());
                    master.is_none_or(|it| self.view.authored.layer(it.id()).is_some())
                });
            }
            let artwork = after.artwork_of(new).with_pictures(&self.rules.images);
            receipt.warnings = artwork.warnings(&ids);
            let touched = ids.into_iter().chain(drawn.removed_ids()).map(|id| id.as_str());
            artwork.warn_of_losses(&mut receipt.warnings, old, &Vec::from_iter(touched));
            receipt.unchecked_artboards = new.waiting_count();
        }
    }

    pub fn actor(&self) -> Actor {
        if self.write.author.agent.is_some() { Actor::Agent } else { Actor::Person }
    }

    /// Refuses a change that the document has no space for, or that an input lock or someone's claim
    /// forbids. A suggestion disturbs no claim.
    pub fn admit(&self, change: &Change, document: &Document) -> Result<()> {
        document.check_capacity(change)?;
        let locks = &self.permissions.locks;
        if change.touched().next().is_some() || change.has_styles() {
            locks.admit("boxes", None)?;
        }
        for (id, value) in change.new_inputs() {
            locks.admit(id, value)?;
        }
        if self.permissions.suggests {
            return Ok(());
        }
        let deliberate =
            self.actor() == Actor::Person && matches!(self.write.intent, Intent::Edit { .. });
        self.rules.claims.admit(change, document, &self.write.author, deliberate, self.rules.now)
    }

    fn change(&self, receipt: &mut Receipt) -> Result<Change> {
        let View { authored: document, resources, .. } = self.view;
        let taken_back = match &self.write.intent {
            Intent::Undo | Intent::Redo => {
                self.view.take_back(self.target.into_iter().flat_map(|(_, changes)| changes))
            }
            Intent::Revert(changes) => self.view.take_back(changes),
            Intent::Edit { edit, images } => {
                let Write { base, author, seen, .. } = self.write;
                let read = base.and_then(|base| base.revision);
                let known = read.map(|read| self.view.seen(read, author.holder()));
                let planned = plan(
                    document,
                    edit,
                    known.as_ref().unwrap_or(seen),
                    &resources.context(images, self.actor()),
                )?;
                receipt.id_map = planned.id_map;
                receipt.changed_input_ids = edit.input_ids().map(str::to_owned).collect();
                return Ok(planned.change);
            }
            Intent::Batch { edits, images } => {
                return Ok(self.plan_batch(edits, images, &mut receipt.rejections));
            }
            Intent::Replace { document: target, .. } => return Ok(Change::diff(document, target)),
            Intent::OnlyReplies | Intent::Settle { .. } => return Ok(Change::default()),
        };
        receipt.kept = taken_back.all_kept();
        Ok(taken_back.change)
    }

    fn stale(&self, base: Base, advice: &str) -> Error {
        let revision = self.view.revision;
        let message = format!("The document is now at revision {revision}. {advice}");
        let refusal =
            Error::new(Code::StaleRevision, message).with("revision", revision.to_string());
        let Some(seen) = base.revision.filter(|seen| *seen < revision) else { return refusal };
        let since = self.view.changed_since(seen);
        refusal
            .with("changedIds", json!(first(&since.changed_ids)))
            .with("removedIds", json!(first(&since.removed_ids)))
            .with("changedInputIds", json!(first(&since.input_ids)))
            .with("changedCount", since.changed_ids.len() + since.removed_ids.len())
    }

    fn label(&self) -> String {
        let Write { author, label, .. } = self.write;
        let agent = author
            .agent
            .as_ref()
            .map(|agent| format!("{}: ", agent.attribution.label))
            .unwrap_or_default();
        match self.target.map(|(target, _)| target.label.as_str()) {
            Some(undone) => format!(
                "{agent}{}",
                tidy_label(&format!("{label} “{}”", undone.strip_prefix(&agent).unwrap_or(undone)))
            ),
            None => agent + label,
        }
    }

    pub fn step(&self, label: &str) -> Step {
        let author = &self.write.author;
        let kind = match self.write.intent {
            Intent::Undo => StepKind::Undo,
            Intent::Redo => StepKind::Redo,
            Intent::Revert(_) => StepKind::Revert,
            Intent::Replace { .. } => StepKind::Restore,
            _ => StepKind::Edit,
        };
        Step {
            actor: author.actor(),
            author_id: author.person.id.clone(),
            author_name: author.person.name.clone(),
            agent_id: author.agent_id().map(str::to_owned),
            agent_name: author.agent.as_ref().map(|agent| agent.attribution.label.clone()),
            undoes: self.target.map(|(target, _)| target.revision),
            kind: if self.write.continues { CONTINUATION } else { kind.name() }.to_owned(),
            label: label.to_owned(),
            at: self.rules.now,
            version_name: None,
            // These two come once the change is known.
            revision: 0,
            change: String::new(),
        }
    }
}

fn first<T>(items: &[T]) -> &[T] {
    &items[..items.len().min(MAX_NAMED_IN_A_REFUSAL)]
}
