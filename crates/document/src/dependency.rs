//! Whether one change makes sense without another that came before it.

use crate::{Change, Field, Touch, Value, change::LayerChange};
use std::collections::{HashMap, HashSet};

/// The fields in which a row names another.
const REFERENCES: [Field; 5] =
    [Field::Frame, Field::Group, Field::Clip, Field::BindStart, Field::BindEnd];

impl Change {
    /// True when this change builds on `earlier`: it changes what that one made or changed, names a layer
    /// that it added, or removes one that it let go of.
    pub fn depends_on(&self, earlier: &Change) -> bool {
        let theirs: HashMap<_, _> =
            earlier.touched().map(|(id, touch)| (id.as_str(), touch)).collect();
        let overlaps = self.touched().any(|(id, touch)| match (theirs.get(id.as_str()), touch) {
            (None, _) => false,
            (
                Some(Touch::Updated { fields: before, reordered: moved }),
                Touch::Updated { fields, reordered },
            ) => (*moved && reordered) || fields.iter().any(|field| before.contains(field)),
            (Some(_), _) => true,
        });
        let removed: HashSet<&str> = self.removed_ids().map(|id| id.as_str()).collect();
        let names_a_page = || {
            earlier.input_ids().any(|id| id == "pages")
                && self.written(&[Field::PageId]).next().is_some()
        };
        overlaps
            || self.input_ids().any(|id| earlier.input_ids().any(|other| other == id))
            || self.written(&REFERENCES).any(|id| theirs.get(id) == Some(&Touch::Added))
            || (!removed.is_empty()
                && earlier.inverse().written(&REFERENCES).any(|id| removed.contains(id)))
            || names_a_page()
    }

    /// The text that this change writes to any of `fields`.
    fn written<'a>(&'a self, fields: &'a [Field]) -> impl Iterator<Item = &'a str> {
        let values = self.layers.iter().flat_map(move |row| {
            fields.iter().filter_map(move |wanted| match row {
                LayerChange::Add(added) => added.0.get(*wanted),
                LayerChange::Remove(_) => None,
                LayerChange::Update { fields, .. } => {
                    fields.iter().find(|(field, ..)| field == wanted)?.2.as_ref()
                }
            })
        });
        values.filter_map(Value::as_text)
    }
}
