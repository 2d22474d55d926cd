//! What a layer's fields are. [`declaration`] lists them; everything else is derived from it.

mod declaration;
pub(crate) mod describe;
mod normalize;
mod set;
mod structured;

pub(crate) use declaration::MAX_LENGTH;
pub use declaration::{DEFAULT_DPI, Field};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
pub(crate) use set::FieldSet;
use std::{fmt, sync::LazyLock};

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
    Reference(Relation),
    Image,
    /// An array or an object, with its type in TypeScript.
    Structured(&'static str),
    /// Any JSON. Easel does not draw it, and keeps it unchanged, but for an id with a relation.
    Unsupported(Option<Relation>),
    /// A value that Easel keeps for itself. No edit or file can set it.
    Internal,
}

/// What a row is to the layer or page whose id a field holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// It lies in that layer, which must exist.
    Parent,
    /// It lies on that page, which must exist.
    Page,
    /// It is drawn from that layer, and looks different when that one does.
    Dependency,
    /// It is a slide of that master, if there is one.
    Master,
    /// Only another editor reads it. Among copies it follows the copy.
    Kept,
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
    #[inline]
    pub fn name(self) -> &'static str {
        self.declaration().name
    }

    #[inline]
    pub fn ty(self) -> FieldType {
        self.declaration().ty
    }

    /// False for motion, audio, 3D and web fields, which are kept but not drawn.
    pub fn is_supported(self) -> bool {
        !matches!(self.ty(), FieldType::Unsupported(_) | FieldType::Internal)
    }

    pub fn is_internal(self) -> bool {
        self.ty() == FieldType::Internal
    }

    /// Whether agents have no use for it.
    pub fn is_for_the_editor(self) -> bool {
        self.is_internal() || self == Field::DataIds
    }

    /// Whether it is there to keep an imported file's look. Agents may write it, but their context does not list it.
    pub(crate) fn is_for_imports(self) -> bool {
        use Field::*;
        [TextInset, Levels, WrapText, ClipText, ImageOnPath].contains(&self)
            || [Borders, RowColors, ColorByCategory].contains(&self)
    }

    /// The field that a change to this one shows in.
    pub fn on_the_wire(self) -> Field {
        match self {
            Field::MovedX | Field::OffsetX => Field::X,
            Field::MovedY | Field::OffsetY => Field::Y,
            Field::ColorSlot => Field::Fg,
            field => field,
        }
    }

    /// Whether it says how a container places its items, or how one is placed.
    pub(crate) fn is_for_layout(self) -> bool {
        (Field::Layout..=Field::LayoutAngle).contains(&self)
    }

    /// Whether it is a part of the layer's `x` or `y` on the canvas.
    pub(crate) fn is_coordinate(self) -> bool {
        matches!(self.on_the_wire(), Field::X | Field::Y)
    }

    /// Whether a change to it may move all that a container holds.
    pub(crate) fn carries_contents(self) -> bool {
        self.is_positional() && !matches!(self, Field::X | Field::Y)
    }

    pub fn relation(self) -> Option<Relation> {
        match self.ty() {
            FieldType::Reference(relation) => Some(relation),
            FieldType::Unsupported(relation) => relation,
            _ => None,
        }
    }

    pub fn names_layer(self) -> bool {
        self.relation().is_some_and(|relation| relation != Relation::Page)
    }

    /// Whether it says where a layer stands: in which parent, or where in it.
    pub fn is_positional(self) -> bool {
        self.is_coordinate() || self.relation() == Some(Relation::Parent)
    }

    /// The fields that have one of these relations.
    pub(crate) fn related(relations: &[Relation]) -> impl Iterator<Item = Field> {
        static ALL: LazyLock<Vec<(Field, Relation)>> = LazyLock::new(|| {
            Field::ALL.iter().filter_map(|field| Some((*field, field.relation()?))).collect()
        });
        ALL.iter().filter(|(_, relation)| relations.contains(relation)).map(|(field, _)| *field)
    }

    pub(crate) fn is_color(self) -> bool {
        matches!(self.ty(), FieldType::Color { .. })
    }

    pub(crate) fn colors() -> impl Iterator<Item = Field> {
        static ALL: LazyLock<Vec<Field>> =
            LazyLock::new(|| Field::supported().filter(|field| field.is_color()).collect());
        ALL.iter().copied()
    }

    pub(crate) fn supported() -> impl Iterator<Item = Field> {
        Field::ALL.iter().copied().filter(|field| field.is_supported())
    }

    #[inline]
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
        deserializer.deserialize_str(ByName)
    }
}

struct ByName;

impl de::Visitor<'_> for ByName {
    type Value = Field;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Field, E> {
        Field::from_name(name).ok_or_else(|| E::custom(format!("unknown field {name}")))
    }
}
