//! The worker that converts one PowerPoint file.
//!
//! Its standard input and output are the two files themselves, so neither is held in memory or has a
//! path. On standard error it writes one [`Message`] on each line.

use std::fs::File;
use std::io::{self, Write};
use std::process::{Stdio, exit};
use std::time::Duration;

use easel_error::{Code, Error, Result};
use easel_worker::{Failure, MAX_MEMORY_MIB, Role, limit_time, run_within_limits, wait_for};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::sync::{Semaphore, watch};

use super::{Converted, repack::repack};
use crate::{Progress, off_thread};

/// In processor time.
const TIME_LIMIT: Duration = Duration::from_secs(120);
const MAX_AT_ONCE: usize = 2;
/// Of all that one worker says.
const MAX_MESSAGE_BYTES: u64 = 32 << 20;

static WORKER: Role = Role::new("import-worker");

#[derive(Serialize, Deserialize)]
enum Message {
    Progress(Progress),
    Done(Box<Converted>),
    Invalid(String),
    TooLarge(String),
    /// No fault of the file.
    Failed,
}

/// Call this first in `main`. In a process that was started as this worker it never returns.
///
/// A program that does not call it, such as a test, converts on a thread, without limits.
pub fn become_worker_if_asked() {
    if WORKER.is_asked_for() {
        run_within_limits(work).map(|thread| thread.join()).ok();
        exit(1)
    }
}

fn work() -> io::Result<()> {
    limit_time(TIME_LIMIT)?;
    let outcome = repack(as_file(io::stdin())?, as_file(io::stdout())?, |progress| {
        // Nobody listens once the parent has ended.
        if say(&Message::Progress(progress)).is_err() {
            exit(1)
        }
    });
    say(&match outcome {
        Ok(converted) => Message::Done(converted.into()),
        Err(error) if error.code.is_server_fault() => Message::Failed,
        Err(error) if error.code == Code::TooLarge => Message::TooLarge(error.message),
        Err(error) => Message::Invalid(error.message),
    })
}

fn say(message: &Message) -> io::Result<()> {
    io::stderr().write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

#[cfg(unix)]
fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Fills `out` with an archive of the presentation. Dropping the future kills the worker.
pub(crate) async fn convert(
    file: File,
    out: File,
    progress: &watch::Sender<Progress>,
) -> Result<Converted> {
    static TURNS: Semaphore = Semaphore::const_new(MAX_AT_ONCE);
    let _turn = TURNS.acquire().await.map_err(Error::unavailable)?;
    if !WORKER.is_available() {
        let progress = progress.clone();
        return off_thread(move || repack(file, out, |it| _ = progress.send_replace(it))).await;
    }
    wait_for(TIME_LIMIT, ask(file, out, progress)).await.map_err(refusal)?
}

async fn ask(file: File, out: File, progress: &watch::Sender<Progress>) -> Result<Converted> {
    let start = || WORKER.command()?.stdin(file).stdout(out).stderr(Stdio::piped()).spawn();
    let mut child = start().map_err(Error::unavailable)?;
    let said = child.stderr.take().ok_or_else(|| Error::unavailable("a worker has no pipe"))?;
    let mut said = said.take(MAX_MESSAGE_BYTES);
    let mut lines = BufReader::new(&mut said).split(b'\n');
    while let Some(line) = lines.next_segment().await.map_err(Error::unavailable)? {
        match serde_json::from_slice(&line) {
            Ok(Message::Progress(now)) => _ = progress.send_replace(now),
            Ok(Message::Done(converted)) => return Ok(*converted),
            Ok(Message::Invalid(why)) => return Err(Error::new(Code::InvalidDocument, why)),
            Ok(Message::TooLarge(why)) => return Err(Error::new(Code::TooLarge, why)),
            Ok(Message::Failed) => return Err(Error::unavailable("an archive was not written")),
            // The last words of a worker that has panicked or run out of memory.
            Err(_) => tracing::debug!(said = %String::from_utf8_lossy(&line), "an import worker"),
        }
    }
    if said.limit() == 0 {
        return Err(refusal(Failure::TooMuchMemory));
    }
    Err(refusal(Failure::of(child.wait().await.map_err(Error::unavailable)?)))
}

fn refusal(failure: Failure) -> Error {
    let too_complex = |limit: String| {
        let message = format!(
            "The presentation is too complex: reading it takes more than {limit}. Split it into smaller ones."
        );
        Error::new(Code::TooLarge, message)
    };
    match failure {
        Failure::TooSlow => too_complex(format!("{} seconds", TIME_LIMIT.as_secs())),
        Failure::TooMuchMemory => too_complex(format!("{MAX_MEMORY_MIB} MiB of memory")),
        Failure::Panicked => Error::new(
            Code::InvalidDocument,
            "The presentation holds something that cannot be read. Open it in PowerPoint, and save it again.",
        ),
        Failure::Unavailable(cause) => Error::unavailable(cause),
    }
}
