//! The waiting room: who is here, who is ready, and the invite.

use egui::{Align2, Rect, RichText, Ui, UiBuilder, vec2};
use heroboard_shared::api::SeatInfo;
use heroboard_shared::protocol::{ClientMessage, Kick};
use heroboard_shared::{Seat, build};

use super::dialogs::Dialog;
use super::visit::Visit;
use crate::arcade::Arcade;
use crate::language::tr;
use crate::net::Link;
use crate::screens::{help, page};
use crate::widgets::{self, Button, Icon};
use crate::{Address, platform, theme, trf};

pub(super) fn show(ui: &mut Ui, rect: Rect, visit: &mut Visit, link: &mut Link, arcade: &mut Arcade) {
    let (has_free_seat, small) = (visit.has_free_seat(), theme::is_phone(ui.ctx()));
    // On a phone, what there is to do comes first. A friend's arrival brings the column back to its top.
    let invite_leads = has_free_seat && theme::is_narrow(ui.ctx());
    let ui = &mut ui.new_child(UiBuilder::new().id_salt(("lobby", invite_leads)));
    widgets::column(ui, rect, 960.0, |ui| {
        ui.add_space(if small { 0.0 } else { ((rect.height() - 560.0) * 0.35).max(10.0) });
        page::two_columns(ui, 0.5, |ui, first| {
            widgets::card(ui, |ui| match (first != invite_leads, has_free_seat) {
                (true, _) => players(ui, visit, link, arcade),
                (false, true) => invite(ui, visit, arcade),
                (false, false) => {
                    widgets::section(ui, tr("How to play", "玩法"));
                    help::how_to_play(ui, visit.game, &arcade.settings.keys);
                }
            });
        });
    });
}

fn players(ui: &mut Ui, visit: &mut Visit, link: &mut Link, arcade: &Arcade) {
    if !theme::is_narrow(ui.ctx()) {
        widgets::poster(ui, visit.game);
    }
    for (seat, info) in Seat::all(visit.room.seats.len()).zip(&visit.room.seats) {
        seat_row(ui, visit, link, seat, info);
    }
    ui.add_space(4.0);
    let Some(ready) = visit.me().map(|me| me.ready) else {
        widgets::caption(
            ui,
            tr("You are watching. It starts when the players are ready.", "你正在观战。玩家准备好后即开始。"),
        );
        return upgrade_note(ui, visit);
    };
    if let Some(ms) = visit.room.phase_ends_in_ms.filter(|_| visit.room.from_queue) {
        let left = visit.seconds_left(ui, ms);
        widgets::heading(
            ui,
            &trf!("Match found! Get ready within {left} s", "匹配成功！请在 {left} 秒内准备"),
            17.0,
            theme::GOLD,
        );
    }
    let label =
        if ready { tr("Waiting for the other player", "等待对方准备") } else { tr("Ready", "准备") };
    let button = Button::new(label).icon(if ready { Icon::Clock } else { Icon::Check }).wide().height(50.0);
    if widgets::confirmed(&ui.add_enabled(!ready, if ready { button } else { button.primary() })) {
        link.request(&ClientMessage::Ready);
    }
    if !visit.room.from_queue
        && ui.add(Button::new(tr("Other game", "换个游戏")).icon(Icon::Grid).wide()).clicked()
    {
        visit.dialog = Some(Dialog::next(visit, arcade));
    }
    upgrade_note(ui, visit);
}

pub(super) fn seat_row(ui: &mut Ui, visit: &Visit, link: &mut Link, seat: Seat, info: &SeatInfo) {
    let mut row = page::Row::begin(ui, false);
    let centre = row.lead(42.0).center();
    let Some(player) = &info.player else {
        widgets::avatar(ui.painter(), centre, 18.0, "", theme::OUTLINE);
        return row.finish_named(
            ui,
            tr("Free seat", "空位"),
            tr("Waiting for a friend to join", "等待好友加入"),
        );
    };
    widgets::avatar(ui.painter(), centre, 18.0, &player.name, theme::seat_color(seat));
    let state = match (info.connected, info.ready) {
        (false, _) => tr("Away", "已离线"),
        (true, true) => tr("Ready to play", "已准备"),
        (true, false) => tr("Not ready yet", "未准备"),
    };
    if info.ready {
        let tick =
            Align2::RIGHT_CENTER.anchor_size(row.rect.right_center() - vec2(6.0, 0.0), vec2(24.0, 24.0));
        Icon::Check.paint(ui.painter(), tick, theme::GREEN);
        row.rect.max.x = tick.left();
    }
    let can_kick = !info.connected && visit.seat.is_some() && !visit.room.from_queue;
    if can_kick && row.button(ui, Button::new(tr("Free the seat", "腾出座位")), 116.0).clicked() {
        link.request(&ClientMessage::Kick(build!(Kick { seat })));
    }
    let mine = visit.seat == Some(seat);
    row.finish_named(
        ui,
        &player.name,
        &if mine { trf!("You · {state}", "你 · {state}") } else { state.to_owned() },
    );
}

fn invite(ui: &mut Ui, visit: &Visit, arcade: &mut Arcade) {
    let (code, url) = (visit.room.code.as_str(), &visit.room.invite_url);
    ui.vertical_centered(|ui| {
        widgets::section(ui, tr("Invite a friend", "邀请好友"));
        ui.label(RichText::new(code).font(theme::heavy(42.0)).color(theme::GOLD).extra_letter_spacing(5.0));
        let copy = |text, label| (text, Button::new(label).icon(Icon::Copy));
        let buttons =
            vec![copy(&**url, tr("Copy link", "复制链接")), copy(code, tr("Copy code", "复制房间号"))];
        if let Some(text) = widgets::menu(ui, true, buttons) {
            arcade.copy(text);
        }
        widgets::qr_code(ui, url, if theme::is_phone(ui.ctx()) { 160.0 } else { 200.0 });
        widgets::caption(ui, url);
    });
    if let Some(port) = url.parse::<Address>().ok().filter(Address::is_loopback).map(|address| address.port())
    {
        let advice = trf!(
            "This link works only on this computer. For friends on your network, start the server with --listen 0.0.0.0:{port}, and open it by this computer's network address.",
            "此链接只能在本机打开。要邀请同一网络里的好友，请用 --listen 0.0.0.0:{port} 启动服务器，再通过本机的局域网地址访问。"
        );
        ui.label(RichText::new(advice).font(theme::body(14.0)).color(theme::ORANGE));
    }
}

/// An older client plays on in JSON, so this waits until the match is over.
pub(super) fn upgrade_note(ui: &mut Ui, visit: &Visit) {
    if !visit.outdated {
        return;
    }
    widgets::caption(
        ui,
        tr(
            "The server runs another version than this client. You can play on.",
            "服务器与此客户端的版本不同，仍可继续游戏。",
        ),
    );
    if platform::IS_BROWSER
        && ui.add(Button::new(tr("Reload to upgrade", "重新加载以升级")).icon(Icon::Restart).wide()).clicked()
    {
        platform::reload();
    }
}
