//! The parts of a sheet that lead somewhere when they are clicked.

use easel_document::{Field, Kind, Layer, notation::link::Link};
use kurbo::{Rect, Shape};

use super::{Builder, Frame, Sheet, View, canvas_bounds, rect_of};

pub(crate) struct Hotspot {
    /// In canvas coordinates.
    pub rect: Rect,
    pub link: Link,
}

impl Builder<'_> {
    /// A hotspot for each layer that has a `link`, lowest first. The layer need not paint anything.
    pub(super) fn hotspots(&self, sheet: &Sheet) -> Vec<Hotspot> {
        let mut hotspots = Vec::new();
        for layer in sheet.view.artboards.iter().chain(&sheet.view.loose) {
            self.append_master_hotspots(layer, sheet.trim_box(), &mut hotspots);
            self.append_hotspots(layer, sheet.trim_box(), &mut hotspots);
        }
        hotspots
    }

    fn append_master_hotspots(&self, slide: &Layer, window: Rect, hotspots: &mut Vec<Hotspot>) {
        for (layer, origin) in self.artwork.master_layers(slide) {
            let rect = rect_of(layer.bounds().moved(origin)).intersect(window);
            hotspots.extend(
                layer.link().filter(|_| !rect.is_zero_area()).map(|link| Hotspot { rect, link }),
            );
        }
    }

    fn append_hotspots(&self, layer: &Layer, mut window: Rect, hotspots: &mut Vec<Hotspot>) {
        if let Some(link) = layer.link() {
            let rect = self.shown_box(layer).map(|rect| rect.intersect(window));
            hotspots.extend(
                rect.filter(|rect| !rect.is_zero_area()).map(|rect| Hotspot { rect, link }),
            );
        }
        if layer.kind() == Kind::Frame && layer.flag(Field::ClipChildren) {
            window = window.intersect(View::of_artboard(layer).bounds);
        }
        for child in self.shown_children(layer) {
            self.append_hotspots(child, window, hotspots);
        }
    }

    /// The upright box around what the layer's mask leaves of it, or around a group's shown members.
    fn shown_box(&self, layer: &Layer) -> Option<Rect> {
        let document = self.artwork.document;
        let bounds = canvas_bounds(layer, document);
        let bounds = match layer.kind() {
            Kind::Unsupported => return None,
            Kind::Frame => return Some(bounds),
            Kind::Group => {
                let members =
                    self.shown_children(layer).filter_map(|member| self.shown_box(member));
                return members.reduce(|a, b| a.union(b));
            }
            _ if layer.is_connector() => self.draw(layer).fixed.unwrap_or(bounds),
            _ => bounds,
        };
        let mask = layer.reference(Field::Clip).and_then(|id| document.layer(id));
        let shown = mask.map_or(bounds, |mask| {
            bounds.intersect(Frame::on_canvas(mask, document).as_mask().bounding_box())
        });
        (!shown.is_zero_area()).then_some(shown)
    }

    fn shown_children(&self, layer: &Layer) -> impl Iterator<Item = &Layer> {
        let children = layer
            .kind()
            .can_hold_layers()
            .then(|| self.artwork.document.children(Some(layer.id())));
        children.into_iter().flatten().map(AsRef::as_ref).filter(|child| !child.flag(Field::Hidden))
    }
}
