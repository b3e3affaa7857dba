//! One of those who fly at this device: their keys, their gamepad, and their end of the match.

use egui::InputState;
use heroboard_shared::shooter::{Controls, Flight};

use super::Steering;
use super::keyboard::Keyboard;
use super::net::Predictor;
use crate::keys::{Action, Keys};
use crate::pads::{Pad, PadFrame};

#[derive(Default)]
pub(super) struct Pilot<V: Flight> {
    pub predictor: Predictor<V>,
    keyboard: Keyboard,
}

/// Whose each gamepad is, when two fly. It stays theirs while it is plugged in.
#[derive(Default)]
pub(super) struct PadOwners([Option<usize>; 2]);

impl PadOwners {
    /// A single one goes to the second player, since the first sits at the keyboard.
    pub(super) fn review(&mut self, pads: &[Pad]) -> [Option<usize>; 2] {
        self.0 = self.0.map(|owned| owned.filter(|id| pads.iter().any(|pad| pad.id == *id)));
        let mut free =
            Vec::from_iter(pads.iter().map(|pad| pad.id).filter(|id| !self.0.contains(&Some(*id))));
        free.truncate(self.0.iter().filter(|owned| owned.is_none()).count());
        for owned in self.0.iter_mut().rev() {
            *owned = owned.or_else(|| free.pop());
        }
        self.0
    }
}

impl<V: Flight> Pilot<V> {
    /// Each state that their hands have been in during this frame. `sign` is the viewport's.
    pub(super) fn read(
        &mut self,
        (input, keys): (&InputState, &Keys),
        (pads, is_theirs): (&PadFrame, impl Fn(&Pad) -> bool),
        (steering, sign): (Steering, f32),
    ) -> Vec<Controls> {
        let of_pads = |pads: &[Pad]| {
            let each = pads.iter().filter(|pad| is_theirs(pad)).map(|pad| controls_of(pad, steering, sign));
            each.fold(Controls::default(), together)
        };
        let of_keys = self.keyboard.read(input, keys, sign);
        let (keys_now, pads_now) = (of_keys.last().copied().unwrap_or_default(), of_pads(pads.present()));
        let earlier = pads.states.iter().rev().skip(1).rev().map(|state| together(keys_now, of_pads(state)));
        earlier.chain(of_keys.into_iter().map(|keys| together(keys, pads_now))).collect()
    }
}

/// The first steers, if it does at all.
pub(super) fn together(first: Controls, second: Controls) -> Controls {
    let steer = if steers(first) { first } else { second };
    Controls::new(steer.dx(), steer.dy(), first.fire || second.fire).with_bomb(first.bomb || second.bomb)
}

pub(super) fn steers(controls: Controls) -> bool {
    (controls.dx(), controls.dy()) != (0, 0)
}

fn controls_of(pad: &Pad, steering: Steering, sign: f32) -> Controls {
    let whole = |back, forth| f32::from(pad.leans(forth)) - f32::from(pad.leans(back));
    let push = match steering {
        Steering::Free { .. } => pad.push.into(),
        Steering::Cells { .. } => [whole(Action::Left, Action::Right), whole(Action::Up, Action::Down)],
    };
    let [dx, dy] = push.map(|part| f64::from(part * sign));
    Controls::from_stick(dx, dy, pad.holds(Action::Fire)).with_bomb(pad.holds(Action::Bomb))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_never_changes_hands_while_it_is_plugged_in() {
        let review = |owners: &mut PadOwners, ids: &[usize]| {
            owners.review(&Vec::from_iter(ids.iter().map(|id| Pad::new(*id, [0.0; 2], 0))))
        };
        let owners = &mut PadOwners::default();
        assert_eq!(review(owners, &[0, 1, 2]), [Some(0), Some(1)]);
        assert_eq!(review(owners, &[0]), [Some(0), None]);
        assert_eq!(review(owners, &[0, 5]), [Some(0), Some(5)]);
        let owners = &mut PadOwners::default();
        assert_eq!(review(owners, &[0]), [None, Some(0)]);
        assert_eq!(review(owners, &[0, 1]), [Some(1), Some(0)]);
    }
}
