//! The web app, built and embedded.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "$EASEL_EMBEDDED_DIST"]
struct Dist;

/// A file of the built app, by a path such as `index.html`.
pub fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    Dist::get(path).map(|file| file.data)
}
