//! Tells `taffy` how large the content of an item without a layout is.

use crate::{Field, Kind, Layer, Measure, notation::markup, resolve::hug::Axis};
use taffy::{AvailableSpace, LayoutInput, LayoutOutput, RequestedAxis, RunMode, Size, Style};

pub(super) fn size(
    input: LayoutInput,
    leaf: Option<&mut Layer>,
    style: &Style,
    measure: &dyn Measure,
) -> LayoutOutput {
    let needs_height =
        input.run_mode != RunMode::ComputeSize || input.axis != RequestedAxis::Horizontal;
    let content = |known: Size<Option<f32>>, available: Size<AvailableSpace>| {
        // An empty container has nothing but its padding.
        let Some(leaf) = leaf else { return Size::ZERO };
        let known = input.known_dimensions.or(known);
        let stated = style.size.width.into_option();
        let width =
            known.width.or(stated).unwrap_or_else(|| width_within(leaf, available.width, measure));
        let is_measured = needs_height && known.height.is_none() && style.size.height.is_auto();
        if !is_measured || !has_content(leaf, Axis::DOWN) {
            return Size { width, height: 0.0 };
        }
        // The box is rounded later, and must not then wrap more lines than were measured.
        leaf.set(Field::W, f64::from(width + 0.01).floor().max(1.0));
        Size { width, height: leaf.content_height(measure) as f32 }
    };
    taffy::compute_leaf_layout(input, style, |_, _| 0.0, content)
}

fn has_content(leaf: &Layer, axis: Axis) -> bool {
    leaf.hugs(axis) || leaf.kind() == Kind::Text || leaf.reference(Field::Text).is_some()
}

fn width_within(leaf: &Layer, available: AvailableSpace, measure: &dyn Measure) -> f32 {
    if !has_content(leaf, Axis::ACROSS) {
        // A table's height can only be known at some width.
        return if leaf.kind() == Kind::Table { leaf.number(Field::W) as f32 } else { 0.0 };
    }
    let unwrapped = leaf.content_width(measure) as f32;
    match available {
        AvailableSpace::MaxContent => unwrapped,
        AvailableSpace::Definite(space) if space >= unwrapped => unwrapped,
        _ if leaf.kind() == Kind::Image => unwrapped,
        AvailableSpace::Definite(space) => space.max(longest_word(leaf, measure)).min(unwrapped),
        AvailableSpace::MinContent => longest_word(leaf, measure).min(unwrapped),
    }
}

fn longest_word(leaf: &Layer, measure: &dyn Measure) -> f32 {
    let words = markup::words(leaf.shown_text());
    let mut column = leaf.clone();
    column.set(Field::ShownText, words.split(' ').collect::<Vec<_>>().join("\n").as_str());
    column.set(Field::PlainText, true);
    measure.width(&column) as f32
}
