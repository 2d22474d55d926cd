//! The local server against a desktop app that is not ours.

use easel_live::{LocalServer, Origins};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
    sync::mpsc,
};

use crate::support::*;

const TOKEN: &str = "0123456789abcdef0123456789abcdef";

/// Reports each method that it is asked, and forgets its agent once, at the first `document.find`.
async fn play_app(listener: TcpListener, asked: mpsc::UnboundedSender<Value>) {
    let mut has_forgotten = false;
    while let Ok((mut stream, _)) = listener.accept().await {
        let Ok(length) = stream.read_u32().await else { continue };
        let mut frame = vec![0; length as usize];
        stream.read_exact(&mut frame).await.unwrap();
        let frame: Value = serde_json::from_slice(&frame).unwrap();
        assert_eq!(frame["token"], TOKEN);
        let request = &frame["request"];
        asked.send(request["method"].clone()).unwrap();
        let mut reply = reply_to(request, DOCUMENT);
        if request["method"] == "document.find" && !std::mem::replace(&mut has_forgotten, true) {
            reply = json!({ "jsonrpc": "2.0", "id": request["id"], "error": { "code": -32001, "message": "Say hello." } });
        }
        stream.write_u32(reply.to_string().len() as u32).await.unwrap();
        stream.write_all(reply.to_string().as_bytes()).await.unwrap();
    }
}

#[tokio::test]
async fn the_app_is_preferred_and_greeted_again_when_it_forgets() {
    let folder = tempfile::tempdir().unwrap();
    let [absent, broken, file] =
        ["absent.json", "broken.json", "live.json"].map(|name| folder.path().join(name));
    let server = LocalServer::new(vec![absent, broken.clone(), file.clone()], Origins::default());
    std::fs::write(broken, "{").unwrap();
    assert_eq!(
        refusal(&local_tool(&server, "connect", json!({ "surface": "desktop" })).await),
        "no-desktop"
    );

    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let announcement = json!({ "port": listener.local_addr().unwrap().port(), "token": TOKEN, "pid": std::process::id(), "version": "1" });
    std::fs::write(file, announcement.to_string()).unwrap();
    let (report, mut asked) = mpsc::unbounded_channel();
    let app = tokio::spawn(play_app(listener, report));
    assert_eq!(
        local_tool(&server, "connect", json!({ "surface": "web" })).await["structuredContent"]["state"],
        "pairing"
    );
    assert_eq!(
        local_tool(&server, "connect", json!({})).await["structuredContent"]["surface"],
        "desktop"
    );
    assert_eq!(
        local_tool(&server, "find", json!({})).await["structuredContent"]["documentId"],
        DOCUMENT
    );
    assert_eq!(
        std::iter::from_fn(|| asked.try_recv().ok()).collect::<Vec<_>>(),
        ["hello", "document.find", "hello", "document.find"]
    );

    app.abort();
    app.await.ok();
    assert_eq!(
        local_tool(&server, "status", json!({})).await["structuredContent"]["state"],
        "idle"
    );
}
