//! Where an instance keeps what it has.

use std::fs::File;
use std::io;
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

    /// Processes that open a SQLite database together migrate it in turn. PostgreSQL sees to that itself.
    pub(crate) async fn turn_to_migrate(&self) -> io::Result<Option<File>> {
        if self.database_url.is_some() {
            return Ok(None);
        }
        let file = File::create(self.folder.join("migration.lock"))?;
        tokio::task::spawn_blocking(|| file.lock().map(|()| Some(file))).await?
    }

    pub(crate) fn sqlite_file(&self) -> PathBuf {
        self.folder.join(DATABASE_FILE)
    }
}
