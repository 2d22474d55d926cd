//! `kind[.space[.hue]]_angle_colour-position_…`, such as `lin_90_ff8800-0_202040-100`.

use std::fmt;

use color::{AlphaColor, ColorSpaceTag, DynamicColor, HueDirection, Srgb};

use super::color::Rgba;
use super::{NotationError, finite};

pub const MAX_STOPS: usize = 12;
/// How many straight sRGB steps stand in for one blend in another colour space.
const STEPS: u8 = 12;

const KINDS: [(&str, GradientKind); 3] =
    [("lin", GradientKind::Linear), ("rad", GradientKind::Radial), ("con", GradientKind::Conic)];
const SPACES: [(&str, ColorSpaceTag); 7] = [
    ("oklab", ColorSpaceTag::Oklab),
    ("oklch", ColorSpaceTag::Oklch),
    ("lab", ColorSpaceTag::Lab),
    ("lch", ColorSpaceTag::Lch),
    ("srgb", ColorSpaceTag::Srgb),
    ("srgb-linear", ColorSpaceTag::LinearSrgb),
    ("hsl", ColorSpaceTag::Hsl),
];
const HUES: [(&str, HueDirection); 4] = [
    ("shorter", HueDirection::Shorter),
    ("longer", HueDirection::Longer),
    ("increasing", HueDirection::Increasing),
    ("decreasing", HueDirection::Decreasing),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GradientKind {
    Linear,
    Radial,
    Conic,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stop {
    pub color: Rgba,
    /// From 0 to 100, never less than that of the stop before.
    pub position: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Gradient {
    pub kind: GradientKind,
    /// Degrees clockwise from "to top", as in CSS.
    pub angle: f64,
    pub stops: Vec<Stop>,
    space: ColorSpaceTag,
    hue: HueDirection,
}

pub fn parse(text: &str) -> Result<Gradient, NotationError> {
    let mut parts = text.trim().split('_').peekable();
    let mut head = parts.next().unwrap_or_default().splitn(3, '.');
    let kind = named(&KINDS, head.next())?;
    let space = named(&SPACES, head.next())?;
    let hue = named(&HUES, head.next())?;

    // Six or eight digits are a colour such as 112233, not an angle.
    let is_angle = |part: &&str| {
        let is_hex = matches!(part.len(), 6 | 8) && part.bytes().all(|b| b.is_ascii_hexdigit());
        part.is_empty() || (finite(part).is_some() && !is_hex)
    };
    let default_angle = if kind == GradientKind::Linear { 180.0 } else { 0.0 };
    let angle = parts.next_if(is_angle).and_then(finite).unwrap_or(default_angle) % 360.0;

    let written: Vec<&str> = parts.take(MAX_STOPS + 1).collect();
    if !(2..=MAX_STOPS).contains(&written.len()) {
        return Err(NotationError::new(
            "a gradient has 2 to 12 stops, as in lin_90_ff8800-0_202040-100",
        ));
    }
    let mut stops: Vec<Stop> = Vec::with_capacity(written.len());
    for (index, text) in written.iter().enumerate() {
        let mut stop = parse_stop(text, 100.0 * index as f64 / (written.len() - 1) as f64)?;
        stop.position = stop.position.max(stops.last().map_or(0.0, |last| last.position));
        stops.push(stop);
    }
    Ok(Gradient { kind, angle, stops, space, hue })
}

fn parse_stop(text: &str, even_position: f64) -> Result<Stop, NotationError> {
    let (name, position) = match text.split_once('-') {
        Some((name, position)) => (name, finite(position).filter(|p| (0.0..=100.0).contains(p))),
        None => (text, Some(even_position)),
    };
    let color = super::color::parse(name).or_else(|| super::color::parse(&format!("#{name}")));
    let (color, position) = color.zip(position).ok_or_else(|| {
        NotationError::expected("a stop such as ff8800-50 (a colour, then 0 to 100)", text)
    })?;
    Ok(Stop { color, position })
}

/// The first entry of a table is its default.
fn named<T: Copy>(table: &[(&str, T)], name: Option<&str>) -> Result<T, NotationError> {
    let Some(name) = name else { return Ok(table[0].1) };
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or_else(|| {
        let names: Vec<&str> = table.iter().map(|entry| entry.0).collect();
        NotationError::expected(&format!("one of {}", names.join(", ")), name)
    })
}

fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|entry| entry.1 == value).map_or("", |entry| entry.0)
}

impl Gradient {
    /// The colour at a position from 0 to 100.
    pub fn color_at(&self, position: f64) -> Rgba {
        let next = self.stops.partition_point(|stop| stop.position <= position);
        match (next.checked_sub(1).map(|index| self.stops[index]), self.stops.get(next).copied()) {
            (Some(from), Some(to)) => {
                self.blend(from, to, (position - from.position) / (to.position - from.position))
            }
            (from, to) => from.or(to).map_or(Rgba::BLACK, |stop| stop.color),
        }
    }

    /// One colour that stands for the whole gradient.
    pub fn average(&self) -> Rgba {
        self.color_at(50.0)
    }

    /// Stops that give the same picture when blended in plain sRGB, which is all SVG and PDF offer.
    pub fn srgb_stops(&self) -> Vec<Stop> {
        let mut stops = Vec::new();
        for pair in self.stops.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let is_plain = self.space == ColorSpaceTag::Srgb && from.color.a == to.color.a;
            let steps = if is_plain || from.position == to.position { 1 } else { STEPS };
            for step in u8::from(!stops.is_empty())..=steps {
                let share = f64::from(step) / f64::from(steps);
                let position = from.position + (to.position - from.position) * share;
                stops.push(Stop { color: self.blend(from, to, share), position });
            }
        }
        stops
    }

    fn blend(&self, from: Stop, to: Stop, share: f64) -> Rgba {
        let dynamic = |stop: Stop| DynamicColor::from_alpha_color(AlphaColor::from(stop.color));
        let blend = dynamic(from).interpolate(dynamic(to), self.space, self.hue);
        // A clear end has no colour of its own; borrowing its neighbour's avoids a grey fringe.
        let margin = if from.color.a == 0 || to.color.a == 0 { 1e-3 } else { 0.0 };
        blend.eval(share.clamp(margin, 1.0 - margin) as f32).to_alpha_color::<Srgb>().into()
    }
}

impl fmt::Display for Gradient {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(name_of(&KINDS, self.kind))?;
        if self.space != SPACES[0].1 || self.hue != HUES[0].1 {
            write!(out, ".{}", name_of(&SPACES, self.space))?;
        }
        if self.hue != HUES[0].1 {
            write!(out, ".{}", name_of(&HUES, self.hue))?;
        }
        write!(out, "_{}", self.angle)?;
        self.stops
            .iter()
            .try_for_each(|stop| write!(out, "_{}-{}", &stop.color.to_hex()[1..], stop.position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn omitted_parts_take_their_defaults() {
        for (text, full) in [
            ("lin_red_#00f_white", "lin_180_ff0000-0_0000ff-50_ffffff-100"),
            ("lin_112233_445566", "lin_180_112233-0_445566-100"),
            ("rad__00000080-60_fff-20", "rad_0_00000080-60_ffffff-60"),
            ("con.hsl.longer_-45_red_red", "con.hsl.longer_-45_ff0000-0_ff0000-100"),
        ] {
            assert_eq!(parse(text).unwrap().to_string(), full);
        }
    }

    #[test]
    fn a_mistake_is_named() {
        let message = |text| parse(text).unwrap_err().to_string();
        assert_eq!(message("linear_red_blue"), "expected one of lin, rad, con, found \"linear\"");
        assert!(message("lin_90_red").contains("2 to 12 stops"));
        assert!(message("lin_90_red_blue-140").contains("\"blue-140\""));
    }

    #[test]
    fn colours_blend_in_the_named_space() {
        let middle = |text| parse(text).unwrap().color_at(50.0).to_hex();
        assert_eq!(middle("lin.srgb_000000_fefefe"), "#7f7f7f");
        assert_eq!(middle("lin_black_white"), "#636363");
        let fade = parse("lin_red_transparent").unwrap().srgb_stops();
        assert_eq!(fade.last().unwrap().color.to_hex(), "#ff000000");
    }
}
