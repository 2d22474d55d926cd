//! The designs that a new document can start from.

use crate::{
    edit::row::{Addition, Reader},
    keys,
};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::sync::LazyLock;

const FILES: [&str; 5] = [
    include_str!("../data/templates/welcome.json"),
    include_str!("../data/templates/presentation.json"),
    include_str!("../data/templates/poster.json"),
    include_str!("../data/templates/social-post.json"),
    include_str!("../data/templates/process.json"),
];

/// A list of masters, each with its layers as `$children`.
const MASTERS: &str = include_str!("../data/masters.json");

/// Its main colours are semantic tokens, so it takes on the design system of the project that it is made in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Template {
    pub id: String,
    pub name: String,
    pub description: String,
    /// For [`crate::Values::read`].
    pub values: Json,
}

impl Template {
    pub fn all() -> &'static [Template] {
        static ALL: LazyLock<[Template; FILES.len()]> = LazyLock::new(|| {
            FILES.map(|file| {
                serde_json::from_str(file).map(Template::with_masters).expect("templates are valid")
            })
        });
        &*ALL
    }

    /// Easel's own masters, each with its id.
    pub(crate) fn masters() -> &'static [(String, Addition)] {
        static ALL: LazyLock<Vec<(String, Addition)>> = LazyLock::new(|| {
            let read = |row: Json| {
                Ok((
                    keys::string(row["id"].clone())?,
                    Reader::default().addition(keys::object(row)?)?,
                ))
            };
            keys::each(master_rows().into(), read).expect("the masters are valid")
        });
        &ALL
    }

    /// A deck that lies on any of Easel's masters gets them all.
    fn with_masters(mut self) -> Self {
        let masters = master_rows();
        if let Some(rows) = self.values["boxes"].as_array_mut()
            && rows.iter().any(|row| masters.iter().any(|master| master["id"] == row["master"]))
        {
            rows.splice(..0, masters);
        }
        self
    }

    /// The deck that the first owner finds open.
    pub fn starter() -> &'static Template {
        &Self::all()[0]
    }

    pub fn get(id: &str) -> Option<&'static Template> {
        Self::all().iter().find(|template| template.id == id)
    }
}

fn master_rows() -> Vec<Json> {
    serde_json::from_str(MASTERS).expect("the masters are JSON")
}
