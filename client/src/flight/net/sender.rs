//! Turns changes of the keys into inputs, each stamped for a tick of its own, at a bounded rate.

use std::collections::VecDeque;

use heroboard_shared::Tick;
use heroboard_shared::shooter::Controls;

/// With [`BURST`], fewer than 60 in any second.
const PER_SECOND: f64 = 50.0;
const BURST: f64 = 8.0;

/// More changes than fingers make in one frame.
const MAX_WAITING: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Sender {
    waiting: VecDeque<Controls>,
    sent: Controls,
    stamped: Tick,
    /// When the inputs so far would have been sent at the steady rate.
    paid_until: f64,
}

impl Sender {
    pub(super) fn hold(&mut self, controls: Controls) {
        if controls == self.latest() {
            return;
        }
        // A state that is only a step on the way to this one need not be sent. A tap must be.
        if let Some(last) = self.waiting.pop_back() {
            let [before, between, after] = [self.latest(), last, controls].map(keys);
            let is_tap = (0..4).any(|key| between[key] != before[key] && between[key] != after[key]);
            if is_tap && self.waiting.len() + 2 <= MAX_WAITING {
                self.waiting.push_back(last);
            }
        }
        self.waiting.push_back(controls);
    }

    /// Says again what is held, since the server may not know.
    pub(super) fn repeat(&mut self) {
        if self.waiting.is_empty() {
            self.waiting.push_back(self.sent);
        }
    }

    /// Keeps only what is held now, and says it again.
    pub(super) fn restart(&mut self) {
        self.waiting = [self.latest()].into();
        (self.sent, self.stamped) = (Controls::default(), 0);
    }

    /// The next input that may go. A press joins the tick `under_way`, so that the very next frame shows it. A
    /// release does so only if no frame has drawn a part of that tick, or the ship would twitch back.
    pub(super) fn next(
        &mut self,
        now: f64,
        under_way: Tick,
        already_drawn: bool,
    ) -> Option<(Tick, Controls)> {
        let controls = *self.waiting.front()?;
        let presses =
            keys(controls).into_iter().zip(keys(self.sent)).any(|(new, old)| new != 0 && new != old);
        let paid_until = self.paid_until.max(now) + 1.0 / PER_SECOND;
        if self.stamped == under_way + 1 || paid_until > now + BURST / PER_SECOND {
            return None;
        }
        let wait = self.stamped == under_way || (already_drawn && !presses);
        self.waiting.pop_front();
        (self.sent, self.stamped, self.paid_until) = (controls, under_way + Tick::from(wait), paid_until);
        Some((self.stamped, controls))
    }

    fn latest(&self) -> Controls {
        self.waiting.back().copied().unwrap_or(self.sent)
    }
}

/// What is pressed, however hard.
fn keys(controls: Controls) -> [i32; 4] {
    [controls.dx().signum(), controls.dy().signum(), controls.fire.into(), controls.bomb.into()]
}
