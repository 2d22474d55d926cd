//! The entries in the lists of the `data` operation.

use super::{key::KeyType, row::Reader};
use crate::{
    Field, Refusal, Value,
    data::{self, LineId, MAX_CELLS, MAX_LINES, Part, is_line_id},
    keys::{self, Keys},
};
use easel_error::Code;
use serde_json::{Value as Json, json};

/// A row or a column.
#[derive(Debug, Clone)]
pub(crate) enum Line {
    Index(usize),
    /// The words of its first cell.
    Name(String),
    Id(LineId),
}

#[derive(Debug, Clone)]
pub(crate) struct Insertion {
    pub at: Option<Line>,
    /// In their stored form.
    pub cells: Vec<Json>,
    pub id: Option<LineId>,
}

#[derive(Debug, Clone)]
pub(crate) struct LineMove {
    pub from: Line,
    pub to: Option<Line>,
}

#[derive(Debug, Clone)]
pub(crate) struct Setting {
    pub row: Line,
    pub column: Line,
    /// Rows of values to lay out from that cell.
    pub values: Vec<Vec<Value>>,
    pub styles: Vec<(Part, Field, Value)>,
    pub span: [Option<usize>; 2],
}

macro_rules! lists {
    ($($entry:ty, $typescript:literal, $items:tt, $most:expr, $read:expr;)*) => {$(
        impl KeyType for Vec<$entry> {
            const TYPESCRIPT: &str = concat!("Array<", $typescript, ">");

            fn schema() -> Json {
                json!({ "type": "array", "items": $items })
            }

            fn read(json: Json, _: &mut Reader) -> Result<Self, Refusal> {
                list(json, $most, $read)
            }
        }
    )*};
}

lists! {
    Line, "Line", { "type": ["string", "integer"] }, MAX_LINES[0], line;
    Insertion, "{ at?: Line; cells?: Array<Cell>; id?: string }", { "type": "object" }, MAX_LINES[0], insertion;
    LineMove, "{ from: Line; to?: Line }", { "type": "object" }, MAX_LINES[1], line_move;
    Setting, "CellChange", { "type": "object" }, MAX_CELLS, setting;
}

/// What the types above need.
pub(super) const TYPESCRIPT: &str = "\
/** A row or a column: its index, the words of its first cell, or its id in `dataIds`. */
export type Line = number | string | { id: string };
export type CellChange = { row: Line; column: Line; value?: string | number; paste?: string; rowSpan?: number; columnSpan?: number } & CellStyle;
";

fn list<T>(
    json: Json,
    most: usize,
    read: fn(Json) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let entries = keys::array(json)?;
    if entries.len() > most {
        return Err(Refusal::new(Code::TooLarge, format!("the list holds at most {most} entries")));
    }
    keys::each(entries.into(), read)
}

fn line(json: Json) -> Result<Line, Refusal> {
    match json {
        Json::String(name) => Ok(Line::Name(name)),
        Json::Object(_) => Keys::new(json, &["id"])?.required("id", line_id).map(Line::Id),
        _ => match json.as_f64().filter(|index| *index >= 0.0 && index.fract() == 0.0) {
            Some(index) => Ok(Line::Index(index as usize)),
            None => Err(keys::expected("an index from 0, or the text of a first cell", &json)),
        },
    }
}

fn line_id(json: Json) -> Result<LineId, Refusal> {
    let id = Some(keys::string(json)?).filter(|id| is_line_id(id));
    id.map(LineId::from).ok_or_else(|| Refusal::invalid("use 1 to 16 letters and digits"))
}

fn insertion(json: Json) -> Result<Insertion, Refusal> {
    let mut keys = Keys::new(json, &["at", "cells", "id"])?;
    Ok(Insertion {
        at: keys.optional("at", line)?,
        cells: keys.optional("cells", |it| list(it, MAX_LINES[0], data::cell))?.unwrap_or_default(),
        id: keys.optional("id", line_id)?,
    })
}

fn line_move(json: Json) -> Result<LineMove, Refusal> {
    let mut keys = Keys::new(json, &["from", "to"])?;
    Ok(LineMove { from: keys.required("from", line)?, to: keys.optional("to", line)? })
}

fn setting(json: Json) -> Result<Setting, Refusal> {
    let known = [&["row", "column", "paste"][..], &data::CELL_KEYS].concat();
    let mut keys = Keys::new(json, &known)?;
    let is_cleared = keys.has("value");
    let value = keys.optional("value", data::cell_value)?;
    let pasted = keys.optional("paste", |text| {
        let values =
            |row: Vec<String>| row.into_iter().map(|it| data::cell_value(it.into())).collect();
        data::block_of_text(&keys::string(text)?, true)?.into_iter().map(values).collect()
    })?;
    let mut setting = Setting {
        row: keys.required("row", line)?,
        column: keys.required("column", line)?,
        values: pasted.or(value.map(|value| vec![vec![value]])).unwrap_or_default(),
        styles: data::styles(&mut keys)?,
        span: [keys.optional("rowSpan", data::span)?, keys.optional("columnSpan", data::span)?],
    };
    if setting.values.is_empty() && setting.styles.is_empty() && setting.span == [None, None] {
        // Null clears the cell, unless it only stands beside what a strict client meant to set.
        let value = is_cleared.then(|| "".into()).ok_or_else(|| keys::missing("value"))?;
        setting.values = vec![vec![value]];
    }
    Ok(setting)
}
