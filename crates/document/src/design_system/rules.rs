//! House rules. `$style` follows the two kinds that it can; the rest reach agents as prose in the brief.

use super::{DesignSystem, TextStyle};
use crate::{
    Field, Refusal, Value,
    keys::{self, Keys, Object},
    refusal::At,
};
use serde::Serialize;
use serde_json::Value as Json;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct HouseRule {
    id: String,
    kind: String,
    label: String,
    requirement: String,
    parameters: Object,
    #[serde(skip)]
    effect: Effect,
}

#[derive(Debug, Clone, PartialEq)]
enum Effect {
    Weights { target: String, weights: Vec<f64> },
    Align { align: Json, exempt_roles: Vec<String> },
    Advice,
}

impl HouseRule {
    pub fn read(json: Json) -> Result<HouseRule, Refusal> {
        let mut rule = Keys::new(json, &["id", "kind", "label", "requirement", "parameters"])?;
        let id = rule.required("id", keys::string)?;
        let kind = rule.optional("kind", keys::string)?.unwrap_or_else(|| "advice".to_owned());
        let parameters = rule.optional("parameters", keys::object)?.unwrap_or_default();
        Ok(HouseRule {
            effect: Effect::read(&kind, parameters.clone().into()).at("parameters")?,
            label: rule.optional("label", keys::string)?.unwrap_or_else(|| id.clone()),
            requirement: rule.optional("requirement", keys::string)?.unwrap_or_default(),
            id,
            kind,
            parameters,
        })
    }
}

impl Effect {
    fn read(kind: &str, parameters: Json) -> Result<Effect, Refusal> {
        let value_of = |field: Field, json| {
            Ok(field.normalize(json)?.map_or(Json::Null, |value| value.to_json()))
        };
        match kind {
            "text-weight" => {
                let mut parameters = Keys::new(parameters, &["target", "weights"])?;
                let weight = |json| value_of(Field::Weight, json).and_then(keys::number);
                Ok(Effect::Weights {
                    target: parameters
                        .optional("target", keys::string)?
                        .unwrap_or_else(|| "all".to_owned()),
                    weights: parameters.required("weights", |list| keys::each(list, weight))?,
                })
            }
            "text-align" => {
                let mut parameters = Keys::new(parameters, &["align", "exemptRoles"])?;
                Ok(Effect::Align {
                    align: parameters.required("align", |json| value_of(Field::Align, json))?,
                    exempt_roles: parameters
                        .optional("exemptRoles", |list| keys::each(list, keys::string))?
                        .unwrap_or_default(),
                })
            }
            _ => Ok(Effect::Advice),
        }
    }
}

impl DesignSystem {
    /// Follows the rules for a text on an artboard of this height, which may have a size of its own.
    pub(crate) fn fit_to_rules(
        &self,
        style: &mut TextStyle,
        own_size: Option<&Value>,
        height: f64,
    ) {
        let size = own_size.and_then(Value::as_number).or(style.fields["fontSize"].as_f64());
        let is_large = size.unwrap_or_default() >= height * 0.05;
        self.follow_house_rules(&mut style.fields, &style.roles, is_large);
    }

    /// Bends a style's weight and alignment to the rules. A headline is a title, or any text that `is_large`.
    pub(super) fn follow_house_rules(&self, fields: &mut Object, roles: &[String], is_large: bool) {
        let is_headline = is_large || roles.iter().any(|role| role == "title");
        for rule in &self.house_rules {
            match &rule.effect {
                Effect::Weights { target, weights } => {
                    let applies = match target.as_str() {
                        "all" => true,
                        "headline" => is_headline,
                        "body" => !is_headline,
                        _ => roles.contains(target),
                    };
                    let current = keys::number(fields["weight"].clone()).unwrap_or_default();
                    let nearest = weights
                        .iter()
                        .min_by(|a, b| (*a - current).abs().total_cmp(&(*b - current).abs()));
                    if let Some(weight) = nearest.filter(|_| applies) {
                        fields["weight"] = weight.to_string().into();
                    }
                }
                Effect::Align { align, exempt_roles }
                    if !roles.iter().any(|role| exempt_roles.contains(role)) =>
                {
                    fields["align"] = align.clone();
                }
                _ => {}
            }
        }
    }
}
