//! Keeps a slide as it was drawn when its master, or one of that master's placeholders, goes.

use super::Draft;
use crate::{Field, Kind, Layer, LayerId, resolve::inherited::Source};
use std::{collections::HashSet, sync::Arc};

impl Draft<'_> {
    /// Layers that have lost their placeholder, and slides their master, note what they had from it.
    pub(super) fn keep_inherited(&mut self, touched: &[LayerId]) {
        let base = self.base;
        let links = [
            Field::Role,
            Field::Master,
            Field::Frame,
            Field::Group,
            Field::LayoutOwner,
            Field::Layout,
        ];
        let is_relinked = |old: &&Arc<Layer>| {
            self.document
                .layer(old.id())
                .is_none_or(|new| links.iter().any(|it| new.get(*it) != old.get(*it)))
        };
        let mut suspects: Vec<&Arc<Layer>> = Vec::new();
        let mut reaches_all = false;
        for old in touched.iter().filter_map(|id| base.layer(id)).filter(is_relinked) {
            reaches_all |= base.artboard_of(old.id()).is_some_and(|it| it.is_master());
            suspects.extend(base.descendants(old.id()).chain([old]));
        }
        if reaches_all {
            suspects = base.layers().collect();
        }
        if suspects.is_empty() {
            return;
        }
        let (mut seen, mut inheriting) = (HashSet::new(), self.context.resolver().inheriting(base));
        for old in suspects.into_iter().filter(|old| seen.insert(old.id())) {
            let Some(new) = self.document.layer(old.id()) else { continue };
            let has_lost = match old.kind() {
                Kind::Frame => {
                    base.master_of(old).is_some() && self.document.master_of(new).is_none()
                }
                _ => {
                    base.placeholder_of(old).is_some()
                        && self.document.placeholder_of(new).is_none()
                }
            };
            if has_lost {
                let values = inheriting(old).inherited_with_links(Source::Placeholder);
                let mut layer = Layer::clone(new);
                layer.fall_back_on(Source::Placeholder, values);
                self.store_unchecked(layer);
            } else if self.has_lost_layout(old, new) {
                let (drawn, mut layer) = (inheriting(old), Layer::clone(new));
                let fields = drawn
                    .fields()
                    .filter(|(field, _)| field.is_for_layout() && *field < Field::LayoutOwner);
                fields.for_each(|(field, value)| layer.set_if_absent(field, value.clone()));
                self.store_unchecked(layer);
            }
        }
    }

    /// Whether a box with items had its layout from a placeholder, and its present one gives none.
    fn has_lost_layout(&self, old: &Layer, new: &Layer) -> bool {
        new.get(Field::Layout).is_none()
            && self.document.children(Some(new.id())).next().is_some()
            && self.base.placeholder_of(old).is_some_and(|placeholder| placeholder.has_layout())
            && !self.lays_out(new)
    }
}
