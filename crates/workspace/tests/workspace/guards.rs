use reqwest::Method;
use serde_json::json;

use crate::support::{Reply, TestApp};

#[tokio::test]
async fn another_sites_page_cannot_use_a_persons_cookie() {
    let app = TestApp::new().await;
    let member = app.member("Member").await;
    let foreign = [
        ("origin", "https://elsewhere.example"),
        ("origin", "http://127.0.0.1:1"),
        ("origin", "null"),
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
    ];
    for (name, value) in foreign {
        let reply =
            member.with_header(name, value).post("/api/v1/projects", json!({ "name": "A" })).await;
        assert_eq!(reply.refusal(), (403, "ORIGIN_REFUSED"), "{name}: {value}");
    }
    let ours = member.with_header("origin", &app.url);
    assert_eq!(ours.get("/api/v1/projects").await.ok(), json!({ "projects": [] }));
}

#[tokio::test]
async fn behind_a_proxy_only_the_public_host_and_loopback_are_answered() {
    let app =
        TestApp::with(|settings| settings.public_url = "https://easel.example".parse().unwrap())
            .await;
    let asking_for = |host| app.nobody().with_header("host", host);
    assert_eq!(asking_for("easel.example").get("/api/auth/config").await.status, 200);
    assert_eq!(asking_for("localhost:8790").get("/api/auth/config").await.status, 200);
    assert_eq!(
        asking_for("rebound.example").get("/api/auth/config").await.refusal(),
        (403, "HOST_REFUSED")
    );
    assert_eq!(asking_for("rebound.example").get("/").await.refusal(), (403, "HOST_REFUSED"));
    assert_eq!(asking_for("pod-7.internal").get("/healthz").await.status, 200);

    let member = app.member("Member").await;
    let signed_in = app.sign_in(&member.email, crate::support::PASSWORD).await;
    for attribute in ["HttpOnly", "SameSite=Lax", "Secure"] {
        assert!(signed_in.header("set-cookie").contains(attribute), "{attribute}");
    }
}

#[tokio::test]
async fn replies_are_private_and_carry_the_content_security_policy() {
    let app = TestApp::new().await;
    let reply = app.nobody().get("/api/v1/nothing").await;
    assert_eq!(reply.refusal(), (404, "NOT_FOUND"));
    assert_eq!(reply.header("cache-control"), "private, no-store");
    assert_eq!(reply.header("x-content-type-options"), "nosniff");
    assert!(reply.header("content-security-policy").starts_with("default-src 'self'"));
}

#[tokio::test]
async fn a_bad_body_gets_a_code_and_a_pointer() {
    let app = TestApp::new().await;
    let member = app.member("Member").await;
    let path = "/api/v1/projects";
    let as_json = member.with_header("content-type", "application/json");

    assert_eq!(member.send_bytes(Method::POST, path, "{}").await.refusal(), (415, "JSON_REQUIRED"));
    assert_eq!(
        as_json.send_bytes(Method::POST, path, "{\"name\":").await.refusal(),
        (400, "BAD_REQUEST")
    );
    let oversized = as_json.send_bytes(Method::POST, path, vec![b' '; 65 * 1024]).await;
    assert_eq!(oversized.refusal(), (413, "PAYLOAD_TOO_LARGE"));
    assert_eq!(
        Reply::to(member.request(Method::PUT, path)).await.refusal(),
        (405, "METHOD_NOT_ALLOWED")
    );
    for (body, pointer) in [
        (json!({ "name": " " }), "/name"),
        (json!({ "name": "two\nlines" }), "/name"),
        (json!({ "name": "A", "visibility": "public" }), "/visibility"),
        (json!({ "name": "A", "ownerId": "usr_x" }), "/ownerId"),
    ] {
        let reply = member.post(path, body).await;
        assert_eq!(reply.refusal(), (400, "INVALID_INPUT"));
        assert_eq!(reply.text_at("/error/pointer"), pointer);
    }
    assert_eq!(member.get(path).await.ok()["projects"], json!([]));
}

/// A route that forgot to say so would work on one server, and fail on two nodes out of three.
#[test]
fn every_route_that_opens_a_room_needs_its_document() {
    let for_any_node = easel_workspace::needs()
        .into_iter()
        .filter(|(_, need)| *need != easel_workspace::http::Need::Document)
        .filter_map(|(path, _)| Some(path.strip_prefix("/api/v1/sessions/{id}")?.to_owned()));
    let without_a_room =
        ["/agents", "/agents/{agentId}", "/import", "/oauth-consents", "/thumbnail"];
    assert_eq!(Vec::from_iter(for_any_node), without_a_room);
}
