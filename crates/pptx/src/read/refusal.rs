//! Says what a file is, when it is not one that can be read.

use std::{
    fmt::Display,
    io::{self, Read, Seek, SeekFrom},
};

use easel_error::{Code, Error, Result};

/// Office's container before 2007, which also wraps every encrypted file.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

fn refused(message: impl Into<String>) -> Error {
    Error::new(Code::InvalidDocument, message)
}

pub(super) fn too_large(limit: impl Display) -> Error {
    Error::new(Code::TooLarge, format!("A PowerPoint file holds at most {limit}."))
}

pub(super) fn damaged(path: &str, fault: impl Display) -> Error {
    refused(format!("The PowerPoint file is damaged: {path:.200} {fault}. Save it again."))
}

pub(super) fn cut_off() -> Error {
    refused("The PowerPoint file is cut off or damaged. Download or save it again.")
}

pub(super) fn encrypted() -> Error {
    refused("The file is encrypted. Remove its password or protection in PowerPoint, and save it.")
}

fn other_program(kind: &str) -> Error {
    refused(format!("This is {kind}, not a PowerPoint file."))
}

/// Refuses what does not start as a ZIP does.
pub(super) fn check_start(file: &mut (impl Read + Seek)) -> Result<()> {
    let head = read_at(file, 0, 512).map_err(Error::unavailable)?;
    match () {
        () if head.starts_with(b"PK") => Ok(()),
        () if head.starts_with(COMPOUND_FILE) => Err(compound_file(file, &head)),
        () if head.is_empty() => Err(refused("The file is empty.")),
        () => Err(refused("This is not a PowerPoint file. Easel reads .pptx and .potx.")),
    }
}

fn read_at(file: &mut (impl Read + Seek), start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Goes by the names at the start of the file's directory.
fn compound_file(file: &mut (impl Read + Seek), head: &[u8]) -> Error {
    let sector_size = if head.get(0x1e) == Some(&12) { 4096 } else { 512 };
    let sector = head.get(0x30..0x34).and_then(|bytes| bytes.try_into().ok());
    let start = (u64::from(sector.map_or(0, u32::from_le_bytes)) + 1) * sector_size;
    let directory = read_at(file, start, 4096).unwrap_or_default();
    let (names, _) = encoding_rs::UTF_16LE.decode_without_bom_handling(&directory);
    let has = |name| names.contains(name);
    match () {
        () if has("EncryptedPackage") || has("EncryptionInfo") || has("DataSpaces") => encrypted(),
        () if has("WordDocument") => other_program("a Word document"),
        () if has("Workbook") => other_program("an Excel workbook"),
        () => refused("This is an old .ppt file. Open it in PowerPoint and save it as .pptx."),
    }
}

/// For a ZIP with these paths, in lower case, that holds no presentation.
pub(super) fn other_zip<'a>(paths: impl Iterator<Item = &'a String> + Clone) -> Error {
    let has = |test: fn(&str) -> bool| paths.clone().any(|path| test(path));
    match () {
        () if has(|it| it.ends_with(".iwa") || it.ends_with(".apxl") || it == "index.zip") => {
            refused("This is a Keynote file. In Keynote, choose File, Export To, PowerPoint.")
        }
        () if has(|it| it.starts_with("word/")) => other_program("a Word document"),
        () if has(|it| it.starts_with("xl/")) => other_program("an Excel workbook"),
        () if has(|it| it == "content.xml") => {
            refused("This is an OpenDocument file. Save it as .pptx.")
        }
        () if has(|it| it.ends_with(".pptx") || it.ends_with(".potx")) => {
            refused("This is a ZIP with a PowerPoint file in it. Unpack it, and import that file.")
        }
        () => refused("This ZIP is not a PowerPoint file: it holds no presentation."),
    }
}
