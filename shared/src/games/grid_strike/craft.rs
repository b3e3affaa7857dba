//! How keys move and fire a ship. The rules and the client's prediction both call [`Craft::fly`].

use serde::{Deserialize, Serialize};

use super::grid::{COLUMNS, Cell, SHIP_ROWS};
use crate::shooter::Controls;
use crate::{Tick, diff_fields};

/// A ship moves at most one cell per 100 ms.
pub const MOVE_TICKS: Tick = 6;

/// A ship fires at most once per 400 ms.
pub const RELOAD_TICKS: Tick = 24;

/// A key repeats once it has been down for longer than this. A finger's tap often outlasts [`MOVE_TICKS`].
const REPEAT_AFTER_TICKS: i8 = 10;

/// The part of a ship that its keys decide.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Craft {
    pub x: i8,
    pub y: i8,
    /// The first tick on which it can move again.
    pub move_at: Tick,
    /// The first tick on which it can fire again.
    pub fire_at: Tick,
    /// For how many ticks a key has been down, until it repeats. Negative for left and up.
    held_x: i8,
    held_y: i8,
    /// A press that has not moved the ship yet. It waits out the cool-down, so that no tap is lost.
    owed_x: i8,
    owed_y: i8,
}

diff_fields!(Craft { x, y, move_at, fire_at, held_x, held_y, owed_x, owed_y });

impl Craft {
    pub fn on(Cell { x, y }: Cell) -> Self {
        Self { x, y, ..Self::default() }
    }

    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// Runs `tick`. True if the ship fires, which it does from the cell that it has moved to.
    pub fn fly(&mut self, controls: Controls, tick: Tick) -> bool {
        hold(&mut self.held_x, &mut self.owed_x, controls.dx());
        hold(&mut self.held_y, &mut self.owed_y, controls.dy());
        if tick >= self.move_at {
            let wanted =
                self.cell().moved(step(self.held_x, &mut self.owed_x), step(self.held_y, &mut self.owed_y));
            let to = Cell::new(wanted.x.clamp(0, COLUMNS - 1), wanted.y.clamp(0, SHIP_ROWS - 1));
            if to != self.cell() {
                (self.x, self.y, self.move_at) = (to.x, to.y, tick.saturating_add(MOVE_TICKS));
            }
        }
        let fires = controls.fire && tick >= self.fire_at;
        if fires {
            self.fire_at = tick.saturating_add(RELOAD_TICKS);
        }
        fires
    }
}

/// Notes which way one axis is pushed on this tick.
fn hold(held: &mut i8, owed: &mut i8, push: i32) {
    let direction = push.signum() as i8;
    if direction != 0 && direction != held.signum() {
        (*held, *owed) = (0, direction);
    }
    *held = direction * (held.saturating_abs().min(REPEAT_AFTER_TICKS) + 1);
}

/// The step that one axis takes, now that the ship may move.
fn step(held: i8, owed: &mut i8) -> i8 {
    match std::mem::take(owed) {
        0 if held.saturating_abs() > REPEAT_AFTER_TICKS => held.signum(),
        owed => owed,
    }
}
