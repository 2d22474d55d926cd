//! The edit that puts layers in the place of an SVG picture.

use bytes::Bytes;
use easel_document::{Field, Kind, Layer, Resolved};
use easel_error::{Code, Error, Result};
use easel_render::{Artwork, Parts, PlacedPicture};
use kurbo::{Affine, Shape as _};
use serde_json::{Map, Value, json};

use crate::{Svg, Target, Typesetting, frame::turn, piece::Row, rows::Root};

/// What a group takes from the picture.
const GROUP_FIELDS: [&str; 9] =
    ["name", "frame", "group", "pageId", "hidden", "locked", "link", "alt", "notes"];
/// What a box that holds the layers does not take from it.
const PICTURE_FIELDS: [&str; 6] = ["image", "fit", "imgpos", "crop", "role", "inherited"];
const REFERENCES: [Field; 3] = [Field::BindStart, Field::BindEnd, Field::Clip];

/// An SVG picture, with all that its conversion depends on.
#[derive(PartialEq)]
pub struct PlacedSvg {
    id: String,
    checksum: String,
    /// As it is drawn, in canvas pixels.
    row: Map<String, Value>,
    target: Target,
    /// The fields that put a layer on its artboard and its page.
    home: Vec<(&'static str, Value)>,
    /// The fields of other layers that name it.
    references: Vec<(String, Field)>,
    /// Whether its box matters, which a group does not have.
    needs_box: bool,
}

pub struct Conversion {
    /// The layer that takes the picture's place.
    pub id: String,
    /// `layerOperations` and `layerPatches`, with pictures as data URIs.
    pub edit: Map<String, Value>,
    pub report: Vec<String>,
}

impl PlacedSvg {
    pub fn of(artwork: Artwork, id: &str) -> Result<Self> {
        let document = artwork.document;
        let gone = || Error::new(Code::UnknownLayer, "The picture is no longer in the document.");
        let layer = document.layer(id).ok_or_else(gone)?;
        let image = layer.image().filter(|it| it.format == "svg" && layer.kind() == Kind::Image);
        let image =
            image.ok_or_else(|| refusal("Only an SVG picture can be converted to layers."))?;
        if let Some(what) = obstacle(layer, document) {
            let message =
                format!("As layers, the picture would lose its {what}. Remove that first.");
            return Err(refusal(&message));
        }
        let Parts { frame, border, picture, .. } = artwork.parts(layer);
        let PlacedPicture { whole, shown: window, .. } = picture.ok_or_else(gone)?;
        let degrees = layer.number(Field::Rot);
        let upright = turn(-degrees) * frame.to_canvas();
        let unit = Affine::translate(whole.origin().to_vec2())
            * Affine::scale_non_uniform(whole.width(), whole.height());
        let target = Target {
            degrees,
            place: upright * unit,
            window: upright.transform_rect_bbox(window),
            clips: vec![upright * window.to_path(1.0), upright * frame.inset(border)],
            opacity: layer.number(Field::Opacity) / 100.0,
            blend: Some(layer.text(Field::Blend)).filter(|it| *it != "normal").map(str::to_owned),
        };
        let names_it = |other: &Layer| {
            let fields = REFERENCES.into_iter().filter(|it| other.reference(*it) == Some(id));
            fields.map(|field| (other.id().to_string(), field)).collect::<Vec<_>>()
        };
        let references: Vec<_> = document.dependents(id).flat_map(|it| names_it(it)).collect();
        let artboard = document.artboard_of(id).map(|it| ("frame", it.id().as_str().into()));
        let page = document.pages().has_several().then(|| ("pageId", document.page_of(id).into()));
        let is_laid_out =
            document.ancestors(id).chain([layer]).any(|it| document.owner_of(it).is_some());
        let Value::Object(row) = document.on_canvas(layer).to_json() else { return Err(gone()) };
        Ok(Self {
            id: id.to_owned(),
            checksum: image.checksum,
            row,
            target,
            home: artboard.into_iter().chain(page).collect(),
            needs_box: is_laid_out || is_painted(layer) || !references.is_empty(),
            references,
        })
    }

    pub fn checksum(&self) -> &str {
        &self.checksum
    }

    /// `file` is the picture's original. The new layers' ids begin with `stem`, which no other may.
    pub async fn convert(
        &self,
        file: Bytes,
        typesetting: Typesetting,
        stem: &str,
    ) -> Result<Conversion> {
        let clip = self.row.get("clip").and_then(Value::as_str).filter(|it| !it.is_empty());
        let root = Root {
            stem: stem.to_owned(),
            group: Some(stem.to_owned()),
            shared: self.home.clone(),
            clip: clip.map(str::to_owned),
        };
        let layers =
            Svg::read(file, typesetting).await?.into_layers(self.target.clone(), root).await?;
        if !layers.has_editable {
            let reason = layers.report.first().map_or("It shows nothing.", String::as_str);
            return Err(refusal(&format!("Nothing in this SVG can become a layer. {reason}")));
        }
        let has_other_mask = |row: &Row| row.0.get("clip").is_some_and(|it| it.as_str() != clip);
        if clip.is_some() && layers.rows.iter().any(has_other_mask) {
            return Err(refusal("As layers, the picture would lose its clip. Remove that first."));
        }

        let id = if self.needs_box { format!("{stem}-box") } else { stem.to_owned() };
        let mut group = Row::of_kind("group");
        group.set("id", stem);
        self.home.iter().for_each(|(name, value)| group.set(name, value.clone()));
        let taken = if self.needs_box { &["name"][..] } else { &GROUP_FIELDS };
        group.0.extend(
            taken.iter().filter_map(|it| Some(((*it).to_owned(), self.row.get(*it)?.clone()))),
        );
        let (outer, inner) =
            if self.needs_box { (self.holder(&id), Some(group)) } else { (group, None) };

        let mut operations = vec![
            json!({ "op": "add", "layer": outer.0, "afterId": self.id }),
            json!({ "op": "remove", "id": self.id }),
        ];
        let add =
            |row: Row| Value::from_iter([("op", "add".into()), ("layer", Value::from(row.0))]);
        operations.extend(inner.into_iter().chain(layers.rows).map(add));
        operations.extend(
            self.needs_box.then(|| json!({ "op": "reparent", "id": stem, "parentId": id })),
        );
        let rename =
            |(other, field): &(String, Field)| json!({ "id": other, "set": { field.name(): id } });
        let edit = Map::from_iter([
            ("layerOperations".to_owned(), operations.into()),
            ("layerPatches".to_owned(), self.references.iter().map(rename).collect()),
        ]);
        Ok(Conversion { id, edit, report: layers.report })
    }

    /// The picture's layer without its picture, at the size that it had.
    fn holder(&self, id: &str) -> Row {
        let mut row = Row(self.row.clone());
        row.0.retain(|name, value| {
            let hugs = name.starts_with("layout") && value == "hug";
            !hugs && !PICTURE_FIELDS.contains(&name.as_str())
        });
        row.set("id", id);
        row.set("kind", "box");
        row
    }
}

fn is_painted(layer: &Layer) -> bool {
    has_fill(layer)
        || layer.reference(Field::Stroke).is_some()
        || layer.text(Field::Shadow) == "box"
}

fn has_fill(layer: &Layer) -> bool {
    layer.reference(Field::Bg).or(layer.gradient()).is_some() || layer.number(Field::BgBlur) > 0.0
}

/// What the picture's layer has that would not hold for all the new layers together.
fn obstacle(layer: &Layer, document: &Resolved) -> Option<&'static str> {
    let is_on_master = document.artboard_of(layer.id()).is_some_and(|it| it.is_master());
    let is_mixed = layer.number(Field::Opacity) < 100.0 || layer.text(Field::Blend) != "normal";
    let obstacles = [
        (matches!(layer.text(Field::Shadow), "content" | "depth"), "shadow"),
        (layer.number(Field::Blur) > 0.0, "blur"),
        (layer.follows_path(), "free shape"),
        (is_mixed && has_fill(layer), "fill"),
        (layer.reference(Field::Text).is_some(), "text"),
        (layer.reference(Field::Icon).or(layer.reference(Field::Qr)).is_some(), "icon or code"),
        (is_on_master && layer.reference(Field::Role).is_some(), "role as a placeholder"),
    ];
    obstacles.into_iter().find(|it| it.0).map(|it| it.1)
}

fn refusal(message: &str) -> Error {
    Error::new(Code::InvalidValue, message)
}
