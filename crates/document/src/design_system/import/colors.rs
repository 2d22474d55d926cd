//! A colour token's value: CSS text, a DTCG colour object, and Tokens Studio's additions.

use super::{
    gather::Token,
    values::{Outcome, Target, Values},
};
use crate::{
    notation::color::{Rgba, parse},
    refusal::quoted,
};
use color::{AlphaColor, ColorSpaceTag, DynamicColor, Flags, Srgb};
use serde_json::Value as Json;

/// The spaces of the DTCG colour module. Their components have the ranges of CSS.
const SPACES: [(&str, ColorSpaceTag); 14] = [
    ("srgb", ColorSpaceTag::Srgb),
    ("srgb-linear", ColorSpaceTag::LinearSrgb),
    ("hsl", ColorSpaceTag::Hsl),
    ("hwb", ColorSpaceTag::Hwb),
    ("lab", ColorSpaceTag::Lab),
    ("lch", ColorSpaceTag::Lch),
    ("oklab", ColorSpaceTag::Oklab),
    ("oklch", ColorSpaceTag::Oklch),
    ("display-p3", ColorSpaceTag::DisplayP3),
    ("a98-rgb", ColorSpaceTag::A98Rgb),
    ("prophoto-rgb", ColorSpaceTag::ProphotoRgb),
    ("rec2020", ColorSpaceTag::Rec2020),
    ("xyz-d65", ColorSpaceTag::XyzD65),
    ("xyz-d50", ColorSpaceTag::XyzD50),
];

fn modifier(token: Token<'_>) -> &Json {
    &token.node["$extensions"]["studio.tokens"]["modify"]
}

/// Whether the token changes the colour that its value gives.
pub(super) fn is_modified(token: Token) -> bool {
    !modifier(token).is_null() || token.node["alpha"].is_number()
}

impl<'a> Values<'a, '_> {
    pub fn color(&self, token: Token<'a>) -> Outcome<Rgba> {
        let mut color = self.color_value(token.value)?;
        // GitHub's Primer writes the alpha beside the value.
        if token.node["alpha"].is_number() {
            color = self.with_alpha(color, &token.node["alpha"])?;
        }
        match self.follow(modifier(token))? {
            Json::Null => Ok(color),
            modifier => self.modified(color, modifier),
        }
    }

    fn color_value(&self, value: &Json) -> Outcome<Rgba> {
        match self.target(value)? {
            Some(Target::Token(_, token)) => return self.color(token),
            Some(Target::Part(part)) => return self.color_value(part),
            None if value.is_object() => return self.color_object(value),
            None => {}
        }
        let text = self.text(value)?;
        let faded = || {
            let arguments = text.strip_prefix("rgba(").or(text.strip_prefix("rgb("))?;
            let (color, alpha) = arguments.strip_suffix(')')?.rsplit_once(',')?;
            Some(self.with_alpha(parse(color)?, &alpha.into()))
        };
        let fault = || Err(format!("{} is not a colour", quoted(&text)));
        parse(&text).map(Ok).or_else(faded).unwrap_or_else(fault)
    }

    /// `{colorSpace, components, alpha?, hex?}`, where `hex` is for tools that cannot show the rest.
    fn color_object(&self, value: &Json) -> Outcome<Rgba> {
        let hex = self.text(&value["hex"]).ok().and_then(|hex| parse(&hex));
        let color = match (self.components(value), hex) {
            (Ok(color), Some(hex)) if !is_in_gamut(color) => hex,
            (Ok(color), _) => color.into(),
            (Err(fault), _) => hex.ok_or(fault)?,
        };
        value.get("alpha").map_or(Ok(color), |alpha| self.with_alpha(color, alpha))
    }

    fn components(&self, value: &Json) -> Outcome<AlphaColor<Srgb>> {
        let listed = self.follow(value.get("components").unwrap_or(&value["channels"]))?;
        let Some([a, b, c]) = listed.as_array().map(Vec::as_slice) else {
            return Err("a colour needs a colorSpace and three components".to_owned());
        };
        let name = self.text(&value["colorSpace"])?.to_lowercase();
        let known = SPACES.iter().find(|(known, _)| *known == name);
        let (_, space) = known.ok_or_else(|| format!("{} is no colour space", quoted(&name)))?;
        let component = |value| match self.text(value)?.as_str() {
            "none" => Ok(0.0),
            text => (text.parse::<f32>().ok().filter(|number| number.is_finite()))
                .ok_or_else(|| format!("the component {} is not a number", quoted(text))),
        };
        let components = [component(a)?, component(b)?, component(c)?];
        let fractions = match name.as_str() {
            "hsl" | "hwb" | "lab" | "lch" | "xyz-d65" | "xyz-d50" => &[][..],
            "oklab" | "oklch" => &components[..1],
            _ => &components[..],
        };
        match fractions.iter().find(|it| !(-0.01..=1.01).contains(*it)) {
            Some(wrong) => Err(format!("the component {wrong} of {name} must be from 0 to 1")),
            None => Ok(from_space(*space, components)),
        }
    }

    fn with_alpha(&self, color: Rgba, alpha: &Json) -> Outcome<Rgba> {
        match self.number(alpha)? {
            alpha @ 0.0..=1.0 => Ok(color.with_alpha(255).faded(alpha)),
            alpha => Err(format!("the alpha {alpha} must be from 0 to 1")),
        }
    }

    /// Tokens Studio's `{type, value, space, color?}`.
    fn modified(&self, color: Rgba, modifier: &Json) -> Outcome<Rgba> {
        let kind = self.text(&modifier["type"])?;
        let amount = self.number(&modifier["value"])?.clamp(0.0, 1.0);
        if kind == "alpha" {
            return Ok(color.with_alpha(255).faded(amount));
        }
        let space = match self.text(&modifier["space"])?.as_str() {
            "srgb" => ColorSpaceTag::Srgb,
            "p3" => ColorSpaceTag::DisplayP3,
            "hsl" => ColorSpaceTag::Hsl,
            "lch" => ColorSpaceTag::Lch,
            other => return Err(format!("its modifier has the unknown space {}", quoted(other))),
        };
        let mut from = in_space(space, color);
        let [hue, saturation, _] = from;
        let (to, alpha) = match (kind.as_str(), space) {
            ("lighten", ColorSpaceTag::Hsl) => ([hue, saturation, 100.0], color.a),
            ("darken", ColorSpaceTag::Hsl) => ([hue, saturation, 0.0], color.a),
            ("lighten", ColorSpaceTag::Lch) => ([100.0, 0.0, from[2]], color.a),
            ("darken", ColorSpaceTag::Lch) => ([0.0, 0.0, from[2]], color.a),
            ("lighten", _) => ([1.0; 3], color.a),
            ("darken", _) => ([0.0; 3], color.a),
            ("mix", _) => {
                let other = self.color_value(&modifier["color"])?;
                let mut to = in_space(space, other);
                match space {
                    ColorSpaceTag::Hsl => align_hues((color, &mut from[0]), (other, &mut to[0])),
                    ColorSpaceTag::Lch => align_hues((color, &mut from[2]), (other, &mut to[2])),
                    _ => {}
                }
                (to, other.a)
            }
            _ => return Err(format!("its modifier has the unknown type {}", quoted(&kind))),
        };
        let between = |from: f32, to: f32| from + (to - from) * amount as f32;
        let mixed = from_space(space, [0, 1, 2].map(|index| between(from[index], to[index])));
        Ok(Rgba::from(mixed).with_alpha(between(color.a.into(), alpha.into()).round() as u8))
    }
}

/// A mix goes the shorter way round. A grey has no hue, and takes the other's.
fn align_hues((first, from): (Rgba, &mut f32), (second, to): (Rgba, &mut f32)) {
    let is_grey = |color: Rgba| color.r == color.g && color.g == color.b;
    match (is_grey(first), is_grey(second)) {
        (true, _) => *from = *to,
        (_, true) => *to = *from,
        _ => *to = *from + (*to - *from + 180.0).rem_euclid(360.0) - 180.0,
    }
}

fn in_space(space: ColorSpaceTag, Rgba { r, g, b, .. }: Rgba) -> [f32; 3] {
    ColorSpaceTag::Srgb.convert(space, [r, g, b].map(|it| f32::from(it) / 255.0))
}

fn from_space(cs: ColorSpaceTag, [a, b, c]: [f32; 3]) -> AlphaColor<Srgb> {
    DynamicColor { cs, flags: Flags::default(), components: [a, b, c, 1.0] }.to_alpha_color()
}

fn is_in_gamut(color: AlphaColor<Srgb>) -> bool {
    color.components.iter().all(|it| (-0.002..=1.002).contains(it))
}
