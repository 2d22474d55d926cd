//! Keeps slides apart and legible, whatever has become of their places and their masters since a change.

use super::Revert;
use crate::{
    Field, Kind, Layer, LayerId, change::LayerChange, keys::Object, resolve::inherited::Source,
};
use std::sync::Arc;

/// Of the slide's width.
const MARGIN: f64 = 1.0 / 16.0;

impl Revert<'_> {
    /// A master stays whole while a slide lies on it, unless the revert has that slide keep its look without it.
    pub(super) fn is_part_of_used_master(&self, layer: &Layer) -> bool {
        let Some(master) = self.current.artboard_of(layer.id()).filter(|it| it.is_master()) else {
            return false;
        };
        let goes_whole = self.added.contains(master.id());
        let keeps_look = |it: &Layer| it.has_fallback(Source::Placeholder);
        let needs = |slide: &Arc<Layer>| {
            let layers = || self.reverted.descendants(slide.id());
            let fills = |it: &&Arc<Layer>| match it.placeholder_role() {
                None => false,
                role => {
                    role == layer.placeholder_role()
                        || (goes_whole && self.current.placeholder_of(it).is_some())
                }
            };
            layers().filter(fills).any(|it| !keeps_look(it))
                || (goes_whole && !keeps_look(slide) && !layers().any(|it| keeps_look(it)))
        };
        self.reverted
            .artboards()
            .filter(|it| it.text(Field::Master) == master.id().as_str())
            .any(needs)
    }

    /// Makes room for the artboards that come back where another now stands. Returns those that move.
    pub(super) fn make_room(&mut self, artboards: &[LayerId]) -> Vec<LayerId> {
        let mut moved = Vec::new();
        for id in artboards.iter().filter(|id| self.current.layer(id).is_none()) {
            if !self.reverted.layer(id).is_some_and(|it| self.reverted.lies_on_another(it)) {
                continue;
            }
            for (id, corner) in self.reverted.room_for(id) {
                let Some(mut artboard) = self.reverted.layer(&id).map(|it| Layer::clone(it)) else {
                    continue;
                };
                artboard.move_by(corner - artboard.position());
                self.reverted.write(Arc::new(artboard));
                moved.push(id);
            }
        }
        moved
    }

    /// A layer that comes back after its placeholder has gone has no place or size. It gets a band across its slide.
    pub(super) fn place_without_placeholders(&mut self, rows: &[LayerChange]) {
        let mut last: Option<(LayerId, f64)> = None;
        for id in rows.iter().map(LayerChange::id).filter(|id| self.current.layer(id).is_none()) {
            let Some((layer, slide)) = self.reverted.layer(id).zip(self.reverted.artboard_of(id))
            else {
                continue;
            };
            let has_place = layer.get(Field::W).is_some()
                || layer.owner_id().is_some()
                || layer.has_fallback(Source::Placeholder);
            let is_lost = slide.reference(Field::Master).is_some()
                && layer.placeholder_role().is_some()
                && self.reverted.placeholder_of(layer).is_none();
            if has_place || !is_lost {
                continue;
            }
            let ([x, y, w, h], is_text) = (
                [Field::X, Field::Y, Field::W, Field::H].map(|it| slide.number(it)),
                layer.kind() == Kind::Text,
            );
            let top =
                last.filter(|(of, _)| of == slide.id()).map_or(w * MARGIN, |(_, bottom)| bottom);
            let height = h * if is_text { 0.2 } else { 0.5 };
            last = Some((slide.id().clone(), top + height));
            let mut values: Object = [
                ("x", x + w * MARGIN),
                ("y", y + top),
                ("w", w * (1.0 - 2.0 * MARGIN)),
                ("h", height),
            ]
            .into_iter()
            .map(|(name, number)| (name.to_owned(), number.round().into()))
            .collect();
            if is_text {
                values.extend([
                    ("textStyle".to_owned(), "body".into()),
                    ("layoutH".to_owned(), "hug".into()),
                ]);
            } else if self.reverted.children(Some(id)).next().is_some() {
                values.insert("layout".to_owned(), "flex".into());
            }
            let mut layer = Layer::clone(layer);
            layer.fall_back_on(Source::Placeholder, values);
            self.reverted.write(Arc::new(layer));
            self.keep(id, Some(Field::Role.name()));
        }
    }
}
