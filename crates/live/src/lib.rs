//! The `live-v1` protocol: nine tools over one editor seam.

mod call;
mod editor;
mod error;
mod grant;

pub use call::{Call, CallLog, Outcome, Way};
pub use easel_render::{Look, Picture};
pub use editor::{ENGINE, Editor, Method, PROTOCOL, Params};
pub use error::EditorError;
pub use grant::{Grant, GrantStatus, Grants};
