//! Files that are pictures, as the picture pipeline sees them.

use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use easel_fonts::Fonts;
use easel_picture::{Picture, PictureError, Pipeline, Storage};
use easel_room::storage_failed;
use easel_store::Store;
use easel_store::files::{File, Shelf};

use super::download;
use crate::Workspace;
use crate::http::ApiResult;

/// Pictures by their files' ids.
pub(crate) fn pipeline(store: Store) -> Pipeline {
    Pipeline::new(Arc::new(InParts(store)))
}

struct InParts(Store);

#[async_trait]
impl Storage for InParts {
    async fn version(&self, id: &str) -> Result<Option<String>, PictureError> {
        Ok(self.0.file(id).await.map_err(storage_failed)?.map(|file| file.checksum))
    }

    async fn original(&self, id: &str) -> Result<Option<Bytes>, PictureError> {
        let Some(file) = self.0.file(id).await.map_err(storage_failed)? else { return Ok(None) };
        match download::read_whole(&self.0, &file).await {
            Err(error) if error.status().is_server_error() => Err(PictureError::unavailable(error)),
            read => Ok(read.ok()),
        }
    }

    async fn derived(&self, id: &str, name: &str) -> Result<Option<Bytes>, PictureError> {
        self.0.blobs().get_derived(id, name).await.map_err(storage_failed)
    }

    async fn put_derived(&self, id: &str, name: &str, file: Bytes) -> Result<(), PictureError> {
        self.0.blobs().put_derived(id, name, file).await.map_err(storage_failed)
    }
}

impl Workspace {
    pub(crate) async fn open_preview(
        &self,
        file: &File,
    ) -> ApiResult<Result<Picture, PictureError>> {
        Ok(self.previews.open(&file.id, self.fonts_of(file).await?.for_pictures()).await)
    }

    async fn fonts_of(&self, file: &File) -> ApiResult<Fonts> {
        match &file.shelf {
            Shelf::Project(id) => self.library.fonts(id).await,
            _ => Ok(self.settings.fonts.clone()),
        }
    }
}
