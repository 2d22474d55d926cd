//! One committed state of a document.

use easel_document::{Change, Document};
use easel_render::Artwork;

use crate::{House, Result, refusal_to_error};

/// Cheap to clone, and never changes, so a slow reader holds up nobody.
#[derive(Clone)]
pub struct View {
    pub revision: u64,
    pub document: Document,
    /// What is drawn: Design's own rows, or those that a tool makes of its inputs.
    pub drawn: Document,
    pub house: House,
}

impl View {
    pub(crate) fn new(document: Document, house: House) -> Result<Self> {
        let drawn =
            house.tool.artwork(&document, &house.design_system).map_err(refusal_to_error)?;
        Ok(Self { revision: document.revision(), document, drawn, house })
    }

    /// A stored document opens even if its tool can no longer draw it, so that its inputs can be mended.
    pub(crate) fn of_stored(document: Document, house: House) -> Self {
        Self::new(document.clone(), house.clone()).unwrap_or_else(|error| {
            tracing::warn!(
                tool = house.tool.id(),
                code = error.code,
                "a tool cannot draw a stored document"
            );
            Self { revision: document.revision(), drawn: document.clone(), document, house }
        })
    }

    pub(crate) fn after(&self, change: &Change) -> Result<Self> {
        let mut document = self.document.clone();
        document.apply(change, self.revision + 1);
        Self::new(document, self.house.clone())
    }

    pub fn artwork(&self) -> Artwork<'_> {
        Artwork {
            document: &self.drawn,
            design_system: &self.house.design_system,
            fonts: &self.house.fonts,
        }
    }

    /// The first artboard's size, or the tool's own.
    pub(crate) fn size(&self) -> (f64, f64) {
        let render = &self.house.tool.manifest().render;
        let first = self.drawn.artboards().next().map(|artboard| artboard.rect());
        first.map_or((render.width.into(), render.height.into()), |rect| (rect.w, rect.h))
    }
}
