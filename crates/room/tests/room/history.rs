use easel_document::DesignSystem;
use easel_error::wire::live;
use easel_room::Revert;
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn an_agent_undoes_only_its_own_step_and_only_while_it_is_the_newest() {
    let studio = Studio::new().await;
    let (mut tab, bot) = (studio.tab("Owner").await, studio.agent("Bot"));
    assert_eq!(bot.undo().await.unwrap_err().name(), "nothing-to-undo");
    bot.apply(patch("card", json!({ "x": 1 }))).await.unwrap();
    bot.apply(patch("card", json!({ "x": 2 }))).await.unwrap();
    tab.edit(patch("title", json!({ "x": 3 }))).await;

    let error = bot.undo().await.unwrap_err();
    assert_eq!((live::number(error.code), error.name()), (live::NOTHING_TO_UNDO, "newer-step"));
    tab.undo().await;
    for x in [1, 100] {
        assert_eq!(bot.undo().await.unwrap()["undone"], true);
        assert_eq!(studio.row("card").await["x"], x);
    }
}

#[tokio::test]
async fn a_person_undoes_their_own_and_their_agents_steps_across_a_restart() {
    let mut studio = Studio::new().await;
    studio
        .agent("Bot")
        .apply(with(patch("card", json!({ "x": 1 })), json!({ "label": "Nudge" })))
        .await
        .unwrap();
    studio.tab("Editor").await.edit(patch("title", json!({ "x": 3 }))).await;
    studio.tab("Owner").await.undo().await;
    assert_eq!(
        (&studio.row("card").await["x"], &studio.row("title").await["x"]),
        (&json!(100), &json!(3))
    );

    studio.restart().await;
    let mut tab = studio.tab("Owner").await;
    assert_eq!(tab.greeting["undo"], json!({ "undo": null, "redo": "Bot: Nudge" }));
    assert_eq!(tab.undo().await["code"], "nothing-to-undo");
    tab.redo().await;
    assert_eq!(studio.row("card").await["x"], 1);
    tab.undo().await;
    tab.edit(patch("card", json!({ "y": 1 }))).await;
    assert_eq!(tab.redo().await["code"], "nothing-to-redo");
}

#[tokio::test]
async fn edits_of_one_undo_group_are_undone_and_redone_together_across_a_restart() {
    let mut studio = Studio::new().await;
    let (mut owner, mut editor) = (studio.tab("Owner").await, studio.tab("Editor").await);
    for (group, text) in [("a", "One"), ("b", "One t"), ("b", "One tw"), ("b", "One two")] {
        let edit = patch("title", json!({ "text": text }));
        owner
            .request(json!({ "t": "edit", "label": "Type", "undoGroup": group, "edit": edit }))
            .await;
        editor.edit(patch("card", json!({ "x": text.len() }))).await;
    }

    studio.restart().await;
    let mut owner = studio.tab("Owner").await;
    owner.undo().await;
    assert_eq!(
        (&studio.row("title").await["text"], &studio.row("card").await["x"]),
        (&json!("One"), &json!(7))
    );
    owner.redo().await;
    assert_eq!(studio.row("title").await["text"], "One two");
}

#[tokio::test]
async fn an_undo_group_does_not_take_in_an_edit_that_came_between_its_own() {
    let studio = Studio::new().await;
    let mut owner = studio.tab("Owner").await;
    for (group, set) in [
        (Some("a"), json!({ "text": "A" })),
        (None, json!({ "x": 1 })),
        (Some("a"), json!({ "text": "AB" })),
    ] {
        let edit = patch("title", set);
        owner
            .request(json!({ "t": "edit", "label": "Type", "undoGroup": group, "edit": edit }))
            .await;
    }
    owner.undo().await;
    let title = studio.row("title").await;
    assert_eq!((&title["text"], &title["x"]), (&json!("A"), &json!(1)));
}

#[tokio::test]
async fn the_depth_of_undo_is_each_persons_own_before_and_after_a_restart() {
    let mut studio = Studio::new().await;
    let mut editor = studio.tab("Editor").await;
    for x in [1, 2] {
        editor.edit(patch("title", json!({ "x": x }))).await;
    }
    let bot = studio.agent("Bot");
    for x in 0..210 {
        bot.apply(patch("card", json!({ "x": x }))).await.unwrap();
    }
    editor.undo().await;
    assert_eq!(studio.row("title").await["x"], 1);
    studio.restart().await;
    studio.tab("Editor").await.undo().await;
    assert_eq!(studio.row("title").await["x"], 100);
}

#[tokio::test]
async fn an_undo_keeps_what_others_have_changed_and_still_moves_on() {
    let studio = Studio::new().await;
    let (mut owner, mut editor) = (studio.tab("Owner").await, studio.tab("Editor").await);
    owner.edit(patch("title", json!({ "text": "First" }))).await;
    owner.edit(patch("card", json!({ "x": 1 }))).await;
    editor.edit(patch("card", json!({ "x": 2 }))).await;

    assert_eq!(owner.undo().await["kept"], json!([{ "layerId": "card", "field": "x" }]));
    owner.undo().await;
    assert_eq!(
        (&studio.row("card").await["x"], &studio.row("title").await["text"]),
        (&json!(2), &json!("Hello"))
    );
}

#[tokio::test]
async fn all_of_an_agents_work_is_taken_back_as_one_step() {
    let studio = Studio::new().await;
    let (mut tab, bot) = (studio.tab("Owner").await, studio.agent("Bot"));
    bot.apply(add(json!({ "id": "note", "text": "One" }))).await.unwrap();
    bot.apply(patch("note", json!({ "text": "Two" }))).await.unwrap();
    bot.apply(patch("card", json!({ "x": 1, "y": 1 }))).await.unwrap();
    tab.undo().await;
    tab.redo().await;
    bot.apply(patch("title", json!({ "text": "Undone" }))).await.unwrap();
    bot.undo().await.unwrap();
    tab.edit(json!({ "layerPatches": [{ "id": "card", "set": { "y": 2 } }, { "id": "title", "set": { "text": "Undone" } }] })).await;

    let before = studio.view().await;
    let receipt = studio
        .rooms
        .revert(DOCUMENT, person("Owner"), &*tab.access, Revert::Agent("agt_Bot".into()))
        .await
        .unwrap();
    assert_eq!(
        (receipt.revision, json!(receipt.kept)),
        (before.revision + 1, json!([{ "layerId": "card", "field": "y" }]))
    );
    let card = studio.row("card").await;
    assert_eq!(
        (&card["x"], &card["y"], studio.row("note").await),
        (&json!(100), &json!(2), Value::Null)
    );
    assert_eq!(studio.row("title").await["text"], "Undone");
    tab.undo().await;
    assert!(studio.view().await.document() == before.document());
}

#[tokio::test]
async fn any_revision_can_be_seen_and_restored() {
    let studio = Studio::new().await;
    let first = studio.view().await;
    let mut tab = studio.tab("Owner").await;
    tab.edit(patch("title", json!({ "text": "Second" }))).await;
    tab.edit(json!({ "layerOperations": [{ "op": "remove", "id": "slide", "cascade": true }] }))
        .await;

    tab.send(json!({ "t": "preview", "revision": 2 })).await;
    assert_eq!(tab.next("preview").await["document"]["layers"][1]["row"]["text"], "Second");
    tab.send(json!({ "t": "paint", "ids": ["title"] })).await;
    let paint = tab.next("paint").await;
    assert_eq!((&paint["revision"], &paint["fragments"][0]["id"]), (&json!(2), &json!("title")));

    studio.rooms.restore(DOCUMENT, person("Owner"), &*tab.access, 1).await.unwrap();
    assert!(studio.view().await.document() == first.document());
    assert_eq!(
        studio.rooms.restore(DOCUMENT, person("Owner"), &*tab.access, 9).await.unwrap_err().name(),
        "unknown-revision"
    );
    let page = studio.rooms.history(DOCUMENT, None, 2).await.unwrap();
    assert_eq!((&*page.revisions[0].label, page.next_before), ("Restore revision 1", Some(3)));
    assert_eq!(studio.rooms.history(DOCUMENT, Some(3), 2).await.unwrap().next_before, None);
}

#[tokio::test]
async fn linked_colours_follow_their_token_without_a_step_whether_the_document_is_open_or_not() {
    let mut studio = Studio::new().await;
    let set_primary = |studio: &Studio, color: &str| {
        let tokens = json!({ "color": { "semantic": { "primary": { "$type": "color", "$value": color } } } });
        studio.shelf.0.lock().design_system = DesignSystem::from_json(tokens).unwrap().into();
    };
    let mut tab = studio.tab("Owner").await;
    tab.edit(patch("card", json!({ "bg": "{color.semantic.primary}" }))).await;

    set_primary(&studio, "#ff0000");
    studio.rooms.resources_changed(&[DOCUMENT.to_owned()]).await;
    assert_eq!(tab.next("restyle").await["layers"][0]["row"]["bg"], "#ff0000");
    let read = studio.agent("Bot").get(json!({ "since": "2" })).await;
    assert_eq!((&read["revision"], &read["rows"][0]["bg"]), (&json!("2"), &json!("#ff0000")));
    set_primary(&studio, "#00ff00");
    studio.restart().await;
    assert_eq!(studio.row("card").await["bg"], "#00ff00");
    let read = studio.agent("Bot").get(json!({ "since": "2" })).await;
    assert_eq!(read["rows"][0]["bg"], "#00ff00");

    studio.tab("Owner").await.undo().await;
    assert_eq!(studio.row("card").await["bg"], "#3366cc");
}
