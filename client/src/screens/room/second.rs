//! The second player at this device. They have a connection of their own, and do as the first does in all but flying.

use heroboard_shared::api::{Mode, Room};
use heroboard_shared::protocol::{ClientMessage, Role};
use heroboard_shared::{MatchId, Seat};

use super::state::RoomState;
use crate::clock;
use crate::game::Incoming;
use crate::net::{Api, ConnectionStatus, Failure, Heard, RoomConnection, Target};

/// Half a minute of frames, for which the first player's connection may be away.
const MOST_HELD_BACK: usize = 600;

pub(super) struct SecondPlayer {
    pub connection: RoomConnection,
    pub seat: Option<Seat>,
    /// Either connection may be the first to hear of a new match.
    match_id: Option<MatchId>,
    /// What has come of that match, until the screen is of it too.
    held_back: Vec<(Incoming, f64)>,
    /// When the room arrived that they last acted on.
    followed: f64,
}

impl SecondPlayer {
    pub(super) fn join(api: &Api, room: &Room) -> Self {
        let connection = RoomConnection::new(api, Target::Room(room.code.clone(), Role::Player));
        Self { connection, seat: None, match_id: None, held_back: Vec::new(), followed: 0.0 }
    }

    pub(super) fn listen(&mut self) -> Result<(), Failure> {
        while let Some((heard, at)) = self.connection.next() {
            if let Some(room) = heard.room().filter(|room| room.match_id != self.match_id) {
                (self.match_id, self.held_back) = (room.match_id.clone(), Vec::new());
            }
            if let Heard::Welcome(welcome) = &heard {
                (self.seat, self.followed) = (welcome.seat, 0.0);
            }
            self.held_back.extend(heard.into_incoming(at).map(|incoming| (incoming, at)));
        }
        if self.held_back.len() > MOST_HELD_BACK {
            self.held_back.clear();
            self.connection.session.bad_frame("the first player is in another match", clock::now());
        }
        match self.connection.session.status() {
            ConnectionStatus::Failed(failure) => Err(failure.clone()),
            _ => Ok(()),
        }
    }

    /// What has come for the screen of the room's match.
    pub(super) fn take_incoming(&mut self, room: &Room) -> Vec<(Incoming, f64)> {
        if self.match_id == room.match_id { std::mem::take(&mut self.held_back) } else { Vec::new() }
    }

    /// Gets ready, ends a run and leaves when the first player has.
    pub(super) fn follow(&mut self, state: &RoomState) {
        let own = self.seat.and_then(|seat| state.room.seats.get(seat.index()));
        let is_news = std::mem::replace(&mut self.followed, state.heard_at) != state.heard_at;
        let request = match state.me().zip(own) {
            _ if state.has_left => ClientMessage::Leave,
            Some((first, own)) if is_news && first.ready && !own.ready => ClientMessage::Ready,
            Some((first, own))
                if is_news && first.retired && !own.retired && state.room.mode == Mode::Coop =>
            {
                ClientMessage::Resign
            }
            _ => return,
        };
        self.connection.request(&request);
    }
}
