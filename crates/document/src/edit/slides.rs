//! Places artboards on the canvas by their order.

use super::{Draft, operation::Arrange, placing::check_position};
use crate::{
    Bounds, Field, Layer, LayerId, Point, Refusal,
    model::arrangement::{MASTER_GAP, gap_in},
};
use easel_error::Code;
use std::sync::Arc;

impl Draft<'_> {
    pub(super) fn make_room_for(&mut self, id: &LayerId) -> Result<(), Refusal> {
        let mut moves = self.document.room_for(id).into_iter();
        moves.try_for_each(|(id, corner)| self.move_artboard(&*self.existing(&id)?, corner))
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
        let (slides, masters) =
            (self.document.artboards_on(page, false), self.document.artboards_on(page, true));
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
