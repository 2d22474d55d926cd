//! Dynamic registration (RFC 7591), and knowing a client again.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use easel_access::{Secret, random_id};
use easel_store::Tx;
use easel_store::oauth::Client;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::wire::{OauthError, OauthResult, Parameters};
use crate::Workspace;
use crate::http::{ApiError, ApiResult, Id, JsonBody, KIB, Label};

const MOST_REDIRECT_URIS: usize = 10;
const MOST_UNAPPROVED: usize = 200;
/// How long a new client is sure of its place, for a person to sign in and decide.
const TIME_TO_CONSENT: Duration = Duration::from_mins(10);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum AuthMethod {
    None,
    ClientSecretPost,
    #[default]
    ClientSecretBasic,
}

impl AuthMethod {
    pub(super) const ALL: [Self; 3] = [Self::None, Self::ClientSecretPost, Self::ClientSecretBasic];
}

/// The members that we use. Logos and links are ignored: nobody has checked them.
#[derive(Deserialize)]
pub(super) struct Metadata {
    client_name: Option<Label>,
    redirect_uris: Vec<String>,
    token_endpoint_auth_method: Option<AuthMethod>,
}

pub(super) async fn register(
    State(workspace): State<Workspace>,
    body: ApiResult<JsonBody<Metadata, { 8 * KIB }>>,
) -> OauthResult<(StatusCode, Json<Value>)> {
    let JsonBody(metadata) =
        body.map_err(|fault| OauthError(ApiError { code: "invalid_client_metadata", ..fault }))?;
    check_redirect_uris(&metadata.redirect_uris)?;
    let method = metadata.token_endpoint_auth_method.unwrap_or_default();
    let secret = (method != AuthMethod::None).then(|| Secret::generate("lws_"));
    let client = Client {
        id: random_id("oac_"),
        name: metadata.client_name.map_or_else(|| "MCP client".to_owned(), String::from),
        redirect_uris: metadata.redirect_uris,
        secret_hash: secret.as_ref().map(|secret| secret.hash().as_str().to_owned()),
    };
    let mut tx = workspace.store.begin().await?;
    make_room(&workspace, &mut tx).await?;
    tx.insert_oauth_client(&client).await?;
    tx.commit().await?;

    let mut registered = json!({
        "client_id": client.id,
        "client_id_issued_at": workspace.now().millis() / 1000,
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "token_endpoint_auth_method": method,
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
    });
    if let Some(secret) = secret {
        registered["client_secret"] = secret.reveal().into();
        registered["client_secret_expires_at"] = 0.into();
    }
    Ok((StatusCode::CREATED, Json(registered)))
}

/// Anyone may register, so the clients that nobody has let in share a fixed number of places.
async fn make_room(workspace: &Workspace, tx: &mut Tx) -> OauthResult<()> {
    let unapproved = workspace.store.unapproved_oauth_clients().await?;
    if unapproved.len() < MOST_UNAPPROVED {
        return Ok(());
    }
    let (oldest, registered_at) = &unapproved[0];
    let wait = (*registered_at + TIME_TO_CONSENT).since(tx.now());
    if !wait.is_zero() {
        return Err(OauthError::too_many("Too many clients have just registered.", wait));
    }
    Ok(tx.delete_oauth_client(oldest).await?)
}

fn check_redirect_uris(uris: &[String]) -> OauthResult<()> {
    let is_safe = |url: Url| {
        let is_local = easel_live::is_loopback(&url);
        (url.scheme() == "https" || (url.scheme() == "http" && is_local))
            && !url.authority().contains('@')
            && url.fragment().is_none()
    };
    let is_valid = |uri: &String| !uri.contains(char::is_control) && uri.parse().is_ok_and(is_safe);
    if (1..=MOST_REDIRECT_URIS).contains(&uris.len()) && uris.iter().all(is_valid) {
        return Ok(());
    }
    let message = format!(
        "Give 1 to {MOST_REDIRECT_URIS} redirect URIs: HTTPS, or HTTP on loopback, with no user name or fragment."
    );
    Err(OauthError::new("invalid_redirect_uri", message))
}

pub(super) async fn find(workspace: &Workspace, id: Option<&str>) -> OauthResult<Client> {
    let found = match id.and_then(|id| id.parse::<Id>().ok()) {
        Some(id) => workspace.store.oauth_client(&id).await?,
        None => None,
    };
    let advice = "This client is not registered here. Remove the connector and add it again.";
    found.ok_or_else(|| OauthError::new("invalid_client", advice))
}

/// The client that is calling. One that was given a secret may send it either way.
pub(super) async fn authenticate(
    workspace: &Workspace,
    headers: &HeaderMap,
    form: &Parameters,
) -> OauthResult<Client> {
    let basic = basic_credentials(headers);
    let (id, secret) = match basic.as_deref().and_then(|pair| pair.split_once(':')) {
        Some((id, secret)) => (Some(id), Some(secret)),
        None => (form.get("client_id"), form.get("client_secret")),
    };
    let client = find(workspace, id).await?;
    let presented = Secret::presented(secret.unwrap_or_default()).hash();
    if client.secret_hash.as_ref().is_some_and(|hash| hash != presented.as_str()) {
        return Err(OauthError::new("invalid_client", "The client secret is missing or wrong."));
    }
    Ok(client)
}

fn basic_credentials(headers: &HeaderMap) -> Option<String> {
    let encoded = headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Basic ")?;
    String::from_utf8(STANDARD.decode(encoded).ok()?).ok()
}
