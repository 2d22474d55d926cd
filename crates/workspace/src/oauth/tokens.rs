//! Exchanging a code for tokens, rotating them, and giving them up.
//!
//! A refresh token is `<family>.<turn>`. The family finds the grant for as long as it lives, so a
//! token that comes back after its turn is known for a copy, and ends the invitation.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use easel_access::{Secret, SecretHash};
use easel_store::Tx;
use easel_store::oauth::{Client, Credential, Grant, Tokens};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::clients;
use super::wire::{OauthError, OauthResult, Parameters};
use crate::Workspace;
use crate::agents::{self, Key};
use crate::http::ApiResult;

pub(crate) const ACCESS_PREFIX: &str = "lwo_";
const ACCESS_LIFETIME: Duration = Duration::from_hours(1);

/// The id of the invitation for which an access token stands, while the token is good.
pub(crate) async fn invitation_of(
    workspace: &Workspace,
    token: &SecretHash,
) -> ApiResult<Option<String>> {
    let grant = workspace.store.oauth_grant(Credential::AccessToken, token).await?;
    Ok(grant
        .filter(|grant| workspace.now() < grant.expires_at && grant.resource == workspace.mcp_url())
        .map(|grant| grant.agent_id))
}

pub(super) async fn issue(
    State(workspace): State<Workspace>,
    headers: HeaderMap,
    form: Parameters,
) -> OauthResult<Json<Value>> {
    let grant_type = form.require("grant_type")?;
    let client = clients::authenticate(&workspace, &headers, &form).await?;
    form.check_resource(&workspace)?;
    let exchange = Exchange { workspace: &workspace, client };
    match grant_type {
        "authorization_code" => exchange.redeem_code(&form).await.map(Json),
        "refresh_token" => exchange.refresh(form.require("refresh_token")?).await.map(Json),
        _ => Err(OauthError::new(
            "unsupported_grant_type",
            "The grant_type must be authorization_code or refresh_token.",
        )),
    }
}

/// Ends the invitation behind either kind of token. An unknown token is no error (RFC 7009).
pub(super) async fn revoke(
    State(workspace): State<Workspace>,
    headers: HeaderMap,
    form: Parameters,
) -> OauthResult<Json<Value>> {
    let client = clients::authenticate(&workspace, &headers, &form).await?;
    let exchange = Exchange { workspace: &workspace, client };
    let grant = match form.require("token")? {
        token if token.starts_with(ACCESS_PREFIX) => {
            exchange.find(Credential::AccessToken, token).await?
        }
        token => exchange.find(Credential::RefreshFamily, family_of(token)).await?,
    };
    if let Some(grant) = grant {
        exchange.end(workspace.store.begin().await?, &grant, "client-request").await?;
    }
    Ok(Json(json!({})))
}

/// A call from a client that has proved who it is.
struct Exchange<'a> {
    workspace: &'a Workspace,
    client: Client,
}

impl Exchange<'_> {
    async fn redeem_code(&self, form: &Parameters) -> OauthResult<Value> {
        let (code, verifier) = (form.require("code")?, form.require("code_verifier")?);
        let grant = self.find(Credential::Code, code).await?.ok_or_else(ended)?;
        if URL_SAFE_NO_PAD.encode(Sha256::digest(verifier)) != grant.code_challenge {
            return Err(invalid_grant("The code_verifier does not match the code_challenge."));
        }
        if form.get("redirect_uri").is_some_and(|uri| uri != grant.redirect_uri) {
            return Err(invalid_grant("The code was sent to another redirect_uri."));
        }
        let is_unspent = grant.refresh_hash.is_none();
        if is_unspent && grant.expires_at <= self.workspace.now() {
            return Err(ended());
        }
        self.rotate(&grant, Secret::generate("lwr_").reveal(), None).await
    }

    async fn refresh(&self, token: &str) -> OauthResult<Value> {
        let family = family_of(token);
        let grant = self.find(Credential::RefreshFamily, family).await?.ok_or_else(ended)?;
        self.rotate(&grant, family, Some(&Secret::presented(token).hash())).await
    }

    /// Another client's grant seems not to exist.
    async fn find(&self, by: Credential, secret: &str) -> OauthResult<Option<Grant>> {
        let grant = self.workspace.store.oauth_grant(by, &Secret::presented(secret).hash()).await?;
        Ok(grant.filter(|grant| grant.client_id == self.client.id))
    }

    /// Issues tokens in place of the refresh token `spent`, or of the code.
    async fn rotate(
        &self,
        grant: &Grant,
        family: &str,
        spent: Option<&SecretHash>,
    ) -> OauthResult<Value> {
        let workspace = self.workspace;
        if grant.resource != workspace.mcp_url() {
            return Err(ended());
        }
        if !workspace.agent_rate.check(&grant.agent_id) {
            let wait = Duration::from_secs(1);
            return Err(OauthError::too_many("This agent is calling too fast.", wait));
        }
        let Key { invitation, .. } = Key::by_id(&workspace.store, &grant.agent_id)
            .await
            .map_err(|fault| if fault.status.is_server_error() { fault.into() } else { ended() })?;

        let mut tx = workspace.store.begin().await?;
        let access = Secret::generate(ACCESS_PREFIX);
        let refresh = Secret::generate(&format!("{family}."));
        let lifetime = ACCESS_LIFETIME.min(invitation.expires_at.since(tx.now()));
        let tokens = Tokens {
            family: Secret::presented(family).hash(),
            refresh: refresh.hash(),
            access: access.hash(),
            expires_at: tx.now() + lifetime,
        };
        if !tx.rotate_oauth_tokens(&grant.agent_id, spent, &tokens).await? {
            self.end(tx, grant, if spent.is_some() { "token-reuse" } else { "code-reuse" }).await?;
            return Err(invalid_grant(
                "This was used before, so someone else may hold it. The invitation is revoked; connect again.",
            ));
        }
        tx.commit().await?;
        Ok(json!({
            "access_token": access.reveal(),
            "token_type": "Bearer",
            "expires_in": lifetime.as_secs(),
            "refresh_token": refresh.reveal(),
            "scope": invitation.role,
        }))
    }

    async fn end(&self, tx: Tx, grant: &Grant, reason: &str) -> ApiResult<()> {
        let invitation = self.workspace.store.invitation(&grant.agent_id).await?;
        let Some(invitation) = invitation else { return Ok(()) };
        let event = agents::event("system:oauth".to_owned(), "revoke", &invitation);
        agents::revoke(self.workspace, tx, &invitation, event.with("reason", reason)).await
    }
}

fn family_of(refresh_token: &str) -> &str {
    refresh_token.split('.').next().unwrap_or_default()
}

fn invalid_grant(message: &str) -> OauthError {
    OauthError::new("invalid_grant", message)
}

fn ended() -> OauthError {
    invalid_grant("This grant is unknown, has expired or been revoked. Connect again.")
}
