//! What a room tells those who are connected. It never waits for them: one who falls behind is skipped, and
//! gets a fresh snapshot on catching up.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use heroboard_engine::{Rejected, Viewer};
use heroboard_shared::api::{Problem, Reason};
use heroboard_shared::protocol::{self, Encoding, Finished, RoomChanged, ServerMessage, Welcome};
use heroboard_shared::wire::{self, Position};
use heroboard_shared::{Seat, construct};
use tokio::sync::watch;
use tokio::time::Instant;

use super::{Links, Play, Refusal, Room, Stage, Status};
use crate::quotas::Payer;
use crate::socket::{Outbox, message, update_message};
use crate::telemetry::Counted;

/// A viewer is behind when this much is waiting, beyond what the system's own buffers hold.
const BEHIND_BYTES: usize = 64 * 1024;
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(50);
/// A crowd that arrives at once costs everybody one `room` message, not one each.
const COUNT_SPECTATORS_AFTER: Duration = Duration::from_millis(250);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ConnectionId(u64);

/// A room's end of a socket.
pub(crate) struct Connection {
    pub(crate) id: ConnectionId,
    payer: Payer,
    outbox: Outbox,
    encoding: Encoding,
    links: Links,
    viewer: Viewer,
    /// How far its stream has got. None until it has had a snapshot.
    sent: Option<Position>,
    owed_room: bool,
    owed_result: bool,
    behind: bool,
    /// Its player has given up the seat.
    leaving: bool,
    counted: Option<Counted>,
}

impl Connection {
    pub(crate) fn new(outbox: Outbox, encoding: Encoding, links: Links, payer: Payer) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: ConnectionId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            payer,
            outbox,
            encoding,
            links,
            viewer: Viewer::Spectator,
            sent: None,
            owed_room: false,
            owed_result: true,
            behind: false,
            leaving: false,
            counted: None,
        }
    }

    pub(super) fn sit(&mut self, seat: Seat) {
        self.viewer = Viewer::Seat(seat);
    }

    pub(super) fn seat(&self) -> Option<Seat> {
        match self.viewer {
            Viewer::Seat(seat) if !self.leaving => Some(seat),
            _ => None,
        }
    }

    /// Once behind, it stays so until all that was queued has gone out.
    fn is_behind(&self) -> bool {
        self.outbox.unsent_bytes() >= if self.behind { 1 } else { BEHIND_BYTES }
    }

    fn send_room(&mut self, status: &watch::Sender<Status>) {
        if std::mem::take(&mut self.owed_room) {
            let room = status.borrow().describe(&self.links);
            self.outbox.send(&message(&ServerMessage::Room(construct!(RoomChanged { room }))));
        }
    }

    fn send_view(&mut self, play: &mut Play, ack: Option<u64>) {
        let (game, viewer, encoding) = (play.game.as_mut(), self.viewer, self.encoding);
        let ack = ack.or(self.sent.map(|sent| sent.ack)).unwrap_or(0);
        let to = Position { tick: game.published_tick(), ack };
        let frame = match self.sent {
            None => wire::snapshot_frame(encoding, to, &game.snapshot(viewer, encoding)),
            Some(from) if game.changed(viewer) || from.ack != ack => {
                wire::diff_frame(encoding, from, to, game.diff(viewer, encoding))
            }
            Some(_) => return,
        };
        self.sent = Some(to);
        self.outbox.send(&update_message(encoding, frame));
    }
}

/// What has happened since everybody was last told.
#[derive(Default)]
pub(super) struct News {
    pub(super) room: bool,
    pub(super) view: bool,
    /// When to look again at those who were behind.
    retry_at: Option<Instant>,
    count_spectators_at: Option<Instant>,
}

impl News {
    pub(super) fn spectators_changed(&mut self) {
        self.count_spectators_at.get_or_insert_with(|| Instant::now() + COUNT_SPECTATORS_AFTER);
    }

    pub(super) fn wakes_at(&self) -> Option<Instant> {
        self.retry_at.into_iter().chain(self.count_spectators_at).min()
    }

    pub(super) fn wake(&mut self, now: Instant) {
        self.view |= self.retry_at.take_if(|at| *at <= now).is_some();
        self.room |= self.count_spectators_at.take_if(|at| *at <= now).is_some();
    }
}

impl Play {
    /// A race shows no board before it starts. A puzzle's last view, which has its secrets, waits for the commit.
    /// An aborted game may be in no state to be looked at.
    fn may_be_seen(&self) -> bool {
        let is_hidden = !self.is_shooter() && matches!(self.stage, Stage::Countdown | Stage::Storing(_));
        !is_hidden && self.game.verdict().is_none_or(|verdict| verdict.reason != Reason::Aborted)
    }
}

impl Room {
    pub(super) fn payer(&self, id: ConnectionId) -> Option<&Payer> {
        self.connections.iter().find(|connection| connection.id == id).map(|connection| &connection.payer)
    }

    pub(super) fn spectators(&self) -> usize {
        self.connections.iter().filter(|connection| connection.viewer == Viewer::Spectator).count()
    }

    pub(super) fn admit(&mut self, mut connection: Connection) {
        let (seat, encoding, telemetry) = (connection.seat(), connection.encoding, &self.services.telemetry);
        connection.counted =
            Some(Counted::on(if seat.is_some() { &telemetry.players } else { &telemetry.spectators }));
        self.connections.push(connection);
        if let Some(connection) = self.connections.last() {
            let room = self.status().describe(&connection.links);
            connection.outbox.send(&message(&ServerMessage::Welcome(construct!(Welcome {
                seat,
                encoding,
                room
            }))));
        }
        self.news.view = true;
    }

    /// Ends a connection, with an `error` if there is a reason to give.
    pub(super) fn dismiss(&mut self, id: ConnectionId, refusal: Option<&Refusal>) -> Option<Connection> {
        let at = self.connections.iter().position(|connection| connection.id == id)?;
        let connection = self.connections.swap_remove(at);
        if let Some(Refusal { code, message: text }) = refusal {
            self.services.telemetry.count_refusal(*code);
            connection.outbox.send(&message(&ServerMessage::Error(construct!(Problem {
                code: (*code).into(),
                message: text.clone()
            }))));
            connection.outbox.note_error(*code);
        }
        Some(connection)
    }

    pub(super) fn dismiss_everybody(&mut self, refusal: &Refusal) {
        while let Some(id) = self.connections.first().map(|connection| connection.id) {
            self.dismiss(id, Some(refusal));
        }
    }

    /// Ends a connection once no result is on its way.
    pub(super) fn show_out(&mut self, id: ConnectionId) {
        self.connections
            .iter_mut()
            .filter(|connection| connection.id == id)
            .for_each(|connection| connection.leaving = true);
    }

    pub(super) fn tell(&self, id: ConnectionId, what: &ServerMessage) {
        if let Some(connection) = self.connections.iter().find(|connection| connection.id == id) {
            connection.outbox.send(&message(what));
        }
    }

    pub(super) fn reject(&self, id: ConnectionId, seq: Option<u64>, Rejected { code, message }: Rejected) {
        self.tell(
            id,
            &ServerMessage::Rejected(construct!(protocol::Rejected { seq, code: code.into(), message })),
        );
    }

    pub(super) fn reject_input(&self, seat: Seat, seq: u64, why: Rejected) {
        if let Some(id) = self.seats[seat.index()].connection {
            self.reject(id, Some(seq), why);
        }
    }

    /// The match has changed: everybody needs a snapshot of the new one.
    pub(super) fn restart_streams(&mut self) {
        self.connections.iter_mut().for_each(|connection| connection.sent = None);
        (self.news.room, self.news.view) = (true, true);
    }

    pub(super) fn announce_result(&mut self) {
        self.connections.iter_mut().for_each(|connection| connection.owed_result = true);
        (self.news.room, self.news.view) = (true, true);
    }

    /// Tells everybody the news. A `room` goes before a snapshot, which it explains, and after a diff or a result.
    pub(super) fn broadcast(&mut self, status: &watch::Sender<Status>) {
        let room_changed = std::mem::take(&mut self.news.room);
        if !std::mem::take(&mut self.news.view) && !room_changed {
            return;
        }
        if room_changed {
            self.news.count_spectators_at = None;
            status.send_replace(self.status());
            if self.services.store.node().is_some() {
                self.journal.show(status.borrow().saved());
            }
        }
        let result = match self.stage() {
            Some(Stage::Over(result)) => {
                Some(message(&ServerMessage::Result(construct!(Finished { result: (**result).clone() }))))
            }
            _ => None,
        };
        let is_storing = matches!(self.stage(), Some(Stage::Storing(_)));
        let mut seen = self.play.as_mut().filter(|play| play.may_be_seen());
        if let Some(play) = &mut seen {
            play.game.publish();
        }
        for connection in &mut self.connections {
            connection.owed_room |= room_changed;
            let is_behind = connection.is_behind();
            if is_behind && !connection.behind {
                self.services.telemetry.viewers_fell_behind.increment(1);
            }
            connection.behind = is_behind;
            if is_behind {
                connection.sent = None;
                self.news.retry_at.get_or_insert_with(|| Instant::now() + LOOK_AGAIN_AFTER);
                continue;
            }
            if connection.sent.is_none() {
                connection.send_room(status);
            }
            if let Some(play) = &mut seen {
                let ack = connection.seat().map(|seat| self.inputs[seat.index()].ack());
                connection.send_view(play, ack);
            }
            if let Some(result) = result.as_ref().filter(|_| std::mem::take(&mut connection.owed_result)) {
                connection.outbox.send(result);
            }
            connection.send_room(status);
        }
        self.connections.retain(|connection| !connection.leaving || is_storing);
    }
}
