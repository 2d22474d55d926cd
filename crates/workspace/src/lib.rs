//! Accounts, projects, files, invitations and activity: routes and MCP tools, by resource.

mod actor;
mod agents;
mod auth;
mod files;
mod folders;
pub mod http;
pub mod people;
mod policy;
mod projects;
mod router;
mod settings;
mod standing;

use std::ops::Deref;
use std::sync::Arc;

use easel_access::Timestamp;
use easel_store::Store;

use auth::PasswordGate;
pub use auth::{Password, SignedIn};
pub use router::openapi;
pub use settings::{FileLimits, IdentityProvider, Settings};
pub use standing::{SessionStanding, Standing};

/// One running instance. Cheap to clone.
#[derive(Clone)]
pub struct Workspace(Arc<Services>);

pub struct Services {
    pub store: Store,
    pub settings: Settings,
    password_gate: PasswordGate,
}

impl Workspace {
    pub fn new(store: Store, settings: Settings) -> Self {
        Self(Arc::new(Services { store, settings, password_gate: PasswordGate::default() }))
    }

    /// Where people reach this instance, with no slash at the end.
    pub fn origin(&self) -> String {
        self.settings.public_url.origin().ascii_serialization()
    }

    pub fn now(&self) -> Timestamp {
        self.store.clock().now()
    }
}

impl Deref for Workspace {
    type Target = Services;

    fn deref(&self) -> &Services {
        &self.0
    }
}
