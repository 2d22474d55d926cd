use easel_document::{Document, Refusal, read_file};
use serde_json::json;

use crate::support::*;

fn open(text: impl AsRef<[u8]>) -> Result<Document, Refusal> {
    try_import(read_file(text.as_ref())?.values)
}

#[test]
fn every_way_to_save_a_file_reads_the_same() {
    let clean = open(r#"{"values":{"boxes":[{"id":"a","x":1,"text":"Hi"}]}}"#).unwrap();
    for text in [
        "\u{feff}{\r\n  \"values\": {\r\n    \"boxes\": [{\"id\": \"a\", \"x\": 1, \"text\": \"Hi\"}]\r\n  }\r\n}\r\n",
        r#"{"boxes":[{"text":"Hi","x":1.0,"id":"a"}]}"#,
        r#"[{"id":"a","x":1,"text":"Hi"}]"#,
    ] {
        assert_eq!(open(text).unwrap(), clean);
    }
}

#[test]
fn broken_json_names_its_line_and_column() {
    assert!(open("{\n  \"boxes\": [}\n").unwrap_err().message.contains("line 2 column 13"));
    assert_eq!(open(r#"{"shapes":[]}"#).unwrap_err().code, "invalid-document");
    assert_eq!(open("[".repeat(100_000)).unwrap_err().code, "invalid-json");
}

#[test]
fn a_broken_structure_names_the_layer_at_fault() {
    for (rows, named) in [
        (json!([{ "id": "twin" }, { "id": "twin" }]), "twin"),
        (json!([{ "id": "a", "frame": "nowhere" }]), "nowhere"),
        (
            json!([{ "id": "egg", "kind": "group", "group": "hen" }, { "id": "hen", "kind": "group", "group": "egg" }]),
            "egg",
        ),
    ] {
        let refusal = try_import(json!({ "boxes": rows })).unwrap_err();
        assert!(
            refusal.message.contains(named)
                && refusal.pointer.as_ref().unwrap().starts_with("/boxes/"),
            "{refusal}"
        );
    }
}

#[test]
fn fields_that_are_not_drawn_are_kept_unchanged() {
    let values = json!({ "boxes": [{ "id": "a", "enter": "fade", "kf": "0:0|1:1", "layout": "flex" }], "transition": "slide" });
    assert_eq!(try_import(values.clone()).unwrap().to_values(), values);
}

#[test]
fn more_than_50000_layers_are_refused() {
    assert_eq!(
        try_import(json!({ "boxes": vec![json!({}); 50_001] })).unwrap_err().code,
        "document-full"
    );
}
