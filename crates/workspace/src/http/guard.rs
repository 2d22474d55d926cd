//! Keeps other sites' pages out: by the name they reach us under, and by where they come from.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::{ApiError, ApiResult};
use crate::Workspace;

pub(crate) const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// Refuses a host name that is not ours, which is how a page that rebinds its DNS would arrive.
pub(crate) async fn guard_host(
    State(workspace): State<Workspace>,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    let public_host = workspace.settings.public_url.host_str().unwrap_or_default();
    let is_ours =
        |host: Authority| is_loopback(&host) || host.host().eq_ignore_ascii_case(public_host);
    if !requested_host(request.headers()).is_some_and(is_ours) {
        let message = "This server does not answer to that host name. Start it with --public-url.";
        return Err(ApiError::new(StatusCode::FORBIDDEN, "HOST_REFUSED", message));
    }
    Ok(next.run(request).await)
}

/// Refuses what a page on another origin sends, a socket's handshake included.
pub(crate) async fn guard_origin(
    State(workspace): State<Workspace>,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    let headers = request.headers();
    let admitted = match headers.get(header::ORIGIN) {
        Some(origin) => {
            let is_local = |host| is_loopback(&host) && *origin == format!("http://{host}");
            *origin == workspace.origin() || requested_host(headers).is_some_and(is_local)
        }
        None => {
            let site = headers.get("sec-fetch-site");
            request.method().is_safe() || site.is_none_or(|site| site == "same-origin")
        }
    };
    if !admitted {
        let message = format!("Only pages from {} may call this server.", workspace.origin());
        return Err(ApiError::new(StatusCode::FORBIDDEN, "ORIGIN_REFUSED", message));
    }
    Ok(next.run(request).await)
}

fn requested_host(headers: &HeaderMap) -> Option<Authority> {
    Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()
}

fn is_loopback(host: &Authority) -> bool {
    LOOPBACK_HOSTS.iter().any(|name| host.host().eq_ignore_ascii_case(name))
}
