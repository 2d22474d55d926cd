//! An artboard's own paint: a slide's background, and what is drawn at its edges.

use easel_document::{Field, Layer, notation::color::Rgba};
use easel_error::Result;
use easel_picture::Format;
use easel_render::{Board, Frame};
use kurbo::Rect;

use super::{
    Writer,
    flatten::has_conic_gradient,
    geometry::Outline,
    paint::{gradient_of, no_line},
    picture::{covers, source_rect, stretched},
    xml::{Element, el},
};

pub fn has_same_background(one: &Layer, other: &Layer) -> bool {
    use Field::*;
    [Bg, Grad, Image, Fit, Imgpos, Crop, W, H].iter().all(|it| one.get(*it) == other.get(*it))
}

impl Writer<'_> {
    pub(super) fn background(&mut self, board: &Board) -> Result<Element> {
        let fill = match board.artboard {
            Some(artboard) => self.artboard_fill(artboard)?,
            None => self.theme.linked(board.background.unwrap_or(Rgba::WHITE)).fill(),
        };
        Ok(el("p:bg").child(el("p:bgPr").children([fill, el("a:effectLst")])))
    }

    /// A background is one fill over all of the slide. Any other is drawn as a picture.
    fn artboard_fill(&mut self, artboard: &Layer) -> Result<Element> {
        let parts = self.artwork.parts(artboard);
        let is_whole = self.part.window() == self.part.bounds;
        match &parts.picture {
            None if gradient_of(artboard).is_none()
                || (is_whole && !has_conic_gradient(artboard)) =>
            {
                return Ok(self.fill(artboard, parts.fill));
            }
            Some(picture) if is_whole && covers(picture.shown, parts.frame.rect()) => {
                if let Some(media) = self.media(&picture.checksum)?.filter(|it| it.is_opaque) {
                    let source = source_rect(picture.whole, picture.shown);
                    return Ok(stretched("a:blipFill", self.blip(&media, 1.0), Some(source)));
                }
            }
            _ => {}
        }
        let jpeg = self.artwork.background_picture(artboard, self.part.window(), self.images)?;
        Ok(stretched("a:blipFill", self.drawn_blip(Format::Jpeg, &jpeg)?, None))
    }

    pub(super) fn border(&mut self, artboard: &Layer) -> Option<Element> {
        let parts = self.artwork.parts(artboard);
        let paint = [el("a:noFill"), self.line(artboard, Some(parts.line.as_ref()?))];
        Some(self.plain_shape(
            "Border",
            &parts.frame,
            Outline::new(&parts.frame, parts.border / 2.0),
            paint,
        ))
    }

    /// Covers what reaches past an artboard that leaves some of its slide free.
    pub(super) fn margins(&mut self, artboard: &Layer) -> Vec<Element> {
        let (document, inner, outer) =
            (self.artwork.document, self.part.bounds, self.part.window());
        let reaches_past = || {
            let frames =
                document.descendants(artboard.id()).map(|it| Frame::on_canvas(it, document));
            frames
                .into_iter()
                .any(|it| !covers(inner, it.placement().transform_rect_bbox(it.rect())))
        };
        if inner == outer || !artboard.flag(Field::ClipChildren) || !reaches_past() {
            return Vec::new();
        }
        let margins = match inner.x0 > outer.x0 {
            true => [Rect { x1: inner.x0, ..outer }, Rect { x0: inner.x1, ..outer }],
            false => [Rect { y1: inner.y0, ..outer }, Rect { y0: inner.y1, ..outer }],
        };
        let color = self
            .color(artboard, Field::Bg)
            .filter(|it| it.rgba.a == 255)
            .unwrap_or(Rgba::WHITE.into());
        let cover = |frame: Frame| {
            self.plain_shape(
                "Margin",
                &frame,
                Outline::rectangle(frame.rect()),
                [color.fill(), no_line()],
            )
        };
        margins.map(Frame::upright).map(cover).into()
    }

    fn plain_shape(
        &mut self,
        name: &str,
        frame: &Frame,
        outline: Outline,
        paint: [Element; 2],
    ) -> Element {
        let identity = el("p:cNvPr").attr("id", self.part.new_id()).attr("name", name);
        let properties = el("p:spPr")
            .children([self.transform("a:xfrm", frame, outline.rect), outline.geometry]);
        el("p:sp")
            .child(el("p:nvSpPr").children([identity, el("p:cNvSpPr"), el("p:nvPr")]))
            .child(properties.children(paint))
    }
}
