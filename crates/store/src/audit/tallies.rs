//! Keeps the index from which timelines and dashboards are answered.
//!
//! Agents repeat themselves, so counting tallies of alike events costs a small part of counting
//! the events. The index is brought up to date before each query, never in an edit's commit.

use std::collections::HashMap;
use std::fmt::Write;

use easel_access::{Timestamp, sha256_hex};
use serde::Serialize;
use serde_json::Value;

use super::Event;
use crate::listing::search_text;
use crate::{Result, Store, Tx};

/// No tally spans two blocks, which bounds the list of events that it holds.
pub(super) const BLOCK: i64 = 65_536;

/// Few enough that edits hardly wait for the writer.
const BATCH: u32 = 1024;

const SEARCHED_FIELDS: [&str; 7] = ["agentLabel", "tool", "outcome", "code", "way", "role", "name"];

pub(super) fn day_of(time: Timestamp) -> i64 {
    time.millis().div_euclid(86_400_000)
}

/// All that two events must share to be counted together.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Likeness<'a> {
    block: i64,
    day: i64,
    category: &'a str,
    actor_kind: &'a str,
    actor_id: &'a str,
    person_id: Option<&'a str>,
    agent_id: Option<&'a str>,
    place_id: Option<&'a str>,
    search_text: String,
}

impl<'a> Likeness<'a> {
    fn of(event: &'a Event) -> Self {
        let doer = event.doer();
        let reported = event.client().and_then(Value::as_object).into_iter().flatten();
        let reported = reported
            .filter(|(field, _)| *field != "source")
            .filter_map(|(_, value)| value.as_str());
        let said = SEARCHED_FIELDS.into_iter().filter_map(|field| event.text(field));
        let words: Vec<&str> = [&*event.action].into_iter().chain(said).chain(reported).collect();
        Self {
            block: event.seq / BLOCK,
            day: day_of(event.at),
            category: event.category(),
            actor_kind: doer.kind,
            actor_id: doer.id,
            person_id: if doer.kind == "user" { Some(doer.id) } else { doer.inviter_id },
            agent_id: event.agent_id(),
            place_id: event
                .session_id()
                .or(event.project_id())
                .or(event.subject.strip_prefix("user:")),
            search_text: search_text(&words.join(" ")),
        }
    }
}

impl Store {
    /// Brings the index up to the end of the log as it is now.
    pub async fn tally_events(&self) -> Result<()> {
        let end = self.last_event_seq().await?;
        loop {
            let (tallied, _) = self.last_tallied().await?;
            if tallied >= end {
                return Ok(());
            }
            let events = self.events_after(tallied, BATCH).await?;
            let Some(last) = events.last() else { return Ok(()) };
            let mut alike: HashMap<Likeness, Vec<&Event>> = HashMap::new();
            for event in &events {
                alike.entry(Likeness::of(event)).or_default().push(event);
            }
            let mut tx = self.begin().await?;
            if self.last_tallied().await?.0 != tallied {
                continue;
            }
            for (likeness, events) in &alike {
                add(&mut tx, likeness, events).await?;
            }
            super::agent_hours::add(&mut tx, &events).await?;
            sqlx::query("DELETE FROM audit_tallied").execute(tx.conn()).await?;
            let mark = sqlx::query("INSERT INTO audit_tallied (seq, hash) VALUES ($1, $2)");
            mark.bind(last.seq).bind(&last.hash).execute(tx.conn()).await?;
            tx.commit().await?;
        }
    }

    /// The number and the hash of the last event in the index.
    pub(super) async fn last_tallied(&self) -> Result<(i64, String)> {
        Ok(sqlx::query_as("SELECT seq, hash FROM audit_tallied")
            .fetch_optional(self.read())
            .await?
            .unwrap_or_default())
    }
}

async fn add(tx: &mut Tx, likeness: &Likeness<'_>, events: &[&Event]) -> Result<()> {
    let seqs = events.iter().fold(String::new(), |mut list, event| {
        let _ = write!(list, "{} ", event.seq);
        list
    });
    sqlx::query(
        "INSERT INTO audit_tallies AS t (fingerprint, day, category, actor_kind, actor_id, person_id,
            agent_id, place_id, search_text, events, first_seq, last_seq, seqs)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
         ON CONFLICT (fingerprint) DO UPDATE SET events = t.events + $10, last_seq = $12, seqs = t.seqs || $13",
    )
    .bind(&sha256_hex(serde_json::to_vec(likeness)?)[..32])
    .bind(likeness.day)
    .bind(likeness.category)
    .bind(likeness.actor_kind)
    .bind(likeness.actor_id)
    .bind(likeness.person_id)
    .bind(likeness.agent_id)
    .bind(likeness.place_id)
    .bind(&likeness.search_text)
    .bind(events.len() as i64)
    .bind(events.first().map(|event| event.seq))
    .bind(events.last().map(|event| event.seq))
    .bind(seqs)
    .execute(tx.conn())
    .await?;
    Ok(())
}
