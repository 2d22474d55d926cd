//! Text styles: eight built in, which a project and then a document may override or add to.

use super::DesignSystem;
use crate::{
    Document, Field, Refusal,
    keys::{self, Object},
    model::{own_styles, value::json_number},
    refusal::{At, quoted},
};
use easel_error::Code;
use serde_json::{Value as Json, json};
use std::borrow::Cow;

/// Id, size at a width of 1280, weight, line height, colour slot.
const BUILT_IN: [(&str, f64, &str, f64, &str); 8] = [
    ("title", 37.0, "700", 1.1, "text"),
    ("subtitle", 27.0, "400", 1.25, "muted"),
    ("body", 24.0, "400", 1.35, "text"),
    ("caption", 20.0, "400", 1.3, "muted"),
    ("label", 22.0, "700", 1.2, "text"),
    ("quote", 40.0, "400", 1.2, "text"),
    ("number", 50.0, "700", 1.0, "text"),
    ("attribution", 21.0, "700", 1.3, "muted"),
];
/// The layer fields that a style can give. Its other key is `basedOn`.
pub(crate) const STYLE_FIELDS: [Field; 10] = [
    Field::FontSize,
    Field::Weight,
    Field::LineHeight,
    Field::Tracking,
    Field::Font,
    Field::Align,
    Field::Valign,
    Field::Pad,
    Field::Fg,
    Field::Italic,
];
const MAX_STYLES: usize = 100;

/// A style with its whole `basedOn` chain applied.
#[derive(Clone)]
pub(crate) struct TextStyle {
    /// Row fields. `fg` is there only if a style names it.
    pub fields: Object,
    pub slot: &'static str,
    /// The ids along the chain, which house rules refer to.
    pub roles: Vec<String>,
}

impl TextStyle {
    fn plain() -> TextStyle {
        let fields = json!({
            "fontSize": 24, "weight": "400", "lineHeight": 1.2, "font": "sans", "align": "left", "valign": "top", "pad": 0,
        });
        TextStyle {
            fields: keys::object(fields).unwrap_or_default(),
            slot: "text",
            roles: Vec::new(),
        }
    }
}

/// The styles that can be used in one place.
pub(crate) struct TextStyles<'a> {
    design_system: &'a DesignSystem,
    definitions: Cow<'a, Object>,
}

impl DesignSystem {
    pub(super) fn project_styles(&self) -> TextStyles<'_> {
        TextStyles { design_system: self, definitions: Cow::Borrowed(&self.text_styles) }
    }

    /// One whose colour names an unknown token counts, though it cannot be used.
    pub fn has_style(&self, id: &str, document: &Document) -> bool {
        let fault = || self.styles_in(document).unscaled(id, &[]).err();
        TextStyles::is_built_in(id) || fault().is_none_or(|it| it.code == Code::UnknownToken)
    }

    /// The project's styles with the document's own keys over them.
    pub(crate) fn styles_in(&self, document: &Document) -> TextStyles<'_> {
        let mut styles = self.project_styles();
        for (id, mut own) in document.own_styles() {
            if let Some(size) = own["fontSize"].as_f64() {
                let size = size * self.reference_width / own_styles::REFERENCE_WIDTH;
                own["fontSize"] = size.clamp(4.0, 10_000.0).into();
            }
            let definition = styles.definitions.to_mut().entry(id).or_insert(Json::Null);
            let both = [definition.take(), own].map(|it| keys::object(it).unwrap_or_default());
            *definition = both.into_iter().flatten().collect();
        }
        styles
    }
}

impl TextStyles<'_> {
    /// Whether every project has a style of this id.
    pub fn is_built_in(id: &str) -> bool {
        BUILT_IN.iter().any(|style| style.0 == id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        let is_own = |id: &&str| !Self::is_built_in(id);
        BUILT_IN
            .iter()
            .map(|style| style.0)
            .chain(self.definitions.keys().map(String::as_str).filter(is_own))
    }

    /// A named style, sized for an artboard of this width.
    pub fn named(&self, id: &str, width: f64) -> Result<TextStyle, Refusal> {
        let mut style = self.unscaled(id, &[])?;
        let scale = width / self.design_system.reference_width;
        let size = style.fields["fontSize"].as_f64().unwrap_or_default();
        style.fields["fontSize"] = json_number((size * scale).round().clamp(4.0, 10_000.0));
        Ok(style)
    }

    /// A style written in the edit. Its own `fontSize` is taken as it is.
    pub fn inline(&self, definition: Object, width: f64) -> Result<TextStyle, Refusal> {
        let base =
            based_on(&definition)?.map(|id| self.named(&id, width)).transpose().at("basedOn")?;
        self.overlay(base.unwrap_or_else(TextStyle::plain), &definition)
    }

    pub fn check_count(count: usize) -> Result<(), Refusal> {
        let message = || format!("there can be at most {MAX_STYLES} text styles");
        if count <= MAX_STYLES { Ok(()) } else { Err(Refusal::new(Code::TooLarge, message())) }
    }

    pub fn check_key(key: &str) -> Result<(), Refusal> {
        let known = || STYLE_FIELDS.map(Field::name).into_iter().chain(["basedOn"]);
        let unknown = || Refusal::unknown(Code::UnknownKey, "style key", key, known()).at(key);
        if known().any(|it| it == key) { Ok(()) } else { Err(unknown()) }
    }

    /// Refuses the faults that `old` did not have. A project may have dropped what a document's style builds on.
    pub fn check_since(&self, old: &Self) -> Result<(), Refusal> {
        let is_new = |id: &&String| old.definitions.get(*id) != self.definitions.get(*id);
        let is_checked = |id: &&String| is_new(id) || old.unscaled(id, &[]).is_ok();
        Self::check_count(self.definitions.len())?;
        self.definitions
            .keys()
            .filter(is_checked)
            .try_for_each(|id| self.unscaled(id, &[]).map(drop))
    }

    pub fn check(&self) -> Result<(), Refusal> {
        Self::check_count(self.definitions.len())?;
        // Each by itself first, so that a fault is reported in the style that has it.
        for (id, definition) in self.definitions.iter() {
            keys::object(definition.clone())
                .and_then(|style| self.overlay(TextStyle::plain(), &style))
                .at(id)?;
        }
        self.definitions
            .keys()
            .try_for_each(|id| self.unscaled(id, &[]).map(drop).at("basedOn").at(id))
    }

    fn unscaled(&self, id: &str, derived: &[&str]) -> Result<TextStyle, Refusal> {
        if derived.contains(&id) {
            return Err(Refusal::new(
                Code::StyleCycle,
                format!("style {} is based on itself", quoted(id)),
            ));
        }
        let built_in = BUILT_IN.iter().find(|style| style.0 == id);
        if built_in.is_none() && !self.definitions.contains_key(id) {
            return Err(Refusal::unknown(Code::UnknownStyle, "style", id, self.ids()));
        }
        let own =
            self.definitions.get(id).cloned().map(keys::object).transpose()?.unwrap_or_default();
        let mut style = match (based_on(&own)?, built_in) {
            (Some(base), _) => self.unscaled(&base, &[derived, &[id]].concat())?,
            (None, Some(&(_, size, weight, line_height, slot))) => {
                let mut style = TextStyle { slot, ..TextStyle::plain() };
                style.fields["fontSize"] =
                    (size * self.design_system.reference_width / 1280.0).into();
                style.fields["weight"] = weight.into();
                style.fields["lineHeight"] = json_number(line_height);
                style
            }
            (None, None) => TextStyle::plain(),
        };
        style.roles.push(id.to_owned());
        self.overlay(style, &own)
    }

    fn overlay(&self, mut style: TextStyle, definition: &Object) -> Result<TextStyle, Refusal> {
        for (key, json) in definition {
            match key.as_str() {
                "basedOn" => {}
                _ if STYLE_FIELDS.iter().any(|field| field.name() == key) => {
                    let Some(value) = Field::named(key)?.normalize(json.clone()).at(key)? else {
                        continue;
                    };
                    if let Some(color) = value.as_text().filter(|_| key == "fg") {
                        self.design_system.require_color(color).at(key)?;
                    }
                    style.fields.insert(key.clone(), value.to_json());
                }
                _ => Self::check_key(key)?,
            }
        }
        Ok(style)
    }
}

fn based_on(definition: &Object) -> Result<Option<String>, Refusal> {
    definition
        .get("basedOn")
        .filter(|id| !Json::is_null(id))
        .cloned()
        .map(keys::string)
        .transpose()
        .at("basedOn")
}
