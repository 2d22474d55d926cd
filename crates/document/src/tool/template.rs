//! Runs a tool's template. It hands rows to `row(…)` as values and its text output is thrown away,
//! so there is no JSON text for an input to break out of.

use crate::{
    DesignSystem, Opaque, Refusal,
    data::Data,
    keys::{self, Object},
    notation::{path, qr},
};
use easel_error::Code;
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value, context, value::Serde};
use serde_json::{Value as Json, json};
use std::sync::{Arc, Mutex, PoisonError};

const NAME: &str = "template.jinja";
/// Roughly the number of instructions that one drawing may take.
const FUEL: u64 = 500_000;
const MAX_ROWS: usize = 5000;

#[derive(Debug)]
pub(super) struct Template(Opaque<Environment<'static>>);

impl Template {
    pub fn compile(source: &str) -> Result<Template, Refusal> {
        let mut environment = Environment::new();
        environment.set_fuel(Some(FUEL));
        environment.set_recursion_limit(32);
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.add_function("qr", qr);
        environment.add_filter("date", date);
        environment.add_filter("number", number);
        environment.add_filter("largest_first", largest_first);
        environment.add_template_owned(NAME, source.to_owned()).map_err(failed)?;
        Ok(Template(Opaque::new(environment)))
    }

    pub fn source(&self) -> Option<String> {
        Some(self.0.get_template(NAME).ok()?.source().to_owned())
    }

    pub fn rows(
        &self,
        inputs: &Object,
        design_system: &DesignSystem,
    ) -> Result<Vec<Json>, Refusal> {
        let rows = Arc::new(Mutex::new(Vec::new()));
        let sink = rows.clone();
        let row = move |row: Value| -> Result<(), Error> {
            let mut rows = sink.lock().unwrap_or_else(PoisonError::into_inner);
            if rows.len() >= MAX_ROWS {
                return Err(fault(format!("a tool makes at most {MAX_ROWS} rows")));
            }
            rows.push(plain_row(&row)?);
            Ok(())
        };
        let palette = design_system.clone();
        let readable_on =
            move |color: &str| palette.readable("text", palette.color(color).as_slice()).to_hex();
        let globals = context! {
            inputs => Value::from(Serde(inputs)),
            row => Value::from_function(row),
            readable_on => Value::from_function(readable_on),
        };
        let template = self.0.get_template(NAME).map_err(failed)?;
        template.render_captured_to(globals, std::io::sink()).map_err(failed)?;
        Ok(std::mem::take(&mut *rows.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// A tool's text is always plain, so that what a person types is never read as markup.
fn plain_row(row: &Value) -> Result<Json, Error> {
    let json = serde_json::to_value(row).map_err(|error| fault(error.to_string()))?;
    let mut row =
        keys::object(json).map_err(|refusal| fault(format!("row() takes a layer: {refusal}")))?;
    if crate::authoring::macros::is_macro(&row) {
        return Err(fault("a template loops with {% for %}, not with a macro".to_owned()));
    }
    if row.contains_key("text") || row.contains_key("data") {
        row.insert("plainText".to_owned(), true.into());
    }
    Ok(row.into())
}

/// `{path, modules}`: the dark modules of a QR code as a `path` that fills a square layer.
fn qr(text: &str) -> Result<Value, Error> {
    let (modules, size) = qr::modules(text).map_err(|error| fault(error.to_string()))?;
    let fitted =
        path::from_svg_data(&modules.to_svg()).map_err(|error| fault(error.to_string()))?;
    Ok(Value::from(Serde(json!({ "path": fitted.path, "modules": size }))))
}

/// Formats a date, or a date and time, as `strftime` does. Empty stays empty.
fn date(text: &str, format: &str) -> Result<String, Error> {
    if text.is_empty() {
        return Ok(String::new());
    }
    let formatted = text
        .parse::<jiff::civil::DateTime>()
        .and_then(|moment| jiff::fmt::strtime::format(format, moment));
    formatted.map_err(|error| fault(error.to_string()))
}

/// The number in one cell such as `1,250`, `(3.5)` or `42 %`, or none.
fn number(text: &str) -> Option<f64> {
    let column = Data::from_stored(&json!([[text]]), None).columns(0..1, ".").pop()?;
    Some(column.numbers[0]?.value)
}

/// A table's rows by the numbers in their second column, or in their only one. Rows without one come last.
fn largest_first(rows: Value, decimal: &str) -> Result<Value, Error> {
    let rows = serde_json::to_value(rows).map_err(|error| fault(error.to_string()))?;
    let data = Data::from_stored(&rows, None);
    let columns = data.columns(0..data.size()[0], decimal);
    let numbers = columns[1.min(columns.len() - 1)].numbers.iter();
    let values = numbers.map(|number| number.map_or(f64::MIN, |it| it.value));
    let mut sorted: Vec<_> = values.zip(rows.as_array().into_iter().flatten()).collect();
    sorted.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(Value::from(Serde(Json::from_iter(sorted.into_iter().map(|(_, row)| row.clone())))))
}

fn fault(message: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, message)
}

fn failed(error: Error) -> Refusal {
    Refusal::new(Code::ToolFailed, format!("the tool's template failed: {error}"))
}
