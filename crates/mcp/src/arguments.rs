//! Checks tool arguments against the flat subset of JSON Schema that tools are declared in.
//!
//! Understood: `type`, `properties`, `required`, `additionalProperties: false`, `items`, `enum`, and
//! the bounds on lengths, counts and numbers.

use serde_json::{Map, Value};

/// A longer name is no misspelling of anything, and is not worth comparing or quoting in full.
const MAX_QUOTED_CHARS: usize = 64;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{pointer}: {message}")]
pub struct ArgumentError {
    /// `unknown-field`, `missing-field`, `wrong-type`, `invalid-value` or `out-of-range`.
    pub code: &'static str,
    pub pointer: String,
    pub message: String,
}

impl ArgumentError {
    fn new(code: &'static str, message: String) -> Self {
        Self { code, pointer: String::new(), message }
    }

    fn inside(mut self, key: &str) -> Self {
        self.pointer = format!("/{}{}", key.replace('~', "~0").replace('/', "~1"), self.pointer);
        self
    }
}

type Checked<T = ()> = Result<T, ArgumentError>;

pub fn check(schema: &Value, mut arguments: Map<String, Value>) -> Checked<Map<String, Value>> {
    arguments.retain(|name, value| {
        let Some(declared) = schema["properties"].get(name) else { return true };
        unpack(declared, value);
        is_required(schema, name) || !is_blank(value)
    });
    check_object(schema, &mut arguments)?;
    Ok(arguments)
}

fn is_required(schema: &Value, name: &str) -> bool {
    names(&schema["required"]).any(|required| required == name)
}

/// Clients send these for an argument that they mean to leave out.
pub fn is_blank(value: &Value) -> bool {
    value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty)
}

/// The strings of a keyword that holds one or several.
fn names(keyword: &Value) -> impl Iterator<Item = &str> {
    let values = keyword.as_array().map_or(std::slice::from_ref(keyword), Vec::as_slice);
    values.iter().filter_map(Value::as_str)
}

fn has_type(schema: &Value, value: &Value) -> bool {
    schema.get("type").is_none()
        || names(&schema["type"]).any(|expected| {
            expected == type_name(value)
                || expected == "integer" && (value.is_i64() || value.is_u64())
        })
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// Gives a value of the wrong type its one possible meaning: `"[1]"` for an array, `2.0` for an
/// integer, `7` for a string.
fn unpack(schema: &Value, value: &mut Value) {
    if has_type(schema, value) {
        return;
    }
    if let Some(parsed) = value.as_str().and_then(|text| serde_json::from_str(text).ok()) {
        *value = parsed;
    }
    if has_type(schema, value) {
        return;
    }
    let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
    else {
        return;
    };
    let meanings = [Value::from(whole as i64), Value::from(whole.to_string())];
    if let Some(meaning) = meanings.into_iter().find(|meaning| has_type(schema, meaning)) {
        *value = meaning;
    }
}

fn check_value(schema: &Value, value: &mut Value) -> Checked {
    unpack(schema, value);
    if !has_type(schema, value) {
        let expected = names(&schema["type"]).collect::<Vec<_>>().join(" or ");
        let message = match value.as_str().map(serde_json::from_str::<Value>) {
            Some(Err(error)) if ["array", "object"].contains(&expected.as_str()) => {
                format!("expected {expected}, got a string that is not JSON ({error})")
            }
            _ => format!("expected {expected}, got {}", type_name(value)),
        };
        return Err(ArgumentError::new("wrong-type", message));
    }
    if schema["enum"].as_array().is_some_and(|options| !options.contains(value)) {
        let advice = advice(value.as_str().unwrap_or_default(), names(&schema["enum"]).collect());
        return Err(ArgumentError::new("invalid-value", format!("not an allowed value. {advice}")));
    }
    match value {
        Value::Number(number) => {
            check_bounds(schema, ["minimum", "maximum"], number.as_f64().unwrap_or_default(), "")
        }
        Value::String(text) => {
            let length = text.chars().count() as f64;
            check_bounds(schema, ["minLength", "maxLength"], length, " characters")
        }
        Value::Array(items) => {
            check_bounds(schema, ["minItems", "maxItems"], items.len() as f64, " entries")?;
            items.iter_mut().enumerate().try_for_each(|(index, item)| {
                check_value(&schema["items"], item)
                    .map_err(|error| error.inside(&index.to_string()))
            })
        }
        Value::Object(members) => check_object(schema, members),
        Value::Null | Value::Bool(_) => Ok(()),
    }
}

fn check_object(schema: &Value, members: &mut Map<String, Value>) -> Checked {
    check_bounds(schema, ["minProperties", "maxProperties"], members.len() as f64, " keys")?;
    for (name, value) in members.iter_mut() {
        match schema["properties"].get(name) {
            // What null means inside an open object is for the tool to say.
            Some(_) if value.is_null() && schema["additionalProperties"] != false => {}
            Some(declared) => check_value(declared, value).map_err(|error| error.inside(name))?,
            None if schema["additionalProperties"] == false => return Err(unknown(schema, name)),
            None => {}
        }
    }
    match names(&schema["required"]).find(|name| !members.contains_key(*name)) {
        Some(name) => {
            Err(ArgumentError::new("missing-field", format!("`{name}` is required")).inside(name))
        }
        None => Ok(()),
    }
}

fn check_bounds(schema: &Value, [lower, upper]: [&str; 2], actual: f64, unit: &str) -> Checked {
    let message = match (schema[lower].as_f64(), schema[upper].as_f64()) {
        (Some(least), _) if actual < least => format!("needs at least {least}{unit}, got {actual}"),
        (_, Some(most)) if actual > most => format!("takes at most {most}{unit}, got {actual}"),
        _ => return Ok(()),
    };
    Err(ArgumentError::new("out-of-range", message))
}

fn unknown(schema: &Value, name: &str) -> ArgumentError {
    let name: String = name.chars().take(MAX_QUOTED_CHARS).collect();
    let declared = schema["properties"].as_object().into_iter().flat_map(Map::keys);
    let advice = advice(&name, declared.map(String::as_str).collect());
    ArgumentError::new("unknown-field", format!("unknown field `{name}`. {advice}")).inside(&name)
}

fn advice(given: &str, valid: Vec<&str>) -> String {
    let given = given.chars().take(MAX_QUOTED_CHARS).collect::<String>().to_lowercase();
    let likeness = |name: &&str| strsim::jaro_winkler(&given, &name.to_lowercase());
    let all = valid.join(", ");
    match valid.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(&nearest) > 0.7 => {
            format!("Did you mean `{nearest}`? Valid here: {all}.")
        }
        Some(_) => format!("Valid here: {all}."),
        None => "Leave it out.".to_owned(),
    }
}
