//! What is particular to the files that are a project's brand fonts.

use axum::Json;
use axum::extract::State;
use easel_access::Action;
use easel_document::DESIGN_TOOL;
use easel_error::Code;
use easel_render::{FontInfo, TextMeasure};
use easel_room::DocumentResources;
use easel_store::files::{File, Shelf};
use easel_store::{PageRange, Store};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{FONT, FileView};
use crate::http::{ApiError, ApiResult, Path, Routes};
use crate::resources::MAX_BRAND_FONTS;
use crate::{ProjectAccess, SignedIn, Workspace};

const EXTENSIONS: [&str; 4] = ["ttf", "otf", "woff", "woff2"];
const MAX_LISTED: u32 = 1000;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_brand_fonts))
}

/// Whether the uploader means this file to be a brand font, whatever it holds.
pub(super) fn is_meant_as_brand_font(file: &File) -> bool {
    let extension = file.name.rsplit_once('.').map(|(_, it)| it.to_lowercase());
    matches!(file.shelf, Shelf::Project(_))
        && (file.asset["type"] == FONT
            || file.content_type.starts_with("font/")
            || extension.is_some_and(|it| EXTENSIONS.contains(&&*it)))
}

/// The refusal for a brand font that the project has no room for.
pub(super) async fn over_limit(store: &Store, file: &File) -> ApiResult<Option<ApiError>> {
    if file.asset["type"] != FONT || !matches!(file.shelf, Shelf::Project(_)) {
        return Ok(None);
    }
    let range = PageRange { offset: 0, limit: 1 };
    let count = store.files(&file.shelf, Some(FONT), "", range).await?.total;
    Ok((count >= MAX_BRAND_FONTS.into()).then(|| {
        let message = format!(
            "A project has at most {MAX_BRAND_FONTS} font files. Remove one first; a variable font holds every weight in one file."
        );
        ApiError::new(Code::TooLarge, message)
    }))
}

/// Says where a brand font's family is used, if it is.
pub(super) async fn describe_use(
    workspace: &Workspace,
    project_id: &str,
    file: &File,
) -> ApiResult<Option<String>> {
    let library = &workspace.library;
    let files = library.brand_fonts.files(project_id).await?;
    let loaded = library.brand_fonts.load(project_id, &files).await?;
    let copies = files.iter().filter(|it| it.checksum == file.checksum);
    let is_only_copy = copies.map(|it| &it.id).eq([&file.id]);
    let Some(Ok(font)) = loaded.files.get(&file.checksum).filter(|_| is_only_copy) else {
        return Ok(None);
    };
    let font = font.info();
    let mut places =
        uses_in_design_system(&library.resources(project_id, DESIGN_TOOL).await?, font);
    for id in workspace.store.document_ids(project_id).await? {
        let document = workspace.store.document(&id).await?;
        let Some(document) = document.filter(|it| it.deleted_at.is_none()) else { continue };
        // A document that cannot be opened, as when its tool is gone, draws nothing.
        let Ok(resources) = library.resources(project_id, &document.tool_id).await else {
            continue;
        };
        let Ok(view) = workspace.rooms.read_stored(&id, resources).await else { continue };
        let font = font.clone();
        let is_used = move || {
            let DocumentResources { design_system, fonts, .. } = &view.resources;
            let measure = TextMeasure { design_system, fonts };
            let mut families = view.drawn().layers().flat_map(|it| measure.drawn_families(it));
            families.any(|family| font.is_named(&family))
        };
        if tokio::task::spawn_blocking(is_used).await? {
            places.push(format!("the document “{}”", document.name));
        }
    }
    Ok((!places.is_empty()).then(|| {
        let (family, places) = (&font.family, crate::resources::listed(&places, 8));
        format!("{family} is used by {places}. Without this file, that text may look different.")
    }))
}

fn uses_in_design_system(resources: &DocumentResources, font: &FontInfo) -> Vec<String> {
    let design_system = &resources.design_system;
    let roles = [("sans", "brand"), ("display", "display"), ("mono", "mono")].into_iter();
    let roles =
        roles.filter(|(role, _)| design_system.font(role).is_some_and(|it| font.is_named(it)));
    let brief = design_system.brief();
    let styles = brief["type"]["styles"].as_object().into_iter().flatten();
    let styles = styles.filter(|(_, it)| it["font"].as_str().is_some_and(|it| font.is_named(it)));
    roles
        .map(|(_, name)| format!("the design system’s {name} font"))
        .chain(styles.map(|(id, _)| format!("the text style {id}")))
        .collect()
}

#[derive(Serialize, ToSchema)]
struct BrandFontList {
    fonts: Vec<BrandFont>,
}

#[derive(Serialize, ToSchema)]
struct BrandFont {
    file: FileView,
    /// What the file holds, if the project draws with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    face: Option<FontFace>,
    /// Otherwise, why not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    problem: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct FontFace {
    family: String,
    weight: u16,
    italic: bool,
    variable: bool,
}

/// List a project's font files, oldest first
#[utoipa::path(get, path = "/api/v1/projects/{id}/fonts", responses((status = 200, body = BrandFontList)))]
async fn list_brand_fonts(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
) -> ApiResult<Json<BrandFontList>> {
    ProjectAccess::require(&workspace.store, &me.user, &id, Action::View).await?;
    let (shelf, range) = (Shelf::Project(id.clone()), PageRange { offset: 0, limit: MAX_LISTED });
    let files = workspace.store.files(&shelf, Some(FONT), "", range).await?.items;
    let used = &files[..files.len().min(MAX_BRAND_FONTS as usize)];
    let loaded = workspace.library.brand_fonts.load(&id, used).await?;
    let view = |file: File| {
        let (face, problem) = match loaded.files.get(&file.checksum) {
            Some(Ok(font)) => {
                let FontInfo { family, weight, italic, variable, .. } = font.info().clone();
                (Some(FontFace { family, weight, italic, variable }), None)
            }
            Some(Err(why)) => (None, Some(why.clone())),
            None => (None, Some(format!("only the first {MAX_BRAND_FONTS} font files are used"))),
        };
        BrandFont { file: file.into(), face, problem }
    };
    Ok(Json(BrandFontList { fonts: files.into_iter().map(view).collect() }))
}
