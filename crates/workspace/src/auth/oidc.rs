//! Signing in through an OpenID Connect provider, with the authorization code flow and PKCE.

use std::error::Error;
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use easel_store::audit::NewEvent;
use easel_store::users::GroupSource;
use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreGenderClaim, CoreProviderMetadata,
};
use openidconnect::{
    AdditionalClaims, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet,
    EndpointNotSet, EndpointSet, IssuerUrl, Nonce, OAuth2TokenResponse, PkceCodeChallenge,
    PkceCodeVerifier, RedirectUrl, Scope, TokenResponse, UserInfoClaims,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::browser::read_cookie;
use super::{return_path, sign_in_failed};
use crate::http::{ApiError, ApiResult, Email, Name, Query, Routes};
use crate::{IdentityProvider, Workspace};

const ATTEMPT_COOKIE: &str = "easel_sign_in_attempt";
const ATTEMPT_LIFETIME: Duration = Duration::from_mins(10);
const PROVIDER_TIMEOUT: Duration = Duration::from_secs(10);

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;
type Failure = Box<dyn Error + Send + Sync>;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(leave_for_provider)).routes(routes!(return_from_provider))
}

/// Waits in a cookie, which ties the provider's answer to the browser that asked.
#[derive(Serialize, Deserialize)]
struct Attempt {
    state: CsrfToken,
    nonce: Nonce,
    verifier: PkceCodeVerifier,
    return_to: String,
}

/// Who the provider says that someone is.
struct Identity {
    /// The issuer and its name for this person, which never change.
    subject: String,
    verified_email: Option<Email>,
    name: Option<Name>,
    groups: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct OtherClaims(Map<String, Value>);

impl AdditionalClaims for OtherClaims {}

struct Connection<'a> {
    provider: &'a IdentityProvider,
    client: Client,
    http: reqwest::Client,
}

impl<'a> Connection<'a> {
    /// Discovers the provider anew each time, so that a rotated signing key is never missed.
    async fn discover(provider: &'a IdentityProvider, origin: &str) -> Result<Self, Failure> {
        let http = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(PROVIDER_TIMEOUT)
            .build()?;
        let metadata =
            CoreProviderMetadata::discover_async(IssuerUrl::new(provider.issuer.clone())?, &http)
                .await?;
        let secret =
            provider.client_secret.as_ref().map(|secret| ClientSecret::new(secret.reveal().into()));
        let client = CoreClient::from_provider_metadata(
            metadata,
            ClientId::new(provider.client_id.clone()),
            secret,
        )
        .set_redirect_uri(RedirectUrl::new(format!("{origin}/api/auth/callback"))?);
        Ok(Self { provider, client, http })
    }

    async fn identify(
        &self,
        code: String,
        verifier: PkceCodeVerifier,
        nonce: &Nonce,
    ) -> Result<Identity, Failure> {
        let exchange =
            self.client.exchange_code(AuthorizationCode::new(code))?.set_pkce_verifier(verifier);
        let tokens = exchange.request_async(&self.http).await?;
        let id_token = tokens.id_token().ok_or("the provider sent no ID token")?;
        let subject = id_token.claims(&self.client.id_token_verifier(), nonce)?.subject().clone();

        // Providers differ in whether the email and the groups are in the token or at the user info endpoint.
        let token = id_token.to_string();
        let mut claims: Value = serde_json::from_slice(
            &URL_SAFE_NO_PAD.decode(token.split('.').nth(1).unwrap_or_default())?,
        )?;
        if let Ok(request) =
            self.client.user_info(tokens.access_token().clone(), Some(subject.clone()))
        {
            let info: UserInfoClaims<OtherClaims, CoreGenderClaim> =
                request.request_async(&self.http).await?;
            for (name, value) in
                serde_json::from_value::<Map<String, Value>>(serde_json::to_value(info)?)?
            {
                claims[name] = value;
            }
        }

        let listed = &claims[&self.provider.groups_claim];
        let listed = listed.as_array().map_or(std::slice::from_ref(listed), Vec::as_slice);
        let mut groups: Vec<String> =
            listed.iter().filter_map(parsed::<Name>).map(String::from).collect();
        groups.sort();
        groups.dedup();
        Ok(Identity {
            subject: format!("{} {}", self.provider.issuer, subject.as_str()),
            verified_email: parsed(&claims["email"]).filter(|_| claims["email_verified"] == true),
            name: parsed(&claims["name"]),
            groups,
        })
    }
}

fn parsed<T: std::str::FromStr>(claim: &Value) -> Option<T> {
    claim.as_str()?.parse().ok()
}

fn provider(workspace: &Workspace) -> ApiResult<&IdentityProvider> {
    workspace.settings.identity_provider.as_ref().ok_or_else(no_provider)
}

fn no_provider() -> ApiError {
    ApiError::new(StatusCode::NOT_FOUND, "NO_IDP", "This server has no such identity provider.")
}

fn provider_failed(cause: &Failure) -> Response {
    tracing::warn!(%cause, because = cause.source(), "signing in through the identity provider failed");
    sign_in_failed("PROVIDER_FAILED")
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct Departure {
    idp: Option<String>,
    return_to: Option<String>,
}

/// Go to the identity provider
#[utoipa::path(get, path = "/api/auth/login", security(), params(Departure), responses((status = 303)))]
async fn leave_for_provider(
    State(workspace): State<Workspace>,
    Query(query): Query<Departure>,
) -> ApiResult<Response> {
    if query.idp.is_some_and(|id| id != "oidc") {
        return Err(no_provider());
    }
    let Connection { provider, client, .. } =
        match Connection::discover(provider(&workspace)?, &workspace.origin()).await {
            Ok(connection) => connection,
            Err(cause) => return Ok(provider_failed(&cause)),
        };
    let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
    let (url, state, nonce) = client
        .authorize_url(
            CoreAuthenticationFlow::AuthorizationCode,
            CsrfToken::new_random,
            Nonce::new_random,
        )
        .add_scopes(provider.scopes.iter().cloned().map(Scope::new))
        .set_pkce_challenge(challenge)
        .url();
    let attempt = Attempt {
        state,
        nonce,
        verifier,
        return_to: return_path(query.return_to.as_deref()).into(),
    };
    let attempt = URL_SAFE_NO_PAD.encode(serde_json::to_vec(&attempt)?);
    Ok((
        workspace.set_cookie(ATTEMPT_COOKIE, &attempt, ATTEMPT_LIFETIME),
        Redirect::to(url.as_str()),
    )
        .into_response())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Arrival {
    code: Option<String>,
    state: Option<String>,
}

/// Come back from the identity provider
#[utoipa::path(get, path = "/api/auth/callback", security(), params(Arrival), responses((status = 303)))]
async fn return_from_provider(
    State(workspace): State<Workspace>,
    Query(query): Query<Arrival>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let provider = provider(&workspace)?;
    let attempt = read_cookie(&headers, ATTEMPT_COOKIE)
        .and_then(|cookie| {
            serde_json::from_slice::<Attempt>(&URL_SAFE_NO_PAD.decode(cookie.reveal()).ok()?).ok()
        })
        .filter(|attempt| query.state.as_ref() == Some(attempt.state.secret()));
    let (Some(Attempt { nonce, verifier, return_to, .. }), Some(code)) = (attempt, query.code)
    else {
        return Ok(sign_in_failed("SIGN_IN_INTERRUPTED"));
    };
    let identified = async {
        Connection::discover(provider, &workspace.origin())
            .await?
            .identify(code, verifier, &nonce)
            .await
    };
    let response = match identified.await {
        Ok(identity) => admit(&workspace, identity, return_path(Some(&return_to))).await?,
        Err(cause) => provider_failed(&cause),
    };
    Ok((workspace.set_cookie(ATTEMPT_COOKIE, "", Duration::ZERO), response).into_response())
}

/// Sign-up is closed: the provider only vouches for someone who already has an account.
async fn admit(workspace: &Workspace, identity: Identity, return_to: &str) -> ApiResult<Response> {
    let store = &workspace.store;
    let mut tx = store.begin().await?;
    let user = match (
        store.user_by_provider_subject(&identity.subject).await?,
        &identity.verified_email,
    ) {
        // An address can pass to someone else, so it opens only an account that no identity has opened.
        (None, Some(email)) => store.user_by_email(email).await?.filter(|user| !user.has_provider),
        (known, _) => known,
    };
    let Some(mut user) = user else { return Ok(sign_in_failed("NOT_INVITED")) };
    if user.is_disabled() {
        return Ok(sign_in_failed("ACCOUNT_DISABLED"));
    }
    if !user.can_sign_in() {
        user.name = identity.name.map_or(user.name, String::from);
        tx.update_user(&user).await?;
        tx.end_one_time_link(&user.id).await?;
    }
    tx.set_provider_subject(&user.id, &identity.subject).await?;
    if user.provider_groups != identity.groups {
        tx.set_user_groups(&user.id, GroupSource::Provider, &identity.groups).await?;
        let event = NewEvent::new("system:provider", "user.update", format!("user:{}", user.id));
        tx.audit(event.with("groups", identity.groups));
        tx.access_changed();
    }
    Ok((workspace.sign_in(tx, &user, "oidc").await?, Redirect::to(return_to)).into_response())
}
