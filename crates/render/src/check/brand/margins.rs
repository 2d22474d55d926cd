//! The rule that content keeps clear of the artboard's edges.

use easel_document::{Field, Kind};
use kurbo::Rect;

use super::subject::Subject;
use crate::{
    figure::is_figure,
    scene::{Frame, rect_of, shown_part},
};

/// Letters stand out of their line by a pixel or two, and a rounding error is no fault.
const SLACK: f64 = 2.0;

impl Subject<'_> {
    /// Shapes are decoration, and a picture that reaches an edge is meant to bleed off it.
    pub(super) fn inside_margin(&self, margin: f64) -> Option<String> {
        let (layer, document) = (self.layer, self.artwork.document);
        if layer.kind().is_container() || layer.kind() == Kind::Unsupported || layer.is_connector()
        {
            return None;
        }
        let board = rect_of(document.artboard_of(layer.id())?.rect());
        let (frame, margin) = (Frame::on_canvas(layer, document), self.scaled(margin));
        let nearest_edge = |part: Rect| {
            let Rect { x0, y0, x1, y1 } = frame.to_canvas().transform_rect_bbox(part);
            let gaps = [
                (x0 - board.x0, "left"),
                (y0 - board.y0, "top"),
                (board.x1 - x1, "right"),
                (board.y1 - y1, "bottom"),
            ];
            gaps.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let letters = self.text.and_then(|text| {
            nearest_edge(text.unflip.transform_rect_bbox(text.layout.ink()? + text.origin))
        });
        let picture = layer.image().and_then(|image| {
            nearest_edge(shown_part(layer, &image, frame.rect()).intersect(frame.rect()))
        });
        let is_mark = [Field::Icon, Field::Qr].iter().any(|it| layer.reference(*it).is_some());
        let whole = (is_mark || is_figure(layer)).then(|| nearest_edge(frame.rect())).flatten();
        let parts = [
            ("text", letters),
            ("picture", picture.filter(|(gap, _)| *gap > SLACK)),
            ("layer", whole),
        ];
        let (part, (gap, edge)) = parts.into_iter().find_map(|(part, nearest)| {
            Some((part, nearest.filter(|(gap, _)| *gap < margin - SLACK)?))
        })?;
        Some(format!(
            "the {part} reaches {:.0} px into the {edge} margin; keep it {margin} px from each edge of the artboard",
            margin - gap
        ))
    }
}
