//! The parent's side of a worker: keeping it, asking it, and refusing the picture that ended it.

use std::{
    io,
    process::Stdio,
    time::{Duration, Instant},
};

use easel_worker::{Failure, MAX_MEMORY_MIB, wait_for};
use parking_lot::Mutex;
use tokio::{
    io::{BufReader, BufWriter},
    process::{Child, ChildStdin, ChildStdout},
};

use super::{WORKER, wire};
use crate::{
    PictureError, Result,
    error::unreadable,
    job::{Job, Output},
};

/// A worker that took longer may have taken much memory too, and is ended to give it back.
const MAX_REUSED_JOB: Duration = Duration::from_millis(250);
const IDLE_TIMEOUT: Duration = Duration::from_secs(3);

/// Each with the time of its last job's end. A drawing with many small pictures needs only one process.
static IDLE: Mutex<Vec<(Instant, Worker)>> = Mutex::new(Vec::new());

struct Worker {
    child: Child,
    input: BufWriter<ChildStdin>,
    output: BufReader<ChildStdout>,
}

pub(super) async fn run(job: &Job, file: &[u8], fonts: &[&[u8]]) -> Result<Output> {
    let mut worker = Worker::idle().map_or_else(Worker::start, Ok).map_err(|cause| {
        tracing::error!(%cause, "a picture worker could not be started");
        PictureError::unavailable(cause)
    })?;
    let encoded = postcard::to_stdvec(job).map_err(PictureError::unavailable)?;
    let request = [&[&encoded, file], fonts].concat();
    let started = Instant::now();
    let answer = wait_for(job.time_limit(), worker.ask(&request)).await;
    let mut parts = match answer.map_err(|failure| refusal(failure, job))? {
        Ok(parts) => parts.into_iter(),
        Err(cause) if cause.kind() == io::ErrorKind::FileTooLarge => {
            return Err(refusal(Failure::TooMuchMemory, job));
        }
        Err(_) => {
            drop((worker.input, worker.output));
            let status = worker.child.wait().await.map_err(PictureError::unavailable)?;
            return Err(refusal(Failure::of(status), job));
        }
    };
    if started.elapsed() <= MAX_REUSED_JOB {
        worker.rest();
    }
    let result: Result<Vec<u8>> = postcard::from_bytes(&parts.next().unwrap_or_default())
        .map_err(PictureError::unavailable)?;
    Ok(Output { value: result?, files: parts.map(Into::into).collect() })
}

impl Worker {
    fn start() -> io::Result<Self> {
        let mut child = WORKER
            .command()?
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, input: BufWriter::new(input), output: BufReader::new(output) })
    }

    fn idle() -> Option<Self> {
        let mut idle = IDLE.lock();
        idle.retain_mut(|(_, worker)| matches!(worker.child.try_wait(), Ok(None)));
        idle.pop().map(|(_, worker)| worker)
    }

    fn rest(self) {
        IDLE.lock().push((Instant::now(), self));
        tokio::spawn(async {
            tokio::time::sleep(IDLE_TIMEOUT).await;
            IDLE.lock().retain(|(since, _)| since.elapsed() < IDLE_TIMEOUT);
        });
    }

    async fn ask(&mut self, request: &[&[u8]]) -> io::Result<Vec<Vec<u8>>> {
        wire::send(&mut self.input, request).await?;
        wire::receive(&mut self.output).await
    }
}

fn refusal(failure: Failure, job: &Job) -> PictureError {
    match failure {
        Failure::TooSlow => {
            PictureError::too_complex(&format!("more than {} seconds", job.time_limit().as_secs()))
        }
        Failure::TooMuchMemory => PictureError::too_complex(&format!(
            "more memory than the {MAX_MEMORY_MIB} MiB that it may have"
        )),
        Failure::Panicked => {
            unreadable("it holds something that cannot be drawn; save it again as a PNG or JPEG")
        }
        Failure::Unavailable(cause) => PictureError::Unavailable(cause),
    }
}
