//! The rows of an edit or a file, parsed: fields with their values, and authoring keys.

use super::images::image_source;
use crate::{
    Field, Refusal, Value,
    authoring::{Authoring, macros},
    data::{Data, ROWS},
    keys::{self, Object},
    model::items::MAX_NESTING,
    refusal::At,
    resolve::{hug::Axis, inherited::InheritedFields},
};
use easel_error::Code;
use serde_json::Value as Json;

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    /// `None` removes the field.
    pub fields: Vec<(Field, Option<Value>)>,
    pub authoring: Option<Box<Authoring>>,
    /// Those of `fields` that a row which was read has from its style or its placeholder.
    pub inherited: Option<Box<InheritedFields>>,
}

#[derive(Debug, Clone)]
pub(crate) struct NewLayer {
    /// Only a child may be without.
    pub id: Option<String>,
    pub row: Row,
    /// From `$children`.
    pub children: Vec<NewLayer>,
}

/// What one entry adds.
#[derive(Debug, Clone)]
pub(crate) enum Addition {
    Layer(NewLayer),
    /// The layers that a macro stands for.
    Macro(Vec<NewLayer>),
}

impl Row {
    pub fn gives(&self, field: Field) -> bool {
        self.fields.iter().any(|(given, _)| *given == field)
    }

    /// Whether it gives `w` or `h` as a number, or says how it is found.
    pub fn gives_size(&self, size: Field) -> bool {
        Axis::BOTH.iter().any(|it| it.size == size && (self.gives(size) || self.gives(it.sizing)))
    }

    /// The field's value, unless it is not given or is removed.
    pub fn value(&self, field: Field) -> Option<&Value> {
        self.fields.iter().rfind(|(given, _)| *given == field)?.1.as_ref()
    }

    pub fn image_source(&self) -> Option<String> {
        let (_, image) = self.fields.iter().find(|(field, _)| *field == Field::Image)?;
        image_source(&image.as_ref()?.to_json())
    }
}

impl Addition {
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        let layers = match self {
            Addition::Layer(layer) => std::slice::from_ref(layer),
            Addition::Macro(layers) => layers,
        };
        let mut pending: Vec<&NewLayer> = layers.iter().collect();
        std::iter::from_fn(move || {
            let layer = pending.pop()?;
            pending.extend(&layer.children);
            Some(&layer.row)
        })
    }
}

/// Reads the rows of one edit or file, and bounds what their macros make together.
#[derive(Default)]
pub(crate) struct Reader {
    /// A file may hold values that Easel keeps without reading them.
    is_file: bool,
    macros: macros::Expander,
}

impl Reader {
    pub fn for_file() -> Self {
        Self { is_file: true, ..Self::default() }
    }

    pub fn addition(&mut self, row: Object) -> Result<Addition, Refusal> {
        if !macros::is_macro(&row) {
            return self.new_layer(row, 0).map(Addition::Layer);
        }
        let rows = self.macros.expand(row)?.into_iter().map(|row| {
            let id = row.get("id").and_then(Json::as_str).unwrap_or_default().to_owned();
            self.new_layer(row, 0).map_err(|refusal| refusal.in_macro_layer(&id))
        });
        rows.collect::<Result<_, _>>().map(Addition::Macro)
    }

    /// The fields of a patch.
    pub fn changes(&self, row: Object) -> Result<Row, Refusal> {
        if row.contains_key("id") {
            let message = "a layer's id is permanent; duplicate the layer under the new id";
            return Err(Refusal::invalid(message).at("id"));
        }
        self.row(row)
    }

    fn new_layer(&self, mut row: Object, depth: usize) -> Result<NewLayer, Refusal> {
        let id = row.shift_remove("id").filter(|id| depth == 0 || !id.is_null());
        let id = id.map(keys::string).transpose().at("id")?;
        if depth == 0 && id.is_none() {
            return Err(keys::missing("id"));
        } else if depth > MAX_NESTING + 1 {
            let message = format!("layouts lie at most {MAX_NESTING} deep");
            return Err(Refusal::new(Code::TooDeep, message));
        } else if depth > 0 && row.contains_key("$in") {
            return Err(Refusal::invalid("a child lies in its parent; leave $in out").at("$in"));
        }
        let children = row.shift_remove("$children").filter(|children| !children.is_null());
        let is_nested = depth > 0 || children.is_some();
        let read = |child| self.new_layer(keys::object(child)?, depth + 1);
        let children = children.map(|it| keys::each(it, read)).transpose().at("$children")?;
        let mut row = self.row(row)?;
        if is_nested {
            row.authoring.get_or_insert_default();
        }
        Ok(NewLayer { id, row, children: children.unwrap_or_default() })
    }

    fn row(&self, mut row: Object) -> Result<Row, Refusal> {
        let inherited = row.shift_remove(Field::Inherited.name()).filter(|it| !it.is_null());
        let inherited = inherited.map(|it| InheritedFields::read(it, &row).map(Box::new));
        let inherited = inherited.transpose().at(Field::Inherited)?;
        let authoring = Authoring::take(&mut row)?.map(Box::new);
        let read = if self.is_file { Field::import } else { Field::normalize };
        let is_csv = row
            .get("data")
            .and_then(Json::as_str)
            .is_some_and(|it| !it.trim_start().starts_with('['));
        // The editor sends copied cells like this, and then merges some of them by their indexes.
        let is_copy =
            row.get("data").and_then(Json::as_str).is_some_and(|it| it.starts_with("sep=\t"));
        let (mut fields, mut sizings) = (Vec::with_capacity(row.len()), Vec::new());
        for (name, json) in row {
            let field = Field::named(&name).at(&name)?;
            // `w` and `h` also take the values of their sizing fields.
            match Axis::BOTH.into_iter().find(|axis| axis.size == field) {
                Some(axis) if json == "hug" || json == "fill" => {
                    sizings.push((axis.sizing, Some(json.into())));
                }
                _ => fields.push((field, read(field, json).at(field)?)),
            }
        }
        if is_csv {
            add_what_csv_shows(&mut fields, is_copy);
        }
        fields.append(&mut sizings);
        let of_layout = authoring.iter().flat_map(|it| it.layout.iter().flatten());
        let of_layout = of_layout.filter(|(field, _)| fields.iter().all(|own| own.0 != *field));
        fields.extend(of_layout.cloned().collect::<Vec<_>>());
        Ok(Row { fields, authoring, inherited })
    }
}

/// Says whether cells that came as CSV have a heading and a total, unless the row does. A title becomes the layer's name.
fn add_what_csv_shows(fields: &mut Vec<(Field, Option<Value>)>, keeps_rows: bool) {
    let states_heading = fields.iter().any(|it| it.0 == Field::HeadingRow);
    let Some((_, Some(value))) = fields.iter_mut().find(|it| it.0 == Field::Data) else { return };
    let Some(mut cells) = value.as_json().map(|rows| Data::from_stored(rows, None)) else { return };
    let mut shown = Vec::new();
    let titles = if states_heading || keeps_rows { 0 } else { cells.title_rows() };
    if titles > 0 {
        let title = (0..titles).map(|row| cells.name(ROWS, row)).collect::<Vec<_>>().join(" ");
        shown.extend(Field::Name.normalize(title.into()).ok().map(|name| (Field::Name, name)));
        (0..titles).for_each(|_| cells.remove(ROWS, 0));
        *value = cells.to_json().into();
    }
    shown.push((Field::HeadingRow, (!cells.has_heading()).then_some(false.into())));
    shown.push((Field::TotalRow, cells.has_total().then_some(true.into())));
    shown.retain(|(field, _)| fields.iter().all(|(given, _)| given != field));
    fields.append(&mut shown);
}
