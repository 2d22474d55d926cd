//! A colour written as `{token.path}` is stored as its literal, and `tokenLinks` remembers the token.

use super::{DesignSystem, tokens::reference};
use crate::{
    Change, Document, Field, FieldType, Layer, Refusal, change::LayerChange, keys::Object,
};
use serde_json::{Value as Json, json};
use std::sync::Arc;

impl DesignSystem {
    /// Checks the colour that has just been written to `field`, and brings its link up to date.
    pub(crate) fn settle_color(
        &self,
        layer: &mut Layer,
        field: Field,
        importing: bool,
    ) -> Result<(), Refusal> {
        let before = links_of(layer);
        let mut links = before.clone();
        let written = layer.get(field).and_then(|value| value.as_text()).map(str::to_owned);
        match written.as_deref() {
            None => drop(links.shift_remove(field.name())),
            Some(token) if reference(token).is_some() => {
                let (status, value) = match self.require_color(token) {
                    Ok(color) => ("linked", color.to_hex()),
                    Err(_) if importing => {
                        let last = links.get(field.name()).and_then(|link| link["value"].as_str());
                        (
                            "unresolved",
                            last.filter(|last| self.color(last).is_some())
                                .unwrap_or_default()
                                .to_owned(),
                        )
                    }
                    Err(refusal) => return Err(refusal),
                };
                layer.set(field, value.as_str());
                links.insert(
                    field.name().to_owned(),
                    json!({ "ref": token, "status": status, "value": value }),
                );
            }
            Some("none") => {
                layer.set(field, "");
                return self.settle_color(layer, field, importing);
            }
            Some(literal) => {
                if !literal.is_empty() {
                    self.require_color(literal)?;
                }
                if let Some(link) = links
                    .get_mut(field.name())
                    .filter(|link| link.is_object() && link["value"] != literal)
                {
                    link["custom"] = true.into();
                }
            }
        }
        if links != before {
            write_links(layer, links);
        }
        Ok(())
    }

    /// The change that gives every linked colour its token's present value. A colour whose token is gone stays.
    pub fn relink(&self, document: &Document) -> Change {
        let mut relinked = document.clone();
        let mut ids = Vec::new();
        for layer in document.layers().filter_map(|layer| self.relinked(layer)) {
            ids.push(layer.id().clone());
            relinked.write(Arc::new(layer));
        }
        Change::between(document, &relinked, &ids)
    }

    /// An earlier change as it would be made today, so that a token's new value does not pass for somebody's edit.
    pub fn in_present_colors(&self, change: &Change, document: &Document) -> Change {
        let present = |layer: Layer| Arc::new(self.relinked(&layer).unwrap_or(layer));
        let rows = change.layers.iter().filter_map(|row| match (row, document.layer(row.id())) {
            (LayerChange::Add(added), _) => {
                LayerChange::between(None, Some(&present(Layer::clone(&added.0))))
            }
            (LayerChange::Remove(removed), _) => {
                LayerChange::between(Some(&present(Layer::clone(&removed.0))), None)
            }
            (LayerChange::Update { fields, order, .. }, Some(current))
                if fields.iter().any(|(field, ..)| *field == Field::TokenLinks) =>
            {
                let (mut before, mut after) = (Layer::clone(current), Layer::clone(current));
                for (field, old, new) in fields {
                    before.assign(*field, old.clone());
                    after.assign(*field, new.clone());
                }
                if let Some(keys) = order {
                    (before.order_key, after.order_key) = keys.clone();
                }
                LayerChange::between(Some(&present(before)), Some(&present(after)))
            }
            _ => Some(row.clone()),
        });
        Change { layers: rows.collect(), inputs: change.inputs.clone() }
    }

    fn relinked(&self, layer: &Layer) -> Option<Layer> {
        layer.get(Field::TokenLinks)?;
        let mut links = links_of(layer);
        let mut relinked = None;
        for (name, link) in links.iter_mut().filter(|(_, link)| link["custom"] != true) {
            let field = Field::from_name(name)
                .filter(|field| matches!(field.ty(), FieldType::Color { .. }));
            let color = link["ref"]
                .as_str()
                .and_then(|token| self.color(token))
                .map(|color| color.to_hex());
            if let Some((field, color)) = field
                .zip(color)
                .filter(|(field, color)| layer.text(*field) != color || link["value"] != *color)
            {
                relinked.get_or_insert_with(|| layer.clone()).set(field, color.as_str());
                (link["status"], link["value"]) = ("linked".into(), color.into());
            }
        }
        write_links(relinked.as_mut()?, links);
        relinked
    }
}

fn links_of(layer: &Layer) -> Object {
    layer
        .reference(Field::TokenLinks)
        .and_then(|json| serde_json::from_str(json).ok())
        .unwrap_or_default()
}

fn write_links(layer: &mut Layer, links: Object) {
    let json = (!links.is_empty()).then(|| Json::Object(links).to_string());
    layer.assign(Field::TokenLinks, json.as_deref().map(Into::into));
}
