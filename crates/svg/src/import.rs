//! An SVG file as a document.

use bytes::Bytes;
use easel_error::{Code, Result};
use kurbo::{Affine, Rect};
use serde_json::{Value, json};

use crate::{
    Svg, Target, Typesetting,
    frame::Frame,
    rows::{Root, data_uri},
};

const ARTBOARD: &str = "artboard";

pub struct Imported {
    /// `{"boxes":[…]}`, with its pictures as data URIs.
    pub values: Value,
    pub report: Vec<String>,
}

/// One clear artboard of the SVG's size. An SVG with too many shapes lies on it as a picture.
pub async fn import(file: Bytes, typesetting: Typesetting) -> Result<Imported> {
    let svg = Svg::read(file.clone(), typesetting).await?;
    let [width, height] = svg.parts.pixels.map(f64::from);
    let window = Rect::new(0.0, 0.0, width, height);
    let place = Affine::scale_non_uniform(width, height);
    let target =
        Target { degrees: 0.0, place, window, clips: Vec::new(), opacity: 1.0, blend: None };
    let shared = vec![("frame", ARTBOARD.into())];
    let root = Root { stem: "layer".to_owned(), group: None, shared, clip: None };
    let (rows, report) = match svg.into_layers(target, root).await {
        Ok(layers) => (layers.rows, layers.report),
        Err(error) if error.code == Code::TooLarge => {
            let mut row = Frame::near(window, 0.0).row("image");
            row.set("id", "picture");
            row.set("frame", ARTBOARD);
            row.set("image", data_uri(&file));
            (vec![row], vec![error.message])
        }
        Err(error) => return Err(error),
    };
    let mut artboard = Frame::near(window, 0.0).row("frame");
    artboard.set("id", ARTBOARD);
    artboard.set("bg", "#ffffff00");
    let boxes: Value = [artboard].into_iter().chain(rows).map(|row| row.0).collect();
    let mut values = json!({});
    values["boxes"] = boxes;
    Ok(Imported { values, report })
}
