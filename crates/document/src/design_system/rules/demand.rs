//! What each kind of house rule asks for, read from its parameters.

use crate::{
    DesignSystem, Field, Layer, Refusal,
    keys::{self, Keys},
    notation::{
        color::{self, Rgba},
        markup::Align,
    },
    refusal::quoted,
};
use easel_error::Code;
use serde_json::Value as Json;

const MAX_LISTED: usize = 100;
const KINDS: [&str; 7] = [
    "text-align",
    "text-weight",
    "text-font",
    "color-palette",
    "text-size",
    "safe-margin",
    "required-layer",
];

/// Lengths hold for an artboard as wide as the design system's `referenceWidth`.
#[derive(Debug, Clone, PartialEq)]
pub enum Demand {
    Align {
        align: Align,
        exempt_roles: Vec<String>,
    },
    Weights {
        target: Target,
        weights: Vec<u16>,
    },
    Fonts {
        target: Target,
        fonts: Vec<String>,
    },
    /// Only the tokens' colours, and these.
    Palette {
        allow: Vec<Rgba>,
    },
    TextSize {
        min: f64,
        exempt_roles: Vec<String>,
    },
    Margin {
        margin: f64,
        exempt_roles: Vec<String>,
    },
    Layer(RequiredLayer),
}

/// The texts that a rule is for.
#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    All,
    Headline,
    Body,
    Role(String),
}

/// How the layer that every slide must show is known.
#[derive(Debug, Clone, PartialEq)]
pub enum RequiredLayer {
    Role(String),
    Name(String),
    /// By showing any of these brand assets, such as a logo's light and dark forms.
    Assets(Vec<String>),
}

impl Demand {
    /// Any word may be a kind, but one that is spelt nearly as a checked kind and has its parameters is a typo.
    pub(super) fn check_spelling(kind: &str, parameters: &Json) -> Result<(), Refusal> {
        let is_meant = |known: &&str| {
            kind.len().abs_diff(known.len()) <= 2
                && strsim::osa_distance(&kind.to_lowercase(), known) <= 2
                && Self::read(known, parameters.clone()).is_ok()
        };
        let meant = KINDS.into_iter().find(is_meant).filter(|_| !KINDS.contains(&kind));
        meant.map_or(Ok(()), |meant| {
            let message = format!("unknown kind {}; did you mean {}?", quoted(kind), quoted(meant));
            Err(Refusal::new(Code::InvalidValue, message))
        })
    }

    /// `None` for a kind that is only read by agents.
    pub(super) fn read(kind: &str, parameters: Json) -> Result<Option<Demand>, Refusal> {
        let open = |known| Keys::new(parameters, known);
        Ok(Some(match kind {
            "text-align" => {
                let mut keys = open(&["align", "exemptRoles"])?;
                let align = keys.required("align", align)?;
                Demand::Align { align, exempt_roles: exempt_roles(&mut keys)? }
            }
            "text-weight" => {
                let mut keys = open(&["target", "weights"])?;
                let weights = keys.required("weights", |list| choices(list, weight))?;
                Demand::Weights { target: Target::read(&mut keys)?, weights }
            }
            "text-font" => {
                let mut keys = open(&["target", "fonts"])?;
                let fonts = keys.required("fonts", |list| choices(list, name))?;
                Demand::Fonts { target: Target::read(&mut keys)?, fonts }
            }
            "color-palette" => {
                let allow = |list| at_most(keys::each(list, literal_color)?);
                Demand::Palette {
                    allow: open(&["allow"])?.optional("allow", allow)?.unwrap_or_default(),
                }
            }
            "text-size" => {
                let mut keys = open(&["min", "exemptRoles"])?;
                let min = keys.required("min", length)?;
                Demand::TextSize { min, exempt_roles: exempt_roles(&mut keys)? }
            }
            "safe-margin" => {
                let mut keys = open(&["margin", "exemptRoles"])?;
                let margin = keys.required("margin", length)?;
                Demand::Margin { margin, exempt_roles: exempt_roles(&mut keys)? }
            }
            "required-layer" => {
                Demand::Layer(RequiredLayer::read(open(&["role", "name", "assets"])?)?)
            }
            _ => return Ok(None),
        }))
    }
}

impl Target {
    fn read(keys: &mut Keys) -> Result<Target, Refusal> {
        Ok(match keys.optional("target", keys::string)?.as_deref() {
            None | Some("all") => Target::All,
            Some("headline") => Target::Headline,
            Some("body") => Target::Body,
            Some(role) => Target::Role(role.to_owned()),
        })
    }

    /// A headline is a title, or any text that `is_large`.
    pub fn covers(&self, roles: &[String], is_large: bool) -> bool {
        let is_headline = is_large || roles.iter().any(|role| role == "title");
        match self {
            Target::All => true,
            Target::Headline => is_headline,
            Target::Body => !is_headline,
            Target::Role(role) => roles.contains(role),
        }
    }
}

impl RequiredLayer {
    fn read(mut keys: Keys) -> Result<RequiredLayer, Refusal> {
        let assets = keys.optional("assets", |list| choices(list, name))?;
        match (keys.optional("role", name)?, keys.optional("name", name)?, assets) {
            (Some(role), None, None) => Ok(Self::Role(role)),
            (None, Some(name), None) => Ok(Self::Name(name)),
            (None, None, Some(assets)) => Ok(Self::Assets(assets)),
            _ => Err(Refusal::invalid("give exactly one of \"role\", \"name\" and \"assets\"")),
        }
    }

    pub fn matches(&self, layer: &Layer, design_system: &DesignSystem) -> bool {
        match self {
            Self::Role(role) => layer.text(Field::Role) == role,
            Self::Name(name) => {
                layer.text(Field::Name).trim().to_lowercase() == name.to_lowercase()
            }
            Self::Assets(ids) => layer.image().is_some_and(|image| {
                design_system.asset_of(&image).is_some_and(|asset| ids.contains(&asset.id))
            }),
        }
    }
}

fn exempt_roles(keys: &mut Keys) -> Result<Vec<String>, Refusal> {
    Ok(keys.optional("exemptRoles", |list| keys::each(list, keys::string))?.unwrap_or_default())
}

fn choices<T>(list: Json, read: fn(Json) -> Result<T, Refusal>) -> Result<Vec<T>, Refusal> {
    let choices = at_most(keys::each(list, read)?)?;
    if choices.is_empty() { Err(Refusal::invalid("list at least one")) } else { Ok(choices) }
}

fn at_most<T>(list: Vec<T>) -> Result<Vec<T>, Refusal> {
    let too_many = || Refusal::new(Code::TooLarge, format!("list at most {MAX_LISTED}"));
    if list.len() > MAX_LISTED { Err(too_many()) } else { Ok(list) }
}

/// A choice as the layers' field takes it.
fn choice(field: Field, json: Json) -> Result<String, Refusal> {
    keys::text(field.normalize(json)?.map_or(Json::Null, |value| value.to_json()))
}

fn align(json: Json) -> Result<Align, Refusal> {
    Align::from_name(&choice(Field::Align, json)?)
        .ok_or_else(|| Refusal::invalid("use left, center, right or justify"))
}

fn weight(json: Json) -> Result<u16, Refusal> {
    choice(Field::Weight, json)?.parse().map_err(|_| Refusal::invalid("use 100 to 900"))
}

fn name(json: Json) -> Result<String, Refusal> {
    let name = keys::string(json)?.trim().to_owned();
    if name.is_empty() { Err(Refusal::invalid("this cannot be empty")) } else { Ok(name) }
}

fn length(json: Json) -> Result<f64, Refusal> {
    Some(keys::number(json)?)
        .filter(|pixels| (1.0..=1000.0).contains(pixels))
        .ok_or_else(|| Refusal::new(Code::OutOfRange, "this must be from 1 to 1000 pixels"))
}

fn literal_color(json: Json) -> Result<Rgba, Refusal> {
    let text = keys::string(json)?;
    color::parse(&text).ok_or_else(|| {
        let advice = "use hex such as #1a2b3c, rgb(), hsl() or a CSS name";
        Refusal::new(Code::InvalidColor, format!("{} is not a colour; {advice}", quoted(&text)))
    })
}
