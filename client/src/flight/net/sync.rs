//! Finds how far ahead to fly, by asking the server on which tick each ping arrived.
//!
//! That measures the way up itself, so it holds on a link that is slower one way than the other.

use std::ops::RangeInclusive;

use heroboard_shared::shooter::{TICKS_PER_FRAME, WARNING_TICKS};

use super::clock::{Delays, TICK_RATE};
use crate::game::Pong;
use crate::outbox::Outbox;

const SAMPLES: usize = 8;

/// Kept in hand for an input that is slower than the recent pings.
const MARGIN_TICKS: f64 = 2.0;
/// On a link that loses packets, this leaves time to send an input again.
const WIDE_MARGIN_TICKS: f64 = 15.0;
const WIDE_FOR: f64 = 60.0;
/// A lone ping that is so many ticks late was lost once. One that is later still has met a stall, which no margin covers.
const SENT_AGAIN: RangeInclusive<f64> = 6.0..=26.0;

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
    /// A very late arrival, and by how much. It counts only if the next is late too.
    suspect: Option<(f64, f64)>,
    lost_at: Option<f64>,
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
        let round_trip = (now - pong.sent_at) * TICK_RATE;
        let slower_by = round_trip - self.round_trips.median().unwrap_or(round_trip);
        self.round_trips.push(round_trip);
        if running {
            let arrival = pong.tick - pong.sent_at * TICK_RATE;
            self.sift(
                now,
                arrival,
                self.arrivals.to_allow_for().map_or(slower_by, |allowed| arrival - allowed),
            );
        }
    }

    /// Tells a slower link from a lost packet.
    fn sift(&mut self, now: f64, arrival: f64, late_by: f64) {
        match (self.suspect.take(), late_by > SURPRISINGLY_LATE) {
            (None, _) if late_by >= *SENT_AGAIN.start() => {
                self.suspect = Some((arrival, late_by));
                return self.doubt();
            }
            (Some((suspect, _)), true) => self.add_arrival(suspect),
            (Some((_, was_late_by)), false) if SENT_AGAIN.contains(&was_late_by) => self.lost_at = Some(now),
            _ => {}
        }
        self.add_arrival(arrival);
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
        (self.arrivals, self.suspect) = (Delays::default(), None);
        self.doubt();
    }

    /// The earliest tick that an input sent `now` is sure to be in time for.
    pub(super) fn tick_to_fly(&self, now: f64) -> Option<f64> {
        let usual = self.arrivals.to_allow_for()? + MARGIN_TICKS;
        Some(now * TICK_RATE + self.allowing_for_loss(now).map_or(usual, |wide| wide.max(usual)))
    }

    /// The margin is never so wide that a hazard could hurt before the frame that warns of it has come.
    fn allowing_for_loss(&self, now: f64) -> Option<f64> {
        self.lost_at.filter(|lost_at| now - lost_at < WIDE_FOR)?;
        let spare = f64::from(WARNING_TICKS - 2 * TICKS_PER_FRAME) - self.round_trips.median()?;
        Some(self.arrivals.median()? + spare.min(WIDE_MARGIN_TICKS))
    }

    /// About how many ticks that is ahead of a frame which has just come. It is a rough guess, so it errs short.
    pub(super) fn lead(&self) -> Option<f64> {
        Some(self.round_trips.median()? + MARGIN_TICKS / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The margin, so many seconds after eight pings on time and then some that were so many ticks late.
    fn margin(one_way: f64, late: &[f64], after: f64) -> f64 {
        let (mut sync, mut now) = (ClockSync::default(), 0.0);
        for late in [0.0; SAMPLES].iter().chain(late) {
            let pong = Pong { sent_at: now, tick: now * TICK_RATE + one_way + late, ms: 0 };
            now += (2.0 * one_way + late) / TICK_RATE;
            sync.measure(&pong, now, true);
        }
        now += after;
        (sync.tick_to_fly(now).unwrap() - now * TICK_RATE - one_way).round()
    }

    #[test]
    fn a_lost_ping_widens_the_margin_for_a_minute_and_a_stall_does_not() {
        assert_eq!(margin(4.0, &[], 0.0), 2.0);
        assert_eq!(margin(4.0, &[20.0, 0.0], 59.0), 15.0);
        assert_eq!(margin(4.0, &[20.0, 0.0], 61.0), 2.0);
        assert_eq!(margin(4.0, &[50.0, 0.0], 0.0), 2.0);
    }

    #[test]
    fn late_pings_are_a_slower_link_only_if_they_come_in_a_row() {
        assert_eq!(margin(4.0, &[10.0, 10.0], 0.0), 12.0);
        assert_eq!(margin(4.0, &[50.0, 0.0, 50.0, 0.0], 0.0), 2.0);
    }

    #[test]
    fn a_slow_link_has_less_of_a_warning_to_spend_on_its_margin() {
        assert_eq!(margin(9.0, &[20.0, 0.0], 0.0), 6.0);
        assert_eq!(margin(15.0, &[20.0, 0.0], 0.0), 2.0);
    }
}
