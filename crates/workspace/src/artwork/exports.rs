//! A document as a file to take away.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use easel_access::Action;
use easel_document::json_pointer;
use easel_error::Code;
use easel_live::protocol::{ExportFormat, ExportRequest};
use easel_pptx::Plan;
use easel_room::{ExportJob, Queue, View};
use tokio_util::io::ReaderStream;
use utoipa_axum::routes;

use super::export_file::{self, ExportFile};
use crate::files::download::attachment;
use crate::http::{ApiError, ApiResult, KIB, Need, Path, Routes};
use crate::{DocumentAccess, SignedIn, Workspace};

pub(super) fn routes() -> Routes {
    Routes::new()
        .needing(Need::Document, routes!(export_document))
        .needing(Need::Document, routes!(plan_presentation))
}

/// Export a document
///
/// A PDF has a page for each artboard, and a `pptx` a slide. An `easel` archive and JSON hold the whole document with its
/// pictures, and import again without loss. One that would be too large for that is refused: over 2 GiB as an archive, or
/// 64 MiB as JSON. Repeat `artboardIds`, or put commas between the ids.
#[utoipa::path(
    get, path = "/api/v1/sessions/{id}/export", operation_id = "export_session",
    params(ExportRequest),
    responses((status = 200, content_type = "application/octet-stream")),
)]
async fn export_document(
    State(workspace): State<Workspace>,
    me: ApiResult<SignedIn>,
    Path(id): Path<String>,
    (uri, headers): (Uri, HeaderMap),
    query: RawQuery,
) -> ApiResult<Response> {
    let me = match me {
        Err(error) if error.code == Code::Unauthorized && is_opened_in_a_browser(&headers) => {
            return Ok(sign_in_first(&uri)?.into_response());
        }
        me => me?,
    };
    let request = read_query(query)?;
    let view = view_for(&workspace, &me, &id).await?;
    let ExportFile { name, content_type, contents } = workspace.export(view, request).await?;
    Ok((
        attachment(&name, content_type),
        [(header::CONTENT_LENGTH, contents.size)],
        Body::from_stream(ReaderStream::with_capacity(contents.bytes, 256 * KIB)),
    )
        .into_response())
}

/// As when a person follows the link that their agent gave them.
fn is_opened_in_a_browser(headers: &HeaderMap) -> bool {
    headers
        .get(header::ACCEPT)
        .is_some_and(|accepted| accepted.as_bytes().starts_with(b"text/html"))
}

fn sign_in_first(uri: &Uri) -> ApiResult<Redirect> {
    let back = uri.path_and_query().map_or("/", |it| it.as_str());
    let query = serde_html_form::to_string([("returnTo", back)]).map_err(ApiError::internal)?;
    Ok(Redirect::to(&format!("/sign-in?{query}")))
}

/// See what an export to PowerPoint would hold
///
/// Takes what the export takes, and draws nothing.
#[utoipa::path(
    get, path = "/api/v1/sessions/{id}/export/pptx-plan", operation_id = "plan_pptx_export",
    params(ExportRequest), responses((status = 200, body = Plan)),
)]
async fn plan_presentation(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
    query: RawQuery,
) -> ApiResult<Json<Plan>> {
    let request = ExportRequest { format: ExportFormat::Pptx, ..read_query(query)? };
    let view = view_for(&workspace, &me, &id).await?;
    let ExportJob::Presentation(options) = export_file::job(&view, request).await? else {
        return Err(ApiError::internal("a pptx is not a presentation"));
    };
    let plan = move |_: &_| easel_pptx::plan(view.artwork(), &options);
    Ok(Json(workspace.rooms.draw(Queue::Previews, plan).await??))
}

async fn view_for(workspace: &Workspace, me: &SignedIn, id: &str) -> ApiResult<Arc<View>> {
    DocumentAccess::require(&workspace.store, &me.user, id, Action::View).await?;
    Ok(workspace.rooms.snapshot(id).await?)
}

/// The usual extractor takes no key twice.
fn read_query(RawQuery(query): RawQuery) -> ApiResult<ExportRequest> {
    let query = query.unwrap_or_default();
    serde_path_to_error::deserialize(serde_html_form::Deserializer::from_bytes(query.as_bytes()))
        .map_err(|fault| {
            ApiError::invalid(format!("The query is not valid: {fault}."))
                .at(json_pointer(fault.path()))
        })
}
