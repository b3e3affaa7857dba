//! The engine's match and input queues, paced as the server paces them, with no sockets and no database.

use std::collections::VecDeque;
use std::time::Duration;

use heroboard_engine::{Deal, InputQueue, Match, Payload, Rejected, Viewer};
use heroboard_shared::api::{self, LogEntry, Phase};
use heroboard_shared::protocol::Encoding::Binary;
use heroboard_shared::protocol::{self, ClientMessage, Pong, RoomChanged, ServerMessage};
use heroboard_shared::shooter::{TICKS_PER_FRAME, TICKS_PER_SECOND};
use heroboard_shared::wire::{Frame, Position, diff_frame, snapshot_frame, split_input};
use heroboard_shared::{RoomCode, Seat, Tick, construct};
use tokio::time::{Instant, sleep_until};

use super::{Room, text};

const COUNTDOWN: Duration = Duration::from_secs(3);

pub(crate) struct SimulatedRoom {
    deal: Deal,
    game: Box<dyn Match>,
    inputs: [InputQueue; 2],
    sent: [Position; 2],
    unsent: VecDeque<(Seat, Frame)>,
    starts_at: Instant,
    started: bool,
}

impl SimulatedRoom {
    pub(crate) fn open(deal: Deal) -> Self {
        let mut room = Self {
            game: deal.start().expect("a standard match starts"),
            deal,
            inputs: Default::default(),
            sent: Default::default(),
            unsent: VecDeque::new(),
            starts_at: Instant::now() + COUNTDOWN,
            started: false,
        };
        room.announce(Phase::Countdown);
        for seat in Seat::all(2) {
            let view = room.game.snapshot(Viewer::Seat(seat), Binary);
            room.unsent.push_back((seat, Frame::Binary(snapshot_frame(Binary, Position::default(), &view))));
        }
        room
    }

    fn announce(&mut self, phase: Phase) {
        let room = construct!(api::Room { phase, code: RoomCode::from_random(0), .. });
        let frame = text(&ServerMessage::Room(construct!(RoomChanged { room })));
        self.unsent.extend(Seat::all(2).map(|seat| (seat, frame.clone())));
    }

    fn run_frame(&mut self, until: Tick) {
        InputQueue::run_ticks(&mut self.inputs, self.game.as_mut(), until, |seat, seq, why| {
            self.unsent.push_back((seat, rejection(seq, why)));
        });
        self.game.publish();
        for ((seat, sent), inputs) in Seat::all(2).zip(&mut self.sent).zip(&self.inputs) {
            let to = Position { tick: self.game.published_tick(), ack: inputs.ack() };
            if self.game.changed(Viewer::Seat(seat)) || to.ack != sent.ack {
                let from = std::mem::replace(sent, to);
                let frame = diff_frame(Binary, from, to, self.game.diff(Viewer::Seat(seat), Binary));
                self.unsent.push_back((seat, Frame::Binary(frame)));
            }
        }
    }
}

impl Room for SimulatedRoom {
    async fn send(&mut self, seat: Seat, frame: Frame) {
        let elapsed = self.starts_at.elapsed();
        let due = elapsed.as_secs_f64() * f64::from(TICKS_PER_SECOND);
        let answer = match frame {
            Frame::Text(message) => {
                let Ok(ClientMessage::Ping(ping)) = serde_json::from_str(&message) else {
                    panic!("the flight code sends only pings and inputs, not {message}");
                };
                let (tick, ms) = ((due * 100.0).round() / 100.0, elapsed.as_millis() as u64);
                Some(text(&ServerMessage::Pong(construct!(Pong { t: ping.t, tick, ms }))))
            }
            Frame::Binary(bytes) => {
                let (seq, tick, input) = split_input(&bytes).expect("a client's inputs can be read");
                let pushed =
                    self.inputs[seat.index()].push(seq, tick, Payload::Binary(input.into()), due as Tick);
                pushed.err().map(|why| rejection(seq, why))
            }
        };
        self.unsent.extend(answer.map(|frame| (seat, frame)));
    }

    async fn receive(&mut self) -> Option<(Seat, Frame)> {
        while self.unsent.is_empty() && self.game.verdict().is_none() {
            if self.started {
                let until = self.game.now() + TICKS_PER_FRAME;
                sleep_until(self.starts_at + Duration::from_secs(until.into()) / TICKS_PER_SECOND).await;
                self.run_frame(until);
            } else {
                sleep_until(self.starts_at).await;
                self.started = true;
                self.announce(Phase::Playing);
            }
        }
        self.unsent.pop_front()
    }

    async fn close(mut self) -> (Deal, Vec<LogEntry>) {
        let mut entries = self.game.take_log();
        entries.pop();
        let log = serde_json::from_slice(&[b"[", entries.as_slice(), b"]"].concat());
        (self.deal, log.expect("a match's log can be read"))
    }
}

fn rejection(seq: u64, Rejected { code, message }: Rejected) -> Frame {
    text(&ServerMessage::Rejected(construct!(protocol::Rejected {
        seq: Some(seq),
        code: code.into(),
        message
    })))
}
