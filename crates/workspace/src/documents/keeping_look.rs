//! What a move to another project would change in a document's look, and keeping that look.

use std::collections::BTreeSet;

use axum::Json;
use axum::extract::State;
use easel_access::Action;
use easel_document::AppearanceChanges;
use easel_room::DocumentResources;
use easel_store::document_records::DocumentRecord;
use easel_store::files::{File, Shelf};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::actor::Actor;
use crate::files::upload;
use crate::http::{ApiError, ApiResult, Need, Path, Routes};
use crate::resources::MAX_BRAND_FONTS;
use crate::seat_access::SeatAccess;
use crate::{DocumentAccess, ProjectAccess, SignedIn, Workspace};

pub(super) fn routes() -> Routes {
    Routes::new().needing(Need::Document, routes!(preview_move))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct MovePreview {
    /// Families, and what linked text styles give.
    fonts: Vec<LookChange>,
    colors: Vec<LookChange>,
    /// False for a tool's document, which always follows its project.
    can_keep_look: bool,
    /// The names of the font files that `keepLook` would copy to the project.
    font_files: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct LookChange {
    from: String,
    to: String,
}

struct Move {
    changes: AppearanceChanges,
    /// Those of the changed families that the new project lacks.
    font_files: Vec<File>,
    resources: DocumentResources,
}

/// List the fonts and colours that a move to another project would change
#[utoipa::path(
    get, path = "/api/v1/sessions/{id}/move-preview/{projectId}", operation_id = "preview_session_move",
    responses((status = 200, body = MovePreview)),
)]
async fn preview_move(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path((id, project_id)): Path<(String, String)>,
) -> ApiResult<Json<MovePreview>> {
    let access = DocumentAccess::require(&workspace.store, &me.user, &id, Action::Edit).await?;
    let Move { changes, font_files, .. } =
        Move::plan(&workspace, &me, &access.document, &project_id).await?;
    let listed =
        |pairs: BTreeSet<_>| pairs.into_iter().map(|(from, to)| LookChange { from, to }).collect();
    Ok(Json(MovePreview {
        fonts: listed(&changes.families | &changes.styles),
        colors: listed(changes.colors),
        can_keep_look: changes.kept.is_some(),
        font_files: font_files.into_iter().map(|file| file.name).collect(),
    }))
}

/// Readies a document to look the same in another project. It looks the same in its own too, should the move fail.
pub(super) async fn keep_look(
    workspace: &Workspace,
    me: &SignedIn,
    document: &DocumentRecord,
    project_id: &str,
) -> ApiResult<()> {
    let Move { changes, font_files, resources } =
        Move::plan(workspace, me, document, project_id).await?;
    let refused = |message: String| Err(ApiError::invalid(message).at("/keepLook"));
    if changes.kept.is_none() {
        return refused("A tool's document always follows its project's design system.".into());
    }
    let font_count =
        workspace.library.brand_fonts.files(project_id).await?.len() + font_files.len();
    if font_count > MAX_BRAND_FONTS as usize {
        return refused(format!(
            "With this document's fonts, the project would have more than {MAX_BRAND_FONTS} font files. Remove some of its own first."
        ));
    }
    for file in &font_files {
        upload::copy(workspace, Actor::Person(&me.user), file, &Shelf::Project(project_id.into()))
            .await?;
    }
    let access = SeatAccess::of_person(workspace, me, &document.id);
    Ok(workspace.rooms.keep_appearance(&document.id, me.person(), &access, resources).await?)
}

impl Move {
    async fn plan(
        workspace: &Workspace,
        me: &SignedIn,
        document: &DocumentRecord,
        project_id: &str,
    ) -> ApiResult<Self> {
        let (store, library, rooms) = (&workspace.store, &workspace.library, &workspace.rooms);
        ProjectAccess::require(store, &me.user, project_id, Action::Edit).await?;
        let resources = library.resources(project_id, &document.tool_id).await?;
        let changes = rooms.appearance_changes(&document.id, resources.clone()).await?;
        let lacking: Vec<&String> = changes
            .families
            .iter()
            .map(|(from, _)| from)
            .filter(|it| !resources.fonts.has_brand_family(it))
            .collect();
        let mut font_files = library.brand_fonts.files(&document.project_id).await?;
        let loaded = library.brand_fonts.load(&document.project_id, &font_files).await?;
        font_files.retain(|file| {
            let font = loaded.files[&file.checksum].as_ref();
            font.is_ok_and(|font| lacking.iter().any(|name| font.info().is_named(name)))
        });
        Ok(Self { changes, font_files, resources })
    }
}
