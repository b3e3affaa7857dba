//! What the real-time games have in common: their clock, their controls, and how a client flies ahead.

use serde::{Deserialize, Serialize};

use crate::diff::{BadFrame, put, take};
use crate::wire::{Input, View};
use crate::{Seat, Tick};

pub const TICKS_PER_SECOND: Tick = 60;

/// The server sends a diff after this many ticks.
pub const TICKS_PER_FRAME: Tick = 3;

/// An input may be stamped at most this far ahead of the server's clock.
pub const MAX_LEAD_TICKS: Tick = 30;

/// Whatever can hurt is in the view at least this long before it does.
pub const WARNING_TICKS: Tick = 30;

/// A shooter's view, from which a client flies its own ship ahead of the server.
pub trait Flight: View {
    /// The part of a ship that its controls decide: where it is, and its cool-downs.
    type Craft: Clone + PartialEq + std::fmt::Debug + Send;

    /// None while the seat has no ship in the air.
    fn craft(&self, seat: Seat) -> Option<Self::Craft>;

    /// Runs `tick`, with the very function that the rules call. True if the ship fires.
    fn fly(&self, seat: Seat, craft: &mut Self::Craft, controls: Controls, tick: Tick) -> bool;

    /// The craft's centre, in the pixels of its field.
    fn centre(craft: &Self::Craft) -> [f32; 2];

    /// Whether something harmful in this view meets a craft that flies `from` → `to` on `tick`, which may be well
    /// after the view's own. It takes no notice of shields or safe spells.
    fn collides(&self, seat: Seat, from: &Self::Craft, to: &Self::Craft, tick: Tick) -> bool;

    /// Whether a collision has cost the seat a life since `before`. Other ways to lose one do not count.
    fn was_hit(&self, before: &Self, seat: Seat) -> bool;
}

/// The keys that a player holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "JsonControls", into = "JsonControls")]
pub struct Controls {
    dx: i8,
    dy: i8,
    pub fire: bool,
    pub bomb: bool,
}

impl Controls {
    /// Full speed along one axis.
    pub const FULL: i32 = 16;

    /// `dx` and `dy` are sixteenths, right and down. The direction is capped at length 1.
    pub fn new(dx: i32, dy: i32, fire: bool) -> Self {
        let [mut dx, mut dy] = [dx, dy].map(|part| part.clamp(-Self::FULL, Self::FULL));
        let squared = dx * dx + dy * dy;
        if squared > Self::FULL * Self::FULL {
            // The length is rounded up and the parts toward zero, so capping twice changes nothing.
            let length_256ths = (squared << 16).isqrt() + 1;
            [dx, dy] = [dx, dy].map(|part| part * Self::FULL * 256 / length_256ths);
        }
        Self { dx: dx as i8, dy: dy as i8, fire, bomb: false }
    }

    /// From a direction whose parts run from −1 to 1.
    pub fn from_stick(dx: f64, dy: f64, fire: bool) -> Self {
        let [dx, dy] = [dx, dy].map(|part| (part * f64::from(Self::FULL)).round() as i32);
        Self::new(dx, dy, fire)
    }

    pub fn with_bomb(self, bomb: bool) -> Self {
        Self { bomb, ..self }
    }

    pub fn dx(self) -> i32 {
        self.dx.into()
    }

    pub fn dy(self) -> i32 {
        self.dy.into()
    }
}

impl Input for Controls {
    fn write_binary(&self, out: &mut Vec<u8>) {
        put(&(self.dx, self.dy, self.fire, self.bomb), out);
    }

    fn from_binary(mut bytes: &[u8]) -> Result<Self, BadFrame> {
        let (dx, dy, fire, bomb): (i8, i8, bool, bool) = take(&mut bytes)?;
        Ok(Self::new(dx.into(), dy.into(), fire).with_bomb(bomb))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with dx, dy and fire")]
struct JsonControls {
    dx: f64,
    dy: f64,
    fire: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    bomb: bool,
}

impl From<JsonControls> for Controls {
    fn from(JsonControls { dx, dy, fire, bomb }: JsonControls) -> Self {
        Self::from_stick(dx, dy, fire).with_bomb(bomb)
    }
}

impl From<Controls> for JsonControls {
    fn from(Controls { dx, dy, fire, bomb }: Controls) -> Self {
        let [dx, dy] = [dx, dy].map(|part| f64::from(part) / f64::from(Controls::FULL));
        Self { dx, dy, fire, bomb }
    }
}

/// A seat's keys from tick to tick. A press shorter than a tick still counts, once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Held {
    latest: Controls,
    /// What has gone down since the last tick.
    pressed: Controls,
}

impl Held {
    pub fn set(&mut self, controls: Controls) {
        let (old, pressed) = (self.latest, &mut self.pressed);
        if (controls.dx, controls.dy) != (0, 0) && (controls.dx, controls.dy) != (old.dx, old.dy) {
            (pressed.dx, pressed.dy) = (controls.dx, controls.dy);
        }
        pressed.fire |= controls.fire && !old.fire;
        pressed.bomb |= controls.bomb && !old.bomb;
        self.latest = controls;
    }

    /// The controls for the tick that is being run.
    pub fn take(&mut self) -> Controls {
        let (latest, pressed) = (self.latest, std::mem::take(&mut self.pressed));
        let Controls { dx, dy, .. } = if (latest.dx, latest.dy) == (0, 0) { pressed } else { latest };
        Controls { dx, dy, fire: latest.fire || pressed.fire, bomb: latest.bomb || pressed.bomb }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn no_direction_is_longer_than_one_and_capping_twice_changes_nothing() {
        for (dx, dy) in (-20..=20).flat_map(|dx| (-20..=20).map(move |dy| (dx, dy))) {
            let controls = Controls::new(dx, dy, false);
            assert!(controls.dx().pow(2) + controls.dy().pow(2) <= 256);
            assert_eq!(serde_json::from_value::<Controls>(json!(controls)).unwrap(), controls);
        }
    }

    #[test]
    fn json_directions_are_rounded_to_sixteenths() {
        let read = |dx: f64, dy: f64| {
            let controls: Controls =
                serde_json::from_value(json!({"dx": dx, "dy": dy, "fire": false})).unwrap();
            (controls.dx(), controls.dy())
        };
        assert_eq!(read(1.0, 0.0), (16, 0));
        assert_eq!(read(-1.0, 1.0), (-11, 11));
        assert_eq!(read(0.52, 0.01), (8, 0));
        assert_eq!(read(1e300, 0.0), (16, 0));
    }

    #[test]
    fn a_press_shorter_than_a_tick_counts_once() {
        let mut held = Held::default();
        held.set(Controls::new(16, 0, true));
        held.set(Controls::default());
        assert_eq!(held.take(), Controls::new(16, 0, true));
        assert_eq!(held.take(), Controls::default());
    }

    #[test]
    fn keys_are_held_until_the_next_input() {
        let mut held = Held::default();
        held.set(Controls::new(0, -16, true));
        assert_eq!([held.take(), held.take()], [Controls::new(0, -16, true); 2]);
        held.set(Controls::default());
        assert_eq!(held.take(), Controls::default());
    }
}
