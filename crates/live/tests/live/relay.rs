use std::time::Duration;

use easel_live::{LiveSettings, Origins};
use futures_util::{SinkExt, StreamExt, stream::FuturesUnordered};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

fn code(reply: &Value) -> i64 {
    reply["error"]["code"].as_i64().unwrap_or_else(|| panic!("no error in {reply}"))
}

#[tokio::test]
async fn minting_needs_an_admitted_origin_and_a_well_formed_request() {
    let origins =
        Origins::default().with(["https://studio.example/", "https://other.example/with/a/path"]);
    let relay =
        TestRelay::with(LiveSettings { open_relay: true, origins, ..LiveSettings::default() }, 0)
            .await;
    assert_eq!(status(relay.minting(DOCUMENT, "edit")).await, 403);
    for (origin, expected) in [
        (SITE, 201),
        ("https://studio.example", 201),
        ("http://localhost:5173", 201),
        ("https://other.example", 403),
        ("null", 403),
    ] {
        assert_eq!(
            status(relay.minting(DOCUMENT, "edit").header("origin", origin)).await,
            expected,
            "{origin}"
        );
    }
    for (id, permission) in
        [("poster", "edit"), ("doc:", "edit"), ("doc:a b", "read"), (DOCUMENT, "own")]
    {
        assert_eq!(
            status(relay.minting(id, permission).header("origin", SITE)).await,
            400,
            "{id} {permission}"
        );
    }
    assert_eq!(status(relay.minting(&"x".repeat(9000), "edit").header("origin", SITE)).await, 413);
}

#[tokio::test]
async fn a_server_mints_for_other_editors_only_when_told_to() {
    let relay = TestRelay::with(LiveSettings::default(), 0).await;
    assert_eq!(
        body(relay.minting(DOCUMENT, "edit").header("origin", SITE)).await["code"],
        "relay-closed"
    );
}

#[tokio::test]
async fn an_address_mints_ten_a_minute_and_only_a_trusted_proxy_names_another() {
    for (trusted_proxies, from_elsewhere) in [(vec![], 429), (vec![[127, 0, 0, 1].into()], 201)] {
        let relay = TestRelay::with(
            LiveSettings { open_relay: true, trusted_proxies, ..LiveSettings::default() },
            0,
        )
        .await;
        let mint = |hops: String| {
            relay.minting(DOCUMENT, "edit").header("origin", SITE).header("x-forwarded-for", hops)
        };
        for claimed in 0..10 {
            assert_eq!(status(mint(format!("198.51.100.{claimed}, 192.0.2.1"))).await, 201);
        }
        assert_eq!(send(mint("192.0.2.1".into())).await.headers()["retry-after"], "60");
        assert_eq!(status(mint("192.0.2.2".into())).await, from_elsewhere);
    }
}

#[tokio::test]
async fn requests_are_checked_before_they_are_read() {
    let relay = TestRelay::start().await;
    let token = relay.invite(DOCUMENT, "edit").await;
    for path in ["/live/rpc", "/live/mcp"] {
        let post = || relay.request("POST", path).json(&json!({}));
        let preflight = send(relay.request("OPTIONS", path).header("origin", SITE)).await;
        assert_eq!(
            (
                preflight.status().as_u16(),
                preflight.headers()["access-control-allow-origin"].to_str().unwrap()
            ),
            (204, SITE)
        );
        assert_eq!(
            status(post().bearer_auth(&token).header("origin", "https://other.example")).await,
            403
        );
        assert_eq!(status(post().bearer_auth(&token).header("host", "other.example")).await, 403);
        assert_eq!(status(relay.request("GET", path)).await, 405);
        assert_eq!(status(relay.request("POST", path).body("{}")).await, 415);
        assert_eq!(status(post()).await, 401);
        assert_eq!(status(post().bearer_auth("x".repeat(43))).await, 401);
        assert_eq!(status(post().bearer_auth(&token).json(&"x".repeat(4 << 20))).await, 413);
    }
    assert_eq!(body(relay.request("GET", "/healthz")).await["status"], "ok");
    let record = body(relay.request("GET", "/.well-known/lolly.json")).await;
    assert_eq!(record["mcp"]["collaboration"]["relay"], format!("{}/live", relay.url));
}

#[tokio::test]
async fn the_editors_token_works_once_from_its_own_origin_and_neither_token_does_the_others_job() {
    let relay = TestRelay::start().await;
    let (token, editor_token) = relay.mint(DOCUMENT, "edit").await;
    let url = format!("{}/live/editor", relay.url.replace("http", "ws"));
    assert_eq!(Editor::open(&url, "https://other.example").await.err(), Some(403));
    assert!(!relay.is_live(&editor_token).await);
    assert_eq!(code(&relay.hello(&token, "Agent").await), -32001);
    assert_eq!(relay.present(&token, SITE).await.receive().await["closed"], 1008);
    assert_eq!(
        relay.present(&editor_token, "https://lolly.ing").await.receive().await["closed"],
        1008
    );

    let mut editor = relay.present(&editor_token, SITE).await;
    assert_eq!(editor.receive().await["type"], "attached");
    assert_eq!(relay.present(&editor_token, SITE).await.receive().await["closed"], 1008);
    assert!(relay.is_live(&token).await);
}

#[tokio::test]
async fn a_request_is_renumbered_and_bound_to_its_document() {
    let relay = TestRelay::start().await;
    let (token, mut editor) = relay.joined().await;
    let (reply, request) = tokio::join!(
        relay.rpc(&token, "document.get", json!({ "limit": 2 })),
        editor.answer_next(DOCUMENT)
    );
    let params = json!({ "limit": 2, "documentId": DOCUMENT });
    assert_eq!(
        request,
        json!({ "jsonrpc": "2.0", "id": 2, "method": "document.get", "params": params })
    );
    assert_eq!(reply["id"], "mine");
    for other in [json!("doc:other"), Value::Null] {
        assert_eq!(
            code(&relay.rpc(&token, "document.get", json!({ "documentId": other })).await),
            -32002
        );
    }
}

#[tokio::test]
async fn one_agent_joins_under_one_name_and_a_reader_cannot_write() {
    let relay = TestRelay::start().await;
    let token = relay.invite(DOCUMENT, "read").await;
    assert_eq!(code(&relay.rpc(&token, "document.get", json!({})).await), -32001);
    assert_eq!(code(&relay.rpc(&token, "hello", json!({ "protocol": "live-v0" })).await), -32602);
    assert_eq!(code(&relay.hello(&token, "Two\nlines").await), -32602);
    assert_eq!(code(&relay.rpc(&token, "files.read", json!({})).await), -32601);
    for _ in 0..2 {
        assert_eq!(relay.hello(&token, "First").await["result"]["documentId"], DOCUMENT);
    }
    assert_eq!(code(&relay.hello(&token, "Second").await), -32002);
    for write in ["document.apply", "history.undo"] {
        assert_eq!(code(&relay.rpc(&token, write, json!({})).await), -32002);
    }
}

#[tokio::test]
async fn an_editor_that_has_another_document_open_ends_the_invitation() {
    let relay = TestRelay::start().await;
    let (token, mut editor) = relay.attached(DOCUMENT, "edit").await;
    let (reply, _) = tokio::join!(relay.hello(&token, "Agent"), editor.answer_next("doc:other"));
    assert_eq!(code(&reply), -32002);
    assert!(!relay.is_live(&token).await);
}

#[tokio::test]
async fn text_cut_inside_a_surrogate_pair_passes_unchanged() {
    let relay = TestRelay::start().await;
    let (token, mut editor) = relay.joined().await;
    let result = r#"{"rows":[{"text":"cut \ud83d", "x":1.0e2}]}"#;
    let calls = [
        relay.rpc_request(&token, "document.get", json!({})),
        relay
            .request("POST", "/live/mcp")
            .bearer_auth(&token)
            .json(&tool_call("document", json!({}))),
    ];
    for call in calls {
        let (response, ()) = tokio::join!(send(call), async {
            let id = editor.receive().await["id"].take();
            editor.send(format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#)).await;
        });
        assert!(response.text().await.unwrap().contains(result));
    }
    let (refused, ()) = tokio::join!(relay.tool(&token, "undo", json!({})), async {
        let id = editor.receive().await["id"].take();
        editor.send(format!(r#"{{"jsonrpc":"2.0","id":{id},"error":{{"code":-32004,"message":"\\ud83d \ud83d\ude00 \ud83d"}}}}"#)).await;
    });
    assert_eq!(text(&refused), "lolly_live_undo: nothing-to-undo: \\ud83d 😀 \u{fffd}");
}

#[tokio::test]
async fn an_editors_error_keeps_its_number_its_name_and_its_details() {
    let relay = TestRelay::start().await;
    let (token, mut editor) = relay.joined().await;
    for name in ["out-of-ink", "stale-revision"] {
        let data = json!({ "tray": 2, "code": name, "pointer": "/ids" });
        let error = json!({ "code": -31000, "message": "No.", "data": data });
        let call = body(relay.rpc_request(&token, "document.get", json!({})));
        let (reply, ()) = tokio::join!(call, async {
            let id = editor.receive().await["id"].take();
            editor.send(json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string()).await;
        });
        assert_eq!(reply["error"], error);
    }
}

#[tokio::test]
async fn no_frame_from_one_editor_disturbs_another() {
    let relay = TestRelay::start().await;
    let bystander = relay.invite("doc:other", "edit").await;
    relay.hello(&bystander, "Agent").await;
    let (token, mut editor) = relay.joined().await;
    for frame in [
        "null",
        "[]",
        "7",
        r#"{"jsonrpc":"2.0","id":2,"result":{}}"#,
        r#"{"jsonrpc":"2.0","id":{}}"#,
    ] {
        editor.send(frame).await;
    }
    assert!(relay.is_live(&token).await);
    editor.send("not JSON").await;
    assert_eq!(editor.receive().await["closed"], 1000);
    assert!(!relay.is_live(&token).await);

    let (_, mut editor) = relay.joined().await;
    editor.0.send(Message::binary(vec![b' '; (16 << 20) + 1])).await.ok();
    assert_ne!(editor.receive().await.get("closed"), None);
    assert_eq!(
        relay.rpc(&bystander, "document.get", json!({})).await["result"]["documentId"],
        "doc:other"
    );
}

#[tokio::test]
async fn a_silent_editor_holds_64_requests_and_its_closing_answers_them_all() {
    let relay = TestRelay::start().await;
    let (token, editor) = relay.joined().await;
    let mut calls: FuturesUnordered<_> =
        (0..65).map(|_| relay.rpc(&token, "document.get", json!({}))).collect();
    assert_eq!(code(&calls.next().await.unwrap()), -32003);
    drop(editor);
    assert_eq!(calls.map(|reply| code(&reply)).collect::<Vec<_>>().await, [-32001; 64]);
    assert!(!relay.is_live(&token).await);
}

#[tokio::test]
async fn a_request_that_would_outgrow_a_frame_is_refused_and_the_editor_stays() {
    let relay = TestRelay::start().await;
    let (token, _editor) = relay.joined().await;
    let room = (4 << 20) - message("document.apply", json!({ "label": "" })).to_string().len();
    assert_eq!(
        code(&relay.rpc(&token, "document.apply", json!({ "label": "x".repeat(room) })).await),
        -32003
    );
    assert!(relay.is_live(&token).await);
}

#[tokio::test]
async fn requests_renew_an_invitation_and_refusals_do_not() {
    let relay = TestRelay::start().await;
    let (unused, token) =
        (relay.invite(DOCUMENT, "edit").await, relay.invite(DOCUMENT, "read").await);
    relay.clock.advance(Duration::from_mins(9));
    relay.hello(&token, "Agent").await;
    relay.clock.advance(Duration::from_mins(1));
    assert!(!relay.is_live(&unused).await);

    relay.clock.advance(Duration::from_mins(28));
    relay.rpc(&token, "document.get", json!({})).await;
    relay.clock.advance(Duration::from_mins(29));
    assert_eq!(code(&relay.rpc(&token, "document.apply", json!({})).await), -32002);
    relay.clock.advance(Duration::from_mins(1));
    assert!(!relay.is_live(&token).await);
}

#[tokio::test]
async fn the_rate_is_counted_for_each_invitation() {
    let relay =
        TestRelay::with(LiveSettings { open_relay: true, ..LiveSettings::default() }, 1).await;
    let (hasty, calm) =
        (relay.invite(DOCUMENT, "edit").await, relay.invite(DOCUMENT, "edit").await);
    let calls = (0..40).map(|_| send(relay.rpc_request(&hasty, "look", json!({}))));
    let responses = futures_util::future::join_all(calls).await;
    let refused = responses.iter().find(|response| response.status() == 429).unwrap();
    assert_eq!(refused.headers()["retry-after"], "1");
    assert!(relay.is_live(&calm).await);
}

#[tokio::test]
async fn a_pictures_bytes_are_refused_with_what_to_do_instead() {
    let relay = TestRelay::start().await;
    let (token, _editor) = relay.joined().await;
    let sending = relay.request("POST", "/live/pictures").bearer_auth(token).body(vec![0; 2 << 20]);
    let reply = sending.send().await.unwrap();
    assert_eq!(reply.status(), 403);
    assert!(reply.text().await.unwrap().contains("data URI"));
}
