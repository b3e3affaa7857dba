//! Whoever is at a client's keys.

use heroboard_engine::{RemoteBot, Rng, Setup};
use heroboard_shared::api::Strength;
use heroboard_shared::protocol::Encoding;
use heroboard_shared::shooter::{Controls, MAX_LEAD_TICKS};
use heroboard_shared::wire::{Frame, Input, Update, split_input};
use heroboard_shared::{Seat, Tick};

/// A way to play.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// Changes keys at random about four times a second, and so flies into things. Fires this share of the time.
    Weaving { fire_percent: u32 },
    /// The built-in `hard` bot, which lasts into the busy part of a match.
    Bot,
    /// From side to side with the trigger held, as fast as an honest client can.
    Sweeping,
    /// The same sweep from a client that writes its own inputs.
    Cheating(Cheat),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Cheat {
    /// Lets go and presses again five times a frame.
    Flood,
    /// Presses afresh on every frame, stamped for every tick that the server accepts and beyond.
    StampAhead,
    /// Presses afresh on every frame, stamped for ticks that are long past.
    StampBehind,
}

pub(crate) struct Hands {
    style: Style,
    rng: Rng,
    pilot: Option<Box<dyn RemoteBot>>,
    held: Controls,
    next_change: f64,
}

impl Hands {
    pub(crate) fn new(style: Style, setup: &Setup, seat: Seat, seed: u64, rng: Rng) -> Self {
        let pilot = (style == Style::Bot).then(|| setup.remote_bot(seat, Strength::Hard, seed.into()));
        Self { style, rng, pilot, held: Controls::default(), next_change: 0.0 }
    }

    pub(crate) fn see(&mut self, update: &Update) {
        if let Some(pilot) = &mut self.pilot {
            pilot.see(update).expect("the room's frames can be read");
        }
    }

    /// The keys that are down at `now`, with `tick` on screen.
    pub(crate) fn keys(&mut self, now: f64, tick: Tick) -> Controls {
        match self.style {
            Style::Sweeping => self.held = sweep(now),
            Style::Weaving { fire_percent } if now >= self.next_change => {
                self.next_change = now + f64::from(self.rng.range(60..=440)) / 1000.0;
                let [dx, dy] = [(); 2].map(|()| self.rng.range(-1..=1) * Controls::FULL);
                self.held = Controls::new(dx, dy, self.rng.chance(fire_percent));
            }
            Style::Bot if now >= self.next_change => {
                self.next_change = (self.next_change + 0.05).max(now);
                if let Some(Frame::Binary(frame)) =
                    self.pilot.as_mut().and_then(|bot| bot.act(tick, Encoding::Binary, 0))
                {
                    let controls = split_input(&frame).and_then(|(_, _, input)| Controls::from_binary(input));
                    self.held = controls.expect("a bot's inputs can be read");
                }
            }
            _ => {}
        }
        self.held
    }

    /// What a cheat sends in one frame, past the client's own limits.
    pub(crate) fn forge(&mut self, now: f64, tick: Tick) -> Vec<(Tick, Controls)> {
        let Style::Cheating(cheat) = self.style else { return Vec::new() };
        let (presses, stamp) = match cheat {
            Cheat::Flood => (5, tick),
            Cheat::StampAhead => (1, tick + self.rng.below(2 * MAX_LEAD_TICKS)),
            Cheat::StampBehind => (1, self.rng.below(tick / 2)),
        };
        [(stamp, Controls::default()), (stamp, sweep(now))].repeat(presses)
    }
}

fn sweep(now: f64) -> Controls {
    Controls::new(if now % 4.0 < 2.0 { Controls::FULL } else { -Controls::FULL }, 0, true)
}
