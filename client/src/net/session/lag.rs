//! How slow the link is, leaving out the time that this client spends drawing.
//!
//! A page hears nothing while it draws, and between two long frames a browser hands over only some of what has come.
//! So pings are timed on a clock of their own, which stops a moment after each look at the socket.

const MOMENT_S: f64 = 0.05;
/// After this long the link is bad in any case, and is not worth extra frames.
const WATCH_FOR_S: f64 = 1.0;
const SMOOTHING: f64 = 0.3;

#[derive(Default)]
pub(super) struct Lag {
    looked_at: f64,
    /// What that clock read at the last look.
    listened_s: f64,
    timed: Option<Ping>,
    round_trip_s: Option<f64>,
}

#[derive(Clone, Copy)]
struct Ping {
    /// What its pong will carry.
    stamp: f64,
    listened_s: f64,
}

impl Lag {
    pub(super) fn looked(&mut self, now: f64) {
        (self.listened_s, self.looked_at) = (self.listened_by(now), now);
    }

    /// One ping is timed at a time.
    pub(super) fn pinged(&mut self, stamp: f64, now: f64) {
        let listened_s = self.listened_by(now);
        self.timed.get_or_insert(Ping { stamp, listened_s });
    }

    pub(super) fn answered(&mut self, stamp: f64, at: f64) {
        // JSON may have rounded the stamp.
        let Some(ping) = self.timed.take_if(|ping| stamp > ping.stamp - 0.001) else { return };
        let sample = self.waited_s(ping, at);
        self.round_trip_s = Some(self.round_trip_s.map_or(sample, |old| old + (sample - old) * SMOOTHING));
    }

    /// When a screen that is at rest should look again, to keep the clock running while a pong is owed.
    pub(super) fn next_look(&self) -> Option<f64> {
        (self.looked_at < self.timed?.stamp + WATCH_FOR_S).then_some(self.looked_at + MOMENT_S / 2.0)
    }

    /// The smoothed round trip, or how long a pong has been owed if that is longer.
    pub(super) fn seconds(&self, now: f64) -> Option<f64> {
        Some(self.round_trip_s?.max(self.timed.map_or(0.0, |ping| self.waited_s(ping, now))))
    }

    fn waited_s(&self, ping: Ping, now: f64) -> f64 {
        (self.listened_by(now) - ping.listened_s).max(0.0)
    }

    fn listened_by(&self, now: f64) -> f64 {
        self.listened_s + (now - self.looked_at).clamp(0.0, MOMENT_S)
    }
}
