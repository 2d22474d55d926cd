//! Checks a value against a declared input.

use super::manifest::{Input, InputType};
use crate::{
    Context, Refusal,
    data::{self, Data},
    edit::images,
    keys::{self, Keys, Object},
    model::value::json_number,
    refusal::quoted,
};
use easel_error::Code;
use regex::Regex;
use serde_json::{Value as Json, json};
use std::sync::LazyLock;

const MAX_TEXT: usize = 10_000;
pub(super) const MAX_ITEMS: usize = 200;
const MAX_COLUMNS: usize = 50;
const MAX_DEPTH: usize = 64;

/// Why an agent may neither read nor write a value: `upload` or `non-json`.
pub(super) fn withheld(value: &Json) -> Option<&'static str> {
    fn at_depth(value: &Json, depth: usize) -> Option<&'static str> {
        match value {
            _ if depth > MAX_DEPTH => Some("non-json"),
            Json::String(text) => is_inline_file(text).then_some("upload"),
            Json::Array(items) => items.iter().find_map(|item| at_depth(item, depth + 1)),
            Json::Object(object) if object.contains_key("__file") || value["source"] == "user" => {
                Some("upload")
            }
            Json::Object(object) => object.iter().find_map(|(key, value)| match key.as_str() {
                "__proto__" | "constructor" | "prototype" => Some("non-json"),
                _ => at_depth(value, depth + 1),
            }),
            _ => None,
        }
    }
    at_depth(value, 0)
}

/// A `data:` or `blob:` URI, but not a sentence that happens to start with "Data: ".
fn is_inline_file(text: &str) -> bool {
    static URI: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i-u)^\s*(data|blob):[!-~]").expect("a valid pattern"));
    URI.is_match(text)
}

impl Input {
    /// The declared default, or else the type's empty value.
    pub(super) fn initial(&self) -> Json {
        let blank = || match self.r#type {
            InputType::Number => json_number(
                0f64.max(self.min.unwrap_or(f64::MIN)).min(self.max.unwrap_or(f64::MAX)),
            ),
            InputType::Boolean => false.into(),
            InputType::Select => self.options[0].value.as_str().into(),
            InputType::Asset | InputType::File => Json::Null,
            InputType::Vector => self
                .fields
                .iter()
                .map(|field| (field.id.clone(), field.initial()))
                .collect::<Object>()
                .into(),
            InputType::Table => json!({ "columns": [], "rows": [] }),
            InputType::Blocks => json!([]),
            _ => "".into(),
        };
        self.default.clone().unwrap_or_else(blank)
    }

    /// The value as it is stored. Null resets the input to its default.
    pub(super) fn admit(
        &self,
        value: Json,
        context: &Context,
        importing: bool,
    ) -> Result<Json, Refusal> {
        if value.is_null() {
            return Ok(self.initial());
        }
        match self.r#type {
            InputType::Number => self.number(keys::number(value)?),
            InputType::Boolean => keys::flag(value).map(Json::from),
            InputType::Select => self.option(keys::text(value)?),
            InputType::Color => color(value, context, importing),
            InputType::Asset | InputType::File => picture(&value, context, importing),
            InputType::Vector => self.record(value, context, importing),
            InputType::Blocks => {
                let blocks = self.bounded(keys::array(value)?)?;
                keys::each(blocks.into(), |block| self.record(block, context, importing))
                    .map(Json::from)
            }
            InputType::Table => self.table(value),
            _ => self.text(keys::text(value)?, importing),
        }
    }

    fn number(&self, number: f64) -> Result<Json, Refusal> {
        let nearest = number.max(self.min.unwrap_or(f64::MIN)).min(self.max.unwrap_or(f64::MAX));
        if nearest != number {
            return Err(Refusal::new(
                Code::OutOfRange,
                format!("{} is out of range; the nearest valid value is {nearest}", self.id),
            ));
        }
        Ok(json_number(number))
    }

    fn option(&self, value: String) -> Result<Json, Refusal> {
        let values = || self.options.iter().map(|option| option.value.as_str());
        if !values().any(|known| known == value) {
            return Err(Refusal::unknown(Code::InvalidValue, "option", &value, values()));
        }
        Ok(value.into())
    }

    fn text(&self, text: String, importing: bool) -> Result<Json, Refusal> {
        let length = text.chars().count();
        let (least, most) = (
            self.min_length.unwrap_or(usize::from(self.required)),
            self.max_length.unwrap_or(MAX_TEXT),
        );
        // A required input without a default starts empty.
        if length == 0 && (!self.required || importing) {
            return Ok(text.into());
        }
        if !(least..=most).contains(&length) {
            return Err(Refusal::new(
                Code::OutOfRange,
                format!("{} takes {least} to {most} characters, not {length}", self.id),
            ));
        }
        let is_date = |text: &str| text.len() == 10 && text.parse::<jiff::civil::Date>().is_ok();
        let is_time = |text: &str| {
            matches!(text.len(), 5 | 8)
                && text.as_bytes()[2] == b':'
                && text.parse::<jiff::civil::Time>().is_ok()
        };
        let is_moment = |text: &str| {
            text.split_once('T').is_some_and(|(date, time)| is_date(date) && is_time(time))
        };
        let wanted = match (self.r#type, &self.pattern) {
            (InputType::Url, _) if url::Url::parse(&text).is_err() => {
                "a URL such as https://example.com".to_owned()
            }
            (InputType::Date, _) if !is_date(&text) => "a date such as 2030-04-17".to_owned(),
            (InputType::Time, _) if !is_time(&text) => "a time such as 18:30".to_owned(),
            (InputType::DatetimeLocal, _) if !is_moment(&text) => {
                "a date and time such as 2030-04-17T18:30".to_owned()
            }
            (_, Some(pattern))
                if !Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(&text)) =>
            {
                format!("text that matches {pattern}")
            }
            _ => return Ok(text.into()),
        };
        Err(Refusal::invalid(format!("expected {wanted}, found {}", quoted(&text))))
    }

    /// An object with one value for each of `fields`.
    fn record(&self, value: Json, context: &Context, importing: bool) -> Result<Json, Refusal> {
        let ids: Vec<&str> = self.fields.iter().map(|field| field.id.as_str()).collect();
        let mut given = Keys::new(value, &ids)?;
        let mut record = Object::new();
        for field in &self.fields {
            let value =
                given.optional(&field.id, |value| field.admit(value, context, importing))?;
            let from_default =
                || self.default.as_ref().and_then(|default| default.get(&field.id)).cloned();
            record.insert(
                field.id.clone(),
                value.or_else(from_default).unwrap_or_else(|| field.initial()),
            );
        }
        Ok(record.into())
    }

    fn table(&self, value: Json) -> Result<Json, Refusal> {
        let cell = |cell: Json| self.text(keys::text(cell)?, true);
        let value = match value.as_str().filter(|text| !text.trim_start().starts_with('{')) {
            Some(text) => table_of_text(text)?,
            None => value,
        };
        let mut table = Keys::new(value, &["columns", "rows"])?;
        let columns = table.required("columns", |columns| keys::each(columns, cell))?;
        if columns.len() > MAX_COLUMNS {
            return Err(Refusal::new(
                Code::TooLarge,
                format!("a table has at most {MAX_COLUMNS} columns"),
            )
            .at("columns"));
        }
        let row = |row: Json| match keys::each(row, cell)? {
            cells if cells.len() == columns.len() => Ok(cells),
            cells => Err(Refusal::invalid(format!(
                "the row has {} cells and the table {} columns",
                cells.len(),
                columns.len()
            ))),
        };
        let rows = table
            .required("rows", |rows| keys::each(self.bounded(keys::array(rows)?)?.into(), row))?;
        Ok(json!({ "columns": columns, "rows": rows }))
    }

    fn bounded(&self, items: Vec<Json>) -> Result<Vec<Json>, Refusal> {
        let most = self.max_items.unwrap_or(MAX_ITEMS);
        if items.len() > most {
            return Err(Refusal::new(
                Code::TooLarge,
                format!("{} holds at most {most} entries, not {}", self.id, items.len()),
            ));
        }
        Ok(items)
    }
}

/// CSV as `{columns, rows}`. Without a heading, the columns have no names.
fn table_of_text(text: &str) -> Result<Json, Refusal> {
    let mut rows = data::rows_of_text(text, false)?;
    rows.drain(..Data::from_stored(&json!(rows), None).title_rows());
    let columns = match rows.first() {
        Some(_) if Data::from_stored(&json!(rows), None).has_heading() => rows.remove(0),
        first => vec![String::new(); first.map_or(0, Vec::len)],
    };
    Ok(json!({ "columns": columns, "rows": rows }))
}

/// `{ref, value?}` is stored as the reference alone, so that the colour keeps following its token.
pub(super) fn color(value: Json, context: &Context, importing: bool) -> Result<Json, Refusal> {
    let design_system = context.design_system;
    let color = if value.is_object() {
        let mut link = Keys::new(value, &["ref", "value"])?;
        let token = format!("{{{}}}", link.required("ref", keys::string)?.trim_matches(['{', '}']));
        link.optional("value", keys::string)?
            .filter(|_| design_system.color(&token).is_none())
            .unwrap_or(token)
    } else {
        keys::string(value)?
    };
    if !(color.is_empty() || importing && color.starts_with('{')) {
        design_system.require_color(&color)?;
    }
    Ok(color.into())
}

fn picture(value: &Json, context: &Context, importing: bool) -> Result<Json, Refusal> {
    if *value == "" {
        return Ok(Json::Null);
    }
    let resolve = if importing { images::resolve_or_keep } else { images::resolve };
    let mut image = resolve(value, context.images)?;
    if image.is_object() && withheld(value) == Some("upload") {
        image["source"] = "user".into();
    }
    Ok(image)
}
