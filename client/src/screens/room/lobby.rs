//! The waiting room: who is here, who is ready, and the invite.

use egui::{Align2, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};
use heroboard_shared::api::SeatInfo;
use heroboard_shared::protocol::{ClientMessage, Kick};
use heroboard_shared::{Seat, construct};

use super::state::RoomState;
use crate::address::Address;
use crate::language::tr;
use crate::net::RoomConnection;
use crate::screens::parts::{artwork, help, page};
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{platform, theme, trf};

pub(super) fn show(
    ui: &mut Ui,
    rect: Rect,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    let (can_invite, small) = (state.can_invite(), theme::is_phone(ui.ctx()));
    // On a phone, what there is to do comes first. A friend's arrival brings the column back to its top.
    let invite_leads = can_invite && theme::is_narrow(ui.ctx());
    let ui = &mut ui.new_child(UiBuilder::new().id_salt(("lobby", invite_leads)));
    widgets::column(ui, rect, 960.0, |ui| {
        ui.add_space(if small { 0.0 } else { ((rect.height() - 560.0) * 0.35).max(10.0) });
        page::two_columns(ui, 0.5, |ui, first| {
            widgets::card(ui, |ui| match (first != invite_leads, can_invite) {
                (true, _) => players(ui, state, connection, shell),
                (false, true) => invite(ui, state, shell),
                (false, false) => {
                    widgets::section(ui, tr("How to play", "玩法"));
                    help::how_to_play(ui, state.game, &shell.settings.keys);
                }
            });
        });
    });
}

fn players(ui: &mut Ui, state: &mut RoomState, connection: &mut RoomConnection, shell: &Shell) {
    if !theme::is_narrow(ui.ctx()) {
        artwork::poster(ui, state.game);
    }
    // However many sit here, the buttons under them stay in view.
    let room_for_rows = (ui.ctx().content_rect().height() - 300.0).clamp(130.0, 330.0);
    ScrollArea::vertical()
        .id_salt("seats")
        .max_height(room_for_rows)
        .min_scrolled_height(room_for_rows)
        .show(ui, |ui| {
            for (seat, info) in Seat::all(state.room.seats.len()).zip(&state.room.seats) {
                seat_row(ui, state, connection, seat, info);
            }
            free_seats(ui, state);
        });
    ui.add_space(4.0);
    let Some(ready) = state.me().map(|me| me.ready) else {
        widgets::caption(
            ui,
            tr("You are watching. It starts when the players are ready.", "你正在观战。玩家准备好后即开始。"),
        );
        return upgrade_note(ui, state);
    };
    if let Some(ms) = state.room.phase_ends_in_ms.filter(|_| state.room.from_queue) {
        let left = state.seconds_left(ui, ms);
        widgets::heading(
            ui,
            &trf!("Match found! Get ready within {left} s", "匹配成功！请在 {left} 秒内准备"),
            17.0,
            theme::GOLD,
        );
    }
    let label = if ready { state.waiting_label() } else { tr("Ready", "准备") };
    let button = Button::new(label).icon(if ready { Icon::Clock } else { Icon::Check }).wide().height(50.0);
    if widgets::confirmed(&ui.add_enabled(!ready, if ready { button } else { button.primary() })) {
        connection.request(&ClientMessage::Ready);
    }
    if !state.room.from_queue
        && ui.add(Button::new(tr("Other game", "换个游戏")).icon(Icon::Grid).wide()).clicked()
    {
        state.choose_next(&shell.catalog);
    }
    upgrade_note(ui, state);
}

/// One row for all of them.
fn free_seats(ui: &mut Ui, state: &RoomState) {
    let title = match state.room.seats.iter().filter(|seat| seat.player.is_none()).count() {
        _ if !state.can_invite() => return,
        1 => tr("Free seat", "空位").to_owned(),
        count => trf!("{count} free seats", "{count} 个空位"),
    };
    let mut row = page::Row::begin(ui, false);
    widgets::avatar(ui.painter(), row.lead(42.0).center(), 18.0, "", theme::OUTLINE);
    row.finish_named(ui, &title, tr("Waiting for a friend to join", "等待好友加入"));
}

/// Shows nothing of a free seat.
pub(super) fn seat_row(
    ui: &mut Ui,
    state: &RoomState,
    connection: &mut RoomConnection,
    seat: Seat,
    info: &SeatInfo,
) {
    let Some(player) = &info.player else { return };
    let mut row = page::Row::begin(ui, false);
    let centre = row.lead(42.0).center();
    widgets::avatar(ui.painter(), centre, 18.0, &player.name, theme::seat_color(seat));
    let readiness = match (info.connected, info.ready) {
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
    let can_kick = !info.connected && state.seat.is_some() && !state.room.from_queue;
    if can_kick && row.button(ui, Button::new(tr("Free the seat", "腾出座位")), 116.0).clicked() {
        connection.request(&ClientMessage::Kick(construct!(Kick { seat })));
    }
    let mine = state.seat == Some(seat);
    row.finish_named(
        ui,
        &player.name,
        &if mine { trf!("You · {readiness}", "你 · {readiness}") } else { readiness.to_owned() },
    );
}

fn invite(ui: &mut Ui, state: &RoomState, shell: &mut Shell) {
    let (code, url) = (state.room.code.as_str(), &state.room.invite_url);
    ui.vertical_centered(|ui| {
        widgets::section(ui, tr("Invite a friend", "邀请好友"));
        ui.label(RichText::new(code).font(theme::heavy(42.0)).color(theme::GOLD).extra_letter_spacing(5.0));
        let copy = |text, label| (text, Button::new(label).icon(Icon::Copy));
        let buttons =
            vec![copy(&**url, tr("Copy link", "复制链接")), copy(code, tr("Copy code", "复制房间号"))];
        if let Some(text) = widgets::menu(ui, true, buttons) {
            shell.copy(text);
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
pub(super) fn upgrade_note(ui: &mut Ui, state: &RoomState) {
    if !state.outdated {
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
