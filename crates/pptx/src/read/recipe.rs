//! Pictures that PowerPoint tiles or recolours as it draws. A layer can do neither, so they become new pictures.

use std::io::Cursor;

use easel_document::notation::color::Rgba;
use easel_error::{Code, Error, Result};
use image::{DynamicImage, ImageFormat, RgbaImage, codecs::jpeg::JpegEncoder, imageops};
use kurbo::Size;
use serde::{Deserialize, Serialize};

use super::{style::Style, xml::Element};

const MAX_SIDE: u32 = 3840;
const MAX_CHANGES: usize = 8;
const JPEG_QUALITY: u8 = 90;
/// How far a channel may be from the colour that is replaced. A JPEG's flat areas are never quite flat.
const COLOR_TOLERANCE: f64 = 0.04;

/// Red, green, blue and opacity, from 0 to 1.
type Color = [f64; 4];

/// Written as JSON, it is the picture's name in a row. So no picture is decoded while the slides are read.
#[derive(Serialize, Deserialize)]
pub(super) struct Recipe {
    pub part: String,
    pub changes: Vec<Change>,
    pub tiling: Option<Tiling>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Change {
    /// The colours for black and for white.
    Duotone(Color, Color),
    /// White from this lightness on, and black below it.
    Threshold(f64),
    Light {
        brightness: f64,
        contrast: f64,
    },
    Replace {
        from: Color,
        to: Color,
    },
    Fade(f64),
}

/// Each pair is across and down. Lengths are in the slide's pixels.
#[derive(Serialize, Deserialize)]
pub(super) struct Tiling {
    size: [f64; 2],
    /// What an inch of the picture covers.
    inch: [f64; 2],
    /// In place of the picture's own.
    dpi: Option<f64>,
    /// Where the first tile lies in the shape, from 0 to 1.
    anchor: [f64; 2],
    offset: [f64; 2],
    mirrors: [bool; 2],
}

impl Style<'_> {
    /// What a `blip` does to its picture's colours.
    pub fn changes(self, blip: Option<&Element>) -> Vec<Change> {
        let channels = |it: Rgba| [it.r, it.g, it.b, it.a].map(|it| f64::from(it) / 255.0);
        let change = |effect: &Element| {
            let share = |name, default| effect.fraction(name).unwrap_or(default).clamp(-1.0, 1.0);
            let color = |name| self.color(effect.child(name)?).map(channels);
            let mut colors = effect.children().filter_map(|it| self.color_of(it)).map(channels);
            Some(match (effect.name(), share("bright", 0.0), share("contrast", 0.0)) {
                ("duotone", ..) => Change::Duotone(colors.next()?, colors.next()?),
                ("grayscl", ..) => Change::Duotone([0.0; 4], [1.0; 4]),
                ("biLevel", ..) => Change::Threshold(share("thresh", 0.5)),
                ("clrChange", ..) => {
                    Change::Replace { from: color("clrFrom")?, to: color("clrTo")? }
                }
                ("alphaModFix", ..) if share("amt", 1.0) < 1.0 => Change::Fade(share("amt", 1.0)),
                ("alphaModFix" | "extLst", ..) | ("lum", 0.0, 0.0) => return None,
                ("lum", brightness, contrast) => Change::Light { brightness, contrast },
                _ => {
                    self.note("An effect on a picture was left out.");
                    return None;
                }
            })
        };
        let effects = blip.into_iter().flat_map(Element::children);
        let mut changes: Vec<_> = effects.filter_map(change).take(MAX_CHANGES).collect();
        changes.sort_by_key(|it| matches!(it, Change::Fade(_)));
        changes
    }

    pub fn tiling(self, tile: &Element, fill: &Element, size: Size) -> Tiling {
        let (corner, flip) =
            (tile.attr("algn").unwrap_or("tl"), tile.attr("flip").unwrap_or("none"));
        let anchor = |near, far| match corner {
            _ if corner.contains(near) && corner != "ctr" => 0.0,
            _ if corner.contains(far) && corner != "ctr" => 1.0,
            _ => 0.5,
        };
        let scale = |name| tile.fraction(name).map_or(1.0, f64::abs);
        Tiling {
            size: [size.width, size.height],
            inch: ["sx", "sy"].map(|name| self.px(914_400.0) * scale(name)),
            dpi: fill.number("dpi").filter(|dpi| *dpi >= 1.0),
            anchor: [anchor('l', 'r'), anchor('t', 'b')],
            offset: ["tx", "ty"].map(|name| self.px(tile.length(name).unwrap_or(0.0))),
            mirrors: ['x', 'y'].map(|axis| flip.contains(axis)),
        }
    }
}

impl Recipe {
    pub fn name(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub fn named(name: &str) -> Option<Self> {
        serde_json::from_str(name).ok()
    }

    /// Makes the new picture from the bytes of its part.
    pub fn follow(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        let unreadable =
            |cause| Error::new(Code::InvalidImage, format!("it cannot be read ({cause})"));
        let original = image::load_from_memory(bytes).map_err(unreadable)?;
        let pixels = [original.width(), original.height()];
        let is_large = pixels.into_iter().any(|side| side > MAX_SIDE);
        let mut picture =
            if is_large { original.thumbnail(MAX_SIDE, MAX_SIDE) } else { original }.into_rgba8();
        for pixel in picture.pixels_mut() {
            let color = pixel.0.map(|channel| f64::from(channel) / 255.0);
            let color = self.changes.iter().fold(color, |color, change| change.apply(color));
            pixel.0 = color.map(|channel| (channel * 255.0).round() as u8);
        }
        if let Some(tiling) = &self.tiling {
            let dpi = tiling.dpi.or_else(|| stated_dpi(bytes)).unwrap_or(96.0);
            picture = tiling.lay(&picture, pixels.map(|side| f64::from(side) / dpi));
        }
        let is_photo = bytes.starts_with(b"\xff\xd8") && picture.pixels().all(|it| it.0[3] == 255);
        let (picture, mut file) = (DynamicImage::from(picture), Cursor::new(Vec::new()));
        let written = match is_photo {
            true => {
                picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))
            }
            false => picture.write_to(&mut file, ImageFormat::Png),
        };
        written.map_err(unreadable).map(|()| file.into_inner())
    }
}

impl Change {
    fn apply(self, color: Color) -> Color {
        let [red, green, blue, opacity] = color;
        let lightness = 0.299 * red + 0.587 * green + 0.114 * blue;
        let each = |channel: &dyn Fn(usize) -> f64| [channel(0), channel(1), channel(2), opacity];
        match self {
            Self::Duotone(dark, light) => each(&|at| dark[at] + (light[at] - dark[at]) * lightness),
            Self::Threshold(level) => each(&|_| if lightness < level { 0.0 } else { 1.0 }),
            // Half of the brightness is added before the contrast, and half after it.
            Self::Light { brightness, contrast } => {
                let slope = if contrast < 0.0 { 1.0 + contrast } else { 1.0 / (1.001 - contrast) };
                each(&|at| (color[at] + brightness / 2.0 - 0.5) * slope + 0.5 + brightness / 2.0)
            }
            Self::Replace { from, to } => {
                let is_it = (0..3).all(|at| (color[at] - from[at]).abs() <= COLOR_TOLERANCE);
                if is_it { [to[0], to[1], to[2], opacity * to[3]] } else { color }
            }
            Self::Fade(share) => [red, green, blue, opacity * share],
        }
    }
}

impl Tiling {
    /// Covers the shape with a picture of this size in inches.
    fn lay(&self, picture: &RgbaImage, inches: [f64; 2]) -> RgbaImage {
        let zoom = (f64::from(MAX_SIDE) / self.size[0].max(self.size[1])).min(1.0);
        let whole = |length: f64| ((length * zoom).round() as u32).clamp(1, MAX_SIDE);
        let (size, tile) =
            (self.size.map(whole), [0, 1].map(|at| whole(inches[at] * self.inch[at])));
        let resized = imageops::resize(picture, tile[0], tile[1], imageops::FilterType::Triangle);
        let within_tile = |axis: usize, position: u32| {
            let spare = f64::from(size[axis]) - f64::from(tile[axis]);
            let start = (spare * self.anchor[axis] + self.offset[axis] * zoom) as i64;
            let (distance, side) = (i64::from(position) - start, i64::from(tile[axis]));
            let is_mirrored = self.mirrors[axis] && distance.div_euclid(side) % 2 != 0;
            (if is_mirrored { -1 - distance } else { distance }).rem_euclid(side) as u32
        };
        RgbaImage::from_fn(size[0], size[1], |x, y| resized[(within_tile(0, x), within_tile(1, y))])
    }
}

/// From a JPEG's JFIF header or a PNG's `pHYs` chunk.
fn stated_dpi(bytes: &[u8]) -> Option<f64> {
    let head = &bytes[..bytes.len().min(4096)];
    let after = |mark: &[u8]| Some(&head[head.windows(4).position(|it| it == mark)? + 4..]);
    let dpi = match (after(b"JFIF"), after(b"pHYs")) {
        (Some(&[_, _, _, 1, high, low, ..]), _) => f64::from(u16::from_be_bytes([high, low])),
        (_, Some(&[a, b, c, d, _, _, _, _, 1, ..])) => {
            f64::from(u32::from_be_bytes([a, b, c, d])) * 0.0254
        }
        _ => return None,
    };
    (dpi >= 1.0).then_some(dpi)
}
