//! Finds how far ahead to fly, by asking the server on which tick each ping arrived.
//!
//! That measures the way up itself, so it holds on a link that is slower one way than the other.

use super::clock::{Delays, TICK_RATE};
use crate::game::Pong;
use crate::outbox::Outbox;

const SAMPLES: usize = 8;

/// Kept in hand for an input that is slower than the recent pings.
const MARGIN_TICKS: f64 = 2.0;

/// Pongs are a good part of a quiet match's bytes, so pings are frequent only while the link is in doubt.
const CALM_GAP: f64 = 0.5;
const DOUBTFUL_GAP: f64 = 0.1;
const GIVE_UP_AFTER: f64 = 3.0;

/// A sample that is this many ticks later or earlier than was allowed for may mean that the link has changed.
const SURPRISINGLY_LATE: f64 = 1.5;
const SURPRISINGLY_EARLY: f64 = 4.0;

/// So many early samples in a row are a faster link, and the older ones no longer count.
const EARLY_TO_BELIEVE: usize = 3;

#[derive(Debug, Default)]
pub(super) struct ClockSync {
    /// The tick on which a ping arrived, less its sending time in ticks.
    arrivals: Delays<SAMPLES>,
    round_trips: Delays<SAMPLES>,
    pinged_at: Option<f64>,
    answered_at: f64,
    awaiting: bool,
    /// How many more pings to send in quick succession.
    doubts: usize,
}

impl ClockSync {
    /// Pings when it is time. One at a time, so that a stall spoils one sample and no more.
    pub(super) fn probe(&mut self, now: f64, outbox: &mut Outbox) {
        let gap = match (self.awaiting, self.doubts) {
            (true, _) => GIVE_UP_AFTER,
            (false, 0) => CALM_GAP,
            (false, _) => DOUBTFUL_GAP,
        };
        if self.pinged_at.is_none_or(|pinged_at| now - pinged_at >= gap) {
            // Whole milliseconds are short to write.
            let now = (now * 1000.0).floor() / 1000.0;
            outbox.ping(now);
            (self.pinged_at, self.awaiting) = (Some(now), true);
            self.doubts = self.doubts.saturating_sub(1);
        }
    }

    /// A pong's tick says something only while ticks are `running`.
    pub(super) fn measure(&mut self, pong: &Pong, now: f64, running: bool) {
        self.awaiting &= self.pinged_at.is_some_and(|pinged_at| pong.sent_at < pinged_at - 0.001);
        // The room pings too, and two that were under way together may have met the same stall.
        if pong.sent_at < self.answered_at - 0.001 || !pong.tick.is_finite() {
            return;
        }
        self.answered_at = now;
        self.round_trips.push((now - pong.sent_at) * TICK_RATE);
        if running {
            self.add_arrival(pong.tick - pong.sent_at * TICK_RATE);
        }
    }

    fn add_arrival(&mut self, arrival: f64) {
        let allowed = self.arrivals.to_allow_for().unwrap_or(arrival);
        self.arrivals.push(arrival);
        let early = self
            .arrivals
            .newest_first()
            .take_while(|arrival| *arrival < allowed - SURPRISINGLY_EARLY)
            .count();
        if early > 0 || arrival > allowed + SURPRISINGLY_LATE {
            self.doubt();
        }
        if early >= EARLY_TO_BELIEVE {
            self.arrivals.keep_newest(early);
        }
    }

    /// Takes a whole new set of samples, quickly.
    pub(super) fn doubt(&mut self) {
        self.doubts = SAMPLES;
    }

    /// The server's ticks have stopped or started.
    pub(super) fn retime(&mut self) {
        self.arrivals = Delays::default();
        self.doubt();
    }

    /// The earliest tick that an input sent `now` is sure to be in time for.
    pub(super) fn tick_to_fly(&self, now: f64) -> Option<f64> {
        Some(now * TICK_RATE + self.arrivals.to_allow_for()? + MARGIN_TICKS)
    }

    /// About how many ticks that is ahead of a frame which has just come. It is a rough guess, so it errs short.
    pub(super) fn lead(&self) -> Option<f64> {
        Some(self.round_trips.median()? + MARGIN_TICKS / 2.0)
    }
}
