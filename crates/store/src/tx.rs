//! Write transactions.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use easel_access::{Clock, Timestamp};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use sqlx::{Any, AnyConnection, Transaction};
use tokio::sync::oneshot;

use crate::audit::{self, NewEvent};
use crate::database::{Database, Engine};
use crate::direct::Turn;
use crate::epoch::AccessEpoch;
use crate::nodes::{ALONE, NodeId};
use crate::sql::Sql;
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
        let _turn = self.turn().await?;
        let (transaction, access_epoch) = self.database.begin_alone().await?;
        self.epoch.learn(access_epoch);
        let writer = self.clone();
        Ok(Tx {
            transaction,
            _turn,
            writer,
            access_epoch,
            events: Vec::new(),
            changes_access: false,
        })
    }

    /// Commits `work`, which awaits nothing but its own statements. It holds the writer for less long than a [`Tx`].
    pub(crate) async fn commit<T: Send + 'static>(
        &self,
        work: impl for<'a> FnOnce(&'a mut dyn Sql, Moment) -> BoxFuture<'a, Result<T>> + Send + 'static,
    ) -> Result<T> {
        let Some(direct) = self.database.direct.clone() else {
            let mut tx = self.begin().await?;
            let moment = Moment { access_epoch: tx.access_epoch, now: tx.now() };
            let result = work(tx.conn(), moment).await?;
            return tx.commit().await.map(|()| result);
        };
        let (clock, epoch) = (self.clock.clone(), self.epoch.clone());
        let mut turn = direct.turn().await?;
        let commit = move || {
            let (mut transaction, access_epoch) = turn.begin()?;
            epoch.learn(access_epoch);
            let work = work(&mut transaction, Moment { access_epoch, now: clock.now() });
            let result = work.now_or_never().expect("a direct statement never yields")?;
            transaction.commit().map(|()| result)
        };
        let (reply, committed) = oneshot::channel();
        tokio::task::spawn_blocking(move || {
            reply.send(commit()).ok();
            if let Err(cause) = direct.checkpoint_if_due() {
                tracing::warn!(%cause, "the write-ahead log was not checkpointed");
            }
        });
        committed.await.unwrap_or(Err(StoreError::Uncertain))
    }

    async fn turn(&self) -> Result<Option<Turn>> {
        let Some(direct) = &self.database.direct else { return Ok(None) };
        direct.turn().await.map(Some)
    }
}

/// What holds while a transaction has the writer.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub access_epoch: i64,
    pub now: Timestamp,
}

/// A change and its audit events, which commit together. Dropping it rolls back.
pub struct Tx {
    transaction: Transaction<'static, Any>,
    _turn: Option<Turn>,
    writer: Writer,
    access_epoch: i64,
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
        audit::append(&mut *self.transaction, now, self.events).await?;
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
