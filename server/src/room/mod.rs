//! A room: one task that owns its seats and its match. Others reach it through a [`RoomHandle`].
//!
//! While a match runs, the task waits for nothing but its inbox and its clock.

mod audience;
mod beats;
mod clock;
mod flow;
mod recovery;
mod requests;
mod seats;
mod status;
mod task;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use audience::{Connection, ConnectionId};
use beats::Beat;
pub(crate) use beats::Beats;
pub(crate) use clock::Clock;
use heroboard_engine::{InputQueue, Match, Payload, Rejected, Setup};
use heroboard_shared::api::{MatchResult, Player};
use heroboard_shared::protocol::ClientMessage;
use heroboard_shared::{MatchId, PlayerId, RoomCode, Seat, Tick};
pub(crate) use seats::Occupant;
use seats::Place;
pub(crate) use status::{Links, Status, moved, pong};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::Instant;

use crate::quotas::Payer;
use crate::services::Services;
use crate::store::{Account, RoomJournal, SavedRoom, SavedSetup};

const INBOX_CAPACITY: usize = 64;

/// Why a connection is being closed: the contents of an `error` message.
pub(crate) type Refusal = Rejected;

pub(crate) enum Command {
    /// A spectator has no `player`.
    Join {
        connection: Box<Connection>,
        player: Option<Player>,
        reply: oneshot::Sender<Result<(), Refusal>>,
    },
    Input {
        from: ConnectionId,
        seq: u64,
        tick: Option<Tick>,
        payload: Payload,
    },
    /// Any message but an input.
    Request {
        from: ConnectionId,
        request: Box<ClientMessage>,
    },
    Gone(ConnectionId),
    PlayerChanged(Box<Account>),
    /// Ends the room for good, and any match in it.
    Close,
    /// The server is stopping. The room stays in the store.
    Suspend,
    /// The room is no longer this node's, and nothing more of it can be stored.
    Moved,
}

#[derive(Clone)]
pub(crate) struct RoomHandle {
    inbox: mpsc::Sender<Command>,
    status: watch::Receiver<Status>,
}

impl RoomHandle {
    /// False if the room has ended.
    pub(crate) async fn send(&self, command: Command) -> bool {
        self.inbox.send(command).await.is_ok()
    }

    /// Ends the room for good. When this returns, nobody finds it any more.
    pub(crate) async fn close(&self) {
        if self.send(Command::Close).await {
            let _ = self.status.clone().wait_for(|status| status.closed).await;
        }
    }

    pub(crate) fn status(&self) -> watch::Ref<'_, Status> {
        self.status.borrow()
    }
}

/// What a new room is to be.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) setup: Setup,
    pub(crate) occupants: Vec<Occupant>,
    pub(crate) owner: Option<PlayerId>,
    pub(crate) public: bool,
    pub(crate) from_queue: bool,
}

pub(crate) struct Room {
    services: Arc<Services>,
    journal: RoomJournal,
    code: RoomCode,
    /// Of the next match.
    setup: Setup,
    owner: Option<PlayerId>,
    public: bool,
    /// Until its first match is over.
    from_queue: bool,
    seats: Vec<Place>,
    /// By seat.
    inputs: Vec<InputQueue>,
    connections: Vec<Connection>,
    play: Option<Play>,

    opened_at: Instant,
    /// Since when no player has been here; in a recovered match, since when no player has returned.
    deserted_since: Option<Instant>,
    /// Too much is unsaved to play on.
    held: bool,
    /// Who has asked for a deal. It comes as soon as any result that is being stored has been announced.
    deal_for: Option<Payer>,
    closing: Option<Refusal>,
    news: audience::News,
}

/// The match that is under way, or has just finished.
struct Play {
    id: MatchId,
    game: Box<dyn Match>,
    clock: Clock,
    /// A shooter's, from its countdown to its end.
    beat: Option<Arc<Beat>>,
    stage: Stage,
}

enum Stage {
    /// Until the clock starts.
    Countdown,
    Running,
    Paused {
        by: Option<Seat>,
        resumes_at: Option<Instant>,
    },
    /// Over, but nobody is told until the result is committed.
    Storing(oneshot::Receiver<MatchResult>),
    Over(Box<MatchResult>),
}

impl Room {
    pub(crate) fn new(services: Arc<Services>, code: RoomCode, plan: Plan) -> Self {
        let now = Instant::now();
        Self {
            journal: RoomJournal::new(services.journal.clone(), code.clone(), 0),
            services,
            code,
            setup: plan.setup,
            owner: plan.owner,
            public: plan.public,
            from_queue: plan.from_queue,
            inputs: plan.occupants.iter().map(|_| InputQueue::default()).collect(),
            seats: plan.occupants.into_iter().map(Place::new).collect(),
            connections: Vec::new(),
            play: None,
            opened_at: now,
            deserted_since: Some(now),
            held: false,
            deal_for: None,
            closing: None,
            news: audience::News::default(),
        }
    }

    /// The room's handle, and its life, which is for the caller to spawn.
    pub(crate) fn open(self) -> (RoomHandle, impl Future<Output = ()> + Send) {
        let (inbox, commands) = mpsc::channel(INBOX_CAPACITY);
        let (report, status) = watch::channel(self.status());
        (RoomHandle { inbox, status }, self.run(commands, report))
    }

    pub(crate) fn saved(&self) -> SavedRoom {
        SavedRoom {
            setup: SavedSetup::of(&self.setup),
            owner: self.owner.clone(),
            public: self.public,
            from_queue: self.from_queue,
            seats: self.seats.iter().map(Place::saved).collect(),
            match_id: self.play.as_ref().map(|play| play.id.clone()),
        }
    }

    /// Stores who sits where and what is played, and tells everyone.
    fn save(&mut self) {
        self.journal.save(self.saved());
        self.news.room = true;
    }

    fn stage(&self) -> Option<&Stage> {
        self.play.as_ref().map(|play| &play.stage)
    }

    /// From the deal until the result is announced.
    fn in_match(&self) -> bool {
        self.stage().is_some_and(|stage| !matches!(stage, Stage::Over(_)))
    }

    /// The match, unless its end has come.
    fn live(&mut self) -> Option<&mut Play> {
        self.play.as_mut().filter(|play| play.is_live())
    }

    fn is_live(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_live)
    }
}

impl Play {
    fn is_live(&self) -> bool {
        matches!(self.stage, Stage::Countdown | Stage::Running | Stage::Paused { .. })
    }

    fn is_shooter(&self) -> bool {
        self.game.setup().info().pace == heroboard_engine::Pace::Ticks
    }
}
