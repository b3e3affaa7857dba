//! Match time against real time.

use std::time::Duration;

use heroboard_engine::{Pace, Time};
use tokio::time::Instant;

/// Reads `base` until `starts_at`, and runs from then on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Clock {
    base: Time,
    starts_at: Instant,
    unit: Duration,
}

impl Clock {
    pub(crate) fn new(base: Time, starts_at: Instant, unit: Duration) -> Self {
        Self { base, starts_at, unit }
    }

    /// The length of one step of match time.
    pub(crate) fn unit(pace: Pace, tick: Duration) -> Duration {
        if pace == Pace::Ticks { tick } else { Duration::from_millis(1) }
    }

    pub(crate) fn restarted(self, base: Time, starts_at: Instant) -> Self {
        Self { base, starts_at, ..self }
    }

    pub(crate) fn starts_at(&self) -> Instant {
        self.starts_at
    }

    /// The time that is due at `now`.
    pub(crate) fn due(&self, now: Instant) -> Time {
        let steps = (now - self.starts_at).as_nanos() / self.unit.as_nanos();
        self.base.saturating_add(steps.try_into().unwrap_or(Time::MAX))
    }

    /// The same, with its fraction.
    pub(crate) fn exact(&self, now: Instant) -> f64 {
        f64::from(self.base) + (now - self.starts_at).div_duration_f64(self.unit)
    }

    /// When `time` falls due.
    pub(crate) fn when(&self, time: Time) -> Instant {
        self.starts_at + self.unit * time.saturating_sub(self.base)
    }
}
