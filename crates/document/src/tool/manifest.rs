//! What a tool declares about itself.

use crate::{
    Refusal, keys,
    refusal::{At, quoted},
};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::HashSet;

/// Query keys that a link uses for itself.
pub(super) const RESERVED_KEYS: [&str; 12] =
    ["format", "export", "w", "h", "width", "height", "unit", "dpi", "template", "s", "z", "zx"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Manifest {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub version: String,
    pub engine_version: String,
    pub status: String,
    pub render: Render,
    pub inputs: Vec<Input>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Render {
    pub width: u32,
    pub height: u32,
    pub formats: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InputType {
    #[default]
    Text,
    Longtext,
    Url,
    Date,
    Time,
    DatetimeLocal,
    Number,
    Boolean,
    Select,
    Color,
    Asset,
    Vector,
    Table,
    Blocks,
    File,
}

/// An input, or one of the `fields` of a vector or of blocks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Input {
    pub id: String,
    #[serde(default)]
    pub r#type: InputType,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Json>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub required: bool,
    /// The form shows the input while each named input has the given value, or one of the listed ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show_if: Option<keys::Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url_key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    /// The most rows of a table, or the most blocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_items: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<SelectOption>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Input>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SelectOption {
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl Manifest {
    pub(super) fn read(json: Json) -> Result<Manifest, Refusal> {
        let mut manifest: Manifest = keys::typed(json)?;
        let is_slug =
            manifest.id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        if !is_slug || !(1..=64).contains(&manifest.id.len()) {
            return Err(Refusal::invalid(
                "a tool's id is 1 to 64 lowercase letters, digits and hyphens",
            )
            .at("id"));
        }
        settle(&mut manifest.inputs, true).at("inputs")?;
        Ok(manifest)
    }
}

impl Input {
    pub(super) fn link_key(&self) -> &str {
        self.url_key.as_deref().unwrap_or(&self.id)
    }
}

fn settle(inputs: &mut [Input], is_top: bool) -> Result<(), Refusal> {
    let mut taken = HashSet::new();
    for (index, input) in inputs.iter_mut().enumerate() {
        let is_name = input.id.starts_with(|first: char| first.is_ascii_alphabetic())
            && input.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let names = HashSet::from([input.id.clone(), input.link_key().to_owned()]);
        let fault = match input.r#type {
            _ if !is_name => Some("an id is a letter, then letters, digits and _"),
            _ if !names.into_iter().all(|name| taken.insert(name)) => {
                Some("its id or urlKey is already in use")
            }
            _ if is_top && RESERVED_KEYS.contains(&input.link_key()) => {
                Some("links reserve that name; give it another urlKey")
            }
            _ if input
                .pattern
                .as_deref()
                .is_some_and(|pattern| regex::Regex::new(pattern).is_err()) =>
            {
                Some("its pattern is not a regular expression")
            }
            InputType::Select if input.options.is_empty() => Some("a select needs options"),
            InputType::Vector if input.fields.is_empty() => Some("a vector needs fields"),
            InputType::Vector
            | InputType::Blocks
            | InputType::Table
            | InputType::File
            | InputType::Asset
                if !is_top =>
            {
                Some("a field holds a single value")
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(Refusal::invalid(format!("input {}: {fault}", quoted(&input.id))).at(index));
        }
        if input.r#type == InputType::Vector {
            input.fields.iter_mut().for_each(|field| field.r#type = InputType::Number);
        }
        settle(&mut input.fields, false).at("fields").at(index)?;
    }
    Ok(())
}
