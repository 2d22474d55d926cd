//! The pictures that a document's fragments show.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use easel_access::Action;
use utoipa_axum::routes;

use crate::http::{ApiError, ApiResult, Path, Routes};
use crate::{SessionStanding, SignedIn, Workspace};

/// Opened by itself, an SVG may still run nothing and load nothing.
const INERT: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(read_document_picture))
}

/// Read a picture that is placed in a document
#[utoipa::path(get, path = "/api/v1/sessions/{id}/images/{checksum}", responses((status = 200, content_type = "image/*")))]
async fn read_document_picture(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path((id, checksum)): Path<(String, String)>,
) -> ApiResult<impl IntoResponse> {
    let store = &workspace.store;
    SessionStanding::require(store, &me.user, &id, Action::View).await?;
    let bytes = if store.document_has_image(&id, &checksum).await? {
        store.blobs().get(&checksum).await?
    } else {
        None
    };
    let bytes = bytes.ok_or_else(|| ApiError::not_found("picture"))?;
    let headers = [
        (header::CONTENT_TYPE, easel_render::picture_content_type(&bytes)),
        (header::CONTENT_SECURITY_POLICY, INERT),
        (header::CACHE_CONTROL, "private, max-age=31536000, immutable"),
    ];
    Ok((headers, bytes))
}
