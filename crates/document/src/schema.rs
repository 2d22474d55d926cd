//! What agents are told about editing: flat JSON schemas and guidance.

use crate::{Field, edit::OPERATIONS};
use serde_json::{Value as Json, json};

/// How to design well with layer edits. It holds for any `live-v1` editor, and names additions only where they are listed.
pub const AUTHORING_GUIDANCE: &str = include_str!("../data/guidance.md");

/// One entry of `layerOperations`. It uses no `$ref` and no `oneOf`, which many MCP clients cannot read.
pub fn layer_operation_schema() -> Json {
    let id = |description: &str| json!({ "type": "string", "description": description });
    let number = json!({ "type": "number" });
    let fields: Vec<&str> = Field::supported().map(Field::name).collect();
    let layer = format!(
        "add: the new layer. id is required. Fields: {}. Also $ authoring keys.",
        fields.join(" ")
    );
    json!({
        "type": "object",
        "required": ["op"],
        "properties": {
            "op": { "type": "string", "enum": OPERATIONS.map(|(name, _)| name) },
            "layer": { "type": "object", "additionalProperties": true, "description": layer },
            "id": id("The layer to act on, for every op but add."),
            "newId": id("duplicate: id of the copy. An artboard's copy comes next in `order`, or after afterId; later ones are renumbered."),
            "childIds": {
                "type": "object",
                "additionalProperties": { "type": "string" },
                "description": "duplicate: old id to new id for every descendant. Easel does without it, and names each copy <newId>-<old id>.",
            },
            "offset": { "type": "object", "properties": { "x": number, "y": number }, "description": "duplicate: shifts the copy." },
            "cascade": { "type": "boolean", "description": "remove: also remove what the layer holds." },
            "artboardId": id("reparent: the new artboard; null for the pasteboard."),
            "parentId": id("reparent: the new group or artboard."),
            "pageId": id("reparent: the new page."),
            "beforeId": id("Stack directly below this sibling."),
            "afterId": id("Stack directly above this sibling."),
            "dx": { "type": "number", "description": "move: pixels to the right, with descendants." },
            "dy": { "type": "number", "description": "move: pixels down." },
        },
    })
}

/// One entry of `layerPatches`.
pub fn layer_patch_schema() -> Json {
    json!({
        "type": "object",
        "required": ["id"],
        "properties": {
            "id": { "type": "string" },
            "set": { "type": "object", "additionalProperties": true, "description": "Layer fields and $ authoring keys to merge in." },
            "unset": { "type": "array", "items": { "type": "string" }, "description": "Fields to remove." },
        },
    })
}
