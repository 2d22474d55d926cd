//! A person's tab, or an agent, in a room.

use std::sync::Arc;

use bytes::Bytes;
use easel_access::Timestamp;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, watch};

use super::Frame;
use crate::{
    AccessCheck, Author, Permissions,
    protocol::{AgentPresence, Member, OP_VERSION, Point, SeatRole, ServerFrame, UndoState},
};

/// How far a tab may fall behind. No frame counts for more than half, so that any one can pass.
const BACKLOG_BYTES: usize = 32 << 20;

pub(super) const RESTING: &str = "Waiting";

/// White text reads on each, and none is the editor's own selection blue.
const COLORS: [&str; 10] = [
    "#c2410c", "#7c3aed", "#0f766e", "#be185d", "#4d7c0f", "#a16207", "#a21caf", "#0e7490",
    "#b91c1c", "#57534e",
];

pub(crate) struct Seat {
    pub id: String,
    pub author: Author,
    pub permissions: Permissions,
    pub(super) access: Arc<dyn AccessCheck>,
    /// A tab's socket. An agent has none, since it only makes requests.
    pub(super) connection: Option<Connection>,
    pub(super) active_at: Timestamp,
    pub(super) activity: String,
    pub(super) cursor: Option<Point>,
    /// For an agent, the layers where it last worked.
    pub(super) selection: Vec<String>,
    /// Rises with each presence frame, so the tab that was used last has the highest.
    pub(super) turn: u64,
    /// As the person was last told.
    pub(super) undo: UndoState,
    color: &'static str,
}

impl Seat {
    pub(super) fn new(
        id: &str,
        author: Author,
        access: Arc<dyn AccessCheck>,
        permissions: Permissions,
        connection: Option<Connection>,
        now: Timestamp,
        others: &[Seat],
    ) -> Self {
        Self {
            id: id.to_owned(),
            color: color_for(author.holder(), others),
            author,
            permissions,
            access,
            connection,
            active_at: now,
            activity: "Joined".to_owned(),
            cursor: None,
            selection: Vec::new(),
            turn: 0,
            undo: UndoState::default(),
        }
    }

    pub(super) fn member(&self, paused: bool) -> Member {
        let person = &self.author.person;
        let agent = self.author.agent.as_ref().map(|agent| AgentPresence {
            id: agent.id().to_owned(),
            label: agent.attribution.label.clone(),
            via: agent.via,
            inviter_name: person.name.clone(),
            paused: paused || self.permissions.paused,
            suggests: self.permissions.suggests,
            activity: self.activity.clone(),
            layer_ids: self.selection.clone(),
        });
        Member {
            id: self.id.clone(),
            user_id: person.id.clone(),
            name: agent.as_ref().map_or_else(
                || person.name.clone(),
                |agent| format!("{} · {}’s agent", agent.label, person.name),
            ),
            role: if self.permissions.may_edit { SeatRole::Writer } else { SeatRole::Observer },
            color: self.color.to_owned(),
            op_version: OP_VERSION.to_owned(),
            presence_version: 1,
            agent,
        }
    }

    /// Replaces the permissions. True if people can see a difference.
    pub(super) fn set_permissions(&mut self, permissions: Permissions) -> bool {
        let is_agent = self.author.agent.is_some();
        let shown = |it: &Permissions| (it.may_edit, is_agent.then_some((it.paused, it.suggests)));
        shown(&std::mem::replace(&mut self.permissions, permissions)) != shown(&self.permissions)
    }

    pub(super) fn presence(&self) -> ServerFrame {
        ServerFrame::Presence {
            id: self.id.clone(),
            cursor: self.cursor,
            selection: self.selection.clone(),
        }
    }
}

/// A seat's colour: the same from one visit to the next, unless someone else here has it.
fn color_for(holder: &str, others: &[Seat]) -> &'static str {
    if let Some(other_tab) = others.iter().find(|seat| seat.author.holder() == holder) {
        return other_tab.color;
    }
    let own = holder.bytes().map(usize::from).sum::<usize>() % COLORS.len();
    let mut from_own = COLORS.iter().cycle().skip(own).take(COLORS.len());
    from_own.find(|color| others.iter().all(|seat| seat.color != **color)).unwrap_or(&COLORS[own])
}

/// Why a person's socket is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AccessEnded,
    /// The tab should join again.
    Interrupted,
}

/// The room's end of a person's socket. Sending never waits.
pub(crate) struct Connection {
    frames: mpsc::Sender<(Frame, OwnedSemaphorePermit)>,
    /// A permit for each byte that may still wait.
    bytes_left: Arc<Semaphore>,
    ending: watch::Sender<Option<Ending>>,
}

impl Connection {
    pub fn new(
        frames: mpsc::Sender<(Frame, OwnedSemaphorePermit)>,
        ending: watch::Sender<Option<Ending>>,
    ) -> Self {
        Self { frames, bytes_left: Arc::new(Semaphore::new(BACKLOG_BYTES)), ending }
    }

    /// Queues a frame. A tab that has fallen too far behind is cut off. It catches up by joining again.
    pub(super) fn send(&self, frame: &Bytes) {
        self.queue(&Frame::Ready(frame.clone()));
    }

    pub(super) fn queue(&self, frame: &Frame) {
        let weight = match frame {
            Frame::Ready(bytes) => bytes.len().min(BACKLOG_BYTES / 2) as u32,
            Frame::Later(_) => 0,
        };
        let permit = self.bytes_left.clone().try_acquire_many_owned(weight);
        if !permit.is_ok_and(|permit| self.frames.try_send((frame.clone(), permit)).is_ok()) {
            self.end(Ending::Interrupted);
        }
    }

    /// Sends a frame unless the tab is behind. It is for frames that the next one makes up for.
    pub(super) fn offer(&self, frame: &Bytes) {
        if self.frames.capacity() > self.frames.max_capacity() / 2
            && self.bytes_left.available_permits() > BACKLOG_BYTES / 2
        {
            self.send(frame);
        }
    }

    pub(super) fn end(&self, ending: Ending) {
        self.ending.send_modify(|first| *first = first.or(Some(ending)));
    }
}
