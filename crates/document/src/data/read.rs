//! Checks the cells that an edit or a file gives, and brings them into their stored form.

use super::{Data, MAX_CELL_CHARS, MAX_LINES, check_size, rows_of_text};
use crate::{
    Refusal, Value,
    keys::{self, Keys},
    refusal::At,
};
use easel_error::Code;
use serde_json::{Value as Json, json};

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
    let mut keys = Keys::new(json, &["value", "bg", "rowSpan", "columnSpan"])?;
    Ok(json!({
        "value": keys.optional("value", cell_value)?,
        "bg": keys.optional("bg", keys::string)?,
        "rowSpan": keys.optional("rowSpan", span)?,
        "columnSpan": keys.optional("columnSpan", span)?,
    }))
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
    /// Refuses a fill that is not a colour, unless `old` has it too.
    pub(crate) fn check_fills(
        &self,
        old: &Data,
        check: impl Fn(&str) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let fills = old.rows().iter().flatten().map(|cell| cell.bg.as_str());
        let mut known: std::collections::HashSet<&str> = fills.chain([""]).collect();
        self.places().try_for_each(|[row, column]| match self.cell([row, column]).bg.as_str() {
            fill if known.insert(fill) => check(fill).at("bg").at(column).at(row),
            _ => Ok(()),
        })
    }
}
