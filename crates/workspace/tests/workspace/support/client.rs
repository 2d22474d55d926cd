//! Calls over HTTP, and what comes back.

use bytes::Bytes;
use reqwest::header::{self, HeaderMap, HeaderName};
use reqwest::{Method, RequestBuilder};
use serde_json::Value;

/// Sends the same headers with every request, and follows no redirect.
#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub headers: HeaderMap,
    http: reqwest::Client,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Bytes,
    /// Null unless the body is JSON.
    pub json: Value,
}

impl Client {
    pub fn new(url: &str) -> Self {
        let http = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .tls_built_in_root_certs(false)
            .pool_max_idle_per_host(0)
            .no_proxy();
        Self { url: url.to_owned(), headers: HeaderMap::new(), http: http.build().unwrap() }
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.insert(HeaderName::from_static(name), value.parse().unwrap());
        client
    }

    pub fn with_cookies_of(&self, reply: &Reply) -> Self {
        let lines = reply.headers.get_all(header::SET_COOKIE).into_iter();
        let pairs: Vec<_> =
            lines.filter_map(|line| line.to_str().ok()?.split(';').next()).collect();
        assert!(!pairs.is_empty(), "no cookie in {reply:?}");
        self.with_header("cookie", &pairs.join("; "))
    }

    /// `target` is a path, or a whole URL.
    pub fn request(&self, method: Method, target: &str) -> RequestBuilder {
        let base = if target.starts_with('/') { self.url.as_str() } else { "" };
        self.http.request(method, format!("{base}{target}")).headers(self.headers.clone())
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path)).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::DELETE, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::PUT, path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::PATCH, path).json(&body)).await
    }

    pub async fn send_bytes(&self, method: Method, path: &str, body: impl Into<Bytes>) -> Reply {
        Reply::to(self.request(method, path).body(body.into())).await
    }
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let bytes = response.bytes().await.unwrap();
        Self { status, headers, json: serde_json::from_slice(&bytes).unwrap_or_default(), bytes }
    }

    /// The body of a success.
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.json);
        self.json
    }

    #[track_caller]
    pub fn text_at(&self, pointer: &str) -> String {
        let text = self.json.pointer(pointer).and_then(Value::as_str);
        text.unwrap_or_else(|| panic!("no text at {pointer} in {}", self.json)).to_owned()
    }

    /// The status, and the error's code if there is one.
    pub fn refusal(&self) -> (u16, &str) {
        (self.status, self.json["error"]["code"].as_str().unwrap_or_default())
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
