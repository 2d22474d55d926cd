//! People's comments on their way to an agent, and its answers on their way back.

use std::time::Duration;

use easel_store::comments::{Comment, Reply, Thread, Writer};
use serde::Deserialize;
use serde_json::{Value, json};

use super::AgentSeat;
use crate::{EditorError, Result, Rooms, protocol::ServerFrame};

pub const MAX_COMMENT_CHARS: usize = 2000;
const MAX_REPLIES: usize = 50;
const MAX_WAIT: Duration = Duration::from_secs(120);
/// What does not fit comes with the result after.
const FEEDBACK_BYTES: usize = 2500;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Answer {
    thread_id: String,
    text: Option<String>,
    #[serde(default)]
    resolve: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wait {
    /// In seconds.
    #[serde(default)]
    wait: f64,
}

impl Rooms {
    /// Tells the document's tabs that its comments have changed, and wakes the agents that were addressed.
    pub async fn comments_changed(
        &self,
        session_id: &str,
        addressed: impl IntoIterator<Item = String>,
    ) -> Result<()> {
        let room = self.open(session_id).await?;
        room.addressed
            .send_modify(|agents| agents.extend(addressed.into_iter().map(|id| (id, true))));
        room.floor().broadcast(&ServerFrame::CommentsChanged.encode());
        Ok(())
    }
}

impl AgentSeat {
    /// Adds the comments that the agent has not been given yet.
    pub(super) async fn with_feedback(&self, mut result: Value) -> Value {
        let feedback = self.pick_up(false).await;
        if !feedback.is_empty() {
            result["feedback"] = feedback.into();
        }
        result
    }

    pub(super) async fn wait_for_feedback(&self, Wait { wait }: Wait) -> Value {
        let wait = Duration::try_from_secs_f64(wait).unwrap_or_default().min(MAX_WAIT);
        if !wait.is_zero() {
            self.show_activity("Waiting for comments", None);
        }
        let mut addressed = self.room.addressed.subscribe();
        let woken = tokio::time::timeout(
            wait,
            addressed.wait_for(|agents| agents.get(self.agent.id()) == Some(&true)),
        )
        .await
        .is_ok();
        // Access may have ended during the wait.
        let feedback = if woken && self.authority.standing().await.is_ok() {
            self.pick_up(false).await
        } else {
            Vec::new()
        };
        json!({ "feedback": feedback })
    }

    /// With `again`, also those that it was given before and has not answered, in case that result was lost.
    pub(super) async fn pick_up(&self, again: bool) -> Vec<Value> {
        let id = self.agent.id();
        let mut due = false;
        self.room.addressed.send_if_modified(|agents| {
            due = agents.get_mut(id).is_some_and(|has_news| std::mem::take(has_news) || again);
            false
        });
        if !due {
            return Vec::new();
        }
        // A failure here must not fail the result that the feedback would have come with.
        let (feedback, more) = self
            .deliver(again)
            .await
            .inspect_err(|error| tracing::warn!(%error, "feedback waits"))
            .unwrap_or((Vec::new(), true));
        if more {
            self.room.addressed.send_modify(|agents| agents.extend([(id.to_owned(), true)]));
        }
        feedback
    }

    /// The feedback, and whether more is waiting.
    async fn deliver(&self, again: bool) -> easel_store::Result<(Vec<Value>, bool)> {
        let (store, id) = (self.room.store(), self.agent.id());
        let threads = store.threads(&self.room.id).await?;
        let mut due = threads
            .iter()
            .filter(|thread| !thread.resolved)
            .flat_map(|thread| addressed_to(id, thread))
            .filter(|due| due.is_new || (again && !due.is_answered));
        let (mut feedback, mut picked_up, mut bytes) = (Vec::new(), Vec::new(), 0);
        while let Some(Due { thread, comment, is_new, .. }) =
            (bytes < FEEDBACK_BYTES).then(|| due.next()).flatten()
        {
            bytes += comment.text.len() + 150;
            picked_up.extend(is_new.then_some(&comment.id));
            let mut item = json!({ "threadId": thread.id, "from": comment.writer.person_name, "text": comment.text });
            match &thread.layer_id {
                Some(layer_id) => item["layerId"] = json!(layer_id),
                None => item["point"] = json!({ "x": thread.x, "y": thread.y }),
            }
            if let Some(page_id) = &thread.page_id {
                item["pageId"] = json!(page_id);
            }
            feedback.push(item);
        }
        let more = due.any(|due| due.is_new);
        if !picked_up.is_empty() {
            let mut tx = store.begin().await?;
            for comment_id in picked_up {
                tx.mark_picked_up(&self.room.id, id, comment_id).await?;
            }
            tx.commit().await?;
            self.room.floor().broadcast(&ServerFrame::CommentsChanged.encode());
        }
        Ok((feedback, more))
    }

    /// An agent answers only in threads where someone has addressed it.
    pub(super) async fn check_answers(&self, answers: Vec<Answer>) -> Result<Vec<Reply>> {
        if answers.is_empty() {
            return Ok(Vec::new());
        }
        if answers.len() > MAX_REPLIES {
            return Err(EditorError::over_limit(
                "too-many-replies",
                format!("Send at most {MAX_REPLIES} replies at once."),
            )
            .at("/replies"));
        }
        let threads =
            self.room.store().threads(&self.room.id).await.map_err(EditorError::internal)?;
        let check = |(index, Answer { thread_id, text, resolve }): (usize, Answer)| {
            let at = |key: &str| format!("/replies/{index}/{key}");
            let thread = threads.iter().find(|thread| {
                thread.id == thread_id
                    && thread.mentions().any(|mention| mention.id == self.agent.id())
            });
            let unknown = || {
                EditorError::refused("unknown-thread", "Use a threadId from your `feedback`.")
                    .at(at("threadId"))
            };
            if thread.ok_or_else(unknown)?.comments.len() >= crate::MAX_COMMENTS_PER_THREAD
                && text.is_some()
            {
                return Err(EditorError::over_limit(
                    "thread-full",
                    "This thread is full. You can still resolve it.",
                )
                .at(at("text")));
            }
            let (text, resolve) =
                (text.filter(|text| !text.trim().is_empty()), resolve.unwrap_or_default());
            if text.as_ref().map_or(!resolve, |text| {
                text.chars().count() > MAX_COMMENT_CHARS || text.contains('\0')
            }) {
                let message = format!(
                    "Give a text of 1 to {MAX_COMMENT_CHARS} characters, `resolve: true`, or both."
                );
                return Err(EditorError::invalid_params("invalid-argument", message).at(at("text")));
            }
            let agent = Some((self.agent.id().to_owned(), self.agent.attribution.label.clone()));
            let writer = Writer {
                person_id: self.inviter.id.clone(),
                person_name: self.inviter.name.clone(),
                agent,
            };
            Ok(Reply { thread_id, writer, text, resolve })
        };
        answers.into_iter().enumerate().map(check).collect()
    }
}

struct Due<'a> {
    thread: &'a Thread,
    comment: &'a Comment,
    is_new: bool,
    is_answered: bool,
}

/// Only people's comments have mentions, so nothing that an agent wrote ever reaches another.
fn addressed_to<'a>(agent_id: &'a str, thread: &'a Thread) -> impl Iterator<Item = Due<'a>> {
    let last_answer = thread
        .comments
        .iter()
        .rposition(|comment| comment.writer.agent.as_ref().is_some_and(|(id, _)| id == agent_id));
    thread.comments.iter().enumerate().filter_map(move |(index, comment)| {
        let mention = comment.mentions.iter().find(|mention| mention.id == agent_id)?;
        Some(Due {
            thread,
            comment,
            is_new: mention.picked_up_at.is_none(),
            is_answered: last_answer > Some(index),
        })
    })
}
