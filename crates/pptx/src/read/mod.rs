//! Reads a `.pptx` or a `.potx` as the rows of a document.

mod artboard;
mod chart;
mod color;
mod connector;
mod effects;
mod fill;
mod footers;
mod frame;
mod geometry;
mod line;
mod link;
mod masters;
mod origin;
mod package;
mod picture;
mod placeholder;
mod placement;
mod recipe;
mod refusal;
mod report;
mod row;
mod shape;
mod sheet;
mod slide;
mod style;
mod table;
mod text;
mod theme;
mod xml;

use std::{
    cell::Cell,
    io::{Read, Seek},
};

use easel_document::MAX_LAYERS;
use easel_error::{Error, Result};
use kurbo::Size;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::{
    masters::Masters,
    package::{MAX_PICTURE_BYTES, Package, Part, Parts},
    recipe::Recipe,
    report::Report,
    style::Source,
    xml::Element,
};
pub use self::{report::Note, theme::Theme};

const SLIDE_WIDTH: f64 = 1920.0;
/// Titles that programs give to every file.
const STOCK_TITLES: [&str; 4] = ["", "PowerPoint Presentation", "Slide 1", "Presentation"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    /// The title in the file's properties.
    pub name: Option<String>,
    /// `{"boxes":[…]}`, as a JSON import takes it. A row's `image` is a name for [`Pictures::read`].
    pub values: Value,
    /// Of the first master.
    pub theme: Theme,
    /// Whether it is a `.potx`.
    pub is_template: bool,
    /// All that was changed or left out.
    pub report: Vec<Note>,
}

/// `progress` is told how many slides are done, and of how many. Of a picture, only the first bytes are read.
pub fn read(file: impl Read + Seek, mut progress: impl FnMut(usize, usize)) -> Result<Deck> {
    let package = Package::open(file)?;
    let (presentation, report) = (package.presentation()?, Report::default());
    let listed = presentation.root.child("sldIdLst").into_iter().flat_map(Element::children);
    let paths: Vec<&str> = listed.filter_map(|it| it.relationship("id")?.part()).collect();
    let size = slide_size(&presentation.root);
    let origin = origin::noted_in(&presentation.root);
    let width = origin.and_then(|it| it.number("width")).filter(|it| (1.0..=1e7).contains(it));
    let scale = width.unwrap_or(SLIDE_WIDTH) / size.width;
    let table_styles = package.follow(presentation.related("tableStyles"))?;
    let source = Source {
        package: &package,
        report: &report,
        origin,
        scale,
        size: (size * scale).round(),
        default_text: presentation.root.child("defaultTextStyle"),
        table_styles: table_styles.as_ref().map(|it| &it.root),
        slide_ids: (1..=paths.len()).map(|number| format!("slide-{number}")).collect(),
        slide_indexes: paths
            .iter()
            .enumerate()
            .map(|(at, path)| ((*path).to_owned(), at))
            .collect(),
        layer_count: Cell::new(0),
    };
    note_losses(&presentation, &report);

    progress(0, paths.len());
    let mut masters = Masters::read(&source, &presentation.root)?;
    let mut slides = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        slides.push(slide::read(&source, &mut masters, &package.part(path)?, index)?);
        progress(index + 1, paths.len());
    }
    footers::share(&mut masters, &mut slides);
    let mut slides: Vec<_> = slides.into_iter().map(|slide| slide.following(&masters)).collect();
    let Masters { mut artboards, theme, .. } = masters;
    let ids = origin.map(|_| origin::restore(&mut artboards, &mut slides));
    let rows = artboard::arranged(&source, artboards, slides);
    let mut report = report.into_notes();
    if let Some(ids) = ids {
        for note in &mut report {
            note.artboard_id = note.artboard_id.as_ref().and_then(|id| ids.get(id)).cloned();
        }
    }
    Ok(Deck {
        name: package
            .title()
            .filter(|it| !STOCK_TITLES.contains(&it.as_str()))
            .map(|it| format!("{it:.200}")),
        values: json!({ "boxes": rows }),
        theme: theme.unwrap_or_default(),
        is_template: package
            .content_type(&presentation.path)
            .is_some_and(|it| it.contains("template")),
        report,
    })
}

/// In EMU, within the bounds that the format sets.
fn slide_size(presentation: &Element) -> Size {
    let side = |name, default: f64| {
        let stated = presentation.child("sldSz").and_then(|it| it.length(name));
        stated.unwrap_or(default).clamp(914_400.0, 51_206_400.0)
    };
    Size::new(side("cx", 9_144_000.0), side("cy", 6_858_000.0))
}

fn note_losses(presentation: &Part, report: &Report) {
    let root = &presentation.root;
    let fonts = root.child("embeddedFontLst").into_iter().flat_map(Element::children);
    for name in fonts.filter_map(|it| it.child("font")?.attr("typeface")).map(report::quoted) {
        report.add(
            None,
            format!("The embedded font {name} was left out. Add it to the design system's fonts."),
        );
    }
    let mut slides = root.child("sldIdLst").into_iter().flat_map(Element::children);
    let losses = [
        (
            slides.any(|it| it.relationship("id").is_none_or(|it| it.is_external)),
            "The file lists a slide that it does not hold.",
        ),
        (root.number("firstSlideNum").is_some_and(|it| it != 1.0), "Slides are numbered from 1."),
        (presentation.related("vbaProject").is_some(), "The macros were left out."),
        (root.at("custShowLst/custShow").is_some(), "The custom shows were left out."),
        (
            root.find("sectionLst").is_some_and(|it| it.children().len() > 1),
            "The sections were left out.",
        ),
    ];
    losses.into_iter().filter(|it| it.0).for_each(|it| report.add(None, it.1));
}

fn too_many_layers() -> Error {
    refusal::too_large(format!("{MAX_LAYERS} shapes, with those of its masters"))
}

/// The pictures of a file, read one at a time.
pub struct Pictures<F>(Package<F>);

impl<F: Read + Seek> Pictures<F> {
    pub fn open(file: F) -> Result<Self> {
        Package::open(file).map(Self)
    }

    /// The bytes of what a row of the [`Deck`] has in `image`.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        match Recipe::named(name) {
            Some(recipe) => recipe.follow(&self.part(&recipe.part)?),
            None => self.part(name),
        }
    }

    fn part(&self, path: &str) -> Result<Vec<u8>> {
        match self.0.start_of(path, MAX_PICTURE_BYTES + 1)? {
            (size, bytes) if size <= MAX_PICTURE_BYTES => Ok(bytes),
            _ => Err(refusal::too_large(format!("{} MiB in a picture", MAX_PICTURE_BYTES >> 20))),
        }
    }
}
