//! House rules. Agents read them all, the renderer checks the kinds that it knows, and text styles follow two of those.

mod demand;

pub use demand::{Demand, RequiredLayer, Target};

use super::{DesignSystem, TextStyle};
use crate::{
    Document, Field, Layer, Refusal, Value,
    keys::{self, Keys, Object},
    notation::color::Rgba,
    refusal::{At, quoted},
};
use easel_error::Code;
use serde::Serialize;
use serde_json::Value as Json;

const MAX_RULES: usize = 100;
/// A text of this share of its artboard's height is a headline.
const HEADLINE_SHARE: f64 = 0.05;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct HouseRule {
    id: String,
    kind: String,
    label: String,
    requirement: String,
    parameters: Object,
    /// A stored rule may be older than its kind's meaning, and have other parameters. It is then only read.
    #[serde(skip)]
    demand: Result<Option<Demand>, Refusal>,
}

impl HouseRule {
    pub(super) fn read(json: Json) -> Result<HouseRule, Refusal> {
        let mut rule = Keys::new(json, &["id", "kind", "label", "requirement", "parameters"])?;
        let id = rule.required("id", keys::string)?;
        let kind = rule.optional("kind", keys::string)?.unwrap_or_else(|| "advice".to_owned());
        let parameters = rule.optional("parameters", keys::object)?.unwrap_or_default();
        let given = Json::from(parameters.clone());
        Ok(HouseRule {
            demand: Demand::check_spelling(&kind, &given)
                .at("kind")
                .and_then(|()| Demand::read(&kind, given).at("parameters")),
            label: rule.optional("label", keys::string)?.unwrap_or_else(|| id.clone()),
            requirement: rule.optional("requirement", keys::string)?.unwrap_or_default(),
            id,
            kind,
            parameters,
        })
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its label in quotes, and cut if it is long.
    pub fn quoted_label(&self) -> String {
        quoted(&self.label)
    }
}

impl DesignSystem {
    /// Refuses the faults in the rules that `stored`, which this is to replace, does not have already.
    pub fn check_rules(&self, stored: &DesignSystem) -> Result<(), Refusal> {
        if self.house_rules.len() > MAX_RULES.max(stored.house_rules.len()) {
            let message = format!("there can be at most {MAX_RULES} house rules");
            return Err(Refusal::new(Code::TooLarge, message).at("houseRules"));
        }
        for (index, rule) in self.house_rules.iter().enumerate() {
            if let Err(fault) = &rule.demand
                && !stored.house_rules.contains(rule)
            {
                return Err(fault.clone().at(index).at("houseRules"));
            }
        }
        Ok(())
    }

    /// Refuses a rule that `stored` does not have, if it names a brand asset other than these.
    pub fn check_rule_assets(&self, stored: &DesignSystem, known: &[&str]) -> Result<(), Refusal> {
        for (index, rule) in self.house_rules.iter().enumerate() {
            if let Ok(Some(Demand::Layer(RequiredLayer::Assets(ids)))) = &rule.demand
                && !stored.house_rules.contains(rule)
                && let Some(at) = ids.iter().position(|id| !known.contains(&id.as_str()))
            {
                let known = known.iter().copied();
                let refusal = Refusal::unknown(Code::InvalidValue, "brand asset", &ids[at], known);
                return Err(refusal.below(&format!("/houseRules/{index}/parameters/assets/{at}")));
            }
        }
        Ok(())
    }

    /// The rules that can be checked, each with what it asks for. Nobody could follow one whose assets have all gone.
    pub fn demands(&self) -> impl Iterator<Item = (&HouseRule, &Demand)> {
        let rules = self.house_rules.iter();
        let demands = rules.filter_map(|rule| Some((rule, rule.demand.as_ref().ok()?.as_ref()?)));
        demands.filter(|(_, demand)| match demand {
            Demand::Layer(RequiredLayer::Assets(ids)) => {
                self.assets().iter().any(|asset| ids.contains(&asset.id))
            }
            _ => true,
        })
    }

    /// Each colour token of the active theme, by its path.
    pub fn color_tokens(&self) -> impl Iterator<Item = (&str, Rgba)> {
        self.themes[0].colors.iter().map(|(path, color)| (path.as_str(), *color))
    }

    /// The ids of a style and of those that it builds on, or why it cannot be used in this document.
    pub fn style_roles(&self, id: &str, document: &Document) -> Result<Vec<String>, Refusal> {
        Ok(self.styles_in(document).named(id, self.reference_width)?.roles)
    }

    /// How many times longer than they are stated a rule's lengths are for this layer.
    pub fn rule_scale(&self, layer: &Layer, document: &Document) -> f64 {
        document.style_space(layer)[0] / self.reference_width
    }

    /// The allowed weight that is nearest to this one. Of two as near, the one that is listed first.
    pub fn allowed_weight(&self, weight: u16, roles: &[String], is_large: bool) -> u16 {
        self.demands().fold(weight, |weight, (_, demand)| match demand {
            Demand::Weights { target, weights } if target.covers(roles, is_large) => {
                weights.iter().copied().min_by_key(|it| it.abs_diff(weight)).unwrap_or(weight)
            }
            _ => weight,
        })
    }

    /// Follows the rules for a text on an artboard of this height, which may have a size of its own.
    pub(crate) fn fit_to_rules(
        &self,
        style: &mut TextStyle,
        own_size: Option<&Value>,
        height: f64,
    ) {
        let size = own_size.and_then(Value::as_number).or(style.fields["fontSize"].as_f64());
        let is_large = size.unwrap_or_default() >= height * HEADLINE_SHARE;
        self.follow_house_rules(&mut style.fields, &style.roles, is_large);
    }

    /// Bends a style's weight and alignment to the rules.
    pub(super) fn follow_house_rules(&self, fields: &mut Object, roles: &[String], is_large: bool) {
        if let Some(weight) = fields["weight"].as_str().and_then(|it| it.parse().ok()) {
            fields["weight"] = self.allowed_weight(weight, roles, is_large).to_string().into();
        }
        for (_, demand) in self.demands() {
            if let Demand::Align { align, exempt_roles } = demand
                && !roles.iter().any(|role| exempt_roles.contains(role))
            {
                fields["align"] = align.name().into();
            }
        }
    }
}

impl Document {
    /// Whether a resolved layer's text is a headline by its size alone.
    pub fn is_large_text(&self, layer: &Layer) -> bool {
        layer.number(Field::FontSize) >= self.style_space(layer)[1] * HEADLINE_SHARE
    }
}
