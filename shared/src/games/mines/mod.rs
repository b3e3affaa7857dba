//! Minesweeper's input and view.

mod size;

use serde::{Deserialize, Serialize};

pub use self::size::Size;
use crate::diff_fields;

/// A click on a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Click {
    pub action: Action,
    pub x: i32,
    pub y: i32,
}

impl crate::wire::Input for Click {}

/// Marks are set, never toggled, so a click means the same however late it arrives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Open,
    Chord,
    Flag,
    Question,
    Clear,
}

impl Action {
    /// What it leaves on a closed cell, if it is a mark.
    pub fn mark(self) -> Option<Cell> {
        match self {
            Self::Open | Self::Chord => None,
            Self::Flag => Some(Cell::Flag),
            Self::Question => Some(Cell::Question),
            Self::Clear => Some(Cell::Hidden),
        }
    }
}

/// One player's board.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MinesView {
    /// A string a row, and a [`Cell`] a letter.
    pub cells: Vec<String>,
    /// Mines minus flags.
    pub mines_left: i32,
    /// The cell that must be opened first, on a board that needs no guess.
    pub start: Option<[i32; 2]>,
    /// Once the match is over. Until then the 3BV would give mines away.
    pub summary: Option<Summary>,
}

diff_fields!(MinesView { cells, mines_left, start, summary });

impl MinesView {
    /// The cells, row after row. Short rows are filled up with hidden ones.
    pub fn grid(&self) -> (Size, Vec<Cell>) {
        let size = Size { width: self.cells.first().map_or(0, String::len), height: self.cells.len() };
        let rows = self.cells.iter().map(|row| row.bytes().chain(std::iter::repeat(b'#')).take(size.width));
        (size, rows.flatten().map(Cell::from_letter).collect())
    }
}

/// How well a board was played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The fewest opens that clear the board: its openings, and the safe cells that no opening reveals.
    pub three_bv: u32,
    /// How many of those were made.
    pub three_bv_done: u32,
    pub clicks: u32,
}

diff_fields!(Summary { three_bv, three_bv_done, clicks });

impl Summary {
    /// To two decimals.
    pub fn three_bv_per_s(self, clock_ms: u32) -> f64 {
        let hundredths = (u64::from(self.three_bv_done) * 100_000 + u64::from(clock_ms / 2))
            .checked_div(clock_ms.into())
            .unwrap_or(0);
        hundredths as f64 / 100.0
    }
}

/// What a cell shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Hidden,
    Flag,
    Question,
    /// With the number of mines around it.
    Open(u8),
    Mine,
    MineHit,
    WrongFlag,
}

impl Cell {
    pub fn letter(self) -> char {
        match self {
            Self::Hidden => '#',
            Self::Flag => 'F',
            Self::Question => '?',
            Self::Open(mines) => char::from(b'0' + mines),
            Self::Mine => '*',
            Self::MineHit => 'X',
            Self::WrongFlag => 'x',
        }
    }

    fn from_letter(letter: u8) -> Self {
        match letter {
            b'F' => Self::Flag,
            b'?' => Self::Question,
            b'0'..=b'8' => Self::Open(letter - b'0'),
            b'*' => Self::Mine,
            b'X' => Self::MineHit,
            b'x' => Self::WrongFlag,
            _ => Self::Hidden,
        }
    }

    /// A flag blocks opening, and a `?` does not.
    pub fn can_open(self) -> bool {
        matches!(self, Self::Hidden | Self::Question)
    }

    pub fn can_mark(self) -> bool {
        self.can_open() || self == Self::Flag
    }
}
