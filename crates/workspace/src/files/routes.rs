//! The file routes, which are the same under a project and under a library.

use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use easel_error::Code;
use easel_store::Store;
use easel_store::files::{File, Shelf};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::record::Provenance;
use super::upload::{self, NewFile};
use super::{
    FONT, FileRecord, FileView, IMAGE, Limits, PART_BYTES, Use, download, find, find_ready, fonts,
    permit, subject,
};
use crate::actor::Actor;
use crate::http::{
    ApiError, ApiResult, JsonBody, Name, Paging, Path, Query, RawBody, Routes, openapi,
};
use crate::pictures::{self, ShownSize};
use crate::{SignedIn, Workspace};

pub(crate) fn routes() -> Routes {
    let in_project = || {
        Routes::new()
            .routes(routes!(list_files, begin_upload))
            .routes(routes!(download_file, describe_file, delete_file))
            .routes(routes!(preview_file))
            .routes(routes!(upload_part))
            .routes(routes!(finish_upload))
    };
    let mut in_library = in_project();
    openapi::suffix_operation_ids(in_library.openapi_mut(), "_in_library");
    Routes::new()
        .nest("/api/v1/projects/{id}", in_project())
        .nest("/api/v1/libraries/{library}", in_library)
        .merge(fonts::routes())
}

/// Who is asking, and about which shelf and file.
struct FileRequest {
    me: SignedIn,
    shelf: Shelf,
    file_id: String,
    part: usize,
}

impl FromRequestParts<Workspace> for FileRequest {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, workspace: &Workspace) -> ApiResult<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Segments {
            id: Option<String>,
            library: String,
            file_id: String,
            part: usize,
        }
        let me = SignedIn::from_request_parts(parts, workspace).await?;
        let Path(Segments { id, library, file_id, part }) =
            Path::from_request_parts(parts, workspace).await?;
        let shelf = match (id, library.as_str()) {
            (Some(project_id), _) => Shelf::Project(project_id),
            (None, "uploads") => Shelf::Uploads(me.user.id.clone()),
            (None, "catalog") => Shelf::Catalog,
            _ => return Err(ApiError::not_found("library")),
        };
        Ok(Self { me, shelf, file_id, part })
    }
}

impl FileRequest {
    fn actor(&self) -> Actor<'_> {
        Actor::Person(&self.me.user)
    }

    async fn permit(&self, store: &Store, intent: Use) -> ApiResult<()> {
        permit(store, self.actor(), &self.shelf, intent).await
    }

    /// The file, for its uploader or a manager.
    async fn file_to_change(&self, store: &Store) -> ApiResult<File> {
        self.permit(store, Use::Write).await?;
        let file = find(store, &self.shelf, &self.file_id).await?;
        if file.created_by != self.me.user.id {
            self.permit(store, Use::Manage).await?;
        }
        Ok(file)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FileFilter {
    /// Only files of this `asset.type`, such as `image` or `font`.
    r#type: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Files {
    total: u64,
    #[schema(required)]
    next_offset: Option<u64>,
    files: Vec<FileView>,
    limits: Limits,
}

/// List finished files, oldest first
#[utoipa::path(get, path = "/files", params(Paging, FileFilter), responses((status = 200, body = Files)))]
async fn list_files(
    State(workspace): State<Workspace>,
    request: FileRequest,
    Query(paging): Query<Paging>,
    Query(filter): Query<FileFilter>,
) -> ApiResult<Json<Files>> {
    request.permit(&workspace.store, Use::Read).await?;
    let page = workspace
        .store
        .files(&request.shelf, filter.r#type.as_deref(), paging.search()?, paging.range()?)
        .await?;
    Ok(Json(Files {
        total: page.total,
        next_offset: page.next_offset,
        files: page.items.into_iter().map(FileView::from).collect(),
        limits: Limits::of(&workspace, &request.shelf).await?,
    }))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct BegunUpload {
    file: FileRecord,
    part_bytes: usize,
}

/// Begin an upload
#[utoipa::path(post, path = "/files", request_body = NewFile, responses((status = 201, body = BegunUpload)))]
async fn begin_upload(
    State(workspace): State<Workspace>,
    request: FileRequest,
    JsonBody(new): JsonBody<NewFile>,
) -> ApiResult<(StatusCode, Json<BegunUpload>)> {
    let file =
        upload::begin(&workspace, request.actor(), &request.shelf, new, None).await?.item.into();
    Ok((StatusCode::CREATED, Json(BegunUpload { file, part_bytes: PART_BYTES })))
}

/// Send one part of an upload
#[utoipa::path(
    put, path = "/files/{fileId}/parts/{part}", params(("part" = usize, Path, description = "Counts from 0")),
    request_body(content = String, content_type = "application/octet-stream"), responses((status = 204)),
)]
async fn upload_part(
    State(workspace): State<Workspace>,
    request: FileRequest,
    RawBody(bytes): RawBody<PART_BYTES>,
) -> ApiResult<StatusCode> {
    upload::put_part(
        &workspace,
        request.actor(),
        &request.shelf,
        &request.file_id,
        request.part,
        bytes,
    )
    .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct OneFile {
    file: FileRecord,
}

/// Verify and finish an upload
#[utoipa::path(post, path = "/files/{fileId}/finalize", responses((status = 200, body = OneFile)))]
async fn finish_upload(
    State(workspace): State<Workspace>,
    request: FileRequest,
) -> ApiResult<Json<OneFile>> {
    let file =
        upload::finish(&workspace, request.actor(), &request.shelf, &request.file_id).await?;
    Ok(Json(OneFile { file: file.into() }))
}

/// Download a file
#[utoipa::path(get, path = "/files/{fileId}", responses((status = 200, content_type = "application/octet-stream")))]
async fn download_file(
    State(workspace): State<Workspace>,
    request: FileRequest,
    headers: HeaderMap,
) -> ApiResult<Response> {
    request.permit(&workspace.store, Use::Read).await?;
    let file = find_ready(&workspace.store, &request.shelf, &request.file_id).await?;
    let tag = format!("\"{}\"", file.checksum);
    let is_cached = headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag);
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "private, no-cache".to_owned())];
    if is_cached {
        // A browser replaces the cached headers with these, so the sandbox has to be repeated.
        return Ok((StatusCode::NOT_MODIFIED, caching, [download::sandbox()]).into_response());
    }
    download::charge(&workspace, request.actor(), file.size).await?;
    Ok((caching, download::respond(workspace.store.clone(), file).await?).into_response())
}

/// See a file that is a picture
#[utoipa::path(get, path = "/files/{fileId}/preview", params(ShownSize), responses((status = 200, content_type = "image/*")))]
async fn preview_file(
    State(workspace): State<Workspace>,
    request: FileRequest,
    Query(shown): Query<ShownSize>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    request.permit(&workspace.store, Use::Read).await?;
    let file = find_ready(&workspace.store, &request.shelf, &request.file_id).await?;
    if file.asset["type"] != IMAGE {
        return Err(ApiError::not_found("picture"));
    }
    pictures::respond(workspace.open_preview(&file).await?, shown, &headers).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FileChange {
    name: Option<Name>,
    /// Replaces all that was said before.
    provenance: Option<Provenance>,
}

/// Rename a file, or record where it came from
#[utoipa::path(patch, path = "/files/{fileId}", request_body = FileChange, responses((status = 200, body = OneFile)))]
async fn describe_file(
    State(workspace): State<Workspace>,
    request: FileRequest,
    JsonBody(change): JsonBody<FileChange>,
) -> ApiResult<Json<OneFile>> {
    let mut tx = workspace.store.begin().await?;
    let mut file = request.file_to_change(&workspace.store).await?;
    file.name = change.name.map_or(file.name, String::from);
    file.provenance = change.provenance.map_or(Ok(file.provenance), Provenance::checked)?;
    tx.put_file(&file).await?;
    tx.audit(
        request.me.event("project.file-update", subject(&request.shelf)).with("fileId", &*file.id),
    );
    tx.commit().await?;
    Ok(Json(OneFile { file: file.into() }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct DeleteOptions {
    /// 1, from a manager, to delete a file that is in use: a placed picture, a brand asset, or a font that text is set in.
    force: Option<u8>,
}

/// Delete a file, or give up an upload
///
/// Documents keep their own copy of a picture.
#[utoipa::path(delete, path = "/files/{fileId}", params(DeleteOptions), responses((status = 204)))]
async fn delete_file(
    State(workspace): State<Workspace>,
    request: FileRequest,
    Query(options): Query<DeleteOptions>,
) -> ApiResult<StatusCode> {
    let store = &workspace.store;
    let file = request.file_to_change(store).await?;
    let is_forced = options.force == Some(1) && request.permit(store, Use::Manage).await.is_ok();
    if !is_forced && let Some(in_use) = describe_use(&workspace, &file).await? {
        if options.force == Some(1) {
            request.permit(store, Use::Manage).await?;
        }
        let message = format!("{in_use} A manager can delete it anyway.");
        return Err(ApiError::new(Code::FileInUse, message));
    }
    let mut tx = store.begin().await?;
    let file = request.file_to_change(store).await?;
    let was_brand_asset = tx.delete_brand_asset(&file.id).await?;
    tx.delete_file(&file.id).await?;
    tx.audit(
        request.me.event("project.file-delete", subject(&request.shelf)).with("fileId", &*file.id),
    );
    tx.commit().await?;
    match &file.shelf {
        Shelf::Project(id) if was_brand_asset => workspace.restyle(id).await?,
        _ => super::announce_font(&workspace, &file).await?,
    }
    super::delete_parts(store, &file).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Says how a project uses one of its files, if it does.
async fn describe_use(workspace: &Workspace, file: &File) -> ApiResult<Option<String>> {
    let (Shelf::Project(project_id), Some(_)) = (&file.shelf, file.ready_at) else {
        return Ok(None);
    };
    if file.asset["type"] == FONT {
        return fonts::describe_use(workspace, project_id, file).await;
    }
    let assets = workspace.store.brand_assets(project_id).await?;
    if let Some(asset) = assets.iter().find(|asset| asset.file_id == file.id) {
        return Ok(Some(format!("This file is the brand asset “{}”.", asset.name)));
    }
    let is_placed = workspace.store.project_uses_image(project_id, &file.checksum).await?;
    Ok(is_placed
        .then(|| "This file was placed in a document, which keeps its own copy.".to_owned()))
}
