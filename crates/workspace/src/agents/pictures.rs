//! A picture from an agent, sent as its own bytes so that no model has to write base64.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::routing::post;
use easel_access::{Action, Secret};
use easel_error::Code;
use easel_error::wire::rest;
use easel_live::{Grants, KEY_PICTURES_PATH, PICTURES_PATH, Way};
use easel_mcp::bearer_token;
use easel_store::audit::{Outcome, ToolCall};
use easel_store::invitations::Lifetime;
use serde_json::json;

use super::AgentAccess;
use super::endpoint::Bearer;
use crate::Workspace;
use crate::http::{ApiError, ApiResult, Need, Routes};
use crate::pictures::{AddedPicture, Upload};

/// What the audit log calls these requests, among the tools.
const TOOL: &str = "send_picture";

type Added = ApiResult<(StatusCode, Json<AddedPicture>)>;

pub(super) fn routes() -> Routes {
    Routes::new().route(KEY_PICTURES_PATH, Need::Nothing, post(add_with_key)).route(
        PICTURES_PATH,
        Need::DocumentOfToken,
        post(add_from_share),
    )
}

async fn add_with_key(
    State(workspace): State<Workspace>,
    Bearer(key): Bearer,
    request: Request,
) -> Added {
    add_on_record(workspace, key, Way::Workspace, request).await
}

async fn add_from_share(State(workspace): State<Workspace>, request: Request) -> Added {
    workspace.require_agents()?;
    let token = bearer_token(request.headers()).unwrap_or_default().to_owned();
    let access = workspace.authenticate(&Secret::presented(&token), Lifetime::WhileOpen).await?;
    let Some(access) = access else {
        let message = match workspace.why_ended(&token).await {
            Some(reason) => format!("This invitation has ended: {reason}. Ask for a new one."),
            None => "Send the token of an invitation from this server's Share as Authorization: Bearer <token>. \
                     A relayed editor takes a picture only as a data URI."
                .to_owned(),
        };
        return Err(ApiError::new(Code::Unauthorized, message));
    };
    workspace.spend_call(&access.invitation)?;
    if access.invitation.joined_as.is_some() {
        workspace.renew(&access.invitation.id, None).await?;
    }
    add_on_record(workspace, access, Way::RemoteMcp, request).await
}

async fn add_on_record(
    workspace: Workspace,
    access: Arc<AgentAccess>,
    way: Way,
    request: Request,
) -> Added {
    // In a task of its own, the request reaches the audit log even if its caller hangs up.
    let recorded = tokio::spawn(async move {
        let added = add(&workspace, &access, request).await;
        let code = added.as_ref().err().map(|error| rest::status_and_name(error.code).1);
        let events = access.attribution().tool_call(ToolCall {
            tool: TOOL,
            writes: true,
            outcome: if added.is_ok() { Outcome::Succeeded } else { Outcome::Rejected },
            code,
            accepted_ops: None,
            rejected_ops: None,
            document_id: access.invitation.document_id.as_deref(),
            client: None,
        });
        let checksum = added.as_ref().ok().map(|it| it.image.checksum.as_str());
        let events = events.into_iter().map(|it| it.with("way", json!(way)));
        workspace
            .store
            .record(events.map(|it| it.with_some("checksum", checksum)).collect())
            .await?;
        added
    });
    Ok((StatusCode::CREATED, Json(recorded.await??)))
}

async fn add(
    workspace: &Workspace,
    access: &AgentAccess,
    request: Request,
) -> ApiResult<AddedPicture> {
    require_right(workspace, access).await?;
    let upload = Upload::read(request).await?;
    // A large picture takes minutes to arrive, and the agent may have been paused or revoked since.
    let access = AgentAccess::require(&workspace.store, &access.invitation.id).await?;
    require_right(workspace, &access).await?;
    workspace
        .add_picture(&access.project.id, access.invitation.document_id.as_deref(), upload)
        .await
}

/// A project's key names no document, so a pause in one stops it only when it places the picture.
async fn require_right(workspace: &Workspace, access: &AgentAccess) -> ApiResult<()> {
    let invitation = &access.invitation;
    if workspace.is_suspended(invitation) {
        return Err(easel_live::editor_away().into());
    }
    access.caller.permit(Action::Suggest)?;
    if let Some(document_id) = &invitation.document_id
        && workspace.store.paused_agents(document_id).await?.contains(&invitation.id)
    {
        let message = "A person has paused you. Send the picture again once `mode` is `edit`.";
        return Err(ApiError::new(Code::Paused, message));
    }
    Ok(())
}
