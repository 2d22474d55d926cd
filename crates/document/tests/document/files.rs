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
    assert_eq!(open(r#"{"shapes":[]}"#).unwrap_err().code.name(), "invalid-document");
    assert_eq!(open("[".repeat(100_000)).unwrap_err().code.name(), "invalid-json");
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
    let values = json!({ "boxes": [{ "id": "a", "enter": "fade", "kf": "0:0|1:1", "rx": 12 }], "transition": "slide" });
    assert_eq!(resolved(&try_import(values.clone()).unwrap()).to_values(), values);
}

#[test]
fn more_than_50000_layers_are_refused() {
    assert_eq!(
        try_import(json!({ "boxes": vec![json!({}); 50_001] })).unwrap_err().code.name(),
        "document-full"
    );
}

#[test]
fn a_print_size_or_link_that_is_not_valid_is_refused_in_an_edit_and_kept_from_a_file() {
    let invalid = json!({ "dpi": "high", "bleed": -3, "link": "tel:123" });
    for (field, value) in invalid.as_object().unwrap() {
        assert_eq!(
            refused(patch("one", json!({ field: value }))).1,
            format!("/layerPatches/0/set/{field}")
        );
    }
    assert_eq!(refused(patch("card", json!({ "bleed": 9 }))).0, "invalid-value");

    let mut row = invalid;
    row["kind"] = "frame".into();
    row["id"] = "a".into();
    let imported = try_import(json!({ "boxes": [row] })).unwrap();
    let document = reopened(&imported);
    let layer = document.layer("a").unwrap();
    assert_eq!(layer.to_json(), row);
    assert_eq!((layer.dpi(), layer.bleed(), layer.link()), (None, 0.0, None));
    assert_eq!(
        layer.unsupported_fields().map(|field| field.name()).collect::<Vec<_>>(),
        ["link", "dpi", "bleed"]
    );
}
