//! Failed calls, in the codes and the shape that the workspace tools promise.

use easel_live::EditorError;
use easel_mcp::{ArgumentError, ToolResult};
use serde_json::json;

use super::{RoomTool, Tool, joined};

const APPLY_OPS: Tool = Tool::Room(RoomTool::ApplyOps);

pub(super) fn of_argument(tool: Tool, fault: ArgumentError) -> EditorError {
    let is_batch = tool == APPLY_OPS && fault.pointer != "/sessionId";
    let code = if is_batch { "INVALID_OPS" } else { "INVALID_INPUT" };
    EditorError::invalid_params(code, fault.message).at(fault.pointer)
}

/// Gives a room's refusal its workspace code. One about a layer keeps the live tools' code.
pub(super) fn recode(tool: Tool, error: EditorError) -> EditorError {
    let code = match (error.code.as_str(), tool) {
        ("stale-revision", APPLY_OPS) => "collab-revision-changed",
        ("transaction-conflict", APPLY_OPS) => "collab-receipt-conflict",
        ("room-busy", APPLY_OPS) => "collab-room-busy",
        ("invalid-ops", _) => "INVALID_OPS",
        ("invalid-argument", _) => "INVALID_INPUT",
        ("read-only", _) => "READ_ONLY",
        ("paused", _) => "AGENT_PAUSED",
        ("room-full", _) => "AGENT_CAPACITY",
        ("not-design", _) => "AGENT_UNAVAILABLE",
        ("not-found", _) => "NOT_FOUND",
        _ if error.rpc_code == EditorError::INTERNAL => return unavailable(error),
        _ => return error,
    };
    EditorError { code: code.into(), ..error }
}

pub(super) fn unavailable(error: EditorError) -> EditorError {
    EditorError { code: "EDIT_UNAVAILABLE".into(), ..error }
}

pub(super) fn to_result(error: EditorError) -> ToolResult {
    let mut body = json!({ "code": error.code, "message": error.message });
    if let Some(pointer) = error.pointer {
        body["pointer"] = pointer.into();
    }
    ToolResult::error(joined(body, (*error.details).into()).to_string())
}
