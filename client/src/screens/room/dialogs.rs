//! What a room asks or tells in a dialog: the rules, whether to leave, and what to play next.

use egui::Ui;
use heroboard_shared::protocol::ClientMessage;

use super::visit::Visit;
use crate::arcade::Arcade;
use crate::catalog::Pick;
use crate::language::tr;
use crate::net::Link;
use crate::screens::{chooser, help};

use crate::widgets::{self, Button};

pub(super) enum Dialog {
    Help,
    Leave,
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
        Dialog::Leave => widgets::dialog(ui.ctx(), tr("Leave the match?", "要离开对局吗？"), |ui| {
            leave(ui, visit, link, arcade)
        }),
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
            }
            chosen
        }),
    };
    if done == Some(false) {
        visit.dialog = Some(dialog);
    }
}

fn leave(ui: &mut Ui, visit: &mut Visit, link: &mut Link, arcade: &mut Arcade) -> bool {
    widgets::paragraph(
        ui,
        match visit.room.mode {
            heroboard_shared::api::Mode::Coop => {
                tr("Your partner flies on without you.", "你的队友将独自继续。")
            }
            _ if visit.room.from_queue => {
                tr("It counts as a loss, and lowers your rating.", "这将判负，并降低你的积分。")
            }
            _ => tr("It counts as a loss.", "这将判负。"),
        },
    );
    let left = widgets::confirmed(&ui.add(Button::new(tr("Leave the room", "离开房间")).danger().wide()));
    let resigned = ui.add(Button::new(tr("Give up, but stay", "认输，留在房间")).wide()).clicked();
    if left {
        visit.leave(link, arcade);
    } else if resigned {
        link.request(&ClientMessage::Resign);
    }
    ui.add(Button::new(tr("Keep playing", "继续游戏")).wide()).clicked() || left || resigned
}
