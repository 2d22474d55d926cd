//! The font files of projects, in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use easel_fonts::Fonts;
use easel_render::FontFile;
use easel_store::files::{File, Shelf};
use easel_store::{PageRange, Store};
use quick_cache::sync::Cache;
use tokio::sync::Mutex;

use crate::files::{FONT, download};
use crate::http::{ApiError, ApiResult};

pub(crate) const MAX_BRAND_FONTS: u32 = 32;
const REMEMBERED_PROJECTS: usize = 32;

pub(crate) struct BrandFonts {
    store: Store,
    /// The embedded and the system's.
    base: Fonts,
    projects: Cache<String, Arc<Mutex<Option<LoadedFonts>>>>,
}

/// A project's newest set of fonts. The next one takes over the files that stay, so each is in memory once.
#[derive(Clone)]
pub(crate) struct LoadedFonts {
    pub fonts: Fonts,
    /// By checksum: the font, or why the file is none.
    pub files: BTreeMap<String, Result<FontFile, String>>,
}

impl BrandFonts {
    pub(super) fn new(store: Store, base: Fonts) -> Self {
        Self { store, base, projects: Cache::new(REMEMBERED_PROJECTS) }
    }

    /// Those that are used, oldest first.
    pub(crate) async fn files(&self, project_id: &str) -> ApiResult<Vec<File>> {
        let range = PageRange { offset: 0, limit: MAX_BRAND_FONTS };
        Ok(self.store.files(&Shelf::Project(project_id.into()), Some(FONT), "", range).await?.items)
    }

    pub(crate) async fn load(&self, project_id: &str, files: &[File]) -> ApiResult<LoadedFonts> {
        if files.is_empty() {
            self.projects.remove(project_id);
            return Ok(LoadedFonts { fonts: self.base.clone(), files: BTreeMap::new() });
        }
        let slot =
            self.projects.get_or_insert_with(project_id, || Ok::<_, ApiError>(Arc::default()))?;
        let mut newest = slot.lock().await;
        let (mut read, mut has_new) = (BTreeMap::new(), false);
        for file in files {
            let known = newest.as_ref().and_then(|newest| newest.files.get(&file.checksum));
            has_new |= known.is_none();
            let font = match known.cloned() {
                Some(font) => font,
                None => self.read(file).await?,
            };
            read.insert(file.checksum.clone(), font);
        }
        if let Some(same) = newest.as_ref().filter(|it| !has_new && it.files.len() == read.len()) {
            return Ok(same.clone());
        }
        let usable = files.iter().filter_map(|file| read[&file.checksum].clone().ok());
        let fonts = self.base.with_brand_files(usable.collect());
        Ok(newest.insert(LoadedFonts { fonts, files: read }).clone())
    }

    /// A damaged font is no failure here, so that the project's documents still open.
    async fn read(&self, file: &File) -> ApiResult<Result<FontFile, String>> {
        match download::read_whole(&self.store, file).await {
            Ok(bytes) => {
                let font = tokio::task::spawn_blocking(move || FontFile::read(&bytes[..])).await?;
                Ok(font.map_err(|error| error.to_string()))
            }
            Err(failure) if failure.status().is_server_error() => Err(failure),
            Err(_) => Ok(Err("the stored file is damaged".to_owned())),
        }
    }
}
