//! Small pictures of documents, masters, templates and tools. A document's is stored, and opens no room.

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use easel_access::{Action, sha256_hex};
use easel_document::{
    Actor, Context, DESIGN_TOOL, DesignSystem, Document, ResolvedImages, Template, Tool, Values,
};
use easel_fonts::Fonts;
use easel_render::{Artwork, Cancel, Export, Format, Images, Scope, TextMeasure};
use easel_room::{DocumentResources, Queue, View};
use easel_store::document_records::DocumentRecord;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;
use tokio::sync::Semaphore;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::http::{ApiError, ApiResult, Path, Query, Routes};
use crate::resources::ResourceSource;
use crate::{DocumentAccess, ProjectAccess, SignedIn, Workspace};

const MAX_SIDE: u32 = 640;
const CACHE_FOR_AN_HOUR: &str = "private, max-age=3600";
const REVALIDATE: &str = "private, no-cache";

/// Home asks for many thumbnails at once, and each that is not stored takes its whole document into memory.
pub(crate) struct ThumbnailTurns(Semaphore);

impl Default for ThumbnailTurns {
    fn default() -> Self {
        Self(Semaphore::new(2))
    }
}

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(read_document_thumbnail))
        .routes(routes!(read_template_thumbnail))
        .routes(routes!(read_master_thumbnail))
        .routes(routes!(read_tool_thumbnail))
}

/// See a document's first artboard
///
/// The `ETag` changes with the document, and with its project's design system and fonts.
#[utoipa::path(
    get, path = "/api/v1/sessions/{id}/thumbnail", operation_id = "read_session_thumbnail",
    responses((status = 200, content_type = "image/png"), (status = 304)),
)]
async fn read_document_thumbnail(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let store = &workspace.store;
    let document = DocumentAccess::require(store, &me.user, &id, Action::View).await?.document;
    let source = workspace.library.source(&document.project_id, &document.tool_id).await?;
    let fingerprint = format!("{}-{}", source.fingerprint(), &sha256_hex(&document.name)[..8]);
    let tag = entity_tag(document.revision, &fingerprint);
    // A proxy that compresses marks the tag as weak.
    let held = headers.get(header::IF_NONE_MATCH).and_then(|held| held.to_str().ok());
    if held.is_some_and(|held| held.contains(&tag)) {
        let headers = [(header::ETAG, &*tag), (header::CACHE_CONTROL, REVALIDATE)];
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    if let Some(stored) = read_stored(&workspace, &id, &tag).await? {
        return Ok(stored);
    }
    let _turn = workspace.thumbnail_turns.0.acquire().await.map_err(ApiError::internal)?;
    // Somebody who was ahead may have drawn it.
    match read_stored(&workspace, &id, &tag).await? {
        Some(stored) => Ok(stored),
        None => draw_and_store(&workspace, &document, source, &fingerprint).await,
    }
}

/// A hash of all that a thumbnail is drawn from.
fn entity_tag(revision: u64, fingerprint: &str) -> String {
    format!("\"{}-{revision}-{fingerprint}\"", env!("CARGO_PKG_VERSION"))
}

async fn read_stored(workspace: &Workspace, id: &str, tag: &str) -> ApiResult<Option<Response>> {
    Ok(workspace.store.thumbnail(id, tag).await?.map(|file| tagged_png(file, tag)))
}

async fn draw_and_store(
    workspace: &Workspace,
    document: &DocumentRecord,
    source: ResourceSource,
    fingerprint: &str,
) -> ApiResult<Response> {
    let (rooms, id, title) = (&workspace.rooms, &*document.id, document.name.as_str().into());
    let resources = DocumentResources { title, ..workspace.library.build(source).await? };
    let view = rooms.read_stored(id, resources).await?;
    let tag = entity_tag(view.revision, fingerprint);
    let images = rooms.images(&view, view.artwork().thumbnail_images()).await;
    let draw = move |cancel: &Cancel| {
        let file = view.artwork().until(cancel).thumbnail(MAX_SIDE, &images);
        file.map(|file| (file, images.is_whole()))
    };
    let (file, is_whole) = rooms.draw(Queue::Previews, draw).await??;
    // A missing picture can come back without an edit.
    if !is_whole {
        return Ok(png(file, "private, no-store"));
    }
    if let Err(error) = workspace.store.put_thumbnail(id, &tag, &file).await {
        tracing::warn!(%error, document = id, "a thumbnail was not stored");
    }
    Ok(tagged_png(file, &tag))
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct WhichMaster {
    /// By default, the one that a new deck starts on.
    master_id: Option<String>,
}

/// See one of a project's masters
#[utoipa::path(
    get, path = "/api/v1/projects/{id}/masters/thumbnail",
    params(WhichMaster), responses((status = 200, content_type = "image/png")),
)]
async fn read_master_thumbnail(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
    Query(WhichMaster { master_id }): Query<WhichMaster>,
) -> ApiResult<Response> {
    ProjectAccess::require(&workspace.store, &me.user, &id, Action::View).await?;
    let _turn = workspace.thumbnail_turns.0.acquire().await.map_err(ApiError::internal)?;
    let missing = || ApiError::not_found("master");
    let (name, masters) = workspace.library.project_masters(&id).await?.ok_or_else(missing)?;
    let document = masters.document().clone();
    let master = master_id.map_or(masters.cover(), |id| document.layer(&id));
    let master = master.filter(|it| it.is_master()).ok_or_else(missing)?;
    let export = Export {
        scope: Scope::Artboards(vec![master.id().to_string()]),
        scale: (f64::from(MAX_SIDE) / master.rect().w.max(master.rect().h)).clamp(0.01, 1.0),
        ..Export::new(Format::Png)
    };
    let resources = workspace.library.resources(&id, DESIGN_TOOL).await?;
    let resources = DocumentResources { title: name.into(), ..resources };
    let view = tokio::task::spawn_blocking(move || View::of_stored(document, resources)).await?;
    Ok(png(workspace.rooms.export(Queue::Previews, view.into(), export).await?, REVALIDATE))
}

/// See a template's first artboard
#[utoipa::path(get, path = "/api/v1/templates/{id}/thumbnail", responses((status = 200, content_type = "image/png")))]
async fn read_template_thumbnail(
    State(workspace): State<Workspace>,
    _: SignedIn,
    Path(id): Path<String>,
) -> ApiResult<Response> {
    let template = Template::get(&id).ok_or_else(|| ApiError::not_found("template"))?;
    specimen(&workspace, Tool::design(), template.values.clone()).await
}

/// See what a tool makes of its defaults
#[utoipa::path(get, path = "/api/v1/tools/{id}/thumbnail", responses((status = 200, content_type = "image/png")))]
async fn read_tool_thumbnail(
    State(workspace): State<Workspace>,
    _: SignedIn,
    Path(id): Path<String>,
) -> ApiResult<Response> {
    let tool = workspace.settings.tools.get(&id).ok_or_else(|| ApiError::not_found("tool"))?;
    specimen(&workspace, tool, json!({})).await
}

/// Drawn in the default design system, since it belongs to no project yet.
async fn specimen(workspace: &Workspace, tool: Arc<Tool>, values: Value) -> ApiResult<Response> {
    let fonts = workspace.settings.fonts.clone();
    let draw = move |_: &Cancel| draw_specimen(&tool, values, &DesignSystem::default(), &fonts);
    Ok(png(workspace.rooms.draw(Queue::Previews, draw).await??, CACHE_FOR_AN_HOUR))
}

/// The thumbnail of a document that has no pictures and is stored nowhere.
pub(crate) fn draw_specimen(
    tool: &Tool,
    values: Value,
    design_system: &DesignSystem,
    fonts: &Fonts,
) -> ApiResult<Vec<u8>> {
    let context = Context {
        design_system,
        tool,
        images: &ResolvedImages::new(),
        measure: &TextMeasure { design_system, fonts },
        actor: Actor::Person,
    };
    let document = Document::from_values(Values::read(values, tool)?, &context)?;
    let document = &context.resolver().artwork(tool, &document)?;
    Ok(Artwork::new(document, design_system, fonts).thumbnail(MAX_SIDE, &Images::default())?)
}

fn tagged_png(file: Vec<u8>, tag: &str) -> Response {
    ([(header::ETAG, tag)], png(file, REVALIDATE)).into_response()
}

fn png(file: Vec<u8>, caching: &'static str) -> Response {
    ([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, caching)], file).into_response()
}
