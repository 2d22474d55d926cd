//! What a part of the SVG becomes.

use easel_picture::parts::Color;
use kurbo::Rect;
use serde_json::{Map, Value};

use crate::{clip::Mask, polyline::Polyline, report::Reason};

/// A layer's fields, as an edit or a file gives them.
#[derive(Clone)]
pub struct Row(pub Map<String, Value>);

impl Row {
    pub fn of_kind(kind: &str) -> Self {
        Self(Map::from_iter([("kind".to_owned(), kind.into())]))
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.to_owned(), value.into());
    }

    pub fn set_if(&mut self, holds: bool, name: &str, value: impl Into<Value>) {
        if holds {
            self.set(name, value);
        }
    }
}

pub fn hex([r, g, b, a]: Color) -> String {
    easel_document::notation::color::Rgba { r, g, b, a }.to_hex()
}

/// One part that paints, or several that stay one picture.
pub struct Piece {
    pub addresses: Vec<Vec<usize>>,
    pub name: String,
    /// The numbers of the groups that hold it, outermost first.
    pub groups: Vec<usize>,
    /// Around what shows of it, in upright coordinates.
    pub bounds: Rect,
    pub form: Form,
    pub mask: Option<Mask>,
    /// That of all its groups. A picture has it within itself.
    pub opacity: f64,
    pub blend: Option<String>,
    /// What a shape covers, in upright coordinates.
    pub ink: Option<Polyline>,
    /// Whether its fill hides what lies behind it.
    pub is_opaque: bool,
}

pub enum Form {
    /// A shape's one row, or two that lie on each other.
    Shape(Vec<Row>),
    /// They lie beside each other.
    Text(Vec<Row>),
    /// With the number of its file.
    Bitmap(Row, usize),
    Picture(Reason),
}

impl Piece {
    pub fn reason(&self) -> Option<Reason> {
        match self.form {
            Form::Picture(reason) => Some(reason),
            _ => None,
        }
    }

    /// One picture of them all, in the groups that they share.
    pub fn merged(pieces: Vec<Self>, reason: Reason) -> Option<Self> {
        let merged = pieces.into_iter().reduce(|mut all, next| {
            let shared = all.groups.iter().zip(&next.groups).take_while(|(a, b)| a == b).count();
            all.groups.truncate(shared);
            all.addresses.extend(next.addresses);
            Self { bounds: all.bounds.union(next.bounds), name: String::new(), ..all }
        })?;
        let form = Form::Picture(reason);
        Some(Self { form, mask: None, blend: None, ink: None, is_opaque: false, ..merged })
    }
}
