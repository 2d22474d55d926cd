//! Moving a document: its look in another project, and an agent that is paused in it.

use serde_json::{Value, json};

use crate::support::*;

async fn branded_project(studio: &Studio, primary: &str, font: Option<&str>) -> String {
    let project = studio.owner.create_project().await;
    let color = |value| json!({ "$type": "color", "$value": value });
    let mut tokens =
        json!({ "color": { "semantic": { "primary": color(primary) }, "same": color("#00ff00") } });
    if let Some(font) = font {
        tokens["font"] = json!({ "brand": { "$type": "fontFamily", "$value": font } });
    }
    let path = format!("/api/v1/projects/{project}/design-system");
    studio.owner.put(&path, json!({ "tokens": tokens })).await.ok();
    project
}

#[tokio::test]
async fn a_move_names_what_would_change_and_can_keep_the_look() {
    let studio = Studio::new().await;
    let (owner, (family, font)) = (&studio.owner, studio.brand_font().await);
    let branded = branded_project(&studio, "#ff0000", Some(&family)).await;
    let plain = branded_project(&studio, "#0000ff", None).await;
    owner.upload(&format!("/api/v1/projects/{branded}/files"), "font/ttf", &font).await;
    let words =
        "- a {u @color.semantic.primary|red} {sans|word}\n\\{@color.semantic.primary|as typed}";
    let boxes = json!([
        { "id": "slide", "kind": "frame", "w": 600, "h": 200, "bg": "{color.same}" },
        { "id": "linked", "frame": "slide", "w": 20, "h": 20, "bg": "{color.semantic.primary}", "locked": true },
        { "id": "slot", "frame": "slide", "x": 30, "w": 20, "h": 20, "bg": "var(--brand-primary)" },
        { "id": "words", "frame": "slide", "w": 600, "h": 200, "fontSize": 20, "text": words },
        { "id": "chart", "frame": "slide", "x": 400, "w": 200, "h": 90, "chart": "column", "data": [["", "A"], ["x", 1]] },
        { "id": "table", "frame": "slide", "y": 150, "w": 200, "headingRow": false, "data": [[{ "value": "x", "bg": "{color.semantic.primary}" }]] },
    ]);
    let create = async |project: &str, tool: &str, inputs: Value| {
        let new = json!({ "toolId": tool, "inputs": inputs });
        let created = owner.post(&format!("/api/v1/projects/{project}/sessions"), new).await;
        format!("/api/v1/sessions/{}", created.text_at("/id"))
    };
    let picture = async |document: &str| owner.get(&format!("{document}/export")).await.bytes;
    let preview = async |document: &str, to: &str| {
        owner.get(&format!("{document}/move-preview/{to}")).await.ok()
    };

    let document = create(&branded, "design", json!({ "boxes": boxes })).await;
    let changes = preview(&document, &plain).await;
    let colors = json!([{ "from": "#ff0000", "to": "#0000ff" }]);
    assert_holds(
        &changes,
        json!({ "colors": colors, "fontFiles": ["Upload"], "canKeepLook": true }),
    );
    assert_eq!(column(&changes["fonts"], "/from"), json!([family]));

    for (from, to, keeps) in
        [(&branded, &plain, false), (&plain, &branded, true), (&branded, &plain, true)]
    {
        let document = create(from, "design", json!({ "boxes": boxes })).await;
        let before = picture(&document).await;
        let moved =
            owner.patch(&document, json!({ "projectId": to, "keepLook": keeps })).await.ok();
        assert_holds(&moved, json!({ "projectId": to, "rev": 1 + u8::from(keeps) }));
        assert_eq!(picture(&document).await == before, keeps);
        let rows = owner.get(&document).await.ok()["inputs"]["boxes"].take();
        assert!(
            text(&rows[0]["tokenLinks"]).contains("color.same"),
            "what stays the same stays linked"
        );
    }

    let card = create(&branded, "quote-card", json!({})).await;
    assert_holds(&preview(&card, &plain).await, json!({ "canKeepLook": false }));
    assert_eq!(
        owner.patch(&card, json!({ "projectId": plain, "keepLook": true })).await.status,
        400
    );
    let closed = studio.app.member("Other").await.create_project().await;
    assert_eq!(owner.get(&format!("{card}/move-preview/{closed}")).await.status, 403);
}

#[tokio::test]
async fn a_project_key_that_is_paused_in_a_document_changes_nothing_of_it() {
    let studio = Studio::new().await;
    let agent = studio.owner.invite(&studio.project, "editor").await;
    let here = json!({ "sessionId": studio.document });
    let mut tab = studio.owner.open(&studio.document).await;
    let patch = json!({ "layerPatches": [{ "id": "card", "set": { "x": 20 } }] });
    agent.call("edit_layers", with(patch.clone(), here.clone())).await;
    let folder = agent.call("create_folder", json!({ "name": "Old" })).await["folder"]["id"].take();
    let moving = |id: &str| json!({ "kind": "session", "ref": id, "folderId": folder });
    let mut pause = async |paused: bool| {
        tab.send(json!({ "t": "pause-agent", "id": agent.id, "paused": paused })).await;
        // The list of people changes before the pause is stored, and a tab's frames are answered in order.
        tab.send(json!({ "t": "checks" })).await;
        tab.next("checks").await;
    };

    pause(true).await;
    let writes = [
        ("move_project_item", moving(&studio.document)),
        ("edit_layers", with(patch, here.clone())),
        ("undo_edit", here.clone()),
        ("apply_document_ops", with(batch("b", 2, &[move_to("card", 40)]), here)),
    ];
    for (tool, arguments) in &writes {
        assert_eq!(agent.code(tool, arguments.clone()).await, "AGENT_PAUSED", "{tool}");
    }
    agent
        .call("move_project_item", moving(&studio.owner.create_design(&studio.project).await))
        .await;
    pause(false).await;
    agent.call("move_project_item", moving(&studio.document)).await;
}
