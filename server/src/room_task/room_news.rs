//! When everybody gets a `room` message. A crowd that arrives at once costs each viewer a few, and not one a head.

use std::time::Duration;

use heroboard_shared::api::{self, Mode, Phase};
use heroboard_shared::protocol::{RoomChanged, ServerMessage};
use heroboard_shared::{MatchId, construct};
use tokio::sync::watch;
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

use super::summary::RoomSummary;
use crate::links::Links;
use crate::socket::message;

const GATHER_FOR: Duration = Duration::from_millis(250);

/// What a client needs in order to read the frames that follow.
type Headline = (Phase, Option<MatchId>, String, Mode);

#[derive(Default)]
pub(super) struct RoomNews {
    /// When to tell what has been held back.
    pub(super) due_at: Option<Instant>,
    /// What a party was last told, and when.
    last: Option<(Headline, Instant)>,
}

impl RoomNews {
    pub(super) fn tell_soon(&mut self) {
        self.due_at.get_or_insert_with(|| Instant::now() + GATHER_FOR);
    }

    /// The room has changed. In a party, a change of who is there may have to wait for others.
    pub(super) fn tells_now(&mut self, room: &api::Room) -> bool {
        let now = Instant::now();
        let headline = (room.phase, room.match_id.clone(), room.game.clone(), room.mode);
        let last = self.last.as_ref().filter(|(told, _)| *told == headline);
        self.due_at = last.map(|(_, at)| *at + GATHER_FOR).filter(|due_at| now < *due_at);
        if self.due_at.is_none() {
            self.last = (room.mode == Mode::Party).then_some((headline, now));
        }
        self.due_at.is_none()
    }
}

/// The `room` message, written once for those in a row who know the server by the same address.
pub(super) struct RoomMessages<'a> {
    summary: &'a watch::Sender<RoomSummary>,
    last: Option<(Links, Message)>,
}

impl<'a> RoomMessages<'a> {
    pub(super) fn new(summary: &'a watch::Sender<RoomSummary>) -> Self {
        Self { summary, last: None }
    }

    pub(super) fn with(&mut self, links: &Links) -> &Message {
        self.last.take_if(|(known, _)| known != links);
        let write = || {
            let room = self.summary.borrow().describe(links);
            (links.clone(), message(&ServerMessage::Room(construct!(RoomChanged { room }))))
        };
        &self.last.get_or_insert_with(write).1
    }
}
