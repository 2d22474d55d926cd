//! Mends the fields that only make sense together, after a revert has treated each by itself.

use super::Revert;
use crate::{
    Document, Field, Kind, Layer, LayerId, Point, Relation, Value,
    change::{FieldChange, LayerChange},
    model::{
        layer::StoredLayer,
        position::{OFFSET, XY, sum},
    },
    resolve::hug::Axis,
};
use std::{collections::HashMap, sync::Arc};

impl Revert<'_> {
    pub(super) fn mend_geometry(&mut self, rows: &[LayerChange]) {
        for row in rows {
            let LayerChange::Update { id, fields, .. } = row else { continue };
            let Some((current, reverted)) = self.current.layer(id).zip(self.reverted.layer(id))
            else {
                continue;
            };
            let mut layer = Layer::clone(reverted);
            match_position_to_parent(&mut layer, current, fields);
            self.match_size_to_sizing(&mut layer, current, fields);
            self.keep_needed_layout(&mut layer, current);
            self.reverted.write(Arc::new(layer));
        }
        for row in rows {
            if let LayerChange::Add(StoredLayer(group)) = row
                && group.kind() == Kind::Group
            {
                self.pass_moves_on(group, rows);
            }
        }
    }

    /// An artboard can also be moved by setting its position and that of its layers. Those that others have
    /// added or placed since then go back with it. Returns their ids.
    pub(super) fn bring_newer_layers_along(&mut self, rows: &[LayerChange]) -> Vec<LayerId> {
        let mut distances = HashMap::new();
        for row in rows {
            if let LayerChange::Update { id, fields, .. } = row {
                let along = |field| {
                    change_of(fields, field)
                        .map_or(0.0, |(_, before, after)| sum(number(before), -number(after)))
                };
                distances.insert(id, Point::from(XY.map(along)));
            }
        }
        let mut brought = Vec::new();
        for id in rows.iter().map(LayerChange::id) {
            let went = |state: &Document, id: &str| {
                Some(state.layer(id)?.point(XY) - self.current.layer(id)?.point(XY))
            };
            let is_artboard = self.reverted.layer(id).is_some_and(|it| it.kind() == Kind::Frame);
            let Some(distance) =
                went(&self.reverted, id).filter(|it| is_artboard && *it != Point::ZERO)
            else {
                continue;
            };
            let leaves = self
                .reverted
                .descendants(id)
                .filter(|it| it.kind() != Kind::Group && it.get(Field::X).is_some());
            let leaves: Vec<_> = leaves
                .filter(|it| self.current.artboard_of(it.id()).is_some_and(|it| it.id() == id))
                .cloned()
                .collect();
            if !leaves.iter().any(|it| distances.get(it.id()) == distances.get(id)) {
                continue;
            }
            for leaf in leaves {
                let own = went(&self.reverted, leaf.id()).unwrap_or_default();
                let rest = |own: f64, all: f64| if own == 0.0 { all } else { 0.0 };
                let mut leaf = Layer::clone(&leaf);
                leaf.add_to(XY, Point { x: rest(own.x, distance.x), y: rest(own.y, distance.y) });
                brought.push(leaf.id().clone());
                self.reverted.write(Arc::new(leaf));
            }
        }
        brought
    }

    /// A container keeps its layout while it holds items that have never had another place.
    fn keep_needed_layout(&mut self, layer: &mut Layer, current: &Layer) {
        let place = if layer.kind() == Kind::Frame { Field::X } else { Field::LayoutX };
        let has_no_place = |item: &&Arc<Layer>| item.get(place).is_none() && !item.is_connector();
        if current.has_layout()
            && !layer.has_layout()
            && self.reverted.items(layer.id()).iter().any(has_no_place)
        {
            let sizing = Axis::BOTH.map(|axis| axis.sizing);
            let fields = current
                .fields()
                .map(|it| it.0)
                .filter(|it| it.is_for_layout() && *it < Field::LayoutOwner);
            layer.copy_from(current, fields.chain(sizing));
            self.keep(current.id(), Some(Field::Layout.name()));
        }
    }

    /// A size that someone has set since stays fixed, and one that they have made to hug is not set.
    fn match_size_to_sizing(&mut self, layer: &mut Layer, current: &Layer, fields: &[FieldChange]) {
        for axis in Axis::BOTH {
            let Some((_, _, after)) = change_of(fields, axis.size) else { continue };
            if change_of(fields, axis.sizing).is_none() && current.has_derived_size(axis) {
                layer.assign(axis.size, current.get(axis.size).cloned());
                self.keep(current.id(), Some(axis.size.name()));
            } else if current.get(axis.size) != after.as_ref() && !current.has_derived_size(axis) {
                layer.assign(axis.sizing, current.get(axis.sizing).cloned());
            }
        }
    }

    /// The members that leave a group which the change made keep the moves that the group has had since.
    fn pass_moves_on(&mut self, added: &Layer, rows: &[LayerChange]) {
        let shift = self.current.layer(added.id()).map_or(added.shift(), |group| group.shift());
        let distance = shift - added.shift();
        if distance == Point::ZERO {
            return;
        }
        for id in rows.iter().map(LayerChange::id) {
            let holds = |state: &Document| state.ancestors(id).any(|it| it.id() == added.id());
            let has_left = |layer: &&Arc<Layer>| {
                let parent = self.current.parent(id).map(|it| it.id().as_str());
                holds(self.current)
                    && !holds(&self.reverted)
                    && self.reverted.parent_id(layer) != parent
            };
            if let Some(layer) = self.reverted.layer(id).filter(has_left) {
                let mut layer = Layer::clone(layer);
                layer.add_to(OFFSET, distance);
                self.reverted.write(Arc::new(layer));
            }
        }
    }
}

/// For a change that gave the layer a parent: its position goes back with the parent, or stays with it.
/// What others have moved the layer by since is kept either way.
fn match_position_to_parent(layer: &mut Layer, current: &Layer, fields: &[FieldChange]) {
    let mut parents =
        fields.iter().filter(|it| it.0.relation() == Some(Relation::Parent)).peekable();
    if parents.peek().is_none() {
        return;
    }
    let goes_back = parents.any(|(field, ..)| layer.text(*field) != current.text(*field));
    for (field, before, after) in fields.iter().filter(|it| it.0.is_coordinate()) {
        if !goes_back {
            layer.assign(*field, current.get(*field).cloned());
        } else if current.get(*field) != after.as_ref() {
            let since = sum(current.number(*field), -number(after));
            layer.set_coordinate(*field, sum(number(before), since));
        }
    }
}

fn number(value: &Option<Value>) -> f64 {
    value.as_ref().and_then(Value::as_number).unwrap_or(0.0)
}

fn change_of(fields: &[FieldChange], field: Field) -> Option<&FieldChange> {
    fields.iter().find(|(changed, ..)| *changed == field)
}
