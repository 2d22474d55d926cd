use std::net::SocketAddr;

use easel_access::{Clock, Timestamp};
use easel_live::{AgentRate, LiveOptions, LiveSettings, LocalServer};
use easel_mcp::ToolServer;
use futures_util::{SinkExt, StreamExt};
use reqwest::{RequestBuilder, Response};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async,
    tungstenite::{self, ClientRequestBuilder, Message},
};

pub const SITE: &str = "https://lolly.tools";
pub const DOCUMENT: &str = "doc:poster";

pub struct TestRelay {
    pub url: String,
    pub clock: Clock,
    client: reqwest::Client,
}

impl TestRelay {
    pub async fn start() -> Self {
        Self::with(LiveSettings { open_relay: true, ..LiveSettings::default() }, 0).await
    }

    pub async fn with(settings: LiveSettings, calls_a_second: u32) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let clock = Clock::manual(Timestamp::from_millis(0));
        let rate = AgentRate::new(calls_a_second);
        let options = LiveOptions {
            public_url: url.parse().unwrap(),
            grants: None,
            rate,
            clock: clock.clone(),
            settings,
        };
        let app =
            easel_live::relay_alone(options).into_make_service_with_connect_info::<SocketAddr>();
        tokio::spawn(axum::serve(listener, app).into_future());
        Self { url, clock, client: reqwest::Client::builder().no_proxy().build().unwrap() }
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        self.client.request(method.parse().unwrap(), format!("{}{path}", self.url))
    }

    pub fn minting(&self, document_id: &str, permission: &str) -> RequestBuilder {
        self.request("POST", "/live/invitations")
            .json(&json!({ "documentId": document_id, "permission": permission }))
    }

    /// The agent's token and the editor's.
    pub async fn mint(&self, document_id: &str, permission: &str) -> (String, String) {
        let minted = body(self.minting(document_id, permission).header("origin", SITE)).await;
        let text = |name: &str| minted[name].as_str().unwrap().to_owned();
        (text("token"), text("editorToken"))
    }

    pub async fn present(&self, editor_token: &str, origin: &str) -> Editor {
        let mut editor =
            Editor::open(&format!("{}/live/editor", self.url.replace("http", "ws")), origin)
                .await
                .unwrap();
        editor.send(json!({ "editorToken": editor_token })).await;
        editor
    }

    pub async fn attached(&self, document_id: &str, permission: &str) -> (String, Editor) {
        let (token, editor_token) = self.mint(document_id, permission).await;
        let mut editor = self.present(&editor_token, SITE).await;
        assert_eq!(
            editor.receive().await,
            json!({ "type": "attached", "documentId": document_id })
        );
        (token, editor)
    }

    /// An agent has joined, and the test plays the editor.
    pub async fn joined(&self) -> (String, Editor) {
        let (token, mut editor) = self.attached(DOCUMENT, "edit").await;
        tokio::join!(self.hello(&token, "Agent"), editor.answer_next(DOCUMENT));
        (token, editor)
    }

    /// The editor answers by itself.
    pub async fn invite(&self, document_id: &str, permission: &str) -> String {
        let (token, editor) = self.attached(document_id, permission).await;
        editor.keep_answering(document_id);
        token
    }

    pub fn invitation(&self, token: &str) -> String {
        format!("{}/live/invite#token={token}", self.url)
    }

    pub fn rpc_request(&self, token: &str, method: &str, params: Value) -> RequestBuilder {
        self.request("POST", "/live/rpc").bearer_auth(token).json(&message(method, params))
    }

    pub async fn rpc(&self, token: &str, method: &str, params: Value) -> Value {
        body(self.rpc_request(token, method, params)).await
    }

    pub async fn hello(&self, token: &str, name: &str) -> Value {
        self.rpc(token, "hello", json!({ "protocol": "live-v1", "client": name })).await
    }

    pub async fn is_live(&self, token: &str) -> bool {
        status(
            self.request("POST", "/live/mcp").bearer_auth(token).json(&message("ping", json!({}))),
        )
        .await
            == 200
    }

    pub async fn tool(&self, token: &str, verb: &str, arguments: Value) -> Value {
        body(self.request("POST", "/live/mcp").bearer_auth(token).json(&tool_call(verb, arguments)))
            .await["result"]
            .take()
    }

    pub async fn hosted_tool(&self, verb: &str, arguments: Value) -> Value {
        body(self.request("POST", "/api/mcp/agents").json(&tool_call(verb, arguments))).await["result"].take()
    }
}

pub fn message(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": "mine", "method": method, "params": params })
}

pub fn tool_call(verb: &str, arguments: Value) -> Value {
    message("tools/call", json!({ "name": format!("lolly_live_{verb}"), "arguments": arguments }))
}

pub async fn send(request: RequestBuilder) -> Response {
    request.send().await.unwrap()
}

pub async fn status(request: RequestBuilder) -> u16 {
    send(request).await.status().as_u16()
}

pub async fn body(request: RequestBuilder) -> Value {
    send(request).await.json().await.unwrap()
}

pub async fn local_tool(server: &LocalServer, verb: &str, arguments: Value) -> Value {
    json!(
        server
            .call(&format!("lolly_live_{verb}"), arguments.as_object().unwrap().clone(), None)
            .await
    )
}

pub fn text(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap()
}

/// The code in a tool's `<tool>: <code>: …`.
#[track_caller]
pub fn refusal(result: &Value) -> &str {
    assert_eq!(result["isError"], true, "{result}");
    text(result).split(": ").nth(1).unwrap()
}

/// What an editor with a red page and no layers replies. It shows each request's parameters as `asked`.
pub fn reply_to(request: &Value, document_id: &str) -> Value {
    let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 480"><rect width="640" height="480" fill="#c00"/></svg>"##;
    let result = match request["method"].as_str() {
        Some("look") => json!({ "svg": svg, "width": 640, "height": 480 }),
        _ => {
            json!({ "documentId": document_id, "tool": "design", "engine": "other 1", "asked": request["params"] })
        }
    };
    json!({ "jsonrpc": "2.0", "id": request["id"], "result": result })
}

pub struct Editor(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Editor {
    /// The error is the HTTP status of a refused upgrade.
    pub async fn open(url: &str, origin: &str) -> Result<Self, u16> {
        match connect_async(
            ClientRequestBuilder::new(url.parse().unwrap()).with_header("Origin", origin),
        )
        .await
        {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(tungstenite::Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub async fn send(&mut self, frame: impl ToString) {
        self.0.send(Message::text(frame.to_string())).await.unwrap();
    }

    /// The next frame, or `{closed, reason}`.
    pub async fn receive(&mut self) -> Value {
        loop {
            match self.0.next().await {
                Some(Ok(Message::Text(text))) => return text.parse().unwrap(),
                Some(Ok(Message::Close(Some(frame)))) => {
                    return json!({ "closed": u16::from(frame.code), "reason": frame.reason.as_str() });
                }
                Some(Ok(_)) => {}
                _ => return json!({ "closed": 1006 }),
            }
        }
    }

    /// Returns the request.
    pub async fn answer_next(&mut self, document_id: &str) -> Value {
        let request = self.receive().await;
        if request.get("closed").is_none() {
            self.send(reply_to(&request, document_id)).await;
        }
        request
    }

    pub fn keep_answering(mut self, document_id: &str) -> tokio::task::JoinHandle<()> {
        let document_id = document_id.to_owned();
        tokio::spawn(async move {
            while self.answer_next(&document_id).await.get("closed").is_none() {}
        })
    }
}
