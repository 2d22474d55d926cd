//! All that a room knows in memory. It is locked only briefly, and never across an await.

mod claims;
mod departures;
mod frame;
mod seat;
mod shared;

use std::{collections::HashSet, sync::Arc, time::Duration};

use bytes::Bytes;
use easel_access::Clock;
use easel_error::{Code, Error};

pub(crate) use claims::Claims;
pub(crate) use departures::Departures;
pub(crate) use frame::Frame;
pub use seat::Ending;
pub(crate) use seat::{Connection, Seat};
pub(crate) use shared::Shared;

use crate::{
    AccessCheck, Author, Permissions, Result, View,
    history::History,
    proposal::Proposals,
    protocol::{ClaimReason, Departure, DepartureReason, Member, Point, ServerFrame},
};

const MAX_SEATS: usize = 200;
/// How many layers show where an agent is working.
const MAX_FOLLOWED_LAYERS: usize = 20;
const AGENT_RESTS_AFTER: Duration = Duration::from_secs(20);
/// A Share agent keeps its seat for as long as its grant lasts.
const WORKSPACE_AGENT_LEAVES_AFTER: Duration = Duration::from_secs(120);

pub(crate) struct RoomState {
    pub view: Arc<View>,
    pub history: History,
    pub claims: Claims,
    pub proposals: Proposals,
    /// Invitation ids.
    pub paused: HashSet<String>,
    /// Those who have left, until the audit trail says so.
    pub unrecorded_leavers: Vec<Author>,
    pub departures: Departures,
    seats: Vec<Seat>,
    clock: Clock,
    closed: bool,
}

impl RoomState {
    pub fn new(
        view: View,
        history: History,
        proposals: Proposals,
        paused: Vec<String>,
        departures: Departures,
        clock: Clock,
    ) -> Self {
        let paused = paused.into_iter().collect();
        Self {
            view: view.into(),
            history,
            proposals,
            claims: Claims::default(),
            paused,
            unrecorded_leavers: Vec::new(),
            departures,
            seats: Vec::new(),
            clock,
            closed: false,
        }
    }

    pub fn has_seats(&self) -> bool {
        !self.seats.is_empty()
    }

    pub fn seat(&self, member_id: &str) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.id == member_id)
    }

    pub fn agent(&self, agent_id: &str) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.author.agent_id() == Some(agent_id))
    }

    pub fn member(&self, seat: &Seat) -> Member {
        seat.member(seat.author.agent_id().is_some_and(|id| self.paused.contains(id)))
    }

    /// Everyone but `member_id`.
    pub fn roster(&self, member_id: &str) -> Vec<Member> {
        self.seats
            .iter()
            .filter(|seat| seat.id != member_id)
            .map(|seat| self.member(seat))
            .collect()
    }

    pub fn authors(&self) -> impl Iterator<Item = &Author> {
        self.seats.iter().map(|seat| &seat.author)
    }

    pub fn access_checks(&self) -> Vec<(String, Arc<dyn AccessCheck>)> {
        self.seats.iter().map(|seat| (seat.id.clone(), seat.access.clone())).collect()
    }

    /// Seats a newcomer, or renews the seat of an agent that has one. True for a newcomer.
    pub fn sit(
        &mut self,
        id: &str,
        author: Author,
        access: Arc<dyn AccessCheck>,
        permissions: Permissions,
        connection: Option<Connection>,
    ) -> Result<bool> {
        let now = self.clock.now();
        let renewal = |seat: &mut Seat| {
            (seat.access, seat.active_at) = (access.clone(), now);
            let is_renamed = seat.author != author;
            if is_renamed {
                seat.author = author.clone();
            }
            seat.set_permissions(permissions.clone()) || is_renamed
        };
        if self.seat(id).is_some() {
            self.update(id, renewal);
            return Ok(false);
        }
        if self.closed {
            return Err(crate::error::busy());
        }
        if self.seats.len() >= MAX_SEATS {
            let message = format!(
                "{MAX_SEATS} people and agents are in this document already. Try again when one has left."
            );
            return Err(Error::new(Code::RoomFull, message));
        }
        if let Some(agent_id) = author.agent_id() {
            self.departures.forget(agent_id);
        }
        let mut seat = Seat::new(id, author, access, permissions, connection, now, &self.seats);
        seat.undo = self.history.undo_state(&seat.author.person.id);
        self.broadcast(&ServerFrame::PeerJoin { member: self.member(&seat) }.encode());
        self.seats.push(seat);
        Ok(true)
    }

    pub fn leave(&mut self, member_id: &str, ending: Ending) {
        let Some(index) = self.seats.iter().position(|seat| seat.id == member_id) else { return };
        let seat = self.seats.remove(index);
        if let Some(connection) = seat.connection {
            connection.end(ending);
        }
        self.unrecorded_leavers.push(seat.author);
        self.broadcast(&ServerFrame::PeerLeave { id: member_id.to_owned() }.encode());
        self.drop_claims(|claim| claim.owner == member_id);
    }

    /// Takes a seat away. If it is an agent's, people are told why.
    pub fn remove(&mut self, member_id: &str, reason: DepartureReason) {
        let author = self.seat(member_id).map(|seat| &seat.author);
        let departure = author.and_then(|Author { person, agent }| {
            let agent = agent.as_ref()?;
            Some(Departure {
                agent_id: agent.id().to_owned(),
                label: agent.attribution.label.clone(),
                inviter_id: person.id.clone(),
                had_joined: true,
                reason,
                at: self.clock.now(),
            })
        });
        match departure {
            Some(departure) => self.announce_departure(departure),
            None => self.leave(member_id, Ending::AccessEnded),
        }
    }

    /// Takes the agent's seat away. If a check of access got there first, this gives the better reason.
    pub fn dismiss(&mut self, agent_id: &str, reason: DepartureReason) {
        let is_vague = |it: &&Departure| it.reason == DepartureReason::AccessEnded;
        if let Some(member_id) = self.agent(agent_id).map(|seat| seat.id.clone()) {
            self.remove(&member_id, reason);
        } else if let Some(departure) = self.departures.get(agent_id).filter(is_vague) {
            self.announce_departure(Departure { reason, ..departure.clone() });
        }
    }

    /// Tells people that an agent has gone, and takes away its seat if it has one.
    pub fn announce_departure(&mut self, departure: Departure) {
        if let Some(member_id) = self.agent(&departure.agent_id).map(|seat| seat.id.clone()) {
            self.leave(&member_id, Ending::AccessEnded);
        }
        self.broadcast(&ServerFrame::AgentLeft { departure: departure.clone() }.encode());
        self.departures.add(departure);
    }

    pub fn close(&mut self) {
        self.closed = true;
        self.seats.clear();
    }

    /// Has every tab join again, and so read the whole document again.
    pub fn interrupt_people(&self) {
        self.seats
            .iter()
            .filter_map(|seat| seat.connection.as_ref())
            .for_each(|connection| connection.end(Ending::Interrupted));
    }

    pub fn set_permissions(&mut self, member_id: &str, permissions: Permissions) {
        if !permissions.may_edit {
            self.drop_claims(|claim| claim.owner == member_id);
        }
        self.update(member_id, |seat| seat.set_permissions(permissions));
    }

    /// Pauses or resumes an agent. False if it already was as asked.
    pub fn set_paused(&mut self, agent_id: &str, paused: bool) -> bool {
        let changed = if paused {
            self.paused.insert(agent_id.to_owned())
        } else {
            self.paused.remove(agent_id)
        };
        if let Some(seat) = self.agent(agent_id).filter(|_| changed) {
            self.broadcast(&ServerFrame::PeerUpdate { member: self.member(seat) }.encode());
        }
        changed
    }

    /// Shows people what an agent is doing, and where. Without any such layer it stays where it was.
    pub fn show_work<'a>(
        &mut self,
        member_id: &str,
        activity: &str,
        layer_ids: impl IntoIterator<Item = &'a str>,
    ) {
        let known = layer_ids.into_iter().filter(|id| self.view.authored.layer(id).is_some());
        let ids: Vec<String> = known.take(MAX_FOLLOWED_LAYERS).map(str::to_owned).collect();
        self.update(member_id, |seat| {
            let has_moved =
                !ids.is_empty() && std::mem::replace(&mut seat.selection, ids) != seat.selection;
            std::mem::replace(&mut seat.activity, activity.to_owned()) != activity || has_moved
        });
    }

    pub fn set_presence(&mut self, member_id: &str, cursor: Option<Point>, selection: Vec<String>) {
        let Some(index) = self.seats.iter().position(|seat| seat.id == member_id) else { return };
        let turn = self.seats.iter().map(|seat| seat.turn).max().unwrap_or(0) + 1;
        let seat = &mut self.seats[index];
        (seat.cursor, seat.selection, seat.turn) = (cursor, selection, turn);
        let frame = seat.presence().encode();
        for connection in self
            .seats
            .iter()
            .filter(|seat| seat.id != member_id)
            .filter_map(|seat| seat.connection.as_ref())
        {
            connection.offer(&frame);
        }
    }

    /// Where the other people are, for someone who has just come in.
    pub fn presences(&self) -> impl Iterator<Item = ServerFrame> {
        self.seats.iter().filter(|seat| seat.turn > 0).map(Seat::presence)
    }

    /// What the person has selected in the tab that they used last.
    pub fn selection_of(&self, user_id: &str) -> Vec<String> {
        let tabs = self
            .seats
            .iter()
            .filter(|seat| seat.connection.is_some() && seat.author.person.id == user_id);
        let selection = tabs.max_by_key(|seat| seat.turn).map(|seat| &seat.selection);
        selection
            .into_iter()
            .flatten()
            .filter(|id| self.view.authored.layer(id).is_some())
            .cloned()
            .collect()
    }

    pub fn send(&self, member_id: &str, frame: &ServerFrame) {
        if let Some(connection) = self.seat(member_id).and_then(|seat| seat.connection.as_ref()) {
            connection.send(&frame.encode());
        }
    }

    /// Sends to each of a person's tabs. Says whether there is one.
    pub fn send_to_person(&self, user_id: &str, frame: &ServerFrame) -> bool {
        let (frame, mut is_sent) = (frame.encode(), false);
        let own = self.seats.iter().filter(|seat| seat.author.person.id == user_id);
        for connection in own.filter_map(|seat| seat.connection.as_ref()) {
            connection.send(&frame);
            is_sent = true;
        }
        is_sent
    }

    pub fn broadcast(&self, frame: &Bytes) {
        self.broadcast_frame(&Frame::Ready(frame.clone()));
    }

    pub fn broadcast_frame(&self, frame: &Frame) {
        for connection in self.seats.iter().filter_map(|seat| seat.connection.as_ref()) {
            connection.queue(frame);
        }
    }

    /// Tells each person whose undo or redo has changed.
    pub fn announce_undo(&mut self) {
        for seat in &mut self.seats {
            let Some(connection) = &seat.connection else { continue };
            let undo = self.history.undo_state(&seat.author.person.id);
            if undo != seat.undo {
                seat.undo = undo.clone();
                connection.send(&ServerFrame::UndoState { undo }.encode());
            }
        }
    }

    pub fn announce_claims(&self) {
        self.broadcast(&ServerFrame::Claims { claims: self.claims.list() }.encode());
    }

    pub fn drop_claims(&mut self, ends: impl Fn(&crate::protocol::Claim) -> bool) {
        if self.claims.remove(ends) {
            self.announce_claims();
        }
    }

    /// The person in this seat, if they may claim: a viewer, or someone who has left, may not.
    pub fn claiming_person(&self, member_id: &str) -> Result<crate::Person, ClaimReason> {
        let seat = self.seat(member_id).filter(|seat| seat.permissions.may_edit);
        seat.map(|seat| seat.author.person.clone()).ok_or(ClaimReason::ViewOnly)
    }

    /// Ends whatever has run out of time.
    pub fn tick(&mut self) {
        let now = self.clock.now();
        self.drop_claims(|claim| claim.expires_at <= now.millis());
        let (mut gone, mut resting) = (Vec::new(), Vec::new());
        for seat in &self.seats {
            let idle = if seat.author.agent.is_some() {
                now.since(seat.active_at)
            } else {
                Duration::ZERO
            };
            let expired = seat.permissions.expires_at.is_some_and(|at| at <= now);
            if expired {
                gone.push((seat.id.clone(), DepartureReason::Expired));
            } else if idle >= WORKSPACE_AGENT_LEAVES_AFTER && !seat.author.came_by_share() {
                gone.push((seat.id.clone(), DepartureReason::Quiet));
            } else if idle >= AGENT_RESTS_AFTER && seat.activity != seat::RESTING {
                resting.push(seat.id.clone());
            }
        }
        for (member_id, reason) in gone {
            self.remove(&member_id, reason);
        }
        for member_id in resting {
            self.show_work(&member_id, seat::RESTING, None);
        }
    }

    /// Changes a seat. `change` says whether people can see a difference, and then they are told.
    fn update(&mut self, member_id: &str, change: impl FnOnce(&mut Seat) -> bool) {
        let Some(index) = self.seats.iter().position(|seat| seat.id == member_id) else { return };
        if change(&mut self.seats[index]) {
            let member = self.member(&self.seats[index]);
            self.broadcast(&ServerFrame::PeerUpdate { member }.encode());
        }
    }
}
