//! The relay as a server of its own, with no workspace around it.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{StatusCode, header},
    middleware::{self, Next},
    response::Response,
    routing::get,
};
use serde_json::json;
use url::Url;

use super::{LiveOptions, guard::Refused, router};
use crate::origins::is_loopback;

pub fn relay_alone(options: LiveOptions) -> Router {
    let public_url = Arc::new(options.public_url.clone());
    router(options)
        .layer(middleware::from_fn_with_state(public_url, own_hosts_only))
        // After the host guard, because a load balancer asks by address.
        .route("/healthz", get(async || Json(json!({ "service": "lolly-live", "status": "ok" }))))
}

async fn own_hosts_only(
    State(public_url): State<Arc<Url>>,
    request: Request,
    next: Next,
) -> Result<Response, Refused> {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    let asked = host.and_then(|host| Url::parse(&format!("http://{host}")).ok());
    if !asked.is_some_and(|asked| is_loopback(&asked) || asked.host() == public_url.host()) {
        let message = "This relay does not answer to that host name. Start it with --public-url.";
        return Err(Refused::new(StatusCode::FORBIDDEN, "host-refused", message));
    }
    Ok(next.run(request).await)
}
