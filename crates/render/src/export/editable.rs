//! For a format that keeps layers editable: what goes on its pages, and pictures of what it cannot say.

use easel_document::{Field, Layer, notation::color::Rgba};
use kurbo::Rect;
use resvg::tiny_skia::Pixmap;

use super::Scope;
use crate::{
    Artwork, Images, RenderError,
    output::{
        bitmap,
        raster::{self, Rasteriser},
    },
    scene::{Builder, Group, Node, View, blend_of},
};

/// Such a picture has up to two pixels for each of the document's, and no more than this on a side.
const MAX_SIDE: f64 = 4096.0;

/// An artboard, or a page that has none.
pub struct Board<'a> {
    pub bounds: Rect,
    pub artboard: Option<&'a Layer>,
    /// Its outermost layers, lowest first.
    pub layers: Vec<&'a Layer>,
    /// Of a page.
    pub background: Option<Rgba>,
}

impl<'a> Artwork<'a> {
    pub fn board(self, artboard: &'a Layer) -> Board<'a> {
        let layers = self.document.children(Some(artboard.id())).map(AsRef::as_ref).collect();
        let bounds = View::of_artboard(artboard).bounds;
        Board { bounds, artboard: Some(artboard), layers, background: None }
    }

    /// In order, and with the hidden slides. Empty only for a document of nothing but masters.
    pub fn boards(self, scope: &Scope) -> Result<Vec<Board<'a>>, RenderError> {
        let document = self.document;
        let pages = match scope {
            Scope::Artboards(ids) if !ids.is_empty() => {
                let board = |id: &String| Ok(self.board(self.artboard_view(id)?.artboards[0]));
                return ids.iter().map(board).collect();
            }
            Scope::Page(id) => vec![id.as_str()],
            _ => document.pages().ids().collect(),
        };
        let mut boards = Vec::new();
        for page in pages {
            let View { bounds, loose, background, .. } = self.page_view(Some(page))?;
            let count = boards.len();
            let slides = document.slides().filter(|it| document.page_of(it.id()) == page);
            boards.extend(slides.map(|slide| self.board(slide)));
            if boards.len() == count && !(loose.is_empty() && self.has_masters(page)) {
                boards.push(Board { bounds, artboard: None, layers: loose, background });
            }
        }
        Ok(boards)
    }

    /// A PNG of what one layer paints within `window`, and where that lies on the canvas.
    ///
    /// A layer with a blend mode has the colours that it takes on what is behind it.
    pub fn layer_picture(
        self,
        layer: &Layer,
        window: Rect,
        images: &Images,
    ) -> Result<Option<(Rect, Vec<u8>)>, RenderError> {
        let builder = Builder::new(self.with_pictures(images));
        let nodes = builder.placed(layer, window, true);
        let bounds = Group::of(nodes.clone()).bounds.intersect(window).expand();
        if bounds.is_zero_area() {
            return Ok(None);
        }
        let mut own = self.paint(&nodes, bounds, None, images)?;
        if blend_of(layer).is_some() {
            let behind = builder.behind(layer, bounds);
            let before = self.paint(&behind, bounds, None, images)?;
            let after = self.paint(&[behind, nodes].concat(), bounds, None, images)?;
            take_blended_colors(&mut own, &before, &after);
        }
        Ok(Some((bounds, bitmap::png(own, None)?)))
    }

    /// A JPEG of an artboard's own paint within `window`, without its layers or its masters'.
    pub fn background_picture(
        self,
        artboard: &Layer,
        window: Rect,
        images: &Images,
    ) -> Result<Vec<u8>, RenderError> {
        let nodes = Builder::new(self.with_pictures(images)).placed(artboard, window, false);
        let fill = self.color(artboard, Field::Bg).unwrap_or(Rgba::WHITE);
        let ground = Some(fill).filter(|it| it.a == 255).unwrap_or(Rgba::WHITE);
        let pixels = self.paint(&nodes, window, Some(ground), images)?;
        bitmap::jpeg(&pixels, easel_document::DEFAULT_DPI)
    }

    fn paint(
        self,
        nodes: &[Node],
        window: Rect,
        ground: Option<Rgba>,
        images: &Images,
    ) -> Result<Pixmap, RenderError> {
        let size = raster::pixel_size(window, (MAX_SIDE / window.size().max_side()).min(2.0))?;
        Rasteriser::new(self.resources(images)).picture(
            nodes,
            raster::fit(window, size),
            size,
            ground,
        )
    }
}

/// Gives `layer` the colours with which plain painting over `before` gives `after`.
fn take_blended_colors(layer: &mut Pixmap, before: &Pixmap, after: &Pixmap) {
    let grounds = before.data().chunks_exact(4).zip(after.data().chunks_exact(4));
    for (pixel, (before, after)) in layer.data_mut().chunks_exact_mut(4).zip(grounds) {
        let alpha = pixel[3];
        for channel in 0..3 {
            let showing = u16::from(before[channel]) * u16::from(255 - alpha) / 255;
            pixel[channel] = after[channel].saturating_sub(showing as u8).min(alpha);
        }
    }
}
