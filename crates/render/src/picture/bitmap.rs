//! PNG, JPEG, WebP and GIF.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::invalid;
use crate::RenderError;

pub(super) const MAX_PIXELS: u64 = 50_000_000;
const MAX_SIDE: u32 = 32_768;

/// Decodes the first frame and turns it upright.
pub(super) fn decode(bytes: &[u8], codec: ImageFormat) -> Result<DynamicImage, RenderError> {
    let mut decoder = open(bytes, codec)?;
    // The JPEG decoder would fill what is missing with grey.
    if codec == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(invalid("the JPEG is cut off"));
    }
    let orientation = decoder.orientation().map_err(invalid)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(invalid)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Reads the header alone, and refuses a picture that would take too much memory.
pub(super) fn open(bytes: &[u8], codec: ImageFormat) -> Result<impl ImageDecoder, RenderError> {
    let reader = ImageReader::with_format(Cursor::new(bytes), codec);
    let decoder = reader.into_decoder().map_err(invalid)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(RenderError::TooLarge(format!(
            "the picture is {width}×{height} pixels; the limit is 50 megapixels and {MAX_SIDE} a side"
        )));
    }
    Ok(decoder)
}

/// Steps over the header segments, which may hold a whole thumbnail, and looks for the end marker.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length =
            if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
