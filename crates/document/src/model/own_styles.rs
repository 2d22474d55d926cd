//! The text styles that a document has over its project's.
//!
//! Each key of each style is an input of its own, `textStyles/<id>/<key>`, so that it changes and is
//! undone by itself. Files and the wire show them together, as `textStyles`.

use crate::{Document, keys::Object};
use serde_json::{Value as Json, json};

pub(crate) const INPUT: &str = "textStyles";
/// The artboard width at which their `fontSize` is stated, whatever the project's is.
pub(crate) const REFERENCE_WIDTH: f64 = 1920.0;

fn split(input: &str) -> Option<(&str, &str)> {
    input.strip_prefix(INPUT)?.strip_prefix('/')?.rsplit_once('/')
}

pub(crate) fn is_key(input: &str) -> bool {
    split(input).is_some()
}

/// Writes every key of a style, as [`Document::own_styles`] gives it.
pub(crate) fn write(document: &mut Document, id: &str, style: &Json) {
    for (key, value) in style.as_object().into_iter().flatten() {
        document.write_style_key(id, key, Some(value.clone()));
    }
}

impl Document {
    /// Each style's id with its keys.
    pub(crate) fn own_styles(&self) -> Object {
        let mut styles = Object::new();
        for (input, value) in self.inputs().iter().filter(|_| self.is_design) {
            if let Some((id, key)) = split(input) {
                styles.entry(id).or_insert_with(|| json!({}))[key] = value.clone();
            }
        }
        styles
    }

    pub(crate) fn write_style_key(&mut self, id: &str, key: &str, value: Option<Json>) {
        self.write_input(&format!("{INPUT}/{id}/{key}"), value);
    }
}
