//! The frame that holds a table or a chart.

use easel_document::{Field, Kind, Layer};
use easel_error::Result;
use easel_render::{Artwork, Parts};

use super::{
    Writer, flatten,
    paint::gradient_of,
    part::Piece,
    placeholder::Content,
    xml::{Element, el},
};

/// Whether it is a table that does not become a picture.
pub fn is_native_table(artwork: Artwork, layer: &Layer) -> bool {
    layer.kind() == Kind::Table && flatten::reason(artwork, layer, &artwork.parts(layer)).is_none()
}

impl Writer<'_> {
    /// A box that the frame cannot paint, such as a rounded one, is a shape behind it.
    pub(super) fn figure(&mut self, layer: &Layer, parts: &Parts) -> Result<Vec<Element>> {
        let is_painted = parts.fill.is_some() || parts.line.is_some();
        let has_card = gradient_of(layer).is_some()
            || (is_painted && (layer.text(Field::Shape) != "rect" || parts.shadow.is_some()));
        let card = has_card.then(|| self.base_shape(layer, parts, false, false));
        let own_box = (!has_card).then_some(parts);
        let (kind, content, graphic) = match layer.kind() {
            Kind::Table => ("table", Content::Table, self.table(layer, own_box)),
            _ => ("chart", Content::Chart, self.chart(layer, own_box)?),
        };
        let placeholder = own_box.and_then(|_| self.fill_placeholder(layer, content));
        let piece = if has_card { Piece::Other } else { Piece::Main };
        let (own, reference) = (el("p:cNvGraphicFramePr"), placeholder.map(|it| it.reference));
        let uri = format!("http://schemas.openxmlformats.org/drawingml/2006/{kind}");
        let frame = el("p:graphicFrame").children([
            self.non_visual("p:nvGraphicFramePr", layer, piece, own, reference),
            self.transform("p:xfrm", &parts.frame, parts.frame.rect()),
            el("a:graphic").child(el("a:graphicData").attr("uri", uri).child(graphic)),
        ]);
        Ok(card.into_iter().chain([frame]).collect())
    }
}
