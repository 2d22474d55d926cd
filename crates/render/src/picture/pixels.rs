//! Pictures as the outputs need them. Decoded ones are cached at the sizes that get drawn.

use std::{
    io::Cursor,
    sync::{Arc, LazyLock},
};

use image::{DynamicImage, ImageDecoder, ImageFormat, metadata::Orientation};
use quick_cache::{Weighter, sync::Cache};
use resvg::{
    tiny_skia::{ColorU8, Pixmap},
    usvg,
};

use super::{Images, bitmap, bitmap_format, vector};
use crate::Fonts;

const CACHE_BYTES: u64 = 96 << 20;

/// One picture's bytes. What cannot be read is drawn as nothing; it was checked when it came in.
pub(crate) enum Source<'a> {
    Bitmap(Bitmap<'a>),
    Vector(Box<usvg::Tree>),
}

pub(crate) struct Bitmap<'a> {
    checksum: &'a str,
    bytes: &'a [u8],
    codec: ImageFormat,
}

impl<'a> Source<'a> {
    pub fn open(checksum: &str, images: &'a Images, fonts: &Fonts) -> Option<Self> {
        let (checksum, bytes) = images.get_key_value(checksum)?;
        Some(match bitmap_format(bytes) {
            Some((_, codec)) => Self::Bitmap(Bitmap { checksum, bytes, codec }),
            None => Self::Vector(Box::new(vector::parse(bytes, fonts).ok()?)),
        })
    }

    /// A media type and a file that any SVG reader shows alike. An SVG is written anew, without scripts or links.
    pub fn portable(&self) -> Option<(&'static str, Vec<u8>)> {
        match self {
            Self::Vector(tree) => {
                Some(("image/svg+xml", tree.to_string(&usvg::WriteOptions::default()).into_bytes()))
            }
            Self::Bitmap(bitmap) => match bitmap.as_it_is() {
                Some((codec, bytes)) => Some((codec.to_mime_type(), bytes.to_vec())),
                None => {
                    let codec = if bitmap.codec == ImageFormat::Jpeg {
                        ImageFormat::Jpeg
                    } else {
                        ImageFormat::Png
                    };
                    let mut file = Cursor::new(Vec::new());
                    bitmap.decode()?.write_to(&mut file, codec).ok()?;
                    Some((codec.to_mime_type(), file.into_inner()))
                }
            },
        }
    }
}

#[derive(Clone)]
struct PixelBytes;

/// A checksum, and how many times the picture was halved.
type Key = (String, u32);

impl Weighter<Key, Arc<Pixmap>> for PixelBytes {
    fn weight(&self, _: &Key, pixels: &Arc<Pixmap>) -> u64 {
        pixels.data().len() as u64
    }
}

impl Bitmap<'_> {
    /// The file itself, if it is a PNG or JPEG that is stored upright.
    pub fn as_it_is(&self) -> Option<(ImageFormat, &[u8])> {
        let is_upright = bitmap::open(self.bytes, self.codec).ok()?.orientation().ok()?
            == Orientation::NoTransforms;
        (is_upright && matches!(self.codec, ImageFormat::Png | ImageFormat::Jpeg))
            .then_some((self.codec, self.bytes))
    }

    pub fn decode(&self) -> Option<DynamicImage> {
        bitmap::decode(self.bytes, self.codec).ok()
    }

    /// The picture at no more than twice the pixels that it will cover, so that sampling it does not shimmer.
    pub fn pixels(&self, covered_pixels: f64) -> Option<Arc<Pixmap>> {
        static DECODED: LazyLock<Cache<Key, Arc<Pixmap>, PixelBytes>> =
            LazyLock::new(|| Cache::with_weighter(16, CACHE_BYTES, PixelBytes));
        let (width, height) = bitmap::open(self.bytes, self.codec).ok()?.dimensions();
        let halvings = ((f64::from(width) * f64::from(height) / covered_pixels.max(1.0)).log2()
            / 2.0)
            .clamp(0.0, 15.0) as u32;
        let decode = || {
            let image = self.decode()?;
            let size = [image.width(), image.height()].map(|side| (side >> halvings).max(1));
            let image = if halvings == 0 { image } else { image.thumbnail_exact(size[0], size[1]) };
            let mut pixmap = Pixmap::new(image.width(), image.height())?;
            for (pixel, image::Rgba([r, g, b, a])) in
                pixmap.pixels_mut().iter_mut().zip(image.into_rgba8().pixels())
            {
                *pixel = ColorU8::from_rgba(*r, *g, *b, *a).premultiply();
            }
            Some(Arc::new(pixmap))
        };
        DECODED
            .get_or_insert_with(&(self.checksum.to_owned(), halvings), || decode().ok_or(()))
            .ok()
    }
}
