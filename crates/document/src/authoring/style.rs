//! `$style`: a text style of the design system, sized for the artboard and readable on what lies behind.

use super::{artboard_around, backdrop};
use crate::{
    DesignSystem, Document, Field, Layer, Refusal,
    design_system::TextStyle,
    keys::{self, Object},
};
use serde_json::Value as Json;

/// What a layer outside any artboard is sized for.
const CANVAS: (f64, f64) = (1920.0, 1080.0);

pub(super) fn resolve(
    style: &Json,
    layer: &Layer,
    given: &[Field],
    document: &Document,
    design_system: &DesignSystem,
) -> Result<Object, Refusal> {
    if layer.kind().is_container() {
        return Err(Refusal::invalid("artboards and groups hold no text"));
    }
    let (width, height) = artboard_around(layer, document)
        .map_or(CANVAS, |artboard| (artboard.rect().w, artboard.rect().h));
    let TextStyle { mut fields, slot, italic, roles } =
        match style.as_str().filter(|id| !id.starts_with('{')) {
            Some(id) => design_system.text_style(id, width)?,
            None => design_system.inline_text_style(keys::object(style.clone())?, width)?,
        };
    let size = if given.contains(&Field::FontSize) {
        Some(layer.number(Field::FontSize))
    } else {
        fields["fontSize"].as_f64()
    };
    design_system.follow_house_rules(
        &mut fields,
        &roles,
        size.unwrap_or_default() >= height * 0.05,
    );
    if !fields.contains_key("fg") && !given.contains(&Field::Fg) {
        let behind = backdrop::behind(layer, document, design_system);
        fields.insert("fg".to_owned(), design_system.readable(slot, behind).to_hex().into());
    }
    fields.retain(|name, _| !given.iter().any(|field| field.name() == name));
    if italic {
        fields.insert("text".to_owned(), italicised(layer.text(Field::Text))?.into());
    }
    Ok(fields)
}

fn italicised(text: &str) -> Result<String, Refusal> {
    let line = |line: &str| {
        // Styling a layer twice must not fail on the marks from the first time.
        let words =
            line.strip_prefix('*').and_then(|line| line.strip_suffix('*')).unwrap_or(line).trim();
        if words.contains(['*', '_']) {
            return Err(Refusal::invalid("an italic style cannot take text that contains * or _"));
        }
        Ok(if words.is_empty() { String::new() } else { format!("*{words}*") })
    };
    Ok(text.split('\n').map(line).collect::<Result<Vec<_>, _>>()?.join("\n"))
}
