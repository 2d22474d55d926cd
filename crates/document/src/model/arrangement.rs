//! Where artboards go on the canvas, by their order.

use crate::{Bounds, Document, Layer, LayerId, Point};
use std::sync::Arc;

/// Between artboards, where there are none to go by.
const GAP: f64 = 160.0;
/// Between the row of masters and the slides below it.
pub(crate) const MASTER_GAP: f64 = 480.0;

impl Document {
    /// A page's slides, or its masters, in order.
    pub(crate) fn artboards_on(&self, page: &str, masters: bool) -> Vec<Arc<Layer>> {
        let is_listed =
            |it: &&Arc<Layer>| it.is_master() == masters && self.page_of(it.id()) == page;
        self.artboards().filter(is_listed).cloned().collect()
    }

    /// The new corners that put an artboard beside the one before it in the order, and move on those that are in the way.
    pub(crate) fn room_for(&self, id: &LayerId) -> Vec<(LayerId, Point)> {
        let Some(artboard) = self.layer(id) else { return Vec::new() };
        let page = self.page_of(id);
        let mut peers = self.artboards_on(page, artboard.is_master());
        let index = peers.iter().position(|peer| peer.id() == id).unwrap_or_default();
        peers.remove(index);
        if let Some(corner_of) = grid_of(&peers, artboard) {
            let ids = [id].into_iter().chain(peers[index..].iter().map(|peer| peer.id()));
            return ids.zip(index..).map(|(id, index)| (id.clone(), corner_of(index))).collect();
        }
        let is_column = peers.len() > 1 && peers.iter().all(|it| it.rect().x == peers[0].rect().x);
        let is_column = is_column && peers[0].rect().y < peers[1].rect().y;
        // From here on, a column is treated as a row.
        let turned = |Bounds { x, y, w, h }| {
            if is_column { Bounds { x: y, y: x, w: h, h: w } } else { Bounds { x, y, w, h } }
        };
        let turned_back = |x, y| if is_column { Point { x: y, y: x } } else { Point { x, y } };
        let rects: Vec<Bounds> = peers.iter().map(|peer| turned(peer.rect())).collect();
        let gap = gap_in(&rects);
        let mut own = turned(artboard.rect());
        (own.x, own.y) = match (rects[..index].last(), rects.get(index)) {
            (Some(previous), _) => (previous.x + previous.w + gap, previous.y),
            (None, Some(next)) => (next.x, next.y),
            (None, None) => self.start_of_row(artboard, page),
        };
        let is_ahead =
            |it: &Bounds| it.x + it.w > own.x && it.y < own.y + own.h && own.y < it.y + it.h;
        let nearest = rects.iter().filter(|it| is_ahead(it)).map(|it| it.x).reduce(f64::min);
        let distance = nearest.map_or(0.0, |x| own.x + own.w + gap - x);
        let moved = peers.iter().zip(&rects).filter(|(_, it)| distance > 0.0 && is_ahead(it));
        let moved = moved
            .map(|(peer, _)| (peer.id().clone(), peer.position() + turned_back(distance, 0.0)));
        moved.chain([(id.clone(), turned_back(own.x, own.y))]).collect()
    }

    /// Whether another artboard of its page covers some of it.
    pub(crate) fn lies_on_another(&self, artboard: &Layer) -> bool {
        self.artboards().any(|other| {
            other.rect().overlaps(artboard.rect())
                && other.id() != artboard.id()
                && self.page_of(other.id()) == self.page_of(artboard.id())
        })
    }

    /// For a page's first slide or first master: the masters lie above the slides.
    fn start_of_row(&self, artboard: &Layer, page: &str) -> (f64, f64) {
        let others = self.artboards_on(page, !artboard.is_master());
        match (others.iter().map(|it| it.rect()).reduce(Bounds::union), artboard.is_master()) {
            (Some(slides), true) => (slides.x, slides.y - artboard.rect().h - MASTER_GAP),
            (Some(masters), false) => (masters.x, masters.y + masters.h + MASTER_GAP),
            (None, true) => (0.0, -artboard.rect().h - MASTER_GAP),
            (None, false) => (0.0, 0.0),
        }
    }
}

/// Where each place in the order lies, if the artboards fill rows and columns in order and `new` fits a cell.
fn grid_of(artboards: &[Arc<Layer>], new: &Layer) -> Option<impl Fn(usize) -> Point + use<>> {
    let (first, second) = (artboards.first()?.position(), artboards.get(1)?.position());
    let columns =
        artboards.iter().position(|it| it.position().y != first.y).filter(|it| *it > 1)?;
    let pitch = Point { x: second.x - first.x, y: artboards[columns].position().y - first.y };
    let corner_of = move |index: usize| {
        first
            + Point { x: (index % columns) as f64 * pitch.x, y: (index / columns) as f64 * pitch.y }
    };
    let is_regular =
        artboards.iter().enumerate().all(|(index, it)| it.position() == corner_of(index));
    (is_regular && new.rect().w <= pitch.x && new.rect().h <= pitch.y).then_some(corner_of)
}

/// The distance between the first two that stand side by side.
pub(crate) fn gap_in(rects: &[Bounds]) -> f64 {
    let gaps = rects.windows(2).filter(|pair| pair[0].y == pair[1].y);
    let gaps = gaps.map(|pair| (pair[1].x - pair[0].x - pair[0].w, pair[0].w));
    let usual = gaps.filter(|(gap, width)| *gap > 0.0 && *gap < width / 2.0).map(|it| it.0).next();
    usual.unwrap_or(GAP)
}
