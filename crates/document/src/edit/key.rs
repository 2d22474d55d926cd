//! The types that a key of an operation or a patch can have. Each knows how it is read, and how
//! JSON Schema and TypeScript describe it.

use super::row::{Addition, Reader, Row};
use crate::{
    Field, Point, Refusal,
    keys::{self, Keys, Object},
    refusal::At,
};
use serde_json::{Value as Json, json};

pub(crate) trait KeyType: Sized {
    const TYPESCRIPT: &str;
    const IS_REQUIRED: bool = true;

    fn schema() -> Json;

    fn read(json: Json, reader: &mut Reader) -> Result<Self, Refusal>;

    fn take(keys: &mut Keys, key: &str, reader: &mut Reader) -> Result<Self, Refusal> {
        keys.required(key, |json| Self::read(json, reader))
    }
}

/// A key as it is declared.
pub(crate) struct Key {
    pub name: &'static str,
    /// For agents. Empty if the name says it all.
    pub help: &'static str,
    pub is_required: bool,
    pub typescript: &'static str,
    pub schema: fn() -> Json,
}

/// Declares an entry of an edit: a struct, its [`Key`]s and its parser.
macro_rules! entry {
    ($(#[$doc:meta])* $entry:ident { $($field:ident $name:literal: $ty:ty, $help:expr;)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone)]
        pub(crate) struct $entry {
            $(pub $field: $ty,)*
        }

        impl $entry {
            pub const KEYS: &[Key] = &[$(Key {
                name: $name,
                help: $help,
                is_required: <$ty>::IS_REQUIRED,
                typescript: <$ty>::TYPESCRIPT,
                schema: <$ty>::schema,
            },)*];

            /// `tag` is a key that the entry has besides its own.
            #[allow(unused_mut, unused_variables, reason = "an entry may have no keys")]
            fn read(json: Json, tag: &[&str], reader: &mut Reader) -> Result<Self, Refusal> {
                let mut keys = Keys::new(json, &[tag, &[$($name,)*]].concat())?;
                Ok(Self { $($field: <$ty as KeyType>::take(&mut keys, $name, reader)?,)* })
            }
        }
    };
}
pub(crate) use entry;

impl<T: KeyType> KeyType for Option<T> {
    const TYPESCRIPT: &str = T::TYPESCRIPT;
    const IS_REQUIRED: bool = false;

    fn schema() -> Json {
        T::schema()
    }

    fn read(json: Json, reader: &mut Reader) -> Result<Self, Refusal> {
        T::read(json, reader).map(Some)
    }

    fn take(keys: &mut Keys, key: &str, reader: &mut Reader) -> Result<Self, Refusal> {
        keys.optional(key, |json| T::read(json, reader))
    }
}

/// An id that may be left out. Null and the empty string say "none", which is not always the same.
#[derive(Debug, Clone)]
pub(crate) struct OptionalId {
    pub is_given: bool,
    id: Option<String>,
}

impl OptionalId {
    pub fn get(&self) -> Option<&str> {
        self.id.as_deref()
    }
}

impl KeyType for OptionalId {
    const TYPESCRIPT: &str = "string | null";
    const IS_REQUIRED: bool = false;

    fn schema() -> Json {
        String::schema()
    }

    fn read(json: Json, _: &mut Reader) -> Result<Self, Refusal> {
        Ok(Self { is_given: true, id: Some(keys::string(json)?).filter(|id| !id.is_empty()) })
    }

    fn take(keys: &mut Keys, key: &str, reader: &mut Reader) -> Result<Self, Refusal> {
        let none = Self { is_given: keys.has(key), id: None };
        Ok(keys.optional(key, |json| Self::read(json, reader))?.unwrap_or(none))
    }
}

/// Ids, each with the one that takes its place.
pub(crate) type IdPairs = Vec<(String, String)>;

macro_rules! key_types {
    ($($ty:ty, $typescript:literal, $schema:tt, $read:expr;)*) => {$(
        impl KeyType for $ty {
            const TYPESCRIPT: &str = $typescript;

            fn schema() -> Json {
                json!($schema)
            }

            fn read(json: Json, reader: &mut Reader) -> Result<Self, Refusal> {
                let read: fn(Json, &mut Reader) -> Result<Self, Refusal> = $read;
                read(json, reader)
            }
        }
    )*};
}

key_types! {
    String, "string", { "type": "string" }, |json, _| keys::string(json);
    f64, "number", { "type": "number" }, |json, _| keys::number(json);
    bool, "boolean", { "type": "boolean" }, |json, _| keys::flag(json);
    Point, "{ x?: number; y?: number }",
        { "type": "object", "properties": { "x": { "type": "number" }, "y": { "type": "number" } } },
        |json, _| point(json);
    IdPairs, "Record<string, string>",
        { "type": "object", "additionalProperties": { "type": "string" } },
        |json, _| id_pairs(json);
    Vec<Field>, "Array<FieldName>", { "type": "array", "items": { "type": "string" } },
        |json, _| keys::each(json, |name| Field::named(&keys::string(name)?));
    Object, "Record<string, unknown>", { "type": "object", "additionalProperties": true },
        |json, _| keys::object(json);
    Row, "RowChanges", { "type": "object", "additionalProperties": true },
        |json, reader| reader.changes(keys::object(json)?);
    Addition, "RowChanges & { id: string }", { "type": "object", "additionalProperties": true },
        |json, reader| reader.addition(keys::object(json)?);
}

fn point(json: Json) -> Result<Point, Refusal> {
    let mut point = Keys::new(json, &["x", "y"])?;
    let mut take = |key| point.optional(key, keys::number).map(Option::unwrap_or_default);
    Ok(Point { x: take("x")?, y: take("y")? })
}

fn id_pairs(json: Json) -> Result<IdPairs, Refusal> {
    let pair = |(old, new): (String, Json)| keys::string(new).at(&old).map(|new| (old, new));
    keys::object(json)?.into_iter().map(pair).collect()
}
