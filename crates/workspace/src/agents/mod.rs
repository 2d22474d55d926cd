//! Named agents that members invite into documents and projects.

mod invitations;
mod key;

pub(crate) use invitations::routes;
pub(crate) use key::Key;

pub(crate) const ENDPOINT: &str = "/api/workspace/mcp";
