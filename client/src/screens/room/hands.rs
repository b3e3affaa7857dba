//! Whose the keys are: the game's, or those of the card that has just come up over it.

use egui::{Event, Key, Ui};

use crate::keys::{Action, Keys};
use crate::{clock, pads};

/// How long it takes to get one's fingers off the keys.
const MOMENT_S: f64 = 0.8;

#[derive(Default)]
pub(super) struct Hands {
    busy_until: f64,
    /// A key of the game has been down ever since.
    holding: bool,
}

fn is_play(action: Action) -> bool {
    !matches!(action, Action::Pause | Action::Restart | Action::Leave)
}

impl Hands {
    /// Play has stopped, and the player may not have seen that yet.
    pub(super) fn interrupt(&mut self) {
        self.busy_until = clock::now() + MOMENT_S;
    }

    /// Whether keys are meant for the game: in play, and after it until they have rested for a moment, or until Tab.
    pub(super) fn are_busy(&mut self, ui: &Ui, keys: &[Keys], in_play: bool) -> bool {
        let plays = |key: &Key| keys.iter().filter_map(|keys| keys.action_of(*key)).any(is_play);
        let pads = pads::frame(ui.ctx());
        let (down, moved, tabbed) = ui.input(|input| {
            let moved =
                input.events.iter().any(|event| matches!(event, Event::Key { key, .. } if plays(key)));
            (input.keys_down.iter().any(plays), moved, input.key_pressed(Key::Tab))
        });
        // A stick only moves the focus, which does no harm.
        let triggers = [Action::Fire, Action::Bomb];
        let down = down || pads.present().iter().any(|pad| triggers.iter().any(|action| pad.holds(*action)));
        let is_pressed = pads.presses.iter().any(|(action, _)| triggers.contains(action));
        let moved = moved || is_pressed || (self.holding && !down);
        let now = clock::now();
        if !in_play && (tabbed || !(self.holding || now < self.busy_until)) {
            *self = Self::default();
            return false;
        }
        self.holding = down;
        if moved {
            self.interrupt();
        }
        if !in_play && plays(&Key::Enter) {
            // It is somebody's trigger, and must not press the card's main button.
            ui.input_mut(|input| input.events.retain(|it| !matches!(it, Event::Key { key: Key::Enter, .. })));
        }
        if !in_play && !down {
            ui.request_repaint_after_secs((self.busy_until - now) as f32);
        }
        true
    }
}
