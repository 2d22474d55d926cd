//! No way to write takes a document past what it may hold.

use easel_document::{Actor, Change, Document, ResolvedImages, Size, Values};
use easel_room::{Decision, Revert, protocol::Via};
use serde_json::{Value, json};

use crate::support::*;

/// With one more [`page`], they are past the limit.
const PAGES_THAT_FIT: usize = 111;

/// 600 KB as JSON, and a sixth of that in memory.
fn page(id: impl std::fmt::Display) -> Value {
    json!({ "id": format!("page{id}"), "kind": "frame", "notes": "\u{1}".repeat(100_000) })
}

async fn full() -> Studio {
    Studio::with_rows((0..PAGES_THAT_FIT).map(page).collect()).await
}

fn remove(id: &str) -> Value {
    json!({ "layerOperations": [{ "op": "remove", "id": id }] })
}

#[tokio::test]
async fn a_full_document_refuses_people_agents_suggestions_and_ops() {
    let studio = full().await;
    let refusal = studio.tab("Owner").await.edit(add(page("new"))).await;
    assert_eq!(refusal["code"], "document-full");
    assert!(refusal["message"].as_str().unwrap().contains("64 MiB"), "{refusal}");
    for bot in [studio.agent("Bot"), studio.suggester("Suggester")] {
        assert_eq!(bot.apply(add(page("new"))).await.unwrap_err().name(), "document-full");
    }

    let row = json!({ "kind": "frame", "notes": "\u{1}".repeat(32_000) });
    let ops = ["a", "b", "c"]
        .map(|id| json!({ "k": "add", "col": "boxes", "id": id, "row": row, "orderKey": "m" }));
    let receipt =
        studio.agent_via("Key", Via::Document).apply_ops("b", 1, json!(ops)).await.unwrap();
    assert_eq!(receipt["acceptedIds"], json!(["agt_Key_b_0", "agt_Key_b_1"]));
    assert_eq!(receipt["rejections"][0]["code"], "DOC_FULL");
}

#[tokio::test]
async fn undoing_taking_back_and_accepting_are_refused_once_the_space_is_taken() {
    let studio = full().await;
    let (mut owner, mut editor) = (studio.tab("Owner").await, studio.tab("Editor").await);
    editor.edit(remove("page0")).await;
    studio.suggester("Bot").apply(add(page("suggested"))).await.unwrap();
    owner.edit(add(page("new"))).await;

    assert_eq!(editor.undo().await["code"], "document-full");
    let take_back = studio.rooms.revert(DOCUMENT, person("Owner"), &*owner.access, Revert::Step(2));
    assert_eq!(take_back.await.unwrap_err().name(), "document-full");
    assert_eq!(studio.settle(None, Decision::Accept).await.unwrap_err().name(), "document-full");

    owner.undo().await;
    assert_eq!(studio.settle(None, Decision::Accept).await.unwrap().layers, PAGES_THAT_FIT);
}

#[tokio::test]
async fn a_stored_document_past_the_limit_opens_and_can_only_shrink() {
    let mut studio = full().await;
    let view = studio.view().await;
    let (images, resources) = (ResolvedImages::new(), &view.resources);
    let more = Values::read(json!({ "boxes": [page("a"), page("b")] }), &resources.tool).unwrap();
    let more = Document::from_values(more, &resources.context(&images, Actor::Person)).unwrap();
    let mut oversized = view.authored.clone();
    oversized.apply(&Change::diff(&Document::default(), &more), 1);
    studio.scratch.sql("DELETE FROM documents");
    studio.scratch.sql("DELETE FROM snapshots");
    let mut tx = studio.store.begin().await.unwrap();
    tx.insert_document(DOCUMENT, "usr_Owner", &oversized.to_snapshot()).await.unwrap();
    tx.commit().await.unwrap();
    studio.restart().await;

    let bot = studio.agent("Bot");
    assert_eq!(bot.apply(add(json!({ "id": "dot" }))).await.unwrap_err().name(), "document-full");
    bot.apply(remove("pagea")).await.unwrap();
    assert!(studio.view().await.document().size().bytes > Size::MAX_DOCUMENT.bytes);
    let access = studio.access();
    let restore = studio.rooms.restore(DOCUMENT, person("Owner"), &*access, 1);
    assert_eq!(restore.await.unwrap_err().name(), "document-full");
    bot.apply(remove("pageb")).await.unwrap();
    bot.apply(add(json!({ "id": "dot" }))).await.unwrap();
}

#[tokio::test]
async fn large_steps_are_read_a_few_at_a_time() {
    let studio = Studio::with_rows(json!([page(0)])).await;
    let bot = studio.agent("Bot");
    bot.apply(patch("page0", json!({ "x": 1 }))).await.unwrap();
    let copies = vec![json!({ "op": "duplicate", "id": "page0" }); 28];
    bot.apply(json!({ "layerOperations": copies })).await.unwrap();

    let newest = studio.rooms.history(DOCUMENT, None, 50).await.unwrap();
    assert_eq!((newest.revisions.len(), newest.next_before), (1, Some(3)));
    let rest = studio.rooms.history(DOCUMENT, newest.next_before, 50).await.unwrap();
    assert_eq!((rest.revisions[0].revision, rest.next_before), (2, None));
}

#[tokio::test]
async fn an_undo_does_not_pass_the_layer_limit() {
    let rows = (0..easel_document::MAX_LAYERS).map(|number| json!({ "id": format!("n{number}") }));
    let studio = Studio::with_rows(rows.collect()).await;
    let mut editor = studio.tab("Editor").await;
    editor.edit(json!({ "layerOperations": [{ "op": "remove", "id": "n0" }] })).await;
    studio.agent("Bot").apply(add(json!({ "id": "last" }))).await.unwrap();
    let refusal = editor.undo().await;
    assert_eq!(refusal["code"], "document-full");
    assert!(refusal["message"].as_str().unwrap().contains("layers"), "{refusal}");
}
