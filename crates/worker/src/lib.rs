//! Workers: processes of this same program that read users' files, with limits on memory and time.
//!
//! A file that costs too much ends its worker, and that is its refusal. This crate knows no kind of file.

mod limits;
mod parent;

pub use limits::{MAX_MEMORY_MIB, limit_time, run_within_limits};
pub use parent::{Failure, Role, stop_workers, wait_for};

/// The exit code of a worker that panicked.
const PANICKED: i32 = 101;
