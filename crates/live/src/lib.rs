//! The `live-v1` protocol: nine tools over one editor seam.

mod call;
mod editor;
mod error;
mod grant;
mod http;
mod instructions;
mod invitation;
mod link;
mod origins;
mod rate;
mod rpc;
mod tools;

pub use call::{Call, CallLog, Outcome, Way};
pub use easel_render::{Look, Picture};
pub use editor::{ENGINE, Editor, Method, PROTOCOL, Params};
pub use error::EditorError;
pub use grant::{Grant, GrantStatus, Grants};
pub use http::{LiveOptions, router};
pub use instructions::{Handoff, ToolGuide, instructions, instructions_without_access};
pub use invitation::{Invitation, RelayBase};
pub use origins::Origins;
pub use rate::AgentRate;
pub use rpc::PICTURE;
pub use tools::DocumentTool;
