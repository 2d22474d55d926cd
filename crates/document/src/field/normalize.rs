//! Turns JSON into a field's value: what has one meaning is normalised, what cannot be drawn is refused.

use super::{Field, FieldType};
use crate::{
    AUTHORING_KEYS, NumberFormat, Refusal, Value, keys,
    notation::{NotationError, borders, gradient, link, markup::Levels, path, qr, tracks},
    refusal::{nearest, quoted},
    resolve::hug::Axis,
};
use easel_error::Code;
use serde_json::Value as Json;

/// Names from CSS and from other editors, which are too far from ours to be found by spelling.
const SYNONYMS: &[(&str, Field)] = &[
    ("width", Field::W),
    ("height", Field::H),
    ("left", Field::X),
    ("top", Field::Y),
    ("type", Field::Kind),
    ("rotation", Field::Rot),
    ("angle", Field::Rot),
    ("fill", Field::Bg),
    ("background", Field::Bg),
    ("backgroundColor", Field::Bg),
    ("gradient", Field::Grad),
    ("color", Field::Fg),
    ("colour", Field::Fg),
    ("textColor", Field::Fg),
    ("fontColor", Field::Fg),
    ("fillColor", Field::Bg),
    ("content", Field::Text),
    ("textSize", Field::FontSize),
    ("bold", Field::Weight),
    ("borderWidth", Field::StrokeW),
    ("lineWidth", Field::StrokeW),
    ("borderColor", Field::Stroke),
    ("visible", Field::Hidden),
    ("parentId", Field::Frame),
    ("objectFit", Field::Fit),
    ("size", Field::FontSize),
    ("fontWeight", Field::Weight),
    ("fontFamily", Field::Font),
    ("textAlign", Field::Align),
    ("verticalAlign", Field::Valign),
    ("letterSpacing", Field::Tracking),
    ("padding", Field::Pad),
    ("borderRadius", Field::Radius),
    ("cornerRadius", Field::Radius),
    ("strokeWidth", Field::StrokeW),
    ("strokeColor", Field::Stroke),
    ("src", Field::Image),
    ("altText", Field::Alt),
    ("chartType", Field::Chart),
    ("rows", Field::Data),
    ("columnWidths", Field::GridColumns),
    ("rowHeights", Field::GridRows),
    ("style", Field::TextStyle),
    ("flexDirection", Field::LayoutDirection),
    ("alignItems", Field::LayoutAlign),
    ("justifyContent", Field::LayoutJustify),
    ("gridTemplateColumns", Field::GridColumns),
    ("artboardId", Field::Frame),
];

impl From<NotationError> for Refusal {
    fn from(error: NotationError) -> Self {
        Refusal::invalid(error.to_string())
    }
}

impl Field {
    /// Refuses an unknown name, with the real one if any is near.
    pub fn named(name: &str) -> Result<Field, Refusal> {
        Field::from_name(name).filter(|field| !field.is_internal()).ok_or_else(|| {
            let synonym = SYNONYMS.iter().find(|(synonym, _)| synonym.eq_ignore_ascii_case(name));
            let known = Field::supported().map(Field::name).chain(AUTHORING_KEYS);
            let advice =
                match synonym.map(|(_, field)| field.name()).or_else(|| nearest(name, known)) {
                    Some(meant) => format!("did you mean \"{meant}\"?"),
                    None => "the context's `layerFields` lists the real ones".to_owned(),
                };
            Refusal::new(Code::UnknownField, format!("unknown field {}; {advice}", quoted(name)))
        })
    }

    /// `None` means absent. Colours and images also need a context, so they pass unchecked.
    pub(crate) fn normalize(self, json: Json) -> Result<Option<Value>, Refusal> {
        let is_blank = json == "";
        let value = match self.ty() {
            _ if json.is_null() => return Ok(None),
            FieldType::Number { .. }
            | FieldType::Flag { .. }
            | FieldType::Image
            | FieldType::Structured(_)
                if is_blank =>
            {
                return Ok(None);
            }
            FieldType::Choice(options) if is_blank && !options.contains(&"") => return Ok(None),
            FieldType::Number { min, max, .. } => {
                self.number(keys::number(json)?, min, max)?.into()
            }
            FieldType::Flag { .. } => keys::flag(json)?.into(),
            FieldType::Choice(options) => self.choice(&keys::text(json)?, options)?.into(),
            FieldType::Text { most, .. } => self.text(keys::text(json)?, most)?.as_str().into(),
            FieldType::Color { .. } => self.text(keys::string(json)?, 300)?.trim().into(),
            FieldType::Reference(_) => self.text(keys::string(json)?, 160)?.as_str().into(),
            FieldType::Structured(_) => self.structured(json)?.into(),
            FieldType::Image | FieldType::Unsupported(_) | FieldType::Internal => json.into(),
        };
        Ok(Some(value))
    }

    /// Like [`Field::normalize`], for a value from a file.
    pub(crate) fn import(self, json: Json) -> Result<Option<Value>, Refusal> {
        if !self.keeps_invalid_values() {
            return self.normalize(json);
        }
        self.normalize(json.clone()).or_else(|_| Ok(Some(json.into())))
    }

    /// Whether the field's value is one that it admits, and not one that was merely kept.
    pub(crate) fn admits(self, value: &Value) -> bool {
        match (self.ty(), value) {
            _ if !self.keeps_invalid_values() => true,
            (FieldType::Number { min, max, .. }, Value::Number(it)) => (min..=max).contains(it),
            (FieldType::Choice(options), Value::Text(it)) => options.contains(&it.as_str()),
            (FieldType::Text { most, .. }, Value::Text(it)) => {
                self.text(it.to_string(), most).is_ok()
            }
            (FieldType::Flag { .. }, Value::Flag(_))
            | (FieldType::Reference(_), Value::Text(_)) => true,
            _ => false,
        }
    }

    /// Other editors' files use these names in their own ways. What we cannot read there is kept, ignored and reported.
    fn keeps_invalid_values(self) -> bool {
        matches!(self, Field::Dpi | Field::Bleed | Field::Link | Field::Master)
            || Axis::of(self).is_some()
            || (self.is_for_layout() && !matches!(self, Field::GridColumns | Field::GridRows))
    }

    fn number(self, mut number: f64, min: f64, max: f64) -> Result<f64, Refusal> {
        if self == Field::Rot && number.abs() > 180.0 {
            number = 180.0 - (180.0 - number).rem_euclid(360.0);
        }
        if (min..=max).contains(&number) {
            return Ok(number);
        }
        let nearest = number.clamp(min, max);
        let message =
            format!("{self} must be from {min} to {max}; the nearest valid value is {nearest}");
        Err(Refusal::new(Code::OutOfRange, message))
    }

    /// The option that `given` means.
    pub fn choice(
        self,
        given: &str,
        options: &'static [&'static str],
    ) -> Result<&'static str, Refusal> {
        let find =
            |text: &str| options.iter().copied().find(|option| option.eq_ignore_ascii_case(text));
        let same_meaning = || match (self, given) {
            (Field::Weight, "normal" | "regular") => find("400"),
            (Field::Weight, "bold") => find("700"),
            (Field::Valign, "center") => find("middle"),
            (_, "flex-start") => find("start"),
            (_, "flex-end") => find("end"),
            (Field::StrokeDash, "solid" | "none") => find(""),
            (Field::Imgpos, "top" | "bottom") => find(&format!("center {given}")),
            (Field::Imgpos, "left" | "right") => find(&format!("{given} center")),
            (Field::Imgpos, _) => {
                given.split_once(' ').and_then(|(y, x)| find(&format!("{x} {y}")))
            }
            _ => None,
        };
        find(given).or_else(same_meaning).ok_or_else(|| match (self, given.parse::<f64>()) {
            (Field::Weight, Ok(weight)) if weight.is_finite() => {
                let nearest = (weight / 100.0).round().clamp(1.0, 9.0) * 100.0;
                Refusal::invalid(format!(
                    "weight goes in hundreds; the nearest valid value is \"{nearest}\""
                ))
            }
            _ => Refusal::unknown(Code::InvalidValue, self.name(), given, options.iter().copied()),
        })
    }

    fn text(self, text: String, most: usize) -> Result<String, Refusal> {
        if text.len() > most && text.chars().count() > most {
            return Err(Refusal::new(
                Code::TooLarge,
                format!("{self} holds at most {most} characters"),
            ));
        }
        match self {
            _ if text.is_empty() => {}
            Field::Grad => drop(gradient::parse(&text)?),
            Field::Borders => drop(borders::parse(&text)?),
            Field::Link => drop(link::parse(&text)?),
            Field::Levels => drop(Levels::parse(&text)?),
            Field::Path => drop(path::parse(&text)?),
            Field::GridColumns | Field::GridRows => drop(tracks::parse(&text)?),
            Field::LayoutArea => drop(tracks::parse_area(&text)?),
            Field::Icon => check_icon(&text)?,
            Field::Qr => drop(qr::modules(&text)?),
            Field::NumberFormat => drop(NumberFormat::default().with_pattern(&text)?),
            Field::StrokeDashArray => check_dashes(&text)?,
            _ => {}
        }
        Ok(text)
    }
}

fn check_icon(name: &str) -> Result<(), Refusal> {
    if easel_icons::named(name).is_some() {
        return Ok(());
    }
    let near: Vec<String> = easel_icons::nearest(name).into_iter().map(quoted).collect();
    let advice = "find {\"icons\":\"words\"} searches them all";
    Err(Refusal::invalid(format!(
        "unknown icon {}; did you mean {}? {advice}",
        quoted(name),
        near.join(" or ")
    )))
}

fn check_dashes(text: &str) -> Result<(), Refusal> {
    let lengths: Vec<_> = text.split([' ', ',']).filter(|part| !part.is_empty()).collect();
    let is_length =
        |part: &&str| part.parse::<f64>().is_ok_and(|length| (0.0..=1e7).contains(&length));
    if lengths.len() <= 16 && lengths.iter().all(is_length) {
        return Ok(());
    }
    Err(Refusal::invalid("expected up to 16 dash and gap lengths, as in \"12 6 2 6\""))
}
