use easel_live::{LocalServer, Origins};
use serde_json::{Value, json};

use crate::support::*;

fn local_server() -> LocalServer {
    LocalServer::new(vec![], Origins::default())
}

async fn state(server: &LocalServer, wait: u32) -> Value {
    local_tool(server, "status", json!({ "wait": wait })).await["structuredContent"].take()
}

/// The listener's address, and the rest of the code.
async fn open_pairing(server: &LocalServer) -> (String, String) {
    let status = local_tool(server, "connect", json!({ "client": "Local agent" })).await;
    let (port, secret) =
        status["structuredContent"]["code"].as_str().unwrap().split_once('-').unwrap();
    (format!("ws://127.0.0.1:{port}"), secret.to_owned())
}

async fn type_code(url: &str, secret: &str) -> (Editor, Value) {
    let mut editor = Editor::open(url, SITE).await.unwrap();
    editor.send(json!({ "pair": secret })).await;
    let answer = editor.receive().await;
    (editor, answer)
}

#[tokio::test]
async fn an_invitation_is_given_once_and_ends_when_another_takes_its_place() {
    let (relay, server) = (TestRelay::start().await, local_server());
    let (first, second) =
        (relay.invite(DOCUMENT, "edit").await, relay.invite("doc:other", "edit").await);
    let connect = async |token: &str| {
        local_tool(&server, "connect", json!({ "invitation": relay.invitation(token) })).await
    };
    assert_eq!(refusal(&local_tool(&server, "document", json!({})).await), "not-connected");
    connect(&first).await;
    connect(&first).await;
    assert_eq!(refusal(&connect(&"x".repeat(43)).await), "invitation-ended");
    assert_eq!(
        local_tool(&server, "document", json!({})).await["structuredContent"]["documentId"],
        DOCUMENT
    );

    connect(&second).await;
    assert!(!relay.is_live(&first).await);
    assert_eq!(state(&server, 0).await["editor"]["documentId"], "doc:other");
    relay.tool(&second, "disconnect", json!({})).await;
    let ended = state(&server, 0).await;
    assert_eq!(ended["state"], "idle");
    assert!(ended["ended"].is_string());
}

#[tokio::test]
async fn a_code_works_once_however_it_is_typed() {
    let server = local_server();
    let (url, secret) = open_pairing(&server).await;
    assert_eq!(state(&server, 0).await["state"], "pairing");
    assert_eq!(Editor::open(&url, "https://other.example").await.err(), Some(403));
    let mut answering = None;
    let (paired, ()) = tokio::join!(state(&server, 120), async {
        let (editor, answer) =
            type_code(&url, &secret.to_lowercase().replace('0', "o").replace('1', "l")).await;
        assert_eq!(answer, json!({ "paired": true }));
        answering = Some(editor.keep_answering(DOCUMENT));
    });
    assert_eq!(
        paired["editor"]["asked"],
        json!({ "protocol": "live-v1", "client": "Local agent" })
    );
    assert_eq!(Editor::open(&url, SITE).await.err(), Some(409));
    assert_eq!(
        local_tool(&server, "find", json!({})).await["structuredContent"]["asked"],
        json!({ "documentId": DOCUMENT })
    );

    local_tool(&server, "disconnect", json!({})).await;
    answering.unwrap().await.unwrap();
}

#[tokio::test]
async fn three_wrong_codes_end_the_pairing_also_for_a_socket_that_was_open_already() {
    let server = local_server();
    let (url, secret) = open_pairing(&server).await;
    let mut early = Editor::open(&url, SITE).await.unwrap();
    for _ in 0..3 {
        assert_eq!(state(&server, 0).await["state"], "pairing");
        assert_eq!(
            type_code(&url, "UUUUUUUU").await.1,
            json!({ "closed": 1008, "reason": "Wrong code" })
        );
    }
    early.send(json!({ "pair": secret })).await;
    assert_eq!(early.receive().await["closed"], 1008);
    assert_eq!(state(&server, 120).await["state"], "idle");
}

#[tokio::test]
async fn closing_the_editor_ends_a_pairing() {
    let server = local_server();
    let (url, secret) = open_pairing(&server).await;
    let (mut editor, _) = type_code(&url, &secret).await;
    editor.answer_next(DOCUMENT).await;
    assert_eq!(state(&server, 120).await["state"], "connected");
    drop(editor);
    assert_eq!(refusal(&local_tool(&server, "find", json!({})).await), "invitation-ended");
    assert_eq!(state(&server, 0).await["state"], "idle");
}
