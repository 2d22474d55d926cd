//! Brings a project's masters into a document, or Easel's own.

use super::{
    Draft,
    duplicate::{Copies, copy_of},
};
use crate::{
    Document, Field, Layer, LayerId, Masters, Refusal, Template, Value,
    model::{order, own_styles},
};
use std::{collections::HashSet, sync::Arc};

impl Draft<'_> {
    /// Adds those that the document lacks.
    pub(super) fn add_masters(&mut self) -> Result<(), Refusal> {
        self.check_has_layers()?;
        if let Some(Masters(source)) = self.masters {
            return self.copy_masters(source);
        }
        for (id, master) in Template::masters() {
            if self.document.layer(id).is_none() {
                self.add(master, None).map_err(|refusal| refusal.in_macro_layer(id))?;
            }
        }
        Ok(())
    }

    fn copy_masters(&mut self, source: &Document) -> Result<(), Refusal> {
        // Two templates name their masters alike, so only their contents tell them apart.
        let held = self.document.clone();
        let held = Vec::from_iter(held.masters().map(|it| (contents(&held, it), it.id())));
        let (mut copies, mut taken, mut lacking) = (Copies::new(), HashSet::new(), Vec::new());
        for master in source.masters() {
            let wanted = contents(source, master);
            if let Some((_, same)) = held.iter().find(|(contents, _)| *contents == wanted) {
                copies.insert(master.id().clone(), LayerId::clone(same));
                continue;
            }
            for layer in [master].into_iter().chain(source.descendants(master.id())) {
                let id = self.invent_id(layer.id(), &taken);
                taken.insert(id.clone());
                copies.insert(layer.id().clone(), id);
            }
            lacking.push(master);
        }
        for master in &lacking {
            let mut layers = Vec::from_iter(source.descendants(master.id()));
            layers.sort_by(|a, b| (&a.order_key, &a.id).cmp(&(&b.order_key, &b.id)));
            for layer in [*master].into_iter().chain(layers) {
                let mut copy = copy_of(layer, source, &copies);
                copy.order_key = order::after(self.document.last_order_key());
                self.store(copy)?;
            }
            self.place_artboard(&copies[master.id()], None);
            self.make_room_for(&copies[master.id()])?;
        }
        let own = self.document.own_styles();
        for (id, style) in source.own_styles().iter().filter(|_| !lacking.is_empty()) {
            if !own.contains_key(id) {
                own_styles::write(&mut self.document, id, style);
            }
        }
        Ok(())
    }
}

/// What a master and those under it hold, without ids and without their places on the canvas.
fn contents<'a>(document: &'a Document, master: &'a Arc<Layer>) -> Vec<Vec<(Field, &'a Value)>> {
    use Field::*;
    let fields = |layer: &'a Arc<Layer>| {
        let is_place = |field| layer.is_master() && [X, Y, MovedX, MovedY, Order].contains(&field);
        let is_kept = |field: Field| !field.names_layer() && field != PageId && !is_place(field);
        layer.fields().filter(|(field, _)| is_kept(*field)).collect()
    };
    let masters = document.masters_of(master).into_iter().chain([master]);
    masters
        .flat_map(|it| [it].into_iter().chain(document.descendants(it.id())))
        .map(fields)
        .collect()
}
