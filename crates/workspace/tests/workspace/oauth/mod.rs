//! Hosted chat clients, from discovery to revocation.

mod clients;
mod consent;
mod tokens;

use serde_json::{Value, json};

use crate::support::*;

async fn start() -> (Studio, Connector) {
    let studio = Studio::new().await;
    let connector = studio.app.connector(json!({})).await;
    (studio, connector)
}

async fn audited(admin: &Person, action: &str) -> Vec<Value> {
    let log = admin.get("/api/v1/audit").await.ok();
    each(&log["events"]).filter(|event| event["action"] == action).cloned().collect()
}
