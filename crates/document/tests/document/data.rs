//! The `data` operation, and cells that change separately.

use easel_document::{Actor, Change, Document};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::support::*;

fn table() -> Document {
    let data = json!([["", "A", "B"], ["Jan", 1, 2], ["Feb", 3, 4], ["Mar", 5, 6]]);
    edited(&deck(), add(json!({ "id": "t", "data": data })))
}

fn data(mut keys: Value) -> Value {
    (keys["op"], keys["id"]) = ("data".into(), "t".into());
    op(keys)
}

fn set(row: impl Into<Value>, column: impl Into<Value>, value: impl Into<Value>) -> Value {
    data(json!({ "set": [{ "row": row.into(), "column": column.into(), "value": value.into() }] }))
}

fn rows(document: &Document) -> Value {
    fields(document, "t", "data")[0].take()
}

/// The document without `change`, and whether all of it could be taken back.
fn without(change: &Change, document: &Document) -> (Document, bool) {
    let ((undo, kept), mut document) = (change.revert(document), document.clone());
    document.apply(&undo, document.revision() + 1);
    (document, kept.is_empty())
}

#[test]
fn indexes_mean_the_data_before_the_operation() {
    let edit = data(json!({
        "insertRows": [{ "at": 1, "cells": ["Dec", 0] }],
        "insertColumns": [{ "cells": ["C", 7, 8, 9] }],
        "moveColumns": [{ "from": "B", "to": "A" }],
        "removeRows": [1, "Mar"],
        "set": [{ "row": 2, "column": 1, "value": "x" }, { "row": "Dec", "column": "C", "bg": "red" }],
    }));
    assert_eq!(
        rows(&edited(&table(), edit)),
        json!([["", "B", "A", "C"], ["Dec", "", 0, { "value": "", "bg": "red" }], ["Feb", 4, "x", 8]])
    );
}

#[test]
fn pasted_cells_add_the_rows_and_columns_that_they_need() {
    let edit = data(json!({ "set": [{ "row": "Mar", "column": "B", "paste": "a\tb\nc\td" }] }));
    let gaps = data(json!({ "set": [{ "row": 0, "column": 1, "paste": "sep=\t\n\nx\t\n\n" }] }));
    let rows = rows(&edited(&edited(&table(), edit), gaps));
    assert_eq!(
        json!(rows.as_array().unwrap()[..3]),
        json!([["", "", "", ""], ["Jan", "x", "", ""], ["Feb", "", "", ""]])
    );
    assert_eq!((&rows[3], &rows[4]), (&json!(["Mar", 5, "a", "b"]), &json!(["", "", "c", "d"])));
}

#[test]
fn mistakes_are_refused_where_they_stand() {
    let wide = json!([vec![1; 41]]);
    for (edit, code, pointer) in [
        (set("Marc", 1, 0), "invalid-value", "/set/0/row"),
        (set(4, 1, 0), "out-of-range", "/set/0/row"),
        (set(1, json!({ "id": "gone" }), 0), "invalid-value", "/set/0/column"),
        (set(1, 1, "x".repeat(2001)), "too-large", "/set/0/value"),
        (
            data(json!({ "set": [{ "row": 3, "column": 1, "rowSpan": 2 }] })),
            "out-of-range",
            "/set/0",
        ),
        (data(json!({ "set": [{ "row": 1, "column": 1, "bg": "blurple" }] })), "invalid-color", ""),
        (data(json!({ "removeColumns": [0, 1, 2] })), "invalid-value", "/removeColumns/2"),
        (data(json!({ "insertRows": vec![json!({}); 997] })), "too-large", "/insertRows/996"),
        (add(json!({ "id": "n", "data": wide })), "too-large", "/layer/data"),
        (add(json!({ "id": "n", "data": vec![vec![1; 6]; 900] })), "too-large", "/layer/data"),
        (add(json!({ "id": "n", "data": "a,b\n".repeat(100_000) })), "too-large", "/layer/data"),
        (add(json!({ "id": "n", "kind": "text", "data": [[1]] })), "invalid-value", "/layer/data"),
    ] {
        let refusal = try_plan(&table(), edit, Actor::Agent).unwrap_err();
        let pointer = format!("/layerOperations/0{pointer}");
        assert_eq!(
            (refusal.code.name(), refusal.pointer),
            (code, Some(pointer)),
            "{}",
            refusal.message
        );
    }
}

#[test]
fn merged_cells_and_widths_follow_their_rows_and_columns() {
    let merge =
        data(json!({ "set": [{ "row": "Jan", "column": "A", "rowSpan": 2, "columnSpan": 2 }] }));
    let merged = edited(
        &edited(&table(), merge),
        patch("t", json!({ "gridColumns": "90px repeat(2, minmax(9px, 1fr))" })),
    );
    let grown = edited(
        &merged,
        data(json!({ "insertRows": [{ "at": "Feb" }], "insertColumns": [{ "at": "A" }] })),
    );
    assert_eq!(rows(&grown)[1][2], json!({ "value": 1, "rowSpan": 3, "columnSpan": 2 }));
    assert_eq!(
        fields(&grown, "t", "gridColumns")[0],
        "90px auto minmax(9px, 1fr) minmax(9px, 1fr)"
    );
    let shrunk = edited(&merged, data(json!({ "removeRows": ["Jan"] })));
    assert_eq!(rows(&shrunk)[1], json!(["Feb", { "value": 1, "columnSpan": 2 }, 4]));
    assert!(
        try_plan(
            &merged,
            data(json!({ "moveRows": [{ "from": "Mar", "to": "Feb" }] })),
            Actor::Agent
        )
        .is_err()
    );
}

#[test]
fn a_charts_colours_and_highlight_follow_their_series_and_category() {
    let options = json!({ "kind": "chart", "colors": ["red", "blue"], "highlight": "Feb" });
    let edit = data(
        json!({ "removeColumns": ["A"], "set": [{ "row": "Feb", "column": 0, "value": "February" }] }),
    );
    let chart = edited(&edited(&table(), patch("t", options)), edit);
    assert_eq!(fields(&chart, "t", "colors highlight"), json!([["blue"], "February"]));
}

#[test]
fn the_total_flag_goes_with_its_row() {
    let cells = json!([["", "V"], ["A", 1], ["B", 2], ["Total", 3]]);
    let chart = edited(&deck(), add(json!({ "id": "t", "chart": "donut", "data": cells })));
    let grown = edited(&chart, data(json!({ "insertRows": [{ "cells": ["C", 4] }] })));
    assert_eq!(
        (&rows(&grown)[3][0], fields(&grown, "t", "totalRow")),
        (&json!("C"), json!([true]))
    );
    for edit in [
        data(json!({ "removeRows": ["Total"] })),
        data(json!({ "moveRows": [{ "from": "A" }] })),
        set("Total", 0, "C"),
        patch("t", json!({ "data": [["", "V"], ["A", 1], ["B", 2], ["C", 3]] })),
    ] {
        assert_eq!(fields(&edited(&chart, edit), "t", "totalRow"), json!([null]));
    }
}

#[test]
fn a_step_holds_what_changed_however_the_edit_says_it() {
    let mut cells: Vec<Value> = (0..500).map(|it| json!([format!("Row {it}"), it])).collect();
    let document = edited(&deck(), add(json!({ "id": "t", "data": cells })));
    cells[7][1] = 0.5.into();
    cells.insert(0, json!(["New", 1]));
    for edit in [
        set(7, 1, 0),
        data(json!({ "moveRows": [{ "from": 0 }] })),
        patch("t", json!({ "data": cells })),
    ] {
        let step = serde_json::to_string(&planned(&document, edit)).unwrap();
        assert!(step.len() < 300, "{step}");
    }
}

#[test]
fn an_undo_finds_its_cell_and_spares_what_others_wrote() {
    let own = planned(&table(), set("Feb", "A", 30));
    let others = data(json!({
        "insertRows": [{ "at": 1, "cells": ["Dec"] }], "moveColumns": [{ "from": "A" }],
        "set": [{ "row": "Feb", "column": "A", "bg": "red" }],
    }));
    let later = edited(&edited(&table(), set("Feb", "A", 30)), others);
    let (undone, is_whole) = without(&own, &later);
    assert_eq!(
        (&rows(&undone)[3], is_whole),
        (&json!(["Feb", 4, { "value": 3, "bg": "red" }]), true)
    );

    let insert = data(json!({ "insertRows": [{ "cells": ["Apr"] }] }));
    let written_in = edited(&edited(&table(), insert.clone()), set("Apr", "A", 7));
    let (undone, is_whole) = without(&planned(&table(), insert), &written_in);
    assert_eq!((rows(&undone), is_whole), (rows(&written_in), false));
}

fn operation() -> impl Strategy<Value = Value> {
    let (line, key) = (
        || 0..4usize,
        |name: &str, is_row| format!("{name}{}", if is_row { "Rows" } else { "Columns" }),
    );
    let keys = prop_oneof![
        (line(), line(), 0..99).prop_map(|(row, column, it)| json!({ "set": [{ "row": row, "column": column, "value": it }] })),
        (line(), line(), 1..3, 1..3).prop_map(|(row, column, down, across)| json!({ "set": [{ "row": row, "column": column, "rowSpan": down, "columnSpan": across, "bg": "red" }] })),
        (any::<bool>(), line(), 0..99).prop_map(move |(is_row, at, it)| json!({ key("insert", is_row): [{ "at": at, "cells": [it] }] })),
        (any::<bool>(), line(), line()).prop_map(move |(is_row, from, to)| json!({ key("move", is_row): [{ "from": from, "to": to }] })),
        (any::<bool>(), line()).prop_map(move |(is_row, at)| json!({ key("remove", is_row): [at] })),
    ];
    let cells = prop::collection::vec(prop::collection::vec(0..4, 3), 1..6);
    prop_oneof![8 => keys.prop_map(data), 1 => cells.prop_map(|it| patch("t", json!({ "data": it })))]
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn steps_replay_and_undo_exactly_and_in_any_order_leave_sound_data(
        edits in prop::collection::vec(operation(), 1..12),
        pick in any::<prop::sample::Index>(),
    ) {
        let (mut document, mut changes) = (table(), Vec::new());
        for edit in edits {
            let Ok(planned) = try_plan(&document, edit, Actor::Agent) else { continue };
            let change: Change = serde_json::from_value(json!(planned.change)).unwrap();
            let before = document.clone();
            document.apply(&change, before.revision() + 1);
            let (undone, is_whole) = without(&change, &document);
            prop_assert!(is_whole);
            prop_assert_eq!(undone.layer("t"), before.layer("t"));
            let (redone, _) = without(&change.inverse(), &undone);
            prop_assert_eq!(redone.layer("t"), document.layer("t"));
            changes.push(change);
        }
        prop_assume!(!changes.is_empty());
        let (document, _) = without(pick.get(&changes), &document);
        prop_assert_eq!(rows(&try_import(resolved(&document).to_values()).unwrap()), rows(&document));
    }
}

#[test]
fn a_new_line_looks_like_its_neighbours() {
    let head = |value| json!({ "value": value, "fg": "#fff" });
    let amount = |value: Value| json!({ "value": value, "align": "center" });
    let marked = json!({ "value": "Feb", "bg": "red" });
    let cells =
        json!([[head(""), head("A")], ["Jan", amount(1.into())], [marked, amount(3.into())]]);
    let layer = json!({ "id": "t", "data": cells, "gridRows": "60px 40px 45px", "gridColumns": "100px 300px" });
    let edit = data(json!({
        "insertRows": [{ "at": 1, "cells": ["Dec", 0] }, { "cells": ["Mar", { "value": 5, "align": "left" }] }],
        "insertColumns": [{ "cells": ["B"] }],
    }));
    let document = edited(&edited(&deck(), add(layer)), edit);
    let rows = rows(&document);
    assert_eq!(rows[0][2], head("B"));
    assert_eq!(rows[1], json!(["Dec", amount(0.into()), ""]));
    assert_eq!(rows[4], json!(["Mar", { "value": 5, "align": "left" }, ""]));
    assert_eq!(
        fields(&document, "t", "gridRows gridColumns"),
        json!(["60px 40px 40px 45px", "100px 300px 200px"])
    );
}

#[test]
fn a_cells_styles_are_checked_and_change_separately() {
    let style = |mut keys: Value| {
        (keys["row"], keys["column"]) = (1.into(), 1.into());
        data(json!({ "set": [keys] }))
    };
    let styled =
        edited(&table(), style(json!({ "weight": "bold", "fontSize": 20, "borders": "2 red" })));
    let cleared = edited(&edited(&styled, set(1, 1, 9)), style(json!({ "fontSize": "" })));
    assert_eq!(rows(&cleared)[1][1], json!({ "value": 9, "weight": "700", "borders": "2 red" }));
    for (keys, code) in [
        (json!({ "fg": "blurple" }), "invalid-color"),
        (json!({ "borders": "2 blurple" }), "invalid-color"),
        (json!({ "borders": "1;2" }), "invalid-value"),
    ] {
        assert_eq!(refusal(&table(), style(keys)).0, code);
    }
}
