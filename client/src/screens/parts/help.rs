//! How to play a game, with the keys that are bound.

use egui::{Ui, vec2};

use crate::game::{Game, Pace};
use crate::keys::{Action, Keys};
use crate::language::tr;
use crate::{theme, widgets};

pub(crate) fn how_to_play(ui: &mut Ui, game: &Game, keys: &Keys) {
    list(ui, game, (game.how_to_play)(keys), keys);
}

/// Each player's keys take the place of a shooter's first paragraph, which is on its controls.
pub(crate) fn how_to_play_as_pair(ui: &mut Ui, game: &Game) {
    let [first, _] = Keys::of_pair();
    let own =
        pair_keys().into_iter().zip(1..).map(|(keys, number): (_, u8)| tr!("pair-keys-of", number, keys));
    list(ui, game, own.chain((game.how_to_play)(&first).into_iter().skip(1)).collect(), &first);
}

/// A line for each of two at one keyboard.
pub(crate) fn pair_keys() -> [String; 2] {
    let [first, second] = Keys::of_pair();
    [(first.steering(), &first), (tr!("pair-arrows").to_owned(), &second)].map(|(steer, keys)| {
        tr!("pair-keys", steer, fire = keys.name(Action::Fire), bomb = keys.name(Action::Bomb))
    })
}

fn list(ui: &mut Ui, game: &Game, texts: Vec<String>, keys: &Keys) {
    for text in texts {
        ui.horizontal_top(|ui| {
            let (_, bullet) = ui.allocate_space(vec2(8.0, 20.0));
            ui.painter().circle_filled(bullet.center(), 3.5, game.accent);
            ui.vertical(|ui| widgets::paragraph(ui, &text));
        });
    }
    let [pause, restart, leave] =
        [Action::Pause, Action::Restart, Action::Leave].map(|action| keys.name(action));
    let line = match game.pace {
        Pace::Shooter => tr!("help-shooter-keys", pause, restart, leave),
        Pace::Puzzle => tr!("help-puzzle-keys", restart, leave),
    };
    if !theme::is_narrow(ui.ctx()) {
        widgets::caption(ui, &line);
    }
}
