use axum::http::HeaderMap;
use easel_mcp::{HttpEnvelope, PROTOCOL_VERSIONS};
use serde_json::{Value, json};

use crate::support::{STATELESS, Tools, echo, initialize, request, stateless};

const VERSION: &str = "mcp-protocol-version";
const SESSION: &str = "mcp-session-id";

struct Answer {
    status: u16,
    session: Option<String>,
    body: Value,
}

fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
    pairs.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
}

async fn send(
    envelope: &HttpEnvelope,
    pairs: &[(&'static str, &str)],
    body: impl ToString,
) -> Answer {
    let response = envelope.answer(&Tools, &headers(pairs), body.to_string().as_bytes()).await;
    let session = response.headers().get(SESSION).map(|id| id.to_str().unwrap().to_owned());
    let status = response.status().as_u16();
    let bytes = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap();
    Answer { status, session, body: serde_json::from_slice(&bytes).unwrap_or_default() }
}

async fn post(pairs: &[(&'static str, &str)], body: impl ToString) -> Answer {
    send(&HttpEnvelope::default(), pairs, body).await
}

#[track_caller]
fn assert_refused(answer: Answer, status: u16, code: i32) {
    assert_eq!(
        (answer.status, &answer.body["error"]["code"]),
        (status, &json!(code)),
        "{}",
        answer.body
    );
}

#[tokio::test]
async fn each_2025_version_is_agreed_and_served_plainly() {
    for version in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let hello = post(&[], initialize(version)).await.body;
        assert_eq!(hello["result"]["protocolVersion"], version);
        assert_eq!(hello["result"]["instructions"], "Call echo.");
        let header = [(VERSION, version)];
        assert_eq!(post(&header, request(2, "ping", json!({}))).await.body["result"], json!({}));
        let result = &post(&header, echo(3)).await.body["result"];
        assert_eq!(result["structuredContent"]["arguments"], json!({ "n": 3 }));
        assert_eq!(result.get("resultType"), None);
        assert_refused(post(&header, request(4, "resources/list", json!({}))).await, 200, -32601);
    }
}

#[tokio::test]
async fn an_unknown_version_is_answered_in_initialize_and_refused_in_a_header() {
    assert_eq!(
        post(&[], initialize("2024-01-01")).await.body["result"]["protocolVersion"],
        "2025-11-25"
    );
    let refusal = post(&[(VERSION, "2024-01-01")], echo(1)).await;
    assert_eq!(
        refusal.body["error"]["data"],
        json!({ "supported": PROTOCOL_VERSIONS, "requested": "2024-01-01" })
    );
    assert_refused(refusal, 400, -32022);
}

#[tokio::test]
async fn a_notification_is_accepted_and_not_run() {
    let answer = post(
        &[],
        json!({ "jsonrpc": "2.0", "method": "tools/call", "params": { "name": "wait" } }),
    )
    .await;
    assert_eq!((answer.status, answer.body), (202, Value::Null));
}

#[tokio::test]
async fn only_the_oldest_version_has_batches() {
    let batch =
        json!([echo(1), { "jsonrpc": "2.0", "method": "notifications/initialized" }, 7, echo(2)]);
    for header in [&[][..], &[(VERSION, "2025-03-26")]] {
        let replies = post(header, &batch).await.body;
        let ids: Vec<_> =
            replies.as_array().unwrap().iter().map(|reply| reply["id"].clone()).collect();
        assert_eq!(ids, [json!(1), Value::Null, json!(2)]);
    }
    for version in ["2025-06-18", "2025-11-25", STATELESS] {
        assert_refused(post(&[(VERSION, version)], &batch).await, 400, -32600);
    }
}

#[tokio::test]
async fn the_stateless_version_discovers_lists_and_calls() {
    let ask = async |method| {
        post(
            &[(VERSION, STATELESS), ("mcp-method", method)],
            stateless(request(1, method, json!({}))),
        )
        .await
    };
    assert_eq!(
        ask("server/discover").await.body["result"]["supportedVersions"],
        json!(PROTOCOL_VERSIONS)
    );
    let list = ask("tools/list").await;
    assert_eq!(list.session, None);
    assert_eq!(list.body["result"]["cacheScope"], "private");
    assert_eq!(list.body["result"]["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "tools");
    for gone in ["initialize", "ping", "resources/list"] {
        assert_refused(ask(gone).await, 404, -32601);
    }
    for name in ["echo", "=?base64?ZWNobw==?="] {
        let call = post(
            &[(VERSION, STATELESS), ("mcp-method", "tools/call"), ("mcp-name", name)],
            stateless(echo(1)),
        )
        .await;
        assert_eq!(call.body["result"]["resultType"], "complete");
        assert_eq!(call.body["result"]["structuredContent"]["client"]["name"], "codex");
    }
}

#[tokio::test]
async fn stateless_headers_must_mirror_the_body() {
    let right = [(VERSION, STATELESS), ("mcp-method", "tools/call"), ("mcp-name", "echo")];
    for (index, other) in ["2025-11-25", "tools/list", "wait"].into_iter().enumerate() {
        let mut wrong = right.to_vec();
        wrong[index].1 = other;
        assert_refused(post(&wrong, stateless(echo(1))).await, 400, -32020);
        wrong.remove(index);
        assert_refused(post(&wrong, stateless(echo(1))).await, 400, -32020);
    }
    assert_refused(post(&right, echo(1)).await, 400, -32602);
}

#[tokio::test]
async fn a_session_labels_calls_of_its_own_credential_until_it_is_ended() {
    let envelope = HttpEnvelope::default();
    let id = send(&envelope, &[("authorization", "Bearer one")], initialize("2025-11-25"))
        .await
        .session
        .unwrap();
    let caller =
        |answer: Answer| answer.body["result"]["structuredContent"]["client"]["name"].clone();
    let own = [("authorization", "Bearer one"), (SESSION, &id)];
    assert_eq!(
        caller(post(&own, echo(2)).await),
        "claude-code",
        "another process reads the same id"
    );
    assert_eq!(
        caller(post(&[("authorization", "Bearer two"), (SESSION, &id)], echo(2)).await),
        Value::Null
    );

    envelope.end_session(&headers(&own));
    assert_eq!(send(&envelope, &own, echo(3)).await.status, 404);
    assert_eq!(send(&envelope, &own[..1], echo(3)).await.status, 200);
}

#[tokio::test]
async fn whatever_is_not_a_request_is_refused_with_a_reason() {
    assert_refused(post(&[], "{\"jsonrpc\":").await, 400, -32700);
    for message in [
        "null",
        "[]",
        "7",
        r#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#,
        r#"{"jsonrpc":"2.0","id":1,"result":{}}"#,
    ] {
        assert_refused(post(&[], message).await, 400, -32600);
    }
    for params in [
        json!(7),
        json!([]),
        json!({ "name": "nothing" }),
        json!({ "name": "echo", "arguments": [] }),
    ] {
        assert_refused(post(&[], request(1, "tools/call", params)).await, 200, -32602);
    }
}
