//! Reads the keys event by event, so that a tap within one frame counts.

use egui::{Event, InputState, Key};
use heroboard_shared::shooter::Controls;

use crate::keys::{Action, Keys};

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    /// In the order in which they went down.
    down: Vec<Key>,
}

impl Keyboard {
    /// Each state that the keys have been in during this frame, ending with the present one. `sign` is the viewport's.
    pub(super) fn read(&mut self, input: &InputState, keys: &Keys, sign: f32) -> Vec<Controls> {
        let mut states = Vec::new();
        for event in &input.events {
            if let Event::Key { key, pressed, .. } = event
                && self.down.contains(key) != *pressed
            {
                self.down.retain(|other| other != key);
                self.down.extend(pressed.then_some(*key));
                states.push(self.controls(keys, sign));
            }
        }
        // Some changes have no event: losing focus, and a key that was down before this screen listened.
        self.down.retain(|key| input.key_down(*key));
        for key in Action::ALL.into_iter().flat_map(|action| keys.of(action)).flatten() {
            if input.key_down(key) && !self.down.contains(&key) {
                self.down.push(key);
            }
        }
        states.push(self.controls(keys, sign));
        states
    }

    /// Of two opposite keys the later wins, so that a quick turn has no dead moment.
    fn controls(&self, keys: &Keys, sign: f32) -> Controls {
        let (mut dx, mut dy, mut fire, mut bomb) = (0.0, 0.0, false, false);
        for action in self.down.iter().filter_map(|key| keys.action_of(*key)) {
            match action {
                Action::Left => dx = -sign,
                Action::Right => dx = sign,
                Action::Up => dy = -sign,
                Action::Down => dy = sign,
                Action::Fire => fire = true,
                Action::Bomb => bomb = true,
                _ => {}
            }
        }
        Controls::from_stick(dx.into(), dy.into(), fire).with_bomb(bomb)
    }
}
