//! Converts a picture in a small document, and draws that before and after.

use std::sync::{Arc, LazyLock};

use base64::{Engine, prelude::BASE64_STANDARD};
use data_url::DataUrl;
use easel_document::{
    Actor, Context, DesignSystem, Document, Edit, Resolved, ResolvedImages, Seen, Tool, Values,
    plan,
};
use easel_error::Result;
use easel_render::{Artwork, Export, Format, Images, TextMeasure, uploaded_image};
use easel_svg::{PlacedSvg, Typesetting};
use image::{Rgb, RgbImage, RgbaImage};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// Of 200 by 120 units.
pub fn svg(content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 200 120">{content}</svg>"#
    )
}

pub fn data_uri(file: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file))
}

/// Has four colours, so that a turn or a flip shows.
pub fn bitmap() -> String {
    let pixels =
        RgbImage::from_fn(64, 32, |x, y| Rgb([(x / 32 * 220) as u8, (y / 16 * 200) as u8, 90]));
    let mut file = std::io::Cursor::new(Vec::new());
    pixels.write_to(&mut file, image::ImageFormat::Png).unwrap();
    data_uri(file.get_ref())
}

pub fn typesetting() -> Typesetting {
    Typesetting { design_system: Arc::new(DesignSystem::default()), fonts: easel_fonts::bundled() }
}

/// A document with its pictures.
pub struct Sketch {
    authored: Document,
    images: Images,
    typesetting: Typesetting,
}

impl Sketch {
    pub fn new(values: Value) -> Self {
        let typesetting = typesetting();
        let images = Images::in_memory(typesetting.fonts.for_pictures(), RUNTIME.handle().clone());
        let mut sketch = Self { authored: Document::default(), images, typesetting };
        let values = Values::read(values, &Tool::design()).unwrap();
        let sources = values.image_sources(&Tool::design());
        sketch.authored =
            sketch.in_context(sources, |it| Document::from_values(values, it)).unwrap();
        sketch
    }

    /// The SVG as the layer `picture` with these fields, after `others`, on a coloured artboard of 260 by 220.
    pub fn placing(svg: &str, fields: Value, others: &[Value]) -> Self {
        let mut picture = json!({
            "id": "picture", "kind": "image", "frame": "board", "x": 30, "y": 50, "w": 200, "h": 120, "image": data_uri(svg.as_bytes()),
        });
        picture.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let board = json!({ "id": "board", "kind": "frame", "w": 260, "h": 220, "bg": "#cfe3d8" });
        Self::new(json!({ "boxes": ([&[board], others, &[picture]].concat()) }))
    }

    fn in_context<T>(&self, sources: Vec<String>, work: impl FnOnce(&Context) -> T) -> T {
        let mut images = ResolvedImages::new();
        for source in sources {
            let Ok(url) = DataUrl::process(&source) else { continue };
            let file = url.decode_to_vec().unwrap().0.into();
            let (checksum, picture) = RUNTIME.block_on(self.images.insert(file)).unwrap();
            images.insert(source, Ok(uploaded_image(picture.info(), checksum)));
        }
        let Typesetting { design_system, fonts } = &self.typesetting;
        let (tool, measure) = (&Tool::design(), &TextMeasure { design_system, fonts });
        work(&Context { design_system, tool, images: &images, measure, actor: Actor::Person })
    }

    pub fn resolved(&self) -> Resolved {
        self.in_context(Vec::new(), |context| context.resolver().resolve(&self.authored))
    }

    fn artwork<'a>(&'a self, document: &'a Resolved) -> Artwork<'a> {
        let Typesetting { design_system, fonts } = &self.typesetting;
        Artwork::new(document, design_system, fonts).with_pictures(&self.images)
    }

    /// At twice its size.
    pub fn pixels(&self) -> RgbaImage {
        let export = Export { scale: 2.0, ..Export::new(Format::Png) };
        let file = self.artwork(&self.resolved()).export(&export, &self.images).unwrap();
        image::load_from_memory(&file).unwrap().into_rgba8()
    }

    /// Converts the layer `picture`, and gives the report.
    pub fn convert(&mut self, svg: &str) -> Result<Vec<String>> {
        let placed = PlacedSvg::of(self.artwork(&self.resolved()), "picture")?;
        let converting = placed.convert(svg.to_owned().into(), self.typesetting.clone(), "new");
        let conversion = RUNTIME.block_on(converting)?;
        let edit = Edit::from_json(conversion.edit)?;
        let planned = self.in_context(edit.image_sources(&Tool::design()), |context| {
            plan(&self.authored, &edit, &Seen::default(), context)
        });
        self.authored.apply(&planned?.change, 2);
        Ok(conversion.report)
    }

    /// Also asserts that it looks as it did.
    #[track_caller]
    pub fn convert_unchanged(&mut self, svg: &str, case: &str) -> Vec<String> {
        let before = self.pixels();
        let report = self.convert(svg).unwrap_or_else(|error| panic!("{case}: {}", error.message));
        assert_alike(&before, &self.pixels(), case);
        report
    }

    /// In paint order.
    pub fn rows(&self) -> Vec<Value> {
        let document = self.resolved();
        let board = document.artboards().next().unwrap().id();
        document.descendants(board).map(|it| document.on_canvas(it).to_json()).collect()
    }

    /// Each layer's kind, or its shape if it has one, without groups.
    pub fn kinds(&self) -> String {
        let kind = |row: &Value| match row["kind"].as_str().unwrap() {
            "group" => None,
            "image" => row["image"]["format"].as_str().map(str::to_owned),
            _ if row["hidden"] == true => Some("clip".to_owned()),
            kind => Some(row["shape"].as_str().unwrap_or(kind).to_owned()),
        };
        self.rows().iter().filter_map(kind).collect::<Vec<_>>().join(" ")
    }

    /// This field of each layer that has it.
    pub fn all(&self, field: &str) -> Vec<String> {
        self.rows().iter().filter_map(|row| Some(row[field].as_str()?.to_owned())).collect()
    }
}

/// How many pixels have a colour that the other picture has nowhere next to them.
pub fn differing(a: &RgbaImage, b: &RgbaImage) -> usize {
    let is_off = |own: &RgbaImage, other: &RgbaImage, x: u32, y: u32| {
        let near = |it: u32| {
            other.get_pixel_checked((x + it % 3).wrapping_sub(1), (y + it / 3).wrapping_sub(1))
        };
        let ranges = [0, 1, 2, 3].map(|channel| {
            let values = (0..9).filter_map(near).map(|it| it[channel]);
            values.fold((255, 0), |(least, most), it| (it.min(least), it.max(most)))
        });
        // Edges are smoothed in different ways.
        let allowed = if ranges.iter().any(|(least, most)| most - least > 40) { 64 } else { 12 };
        ranges.iter().zip(own[(x, y)].0).any(|(&(least, most), value): (&(u8, u8), u8)| {
            value < least.saturating_sub(allowed) || value > most.saturating_add(allowed)
        })
    };
    let changed = a.enumerate_pixels().filter(|(x, y, it)| **it != b[(*x, *y)]);
    changed.filter(|&(x, y, _)| is_off(a, b, x, y) || is_off(b, a, x, y)).count()
}

/// Leaves both pictures in the temporary folder if they are not.
#[track_caller]
pub fn assert_alike(expected: &RgbaImage, actual: &RgbaImage, case: &str) {
    assert_eq!(expected.dimensions(), actual.dimensions(), "{case}");
    let count = differing(expected, actual);
    if count > 12 {
        let name = case.replace(|it: char| !it.is_alphanumeric(), "-");
        let path = |side| std::env::temp_dir().join(format!("easel-svg-{name:.40}-{side}.png"));
        expected.save(path("expected")).and(actual.save(path("actual"))).unwrap();
        panic!("{case}: {count} pixels differ; see {}", path("actual").display());
    }
}
