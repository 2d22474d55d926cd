//! What admins decide for the whole instance: input locks, and whether agents may edit at all.

use axum::Json;
use axum::extract::State;
use easel_access::{Action, InputPolicy};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::{ApiResult, Id, JsonBody, Path, Routes};
use crate::{SignedIn, Workspace};

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(read_input_policy, set_input_policy))
        .routes(routes!(read_agent_policy, set_agent_policy))
}

/// Read a tool's input locks
#[utoipa::path(get, path = "/api/v1/policy/overlays/{toolId}", responses((status = 200, body = InputPolicy)))]
async fn read_input_policy(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(tool_id): Path<Id>,
) -> ApiResult<Json<InputPolicy>> {
    me.user.caller().permit(Action::EditPolicy)?;
    Ok(Json(workspace.store.input_policy(&tool_id).await?))
}

/// Replace a tool's input locks
#[utoipa::path(
    put, path = "/api/v1/policy/overlays/{toolId}", request_body = InputPolicy, responses((status = 200, body = InputPolicy)),
)]
async fn set_input_policy(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(tool_id): Path<Id>,
    JsonBody(policy): JsonBody<InputPolicy>,
) -> ApiResult<Json<InputPolicy>> {
    me.user.caller().permit(Action::EditPolicy)?;
    let inputs: Vec<&str> = policy.input_access.keys().map(String::as_str).collect();
    let mut tx = workspace.store.begin().await?;
    tx.put_input_policy(&tool_id, &policy).await?;
    tx.audit(me.event("policy.inputs", format!("tool:{}", &*tool_id)).with("inputs", inputs));
    tx.commit().await?;
    Ok(Json(policy))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AgentPolicy {
    /// Every agent may read but not edit, however it was invited.
    paused: bool,
}

/// Say whether all agents are paused
#[utoipa::path(get, path = "/api/v1/policy/agents", responses((status = 200, body = AgentPolicy)))]
async fn read_agent_policy(
    State(workspace): State<Workspace>,
    _: SignedIn,
) -> ApiResult<Json<AgentPolicy>> {
    Ok(Json(AgentPolicy { paused: workspace.store.agents_paused_at().await?.is_some() }))
}

/// Pause or resume all agents
#[utoipa::path(put, path = "/api/v1/policy/agents", request_body = AgentPolicy, responses((status = 200, body = AgentPolicy)))]
async fn set_agent_policy(
    State(workspace): State<Workspace>,
    me: SignedIn,
    JsonBody(policy): JsonBody<AgentPolicy>,
) -> ApiResult<Json<AgentPolicy>> {
    me.user.caller().permit(Action::EditPolicy)?;
    let mut tx = workspace.store.begin().await?;
    tx.set_agents_paused(policy.paused).await?;
    tx.audit(me.event(
        if policy.paused { "policy.agents-pause" } else { "policy.agents-resume" },
        "instance",
    ));
    tx.commit().await?;
    Ok(Json(policy))
}
