//! Which slides, layouts and slide masters a document becomes.
//!
//! Easel's masters may lie on each other to any depth, and PowerPoint has two levels. So a master
//! that lies on none and carries others becomes a slide master, and every other one a layout.

use std::collections::{HashMap, HashSet};

use easel_document::{Field, Kind, Layer};
use easel_error::{Code, Error, Result};
use easel_render::{Artwork, Board, Scope};

use super::{
    Options,
    placeholder::belongs_on_a_slide_master,
    sizes::{self, Fit, Page, SizeCount, Sizes, SlideSize},
};

pub struct Deck<'a> {
    pub artwork: Artwork<'a>,
    pub page: Page,
    /// Of all the artboards that were asked for.
    pub sizes: Vec<SizeCount>,
    pub slides: Vec<Slide<'a>>,
    pub layouts: Vec<Layout<'a>>,
    /// Never empty. `None` is there only because the format needs one.
    pub masters: Vec<Option<&'a Layer>>,
    /// Each slide's index, by its artboard's id.
    indexes: HashMap<&'a str, usize>,
}

pub struct Slide<'a> {
    pub board: Board<'a>,
    pub layout: usize,
}

pub struct Layout<'a> {
    /// `None` for the slides that have no master.
    pub artboard: Option<&'a Layer>,
    /// The index of its slide master.
    pub master: usize,
    pub fit: Fit,
    /// Its masters' layers whose words take another colour on its slides.
    pub recolored: Vec<Layer>,
    pub shows_master: bool,
    /// The artboards whose layers it holds, lowest first.
    pub sources: Vec<&'a Layer>,
    pub placeholders: Vec<&'a Layer>,
}

impl<'a> Deck<'a> {
    pub fn new(artwork: Artwork<'a>, options: &Options) -> Result<Self> {
        let document = artwork.document;
        let mut boards = artwork.boards(&options.scope)?;
        let masters: Vec<Board> = document.masters().map(|it| artwork.board(it)).collect();
        let models = if boards.is_empty() { &masters } else { &boards };
        let sizes = sizes::count(models);
        let pixels = match options.sizes {
            Sizes::FitTo(size) | Sizes::Only(size) => size,
            Sizes::Fit => SlideSize { width: sizes[0].width, height: sizes[0].height },
        };
        if options.sizes == Sizes::Only(pixels)
            && models.iter().all(|it| SlideSize::of(it) != pixels)
        {
            let message = format!("no artboard is {}×{} pixels", pixels.width, pixels.height);
            return Err(Error::new(Code::UnknownArtboard, message));
        }
        let page = Page::new(pixels, models);
        boards.retain(|it| options.sizes != Sizes::Only(pixels) || SlideSize::of(it) == pixels);

        let beneath = |artboard: &'a Layer| document.masters_of(artboard);
        let used = boards.iter().filter_map(|it| it.artboard).flat_map(beneath);
        let used: HashSet<_> = used.map(|it| it.id()).collect();
        let takes_unused = !matches!(options.scope, Scope::Artboards(_));
        let masters: Vec<&Layer> = masters
            .iter()
            .filter_map(|board| Some((board.artboard?, SlideSize::of(board))))
            .filter(|(it, size)| used.contains(it.id()) || (takes_unused && *size == pixels))
            .map(|(it, _)| it)
            .collect();
        let mut roots: Vec<Option<&Layer>> = Vec::new();
        for root in masters.iter().filter_map(|it| beneath(it).pop()).map(AsRef::as_ref) {
            if !roots.iter().flatten().any(|it| it.id() == root.id()) {
                roots.push(Some(root));
            }
        }
        if roots.is_empty() {
            roots.push(None);
        }

        let ids = boards
            .iter()
            .zip(0..)
            .filter_map(|(it, index)| Some((it.artboard?.id().as_str(), index)));
        let indexes = ids.collect();
        let (slides, layouts) = (Vec::new(), Vec::new());
        let mut deck = Self { artwork, page, sizes, slides, layouts, masters: roots, indexes };
        for master in masters {
            if deck.slide_master_of(master).is_none() {
                deck.layout_for(Some(master), &artwork.board(master));
            }
        }
        boards.into_iter().for_each(|board| deck.add_slide(board));
        Ok(deck)
    }

    pub fn index_of(&self, artboard_id: &str) -> Option<usize> {
        self.indexes.get(artboard_id).copied()
    }

    /// The index of the slide master that this very artboard becomes.
    pub fn slide_master_of(&self, artboard: &Layer) -> Option<usize> {
        self.masters.iter().position(|it| it.is_some_and(|it| it.id() == artboard.id()))
    }

    /// The masters that are written, and then the slides.
    pub fn artboards(&self) -> impl Iterator<Item = &'a Layer> {
        self.all_masters().chain(self.slides.iter().filter_map(|it| it.board.artboard))
    }

    /// All that the masters and the slides hold, hidden or not.
    pub fn layers(&self) -> impl Iterator<Item = &'a Layer> {
        let document = self.artwork.document;
        let of_masters = self.all_masters().flat_map(|it| document.children(Some(it.id())));
        let of_slides = self.slides.iter().flat_map(|it| it.board.layers.iter().copied());
        let outermost = of_masters.map(AsRef::as_ref).chain(of_slides);
        outermost
            .flat_map(|it| [it].into_iter().chain(document.descendants(it.id()).map(AsRef::as_ref)))
    }

    /// Whether the layer is in the file. A hidden slide's layers are.
    pub fn is_shown(&self, layer: &Layer) -> bool {
        let mut lineage =
            self.artwork.document.ancestors(layer.id()).map(AsRef::as_ref).chain([layer]);
        layer.kind() != Kind::Unsupported
            && lineage.all(|it| it.kind() == Kind::Frame || !it.flag(Field::Hidden))
    }

    fn all_masters(&self) -> impl Iterator<Item = &'a Layer> {
        let sources = self.layouts.iter().flat_map(|it| &it.sources);
        let mut seen = HashSet::new();
        self.masters.iter().flatten().chain(sources).copied().filter(move |it| seen.insert(it.id()))
    }

    fn add_slide(&mut self, board: Board<'a>) {
        let document = self.artwork.document;
        let master = board.artboard.and_then(|it| document.masters_of(it).first().copied());
        let layout = self.layout_for(master.map(AsRef::as_ref), &board);
        // A slide may fill a placeholder of the slide master, but in PowerPoint only through its layout.
        let placeholders = &mut self.layouts[layout].placeholders;
        for filled in board.layers.iter().filter_map(|it| document.placeholder_of(it)) {
            if placeholders.iter().all(|it| it.id() != filled.id()) {
                placeholders.push(filled);
            }
        }
        self.slides.push(Slide { board, layout });
    }

    /// The index of the layout that shows `artboard` as it is drawn under `board`.
    fn layout_for(&mut self, artboard: Option<&'a Layer>, board: &Board) -> usize {
        let fit = self.page.fit(board.bounds);
        let recolored = board.artboard.map(|it| self.artwork.recolored_on(it)).unwrap_or_default();
        let known = self.layouts.iter().position(|it| {
            it.artboard.map(Layer::id) == artboard.map(Layer::id)
                && (artboard.is_none() || (it.fit == fit && it.recolored == recolored))
        });
        known.unwrap_or_else(|| {
            self.layouts.push(self.new_layout(artboard, fit, recolored));
            self.layouts.len() - 1
        })
    }

    fn new_layout(
        &self,
        artboard: Option<&'a Layer>,
        fit: Fit,
        recolored: Vec<Layer>,
    ) -> Layout<'a> {
        let document = self.artwork.document;
        let beneath =
            artboard.into_iter().flat_map(|it| document.masters_of(it)).map(AsRef::as_ref);
        let chain: Vec<&Layer> = artboard.into_iter().chain(beneath).collect();
        let root = chain.last().and_then(|it| Some((*it, self.slide_master_of(it)?)));
        let is_in = |layer: &Layer, root: &Layer| {
            document.artboard_of(layer.id()).is_some_and(|it| it.id() == root.id())
        };
        let shows_master = root.is_some_and(|(root, _)| {
            self.page.fit(self.artwork.board(root).bounds) == fit
                && !recolored.iter().any(|it| is_in(it, root))
        });
        let mut placeholders = self.placeholders(&chain);
        if let Some((root, _)) = root.filter(|_| chain.len() > 1) {
            placeholders.retain(|it| !(is_in(it, root) && belongs_on_a_slide_master(it)));
        }
        let sources = chain.into_iter().rev().skip(usize::from(shows_master)).collect();
        let master = root.map_or(0, |(_, index)| index);
        Layout { artboard, master, fit, recolored, shows_master, sources, placeholders }
    }

    /// The first of each role in these masters.
    pub fn placeholders(&self, masters: &[&'a Layer]) -> Vec<&'a Layer> {
        let mut roles = HashSet::new();
        let layers = masters.iter().flat_map(|it| self.artwork.document.descendants(it.id()));
        let is_first = |it: &&'a Layer| it.placeholder_role().is_some_and(|it| roles.insert(it));
        layers.map(AsRef::as_ref).filter(is_first).filter(|it| self.is_shown(it)).collect()
    }
}
