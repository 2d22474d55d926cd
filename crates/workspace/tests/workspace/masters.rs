//! A project's own masters.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use easel_access::sha256_hex;
use serde_json::{Value, json};

use crate::support::*;

async fn create(person: &Person, project: &str, new: Value) -> Reply {
    let new = with(json!({ "toolId": "design" }), new);
    person.post(&format!("/api/v1/projects/{project}/sessions"), new).await
}

/// A base with a logo, and a layout on it.
fn template(color: &str) -> Value {
    let logo = format!("data:image/svg+xml;base64,{}", STANDARD.encode(PICTURE));
    json!({ "inputs": { "textStyles": { "lead": { "fontSize": 96 }, "unused": { "fontSize": 9 } }, "boxes": [
        { "id": "base", "kind": "frame", "role": "master", "w": 400, "h": 300, "dpi": 40, "bg": color },
        { "id": "card", "kind": "image", "frame": "base", "x": 350, "y": 270, "w": 40, "h": 20, "image": logo, "locked": true },
        { "id": "cover", "kind": "frame", "role": "master", "master": "base", "x": 500, "w": 400, "h": 300, "dpi": 40, "name": "Cover" },
        { "id": "heading", "kind": "text", "role": "title", "frame": "cover", "x": 520, "y": 30, "w": 300, "h": 60, "textStyle": "lead" },
        { "id": "sample", "kind": "frame", "master": "cover", "y": 900, "w": 400, "h": 300 },
    ] }, "meta": { "label": "Company template" } })
}

/// The template lies in a project that only the owner sees.
async fn studio_with_masters() -> Studio {
    let studio = Studio::new().await;
    let elsewhere = studio.owner.create_project().await;
    let source = create(&studio.owner, &elsewhere, template("#102030")).await.text_at("/id");
    let listed =
        studio.owner.put(&studio.at("/masters"), json!({ "sessionId": source })).await.ok();
    assert_eq!(listed["name"], "Company template");
    assert_eq!(column(&listed["masters"], "/id"), json!(["base", "cover"]));
    studio
}

async fn layers(person: &Person, document: &str) -> Value {
    person.get(&format!("/api/v1/sessions/{document}")).await.ok()["inputs"]["boxes"].take()
}

#[tokio::test]
async fn an_agents_next_slide_lies_on_the_projects_masters() {
    let studio = studio_with_masters().await;
    let agent = studio.owner.invite(&studio.document, "editor").await;
    let context = agent.call("read_design_context", json!({})).await;
    assert_eq!(context["projectMasters"], json!({ "base": "", "cover": "title" }));

    let title = json!({ "id": "new-title", "role": "title", "text": "Hello" });
    let slide =
        json!({ "op": "add", "layer": { "id": "new", "master": "cover", "$children": [title] } });
    agent.call("edit_layers", json!({ "layerOperations": [{ "op": "masters" }, slide] })).await;
    let (slide, title) = (studio.layer("new").await, studio.layer("new-title").await);
    assert_holds(&slide, json!({ "w": 400, "dpi": 40, "bg": "#102030" }));
    assert_holds(&title, json!({ "w": 300, "fontSize": 20 }));
    assert_eq!(title["x"].as_f64().unwrap() - slide["x"].as_f64().unwrap(), 20.0);
    // The document had a layer of that id already.
    assert_eq!(studio.layer("card").await["frame"], "slide");
    assert_eq!(studio.layer("card-2").await["frame"], "base");
    assert!(studio.layer("base").await["y"].as_f64().unwrap() < -300.0);
    let logo = format!("{}/images/{}", studio.document_path(), sha256_hex(PICTURE));
    assert_eq!(studio.owner.get(&logo).await.status, 200);

    let again =
        agent.call("edit_layers", json!({ "layerOperations": [{ "op": "masters" }] })).await;
    assert_eq!(again["changed"], false);
    assert_eq!(agent.call("read_design_context", json!({})).await["projectMasters"], Value::Null);
}

#[tokio::test]
async fn another_templates_masters_of_the_same_ids_are_not_taken_for_the_projects() {
    let studio = studio_with_masters().await;
    let other = create(&studio.owner, &studio.project, template("#ff0000")).await.text_at("/id");
    let agent = studio.owner.invite(&other, "editor").await;
    agent.call("edit_layers", json!({ "layerOperations": [{ "op": "masters" }] })).await;
    let layers = layers(&studio.owner, &other).await;
    let copy = each(&layers).find(|it| it["master"] == "base-2").unwrap();
    assert_holds(copy, json!({ "name": "Cover", "bg": "#102030" }));
    assert_eq!(each(&layers).find(|it| it["id"] == "sample").unwrap()["bg"], "#ff0000");
}

#[tokio::test]
async fn a_new_deck_starts_on_them_until_the_project_goes_back_to_easels() {
    let studio = studio_with_masters().await;
    let editor = studio.colleague("Editor", "editor").await;
    let new = || json!({ "templateId": "project" });
    let layers =
        layers(&editor, &create(&editor, &studio.project, new()).await.text_at("/id")).await;
    assert_eq!(
        column(&layers, "/id"),
        json!(["base", "card", "cover", "heading", "slide-1", "slide-1-1"])
    );
    assert_eq!(layers[1]["image"]["checksum"], sha256_hex(PICTURE));
    assert_holds(&layers[4], json!({ "master": "cover", "w": 400, "y": 780 }));
    let picture = editor.get(&studio.at("/masters/thumbnail")).await;
    assert_eq!(probe_image(&picture.bytes).await.width, 400);

    let plain =
        studio.owner.put(&studio.at("/masters"), json!({ "sessionId": studio.document })).await;
    assert!(text(&plain.json["error"]["message"]).contains("no masters"), "{}", plain.json);
    assert_eq!(studio.owner.delete(&studio.at("/masters")).await.ok()["name"], Value::Null);
    assert_eq!(create(&editor, &studio.project, new()).await.status, 400);
}
