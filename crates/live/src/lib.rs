//! The `live-v1` protocol: its types, the nine tools, and the ways by which an agent reaches an editor.

mod call;
mod editor;
mod error;
mod feedback;
mod foreign;
mod grant;
mod hosted;
mod http;
mod instructions;
mod invitation;
mod link;
mod local;
mod origins;
mod plugin;
pub mod protocol;
mod rate;
mod relay;
mod rpc;
mod set_up;
mod settings;
mod shell;
mod status;
mod tools;

pub use call::{Call, CallLog, Outcome, Way};
pub use easel_render::{Look, Picture};
pub use editor::Editor;
pub use error::{editor_away, invitation_ended, invitation_taken};
pub use grant::{Disconnection, Grant, GrantStatus, Grants};
pub use hosted::{
    HostedGrant,
    desktop::{DISCOVERY_FILE, DesktopHost, DesktopListener},
    dial::{Dial, Dialled},
};
pub use http::{
    KEY_PICTURES_PATH, LiveOptions, MCP_PATH, PICTURES_PATH, RELAY_EDITOR_PATH, RELAY_MINT_PATH,
    RPC_PATH, alone::relay_alone, connector::CONNECTOR_PATH, router,
};
pub use instructions::{Handoff, instructions, instructions_without_access};
pub use invitation::{Invitation, RelayBase};
pub use local::LocalServer;
pub use origins::{Origins, is_loopback, is_loopback_host, names_our_host, requested_host};
pub use protocol::{ENGINE, Method, PROTOCOL, Params, Reply};
pub use rate::AgentRate;
pub use set_up::{ClientSetUp, SetUp};
pub use settings::{LiveSettings, Sharing};
pub use tools::DocumentTool;
