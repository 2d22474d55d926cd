//! `$points` and `$d`: a path in canvas pixels, fitted to a box of its own.

use crate::{
    Refusal,
    keys::{self, Keys, Object},
    notation::path::{self, Curve, Fitted},
};
use easel_error::Code;
use serde_json::Value as Json;

/// Takes the keys that describe a path out of a row.
pub(super) fn outline_of(row: &mut Object) -> Result<Option<Fitted>, Refusal> {
    let names = ["$points", "$closed", "$curve", "$tension", "$d"];
    let taken: Object = names.iter().filter_map(|name| row.shift_remove_entry(*name)).collect();
    let mut keys = Keys::new(taken.into(), &names)?;
    let point = |point: Json| {
        let numbers = keys::each(point, keys::number)?;
        <[f64; 2]>::try_from(numbers).map_err(|_| Refusal::invalid("a point is [x, y]"))
    };
    let Some(points) = keys.optional("$points", |points| keys::each(points, point))? else {
        if let Some(key) = ["$closed", "$curve", "$tension"].into_iter().find(|key| keys.has(key)) {
            return Err(Refusal::invalid(format!("{key} goes with $points")).at(key));
        }
        return keys.optional("$d", |data| Ok(path::from_svg_data(&keys::string(data)?)?));
    };
    if keys.has("$d") {
        return Err(Refusal::invalid("give $points or $d, not both").at("$d"));
    }
    if points.len() < 2 {
        return Err(Refusal::invalid("a path needs at least two points").at("$points"));
    }
    let curve = keys.optional("$curve", |name| {
        let name = keys::string(name)?;
        Curve::from_name(&name).ok_or_else(|| {
            Refusal::unknown(Code::InvalidValue, "curve", &name, Curve::ALL.map(Curve::name))
        })
    })?;
    let tension = keys.optional("$tension", keys::number)?;
    if tension.is_some_and(|tension| !(0.0..=1.0).contains(&tension)) {
        return Err(Refusal::new(Code::OutOfRange, "$tension must be from 0 to 1").at("$tension"));
    }
    let closed = keys.optional("$closed", keys::flag)?.unwrap_or(false);
    let fitted = path::from_points(&points, curve.unwrap_or(Curve::Line), closed, tension);
    fitted.map(Some).map_err(|error| Refusal::from(error).at("$points"))
}
