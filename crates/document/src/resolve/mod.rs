//! The resolve stage: derives what is drawn from what was authored. No step holds its results.
//!
//! Each rule has a module, and `pass` applies them in order. Canvas positions are derived on demand instead,
//! by [`Document::on_canvas`], since moving one artboard changes them for all that it holds.

pub(crate) mod colors;
mod differences;
pub(crate) mod hug;
pub(crate) mod inherited;
pub(crate) mod layout;
mod pass;
mod placeholder;
mod reach;
mod style;
mod text_fields;
mod update;

pub use hug::{Measure, Unmeasured};

use crate::{DesignSystem, Document, Field, Layer, LayerId, Refusal, Tool, model::table::Table};
use imbl::OrdMap;
use pass::Pass;
use std::{collections::HashSet, ops::Deref, sync::Arc};

/// How many layers below a text are searched for the colour behind it. Cards lie just below their
/// text, and the artboard is always consulted.
pub const BACKDROP_REACH: usize = 500;

/// A document whose rows hold what is drawn. Reads, checks, pictures and exports use it.
///
/// It shares its indexes, and every row that resolves to itself, with the authored document.
#[derive(Debug, Clone)]
pub struct Resolved {
    document: Document,
    title: Arc<str>,
    /// Artboards whose rows are out of date until [`Resolver::complete`].
    waiting: OrdMap<LayerId, update::Waiting>,
    /// The revision at which each row last changed without being written, since `stamped_from`.
    stamps: Table<u64>,
    stamped_from: u64,
    /// False only if no row's colour depends on what lies behind it.
    has_automatic_colors: bool,
}

impl Deref for Resolved {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.document
    }
}

impl PartialEq for Resolved {
    fn eq(&self, other: &Self) -> bool {
        self.document == other.document
    }
}

/// What a document is resolved with.
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub design_system: &'a DesignSystem,
    pub measure: &'a dyn Measure,
    /// The document's name.
    pub title: &'a str,
}

impl Resolver<'_> {
    /// Resolves every row.
    pub fn resolve(self, authored: &Document) -> Resolved {
        let mut pass = Pass::new(self, authored, self.unresolved(authored));
        pass.masters(authored.masters());
        authored.children(None).filter(|it| !it.is_master()).for_each(|root| pass.whole(root));
        pass.finish()
    }

    /// What a tool draws for a document: Design's own rows, or those that a template makes of the inputs.
    pub fn artwork(self, tool: &Tool, authored: &Document) -> Result<Resolved, Refusal> {
        Ok(self.resolve(&tool.layers(authored, self)?))
    }

    /// Resolves only what decides where one layer lies, and how large it is.
    pub(crate) fn around(self, authored: &Document, layer: &Arc<Layer>) -> Resolved {
        let mut pass = Pass::new(self, authored, self.unresolved(authored));
        let artboard = authored.artboard_of(layer.id());
        pass.masters(artboard.into_iter().flat_map(|it| authored.masters_of(it)));
        artboard.inspect(|artboard| pass.inherit(artboard));
        pass.tree(authored.layout_root(layer));
        pass.resolved
    }

    /// One stored row with its colour, for which all of its artboard is resolved.
    pub(crate) fn with_backdrop(self, authored: &Document, layer: &Layer) -> Layer {
        let Some(root) = authored.lineage(layer.id()).last() else { return layer.clone() };
        let mut pass = Pass::new(self, authored, self.unresolved(authored));
        pass.masters(authored.masters_of(root).into_iter());
        pass.whole(root);
        pass.uncolored.retain(|id| id == layer.id());
        pass.finish().layer(layer.id()).map_or(layer, AsRef::as_ref).clone()
    }

    /// A row that need not be stored yet, at the size that it would have outside any flow.
    pub(crate) fn layer(self, authored: &Document, layer: &Layer) -> Layer {
        let mut layer = self.inheriting(authored)(layer);
        hug::fit_to_content(&mut layer, self.measure);
        layer
    }

    /// Gives rows what they inherit. It resolves each master once, for all of them.
    pub(crate) fn inheriting<'d>(self, authored: &'d Document) -> impl FnMut(&Layer) -> Layer
    where
        Self: 'd,
    {
        let (mut pass, mut done) =
            (Pass::new(self, authored, self.unresolved(authored)), HashSet::new());
        move |layer| {
            let slide = layer.placeholder_role().and(authored.artboard_around(layer));
            let masters = authored.masters_of(slide.map_or(layer, AsRef::as_ref));
            pass.masters(masters.into_iter().filter(|master| done.insert(master.id())));
            pass.inheriting(layer)
        }
    }

    fn unresolved(self, authored: &Document) -> Resolved {
        Resolved {
            document: authored.clone(),
            title: self.title.into(),
            waiting: OrdMap::new(),
            stamps: Table::default(),
            stamped_from: authored.revision(),
            has_automatic_colors: false,
        }
    }
}

/// Whether any value of an authored row may be derived.
pub(crate) fn is_derived(layer: &Layer) -> bool {
    follows_others(layer)
        || layer.get(Field::Inherited).is_some()
        || colors::has_links(layer)
        || layer.hugs_on_any_axis()
}

/// Whether a row may change when only others are written.
fn follows_others(layer: &Layer) -> bool {
    const LINKS: [Field; 4] = [Field::TextStyle, Field::Role, Field::Master, Field::LayoutOwner];
    LINKS.iter().any(|field| layer.reference(*field).is_some())
        || style::is_implied(layer)
        || layer.has_layout()
        || layer.may_have_fields()
}
