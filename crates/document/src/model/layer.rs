//! One row of a document.

use crate::{
    Field, FieldType, Point, Size, Value,
    field::FieldSet,
    notation::link::{self, Link},
    resolve::{hug::Axis, inherited::InheritedFields},
};
use lean_string::LeanStr;
use serde::{Deserialize, Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value as Json};
use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

/// A layer's permanent key. Cheap to clone.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LayerId(LeanStr);

impl LayerId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for LayerId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for LayerId {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for LayerId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl From<&str> for LayerId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl From<String> for LayerId {
    fn from(id: String) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for LayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for LayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Box,
    Text,
    Image,
    Path,
    /// An artboard.
    Frame,
    Group,
    Table,
    Chart,
    /// Audio, camera, 3D, web and webcam rows: kept, not drawn.
    Unsupported,
}

impl Kind {
    fn from_name(name: &str) -> Kind {
        match name {
            "box" => Kind::Box,
            "text" => Kind::Text,
            "image" => Kind::Image,
            "path" => Kind::Path,
            "frame" => Kind::Frame,
            "group" => Kind::Group,
            "table" => Kind::Table,
            "chart" => Kind::Chart,
            _ => Kind::Unsupported,
        }
    }

    /// Whether it is nothing but a place for other layers, which it carries by its shift.
    pub fn is_container(self) -> bool {
        matches!(self, Kind::Frame | Kind::Group)
    }

    /// Whether a layer of this kind can be a parent. A box is one to its layout's items.
    pub fn can_hold_layers(self) -> bool {
        self.is_container() || self == Kind::Box
    }
}

/// A stored picture. Its bytes are the blob that `checksum` names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    pub id: String,
    pub source: String,
    pub r#type: String,
    pub format: String,
    pub width: u32,
    pub height: u32,
    /// Hex SHA-256.
    pub checksum: String,
}

/// An upright rectangle.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub struct Bounds {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Bounds {
    #[must_use]
    pub fn union(self, other: Bounds) -> Bounds {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.w).max(other.x + other.w);
        let bottom = (self.y + self.h).max(other.y + other.h);
        Bounds { x, y, w: right - x, h: bottom - y }
    }

    #[must_use]
    pub fn moved(self, distance: Point) -> Bounds {
        let Point { x, y } = Point { x: self.x, y: self.y } + distance;
        Bounds { x, y, ..self }
    }

    pub fn overlaps(self, other: Bounds) -> bool {
        let meet =
            |a: f64, a_length: f64, b: f64, b_length: f64| a < b + b_length && b < a + a_length;
        meet(self.x, self.w, other.x, other.w) && meet(self.y, self.h, other.y, other.h)
    }

    /// Whether the two meet, once both are drawn on whole pixels.
    pub fn touches(self, other: Bounds) -> bool {
        self.overlaps(Bounds {
            x: other.x - 2.0,
            y: other.y - 2.0,
            w: other.w + 4.0,
            h: other.h + 4.0,
        })
    }

    pub fn contains(self, x: f64, y: f64) -> bool {
        (self.x..=self.x + self.w).contains(&x) && (self.y..=self.y + self.h).contains(&y)
    }
}

/// A sparse row. It serializes as the row alone, without its order key.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    pub(crate) id: LayerId,
    pub(crate) order_key: LeanStr,
    /// Follows [`Field::Kind`], which is read more than all other fields together.
    kind: Kind,
    present: FieldSet,
    values: Box<[Value]>,
    /// Follows the [`GEOMETRY`] fields, so that a search among neighbours reads none of their values.
    bounds: Bounds,
    /// Follows the fields, so that measuring a row reads none of its text.
    fields_size: Size,
    /// In a resolved row: the fields that it does not set itself.
    pub(crate) inherited: Option<Box<InheritedFields>>,
}

const GEOMETRY: [Field; 6] = [Field::Kind, Field::X, Field::Y, Field::W, Field::H, Field::Rot];

impl Layer {
    pub(crate) fn new(id: LayerId, order_key: LeanStr) -> Self {
        Self::with_fields(id, order_key, Vec::new())
    }

    pub(crate) fn with_fields(
        id: LayerId,
        order_key: LeanStr,
        mut fields: Vec<(Field, Value)>,
    ) -> Self {
        fields.sort_by_key(|(field, _)| *field);
        fields.dedup_by_key(|(field, _)| *field);
        let (mut present, mut values) = (FieldSet::default(), Vec::with_capacity(fields.len()));
        let fields_size = fields.iter().map(|(field, value)| Size::of_field(*field, value)).sum();
        for (field, value) in fields {
            present.toggle(field);
            values.push(value);
        }
        let (values, bounds) = (values.into(), Bounds::default());
        let mut layer = Self {
            id,
            order_key,
            kind: Kind::Box,
            present,
            values,
            bounds,
            fields_size,
            inherited: None,
        };
        layer.follow_geometry();
        layer
    }

    /// A layer to measure, which no document holds. Its values are not checked.
    pub fn unplaced(fields: impl IntoIterator<Item = (Field, Value)>) -> Self {
        let mut layer = Self::new("".into(), LeanStr::default());
        fields.into_iter().for_each(|(field, value)| layer.set(field, value));
        layer
    }

    pub fn id(&self) -> &LayerId {
        &self.id
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Rows sort by this, then by id.
    pub fn order_key(&self) -> &str {
        &self.order_key
    }

    #[inline]
    pub fn get(&self, field: Field) -> Option<&Value> {
        self.present.contains(field).then(|| &self.values[self.present.rank(field)])
    }

    /// The fields that are present, in the order of their declaration.
    pub fn fields(&self) -> impl Iterator<Item = (Field, &Value)> {
        self.present.iter().zip(&self.values)
    }

    /// The field's number, or what is drawn without one.
    #[inline]
    pub fn number(&self, field: Field) -> f64 {
        self.get(field).and_then(Value::as_number).unwrap_or_else(|| match field.ty() {
            FieldType::Number { default, .. } => default,
            _ => 0.0,
        })
    }

    /// The field's text, choice, colour or reference, or what is drawn without one.
    #[inline]
    pub fn text(&self, field: Field) -> &str {
        self.get(field).and_then(Value::as_text).unwrap_or_else(|| match field.ty() {
            FieldType::Text { default, .. } | FieldType::Color { default } => default,
            FieldType::Choice(options) => options[0],
            _ => "",
        })
    }

    /// The field's flag, or what is drawn without one.
    #[inline]
    pub fn flag(&self, field: Field) -> bool {
        let stored = self.get(field).and_then(Value::as_flag);
        stored.unwrap_or_else(|| field.ty() == FieldType::Flag { default: true })
    }

    /// The id that the field names, unless it is empty.
    #[inline]
    pub fn reference(&self, field: Field) -> Option<&str> {
        Some(self.text(field)).filter(|id| !id.is_empty())
    }

    /// `None` also when `image` holds a reference that could not be resolved on import.
    pub fn image(&self) -> Option<Image> {
        match self.get(Field::Image)? {
            Value::Json(json) => Image::deserialize(json.as_ref()).ok(),
            _ => None,
        }
    }

    /// An artboard's pixels to the inch, if it states them.
    pub fn dpi(&self) -> Option<f64> {
        self.admitted(Field::Dpi)?.as_number()
    }

    /// An artboard's bleed in pixels.
    pub fn bleed(&self) -> f64 {
        self.admitted(Field::Bleed).and_then(Value::as_number).unwrap_or_default()
    }

    pub fn link(&self) -> Option<Link> {
        link::parse(self.admitted(Field::Link)?.as_text()?).ok()
    }

    /// Whether it has a fill, a picture or a stroke, and so may lie behind a text.
    pub fn paints(&self) -> bool {
        let fields = [Field::Bg, Field::Grad, Field::Image, Field::Stroke];
        fields.iter().any(|field| self.get(*field).is_some_and(|it| it.as_text() != Some("")))
    }

    /// The text as it is drawn: with the slide's number and its other fields filled in.
    pub fn shown_text(&self) -> &str {
        self.get(Field::ShownText).and_then(Value::as_text).unwrap_or(self.text(Field::Text))
    }

    /// Like [`Layer::number`], for a field that may hold a value that was merely kept.
    pub fn admitted_number(&self, field: Field) -> f64 {
        match (self.admitted(field), field.ty()) {
            (Some(Value::Number(number)), _) => *number,
            (_, FieldType::Number { default, .. }) => default,
            _ => 0.0,
        }
    }

    pub(crate) fn admitted(&self, field: Field) -> Option<&Value> {
        self.get(field).filter(|value| field.admits(value))
    }

    /// The fields that ask for something that Easel does not draw or cannot read. Empty, zero and `none` ask for nothing.
    pub fn unsupported_fields(&self) -> impl Iterator<Item = Field> {
        let asks = |value: &Value| match value {
            Value::Flag(flag) => *flag,
            Value::Number(number) => *number != 0.0,
            Value::Text(text) => !matches!(text.as_str(), "" | "none"),
            Value::Json(_) => true,
        };
        let is_ignored =
            move |(field, value): &(Field, &Value)| match (value.as_text(), Axis::of(*field)) {
                (Some("hug"), Some(axis)) if axis.sizing == *field => !self.hugs(axis),
                (Some("fill"), Some(axis)) if axis.sizing == *field => self.owner_id().is_none(),
                (Some("flex" | "grid"), _) if *field == Field::Layout => !self.has_layout(),
                _ if field.is_supported() => !field.admits(value) && asks(value),
                _ => asks(value),
            };
        self.fields()
            .filter(|(field, _)| !field.is_internal())
            .filter(is_ignored)
            .map(|(field, _)| field)
    }

    /// The layer's box at its [`Layer::position`], before rotation.
    pub fn rect(&self) -> Bounds {
        let (Point { x, y }, [w, h]) =
            (self.position(), [Field::W, Field::H].map(|f| self.number(f)));
        Bounds { x, y, w, h }
    }

    /// The upright box around the rotated [`Layer::rect`].
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn follow_geometry(&mut self) {
        self.kind = Kind::from_name(self.text(Field::Kind));
        self.bounds = self.rotated_rect();
    }

    fn rotated_rect(&self) -> Bounds {
        let rect = self.rect();
        let rotation = self.number(Field::Rot);
        if rotation == 0.0 || self.kind().is_container() {
            return rect;
        }
        let (sin, cos) = rotation.to_radians().sin_cos();
        let w = rect.w * cos.abs() + rect.h * sin.abs();
        let h = rect.w * sin.abs() + rect.h * cos.abs();
        Bounds { x: rect.x + (rect.w - w) / 2.0, y: rect.y + (rect.h - h) / 2.0, w, h }
    }

    pub fn to_json(&self) -> Json {
        let mut row = Map::with_capacity(self.values.len() + 1);
        row.insert("id".to_owned(), self.id.as_str().into());
        row.extend(self.fields().map(|(field, value)| (field.name().to_owned(), value.to_json())));
        Json::Object(row)
    }

    pub(crate) fn size(&self) -> Size {
        Size::of_empty_row(&self.id) + self.fields_size
    }

    /// Where the row stands in the array.
    pub(crate) fn place(&self) -> (&str, &str) {
        (&self.order_key, &self.id)
    }

    pub(crate) fn set(&mut self, field: Field, value: impl Into<Value>) {
        self.assign(field, Some(value.into()));
    }

    pub(crate) fn set_if_absent(&mut self, field: Field, value: impl Into<Value>) {
        if self.get(field).is_none() {
            self.set(field, value);
        }
    }

    /// Gives these fields the values that they have in `other`, or none.
    pub(crate) fn copy_from(&mut self, other: &Layer, fields: impl IntoIterator<Item = Field>) {
        fields.into_iter().for_each(|field| self.assign(field, other.get(field).cloned()));
    }

    pub(crate) fn assign(&mut self, field: Field, value: Option<Value>) {
        let size = |value: Option<&Value>| value.map(|value| Size::of_field(field, value));
        self.fields_size -= size(self.get(field)).unwrap_or_default();
        self.fields_size += size(value.as_ref()).unwrap_or_default();
        let (was_present, index) = (self.present.contains(field), self.present.rank(field));
        if was_present != value.is_some() {
            self.present.toggle(field);
        }
        match (was_present, value) {
            (true, Some(value)) => self.values[index] = value,
            (false, None) => return,
            (_, value) => {
                let mut values = Vec::from(std::mem::take(&mut self.values));
                values.reserve_exact(value.iter().len());
                values.splice(index..index + usize::from(was_present), value);
                self.values = values.into();
            }
        }
        if GEOMETRY.contains(&field.on_the_wire()) {
            self.follow_geometry();
        }
    }
}

impl Serialize for Layer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_map(Some(self.values.len() + 1))?;
        row.serialize_entry("id", &self.id)?;
        for (field, value) in self.fields() {
            row.serialize_entry(&field, value)?;
        }
        row.end()
    }
}

/// A layer with its order key, as steps keep it: `[id, orderKey, [[field, value], …]]`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StoredLayer(pub Arc<Layer>);

impl Serialize for StoredLayer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.0.id, &self.0.order_key, self.0.fields().collect::<Vec<_>>()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for StoredLayer {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (id, order_key, fields) = Deserialize::deserialize(deserializer)?;
        Ok(Self(Arc::new(Layer::with_fields(id, order_key, fields))))
    }
}
