//! Write transactions.

use std::sync::Arc;

use easel_access::{Clock, Timestamp};
use sqlx::{Any, AnyConnection, AnyPool, Transaction};

use crate::Result;
use crate::audit::{self, NewEvent};
use crate::epoch::AccessEpoch;

#[derive(Clone)]
pub(crate) struct Writer {
    pool: AnyPool,
    clock: Clock,
    epoch: Arc<AccessEpoch>,
}

impl Writer {
    pub(crate) fn new(pool: AnyPool, clock: Clock, epoch: Arc<AccessEpoch>) -> Self {
        Self { pool, clock, epoch }
    }

    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(crate) fn epoch(&self) -> &AccessEpoch {
        &self.epoch
    }

    pub(crate) async fn begin(&self) -> Result<Tx> {
        // Locking at the start means that what a transaction reads holds until it commits.
        let transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        Ok(Tx { transaction, writer: self.clone(), events: Vec::new(), changes_access: false })
    }

    pub(crate) async fn close(&self) {
        self.pool.close().await;
    }
}

/// A change and its audit events, which commit together. Dropping it rolls back.
pub struct Tx {
    transaction: Transaction<'static, Any>,
    writer: Writer,
    events: Vec<NewEvent>,
    changes_access: bool,
}

impl Tx {
    pub(crate) fn conn(&mut self) -> &mut AnyConnection {
        &mut self.transaction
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
        self.transaction.commit().await?;
        if let Some(epoch) = new_epoch {
            self.writer.epoch.learn(epoch);
        }
        Ok(())
    }
}
