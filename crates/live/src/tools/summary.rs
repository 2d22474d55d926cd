//! The line of prose that comes before a result's JSON. It restates counts and flags only: nothing
//! that anyone typed belongs in our own words.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use crate::{Method, Reply};

/// Past this, some clients show the model only a reply's start and end.
const LARGE_REPLY_BYTES: usize = 30_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Summary {
    #[serde(deserialize_with = "count")]
    rows: usize,
    #[serde(skip)]
    icons: Option<usize>,
    export: Option<IgnoredAny>,
    #[serde(skip)]
    is_check: bool,
    #[serde(skip)]
    tokens: Option<usize>,
    total: Option<usize>,
    next_offset: Option<usize>,
    changed: bool,
    replayed: bool,
    proposed: bool,
    #[serde(deserialize_with = "count")]
    replied_to: usize,
    #[serde(deserialize_with = "count")]
    warnings: usize,
}

fn count<'de, D: serde::Deserializer<'de>>(list: D) -> Result<usize, D::Error> {
    Ok(Vec::<IgnoredAny>::deserialize(list)?.len())
}

impl Summary {
    /// `None` for a result that needs no summary, or another editor's that we cannot read.
    pub fn of(method: Method, reply: &Reply) -> Option<Self> {
        match reply {
            Reply::Rows(read) => Some(Self {
                rows: read.rows.len(),
                icons: read.icons.as_ref().map(Vec::len),
                export: read.export.as_ref().map(|_| IgnoredAny),
                is_check: read.warnings.is_some(),
                tokens: read.tokens.as_ref().map(Vec::len),
                total: read.paging.as_ref().map(|paging| paging.total),
                next_offset: read.paging.as_ref().and_then(|paging| paging.next_offset),
                ..Self::default()
            }),
            Reply::Applied(applied) => Some(Self {
                changed: applied.changed,
                replayed: applied.replayed,
                proposed: applied.proposed,
                replied_to: applied.replied_to.len(),
                warnings: applied.warnings.len(),
                ..Self::default()
            }),
            Reply::Undone(_) => Some(Self::default()),
            Reply::Foreign(json) if method != Method::Context => {
                serde_json::from_str(json.get()).ok()
            }
            _ => None,
        }
    }

    pub fn in_words(&self, method: Method, result: &RawValue) -> String {
        let mut words = match (method, self.total) {
            (Method::Undo, _) => "Your newest edit is undone.".to_owned(),
            (Method::Apply, _) => self.outcome_of_edit().to_owned(),
            _ if self.export.is_some() => "Give the person `export.url`.".to_owned(),
            _ if let Some(count) = self.icons => format!("Icons: {count}."),
            (_, Some(total)) if self.is_check => format!("Warnings: {total}."),
            (_, Some(total)) if let Some(count) = self.tokens => {
                format!("Tokens: {count} of {total}.")
            }
            (_, Some(total)) => format!("Rows: {} of {total}.", self.rows),
            (_, None) => format!("Rows: {}.", self.rows),
        };
        if let Some(offset) = self.next_offset {
            words += &format!(" For more, pass offset: {offset}.");
        }
        if self.warnings > 0 {
            words += &format!(" Warnings to fix: {}.", self.warnings);
        }
        if self.rows > 0 && result.get().len() > LARGE_REPLY_BYTES {
            let size = result.get().len() / 1000;
            words += &format!(
                " This reply is {size} KB. If your client cut it, read it again without `limit`."
            );
        }
        words
    }

    fn outcome_of_edit(&self) -> &'static str {
        match self {
            Self { replayed: true, .. } => "Already applied; this is the first receipt.",
            Self { changed: true, proposed: true, .. } => {
                "Suggested. A person decides; until then only you see it in the document."
            }
            Self { changed: true, .. } => "Applied as one step.",
            Self { replied_to: 1.., .. } => "Answered.",
            _ => "Nothing changed.",
        }
    }
}
