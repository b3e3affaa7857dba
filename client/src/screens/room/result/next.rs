//! What a player can do after a match: sign a record, and go on. This part of the result is always in view.

use egui::Ui;
use heroboard_shared::protocol::ClientMessage;

use super::Verdict;
use crate::arcade::Arcade;
use crate::language::tr;
use crate::net::Link;
use crate::screens::board::HeroBoard;
use crate::screens::room::RoomScreen;
use crate::screens::room::dialogs::Dialog;
use crate::screens::room::visit::Visit;
use crate::widgets::{self, Button};
use crate::{trf, words};

enum Elsewhere {
    OtherGame,
    HeroBoard,
    Replay,
}

pub(super) fn show(
    ui: &mut Ui,
    verdict: &mut Verdict,
    visit: &mut Visit,
    link: &mut Link,
    arcade: &mut Arcade,
) {
    if let Some(signature) = verdict.signature.as_mut().filter(|_| arcade.player.generated_name) {
        widgets::caption(ui, tr("Hero, sign the board with your name:", "英雄，请留下你的大名："));
        signature.show(ui, arcade, tr("Sign", "签名"));
    }
    if let Some(change) = change(verdict, visit) {
        widgets::caption(ui, &change);
    }

    let deserted = visit.has_free_seat();
    let waiting = !deserted && visit.me().is_some_and(|me| me.ready);
    let label = match visit.others().any(|(_, seat)| seat.ready) {
        _ if deserted => tr("Invite somebody else", "邀请其他人"),
        _ if visit.is_alone() => tr("Play again", "再来一局"),
        _ if waiting => tr("Waiting for the other player", "等待对方准备"),
        _ if !verdict.offers_rematch(&visit.room) => tr("Ready", "准备"),
        true => tr("Accept the rematch", "接受再战"),
        false => tr("Rematch", "再战一局"),
    };
    let again = Button::new(label).wide().height(50.0);
    if widgets::confirmed(&ui.add_enabled(!waiting, if waiting { again } else { again.primary() })) {
        if deserted { verdict.open = false } else { link.request(&ClientMessage::Ready) }
    }

    let buttons = [
        (Elsewhere::OtherGame, tr("Other game", "换个游戏")),
        (Elsewhere::HeroBoard, tr("Hero board", "英雄榜")),
        (Elsewhere::Replay, tr("Replay", "看回放")),
    ];
    let result = &verdict.result;
    match widgets::menu(
        ui,
        true,
        buttons.map(|(place, label)| (place, Button::new(label).height(42.0))).into(),
    ) {
        Some(Elsewhere::OtherGame) => visit.dialog = Some(Dialog::next(visit, arcade)),
        Some(Elsewhere::HeroBoard) => {
            HeroBoard::open(arcade, Some(&arcade.catalog.pick(verdict.game, result.mode, &result.level)));
        }
        Some(Elsewhere::Replay) => arcade.open(RoomScreen::replay(&arcade.api, result.match_id.clone())),
        None => {}
    }
}

/// Why there can be no rematch, if there cannot.
fn change(verdict: &Verdict, visit: &Visit) -> Option<String> {
    let replaced = visit.others().find_map(|(seat, now)| {
        let then = &verdict.result.seats.get(seat.index())?.player;
        match &now.player {
            None => Some(trf!("{} has gone.", "{} 已离开。", then.name)),
            Some(now) => (now.id != then.id).then(|| trf!("{} has joined.", "{} 已加入。", now.name)),
        }
    });
    let next = || trf!("Next: {}", "下一局：{}", words::room_title(&visit.room));
    replaced.or_else(|| (!verdict.is_of(&visit.room)).then(next))
}
