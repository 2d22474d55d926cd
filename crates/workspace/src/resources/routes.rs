//! Tools, templates, and a project's design system.

use axum::Json;
use axum::extract::State;
use easel_access::Action;
use easel_document::{DESIGN_TOOL, DesignSystem, Template, parse_json};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::{ApiResult, MIB, Path, RawBody, Routes};
use crate::{ProjectAccess, SignedIn, Workspace};

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(list_tools)).routes(routes!(list_templates)).routes(routes!(
        read_design_system,
        set_design_system,
        reset_design_system
    ))
}

#[derive(Serialize, ToSchema)]
struct ToolList {
    tools: Vec<ToolSummary>,
}

#[derive(Serialize, ToSchema)]
struct ToolSummary {
    id: String,
    name: String,
    description: String,
    version: String,
    /// The tool's whole `tool.json`, which declares its inputs.
    manifest: Value,
}

/// List the tools that a document can be made with
#[utoipa::path(get, path = "/api/v1/tools", responses((status = 200, body = ToolList)))]
async fn list_tools(State(workspace): State<Workspace>, _: SignedIn) -> ApiResult<Json<ToolList>> {
    let tools = workspace.settings.tools.iter().map(|tool| {
        Ok(ToolSummary {
            id: tool.id().into(),
            name: tool.name().into(),
            description: tool.manifest().description.clone(),
            version: tool.version().into(),
            manifest: serde_json::to_value(tool.manifest())?,
        })
    });
    Ok(Json(ToolList { tools: tools.collect::<ApiResult<_>>()? }))
}

#[derive(Serialize, ToSchema)]
struct TemplateList {
    templates: Vec<TemplateSummary>,
}

#[derive(Serialize, ToSchema)]
struct TemplateSummary {
    id: &'static str,
    name: &'static str,
    description: &'static str,
}

/// List the designs that a new document can start from
#[utoipa::path(get, path = "/api/v1/templates", responses((status = 200, body = TemplateList)))]
async fn list_templates(_: SignedIn) -> Json<TemplateList> {
    let summary = |Template { id, name, description, .. }: &'static Template| TemplateSummary {
        id,
        name,
        description,
    };
    Json(TemplateList { templates: Template::all().iter().map(summary).collect() })
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ProjectDesignSystem {
    is_default: bool,
    /// `{name, tokens, theme, textStyles, referenceWidth, houseRules}`, which a PUT takes back.
    design_system: Value,
    /// What agents are told: the colours, fonts and text styles, resolved.
    brief: Value,
}

async fn describe(workspace: &Workspace, project_id: &str) -> ApiResult<Json<ProjectDesignSystem>> {
    let design_system = workspace.library.resources(project_id, DESIGN_TOOL).await?.design_system;
    Ok(Json(ProjectDesignSystem {
        is_default: workspace.store.design_system(project_id).await?.is_none(),
        brief: design_system.brief(),
        design_system: serde_json::to_value(design_system)?,
    }))
}

/// Read a project's design system
#[utoipa::path(get, path = "/api/v1/projects/{id}/design-system", responses((status = 200, body = ProjectDesignSystem)))]
async fn read_design_system(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
) -> ApiResult<Json<ProjectDesignSystem>> {
    ProjectAccess::require(&workspace.store, &me.user, &id, Action::View).await?;
    describe(&workspace, &id).await
}

/// Replace a project's design system
///
/// The body is a DTCG tokens file, or what `designSystem` holds in a read. Layers that are linked to a token follow it.
#[utoipa::path(
    put, path = "/api/v1/projects/{id}/design-system",
    request_body = Value, responses((status = 200, body = ProjectDesignSystem)),
)]
async fn set_design_system(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
    RawBody(bytes): RawBody<MIB>,
) -> ApiResult<Json<ProjectDesignSystem>> {
    require_manager(&workspace, &me, &id).await?;
    let design_system =
        tokio::task::spawn_blocking(move || DesignSystem::from_json(parse_json(&bytes)?)).await??;
    save(&workspace, &me, &id, Some(&serde_json::to_value(design_system)?)).await
}

/// Go back to the default design system
#[utoipa::path(delete, path = "/api/v1/projects/{id}/design-system", responses((status = 200, body = ProjectDesignSystem)))]
async fn reset_design_system(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
) -> ApiResult<Json<ProjectDesignSystem>> {
    require_manager(&workspace, &me, &id).await?;
    save(&workspace, &me, &id, None).await
}

/// Requires a manager who may edit: a design system is a setting, and also changes every document.
pub(super) async fn require_manager(
    workspace: &Workspace,
    me: &SignedIn,
    id: &str,
) -> ApiResult<()> {
    Ok(ProjectAccess::require(&workspace.store, &me.user, id, Action::Manage)
        .await?
        .caller
        .permit(Action::Edit)?)
}

async fn save(
    workspace: &Workspace,
    me: &SignedIn,
    id: &str,
    source: Option<&Value>,
) -> ApiResult<Json<ProjectDesignSystem>> {
    let mut tx = workspace.store.begin().await?;
    tx.set_design_system(id, source).await?;
    tx.audit(me.event("project.design-system", format!("project:{id}")));
    tx.commit().await?;
    workspace.restyle(id).await?;
    describe(workspace, id).await
}
