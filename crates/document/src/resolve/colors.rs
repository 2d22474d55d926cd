//! Colours that follow design tokens.
//!
//! An authored row holds each link in its own colour field, so that each changes by itself. The wire shows
//! the literal colour there, and all of the row's links together in `tokenLinks`.

use crate::{
    DesignSystem, Document, Field, Layer, Value,
    keys::Object,
    notation::{color, token_link::TokenLink},
};
use serde_json::{Value as Json, json};
use std::sync::Arc;

pub(crate) fn link_of(layer: &Layer, field: Field) -> Option<TokenLink<'_>> {
    TokenLink::parse(layer.get(field)?.as_text()?)
}

pub(super) fn has_links(layer: &Layer) -> bool {
    Field::colors().any(|field| link_of(layer, field).is_some())
}

impl DesignSystem {
    /// The colour that an authored field stands for, as the wire shows it.
    pub(crate) fn literal(&self, layer: &Layer, field: Field) -> String {
        match link_of(layer, field) {
            Some(TokenLink { custom: Some(custom), .. }) => custom.to_owned(),
            Some(link) => {
                self.color(link.token).map_or_else(|| link.fallback.to_owned(), |it| it.to_hex())
            }
            None => layer.text(field).to_owned(),
        }
    }
}

impl Layer {
    /// The colour fields of a resolved row that follow a token which is not there, each with that token.
    pub fn unresolved_links(&self) -> Vec<(Field, String)> {
        if !self.text(Field::TokenLinks).contains("unresolved") {
            return Vec::new();
        }
        let links = read_token_links(self);
        let unresolved = |field: Field| {
            let link = links.get(field.name())?;
            let token = link["ref"].as_str()?.to_owned();
            (link["status"] == "unresolved" && link["custom"] != true).then_some((field, token))
        };
        Field::colors().filter_map(unresolved).collect()
    }
}

impl Document {
    /// Notes each token's present colour in its links, to be drawn if the token goes. That is no step, so only a
    /// snapshot keeps it. True if any has changed.
    pub fn remember_colors(&mut self, design_system: &DesignSystem) -> bool {
        let remembered = |layer: &Arc<Layer>| {
            let mut changed: Option<Layer> = None;
            for field in Field::colors() {
                let Some(link) = link_of(layer, field).filter(|it| it.custom.is_none()) else {
                    continue;
                };
                let fallback = &design_system.literal(layer, field);
                if fallback != link.fallback {
                    let layer = changed.get_or_insert_with(|| Layer::clone(layer));
                    layer.set(field, Value::from(TokenLink { fallback, ..link }));
                }
            }
            changed
        };
        let changed: Vec<Layer> = self.layers().filter_map(remembered).collect();
        let has_changed = !changed.is_empty();
        changed.into_iter().for_each(|layer| self.write(Arc::new(layer)));
        has_changed
    }
}

/// Turns an authored row's links into literal colours and `tokenLinks`.
pub(crate) fn links_to_wire(layer: &mut Layer, design_system: &DesignSystem) {
    let mut listed = read_token_links(layer);
    for field in Field::colors() {
        let Some(link) = link_of(layer, field) else { continue };
        let literal = design_system.literal(layer, field);
        let status =
            if design_system.color(link.token).is_some() { "linked" } else { "unresolved" };
        let value = if link.custom.is_some() { link.fallback } else { &literal };
        let mut entry = json!({ "ref": link.token, "status": status, "value": value });
        if link.custom.is_some() {
            entry["custom"] = true.into();
        }
        listed.insert(field.name().to_owned(), entry);
        layer.set(field, literal.as_str());
    }
    write_token_links(layer, listed);
}

/// Moves the colour links in a row's `tokenLinks` into their fields. Other editors' entries stay there.
pub(crate) fn links_from_wire(layer: &mut Layer) {
    let mut listed = read_token_links(layer);
    let count = listed.len();
    for field in Field::colors() {
        let Some(entry) = listed.get(field.name()) else { continue };
        let Some(token) = entry["ref"].as_str().filter(|it| TokenLink::is_token(it)) else {
            continue;
        };
        let value = entry["value"].as_str().unwrap_or_default();
        let written = layer.get(field).and_then(Value::as_text).unwrap_or(value);
        let fallback = color::parse(value).map(|it| it.to_hex()).unwrap_or_default();
        let link = match TokenLink::parse(written) {
            Some(link) if link.fallback.is_empty() => TokenLink { fallback: &fallback, ..link },
            Some(link) => link,
            None => {
                let custom = (entry["custom"] == true || written != value).then_some(written);
                TokenLink { token, fallback: &fallback, custom }
            }
        };
        layer.set(field, Value::from(link));
        listed.shift_remove(field.name());
    }
    if listed.len() < count {
        write_token_links(layer, listed);
    }
}

/// Whether two values of a field were authored alike.
pub(crate) fn mean_the_same(field: Field, a: Option<&Value>, b: Option<&Value>) -> bool {
    fn link(value: Option<&Value>) -> Option<TokenLink<'_>> {
        TokenLink::parse(value?.as_text()?)
    }
    a == b || (field.is_color() && link(a).zip(link(b)).is_some_and(|(a, b)| a.means_the_same(b)))
}

fn read_token_links(layer: &Layer) -> Object {
    let json = layer.reference(Field::TokenLinks);
    json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

fn write_token_links(layer: &mut Layer, links: Object) {
    let json = (!links.is_empty()).then(|| Json::Object(links).to_string());
    layer.assign(Field::TokenLinks, json.as_deref().map(Into::into));
}
