//! Checks the cells that an edit or a file gives, and brings them into their stored form.

use super::{Cell, Data, MAX_CELL_CHARS, MAX_LINES, Part, check_size, rows_of_text};
use crate::{
    Field, Refusal, Value,
    keys::{self, Keys},
    refusal::At,
};
use easel_error::Code;
use serde_json::{Value as Json, json};
use std::collections::HashSet;

pub(crate) const CELL_KEYS: [&str; 11] = [
    "value",
    "rowSpan",
    "columnSpan",
    "bg",
    "fg",
    "fontSize",
    "weight",
    "align",
    "valign",
    "textInset",
    "borders",
];

/// Takes an array of rows, or CSV. Short rows are filled up.
pub(crate) fn rows_of_json(json: Json) -> Result<Json, Refusal> {
    let json = match json {
        Json::String(text) => match serde_json::from_str(&text) {
            Ok(rows @ Json::Array(_)) => rows,
            _ => rows_of_text(&text, true)?.into(),
        },
        other => other,
    };
    let rows = keys::array(json)?;
    let columns = rows.iter().filter_map(Json::as_array).map(Vec::len).max().unwrap_or_default();
    check_size(rows.len(), columns)?;
    let rows = keys::each(rows.into(), |row| {
        let Json::Array(mut cells) = row else {
            return Err(keys::expected("a row as an array of cells, such as [\"Mar\", 12]", &row));
        };
        cells.resize(columns, Json::Null);
        keys::each(cells.into(), cell)
    })?;
    Ok(Data::from_stored(&rows.into(), None).to_json())
}

pub(crate) fn cell(json: Json) -> Result<Json, Refusal> {
    if !json.is_object() {
        return cell_value(json).map(|value| value.to_json());
    }
    let mut keys = Keys::new(json, &CELL_KEYS)?;
    let mut cell = json!({
        "value": keys.optional("value", cell_value)?,
        "rowSpan": keys.optional("rowSpan", span)?,
        "columnSpan": keys.optional("columnSpan", span)?,
    });
    for (_, field, value) in styles(&mut keys)? {
        cell[field.name()] = value.to_json();
    }
    Ok(cell)
}

/// The styles that are given. An empty text takes one away.
pub(crate) fn styles(keys: &mut Keys) -> Result<Vec<(Part, Field, Value)>, Refusal> {
    let mut styles = Vec::new();
    for (part, field) in Part::STYLES {
        let given = keys.optional(field.name(), |json| field.normalize(json))?;
        styles.extend(given.map(|value| (part, field, value.unwrap_or_else(|| "".into()))));
    }
    Ok(styles)
}

pub(crate) fn cell_value(json: Json) -> Result<Value, Refusal> {
    match json {
        Json::Null => Ok("".into()),
        Json::Number(_) => keys::number(json).map(Value::Number),
        Json::String(text) if text.chars().nth(MAX_CELL_CHARS).is_none() => {
            Ok(text.as_str().into())
        }
        Json::String(_) => Err(Refusal::new(
            Code::TooLarge,
            format!("a cell holds at most {MAX_CELL_CHARS} characters"),
        )),
        other => Err(keys::expected("a string or a number", &other)),
    }
}

pub(crate) fn span(json: Json) -> Result<usize, Refusal> {
    let count = keys::number(json)?;
    if count.fract() != 0.0 || !(1.0..=MAX_LINES[0] as f64).contains(&count) {
        return Err(Refusal::invalid("a span counts whole cells, from 1"));
    }
    Ok(count as usize)
}

impl Data {
    /// Refuses a colour that is none, unless `old` has it too.
    pub(crate) fn check_colors(
        &self,
        old: &Data,
        check: impl Fn(&str) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let colors = old.rows().iter().flatten().flat_map(Cell::colors);
        let mut known: HashSet<String> = colors.map(|(_, color)| color).collect();
        self.places().try_for_each(|[row, column]| {
            let mut new = self.cell([row, column]).colors().filter(|it| known.insert(it.1.clone()));
            new.try_for_each(|(field, color)| check(&color).at(field).at(column).at(row))
        })
    }
}
