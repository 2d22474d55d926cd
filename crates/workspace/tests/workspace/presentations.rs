//! PowerPoint files, in and out.

use base64::{Engine, prelude::BASE64_STANDARD};
use easel_access::OrgRole;
use reqwest::Method;
use serde_json::{Value, json};

use crate::archives::{create, export, import, pack, path_of, unpack};
use crate::support::*;

/// The path of a design with two slides, the second with a photo and a blurred box, and a square poster.
async fn design(studio: &Studio) -> String {
    let image = format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(photo(0)));
    let boxes = json!([
        { "id": "one", "kind": "frame", "w": 320, "h": 180 },
        { "id": "words", "frame": "one", "w": 300, "h": 60, "text": "Hello", "font": "Arial" },
        { "id": "two", "kind": "frame", "x": 400, "w": 320, "h": 180 },
        { "id": "photo", "kind": "image", "frame": "two", "x": 400, "w": 60, "h": 40, "image": image },
        { "id": "glass", "frame": "two", "x": 500, "w": 60, "h": 40, "bg": "#c00", "blur": 4 },
        { "id": "poster", "kind": "frame", "x": 800, "w": 100, "h": 100 },
    ]);
    create(studio, "design", json!({ "boxes": boxes })).await
}

async fn deck(studio: &Studio) -> Vec<u8> {
    export(studio, &design(studio).await, "pptx&artboardIds=one,two").await.bytes.to_vec()
}

fn slide_count(file: &[u8]) -> usize {
    unpack(file).iter().filter(|(path, _)| path.starts_with("ppt/slides/slide")).count()
}

fn has_text(rows: &Value, text: &str) -> bool {
    each(rows).any(|row| row["text"].as_str().is_some_and(|it| it.contains(text)))
}

#[tokio::test]
async fn an_export_is_planned_and_made_in_the_size_that_is_chosen() {
    let studio = Studio::new().await;
    let document = design(&studio).await;
    let plan = studio.owner.get(&format!("{document}/export/pptx-plan")).await.ok();
    assert_holds(
        &plan,
        json!({ "slides": 3, "size": { "width": 320, "height": 180 }, "fonts": ["Arial"] }),
    );
    assert_eq!(column(&plan["pictures"], "/layerId"), json!(["glass"]));

    let posters = export(&studio, &document, "pptx&slideSize=100x100&omitOtherSizes=true").await;
    assert!(posters.header("content-disposition").ends_with(".pptx"));
    assert_eq!(slide_count(&posters.bytes), 1);
    for query in ["pptx&slideSize=wide", "pptx&omitOtherSizes=true"] {
        assert_eq!(export(&studio, &document, query).await.text_at("/error/pointer"), "/slideSize");
    }

    let agent = studio.owner.invite(document.rsplit('/').next().unwrap(), "viewer").await;
    let link = agent.call("export_document", json!({ "format": "pptx" })).await;
    assert_eq!(slide_count(&Client::new("").get(text(&link["url"])).await.bytes), 3);
}

#[tokio::test]
async fn a_damaged_picture_is_a_line_in_the_report_and_the_rest_comes_in() {
    let studio = Studio::new().await;
    let mut entries = unpack(&deck(&studio).await);
    let whole = import(&studio, &pack(entries.clone())).await.ok();
    assert_holds(&whole, json!({ "report": [], "isTemplate": false }));
    assert!(whole["theme"]["colors"]["accent1"].is_string(), "{whole}");
    let files = json!({ "files": { "theme.json": whole["tokens"] } });
    let roles = &studio.owner.post(&studio.at("/design-system/tokens"), files).await.ok()["roles"];
    assert_eq!(roles["primary"]["value"], whole["theme"]["colors"]["accent1"]);
    assert_eq!(roles["display"]["value"], whole["theme"]["headingFont"]);

    let (_, photo) = entries.iter_mut().find(|(_, bytes)| bytes.starts_with(b"\xff\xd8")).unwrap();
    photo.truncate(photo.len() / 2);
    let reply = import(&studio, &pack(entries)).await;
    assert_eq!(column(&reply.json["report"], "/place"), json!(["Slide 2"]), "{}", reply.json);
    assert!(reply.text_at("/report/0/message").starts_with("A placeholder stands in"));
    assert!(has_text(&studio.owner.get(&path_of(reply)).await.ok()["inputs"]["boxes"], "Hello"));
}

#[tokio::test]
async fn a_files_layers_are_read_for_a_document_that_stays_as_it_is() {
    let studio = Studio::new().await;
    let (path, before) = (format!("{}/import", studio.document_path()), studio.revision().await);
    let read = studio.owner.send_bytes(Method::POST, &path, deck(&studio).await).await.ok();
    assert!(has_text(&read["boxes"], "Hello"), "{read}");
    assert_eq!(studio.revision().await, before);
    let checksum = each(&read["boxes"]).find_map(|row| row["image"]["checksum"].as_str()).unwrap();
    let picture = format!("{}/images/{checksum}", studio.document_path());
    assert_eq!(studio.owner.get(&picture).await.status, 200);
}

#[tokio::test]
async fn what_cannot_be_read_is_refused_by_name_on_every_route_also_after_its_progress() {
    let studio = Studio::new().await;
    let whole = deck(&studio).await;
    let compound = |stream: &str| {
        let mut file = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec();
        file.resize(512, 0);
        file.extend(stream.encode_utf16().flat_map(u16::to_le_bytes));
        file
    };
    let watching = studio.owner.with_header("accept", "application/x-ndjson");
    let last_line = async |path: &str, file: Vec<u8>| -> Value {
        let reply = watching.send_bytes(Method::POST, path, file).await;
        serde_json::from_str(str::from_utf8(&reply.bytes).unwrap().lines().last().unwrap()).unwrap()
    };
    for (file, name) in [
        (compound("PowerPoint Document"), "old .ppt"),
        (compound("EncryptedPackage"), "encrypted"),
        (pack([("Index/Document.iwa".to_owned(), vec![0])]), "Keynote"),
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (Vec::new(), "is empty"),
        (b"%PDF-1.7".to_vec(), "is a PDF"),
        (b"\n<!DOCTYPE html><title>Sign in</title>".to_vec(), "is a web page"),
    ] {
        let plain = import(&studio, &file).await;
        assert!(plain.status == 400 && plain.text_at("/error/message").contains(name), "{plain:?}");
        let into_document = format!("{}/import", studio.document_path());
        assert_eq!(last_line(&into_document, file).await, plain.json);
    }
    assert_eq!(last_line(&studio.at("/import"), whole).await["result"]["rev"], 1);
}

#[tokio::test]
async fn an_agent_from_share_hands_over_a_link_that_only_a_reader_can_open() {
    let (scene, _open) = Scene::new().await;
    let mut editor = scene.owner.open_in_editor(&scene.document).await;
    let agent = scene.joined().await;
    for format in ["png", "jpeg", "svg", "pdf", "pptx", "easel", "json"] {
        let read = agent.result("document", json!({ "export": { "format": format } })).await;
        assert_holds(
            &read,
            json!({ "rows": [], "capabilities": { "export": true }, "export": { "offered": true } }),
        );
        let (url, offer) = (text(&read["export"]["url"]), editor.next("export-offered").await);
        assert!(url.ends_with(text(&offer["query"])) && offer["name"] == read["export"]["name"]);
        assert_eq!(scene.owner.get(url).await.status, 200, "{format}");
        assert_eq!(agent.client.get(url).await.status, 401);
    }
    let unknown = json!({ "export": { "format": "pptx", "artboardIds": ["gone"] } });
    assert!(agent.error("document", unknown).await.contains("gone"));

    let admin = scene.app.person("Admin", OrgRole::Admin).await;
    let log = admin.get("/api/v1/audit").await.ok();
    assert_eq!(each(&log["events"]).filter(|it| it["action"] == "agent.export").count(), 7);
}
