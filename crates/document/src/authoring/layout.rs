//! `$layout`: a container's fields, in fewer words.

use crate::{
    Field, Refusal, Value,
    keys::{self, Keys},
    notation::tracks::MAX_TRACKS,
    refusal::At,
};
use serde_json::Value as Json;

type Fields = Vec<(Field, Option<Value>)>;

const KEYS: [&str; 8] = ["direction", "columns", "rows", "gap", "pad", "align", "justify", "wrap"];

/// The fields that the keys stand for. `layout` is among them only if a key decides it.
pub(super) fn read(json: Json) -> Result<Fields, Refusal> {
    use Field::*;
    let mut keys = Keys::new(json, &KEYS)?;
    let mut fields = Fields::new();
    let mut take = |key, read: &dyn Fn(Json) -> Result<Fields, Refusal>| {
        keys.optional(key, read).map(|given| given.map(|it| fields.extend(it)).is_some())
    };
    let one = |field: Field| move |json| Ok(vec![(field, field.normalize(json)?)]);
    let is_flex = take("direction", &one(LayoutDirection))? | take("wrap", &one(LayoutWrap))?;
    let is_grid = take("columns", &|json| one(GridColumns)(tracks(json)?))?
        | take("rows", &|json| one(GridRows)(tracks(json)?))?;
    take("gap", &|json| sides(json, &[LayoutGapY, LayoutGapX]))?;
    take("pad", &|json| {
        sides(json, &[LayoutPadTop, LayoutPadRight, LayoutPadBottom, LayoutPadLeft])
    })?;
    take("align", &one(LayoutAlign))?;
    take("justify", &one(LayoutJustify))?;
    if is_flex && is_grid {
        let message =
            "direction and wrap make a flex layout, columns and rows a grid; give one kind";
        return Err(Refusal::invalid(message));
    }
    fields.extend(
        (is_flex || is_grid).then(|| (Layout, Some(if is_grid { "grid" } else { "flex" }.into()))),
    );
    Ok(fields)
}

/// A count means as many equal tracks.
fn tracks(json: Json) -> Result<Json, Refusal> {
    match keys::unquote(json) {
        Json::Number(count) => {
            match count.as_u64().filter(|it| (1..=MAX_TRACKS as u64).contains(it)) {
                Some(count) => Ok(format!("repeat({count}, 1fr)").into()),
                None => Err(Refusal::invalid(format!(
                    "expected tracks, or a count from 1 to {MAX_TRACKS}"
                ))),
            }
        }
        tracks => Ok(tracks),
    }
}

/// One number for all, or a list as in CSS, where a side that is left out is like the opposite one.
fn sides(json: Json, fields: &[Field]) -> Result<Fields, Refusal> {
    let (numbers, is_list) = match keys::unquote(json) {
        Json::Array(numbers) => (numbers, true),
        number => (vec![number], false),
    };
    if !(1..=fields.len()).contains(&numbers.len()) {
        return Err(Refusal::invalid(format!(
            "expected a number, or a list of up to {}",
            fields.len()
        )));
    }
    let side = |(index, field): (usize, &Field)| {
        let index = [index, index % 2, 0].into_iter().find(|it| *it < numbers.len()).unwrap_or(0);
        let value = field.normalize(numbers[index].clone());
        Ok((*field, if is_list { value.at(index) } else { value }?))
    };
    fields.iter().enumerate().map(side).collect()
}
