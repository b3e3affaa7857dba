//! One player or spectator of a load test. It is ready again whenever a match ends.

use std::collections::VecDeque;
use std::time::Duration;

use heroboard_engine::{Pace, RemoteBot, Setup, Time};
use heroboard_shared::Seat;
use heroboard_shared::api::{Phase, Room, Strength};
use heroboard_shared::diff::BadFrame;
use heroboard_shared::protocol::{ClientMessage, Encoding, Ping, ServerMessage};
use heroboard_shared::shooter::{Controls, TICKS_PER_SECOND};
use heroboard_shared::wire::{Frame, Position, Update};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

use super::{ClientTurn, InputSource, Script, SwarmClient};

const BOTS_LOOK_EVERY: Duration = Duration::from_millis(50);
const PING_EVERY: Duration = Duration::from_millis(500);
/// A script or a spectator pings only to learn the clock: a few times as play starts, and then seldom.
const EARLY_PINGS: u32 = 3;
const SELDOM: Duration = Duration::from_secs(10);
/// With so many inputs unacknowledged, it makes no more.
const MOST_UNACKNOWLEDGED: usize = 256;

pub(super) fn message(message: &ClientMessage) -> Message {
    frame(Frame::message(message))
}

fn frame(frame: Frame) -> Message {
    match frame {
        Frame::Text(text) => Message::text(text),
        Frame::Binary(bytes) => Message::binary(bytes),
    }
}

fn ticks(count: f64) -> Duration {
    Duration::try_from_secs_f64(count / f64::from(TICKS_PER_SECOND)).unwrap_or_default()
}

pub struct Visitor {
    setup: Setup,
    input_source: InputSource,
    seed: u64,
    script: Script,
    /// Only a bot in a seat reads its views.
    pilot: Option<Box<dyn RemoteBot>>,
    seat: Option<Seat>,
    encoding: Encoding,
    phase: Phase,
    phase_began: Instant,
    has_begun: bool,
    position: Position,
    seq: u64,
    /// Each `seq`, and when it was sent.
    unacknowledged: VecDeque<(u64, Instant)>,
    clock: ServerClock,
}

/// When the server's ticks fall due, by our clock.
#[derive(Default)]
struct ServerClock {
    /// Of tick 0. It takes a ping to have arrived in no time, so it errs toward calling frames late.
    origin: Option<Instant>,
    pings: u32,
    pinged_at: Option<Instant>,
    awaits_pong: bool,
}

impl Visitor {
    pub(super) fn new(setup: Setup, input_source: InputSource, seed: u64) -> Self {
        Self {
            setup,
            input_source,
            seed,
            script: Script::new(seed),
            pilot: None,
            seat: None,
            encoding: Encoding::Json,
            phase: Phase::Waiting,
            phase_began: Instant::now(),
            has_begun: false,
            position: Position::default(),
            seq: 0,
            unacknowledged: VecDeque::new(),
            clock: ServerClock::default(),
        }
    }

    fn is_shooter(&self) -> bool {
        self.setup.info().pace == Pace::Ticks
    }

    fn read(&mut self, message: Message, turn: &mut ClientTurn<'_>) -> Result<(), BadFrame> {
        let Message::Text(text) = message else {
            let bytes = message.into_data();
            let at = self.position.after(&mut &bytes[..])?;
            return self.see(&Update::Binary(bytes.to_vec()), at, turn);
        };
        match serde_json::from_str(&text).map_err(BadFrame::because)? {
            ServerMessage::Snapshot(snapshot) => {
                let at = Position { tick: snapshot.tick, ack: snapshot.ack };
                self.see(&Update::Snapshot(snapshot), at, turn)?;
            }
            ServerMessage::Diff(diff) => {
                let at = Position { tick: diff.tick, ack: diff.ack };
                self.see(&Update::Diff(diff), at, turn)?;
            }
            ServerMessage::Welcome(welcome) => (self.seat, self.encoding) = (welcome.seat, welcome.encoding),
            ServerMessage::Room(changed) => self.follow(&changed.room, turn),
            ServerMessage::Pong(pong) => {
                let pinged_at = self.clock.pinged_at.filter(|_| std::mem::take(&mut self.clock.awaits_pong));
                self.clock.origin =
                    self.clock.origin.max(pinged_at.and_then(|at| at.checked_sub(ticks(pong.tick))));
            }
            ServerMessage::Result(_) => {
                turn.tally.matches += u64::from(self.seat == Some(Seat(0)));
                self.pilot = None;
            }
            ServerMessage::Rejected(_) => turn.tally.rejected += 1,
            ServerMessage::Error(problem) => turn.tally.count_error(&problem.code),
            _ => {}
        }
        Ok(())
    }

    fn see(&mut self, update: &Update, at: Position, turn: &mut ClientTurn<'_>) -> Result<(), BadFrame> {
        let before = std::mem::replace(&mut self.position, at);
        turn.tally.snapshots += u64::from(update.is_snapshot());
        while let Some((_, sent_at)) = self.unacknowledged.pop_front_if(|(seq, _)| *seq <= at.ack) {
            turn.tally.input_to_ack.record(turn.now - sent_at);
        }
        if at.tick > before.tick || !self.is_shooter() {
            turn.tally.frames += 1;
            turn.tally.ticks += u64::from(at.tick.saturating_sub(before.tick));
            if let Some(origin) = self.clock.origin {
                turn.tally.lateness.record(turn.now - (origin + ticks(at.tick.into())));
            }
        }
        let Some(seat) = self.seat.filter(|_| self.input_source == InputSource::Bots) else { return Ok(()) };
        if self.pilot.is_none() && update.is_snapshot() {
            self.pilot = Some(self.setup.remote_bot(seat, Strength::Normal, self.seed.into()));
        }
        self.pilot.as_mut().map_or(Ok(()), |pilot| pilot.see(update).map(drop))
    }

    fn follow(&mut self, room: &Room, turn: &mut ClientTurn<'_>) {
        if std::mem::replace(&mut self.phase, room.phase) == room.phase {
            return;
        }
        (self.phase_began, self.clock) = (turn.now, ServerClock::default());
        match room.phase {
            Phase::Finished | Phase::Paused => self.say_ready(turn),
            Phase::Playing => self.ping(turn),
            _ => {}
        }
    }

    fn say_ready(&self, turn: &mut ClientTurn<'_>) {
        turn.outgoing.extend(self.seat.map(|_| message(&ClientMessage::Ready)));
    }

    fn ping(&mut self, turn: &mut ClientTurn<'_>) {
        let is_eager = self.pilot.is_some() || self.clock.pings < EARLY_PINGS;
        let gap = if is_eager { PING_EVERY } else { SELDOM };
        let is_due = !self.clock.awaits_pong && self.clock.pinged_at.is_none_or(|at| turn.now >= at + gap);
        if is_due && self.is_shooter() {
            turn.outgoing.push(message(&ClientMessage::Ping(Ping::default())));
            (self.clock.pinged_at, self.clock.awaits_pong) = (Some(turn.now), true);
            self.clock.pings += 1;
        }
    }

    fn next_input(&mut self, now: Instant) -> Option<Frame> {
        let seq = self.seq + 1;
        if self.input_source == InputSource::Script {
            let controls = Controls::new(i32::from(self.script.turn(now)?) * Controls::FULL, 0, true);
            return Some(Frame::input(self.encoding, seq, None, &controls));
        }
        let origin = if self.is_shooter() { self.clock.origin? } else { self.phase_began };
        let time: Time = self.setup.info().pace.time_at((now - origin).as_millis() as u64);
        self.pilot.as_mut()?.act(time, self.encoding, seq)
    }
}

impl SwarmClient for Visitor {
    fn hear(&mut self, message: Message, turn: &mut ClientTurn<'_>) {
        if self.read(message, turn).is_err() {
            turn.tally.count_error("bad_frame");
        }
    }

    fn act(&mut self, turn: &mut ClientTurn<'_>) -> Option<Instant> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.say_ready(turn);
        }
        if self.is_playing() {
            self.ping(turn);
        }
        self.seat?;
        let may_move = self.is_playing() && self.unacknowledged.len() < MOST_UNACKNOWLEDGED;
        if may_move && let Some(input) = self.next_input(turn.now) {
            self.seq += 1;
            self.unacknowledged.push_back((self.seq, turn.now));
            turn.tally.inputs += 1;
            turn.outgoing.push(frame(input));
        }
        let follows_script = may_move && self.input_source == InputSource::Script;
        Some(if follows_script { self.script.turns_at() } else { turn.now + BOTS_LOOK_EVERY })
    }

    fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    fn farewell(&self) -> Option<Message> {
        Some(message(&ClientMessage::Leave))
    }
}
