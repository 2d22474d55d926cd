//! The six ways to write a colour, and its modifiers.

use easel_document::notation::color::{self, Rgba};
use oxml_core::units::{Angle, Percent1000};
use oxml_drawing::color::{ColorTransform, RgbColor, apply_color_transforms};

use super::{style::Style, xml::Element};

const KINDS: [&str; 6] = ["srgbClr", "schemeClr", "sysClr", "prstClr", "scrgbClr", "hslClr"];

impl Style<'_> {
    /// The colour that `parent` holds.
    pub fn color(self, parent: &Element) -> Option<Rgba> {
        self.color_of(parent.one_of(&KINDS)?)
    }

    /// The colour that an element such as `schemeClr` states.
    pub fn color_of(self, element: &Element) -> Option<Rgba> {
        let base = match (element.name(), element.attr("val")) {
            ("schemeClr", Some("phClr")) => self.reference_color,
            ("schemeClr", Some(name)) => self.scheme_color(name),
            _ => literal(element),
        };
        Some(modified(base?, element))
    }

    /// By a name such as `tx1` or `accent2`, through the colour map.
    pub fn scheme_color(self, name: &str) -> Option<Rgba> {
        let slot = self.color_map.and_then(|map| map.attr(name)).unwrap_or(match name {
            "tx1" => "dk1",
            "bg1" => "lt1",
            "tx2" => "dk2",
            "bg2" => "lt2",
            _ => name,
        });
        let element = self.scheme("clrScheme")?.child(slot)?.one_of(&KINDS)?;
        Some(modified(literal(element)?, element))
    }
}

fn literal(element: &Element) -> Option<Rgba> {
    use ColorTransform::*;
    let hex = |name| color::parse(&format!("#{}", element.attr(name)?.trim()));
    let share = |name| percent(element, name);
    match element.name() {
        "srgbClr" => hex("val"),
        "sysClr" => hex("lastClr").or(Some(match element.attr("val")? {
            "window" | "highlightText" | "menu" | "btnFace" | "btnHighlight" => Rgba::WHITE,
            _ => Rgba::BLACK,
        })),
        "prstClr" => preset(element.attr("val")?),
        "scrgbClr" => {
            Some(transformed(Rgba::BLACK, &[Red(share("r")), Green(share("g")), Blue(share("b"))]))
        }
        "hslClr" => Some(transformed(
            Rgba::opaque(255, 0, 0),
            &[Hue(angle(element, "hue")), Saturation(share("sat")), Luminance(share("lum"))],
        )),
        _ => None,
    }
}

/// The names are those of CSS, some of them shortened.
fn preset(name: &str) -> Option<Rgba> {
    let lengthened = |(short, long): (&str, &str)| {
        color::parse(&format!("{long}{}", name.strip_prefix(short)?).to_lowercase())
    };
    [("", ""), ("dk", "dark"), ("lt", "light"), ("med", "medium")].into_iter().find_map(lengthened)
}

fn modified(base: Rgba, element: &Element) -> Rgba {
    // The library's own alpha would take the hue from a clear colour, which a gradient needs.
    let opacity = element.children().fold(base.opacity(), |opacity, modifier| {
        let value = modifier.fraction("val").unwrap_or(1.0);
        match modifier.name() {
            "alpha" => value,
            "alphaMod" => opacity * value,
            "alphaOff" => opacity + value,
            _ => opacity,
        }
    });
    let transforms: Vec<_> = element.children().filter_map(transform).collect();
    transformed(base, &transforms).faded(opacity.clamp(0.0, 1.0))
}

fn transformed(base: Rgba, transforms: &[ColorTransform]) -> Rgba {
    let color = apply_color_transforms(RgbColor::new(base.r, base.g, base.b), transforms);
    Rgba::opaque(color.red, color.green, color.blue)
}

fn transform(modifier: &Element) -> Option<ColorTransform> {
    use ColorTransform::*;
    let value = percent(modifier, "val");
    Some(match modifier.name() {
        "tint" => Tint(value),
        "shade" => Shade(value),
        "comp" => Complement,
        "inv" => Inverse,
        "gray" => Gray,
        "hue" => Hue(angle(modifier, "val")),
        "hueOff" => HueOffset(angle(modifier, "val")),
        "hueMod" => HueModulation(value),
        "sat" => Saturation(value),
        "satOff" => SaturationOffset(value),
        "satMod" => SaturationModulation(value),
        "lum" => Luminance(value),
        "lumOff" => LuminanceOffset(value),
        "lumMod" => LuminanceModulation(value),
        "red" => Red(value),
        "redOff" => RedOffset(value),
        "redMod" => RedModulation(value),
        "green" => Green(value),
        "greenOff" => GreenOffset(value),
        "greenMod" => GreenModulation(value),
        "blue" => Blue(value),
        "blueOff" => BlueOffset(value),
        "blueMod" => BlueModulation(value),
        "gamma" => Gamma,
        "invGamma" => InverseGamma,
        _ => return None,
    })
}

fn percent(element: &Element, name: &str) -> Percent1000 {
    Percent1000((element.fraction(name).unwrap_or(0.0) * 100_000.0).round() as i32)
}

fn angle(element: &Element, name: &str) -> Angle {
    Angle(element.number(name).unwrap_or(0.0) as i32)
}
