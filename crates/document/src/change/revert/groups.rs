//! Keeps each member of a group on its group's artboard, whatever has become of the group since a change.

use super::Revert;
use crate::{
    Change, Document, Field, Kind, Layer, LayerId,
    change::{FieldChange, LayerChange},
    model::{layer::StoredLayer, position::OFFSET},
};
use std::{collections::HashSet, sync::Arc};

/// The fields that a member has from its group.
const INHERITED: [Field; 2] = [Field::Frame, Field::PageId];

impl Change {
    /// The layers that only went along when a group went to another artboard, and which have left that group since.
    pub(super) fn followers(&self, document: &Document) -> HashSet<&LayerId> {
        let updates = self.layers.iter().filter_map(|row| match row {
            LayerChange::Update { id, fields, order, data: None } => Some((id, fields, order)),
            _ => None,
        });
        let only_inherits =
            |fields: &[FieldChange]| fields.iter().all(|(field, ..)| INHERITED.contains(field));
        let (mut groups, mut followers) = (HashSet::new(), HashSet::new());
        for (id, fields, order) in updates.filter(|it| it.1.iter().any(|it| it.0 == Field::Frame)) {
            if order.is_none() && only_inherits(fields) {
                followers.insert(id);
            } else if document.layer(id).is_none_or(|layer| holds_layers(layer, document)) {
                groups.insert(id);
            }
        }
        let has_left = |id: &&LayerId| !document.ancestors(id).any(|it| groups.contains(it.id()));
        followers.retain(|id| !groups.is_empty() && has_left(id));
        followers
    }
}

impl Revert<'_> {
    /// A layer that comes back after its group has gone stands by itself, where it stood on its artboard.
    pub(super) fn release_from_lost_groups(&mut self, change: &Change) {
        for row in &change.layers {
            if let LayerChange::Remove(StoredLayer(layer)) = row
                && let Some(group) = layer.reference(Field::Group)
                && let Some(shift) = change.groups.get(group)
                && [layer.id(), group].iter().all(|id| self.current.layer(id).is_none())
            {
                let mut layer = Layer::clone(layer);
                layer.assign(Field::Group, None);
                layer.add_to(OFFSET, *shift);
                self.reverted.write(Arc::new(layer));
            }
        }
    }

    /// Whether the layer would name one artboard, and lie in a group on another.
    pub(super) fn is_in_a_group_elsewhere(&self, layer: &Layer) -> bool {
        let Some(current) = self.current.layer(layer.id()) else { return false };
        let artboard = self.reverted.artboard_of(layer.id()).map(|it| it.id().as_str());
        [Field::Group, Field::LayoutOwner, Field::Frame]
            .iter()
            .any(|it| current.get(*it) != layer.get(*it))
            && layer.reference(Field::Frame).is_some_and(|frame| Some(frame) != artboard)
    }

    /// Gives the members of the rows' groups, and the rows that come back, their groups' artboard and page.
    pub(super) fn bring_members_along(&mut self, rows: &[LayerChange]) -> Vec<LayerId> {
        let mut brought = Vec::new();
        for id in rows.iter().map(LayerChange::id) {
            let Some(layer) = self.reverted.layer(id) else { continue };
            let old = self.current.layer(id);
            let is_elsewhere =
                old.is_none_or(|old| INHERITED.iter().any(|it| old.get(*it) != layer.get(*it)));
            let groups = self.reverted.lineage(id).filter(|it| holds_layers(it, &self.reverted));
            let Some(outermost) = groups.last().filter(|_| is_elsewhere) else { continue };
            let names_artboard = outermost.get(Field::Frame).is_some();
            let members = self.reverted.descendants(id).chain([layer]).filter(|_| names_artboard);
            let members: Vec<_> =
                members.filter_map(|member| inheriting(member, outermost)).collect();
            for member in members {
                brought.push(member.id().clone());
                self.reverted.write(Arc::new(member));
            }
        }
        brought
    }
}

/// The member with the group's values in the inherited fields that it has, unless they are the same.
fn inheriting(member: &Layer, group: &Layer) -> Option<Layer> {
    let differs =
        |field: &Field| member.get(*field).is_some() && member.text(*field) != group.text(*field);
    let fields: Vec<Field> = INHERITED.into_iter().filter(differs).collect();
    (!fields.is_empty()).then(|| {
        let mut member = member.clone();
        fields.into_iter().for_each(|field| member.assign(field, group.get(field).cloned()));
        member
    })
}

/// A group, or a box with items.
fn holds_layers(layer: &Layer, document: &Document) -> bool {
    layer.kind() == Kind::Group
        || (layer.kind() == Kind::Box && document.children(Some(layer.id())).next().is_some())
}
