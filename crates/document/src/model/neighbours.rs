//! Walks outwards from a layer in paint order, so that a caller pays only for the neighbours it takes.

use crate::{Document, Kind, Layer, model::table::Slot};
use std::sync::Arc;

#[derive(Clone, Copy)]
enum Towards {
    Bottom,
    Top,
}

impl Document {
    /// What paints before the layer in its artboard or on the pasteboard, nearest first. Groups give way to their members.
    pub fn layers_below<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> {
        self.neighbours(layer, Towards::Bottom)
    }

    /// Like [`Document::layers_below`], for what paints after the layer.
    pub fn layers_above<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> {
        self.neighbours(layer, Towards::Top)
    }

    fn neighbours<'a>(
        &'a self,
        layer: &'a Layer,
        towards: Towards,
    ) -> impl Iterator<Item = &'a Layer> {
        let holders = self.parent_id(layer).into_iter().flat_map(|parent| self.lineage(parent));
        let mut levels = std::iter::once(layer)
            .chain(holders.map(Arc::as_ref))
            .filter(|level| level.kind() != Kind::Frame);
        // The innermost list is last. Going down, each comes with the box that paints before it.
        let mut lists: Vec<(&[Slot], Option<&Layer>)> = Vec::new();
        if let Towards::Top = towards {
            lists.push((self.child_slots(Some(layer.id())), None));
        }
        std::iter::from_fn(move || {
            loop {
                let Some((list, owner)) = lists.last_mut() else {
                    let level = levels.next()?;
                    let (below, above) = self.siblings_around(level);
                    let owner = self.owner_of(level).filter(|it| it.kind() == Kind::Box);
                    lists.push(match towards {
                        Towards::Bottom => (below, owner.map(Arc::as_ref)),
                        Towards::Top => (above, None),
                    });
                    continue;
                };
                let next = match towards {
                    Towards::Bottom => list.split_off_last(),
                    Towards::Top => list.split_off_first(),
                };
                let Some(next) = next.map(|slot| self.row(*slot).as_ref()) else {
                    let owner = owner.take();
                    lists.pop();
                    if owner.is_some() {
                        return owner;
                    }
                    continue;
                };
                let children =
                    next.kind().can_hold_layers().then(|| self.child_slots(Some(next.id())));
                let painted = (next.kind() != Kind::Group).then_some(next);
                match (children.filter(|it| !it.is_empty()), towards) {
                    (Some(children), Towards::Bottom) => {
                        lists.push((children, painted));
                        continue;
                    }
                    (Some(children), Towards::Top) => lists.push((children, None)),
                    (None, _) => {}
                }
                if painted.is_some() {
                    return painted;
                }
            }
        })
    }
}
