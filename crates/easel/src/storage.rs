//! Where an instance keeps its data.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use easel_access::Clock;
use easel_store::Store;

#[derive(clap::Args)]
pub struct Storage {
    /// The data folder [default: `easel` in the platform's data folder]
    #[arg(long, env = "EASEL_DATA", value_name = "DIR", global = true)]
    data: Option<PathBuf>,
}

impl Storage {
    pub fn path(&self) -> Result<PathBuf> {
        let default = || dirs::data_dir().map(|folder| folder.join("easel"));
        self.data.clone().or_else(default).context("name a data folder with --data")
    }

    /// The data folder, which is created if need be.
    pub fn folder(&self) -> Result<PathBuf> {
        let folder = self.path()?;
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let created = builder.recursive(true).create(&folder);
        created.with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(folder)
    }

    pub async fn open(&self) -> Result<Store> {
        let folder = self.folder()?;
        let opened = Store::open(&folder, Clock::system()).await;
        opened.with_context(|| format!("cannot open {}", folder.display()))
    }

    /// For a command whose answer would mislead if a mistyped folder were created for it.
    pub async fn open_existing(&self) -> Result<Store> {
        let folder = self.path()?;
        ensure!(Store::exists_in(&folder), "there is no Easel database in {}", folder.display());
        self.open().await
    }

    /// Keeps a second server out of the folder until the file is closed, or the process dies.
    pub fn lock(&self) -> Result<File> {
        let folder = self.folder()?;
        let cannot_lock = || format!("cannot lock {}", folder.display());
        let file = File::create(folder.join("server.lock")).with_context(cannot_lock)?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                bail!("another Easel server is using {}; stop it, or use --data", folder.display())
            }
            Err(TryLockError::Error(cause)) => Err(cause).with_context(cannot_lock),
        }
    }
}
