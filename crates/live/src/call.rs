//! One tool call, as the audit trail sees it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use async_trait::async_trait;
use easel_error::Error;
use easel_mcp::ClientReport;
use serde::{Deserialize, Serialize};

/// The way by which an agent reached a document. Audit payloads hold it as `way`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    /// `/live/mcp`, with the invitation's token as the bearer.
    RemoteMcp,
    /// `/live/rpc`, which is how a local MCP server uses an invitation.
    LocalMcp,
    /// The hosted connector.
    Connector,
    Pairing,
    Desktop,
    /// A public relay, to which this server dialled out.
    Relay,
    SiteTools,
    /// `/api/workspace/mcp`, with a document or project key.
    Workspace,
}

impl Way {
    /// Where an agent that comes this way sends a picture's own bytes. `None` if it holds no bearer of ours.
    pub fn pictures_path(self) -> Option<&'static str> {
        match self {
            Self::RemoteMcp | Self::LocalMcp | Self::Connector => Some(crate::PICTURES_PATH),
            Self::Workspace => Some(crate::KEY_PICTURES_PATH),
            Self::Pairing | Self::Desktop | Self::SiteTools | Self::Relay => None,
        }
    }
}

/// Who called which tool, and by which way. Marking one clone as recorded marks them all.
#[derive(Clone, Debug)]
pub struct Call {
    pub tool: String,
    pub client: Option<ClientReport>,
    pub way: Way,
    recorded: Arc<AtomicBool>,
}

impl Call {
    pub fn new(tool: impl Into<String>, client: Option<ClientReport>, way: Way) -> Self {
        Self { tool: tool.into(), client, way, recorded: Arc::default() }
    }

    /// Notes that the call's audit event was committed with its step, so no [`CallLog`] should get it again.
    pub fn mark_recorded(&self) {
        self.recorded.store(true, Ordering::Release);
    }

    pub fn is_recorded(&self) -> bool {
        self.recorded.load(Ordering::Acquire)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<'a> {
    Succeeded,
    Rejected { code: &'a str },
}

impl<'a> Outcome<'a> {
    pub fn of<T>(result: &'a Result<T, Error>) -> Self {
        result
            .as_ref()
            .map_or_else(|error| Self::Rejected { code: error.name() }, |_| Self::Succeeded)
    }
}

/// Where the calls go that no step has recorded: reads, refusals and edits that changed nothing.
#[async_trait]
pub trait CallLog: Send + Sync {
    /// Stores the call's event, and returns once it is durable. If it cannot be stored, the agent gets the error in place
    /// of the call's result.
    async fn record(&self, call: &Call, outcome: Outcome<'_>) -> Result<(), Error>;
}
