//! What a slide's masters draw on it.

use std::borrow::Cow;

use easel_document::{Field, Kind, Layer, Point};
use kurbo::{Affine, Rect, Vec2};

use super::{Builder, Frame, Group, Node};
use crate::Artwork;

impl<'a> Artwork<'a> {
    /// The artboard's masters, lowest first, each with how far its layers go to lie on the artboard.
    pub(crate) fn masters_under(
        self,
        artboard: &Layer,
    ) -> impl DoubleEndedIterator<Item = (&'a Layer, Vec2)> + use<'a> {
        let corner = Frame::of(artboard).origin;
        let masters = self.document.masters_of(artboard).into_iter().rev();
        masters.map(move |master| (master.as_ref(), corner - Frame::of(master).origin))
    }

    /// Whether a master's layer shows on the slides. A placeholder does not, nor does what it holds.
    pub(crate) fn shows_on_slides(self, layer: &Layer) -> bool {
        let mut lineage = self.document.ancestors(layer.id()).map(AsRef::as_ref).chain([layer]);
        lineage.all(|it| {
            it.kind() == Kind::Frame || !(it.placeholder_role().is_some() || it.flag(Field::Hidden))
        })
    }

    /// The layers that the masters draw on an artboard, lowest first, each with its origin there.
    pub(crate) fn master_layers(self, artboard: &Layer) -> Vec<(&'a Layer, Point)> {
        let document = self.document;
        let layers = self.masters_under(artboard).flat_map(|(master, Vec2 { x, y })| {
            let layers = document.descendants(master.id()).map(AsRef::as_ref);
            let shown =
                layers.filter(move |it| it.kind() != Kind::Group && self.shows_on_slides(it));
            shown.map(move |layer| (layer, document.origin(layer) + Point { x, y }))
        });
        layers.collect()
    }

    /// Those of the masters' layers whose words take another colour on this artboard.
    pub fn recolored_on(self, artboard: &Layer) -> Vec<Layer> {
        let recolored = |(layer, _): (&Layer, Point)| {
            layer.recolored(self.design_system, || self.backdrop_colors_on(layer, artboard))
        };
        self.master_layers(artboard).into_iter().filter_map(recolored).collect()
    }
}

impl Builder<'_> {
    /// The masters' layers within `window`, in canvas coordinates.
    pub fn masters(&self, slide: &Layer, window: Rect) -> Vec<Node> {
        let (document, measure) = (self.artwork.document, self.artwork.measure());
        let mut nodes = Vec::new();
        for (master, distance) in self.artwork.masters_under(slide) {
            let mut own = Vec::new();
            let on_slide = |layer| {
                let shown = Layer::placeholder_role(layer)
                    .is_none()
                    .then(|| document.on_slide(layer, slide, &measure))?;
                let backdrop = || self.artwork.backdrop_colors_on(layer, slide);
                Some(
                    shown.recolored(self.artwork.design_system, backdrop).map_or(shown, Cow::Owned),
                )
            };
            self.append_siblings(
                document.children(Some(master.id())).map(AsRef::as_ref),
                &on_slide,
                window - distance,
                &mut own,
            );
            nodes.extend(Group::of(own).transformed(Affine::translate(distance)).into_nodes());
        }
        nodes
    }

    /// What an empty layer shows on the editor's canvas: its placeholder's words, faintly.
    pub fn prompt(&self, layer: &Layer) -> Option<Vec<Node>> {
        let prompt = self.artwork.document.prompt_of(layer)?;
        let nodes = self.content(&prompt, &Frame::of(&prompt));
        Some(Group::of(nodes).faded(0.45).into_nodes())
    }
}
