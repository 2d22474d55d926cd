//! A step, with all that is needed to show it once it has committed.

use std::{collections::HashSet, sync::Arc};

use bytes::Bytes;
use easel_document::{Change, Kind, LayerId, Point};
use easel_store::documents::Step;

use super::Write;
use crate::{
    Result, View,
    history::step_info,
    json,
    protocol::{MovedArtboard, PlacedRow, ServerFrame, StepInfo},
    state::Frame,
};

pub(crate) struct PreparedStep {
    pub step: Step,
    pub view: Arc<View>,
    pub frame: Frame,
}

impl PreparedStep {
    /// Numbers the step and gives it its change.
    pub fn new(before: &View, change: &Change, step: Step, write: &Write) -> Result<Self> {
        // An accepted suggestion is its agent's move as much as the person's.
        let author = step.agent_id.as_deref().unwrap_or(write.author.holder());
        let after = before.after(change, author)?;
        let step =
            Step { revision: after.revision as i64, change: json::to_string(change), ..step };
        let by_person = write.transaction.as_ref().filter(|_| write.author.agent.is_none());
        let origin = StepOrigin {
            step: step_info(&step, change),
            member_id: write.member_id.clone(),
            edit_id: by_person.map(|transaction| transaction.id.clone()),
        };
        let view = Arc::new(after);
        let frame = if before.is_ready() && view.is_ready() {
            Frame::Ready(step_frame(origin, change, before, &view))
        } else {
            let (change, before, after) = (change.clone(), before.clone(), view.clone());
            Frame::later(move || step_frame(origin, &change, &before, &after))
        };
        Ok(Self { step, view, frame })
    }
}

struct StepOrigin {
    step: StepInfo,
    member_id: Option<String>,
    edit_id: Option<String>,
}

fn step_frame(origin: StepOrigin, change: &Change, before: &View, after: &View) -> Bytes {
    let StepOrigin { step, member_id, edit_id } = origin;
    let (change, drawn) = (after.drawn_change(before, change), after.drawn());
    let affected = after.affected(&change, before.drawn(), drawn);
    let moved = moved_artboards(&change, before, after);
    ServerFrame::Step {
        step,
        layers: PlacedRow::of_ids(affected.iter().copied(), drawn),
        removed_ids: change.removed_ids().cloned().collect(),
        pages: change.page_ids().next().map(|_| drawn.pages().into()),
        inputs: change.input_ids().next().map(|_| drawn.input_values().into_owned()),
        repaint: stale_fragments(&change, &affected, &moved, before, after),
        moved,
        member_id,
        edit_id,
    }
    .encode()
}

fn moved_artboards(change: &Change, before: &View, after: &View) -> Vec<MovedArtboard> {
    let artboards = change.moved_containers(after.drawn()).filter(|it| it.kind() == Kind::Frame);
    let moved = artboards.map(|artboard| {
        let Point { x: dx, y: dy } = artboard.shift()
            - before.drawn().layer(artboard.id()).map_or(Point::ZERO, |it| it.shift());
        MovedArtboard { id: artboard.id().clone(), dx, dy }
    });
    moved.collect()
}

/// A fragment is in its layer's own coordinates, so an artboard that has only moved keeps its own.
fn stale_fragments(
    change: &Change,
    affected: &[&LayerId],
    moved: &[MovedArtboard],
    before: &View,
    after: &View,
) -> Vec<LayerId> {
    let artwork = after.artwork();
    let moved: HashSet<&str> = moved.iter().map(|artboard| artboard.id.as_str()).collect();
    let only_moved: HashSet<&LayerId> =
        change.only_moved_ids().filter(|id| moved.contains(id.as_str())).collect();
    let changed = affected.iter().copied().filter(|id| !only_moved.contains(id)).cloned();
    let dependents = artwork.repaint(affected.iter().copied().chain(change.removed_ids()));
    let slides =
        after.drawn().slides_with_other_masters(before.drawn(), change).into_iter().cloned();
    changed.chain(slides).chain(dependents).chain(artwork.repaint_after_moving(&moved)).collect()
}
