//! Write transactions.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use easel_access::{Clock, Timestamp};
use sqlx::{Any, AnyConnection, Transaction};

use crate::audit::{self, NewEvent};
use crate::database::{Database, Engine};
use crate::epoch::AccessEpoch;
use crate::nodes::{ALONE, NodeId};
use crate::{Result, StoreError};

#[derive(Clone)]
pub(crate) struct Writer {
    database: Database,
    clock: Clock,
    epoch: Arc<AccessEpoch>,
    node: Arc<AtomicI64>,
}

impl Writer {
    pub(crate) fn new(database: Database, clock: Clock, epoch: Arc<AccessEpoch>) -> Self {
        Self { database, clock, epoch, node: Arc::new(ALONE.into()) }
    }

    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(crate) fn epoch(&self) -> &AccessEpoch {
        &self.epoch
    }

    pub(crate) fn node(&self) -> &AtomicI64 {
        &self.node
    }

    pub(crate) async fn begin(&self) -> Result<Tx> {
        let (transaction, access_epoch) = self.database.begin_alone().await?;
        self.epoch.learn(access_epoch);
        let writer = self.clone();
        Ok(Tx { transaction, writer, access_epoch, events: Vec::new(), changes_access: false })
    }
}

/// A change and its audit events, which commit together. Dropping it rolls back.
pub struct Tx {
    transaction: Transaction<'static, Any>,
    writer: Writer,
    pub(crate) access_epoch: i64,
    events: Vec<NewEvent>,
    changes_access: bool,
}

impl Tx {
    pub(crate) fn conn(&mut self) -> &mut AnyConnection {
        &mut self.transaction
    }

    pub(crate) fn node(&self) -> NodeId {
        self.writer.node.load(Ordering::SeqCst)
    }

    pub fn now(&self) -> Timestamp {
        self.writer.clock.now()
    }

    pub fn audit(&mut self, event: NewEvent) {
        self.events.push(event);
    }

    /// Voids edits that were checked before this commit, and has every seat checked again.
    pub fn access_changed(&mut self) {
        self.changes_access = true;
    }

    pub async fn commit(mut self) -> Result<()> {
        let mut new_epoch = None;
        if self.changes_access {
            let bump = sqlx::query_scalar(
                "UPDATE instance SET access_epoch = access_epoch + 1 RETURNING access_epoch",
            );
            new_epoch = bump.fetch_all(self.conn()).await?.pop();
        }
        let now = self.now();
        audit::append(&mut self.transaction, now, self.events).await?;
        self.transaction.commit().await.map_err(|error| match error {
            // PostgreSQL can report an error, such as its own shutdown, after it has committed.
            sqlx::Error::Database(_) if self.writer.database.engine == Engine::Sqlite => {
                error.into()
            }
            cause => {
                tracing::error!(%cause, "a commit got no answer");
                StoreError::Uncertain
            }
        })?;
        if let Some(epoch) = new_epoch {
            self.writer.epoch.learn(epoch);
        }
        Ok(())
    }
}
