use easel_document::{DesignSystem, Document};
use serde_json::{Value, json};

use crate::support::*;

fn added(layer: Value) -> Document {
    edited(&deck(), add(layer))
}

#[test]
fn in_counts_from_the_artboards_corner_and_is_never_stored() {
    let after = added(json!({ "id": "note", "$in": "two", "x": 10, "y": 20, "text": "Hi" }));
    assert_eq!(
        fields(&after, "note", "kind frame x y $in"),
        json!(["text", "two", 2010, 20, null])
    );
    assert_eq!(
        fields(&edited(&after, patch("note", json!({ "$in": "two", "x": 30 }))), "note", "x y"),
        json!([2030, 20])
    );
}

#[test]
fn an_artboard_needs_a_size_and_clips() {
    assert_eq!(
        fields(
            &added(json!({ "id": "three", "$artboard": true, "w": 800, "h": 600 })),
            "three",
            "kind clipChildren"
        ),
        json!(["frame", true])
    );
    assert!(
        refused(add(json!({ "id": "three", "$artboard": true })))
            .1
            .starts_with("/layerOperations/0/layer")
    );
}

#[test]
fn points_and_path_data_give_a_path_in_a_tight_box() {
    let line = added(
        json!({ "id": "line", "$in": "two", "$points": [[10, 20], [110, 220]], "stroke": "#000" }),
    );
    assert_eq!(
        fields(&line, "line", "kind x y w h path"),
        json!(["path", 2010, 20, 100, 200, "1!line!0_0!0_1!1"])
    );
    let triangle = added(json!({ "id": "shape", "$d": "M10 10h50v30z" }));
    assert_eq!(fields(&triangle, "shape", "x y w h"), json!([10, 10, 50, 30]));
    assert!(
        refused(add(json!({ "id": "line", "$points": [[0, 0], [1, 1]], "w": 5 })))
            .1
            .starts_with("/layerOperations/0/layer")
    );
}

#[test]
fn tint_recolours_a_gradient_and_keeps_its_alphas() {
    let after = added(
        json!({ "id": "scrim", "grad": "lin_180_00000000-0_000000cc-100", "$tint": "{color.semantic.primary}" }),
    );
    let primary = DesignSystem::default().color("{color.semantic.primary}").unwrap().to_hex();
    assert_eq!(
        fields(&after, "scrim", "grad"),
        json!([format!("lin_180_{0}00-0_{0}cc-100", &primary[1..])])
    );
}

#[test]
fn a_stack_repeats_its_template_with_dividers() {
    let stack = json!({
        "x": 100, "y": 100, "w": 500, "pitch": 80, "items": ["A", "B", "C"],
        "item": [{ "slot": "line", "$style": "body", "h": 60 }],
        "divider": { "x": 0, "w": 500, "dy": -10, "stroke": "#cccccc", "strokeW": 1 },
    });
    let after = added(json!({ "id": "list", "$in": "two", "$stack": stack }));
    assert_eq!(
        fields(&after, "list-line2", "frame x y w text"),
        json!(["two", 2100, 260, 500, "C"])
    );
    assert_eq!(children(&after, "two").iter().filter(|id| id.contains("divider")).count(), 2);
}

#[test]
fn a_grid_fills_slots_and_skips_null() {
    let grid = json!({
        "x": 0, "y": 0, "columns": 2, "colWidth": 300, "colGap": 20, "rowPitch": 200,
        "cell": [{ "slot": "card", "w": 300, "h": 180, "bg": "#eeeeee" }, { "slot": "name", "$style": "label", "h": 40 }],
        "items": [{ "name": "A" }, { "name": "B", "card": null }, { "name": "C", "card": { "bg": "#ff0000" } }],
    });
    let after = added(json!({ "id": "g", "$in": "two", "$grid": grid }));
    assert_eq!(children(&after, "two"), ["g-card0", "g-name0", "g-name1", "g-card2", "g-name2"]);
    assert_eq!(
        (fields(&after, "g-name1", "x y"), fields(&after, "g-card2", "x y bg")),
        (json!([2320, 0]), json!([2000, 200, "#ff0000"]))
    );
}

#[test]
fn a_table_lays_cells_out_by_column() {
    let column = |x: u32| json!({ "$style": "body", "x": x, "w": 200, "h": 40 });
    let table = json!({ "x": 50, "y": 60, "pitch": 50, "columns": [column(0), column(220)], "rows": [["a", "b"], ["c", "d"]] });
    let after = added(json!({ "id": "t", "$in": "two", "$table": table }));
    let cells: Vec<_> =
        children(&after, "two").iter().map(|id| fields(&after, id, "text x y")).collect();
    assert_eq!(
        json!(cells),
        json!([["a", 2050, 60], ["b", 2270, 60], ["c", 2050, 110], ["d", 2270, 110]])
    );
}

#[test]
fn a_misspelt_key_style_or_token_names_the_nearest() {
    for (layer, nearest) in [
        (json!({ "id": "x", "$styl": "title" }), "$style"),
        (json!({ "id": "x", "$style": "titel" }), "title"),
        (json!({ "id": "x", "in": "one" }), "$in"),
        (json!({ "id": "x", "textSize": 12 }), "fontSize"),
        (json!({ "id": "x", "opactiy": 12 }), "opacity"),
        (json!({ "id": "x", "bg": "{color.primary}" }), "color.semantic.primary"),
        (json!({ "id": "x", "bg": "{color.semantic.primry}" }), "color.semantic.primary"),
    ] {
        let refusal = try_plan(&deck(), add(layer), easel_document::Actor::Agent).unwrap_err();
        assert!(
            refusal.message.contains("did you mean") && refusal.message.contains(nearest),
            "{refusal}"
        );
    }
}

#[test]
fn no_name_is_suggested_for_one_that_is_like_none() {
    for layer in [
        json!({ "id": "x", "banana": 1 }),
        json!({ "id": "x", "fontStyle": "italic" }),
        json!({ "id": "x", "shadowOpacity": 1 }),
        json!({ "id": "x", "bg": "{color.pink}" }),
        json!({ "id": "x", "fg": "{color.semantic.on-secondary}" }),
        json!({ "id": "x", "$style": "tiny" }),
        json!({ "id": "x", "bg": "{color.semantic.banana}" }),
    ] {
        let refusal = try_plan(&deck(), add(layer), easel_document::Actor::Agent).unwrap_err();
        assert!(
            !refusal.message.contains("did you mean") && !refusal.message.contains("nearest"),
            "{refusal}"
        );
    }
}
