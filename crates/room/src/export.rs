//! Checks a request for an export against the document, and says which file it makes.

use easel_document::Kind;
use easel_error::{Code, Error};
use easel_file::ARCHIVE_CONTENT_TYPE;
use easel_live::protocol::{ExportFormat, ExportRequest};
use easel_pptx::{Options, Sizes};
use easel_render::{Export, Format, Images, RenderError, Scope, split_ids};

use crate::{Result, View};

/// An export whose artboards, page and sizes have been found in order.
pub enum ExportJob {
    Drawing(Export),
    Presentation(Options),
    /// Of these artboards, or with none of the whole document.
    Archive(Vec<String>),
    Json(Vec<String>),
}

impl ExportJob {
    pub fn file_name(&self, view: &View) -> String {
        let extension = match self {
            Self::Drawing(export) => export.extension(),
            Self::Presentation(_) => "pptx",
            Self::Archive(_) => "easel",
            Self::Json(_) => "json",
        };
        format!("{}.{extension}", view.resources.title)
    }

    pub fn content_type(&self) -> &'static str {
        match self {
            Self::Drawing(export) => export.content_type(),
            Self::Presentation(_) => easel_pptx::CONTENT_TYPE,
            Self::Archive(_) => ARCHIVE_CONTENT_TYPE,
            Self::Json(_) => "application/json",
        }
    }
}

impl View {
    /// Draws nothing. The view must be [ready](Self::ready).
    pub fn export_job(&self, request: ExportRequest) -> Result<ExportJob> {
        let listed = split_ids(&request.artboard_ids, self.drawn());
        let ids: Vec<String> = request.artboard_id.into_iter().chain(listed.clone()).collect();
        let title = Some(self.resources.title.to_string());
        let format = match request.format {
            ExportFormat::Png => Format::Png,
            ExportFormat::Jpeg => Format::Jpeg,
            ExportFormat::Svg => Format::Svg,
            ExportFormat::Pdf => Format::Pdf,
            ExportFormat::Pptx => {
                let sizes = sizes(request.slide_size, request.omit_other_sizes == Some(true))?;
                let scope = Scope::new(request.page_id, ids);
                return Ok(ExportJob::Presentation(Options { scope, title, sizes }));
            }
            ExportFormat::Easel if request.page_id.is_some() && ids.is_empty() => {
                let why = "An archive holds the whole document, or the artboards in artboardIds.";
                return Err(Error::new(Code::InvalidArgument, why).at("/pageId"));
            }
            ExportFormat::Easel => return self.known_artboards(ids).map(ExportJob::Archive),
            ExportFormat::Json => return self.known_artboards(listed).map(ExportJob::Json),
        };
        let export = Export {
            format,
            scope: Scope::new(request.page_id, ids),
            separate: request.separate.unwrap_or_default(),
            scale: request.scale.unwrap_or(1.0),
            bleed: request.bleed,
            crop_marks: request.crop_marks.unwrap_or_default(),
            title,
        };
        // This refuses what could not be finished. A file is drawn only when it is taken.
        drop(self.artwork().export_files(&export, "", &Images::default())?);
        Ok(ExportJob::Drawing(export))
    }

    pub(crate) fn known_artboards(&self, ids: Vec<String>) -> Result<Vec<String>> {
        let is_artboard =
            |id: &str| self.drawn().layer(id).is_some_and(|it| it.kind() == Kind::Frame);
        match ids.iter().find(|id| !is_artboard(id)) {
            Some(unknown) => Err(RenderError::UnknownArtboard(unknown.clone()).into()),
            None => Ok(ids),
        }
    }
}

fn sizes(slide_size: Option<String>, omits_others: bool) -> Result<Sizes> {
    let invalid = |message: String| Error::new(Code::InvalidArgument, message).at("/slideSize");
    let size = slide_size.map(|size| size.parse()).transpose().map_err(invalid)?;
    if omits_others && size.is_none() {
        return Err(invalid("omitOtherSizes needs the size to keep, such as 1920x1080".into()));
    }
    Ok(Sizes::new(size, omits_others))
}
