//! What suggesting agents have proposed, and what became of it.

use crate::sql::{Insert, Sql, params};
use crate::{Result, Store};

#[derive(Clone, Debug)]
pub struct ProposalEvent {
    pub agent_id: String,
    pub seq: i64,
    pub body: String,
    /// Of a suggested step that is still waiting.
    pub change: Option<String>,
}

impl Store {
    /// Oldest first for each agent.
    pub async fn proposal_events(&self, session_id: &str) -> Result<Vec<ProposalEvent>> {
        let query = sqlx::query_as(
            "SELECT agent_id, seq, body, change FROM proposal_events WHERE session_id = $1 ORDER BY agent_id, seq",
        );
        let rows = query.bind(session_id).fetch_all(self.read()).await?;
        Ok(rows
            .into_iter()
            .map(|(agent_id, seq, body, change)| ProposalEvent { agent_id, seq, body, change })
            .collect())
    }
}

/// `settled` are the steps that stop waiting with this event.
pub(super) async fn insert(
    db: &mut dyn Sql,
    session_id: &str,
    event: &ProposalEvent,
    settled: &[i64],
) -> Result<()> {
    let ProposalEvent { agent_id, seq, body, change } = event;
    let insert = Insert::new("proposal_events", "session_id, agent_id, seq, body, change");
    db.insert(insert, &params![session_id, agent_id, *seq, body, change]).await?;
    for seq in settled {
        let settle = "UPDATE proposal_events SET change = NULL WHERE session_id = $1 AND agent_id = $2 AND seq = $3";
        db.run(settle, &params![session_id, agent_id, *seq]).await?;
    }
    Ok(())
}
