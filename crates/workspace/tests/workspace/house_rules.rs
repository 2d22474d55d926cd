//! House rules, from the manager who saves them to the agent whose edit breaks them.

use serde_json::{Value, json};

use crate::archives::{export, import};
use crate::support::*;

async fn save(studio: &Studio, kind: &str, parameters: Value) -> Reply {
    let rule = json!({ "id": "rule", "kind": kind, "parameters": parameters });
    studio.owner.put(&studio.at("/design-system"), json!({ "houseRules": [rule] })).await
}

/// The layers that the receipt says break a rule.
async fn breaking(agent: &Agent, operations: Value) -> Vec<String> {
    let receipt = agent.call("edit_layers", json!({ "layerOperations": operations })).await;
    let warnings = receipt["warnings"].as_array().into_iter().flatten();
    warnings.filter(|it| it["ruleId"] == "rule").map(|it| text(&it["layerId"]).to_owned()).collect()
}

#[tokio::test]
async fn a_rule_with_wrong_parameters_is_refused_with_its_pointer() {
    let studio = Studio::new().await;
    let refused = save(&studio, "text-size", json!({ "min": "small" })).await;
    assert_eq!(
        (refused.status, refused.text_at("/error/pointer").as_str()),
        (400, "/houseRules/0/parameters/min")
    );
    assert_eq!(studio.owner.get(&studio.at("/design-system")).await.ok()["isDefault"], true);
}

#[tokio::test]
async fn a_receipt_names_the_slides_that_an_edit_leaves_without_the_logo_and_no_others() {
    let studio = Studio::new().await;
    save(&studio, "required-layer", json!({ "name": "Logo" })).await.ok();
    let agent = studio.owner.invite(&studio.document, "editor").await;
    let logo = |id: &str, on: &str| json!({ "op": "add", "layer": { "id": id, "$in": on, "name": "Logo", "x": 9, "y": 9, "w": 40, "h": 40, "bg": "#000" } });
    let slide = |id: &str| json!({ "op": "add", "layer": { "id": id, "master": "master-body" } });
    let remove = |id: &str| json!([{ "op": "remove", "id": id }]);
    let none = [""; 0];

    assert_eq!(
        breaking(&agent, json!([{ "op": "masters" }, slide("a"), slide("b")])).await,
        ["a", "b"]
    );
    assert_eq!(
        breaking(&agent, json!([logo("shared", "master-base"), logo("own", "a")])).await,
        none
    );
    assert_eq!(breaking(&agent, json!([{ "op": "move", "id": "card", "dx": 1 }])).await, none);
    assert_eq!(breaking(&agent, remove("shared")).await, ["b"]);
    assert_eq!(breaking(&agent, remove("own")).await, ["a"]);

    let check =
        async |query| agent.call("find_layers", with(query, json!({ "check": true }))).await;
    let all = check(json!({})).await;
    let broken = each(&all["warnings"]).filter(|it| it["code"] == "house-rule");
    assert_eq!(broken.map(|it| text(&it["layerId"])).collect::<Vec<_>>(), ["slide", "a", "b"]);
    let second = check(json!({ "offset": 1, "limit": 1 })).await;
    assert_holds(&second, json!({ "total": all["total"], "nextOffset": 2 }));
    assert_eq!(second["warnings"], json!([all["warnings"][1]]));
    let of_one = check(json!({ "artboardId": "b" })).await;
    assert_eq!(column(&of_one["warnings"], "/layerId"), json!(["b"]));
    let mistyped = agent.failure("find_layers", json!({ "check": true, "artboardId": "c" })).await;
    assert_eq!(mistyped["pointer"], "/artboardId");

    let placeholder = with(logo("hint", "master-base")["layer"].take(), json!({ "role": "logo" }));
    assert_eq!(breaking(&agent, json!([{ "op": "add", "layer": placeholder }])).await, ["a", "b"]);
}

#[tokio::test]
async fn a_required_brand_asset_counts_however_it_is_placed_until_it_is_unmarked() {
    let studio = Studio::new().await;
    let file = studio.owner.upload(&studio.at("/files"), "image/svg+xml", PICTURE).await;
    let marking = studio.at(&format!("/files/{}/brand-asset", text(&file["id"])));
    let id = studio.owner.put(&marking, json!({ "name": "Logo" })).await.text_at("/id");
    let refused = save(&studio, "required-layer", json!({ "assets": [id, "brand/none"] })).await;
    assert_eq!(refused.text_at("/error/pointer"), "/houseRules/0/parameters/assets/1");
    save(&studio, "required-layer", json!({ "assets": [id] })).await.ok();

    let agent = studio.owner.invite(&studio.document, "editor").await;
    let is_broken = async || {
        let found = agent.call("find_layers", json!({ "check": true })).await;
        each(&found["warnings"])
            .any(|it| text(&it["message"]).contains(&format!("\"Logo\" ({id})")))
    };
    for image in [&id, text(&file["assetId"])] {
        let logo = json!({ "id": "logo", "$in": "slide", "x": 300, "y": 150, "w": 40, "h": 20, "image": image });
        breaking(&agent, json!([{ "op": "add", "layer": logo }])).await;
        assert!(!is_broken().await);
        assert_eq!(breaking(&agent, json!([{ "op": "remove", "id": "logo" }])).await, ["slide"]);
        assert!(is_broken().await);
    }
    studio.owner.delete(&marking).await;
    let added = json!([{ "op": "duplicate", "id": "slide", "newId": "copy" }]);
    assert_eq!(breaking(&agent, added).await, [""; 0]);
}

#[tokio::test]
async fn a_required_brand_asset_still_counts_after_an_export_and_an_import() {
    let studio = Studio::new().await;
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><metadata>Ours</metadata><circle r="20"/></svg>"#;
    let file = studio.owner.upload(&studio.at("/files"), "image/svg+xml", svg).await;
    let marking = studio.at(&format!("/files/{}/brand-asset", text(&file["id"])));
    let id = studio.owner.put(&marking, json!({ "name": "Logo" })).await.text_at("/id");
    save(&studio, "required-layer", json!({ "assets": [id] })).await.ok();
    let logo =
        json!({ "id": "logo", "$in": "slide", "x": 300, "y": 150, "w": 40, "h": 20, "image": id });
    let agent = studio.owner.invite(&studio.document, "editor").await;
    breaking(&agent, json!([{ "op": "add", "layer": logo }])).await;

    for format in ["easel", "json", "pptx"] {
        let file = export(&studio, &format!("/api/v1/sessions/{}", studio.document), format).await;
        let copy = import(&studio, &file.bytes).await.text_at("/id");
        let reader = studio.owner.invite(&copy, "viewer").await;
        let found = reader.call("find_layers", json!({ "check": true })).await;
        assert!(!found.to_string().contains("house-rule"), "{format}: {found}");
    }
}

#[tokio::test]
async fn a_token_that_has_gone_is_reported_on_the_layers_and_styles_that_name_it() {
    let studio = Studio::new().await;
    let agent = studio.owner.invite(&studio.document, "editor").await;
    let edit = json!({
        "layerOperations": [{ "op": "style", "id": "kicker", "set": { "fg": "{color.coral}" } }],
        "layerPatches": [
            { "id": "card", "set": { "bg": "{color.mint}" } },
            { "id": "title", "set": { "textStyle": "kicker" } },
        ],
    });
    agent.call("edit_layers", edit).await;
    let tokens = json!({ "color": { "navy": { "$type": "color", "$value": "#12304f" } } });
    studio.owner.put(&studio.at("/design-system"), json!({ "tokens": tokens })).await.ok();
    let found = agent.call("find_layers", json!({ "check": true })).await;
    let unknown = each(&found["warnings"]).filter(|it| it["code"] == "unknown-token");
    assert_eq!(unknown.map(|it| text(&it["layerId"])).collect::<Vec<_>>(), ["card", "title"]);
}
