//! What an import left out or decided, in words for people.

use crate::refusal::excerpt;
use serde::Serialize;
use std::collections::HashSet;

const MAX_NOTES: usize = 1000;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TokenNote {
    /// A token's path, or the name of a file, a set or a theme.
    pub token: String,
    pub message: String,
}

/// Holds one note for each token: the first.
#[derive(Default)]
pub(super) struct Report {
    notes: Vec<TokenNote>,
    noted: HashSet<String>,
}

impl Report {
    pub fn note(&mut self, token: &str, message: impl Into<String>) {
        let token = excerpt(token);
        if self.noted.insert(token.clone()) {
            self.notes.push(TokenNote { token, message: message.into() });
        }
    }

    pub fn finish(mut self) -> Vec<TokenNote> {
        if let Some(more) = self.notes.len().checked_sub(MAX_NOTES).filter(|more| *more > 0) {
            self.notes.truncate(MAX_NOTES + 1);
            self.notes[MAX_NOTES].message =
                format!("The report ends here, with {more} notes to go.");
        }
        self.notes
    }
}
