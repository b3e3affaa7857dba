//! For tests: a match played as a client plays it, in JSON.

use heroboard_shared::Seat;
use heroboard_shared::api::Strength;
use heroboard_shared::protocol::Encoding;
use serde_json::Value;

use crate::game::{Rejected, SeatOutcome, Time, Viewer};
use crate::matches::{Match, RawInput};
use crate::setup::{Deal, Setup};

pub(crate) struct TestMatch(pub(crate) Box<dyn Match>);

impl TestMatch {
    pub(crate) fn new(deal: &Deal) -> Self {
        Self(deal.start().unwrap())
    }

    /// Moves the clock on to `time`.
    pub(crate) fn at(&mut self, time: Time) -> &mut Self {
        self.0.advance_to(time);
        self
    }

    pub(crate) fn send(&mut self, seat: u8, input: Value) -> Result<(), Rejected> {
        self.0.apply(Seat(seat), RawInput::Json(&input))
    }

    pub(crate) fn view(&mut self, seat: u8) -> Value {
        self.seen_by(Viewer::Seat(Seat(seat)))
    }

    pub(crate) fn seen_by(&mut self, viewer: Viewer) -> Value {
        self.0.publish();
        serde_json::from_slice(&self.0.snapshot(viewer, Encoding::Json)).unwrap()
    }

    /// None while the match goes on.
    pub(crate) fn result(&self, seat: usize) -> Option<&SeatOutcome> {
        self.0.verdict().map(|verdict| &verdict.seats[seat])
    }
}

/// The median seconds in which the `easy`, `normal` and `hard` bots win a race that nobody else runs.
pub(crate) fn seconds_of_bots(setup: &Setup) -> [u64; 3] {
    [Strength::Easy, Strength::Normal, Strength::Hard].map(|strength| {
        let mut seconds: [u64; 9] = std::array::from_fn(|seed| {
            let mut game = setup.deal((seed as u64).into()).unwrap().start().unwrap();
            game.seat_bot(Seat(0), strength);
            while game.verdict().is_none() {
                game.run_bots();
                game.advance_to(game.now() + 50);
                game.publish();
            }
            game.verdict().unwrap().duration_ms / 1000
        });
        seconds.sort_unstable();
        seconds[4]
    })
}
