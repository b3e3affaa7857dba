//! A simulated connection. Like TCP it keeps order and sends again what is lost, so one late message holds up the rest.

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

/// Linux sends a packet again once it has waited this much longer than a round trip. Each further try waits twice as long.
const LEAST_TIMEOUT: f64 = 0.2;
/// It does so sooner if a later packet is acknowledged, but not before so many round trips.
const REORDERING: f64 = 1.25;
const MOST_TRIES: u32 = 6;

/// How a network behaves. Numbers are round trips in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Network {
    Steady(u32),
    /// Again and again, nothing passes either way for a second.
    Stalling(u32),
    /// Changes between the two, again and again.
    Changing([u32; 2]),
    /// Each message is a packet, and so many percent of them are lost, each way.
    Lossy(u32, u32),
}

impl Network {
    pub(crate) fn round_trip_ms(self, now: f64) -> u32 {
        match self {
            Self::Steady(ms) | Self::Stalling(ms) | Self::Lossy(ms, _) => ms,
            Self::Changing(both) => both[(now / PERIOD) as usize % 2],
        }
    }

    /// Whether the targets apply to what happens at this time.
    pub(crate) fn is_judged(self, now: f64) -> bool {
        let calm_until = match self {
            Self::Steady(_) | Self::Lossy(..) => return true,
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
            Self::Lossy(ms, percent) => format!("{ms} ms, {percent}% lost"),
        })
    }
}

struct Packet<T> {
    sent_at: f64,
    /// When the sender finds that its first try was lost.
    missed_at: Option<f64>,
    /// From then, or else from its sending, until it arrives.
    takes: f64,
    message: T,
}

/// One direction of a network.
pub(crate) struct Wire<T> {
    network: Network,
    rng: Rng,
    under_way: VecDeque<Packet<T>>,
    last_arrival: f64,
}

impl<T> Wire<T> {
    pub(crate) fn new(network: Network, rng: Rng) -> Self {
        Self { network, rng, under_way: VecDeque::new(), last_arrival: 0.0 }
    }

    fn loses_one(&mut self) -> bool {
        matches!(self.network, Network::Lossy(_, percent) if self.rng.below(100) < percent)
    }

    pub(crate) fn send(&mut self, now: f64, message: T) {
        let round_trip = f64::from(self.network.round_trip_ms(now)) / 1000.0;
        let jitter = f64::from(self.rng.range(-JITTER_MS..=JITTER_MS)) / 1000.0;
        let (mut takes, timeout) = ((round_trip / 2.0 + jitter).max(0.0), round_trip + LEAST_TIMEOUT);
        if matches!(self.network, Network::Stalling(_)) && (now + takes) % PERIOD > PERIOD - STALL {
            takes = ((now + takes) / PERIOD).ceil() * PERIOD - now;
        }
        let missed_at = self.loses_one().then_some(now + timeout);
        if missed_at.is_some() {
            let waits =
                (1..MOST_TRIES).take_while(|_| self.loses_one()).map(|tries| timeout * f64::from(1 << tries));
            takes += waits.sum::<f64>();
        } else {
            for Packet { sent_at, missed_at, .. } in &mut self.under_way {
                let shown_at = (now + round_trip).max(*sent_at + REORDERING * round_trip);
                *missed_at = missed_at.map(|at| at.min(shown_at));
            }
        }
        self.under_way.push_back(Packet { sent_at: now, missed_at, takes, message });
    }

    pub(crate) fn next_arrival(&self) -> Option<f64> {
        let Packet { sent_at, missed_at, takes, .. } = self.under_way.front()?;
        Some((missed_at.unwrap_or(*sent_at) + takes).max(self.last_arrival))
    }

    /// The next message that has come by `now`, and when it did.
    pub(crate) fn receive(&mut self, now: f64) -> Option<(f64, T)> {
        self.last_arrival = self.next_arrival().filter(|arrival| *arrival <= now)?;
        Some((self.last_arrival, self.under_way.pop_front()?.message))
    }
}
