//! What a change reaches: the rows that must be resolved again after it.

use super::{BACKDROP_REACH, Resolved, placeholder::may_push_others};
use crate::{Change, Document, Field, Kind, Layer, LayerId, Touch};
use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

/// What must be resolved again.
#[derive(Default)]
pub(super) struct Reach<'a> {
    /// Layout trees and single rows, by their roots.
    pub trees: BTreeMap<&'a LayerId, &'a Arc<Layer>>,
    pub artboards: BTreeSet<&'a LayerId>,
    /// The masters that have changed, or that artboards could have named before.
    pub masters: HashSet<&'a LayerId>,
    pub has_other_styles: bool,
    /// The slides whose placeholders are among the `trees`.
    reflowed: HashSet<&'a LayerId>,
}

impl<'a> Reach<'a> {
    pub fn of(change: &'a Change, before: &'a Document, authored: &'a Document) -> Self {
        let mut reach = Reach { has_other_styles: change.has_styles(), ..Reach::default() };
        let mut has_artboards = false;
        for (id, touch) in change.touched() {
            let [old, new] = [before, authored].map(|it| it.layer(id));
            let is_artboard = old.or(new).is_some_and(|it| it.kind() == Kind::Frame);
            has_artboards |= is_artboard;
            if !is_artboard || shows_in_contents(&touch) {
                let artboards = [before, authored].into_iter().filter_map(|it| it.artboard_of(id));
                reach.masters.extend(artboards.filter(|it| it.is_master()).map(|it| it.id()));
                reach.artboards.extend(new.filter(|it| it.kind() == Kind::Frame).map(|it| it.id()));
            }
            if old.is_some_and(|old| may_push_others(old)) {
                reach.add_placeholders_of(before.artboard_of(id), authored);
            }
            // It may have left a layout.
            let left = old.map(|old| before.layout_root(old).id()).filter(|root| *root != id);
            reach.add(new.into_iter().chain(left.and_then(|root| authored.layer(root))), authored);
        }
        let has_pages = change.page_ids().next().is_some();
        if (has_artboards || has_pages)
            && authored.with_fields().next().is_some()
            && !authored.numbers_slides_like(before)
        {
            reach.add(authored.with_fields(), authored);
        }
        let [had_canvas, has_canvas] = [before, authored].map(|it| it.artboards().next().is_none());
        if change.input_ids().next().is_some() || had_canvas != has_canvas {
            reach.add(authored.children(None).filter(|it| it.kind() != Kind::Frame), authored);
        }
        reach
    }

    fn add(&mut self, layers: impl Iterator<Item = &'a Arc<Layer>>, authored: &'a Document) {
        for layer in layers {
            let root = authored.layout_root(layer);
            self.trees.insert(root.id(), root);
            if may_push_others(layer) {
                self.add_placeholders_of(authored.artboard_of(layer.id()), authored);
            }
        }
    }

    /// Adds all that fills a placeholder on the slide, since one text's height may move the others.
    fn add_placeholders_of(&mut self, slide: Option<&'a Arc<Layer>>, authored: &'a Document) {
        let slide = slide
            .filter(|it| it.reference(Field::Master).is_some() && self.reflowed.insert(it.id()));
        let layers = slide.into_iter().flat_map(|slide| authored.descendants(slide.id()));
        let roots =
            layers.filter(|it| it.placeholder_role().is_some()).map(|it| authored.layout_root(it));
        self.trees.extend(roots.map(|root| (root.id(), root)));
    }

    /// Whether the artboard is drawn from a master or a style that has changed.
    pub fn reaches_indirectly(&self, artboard: &Layer, authored: &Document) -> bool {
        let named = authored.masters_of(artboard).into_iter().map(Arc::as_ref).chain([artboard]);
        self.has_other_styles
            || named
                .filter_map(|it| it.reference(Field::Master))
                .any(|id| self.masters.contains(&LayerId::from(id)))
    }
}

/// Whether a change to an artboard can alter how its layers resolve.
pub(super) fn shows_in_contents(touch: &Touch) -> bool {
    use Field::*;
    let is_outward =
        |field| matches!(field, &(MovedX | MovedY | Name | Notes | Order | Locked | PageId));
    !matches!(touch, Touch::Updated { fields, .. } if fields.iter().all(is_outward))
}

impl Resolved {
    /// The rows with an automatic colour under which something has changed, outside the artboards that are `done`.
    pub(super) fn texts_over_changes(
        &self,
        before: &Resolved,
        change: &Change,
        done: &BTreeSet<&LayerId>,
    ) -> Vec<LayerId> {
        let restacks = |touch: &Touch| match touch {
            Touch::Updated { fields, reordered } => {
                *reordered
                    || fields.iter().any(|it| {
                        it.carries_contents() || matches!(it, Field::Hidden | Field::PageId)
                    })
            }
            _ => true,
        };
        let restacked: HashSet<&LayerId> =
            change.touched().filter(|it| restacks(&it.1)).map(|it| it.0).collect();
        let changed: HashSet<&LayerId> = self
            .differences(before)
            .into_iter()
            .map(|it| it.id())
            .chain(restacked.iter().copied())
            .collect();
        let mut texts = Vec::new();
        for state in [before, self] {
            let is_open = |it: &&Arc<Layer>| {
                it.kind() != Kind::Frame
                    && state.artboard_of(it.id()).is_none_or(|it| !done.contains(it.id()))
            };
            for layer in changed.iter().filter_map(|id| state.layer(id)).filter(is_open) {
                let is_restacked = restacked.contains(layer.id());
                let members = (is_restacked || layer.kind() == Kind::Group)
                    .then(|| state.descendants(layer.id()));
                let layers = members
                    .into_iter()
                    .flatten()
                    .chain([layer])
                    .chain(state.dependents(layer.id()));
                for below in layers.filter(|it| is_restacked || it.paints()) {
                    let mut origins = state.origins();
                    let area = origins.bounds(below);
                    let above =
                        state.layers_above(below).take(BACKDROP_REACH).chain([below.as_ref()]);
                    // A layer that comes or goes also shifts which others are within a text's reach.
                    let over = above.filter(|it| {
                        it.get(Field::ColorSlot).is_some()
                            && (is_restacked || origins.bounds(it).touches(area))
                    });
                    texts.extend(over.map(|text| text.id().clone()));
                }
            }
        }
        texts.sort();
        texts.dedup();
        texts.retain(|id| self.layer(id).is_some_and(|it| it.get(Field::ColorSlot).is_some()));
        texts
    }
}
