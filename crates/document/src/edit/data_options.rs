//! Keeps the fields of a table or a chart in step with its rows and columns.

use crate::{
    Field, Kind, Layer, Value,
    data::{COLUMNS, Data, Direction, LineId, MAX_LINES, ROWS},
    notation::tracks::{self, MAX_TRACKS},
};
use serde_json::Value as Json;

/// `totalRow` ends when its row is no longer the last, or no longer says that it is a total. A chart would leave out data.
pub(super) fn keep_total_in_step(layer: &mut Layer, old: &Data, new: &Data) {
    let is_same_row = old.ids[ROWS].last() == new.ids[ROWS].last();
    if layer.flag(Field::TotalRow) && !new.has_total() && (old.has_total() || !is_same_row) {
        layer.assign(Field::TotalRow, None);
    }
}

/// Sizes and colours go with their lines, and a highlight with its line's name.
pub(super) fn keep_options_in_step(layer: &mut Layer, old: &Data, new: &Data) {
    // `values` belong to the lines from `first` on.
    let follow = |values: Vec<String>, direction: Direction, first: usize, blank: &str| {
        let value = |id: &LineId| values.get(old.index_of(direction, id)?.checked_sub(first)?);
        let ids = new.ids[direction].iter().skip(first);
        let mut values: Vec<String> =
            ids.map(|id| value(id).map_or(blank, |it| it).to_owned()).collect();
        while values.pop_if(|value| value == blank).is_some() {}
        values
    };
    if let Some(widths) =
        layer.reference(Field::GridColumns).filter(|_| old.ids[COLUMNS] != new.ids[COLUMNS])
    {
        let widths = tracks::split(widths);
        let blank = width_for_new(&widths, old.size()[COLUMNS]);
        let mut widths = follow(widths, COLUMNS, 0, blank.as_deref().unwrap_or("auto"));
        if let Some(blank) = blank {
            widths.resize(new.size()[COLUMNS], blank);
        }
        layer.set(Field::GridColumns, widths.join(" ").as_str());
    }
    keep_heights_in_step(layer, old, new);
    let (direction, first) = match layer.colors_categories() {
        true => (ROWS, usize::from(layer.flag(Field::HeadingRow))),
        false => (COLUMNS, 1),
    };
    let has_colors = layer.kind() == Kind::Chart && layer.get(Field::Colors).is_some();
    if has_colors && old.ids[direction] != new.ids[direction] {
        let colors: Vec<String> = layer.colors().map(str::to_owned).collect();
        // Colours past the last line are for those to come.
        if !new.ids[direction].starts_with(&old.ids[direction]) {
            let colors = follow(colors, direction, first, "").into_iter().take(MAX_LINES[COLUMNS]);
            layer.set(Field::Colors, Value::from(Json::from_iter(colors)));
        }
    }
    let renamed = layer.reference(Field::Highlight).and_then(|name| {
        [ROWS, COLUMNS].into_iter().find_map(|direction| {
            let index = (0..old.size()[direction]).find(|it| old.name(direction, *it) == name)?;
            Some(new.name(direction, new.index_of(direction, &old.ids[direction][index])?))
        })
    });
    if let Some(name) = renamed {
        layer.set(Field::Highlight, name.as_str());
    }
}

/// A new row is as high as the nearest old one below the heading.
fn keep_heights_in_step(layer: &mut Layer, old: &Data, new: &Data) {
    let stated = tracks::split(layer.text(Field::GridRows));
    let Some(last) = stated.last().filter(|_| old.ids[ROWS] != new.ids[ROWS]) else { return };
    let height = |index: usize| stated.get(index).unwrap_or(last).as_str();
    let first = usize::from(layer.flag(Field::HeadingRow));
    let mut model = first;
    let of_row = |id: &LineId| {
        let index = old.index_of(ROWS, id);
        model = index.map_or(model, |index| index.max(first));
        height(index.unwrap_or(model))
    };
    let mut heights: Vec<&str> = new.ids[ROWS].iter().take(MAX_TRACKS).map(of_row).collect();
    while matches!(heights[..], [.., one, other] if one == other) {
        heights.pop();
    }
    layer.set(Field::GridRows, heights.join(" ").as_str());
}

/// Among columns whose widths are all in pixels, a new one would get no room without one.
fn width_for_new(widths: &[String], count: usize) -> Option<String> {
    let pixels = widths.iter().map(|it| it.strip_suffix("px")?.parse::<f64>().ok());
    let sum = pixels.sum::<Option<f64>>().filter(|_| widths.len() == count)?;
    Some(format!("{}px", (sum / count as f64).round()))
}
