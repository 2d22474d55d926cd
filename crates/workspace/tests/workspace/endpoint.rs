//! `/api/workspace/mcp` itself: who gets in, and what they are offered.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

fn ping() -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" })
}

#[tokio::test]
async fn only_a_live_key_from_our_own_origin_gets_in() {
    let studio = Studio::new().await;
    let agent = studio.owner.invite(&studio.document, "editor").await;
    let with_authorization = |value: &str| studio.app.nobody().with_header("authorization", value);
    for client in [
        studio.owner.client.clone(),
        with_authorization("Bearer lwa_wrong"),
        with_authorization(&format!("Basic {}", agent.secret)),
    ] {
        for reply in
            [client.post(MCP, ping()).await, client.get(MCP).await, client.delete(MCP).await]
        {
            assert_eq!(reply.refusal(), (401, "AGENT_REVOKED"));
            assert!(reply.header("www-authenticate").starts_with(r#"Bearer realm="Lolly agents""#));
        }
    }
    let from =
        async |origin: &str| agent.client.with_header("origin", origin).post(MCP, ping()).await;
    assert_eq!(from("https://elsewhere.example").await.refusal(), (403, "ORIGIN_REFUSED"));
    assert_eq!(from(&studio.app.url).await.ok()["result"], json!({}));
    assert_eq!(agent.client.post("/live/mcp", ping()).await.status, 401);
}

#[tokio::test]
async fn it_answers_three_protocol_versions_in_json_and_offers_no_stream() {
    let studio = Studio::new().await;
    let agent = studio.owner.invite(&studio.document, "viewer").await;
    for version in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let reply = agent.rpc("initialize", json!({ "protocolVersion": version })).await;
        assert_eq!(
            (reply.header("content-type"), &*reply.text_at("/result/protocolVersion")),
            ("application/json", version)
        );
        assert_eq!(
            agent
                .client
                .with_header("mcp-protocol-version", version)
                .post(MCP, ping())
                .await
                .status,
            200
        );
    }
    assert_eq!(
        agent
            .client
            .with_header("mcp-protocol-version", "1999-01-01")
            .post(MCP, ping())
            .await
            .status,
        400
    );
    let stream = agent.client.with_header("accept", "text/event-stream").get(MCP).await;
    assert_eq!((stream.status, stream.header("allow")), (405, "POST, DELETE"));
    assert_eq!(agent.rpc("resources/list", json!({})).await.json["error"]["code"], -32601);
}

#[tokio::test]
async fn size_type_and_rate_are_bounded() {
    let studio = Studio::with(|settings| settings.agent_rate = 1).await;
    let (agent, other) = (
        studio.owner.invite(&studio.document, "viewer").await,
        studio.owner.invite(&studio.document, "viewer").await,
    );
    let as_json = agent.client.with_header("content-type", "application/json");
    assert_eq!(
        agent.client.send_bytes(Method::POST, MCP, ping().to_string()).await.refusal(),
        (415, "JSON_REQUIRED")
    );
    assert_eq!(as_json.send_bytes(Method::POST, MCP, "{").await.status, 400);
    assert_eq!(as_json.send_bytes(Method::POST, MCP, vec![b' '; 4 * MIB + 1]).await.status, 413);

    let burst =
        futures_util::future::join_all((0..40).map(|_| agent.client.post(MCP, ping()))).await;
    let limited = burst.iter().find(|reply| reply.status != 200).unwrap();
    assert_eq!(
        (limited.refusal(), limited.header("retry-after")),
        ((429, "AGENT_RATE_LIMIT"), "1")
    );
    assert_eq!(other.ping().await, 200);
}

#[tokio::test]
async fn the_schemas_admit_a_data_operation_and_icons_are_found_by_tool_and_by_route() {
    let studio = Studio::new().await;
    let agent = studio.owner.invite(&studio.document, "editor").await;
    let operations = json!([
        { "op": "add", "layer": { "id": "t", "data": "A,B\nx,1\ny,2\nz,3" } },
        { "op": "data", "id": "t", "removeRows": [1, "y"], "set": [{ "row": "z", "column": 1, "value": 4 }] },
    ]);
    agent.call("edit_layers", json!({ "layerOperations": operations })).await;
    let found = agent.call("find_layers", json!({ "ids": ["t"], "fields": ["data"] })).await;
    assert_eq!(found["rows"][0]["data"], json!([["A", "B"], ["z", 4]]));

    assert_eq!(
        agent.call("find_layers", json!({ "icons": "Rockets" })).await["icons"][0],
        "rocket"
    );
    let page = studio.owner.get("/api/v1/icons?q=rocket&limit=1").await.ok();
    assert_eq!((&page["icons"][0]["name"], &page["icons"][1]), (&json!("rocket"), &Value::Null));
}

fn assert_flat(schema: &Value) {
    let Some(members) = schema.as_object() else { return };
    for keyword in ["$ref", "$defs", "oneOf", "anyOf", "allOf", "format"] {
        assert!(!members.contains_key(keyword), "{keyword} in {schema}");
    }
    assert!(
        schema["type"] != "array" || !schema["items"]["type"].is_null(),
        "untyped items in {schema}"
    );
    assert_flat(&schema["items"]);
    schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(|properties| properties.values())
        .for_each(assert_flat);
}

#[tokio::test]
async fn schemas_are_flat_and_closed_and_annotations_are_true() {
    let studio = Studio::new().await;
    let tools = studio.owner.invite(&studio.project, "editor").await.tools().await;
    for tool in &tools {
        assert_holds(
            &tool["inputSchema"],
            json!({ "type": "object", "additionalProperties": false }),
        );
        assert_flat(&tool["inputSchema"]);
    }
    let with_hint = |hint: &str, value: bool| -> Vec<&str> {
        tools
            .iter()
            .filter(|tool| tool["annotations"][hint] == value)
            .map(|tool| text(&tool["name"]))
            .collect()
    };
    assert_eq!(
        with_hint("destructiveHint", true),
        ["apply_document_ops", "edit_layers", "undo_edit"]
    );
    assert_eq!(
        with_hint("idempotentHint", false),
        ["create_folder", "begin_asset_upload", "edit_layers", "undo_edit"]
    );
}

#[tokio::test]
async fn arguments_may_come_as_strings_and_a_misspelt_one_is_named() {
    let studio = Studio::new().await;
    let agent = studio.owner.invite(&studio.document, "editor").await;
    let quoted = json!({ "batchId": "b", "expectedRevision": "1", "ops": json!([move_to("card", 5)]).to_string(), "includeState": null });
    assert_eq!(agent.call("apply_document_ops", quoted).await["durableRevision"], 2);
    assert_eq!(
        agent.call("apply_document_ops", batch("b", 1, &[move_to("card", 5)])).await["replayed"],
        true
    );

    let failure = agent.failure("read_document", json!({ "artbordId": "slide" })).await;
    assert_holds(&failure, json!({ "code": "INVALID_INPUT", "pointer": "/artbordId" }));
    assert!(text(&failure["message"]).contains("artboardId"));
}
