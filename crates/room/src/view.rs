//! One state of a document: as committed, or as one agent sees it through its proposal.

use std::{
    borrow::Cow,
    collections::HashSet,
    sync::{Arc, OnceLock},
};

use easel_document::{Change, ChangedSince, Conflict, Document, Kind, LayerId, Resolved, Seen};
use easel_render::Artwork;

use crate::{
    DocumentResources, Result, error::off_thread, moves::Moves, proposal::Proposal,
    protocol::KeptField,
};

/// Cheap to clone, and never changes, so a slow reader holds up nobody.
#[derive(Clone)]
pub struct View {
    pub revision: u64,
    /// What steps are planned against.
    pub authored: Document,
    /// Some of its artboards may be waiting to be resolved.
    partial: Resolved,
    /// With those resolved, once somebody has read it.
    complete: Arc<OnceLock<Resolved>>,
    /// The rows that a tool makes of its inputs.
    tool_rows: Option<Resolved>,
    pub resources: DocumentResources,
    /// The proposal that is laid over the committed document, and that document.
    overlay: Option<(Arc<Proposal>, Document)>,
    moves: Moves,
}

/// What came of taking changes back.
pub(crate) struct TakenBack {
    pub change: Change,
    /// For each change, what was left alone.
    pub kept: Vec<Vec<KeptField>>,
}

impl View {
    /// Resolves a stored document. It opens even if its tool can no longer draw it, so that its inputs can be mended.
    pub fn of_stored(authored: Document, resources: DocumentResources) -> Self {
        let partial = resources.resolver().resolve(&authored);
        let revision = authored.revision();
        let (moves, complete) = (Moves::starting_at(revision), Arc::default());
        Self {
            revision,
            authored,
            partial,
            complete,
            tool_rows: None,
            resources,
            overlay: None,
            moves,
        }
        .drawn_if_possible()
    }

    /// What is read and exported. After a change to a master or a style, the first call resolves the slides
    /// that wait; [`View::ready`] does that off the executor.
    pub fn document(&self) -> &Resolved {
        if self.partial.waiting_count() == 0 {
            return &self.partial;
        }
        self.complete
            .get_or_init(|| self.resources.resolver().complete(&self.partial, &self.authored))
    }

    /// What is drawn: Design's own rows, or those that a tool makes of its inputs.
    pub fn drawn(&self) -> &Resolved {
        self.tool_rows.as_ref().unwrap_or_else(|| self.document())
    }

    /// What is drawn, as far as it has been resolved.
    pub(crate) fn drawn_so_far(&self) -> &Resolved {
        self.tool_rows.as_ref().or(self.complete.get()).unwrap_or(&self.partial)
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.drawn_so_far().waiting_count() == 0
    }

    pub(crate) async fn ready(self: Arc<Self>) -> Result<Arc<Self>> {
        if self.is_ready() {
            return Ok(self);
        }
        off_thread(move || {
            self.document();
            self
        })
        .await
    }

    #[must_use]
    pub(crate) fn numbered(self, revision: u64) -> Self {
        Self { revision, ..self }
    }

    /// The view after one step by `author`.
    pub(crate) fn after(&self, change: &Change, author: &str) -> Result<Self> {
        let mut after = self.changed(change, self.revision + 1);
        after.moves.record(change, &self.authored, &after.authored, author);
        after.tool_rows = after.draw()?;
        Ok(after)
    }

    /// The same document with another design system or other fonts, and the rows that differ with them.
    pub(crate) fn with_resources(&self, resources: DocumentResources) -> (Self, Vec<LayerId>) {
        let mut authored = self.authored.clone();
        authored.remember_colors(&resources.design_system);
        let mut fresh = Self { moves: self.moves.clone(), ..Self::of_stored(authored, resources) };
        let changed: Vec<LayerId> =
            Change::diff(self.drawn(), fresh.drawn()).changed_ids().cloned().collect();
        if !changed.is_empty() {
            fresh.authored.mark_restyled();
        }
        (fresh, changed)
    }

    /// This committed view with a proposal's waiting steps on top, as far as they still apply.
    pub(crate) fn through(&self, proposal: &Arc<Proposal>) -> Self {
        let change = self.take_back(proposal.waiting().map(|step| &step.inverse)).change;
        let changed = self.changed(&change, self.revision + proposal.event_count());
        let overlay = Some((proposal.clone(), self.authored.clone()));
        Self { overlay, ..changed }.drawn_if_possible()
    }

    /// Makes and resolves a change. A tool's rows are left for [`View::draw`].
    fn changed(&self, change: &Change, revision: u64) -> Self {
        let mut authored = self.authored.clone();
        authored.apply(change, revision);
        let before = self.complete.get().unwrap_or(&self.partial);
        let partial = self.resources.resolver().after(before, change, &authored);
        Self {
            revision,
            authored,
            partial,
            complete: Arc::default(),
            tool_rows: None,
            resources: self.resources.clone(),
            overlay: None,
            moves: self.moves.clone(),
        }
    }

    fn draw(&self) -> Result<Option<Resolved>> {
        let tool = &self.resources.tool;
        if tool.is_design() {
            return Ok(None);
        }
        Ok(Some(self.resources.resolver().artwork(tool, &self.authored)?))
    }

    fn drawn_if_possible(mut self) -> Self {
        match self.draw() {
            Ok(rows) => self.tool_rows = rows,
            Err(error) => {
                let tool = self.resources.tool.id();
                tracing::warn!(tool, code = error.name(), "a tool cannot draw a stored document");
            }
        }
        self
    }

    /// One change that takes back each of `changes` in turn, and keeps what others have changed since.
    pub(crate) fn take_back<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> TakenBack {
        let mut working = self.authored.clone();
        let (mut touched, mut kept) = (Vec::new(), Vec::new());
        for change in changes {
            let (inverse, left) = change.revert(&working);
            working.apply(&inverse, self.revision + 1);
            touched.extend(inverse.touched().map(|(id, _)| id.clone()));
            kept.push(left.into_iter().map(KeptField::from).collect());
        }
        TakenBack { change: Change::between(&self.authored, &working, &touched), kept }
    }

    pub(crate) fn changed_since(&self, revision: u64) -> ChangedSince {
        let (committed, seen) = self.committed_at(revision);
        let mut since = committed.changed_since(seen);
        let derived = self.document().derived_since(seen, committed);
        let mut more: Vec<&LayerId> = derived.iter().collect();
        for event in self.overlay.iter().flat_map(|(proposal, _)| proposal.events_after(revision)) {
            let held = event.layer_ids.iter().flat_map(|id| self.authored.descendants(id));
            more.extend(event.layer_ids.iter().chain(held.map(|layer| layer.id())));
            since.input_ids.extend(event.input_ids.iter().cloned());
        }
        let ids = since.changed_ids.iter().chain(&since.removed_ids).chain(more);
        let mut seen = HashSet::new();
        let (changed_ids, removed_ids) = ids
            .filter(|id| seen.insert(*id))
            .cloned()
            .partition(|id| self.authored.layer(id).is_some());
        ChangedSince { changed_ids, removed_ids, ..since }
    }

    /// What `change` would overwrite or misplace, unseen by an author who read `revision`.
    pub(crate) fn conflicts(&self, change: &Change, revision: u64) -> Vec<Conflict> {
        let (committed, seen) = self.committed_at(revision);
        let mut conflicts = committed.conflicts(change, seen);
        conflicts.extend(self.moves.unknown_since(seen, change, committed));
        conflicts
    }

    /// Where an author who read `revision` takes the moved containers to be.
    pub(crate) fn seen(&self, revision: u64, author: &str) -> Seen {
        let (committed, read) = self.committed_at(revision);
        let missed = Some([read, committed.revision()]);
        Seen { missed, ..self.moves.seen(read, author, &self.authored) }
    }

    /// The committed document, and which of its revisions one of this view's stands for.
    fn committed_at(&self, revision: u64) -> (&Document, u64) {
        match &self.overlay {
            Some((proposal, committed)) => (committed, proposal.committed_revision_at(revision)),
            None => (&self.authored, revision),
        }
    }

    /// What `change`, which led here from `before`, does to the drawn rows.
    pub(crate) fn drawn_change<'a>(&self, before: &Self, change: &'a Change) -> Cow<'a, Change> {
        if self.resources.tool.is_design() {
            Cow::Borrowed(change)
        } else {
            Cow::Owned(Change::diff(before.drawn(), self.drawn()))
        }
    }

    /// The layers that stand or look otherwise in `after`, which `change` has made of `before`: those that
    /// it wrote, those that followed, and the members of the groups that have moved.
    pub(crate) fn affected<'a>(
        &self,
        change: &'a Change,
        before: &Resolved,
        after: &'a Resolved,
    ) -> Vec<&'a LayerId> {
        let followers = self.resources.tool.is_design().then(|| after.differences(before));
        let followers = followers.into_iter().flatten().flat_map(|layer| {
            let has_moved =
                before.layer(layer.id()).is_some_and(|old| old.shift() != layer.shift());
            let carries = has_moved && layer.kind() != Kind::Frame;
            [layer]
                .into_iter()
                .chain(carries.then(|| after.descendants(layer.id())).into_iter().flatten())
        });
        let mut seen = HashSet::new();
        let ids = change.affected_ids(after).into_iter().chain(followers.map(|layer| layer.id()));
        ids.filter(|id| seen.insert(*id)).collect()
    }

    pub fn artwork(&self) -> Artwork<'_> {
        self.artwork_of(self.drawn())
    }

    pub(crate) fn artwork_of<'a>(&'a self, drawn: &'a Resolved) -> Artwork<'a> {
        Artwork::new(drawn, &self.resources.design_system, &self.resources.fonts)
            .made_by(self.resources.tool.id())
    }

    /// The first slide's size, or the tool's own.
    pub(crate) fn size(&self) -> (f64, f64) {
        let render = &self.resources.tool.manifest().render;
        let first = self.drawn_so_far().slides().next().map(|artboard| artboard.rect());
        first.map_or((render.width.into(), render.height.into()), |rect| (rect.w, rect.h))
    }
}

impl TakenBack {
    /// Each thing that was left alone, once.
    pub fn all_kept(&self) -> Vec<KeptField> {
        let mut kept = self.kept.concat();
        kept.sort();
        kept.dedup();
        kept
    }
}
