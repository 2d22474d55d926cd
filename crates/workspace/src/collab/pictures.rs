//! A document's pictures: sending one, reading it at the size that is shown, and converting an SVG to layers.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use easel_access::Action;
use easel_room::Converted;
use utoipa_axum::routes;

use crate::http::{ApiError, ApiResult, Need, Path, Query, Routes};
use crate::pictures::{self, AddedPicture, ShownSize, Upload};
use crate::seat_access::SeatAccess;
use crate::{DocumentAccess, SignedIn, Workspace};

pub(super) fn routes() -> Routes {
    Routes::new()
        .needing(Need::Document, routes!(add_document_picture))
        .needing(Need::Document, routes!(read_document_picture))
        .needing(Need::Document, routes!(convert_to_layers))
}

/// Send a picture for a document
///
/// The body is a PNG, JPEG, WebP, GIF or SVG file of up to 50 MiB.
#[utoipa::path(
    post, path = "/api/v1/sessions/{id}/images",
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 201, body = AddedPicture)),
)]
async fn add_document_picture(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
    request: Request,
) -> ApiResult<(StatusCode, Json<AddedPicture>)> {
    let access = DocumentAccess::require(&workspace.store, &me.user, &id, Action::Edit).await?;
    let upload = Upload::read(request).await?;
    let added = workspace.add_picture(&access.project.id, Some(&id), upload).await?;
    Ok((StatusCode::CREATED, Json(added)))
}

/// Read a picture that is placed in a document
///
/// It comes as a JPEG or PNG: upright, in sRGB and without metadata.
#[utoipa::path(get, path = "/api/v1/sessions/{id}/images/{checksum}", params(ShownSize), responses((status = 200, content_type = "image/*")))]
async fn read_document_picture(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path((id, checksum)): Path<(String, String)>,
    Query(shown): Query<ShownSize>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let store = &workspace.store;
    let access = DocumentAccess::require(store, &me.user, &id, Action::View).await?;
    if !store.document_has_image(&id, &checksum).await? {
        return Err(ApiError::not_found("picture"));
    }
    let fonts = workspace.library.fonts(&access.project.id).await?.for_pictures();
    pictures::respond(workspace.rooms.pictures().open(&checksum, fonts).await, shown, &headers)
        .await
}

/// Convert a placed SVG to layers
///
/// They take the picture's place, in one step. What layers cannot express stays a picture, and is named in `report`.
#[utoipa::path(post, path = "/api/v1/sessions/{id}/layers/{layerId}/convert", responses((status = 200, body = Converted)))]
async fn convert_to_layers(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path((id, layer_id)): Path<(String, String)>,
) -> ApiResult<Json<Converted>> {
    DocumentAccess::require(&workspace.store, &me.user, &id, Action::Edit).await?;
    let access = SeatAccess::of_person(&workspace, &me, &id);
    Ok(Json(workspace.rooms.convert_to_layers(&id, &layer_id, me.person(), &access).await?))
}
