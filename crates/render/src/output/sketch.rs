//! Quick ways to paint what most of a slide is made of: upright rectangles, rules and small letters.
//!
//! They put a letter within an eighth of a pixel of its place, so an agent's picture uses them and an export does not.

use std::sync::{Arc, LazyLock};

use easel_document::notation::color::Rgba;
use kurbo::{Affine, BezPath, Cap, PathEl, Rect, Shape, Stroke, Vec2};
use quick_cache::sync::Cache;
use resvg::tiny_skia::{FillRule, Mask, Pixmap, Transform};

use super::skia;
use crate::text::{GlyphShape, Ink};

/// In pixels.
const LARGEST_STAMP: f64 = 64.0;
const CACHED_STAMPS: usize = 4096;
/// A stamp is made for each of this many positions within a pixel, in each direction.
const PHASES: f64 = 4.0;

/// False, with nothing painted, unless the path is an upright rectangle.
pub(super) fn rectangle(
    path: &BezPath,
    to_pixels: Affine,
    color: Rgba,
    pixmap: &mut Pixmap,
) -> bool {
    if path.elements().len() > 12 {
        return false;
    }
    let bounds = to_pixels.transform_rect_bbox(path.control_box());
    let fills_its_bounds = (path.area() * to_pixels.determinant()).abs() > bounds.area() - 0.01;
    if fills_its_bounds {
        fill(bounds, color, pixmap);
    }
    fills_its_bounds
}

/// False, with nothing painted, unless the path is separate upright lines with flat ends.
pub(super) fn rules(path: &BezPath, style: &Stroke, color: Rgba, pixmap: &mut Pixmap) -> bool {
    let half = style.width / 2.0;
    let as_rect = |pair: &[PathEl]| match *pair {
        [PathEl::MoveTo(from), PathEl::LineTo(to)] => match Rect::from_points(from, to) {
            line if line.width() < 1e-6 => Some(line.inflate(half, 0.0)),
            line if line.height() < 1e-6 => Some(line.inflate(0.0, half)),
            _ => None,
        },
        _ => None,
    };
    let rects: Option<Vec<Rect>> = path.elements().chunks(2).map(as_rect).collect();
    let rects = rects.filter(|_| style.start_cap == Cap::Butt);
    rects.map(|rects| rects.into_iter().for_each(|rect| fill(rect, color, pixmap))).is_some()
}

/// False, with nothing painted, for a large or coloured glyph, and for ink that would darken where letters meet.
pub(super) fn letter(
    shape: &GlyphShape,
    to_pixels: Affine,
    color: Rgba,
    pixmap: &mut Pixmap,
) -> bool {
    static STAMPS: LazyLock<Cache<StampKey, Option<Arc<Stamp>>>> =
        LazyLock::new(|| Cache::new(CACHED_STAMPS));
    let ([Ink { outline, color: None }], Some(bounds), 255) =
        (&shape.inks[..], shape.bounds, color.a)
    else {
        return false;
    };
    if to_pixels.transform_rect_bbox(bounds).size().max_side() > LARGEST_STAMP {
        return false;
    }
    let origin = (to_pixels.translation() * PHASES).round() / PHASES;
    let in_pixel = to_pixels.with_translation(origin - origin.floor());
    let key = (shape.key.clone(), in_pixel.as_coeffs().map(|number| (number as f32).to_bits()));
    let stamp = STAMPS.get(&key).unwrap_or_else(|| {
        let stamp = Stamp::of(outline, bounds, in_pixel).map(Arc::new);
        STAMPS.insert(key, stamp.clone());
        stamp
    });
    stamp.map(|stamp| stamp.press(origin.floor(), color, pixmap)).is_some()
}

/// A glyph, and the bits of the transform that it is drawn with.
type StampKey = (String, [u32; 6]);

/// How much of each pixel a glyph covers.
struct Stamp {
    mask: Mask,
    /// From the pixel that holds the glyph's origin.
    corner: Vec2,
}

impl Stamp {
    fn of(outline: &BezPath, bounds: Rect, to_pixels: Affine) -> Option<Self> {
        let covered = to_pixels.transform_rect_bbox(bounds).expand();
        let corner = covered.origin().to_vec2();
        let path = skia::path(outline, to_pixels.then_translate(-corner))?;
        let mut mask = Mask::new(covered.width() as u32, covered.height() as u32)?;
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        Some(Self { mask, corner })
    }

    fn press(&self, pixel: Vec2, color: Rgba, pixmap: &mut Pixmap) {
        let (left, top) = ((pixel + self.corner).x as i64, (pixel + self.corner).y as i64);
        let (width, height) = (i64::from(pixmap.width()), i64::from(pixmap.height()));
        let (pixels, _) = pixmap.data_mut().as_chunks_mut();
        for (y, row) in (top..).zip(self.mask.data().chunks(self.mask.width() as usize)) {
            for (x, &coverage) in (left..).zip(row) {
                if coverage > 0 && (0..width).contains(&x) && (0..height).contains(&y) {
                    blend(&mut pixels[(y * width + x) as usize], color, coverage);
                }
            }
        }
    }
}

fn fill(rect: Rect, color: Rgba, pixmap: &mut Pixmap) {
    let width = pixmap.width() as usize;
    let rect = rect.intersect(Rect::new(0.0, 0.0, width as f64, pixmap.height().into()));
    if rect.is_zero_area() || !rect.is_finite() {
        return;
    }
    let covered = rect.expand();
    let share = |at: usize, from: f64, to: f64| to.min(at as f64 + 1.0) - from.max(at as f64);
    let (left, right) = (covered.x0 as usize, covered.x1 as usize - 1);
    let edges = [left, right].map(|x| share(x, rect.x0, rect.x1));
    let (pixels, _) = pixmap.data_mut().as_chunks_mut();
    for y in covered.y0 as usize..covered.y1 as usize {
        let alpha =
            |across: f64| (f64::from(color.a) * share(y, rect.y0, rect.y1) * across + 0.5) as u8;
        let [first, rest @ ..] = &mut pixels[y * width + left..=y * width + right] else { return };
        blend(first, color, alpha(edges[0]));
        let [inside @ .., last] = rest else { continue };
        blend(last, color, alpha(edges[1]));
        match alpha(1.0) {
            255 => inside.fill([color.r, color.g, color.b, 255]),
            alpha => inside.iter_mut().for_each(|pixel| blend(pixel, color, alpha)),
        }
    }
}

/// `pixel` is premultiplied.
fn blend(pixel: &mut [u8; 4], Rgba { r, g, b, .. }: Rgba, alpha: u8) {
    let alpha = u16::from(alpha);
    for (below, above) in pixel.iter_mut().zip([r, g, b, 255]) {
        *below = ((u16::from(above) * alpha + u16::from(*below) * (255 - alpha) + 127) / 255) as u8;
    }
}
