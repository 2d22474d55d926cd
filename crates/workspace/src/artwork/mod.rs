//! What documents look like: exports, thumbnails, and the fonts and icons that the editor draws with.

pub(crate) mod export_file;
mod exports;
mod fonts;
mod icons;
mod thumbnails;

pub(crate) use thumbnails::{ThumbnailTurns, draw_specimen};

use crate::http::Routes;

pub(crate) fn routes() -> Routes {
    exports::routes().merge(thumbnails::routes()).merge(fonts::routes()).merge(icons::routes())
}
