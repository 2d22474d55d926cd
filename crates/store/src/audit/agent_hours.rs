//! What each agent has done, added up by the hour.

use std::collections::HashMap;

use easel_access::Timestamp;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::Event;
use crate::columns::Columns;
use crate::{Result, Store, Tx};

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

fn hour_of(time: Timestamp) -> i64 {
    time.millis().div_euclid(3_600_000)
}

/// `events` are in order, and later than all that were added before.
pub(super) async fn add(tx: &mut Tx, events: &[Event]) -> Result<()> {
    let mut hours: HashMap<(i64, &str), Vec<&Event>> = HashMap::new();
    for event in events {
        if let Some(agent_id) = event.agent_id() {
            hours.entry((hour_of(event.at), agent_id)).or_default().push(event);
        }
    }
    for ((hour, agent_id), events) in hours {
        let calls = || events.iter().filter(|event| event.action == "agent.tool-call");
        let ending_in =
            |outcome| calls().filter(|call| call.text("outcome") == Some(outcome)).count() as i64;
        let sum = |field| {
            calls()
                .filter_map(|call| call.payload.get(field)?.as_i64())
                .fold(0, i64::saturating_add)
        };
        let doing = |actions: [&str; 2]| {
            events.iter().filter(|event| actions.contains(&&*event.action)).count() as i64
        };
        let last_report = events
            .iter()
            .rfind(|event| event.client().is_some() || event.action == "agent.connect");
        sqlx::query(
            "INSERT INTO agent_hours AS h (hour, agent_id, events, succeeded, partial, rejected, accepted_ops,
                rejected_ops, invited, revoked, last_seq, last_call_seq, last_report_seq)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
             ON CONFLICT (hour, agent_id) DO UPDATE SET events = h.events + $3,
                succeeded = h.succeeded + $4, partial = h.partial + $5, rejected = h.rejected + $6,
                accepted_ops = h.accepted_ops + $7, rejected_ops = h.rejected_ops + $8,
                invited = h.invited + $9, revoked = h.revoked + $10, last_seq = $11,
                last_call_seq = COALESCE($12, h.last_call_seq), last_report_seq = COALESCE($13, h.last_report_seq)",
        )
        .bind(hour)
        .bind(agent_id)
        .bind(events.len() as i64)
        .bind(ending_in("succeeded"))
        .bind(ending_in("partial"))
        .bind(ending_in("rejected"))
        .bind(sum("acceptedOps"))
        .bind(sum("rejectedOps"))
        .bind(doing(["agent.invite", "agent.project-invite"]))
        .bind(doing(["agent.revoke", "agent.project-revoke"]))
        .bind(events.last().map(|event| event.seq))
        .bind(calls().next_back().map(|call| call.seq))
        .bind(last_report.map(|event| event.seq))
        .execute(tx.conn())
        .await?;
    }
    Ok(())
}

fn sums(columns: &[&str]) -> String {
    columns.iter().map(|column| format!(", CAST(SUM({column}) AS BIGINT) AS {column}")).collect()
}

const OUTCOMES: [&str; 3] = ["succeeded", "partial", "rejected"];

impl Store {
    /// For each agent with an event since that hour, the most recently active first. Call `tally_events` first.
    pub async fn agent_totals(&self, since: Timestamp) -> Result<Vec<AgentTotals>> {
        let sql = format!(
            "SELECT agent_id, MAX(last_seq) AS latest, MAX(last_call_seq) AS last_call, MAX(last_report_seq) AS last_report {} {}
             FROM agent_hours WHERE hour >= $1 GROUP BY agent_id ORDER BY latest DESC",
            sums(&OUTCOMES),
            sums(&["events", "accepted_ops", "rejected_ops", "invited", "revoked"]),
        );
        let totals = |row: &AnyRow| {
            Ok(AgentTotals {
                agent_id: row.try_get("agent_id")?,
                events: row.count("events")?,
                calls: Calls::read(row)?,
                accepted_ops: row.count("accepted_ops")?,
                rejected_ops: row.count("rejected_ops")?,
                invited: row.count("invited")?,
                revoked: row.count("revoked")?,
                last_seq: row.try_get("latest")?,
                last_call_seq: row.try_get("last_call")?,
                last_report_seq: row.try_get("last_report")?,
            })
        };
        sqlx::query(AssertSqlSafe(sql))
            .bind(hour_of(since))
            .fetch_all(self.read())
            .await?
            .iter()
            .map(totals)
            .collect()
    }

    /// By days since 1970, in UTC. A day without calls may be absent.
    pub async fn daily_calls(&self, since: Timestamp) -> Result<HashMap<i64, Calls>> {
        let sql = format!(
            "SELECT hour / 24 AS day {} FROM agent_hours WHERE hour >= $1 GROUP BY day",
            sums(&OUTCOMES)
        );
        let rows =
            sqlx::query(AssertSqlSafe(sql)).bind(hour_of(since)).fetch_all(self.read()).await?;
        rows.iter().map(|row| Ok((row.try_get("day")?, Calls::read(row)?))).collect()
    }
}
