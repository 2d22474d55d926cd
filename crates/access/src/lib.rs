//! Roles, grants and who may do what.

mod secret;
mod time;

pub use secret::{Secret, SecretHash, random_id, sha256_hex};
pub use time::{Clock, Timestamp};
