//! The parent's side of a worker: starting it, waiting for it, and telling why it died.

use std::{
    io,
    process::ExitStatus,
    sync::{
        LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::process::Command;
use tokio_util::sync::CancellationToken;

use crate::PANICKED;

/// How many times its processor time a job may take by the clock. Windows has only the clock.
const CLOCK_ALLOWANCE: u32 = if cfg!(unix) { 10 } else { 1 };

static STOPPED: LazyLock<CancellationToken> = LazyLock::new(CancellationToken::new);

/// One kind of worker.
pub struct Role {
    /// The only argument of its command line.
    argument: &'static str,
    is_available: AtomicBool,
}

impl Role {
    pub const fn new(argument: &'static str) -> Self {
        Self { argument, is_available: AtomicBool::new(false) }
    }

    /// Whether this process was started as such a worker. Ask first in `main`.
    pub fn is_asked_for(&self) -> bool {
        self.is_available.store(true, Relaxed);
        std::env::args_os().skip(1).eq([self.argument])
    }

    /// A program that never [asks](Self::is_asked_for), such as a test, cannot be started as a worker.
    pub fn is_available(&self) -> bool {
        self.is_available.load(Relaxed)
    }

    /// Its process is killed when it is dropped.
    pub fn command(&self) -> io::Result<Command> {
        // This path still leads to the running program after an upgrade has replaced its file.
        let program = match cfg!(target_os = "linux") {
            true => "/proc/self/exe".into(),
            false => std::env::current_exe()?,
        };
        let mut command = Command::new(program);
        #[cfg(unix)]
        command.arg0("easel").process_group(0);
        // What the allocator reserves ahead would count against the limit, or escape it.
        command.arg(self.argument).env("MIMALLOC_ARENA_RESERVE", "0").kill_on_drop(true);
        Ok(command)
    }
}

/// Why a worker gave no answer.
#[derive(Debug)]
pub enum Failure {
    TooSlow,
    TooMuchMemory,
    Panicked,
    /// No fault of the file.
    Unavailable(String),
}

impl Failure {
    pub fn of(status: ExitStatus) -> Self {
        #[cfg(unix)]
        {
            use rustix::process::Signal;
            use std::os::unix::process::ExitStatusExt;
            match status.signal().and_then(Signal::from_named_raw) {
                Some(Signal::XCPU) => return Self::TooSlow,
                // Rust aborts when an allocation fails or the stack overflows.
                Some(Signal::ABORT | Signal::SEGV | Signal::BUS) => return Self::TooMuchMemory,
                _ => {}
            }
        }
        match status.code() {
            Some(PANICKED) => Self::Panicked,
            // Windows reports a crash as a negative code.
            Some(..0) => Self::TooMuchMemory,
            _ => {
                tracing::warn!(%status, "a worker was ended from outside");
                Self::Unavailable(format!("a worker ended with {status}"))
            }
        }
    }
}

/// Awaits the answer of a worker that has this much processor time, unless [`stop_workers`] is called first.
pub async fn wait_for<T>(limit: Duration, answer: impl Future<Output = T>) -> Result<T, Failure> {
    let timed = tokio::time::timeout(limit * CLOCK_ALLOWANCE, answer);
    match STOPPED.run_until_cancelled(timed).await {
        Some(Ok(answer)) => Ok(answer),
        Some(Err(_)) if cfg!(unix) => Err(Failure::Unavailable("the machine is too busy".into())),
        Some(Err(_)) => Err(Failure::TooSlow),
        None => Err(Failure::Unavailable("Easel is stopping".into())),
    }
}

/// Ends every worker and waits for no more, for a process that is stopping.
pub fn stop_workers() {
    STOPPED.cancel();
}
