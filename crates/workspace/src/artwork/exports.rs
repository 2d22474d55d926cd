//! A document as a file to take away.

use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use easel_access::Action;
use easel_file::ARCHIVE_CONTENT_TYPE;
use easel_render::{Export, Format, Scope, split_ids};
use easel_room::Queue;
use serde::Deserialize;
use tokio_util::io::ReaderStream;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::document_files;
use crate::files::download::attachment;
use crate::http::{ApiError, ApiResult, KIB, Need, Path, Routes};
use crate::{DocumentAccess, SignedIn, Workspace};

pub(super) fn routes() -> Routes {
    Routes::new().needing(Need::Document, routes!(export_document))
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ExportChoices {
    /// `png` (the default), `jpeg`, `svg`, `pdf`, `easel` or `json`.
    format: Option<String>,
    /// Only this artboard, cropped to itself.
    artboard_id: Option<String>,
    /// Only these artboards, in this order: repeat it, or put commas between the ids. Several make the pages of a PDF,
    /// or a ZIP of pictures.
    #[serde(default)]
    #[param(required = false)]
    artboard_ids: Vec<String>,
    /// Only this page.
    page_id: Option<String>,
    /// Pixels for each of the document's, from 0.01 to 16.
    scale: Option<f64>,
    /// A ZIP with a picture for each artboard of the page, or of every page.
    separate: Option<bool>,
    /// Whether to draw each artboard's bleed. By default only a PDF does.
    bleed: Option<bool>,
    /// Draws marks outside the corners that show where to cut.
    crop_marks: Option<bool>,
}

/// Export a document
///
/// A PDF has a page for each artboard. An `easel` archive and JSON hold the whole document with its pictures, and import
/// again without loss. One that would be too large for that is refused: over 2 GiB as an archive, or 64 MiB as JSON.
#[utoipa::path(
    get, path = "/api/v1/sessions/{id}/export", operation_id = "export_session",
    params(ExportChoices),
    responses((status = 200, content_type = "application/octet-stream")),
)]
async fn export_document(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
    RawQuery(query): RawQuery,
) -> ApiResult<Response> {
    // The usual extractor takes no key twice.
    let choices: ExportChoices = serde_path_to_error::deserialize(
        serde_html_form::Deserializer::from_bytes(query.unwrap_or_default().as_bytes()),
    )
    .map_err(|fault| ApiError::invalid(format!("The query is not valid: {fault}.")))?;
    let name =
        DocumentAccess::require(&workspace.store, &me.user, &id, Action::View).await?.document.name;
    let rooms = &workspace.rooms;
    let view = rooms.snapshot(&id).await?;
    let format = choices.format.as_deref().unwrap_or("png");
    let artboard_ids = split_ids(&choices.artboard_ids, view.drawn());
    if format == "json" {
        let file = document_files::json(&workspace, view, &name, artboard_ids).await?;
        return Ok((attachment(&format!("{name}.json"), "application/json"), file).into_response());
    }
    let artboard_ids: Vec<String> = choices.artboard_id.into_iter().chain(artboard_ids).collect();
    if format == "easel" {
        let page_id = choices.page_id.as_deref();
        let file = document_files::archive(&workspace, view, &name, page_id, artboard_ids).await?;
        let length =
            [(header::CONTENT_LENGTH, file.metadata().await.map_err(ApiError::internal)?.len())];
        let body = Body::from_stream(ReaderStream::with_capacity(file, 256 * KIB));
        return Ok((attachment(&format!("{name}.easel"), ARCHIVE_CONTENT_TYPE), length, body)
            .into_response());
    }
    let format: Format = format.parse().map_err(|_| {
        ApiError::invalid("The format is png, jpeg, svg, pdf, easel or json.").at("/format")
    })?;
    let export = Export {
        format,
        scope: Scope::new(choices.page_id, artboard_ids),
        separate: choices.separate.unwrap_or_default(),
        scale: choices.scale.unwrap_or(1.0),
        bleed: choices.bleed,
        crop_marks: choices.crop_marks.unwrap_or_default(),
        title: Some(name.clone()),
    };
    let headers = attachment(&format!("{name}.{}", export.extension()), export.content_type());
    let images = rooms.images(&view, view.artwork().export_images(&export)).await;
    let file = rooms
        .draw(Queue::Exports, move |cancel| view.artwork().until(cancel).export(&export, &images))
        .await??;
    Ok((headers, file).into_response())
}
