//! A room's sockets. It never waits for them: a viewer who falls behind is skipped, and gets a fresh snapshot on
//! catching up.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use heroboard_engine::{Match, Rejected, Viewer};
use heroboard_shared::api::{Mode, Problem};
use heroboard_shared::protocol::{self, Encoding, Finished, ServerMessage, Welcome};
use heroboard_shared::wire::{self, Position};
use heroboard_shared::{Seat, construct};
use tokio::sync::watch;
use tokio::time::Instant;

use super::client_version::ClientVersion;
use super::room_news::{RoomMessages, RoomNews};
use super::summary::RoomSummary;
use crate::links::Links;
use crate::quotas::Payer;
use crate::room::{ConnectionId, Room};
use crate::socket::{Outbox, message, update_message};
use crate::telemetry::{Counted, Telemetry};

/// A viewer is behind when this much is waiting, beyond what the system's own buffers hold.
const BEHIND_BYTES: usize = 64 * 1024;
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(50);

/// A room's end of a socket.
pub(crate) struct Connection {
    pub(crate) id: ConnectionId,
    payer: Payer,
    outbox: Outbox,
    encoding: Encoding,
    version: ClientVersion,
    links: Links,
    viewer: Viewer,
    /// The seat whose view it is sent in place of its own.
    following: Option<Seat>,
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
    pub(crate) fn new(
        outbox: Outbox,
        encoding: Encoding,
        version: ClientVersion,
        links: Links,
        payer: Payer,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: ConnectionId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            payer,
            outbox,
            encoding,
            version,
            links,
            viewer: Viewer::Spectator,
            following: None,
            sent: None,
            owed_room: false,
            owed_result: true,
            behind: false,
            leaving: false,
            counted: None,
        }
    }

    fn seat(&self) -> Option<Seat> {
        match self.viewer {
            Viewer::Seat(seat) if !self.leaving => Some(seat),
            _ => None,
        }
    }

    /// Once behind, it stays so until all that was queued has gone out.
    fn is_behind(&self) -> bool {
        self.outbox.unsent_bytes() >= if self.behind { 1 } else { BEHIND_BYTES }
    }

    fn send_room(&mut self, messages: &mut RoomMessages<'_>) {
        if std::mem::take(&mut self.owed_room) {
            self.outbox.send(messages.with(&self.links));
        }
    }

    fn send_view(&mut self, game: &mut dyn Match, ack: Option<u64>) {
        let (viewer, encoding) = (self.following.map_or(self.viewer, Viewer::Seat), self.encoding);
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

/// What has changed since everybody was last told.
#[derive(Default)]
pub(super) struct Dirty {
    pub(super) room: bool,
    pub(super) view: bool,
}

#[derive(Default)]
pub(super) struct Audience {
    connections: Vec<Connection>,
    pub(super) dirty: Dirty,
    /// When to look again at those who were behind, or who have asked for another view.
    retry_at: Option<Instant>,
    news: RoomNews,
}

impl Audience {
    fn find(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.connections.iter_mut().find(|connection| connection.id == id)
    }

    pub(super) fn payer(&self, id: ConnectionId) -> Option<&Payer> {
        self.connections.iter().find(|connection| connection.id == id).map(|connection| &connection.payer)
    }

    pub(super) fn is_seated(&mut self, id: ConnectionId) -> bool {
        self.find(id).is_some_and(|connection| connection.seat().is_some())
    }

    pub(super) fn spectators(&self) -> usize {
        self.connections.iter().filter(|connection| connection.viewer == Viewer::Spectator).count()
    }

    /// It is to be welcomed or refused before the next broadcast.
    pub(super) fn add(&mut self, connection: Connection) {
        self.connections.push(connection);
    }

    /// `summarize` is given the number of spectators.
    pub(super) fn welcome(
        &mut self,
        id: ConnectionId,
        viewer: Viewer,
        telemetry: &Telemetry,
        summarize: impl FnOnce(usize) -> RoomSummary,
    ) {
        let Some(at) = self.connections.iter().position(|connection| connection.id == id) else { return };
        self.connections[at].viewer = viewer;
        let (summary, connection) = (summarize(self.spectators()), &mut self.connections[at]);
        let (seat, encoding, room) =
            (connection.seat(), connection.encoding, summary.describe(&connection.links));
        connection.counted =
            Some(Counted::on(if seat.is_some() { &telemetry.players } else { &telemetry.spectators }));
        connection.outbox.send(&message(&ServerMessage::Welcome(construct!(Welcome {
            seat,
            encoding,
            room
        }))));
        self.dirty.view = true;
        if seat.is_none() {
            self.news.tell_soon();
        }
    }

    /// Its socket closes when the connection is dropped.
    pub(super) fn remove(&mut self, id: ConnectionId) -> Option<Connection> {
        let at = self.connections.iter().position(|connection| connection.id == id)?;
        let connection = self.connections.swap_remove(at);
        if connection.counted.is_some() && connection.viewer == Viewer::Spectator {
            self.news.tell_soon();
        }
        Some(connection)
    }

    /// Ends a connection with an `error`.
    pub(super) fn refuse(&mut self, id: ConnectionId, why: &Rejected, telemetry: &Telemetry) {
        let Some(Connection { outbox, .. }) = self.remove(id) else { return };
        telemetry.count_refusal(why.code);
        let problem = construct!(Problem { code: why.code.into(), message: why.message.clone(), .. });
        outbox.send(&message(&ServerMessage::Error(problem)));
        outbox.note_error(why.code);
    }

    /// The room may have turned to this mode since they came.
    pub(super) fn refuse_those_too_old_for(&mut self, mode: Mode, telemetry: &Telemetry) {
        let refusal = |it: &Connection| Some((it.id, it.version.check_knows(mode).err()?));
        for (id, why) in self.connections.iter().filter_map(refusal).collect::<Vec<_>>() {
            self.refuse(id, &why, telemetry);
        }
    }

    pub(super) fn refuse_spectators(&mut self, why: &Rejected, telemetry: &Telemetry) {
        while let Some(it) = self.connections.iter().find(|connection| connection.viewer == Viewer::Spectator)
        {
            self.refuse(it.id, why, telemetry);
        }
    }

    pub(super) fn refuse_everybody(&mut self, why: &Rejected, telemetry: &Telemetry) {
        while let Some(id) = self.connections.last().map(|connection| connection.id) {
            self.refuse(id, why, telemetry);
        }
    }

    /// Ends a connection once no result is on its way.
    pub(super) fn show_out(&mut self, id: ConnectionId) {
        self.find(id).into_iter().for_each(|connection| connection.leaving = true);
    }

    pub(super) fn tell(&mut self, id: ConnectionId, what: &ServerMessage) {
        self.find(id).into_iter().for_each(|connection| connection.outbox.send(&message(what)));
    }

    /// Whoever is behind misses it.
    pub(super) fn tell_everybody(&mut self, what: &ServerMessage) {
        let what = message(what);
        self.connections
            .iter()
            .filter(|it| !it.is_behind())
            .for_each(|connection| connection.outbox.send(&what));
    }

    /// The snapshot goes with the next broadcast, so that asking over and over costs no more than a stream does.
    pub(super) fn follow(&mut self, id: ConnectionId, seat: Option<Seat>) {
        self.retry_at.get_or_insert_with(|| Instant::now() + LOOK_AGAIN_AFTER);
        self.find(id)
            .into_iter()
            .for_each(|connection| (connection.following, connection.sent) = (seat, None));
    }

    pub(super) fn reject(
        &mut self,
        id: ConnectionId,
        seq: Option<u64>,
        Rejected { code, message }: Rejected,
    ) {
        self.tell(
            id,
            &ServerMessage::Rejected(construct!(protocol::Rejected { seq, code: code.into(), message })),
        );
    }

    pub(super) fn restart_streams(&mut self) {
        self.connections
            .iter_mut()
            .for_each(|connection| (connection.following, connection.sent) = (None, None));
    }

    pub(super) fn announce_result(&mut self) {
        self.connections.iter_mut().for_each(|connection| connection.owed_result = true);
    }

    pub(super) fn wakes_at(&self) -> Option<Instant> {
        self.retry_at.into_iter().chain(self.news.due_at).min()
    }

    pub(super) fn wake(&mut self, now: Instant) {
        self.dirty.view |= self.retry_at.take_if(|at| *at <= now).is_some();
        self.dirty.room |= self.news.due_at.take_if(|at| *at <= now).is_some();
    }

    /// Tells everybody what has changed. A `room` goes before a snapshot, which it explains, and after a diff or a result.
    pub(super) fn broadcast(
        &mut self,
        room: &mut Room,
        summary: &watch::Sender<RoomSummary>,
        telemetry: &Telemetry,
    ) {
        let mut dirty = std::mem::take(&mut self.dirty);
        dirty.room = dirty.room && self.news.tells_now(&summary.borrow().room);
        if !dirty.room && !dirty.view {
            return;
        }
        let mut messages = RoomMessages::new(summary);
        let finished = room.result().map(|result| construct!(Finished { result: result.clone() }));
        let (result, is_storing) =
            (finished.map(|it| message(&ServerMessage::Result(it))), room.is_storing());
        let mut seen = room.publish();
        for connection in &mut self.connections {
            connection.owed_room |= dirty.room;
            let is_behind = connection.is_behind();
            if is_behind && !connection.behind {
                telemetry.viewers_fell_behind.increment(1);
            }
            connection.behind = is_behind;
            if is_behind {
                connection.sent = None;
                self.retry_at.get_or_insert_with(|| Instant::now() + LOOK_AGAIN_AFTER);
                continue;
            }
            if connection.sent.is_none() {
                connection.send_room(&mut messages);
            }
            if let Some((game, inputs)) = &mut seen {
                connection.send_view(*game, connection.seat().map(|seat| inputs[seat.index()].ack()));
            }
            if let Some(result) = result.as_ref().filter(|_| std::mem::take(&mut connection.owed_result)) {
                connection.outbox.send(result);
            }
            connection.send_room(&mut messages);
        }
        self.connections.retain(|connection| !connection.leaving || is_storing);
    }
}
