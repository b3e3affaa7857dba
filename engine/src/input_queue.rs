//! A connection's inputs, in order, each waiting for the tick that it was stamped for.

use std::collections::VecDeque;

use heroboard_shared::api::ErrorCode;
use heroboard_shared::shooter::MAX_LEAD_TICKS;
use heroboard_shared::{Seat, Tick};
use serde_json::Value;

use crate::game::Rejected;
use crate::matches::{Match, RawInput};

/// Several inputs on every tick that may be stamped.
const CAPACITY: usize = 256;

/// An input that has arrived, and has not been read yet.
#[derive(Debug, Clone)]
pub enum Payload {
    Json(Value),
    Binary(Vec<u8>),
}

/// One connection's inputs for one seat.
#[derive(Debug, Default)]
pub struct InputQueue {
    waiting: VecDeque<Waiting>,
    last_seq: Option<u64>,
    ack: u64,
}

#[derive(Debug)]
struct Waiting {
    seq: u64,
    /// Its own `seq`, or that of an input after it which was turned away.
    acks: u64,
    tick: Tick,
    payload: Payload,
}

impl InputQueue {
    /// The last `seq` that was applied or rejected, with all before it.
    pub fn ack(&self) -> u64 {
        self.ack
    }

    /// Queues an input. `due` is the tick that is due by the clock.
    pub fn push(
        &mut self,
        seq: u64,
        tick: Option<Tick>,
        payload: Payload,
        due: Tick,
    ) -> Result<(), Rejected> {
        if let Some(last) = self.last_seq.filter(|last| seq <= *last) {
            return Err(Rejected::new(
                ErrorCode::BadSeq,
                format!("seq must rise, and the last one was {last}"),
            ));
        }
        let tick = tick.unwrap_or(0);
        if tick > due.saturating_add(MAX_LEAD_TICKS) {
            self.turn_away(seq);
            let message = format!("tick {tick} is more than {MAX_LEAD_TICKS} ahead of tick {due}");
            return Err(Rejected::new(ErrorCode::TooFarAhead, message));
        }
        if self.waiting.len() >= CAPACITY {
            self.turn_away(seq);
            return Err(Rejected::new(
                ErrorCode::TooManyInputs,
                format!("{CAPACITY} inputs are waiting already"),
            ));
        }
        self.last_seq = Some(seq);
        self.waiting.push_back(Waiting { seq, acks: seq, tick, payload });
        Ok(())
    }

    /// Counts an input as rejected. It is acknowledged once those before it are.
    pub fn turn_away(&mut self, seq: u64) {
        if self.last_seq.is_none_or(|last| seq > last) {
            self.last_seq = Some(seq);
            *self.waiting.back_mut().map_or(&mut self.ack, |waiting| &mut waiting.acks) = seq;
        }
    }

    /// Applies, in order, the inputs that are stamped for `tick` or earlier.
    pub fn apply_until(
        &mut self,
        tick: Tick,
        game: &mut dyn Match,
        seat: Seat,
        mut on_reject: impl FnMut(u64, Rejected),
    ) {
        while let Some(waiting) = self.waiting.pop_front_if(|waiting| waiting.tick <= tick) {
            let input = match &waiting.payload {
                Payload::Json(json) => RawInput::Json(json),
                Payload::Binary(bytes) => RawInput::Binary(bytes),
            };
            self.ack = waiting.acks;
            if let Err(rejected) = game.apply(seat, input) {
                on_reject(waiting.seq, rejected);
            }
        }
    }

    /// Runs a shooter up to `until`, each tick after its inputs. `queues` go by seat.
    pub fn run_ticks(
        queues: &mut [Self],
        game: &mut dyn Match,
        until: Tick,
        mut on_reject: impl FnMut(Seat, u64, Rejected),
    ) {
        while game.now() < until && game.verdict().is_none() {
            let tick = game.now() + 1;
            for (seat, queue) in Seat::all(queues.len()).zip(queues.iter_mut()) {
                queue.apply_until(tick, game, seat, |seq, rejected| on_reject(seat, seq, rejected));
            }
            game.advance_to(tick);
        }
    }
}
