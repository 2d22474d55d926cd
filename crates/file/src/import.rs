//! Reads any file that can be imported.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};

use easel_document::{DESIGN_TOOL, read_file};
use easel_error::{Code, Error, Result};
use easel_picture::Format;
use easel_pptx::Note;
use easel_svg::Typesetting;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use crate::archive::Zip;
use crate::kind::{Container, mistaken_for_document};
use crate::presentation::{self, Presentation};
use crate::{Archive, Limits, Report, off_thread};

/// A file that has been read.
pub struct Import {
    pub document: easel_document::File,
    /// Holds the pictures. JSON and an SVG have them as data URIs instead.
    pub archive: Option<Archive>,
    pub report: Report,
    /// For a PowerPoint file.
    pub presentation: Option<Presentation>,
}

/// How far an import has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "lowercase")]
pub enum Progress {
    #[default]
    Opening,
    Slides {
        done: usize,
        of: usize,
    },
    /// Counts those that have been taken from the [`Archive`].
    Pictures {
        done: usize,
        of: usize,
    },
}

enum Opened {
    Json(easel_document::File),
    Svg(Vec<u8>),
    Archive(Zip),
    Presentation(File),
}

/// `temporary_file` gives the place for the archive that a presentation becomes. Dropping the future stops that conversion.
pub async fn read(
    file: File,
    limits: Limits,
    typesetting: Typesetting,
    temporary_file: impl FnOnce() -> Result<File>,
    progress: watch::Sender<Progress>,
) -> Result<Import> {
    let (zip, notes, presentation) = match off_thread(move || open(file, limits)).await? {
        Opened::Json(document) => {
            let report = Report::default();
            return Ok(Import { document, archive: None, report, presentation: None });
        }
        Opened::Svg(file) => return read_svg(file, typesetting).await,
        Opened::Archive(zip) => (zip, Vec::new(), None),
        Opened::Presentation(file) => {
            let out = temporary_file()?;
            let archive = out.try_clone().map_err(Error::unavailable)?;
            let converted = presentation::convert(file, out, &progress).await?;
            let zip = off_thread(move || Zip::open(archive)).await?;
            (zip, converted.notes, Some(converted.presentation))
        }
    };
    off_thread(move || {
        let (document, archive) = Archive::open(zip, limits, progress)?;
        let report = Report::new(notes, &document.values, |checksum| archive.holds(checksum));
        Ok(Import { document, archive: Some(archive), report, presentation })
    })
    .await
}

async fn read_svg(file: Vec<u8>, typesetting: Typesetting) -> Result<Import> {
    let easel_svg::Imported { values, report } =
        easel_svg::import(file.into(), typesetting).await?;
    let notes = report.into_iter().map(|message| Note { artboard_id: None, message }).collect();
    let report = Report::new(notes, &values, |_| false);
    let document = easel_document::File { name: None, tool_id: DESIGN_TOOL.to_owned(), values };
    Ok(Import { document, archive: None, report, presentation: None })
}

fn open(file: File, limits: Limits) -> Result<Opened> {
    let unreadable =
        |cause| Error::new(Code::InvalidDocument, format!("The file cannot be read: {cause}."));
    let mut reader = BufReader::new(file);
    let first_byte = reader.fill_buf().map_err(unreadable)?.first().copied().unwrap_or_default();
    if Container::of(first_byte) == Container::Text {
        let mut bytes = Vec::new();
        reader.take(limits.json + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        limits.check(first_byte, bytes.len() as u64)?;
        if let Some(kind) = mistaken_for_document(&bytes) {
            let message = format!(
                "The file is {kind}. Easel imports PowerPoint, SVG, .easel and JSON files."
            );
            return Err(Error::new(Code::InvalidDocument, message));
        }
        return Ok(match Format::of(&bytes) {
            Ok(Format::Svg) => Opened::Svg(bytes),
            _ => Opened::Json(read_file(&bytes)?),
        });
    }
    let mut file = reader.into_inner();
    limits.check(first_byte, file.metadata().map_err(unreadable)?.len())?;
    if Container::of(first_byte) == Container::Zip {
        let zip = Zip::open(file.try_clone().map_err(unreadable)?)?;
        if !zip.is_from_office() {
            return Ok(Opened::Archive(zip));
        }
    }
    file.rewind().map_err(unreadable)?;
    Ok(Opened::Presentation(file))
}
