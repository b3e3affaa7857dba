//! The grid, and the lines that beams take across it.

use crate::Tick;

pub const COLUMNS: i8 = 15;
pub const ROWS: i8 = 12;

/// Ships stay out of the last row.
pub const SHIP_ROWS: i8 = 11;

/// Planes keep to this many rows at the top.
pub const PLANE_ROWS: i8 = 3;

/// The world steps every 200 ms.
pub const STEP_TICKS: Tick = 12;

/// The side of a cell, where distances are told in pixels.
pub const CELL_PIXELS: f32 = 40.0;

/// A place on the grid, or off it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub x: i8,
    pub y: i8,
}

impl Cell {
    pub const fn new(x: i8, y: i8) -> Self {
        Self { x, y }
    }

    /// Every cell of the first `rows` rows.
    pub fn all(rows: i8) -> impl Iterator<Item = Self> {
        (0..rows).flat_map(|y| (0..COLUMNS).map(move |x| Self { x, y }))
    }

    pub fn is_within(self, rows: i8) -> bool {
        (0..COLUMNS).contains(&self.x) && (0..rows).contains(&self.y)
    }

    pub fn moved(self, dx: i8, dy: i8) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy) }
    }

    /// How many moves a ship needs to get there.
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

/// One shot: beams from a ship's cell to the edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Beams {
    pub from: Cell,
    pub fire: u8,
}

impl Beams {
    /// How far each beam goes to the right for a row that it climbs.
    pub fn slopes(self) -> &'static [i8] {
        match self.fire {
            0 => &[0],
            1 => &[-1, 1],
            _ => &[-1, 0, 1],
        }
    }

    pub fn cover(self, cell: Cell) -> bool {
        let (across, up) =
            (i16::from(cell.x) - i16::from(self.from.x), i16::from(self.from.y) - i16::from(cell.y));
        up > 0 && self.slopes().iter().any(|&slope| across == i16::from(slope) * up)
    }
}
