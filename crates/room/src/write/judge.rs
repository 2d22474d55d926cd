//! Decides what a write changes and whether it may. No I/O, so a refusal leaves nothing behind.

use std::{collections::HashSet, sync::Arc};

use bytes::Bytes;
use easel_access::Timestamp;
use easel_document::{Actor, Change, Document, LayerId, plan};
use easel_store::documents::Step;
use serde_json::json;

use super::{Base, Intent, Receipt, Write, ops, tidy_label};
use crate::{
    EditorError, Result, Standing, View, error,
    floor::{Claims, Target},
    past::step_info,
    protocol::{KeptField, PlacedRow, ServerFrame, StepKind},
    refusal_to_error,
    room::damaged,
};

const MOST_NAMED_IN_A_REFUSAL: usize = 50;

/// What holds on the floor as a batch is judged.
pub(super) struct Rules {
    pub claims: Claims,
    pub paused: HashSet<String>,
    pub now: Timestamp,
}

pub(super) struct Case<'a> {
    pub write: &'a Write,
    pub standing: &'a Standing,
    /// For an undo or a redo: the step to take back, and its change.
    pub target: Option<&'a (Target, Change)>,
    pub view: &'a View,
    pub rules: &'a Rules,
}

pub(super) struct Ruling {
    pub receipt: Receipt,
    pub advance: Option<Advance>,
}

/// A step, with all that is needed to show it once it has committed.
pub(super) struct Advance {
    pub step: Step,
    pub view: Arc<View>,
    pub frame: Bytes,
}

impl Rules {
    pub fn permit(&self, write: &Write, standing: &Standing) -> Result<()> {
        if standing.expires_at.is_some_and(|at| at <= self.now) {
            Err(EditorError::ended())
        } else if !standing.may_edit {
            Err(error::read_only())
        } else if write
            .author
            .agent_id()
            .is_some_and(|id| standing.paused || self.paused.contains(id))
        {
            Err(error::paused())
        } else {
            Ok(())
        }
    }
}

impl Case<'_> {
    pub fn judge(&self) -> Result<Ruling> {
        let Self { write, view, .. } = self;
        let stale = write.base.filter(|base| base.revision != Some(view.revision));
        if let Some(base) = stale
            .filter(|base| !base.merge || base.revision.is_none_or(|seen| seen > view.revision))
        {
            return Err(self
                .stale(base, "Read what changed, and send the edit again with this `revision`."));
        }
        let mut receipt = Receipt {
            revision: view.revision,
            label: self.label(),
            layers: view.document.len(),
            ..Receipt::default()
        };
        let change = self.change(&mut receipt)?;
        if let Some(base) = stale {
            let conflicts = view.document.conflicts(&change, base.revision.unwrap_or_default());
            if !conflicts.is_empty() {
                let refusal = self.stale(base, "Your edit touches what is listed in `conflicts`. Read those layers, then edit again.");
                return Err(refusal.with("conflicts", json!(first(&conflicts))));
            }
        }
        self.admit(&change, &view.document)?;
        // An undo that finds nothing left to change still counts, or the next one would try the same step.
        if change.is_empty() && self.target.is_none() {
            return Ok(Ruling { receipt, advance: None });
        }

        let (advance, drawn_ids) =
            Advance::new(view, &change, self.step(&receipt.label), Some(write))?;
        receipt.revision = advance.view.revision;
        receipt.changed = !change.is_empty();
        receipt.layers = advance.view.document.len();
        receipt.changed_ids = change.changed_ids().chain(change.removed_ids()).cloned().collect();
        if write.author.agent.is_some() {
            receipt.warnings =
                advance.view.artwork().warnings(drawn_ids.iter().map(LayerId::as_str));
        }
        Ok(Ruling { receipt, advance: Some(advance) })
    }

    pub fn actor(&self) -> Actor {
        if self.write.author.agent.is_some() { Actor::Agent } else { Actor::Person }
    }

    /// Refuses a change that an input lock or someone's claim forbids.
    pub fn admit(&self, change: &Change, document: &Document) -> Result<()> {
        let locks = &self.standing.locks;
        if change.touched().next().is_some() {
            locks.admit("boxes", None)?;
        }
        for (id, value) in change.new_inputs() {
            locks.admit(id, value)?;
        }
        let deliberate =
            self.actor() == Actor::Person && matches!(self.write.intent, Intent::Edit { .. });
        self.rules.claims.admit(change, document, &self.write.author, deliberate, self.rules.now)
    }

    fn change(&self, receipt: &mut Receipt) -> Result<Change> {
        let document = &self.view.document;
        match &self.write.intent {
            Intent::Edit { edit, images } => {
                let planned = plan(document, edit, &self.view.house.context(images, self.actor()))
                    .map_err(refusal_to_error)?;
                receipt.id_map = planned.id_map;
                receipt.changed_input_ids = edit.input_values.keys().cloned().collect();
                Ok(planned.change)
            }
            Intent::Ops { ops, images } => {
                Ok(ops::apply(self, ops, images, &mut receipt.rejections))
            }
            Intent::Undo | Intent::Redo => {
                Ok(revert(self.view, self.target.map(|(_, change)| change), &mut receipt.kept))
            }
            Intent::Revert(changes) => Ok(revert(self.view, changes, &mut receipt.kept)),
            Intent::Become { snapshot, .. } => {
                let mut target = Document::from_snapshot(snapshot).map_err(damaged)?;
                target.apply(&self.view.house.design_system.relink(&target), target.revision() + 1);
                Ok(Change::diff(document, &target))
            }
        }
    }

    fn stale(&self, base: Base, advice: &str) -> EditorError {
        let revision = self.view.revision;
        let refusal = EditorError::refused(
            "stale-revision",
            format!("The document is now at revision {revision}. {advice}"),
        );
        let refusal = refusal.with("revision", revision.to_string());
        let Some(seen) = base.revision.filter(|seen| *seen < revision) else { return refusal };
        let since = self.view.document.changed_since(seen);
        refusal
            .with("changedIds", json!(first(&since.changed_ids)))
            .with("removedIds", json!(first(&since.removed_ids)))
            .with("changedInputIds", json!(first(&since.input_ids)))
            .with("changedCount", since.changed_ids.len() + since.removed_ids.len())
    }

    fn label(&self) -> String {
        let agent = self
            .write
            .author
            .agent
            .as_ref()
            .map(|agent| format!("{}: ", agent.attribution.label))
            .unwrap_or_default();
        let label = match self.target {
            Some((target, _)) => tidy_label(&format!(
                "{} “{}”",
                self.write.label,
                target.label.strip_prefix(&agent).unwrap_or(&target.label)
            )),
            None => self.write.label.clone(),
        };
        agent + &label
    }

    fn step(&self, label: &str) -> Step {
        let author = &self.write.author;
        let kind = match self.write.intent {
            Intent::Edit { .. } | Intent::Ops { .. } => StepKind::Edit,
            Intent::Undo => StepKind::Undo,
            Intent::Redo => StepKind::Redo,
            Intent::Revert(_) => StepKind::Revert,
            Intent::Become { .. } => StepKind::Restore,
        };
        Step {
            actor: author.actor(),
            author_id: author.person.id.clone(),
            author_name: author.person.name.clone(),
            agent_id: author.agent_id().map(str::to_owned),
            agent_name: author.agent.as_ref().map(|agent| agent.attribution.label.clone()),
            undoes: self.target.map(|(target, _)| target.revision),
            ..system_step(kind, label, self.rules.now)
        }
    }
}

pub(super) fn system_step(kind: StepKind, label: &str, at: Timestamp) -> Step {
    Step {
        revision: 0,
        kind: kind.name().to_owned(),
        label: label.to_owned(),
        at,
        actor: "system".to_owned(),
        author_id: String::new(),
        author_name: "Easel".to_owned(),
        agent_id: None,
        agent_name: None,
        undoes: None,
        change: String::new(),
        version_name: None,
    }
}

impl Advance {
    /// Numbers the step and gives it its change. Also returns the drawn layers that it adds or changes.
    pub fn new(
        before: &View,
        change: &Change,
        step: Step,
        write: Option<&Write>,
    ) -> Result<(Self, Vec<LayerId>)> {
        let after = before.after(change)?;
        let step = Step {
            revision: after.revision as i64,
            change: serde_json::to_string(change).map_err(EditorError::internal)?,
            ..step
        };
        let redrawn =
            (!after.house.tool.is_design()).then(|| Change::diff(&before.drawn, &after.drawn));
        let drawn = redrawn.as_ref().unwrap_or(change);
        let changed: Vec<LayerId> = drawn.changed_ids().cloned().collect();
        let removed_ids: Vec<LayerId> = drawn.removed_ids().cloned().collect();
        let dependents =
            after.artwork().repaint(changed.iter().chain(&removed_ids).map(LayerId::as_str));
        let frame = ServerFrame::Step {
            step: step_info(&step, change),
            layers: changed
                .iter()
                .filter_map(|id| after.drawn.layer(id))
                .map(PlacedRow::from)
                .collect(),
            removed_ids,
            inputs: drawn.input_ids().next().map(|_| after.drawn.inputs().clone()),
            repaint: changed.iter().cloned().chain(dependents).collect(),
            member_id: write.and_then(|write| write.member_id.clone()),
            edit_id: write
                .filter(|write| write.author.agent.is_none())
                .and_then(|write| Some(write.transaction.as_ref()?.id.clone())),
        };
        Ok((Self { step, view: after.into(), frame: frame.encode() }, changed))
    }
}

/// One change that takes back each of `changes` in turn.
fn revert<'a>(
    view: &View,
    changes: impl IntoIterator<Item = &'a Change>,
    kept: &mut Vec<KeptField>,
) -> Change {
    let document = &view.document;
    let mut working = document.clone();
    let (mut touched, mut reported) = (Vec::new(), HashSet::new());
    for change in changes {
        let (inverse, left) =
            view.house.design_system.in_present_colors(change, &working).revert(&working);
        working.apply(&inverse, document.revision() + 1);
        touched.extend(inverse.touched().map(|(id, _)| id.clone()));
        kept.extend(
            left.into_iter()
                .filter(|left| reported.insert((left.layer_id.clone(), left.field.clone())))
                .map(KeptField::from),
        );
    }
    Change::between(document, &working, &touched)
}

fn first<T>(items: &[T]) -> &[T] {
    &items[..items.len().min(MOST_NAMED_IN_A_REFUSAL)]
}
