//! Prepares each picture once, and remembers what came of it.

mod picture;
mod storage;

use std::sync::{Arc, atomic::AtomicBool};

use bytes::Bytes;
use futures_util::future::try_join_all;
use parking_lot::Mutex;
use quick_cache::{Weighter, sync::Cache};
use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};

pub(crate) use self::storage::InMemory;
pub use self::{
    picture::{Picture, PictureFile},
    storage::Storage,
};
use crate::{Format, Info, PictureError, Result, Typefaces, info::Form, job::Job, worker::Turn};

/// Starts the name of every derived file. Raise it when the pipeline would make them differently.
const GENERATION: u32 = 1;
const MANIFEST: &str = "manifest";
const MAX_REMEMBERED_PICTURES: usize = 16_384;
const MAX_CACHED_PIXEL_BYTES: u64 = 96 << 20;

/// Cheap to clone.
#[derive(Clone)]
pub struct Pipeline(Arc<Shared>);

struct Shared {
    storage: Arc<dyn Storage>,
    /// What is done to a stored picture when it is first opened.
    opening: Job,
    /// By the picture's id and the fonts' fingerprint.
    entries: Cache<(String, String), Arc<Entry>>,
    /// By the same, and by what was asked for.
    pixels: Cache<String, Arc<Pixmap>, ByBytes>,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<String, Arc<Pixmap>> for ByBytes {
    fn weight(&self, key: &String, pixels: &Arc<Pixmap>) -> u64 {
        (key.len() + pixels.data().len()) as u64
    }
}

#[derive(Default)]
struct Entry {
    known: Mutex<Option<Known>>,
    /// Held while a worker makes one of the picture's files, so that others wait for that one.
    making: tokio::sync::Mutex<()>,
    /// Drawing it large has gone past a worker's limits, so its largest prepared rendition stands in.
    is_reduced: AtomicBool,
}

/// What came of preparing one version of a picture's file.
struct Known {
    version: Option<String>,
    outcome: Result<Arc<Info>>,
}

/// Stored after a picture's first derived files, to say that they were made.
#[derive(Serialize, Deserialize)]
struct Manifest {
    /// Of the original, when it was last found whole.
    version: Option<String>,
    info: Info,
}

/// One picture, as set in one choice of fonts.
#[derive(Clone)]
struct Subject {
    pipeline: Pipeline,
    id: String,
    fonts: Arc<dyn Typefaces>,
    entry: Arc<Entry>,
}

impl Pipeline {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self::with(storage, Job::Prepare)
    }

    /// For one export. A PDF takes a JPEG as it is, so that gets its renditions only when one is asked for.
    pub fn for_one_export(storage: Arc<dyn Storage>) -> Self {
        Self::with(storage, Job::Inspect)
    }

    fn with(storage: Arc<dyn Storage>, opening: Job) -> Self {
        Self(Arc::new(Shared {
            storage,
            opening,
            entries: Cache::new(MAX_REMEMBERED_PICTURES),
            pixels: Cache::with_weighter(256, MAX_CACHED_PIXEL_BYTES, ByBytes),
        }))
    }

    /// Takes in a new picture, or refuses it. `store` puts the file in storage, and runs only for a picture that is accepted.
    pub async fn add(
        &self,
        id: &str,
        file: Bytes,
        fonts: Arc<dyn Typefaces>,
        store: impl Future<Output = Result<()>>,
    ) -> Result<Picture> {
        Format::of(&file)?;
        let subject = self.subject(id, fonts);
        let _making = subject.entry.making.lock().await;
        let info = match subject.manifest().await? {
            Some(manifest) => manifest.info,
            None => subject.prepare(Turn::for_job(Job::Prepare).await?, file).await?,
        };
        store.await?;
        let version = self.0.storage.version(id).await?;
        let info = subject.put_manifest(version.clone(), info).await?;
        subject.remember(version, Ok(info))
    }

    /// A stored picture. One that has no derived files yet is prepared now.
    pub async fn open(&self, id: &str, fonts: Arc<dyn Typefaces>) -> Result<Picture> {
        let subject = self.subject(id, fonts);
        if let Some(known) = subject.recall(&self.0.storage.version(id).await?) {
            return known;
        }
        let _making = subject.entry.making.lock().await;
        let version = self.0.storage.version(id).await?;
        if let Some(known) = subject.recall(&version) {
            return known;
        }
        match subject.inspect(&version).await {
            Err(error) if error.is_unavailable() => Err(error),
            outcome => subject.remember(version, outcome),
        }
    }

    /// What [`open`](Self::open) or [`add`](Self::add) last found, without waiting for anything.
    pub fn recall(&self, id: &str, fonts: Arc<dyn Typefaces>) -> Option<Result<Picture>> {
        let subject = self.subject(id, fonts);
        let outcome = subject.entry.known.lock().as_ref()?.outcome.clone();
        Some(outcome.map(|info| Picture::new(subject, info)))
    }

    /// The file as it was placed, without location, camera data or other metadata.
    pub async fn stripped(&self, id: &str, fonts: Arc<dyn Typefaces>) -> Result<PictureFile> {
        let subject = self.subject(id, fonts);
        let turn = Turn::for_job(Job::Strip).await?;
        let ((), files) = turn.run(subject.original().await?, &subject.fonts).await?;
        PictureFile::new(only(files)?)
    }

    fn subject(&self, id: &str, fonts: Arc<dyn Typefaces>) -> Subject {
        let key = (id.to_owned(), fonts.fingerprint().to_owned());
        let Ok(entry) = self
            .0
            .entries
            .get_or_insert_with::<_, std::convert::Infallible>(&key, || Ok(Arc::default()));
        Subject { pipeline: self.clone(), id: key.0, fonts, entry }
    }
}

impl Subject {
    fn storage(&self) -> &dyn Storage {
        &*self.pipeline.0.storage
    }

    fn recall(&self, version: &Option<String>) -> Option<Result<Picture>> {
        let known = self.entry.known.lock();
        let known = known.as_ref().filter(|known| known.version == *version)?;
        Some(known.outcome.clone().map(|info| Picture::new(self.clone(), info)))
    }

    fn remember(&self, version: Option<String>, outcome: Result<Arc<Info>>) -> Result<Picture> {
        *self.entry.known.lock() = Some(Known { version, outcome: outcome.clone() });
        outcome.map(|info| Picture::new(self.clone(), info))
    }

    async fn inspect(&self, version: &Option<String>) -> Result<Arc<Info>> {
        if version.is_none() {
            return Err(self.lost());
        }
        let manifest = self.manifest().await?;
        if let Some(manifest) = &manifest
            && manifest.version == *version
        {
            return Ok(Arc::new(manifest.info.clone()));
        }
        let turn = Turn::for_job(self.pipeline.0.opening.clone()).await?;
        let file = self.original().await?;
        let info = match manifest {
            Some(manifest) => manifest.info,
            None => self.prepare(turn, file).await?,
        };
        self.put_manifest(version.clone(), info).await
    }

    async fn original(&self) -> Result<Bytes> {
        self.storage().original(&self.id).await?.ok_or_else(|| self.lost())
    }

    fn lost(&self) -> PictureError {
        tracing::error!(picture = self.id, "a picture's file is missing or damaged");
        if let Some(known) = &mut *self.entry.known.lock() {
            known.outcome = Err(PictureError::Missing);
        }
        PictureError::Missing
    }

    async fn prepare(&self, turn: Turn, file: Bytes) -> Result<Info> {
        let ((info, forms), files): ((Info, Vec<Form>), _) = turn.run(file, &self.fonts).await?;
        let put = |(form, file): (Form, Bytes)| self.put(info.has_text, form.name(), file);
        try_join_all(forms.into_iter().zip(files).map(put)).await?;
        Ok(info)
    }

    async fn manifest(&self) -> Result<Option<Manifest>> {
        for has_text in [false, true] {
            if let Some(stored) = self.get(has_text, MANIFEST).await? {
                return Ok(postcard::from_bytes(&stored).ok());
            }
        }
        Ok(None)
    }

    async fn put_manifest(&self, version: Option<String>, info: Info) -> Result<Arc<Info>> {
        let manifest = Manifest { version, info };
        let encoded = postcard::to_stdvec(&manifest).map_err(PictureError::unavailable)?;
        self.put(manifest.info.has_text, MANIFEST.to_owned(), encoded.into()).await?;
        Ok(Arc::new(manifest.info))
    }

    async fn get(&self, has_text: bool, name: &str) -> Result<Option<Bytes>> {
        self.storage().derived(&self.id, &self.derived_name(has_text, name)).await
    }

    async fn put(&self, has_text: bool, name: String, file: Bytes) -> Result<()> {
        self.storage().put_derived(&self.id, &self.derived_name(has_text, &name), file).await
    }

    /// A picture with text has a set of files for each choice of fonts.
    fn derived_name(&self, has_text: bool, name: &str) -> String {
        let fonts = if has_text { self.fonts.fingerprint() } else { "any" };
        format!("{GENERATION}-{fonts}-{name}")
    }
}

impl Form {
    fn name(self) -> String {
        match self {
            Self::Rendition(side) => side.to_string(),
            Self::Whole => "whole".to_owned(),
        }
    }
}

fn only(mut files: Vec<Bytes>) -> Result<Bytes> {
    files.pop().ok_or_else(|| PictureError::unavailable("a worker gave no file"))
}
