//! The pictures of a document file, for the commands that have no store.

use std::collections::HashMap;

use async_trait::async_trait;
use bytes::Bytes;
use data_url::DataUrl;
use easel_access::sha256_hex;
use easel_file::Archive;
use easel_picture::{PictureError, Result, Storage};
use quick_cache::{Weighter, sync::Cache};

/// The files that are made from the pictures are kept up to this, and else made again.
const MAX_DERIVED_BYTES: u64 = 64 << 20;

pub struct FilePictures {
    archive: Option<Archive>,
    /// What the data URIs hold, by checksum.
    embedded: HashMap<String, Bytes>,
    derived: Cache<(String, String), Bytes, ByBytes>,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<(String, String), Bytes> for ByBytes {
    fn weight(&self, _: &(String, String), file: &Bytes) -> u64 {
        file.len() as u64
    }
}

impl FilePictures {
    pub fn new(archive: Option<Archive>) -> Self {
        let derived = Cache::with_weighter(64, MAX_DERIVED_BYTES, ByBytes);
        Self { archive, embedded: HashMap::new(), derived }
    }

    /// Gives the picture's checksum. Only one inside the file is found: there is no library here, and no path or URL is followed.
    pub fn find(&mut self, source: &str) -> Result<String, String> {
        if self.is_in_archive(source) {
            return Ok(source.to_owned());
        }
        let url = DataUrl::process(source).map_err(|_| "the picture is not in the file")?;
        let (bytes, _) = url.decode_to_vec().map_err(|_| "the data URI's base64 is not valid")?;
        Ok(self.insert(bytes))
    }

    /// Gives the picture's checksum.
    pub fn insert(&mut self, file: Vec<u8>) -> String {
        let checksum = sha256_hex(&file);
        self.embedded.insert(checksum.clone(), file.into());
        checksum
    }

    fn is_in_archive(&self, checksum: &str) -> bool {
        self.archive.as_ref().is_some_and(|archive| archive.holds(checksum))
    }
}

#[async_trait]
impl Storage for FilePictures {
    async fn version(&self, id: &str) -> Result<Option<String>> {
        Ok((self.embedded.contains_key(id) || self.is_in_archive(id)).then(String::new))
    }

    async fn original(&self, id: &str) -> Result<Option<Bytes>> {
        match (self.embedded.get(id), &self.archive) {
            (None, Some(archive)) => archive.picture(id).await.map_err(PictureError::unavailable),
            (embedded, _) => Ok(embedded.cloned()),
        }
    }

    async fn derived(&self, id: &str, name: &str) -> Result<Option<Bytes>> {
        Ok(self.derived.get(&(id.to_owned(), name.to_owned())))
    }

    async fn put_derived(&self, id: &str, name: &str, file: Bytes) -> Result<()> {
        self.derived.insert((id.to_owned(), name.to_owned()), file);
        Ok(())
    }
}
