//! How to play a game, with the keys that are bound.

use egui::{Ui, vec2};

use crate::game::{Game, Pace};
use crate::keys::{Action, Keys};
use crate::language::tr;
use crate::{theme, widgets};

pub(crate) fn how_to_play(ui: &mut Ui, game: &Game, keys: &Keys) {
    for text in (game.how_to_play)(keys) {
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
