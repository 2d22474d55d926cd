//! Runs drawings off the executor, a few at a time, for as long as somebody waits for them.

use std::sync::Arc;

use easel_error::{Code, Error};
use easel_render::{Cancel, CancelOnDrop, Export, Look, Picture};
use tokio::sync::{Semaphore, watch};

use crate::{Result, Rooms, View, error::off_thread};

/// Which drawings wait for each other.
#[derive(Clone, Copy)]
pub enum Queue {
    /// Looks and thumbnails.
    Previews,
    /// Files to take away, which can take minutes.
    Exports,
}

pub(crate) struct Drawings {
    /// For each [`Queue`].
    slots: [Arc<Semaphore>; 2],
    stopping: watch::Sender<bool>,
}

impl Drawings {
    /// Each queue may use half the cores.
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let slots = std::array::from_fn(|_| Arc::new(Semaphore::new(cores.div_ceil(2))));
        Self { slots, stopping: watch::Sender::new(false) }
    }
}

impl Rooms {
    /// Runs `work` off the executor, in its turn. It is cancelled when this future is dropped or the server stops.
    pub async fn draw<T: Send + 'static>(
        &self,
        queue: Queue,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Result<T> {
        let Drawings { slots, stopping } = &self.services().drawings;
        let cancel = Arc::new(Cancel::default());
        let _waiting = CancelOnDrop(cancel.clone());
        let drawn = async {
            let slot = slots[queue as usize].clone().acquire_owned().await;
            let slot = slot.map_err(Error::unavailable)?;
            off_thread(move || {
                let _slot = slot;
                work(&cancel)
            })
            .await
        };
        let mut stopping = stopping.subscribe();
        tokio::select! {
            biased;
            _ = stopping.wait_for(|is_stopping| *is_stopping) => Err(server_stopping()),
            drawn = drawn => drawn,
        }
    }

    pub async fn look(&self, view: Arc<View>, look: Look) -> Result<Picture> {
        let view = view.ready().await?;
        let images = self.images(&view, view.artwork().look_images(&look)).await;
        let draw = move |cancel: &Cancel| view.artwork().until(cancel).look(&look, &images);
        Ok(self.draw(Queue::Previews, draw).await??)
    }

    pub async fn export(&self, queue: Queue, view: Arc<View>, export: Export) -> Result<Vec<u8>> {
        let view = view.ready().await?;
        let images = self.images(&view, view.artwork().export_images(&export)).await;
        let draw = move |cancel: &Cancel| view.artwork().until(cancel).export(&export, &images);
        Ok(self.draw(queue, draw).await??)
    }

    /// Cancels every drawing, and refuses new ones.
    pub fn stop_drawing(&self) {
        self.services().drawings.stopping.send_replace(true);
    }
}

fn server_stopping() -> Error {
    let message = "The server is stopping. Send the same request again in a moment.";
    Error::new(Code::Unavailable, message)
}
