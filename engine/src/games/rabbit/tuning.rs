//! Rabbit Escape's numbers, a table for each rules version.

use std::ops::RangeInclusive;

use super::chase::Cunning;
use crate::setup::Setup;

pub(super) const LEVELS: &[&str] = &["normal", "easy", "hard"];

pub(super) struct Tuning {
    /// In the order of [`LEVELS`].
    levels: [Level; LEVELS.len()],
    pub(super) stones_dealt: RangeInclusive<i32>,
    /// In a race, from an escape until the board is as it was dealt.
    pub(super) reset_ms: u32,
}

pub(super) struct Level {
    pub(super) cunning: Cunning,
    /// Narrow, so that the hero board ranks skill and not the luck of the deal.
    pub(super) par: RangeInclusive<usize>,
}

static VERSIONS: [Tuning; RULES_VERSION as usize] = [Tuning {
    levels: [
        Level { cunning: Cunning::MostRoutes, par: 7..=8 },
        Level { cunning: Cunning::Nearest, par: 6..=7 },
        Level { cunning: Cunning::TwoDistance, par: 8..=9 },
    ],
    stones_dealt: 8..=11,
    reset_ms: 5_000,
}];

pub(super) const RULES_VERSION: u32 = 1;

impl Tuning {
    pub(super) fn of(setup: &Setup) -> &'static Self {
        &VERSIONS[setup.rules_version() as usize - 1]
    }

    pub(super) fn level(&self, setup: &Setup) -> &Level {
        &self.levels[LEVELS.iter().position(|level| *level == setup.level()).unwrap_or(0)]
    }
}
