//! Reads the pictures that people and agents supply, within bounds.

mod bitmap;
mod curves;
mod pixels;
mod vector;

use std::collections::HashMap;
use std::sync::Arc;

use easel_document::Image;
use image::ImageFormat;
use resvg::usvg;

pub(crate) use self::{pixels::Source, vector::parse as parse_svg};
use crate::RenderError;

/// The bytes of pictures, by checksum.
pub type Images = HashMap<String, Arc<[u8]>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ImageInfo {
    /// `png`, `jpeg`, `webp`, `gif` or `svg`.
    pub format: &'static str,
    pub content_type: &'static str,
    /// As it is shown, after any EXIF rotation.
    pub width: u32,
    pub height: u32,
}

impl ImageInfo {
    /// What a layer stores for a picture that came as bytes with this checksum.
    pub fn uploaded(self, checksum: String) -> Image {
        Image {
            id: format!("user/upload/{checksum:.16}"),
            source: "user".to_owned(),
            r#type: if self.format == "svg" { "vector" } else { "raster" }.to_owned(),
            format: self.format.to_owned(),
            width: self.width,
            height: self.height,
            checksum,
        }
    }
}

/// Says what a picture is, and refuses one that is cut off, oversized or of another format.
///
/// This decodes the whole picture, so keep it off an async executor's threads.
pub fn probe_image(bytes: &[u8]) -> Result<ImageInfo, RenderError> {
    let Some((format, codec)) = bitmap_format(bytes) else {
        let size = vector::parse(bytes, usvg::Resolvers::default().font)?.size().to_int_size();
        let (width, height) = size.dimensions();
        return Ok(ImageInfo { format: "svg", content_type: "image/svg+xml", width, height });
    };
    let image = bitmap::decode(bytes, codec)?;
    let (width, height) = (image.width(), image.height());
    Ok(ImageInfo { format, content_type: codec.to_mime_type(), width, height })
}

/// Of a picture that [`probe_image`] has accepted.
pub fn picture_content_type(bytes: &[u8]) -> &'static str {
    bitmap_format(bytes).map_or("image/svg+xml", |(_, codec)| codec.to_mime_type())
}

fn bitmap_format(bytes: &[u8]) -> Option<(&'static str, ImageFormat)> {
    let codec = image::guess_format(bytes).ok()?;
    let name = match codec {
        ImageFormat::Png => "png",
        ImageFormat::Jpeg => "jpeg",
        ImageFormat::WebP => "webp",
        ImageFormat::Gif => "gif",
        _ => return None,
    };
    Some((name, codec))
}

fn invalid(cause: impl ToString) -> RenderError {
    RenderError::InvalidImage(cause.to_string())
}
