//! A built-in bot at the client's end of a socket, for load tests and measurements.

use heroboard_shared::Seat;
use heroboard_shared::api::Strength;
use heroboard_shared::diff::BadFrame;
use heroboard_shared::protocol::Encoding;
use heroboard_shared::wire::{Frame, Mirror, Position, Update, to_json};
use serde_json::Value;

use crate::game::{Bot, Game, Pace, Time};
use crate::rng::{Rng, Seed, Stream};
use crate::setup::Setup;

/// Reads a stream of views of any game, and answers with inputs.
pub trait RemoteBot: Send {
    fn see(&mut self, update: &Update) -> Result<Position, BadFrame>;

    /// The view so far, or null before the first snapshot.
    fn view(&self) -> Value;

    /// Call it every [`Pace::frame`]. In a shooter the input is stamped for the tick after `now`.
    fn act(&mut self, now: Time, encoding: Encoding, seq: u64) -> Option<Frame>;
}

pub(crate) struct MirroringBot<G: Game> {
    mirror: Mirror<G::View>,
    bot: G::Bot,
}

impl<G: Game> MirroringBot<G> {
    pub(crate) fn new(setup: &Setup, seat: Seat, strength: Strength, seed: Seed) -> Self {
        Self {
            mirror: Mirror::default(),
            bot: G::Bot::new(setup, seat, strength, Rng::new(seed, Stream::Bot(seat))),
        }
    }
}

impl<G: Game> RemoteBot for MirroringBot<G> {
    fn see(&mut self, update: &Update) -> Result<Position, BadFrame> {
        self.mirror.apply(update)?;
        Ok(self.mirror.position())
    }

    fn view(&self) -> Value {
        to_json(&self.mirror.view())
    }

    fn act(&mut self, now: Time, encoding: Encoding, seq: u64) -> Option<Frame> {
        let (seen_at, stamp) = match G::INFO.pace {
            Pace::Ticks => (self.mirror.position().tick.min(now), Some(now + 1)),
            Pace::Inputs => (now, None),
        };
        let input = self.bot.act(self.mirror.view()?, seen_at, now)?;
        Some(Frame::input(encoding, seq, stamp, &input))
    }
}
