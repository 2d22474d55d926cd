//! Laws that hold for any run of edits. The seed is fixed.

use std::collections::BTreeSet;

use easel_document::{Actor, Change, Document, Snapshot};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::support::*;

fn id() -> impl Strategy<Value = &'static str> + Clone {
    select(&["one", "two", "title", "card", "pair", "dot", "link", "a", "b", "c"][..])
}

fn page() -> impl Strategy<Value = &'static str> {
    select(&["page-1", "de", "fr"][..])
}

/// About half of these are refused: they name layers that are gone, or make cycles.
fn operation() -> impl Strategy<Value = Value> {
    let kind = select(&["box", "text", "group", "frame"][..]);
    let set = prop_oneof![
        (-500..500).prop_map(|x| json!({ "x": x })),
        "\\PC{0,8}".prop_map(|text| json!({ "text": text })),
        id().prop_map(|id| json!({ "group": id })),
        id().prop_map(|id| json!({ "frame": id })),
        Just(json!({ "bg": "{color.semantic.primary}" })),
        Just(json!({ "bg": null })),
        Just(json!({ "bg": "#123456", "stroke": "{color.semantic.edge}" })),
        Just(json!({ "h": "hug" })),
        (1..500).prop_map(|w| json!({ "w": w })),
        Just(
            json!({ "y": -0.25, "text": "\"\n\u{1}é", "kf": [{ "at": [1.5, null, false] }, [], {}] })
        ),
    ];
    prop_oneof![
        (id(), kind)
            .prop_map(|(id, kind)| op(json!({ "op": "add", "layer": { "id": id, "kind": kind } }))),
        (id(), id()).prop_map(|(id, new)| op(json!({ "op": "duplicate", "id": id, "newId": new }))),
        (id(), any::<bool>())
            .prop_map(|(id, cascade)| op(json!({ "op": "remove", "id": id, "cascade": cascade }))),
        (id(), id())
            .prop_map(|(id, parent)| op(json!({ "op": "reparent", "id": id, "parentId": parent }))),
        (id(), id())
            .prop_map(|(id, anchor)| op(json!({ "op": "reorder", "id": id, "afterId": anchor }))),
        (id(), -99..99).prop_map(|(id, dx)| op(json!({ "op": "move", "id": id, "dx": dx }))),
        (page(), any::<bool>()).prop_map(|(id, remove)| op(
            json!({ "op": "page", "id": id, "name": id, "remove": remove })
        )),
        (page(), page())
            .prop_map(|(id, anchor)| op(json!({ "op": "page", "id": id, "beforeId": anchor }))),
        (id(), page())
            .prop_map(|(id, page)| op(json!({ "op": "reparent", "id": id, "pageId": page }))),
        id().prop_map(|id| op(json!({ "op": "add", "layer": { "id": id, "data": [["a", 1], ["b", 2]] } }))),
        id().prop_map(|id| op(json!({ "op": "data", "id": id, "insertRows": [{ "at": 1, "cells": [id] }], "removeRows": [0] }))),
        (id(), id()).prop_map(|(id, anchor)| op(
            json!({ "op": "add", "afterId": anchor, "layer": { "id": id, "kind": "frame" } })
        )),
        (1..3).prop_map(|columns| op(json!({ "op": "arrange", "columns": columns }))),
        (id(), set).prop_map(|(id, set)| patch(id, set)),
    ]
}

/// Each state that the admitted edits lead through, with the change that made it.
fn run(edits: Vec<Value>) -> Vec<(Change, Document)> {
    let mut document = deck();
    let step = |edit| {
        let change = try_plan(&document, edit, Actor::Person).ok()?.change;
        document.apply(&change, document.revision() + 1);
        Some((change, document.clone()))
    };
    edits.into_iter().filter_map(step).collect()
}

/// What a viewer can tell apart: each layer with its parent and page, in paint order.
fn painted(document: &Document) -> Vec<Value> {
    let document = resolved(document);
    let roots = document.children(None);
    roots
        .flat_map(|root| std::iter::once(root).chain(document.descendants(root.id())))
        .map(|layer| json!([document.on_canvas(layer), document.page_of(layer.id())]))
        .collect()
}

fn edits() -> impl Strategy<Value = Vec<Value>> {
    prop::collection::vec(operation(), 1..30)
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_change_followed_by_its_inverse_restores_the_document(edits in edits()) {
        let mut before = deck();
        for (change, after) in run(edits) {
            let stored: Change = serde_json::from_str(&serde_json::to_string(&change).unwrap()).unwrap();
            let mut undone = after.clone();
            undone.apply(&stored.inverse(), after.revision() + 1);
            prop_assert_eq!(painted(&undone), painted(&before));
            prop_assert_eq!(&undone, &before);
            before = after;
        }
    }

    #[test]
    fn a_document_knows_the_length_of_its_rows_as_json(edits in edits()) {
        for (_, document) in run(edits) {
            let rows = document.layers().map(|layer| layer.to_json().to_string().len() + ",".len());
            prop_assert!(document.input_values().contains_key("pages") || document.size().bytes == rows.sum::<usize>());
            prop_assert_eq!(reopened(&document).size(), document.size());
        }
    }

    #[test]
    fn a_refused_write_leaves_its_draft_as_it_was(edits in edits(), id in id(), parent in id()) {
        let document = run(edits).pop().map_or_else(deck, |(_, document)| document);
        with_context(Actor::Agent, |context| {
            let mut draft = easel_document::Draft::new(&document, context);
            for fields in [json!({ "name": "Changed", "opacity": -1 }), json!({ "name": "Changed", "frame": parent, "clip": "nowhere" })] {
                assert!(draft.set(id, serde_json::from_value(fields).unwrap()).is_err());
            }
            assert_eq!(draft.document(), &document);
            assert!(draft.finish().is_empty());
        });
    }

    #[test]
    fn snapshots_and_exported_files_read_back_whole(edits in edits()) {
        let document = run(edits).pop().map_or_else(deck, |(_, document)| document);
        let reopened = reopened(&document);
        prop_assert_eq!(&reopened, &document);
        prop_assert_eq!(reopened.changed_since(2), document.changed_since(2));
        prop_assert_eq!(painted(&try_import(resolved(&document).to_values()).unwrap()), painted(&document));
    }

    #[test]
    fn resolving_each_change_gives_what_resolving_everything_does(edits in edits()) {
        let mut present = resolved(&deck());
        for (change, after) in run(edits) {
            present = with_context(Actor::Person, |context| context.resolver().after(&present, &change, &after));
            prop_assert_eq!(&present, &resolved(&after));
        }
    }

    #[test]
    fn what_has_changed_since_a_revision_is_what_later_steps_touched_or_carried(edits in edits(), pick in any::<prop::sample::Index>()) {
        let steps = run(edits);
        prop_assume!(steps.len() > 1);
        let (earlier, later) = steps.split_at(1 + pick.index(steps.len() - 1));
        let [then, now] = [earlier, later].map(|steps| resolved(&steps[steps.len() - 1].1));
        let since = now.changed_since(then.revision());
        let touched: BTreeSet<_> = later.iter().flat_map(|(change, _)| change.touched().map(|(id, _)| id.clone())).collect();
        let listed: BTreeSet<_> = since.changed_ids.iter().chain(&since.removed_ids).cloned().collect();
        prop_assert!(listed.is_superset(&touched));
        for layer in now.layers() {
            let is_same = then.layer(layer.id()).is_some_and(|old| then.on_canvas(old) == now.on_canvas(layer));
            let may_be_listed = now.ancestors(layer.id()).chain([layer]).any(|it| touched.contains(it.id()));
            prop_assert!(if listed.contains(layer.id()) { may_be_listed } else { is_same }, "{}", layer.id());
        }
    }

    #[test]
    fn a_snapshot_that_is_cut_or_altered_is_refused(place in any::<prop::sample::Index>(), flip in 1..=255u8) {
        let mut bytes = deck().to_snapshot();
        let place = place.index(bytes.len());
        prop_assert!(Snapshot::read(&bytes[..place]).is_err());
        bytes[place] ^= flip;
        prop_assert!(Snapshot::read(&bytes).is_err());
    }

    #[test]
    fn taking_back_any_earlier_change_leaves_a_sound_document(edits in edits(), pick in any::<prop::sample::Index>()) {
        let steps = run(edits);
        prop_assume!(!steps.is_empty());
        let mut document = steps[steps.len() - 1].1.clone();
        document.apply(&pick.get(&steps).0.revert(&document).0, 99);
        prop_assert_eq!(painted(&document).len(), document.len(), "every layer is still reached from a root");
        prop_assert!(try_import(resolved(&document).to_values()).is_ok());
    }
}
