//! Where an instance keeps what it has.

use std::path::{Path, PathBuf};

const DATABASE_FILE: &str = "easel.db";

/// The URLs may hold passwords, so this is not `Debug`.
#[derive(Clone)]
pub struct Location {
    /// Holds the database and the blobs, unless a URL names another place for them.
    pub folder: PathBuf,
    /// `postgres://…`
    pub database_url: Option<String>,
    /// `s3://bucket/prefix`
    pub blob_url: Option<String>,
}

impl Location {
    pub fn folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), database_url: None, blob_url: None }
    }

    pub(crate) fn sqlite_file(&self) -> PathBuf {
        self.folder.join(DATABASE_FILE)
    }
}
