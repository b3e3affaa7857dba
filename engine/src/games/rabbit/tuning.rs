//! Rabbit Escape's numbers, a table for each rules version.

use std::ops::RangeInclusive;

use super::chase::Cunning;
use crate::setup::Setup;

pub(super) const LEVELS: &[&str] = &["normal", "easy", "hard"];

pub(super) struct Tuning {
    levels: &'static [(&'static str, Level)],
    pub(super) stones_dealt: RangeInclusive<i32>,
    /// In a race, from an escape until the board is as it was dealt.
    pub(super) reset_ms: u32,
}

pub(super) struct Level {
    pub(super) cunning: Cunning,
    /// Narrow, so that the hero board ranks skill and not the luck of the deal.
    pub(super) par: RangeInclusive<usize>,
}

static VERSIONS: [Tuning; 1] = [Tuning {
    levels: &[
        ("normal", Level { cunning: Cunning::MostRoutes, par: 7..=8 }),
        ("easy", Level { cunning: Cunning::Nearest, par: 6..=7 }),
        ("hard", Level { cunning: Cunning::TwoDistance, par: 8..=9 }),
    ],
    stones_dealt: 8..=11,
    reset_ms: 5_000,
}];

impl Tuning {
    pub(super) fn of(setup: &Setup) -> &'static Self {
        &VERSIONS[setup.rules_version() as usize - 1]
    }

    pub(super) fn level(&self, setup: &Setup) -> &Level {
        let level = self.levels.iter().find(|(name, _)| *name == setup.level());
        &level.expect("a version has numbers for each of its levels").1
    }
}
