//! Content that has outgrown its container, or its slide.

use easel_document::{Field, Kind, Layer};
use kurbo::{Rect, Size};

use super::{
    Warning,
    WarningCode::{LayoutOverflow, OutsideArtboard},
};
use crate::{
    Artwork,
    scene::{Frame, View, rect_of},
};

/// Rounding to whole pixels is not an overflow.
const SLACK: f64 = 1.0;

impl Artwork<'_> {
    pub(super) fn layout_warning(self, container: &Layer) -> Option<Warning> {
        let items = container.has_layout().then(|| self.document.items(container.id()))?;
        let items: Vec<&Layer> = items
            .into_iter()
            .map(AsRef::as_ref)
            .filter(|it| it.joins_flow() && !it.flag(Field::Hidden))
            .collect();
        self.overflow_of(container, &items).or_else(|| self.past_the_slide(container, &items))
    }

    fn overflow_of(self, container: &Layer, items: &[&Layer]) -> Option<Warning> {
        let frame = Frame::on_canvas(container, self.document);
        let in_container = |item: &&Layer| {
            let bounds = rect_of(self.document.bounds(item.id())?);
            let size =
                if item.kind() == Kind::Group { bounds.size() } else { Frame::of(item).size };
            Some(Rect::from_center_size(frame.placement().inverse() * bounds.center(), size))
        };
        let content = items.iter().filter_map(in_container).reduce(|a, b| a.union(b))?;
        let [top, right, bottom, left] = [
            Field::LayoutPadTop,
            Field::LayoutPadRight,
            Field::LayoutPadBottom,
            Field::LayoutPadLeft,
        ]
        .map(|it| container.admitted_number(it));
        // A negative margin lets an item reach out on purpose.
        let reach = |field| items.iter().map(|it| -it.admitted_number(field)).fold(0.0, f64::max);
        let over = |[start, end]: [f64; 2]| start.max(0.0) + end.max(0.0);
        let excess = Size::new(
            over([
                left - content.x0 - reach(Field::LayoutMarginLeft),
                content.x1 + right - frame.size.width - reach(Field::LayoutMarginRight),
            ]),
            over([
                top - content.y0 - reach(Field::LayoutMarginTop),
                content.y1 + bottom - frame.size.height - reach(Field::LayoutMarginBottom),
            ]),
        )
        .round();
        let needed = |excess: f64, side: f64| (excess > SLACK).then_some(side + excess);
        let (needed_width, needed_height) =
            (needed(excess.width, frame.size.width), needed(excess.height, frame.size.height));
        let faults = [
            needed_width.map(|w| format!("{} px too wide, and needs w {w}", excess.width)),
            needed_height.map(|h| format!("{} px too tall, and needs h {h}", excess.height)),
        ];
        let faults = faults.into_iter().flatten().reduce(|a, b| format!("{a}; it is also {b}"))?;
        let hugs =
            |needed: Option<f64>, field| needed.is_none() || container.text(field) != "fixed";
        let limit = self
            .document
            .owner_of(container)
            .filter(|_| hugs(needed_width, Field::LayoutW) && hugs(needed_height, Field::LayoutH));
        let remedy = limit.map_or("enlarge the container or let it hug".to_owned(), |it| {
            format!("give it more space in {:?}", it.id())
        });
        let message =
            format!("the content is {faults}; {remedy}, or make its items fewer or smaller");
        Some(Warning {
            needed_width,
            needed_height,
            ..Warning::new(LayoutOverflow, container, message)
        })
    }

    /// Reported on the outermost container. Its own box may bleed off the edge, but its items may not.
    fn past_the_slide(self, container: &Layer, items: &[&Layer]) -> Option<Warning> {
        let artboard =
            self.document.artboard_of(container.id()).filter(|it| it.id() != container.id())?;
        if self.document.owner_of(container).is_some() {
            return None;
        }
        let content = rect_of(
            items
                .iter()
                .filter_map(|it| self.document.bounds(it.id()))
                .reduce(|a, b| a.union(b))?,
        );
        let board = View::of_artboard(artboard).bounds;
        let edges = [
            (content.y1 - board.y1, "bottom"),
            (content.x1 - board.x1, "right"),
            (board.y0 - content.y0, "top"),
            (board.x0 - content.x0, "left"),
        ];
        let (distance, edge) = edges.into_iter().find(|(distance, _)| *distance > SLACK)?;
        let message = format!(
            "the content reaches {distance:.0} px past the {edge} edge of artboard {:?}; make its items fewer or smaller, or move it",
            artboard.id()
        );
        Some(Warning::new(OutsideArtboard, container, message).because_of(Some(artboard)))
    }
}
