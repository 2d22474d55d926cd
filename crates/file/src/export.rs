//! What both kinds of file are written from.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use easel_access::sha256_hex;
use easel_document::{DESIGN_TOOL, Resolved};
use easel_error::{Error, Result};
use easel_picture::{PictureFile, Pipeline, Typefaces};
use serde_json::Value;

use crate::{Limits, off_thread};

/// A document, and where its pictures are.
pub struct Export {
    pub name: String,
    pub tool_id: String,
    /// From [`Export::values_of`].
    pub values: Value,
    pub pictures: Pipeline,
    pub fonts: Arc<dyn Typefaces>,
    pub limits: Limits,
}

/// A picture without its metadata, and so with a checksum of its own.
pub(crate) struct Stripped {
    pub file: PictureFile,
    pub checksum: String,
}

impl Export {
    /// The document's values, with only these artboards, their masters and what they hold if any are named.
    pub fn values_of(document: &Resolved, artboard_ids: &[String]) -> Value {
        let mut values = document.to_values();
        let artboards = artboard_ids.iter().filter_map(|id| document.layer(id));
        let masters = artboards.flat_map(|it| document.masters_of(it)).map(|it| it.id().as_str());
        let chosen: HashSet<&str> =
            artboard_ids.iter().map(String::as_str).chain(masters).collect();
        if let Some(Value::Array(rows)) = values.get_mut("boxes").filter(|_| !chosen.is_empty()) {
            rows.retain(|row| {
                let artboard = row["id"].as_str().and_then(|id| document.artboard_of(id));
                artboard.is_some_and(|artboard| chosen.contains(artboard.id().as_str()))
            });
        }
        values
    }

    /// Each use of a picture, with its stored checksum: the `image` of Design's rows, or else a tool's inputs.
    /// No other field's checksum was ever checked.
    pub(crate) fn uses(&mut self) -> impl Iterator<Item = (String, &mut Value)> {
        let places: Vec<&mut Value> = if self.tool_id == DESIGN_TOOL {
            let rows = self.values["boxes"].as_array_mut().into_iter().flatten();
            rows.filter_map(|row| row.get_mut("image")).collect()
        } else {
            self.values.as_object_mut().into_iter().flat_map(|inputs| inputs.values_mut()).collect()
        };
        places.into_iter().filter_map(|place| Some((place["checksum"].as_str()?.to_owned(), place)))
    }

    pub(crate) fn checksums(&mut self) -> BTreeSet<String> {
        self.uses().map(|(checksum, _)| checksum).collect()
    }

    /// `None` for a picture that is lost or cannot be read. Its reference stays, and shows as missing after an import.
    pub(crate) async fn stripped(&self, checksum: &str) -> Result<Option<Stripped>> {
        match self.pictures.stripped(checksum, self.fonts.clone()).await {
            Ok(file) => {
                off_thread(|| Ok(Some(Stripped { checksum: sha256_hex(&file.bytes), file }))).await
            }
            Err(error) if error.is_unavailable() => Err(Error::unavailable(error)),
            Err(_) => Ok(None),
        }
    }
}
