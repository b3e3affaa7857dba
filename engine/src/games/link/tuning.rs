//! Link Link's numbers, a table for each rules version.

use crate::setup::Setup;

pub(super) const LEVELS: &[&str] = &["normal", "easy", "gravity"];

#[derive(Debug, PartialEq)]
pub(super) struct Tuning {
    levels: &'static [(&'static str, Level)],
    pub(super) tiles_per_face: usize,
    pub(super) max_width: usize,
    pub(super) max_height: usize,
    /// What a hint or a reshuffle adds to the clock of a solo game.
    pub(super) help_penalty_ms: u32,
    /// How long it freezes the board in a race.
    pub(super) help_freeze_ms: u32,
    /// How many pairs a hint plays out, and up to what size of board. It does so on the room's task.
    pub(super) hint_tries: usize,
    pub(super) hint_most_tiles: usize,
    /// How often two tiles are drawn in search of a pair, before the first that will do is taken.
    pub(super) draws_per_pair: u32,
    /// Neighbours can always be joined, so most are thrown back, or a board would be full of twins.
    pub(super) neighbours_kept_percent: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Level {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) gravity: bool,
}

const VERSIONS: [Tuning; 1] = [Tuning {
    levels: &[
        ("normal", Level { width: 18, height: 8, gravity: false }),
        ("easy", Level { width: 14, height: 6, gravity: false }),
        ("gravity", Level { width: 18, height: 8, gravity: true }),
    ],
    tiles_per_face: 4,
    max_width: 30,
    max_height: 16,
    help_penalty_ms: 10_000,
    help_freeze_ms: 3_000,
    hint_tries: 6,
    hint_most_tiles: 144,
    draws_per_pair: 200,
    neighbours_kept_percent: 18,
}];

impl Tuning {
    pub(super) fn of(setup: &Setup) -> &'static Self {
        &VERSIONS[setup.rules_version() as usize - 1]
    }

    pub(super) fn level(&self, setup: &Setup) -> Level {
        let level = self.levels.iter().find(|(name, _)| *name == setup.level());
        level.expect("a version has numbers for each of its levels").1
    }
}
