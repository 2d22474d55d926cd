//! Layers stay on their slides through late edits, undo, take-backs and suggestions.

use std::collections::{BTreeMap, HashSet};

use easel_document::{Document, Field, Kind, Point};
use easel_room::{Decision, Revert};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::support::*;

/// Slides lie and move this far apart, and no layer is placed nearly so far from its own.
const APART: f64 = 10_000.0;

fn deck() -> Value {
    let slide = |number: usize| {
        let (id, x) = (format!("s{number}"), APART * number as f64);
        let layer = |name| json!({ "id": format!("{name}{number}"), "frame": id, "x": x + 100.0, "y": 100, "w": 50, "h": 50 });
        [
            json!({ "id": id, "kind": "frame", "x": x, "y": 0, "w": 900, "h": 500 }),
            layer("a"),
            layer("b"),
            layer("c"),
        ]
    };
    (0..3).flat_map(slide).collect()
}

fn operations(list: impl IntoIterator<Item = Value>) -> Value {
    json!({ "layerOperations": Value::from_iter(list) })
}

fn move_by(id: &str, Point { x, y }: Point) -> Value {
    json!({ "op": "move", "id": id, "dx": x, "dy": y })
}

fn put_in(id: &str, parent: &str) -> Value {
    json!({ "op": "reparent", "id": id, "parentId": parent })
}

fn drag(document: &Document, id: &str, slide: &str) -> Value {
    let home = document.artboard_of(id).unwrap().id();
    operations([move_by(id, document.corner(slide) - document.corner(home)), put_in(id, slide)])
}

fn group(document: &Document, id: &str, members: &[&str]) -> Value {
    let slide = document.artboard_of(members[0]).unwrap().id();
    let Point { x, y } = document.corner(members[0]);
    let add = json!({ "op": "add", "layer": { "id": id, "kind": "group", "frame": slide, "x": x, "y": y } });
    operations([add].into_iter().chain(members.iter().map(|member| put_in(member, id))))
}

fn ungroup(document: &Document, id: &str) -> Value {
    let parent = document.parent(id).unwrap().id();
    let members = document.children(Some(id)).map(|member| put_in(member.id(), parent));
    operations(members.chain([json!({ "op": "remove", "id": id })]))
}

/// Sends the edit as a tab that shows `document` does.
async fn send(tab: &mut Tab, document: &Document, edit: Value) -> Value {
    let containers = document.layers().filter(|it| it.kind().is_container()).map(|it| it.id());
    let travels: BTreeMap<_, _> = containers.map(|id| (id, document.travel(id))).collect();
    let layers = document.layers().filter(|it| it.kind() != Kind::Frame).map(|it| it.id());
    let artboards: BTreeMap<_, _> =
        layers.filter_map(|id| Some((id, document.artboard_of(id)?.id()))).collect();
    let seen = json!({ "travels": travels, "artboards": artboards });
    tab.request(json!({ "t": "edit", "label": "Change", "edit": edit, "seen": seen })).await
}

async fn current(studio: &Studio) -> Document {
    Document::clone(studio.view().await.document())
}

/// Each layer's slide, and its place there.
fn places(document: &Document) -> BTreeMap<String, (String, Point)> {
    let leaves = document.layers().filter(|it| !it.kind().is_container()).map(|it| it.id());
    let place = |id: &str| {
        let slide = document.artboard_of(id).map_or("", |it| it.id());
        (id.to_owned(), (slide.to_owned(), document.corner(id) - document.travel(slide)))
    };
    leaves.map(|id| place(id)).collect()
}

/// An edit, and the layers that it means to place anew.
fn random_edit(random: &mut StdRng, document: &Document, serial: &str) -> (Value, Vec<String>) {
    let mut pick = |wanted: fn(Kind) -> bool| {
        let ids: Vec<&str> =
            document.layers().filter(|it| wanted(it.kind())).map(|it| it.id().as_str()).collect();
        ids.choose(random).copied()
    };
    let slide = pick(|kind| kind == Kind::Frame).unwrap();
    let (layer, other) = (pick(|kind| kind != Kind::Frame), pick(|kind| kind != Kind::Frame));
    let (leaf, some_group) = (pick(|kind| !kind.is_container()), pick(|kind| kind == Kind::Group));
    let far = Point { x: APART * f64::from(random.random_range(-3..3)), y: APART };
    let on_one_slide = |a: &str, b: &str| document.artboard_of(a) == document.artboard_of(b);
    let Point { x, y } = document.corner(slide);
    let edit = match (random.random_range(0..16), layer.zip(other), leaf, some_group) {
        (0 | 1, ..) => operations([move_by(slide, far)]),
        (2, ..) => patch(slide, json!({ "x": x - 20.0, "w": random.random_range(900..1000) })),
        (3, Some((id, _)), ..) => {
            return (operations([move_by(id, Point { x: 7.0, y: 3.0 })]), vec![id.into()]);
        }
        (4, _, Some(id), _) => {
            return (patch(id, json!({ "x": document.corner(id).x + 9.0 })), vec![id.into()]);
        }
        (5 | 6, Some((id, _)), ..) => return (drag(document, id, slide), vec![id.into()]),
        (7..=9, Some((a, b)), ..) if a != b && on_one_slide(a, b) => {
            group(document, serial, &[a, b])
        }
        (10, .., Some(id)) => ungroup(document, id),
        (11, Some((id, _)), ..) => {
            operations([json!({ "op": "remove", "id": id, "cascade": true })])
        }
        (12, Some((id, _)), ..) => {
            operations([json!({ "op": "duplicate", "id": id, "newId": serial })])
        }
        (13, _, Some(id), _) => {
            patch(id, json!({ "bg": "{color.semantic.primary}", "stroke": "#123456" }))
        }
        (14, ..) => operations([
            json!({ "op": "page", "id": serial, "name": serial }),
            json!({ "op": "reparent", "id": slide, "pageId": serial }),
        ]),
        _ => add(json!({ "id": serial, "frame": slide, "x": x + 200.0, "y": y + 200.0 })),
    };
    (edit, Vec::new())
}

async fn simulate(seed: u64) {
    let mut random = StdRng::seed_from_u64(seed);
    let studio = Studio::with_rows(deck()).await;
    let mut tabs = [studio.tab("Owner").await, studio.tab("Editor").await];
    let (mut placed, mut log) = (HashSet::new(), String::new());
    // What the owner's tab still shows.
    let mut stale = current(&studio).await;
    for round in 0..60 {
        let (before, revision) = (current(&studio).await, studio.view().await.revision);
        let action = random.random_range(0..16);
        let suggested = studio.suggester("S").seat().await.unwrap().view();
        let shown = match action {
            0..=2 => &stale,
            8 | 9 => suggested.document(),
            _ => &before,
        };
        let (edit, moved) = random_edit(&mut random, shown, &format!("n{round}"));
        placed.extend(moved.into_iter().filter(|_| action < 10));
        let take_back = async |what| {
            studio.rooms.revert(DOCUMENT, person("Owner"), &*studio.access(), what).await.is_ok()
        };
        let (tab, step) = (random.random_range(0..2), random.random_range(1..=revision));
        log += &format!(
            "\n{revision}: {action} tab {tab} step {step} {}",
            if action < 10 { &edit } else { &Value::Null }
        );
        match action {
            0..=2 => drop(send(&mut tabs[0], shown, edit).await),
            3..=5 => drop(send(&mut tabs[1], shown, edit).await),
            6 | 7 => drop(studio.agent("Bot").apply(edit).await),
            8 | 9 => drop(studio.suggester("S").apply(edit).await),
            10 | 11 => drop(tabs[tab].undo().await),
            12 => drop(tabs[tab].redo().await),
            13 => {
                _ = take_back(if tab == 0 {
                    Revert::Agent("Bot".into())
                } else {
                    Revert::Step(step)
                })
                .await
            }
            _ => {
                let waiting = studio.rooms.proposals(DOCUMENT).await.unwrap().pop();
                if let Some(step) = waiting.as_ref().and_then(|it| it.steps.choose(&mut random)) {
                    let decision = if tab == 0 { Decision::Accept } else { Decision::Reject };
                    log += &format!(" settles {}", step.id);
                    studio.settle(Some(vec![step.id]), decision).await.unwrap();
                }
            }
        }
        let after = current(&studio).await;
        if action <= 2 || (action >= 10 && tab == 0) {
            stale = after.clone();
        }
        let earlier = places(&before);
        for (id, (slide, place)) in places(&after) {
            let offset = after.corner(&id) - after.corner(&slide);
            assert!(
                offset.x.abs().max(offset.y.abs()) < APART / 4.0,
                "seed {seed}: {id} is off {slide}{log}"
            );
            assert_eq!(
                after.layer(&id).unwrap().text(Field::Frame),
                slide,
                "seed {seed}: {id}{log}"
            );
            let mut lineage = before
                .ancestors(&id)
                .chain(after.ancestors(&id))
                .map(|it| it.id().as_str())
                .chain([&*id]);
            let has_stayed = earlier.get(&id).is_none_or(|earlier| *earlier == (slide, place));
            assert!(
                has_stayed || lineage.any(|it| placed.contains(it)),
                "seed {seed}: {id} has moved{log}"
            );
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_layer_that_nobody_moved_stays_where_it_was_on_its_slide() {
    // The higher seeds reach rare orders of events.
    let count = std::env::var("EASEL_SEEDS").map_or(6, |count| count.parse().unwrap());
    for seed in (0..count).chain([12, 145, 377]) {
        simulate(seed).await;
    }
}

#[tokio::test]
async fn what_was_added_to_a_slide_goes_back_with_it_however_it_was_moved() {
    let by_patches = ["s0", "a0", "b0", "c0"]
        .map(|id| json!({ "id": id, "set": { "y": if id == "s0" { 5000 } else { 5100 } } }));
    for edit in [
        json!({ "layerPatches": by_patches }),
        operations([move_by("s0", Point { x: 0.0, y: 5000.0 })]),
    ] {
        let studio = Studio::with_rows(deck()).await;
        studio.agent("Bot").apply(edit).await.unwrap();
        let mut editor = studio.tab("Editor").await;
        editor.edit(operations([move_by("a0", Point { x: 10.0, y: 20.0 })])).await;
        editor.edit(add(json!({ "id": "note", "frame": "s0", "x": 30, "y": 5040 }))).await;
        studio.tab("Owner").await.undo().await;
        let document = current(&studio).await;
        let corners = ["s0", "a0", "b0", "note"].map(|id| <[f64; 2]>::from(document.corner(id)));
        assert_eq!(corners, [[0.0, 0.0], [110.0, 120.0], [100.0, 100.0], [30.0, 40.0]]);
    }
}

#[tokio::test]
async fn a_new_slide_is_taken_back_although_someone_has_nudged_it() {
    let studio = Studio::with_rows(deck()).await;
    let copy = operations([
        json!({ "op": "duplicate", "id": "s0", "newId": "new", "offset": { "y": 900 } }),
    ]);
    studio.agent("Bot").apply(copy).await.unwrap();
    studio.tab("Editor").await.edit(operations([move_by("new", Point { x: 10.0, y: 0.0 })])).await;
    studio
        .rooms
        .revert(DOCUMENT, person("Owner"), &*studio.access(), Revert::Step(2))
        .await
        .unwrap();
    assert_eq!(current(&studio).await.len(), 12);
}

#[tokio::test]
async fn a_late_edit_is_not_lost_because_others_have_added_or_removed_layers() {
    let studio = Studio::with_rows(deck()).await;
    let (mut owner, mut editor) = (studio.tab("Owner").await, studio.tab("Editor").await);
    editor.edit(group(&current(&studio).await, "g", &["a1", "b1"])).await;
    let seen = current(&studio).await;
    let remove = |id| json!({ "op": "remove", "id": id });
    editor.edit(operations([remove("a0"), remove("a2"), put_in("c1", "g")])).await;
    editor.edit(add(json!({ "id": "d0", "frame": "s0" }))).await;

    let copy = json!({ "op": "duplicate", "id": "s0", "newId": "s3", "childIds": { "a0": "a3", "b0": "b3", "c0": "c3" } });
    for edit in [operations([copy]), operations([remove("a2"), remove("b2")]), ungroup(&seen, "g")]
    {
        assert_eq!(send(&mut owner, &seen, edit).await["t"], "ack");
    }
    assert_eq!(send(&mut owner, &seen, patch("a2", json!({ "x": 1 }))).await["t"], "refused");
    let document = current(&studio).await;
    let held = |id| document.children(Some(id)).map(|it| it.id().as_str()).collect::<Vec<_>>();
    assert_eq!(
        [held("s3"), held("s1"), held("s2")],
        [vec!["b3", "c3", "s3-d0"], vec!["a1", "b1", "c1"], vec!["c2"]]
    );
}
