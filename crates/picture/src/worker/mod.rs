//! Runs jobs in worker processes of this same program, a few at a time.

mod child;
mod process;
mod wire;

use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use easel_worker::Role;
use serde::de::DeserializeOwned;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::{Format, PictureError, Result, Typefaces, job::Job};

static WORKER: Role = Role::new("picture-worker");

/// Call this first in `main`. In a process that was started as a worker it never returns.
///
/// `fonts` adds a brand's files to the program's own. A program that does not call this, such as a
/// test, cannot be started as a worker: its jobs run on a thread, without limits.
pub fn become_worker_if_asked<T: Typefaces>(fonts: impl Fn(Vec<Vec<u8>>) -> T + Send + 'static) {
    if WORKER.is_asked_for() {
        child::serve(fonts)
    }
}

/// The right to run one job. A caller waits for it before it reads the file, so a queue holds no pictures.
pub(crate) struct Turn {
    job: Job,
    _permit: SemaphorePermit<'static>,
}

impl Turn {
    pub async fn for_job(job: Job) -> Result<Self> {
        // New pictures queue by themselves, so that a flood of them delays no drawing.
        static QUEUES: LazyLock<[Semaphore; 2]> = LazyLock::new(|| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            [(); 2].map(|()| Semaphore::new((cores / 2).clamp(2, 4)))
        });
        let queue = &QUEUES[usize::from(job.is_for_new_picture())];
        Ok(Self { job, _permit: queue.acquire().await.map_err(PictureError::unavailable)? })
    }

    /// Dropping the future kills the worker.
    pub async fn run<T: DeserializeOwned>(
        self,
        file: Bytes,
        fonts: &Arc<dyn Typefaces>,
    ) -> Result<(T, Vec<Bytes>)> {
        let Self { job, _permit } = self;
        let output = if WORKER.is_available() {
            let sets_text = job.is_for_new_picture() && Format::of(&file)? == Format::Svg;
            let brand = if sets_text { fonts.brand_files() } else { Vec::new() };
            process::run(&job, &file, &brand).await?
        } else {
            let fonts = fonts.clone();
            let running = tokio::task::spawn_blocking(move || job.run(&file, &*fonts));
            running.await.map_err(PictureError::unavailable)??
        };
        Ok((postcard::from_bytes(&output.value).map_err(PictureError::unavailable)?, output.files))
    }
}
