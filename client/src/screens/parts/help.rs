//! How to play a game, with the keys that are bound.

use egui::{Ui, vec2};

use crate::game::{Game, Pace};
use crate::keys::{Action, Keys};
use crate::{theme, trf, widgets};

pub(crate) fn how_to_play(ui: &mut Ui, game: &Game, keys: &Keys) {
    for text in game.how_to_play {
        let names = [("{fire}", Action::Fire), ("{bomb}", Action::Bomb), ("{restart}", Action::Restart)];
        let text = names
            .iter()
            .fold(text.get().to_owned(), |text, &(name, action)| text.replace(name, keys.name(action)));
        ui.horizontal_top(|ui| {
            let (_, bullet) = ui.allocate_space(vec2(8.0, 20.0));
            ui.painter().circle_filled(bullet.center(), 3.5, game.accent);
            ui.vertical(|ui| widgets::paragraph(ui, &text));
        });
    }
    let [pause, restart, leave] =
        [Action::Pause, Action::Restart, Action::Leave].map(|action| keys.name(action));
    let mut line = trf!(
        "{restart} new solo game · {leave} leave · F11 full screen",
        "{restart} 重新开始 · {leave} 离开 · F11 全屏"
    );
    if game.pace == Pace::Shooter {
        line.insert_str(0, &trf!("{pause} pause · ", "{pause} 暂停 · "));
    }
    if !theme::is_narrow(ui.ctx()) {
        widgets::caption(ui, &line);
    }
}
