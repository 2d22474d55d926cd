//! What a layer's fields are. [`declaration`] lists them; everything else is derived from it.

mod declaration;
pub(crate) mod describe;
mod normalize;

pub use declaration::Field;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{collections::HashMap, fmt, sync::LazyLock};

/// The values that a field admits, with the one that is drawn when the field is absent.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FieldType {
    Number {
        min: f64,
        max: f64,
        default: f64,
    },
    Flag {
        default: bool,
    },
    Text {
        most: usize,
        default: &'static str,
    },
    /// The first option is the default.
    Choice(&'static [&'static str]),
    Color {
        default: &'static str,
    },
    /// The id of another layer or of a page, or empty.
    Reference,
    Image,
    /// Any JSON. Easel does not draw it, and keeps it unchanged.
    Unsupported,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Declaration {
    pub name: &'static str,
    pub section: &'static str,
    pub ty: FieldType,
    pub help: &'static str,
}

impl Field {
    /// The name in JSON.
    pub fn name(self) -> &'static str {
        self.declaration().name
    }

    pub fn from_name(name: &str) -> Option<Field> {
        static BY_NAME: LazyLock<HashMap<&str, Field>> =
            LazyLock::new(|| Field::ALL.iter().map(|field| (field.name(), *field)).collect());
        BY_NAME.get(name).copied()
    }

    pub fn ty(self) -> FieldType {
        self.declaration().ty
    }

    /// False for motion, audio, 3D, web and auto layout fields, which are kept but not drawn.
    pub fn is_supported(self) -> bool {
        self.ty() != FieldType::Unsupported
    }

    pub(crate) fn supported() -> impl Iterator<Item = Field> {
        Field::ALL.iter().copied().filter(|field| field.is_supported())
    }

    pub(crate) fn declaration(self) -> &'static Declaration {
        &declaration::DECLARATIONS[self as usize]
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = compact_str::CompactString::deserialize(deserializer)?;
        Field::from_name(&name).ok_or_else(|| de::Error::custom(format!("unknown field {name}")))
    }
}
