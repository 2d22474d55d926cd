//! A document as a file that can be imported again.

use std::sync::Arc;

use easel_document::Kind;
use easel_file::Export;
use easel_render::RenderError;
use easel_room::{Queue, View};
use tokio::fs::File;

use crate::Workspace;
use crate::http::{ApiError, ApiResult};

pub(super) async fn json(
    workspace: &Workspace,
    view: Arc<View>,
    name: &str,
    artboard_ids: Vec<String>,
) -> ApiResult<Vec<u8>> {
    Ok(export(workspace, view, name, artboard_ids).await?.into_json().await?)
}

/// It goes to disk first, so that a fault is a refusal and never half a download.
pub(crate) async fn archive(
    workspace: &Workspace,
    view: Arc<View>,
    name: &str,
    page_id: Option<&str>,
    artboard_ids: Vec<String>,
) -> ApiResult<File> {
    if page_id.is_some() && artboard_ids.is_empty() {
        let message = "An archive holds the whole document, or the artboards in artboardIds.";
        return Err(ApiError::invalid(message).at("/pageId"));
    }
    let export = export(workspace, view, name, artboard_ids).await?;
    Ok(export.into_archive(workspace.store.blobs().temporary_file()?).await?.into())
}

async fn export(
    workspace: &Workspace,
    view: Arc<View>,
    name: &str,
    artboard_ids: Vec<String>,
) -> ApiResult<Export> {
    let is_artboard = |id: &str| view.drawn().layer(id).is_some_and(|it| it.kind() == Kind::Frame);
    if let Some(unknown) = artboard_ids.iter().find(|id| !is_artboard(id)) {
        return Err(RenderError::UnknownArtboard(unknown.clone()).into());
    }
    let (rooms, resources) = (&workspace.rooms, view.resources.clone());
    let values = rooms
        .draw(Queue::Exports, move |_| Export::values_of(view.document(), &artboard_ids))
        .await?;
    Ok(Export {
        name: name.to_owned(),
        tool_id: resources.tool.id().to_owned(),
        values,
        pictures: rooms.pictures().clone(),
        fonts: resources.fonts.for_pictures(),
        limits: workspace.settings.document_files,
    })
}
