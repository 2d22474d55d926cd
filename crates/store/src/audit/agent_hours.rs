//! What each agent has done, added up by the hour.

use std::collections::HashMap;

use easel_access::Timestamp;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::tallies::Repeats;
use crate::columns::Columns;
use crate::sql::{Insert, Param, Sql, params};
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

fn hour_of(time: Timestamp) -> i64 {
    time.millis().div_euclid(3_600_000)
}

const ADD: Insert = Insert::new(
    "agent_hours AS h",
    "hour, agent_id, events, succeeded, partial, rejected, accepted_ops, rejected_ops, invited, revoked,
     last_seq, last_call_seq, last_report_seq",
)
.or_else(
    "ON CONFLICT (hour, agent_id) DO UPDATE SET events = h.events + excluded.events,
        succeeded = h.succeeded + excluded.succeeded, partial = h.partial + excluded.partial,
        rejected = h.rejected + excluded.rejected, accepted_ops = h.accepted_ops + excluded.accepted_ops,
        rejected_ops = h.rejected_ops + excluded.rejected_ops, invited = h.invited + excluded.invited,
        revoked = h.revoked + excluded.revoked, last_seq = excluded.last_seq,
        last_call_seq = COALESCE(excluded.last_call_seq, h.last_call_seq),
        last_report_seq = COALESCE(excluded.last_report_seq, h.last_report_seq)",
);

/// `repeats` are in order, and later than all that were added before.
pub(super) async fn add(db: &mut dyn Sql, repeats: &[Repeats]) -> Result<()> {
    let mut hours: HashMap<(i64, &str), Vec<&Repeats>> = HashMap::new();
    for repeat in repeats {
        if let Some(agent_id) = repeat.last.agent_id() {
            hours.entry((hour_of(repeat.last.at), agent_id)).or_default().push(repeat);
        }
    }
    let mut rows = Vec::new();
    for ((hour, agent_id), repeats) in hours {
        rows.extend(row(hour, agent_id, &repeats));
    }
    db.insert(ADD, &rows).await
}

fn row<'a>(hour: i64, agent_id: &'a str, repeats: &[&Repeats]) -> [Param<'a>; 13] {
    let events = || repeats.iter().map(|repeat| (&repeat.last, repeat.seqs.len() as i64));
    let calls = || events().filter(|(event, _)| event.action == "agent.tool-call");
    let ending_in = |outcome| -> i64 {
        calls()
            .filter(|(call, _)| call.text("outcome") == Some(outcome))
            .map(|(_, times)| times)
            .sum()
    };
    let sum = |field| {
        calls()
            .filter_map(|(call, times)| {
                Some(call.payload.get(field)?.as_i64()?.saturating_mul(times))
            })
            .fold(0, i64::saturating_add)
    };
    let doing = |actions: [&str; 2]| -> i64 {
        events()
            .filter(|(event, _)| actions.contains(&&*event.action))
            .map(|(_, times)| times)
            .sum()
    };
    let last_report =
        events().rfind(|(event, _)| event.client().is_some() || event.action == "agent.connect");
    params![
        hour,
        agent_id,
        events().map(|(_, times)| times).sum::<i64>(),
        ending_in("succeeded"),
        ending_in("partial"),
        ending_in("rejected"),
        sum("acceptedOps"),
        sum("rejectedOps"),
        doing(["agent.invite", "agent.project-invite"]),
        doing(["agent.revoke", "agent.project-revoke"]),
        events().next_back().map(|(event, _)| event.seq),
        calls().next_back().map(|(call, _)| call.seq),
        last_report.map(|(event, _)| event.seq),
    ]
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
