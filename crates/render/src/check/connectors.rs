//! What makes a connector hard to follow.

use easel_document::{Field, Layer};
use kurbo::Shape;

use super::{
    Warning,
    WarningCode::{TextOverlap, Unsupported},
};
use crate::{
    Artwork,
    scene::{TextBox, rect_of},
};

impl Artwork<'_> {
    pub(super) fn connector_warning(
        self,
        layer: &Layer,
        label: Option<&TextBox>,
    ) -> Option<Warning> {
        let document = self.document;
        let course = document.course(layer)?;
        let ends = [Field::BindStart, Field::BindEnd].map(|it| document.layer(layer.text(it)));
        let is_loop = layer.text(Field::BindStart) == layer.text(Field::BindEnd);
        if is_loop || ends.iter().flatten().any(|it| it.is_connector()) {
            let message = "a connector joins two different layers, and neither may be a connector";
            return Some(Warning::new(Unsupported, layer, message));
        }
        if let Some(other) = document.crossed_by(layer) {
            let message = format!(
                "the line runs through {:?}; leave room to go round it with the route elbow or arc",
                other.id()
            );
            return Some(Warning::new(TextOverlap, layer, message).because_of(Some(other)));
        }
        let ink = label?.layout.ink()? + label?.origin + course.bounding_box().origin().to_vec2();
        let is_met = |end: &&Layer| {
            let bounds = document.bounds(end.id());
            bounds.is_some_and(|it| rect_of(it).intersect(ink).size().min_side() > 1.0)
        };
        let met = ends.into_iter().flatten().map(AsRef::as_ref).find(is_met)?;
        let message =
            format!("the label runs into {:?}; move the layers apart, or shorten it", met.id());
        Some(Warning::new(TextOverlap, layer, message).because_of(Some(met)))
    }
}
