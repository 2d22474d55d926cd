//! Bytes too large for the database: pictures, fonts and uploaded files.

mod s3;

use std::sync::Arc;

use bytes::Bytes;
use easel_access::sha256_hex;
use futures_util::TryStreamExt;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt};

use crate::{Location, Result, StoreError};

#[derive(Clone)]
pub struct Blobs(Arc<dyn ObjectStore>);

impl Blobs {
    pub(crate) async fn open(location: &Location) -> Result<Self> {
        let Some(url) = &location.blob_url else {
            let folder = location.folder.join("blobs");
            std::fs::create_dir_all(&folder)?;
            return Ok(Self(Arc::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true))));
        };
        let store = s3::open(url)?;
        // A wrong bucket or key shows now, and not at someone's first upload.
        store.list_with_delimiter(None).await?;
        Ok(Self(Arc::new(store)))
    }

    pub(crate) async fn keys(&self) -> Result<Vec<String>> {
        Ok(self.0.list(None).map_ok(|blob| blob.location.into()).try_collect().await?)
    }

    /// Stores `bytes` durably under their SHA-256, which it returns.
    pub async fn put(&self, bytes: Bytes) -> Result<String> {
        let checksum = sha256_hex(&bytes);
        self.put_at(&content_key(&checksum), bytes).await?;
        Ok(checksum)
    }

    /// The bytes with this SHA-256, verified.
    pub async fn get(&self, checksum: &str) -> Result<Option<Bytes>> {
        match self.get_at(&content_key(checksum)).await? {
            Some(bytes) if sha256_hex(&bytes) != checksum => {
                Err(StoreError::Damaged(format!("blob {checksum} does not match its checksum")))
            }
            found => Ok(found),
        }
    }

    /// For bytes that have one owner, who will delete them, such as the parts of an upload.
    pub async fn put_at(&self, key: &str, bytes: Bytes) -> Result<()> {
        self.0.put(&Path::from(key), bytes.into()).await?;
        Ok(())
    }

    pub async fn get_at(&self, key: &str) -> Result<Option<Bytes>> {
        match self.0.get(&Path::from(key)).await {
            Ok(found) => Ok(Some(found.bytes().await?)),
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub async fn delete_at(&self, key: &str) -> Result<()> {
        match self.0.delete(&Path::from(key)).await {
            Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

fn content_key(checksum: &str) -> String {
    format!("sha256/{checksum}")
}
