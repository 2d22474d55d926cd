//! One room's share of a group commit.

use super::{ProposalEvent, Receipt, Step, proposals, receipts, steps};
use crate::audit::NewEvent;
use crate::comments::Reply;
use crate::{Result, Store, Tx};

pub struct RoomCommit {
    pub session_id: String,
    pub room_epoch: i64,
    /// The revision that the first step follows.
    pub base_revision: i64,
    pub entries: Vec<Entry>,
}

/// What one request leaves behind: all of it, or none.
#[derive(Default)]
pub struct Entry {
    /// Absent for a step that the server makes by itself, which no access change can void.
    pub access_epoch: Option<i64>,
    pub step: Option<Step>,
    /// With the steps that it settles.
    pub proposal: Option<(ProposalEvent, Vec<i64>)>,
    pub replies: Vec<Reply>,
    pub receipt: Option<Receipt>,
    /// Checksums of the pictures that the step brings in.
    pub images: Vec<String>,
    pub events: Vec<NewEvent>,
}

impl RoomCommit {
    /// Later entries were planned on top of a voided one, so they go with it.
    pub(crate) fn drop_entries_not_checked_under(&mut self, access_epoch: i64) {
        let holds = |entry: &&Entry| entry.access_epoch.is_none_or(|epoch| epoch == access_epoch);
        self.entries.truncate(self.entries.iter().take_while(holds).count());
    }
}

impl Store {
    /// Commits a room's entries up to the first whose access check has gone stale, and returns
    /// how many that is.
    pub async fn commit_room(&self, commit: RoomCommit) -> Result<usize> {
        self.0.queue.commit(commit).await
    }
}

/// Moves the document to its new revision. False when this room no longer owns it.
pub(crate) async fn advance(tx: &mut Tx, commit: &RoomCommit) -> Result<bool> {
    let last = commit.entries.iter().rev().find_map(|entry| entry.step.as_ref());
    let updated = sqlx::query(
        "UPDATE documents SET revision = $4,
             updated_by = COALESCE($5, updated_by), updated_at = COALESCE($6, updated_at)
         WHERE session_id = $1 AND room_epoch = $2 AND revision = $3",
    )
    .bind(&commit.session_id)
    .bind(commit.room_epoch)
    .bind(commit.base_revision)
    .bind(last.map_or(commit.base_revision, |step| step.revision))
    .bind(last.map(|step| step.author_id.as_str()).filter(|author| !author.is_empty()))
    .bind(last.map(|step| step.at.millis()))
    .execute(tx.conn())
    .await?;
    Ok(updated.rows_affected() == 1)
}

pub(crate) async fn insert_entries(tx: &mut Tx, commits: &[RoomCommit]) -> Result<()> {
    let (mut new_steps, mut new_receipts) = (Vec::new(), Vec::new());
    for RoomCommit { session_id, entries, .. } in commits {
        for entry in entries {
            new_steps.extend(entry.step.as_ref().map(|step| (session_id.as_str(), step)));
            new_receipts.extend(entry.receipt.as_ref().map(|kept| (session_id.as_str(), kept)));
            if let Some((event, settled)) = &entry.proposal {
                proposals::insert(tx, session_id, event, settled).await?;
            }
            for reply in &entry.replies {
                tx.insert_reply(session_id, reply).await?;
            }
            for checksum in &entry.images {
                tx.link_image(session_id, checksum).await?;
            }
        }
    }
    steps::insert(tx, &new_steps).await?;
    receipts::insert(tx, &new_receipts).await
}
