//! Writes a PowerPoint file as an archive, one picture at a time.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;

use easel_access::sha256_hex;
use easel_document::DESIGN_TOOL;
use easel_error::{Code, Error, Result};
use easel_picture::Format;
use easel_pptx::Deck;
use serde_json::{Map, Value, json};

use super::{Converted, Presentation};
use crate::archive::Writer;
use crate::report::{artboard_of, refused_picture};
use crate::{Limits, Progress};

pub(super) fn repack(file: File, out: File, mut tell: impl FnMut(Progress)) -> Result<Converted> {
    let mut file = BufReader::new(file);
    let Deck { name, mut values, theme, is_template, report: mut notes } =
        easel_pptx::read(&mut file, |done, of| tell(Progress::Slides { done, of }))?;
    let pictures = easel_pptx::Pictures::open(file)?;
    let mut writer = Writer::new(out, Limits::DEFAULT.archive);

    // Each part's checksum, or why it is no picture.
    let mut parts: HashMap<String, Result<String, String>> = HashMap::new();
    for row in values["boxes"].as_array_mut().into_iter().flatten() {
        let Some(part) = row["image"].as_str().map(str::to_owned) else { continue };
        if !parts.contains_key(&part) {
            let bytes = pictures.read(&part).map_err(|error| error.message);
            parts.insert(part.clone(), add_picture(&mut writer, bytes).map_err(too_large)?);
        }
        row["image"] = match &parts[&part] {
            Ok(checksum) => json!({ "id": part, "checksum": checksum }),
            Err(why) => {
                notes.push(refused_picture(artboard_of(row), why));
                json!({ "id": part })
            }
        };
    }

    let members: [(_, Value); 3] =
        [("name", name.into()), ("toolId", DESIGN_TOOL.into()), ("values", values)];
    let members = Map::from_iter(members.map(|(name, value)| (name.to_owned(), value)));
    writer.finish(members).map_err(too_large)?;
    Ok(Converted { presentation: Presentation { theme, is_template }, notes })
}

/// The inner error concerns this picture alone.
fn add_picture(
    writer: &mut Writer,
    bytes: Result<Vec<u8>, String>,
) -> Result<Result<String, String>> {
    let typed = bytes.and_then(|it| Ok((Format::of(&it).map_err(|why| why.to_string())?, it)));
    let (format, bytes) = match typed {
        Ok(typed) => typed,
        Err(why) => return Ok(Err(why)),
    };
    let checksum = sha256_hex(&bytes);
    writer.add_picture(&checksum, format, &bytes)?;
    Ok(Ok(checksum))
}

fn too_large(error: Error) -> Error {
    let message = "The presentation holds more than one document can. Split it into smaller ones.";
    if error.code == Code::TooLarge { Error::new(error.code, message) } else { error }
}
