//! The row templates of a macro, and how an item fills them.

use crate::{
    AUTHORING_KEYS, Field, Refusal,
    keys::{self, Object},
    model::value::json_number,
    refusal::At,
};
use easel_error::Code;
use serde_json::{Value as Json, json};

const MAX_TEMPLATES: usize = 64;

/// Where an item starts, the size that its text takes by default, and its indexes.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub x: f64,
    pub y: f64,
    pub w: Option<f64>,
    pub h: Option<f64>,
    pub i: usize,
    pub r: usize,
    pub c: usize,
}

impl Cell {
    /// Expands `{i}`, `{r}` and `{c}` in an id.
    pub fn number(&self, id: &str) -> String {
        id.replace("{i}", &self.i.to_string())
            .replace("{r}", &self.r.to_string())
            .replace("{c}", &self.c.to_string())
    }
}

pub(super) struct Template {
    slot: String,
    /// What a row's id is made from when the template gives none.
    id_stem: String,
    /// Whether x and y count from the item, rather than from the artboard.
    follows_item: bool,
    /// The key that an item's string goes to.
    content: Option<&'static str>,
    fields: Object,
}

impl Template {
    pub fn list(json: Json) -> Result<Vec<Template>, Refusal> {
        let mut index = 0..;
        let templates = keys::each(json, |json| match index.next() {
            Some(0) | None => Template::read(json, "item"),
            Some(index) => Template::read(json, &format!("item{index}-")),
        })?;
        if !(1..=MAX_TEMPLATES).contains(&templates.len()) {
            return Err(Refusal::invalid(format!("expected 1 to {MAX_TEMPLATES} templates")));
        }
        Ok(templates)
    }

    pub fn read(json: Json, unnamed: &str) -> Result<Template, Refusal> {
        let mut fields = keys::object(json)?;
        let slot = fields.shift_remove("slot").map(keys::string).transpose().at("slot")?;
        let at = fields
            .shift_remove("at")
            .map(|at| super::is_second_of(at, ["item", "artboard"]))
            .transpose()
            .at("at")?;
        check_keys(&fields)?;
        let has = |keys: &[&str]| keys.iter().any(|key| fields.contains_key(*key));
        let content = match fields.get("kind").and_then(Json::as_str) {
            Some("text") => Some("text"),
            Some("image") => Some("image"),
            Some("path") => Some("$d"),
            _ if has(&["text", "$style"]) => Some("text"),
            Some(_) => None,
            None if has(&["$d", "$points", "path"]) => Some("$d"),
            None if has(&["image", "fit"]) => Some("image"),
            None if has(&["bg", "grad", "stroke"]) => None,
            None => Some("text"),
        };
        let slot = slot.unwrap_or_else(|| unnamed.to_owned());
        Ok(Template {
            id_stem: slot.clone(),
            slot,
            follows_item: at != Some(true),
            content,
            fields,
        })
    }

    pub fn prefix_id(&mut self, prefix: &str) {
        self.id_stem.insert_str(0, prefix);
    }

    fn row(&self, value: Option<Json>, cell: &Cell, macro_id: &str) -> Result<Object, Refusal> {
        let mut row = self.fields.clone();
        match value {
            Some(Json::Object(overrides)) => {
                check_keys(&overrides)?;
                row.extend(overrides);
            }
            Some(content) => drop(row.insert(self.content.unwrap_or("text").to_owned(), content)),
            None => {}
        }
        let id = row.shift_remove("id").map(keys::string).transpose().at("id")?;
        row.insert(
            "id".into(),
            cell.number(&id.unwrap_or_else(|| format!("{macro_id}-{}{{i}}", self.id_stem))).into(),
        );
        for (key, size) in [("w", cell.w), ("h", cell.h)] {
            if let Some(size) = size.filter(|_| self.content == Some("text")) {
                row.entry(key).or_insert(json_number(size));
            }
        }
        let (x, y) = if self.follows_item { (cell.x, cell.y) } else { (0.0, 0.0) };
        let mut take = |key: &str| row.shift_remove(key).map_or(Ok(0.0), keys::number).at(key);
        let (x, y) = (x + take("x")?, y + take("y")?);
        // An outline brings its own box, which is then moved to the item.
        let outline = super::super::outline_of(&mut row)?;
        let (x, y) = outline.as_ref().map_or((x, y), |outline| (x + outline.x, y + outline.y));
        if let Some(outline) = outline {
            row.extend([
                ("path".into(), json!(outline.path)),
                ("w".into(), json!(outline.w)),
                ("h".into(), json!(outline.h)),
            ]);
        }
        row.extend([("x".into(), json_number(x)), ("y".into(), json_number(y))]);
        Ok(row)
    }
}

/// An item is null (nothing), a string for the first text template, or a map from slots to content or overrides.
pub(super) fn fill(
    templates: &[Template],
    item: Json,
    cell: &Cell,
    macro_id: &str,
) -> Result<Vec<Object>, Refusal> {
    let slots = || templates.iter().map(|template| template.slot.as_str());
    let mut values = match item {
        Json::Null => return Ok(Vec::new()),
        // With one template there is no slot to choose, so the object may be its overrides.
        Json::Object(overrides)
            if templates.len() == 1 && !overrides.contains_key(&templates[0].slot) =>
        {
            Object::from_iter([(templates[0].slot.clone(), overrides.into())])
        }
        Json::Object(values) => values,
        content => {
            let first = |key| templates.iter().find(|template| template.content == Some(key));
            let template =
                first("text").or(first("image")).or(first("$d")).unwrap_or(&templates[0]);
            Object::from_iter([(template.slot.clone(), keys::text(content)?.into())])
        }
    };
    if let Some(slot) = values.keys().find(|slot| !slots().any(|known| known == *slot)) {
        return Err(Refusal::unknown(Code::UnknownKey, "slot", slot, slots()).at(slot));
    }
    let mut rows = Vec::new();
    for template in templates {
        let value = values.shift_remove(&template.slot);
        let has_content =
            |key| ["$points", "path", key].iter().any(|key| template.fields.contains_key(*key));
        let is_blank = value.is_none() && template.content.is_some_and(|key| !has_content(key));
        if !is_blank && value != Some(Json::Null) {
            rows.push(template.row(value, cell, macro_id).at(&template.slot)?);
        }
    }
    Ok(rows)
}

fn check_keys(fields: &Object) -> Result<(), Refusal> {
    for key in fields.keys().map(String::as_str) {
        if ["z", "role", "frame", "$in", "$artboard", "$children"].contains(&key)
            || super::MACROS.contains(&key)
        {
            return Err(Refusal::invalid(format!("a macro's template cannot hold {key}")).at(key));
        }
        if key != "id" && !AUTHORING_KEYS.contains(&key) {
            Field::named(key).at(key)?;
        }
    }
    Ok(())
}
