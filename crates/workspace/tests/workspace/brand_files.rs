//! The files that make up a brand: its fonts and its assets.

use easel_access::sha256_hex;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

async fn try_upload(studio: &Studio, name: &str, bytes: &[u8]) -> Reply {
    let (owner, files) = (&studio.owner, studio.at("/files"));
    let new = with(declaration("application/octet-stream", bytes), json!({ "name": name }));
    let id = owner.post(&files, new).await.text_at("/file/id");
    owner.send_bytes(Method::PUT, &format!("{files}/{id}/parts/0"), bytes.to_vec()).await.ok();
    owner.post(&format!("{files}/{id}/finalize"), json!({})).await
}

#[tokio::test]
async fn a_damaged_font_and_one_past_the_limit_are_refused_and_leave_nothing() {
    let studio = Studio::new().await;
    let (_, font) = studio.brand_font().await;
    let damaged = try_upload(&studio, "Brand.TTF", &font[..font.len() / 2]).await;
    assert_eq!(
        damaged.text_at("/error/message"),
        "The font cannot be read: the file is cut short."
    );
    let listing = studio.owner.get(&studio.at("/files")).await.ok();
    assert_holds(&listing, json!({ "total": 0, "limits": { "projectUsedBytes": 0 } }));

    for _ in 0..32 {
        try_upload(&studio, "brand.ttf", &font).await.ok();
    }
    assert_eq!(try_upload(&studio, "one-more", &font).await.status, 413);
    try_upload(&studio, "notes.txt", b"true").await.ok();
    assert_eq!(each(&studio.owner.get(&studio.at("/fonts")).await.ok()["fonts"]).len(), 32);
}

#[tokio::test]
async fn deleting_a_font_in_use_says_where() {
    let studio = Studio::new().await;
    let (owner, (family, font)) = (&studio.owner, studio.brand_font().await);
    let upload = async || {
        let id = try_upload(&studio, "brand.ttf", &font).await.text_at("/file/id");
        studio.at(&format!("/files/{id}"))
    };
    owner.delete(&upload().await).await.ok();

    let file = upload().await;
    let text = format!("A {{font=\"{family}\"|run}}");
    let boxes = json!([{ "id": "t", "kind": "text", "text": text }]);
    let poster =
        json!({ "toolId": "design", "inputs": { "boxes": boxes }, "meta": { "label": "Poster" } });
    owner.post(&studio.at("/sessions"), poster).await.ok();
    let tokens = json!({ "font": { "display": { "$type": "fontFamily", "$value": family } } });
    let source = json!({ "tokens": tokens, "textStyles": { "quote": { "font": family } } });
    let saved = owner.put(&studio.at("/design-system"), source).await.ok();
    assert_holds(&saved["drawnFamilies"], json!({ "sans": "Source Sans 3", "display": family }));

    let refused = owner.delete(&file).await;
    assert_eq!(refused.refusal(), (409, "FILE_IN_USE"));
    let places =
        "the design system’s display font, the text style quote and the document “Poster”.";
    assert!(refused.text_at("/error/message").contains(places), "{}", refused.json);
    owner.delete(&format!("{file}?force=1")).await.ok();
}

#[tokio::test]
async fn every_agent_finds_and_places_a_brand_asset_until_it_is_unmarked_or_deleted() {
    let (scene, mut editor) = Scene::new().await;
    let (owner, files) = (&scene.owner, format!("/api/v1/projects/{}/files", scene.project));
    let file_id = owner.upload(&files, "image/svg+xml", PICTURE).await["id"].take();
    let (file, shared) = (format!("{files}/{}", text(&file_id)), scene.joined().await);
    let other = owner.upload(&files, "text/plain", b"Prices").await["id"].take();
    let assets = async || shared.result("context", json!({})).await["brief"]["assets"].take();
    assert_eq!(assets().await, json!([]));

    let (marking, logo) =
        (format!("{file}/brand-asset"), json!({ "name": "Logo, dark", "note": "On white" }));
    assert_eq!(
        owner.put(&format!("{files}/{}/brand-asset", text(&other)), logo.clone()).await.status,
        400
    );
    let id = owner.put(&marking, logo.clone()).await.text_at("/id");
    let listed = with(
        logo.clone(),
        json!({ "path": "asset.logo-dark", "id": id, "width": 40, "height": 20 }),
    );
    assert_eq!(editor.next("restyle").await["brief"]["assets"], json!([listed]));
    assert_eq!(assets().await, json!([listed]));

    let patches = |layer: &str| json!({ "layerOperations": [{ "op": "add", "layer": { "id": layer, "image": id, "w": 80, "h": 40 } }] });
    let placing =
        |layer: &str| with(patches(layer), json!({ "label": "Logo", "transactionId": layer }));
    shared.result("apply", placing("a")).await;
    let suggester = scene.invite_as(owner, json!({ "permission": "suggest" })).await;
    suggester.result("connect", json!({ "client": "Bot" })).await;
    suggester.result("apply", placing("b")).await;
    for role in ["editor", "suggester"] {
        owner.invite(&scene.document, role).await.call("edit_layers", patches(role)).await;
    }
    let document = owner.get(&format!("/api/v1/sessions/{}", scene.document)).await.ok();
    assert_holds(
        &document["inputs"]["boxes"][1]["image"],
        json!({ "id": id, "checksum": sha256_hex(PICTURE) }),
    );
    assert!(!document.to_string().contains(text(&file_id)));

    let elsewhere = owner.create_design(&owner.create_project().await).await;
    owner.invite(&elsewhere, "editor").await.failure("edit_layers", patches("c")).await;

    owner.delete(&marking).await.ok();
    assert_eq!(assets().await, json!([]));
    assert!(shared.error("apply", placing("d")).await.contains("no such picture"));

    assert_eq!(owner.put(&marking, logo).await.text_at("/id"), id);
    assert!(owner.delete(&file).await.text_at("/error/message").contains("“Logo, dark”"));
    owner.delete(&format!("{file}?force=1")).await.ok();
    assert_eq!(assets().await, json!([]));
}

#[tokio::test]
async fn brand_assets_have_different_names_and_two_edits_of_one_do_not_overwrite() {
    let studio = Studio::new().await;
    let marking = async || {
        let file = studio.owner.upload(&studio.at("/files"), "image/svg+xml", PICTURE).await;
        studio.at(&format!("/files/{}/brand-asset", text(&file["id"])))
    };
    let (owner, path, base) =
        (&studio.owner, marking().await, json!({ "name": "Logo", "note": "" }));
    owner.put(&path, base.clone()).await.ok();
    let twin = owner.put(&marking().await, json!({ "name": "logo!" })).await;
    assert_eq!(twin.text_at("/error/pointer"), "/name");

    let edit = |change: Value| with(with(base.clone(), change), json!({ "base": base }));
    owner.put(&path, edit(json!({ "note": "On white" }))).await.ok();
    let both = owner.put(&path, edit(json!({ "name": "Mark" }))).await.ok();
    assert_holds(&both, json!({ "name": "Mark", "note": "On white" }));
    assert_eq!(owner.put(&path, edit(json!({ "note": "On black" }))).await.status, 409);
}
