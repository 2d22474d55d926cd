//! The routes that agents and foreign editors use.

mod agent;
pub mod alone;
pub mod connector;
pub mod guard;
pub mod pages;
mod relay;

use std::sync::Arc;

use axum::{
    Router, middleware,
    routing::{get, post},
};
use easel_access::Clock;
use easel_error::Error;
use easel_mcp::HttpEnvelope;
use url::Url;

use crate::{
    AgentRate, Grants, LiveSettings, RelayBase, SetUp, Sharing, link::GrantLink, relay::Relay,
};

pub const MCP_PATH: &str = "/live/mcp";
pub const RPC_PATH: &str = "/live/rpc";
/// These two take a picture's own bytes: with an invitation's token, and with a key.
pub const PICTURES_PATH: &str = "/live/pictures";
pub const KEY_PICTURES_PATH: &str = "/api/workspace/pictures";
pub const RELAY_MINT_PATH: &str = "/live/invitations";
pub const RELAY_EDITOR_PATH: &str = "/live/editor";

pub struct LiveOptions {
    pub public_url: Url,
    /// The invitations to this server's own documents.
    pub grants: Option<Arc<dyn Grants>>,
    pub rate: AgentRate,
    pub clock: Clock,
    pub settings: LiveSettings,
}

pub struct Service {
    pub settings: LiveSettings,
    pub relay: Option<Arc<Relay>>,
    base: RelayBase,
    grants: Vec<Arc<dyn Grants>>,
    rate: AgentRate,
    envelope: HttpEnvelope,
}

impl Service {
    fn new(options: LiveOptions) -> Self {
        let LiveOptions { public_url, grants, rate, clock, mut settings } = options;
        settings.origins = settings.origins.with([public_url.origin().ascii_serialization()]);
        let relay = settings.open_relay.then(|| Arc::new(Relay::new(clock)));
        let relayed = relay.clone().map(|relay| relay as Arc<dyn Grants>);
        let own = grants.filter(|_| settings.sharing != Sharing::Off);
        let grants = relayed.into_iter().chain(own).collect();
        Self {
            settings,
            relay,
            base: RelayBase::of_server(&public_url),
            grants,
            rate,
            envelope: HttpEnvelope::default(),
        }
    }

    fn set_up(&self) -> SetUp {
        SetUp::new(&self.base, &self.settings)
    }

    /// Finds the grant of a token, and spends one call of its rate.
    async fn admit(&self, token: &str) -> Result<GrantLink, Error> {
        for grants in &self.grants {
            let Some(grant) = grants.open(token).await? else { continue };
            self.rate.spend(grant.id())?;
            return Ok(GrantLink(grant));
        }
        for grants in &self.grants {
            if let Some(reason) = grants.why_ended(token).await {
                return Err(crate::error::invitation_ended_because(reason));
            }
        }
        Err(crate::invitation_ended())
    }
}

/// Every route under `/live`, the hosted connector, the discovery record and the agent skill. They
/// make their own origin checks, which admit more than the workspace's do, and take no cookies.
pub fn router(options: LiveOptions) -> Router {
    let service = Arc::new(Service::new(options));
    let mut posts = Router::new()
        .route(MCP_PATH, post(agent::mcp))
        .route(RPC_PATH, post(agent::rpc))
        .route(RELAY_MINT_PATH, post(relay::mint));
    if !service.settings.no_connector {
        posts = posts.route(connector::CONNECTOR_PATH, post(connector::mcp));
    }
    posts
        .route_layer(middleware::from_fn_with_state(
            service.clone(),
            guard::json_from_allowed_origins,
        ))
        .route(RELAY_EDITOR_PATH, get(relay::attach))
        .merge(pages::routes())
        .with_state(service)
}
