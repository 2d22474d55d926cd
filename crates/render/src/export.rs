//! Files to take away: PNG, JPEG, SVG and PDF.

mod archive;
mod editable;
mod format;
mod options;

use std::collections::{BTreeSet, HashMap};

use easel_document::{Layer, notation::color::Rgba};
use resvg::tiny_skia::Pixmap;

pub use self::{
    editable::Board,
    format::Format,
    options::{Export, Scope, split_ids},
};
use crate::{
    Artwork, Images, RenderError,
    output::{
        bitmap, pdf,
        raster::{self, Rasteriser},
        svg,
    },
    scene::{Builder, Sheet, View},
};

const SCALES: std::ops::RangeInclusive<f64> = 0.01..=16.0;
/// In all the bitmaps of one export.
const MAX_PIXELS: f64 = 4e9;

pub struct ExportedFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl<'a> Artwork<'a> {
    /// The checksums of the pictures that [`Artwork::export`] needs.
    pub fn export_images(self, export: &Export) -> Vec<String> {
        self.images_in(&self.views(export).unwrap_or_default())
    }

    /// One file, which is a ZIP if [`Export::is_archive`].
    pub fn export(self, export: &Export, images: &Images) -> Result<Vec<u8>, RenderError> {
        if export.is_archive() {
            return archive::zip(self.export_files(export, "", images)?, export.format);
        }
        self.file(&self.sheets(export)?, export, &HashMap::new(), images)
    }

    /// The files of an archive, each drawn when it is asked for. Their names start with `prefix`.
    pub fn export_files(
        self,
        export: &Export,
        prefix: &str,
        images: &Images,
    ) -> Result<impl Iterator<Item = Result<ExportedFile, RenderError>>, RenderError> {
        let sheets = self.sheets(export)?;
        let names = archive::file_names(&sheets, self.document, prefix, export.format);
        let named = sheets.iter().zip(names.iter().cloned());
        let files: HashMap<&str, String> = named
            .filter_map(|(sheet, name)| Some((sheet.artboard()?.id().as_str(), name)))
            .collect();
        Ok(sheets.into_iter().zip(names).map(move |(sheet, name)| {
            Ok(ExportedFile { name, bytes: self.file(&[sheet], export, &files, images)? })
        }))
    }

    /// Only a PDF is given more than one sheet. `files` has the archive's file names by artboard id.
    fn file(
        self,
        sheets: &[Sheet],
        export: &Export,
        files: &HashMap<&str, String>,
        images: &Images,
    ) -> Result<Vec<u8>, RenderError> {
        let (builder, resources) =
            (Builder::new(self.with_pictures(images)), self.resources(images));
        let (sheet, scale) = (&sheets[0], export.scale);
        let dpi = sheet.resolution() * scale;
        match export.format {
            Format::Pdf => pdf::file(sheets, &builder, export.title.as_deref(), resources),
            Format::Svg => {
                let scene = builder.visible_sheet(sheet)?;
                Ok(svg::file(sheet, &scene, scale, files, resources)?.into_bytes())
            }
            Format::Png => bitmap::png(self.pixels(sheet, scale, None, images)?, Some(dpi)),
            Format::Jpeg => {
                bitmap::jpeg(&self.pixels(sheet, scale, Some(Rgba::WHITE), images)?, dpi)
            }
        }
    }

    /// The checksums of the pictures that [`Artwork::thumbnail`] needs.
    pub fn thumbnail_images(self) -> Vec<String> {
        self.images_in(self.cover().ok().as_slice())
    }

    /// A PNG of the first artboard, no larger than `max_side` either way.
    pub fn thumbnail(self, max_side: u32, images: &Images) -> Result<Vec<u8>, RenderError> {
        let view = self.cover()?;
        let scale = (f64::from(max_side) / view.bounds.size().max_side()).min(1.0);
        bitmap::png(self.pixels(&Sheet::new(view), scale, None, images)?, None)
    }

    fn cover(self) -> Result<View<'a>, RenderError> {
        let page = self.page_view(None)?;
        Ok(page.artboards.first().copied().map_or(page, View::of_artboard))
    }

    fn pixels(
        self,
        sheet: &Sheet,
        scale: f64,
        ground: Option<Rgba>,
        images: &Images,
    ) -> Result<Pixmap, RenderError> {
        let size = raster::pixel_size(sheet.bounds(), scale)?;
        let (scene, to_pixels) =
            (Builder::new(self).sheet(sheet)?, raster::fit(sheet.bounds(), size));
        Rasteriser::new(self.resources(images)).picture(&scene, to_pixels, size, ground)
    }

    /// Never empty. Refuses, before anything is drawn, what could not be finished.
    fn sheets(self, export: &Export) -> Result<Vec<Sheet<'a>>, RenderError> {
        if !SCALES.contains(&export.scale) {
            return Err(RenderError::InvalidScale);
        }
        let is_bitmap = matches!(export.format, Format::Png | Format::Jpeg);
        let has_bleed = export.bleed.unwrap_or(export.format == Format::Pdf);
        let (mut sheets, mut pixels) = (Vec::new(), 0.0);
        for sheet in self.views(export)?.into_iter().map(Sheet::new) {
            if (has_bleed || export.crop_marks) && sheet.view.artboards.len() > 1 {
                return Err(RenderError::SeveralArtboards);
            }
            let bleed = sheet.artboard().filter(|_| has_bleed).map_or(0.0, Layer::bleed);
            // A fraction would shift the artwork off the pixels.
            let bleed = if is_bitmap { bleed.round() } else { bleed };
            let sheet = sheet.with_bleed(bleed).with_crop_marks(export.crop_marks);
            if is_bitmap {
                pixels += raster::pixel_size(sheet.bounds(), export.scale)?.area();
            }
            sheets.push(sheet);
        }
        if pixels > MAX_PIXELS {
            let message = "the pictures add up to more than 4,000 megapixels; choose fewer artboards or a smaller scale";
            return Err(RenderError::TooLarge(message.into()));
        }
        Ok(sheets)
    }

    fn views(self, export: &Export) -> Result<Vec<View<'a>>, RenderError> {
        let pages = match &export.scope {
            Scope::Artboards(ids) if !ids.is_empty() => {
                return ids.iter().map(|id| self.artboard_view(id)).collect();
            }
            Scope::Page(id) => vec![id.as_str()],
            _ => self.document.pages().ids().collect(),
        };
        if export.format != Format::Pdf && !export.separate {
            return Ok(vec![self.page_view(Some(pages[0]))?.without_pasteboard()]);
        }
        let mut views = Vec::new();
        for page in pages {
            match self.page_view(Some(page))? {
                canvas
                    if canvas.artboards.is_empty()
                        && canvas.loose.is_empty()
                        && self.has_masters(page) => {}
                canvas if canvas.artboards.is_empty() => views.push(canvas),
                page => views.extend(page.artboards.into_iter().map(View::of_artboard)),
            }
        }
        Ok(if views.is_empty() { vec![self.page_view(None)?] } else { views })
    }

    fn has_masters(self, page: &str) -> bool {
        self.document.artboards().any(|it| it.is_master() && self.document.page_of(it.id()) == page)
    }

    pub(crate) fn images_in(self, views: &[View]) -> Vec<String> {
        let tops = views.iter().flat_map(|view| view.artboards.iter().chain(&view.loose));
        let masters =
            tops.clone().flat_map(|top| self.masters_under(top)).map(|(master, _)| master);
        let layers = tops
            .copied()
            .chain(masters)
            .flat_map(|top| self.document.descendants(top.id()).map(AsRef::as_ref).chain([top]));
        layers
            .filter_map(|layer| Some(layer.image()?.checksum))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}
