//! The routes that agents and foreign editors use.

mod agent;
pub mod connector;
pub mod guard;
pub mod pages;

use std::sync::Arc;

use axum::{Router, middleware, routing::post};
use easel_mcp::HttpEnvelope;
use url::Url;

use crate::{AgentRate, EditorError, Grants, Origins, RelayBase, link::GrantLink};

pub struct LiveOptions {
    pub public_url: Url,
    /// The invitations to this server's own documents.
    pub grants: Option<Arc<dyn Grants>>,
    pub rate: AgentRate,
    /// The public URL's origin is always admitted.
    pub origins: Origins,
}

impl LiveOptions {
    pub fn new(public_url: Url, grants: Arc<dyn Grants>, rate: AgentRate) -> Self {
        Self { public_url, grants: Some(grants), rate, origins: Origins::default() }
    }
}

pub struct Service {
    base: RelayBase,
    grants: Vec<Arc<dyn Grants>>,
    rate: AgentRate,
    origins: Origins,
    envelope: HttpEnvelope,
}

impl Service {
    /// Finds the grant of a token, and spends one call of its rate.
    async fn admit(&self, token: &str) -> Result<GrantLink, EditorError> {
        for grants in &self.grants {
            let Some(grant) = grants.open(token).await? else { continue };
            if !self.rate.check(grant.id()) {
                return Err(EditorError::over_limit(
                    "rate-limited",
                    "Too many calls. Wait a second and repeat this one.",
                ));
            }
            return Ok(GrantLink(grant));
        }
        Err(EditorError::ended())
    }
}

/// Every route under `/live`, the hosted connector and the agent skill. They make their own origin checks, which admit
/// more than the workspace's do, and take no cookies.
pub fn router(options: LiveOptions) -> Router {
    let service = Arc::new(Service {
        base: RelayBase::of_server(&options.public_url),
        grants: options.grants.into_iter().collect(),
        rate: options.rate,
        origins: options.origins.with([options.public_url.origin().ascii_serialization()]),
        envelope: HttpEnvelope::default(),
    });
    Router::new()
        .route("/live/mcp", post(agent::mcp))
        .route("/live/rpc", post(agent::rpc))
        .route(connector::CONNECTOR_PATH, post(connector::mcp))
        .route_layer(middleware::from_fn_with_state(
            service.clone(),
            guard::json_from_allowed_origins,
        ))
        .merge(pages::routes())
        .with_state(service)
}
