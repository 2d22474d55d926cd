//! One room's share of a group commit.

use sqlx::AssertSqlSafe;

use super::{ProposalEvent, Receipt, Step, proposals, receipts, steps};
use crate::audit::NewEvent;
use crate::comments::Reply;
use crate::{Result, Store, Tx, rows};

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

/// Moves each document to its new revision, and returns the ids and epochs of the rooms that still own theirs.
pub(crate) async fn advance(
    tx: &mut Tx,
    commits: &[&mut RoomCommit],
) -> Result<Vec<(String, i64)>> {
    let mut owners = Vec::with_capacity(commits.len());
    for chunk in rows::chunks(commits) {
        let sql = format!(
            "WITH moves (id, epoch, base, reached, author, moved_at) AS ({})
             UPDATE documents SET revision = reached,
                 updated_by = COALESCE(author, updated_by), updated_at = COALESCE(moved_at, updated_at)
             FROM moves WHERE session_id = id AND room_epoch = epoch AND revision = base
             RETURNING session_id, room_epoch",
            rows::values_sql(6, chunk.len()),
        );
        let query = chunk.iter().fold(sqlx::query_as(AssertSqlSafe(sql)), |query, commit| {
            let last = commit.entries.iter().rev().find_map(|entry| entry.step.as_ref());
            query
                .bind(&commit.session_id)
                .bind(commit.room_epoch)
                .bind(commit.base_revision)
                .bind(last.map_or(commit.base_revision, |step| step.revision))
                .bind(last.map(|step| step.author_id.as_str()).filter(|author| !author.is_empty()))
                .bind(last.map(|step| step.at.millis()))
        });
        owners.extend(query.fetch_all(tx.conn()).await?);
    }
    Ok(owners)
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
