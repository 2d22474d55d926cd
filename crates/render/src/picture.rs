//! Placed pictures as a drawing meets them. `easel_picture` reads them; no output here reads a user's file.

use easel_document::Image;
use easel_picture::{Format, Info, Picture, PictureError};

use crate::{Artwork, Images, RenderError, output::Resources};

/// What a layer stores for a picture that came as bytes with this checksum.
pub fn uploaded_image(info: &Info, checksum: String) -> Image {
    Image {
        id: format!("user/upload/{checksum:.16}"),
        source: "user".to_owned(),
        r#type: if info.format == Format::Svg { "vector" } else { "raster" }.to_owned(),
        format: info.format.name().to_owned(),
        width: info.width,
        height: info.height,
        checksum,
    }
}

impl<'a> Artwork<'a> {
    /// Waits for something that is made from a picture. `None` when it is missing or cannot be drawn.
    pub fn with_picture<T>(
        self,
        images: &'a Images,
        checksum: &str,
        make: impl AsyncFnOnce(Picture) -> Result<T, PictureError>,
    ) -> Result<Option<T>, RenderError> {
        self.resources(images).with_picture(checksum, make)
    }
}

impl Resources<'_> {
    /// Waits for something that is made from a picture. `None` when it is missing or cannot be drawn, which the checks report.
    pub fn with_picture<T>(
        self,
        checksum: &str,
        make: impl AsyncFnOnce(Picture) -> Result<T, PictureError>,
    ) -> Result<Option<T>, RenderError> {
        let making = async { make(self.images.open(checksum).await?).await };
        let made = self.images.wait(|| self.cancel.is_cancelled(), making);
        self.cancel.check()?;
        match made {
            Ok(made) => Ok(Some(made)),
            Err(error) if error.is_unavailable() => Err(error.into()),
            Err(_) => Ok(None),
        }
    }
}
