//! A player that spots near pairs first, and takes longer the fewer there are to find.

use heroboard_shared::api::Strength;
use heroboard_shared::games::link::{Input, Point, View, distance};

use super::rules::Tiles;
use crate::race::{PlannedMove, PuzzleBot};
use crate::rng::Rng;
use crate::setup::Setup;

/// A board of few faces has thousands of pairs, and nobody weighs them all.
const PAIRS_WEIGHED: usize = 24;

pub(crate) struct Bot {
    /// For the two clicks.
    click_ms: u32,
    /// For each tile looked at in search of a pair.
    glance_ms: u32,
    /// After this long a search it asks for a hint.
    patience_ms: u32,
    last: Point,
    rng: Rng,
}

impl PuzzleBot<Tiles> for Bot {
    fn new(_: &Setup, strength: Strength, rng: Rng) -> Self {
        let (click_ms, glance_ms, patience_ms) = match strength {
            Strength::Easy => (1500, 330, 14_000),
            Strength::Hard => (650, 80, 8_000),
            _ => (1000, 170, 10_000),
        };
        Self { click_ms, glance_ms, patience_ms, last: [0, 0], rng }
    }

    fn plan(&mut self, view: &View) -> Option<PlannedMove<Input>> {
        if let Some([a, b]) = view.hint {
            return Some(PlannedMove { input: Input::Link { a, b }, after_ms: self.click_ms });
        }
        let pairs: Vec<_> = view.tiles.pairs().take(PAIRS_WEIGHED).collect();
        let effort =
            |&&[a, b]: &&[Point; 2]| distance(self.last, a) + distance(a, b) + self.rng.range(0..=12);
        let [a, b] = *pairs.iter().min_by_key(effort)?;
        let glances = view.tiles.tiles().count().div_ceil(pairs.len()) as u32;
        let search_ms = self.rng.below(2 * glances * self.glance_ms);
        if search_ms > self.patience_ms {
            return Some(PlannedMove { input: Input::Hint, after_ms: self.patience_ms });
        }
        self.last = b;
        Some(PlannedMove { input: Input::Link { a, b }, after_ms: self.click_ms + search_ms })
    }
}
