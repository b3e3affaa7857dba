//! Minesweeper's numbers, a table for each rules version.

use heroboard_shared::games::mines::Size;

use crate::setup::Setup;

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

/// Of a custom board. Replays of every version are held to it, so it may only grow.
pub(super) const LONGEST_SIDE: usize = 100;

#[derive(Debug, PartialEq)]
pub(super) struct Tuning {
    pub(super) shapes: &'static [(&'static str, Shape)],
    /// What a mine costs in a race.
    pub(super) freeze_ms: u32,
    /// How many layouts a first open may draw to reach the least 3BV. Most draws reach it, on every level.
    pub(super) first_open_draws: usize,
}

static VERSIONS: [Tuning; 1] = [Tuning {
    shapes: &[
        ("beginner", Shape { size: Size { width: 9, height: 9 }, mines: 10, least_three_bv: 10 }),
        ("intermediate", Shape { size: Size { width: 16, height: 16 }, mines: 40, least_three_bv: 30 }),
        ("expert", Shape { size: Size { width: 30, height: 16 }, mines: 99, least_three_bv: 100 }),
        ("wide", Shape { size: Size { width: 25, height: 16 }, mines: 50, least_three_bv: 30 }),
    ],
    freeze_ms: 10_000,
    first_open_draws: 200,
}];

impl Tuning {
    pub(super) fn of(setup: &Setup) -> &'static Self {
        &VERSIONS[setup.rules_version() as usize - 1]
    }
}

/// What a board's mines are drawn to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) size: Size,
    pub(super) mines: usize,
    /// Keeps a lucky board off the hero board.
    pub(super) least_three_bv: u32,
}
