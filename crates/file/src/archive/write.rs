//! Writes an archive.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{Seek, Write};

use easel_document::check_json_density;
use easel_error::{Code, Error, Result};
use easel_picture::Format;
use serde_json::{Map, Value, json};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{DOCUMENT, MAX_DOCUMENT_BYTES, VERSION};
use crate::export::Stripped;
use crate::{Export, mib, off_thread};

pub(crate) struct Writer {
    zip: ZipWriter<File>,
    /// Of the pictures, by checksum.
    paths: BTreeMap<String, String>,
    unpacked_size: u64,
    limit: u64,
}

impl Export {
    /// Fills an empty file, and gives it back ready to be read from its start.
    pub async fn into_archive(mut self, out: File) -> Result<File> {
        let (mut writer, mut new_checksums) =
            (Writer::new(out, self.limits.archive), HashMap::new());
        for stored in self.checksums() {
            let Some(Stripped { file, checksum }) = self.stripped(&stored).await? else { continue };
            new_checksums.insert(stored, checksum.clone());
            let add =
                move || writer.add_picture(&checksum, file.format, &file.bytes).map(|()| writer);
            writer = off_thread(add).await?;
        }
        off_thread(move || {
            for (stored, place) in self.uses() {
                place["checksum"] = new_checksums.get(&stored).unwrap_or(&stored).as_str().into();
            }
            writer.finish(self.take_members())
        })
        .await
    }
}

impl Writer {
    pub fn new(out: File, limit: u64) -> Self {
        Self { zip: ZipWriter::new(out), paths: BTreeMap::new(), unpacked_size: 0, limit }
    }

    /// Writes each picture once, however often it is added.
    pub fn add_picture(&mut self, checksum: &str, format: Format, bytes: &[u8]) -> Result<()> {
        let path = format!("pictures/{checksum}.{}", format.name());
        match self.paths.insert(checksum.to_owned(), path.clone()) {
            None => self.add(&path, CompressionMethod::Stored, bytes),
            Some(_) => Ok(()),
        }
    }

    /// Ends with the document, whose `members` are `{name, toolId, values}`.
    pub fn finish(mut self, mut members: Map<String, Value>) -> Result<File> {
        members.shift_insert(0, "version".into(), VERSION.into());
        members.insert("pictures".into(), json!(self.paths));
        let text = serde_json::to_vec(&members).map_err(Error::unavailable)?;
        if text.len() as u64 > MAX_DOCUMENT_BYTES || check_json_density(&text).is_err() {
            return Err(too_large("This document holds too much text and too many layers"));
        }
        self.add(DOCUMENT, CompressionMethod::Deflated, &text)?;
        let mut file = self.zip.finish().map_err(Error::unavailable)?;
        check_size(file.metadata().map_err(Error::unavailable)?.len(), self.limit)?;
        file.rewind().map_err(Error::unavailable)?;
        Ok(file)
    }

    fn add(&mut self, path: &str, method: CompressionMethod, bytes: &[u8]) -> Result<()> {
        self.unpacked_size += bytes.len() as u64;
        check_size(self.unpacked_size, self.limit)?;
        let options = SimpleFileOptions::default().compression_method(method);
        self.zip.start_file(path, options).map_err(Error::unavailable)?;
        self.zip.write_all(bytes).map_err(Error::unavailable)
    }
}

fn check_size(size: u64, limit: u64) -> Result<()> {
    if size > limit {
        return Err(too_large(&format!("At over {}, this archive would be too large", mib(limit))));
    }
    Ok(())
}

fn too_large(fault: &str) -> Error {
    Error::new(
        Code::TooLarge,
        format!("{fault} to import again. Export fewer artboards at a time."),
    )
}
