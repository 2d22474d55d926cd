//! A person's tab in a room. Its edits, its paint and its presence each have a queue and a task of
//! their own, so that none waits for another.

mod checking;
mod editing;
mod painting;

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use easel_access::random_id;
use easel_error::{Code, Error};
use easel_mcp::{MAX_LIGHT_BYTES, off_executor_if};
use futures_util::future::OptionFuture;
use tokio::{
    sync::{OwnedSemaphorePermit, mpsc, watch},
    time::timeout,
};

use crate::{
    AccessCheck, Person, Result, Rooms,
    error::off_thread,
    protocol::{ClaimAction, ClaimReason, ClaimTarget, ClientFrame, DocumentState, ServerFrame},
    room::Room,
    state::Frame,
    state::{Connection, Ending},
    wire,
};
use editing::{Editing, Request};
use painting::{Job, Painting};

/// How many frames a tab may fall behind.
const BACKLOG: usize = 1024;
const RELEASE_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_SELECTION: usize = 1000;
const MAX_ID_BYTES: usize = 1024;

/// Takes the tab's frames. Dropping it leaves the room.
pub struct PersonSeat {
    tab: Arc<Tab>,
    editing: Editing,
    painting: Painting,
}

struct Tab {
    room: Arc<Room>,
    id: String,
    person: Person,
    access: Arc<dyn AccessCheck>,
}

/// Gives the frames for the tab, as JSON.
pub struct Outbox {
    /// It goes before all others.
    due: Option<Frame>,
    frames: mpsc::Receiver<(Frame, OwnedSemaphorePermit)>,
    paint: mpsc::Receiver<Bytes>,
    ending: watch::Receiver<Option<Ending>>,
}

impl Rooms {
    /// Our own editor is greeted with the drawn rows; any other client with `docState`.
    pub async fn seat_person(
        &self,
        document_id: &str,
        person: Person,
        access: Arc<dyn AccessCheck>,
        is_editor: bool,
    ) -> Result<(PersonSeat, Outbox)> {
        let room = self.open(document_id).await?;
        let permissions = access.permissions().await?;
        let tab = Arc::new(Tab { room: room.clone(), id: random_id("tab_"), person, access });
        let (frame_sender, frames) = mpsc::channel(BACKLOG);
        let (paint_sender, paint) = mpsc::channel(2);
        let (ending_sender, ending) = watch::channel(None);
        let editing = Editing::start(tab.clone());
        let seat = PersonSeat {
            painting: Painting::start(tab.clone(), paint_sender, editing.unanswered()),
            editing,
            tab: tab.clone(),
        };

        let (view, you, roster, departures, claims, undo) = {
            let mut state = room.state();
            let connection = Connection::new(frame_sender, ending_sender);
            state.sit(
                &tab.id,
                tab.person.clone().into(),
                tab.access.clone(),
                permissions.clone(),
                Some(connection),
            )?;
            state.presences().for_each(|frame| state.send(&tab.id, &frame));
            let you = state.member(state.seat(&tab.id).expect("the seat was just taken"));
            (
                state.view.clone(),
                you,
                state.roster(&tab.id),
                state.departures.list(room.now()),
                state.claims.list(),
                state.history.undo_state(&tab.person.id),
            )
        };
        let greeting = off_thread(move || {
            if !is_editor {
                return wire::join_ack(&view, you, roster, claims);
            }
            let (document, resources) =
                (DocumentState::new(view.revision, view.drawn()), &view.resources);
            ServerFrame::JoinAck {
                you,
                roster,
                departures,
                claims,
                document,
                tool_id: resources.tool.id().to_owned(),
                brief: resources.design_system.brief(),
                undo,
            }
            .encode()
        });
        let author = tab.person.clone().into();
        let (greeting, ()) =
            tokio::try_join!(greeting, room.record_arrival(&author, &permissions))?;
        // An access change between the check and the seating would otherwise pass this seat by.
        if room.store().known_access_epoch() != permissions.access_epoch {
            room.recheck_seats().await;
        }
        Ok((seat, Outbox { due: Some(Frame::Ready(greeting)), frames, paint, ending }))
    }
}

impl Outbox {
    /// Steps go before paint, so a fragment never arrives ahead of its row. Safe to cancel.
    pub async fn next(&mut self) -> Result<Bytes, Ending> {
        loop {
            let due = self.due.clone();
            tokio::select! {
                biased;
                ending = ended(&mut self.ending) => return Err(ending),
                Some(bytes) = OptionFuture::from(due.map(Frame::bytes)) => {
                    self.due = None;
                    return bytes.ok_or(Ending::Interrupted);
                }
                Some((frame, _)) = self.frames.recv(), if self.due.is_none() => self.due = Some(frame),
                Some(frame) = self.paint.recv(), if self.due.is_none() => return Ok(frame),
            }
        }
    }

    /// Whether [`Outbox::next`] has nothing to give at once.
    pub fn is_empty(&self) -> bool {
        self.due.is_none() && self.frames.is_empty() && self.paint.is_empty()
    }

    /// Resolves when the seat has ended, for a sender that is stuck on a tab that does not read.
    pub async fn ended(&mut self) -> Ending {
        ended(&mut self.ending).await
    }
}

async fn ended(ending: &mut watch::Receiver<Option<Ending>>) -> Ending {
    ending
        .wait_for(Option::is_some)
        .await
        .ok()
        .and_then(|ending| *ending)
        .unwrap_or(Ending::Interrupted)
}

impl PersonSeat {
    /// Waits only when the frame's queue is full, which slows a flooding tab and nobody else.
    pub async fn receive(&self, text: &str) {
        off_executor_if(text.len() > MAX_LIGHT_BYTES, self.act_on(text)).await
    }

    async fn act_on(&self, text: &str) {
        if let Err(refusal) = easel_document::check_json_density(text.as_bytes()) {
            return self.tab.report(refusal.into());
        }
        let frame = match serde_json::from_str(text) {
            Ok(frame) => frame,
            Err(error) => {
                return self.tab.report(Error::new(
                    Code::InvalidFrame,
                    error.to_string().chars().take(300).collect::<String>(),
                ));
            }
        };
        match frame {
            ClientFrame::Join { .. } => {
                self.tab.report(Error::new(Code::InvalidFrame, "This socket has joined already."))
            }
            ClientFrame::Edit { edit_id, label, undo_group, edit } => {
                let is_long = text.len() > MAX_LIGHT_BYTES;
                self.editing
                    .queue(edit_id, Request::Edit { label, undo_group, edit: edit.into(), is_long })
                    .await
            }
            ClientFrame::Undo { edit_id } => self.editing.queue(edit_id, Request::Undo).await,
            ClientFrame::Redo { edit_id } => self.editing.queue(edit_id, Request::Redo).await,
            ClientFrame::Paint { ids } => self.painting.queue(Job::Paint(ids)).await,
            ClientFrame::Checks => self.painting.queue(Job::Checks).await,
            ClientFrame::Preview { revision, proposal_id } => {
                self.painting.queue(Job::Preview { revision, proposal_id }).await
            }
            ClientFrame::Draft { seq, edit, carets } => self.painting.draft(seq, edit, carets),
            ClientFrame::Presence { cursor, mut selection } => {
                selection.retain(|id| id.len() <= MAX_ID_BYTES);
                selection.truncate(MAX_SELECTION);
                self.tab.room.state().set_presence(&self.tab.id, cursor, selection);
            }
            ClientFrame::Claim { request_id, action, target, claim_id } => {
                if matches!(action, ClaimAction::Release) {
                    // Whoever waits for the claim must first see the edit that was made under it.
                    let mut unanswered = self.editing.unanswered();
                    timeout(RELEASE_TIMEOUT, unanswered.wait_for(|count| *count == 0)).await.ok();
                }
                self.tab.claim(request_id, action, target, &claim_id.unwrap_or_default())
            }
            ClientFrame::PauseAgent { id, paused } => {
                // In a task, so that a socket which closes meanwhile cannot leave the pause half made.
                let tab = self.tab.clone();
                tokio::spawn(async move {
                    tab.pause(&id, paused).await.unwrap_or_else(|error| tab.report(error))
                })
                .await
                .ok();
            }
        }
    }
}

impl Drop for PersonSeat {
    fn drop(&mut self) {
        self.tab.room.state().leave(&self.tab.id, Ending::Interrupted);
    }
}

impl Tab {
    fn send(&self, frame: &ServerFrame) {
        self.room.state().send(&self.id, frame);
    }

    fn report(&self, error: Error) {
        self.send(&ServerFrame::Error { code: error.code, message: error.message });
    }

    fn claim(
        &self,
        request_id: String,
        action: ClaimAction,
        target: Option<ClaimTarget>,
        claim_id: &str,
    ) {
        let now = self.room.now();
        let mut state = self.room.state();
        let view = state.view.clone();
        let result = match (action, state.claiming_person(&self.id), target) {
            (ClaimAction::Release, ..) => {
                state.drop_claims(|claim| claim.id == claim_id && claim.owner == self.id);
                Err(ClaimReason::Released.into())
            }
            (_, Err(reason), _) => Err(reason.into()),
            (ClaimAction::Renew, ..) => state.claims.renew(&self.id, claim_id, now),
            (ClaimAction::Acquire, _, None) => Err(ClaimReason::InvalidTarget.into()),
            (ClaimAction::Acquire, Ok(person), Some(target)) => {
                state.claims.acquire(&self.id, person, target, &view.authored, now)
            }
        };
        let granted = result.is_ok();
        let (claim, reason, blocked_by) = result.map_or_else(
            |denied| (None, Some(denied.reason), denied.blocked_by),
            |claim| (Some(claim), None, None),
        );
        state.send(&self.id, &ServerFrame::ClaimResult { request_id, claim, reason, blocked_by });
        if granted {
            state.announce_claims();
        }
    }

    /// Anyone who may edit can pause any agent, and anyone can pause their own.
    async fn pause(&self, id: &str, paused: bool) -> Result<()> {
        let may_edit = self.access.permissions().await?.may_edit;
        let author = {
            let state = self.room.state();
            state.seat(id).or_else(|| state.agent(id)).map(|seat| seat.author.clone())
        };
        let agent =
            author.and_then(|author| Some((author.agent_id()?.to_owned(), author.person.id)));
        let (agent_id, inviter_id) =
            agent.ok_or_else(|| Error::new(Code::UnknownAgent, "That agent has left."))?;
        if !may_edit && inviter_id != self.person.id {
            return Err(Error::new(
                Code::ReadOnly,
                "Only someone who may edit can pause another person’s agent.",
            ));
        }
        self.room.pause(&self.person, &agent_id, paused).await
    }
}
