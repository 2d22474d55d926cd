//! Draws for one tab: the layers in its view, its drafts, its checks and past revisions.

use std::sync::Arc;

use bytes::Bytes;
use easel_document::{Actor, Edit, LayerId, ResolvedImages, plan};
use easel_render::{Fragment, FragmentOptions};
use tokio::sync::{mpsc, watch};

use super::{Tab, checking};
use crate::{
    Result, View,
    error::off_thread,
    protocol::{DocumentState, PlacedRow, SentEdit, ServerFrame},
};

const QUEUE: usize = 64;
const MAX_IDS_PER_PAINT: usize = 5000;

pub(super) enum Job {
    Paint(Vec<String>),
    Checks,
    Preview { revision: Option<u64>, proposal_id: Option<String> },
}

struct Draft {
    seq: u32,
    edit: SentEdit,
    carets: Option<String>,
}

pub(super) struct Painting {
    jobs: mpsc::Sender<Job>,
    draft: watch::Sender<Option<Arc<Draft>>>,
}

impl Painting {
    pub fn start(
        tab: Arc<Tab>,
        out: mpsc::Sender<Bytes>,
        unanswered_edits: watch::Receiver<usize>,
    ) -> Self {
        let (jobs, queued) = mpsc::channel(QUEUE);
        let (draft, drafts) = watch::channel(None);
        let (checks, to_check) = watch::channel(None);
        tokio::spawn(run_jobs(tab.clone(), queued, checks, out.clone()));
        tokio::spawn(checking::run(tab.clone(), to_check, out.clone()));
        tokio::spawn(run_drafts(tab, drafts, unanswered_edits, out));
        Self { jobs, draft }
    }

    pub async fn queue(&self, job: Job) {
        self.jobs.send(job).await.ok();
    }

    pub fn draft(&self, seq: u32, edit: SentEdit, carets: Option<String>) {
        self.draft.send_replace(Some(Arc::new(Draft { seq, edit, carets })));
    }
}

async fn run_jobs(
    tab: Arc<Tab>,
    mut jobs: mpsc::Receiver<Job>,
    checks: watch::Sender<Option<Arc<View>>>,
    out: mpsc::Sender<Bytes>,
) {
    let mut previewed = None;
    while let Some(job) = jobs.recv().await {
        match run_job(&tab, job, &checks, &mut previewed).await {
            Ok(Some(frame)) if out.send(frame.clone()).await.is_err() => return,
            Ok(_) => {}
            Err(error) => tab.report(error),
        }
    }
}

async fn run_job(
    tab: &Tab,
    job: Job,
    checks: &watch::Sender<Option<Arc<View>>>,
    previewed: &mut Option<Arc<View>>,
) -> Result<Option<Bytes>> {
    if let Job::Preview { revision, proposal_id } = &job {
        *previewed = None;
        *previewed = Some(match (proposal_id, revision) {
            (Some(id), _) => tab.room.view_through(id).await?,
            (None, Some(revision)) => tab.room.view_at(*revision).await?,
            (None, None) => return Ok(None),
        });
    }
    let view = previewed.clone().unwrap_or_else(|| tab.room.view());
    let (revision, options) = (view.revision, options(tab));
    let frame = match job {
        Job::Paint(ids) => {
            off_thread(move || {
                let ids = ids.iter().take(MAX_IDS_PER_PAINT).map(String::as_str);
                let fragments = view.artwork().fragments(ids, &options);
                ServerFrame::Paint { revision, fragments }.encode()
            })
            .await
        }
        Job::Checks => {
            checks.send_replace(Some(view));
            return Ok(None);
        }
        Job::Preview { proposal_id, .. } => {
            off_thread(move || {
                let document = DocumentState::new(revision, view.drawn());
                ServerFrame::Preview { document, proposal_id }.encode()
            })
            .await
        }
    };
    frame.map(Some)
}

async fn run_drafts(
    tab: Arc<Tab>,
    mut drafts: watch::Receiver<Option<Arc<Draft>>>,
    mut unanswered_edits: watch::Receiver<usize>,
    out: mpsc::Sender<Bytes>,
) {
    while drafts.changed().await.is_ok() {
        // A draft may build on the tab's own edits, such as the text layer that it has just added.
        unanswered_edits.wait_for(|count| *count == 0).await.ok();
        let Some(draft) = drafts.borrow_and_update().clone() else { continue };
        let (view, options) = (tab.room.view(), options(&tab));
        let paint = move || {
            let (layers, fragments) = paint_draft(&view, &draft, options).unwrap_or_default();
            ServerFrame::Draft { seq: draft.seq, layers, fragments }.encode()
        };
        match off_thread(paint).await {
            Ok(frame) if out.send(frame.clone()).await.is_err() => return,
            Ok(_) => {}
            Err(error) => tab.report(error),
        }
    }
}

/// The rows and fragments that a draft changes. There are none for an edit that would be refused: the refusal comes when the person makes it.
fn paint_draft(
    view: &View,
    draft: &Draft,
    options: FragmentOptions,
) -> Option<(Vec<PlacedRow>, Vec<Fragment>)> {
    let (edit, images) = (Edit::from_json(draft.edit.edit.clone()).ok()?, ResolvedImages::new());
    let context = view.resources.context(&images, Actor::Person);
    let change = plan(&view.authored, &edit, &draft.edit.seen, &context).ok()?.change;
    let before = view.drawn();
    let after = view.after(&change, "").ok()?;
    let change = after.drawn_change(view, &change);
    // Typing in a master would otherwise resolve every slide for each letter.
    let drawn = after.drawn_so_far();
    let (artwork, affected) = (after.artwork_of(drawn), after.affected(&change, before, drawn));
    let dependents = artwork.repaint(&affected);
    let typed_in = draft.carets.as_deref();
    let others = affected.iter().copied().chain(&dependents).map(LayerId::as_str);
    let others = others.filter(|id| Some(*id) != typed_in);
    let mut fragments = artwork.fragments(others.take(MAX_IDS_PER_PAINT), &options);
    fragments.extend(artwork.fragments(typed_in, &FragmentOptions { carets: true, ..options }));
    Some((PlacedRow::of_ids(affected.into_iter().take(MAX_IDS_PER_PAINT), drawn), fragments))
}

fn options(tab: &Tab) -> FragmentOptions {
    FragmentOptions {
        image_url_prefix: format!("/api/v1/sessions/{}/images/", tab.room.id),
        carets: false,
    }
}
