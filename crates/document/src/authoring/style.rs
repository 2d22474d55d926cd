//! `$style`: links a text style by its id, or writes the fields of one that is given whole.

use crate::{
    Draft, Field, Layer, Refusal,
    design_system::STYLE_FIELDS,
    edit::row::Row,
    keys::{self, Object},
    notation::markup,
};
use serde_json::Value as Json;

#[derive(Debug, Clone)]
pub(super) enum Style {
    Named(String),
    Inline(Object),
}

impl Style {
    pub fn read(json: Json) -> Result<Style, Refusal> {
        match keys::unquote(json.clone()) {
            Json::Object(definition) => Ok(Style::Inline(definition)),
            _ => keys::string(json).map(Style::Named),
        }
    }

    /// Styles the layer, and returns the fields that are still to be written. Those that `row` gives win.
    pub fn apply(&self, layer: &mut Layer, row: &Row, draft: &Draft) -> Result<Object, Refusal> {
        let (document, design_system) = (draft.document(), draft.context.design_system);
        if layer.kind().is_container() {
            return Err(Refusal::invalid("artboards and groups hold no text"));
        }
        let [width, height] = document.style_space(layer);
        let styles = design_system.styles_in(document);
        let inline = match self {
            Style::Named(id) => styles.named(id, width).map(|_| None)?,
            Style::Inline(definition) => Some(styles.inline(definition.clone(), width)?),
        };
        let replaced = STYLE_FIELDS.into_iter().chain([Field::TextStyle, Field::ColorSlot]);
        replaced.filter(|field| !row.gives(*field)).for_each(|field| layer.assign(field, None));
        if let Style::Named(id) = self {
            layer.set(Field::TextStyle, id.as_str());
        }
        let Some(mut style) = inline else { return Ok(Object::new()) };
        design_system.fit_to_rules(&mut style, layer.get(Field::FontSize), height);
        let mut fields = style.fields;
        fields.retain(|name, _| !Field::from_name(name).is_some_and(|field| row.gives(field)));
        if !fields.contains_key("fg") && !row.gives(Field::Fg) {
            layer.set(Field::ColorSlot, style.slot);
        }
        if fields.shift_remove("italic") == Some(true.into()) {
            if layer.flag(Field::PlainText) {
                return Err(Refusal::invalid(
                    "an italic style is markup, which plainText turns off",
                ));
            }
            fields.insert("text".to_owned(), italicised(layer.text(Field::Text))?.into());
        }
        Ok(fields)
    }
}

fn italicised(text: &str) -> Result<String, Refusal> {
    let line = |line: &str| {
        let (_, words) = markup::split_line(line);
        let start = &line[..line.len() - words.len()];
        // Styling a layer twice must not fail on the marks from the first time.
        let words = words
            .strip_prefix('*')
            .and_then(|words| words.strip_suffix('*'))
            .unwrap_or(words)
            .trim();
        if words.contains(['*', '_']) {
            return Err(Refusal::invalid("an italic style cannot take text that contains * or _"));
        }
        // Backslashes stay outside, where they cannot escape the closing mark.
        let (words, end) = words.split_at(words.trim_end_matches(['\\', ' ']).len());
        let mark = if words.is_empty() { "" } else { "*" };
        Ok(format!("{start}{mark}{words}{mark}{end}"))
    };
    Ok(markup::lines(text).map(line).collect::<Result<Vec<_>, _>>()?.join("\n"))
}
