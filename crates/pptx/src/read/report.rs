//! What an import changed or left out.

use std::{cell::RefCell, collections::HashMap};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    /// None if it concerns the whole file.
    pub artboard_id: Option<String>,
    pub message: String,
}

/// Each note once, with its place among the others.
#[derive(Default)]
pub(super) struct Report(RefCell<HashMap<Note, usize>>);

impl Report {
    pub fn add(&self, artboard_id: Option<&str>, message: impl Into<String>) {
        let note = Note { artboard_id: artboard_id.map(str::to_owned), message: message.into() };
        let mut notes = self.0.borrow_mut();
        let place = notes.len();
        notes.entry(note).or_insert(place);
    }

    pub fn into_notes(self) -> Vec<Note> {
        let mut notes: Vec<_> = self.0.into_inner().into_iter().collect();
        notes.sort_by_key(|(_, place)| *place);
        notes.into_iter().map(|(note, _)| note).collect()
    }
}

/// A name from the file, as a message shows it.
pub(super) fn quoted(name: &str) -> String {
    format!("“{:.80}”", name.replace(char::is_control, " "))
}
