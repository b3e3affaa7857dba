//! The scripted pattern of a shooter's player: left and right, turning about four times a second.

use std::time::Duration;

use heroboard_engine::Rng;
use tokio::time::Instant;

const TURN_AFTER_MS: std::ops::RangeInclusive<i32> = 125..=375;

pub struct Script {
    rng: Rng,
    direction: i8,
    turns_at: Instant,
}

impl Script {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::seeded(seed);
        Self { direction: if rng.chance(50) { 1 } else { -1 }, rng, turns_at: Instant::now() }
    }

    /// The new direction, −1 or 1, if it is time to turn.
    pub fn turn(&mut self, now: Instant) -> Option<i8> {
        (now >= self.turns_at).then(|| {
            self.turns_at = now + Duration::from_millis(self.rng.range(TURN_AFTER_MS).unsigned_abs().into());
            self.direction = -self.direction;
            self.direction
        })
    }

    pub fn turns_at(&self) -> Instant {
        self.turns_at
    }
}
