//! How much a document holds, and how much an edit may add to it.
//!
//! Copies share their text in memory, but each is written out in a step, a snapshot and an export.
//! So rows are measured as the JSON that they become.

use crate::{
    Change, Document, Field, MAX_FILE_BYTES, MAX_LAYERS, Refusal, Value, change::LayerChange,
    edit::too_many_layers, format::file::MAX_JSON_VALUES, model::value::whole,
};
use easel_error::Code;
use serde_json::Value as Json;
use std::{
    iter::Sum,
    ops::{Add, AddAssign, Sub, SubAssign},
};

/// The length of some compact JSON, and the number of values in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Size {
    pub bytes: usize,
    pub values: usize,
}

impl Size {
    /// A document holds what its file may hold.
    pub const MAX_DOCUMENT: Size = Size { bytes: MAX_FILE_BYTES, values: MAX_JSON_VALUES };
    pub const MAX_ADDED_BY_EDIT: Size = Size { bytes: MAX_FILE_BYTES / 2, ..Size::MAX_DOCUMENT };

    pub(crate) fn of_field(field: Field, value: &Value) -> Size {
        let value = match value {
            Value::Flag(flag) => Size::of_json(&Json::Bool(*flag)),
            Value::Number(number) => Size::of_number(*number),
            Value::Text(text) => Size::of_text(text),
            Value::Json(json) => Size::of_json(json),
        };
        value.with_bytes(field.name().len() + r#""":,"#.len())
    }

    pub(crate) fn of_member(key: &str, value: &Json) -> Size {
        Size::of_json(value).with_bytes(Size::of_text(key).bytes + ":,".len())
    }

    /// A row that has only its id.
    pub(crate) fn of_empty_row(id: &str) -> Size {
        Size { bytes: r#"{"id":},"#.len(), values: 1 } + Size::of_text(id)
    }

    fn of_json(json: &Json) -> Size {
        // The last item's comma stands for the closing bracket.
        let enclosing =
            |items: Size| Size { bytes: 1 + items.bytes.max(1), values: 1 + items.values };
        match json {
            Json::Null | Json::Bool(true) => Size::of_scalar(4),
            Json::Bool(false) => Size::of_scalar(5),
            Json::Number(number) => Size::of_scalar(number.to_string().len()),
            Json::String(text) => Size::of_text(text),
            Json::Array(items) => {
                enclosing(items.iter().map(|item| Size::of_json(item).with_bytes(1)).sum())
            }
            Json::Object(members) => {
                enclosing(members.iter().map(|(key, value)| Size::of_member(key, value)).sum())
            }
        }
    }

    fn of_number(number: f64) -> Size {
        let Some(whole) = whole(number) else { return Size::of_json(&number.into()) };
        let digits = whole.unsigned_abs().checked_ilog10().unwrap_or_default() as usize + 1;
        Size::of_scalar(digits + usize::from(whole < 0))
    }

    fn of_text(text: &str) -> Size {
        let mut bytes = text.len() + 2;
        for byte in text.as_bytes() {
            match byte {
                b'"' | b'\\' | b'\x08' | b'\x0c' | b'\n' | b'\r' | b'\t' => bytes += 1,
                ..b' ' => bytes += r"\u0000".len() - 1,
                _ => {}
            }
        }
        Size::of_scalar(bytes)
    }

    fn of_scalar(bytes: usize) -> Size {
        Size { bytes, values: 1 }
    }

    fn with_bytes(self, more: usize) -> Size {
        Size { bytes: self.bytes + more, ..self }
    }

    /// The part of `limit` that this is past, in words.
    fn past(self, limit: Size) -> Option<String> {
        let bytes = (self.bytes > limit.bytes).then(|| format!("{} MiB", limit.bytes >> 20));
        bytes.or_else(|| (self.values > limit.values).then(|| format!("{} values", limit.values)))
    }

    /// Refuses a size that is more than one edit may add.
    pub(crate) fn check_as_addition(self) -> Result<(), Refusal> {
        self.past(Size::MAX_ADDED_BY_EDIT).map_or(Ok(()), |limit| {
            let message = format!("an edit adds at most {limit}; copy or add less at a time");
            Err(Refusal::new(Code::TooLarge, message))
        })
    }

    /// Refuses a size that is more than a document may hold.
    pub(crate) fn check_as_document(self) -> Result<(), Refusal> {
        self.past(Size::MAX_DOCUMENT).map_or(Ok(()), |limit| {
            let message = format!(
                "a document holds at most {limit}; remove layers or text, or start another document"
            );
            Err(Refusal::new(Code::DocumentFull, message))
        })
    }
}

impl Document {
    /// Refuses a change that grows the document to more than it may hold.
    /// One that is past a limit already takes any change that does not add to it.
    pub fn check_capacity(&self, change: &Change) -> Result<(), Refusal> {
        let (mut added, mut removed, mut layers) = (Size::default(), Size::default(), self.len());
        for row in &change.layers {
            match row {
                LayerChange::Add(layer) => (added, layers) = (added + layer.0.size(), layers + 1),
                LayerChange::Remove(layer) => {
                    (removed, layers) = (removed + layer.0.size(), layers.saturating_sub(1));
                }
                LayerChange::Update { id, fields, data, .. } => {
                    if let Some((change, layer)) = data.as_ref().zip(self.layer(id)) {
                        let mut changed = crate::Layer::clone(layer);
                        changed.set_data(&change.applied_to(&layer.data()));
                        (added, removed) = (added + changed.size(), removed + layer.size());
                    }
                    for (field, before, after) in fields {
                        let size = |value| Size::of_field(*field, value);
                        removed += before.iter().map(size).sum();
                        added += after.iter().map(size).sum();
                    }
                }
            }
        }
        for (id, before, after) in &change.inputs {
            let size = |value| Size::of_member(id, value);
            removed += before.iter().map(size).sum();
            added += after.iter().map(size).sum();
        }
        if layers > self.len().max(MAX_LAYERS) {
            return Err(too_many_layers());
        }
        let (before, after) = (self.size(), self.size() + added - removed);
        let if_grown = |before, after| if after > before { after } else { 0 };
        let bytes = if_grown(before.bytes, after.bytes);
        Size { bytes, values: if_grown(before.values, after.values) }.check_as_document()
    }
}

impl Add for Size {
    type Output = Size;

    fn add(self, other: Size) -> Size {
        Size { bytes: self.bytes + other.bytes, values: self.values + other.values }
    }
}

/// Stops at zero.
impl Sub for Size {
    type Output = Size;

    fn sub(self, other: Size) -> Size {
        let bytes = self.bytes.saturating_sub(other.bytes);
        Size { bytes, values: self.values.saturating_sub(other.values) }
    }
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Size) {
        *self = *self + other;
    }
}

impl SubAssign for Size {
    fn sub_assign(&mut self, other: Size) {
        *self = *self - other;
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Size>>(sizes: I) -> Size {
        sizes.fold(Size::default(), Size::add)
    }
}
