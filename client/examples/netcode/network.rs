//! A simulated connection. Like TCP it loses nothing and keeps order, so one late message holds up the rest.

use std::collections::VecDeque;
use std::fmt;

use heroboard_engine::Rng;

/// Each way, so a round trip varies by twice this.
const JITTER_MS: i32 = 20;

/// An upset comes at the end of each period.
const PERIOD: f64 = 7.0;
const STALL: f64 = 1.0;

/// Play must be back to normal this many seconds after an upset.
const RECOVERY: f64 = 2.0;

/// What was done this long before an upset is still under way when it comes.
const IN_FLIGHT: f64 = 0.5;

/// How a network behaves. Numbers are round trips in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Network {
    Steady(u32),
    /// Again and again, nothing passes either way for a second.
    Stalling(u32),
    /// Changes between the two, again and again.
    Changing([u32; 2]),
}

impl Network {
    pub(crate) fn round_trip_ms(self, now: f64) -> u32 {
        match self {
            Self::Steady(ms) | Self::Stalling(ms) => ms,
            Self::Changing(both) => both[(now / PERIOD) as usize % 2],
        }
    }

    /// Whether the targets apply to what happens at this time.
    pub(crate) fn is_judged(self, now: f64) -> bool {
        let calm_until = match self {
            Self::Steady(_) => return true,
            Self::Stalling(_) => PERIOD - STALL,
            Self::Changing(_) => PERIOD,
        };
        now > PERIOD && (RECOVERY..calm_until - IN_FLIGHT).contains(&(now % PERIOD))
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Steady(ms) => format!("{ms} ms"),
            Self::Stalling(ms) => format!("{ms} ms, stalls"),
            Self::Changing([one, other]) => format!("{one} <-> {other} ms"),
        })
    }
}

/// One direction of a network.
pub(crate) struct Wire<T> {
    network: Network,
    rng: Rng,
    under_way: VecDeque<(f64, T)>,
}

impl<T> Wire<T> {
    pub(crate) fn new(network: Network, rng: Rng) -> Self {
        Self { network, rng, under_way: VecDeque::new() }
    }

    pub(crate) fn send(&mut self, now: f64, message: T) {
        let delay_ms = f64::from(self.network.round_trip_ms(now)) / 2.0
            + f64::from(self.rng.range(-JITTER_MS..=JITTER_MS));
        let mut arrival = now + delay_ms.max(0.0) / 1000.0;
        if matches!(self.network, Network::Stalling(_)) && arrival % PERIOD > PERIOD - STALL {
            arrival = (arrival / PERIOD).ceil() * PERIOD;
        }
        let after = self.under_way.back().map_or(0.0, |(before, _)| *before);
        self.under_way.push_back((arrival.max(after), message));
    }

    pub(crate) fn next_arrival(&self) -> Option<f64> {
        self.under_way.front().map(|(arrival, _)| *arrival)
    }

    /// The next message that has come by `now`, and when it did.
    pub(crate) fn receive(&mut self, now: f64) -> Option<(f64, T)> {
        self.under_way.pop_front_if(|(arrival, _)| *arrival <= now)
    }
}
