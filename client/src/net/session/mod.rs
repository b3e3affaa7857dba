//! One visit to a room or a replay, across any number of sockets: hello, decoding, pings and reconnecting.
//!
//! It does no I/O and reads no clock. It is told what happened and when, and asked what to do next.

mod lag;

use heroboard_shared::api::{ErrorCode, MatchResult, Room};
use heroboard_shared::protocol::{
    ClientMessage, Emoted, Hello, PROTOCOL, Pong, Rejected, Role, ServerMessage, Welcome,
};
use heroboard_shared::wire::{Frame, SCHEMA, Update};
use heroboard_shared::{MatchId, RoomCode, construct};

use self::lag::Lag;
use super::failure::Failure;
use crate::game::{self, Incoming};
use crate::outbox::Outbox;
use crate::platform::SocketEvent;

const PING_EVERY_S: f64 = 2.0;
/// A ping or a hello that gets no word back for this long means a dead link.
const SILENCE_S: f64 = 10.0;
const FIRST_RETRY_S: f64 = 0.25;
const LONGEST_RETRY_S: f64 = 2.0;
/// As long as a server keeps an empty room.
const GIVE_UP_S: f64 = 600.0;
/// Fresh snapshots to try before deciding that this client cannot read the server.
const MAX_BAD_FRAMES: u32 = 3;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Target {
    Room(RoomCode, Role),
    Replay(MatchId),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ConnectionStatus {
    /// The first try.
    Connecting,
    Online,
    /// Trying again, because of this.
    Retrying(Failure),
    Failed(Failure),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Command {
    /// Find the socket's URL, and call [`Session::found`].
    LookUp,
    Open(String),
    Send(Frame),
    Close,
}

/// What the server said, for the screen.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Heard {
    Welcome(Welcome),
    Room(Room),
    Update(Update),
    Pong(Pong),
    Rejected(Rejected),
    Result(MatchResult),
    Emote(Emoted),
}

impl Heard {
    pub(crate) fn room(&self) -> Option<&Room> {
        match self {
            Self::Welcome(welcome) => Some(&welcome.room),
            Self::Room(room) => Some(room),
            _ => None,
        }
    }

    /// What a game's screen is told of it, when it came at time `at`.
    pub(crate) fn into_incoming(self, at: f64) -> Option<Incoming> {
        Some(match self {
            Self::Welcome(_) => Incoming::Reconnected,
            Self::Update(update) => Incoming::Update(update),
            Self::Rejected(rejected) if rejected.seq.is_some() => Incoming::Rejected(rejected),
            Self::Pong(Pong { t, tick, ms, .. }) => {
                Incoming::Pong(game::Pong { sent_at: t.as_f64().unwrap_or(at), tick, ms })
            }
            _ => return None,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Step {
    RestUntil(f64),
    LookingUp,
    Greeting,
    Talking { next_ping: f64 },
    Done,
}

pub(crate) struct Session {
    pub outbox: Outbox,
    hello: Hello,
    status: ConnectionStatus,
    step: Step,
    commands: Vec<Command>,
    /// Since when an answer has been owed.
    unanswered_since: Option<f64>,
    offline_since: Option<f64>,
    retry_s: f64,
    bad_frames: u32,
    lag: Lag,
}

impl Session {
    pub(crate) fn new(role: Role, token: Option<String>) -> Self {
        Self {
            outbox: Outbox::default(),
            hello: construct!(Hello { protocol: PROTOCOL, role, token, schema: Some(SCHEMA.to_owned()) }),
            status: ConnectionStatus::Connecting,
            step: Step::RestUntil(0.0),
            commands: Vec::new(),
            unanswered_since: None,
            offline_since: None,
            retry_s: FIRST_RETRY_S,
            bad_frames: 0,
            lag: Lag::default(),
        }
    }

    pub(crate) fn status(&self) -> &ConnectionStatus {
        &self.status
    }

    /// The smoothed round trip, or how long the server has kept us waiting if that is longer.
    pub(crate) fn lag_s(&self, now: f64) -> Option<f64> {
        self.lag.seconds(now)
    }

    /// It has been told of all that had arrived by `now`.
    pub(crate) fn caught_up(&mut self, now: f64) {
        self.lag.looked(now);
    }

    /// What to do now. Tell the session of all that has arrived first.
    pub(crate) fn poll(&mut self, now: f64) -> Vec<Command> {
        if self.unanswered_since.is_some_and(|since| now >= since + SILENCE_S) {
            self.lose(Failure::unreachable("the server stopped answering"), now);
        }
        match self.step {
            Step::RestUntil(time) if now >= time => {
                self.step = Step::LookingUp;
                self.commands.push(Command::LookUp);
            }
            Step::Talking { next_ping } => {
                if now >= next_ping && self.outbox.pinged_at.is_none() {
                    self.outbox.ping(now);
                }
                // A game's own pings count too.
                if let Some(stamp) = self.outbox.pinged_at.take() {
                    self.step = Step::Talking { next_ping: now + PING_EVERY_S };
                    self.unanswered_since.get_or_insert(now);
                    self.lag.pinged(stamp, now);
                }
            }
            _ => {}
        }
        // What was meant for a link that is down is stale by the time that it is back.
        let frames = self.outbox.take();
        if self.status == ConnectionStatus::Online {
            self.commands.extend(frames.into_iter().map(Command::Send));
        }
        std::mem::take(&mut self.commands)
    }

    /// When to poll again if nothing arrives.
    pub(crate) fn next_poll(&self) -> Option<f64> {
        match self.step {
            Step::RestUntil(time) => Some(time),
            Step::Talking { next_ping } => self.lag.next_look().or(Some(next_ping)),
            Step::Greeting => self.unanswered_since.map(|since| since + SILENCE_S),
            Step::LookingUp | Step::Done => None,
        }
    }

    pub(crate) fn found(&mut self, url: Result<String, Failure>, now: f64) {
        match url {
            Ok(url) => {
                self.step = Step::Greeting;
                self.unanswered_since = Some(now);
                self.commands.push(Command::Open(url));
            }
            Err(failure) => self.lose(failure, now),
        }
    }

    pub(crate) fn receive(&mut self, event: SocketEvent, at: f64) -> Option<Heard> {
        if !matches!(self.step, Step::Greeting | Step::Talking { .. }) {
            return None;
        }
        match event {
            SocketEvent::Opened => {
                self.commands.push(Command::Send(Frame::message(&ClientMessage::Hello(self.hello.clone()))));
            }
            SocketEvent::Closed(cause) => self.lose(Failure::unreachable(cause), at),
            SocketEvent::Frame(frame) => {
                if self.status == ConnectionStatus::Online {
                    self.unanswered_since = None;
                }
                match frame {
                    Frame::Binary(bytes) => return Some(Heard::Update(Update::Binary(bytes))),
                    Frame::Text(text) => match serde_json::from_str(&text) {
                        Ok(message) => return self.hear(message, at),
                        Err(error) => self.bad_frame(&error.to_string(), at),
                    },
                }
            }
        }
        None
    }

    /// A frame could not be used. A new connection brings a fresh snapshot, in JSON in case binary was at fault.
    pub(crate) fn bad_frame(&mut self, cause: &str, now: f64) {
        self.bad_frames += 1;
        self.hello.schema = None;
        let transient = self.bad_frames < MAX_BAD_FRAMES;
        self.lose(Failure { transient, ..Failure::unreadable(cause) }, now);
    }

    fn hear(&mut self, message: ServerMessage, at: f64) -> Option<Heard> {
        Some(match message {
            ServerMessage::Welcome(welcome) => {
                self.outbox.take();
                (self.outbox.encoding, self.outbox.pinged_at) = (welcome.encoding, None);
                (self.status, self.step) = (ConnectionStatus::Online, Step::Talking { next_ping: at });
                (self.unanswered_since, self.offline_since, self.retry_s) = (None, None, FIRST_RETRY_S);
                Heard::Welcome(welcome)
            }
            ServerMessage::Room(changed) => Heard::Room(changed.room),
            ServerMessage::Snapshot(snapshot) => Heard::Update(Update::Snapshot(snapshot)),
            ServerMessage::Diff(diff) => Heard::Update(Update::Diff(diff)),
            ServerMessage::Rejected(rejected) => Heard::Rejected(rejected),
            ServerMessage::Result(finished) => Heard::Result(finished.result),
            ServerMessage::Emote(emoted) => Heard::Emote(emoted),
            ServerMessage::Pong(pong) => {
                self.lag.answered(pong.t.as_f64()?, at);
                Heard::Pong(pong)
            }
            ServerMessage::Error(problem) => {
                self.lose(Failure::refused(ErrorCode::from_wire(&problem.code), problem.message), at);
                return None;
            }
            _ => return None,
        })
    }

    fn lose(&mut self, failure: Failure, now: f64) {
        self.commands = vec![Command::Close];
        (self.unanswered_since, self.lag) = (None, Lag::default());
        let offline_s = now - *self.offline_since.get_or_insert(now);
        if !failure.transient || offline_s >= GIVE_UP_S {
            (self.status, self.step) = (ConnectionStatus::Failed(failure), Step::Done);
            return;
        }
        self.step = Step::RestUntil(now + self.retry_s);
        self.retry_s = (self.retry_s * 2.0).min(LONGEST_RETRY_S);
        // The first cause is the one to show: a restarting server goes on to be unreachable.
        if !matches!(self.status, ConnectionStatus::Retrying(_)) {
            self.status = ConnectionStatus::Retrying(failure);
        }
    }
}

#[cfg(test)]
mod tests;
