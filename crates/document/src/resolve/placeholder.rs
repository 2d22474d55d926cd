//! What a slide takes from its master, and a slide's layer from the master's placeholder of its role.

use super::{
    Measure, colors,
    hug::Axis,
    inherited::{Source, can_be_inherited},
    layout,
};
use crate::{
    Document, Field, Kind, Layer, Point, Resolved, Value, design_system::STYLE_FIELDS,
    model::position::XY,
};
use std::{collections::BTreeSet, sync::Arc};

/// The fields that a resolved placeholder hands on, with its position on `slide`, to a layer that may have no text.
pub(super) fn of_placeholder(
    placeholder: &Layer,
    slide: &Layer,
    is_empty: bool,
    resolved: &Document,
) -> Vec<(Field, Value)> {
    let mut source = with_links(placeholder);
    let master = resolved.artboard_of(placeholder.id()).map_or(Point::ZERO, |it| it.position());
    let position = resolved.corner(placeholder.id()) - master + slide.point(XY);
    position.in_fields(XY).into_iter().for_each(|(field, number)| source.set(field, number));
    if is_empty && placeholder.kind() == Kind::Text && placeholder.hugs(Axis::ACROSS) {
        // Without words it would be too narrow to show its prompt, or to be picked.
        source.set_if_absent(Field::LayoutMinW, placeholder.number(Field::W));
    }
    // On the slide there is no container to fill.
    for axis in Axis::BOTH.into_iter().filter(|axis| placeholder.fills(*axis)) {
        source.assign(axis.sizing, None);
    }
    let fields = source.fields().filter(|(field, _)| {
        can_be_inherited(*field) && !placeholder.inherits(Source::Style, *field)
    });
    fields.map(|(field, value)| (field, value.clone())).collect()
}

/// Whether a slide's layer lies where its placeholder does, and may be higher than that.
pub(super) fn may_push_others(layer: &Layer) -> bool {
    layer.kind() == Kind::Text
        && layer.placeholder_role().is_some()
        && [Field::Y, Field::H].iter().all(|field| layer.get(*field).is_none())
        && layer.owner_id().is_none()
}

/// The document with its masters' layouts run again, for placeholders of at least these heights. `None` if
/// none grows, or if that would move something that the slides draw from the master.
pub(super) fn with_heights(
    resolved: &Document,
    mut heights: Vec<(Arc<Layer>, f64)>,
    measure: &dyn Measure,
) -> Option<Document> {
    heights.retain(|(it, height)| {
        *height > it.number(Field::H) && it.hugs(Axis::DOWN) && resolved.owner_of(it).is_some()
    });
    let roots: BTreeSet<_> = heights.iter().map(|(it, _)| resolved.layout_root(it).id()).collect();
    roots.first()?;
    let mut reflowed = resolved.clone();
    let set_least = |document: &mut Document, id: &str, least: Option<Value>| {
        if let Some(mut placeholder) = document.layer(id).map(|it| Layer::clone(it)) {
            placeholder.assign(Field::LayoutMinH, least);
            document.set_row(Arc::new(placeholder));
        }
    };
    heights
        .iter()
        .for_each(|(it, height)| set_least(&mut reflowed, it.id(), Some((*height).into())));
    roots.iter().for_each(|root| layout::settle(&mut reflowed, root, measure));
    heights
        .iter()
        .for_each(|(it, _)| set_least(&mut reflowed, it.id(), it.get(Field::LayoutMinH).cloned()));
    let is_drawn = |it: &&Arc<Layer>| {
        let is_of_placeholder = resolved.lineage(it.id()).any(|it| it.placeholder_role().is_some());
        !is_of_placeholder
            && (it.paints()
                || it.reference(Field::Text).is_some()
                || it.reference(Field::Icon).is_some())
    };
    let layers =
        roots.iter().flat_map(|root| resolved.descendants(root).chain(resolved.layer(root)));
    let stays =
        layers.filter(is_drawn).all(|it| reflowed.bounds(it.id()) == resolved.bounds(it.id()));
    stays.then_some(reflowed)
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
