//! Icons and QR codes. Each is square, and centred in its layer.

use easel_document::{
    Field, Layer,
    notation::{color::Rgba, qr},
};
use kurbo::{Affine, BezPath, Rect, Stroke};

use super::{Frame, Node};
use crate::Artwork;

/// The modules of free ground that scanners expect on each side of a code.
const QUIET_ZONE: f64 = 4.0;

impl Artwork<'_> {
    pub(super) fn marks(self, layer: &Layer, frame: &Frame) -> Vec<Node> {
        let pad = layer.get(Field::Pad).map(|_| layer.number(Field::Pad));
        let room = frame.inner_rect(self.border_of(layer) + pad.unwrap_or(0.0));
        let code = layer.reference(Field::Qr).and_then(|text| qr::modules(text).ok());
        let code = code.map(|(modules, count)| {
            let margin = if pad.is_some() { 0.0 } else { 2.0 * QUIET_ZONE };
            let side = room.size().min_side() / (f64::from(count) + margin);
            // Whole pixels keep the edges crisp, where that costs little of the size.
            let side = if side >= 8.0 { side.floor() } else { side };
            Node::fill(centred(room, count.into(), side) * modules, self.code_color(layer))
        });
        code.into_iter().chain(self.icon(layer, room)).collect()
    }

    pub(crate) fn code_color(self, layer: &Layer) -> Rgba {
        let stated = layer.get(Field::Fg).and_then(|_| self.color(layer, Field::Fg));
        let is_on_dark =
            self.fill_of(layer).is_some_and(|it| it.over(Rgba::WHITE).luminance() < 0.18);
        stated.unwrap_or(if is_on_dark { Rgba::WHITE } else { Rgba::BLACK })
    }

    fn icon(self, layer: &Layer, room: Rect) -> Option<Node> {
        let icon = easel_icons::named(layer.reference(Field::Icon)?)?;
        // In a filled or outlined shape, it keeps clear of the edge.
        let is_badge = layer.get(Field::Pad).is_none()
            && (self.fill_of(layer).is_some() || self.border_of(layer) > 0.0);
        let scale = room.size().min_side() * if is_badge { 0.56 } else { 1.0 } / easel_icons::SIZE;
        Some(Node::Stroke {
            path: centred(room, easel_icons::SIZE, scale) * BezPath::from_svg(icon.path).ok()?,
            color: self.color(layer, Field::Fg).unwrap_or(Rgba::BLACK),
            style: Stroke::new(easel_icons::STROKE_WIDTH * scale),
        })
    }
}

/// Scales a square of this side, and puts it in the middle of `room`.
fn centred(room: Rect, side: f64, scale: f64) -> Affine {
    let corner = Rect::from_center_size(room.center(), (side * scale, side * scale)).origin();
    Affine::translate(corner.round().to_vec2()) * Affine::scale(scale)
}
