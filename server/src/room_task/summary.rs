//! What others may know of a room without asking it.

use std::sync::Arc;
use std::time::Duration;

use heroboard_shared::api;
use heroboard_shared::{PlayerId, RoomCode};
use tokio::time::Instant;

use crate::links::Links;
use crate::policy::{allowance, is_built_in_bot};
use crate::room::Room;
use crate::store::{Node, SavedStatus};
use crate::wall_clock;

#[derive(Debug, Clone)]
pub(crate) struct RoomSummary {
    /// Without its links, and with its times as they were at `as_of`.
    pub(crate) room: api::Room,
    node_url: Option<Arc<str>>,
    as_of: Instant,
    /// Who opened it, if it runs here and quick match did not.
    owner: Option<PlayerId>,
    /// Who has a row in its table, which a room keeps but does not show while it is no party.
    in_table: Vec<PlayerId>,
    pub(crate) closed: bool,
}

impl RoomSummary {
    pub(super) fn of(room: &Room, code: &RoomCode, spectators: usize, node: Option<&Node>) -> Self {
        let mut described = room.describe();
        (described.code, described.spectators) = (code.clone(), spectators as u32);
        let (node_url, owner) = (node.and_then(Node::url), room.owner().cloned());
        Self {
            room: described,
            node_url,
            as_of: room.now(),
            owner,
            in_table: room.in_table(),
            closed: room.is_closing(),
        }
    }

    pub(crate) fn describe(&self, links: &Links) -> api::Room {
        let mut room = self.room.clone();
        room.invite_url = links.invite(&format!("/join/{}", room.code));
        let node = self.node_url.as_ref().map(|url| links.of_node(url));
        room.ws_url = node.as_ref().unwrap_or(links).socket(&format!("/rooms/{}", room.code));
        let age_ms = self.as_of.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        let waits =
            room.seats.iter_mut().map(|seat| &mut seat.forfeits_in_ms).chain([&mut room.phase_ends_in_ms]);
        waits.flatten().for_each(|wait_ms| *wait_ms = wait_ms.saturating_sub(age_ms));
        room
    }

    pub(crate) fn code(&self) -> &RoomCode {
        &self.room.code
    }

    pub(crate) fn seats(&self, player: &PlayerId) -> bool {
        allowance::has_seat(player, &self.room)
    }

    pub(crate) fn seat_of(&self, player: &PlayerId) -> Option<&api::SeatInfo> {
        self.room.seats.iter().find(|seat| seat.player.as_ref().is_some_and(|other| other.id == *player))
    }

    pub(crate) fn is_party_of(&self, player: &PlayerId) -> bool {
        self.room.party.is_some() && self.owner.as_ref() == Some(player)
    }

    /// The player sits in it, has opened it as a party, or is in its table.
    pub(crate) fn concerns(&self, player: &PlayerId) -> bool {
        self.seats(player) || self.is_party_of(player) || self.in_table.contains(player)
    }

    /// It is public, and somebody sits in it or hosts it.
    pub(crate) fn is_listed(&self) -> bool {
        let host = self.room.party.as_ref().and_then(|party| party.host.as_ref());
        let mut players = self.room.seats.iter().filter_map(|seat| seat.player.as_ref()).chain(host);
        self.room.public && !self.closed && players.any(|player| !is_built_in_bot(&player.id))
    }

    /// A match is under way that anybody may watch: the room is public, or the queue has made it.
    pub(crate) fn is_live(&self) -> bool {
        (self.room.from_queue || self.is_listed()) && !self.closed && allowance::in_match(&self.room)
    }

    pub(crate) fn saved(&self) -> SavedStatus {
        SavedStatus {
            room: self.room.clone(),
            as_of: wall_clock::ago(self.as_of.elapsed()),
            idle: self.owner.as_ref().is_some_and(|owner| allowance::is_idle_for(owner, &self.room)),
            closed: self.closed,
            listed: self.is_listed(),
            live: self.is_live(),
            node_url: None,
        }
    }
}

impl From<SavedStatus> for RoomSummary {
    fn from(SavedStatus { room, as_of, closed, node_url, .. }: SavedStatus) -> Self {
        let (now, age) =
            (Instant::now(), Duration::from_millis((wall_clock::now() - as_of).max(0).unsigned_abs()));
        let as_of = now.checked_sub(age).unwrap_or(now);
        Self { room, node_url: node_url.map(Arc::from), as_of, owner: None, in_table: Vec::new(), closed }
    }
}
