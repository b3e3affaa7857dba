//! A tick count that moves evenly, and the recent samples that steer it.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use heroboard_shared::shooter::TICKS_PER_SECOND;

pub(super) const TICK_RATE: f64 = TICKS_PER_SECOND as f64;

/// A silent server is flown ahead of for this long, which also bounds a prediction.
pub(super) const MAX_TICKS_PAST_VIEW: f64 = 5.0 * TICK_RATE;

/// Within this many ticks of its target a clock changes pace by [`GENTLE`] at most, which no eye sees.
const NEAR_TICKS: f64 = 1.0;
const GENTLE: f64 = 0.03;

/// The change of pace for each tick further off.
const BRISK: f64 = 0.12;

/// Further off than this, it jumps.
const LOST_TICKS: f64 = 60.0;

/// Follows a target by running a little fast or slow.
#[derive(Debug, Default)]
pub(super) struct SmoothClock {
    tick: f64,
    at: f64,
}

impl SmoothClock {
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
pub(super) struct Delays<const N: usize> {
    newest_first: VecDeque<f64>,
    longest_first: Vec<f64>,
}

impl<const N: usize> Delays<N> {
    pub(super) fn push(&mut self, delay: f64) {
        self.newest_first.push_front(delay);
        self.keep_newest(N);
    }

    pub(super) fn replace_newest(&mut self, delay: f64) {
        self.newest_first.pop_front();
        self.push(delay);
    }

    pub(super) fn keep_newest(&mut self, count: usize) {
        self.newest_first.truncate(count);
        self.longest_first.clear();
        self.longest_first.extend(&self.newest_first);
        self.longest_first.sort_unstable_by(|a, b| b.total_cmp(a));
    }

    pub(super) fn newest_first(&self) -> impl Iterator<Item = f64> {
        self.newest_first.iter().copied()
    }

    /// The longest but one: it covers the jitter, ignores one stall, and follows a rise after two samples.
    pub(super) fn to_allow_for(&self) -> Option<f64> {
        self.longest_first.get(1).or(self.longest_first.first()).copied()
    }

    pub(super) fn median(&self) -> Option<f64> {
        self.longest_first.get(self.longest_first.len() / 2).copied()
    }
}
