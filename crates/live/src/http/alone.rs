//! The relay as a server of its own, with no workspace around it.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::Request,
    response::IntoResponse,
    routing::{get, post},
};
use easel_error::Code;
use serde_json::json;
use tower_http::validate_request::ValidateRequestHeaderLayer;
use url::Url;

use super::{
    LiveOptions, PICTURES_PATH,
    guard::{Refused, read_body},
    router,
};
use crate::origins::names_our_host;

pub fn relay_alone(options: LiveOptions) -> Router {
    let public_url = Arc::new(options.public_url.clone());
    router(options)
        .route(PICTURES_PATH, post(refuse_picture))
        .layer(ValidateRequestHeaderLayer::custom(move |request: &mut Request| {
            check_host(&public_url, request).map_err(IntoResponse::into_response)
        }))
        // After the host guard, because a load balancer asks by address.
        .route("/healthz", get(async || Json(json!({ "service": "lolly-live", "status": "ok" }))))
}

/// An editor's socket carries only `live-v1`, which has no request for a file.
async fn refuse_picture(request: Request) -> Refused {
    // A client that is still sending when we hang up sees a reset and not our refusal.
    read_body(request.into_body(), 0).await.ok();
    let message = "A relay passes on no files. Give the layer's image a data URI of up to 4 MiB, \
                   or ask the person to drop the picture into the document.";
    Refused::new(Code::RelayClosed, message)
}

fn check_host(public_url: &Url, request: &Request) -> Result<(), Refused> {
    if !names_our_host(request.headers(), public_url) {
        let message = "This relay does not answer to that host name. Start it with --public-url.";
        return Err(Refused::new(Code::HostRefused, message));
    }
    Ok(())
}
