//! The audit log: an append-only chain in which each event's hash covers the one before.

mod chain;
mod event;

pub(crate) use chain::append;
pub use event::{AgentAttribution, NewEvent, Outcome, ToolCall};
