//! What a room asks or tells in a dialog: the rules, whether to end the match, and what to play next.

use egui::Ui;
use heroboard_shared::protocol::ClientMessage;

use super::question::Question;
use super::visit::Visit;
use crate::arcade::Arcade;
use crate::catalog::Pick;
use crate::language::tr;
use crate::net::Link;
use crate::screens::{chooser, help};
use crate::widgets::{self, Button};

pub(super) enum Dialog {
    Help,
    Question(Question),
    Next(Pick),
}

impl Dialog {
    pub(super) fn next(visit: &Visit, arcade: &Arcade) -> Self {
        Self::Next(arcade.catalog.pick(visit.game, visit.room.mode, &visit.room.level))
    }
}

pub(super) fn show(ui: &Ui, visit: &mut Visit, link: &mut Link, arcade: &mut Arcade) {
    let Some(mut dialog) = visit.dialog.take() else { return };
    let done = match &mut dialog {
        Dialog::Help => widgets::dialog(ui.ctx(), tr("How to play", "玩法"), |ui| {
            help::how_to_play(ui, visit.game, &arcade.settings.keys);
            widgets::confirmed(&ui.add(Button::new(tr("Got it", "知道了")).primary().wide()))
        }),
        Dialog::Question(question) => Some(question.show(ui, visit, link, arcade)),
        Dialog::Next(pick) => widgets::dialog(ui.ctx(), tr("What next?", "接下来玩什么？"), |ui| {
            widgets::poster(ui, pick.game);
            let seats = Some(visit.room.seats.len());
            chooser::game(ui, &arcade.catalog, pick, seats);
            if seats > Some(1) {
                chooser::mode(ui, &arcade.catalog, pick, seats);
            }
            chooser::level(ui, &arcade.catalog, pick, false);
            ui.add_space(4.0);
            let chosen =
                widgets::confirmed(&ui.add(Button::new(tr("Play this", "就玩这个")).primary().wide()));
            if chosen {
                link.request(&ClientMessage::Next(pick.choice()));
                link.request(&ClientMessage::Ready);
                visit.verdict.iter_mut().for_each(|verdict| verdict.open = false);
            }
            chosen
        }),
    };
    if done == Some(false) && !arcade.went_back {
        visit.dialog = Some(dialog);
    }
}
