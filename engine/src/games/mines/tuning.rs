//! The numbers of rules version 1.

use heroboard_shared::games::mines::Size;

pub(super) const RULES_VERSION: u32 = 1;

/// Ends the name of a solo level whose boards need no guess.
pub(super) const NO_GUESS: &str = "-noguess";

pub(super) const SOLO_LEVELS: &[&str] = &[
    "beginner",
    "intermediate",
    "expert",
    "beginner-noguess",
    "intermediate-noguess",
    "expert-noguess",
    "wide",
];
pub(super) const RACE_LEVELS: &[&str] = &["beginner", "intermediate", "expert"];

pub(super) const SHAPES: [(&str, Shape); 4] = [
    ("beginner", Shape { size: Size { width: 9, height: 9 }, mines: 10, least_three_bv: 10 }),
    ("intermediate", Shape { size: Size { width: 16, height: 16 }, mines: 40, least_three_bv: 30 }),
    ("expert", Shape { size: Size { width: 30, height: 16 }, mines: 99, least_three_bv: 100 }),
    ("wide", Shape { size: Size { width: 25, height: 16 }, mines: 50, least_three_bv: 30 }),
];

/// Of a custom board.
pub(super) const LONGEST_SIDE: usize = 100;

/// What a mine costs in a race.
pub(super) const FREEZE_MS: u32 = 10_000;

/// How many layouts a first open may draw to reach the least 3BV. Most draws reach it, on every level.
pub(super) const FIRST_OPEN_DRAWS: usize = 200;

/// What a board's mines are drawn to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) size: Size,
    pub(super) mines: usize,
    /// Keeps a lucky board off the hero board.
    pub(super) least_three_bv: u32,
}
