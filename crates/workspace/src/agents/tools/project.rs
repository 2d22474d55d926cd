//! The tools of a project key. Each calls the service that people's routes call.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use easel_live::Params;
use easel_store::PageRange;
use easel_store::document_records::{DocumentFilter, DocumentOrder, DocumentsIn};
use easel_store::files::Shelf;
use serde::Serialize;
use serde_json::{Value, json};

use super::arguments::*;
use super::{AgentTools, AuditDetails, ProjectTool, typed};
use crate::actor::{Actor, Created, Retryable};
use crate::documents::DocumentSummary;
use crate::documents::creating::{self, DocumentSource};
use crate::files::{self, FileRecord, FileView, Limits, PART_BYTES, download, upload};
use crate::folders::{self, FolderItem, NewFolder, Placement};
use crate::http::{ApiError, ApiResult};
use crate::project_access::shown_role;

const DEFAULT_PAGE: u32 = 50;

/// Leaves room in a 20 KB reply for all that is not a layer.
const DEFAULT_LAYER_BYTES: usize = 18_000;

impl AgentTools {
    pub(super) async fn run_in_project(
        &self,
        tool: ProjectTool,
        arguments: Params,
        audit: &mut AuditDetails,
    ) -> ApiResult<Value> {
        let (workspace, actor, project_id) =
            (&self.workspace, Actor::Agent(&self.key), &self.key.project.id);
        let shelf = Shelf::Project(project_id.clone());
        let Retry { request_id } = typed(&arguments)?;
        let request =
            |kind| request_id.as_ref().map(|id| Retryable::new(&self.key, kind, id, &arguments));
        match tool {
            ProjectTool::ReadProject => self.read_project(&shelf, typed(&arguments)?).await,
            ProjectTool::ReadSaved => self.read_saved(typed(&arguments)?, audit).await,
            ProjectTool::CreateDocument => {
                let CreateDocument { name, tool_id, tool_version, inputs, template_id, folder_id } =
                    typed(&arguments)?;
                let values = match template_id {
                    Some(id) => {
                        let is_bare_design =
                            *tool_id == *easel_document::DESIGN_TOOL && inputs.is_empty();
                        creating::template(workspace, actor, project_id, &id, is_bare_design)
                            .await?
                            .1
                    }
                    None => inputs.into(),
                };
                let source = DocumentSource::new(project_id, &name, &tool_id, values);
                let source = DocumentSource {
                    tool_version,
                    folder_id,
                    values_member: Some("inputs"),
                    ..source
                };
                let created =
                    creating::create(workspace, actor, source, request("session").as_ref()).await?;
                audit.document_id = Some(created.item.id.clone());
                receipt(created, |document| document)
            }
            ProjectTool::CreateFolder => {
                let CreateFolder { name, parent_id } = typed(&arguments)?;
                let created = folders::create(
                    &workspace.store,
                    actor,
                    project_id,
                    NewFolder { name, parent_id },
                    request("folder").as_ref(),
                )
                .await?;
                receipt(created, |folder| json!({ "folder": folder }))
            }
            ProjectTool::MoveItem => {
                let MoveItem { kind, id, folder_id } = typed(&arguments)?;
                let placement = Placement { folder_id, item: FolderItem { kind, id } };
                folders::place(&workspace.store, actor, project_id, &placement).await?;
                Ok(serde_json::to_value(placement)?)
            }
            ProjectTool::BeginUpload => {
                let BeginUpload { name, size, checksum, content_type, parts, asset } =
                    typed(&arguments)?;
                let parts = parts.into_iter().map(Into::into).collect();
                let file = upload::NewFile {
                    name,
                    size,
                    checksum,
                    content_type,
                    parts,
                    asset,
                    provenance: None,
                };
                let created =
                    upload::begin(workspace, actor, &shelf, file, request("upload").as_ref())
                        .await?;
                receipt(
                    created,
                    |file| json!({ "file": FileRecord::from(file), "partBytes": PART_BYTES }),
                )
            }
            ProjectTool::UploadPart => {
                let (WhichFile { file_id }, WhichPart { part }) =
                    (typed(&arguments)?, typed(&arguments)?);
                let PartData { data_base64 } = typed(&arguments)?;
                let bytes = STANDARD.decode(data_base64).map_err(|cause| {
                    ApiError::invalid(format!(
                        "Use standard, padded base64 with no line breaks: {cause}"
                    ))
                    .at("/dataBase64")
                })?;
                upload::put_part(workspace, actor, &shelf, &file_id, part, bytes.into()).await?;
                Ok(json!({ "ok": true }))
            }
            ProjectTool::FinishUpload => {
                let file = upload::finish(
                    workspace,
                    actor,
                    &shelf,
                    &typed::<WhichFile>(&arguments)?.file_id,
                )
                .await?;
                Ok(json!({ "assetId": files::asset_id(&file), "file": FileRecord::from(file) }))
            }
            ProjectTool::ReadPart => {
                self.read_part(&shelf, typed(&arguments)?, typed(&arguments)?).await
            }
        }
    }

    async fn read_project(&self, shelf: &Shelf, window: ReadProject) -> ApiResult<Value> {
        let (store, key) = (&self.workspace.store, &self.key);
        let range =
            PageRange { offset: window.offset, limit: window.limit.unwrap_or(DEFAULT_PAGE) };
        let filter = DocumentFilter {
            within: DocumentsIn::Project(&key.project.id),
            deleted: false,
            query: "",
            order: DocumentOrder::OldestFirst,
        };
        let documents = store.documents(filter, range).await?;
        let assets = store.files(shelf, None, "", range).await?;
        let unfinished = store
            .unfinished_files(&key.inviter.id)
            .await?
            .into_iter()
            .filter(|file| file.shelf == *shelf);
        Ok(json!({
            "project": { "id": key.project.id, "name": key.project.name, "archived": key.project.archived_at.is_some() },
            "agent": {
                "id": key.invitation.id,
                "label": key.invitation.label(),
                "role": key.effective_role(),
                "actingFor": key.inviter.id,
            },
            "offset": range.offset,
            "nextOffset": documents.next_offset.or(assets.next_offset),
            "total": documents.total.max(assets.total),
            "folders": folders::list(store, &key.project.id).await?,
            "sessions": documents.items.into_iter().map(DocumentSummary::from).collect::<Vec<_>>(),
            "assets": assets.items.into_iter().map(FileView::from).collect::<Vec<_>>(),
            "unfinishedUploads": unfinished.map(FileRecord::from).collect::<Vec<_>>(),
            "fileLimits": Limits::of(&self.workspace, shelf).await?,
            "projectFilesEnabled": true,
            "toolIds": self.workspace.settings.tools.iter().map(|tool| tool.id()).collect::<Vec<_>>(),
        }))
    }

    async fn read_saved(&self, read: ReadSaved, audit: &mut AuditDetails) -> ApiResult<Value> {
        let id = &read.document_id;
        let mut document = self.key.document(&self.workspace.store, id).await?;
        audit.document_id = Some(document.id.clone());
        let view = self.workspace.rooms.snapshot(id).await.map_err(ApiError::from)?;
        document.revision = view.revision;
        let mut inputs = tokio::task::spawn_blocking(move || view.document().to_values()).await?;
        let paging = match inputs.get_mut("boxes") {
            Some(Value::Array(layers)) => keep_page(layers, &read),
            _ => Value::Null,
        };
        let summary = joined(serde_json::to_value(DocumentSummary::from(document))?, paging);
        Ok(joined(summary, json!({ "myRole": shown_role(&self.key.caller), "inputs": inputs })))
    }

    async fn read_part(
        &self,
        shelf: &Shelf,
        WhichFile { file_id }: WhichFile,
        WhichPart { part }: WhichPart,
    ) -> ApiResult<Value> {
        let file = files::find_ready(&self.workspace.store, shelf, &file_id).await?;
        let declared = download::declared_part(&file, part)?;
        download::charge(&self.workspace, Actor::Agent(&self.key), declared.size).await?;
        let bytes = download::read_part(&self.workspace.store, &file, part).await?;
        Ok(json!({
            "fileId": file.id,
            "part": part,
            "size": declared.size,
            "checksum": declared.checksum,
            "contentType": file.content_type,
            "dataBase64": STANDARD.encode(bytes),
        }))
    }
}

fn receipt<T, Shown: Serialize>(
    created: Created<T>,
    show: impl FnOnce(T) -> Shown,
) -> ApiResult<Value> {
    let replayed = if created.replayed { json!({ "replayed": true }) } else { Value::Null };
    Ok(joined(serde_json::to_value(show(created.item))?, replayed))
}

/// Cuts `layers` down to one page, and says where that page lies.
fn keep_page(layers: &mut Vec<Value>, window: &ReadSaved) -> Value {
    let total = layers.len();
    let offset = total.min(window.offset as usize);
    layers.drain(..offset);
    let mut bytes = 0;
    let fitting = layers.iter().take_while(|layer| {
        bytes += layer.to_string().len() + 1;
        bytes <= DEFAULT_LAYER_BYTES
    });
    let count = window.limit.map_or_else(|| fitting.count().max(1), |limit| limit as usize);
    layers.truncate(count);
    let end = offset + layers.len();
    json!({ "total": total, "nextOffset": (end < total).then_some(end) })
}

/// Adds the members of the object `more` to the object `value`.
fn joined(mut value: Value, more: Value) -> Value {
    if let (Some(members), Value::Object(more)) = (value.as_object_mut(), more) {
        members.extend(more);
    }
    value
}
