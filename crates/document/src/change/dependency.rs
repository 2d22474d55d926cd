//! Whether one change makes sense without another that came before it.

use super::LayerChange;
use crate::{Change, Field, Relation, Touch, Value};
use std::collections::{HashMap, HashSet};

impl Change {
    /// True when this change builds on `earlier`: it changes what that one made or changed, names a layer
    /// or a page that it added, or removes one that was named until then.
    pub fn depends_on(&self, earlier: &Change) -> bool {
        let theirs: HashMap<_, _> =
            earlier.touched().map(|(id, touch)| (id.as_str(), touch)).collect();
        let (own_cells, their_cells) = (self.data_changes(), earlier.data_changes());
        let are_apart =
            |id| own_cells.get(id).zip(their_cells.get(id)).is_some_and(|(a, b)| !a.overlaps(b));
        let overlaps = self.touched().any(|(id, touch)| match (theirs.get(id.as_str()), touch) {
            (None, _) => false,
            (
                Some(Touch::Updated { fields: before, reordered: moved }),
                Touch::Updated { fields, reordered },
            ) => {
                (*moved && reordered)
                    || fields
                        .iter()
                        .any(|it| before.contains(it) && !(*it == Field::Data && are_apart(id)))
            }
            (Some(_), _) => true,
        });
        let names_layer = |field: Field| field.names_layer();
        let names_page = |field: Field| field.relation() == Some(Relation::Page);
        let removed: HashSet<&str> = self.removed_ids().map(|id| id.as_str()).collect();
        let was_named = |names: fn(Field) -> bool, is_removed: &dyn Fn(&str) -> bool| {
            earlier.inverse().written(names).any(is_removed)
        };
        let touches_page = |change: &Change, id: &str| change.page_ids().any(|it| it == id);
        overlaps
            || self.inputs.iter().any(|(id, ..)| earlier.input_ids().any(|other| other == id))
            || self.written(names_layer).any(|id| theirs.get(id) == Some(&Touch::Added))
            || (!removed.is_empty() && was_named(names_layer, &|id| removed.contains(id)))
            || self.page_ids().chain(self.written(names_page)).any(|id| touches_page(earlier, id))
            || (!self.pages.is_empty() && was_named(names_page, &|id| touches_page(self, id)))
    }

    /// The text that this change writes to the fields that are `wanted`.
    fn written(&self, wanted: fn(Field) -> bool) -> impl Iterator<Item = &str> {
        let values = self.layers.iter().flat_map(|row| -> Vec<(Field, &Value)> {
            match row {
                LayerChange::Add(added) => added.0.fields().collect(),
                LayerChange::Remove(_) => Vec::new(),
                LayerChange::Update { fields, .. } => fields
                    .iter()
                    .filter_map(|(field, _, after)| Some((*field, after.as_ref()?)))
                    .collect(),
            }
        });
        values.filter(move |(field, _)| wanted(*field)).filter_map(|(_, value)| value.as_text())
    }
}
