//! One cell, and the parts of it that change separately.

use super::LineId;
use crate::{
    Field, Value,
    notation::{borders, markup},
};
use lean_string::LeanStr;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    /// A text or a number.
    pub value: Value,
    /// A colour, or empty.
    pub bg: LeanStr,
    /// Its other styles, in the order of [`Part::STYLES`].
    styles: Vec<(Part, Value)>,
    /// The last row and column that it covers. Lines that are put in between are covered too.
    pub(crate) merged_to: Option<[LineId; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Part {
    Value,
    Bg,
    Merge,
    Fg,
    FontSize,
    Weight,
    Align,
    Valign,
    TextInset,
    Borders,
}

impl Part {
    /// The parts that say how a cell looks, each with the layer's field whose name and values it has.
    pub const STYLES: [(Part, Field); 8] = [
        (Part::Bg, Field::Bg),
        (Part::Fg, Field::Fg),
        (Part::FontSize, Field::FontSize),
        (Part::Weight, Field::Weight),
        (Part::Align, Field::Align),
        (Part::Valign, Field::Valign),
        (Part::TextInset, Field::TextInset),
        (Part::Borders, Field::Borders),
    ];

    pub fn all() -> impl Iterator<Item = Part> {
        [Part::Value, Part::Merge].into_iter().chain(Self::STYLES.map(|(part, _)| part))
    }
}

impl Default for Cell {
    fn default() -> Self {
        Self { value: "".into(), bg: LeanStr::default(), styles: Vec::new(), merged_to: None }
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

    /// What the cell has in place of one of its table's fields, other than `bg`.
    pub fn style(&self, field: Field) -> Option<&Value> {
        self.styles.iter().find(|(part, _)| Part::STYLES.contains(&(*part, field))).map(|it| &it.1)
    }

    /// The same for a field that holds text. It is empty if the cell has none.
    pub fn style_text(&self, field: Field) -> &str {
        self.style(field).and_then(Value::as_text).unwrap_or_default()
    }

    /// Each colour that its styles name, with the style.
    pub fn colors(&self) -> impl Iterator<Item = (Field, String)> {
        let own = [(Field::Bg, self.bg.as_str()), (Field::Fg, self.style_text(Field::Fg))];
        let lines = borders::colors(self.style_text(Field::Borders));
        let own = own.into_iter().map(|(field, color)| (field, color.to_owned()));
        own.chain(lines.map(|color| (Field::Borders, color)))
    }

    /// A part that the cell lacks is an empty text.
    pub(crate) fn get(&self, part: Part) -> Value {
        match (part, &self.merged_to) {
            (Part::Value, _) => self.value.clone(),
            (Part::Bg, _) => Value::Text(self.bg.clone()),
            (Part::Merge, Some([row, column])) => format!("{row} {column}").as_str().into(),
            _ => self.styles.iter().find(|it| it.0 == part).map_or("".into(), |it| it.1.clone()),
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
            _ => {
                self.styles.retain(|it| it.0 != part);
                self.styles.extend((value.as_text() != Some("")).then(|| (part, value.clone())));
                self.styles.sort_by_key(|it| it.0);
            }
        }
    }

    /// Leaves out the span.
    pub(super) fn from_stored(json: &Json) -> Cell {
        let value = match json.get("value").unwrap_or(json) {
            Json::String(text) => text.as_str().into(),
            other => other.as_f64().map_or("".into(), Value::Number),
        };
        let mut cell = Cell { value, ..Cell::default() };
        for (part, field) in Part::STYLES {
            if let Some(style) = json.get(field.name()).filter(|it| !it.is_null()) {
                cell.set(part, &style.clone().into());
            }
        }
        cell
    }

    pub(super) fn to_json(&self, [rows, columns]: [usize; 2]) -> Json {
        if self.bg.is_empty() && self.styles.is_empty() && [rows, columns] == [1, 1] {
            return self.value.to_json();
        }
        let mut json = json!({ "value": self.value });
        for (part, field) in Part::STYLES {
            let style = self.get(part);
            if style.as_text() != Some("") {
                json[field.name()] = style.to_json();
            }
        }
        for (key, count) in [("rowSpan", rows), ("columnSpan", columns)] {
            if count > 1 {
                json[key] = count.into();
            }
        }
        json
    }
}
