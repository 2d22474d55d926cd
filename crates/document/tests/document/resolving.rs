//! What is derived and never stored: canvas positions, sizes that hug, and colours that follow tokens.

use easel_document::{Actor, Change, DesignSystem, Document, Resolver, Touch};
use serde_json::{Value, json};

use crate::support::*;

fn moved(id: &str, dx: f64, dy: f64) -> Value {
    op(json!({ "op": "move", "id": id, "dx": dx, "dy": dy }))
}

fn written(change: &Change) -> Vec<&str> {
    change.touched().map(|(id, _)| id.as_str()).collect()
}

/// Makes `first`, then `later`, and takes `first` back. Returns the document and the number of things kept.
fn taken_back(document: &Document, first: Value, later: &[Value]) -> (Document, usize) {
    let change = planned(document, first.clone());
    let mut document =
        later.iter().fold(edited(document, first), |it, edit| edited(&it, edit.clone()));
    let (inverse, kept) = change.revert(&document);
    document.apply(&inverse, document.revision() + 1);
    (document, kept.len())
}

#[test]
fn moving_a_slide_writes_one_row_and_reads_since_show_all_that_moved() {
    assert_eq!(written(&planned(&deck(), moved("one", 10.0, 0.0))), ["one"]);
    let after = edited(&deck(), moved("pair", 10.0, 0.0));
    assert_eq!(json!(after.changed_since(1).changed_ids), json!(["pair", "dot", "link"]));
}

#[test]
fn a_slide_that_is_moved_back_carries_what_others_did_on_it() {
    let note = add(json!({ "id": "note", "frame": "one", "x": 5300, "y": 40 }));
    let later = [patch("title", json!({ "x": 5200 })), note];
    let (after, kept) = taken_back(&deck(), moved("one", 5000.0, 0.0), &later);
    assert_eq!(
        ["one", "title", "note", "dot"].map(|id| fields(&after, id, "x")[0].clone()),
        [0, 200, 300, 900]
    );
    assert_eq!(kept, 0);
}

#[test]
fn a_member_that_was_dragged_stays_there_when_its_grouping_is_undone() {
    let group = json!({ "layerOperations": [
        { "op": "add", "layer": { "id": "g", "kind": "group", "frame": "one", "x": 70, "y": 80 } },
        { "op": "reparent", "id": "title", "parentId": "g" },
    ] });
    let (after, _) = taken_back(&deck(), group, &[patch("title", json!({ "x": 333 }))]);
    assert_eq!(fields(&after, "title", "group x y"), json!([null, 333, 100]));
    assert!(after.layer("g").is_none());
}

#[test]
fn resizing_and_regrouping_disturb_nobodys_positions() {
    let resize = patch("one", json!({ "x": -100, "w": 2020 }));
    let group = |member: &str| {
        json!({ "layerOperations": [
        { "op": "add", "layer": { "id": "g", "kind": "group", "frame": "one" } },
        { "op": "reparent", "id": member, "parentId": "g" },
    ] })
    };
    let into_pair = op(json!({ "op": "reparent", "id": "title", "parentId": "pair" }));
    let to_two = op(json!({ "op": "reparent", "id": "title", "artboardId": "two" }));
    let remove = op(json!({ "op": "remove", "id": "dot" }));
    let place = |id, x| patch(id, json!({ "x": x }));
    let mut drag_to_two = to_two.clone();
    drag_to_two["layerPatches"] = place("title", 2100)["layerPatches"].clone();
    // Each starts with the first slide moved by 10, so that shifts are not all zero.
    let document = edited(&deck(), moved("one", 10.0, 0.0));
    for (first, later, id, x) in [
        (resize.clone(), vec![place("title", 150)], "title", 150),
        (resize.clone(), vec![moved("one", 500.0, 0.0)], "one", 510),
        (place("title", 1500), vec![resize], "title", 110),
        (place("title", 1500), vec![group("title")], "title", 110),
        (place("title", 1500), vec![moved("pair", 7.0, 0.0), into_pair], "title", 110),
        (remove, vec![group("pair")], "dot", 910),
        (group("pair"), vec![place("dot", 55)], "dot", 55),
        (group("pair"), vec![moved("g", 200.0, 0.0)], "dot", 1110),
        (drag_to_two, vec![place("title", 2130), moved("two", 900.0, 0.0)], "title", 140),
        (to_two, vec![moved("one", 40.0, 0.0)], "title", 150),
    ] {
        let (after, _) = taken_back(&document, first.clone(), &later);
        assert_eq!(fields(&after, id, "x"), json!([x]), "{first} {later:?}");
    }
}

#[test]
fn a_height_and_whether_it_hugs_go_back_together() {
    let height = |h: Value| patch("title", json!({ "h": h }));
    let hugging = edited(&deck(), height("hug".into()));
    let (after, kept) = taken_back(&hugging, height(50.into()), &[height(300.into())]);
    assert_eq!((fields(&after, "title", "h"), kept), (json!([300]), 1));
    let (after, kept) = taken_back(&deck(), height(50.into()), &[height("hug".into())]);
    assert_eq!((fields(&after, "title", "h"), kept), (json!([20]), 1));
}

#[test]
fn a_text_that_a_person_types_in_grows_from_its_anchor_however_early_the_tab_measured_it() {
    let typed = |look: Value, set: Value| {
        let mut document = edited(
            &deck(),
            patch("title", json!({ "x": 500, "y": 100, "w": 100, "h": "hug", "text": "ab" })),
        );
        document = edited(&document, patch("title", look));
        document.apply(&try_plan(&document, patch("title", set), Actor::Person).unwrap().change, 9);
        fields(&document, "title", "x y")
    };
    let (centred, words) = (json!({ "w": "hug", "align": "center" }), "x".repeat(30));
    assert_eq!(typed(centred.clone(), json!({ "text": words })), json!([360, 100]));
    assert_eq!(
        typed(centred, json!({ "text": words, "x": 460, "w": 100, "layoutW": "hug" })),
        json!([360, 100])
    );
    assert_eq!(typed(json!({ "rot": 90 }), json!({ "text": words })), json!([480, 80]));
}

#[test]
fn a_layer_stays_on_the_canvas_whichever_way_it_gets_its_parent() {
    let rows = json!([
        { "id": "leaf", "group": "inner", "frame": "late", "x": 2020.1, "y": 33.333333333333336 },
        { "id": "inner", "kind": "group", "group": "outer", "frame": "late" },
        { "id": "outer", "kind": "group", "frame": "late", "x": 2001.7, "y": 7 },
        { "id": "late", "kind": "frame", "x": 1920, "y": 1 },
    ]);
    let document = try_import(json!({ "boxes": rows })).unwrap();
    let place = json!([2020.1, 33.333333333333336]);
    assert_eq!(fields(&document, "leaf", "x y"), place);
    assert_eq!(
        fields(&edited(&document, moved("late", -1920.0, 0.0)), "leaf", "x"),
        json!([100.1])
    );
    for edit in [
        patch("leaf", json!({ "group": null })),
        patch("inner", json!({ "group": null, "frame": null })),
        patch("late", json!({ "x": 1500 })),
        op(json!({ "op": "reparent", "id": "inner", "artboardId": null })),
    ] {
        assert_eq!(fields(&edited(&document, edit.clone()), "leaf", "x y"), place, "{edit}");
    }
}

#[test]
fn a_late_edit_keeps_its_place_on_a_slide_that_has_moved() {
    let document = edited(&deck(), moved("one", 0.0, 3000.0));
    let edit = json!({
        "layerOperations": [
            { "op": "add", "layer": { "id": "a", "frame": "one", "x": 5, "y": 6 } },
            { "op": "add", "layer": { "id": "b", "$in": "one", "x": 5, "y": 6 } },
            { "op": "reparent", "id": "card", "artboardId": "two" },
        ],
        "layerPatches": [{ "id": "dot", "set": { "y": 7 } }],
    });
    let seen =
        serde_json::from_value(json!({ "travels": { "one": [0, 0], "two": [0, 0] } })).unwrap();
    let mut after = document.clone();
    after.apply(&try_plan_late(&document, edit, &seen, Actor::Person).unwrap().change, 9);
    assert_eq!(
        ["a", "b", "dot", "card"].map(|id| fields(&after, id, "y")[0].clone()),
        [3006, 3006, 3007, 400]
    );
}

#[test]
fn a_copy_of_a_slide_leaves_the_other_slides_alone() {
    let mut document =
        edited(&deck(), json!({ "layerPatches": [{ "id": "two", "set": { "order": 1 } }] }));
    for copy in ["c", "b", "a"] {
        let edit =
            op(json!({ "op": "duplicate", "id": "one", "newId": copy, "offset": { "x": 9000 } }));
        assert!(planned(&document, edit.clone()).touched().all(|(_, touch)| touch == Touch::Added));
        document = edited(&document, edit);
    }
    let order: Vec<_> = document.artboards().map(|artboard| artboard.id().as_str()).collect();
    assert_eq!(order, ["one", "a", "b", "c", "two"]);
}

#[test]
fn a_styled_text_without_a_height_hugs_and_no_step_holds_its_size() {
    let note = add(
        json!({ "id": "note", "$in": "one", "$style": "body", "w": 100, "text": "x".repeat(25) }),
    );
    let document = edited(&deck(), note);
    assert_eq!(fields(&document, "note", "layoutH h"), json!(["hug", 60]));

    let narrow = patch("note", json!({ "w": 50, "h": 60, "layoutH": "hug" }));
    let touches: Vec<_> = planned(&document, narrow.clone()).touched().map(|(_, it)| it).collect();
    assert_eq!(
        touches,
        [Touch::Updated { fields: vec![easel_document::Field::W], reordered: false }]
    );
    let document = edited(&document, narrow);
    for (set, expected) in [
        (json!({}), json!([50, 100, "hug"])),
        (json!({ "w": "hug" }), json!([250, 20, "hug"])),
        (json!({ "w": "hug", "layoutMaxW": 130, "layoutMinH": 55 }), json!([130, 55, "hug"])),
        (json!({ "h": 33 }), json!([50, 33, null])),
        (json!({ "layoutH": "fixed" }), json!([50, 100, "fixed"])),
    ] {
        assert_eq!(fields(&edited(&document, patch("note", set)), "note", "w h layoutH"), expected);
    }
}

fn with_primary(color: &str) -> DesignSystem {
    let tokens =
        json!({ "color": { "$type": "color", "semantic": { "primary": { "$value": color } } } });
    DesignSystem::from_json(tokens).unwrap()
}

fn fill(document: &Document, id: &str, design_system: &DesignSystem) -> Value {
    let resolved =
        Resolver { design_system, measure: &TenPixelLetters, title: "" }.resolve(document);
    resolved.layer(id).unwrap().to_json()["bg"].clone()
}

#[test]
fn a_linked_colour_follows_its_token_until_a_plain_one_is_written_over_it() {
    let linked = json!({ "bg": "{color.semantic.primary}" });
    let both = json!({ "layerPatches": [{ "id": "card", "set": linked }, { "id": "dot", "set": linked }] });
    let document = edited(&edited(&deck(), both), patch("dot", json!({ "bg": "#00ff00" })));
    let red = with_primary("#ff0000");
    assert_eq!(["card", "dot"].map(|id| fill(&document, id, &red)), ["#ff0000", "#00ff00"]);

    let reopened = try_import(resolved(&document).to_values()).unwrap();
    assert_eq!(["card", "dot"].map(|id| fill(&reopened, id, &red)), ["#ff0000", "#00ff00"]);
}

#[test]
fn a_row_or_a_file_that_is_sent_back_as_it_was_read_changes_nothing() {
    let set = json!({ "fg": "{color.semantic.primary}", "h": "hug" });
    let document = edited(&edited(&deck(), patch("title", set)), moved("one", 0.7, 0.1));
    let resolved = resolved(&document);
    let mut row = resolved.on_canvas(resolved.layer("title").unwrap()).to_json();
    row.as_object_mut().unwrap().shift_remove("id");
    assert!(planned(&document, patch("title", row)).is_empty());
    assert_eq!(try_import(resolved.to_values()).unwrap().authored_like(&document), document);
}

#[test]
fn a_link_that_is_taken_back_stays_gone_beside_another_on_the_same_layer() {
    let fill_link = patch("card", json!({ "bg": "{color.semantic.primary}" }));
    let stroke_link = patch("card", json!({ "stroke": "{color.semantic.primary}" }));
    let (after, kept) = taken_back(&deck(), fill_link, &[stroke_link]);
    assert_eq!((fill(&after, "card", &with_primary("#ff0000")), kept), (json!("#101828"), 0));
    let links: Value =
        serde_json::from_str(fields(&after, "card", "tokenLinks")[0].as_str().unwrap()).unwrap();
    assert_eq!(links.as_object().unwrap().keys().collect::<Vec<_>>(), ["stroke"]);
}
