//! Headers that every response carries unless its route chose otherwise.

use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;

use crate::Settings;

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// A pairing code names a port on the computer that shows the page.
const PAIRING_POLICY: &str = "; connect-src 'self' ws://127.0.0.1:*";

const DEFAULTS: [(HeaderName, HeaderValue); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    (header::REFERRER_POLICY, HeaderValue::from_static("same-origin")),
    (header::CACHE_CONTROL, HeaderValue::from_static("private, no-store")),
];

pub(crate) fn protective_headers<B>(
    settings: &Settings,
) -> impl Fn(Response<B>) -> Response<B> + Clone + use<B> {
    let pairing = if settings.live.pairing { PAIRING_POLICY } else { "" };
    let policy = HeaderValue::try_from([CONTENT_SECURITY_POLICY, pairing].concat())
        .expect("the policy is plain ASCII");
    move |mut response| {
        let policy = (header::CONTENT_SECURITY_POLICY, policy.clone());
        for (name, value) in DEFAULTS.into_iter().chain([policy]) {
            response.headers_mut().entry(name).or_insert(value);
        }
        response
    }
}
