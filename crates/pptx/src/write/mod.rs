//! Writes a document as a PowerPoint file in which all that the format can say stays editable.
//!
//! `deck` decides which slides, layouts and masters there are, and `flatten` which layers become
//! pictures. The plan reports those decisions, and the [`Writer`] carries them out.

mod background;
mod chart;
mod connector;
mod deck;
mod figure;
mod flatten;
mod geometry;
mod list;
mod notes;
mod package;
mod paint;
mod paragraph;
mod part;
mod picture;
mod placeholder;
mod plan;
mod presentation;
mod shapes;
mod sizes;
mod slides;
mod table;
mod text;
mod theme;
mod xml;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    io::{Seek, Write},
};

use easel_error::Result;
use easel_render::{Artwork, FaceName, Images, Scope};

use self::{deck::Deck, package::Package, part::Part, picture::Media, theme::Theme};
pub use self::{
    plan::{Flattened, Plan, plan},
    sizes::{SizeCount, Sizes, SlideSize},
};

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub scope: Scope,
    pub title: Option<String>,
    pub sizes: Sizes,
}

/// The checksums of the pictures that [`write`] needs.
pub fn images(artwork: Artwork, options: &Options) -> Vec<String> {
    let Ok(deck) = Deck::new(artwork, options) else { return Vec::new() };
    let layers = deck.layers().chain(deck.artboards());
    let checksums: BTreeSet<_> = layers.filter_map(|it| Some(it.image()?.checksum)).collect();
    checksums.into_iter().collect()
}

/// Blocks while it fetches pictures, which it writes one at a time.
pub fn write(
    artwork: Artwork,
    options: &Options,
    images: &Images,
    mut out: impl Write + Seek,
) -> Result<()> {
    write_package(artwork, options, images, &mut out)
}

fn write_package(
    artwork: Artwork,
    options: &Options,
    images: &Images,
    out: &mut dyn package::Output,
) -> Result<()> {
    let deck = &Deck::new(artwork, options)?;
    let mut writer = Writer {
        artwork,
        images,
        deck,
        theme: Theme::new(deck),
        package: Package::new(out),
        part: Part::default(),
        media: HashMap::new(),
        faces: BTreeMap::new(),
    };
    writer.masters()?;
    let layouts = writer.layouts()?;
    writer.slides(&layouts)?;
    writer.presentation(options.title.as_deref())?;
    writer.package.finish()
}

struct Writer<'a> {
    artwork: Artwork<'a>,
    images: &'a Images,
    deck: &'a Deck<'a>,
    theme: Theme,
    package: Package<'a>,
    /// The slide, layout or master that is being written.
    part: Part<'a>,
    /// By checksum. `None` for a picture that is lost.
    media: HashMap<String, Option<Media>>,
    /// The typefaces that have been named so far.
    faces: BTreeMap<String, FaceName>,
}
