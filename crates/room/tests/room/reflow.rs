//! A reflow is nobody's edit: it reaches every reader, and stands in nobody's way.

use easel_room::{Decision, InputLock, InputLocks, Permissions};
use serde_json::{Value, json};

use crate::support::*;

/// A row of 600 with two cards that fill it. The second is locked.
async fn studio() -> Studio {
    let cards = json!([{ "id": "a", "w": "fill" }, { "id": "b", "w": "fill", "locked": true }]);
    let row = json!({ "id": "row", "x": 0, "y": 0, "w": 600, "h": "hug", "$layout": {}, "$children": cards });
    Studio::with_rows(
        json!([{ "id": "slide", "$artboard": true, "w": 1920, "h": 1080, "$children": [row] }]),
    )
    .await
}

fn card(id: &str) -> Value {
    json!({ "layerOperations": [{ "op": "add", "afterId": "a", "layer": { "id": id, "$in": "row", "w": "fill" } }] })
}

async fn widths(studio: &Studio) -> Value {
    json!([studio.row("a").await["w"], studio.row("b").await["w"]])
}

#[tokio::test]
async fn a_reflow_passes_locks_and_claims_and_reaches_tabs_and_reads() {
    let mut studio = studio().await;
    let (mut owner, bot) = (studio.tab("Owner").await, studio.agent("Bot"));
    owner.claim(json!({ "kind": "transform", "ids": ["a"] })).await;
    assert_eq!(bot.apply(card("new")).await.unwrap()["changedIds"], json!(["new"]));
    let step = owner.next("step").await;
    assert_eq!(
        (&owner.rows["b"]["row"]["x"], &step["repaint"]),
        (&json!(400), &json!(["new", "a", "b"]))
    );
    assert_eq!(bot.apply(patch("a", json!({ "w": 10 }))).await.unwrap_err().name(), "claimed");

    let since = json!({ "since": "1", "fields": ["w"] });
    let rows = json!([{ "id": "a", "w": 200 }, { "id": "new", "w": 200 }, { "id": "b", "w": 200 }]);
    assert_eq!(bot.get(since.clone()).await["rows"], rows);
    studio.restart().await;
    let listed = studio.agent("Bot").get(since).await["rows"].clone();
    assert!(
        rows.as_array().unwrap().iter().all(|row| listed.as_array().unwrap().contains(row)),
        "{listed}"
    );
}

#[tokio::test]
async fn merges_suggestions_and_undo_go_across_a_reflow() {
    let studio = studio().await;
    let (mut owner, bot) = (studio.tab("Owner").await, studio.agent("Bot"));
    studio.suggester("Helper").apply(card("suggested")).await.unwrap();
    owner.edit(card("own")).await;
    let stale = json!({ "ifRevision": "1", "onConflict": "merge" });
    bot.apply(with(patch("a", json!({ "w": 150 })), stale.clone())).await.unwrap();
    bot.apply(with(card("merged"), stale)).await.unwrap();
    assert_eq!(studio.settle(None, Decision::Accept).await.unwrap().kept, []);
    assert_eq!(widths(&studio).await, json!([150, 112]));

    let mut editor = studio.tab("Editor").await;
    editor.edit(patch("row", json!({ "w": 950 }))).await;
    owner.edit(card("last")).await;
    assert_eq!(editor.undo().await["kept"], json!([]));
    assert_eq!(owner.undo().await["kept"], json!([]));
    assert_eq!(widths(&studio).await, json!([150, 112]));
}

#[tokio::test]
async fn undo_spares_a_container_that_holds_someone_elses_item() {
    let studio = studio().await;
    let (mut owner, mut editor) = (studio.tab("Owner").await, studio.tab("Editor").await);
    owner.edit(add(json!({ "id": "list", "$in": "slide", "x": 700, "y": 0, "$children": [{ "id": "mine" }] }))).await;
    editor.edit(add(json!({ "id": "theirs", "$in": "list" }))).await;
    assert_eq!(owner.undo().await["kept"], json!([{ "layerId": "list" }]));
    let theirs = studio.row("theirs").await;
    assert_eq!([&theirs["x"], &theirs["y"]], [700, 0]);
}

#[tokio::test]
async fn slides_that_wait_reach_tabs_in_step_and_are_resolved_when_read() {
    let placeholder = json!({ "id": "heading", "role": "title", "$style": "title", "x": 100, "y": 100, "w": 900 });
    let master = json!({ "id": "master", "$artboard": true, "role": "master", "w": 1920, "h": 1080, "$children": [placeholder] });
    let slide = |n| json!({ "id": format!("s{n}"), "master": "master", "$children": [{ "role": "title", "text": "Hi" }] });
    let studio = Studio::with_rows([master].into_iter().chain((0..320).map(slide)).collect()).await;
    let (mut owner, bot) = (studio.tab("Owner").await, studio.agent("Bot"));
    for w in [500, 900, 700] {
        assert_eq!(
            bot.apply(patch("heading", json!({ "w": w }))).await.unwrap()["uncheckedArtboards"],
            20
        );
    }
    for w in [500, 900, 700] {
        let step = owner.next("step").await;
        assert_eq!(owner.rows["s319-1"]["row"]["w"], w);
        assert!(step["repaint"].as_array().unwrap().contains(&json!("s319")));
    }
    assert_eq!(bot.get(json!({ "ids": ["s319-1"], "since": "3" })).await["rows"][0]["w"], 700);
}

#[tokio::test]
async fn an_admins_lock_on_the_layers_holds_their_styles_too() {
    let (studio, lock) = (studio().await, ("boxes".to_owned(), InputLock::Locked));
    let bot = studio.agent("Bot");
    bot.access.change(Some(Permissions { locks: InputLocks([lock].into()), ..editing() })).await;
    let edit =
        json!({ "layerOperations": [{ "op": "style", "id": "title", "set": { "fontSize": 9 } }] });
    assert_eq!(bot.apply(edit).await.unwrap_err().code, easel_error::Code::InputLocked);
}
