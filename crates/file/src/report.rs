//! What an import has changed or left out, by slide.

use std::collections::{BTreeSet, HashMap};

use easel_document::ResolvedImages;
use easel_pptx::Note;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

/// One thing that an import has changed or left out.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportLine {
    /// Null for what concerns the whole file.
    #[schema(required)]
    pub artboard_id: Option<String>,
    /// That artboard in words, such as "Slide 3".
    #[schema(required)]
    pub place: Option<String>,
    pub message: String,
}

/// A report that waits to hear which of the file's pictures can be drawn.
#[derive(Default)]
pub struct Report {
    notes: Vec<Note>,
    /// Each picture's checksum, with an artboard that shows it.
    pictures: BTreeSet<(String, Option<String>)>,
    /// Each artboard's rank in the report and its place in words, by its id.
    places: HashMap<String, (usize, String)>,
}

impl Report {
    pub(crate) fn new(notes: Vec<Note>, values: &Value, holds: impl Fn(&str) -> bool) -> Self {
        let rows = values["boxes"].as_array().map_or(&[][..], Vec::as_slice);
        let picture = |row: &Value| {
            let checksum = row["image"]["checksum"].as_str().filter(|it| holds(it))?;
            Some((checksum.to_owned(), artboard_of(row)))
        };
        Self { notes, pictures: rows.iter().filter_map(picture).collect(), places: places(rows) }
    }

    /// What concerns the whole file, then each slide, then each master.
    pub fn lines(self, images: &ResolvedImages) -> Vec<ReportLine> {
        let refused = self.pictures.into_iter().filter_map(|(checksum, artboard_id)| {
            Some(refused_picture(artboard_id, images.get(&checksum)?.as_ref().err()?))
        });
        let place = |note: &Note| self.places.get(note.artboard_id.as_ref()?);
        let mut notes: Vec<Note> = self.notes.into_iter().chain(refused).collect();
        notes.sort_by_key(|note| place(note).map(|(rank, _)| *rank));
        let line = |note: Note| ReportLine {
            place: place(&note).map(|(_, words)| words.clone()),
            artboard_id: note.artboard_id,
            message: note.message,
        };
        notes.into_iter().map(line).collect()
    }
}

pub(crate) fn refused_picture(artboard_id: Option<String>, why: &str) -> Note {
    let why = why.trim_end_matches('.');
    Note { artboard_id, message: format!("A placeholder stands in for a picture: {why}.") }
}

pub(crate) fn artboard_of(row: &Value) -> Option<String> {
    row[if row["kind"] == "frame" { "id" } else { "frame" }].as_str().map(str::to_owned)
}

fn places(rows: &[Value]) -> HashMap<String, (usize, String)> {
    let artboards = rows.iter().filter(|row| row["kind"] == "frame");
    let (masters, mut slides): (Vec<_>, Vec<_>) =
        artboards.partition(|row| row["role"] == "master");
    let order = |row: &Value| row["order"].as_f64().unwrap_or_default();
    slides.sort_by(|a, b| order(a).total_cmp(&order(b)));
    let slides = slides.into_iter().zip(1..).map(|(row, number)| (row, format!("Slide {number}")));
    let masters = masters.into_iter().map(|row| match row["name"].as_str() {
        Some(name) => (row, format!("Master “{name}”")),
        None => (row, "Master".to_owned()),
    });
    let ranked = slides.chain(masters).enumerate();
    ranked.filter_map(|(rank, (row, words))| Some((artboard_of(row)?, (rank, words)))).collect()
}
