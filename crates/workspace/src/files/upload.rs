//! An upload: reserve it, send its parts, finish it.

use std::time::Duration;

use bytes::Bytes;
use easel_access::{Secret, sha256_hex};
use easel_error::Code;
use easel_picture::Info;
use easel_store::Tx;
use easel_store::files::{File, Part, Shelf};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::record::{Asset, FILE_OVERHEAD, FilePart, Provenance};
use super::{FONT, IMAGE, Limits, PART_BYTES, Use, download, find, fonts, permit, subject};
use crate::actor::{Actor, Created, Retryable};
use crate::http::{ApiError, ApiResult, Checksum, ContentType, Name};
use crate::{Workspace, pictures};

const MAX_PENDING: usize = 16;
const IDLE_LIFETIME: Duration = Duration::from_mins(15);
const LIFETIME: Duration = Duration::from_hours(24);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct NewFile {
    pub(crate) name: Name,
    pub(crate) size: u64,
    pub(crate) checksum: Checksum,
    pub(crate) content_type: ContentType,
    /// Each is exactly 1 MiB, but for the last.
    pub(crate) parts: Vec<FilePart>,
    pub(crate) asset: Option<Asset>,
    pub(crate) provenance: Option<Provenance>,
}

impl NewFile {
    fn check_parts(&self) -> ApiResult<()> {
        let full = PART_BYTES as u64;
        if self.size == 0 {
            return Err(ApiError::invalid("An empty file cannot be uploaded.").at("/size"));
        }
        let count = self.size.div_ceil(full);
        if self.parts.len() as u64 != count {
            let message = format!("A file of this size has {count} parts of at most {full} bytes.");
            return Err(ApiError::invalid(message).at("/parts"));
        }
        for (index, part) in (0..).zip(&self.parts) {
            let expected = full.min(self.size - index * full);
            if part.size != expected {
                let message = format!("Part {index} must be {expected} bytes.");
                return Err(ApiError::invalid(message).at(format!("/parts/{index}/size")));
            }
        }
        if matches!(&self.parts[..], [only] if only.checksum != self.checksum) {
            return Err(
                ApiError::invalid("A sole part has the file's checksum.").at("/parts/0/checksum")
            );
        }
        Ok(())
    }
}

/// Uploads a stored file again, to another shelf and within its limits.
pub(crate) async fn copy(
    workspace: &Workspace,
    actor: Actor<'_>,
    file: &File,
    to: &Shelf,
) -> ApiResult<()> {
    let declaration = serde_json::json!({
        "name": file.name,
        "size": file.size,
        "checksum": file.checksum,
        "contentType": file.content_type,
        "parts": file.parts,
        "asset": file.asset,
        "provenance": file.provenance,
    });
    let id = begin(workspace, actor, to, crate::http::from_json(declaration)?, None).await?.item.id;
    for index in 0..file.parts.len() {
        let part = super::download::read_part(&workspace.store, file, index).await?;
        put_part(workspace, actor, to, &id, index, part).await?;
    }
    finish(workspace, actor, to, &id).await.map(drop)
}

pub(crate) async fn begin(
    workspace: &Workspace,
    actor: Actor<'_>,
    shelf: &Shelf,
    new: NewFile,
    request: Option<&Retryable<'_>>,
) -> ApiResult<Created<File>> {
    let store = &workspace.store;
    let mut tx = store.begin().await?;
    permit(store, actor, shelf, Use::Write).await?;
    if let Some(id) = Retryable::earlier(request, store).await? {
        return Ok(Created {
            item: own_upload(workspace, actor, shelf, &id).await?,
            replayed: true,
        });
    }
    let limits = Limits::of(workspace, shelf).await?;
    if new.size > limits.max_bytes {
        let message = format!("A file may be at most {} bytes.", limits.max_bytes);
        return Err(ApiError::new(Code::ProjectFileTooLarge, message).at("/size"));
    }
    new.check_parts()?;
    require_room(&limits, &store.unfinished_files(&actor.user().id).await?, new.size)?;

    let file = File {
        id: format!("fil_{}", &Secret::generate("").reveal()[..22]),
        shelf: shelf.clone(),
        folder_id: None,
        name: new.name.into(),
        size: new.size,
        checksum: new.checksum.into(),
        content_type: new.content_type.into(),
        parts: new
            .parts
            .into_iter()
            .map(|part| Part { size: part.size, checksum: part.checksum.into() })
            .collect(),
        asset: new.asset.unwrap_or_default().checked()?,
        provenance: new.provenance.unwrap_or_default().checked()?,
        created_by: actor.user().id.clone(),
        created_by_name: actor.user().name.clone(),
        created_at: tx.now(),
        expires_at: tx.now() + IDLE_LIFETIME,
        ready_at: None,
    };
    tx.put_file(&file).await?;
    Retryable::remember(request, &mut tx, &file.id).await?;
    tx.commit().await?;
    Ok(Created { item: file, replayed: false })
}

fn require_room(limits: &Limits, pending: &[File], size: u64) -> ApiResult<()> {
    let cost = size + FILE_OVERHEAD;
    let pending_bytes: u64 = pending.iter().map(|file| file.size).sum();
    let (code, message) = if limits.project_used_bytes + cost > limits.project_budget_bytes {
        (Code::ProjectFileBudget, "There is no room here for this file. Delete some files first.")
    } else if cost > limits.instance_remaining_bytes {
        (
            Code::InstanceFileBudget,
            "This server has no room for this file. Ask its operator for more.",
        )
    } else if pending.len() >= MAX_PENDING || pending_bytes + size > 2 * limits.max_bytes {
        (Code::ProjectFilePending, "Too many uploads are unfinished. Finish one, or let it expire.")
    } else {
        return Ok(());
    };
    Err(ApiError::new(code, message))
}

/// A file that `actor` may still add to, or has finished.
async fn own_upload(
    workspace: &Workspace,
    actor: Actor<'_>,
    shelf: &Shelf,
    id: &str,
) -> ApiResult<File> {
    permit(&workspace.store, actor, shelf, Use::Write).await?;
    let file = find(&workspace.store, shelf, id).await?;
    if file.created_by != actor.user().id {
        return Err(ApiError::forbidden(
            "Only the person who began an upload can carry on with it.",
        ));
    }
    if file.ready_at.is_none() && file.expires_at <= workspace.now() {
        return Err(ApiError::new(
            Code::UploadExpired,
            "This upload has expired. Begin a new one.",
        ));
    }
    Ok(file)
}

pub(crate) async fn put_part(
    workspace: &Workspace,
    actor: Actor<'_>,
    shelf: &Shelf,
    id: &str,
    index: usize,
    bytes: Bytes,
) -> ApiResult<()> {
    let store = &workspace.store;
    let file = own_upload(workspace, actor, shelf, id).await?;
    if file.ready_at.is_some() {
        return Err(ApiError::new(
            Code::FileReady,
            "This upload is finished and takes no more parts.",
        ));
    }
    let part = download::declared_part(&file, index)?;
    if bytes.len() as u64 != part.size || sha256_hex(&bytes) != part.checksum {
        let (got, declared) = (bytes.len(), part.size);
        return Err(download::mismatch(format!(
            "These {got} bytes are not part {index} as declared: {declared} bytes with SHA-256 {}.",
            part.checksum
        )));
    }
    store.blobs().put_at(&file.part_key(index), bytes).await?;

    let mut tx = store.begin().await?;
    let Some(mut file) = store.file(id).await? else {
        // It was deleted while the part was being written.
        store.blobs().delete_at(&file.part_key(index)).await?;
        return Err(ApiError::not_found("file"));
    };
    file.expires_at = (tx.now() + IDLE_LIFETIME).min(file.created_at + LIFETIME);
    tx.put_file(&file).await?;
    Ok(tx.commit().await?)
}

/// Verifies every stored byte. Finishing again changes nothing.
pub(crate) async fn finish(
    workspace: &Workspace,
    actor: Actor<'_>,
    shelf: &Shelf,
    id: &str,
) -> ApiResult<File> {
    let file = own_upload(workspace, actor, shelf, id).await?;
    if file.ready_at.is_some() {
        return Ok(file);
    }
    let bytes = verified_bytes(workspace, &file).await?;
    let measured = match measure(workspace, &file, bytes).await {
        Err(refusal) if refusal.code == Code::InvalidFont => {
            return give_up(workspace, workspace.store.begin().await?, &file, refusal).await;
        }
        measured => measured?,
    };

    let mut tx = workspace.store.begin().await?;
    let mut file = own_upload(workspace, actor, shelf, id).await?;
    if file.ready_at.is_none() {
        file.ready_at = Some(tx.now());
        for (field, value) in measured {
            file.asset[field] = value;
        }
        if let Some(refusal) = fonts::over_limit(&workspace.store, &file).await? {
            return give_up(workspace, tx, &file, refusal).await;
        }
        tx.put_file(&file).await?;
        let event = actor
            .event("project.file-upload", subject(shelf))
            .with("fileId", id)
            .with("name", &*file.name);
        tx.audit(event.with("size", file.size).with("checksum", &*file.checksum));
        tx.commit().await?;
        super::announce_font(workspace, &file).await?;
    }
    Ok(file)
}

/// Refuses an upload for good, and frees its place among the unfinished ones.
async fn give_up(
    workspace: &Workspace,
    mut tx: Tx,
    file: &File,
    refusal: ApiError,
) -> ApiResult<File> {
    tx.delete_file(&file.id).await?;
    tx.commit().await?;
    super::delete_parts(&workspace.store, file).await?;
    Err(refusal)
}

async fn verified_bytes(workspace: &Workspace, file: &File) -> ApiResult<Vec<u8>> {
    let (mut bytes, mut digest, mut missing) = (Vec::new(), Sha256::new(), Vec::new());
    for index in 0..file.parts.len() {
        match workspace.store.blobs().get_at(&file.part_key(index)).await? {
            Some(part) => {
                digest.update(&part);
                bytes.extend_from_slice(&part);
            }
            None => missing.push(index),
        }
    }
    if !missing.is_empty() {
        return Err(ApiError::new(
            Code::UploadIncomplete,
            format!("Send these parts first: {missing:?}."),
        ));
    }
    if hex::encode(digest.finalize()) != file.checksum {
        return Err(download::mismatch(
            "Together, the parts do not have the file's checksum. Begin a new upload.",
        ));
    }
    Ok(bytes)
}

/// What the bytes themselves say, which wins over what was declared.
async fn measure(
    workspace: &Workspace,
    file: &File,
    bytes: Vec<u8>,
) -> ApiResult<Vec<(&'static str, Value)>> {
    if easel_picture::Format::of(&bytes).is_err() {
        return match tokio::task::spawn_blocking(move || easel_render::probe_font(&bytes)).await? {
            Ok(font) => Ok(vec![("type", FONT.into()), ("meta", json!({ "name": font.family }))]),
            Err(error) if fonts::is_meant_as_brand_font(file) => {
                Err(ApiError::new(Code::InvalidFont, pictures::sentence(&error)))
            }
            Err(_) => Ok(Vec::new()),
        };
    }
    // The pipeline reads it again when its turn comes, so that uploads which wait hold no memory.
    drop(bytes);
    match workspace.open_preview(file).await? {
        Ok(picture) => {
            let Info { format, width, height, .. } = *picture.info();
            Ok(vec![
                ("type", IMAGE.into()),
                ("format", format.name().into()),
                ("width", width.into()),
                ("height", height.into()),
            ])
        }
        Err(error) if error.is_unavailable() => Err(error.into()),
        Err(_) => Ok(Vec::new()),
    }
}
