//! The colours behind a text's letters, by which a linked style chooses its own.

use easel_document::{BACKDROP_REACH, Field, Layer, notation::color::Rgba};
use kurbo::Point;

use super::placed::{Placed, Seen};
use crate::Artwork;

/// Over a picture, a scrim of this alpha decides by itself.
const DECISIVE_SCRIM: u8 = 128;

impl Artwork<'_> {
    pub(crate) fn backdrop_colors(self, layer: &Layer) -> Vec<Rgba> {
        let (document, mut origins) = (self.document, self.document.origins());
        let own = Placed::new(layer, origins.of(layer));
        let artboard = document.artboard_of(layer.id());
        let is_beside = |other: &Layer| {
            !document.is_hidden(other.id())
                && (artboard.is_some()
                    || document.page_of(other.id()) == document.page_of(layer.id()))
        };
        let below =
            document.layers_below(layer).take(BACKDROP_REACH).filter(|other| other.paints());
        let below = below.map(|other| Placed::new(other, origins.of(other)));
        let below =
            below.filter(|other| other.bounds.overlaps(own.bounds) && is_beside(other.layer));
        let grounds = artboard.into_iter().flat_map(|artboard| self.grounds_of(artboard));
        let layers: Vec<Placed> =
            below.chain(grounds.filter(|it| it.bounds.overlaps(own.bounds))).collect();
        self.colors_under(&own, &layers)
    }

    /// The same for a master's layer on a slide, whose own fill may cover the master's.
    pub(crate) fn backdrop_colors_on(self, layer: &Layer, slide: &Layer) -> Vec<Rgba> {
        let grounds = self.grounds_of(slide);
        let index = grounds.iter().position(|it| it.layer.id() == layer.id());
        index.map_or(Vec::new(), |index| self.colors_under(&grounds[index], &grounds[index + 1..]))
    }

    /// `layers` are those that may lie under `own`, nearest first.
    fn colors_under(self, own: &Placed, layers: &[Placed]) -> Vec<Rgba> {
        let (document, layer) = (self.document, own.layer);
        let canvas = document.artboards().next().is_none().then(|| self.canvas_color()).flatten();
        let canvas = canvas.unwrap_or(Rgba::WHITE).over(Rgba::WHITE);

        let color_at = |point: Point| {
            let mut seen = Rgba::WHITE.with_alpha(0);
            for paint in [own].into_iter().chain(layers).filter_map(|it| it.paint_at(point, self)) {
                match paint {
                    Seen::Color(color) => seen = seen.over(color),
                    Seen::Unknown { .. } => {
                        return (seen.a >= DECISIVE_SCRIM).then(|| seen.with_alpha(255));
                    }
                }
                if seen.a == 255 {
                    break;
                }
            }
            Some(seen.over(canvas))
        };
        // On one even colour it does not matter where the letters are, which spares laying them out.
        let deciding = [own]
            .into_iter()
            .chain(layers)
            .find(|it| it.layer.paints() || it.layer.kind().is_container());
        let is_even = deciding.is_none_or(|it| it.is_even_over(own.bounds, self));
        let text =
            (!is_even && layer.reference(Field::Text).is_some()).then(|| own.text(self)).flatten();
        let points = text
            .map(|text| text.samples().map(|(point, _)| point).collect::<Vec<_>>())
            .filter(|points| !points.is_empty());
        points
            .unwrap_or_else(|| vec![own.bounds.center()])
            .into_iter()
            .filter_map(color_at)
            .collect()
    }
}

impl<'a> Artwork<'a> {
    /// What lies under all of an artboard's own layers, nearest first: its masters' layers, then itself.
    pub(super) fn grounds_of(self, artboard: &'a Layer) -> Vec<Placed<'a>> {
        let masters = self.master_layers(artboard).into_iter().rev().take(BACKDROP_REACH);
        let layers = masters.chain([(artboard, Default::default())]);
        layers.map(|(layer, origin)| Placed::new(layer, origin)).collect()
    }
}
