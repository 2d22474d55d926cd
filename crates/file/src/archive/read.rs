//! Reads an archive, also one that has been unpacked and packed again. No path in it is ever a path on disk.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytes::Bytes;
use easel_access::sha256_hex;
use easel_document::parse_json;
use easel_error::{Code, Error, Result};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::sync::watch;
use zip::{ZipArchive, result::ZipError};

use super::{DOCUMENT, MAX_DOCUMENT_BYTES, MAX_PICTURE_BYTES, VERSION};
use crate::kind::is_office_entry;
use crate::{Limits, Progress, mib, off_thread};

/// A ZIP's list of files is held in memory. This is room for a picture in each layer of a full document.
const MAX_LISTING_BYTES: u64 = 32 << 20;

/// The pictures of an archive, all of which were found whole. Cheap to clone.
#[derive(Clone)]
pub struct Archive {
    zip: Arc<Mutex<Zip>>,
    /// By checksum.
    pictures: Arc<HashMap<String, Entry>>,
    progress: watch::Sender<Progress>,
}

pub(crate) struct Zip(ZipArchive<Limited>);

#[derive(Clone)]
struct Entry {
    index: usize,
    path: String,
}

impl Archive {
    pub(crate) fn open(
        mut zip: Zip,
        limits: Limits,
        progress: watch::Sender<Progress>,
    ) -> Result<(easel_document::File, Self)> {
        let entries = zip.entries_beside_document()?;
        let entry = |path: &str| -> Result<Entry> {
            let index = *entries.get(path).ok_or_else(|| damaged(path, "is missing"))?;
            Ok(Entry { index, path: path.to_owned() })
        };
        let text = zip.unpack(&entry(DOCUMENT)?, MAX_DOCUMENT_BYTES)?;
        let json =
            parse_json(&text).map_err(|why| damaged(DOCUMENT, format!("is refused: {why}")))?;
        // Some programs write a whole number as 1.0.
        check_version(json["version"].as_f64().map(|version| version.ceil() as u64))?;
        let paths = BTreeMap::<String, String>::deserialize(&json["pictures"])
            .map_err(|_| damaged(DOCUMENT, "does not list its pictures"))?;

        // All are checked before any is used, so that a damaged archive leaves nothing behind.
        let (mut pictures, mut unpacked_size) = (HashMap::new(), text.len() as u64);
        for (checksum, path) in paths {
            let entry = entry(&path)?;
            let picture = zip.unpack(&entry, MAX_PICTURE_BYTES)?;
            unpacked_size += picture.len() as u64;
            if unpacked_size > limits.archive {
                let message =
                    format!("An archive holds at most {}, unpacked.", mib(limits.archive));
                return Err(Error::new(Code::TooLarge, message));
            }
            if sha256_hex(&picture) != checksum {
                return Err(damaged(&path, "has been changed"));
            }
            pictures.insert(checksum, entry);
        }
        let archive = Self { zip: Arc::new(Mutex::new(zip)), pictures: pictures.into(), progress };
        Ok((easel_document::File::from_json(json)?, archive))
    }

    pub fn holds(&self, checksum: &str) -> bool {
        self.pictures.contains_key(checksum)
    }

    pub async fn picture(&self, checksum: &str) -> Result<Option<Bytes>> {
        let Some(entry) = self.pictures.get(checksum).cloned() else { return Ok(None) };
        let of = self.pictures.len();
        self.progress.send_modify(|progress| match progress {
            Progress::Pictures { done, .. } => *done = of.min(*done + 1),
            _ => *progress = Progress::Pictures { done: 0, of },
        });
        let zip = self.zip.clone();
        off_thread(move || Ok(Some(zip.lock().unpack(&entry, MAX_PICTURE_BYTES)?.into()))).await
    }
}

impl Zip {
    pub fn open(file: File) -> Result<Self> {
        let allowance = Arc::new(AtomicU64::new(MAX_LISTING_BYTES));
        let file = Limited { file: BufReader::new(file), allowance: allowance.clone() };
        let zip = ZipArchive::new(file).map_err(|_| {
            refused("The file is cut off, damaged, or not an .easel or PowerPoint file. Download or save it again.")
        })?;
        allowance.store(u64::MAX, Relaxed);
        Ok(Self(zip))
    }

    pub fn is_from_office(&self) -> bool {
        self.0.file_names().any(is_office_entry)
    }

    /// Each entry's index, by its path from the folder that holds the document.
    fn entries_beside_document(&self) -> Result<HashMap<String, usize>> {
        // Some tools on Windows write backslashes.
        let paths: Vec<String> = self.0.file_names().map(|it| it.replace('\\', "/")).collect();
        let folders = paths.iter().filter_map(|path| path.strip_suffix(DOCUMENT));
        let folders: Vec<&str> = folders
            .filter(|folder| folder.is_empty() || folder.ends_with('/'))
            .filter(|folder| !folder.contains("__MACOSX/"))
            .collect();
        let folder = match folders[..] {
            [only] => only,
            [] if let Some(kind) = [".easel", ".pptx", ".potx"]
                .into_iter()
                .find(|kind| paths.iter().any(|path| path.ends_with(kind))) =>
            {
                return Err(refused(format!(
                    "This ZIP has a file in it that ends in {kind}. Unpack it, and import that file."
                )));
            }
            [] => {
                return Err(refused("This ZIP is not an .easel archive: it has no document.json."));
            }
            _ => return Err(refused("This ZIP holds several documents. Pack each one by itself.")),
        };
        let within =
            |(index, path): (usize, &String)| Some((path.strip_prefix(folder)?.into(), index));
        Ok(paths.iter().enumerate().filter_map(within).collect())
    }

    /// The size that an entry declares is not trusted.
    fn unpack(&mut self, Entry { index, path }: &Entry, limit: u64) -> Result<Vec<u8>> {
        let unreadable = |cause: &dyn Display| damaged(path, format!("cannot be read ({cause})"));
        let packed = self.0.by_index(*index).map_err(|cause| match cause {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                refused("Pack the archive again as a plain ZIP, with Deflate and no password.")
            }
            _ => unreadable(&cause),
        })?;
        let mut bytes = Vec::with_capacity(packed.size().min(limit) as usize);
        packed.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(&cause))?;
        if bytes.len() as u64 > limit {
            let message = format!("In an archive, {} holds at most {}.", shown(path), mib(limit));
            return Err(Error::new(Code::TooLarge, message));
        }
        Ok(bytes)
    }
}

fn check_version(version: Option<u64>) -> Result<()> {
    match version {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(refused(format!(
            "This archive has version {newer}, and this Easel reads version {VERSION}. Update Easel to import it."
        ))),
        _ => Err(refused(
            "This ZIP is not an .easel archive: its document.json has no version number.",
        )),
    }
}

fn refused(message: impl Into<String>) -> Error {
    Error::new(Code::InvalidDocument, message)
}

fn damaged(path: &str, fault: impl Display) -> Error {
    refused(format!(
        "The archive is damaged: {} {fault}. Download or export it again.",
        shown(path)
    ))
}

/// A path is the file's own text, which may be long or steer a terminal.
fn shown(path: &str) -> String {
    path.escape_debug().take(100).collect()
}

/// A file that fails once more than its allowance has been read.
struct Limited {
    file: BufReader<File>,
    allowance: Arc<AtomicU64>,
}

impl Read for Limited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        let left = self.allowance.load(Relaxed).checked_sub(count as u64);
        self.allowance.store(left.ok_or(io::ErrorKind::FileTooLarge)?, Relaxed);
        Ok(count)
    }
}

impl Seek for Limited {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
