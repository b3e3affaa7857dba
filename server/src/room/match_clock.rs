//! Match time against real time.

use std::time::Duration;

use heroboard_engine::{Pace, Time};
use tokio::time::Instant;

/// Reads `base` until `starts_at`, and runs from then on.
#[derive(Debug, Clone, Copy)]
pub(super) struct MatchClock {
    base: Time,
    starts_at: Instant,
    unit: Duration,
}

impl MatchClock {
    pub(super) fn new(base: Time, starts_at: Instant, unit: Duration) -> Self {
        Self { base, starts_at, unit }
    }

    /// The length of one step of match time.
    pub(super) fn unit(pace: Pace, tick: Duration) -> Duration {
        if pace == Pace::Ticks { tick } else { Duration::from_millis(1) }
    }

    pub(super) fn restarted(self, base: Time, starts_at: Instant) -> Self {
        Self { base, starts_at, ..self }
    }

    /// As if it had stood still for `time`.
    pub(super) fn delayed(self, time: Duration) -> Self {
        Self { starts_at: self.starts_at + time, ..self }
    }

    pub(super) fn starts_at(&self) -> Instant {
        self.starts_at
    }

    /// The time that is due at `now`.
    pub(super) fn due(&self, now: Instant) -> Time {
        let steps = (now - self.starts_at).as_nanos() / self.unit.as_nanos();
        self.base.saturating_add(steps.try_into().unwrap_or(Time::MAX))
    }

    /// The same, with its fraction.
    pub(super) fn exact(&self, now: Instant) -> f64 {
        f64::from(self.base) + (now - self.starts_at).div_duration_f64(self.unit)
    }

    /// When `time` falls due.
    pub(super) fn when(&self, time: Time) -> Instant {
        self.starts_at + self.unit * time.saturating_sub(self.base)
    }
}

/// The moments at which a shooter's frames may fall, so that it wakes together with others.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FrameGrid {
    pub(crate) first: Instant,
    pub(crate) frame: Duration,
}

impl FrameGrid {
    /// The last that is not after `at`.
    pub(crate) fn last_by(self, at: Instant) -> Instant {
        at - Duration::from_nanos_u128((at - self.first).as_nanos() % self.frame.as_nanos())
    }
}
