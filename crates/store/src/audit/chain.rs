//! Linking events into the chain.

use easel_access::{Timestamp, sha256_hex};
use serde_json::Value;
use sqlx::AnyConnection;

use super::NewEvent;
use crate::Result;
use crate::rows::insert_all;

/// What the first event follows from.
pub(super) fn genesis() -> String {
    sha256_hex("lolly-work-audit-genesis")
}

pub(super) struct Link {
    pub seq: i64,
    pub at: Timestamp,
    pub actor: String,
    pub action: String,
    pub subject: String,
    /// Compact JSON with its keys sorted at every depth.
    pub payload: Option<String>,
    pub prev_hash: String,
    pub hash: String,
}

impl Link {
    pub(super) fn expected_hash(&self) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        let payload = self.payload.as_ref().map(|json| format!(r#""payload":{json},"#));
        sha256_hex(format!(
            "{}\n{}\n{{\"action\":{},\"actor\":{},\"at\":\"{}\",{}\"subject\":{}}}",
            self.prev_hash,
            self.seq,
            quoted(&self.action),
            quoted(&self.actor),
            self.at,
            payload.unwrap_or_default(),
            quoted(&self.subject),
        ))
    }
}

/// Reads the head inside the transaction, so that another process's events are never forked off.
pub(crate) async fn append(
    db: &mut AnyConnection,
    at: Timestamp,
    events: Vec<NewEvent>,
) -> Result<()> {
    if events.is_empty() {
        return Ok(());
    }
    let head = sqlx::query_as("SELECT seq, hash FROM audit_events ORDER BY seq DESC LIMIT 1");
    let (mut seq, mut prev_hash): (i64, String) =
        head.fetch_optional(&mut *db).await?.unwrap_or_else(|| (0, genesis()));

    let mut links = Vec::with_capacity(events.len());
    for NewEvent { actor, action, subject, payload } in events {
        seq += 1;
        let payload = (!payload.is_empty()).then(|| {
            let mut payload = Value::Object(payload);
            payload.sort_all_objects();
            payload.to_string()
        });
        let hash = String::new();
        let mut link = Link { seq, at, actor, action, subject, payload, prev_hash, hash };
        link.hash = link.expected_hash();
        prev_hash = link.hash.clone();
        links.push(link);
    }

    let columns = ["seq", "at", "actor", "action", "subject", "payload", "prev_hash", "hash"];
    insert_all(db, "audit_events", &columns, &links, |row, link| {
        row.bind(link.seq)
            .bind(link.at.millis())
            .bind(&link.actor)
            .bind(&link.action)
            .bind(&link.subject)
            .bind(&link.payload)
            .bind(&link.prev_hash)
            .bind(&link.hash)
    })
    .await
}
