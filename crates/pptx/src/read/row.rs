//! A layer that is being made. It keeps every value within its field's range.

use std::collections::BTreeMap;

use easel_document::{Field, FieldType, notation::color::Rgba};
use kurbo::{Rect, Vec2};
use serde_json::{Map, Value};

use super::origin::Origin;

#[derive(Debug, Clone, Default)]
pub(super) struct Row {
    pub id: String,
    pub origin: Origin,
    fields: BTreeMap<Field, Value>,
}

/// To a hundredth, and written without a point if it is whole.
pub(super) fn rounded(number: f64) -> Value {
    match (number * 100.0).round() / 100.0 {
        whole if whole.fract() == 0.0 => (whole as i64).into(),
        number => number.into(),
    }
}

impl Row {
    pub fn set(&mut self, field: Field, value: impl Into<Value>) {
        let value = match (field.ty(), value.into()) {
            (FieldType::Number { min, max, default }, number) => {
                rounded(number.as_f64().unwrap_or(default).clamp(min, max))
            }
            (FieldType::Text { most, .. }, Value::String(text)) if text.len() > most => {
                text.chars().take(most).collect::<String>().into()
            }
            (_, value) => value,
        };
        self.fields.insert(field, value);
    }

    /// Leaves the field out if that means the same.
    pub fn set_unless_default(&mut self, field: Field, value: impl Into<Value>) {
        self.set(field, value);
        if self.get(field) == default_of(field).as_ref() {
            self.remove(field);
        }
    }

    /// For a number that is no length, and must keep all of its digits.
    pub fn set_exactly(&mut self, field: Field, number: f64) {
        self.fields.insert(field, number.into());
    }

    pub fn set_color(&mut self, field: Field, color: Rgba) {
        self.set(field, color.to_hex());
    }

    pub fn remove(&mut self, field: Field) {
        self.fields.remove(&field);
    }

    pub fn get(&self, field: Field) -> Option<&Value> {
        self.fields.get(&field)
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains_key(&field)
    }

    pub fn text(&self, field: Field) -> &str {
        self.get(field).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn number(&self, field: Field) -> f64 {
        self.get(field).and_then(Value::as_f64).unwrap_or_default()
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.fields.keys().copied()
    }

    /// Before it is turned.
    pub fn rect(&self) -> Rect {
        let [x, y, w, h] = [Field::X, Field::Y, Field::W, Field::H].map(|it| self.number(it));
        Rect::new(x, y, x + w, y + h)
    }

    pub fn is_filled(&self) -> bool {
        [Field::Bg, Field::Grad, Field::Image].into_iter().any(|it| self.has(it))
    }

    pub fn paints(&self) -> bool {
        self.is_filled() || self.has(Field::Stroke)
    }

    /// Keeps only what departs from the placeholder that it fills.
    pub fn follow(&mut self, placeholder: &Row) {
        use Field::*;
        let (holds_text, holds_picture) = (self.has(Pad), self.has(Image));
        let has_cells = self.has(Data);
        for (&field, value) in &placeholder.fields {
            let is_without_effect = (!holds_text && (Text..=TextDirection).contains(&field))
                || (!holds_picture && matches!(field, Fit | ImageOnPath));
            match self.get(field) {
                _ if matches!(field, Kind | Frame | Group | Hidden | Text) => {}
                // A table or a chart does not take these from a placeholder.
                _ if has_cells && matches!(field, Align | Valign) => {}
                _ if has_cells && (Pad..=ClipText).contains(&field) => {}
                _ if field == Role => self.set(Role, value.clone()),
                Some(own) if own == value => self.remove(field),
                None if !is_without_effect => {
                    self.fields.extend(default_of(field).map(|default| (field, default)));
                }
                _ => {}
            }
        }
    }

    /// `origin` is where its artboard lies on the canvas.
    pub fn into_json(mut self, origin: Vec2) -> Value {
        for (field, distance) in [(Field::X, origin.x), (Field::Y, origin.y)] {
            if self.has(field) {
                self.set(field, self.number(field) + distance);
            }
        }
        let fields = self.fields.into_iter().map(|(field, value)| (field.name().to_owned(), value));
        Map::from_iter([("id".to_owned(), self.id.into())].into_iter().chain(fields)).into()
    }
}

fn default_of(field: Field) -> Option<Value> {
    match field.ty() {
        FieldType::Number { default, .. } => Some(rounded(default)),
        FieldType::Flag { default } => Some(default.into()),
        FieldType::Text { default, .. } | FieldType::Color { default } => Some(default.into()),
        FieldType::Choice(options) => Some(options[0].into()),
        _ => None,
    }
}
