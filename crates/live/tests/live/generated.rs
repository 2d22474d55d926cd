//! The site tools' arguments follow the request types. `UPDATE_GENERATED=1` rewrites them.

use std::{fs, path::Path};

use easel_live::DocumentTool;
use serde_json::json;

/// A TypeScript constant with the schema of each of the tool's arguments. Of a list's items it keeps the type alone.
fn constant(name: &str, tool: DocumentTool) -> String {
    let definition = tool.guarded_definition(name);
    let mut lines = String::new();
    for (argument, schema) in definition.input_schema["properties"].as_object().unwrap() {
        let mut schema = schema.clone();
        if let Some(items) = schema.get_mut("items") {
            *items = json!({ "type": items["type"] });
        }
        lines += &format!("  {argument}: {schema},\n");
    }
    format!("\nexport const {name} = {{\n{lines}}} as const;\n")
}

#[test]
fn the_typescript_arguments_are_fresh() {
    let expected = format!(
        "// Generated from crates/live/src/protocol. Do not edit.\n{}{}{}",
        constant("QUERY_ARGUMENTS", DocumentTool::Find),
        constant("READ_ARGUMENTS", DocumentTool::Document),
        constant("APPLY_ARGUMENTS", DocumentTool::Apply),
    );
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src/generated/live.ts");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&file, &expected).unwrap();
    }
    assert!(
        fs::read_to_string(&file).unwrap() == expected,
        "live.ts is stale; run the tests with UPDATE_GENERATED=1"
    );
}
