//! What all routes share.

mod error;
mod extract;
mod guard;
pub(crate) mod openapi;

pub use error::{ApiError, ApiResult, ErrorBody};
pub use extract::{JsonBody, KIB, MIB, Path, Query, RawBody, from_json};
pub use guard::guard_host;
pub(crate) use guard::guard_origin;
