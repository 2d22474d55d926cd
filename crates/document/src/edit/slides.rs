//! Places artboards on the canvas by their order, and keeps what slides have from a master that goes.

use super::{Draft, operation::Arrange, placing::check_position};
use crate::{
    Bounds, Field, Kind, Layer, LayerId, Point, Refusal, Template, resolve::inherited::Source,
};
use easel_error::Code;
use std::{collections::HashSet, sync::Arc};

/// Between artboards, where there are none to go by.
const GAP: f64 = 160.0;
/// Between the row of masters and the slides below it.
const MASTER_GAP: f64 = 480.0;

impl Draft<'_> {
    /// A page's slides, or its masters, in order.
    fn artboards_on(&self, page: &str, masters: bool) -> Vec<Arc<Layer>> {
        let is_listed =
            |it: &&Arc<Layer>| it.is_master() == masters && self.document.page_of(it.id()) == page;
        self.document.artboards().filter(is_listed).cloned().collect()
    }

    /// Puts an artboard beside the one before it in the order, and moves on those that are in the way.
    pub(super) fn make_room_for(&mut self, id: &LayerId) -> Result<(), Refusal> {
        let artboard = self.existing(id)?;
        let page = self.document.page_of(id);
        let mut peers = self.artboards_on(page, artboard.is_master());
        let index = peers.iter().position(|peer| peer.id() == id).unwrap_or_default();
        peers.remove(index);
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
            (None, None) => self.start_of_row(&artboard, page),
        };
        let is_ahead =
            |it: &Bounds| it.x + it.w > own.x && it.y < own.y + own.h && own.y < it.y + it.h;
        let nearest = rects.iter().filter(|it| is_ahead(it)).map(|it| it.x).reduce(f64::min);
        let distance = nearest.map_or(0.0, |x| own.x + own.w + gap - x);
        for (peer, _) in peers.iter().zip(&rects).filter(|(_, it)| distance > 0.0 && is_ahead(it)) {
            self.move_artboard(peer, peer.position() + turned_back(distance, 0.0))?;
        }
        self.move_artboard(&artboard, turned_back(own.x, own.y))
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

    /// A lock does not forbid it, since the slide and all that is on it stay as they are.
    fn move_artboard(&mut self, artboard: &Layer, to: Point) -> Result<(), Refusal> {
        check_position(to)?;
        let mut artboard = artboard.clone();
        artboard.move_by(to - artboard.position());
        self.store_unchecked(artboard);
        Ok(())
    }

    pub(super) fn arrange(
        &mut self,
        Arrange { page_id, columns }: &Arrange,
    ) -> Result<(), Refusal> {
        self.check_has_layers()?;
        let pages = self.document.pages();
        let page = page_id
            .as_deref()
            .filter(|id| !id.is_empty())
            .or(pages.ids().next())
            .unwrap_or_default();
        if pages.get(page).is_none() {
            return Err(Refusal::unknown(Code::UnknownPage, "page", page, pages.ids()).at("pageId"));
        } else if columns.is_some_and(|count| count < 1.0 || count.fract() != 0.0) {
            return Err(Refusal::invalid("columns is a whole number, from 1").at("columns"));
        }
        let (slides, masters) = (self.artboards_on(page, false), self.artboards_on(page, true));
        let mut rects: Vec<Bounds> = slides.iter().map(|slide| slide.rect()).collect();
        rects.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        let Some(all) = rects.iter().copied().reduce(Bounds::union) else { return Ok(()) };
        let columns = columns.map_or_else(|| columns_in(&rects), |count| count as usize);
        let gap = gap_in(&rects);
        // Artboards of one `order` go by their x, so that must not change their order now.
        self.number_tied_artboards();
        let mut y = all.y;
        for row in slides.chunks(columns) {
            y += self.arrange_row(row, Point { x: all.x, y }, gap)? + gap;
        }
        let tallest = masters.iter().map(|master| master.rect().h).fold(0.0, f64::max);
        self.arrange_row(&masters, Point { x: all.x, y: all.y - tallest - MASTER_GAP }, gap)
            .map(drop)
    }

    /// Returns the row's height.
    fn arrange_row(
        &mut self,
        row: &[Arc<Layer>],
        mut corner: Point,
        gap: f64,
    ) -> Result<f64, Refusal> {
        for artboard in row {
            self.move_artboard(&*self.existing(artboard.id())?, corner)?;
            corner.x += artboard.rect().w + gap;
        }
        Ok(row.iter().map(|artboard| artboard.rect().h).fold(0.0, f64::max))
    }

    fn number_tied_artboards(&mut self) {
        let artboards: Vec<Layer> = self.document.artboards().map(|it| Layer::clone(it)).collect();
        if artboards
            .windows(2)
            .any(|pair| pair[0].number(Field::Order) == pair[1].number(Field::Order))
        {
            for (mut artboard, order) in artboards.into_iter().zip(0..) {
                artboard.set(Field::Order, f64::from(order));
                self.store_unchecked(artboard);
            }
        }
    }

    /// Adds those of Easel's own masters that the document lacks.
    pub(super) fn add_masters(&mut self) -> Result<(), Refusal> {
        for (id, master) in Template::masters() {
            if self.document.layer(id).is_none() {
                self.add(master, None).map_err(|refusal| refusal.in_macro_layer(id))?;
            }
        }
        Ok(())
    }

    /// Layers that have lost their placeholder, and slides their master, note what they had from it.
    pub(super) fn keep_inherited(&mut self, touched: &[LayerId]) {
        let base = self.base;
        let links = [Field::Role, Field::Master, Field::Frame, Field::Group, Field::LayoutOwner];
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
        let mut seen = HashSet::new();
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
                let drawn = self.context.resolver().around(base, old);
                let values =
                    drawn.layer(old.id()).map(|it| it.inherited_with_links(Source::Placeholder));
                let mut layer = Layer::clone(new);
                layer.fall_back_on(Source::Placeholder, values.unwrap_or_default());
                self.store_unchecked(layer);
            }
        }
    }
}

/// The distance between the first two that stand side by side.
fn gap_in(rects: &[Bounds]) -> f64 {
    let gaps = rects.windows(2).filter(|pair| pair[0].y == pair[1].y);
    let gaps = gaps.map(|pair| (pair[1].x - pair[0].x - pair[0].w, pair[0].w));
    let usual = gaps.filter(|(gap, width)| *gap > 0.0 && *gap < width / 2.0).map(|it| it.0).next();
    usual.unwrap_or(GAP)
}

/// How many stand in the top row of artboards that are sorted from the top. All, if they lie on each other.
fn columns_in(rects: &[Bounds]) -> usize {
    let is_in_top_row = |it: &&Bounds| it.y < rects[0].y + rects[0].h / 2.0;
    let (count, rest) = (rects.iter().filter(is_in_top_row).count(), rects.len());
    // A deleted or added slide changes the top row alone, so the next one decides if it is full.
    let second = rects
        .get(count)
        .map(|first| rects[count..].iter().filter(|it| it.y < first.y + first.h / 2.0).count());
    second.filter(|second| count + second < rest).unwrap_or(count)
}
