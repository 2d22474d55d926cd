//! A layer's layout fields in the terms of CSS, which are `taffy`'s.

use crate::{Bounds, Field, Kind, Layer, notation::tracks, resolve::hug::Axis};
use taffy::prelude::*;

/// `owner` is the container in whose flow the layer is.
pub(super) fn of(layer: &Layer, owner: Option<&Layer>) -> Style {
    let size = |axis: Axis| match layer.hugs(axis) || (layer.fills(axis) && owner.is_some()) {
        true => auto(),
        false => length(axis.bounded(layer, layer.number(axis.size)) as f32),
    };
    let [across, down] =
        Axis::BOTH.map(|axis| axis.bounds(layer).map(|it| it.map(|it| length(it as f32))));
    let mut style = Style {
        size: Size { width: size(Axis::ACROSS), height: size(Axis::DOWN) },
        // Without a least size, an item's content would widen its share of a row or its track.
        min_size: Size { width: across[0].unwrap_or(zero()), height: down[0].unwrap_or(zero()) },
        max_size: Size { width: across[1].unwrap_or(auto()), height: down[1].unwrap_or(auto()) },
        flex_shrink: 0.0,
        ..Style::default()
    };
    // A box whose layout was removed keeps its padding, which counts in its share of a row.
    if layer.has_layout() || (layer.kind() == Kind::Box && layer.get(Field::Text).is_none()) {
        use Field::*;
        style.padding =
            sides(layer, [LayoutPadTop, LayoutPadRight, LayoutPadBottom, LayoutPadLeft]);
    }
    if layer.has_layout() {
        as_container(&mut style, layer);
    }
    if let Some(owner) = owner {
        as_item(&mut style, layer, owner);
    }
    style
}

/// A group is as large as its members, whatever its row says.
pub(super) fn fix_size(style: &mut Style, Bounds { w, h, .. }: Bounds) {
    style.size = Size::from_lengths(w as f32, h as f32);
    (style.flex_grow, style.flex_basis) = (0.0, auto());
}

fn as_container(style: &mut Style, layer: &Layer) {
    use Field::*;
    style.gap = Size { width: pixels(layer, LayoutGapX), height: pixels(layer, LayoutGapY) };
    style.align_items = alignment(layer, LayoutAlign).unwrap_or(AlignItems::FLEX_START);
    style.justify_items = alignment(layer, LayoutJustifyItems).unwrap_or(AlignItems::FLEX_START);
    style.justify_content = match distribution(layer, LayoutJustify) {
        // As in CSS. `taffy` would put the items of a reversed flow at its end.
        AlignContent::STRETCH if !is_grid(layer) => AlignContent::FLEX_START,
        distribution => distribution,
    };
    style.align_content = distribution(layer, LayoutAlignContent);
    style.flex_direction = direction(layer);
    style.flex_wrap = if layer.flag(LayoutWrap) { FlexWrap::Wrap } else { FlexWrap::NoWrap };
    if is_grid(layer) {
        let [columns, rows] =
            [(GridColumns, Axis::ACROSS), (GridRows, Axis::DOWN)].map(|(field, axis)| {
                let tracks = tracks::parse(layer.text(field)).unwrap_or_default().into_iter();
                // A share of a size that follows the tracks would be a circle.
                let is_share =
                    |track: &TrackSizingFunction| layer.hugs(axis) && track.max.uses_percentage();
                tracks
                    .map(|it| {
                        GridTemplateComponent::Single(if is_share(&it) { auto() } else { it })
                    })
                    .collect::<Vec<_>>()
            });
        style.display = Display::Grid;
        style.grid_template_columns = if columns.is_empty() { vec![fr(1.0)] } else { columns };
        style.grid_template_rows = rows;
    }
}

fn as_item(style: &mut Style, layer: &Layer, owner: &Layer) {
    use Field::*;
    style.margin =
        sides(layer, [LayoutMarginTop, LayoutMarginRight, LayoutMarginBottom, LayoutMarginLeft]);
    let own = |axis, field| {
        if layer.fills(axis) { Some(AlignItems::STRETCH) } else { alignment(layer, field) }
    };
    if is_grid(owner) {
        style.align_self = own(Axis::DOWN, LayoutSelf);
        style.justify_self = own(Axis::ACROSS, LayoutJustifySelf);
        let cell = |[start, count]: [Field; 2]| Line {
            start: match layer.admitted_number(start) as i16 {
                0 => GridPlacement::Auto,
                number => line(number),
            },
            end: span(layer.admitted_number(count) as u16),
        };
        let area = layer.reference(LayoutArea).and_then(|area| tracks::parse_area(area).ok());
        [style.grid_row, style.grid_column] = area
            .unwrap_or([[LayoutRow, LayoutRowSpan], [LayoutColumn, LayoutColumnSpan]].map(cell));
        return;
    }
    let is_row = matches!(direction(owner), FlexDirection::Row | FlexDirection::RowReverse);
    let (along, across) =
        if is_row { (Axis::ACROSS, Axis::DOWN) } else { (Axis::DOWN, Axis::ACROSS) };
    style.align_self = own(across, LayoutSelf);
    if layer.fills(along) {
        // A container that hugs has no space to share out, so its items start from their content.
        style.flex_basis = if owner.hugs(along) { auto() } else { zero() };
        (style.flex_grow, style.flex_shrink) = (1.0, 1.0);
    }
}

fn is_grid(layer: &Layer) -> bool {
    layer.text(Field::Layout) == "grid"
}

fn pixels<T: FromLength>(layer: &Layer, field: Field) -> T {
    length(layer.admitted_number(field) as f32)
}

fn sides<T: FromLength>(layer: &Layer, fields: [Field; 4]) -> Rect<T> {
    let [top, right, bottom, left] = fields.map(|field| pixels(layer, field));
    Rect { top, right, bottom, left }
}

fn direction(layer: &Layer) -> FlexDirection {
    match layer.text(Field::LayoutDirection) {
        "row-reverse" => FlexDirection::RowReverse,
        "column" => FlexDirection::Column,
        "column-reverse" => FlexDirection::ColumnReverse,
        _ => FlexDirection::Row,
    }
}

fn alignment(layer: &Layer, field: Field) -> Option<AlignItems> {
    match layer.text(field) {
        "start" => Some(AlignItems::FLEX_START),
        "center" => Some(AlignItems::CENTER),
        "end" => Some(AlignItems::FLEX_END),
        "stretch" => Some(AlignItems::STRETCH),
        _ => None,
    }
}

fn distribution(layer: &Layer, field: Field) -> AlignContent {
    match layer.text(field) {
        "center" => AlignContent::CENTER,
        "end" => AlignContent::FLEX_END,
        "stretch" => AlignContent::STRETCH,
        "space-between" => AlignContent::SPACE_BETWEEN,
        "space-around" => AlignContent::SPACE_AROUND,
        "space-evenly" => AlignContent::SPACE_EVENLY,
        _ => AlignContent::FLEX_START,
    }
}
