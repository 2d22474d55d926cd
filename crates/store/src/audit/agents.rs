//! What agents have done in a period, and what is on record about each.

use std::collections::HashMap;

use easel_access::{AgentRole, Timestamp};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::TimelineFilter;
use crate::columns::Columns;
use crate::listing::select_by_ids;
use crate::{Result, Store};

/// Tool calls, by outcome.
#[derive(Clone, Copy, Debug, Default)]
pub struct Calls {
    pub succeeded: u64,
    pub partial: u64,
    pub rejected: u64,
}

impl Calls {
    pub fn total(self) -> u64 {
        self.succeeded + self.partial + self.rejected
    }

    fn read(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            succeeded: row.count("succeeded")?,
            partial: row.count("partial")?,
            rejected: row.count("rejected")?,
        })
    }
}

#[derive(Clone, Debug)]
pub struct AgentTotals {
    pub agent_id: String,
    pub events: u64,
    pub calls: Calls,
    pub accepted_ops: u64,
    pub rejected_ops: u64,
    pub invited: u64,
    pub revoked: u64,
    /// The numbers of its last event, of its last tool call, and of its last word about its client.
    pub last_seq: i64,
    pub last_call_seq: Option<i64>,
    pub last_report_seq: Option<i64>,
}

/// An invitation of either kind.
#[derive(Clone, Debug)]
pub struct AgentRecord {
    pub is_from_share: bool,
    pub label: Option<String>,
    pub role: AgentRole,
    pub inviter_id: String,
    pub project_id: String,
    pub session_id: Option<String>,
    pub tool_id: Option<String>,
    pub expires_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    /// Its inviter is enabled and still has access, and its project and document are open to it.
    pub is_usable: bool,
}

fn sum(column: &str, condition: &str, name: &str) -> String {
    format!("CAST(SUM(CASE WHEN {condition} THEN {column} ELSE 0 END) AS BIGINT) AS {name}")
}

fn calls_by_outcome() -> String {
    ["succeeded", "partial", "rejected"]
        .map(|outcome| sum("events", &format!("outcome = '{outcome}'"), outcome))
        .join(", ")
}

const RECORDS: &str = "SELECT a.*, s.tool_id,
    CASE WHEN u.disabled_at IS NULL AND p.archived_at IS NULL AND p.closed_to_agents_at IS NULL
        AND (a.session_id IS NULL OR s.deleted_at IS NULL AND s.project_id = p.id)
        AND (u.role IN ('admin', 'owner') OR {tied}) THEN 1 ELSE 0 END AS usable
    FROM (
        SELECT id, 0 AS from_share, label, role, created_by AS inviter_id, project_id, session_id,
            expires_at, revoked_at AS ended_at FROM agent_invitations
        UNION ALL SELECT id, 1, COALESCE(name, joined_as), role, inviter_id, project_id, session_id,
            expires_at, ended_at FROM share_grants
    ) a JOIN users u ON u.id = a.inviter_id JOIN projects p ON p.id = a.project_id
    LEFT JOIN sessions s ON s.id = a.session_id WHERE a.id IN ({ids})";

const NAMES: &str = "SELECT id, name FROM users WHERE id IN ({ids})
    UNION ALL SELECT id, name FROM projects WHERE id IN ({ids})
    UNION ALL SELECT id, name FROM sessions WHERE id IN ({ids})
    UNION ALL SELECT id, label FROM agent_invitations WHERE id IN ({ids})";

impl Store {
    /// For each agent with an event since then, the most recently active first. Call `tally_events` first.
    pub async fn agent_totals(&self, since: Timestamp) -> Result<Vec<AgentTotals>> {
        let columns = [
            "agent_id, MAX(last_seq) AS latest".to_owned(),
            "MAX(CASE WHEN outcome IS NOT NULL THEN last_seq END) AS last_call_seq".to_owned(),
            "MAX(CASE WHEN reports_client = 1 THEN last_seq END) AS last_report_seq".to_owned(),
            calls_by_outcome(),
            sum("events", "1 = 1", "total"),
            sum("accepted_ops", "outcome IS NOT NULL", "accepted"),
            sum("rejected_ops", "outcome IS NOT NULL", "refused"),
            sum("events", "action IN ('agent.invite', 'agent.project-invite')", "invited"),
            sum("events", "action IN ('agent.revoke', 'agent.project-revoke')", "revoked"),
        ];
        let listing =
            TimelineFilter { agents_since: Some(since), ..TimelineFilter::default() }.listing();
        let rows = listing
            .select(self.read(), &columns.join(", "), "GROUP BY agent_id ORDER BY latest DESC")
            .await?;
        let totals = |row: &AnyRow| {
            Ok(AgentTotals {
                agent_id: row.try_get("agent_id")?,
                events: row.count("total")?,
                calls: Calls::read(row)?,
                accepted_ops: row.count("accepted")?,
                rejected_ops: row.count("refused")?,
                invited: row.count("invited")?,
                revoked: row.count("revoked")?,
                last_seq: row.try_get("latest")?,
                last_call_seq: row.try_get("last_call_seq")?,
                last_report_seq: row.try_get("last_report_seq")?,
            })
        };
        rows.iter().map(totals).collect()
    }

    /// By days since 1970, in UTC. A day without calls may be absent.
    pub async fn daily_calls(&self, since: Timestamp) -> Result<HashMap<i64, Calls>> {
        let listing =
            TimelineFilter { agents_since: Some(since), ..TimelineFilter::default() }.listing();
        let rows = listing
            .select(
                self.read(),
                &format!("hour / 24 AS day, {}", calls_by_outcome()),
                "GROUP BY day",
            )
            .await?;
        rows.iter().map(|row| Ok((row.try_get("day")?, Calls::read(row)?))).collect()
    }

    pub async fn agent_records(&self, ids: &[&str]) -> Result<HashMap<String, AgentRecord>> {
        let sql = RECORDS.replace("{tied}", &crate::projects::TIED_TO_USER.replace("$1", "u.id"));
        let record = |row: &AnyRow| {
            let record = AgentRecord {
                is_from_share: row.count("from_share")? == 1,
                label: row.try_get("label")?,
                role: row.parsed("role")?,
                inviter_id: row.try_get("inviter_id")?,
                project_id: row.try_get("project_id")?,
                session_id: row.try_get("session_id")?,
                tool_id: row.try_get("tool_id")?,
                expires_at: row.time("expires_at")?,
                ended_at: row.optional_time("ended_at")?,
                is_usable: row.count("usable")? == 1,
            };
            Ok((row.try_get("id")?, record))
        };
        select_by_ids(self.read(), &sql, ids).await?.iter().map(record).collect()
    }

    /// What those of `ids` that are people, projects, documents or invited agents are called now.
    pub async fn names(&self, ids: &[&str]) -> Result<HashMap<String, String>> {
        let rows = select_by_ids(self.read(), NAMES, ids).await?;
        rows.iter().map(|row| Ok((row.try_get("id")?, row.try_get("name")?))).collect()
    }
}
