//! The value of one field.

use lean_string::LeanStr;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;
use std::sync::Arc;

/// Never null: a field without a value is absent from its row.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Flag(bool),
    Number(f64),
    Text(LeanStr),
    /// An array or an object.
    Json(Arc<Json>),
}

impl Value {
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        if let Value::Number(number) = self { Some(*number) } else { None }
    }

    #[inline]
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    #[inline]
    pub fn as_flag(&self) -> Option<bool> {
        if let Value::Flag(flag) = self { Some(*flag) } else { None }
    }

    pub fn as_json(&self) -> Option<&Json> {
        if let Value::Json(json) = self { Some(json) } else { None }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Value::Flag(flag) => Json::Bool(*flag),
            Value::Number(number) => json_number(*number),
            Value::Text(text) => text.as_str().into(),
            Value::Json(json) => Json::clone(json),
        }
    }
}

/// Whole numbers are written without a fraction, as JavaScript writes them.
pub(crate) fn json_number(number: f64) -> Json {
    whole(number).map_or_else(|| number.into(), Json::from)
}

pub(crate) fn whole(number: f64) -> Option<i64> {
    const MAX_EXACT: f64 = 9_007_199_254_740_992.0;
    Some(number as i64).filter(|whole| *whole as f64 == number && number.abs() <= MAX_EXACT)
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        match json {
            Json::Bool(flag) => Value::Flag(flag),
            Json::Number(number) => Value::Number(number.as_f64().unwrap_or_default()),
            Json::String(text) => text.as_str().into(),
            other => Value::Json(Arc::new(other)),
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Value::Number(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Value::Flag(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Text(text.into())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Flag(flag) => serializer.serialize_bool(*flag),
            Value::Number(number) => match whole(*number) {
                Some(whole) => serializer.serialize_i64(whole),
                None => serializer.serialize_f64(*number),
            },
            Value::Text(text) => serializer.serialize_str(text),
            Value::Json(json) => json.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Json::deserialize(deserializer).map(Value::from)
    }
}
