//! What everybody sees of a match. Grid Strike hides nothing but the future.

use serde::{Deserialize, Serialize};

use super::craft::Craft;
use super::grid::{Beams, CELL_PIXELS, Cell, ROWS, STEP_TICKS};
use crate::shooter::{Controls, Flight};
use crate::table::Table;
use crate::{Seat, Tick, diff_fields, diff_whole};

/// Keyed by id. Ids rise, and are never used twice in a match.
pub type Things = Table<Thing>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridView {
    /// By seat.
    pub ships: Vec<Ship>,
    pub planes: Things,
    pub bullets: Things,
    pub pickups: Things,
    /// From 1. Each stage brings larger waves, which break through sooner.
    pub stage: u8,
    /// From 1. Only versus has a second.
    pub round: u8,
    /// Rounds won, by seat. Empty unless the mode is versus.
    pub wins: Vec<u8>,
    /// Between two rounds: when the next begins.
    pub next_round_at: Option<Tick>,
}

diff_fields!(GridView { ships, planes, bullets, pickups, stage, round, wins, next_round_at });

impl GridView {
    pub fn is_versus(&self) -> bool {
        !self.wins.is_empty()
    }

    /// The seat's ship, unless it is out or the round is over.
    pub fn flying(&self, seat: Seat) -> Option<&Ship> {
        self.ships.get(seat.index()).filter(|ship| ship.lives > 0 && self.next_round_at.is_none())
    }

    /// The planes and bullets of a field, those that are only announced among them.
    pub fn hazards(&self, field: u8) -> impl Iterator<Item = (u32, &Thing)> {
        let all = self.planes.iter().chain(&self.bullets);
        all.filter(move |(_, thing)| thing.field == field).map(|(id, thing)| (*id, thing))
    }
}

impl Flight for GridView {
    type Craft = Craft;

    fn craft(&self, seat: Seat) -> Option<Craft> {
        self.flying(seat).map(|ship| ship.craft)
    }

    fn fly(&self, _seat: Seat, craft: &mut Craft, controls: Controls, tick: Tick) -> bool {
        craft.fly(controls, tick)
    }

    fn centre(craft: &Craft) -> [f32; 2] {
        [craft.x, craft.y].map(|part| (f32::from(part) + 0.5) * CELL_PIXELS)
    }

    fn collides(&self, seat: Seat, from: &Craft, to: &Craft, tick: Tick) -> bool {
        let meets = |(_, thing): (u32, &Thing)| thing.meets(from.cell(), to.cell(), tick);
        self.ships.get(seat.index()).is_some_and(|ship| self.hazards(ship.field).any(meets))
    }

    fn was_hit(&self, before: &Self, seat: Seat) -> bool {
        let unhit = |view: &Self| {
            view.ships.get(seat.index()).map(|ship| u32::from(ship.lives) + u32::from(ship.breakthroughs))
        };
        unhit(self) < unhit(before)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ship {
    #[serde(flatten)]
    pub craft: Craft,
    /// 0, or in versus the seat.
    pub field: u8,
    pub lives: u8,
    /// In co-op, the team's.
    pub score: u32,
    /// Power-ups taken, which decide the beams.
    pub fire: u8,
    /// The first tick on which it can be hit again.
    pub safe_until: Tick,
    /// Where the last shot came from.
    pub shot_x: i8,
    pub shot_y: i8,
    /// How many have cost this ship a life.
    pub breakthroughs: u16,
}

diff_fields!(Ship {
    #[flat]
    craft,
    shot_x,
    shot_y,
    score,
    lives,
    safe_until,
    fire,
    breakthroughs,
    field
});

impl Ship {
    pub fn last_shot(&self) -> Beams {
        Beams { from: Cell::new(self.shot_x, self.shot_y), fire: self.fire }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThingKind {
    #[default]
    Bullet,
    /// A plane of a wave.
    Plane,
    /// A plane that the rival has sent.
    Raider,
    PowerUp,
}

diff_whole!(ThingKind);

/// A plane, a bullet or a power-up. It appears on `x`, `y` at tick `at`, and from then on moves by `dx`, `dy`
/// every `step_ticks`. Nothing about it ever changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    pub kind: ThingKind,
    pub field: u8,
    /// In cells.
    pub size: u8,
    pub x: i8,
    pub y: i8,
    pub dx: i8,
    pub dy: i8,
    pub at: Tick,
    pub step_ticks: Tick,
    /// When a plane breaks through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaks_at: Option<Tick>,
    /// Who can take a power-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
}

diff_fields!(Thing {
    x,
    y,
    dx,
    at,
    field,
    kind,
    dy,
    #[optional]
    breaks_at,
    #[optional]
    seat,
    step_ticks,
    size
});

/// A falling bullet. Most things are, and only what differs from this is sent.
impl Default for Thing {
    fn default() -> Self {
        Self {
            kind: ThingKind::Bullet,
            field: 0,
            size: 1,
            x: 0,
            y: 0,
            dx: 0,
            dy: 1,
            at: 0,
            step_ticks: STEP_TICKS,
            breaks_at: None,
            seat: None,
        }
    }
}

impl Thing {
    pub fn origin(&self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// None before it appears, and once it has left the grid.
    pub fn cell_at(&self, tick: Tick) -> Option<Cell> {
        let steps = tick.checked_sub(self.at)?.checked_div(self.step_ticks)?.min(ROWS as Tick) as i8;
        let cell = self.origin().moved(self.dx.saturating_mul(steps), self.dy.saturating_mul(steps));
        cell.is_within(ROWS).then_some(cell)
    }

    /// Where to draw its centre, in cells from the top left corner. It glides, and crosses into each cell on
    /// the very tick on which [`Thing::cell_at`] puts it there.
    pub fn centre_at(&self, tick: f64) -> [f32; 2] {
        // Half a tick in, so that a whole tick never falls on the line between two cells.
        let steps = ((tick + 0.5 - f64::from(self.at)) / f64::from(self.step_ticks.max(1)) - 0.5).max(0.0);
        [(self.x, self.dx), (self.y, self.dy)]
            .map(|(start, step)| f32::from(start) + 0.5 + f32::from(step) * steps as f32)
    }

    /// Whether it meets a ship that goes `from` one cell `to` another on `tick`: they share a cell, or swap.
    pub fn meets(&self, from: Cell, to: Cell, tick: Tick) -> bool {
        self.cell_at(tick).is_some_and(|cell| {
            cell == to || (cell == from && self.cell_at(tick.saturating_sub(1)) == Some(to))
        })
    }
}
