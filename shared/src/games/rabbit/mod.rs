//! Rabbit Escape: what a player sees and does.

use serde::{Deserialize, Serialize};

use crate::{diff_fields, diff_whole};

/// The board is this many hexagons each way. Odd rows are shifted right by half a cell.
pub const SIZE: i32 = 9;

/// Where the rabbit starts.
pub const START: Point = [SIZE / 2, SIZE / 2];

/// `[x, y]`, from the top left.
pub type Point = [i32; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Input {
    Stone { x: i32, y: i32 },
}

impl crate::wire::Input for Input {}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// A string a row: `#` is a stone and `.` is not.
    pub stones: Vec<String>,
    pub rabbit: Point,
    pub moves: u32,
    pub state: State,
    /// None on a custom board for which no win was found.
    pub par: Option<u32>,
    pub escapes: u32,
    /// Once the match is over, the win behind `par`.
    pub solution: Option<Solution>,
}

diff_fields!(View { stones, rabbit, moves, state, par, escapes, solution });

/// How the rabbit is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    #[default]
    Loose,
    /// It has no way out, but can still hop.
    Fenced,
    Caught,
    Escaped,
}

diff_whole!(State);

/// A win, from the deal on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    /// The stones as they were dealt.
    pub stones: Vec<String>,
    pub turns: Vec<Turn>,
}

diff_fields!(Solution { stones, turns });

/// A stone, and where the rabbit is after it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub stone: Point,
    pub rabbit: Point,
}

diff_fields!(Turn { stone, rabbit });
