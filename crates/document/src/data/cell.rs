//! One cell, and the parts of it that change separately.

use super::LineId;
use crate::{Value, notation::markup};
use lean_string::LeanStr;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    /// A text or a number.
    pub value: Value,
    /// A colour, or empty.
    pub bg: LeanStr,
    /// The last row and column that it covers. Lines that are put in between are covered too.
    pub(crate) merged_to: Option<[LineId; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Part {
    Value,
    Bg,
    Merge,
}

impl Part {
    pub const ALL: [Part; 3] = [Part::Value, Part::Bg, Part::Merge];
}

impl Default for Cell {
    fn default() -> Self {
        Self { value: "".into(), bg: LeanStr::default(), merged_to: None }
    }
}

impl Cell {
    /// The value as it was written, with its markup.
    pub fn source(&self) -> String {
        match &self.value {
            // Fifteen digits, as in a spreadsheet, so that 0.1 + 0.2 is 0.3.
            Value::Number(number) if number.fract() != 0.0 => {
                format!("{number:.14e}").parse().unwrap_or(*number).to_string()
            }
            Value::Number(number) => number.to_string(),
            value => value.as_text().unwrap_or_default().to_owned(),
        }
    }

    /// The value without markup. A list's marker stays, since it may be a minus or a day of the month.
    pub fn words(&self) -> String {
        let words = |line: &str| match markup::split_line(line).0.list {
            Some(_) => line.to_owned(),
            None => markup::words(line),
        };
        markup::lines(&self.source()).map(words).collect::<Vec<_>>().join("\n").trim().to_owned()
    }

    pub(crate) fn get(&self, part: Part) -> Value {
        match (part, &self.merged_to) {
            (Part::Value, _) => self.value.clone(),
            (Part::Bg, _) => Value::Text(self.bg.clone()),
            (Part::Merge, Some([row, column])) => format!("{row} {column}").as_str().into(),
            (Part::Merge, None) => "".into(),
        }
    }

    pub(crate) fn set(&mut self, part: Part, value: &Value) {
        let text = value.as_text().unwrap_or_default();
        match part {
            Part::Value => self.value = value.clone(),
            Part::Bg => self.bg = text.into(),
            Part::Merge => {
                self.merged_to = text.split_once(' ').map(|(row, it)| [row.into(), it.into()]);
            }
        }
    }

    /// Leaves out the span.
    pub(super) fn from_stored(json: &Json) -> Cell {
        let value = match json.get("value").unwrap_or(json) {
            Json::String(text) => text.as_str().into(),
            other => other.as_f64().map_or("".into(), Value::Number),
        };
        Cell { value, bg: json["bg"].as_str().unwrap_or_default().into(), merged_to: None }
    }

    pub(super) fn to_json(&self, [rows, columns]: [usize; 2]) -> Json {
        if self.bg.is_empty() && [rows, columns] == [1, 1] {
            return self.value.to_json();
        }
        let mut json = json!({ "value": self.value });
        if !self.bg.is_empty() {
            json["bg"] = self.bg.as_str().into();
        }
        for (key, count) in [("rowSpan", rows), ("columnSpan", columns)] {
            if count > 1 {
                json[key] = count.into();
            }
        }
        json
    }
}
