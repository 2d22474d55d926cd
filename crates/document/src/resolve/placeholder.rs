//! What a slide takes from its master, and a slide's layer from the master's placeholder of its role.

use super::{
    colors,
    hug::Axis,
    inherited::{Source, can_be_inherited},
};
use crate::{
    Document, Field, Kind, Layer, Point, Resolved, Value, design_system::STYLE_FIELDS,
    model::position::XY,
};

/// The fields that a resolved placeholder hands on, with its position on `slide`.
pub(super) fn of_placeholder(
    placeholder: &Layer,
    slide: &Layer,
    resolved: &Document,
) -> Vec<(Field, Value)> {
    let mut source = with_links(placeholder);
    let master = resolved.artboard_of(placeholder.id()).map_or(Point::ZERO, |it| it.position());
    let position = resolved.corner(placeholder.id()) - master + slide.point(XY);
    position.in_fields(XY).into_iter().for_each(|(field, number)| source.set(field, number));
    // On the slide there is no container to fill.
    for axis in Axis::BOTH.into_iter().filter(|axis| placeholder.fills(*axis)) {
        source.assign(axis.sizing, None);
    }
    let fields = source.fields().filter(|(field, _)| {
        can_be_inherited(*field) && !placeholder.inherits(Source::Style, *field)
    });
    fields.map(|(field, value)| (field, value.clone())).collect()
}

/// A master's fill, as far as the slide's own does not cover it.
pub(super) fn of_master(master: &Layer, slide: &Layer) -> Vec<(Field, Value)> {
    let sets = |field| slide.get(field).is_some_and(|it| it.as_text() != Some(""));
    let source = with_links(master);
    let shows = |field: Field| match field.declaration().section {
        "Image" => ![Field::Bg, Field::Grad, Field::Image].into_iter().any(sets),
        _ => matches!(field, Field::Bg | Field::Grad) && !sets(Field::Bg),
    };
    source.fields().filter(|it| shows(it.0)).map(|(field, value)| (field, value.clone())).collect()
}

/// Gives the layer those of the fields that it does not set.
pub(super) fn inherit(layer: &mut Layer, fields: Vec<(Field, Value)>) {
    let own_style = layer.get(Field::TextStyle);
    let has_other_style = fields.iter().any(|(field, style)| {
        *field == Field::TextStyle && own_style.is_some_and(|own| own != style)
    });
    let has_own_size =
        |field| Axis::BOTH.iter().any(|it| it.sizing == field && layer.get(it.size).is_some());
    let is_taken = |(field, _): &(Field, Value)| {
        layer.get(*field).is_none()
            && !has_own_size(*field)
            && !(has_other_style && STYLE_FIELDS.contains(field))
    };
    for (field, value) in fields.into_iter().filter(is_taken).collect::<Vec<_>>() {
        layer.inherit(Source::Placeholder, field, value);
    }
}

impl Resolved {
    /// A layer that has nothing in it yet, with its placeholder's words.
    pub fn prompt_of(&self, layer: &Layer) -> Option<Layer> {
        let is_empty = matches!(layer.kind(), Kind::Text | Kind::Image | Kind::Box)
            && [Field::Text, Field::Icon, Field::Qr]
                .iter()
                .all(|it| layer.reference(*it).is_none())
            && layer.get(Field::Image).is_none()
            && self.children(Some(layer.id())).next().is_none();
        let placeholder = self.placeholder_of(layer).filter(|_| is_empty)?;
        let mut prompt = layer.clone();
        prompt.set(
            Field::Text,
            placeholder.reference(Field::Text).unwrap_or(layer.text(Field::Role)),
        );
        Some(prompt)
    }
}

fn with_links(resolved: &Layer) -> Layer {
    let mut layer = resolved.clone();
    colors::links_from_wire(&mut layer);
    layer
}
