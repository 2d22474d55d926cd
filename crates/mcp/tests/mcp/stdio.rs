use std::sync::Arc;

use easel_mcp::{MAX_MESSAGE_BYTES, serve_stdio};
use serde_json::{Value, json};

use crate::support::{Tools, echo, initialize, request, stateless};

/// The replies in the order of their ids, after the input has ended.
async fn converse(lines: &[String]) -> Vec<Value> {
    let mut output = Vec::new();
    serve_stdio(Arc::new(Tools), lines.join("\r\n").as_bytes(), &mut output).await.unwrap();
    let mut replies: Vec<Value> =
        String::from_utf8(output).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    replies.sort_by_key(|reply| reply["id"].as_u64());
    replies
}

#[tokio::test]
async fn every_version_is_served_and_names_its_client() {
    for version in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let replies = converse(&[initialize(version).to_string(), echo(2).to_string()]).await;
        assert_eq!(replies[0]["result"]["protocolVersion"], version);
        assert_eq!(replies[1]["result"]["structuredContent"]["client"]["name"], "claude-code");
    }
    let discover = stateless(request(1, "server/discover", json!({})));
    let replies = converse(&[discover.to_string(), stateless(echo(2)).to_string()]).await;
    assert_eq!(replies[0]["result"]["resultType"], "complete");
    assert_eq!(replies[1]["result"]["structuredContent"]["client"]["name"], "codex");
    assert_eq!(converse(&[json!([echo(1), echo(2)]).to_string()]).await[0][1]["id"], 2);
}

#[tokio::test]
async fn a_waiting_tool_holds_up_nothing_and_can_be_cancelled() {
    let cancel = json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": 1 } });
    let replies = converse(
        &[request(1, "tools/call", json!({ "name": "wait" })), echo(2), cancel]
            .map(|it| it.to_string()),
    )
    .await;
    assert_eq!(replies.len(), 1);
    assert_eq!(replies[0]["id"], 2);
}

#[tokio::test]
async fn a_broken_or_oversized_line_costs_only_itself() {
    let replies = converse(&[
        "{".into(),
        String::new(),
        "x".repeat(MAX_MESSAGE_BYTES + 1),
        echo(1).to_string(),
    ])
    .await;
    let codes: Vec<_> = replies.iter().map(|reply| reply["error"]["code"].as_i64()).collect();
    assert_eq!(codes, [Some(-32700), Some(-32600), None]);
}
