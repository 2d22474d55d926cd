//! The access epoch: one number that rises with every change to who may do what, in any process.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sqlx::{AnyExecutor, AnyPool};
use tokio::sync::{Mutex, watch};

use crate::{Result, StoreError};

/// How soon an idle server notices an access change that another process made.
const POLL: Duration = Duration::from_millis(500);

/// Every agent's call starts with this read, so it is where a cut link to the database shows.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct AccessEpoch {
    known: watch::Sender<i64>,
    reads_begun: AtomicU64,
    /// The number of the newest read that has finished.
    reading: Mutex<u64>,
}

impl AccessEpoch {
    pub(crate) async fn start(readers: &AnyPool) -> Result<Arc<Self>> {
        let known = watch::Sender::new(stored(readers).await?);
        let epoch = Arc::new(Self { known, reads_begun: 0.into(), reading: Mutex::new(0) });
        let (polled, readers) = (Arc::downgrade(&epoch), readers.clone());
        tokio::spawn(async move {
            while let Some(epoch) = polled.upgrade().filter(|_| !readers.is_closed()) {
                if !epoch.known.is_closed() {
                    epoch.read(&readers).await.ok();
                }
                drop(epoch);
                tokio::time::sleep(POLL).await;
            }
        });
        Ok(epoch)
    }

    /// Callers who wait together share one query, as long as it began after they asked.
    pub(crate) async fn read(&self, readers: &AnyPool) -> Result<i64> {
        let begun_before_asking = self.reads_begun.load(Ordering::SeqCst);
        let read = async {
            let mut newest = self.reading.lock().await;
            if *newest <= begun_before_asking {
                let number = self.reads_begun.fetch_add(1, Ordering::SeqCst) + 1;
                self.learn(stored(readers).await?);
                *newest = number;
            }
            Ok(self.known())
        };
        tokio::time::timeout(PATIENCE, read).await.unwrap_or(Err(StoreError::Silent))
    }

    pub(crate) fn known(&self) -> i64 {
        *self.known.borrow()
    }

    pub(crate) fn learn(&self, epoch: i64) {
        self.known.send_if_modified(|known| std::mem::replace(known, epoch.max(*known)) < epoch);
    }

    pub(crate) fn changes(&self) -> watch::Receiver<i64> {
        self.known.subscribe()
    }
}

pub(crate) async fn stored(db: impl AnyExecutor<'_>) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT access_epoch FROM instance").fetch_one(db).await?)
}
