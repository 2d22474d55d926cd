//! The rule that every slide shows a certain layer, its own or its master's.

use std::collections::HashSet;

use easel_document::{Demand, Field, Kind, Layer, RequiredLayer, Resolved};

use super::{broken, one_of};
use crate::{Artwork, Warning, check::MAX_IN_A_RECEIPT, scene::rect_of};

impl Artwork<'_> {
    /// Adds to a receipt's warnings the slides that lack a required layer since these layers were added, changed or removed.
    pub fn warn_of_losses(self, warnings: &mut Vec<Warning>, before: &Resolved, ids: &[&str]) {
        for (rule, demand) in self.design_system.demands().filter(|_| self.keeps_house_rules) {
            let Demand::Layer(required) = demand else { continue };
            let held_it = |layer: &Layer| {
                layer.is_master()
                    || required.matches(layer, self.design_system)
                    || (layer.kind() != Kind::Frame
                        && before
                            .descendants(layer.id())
                            .any(|it| required.matches(it, self.design_system)))
            };
            let touched = ids.iter().filter_map(|id| before.layer(id)).filter(|it| held_it(it));
            let mut artboards: HashSet<_> =
                touched.filter_map(|it| Some(before.artboard_of(it.id())?.id())).collect();
            // It may have been put where it does not show.
            let placed = ids.iter().filter_map(|id| self.document.layer(id));
            let placed = placed.filter(|it| required.matches(it, self.design_system));
            artboards
                .extend(placed.filter_map(|it| Some(self.document.artboard_of(it.id())?.id())));
            let slides = before.slides().take_while(|_| !artboards.is_empty()).filter(|slide| {
                let mut grounds = before.masters_of(slide).into_iter().chain([*slide]);
                grounds.any(|it| artboards.contains(it.id()))
            });
            let found = slides.filter_map(|slide| {
                let slide = self.document.layer(slide.id())?;
                Some(broken(rule, slide, &self.lacking(slide, required)?))
            });
            let new: Vec<_> =
                found.filter(|it| !warnings.contains(it)).take(MAX_IN_A_RECEIPT).collect();
            warnings.extend(new);
        }
        warnings.truncate(MAX_IN_A_RECEIPT);
    }

    /// What to do, if `slide` is one and does not show the layer.
    pub(super) fn lacking(self, slide: &Layer, required: &RequiredLayer) -> Option<String> {
        if slide.kind() != Kind::Frame || slide.is_master() || slide.flag(Field::Hidden) {
            return None;
        }
        let document = self.document;
        let mut is_placeholder = false;
        for artboard in document.masters_of(slide).into_iter().map(AsRef::as_ref).chain([slide]) {
            let layers = document.descendants(artboard.id());
            for layer in layers.filter(|it| required.matches(it, self.design_system)) {
                if self.shows(layer, artboard) {
                    return None;
                }
                is_placeholder |= self.awaits_content(layer);
            }
        }
        let remedy = match is_placeholder {
            true => {
                "the one on its master has a role, which makes it a placeholder, so remove that role"
            }
            false => "add it there or to its master",
        };
        Some(match required {
            RequiredLayer::Role(role) => {
                format!("the artboard shows no layer with the role {role:?}; add one to it")
            }
            RequiredLayer::Name(name) => {
                format!("the artboard shows no layer named {name:?}; {remedy}")
            }
            RequiredLayer::Assets(ids) => {
                let assets = self.design_system.assets().iter().filter(|it| ids.contains(&it.id));
                let assets = one_of(assets.map(|it| format!("{:?} ({})", it.name, it.id)));
                format!("the artboard does not show the brand asset {assets}; {remedy}")
            }
        })
    }

    /// Whether the layer puts anything on the slides that this artboard is, or lies under.
    fn shows(self, layer: &Layer, artboard: &Layer) -> bool {
        let document = self.document;
        let has_content = |it: &Layer| {
            it.paints()
                || it.get(Field::Data).is_some()
                || [Field::Text, Field::Icon, Field::Qr].iter().any(|f| it.reference(*f).is_some())
        };
        let mut parts = document.descendants(layer.id()).map(AsRef::as_ref).chain([layer]);
        let is_on_it = document.bounds(layer.id()).is_some_and(|bounds| {
            !rect_of(bounds).intersect(rect_of(artboard.rect())).is_zero_area()
        });
        is_on_it
            && parts.any(has_content)
            && layer.number(Field::Opacity) > 0.0
            && match artboard.is_master() {
                true => self.shows_on_slides(layer),
                false => !document.is_hidden(layer.id()),
            }
    }
}
