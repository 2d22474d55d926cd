//! The fields that a row has from its style or its placeholder.
//!
//! On the wire a row lists them with their values, in `inherited`. When such a row comes back, in a file or
//! a paste, those that still have these values are not its own. An authored row keeps them under the same
//! name, and is drawn with them for as long as the style or the placeholder is missing.

use crate::{
    Field, Kind, Layer, Refusal, Value,
    field::FieldSet,
    keys::{self, Keys, Object},
    refusal::At,
};
use serde_json::{Value as Json, json};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Style,
    Placeholder,
}

impl Source {
    const BOTH: [Source; 2] = [Source::Style, Source::Placeholder];

    fn name(self) -> &'static str {
        match self {
            Source::Style => "style",
            Source::Placeholder => "placeholder",
        }
    }
}

/// For each [`Source`].
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct InheritedFields([FieldSet; 2]);

impl InheritedFields {
    /// Reads a row's `inherited`, and keeps the fields that have the listed values in `row`.
    pub fn read(listed: Json, row: &Object) -> Result<Self, Refusal> {
        let mut listed = Keys::new(listed, &Source::BOTH.map(Source::name))?;
        let mut fields = Self::default();
        for source in Source::BOTH {
            for (name, value) in listed.optional(source.name(), keys::object)?.unwrap_or_default() {
                let field = Field::named(&name).at(&name).at(source.name())?;
                let is_same =
                    row.get(&name).is_some_and(|it| Value::from(it.clone()) == value.into());
                if is_same && can_be_inherited(field) {
                    fields.0[source as usize].insert(field);
                }
            }
        }
        Ok(fields)
    }

    pub fn all(&self) -> impl Iterator<Item = Field> {
        self.0.into_iter().flat_map(FieldSet::iter)
    }

    /// Moves these fields of a new row to those that it falls back on.
    pub fn take_from(&self, layer: &mut Layer) {
        for source in Source::BOTH {
            layer.fall_back_on(source, values_of(layer, self.0[source as usize]));
        }
        self.all().for_each(|field| layer.assign(field, None));
    }
}

/// False for what says which layer it is, where it lies in the tree, and what it says.
pub(super) fn can_be_inherited(field: Field) -> bool {
    use Field::*;
    field.is_supported()
        && field.relation().is_none()
        && !(LayoutOwner..=LayoutAngle).contains(&field)
        && ![Kind, Hidden, Locked, Order, Role, Text, Data, DataIds, Notes, TokenLinks]
            .contains(&field)
}

impl Layer {
    /// Sets a field of a row that is being resolved.
    pub(super) fn inherit(&mut self, source: Source, field: Field, value: Value) {
        // A text's inset and alignment do not suit cells, or a label on a line.
        let places_own_text =
            matches!(self.kind(), Kind::Table | Kind::Chart) || self.has_line_label();
        let is_for_a_text = matches!(field, Field::Pad | Field::Align | Field::Valign)
            || (Field::TextInset..=Field::ClipText).contains(&field);
        if places_own_text && is_for_a_text {
            return;
        }
        self.inherited.get_or_insert_default().0[source as usize].insert(field);
        self.set(field, value);
    }

    pub(crate) fn inherits(&self, source: Source, field: Field) -> bool {
        self.inherited.as_ref().is_some_and(|it| it.0[source as usize].contains(field))
    }

    /// What a resolved row has from this source.
    pub(crate) fn inherited_values(&self, source: Source) -> Object {
        values_of(self, self.inherited.as_ref().map(|it| it.0[source as usize]).unwrap_or_default())
    }

    /// The same with its colours linked to their tokens, as an authored row has them.
    pub(crate) fn inherited_with_links(&self, source: Source) -> Object {
        let mut layer = self.clone();
        super::colors::links_from_wire(&mut layer);
        layer.inherited_values(source)
    }

    /// What an authored row is drawn with while this source is missing.
    pub(super) fn fallback(&self, source: Source) -> Vec<(Field, Value)> {
        let Some(Value::Json(stored)) = self.get(Field::Inherited) else { return Vec::new() };
        stored[source.name()].as_object().map(as_fields).unwrap_or_default()
    }

    pub(crate) fn has_fallback(&self, source: Source) -> bool {
        !self.fallback(source).is_empty()
    }

    pub(crate) fn fall_back_on(&mut self, source: Source, values: Object) {
        let stored = self.get(Field::Inherited).map_or(json!({}), Value::to_json);
        let mut stored = keys::object(stored).unwrap_or_default();
        stored.shift_remove(source.name());
        stored.extend((!values.is_empty()).then(|| (source.name().to_owned(), values.into())));
        self.assign(Field::Inherited, (!stored.is_empty()).then(|| Json::Object(stored).into()));
    }
}

pub(super) fn as_fields(values: &Object) -> Vec<(Field, Value)> {
    let field =
        |(name, json): (&String, &Json)| Some((Field::from_name(name)?, json.clone().into()));
    values.iter().filter_map(field).collect()
}

fn values_of(layer: &Layer, fields: FieldSet) -> Object {
    fields.iter().filter_map(|it| Some((it.name().to_owned(), layer.get(it)?.to_json()))).collect()
}

/// Lists what a resolved row inherits, and drops what only Easel reads.
pub(crate) fn to_wire(layer: &mut Layer) {
    [Field::ColorSlot, Field::ShownText, Field::Backdrop]
        .into_iter()
        .for_each(|field| layer.assign(field, None));
    for source in Source::BOTH {
        layer.fall_back_on(source, layer.inherited_values(source));
    }
}
