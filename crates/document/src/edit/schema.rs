//! Edits as JSON Schema, for agents, and as TypeScript, for the web app.

use super::{
    key::Key,
    operation::{Operation, Patch},
};
use crate::{Field, keys::Object};
use serde_json::{Value as Json, json};

/// One entry of `layerOperations`. It uses no `$ref` and no `oneOf`, which many MCP clients cannot read.
pub fn layer_operation_schema() -> Json {
    let names: Vec<&str> = Operation::ALL.iter().map(|(name, _)| *name).collect();
    let mut properties = properties(Operation::ALL.iter().flat_map(|(_, keys)| *keys));
    properties.shift_insert(0, "op".to_owned(), json!({ "type": "string", "enum": names }));
    if let Json::String(help) = &mut properties["layer"]["description"] {
        let fields = Field::supported().filter(|field| {
            !field.is_for_layout() && !field.is_for_the_editor() && !field.is_for_imports()
        });
        let fields: Vec<&str> = fields.map(Field::name).collect();
        *help +=
            &format!(" Fields: {}. Also layout fields and $ authoring keys.", fields.join(" "));
    }
    json!({ "type": "object", "required": ["op"], "properties": properties })
}

/// One entry of `layerPatches`.
pub fn layer_patch_schema() -> Json {
    let required = Patch::KEYS.iter().filter(|key| key.is_required).map(|key| key.name);
    json!({ "type": "object", "required": required.collect::<Vec<_>>(), "properties": properties(Patch::KEYS) })
}

fn properties<'a>(keys: impl IntoIterator<Item = &'a Key>) -> Object {
    let mut properties = Object::new();
    for key in keys {
        let mut schema = (key.schema)();
        if !key.help.is_empty() {
            schema["description"] = key.help.into();
        }
        // Two operations may take different types under one name. The parser tells them apart.
        if let Some(other) = properties.get(key.name).filter(|it| it["type"] != schema["type"]) {
            let help = other["description"].as_str().unwrap_or_default();
            let types = [&other["type"], &schema["type"]];
            schema = json!({ "type": types, "items": { "type": "object" }, "description": format!("{help} {}", key.help) });
        }
        properties.insert(key.name.to_owned(), schema);
    }
    properties
}

/// The declarations of `Operation`, `Patch` and `Edit`. They need `RowChanges` and `FieldName`.
pub fn edit_typescript() -> String {
    let members = |keys: &[Key]| {
        let member = |key: &Key| {
            format!("{}{}: {}", key.name, if key.is_required { "" } else { "?" }, key.typescript)
        };
        keys.iter().map(member).collect::<Vec<_>>().join("; ")
    };
    let operations = Operation::ALL
        .iter()
        .map(|(name, keys)| format!("\n  | {{ op: \"{name}\"; {} }}", members(keys)));
    format!(
        "{}export type Operation ={};\nexport type Patch = {{ {} }};\nexport type Edit = {{ \
         layerOperations?: Array<Operation>; layerPatches?: Array<Patch>; inputValues?: Record<string, unknown> }};\n",
        super::data_keys::TYPESCRIPT,
        operations.collect::<String>(),
        members(Patch::KEYS),
    )
}
