//! How keys move and fire a ship. The rules and the client's prediction both call [`Craft::fly`].

use serde::{Deserialize, Serialize};

use super::grid::{COLUMNS, Cell, SHIP_ROWS};
use crate::shooter::Controls;
use crate::{Tick, diff_fields};

/// A ship moves at most one cell per 100 ms.
pub const MOVE_TICKS: Tick = 6;

/// A ship fires at most once per 400 ms.
pub const RELOAD_TICKS: Tick = 24;

/// A key repeats once it has been down this long. A finger's tap often outlasts [`MOVE_TICKS`].
const REPEAT_AFTER_TICKS: Tick = 10;

/// The part of a ship that its keys decide.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Craft {
    pub x: i8,
    pub y: i8,
    /// The first tick on which it can move again.
    pub move_at: Tick,
    /// The first tick on which it can fire again.
    pub fire_at: Tick,
    keys_x: Axis,
    keys_y: Axis,
}

diff_fields!(Craft { x, y, move_at, fire_at, keys_x, keys_y });

impl Craft {
    pub fn on(Cell { x, y }: Cell) -> Self {
        Self { x, y, ..Self::default() }
    }

    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// Runs `tick`. True if the ship fires, which it does from the cell that it has moved to.
    pub fn fly(&mut self, controls: Controls, tick: Tick) -> bool {
        self.keys_x.hold(controls.dx(), tick);
        self.keys_y.hold(controls.dy(), tick);
        if tick >= self.move_at {
            let wanted = self.cell().moved(self.keys_x.take_step(tick), self.keys_y.take_step(tick));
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

/// The two keys of one axis. Directions are −1, 0 and 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Axis {
    held: i8,
    /// A press that has not moved the ship yet. It waits out the cool-down, so that no tap is lost.
    owed: i8,
    repeat_at: Tick,
}

diff_fields!(Axis { held, owed, repeat_at });

impl Axis {
    fn hold(&mut self, part: i32, tick: Tick) {
        let direction = part.signum() as i8;
        if direction != 0 && direction != self.held {
            (self.owed, self.repeat_at) = (direction, tick.saturating_add(REPEAT_AFTER_TICKS));
        }
        self.held = direction;
    }

    fn take_step(&mut self, tick: Tick) -> i8 {
        match std::mem::take(&mut self.owed) {
            0 if tick >= self.repeat_at => self.held,
            owed => owed,
        }
    }
}
