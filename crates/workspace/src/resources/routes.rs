//! The tools and templates that a document can start from.

use axum::Json;
use axum::extract::State;
use easel_document::Template;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::{ApiResult, Routes};
use crate::{SignedIn, Workspace};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_tools)).routes(routes!(list_templates))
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
