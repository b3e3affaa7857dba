//! How a room describes itself.

use std::sync::Arc;
use std::time::Duration;

use heroboard_engine::Pace;
use heroboard_shared::api::{self, ErrorCode, Phase, SeatInfo};
use heroboard_shared::protocol::Pong;
use heroboard_shared::shooter::TICKS_PER_SECOND;
use heroboard_shared::{PlayerId, RoomCode, construct};
use serde_json::Value;
use tokio::time::Instant;

use super::{Refusal, Room, Stage};
use crate::store::{Node, SavedStatus, is_built_in_bot};
use crate::wall_clock;

/// The server's address as one client knows it: `http://host` or `https://host`, with any path before ours.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Links(pub(crate) String);

impl Links {
    pub(crate) fn page(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }

    pub(crate) fn socket(&self, path: &str) -> String {
        format!("{}/api/v1{path}/ws", self.0.replacen("http", "ws", 1))
    }

    /// `url` is a whole address, or a path under ours.
    fn of_node(&self, url: &str) -> Self {
        Self(if url.starts_with('/') { self.page(url) } else { url.into() })
    }
}

pub(crate) fn moved() -> Refusal {
    Refusal::new(ErrorCode::Moved, "this room is on another server; ask for its ws_url again")
}

/// What others may know of a room without asking it.
#[derive(Debug, Clone)]
pub(crate) struct Status {
    /// Without its links.
    room: api::Room,
    node_url: Option<Arc<str>>,
    as_of: Instant,
    /// Who opened it, if it runs here and quick match did not.
    owner: Option<PlayerId>,
    pub(crate) closed: bool,
}

impl Status {
    pub(crate) fn describe(&self, links: &Links) -> api::Room {
        let mut room = self.room.clone();
        room.invite_url = links.page(&format!("/join/{}", room.code));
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
        self.room.seats.iter().filter_map(|seat| seat.player.as_ref()).any(|other| other.id == *player)
    }

    pub(crate) fn seat_count(&self) -> usize {
        self.room.seats.len()
    }

    pub(crate) fn in_match(&self) -> bool {
        matches!(self.room.phase, Phase::Countdown | Phase::Playing | Phase::Paused)
    }

    /// The players who are connected, built-in bots apart.
    fn present(&self) -> impl Iterator<Item = &PlayerId> {
        let players =
            self.room.seats.iter().filter(|seat| seat.connected).filter_map(|seat| seat.player.as_ref());
        players.map(|player| &player.id).filter(|id| !is_built_in_bot(id))
    }

    /// It is one of the few rooms that this player, for whom it was opened, may have. One that they have left to
    /// somebody else is not, or a rival who lingers could keep them from playing.
    pub(crate) fn counts_against(&self, player: &PlayerId) -> bool {
        !self.closed && (self.seats(player) || self.present().next().is_none())
    }

    /// It can be closed without taking anything from anybody but this player, or a match from them as they play it.
    pub(crate) fn is_idle_for(&self, player: &PlayerId) -> bool {
        self.present().all(|other| other == player && !self.in_match())
    }

    /// It is public, and somebody sits in it.
    pub(crate) fn is_listed(&self) -> bool {
        let is_taken =
            |seat: &SeatInfo| seat.player.as_ref().is_some_and(|player| !is_built_in_bot(&player.id));
        self.room.public && !self.closed && self.room.seats.iter().any(is_taken)
    }

    pub(crate) fn saved(&self) -> SavedStatus {
        let (room, as_of) = (self.room.clone(), wall_clock::ago(self.as_of.elapsed()));
        SavedStatus {
            room,
            as_of,
            idle: self.owner.as_ref().is_some_and(|owner| self.is_idle_for(owner)),
            closed: self.closed,
            listed: self.is_listed(),
            node_url: None,
        }
    }
}

impl From<SavedStatus> for Status {
    fn from(SavedStatus { room, as_of, closed, node_url, .. }: SavedStatus) -> Self {
        let (now, age) =
            (Instant::now(), Duration::from_millis((wall_clock::now() - as_of).max(0).unsigned_abs()));
        Self {
            room,
            node_url: node_url.map(Arc::from),
            as_of: now.checked_sub(age).unwrap_or(now),
            owner: None,
            closed,
        }
    }
}

impl Room {
    pub(crate) fn status(&self) -> Status {
        let now = Instant::now();
        let ms_until = |at: Instant| (at - now).as_millis().try_into().unwrap_or(u32::MAX);
        let (phase, ends_at, paused_by) = match self.stage() {
            None => (Phase::Waiting, self.no_show_at(), None),
            Some(Stage::Countdown) => (Phase::Countdown, self.play_wakes_at(), None),
            Some(Stage::Running | Stage::Storing(_)) => (Phase::Playing, None, None),
            Some(&Stage::Paused { by, resumes_at }) => (Phase::Paused, resumes_at, by),
            Some(Stage::Over(_)) => (Phase::Finished, None, None),
        };
        let seats = self.places().map(|(seat, place)| {
            construct!(SeatInfo {
                player: place.player(),
                connected: place.is_connected(),
                ready: place.is_ready(),
                forfeits_in_ms: self.forfeits_at(seat).map(ms_until),
                retired: self.in_match() && self.play.as_ref().is_some_and(|play| play.game.is_retired(seat)),
            })
        });
        let room = construct!(api::Room {
            code: self.code.clone(),
            game: self.setup.info().id.into(),
            mode: self.setup.mode(),
            level: self.setup.level().into(),
            custom: self.setup.params().is_some(),
            rules_version: self.play.as_ref().map_or(&self.setup, |play| play.game.setup()).rules_version(),
            phase,
            seats: seats.collect(),
            spectators: self.spectators() as u32,
            match_id: self.play.as_ref().map(|play| play.id.clone()),
            public: self.public,
            from_queue: self.from_queue,
            phase_ends_in_ms: ends_at.map(ms_until),
            paused_by,
            held: self.held,
            invite_url: String::new(),
            ws_url: String::new(),
        });
        let node_url = self.services.store.node().and_then(Node::url);
        Status { room, node_url, as_of: now, owner: self.owner.clone(), closed: self.closing.is_some() }
    }
}

/// The answer to a ping when the match's clock reads `time`.
pub(crate) fn pong(t: Value, pace: Pace, time: f64) -> Pong {
    match pace {
        // Hundredths of a tick are finer than any link, and keep the frame short.
        Pace::Ticks => construct!(Pong {
            t,
            tick: (time * 100.0).round() / 100.0,
            ms: (time * 1000.0 / f64::from(TICKS_PER_SECOND)) as u64
        }),
        Pace::Inputs => construct!(Pong { t, ms: time as u64, tick: 0.0 }),
    }
}
