//! Whose the keys are: the game's, or those of the card that has just come up over it.

use egui::{Event, Key, Ui};

use crate::clock;
use crate::keys::{Action, Keys};

/// How long it takes to get one's fingers off the keys.
const MOMENT_S: f64 = 0.8;

#[derive(Default)]
pub(super) struct Hands {
    busy_until: f64,
    /// A key of the game has been down ever since.
    holding: bool,
}

impl Hands {
    /// Play has stopped, and the player may not have seen that yet.
    pub(super) fn interrupt(&mut self) {
        self.busy_until = clock::now() + MOMENT_S;
    }

    /// Whether keys are meant for the game: in play, and after it until they have rested for a moment, or until Tab.
    pub(super) fn are_busy(&mut self, ui: &Ui, keys: &Keys, in_play: bool) -> bool {
        let plays = |key: &Key| {
            keys.action_of(*key)
                .is_some_and(|it| !matches!(it, Action::Pause | Action::Restart | Action::Leave))
        };
        let (down, moved, tabbed) = ui.input(|input| {
            let moved =
                input.events.iter().any(|event| matches!(event, Event::Key { key, .. } if plays(key)));
            (input.keys_down.iter().any(plays), moved, input.key_pressed(Key::Tab))
        });
        let now = clock::now();
        if !in_play && (tabbed || !(self.holding || now < self.busy_until)) {
            *self = Self::default();
            return false;
        }
        self.holding = down;
        if moved {
            self.interrupt();
        }
        if !in_play && !down {
            ui.request_repaint_after_secs((self.busy_until - now) as f32);
        }
        true
    }
}
