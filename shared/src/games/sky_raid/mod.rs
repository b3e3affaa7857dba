//! Sky Raid's view, which is the same for every viewer. Its input is [`crate::shooter::Controls`].

mod body;
mod ship;
#[cfg(test)]
mod tests;
mod things;

use serde::{Deserialize, Serialize};

pub use self::body::{Body, HitBox, Point, Px, Turn};
pub use self::ship::{Craft, Gun, Ship};
pub use self::things::{
    Award, Bullet, BulletKind, Feat, Pickup, PickupKind, Plane, PlaneKind, Shot, ShotKind,
};
use crate::table::Table;
use crate::{Seat, Tick, diff_fields, diff_whole};

/// The field, in pixels.
pub const WIDTH: i32 = 512;
pub const HEIGHT: i32 = 768;

/// Everything in the air. No id is used twice in one table and match.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sky {
    pub style: Style,
    pub ships: Vec<Ship>,
    /// The players' fire.
    pub shots: Table<Shot>,
    pub planes: Table<Plane>,
    /// The planes' fire.
    pub bullets: Table<Bullet>,
    pub pickups: Table<Pickup>,
    /// Classic: when this many more planes have slipped past, a life is lost.
    pub slips_left: u8,
    /// Arcade: from 1, and one more after each boss.
    pub stage: u8,
    pub chain: Chain,
    /// Arcade: the points that were won a moment ago.
    pub awards: Table<Award>,
    /// Duel: from 1.
    pub round: u8,
    /// Duel: rounds won, by seat.
    pub wins: Vec<u8>,
    pub arena: Option<Arena>,
}

diff_fields!(Sky {
    ships,
    shots,
    planes,
    bullets,
    chain,
    awards,
    slips_left,
    pickups,
    style,
    stage,
    round,
    wins,
    arena
});

/// Which of the three games is being played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    Classic,
    Duel,
    #[serde(other)]
    Arcade,
}

diff_whole!(Style);

/// Kills in quick succession, which multiply the score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Chain {
    pub links: u16,
    pub multiplier: u8,
    pub ends_at: Tick,
}

diff_fields!(Chain { links, multiplier, ends_at });

impl Default for Chain {
    fn default() -> Self {
        Self { links: 0, multiplier: 1, ends_at: 0 }
    }
}

/// The ground and the timetable of one round of a duel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arena {
    /// The height of the strip across the middle, which no ship may enter.
    pub band: u16,
    /// Ships wait until this tick.
    pub starts_at: Tick,
    pub walls_at: Tick,
    /// From this tick the walls stand `gap` pixels apart.
    pub closed_at: Tick,
    pub gap: u16,
    /// When time runs out or, once the round is decided, when that was.
    pub ends_at: Tick,
    pub winner: Option<Seat>,
}

diff_fields!(Arena { band, starts_at, walls_at, closed_at, gap, ends_at, winner });

impl Arena {
    /// How far each wall has come in from its side, in quarter pixels.
    pub fn inset(&self, tick: Tick) -> i32 {
        let closing = self.closed_at.saturating_sub(self.walls_at).max(1);
        let passed = tick.min(self.ends_at).saturating_sub(self.walls_at).min(closing);
        let closed = (WIDTH - i32::from(self.gap)).max(0) * Px::PER_PIXEL / 2;
        (i64::from(closed) * i64::from(passed) / i64::from(closing)) as i32
    }
}
