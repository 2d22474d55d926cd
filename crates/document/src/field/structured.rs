//! The fields whose values are arrays or objects.

use super::{Field, MAX_LENGTH};
use crate::{
    Bounds, Layer, Refusal, Value,
    data::{self, MAX_LINES},
    keys::{self, Keys},
    model::value::json_number,
};
use easel_error::Code;
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// A crop may pass the picture's edge by a rounding error, and shows at least this share of each side.
const SMALLEST_SHARE: f64 = 1e-3;

impl Field {
    pub(super) fn structured(self, json: Json) -> Result<Json, Refusal> {
        match self {
            Field::Data => data::rows_of_json(json),
            Field::Colors | Field::RowColors => colors(json),
            Field::Crop => crop(json),
            Field::TextInset => text_inset(json),
            _ => keys::object(json).map(Json::Object),
        }
    }
}

fn colors(json: Json) -> Result<Json, Refusal> {
    let colors = keys::each(json, |color| keys::string(color).map(|it| it.trim().to_owned()))?;
    if colors.len() > MAX_LINES[1] {
        return Err(Refusal::new(
            Code::TooLarge,
            format!("there are at most {} colours", MAX_LINES[1]),
        ));
    }
    Ok(colors.into())
}

fn crop(json: Json) -> Result<Json, Refusal> {
    let mut keys = Keys::new(json, &["x", "y", "w", "h"])?;
    let mut side = |start: &str, length: &str| {
        let start = keys.optional(start, keys::number)?.unwrap_or(0.0);
        let length = keys.optional(length, keys::number)?.unwrap_or(1.0 - start);
        if start < -SMALLEST_SHARE
            || length < SMALLEST_SHARE
            || start + length > 1.0 + SMALLEST_SHARE
        {
            let message = "a crop is in fractions of the picture: x and y from 0, with x + w and y + h up to 1";
            return Err(Refusal::new(Code::OutOfRange, message));
        }
        Ok([start, length].map(json_number))
    };
    let ([x, w], [y, h]) = (side("x", "w")?, side("y", "h")?);
    Ok(json!({ "x": x, "y": y, "w": w, "h": h }))
}

fn text_inset(json: Json) -> Result<Json, Refusal> {
    let sides = keys::each(json, keys::number)?;
    if sides.len() != 4 || sides.iter().any(|side| side.abs() > MAX_LENGTH) {
        return Err(Refusal::invalid("expected four lengths: top, right, bottom and left"));
    }
    Ok(sides.into_iter().map(json_number).collect())
}

impl Layer {
    /// What is added to `pad` at the top, right, bottom and left.
    pub fn text_inset(&self) -> [f64; 4] {
        let stated = self.get(Field::TextInset).and_then(Value::as_json);
        stated.and_then(|it| Deserialize::deserialize(it).ok()).unwrap_or_default()
    }

    /// The gradient that is drawn, as it is written.
    pub fn gradient(&self) -> Option<&str> {
        let is_drawn = self.kind() != crate::Kind::Path || self.flag(Field::GradOnPath);
        self.reference(Field::Grad).filter(|_| is_drawn)
    }

    /// Whether its picture is cut to its `path`.
    pub fn is_cut_to_path(&self) -> bool {
        self.flag(Field::ImageOnPath) && self.reference(Field::Path).is_some()
    }

    /// Whether its fill and its stroke follow its `path`, and not its `shape`.
    pub fn follows_path(&self) -> bool {
        self.kind() == crate::Kind::Path || self.is_cut_to_path()
    }

    /// The part of the picture that shows, in fractions of it.
    pub fn crop(&self) -> Bounds {
        let stated = self.get(Field::Crop).and_then(Value::as_json);
        stated.and_then(|it| Bounds::deserialize(it).ok()).unwrap_or(Bounds {
            x: 0.0,
            y: 0.0,
            w: 1.0,
            h: 1.0,
        })
    }
}
