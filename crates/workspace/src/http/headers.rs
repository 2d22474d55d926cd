//! Headers that every response carries unless its route chose otherwise.

use std::sync::LazyLock;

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
    static WITH_PAIRING: LazyLock<HeaderValue> = LazyLock::new(|| {
        let policy = [CONTENT_SECURITY_POLICY, PAIRING_POLICY].concat();
        HeaderValue::from_static(policy.leak())
    });
    let pairs = settings.live.pairing;
    move |mut response| {
        let alone = const { HeaderValue::from_static(CONTENT_SECURITY_POLICY) };
        let policy = if pairs { WITH_PAIRING.clone() } else { alone };
        for (name, value) in DEFAULTS.into_iter().chain([(header::CONTENT_SECURITY_POLICY, policy)])
        {
            response.headers_mut().entry(name).or_insert(value);
        }
        response
    }
}
