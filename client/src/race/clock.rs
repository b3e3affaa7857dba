//! The server's match clock, as well as pongs tell it.

use crate::game::Pong;

/// A reading that is off by less than this, beyond what the round trip explains, is left to run evenly.
const TOLERANCE_S: f64 = 0.03;

#[derive(Debug, Default)]
pub(super) struct MatchClock {
    /// At this local time, the match was this many seconds old.
    anchor: Option<(f64, f64)>,
    /// 1 in play, 0 before it, and anything in a replay.
    speed: f64,
}

impl MatchClock {
    pub(super) fn ms(&self, now: f64) -> u32 {
        (self.seconds(now) * 1000.0).round() as u32
    }

    fn seconds(&self, now: f64) -> f64 {
        self.anchor.map_or(0.0, |(at, seconds)| seconds + (now - at) * self.speed)
    }

    pub(super) fn set_speed(&mut self, speed: f64, now: f64) {
        (self.anchor, self.speed) = (Some((now, self.seconds(now))), speed);
    }

    pub(super) fn hear(&mut self, pong: &Pong, at: f64) {
        let half_trip = (at - pong.sent_at) / 2.0 * self.speed;
        let heard = pong.ms as f64 / 1000.0 + half_trip;
        if (heard - self.seconds(at)).abs() > half_trip + TOLERANCE_S {
            self.anchor = Some((at, heard));
        }
    }

    /// The local time until `ms` more have passed on it. None while it stands still.
    pub(super) fn wait_for(&self, ms: u32) -> Option<f32> {
        (self.speed > 0.0).then(|| ms as f32 / 1000.0 / self.speed as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_jump_but_not_a_slow_pong() {
        let mut clock = MatchClock::default();
        clock.set_speed(1.0, 100.0);
        clock.hear(&Pong { sent_at: 100.0, tick: 0.0, ms: 60_000 }, 100.2);
        assert_eq!(clock.ms(101.1), 61_000);
        clock.hear(&Pong { sent_at: 102.0, tick: 0.0, ms: 62_000 }, 104.0);
        assert_eq!(clock.ms(104.1), 64_000);
        clock.set_speed(0.0, 104.1);
        assert_eq!((clock.ms(200.0), clock.wait_for(1000)), (64_000, None));
    }
}
