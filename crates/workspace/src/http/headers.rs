//! Headers that every response carries unless its route chose otherwise.

use std::sync::LazyLock;

use axum::extract::State;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;

use crate::Workspace;

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// A pairing code names a port on the computer that shows the page.
const PAIRING_POLICY: &str = "; connect-src 'self' ws://127.0.0.1:*";

const DEFAULTS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "private, no-store"),
];

pub(crate) async fn protective_headers(
    State(workspace): State<Workspace>,
    mut response: Response,
) -> Response {
    static WITH_PAIRING: LazyLock<String> =
        LazyLock::new(|| [CONTENT_SECURITY_POLICY, PAIRING_POLICY].concat());
    let policy =
        if workspace.settings.live.pairing { &WITH_PAIRING } else { CONTENT_SECURITY_POLICY };
    for (name, value) in DEFAULTS.into_iter().chain([(header::CONTENT_SECURITY_POLICY, policy)]) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
