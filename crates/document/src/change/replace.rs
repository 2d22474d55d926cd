//! Puts a document that was read from a file in the place of one that has a history.

use crate::{
    Document, Field, Kind, Layer,
    model::position::XY,
    resolve::{colors::mean_the_same, hug::Axis, is_derived},
};
use std::sync::Arc;

impl Document {
    /// This imported document, authored as `current` is wherever the two are drawn alike.
    ///
    /// A file holds resolved values. Without this, sending one back unchanged would rewrite every moved layer.
    #[must_use]
    pub fn authored_like(&self, current: &Document) -> Document {
        let mut document = self.clone();
        let roots = self.children(None);
        for row in roots.flat_map(|root| std::iter::once(root).chain(self.descendants(root.id()))) {
            let (mut layer, old) = (Layer::clone(row), current.layer(row.id()));
            let old = old.filter(|old| old.kind() == layer.kind());
            if let Some(old) = old {
                layer.copy_shift_from(old);
                keep_line_ids(&mut layer, old, current.revision());
                keep_derived(&mut layer, old);
            }
            let total = document.origin(&layer) + layer.shift();
            let old = old.filter(|old| current.origin(old) + old.shift() == total);
            let unstated =
                XY.into_iter().filter(|field| row.get(*field).is_none() && is_derived(row));
            layer.unflatten(total, old.map(|old| (old.as_ref(), total)));
            unstated.for_each(|field| layer.assign(field, None));
            if let Some(old) = old.filter(|old| {
                self.owner_of(row).is_some()
                    && old.owner_id() == row.owner_id()
                    && old.kind() != Kind::Group
            }) {
                layer.copy_from(old, XY);
            }
            document.write(Arc::new(layer));
        }
        document
    }
}

/// A file may lack the ids of rows and columns, and must not make every cell a new one.
fn keep_line_ids(layer: &mut Layer, old: &Layer, revision: u64) {
    if [&*layer, old].iter().all(|it| it.get(Field::Data).is_some()) {
        layer.set_data(&layer.data().succeeding(&old.data(), revision));
    }
}

fn keep_derived(layer: &mut Layer, old: &Layer) {
    let sizes =
        Axis::BOTH.into_iter().filter(|axis| layer.has_derived_size(*axis)).map(|axis| axis.size);
    let is_linked_alike = [Field::TextStyle, Field::Role, Field::Master]
        .iter()
        .all(|it| layer.get(*it) == old.get(*it));
    let sizes = sizes.chain(is_linked_alike.then_some(Field::Inherited));
    let colors = Field::colors().filter(|it| mean_the_same(*it, layer.get(*it), old.get(*it)));
    for field in sizes.chain(colors).collect::<Vec<_>>() {
        layer.assign(field, old.get(field).cloned());
    }
}
