//! A tick count that moves evenly, and the recent samples that steer it.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::TICK_RATE;

/// Within this many ticks of its target a clock changes pace by [`GENTLE`] at most, which no eye sees.
const NEAR_TICKS: f64 = 2.0;
const GENTLE: f64 = 0.03;

/// The change of pace for each tick further off.
const BRISK: f64 = 0.12;

/// Further off than this, it jumps.
const LOST_TICKS: f64 = 60.0;

/// Follows a target by running a little fast or slow.
#[derive(Debug, Default)]
pub(super) struct Clock {
    tick: f64,
    at: f64,
}

impl Clock {
    pub(super) fn tick(&self) -> f64 {
        self.tick
    }

    pub(super) fn set(&mut self, now: f64, tick: f64) {
        *self = Self { tick, at: now };
    }

    /// Runs at `rate` ticks a second until `now`. While it runs, only a jump takes it backwards.
    pub(super) fn advance(
        &mut self,
        now: f64,
        rate: f64,
        target: Option<f64>,
        bounds: RangeInclusive<f64>,
    ) -> f64 {
        let elapsed = (now - self.at).max(0.0);
        let free = self.tick + elapsed * rate;
        let error = target.map_or(0.0, |target| target - free);
        // A fast replay's frames are as uneven in time as any, which is more in ticks.
        let off = error.abs() / (rate / TICK_RATE).max(1.0);
        let step = if off > LOST_TICKS {
            error.abs()
        } else {
            let haste = GENTLE * (off / NEAR_TICKS).min(1.0) + BRISK * (off - NEAR_TICKS).max(0.0);
            let most = if error > 0.0 { 1.0 } else { 0.5 };
            haste.min(most) * elapsed * if rate > 0.0 { rate } else { TICK_RATE }
        };
        self.set(now, (free + error.clamp(-step, step)).clamp(*bounds.start(), *bounds.end()));
        self.tick
    }
}

/// The last `N` of some delay.
#[derive(Debug, Default)]
pub(super) struct Delays<const N: usize>(VecDeque<f64>);

impl<const N: usize> Delays<N> {
    pub(super) fn push(&mut self, delay: f64) {
        if self.0.len() == N {
            self.0.pop_front();
        }
        self.0.push_back(delay);
    }

    pub(super) fn drop_last(&mut self) {
        self.0.pop_back();
    }

    /// The longest but one: it covers the jitter, ignores one stall, and follows a rise after two samples.
    pub(super) fn to_allow_for(&self) -> Option<f64> {
        self.nth_longest(1)
    }

    pub(super) fn median(&self) -> Option<f64> {
        self.nth_longest(self.0.len() / 2)
    }

    fn nth_longest(&self, index: usize) -> Option<f64> {
        let mut sorted = Vec::from(self.0.clone());
        sorted.sort_by(|a, b| b.total_cmp(a));
        sorted.get(index).or(sorted.last()).copied()
    }
}
