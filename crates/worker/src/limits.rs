//! A worker's own side: it limits itself.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    process::exit,
    thread::JoinHandle,
    time::Duration,
};

use crate::PANICKED;

pub const MAX_MEMORY_MIB: u64 = 768;
/// The same on every system, so that all accept the same nesting.
const STACK_BYTES: usize = 16 << 20;

/// Limits this process's memory, and starts `work` on a thread. The process ends when that does.
pub fn run_within_limits(
    work: impl FnOnce() -> io::Result<()> + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    limit_memory()?;
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        exit(catch_unwind(AssertUnwindSafe(work)).map_or(PANICKED, |done| done.is_err().into()))
    })
}

/// Limits processor time, counted from the start of the process. Where that cannot be done, the parent's clock ends the work.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn limit_time(total: Duration) -> io::Result<()> {
    #[cfg(unix)]
    limit(rustix::process::Resource::Cpu, total.as_secs())?;
    Ok(())
}

/// Only Linux counts all of a process's memory against this limit.
fn limit_memory() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        limit(rustix::process::Resource::Data, MAX_MEMORY_MIB << 20)?;
        // When the machine runs out, the kernel should end a worker and not the server.
        std::fs::write("/proc/self/oom_score_adj", "1000").ok();
    }
    #[cfg(unix)]
    limit(rustix::process::Resource::Core, 0)?;
    Ok(())
}

#[cfg(unix)]
fn limit(resource: rustix::process::Resource, wanted: u64) -> io::Result<()> {
    use rustix::process::{Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(resource).maximum;
    let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}
