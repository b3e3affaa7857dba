//! The waiting room: who is here, who is ready, and the invite.

use egui::{Align2, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};
use heroboard_shared::api::SeatInfo;
use heroboard_shared::protocol::{ClientMessage, Kick};
use heroboard_shared::{Seat, construct};

use super::state::RoomState;
use crate::game::Pace;
use crate::language::tr;
use crate::net::RoomConnection;
use crate::screens::parts::{artwork, help, page};
use crate::shell::Shell;
use crate::venue::without_pass;
use crate::widgets::{self, Button, Icon};
use crate::{platform, theme, words};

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
                (false, true) => {
                    invite(ui, tr!("lobby-invite-a-friend"), if small { 160.0 } else { 200.0 }, state, shell);
                }
                (false, false) => {
                    widgets::section(ui, tr!("lobby-how-to-play"));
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
    boards_note(ui, state);
    ui.add_space(4.0);
    let Some(ready) = state.me().map(|me| me.ready) else {
        widgets::caption(ui, tr!("lobby-watching"));
        return upgrade_note(ui, state);
    };
    if let Some(left) = state.room.phase_ends_in_ms.map(|ms| state.seconds_left(ui, ms)) {
        let line = if state.room.from_queue {
            tr!("lobby-match-found", seconds = left)
        } else {
            tr!("lobby-challenge-sent", time = words::span(left.into()))
        };
        widgets::heading(ui, &line, 17.0, theme::GOLD);
    }
    if state.room.rated && !state.room.from_queue {
        widgets::caption(ui, tr!("lobby-rated"));
    }
    let label = if ready { state.waiting_label() } else { tr!("lobby-ready") };
    let button = Button::new(label).icon(if ready { Icon::Clock } else { Icon::Check }).wide().height(50.0);
    if widgets::confirmed(&ui.add_enabled(!ready, if ready { button } else { button.primary() })) {
        connection.request(&ClientMessage::Ready);
    }
    if !state.room.from_queue
        && !state.room.seats.iter().any(|seat| seat.invited)
        && ui.add(Button::new(tr!("lobby-other-game")).icon(Icon::Grid).wide()).clicked()
    {
        state.choose_next(&shell.catalog);
    }
    upgrade_note(ui, state);
}

/// One row for all of them.
fn free_seats(ui: &mut Ui, state: &RoomState) {
    let title = match state.room.seats.iter().filter(|seat| seat.player.is_none()).count() {
        _ if !state.can_invite() => return,
        count => tr!("lobby-free-seats", count),
    };
    let mut row = page::Row::begin(ui, false);
    widgets::avatar(ui.painter(), row.lead(42.0).center(), 18.0, "", theme::OUTLINE);
    row.finish_named(ui, &title, tr!("lobby-waiting-for-friend"));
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
        _ if info.invited => tr!("lobby-invited"),
        (false, _) => tr!("lobby-away"),
        (true, true) => tr!("lobby-is-ready"),
        (true, false) => tr!("lobby-is-not-ready"),
    };
    if info.ready {
        let tick =
            Align2::RIGHT_CENTER.anchor_size(row.rect.right_center() - vec2(6.0, 0.0), vec2(24.0, 24.0));
        Icon::Check.paint(ui.painter(), tick, theme::GREEN);
        row.rect.max.x = tick.left();
    }
    let can_kick = !info.connected && state.seat.is_some() && !state.is_reserved();
    if can_kick && row.button(ui, Button::new(tr!("lobby-free-the-seat")), 116.0).clicked() {
        connection.request(&ClientMessage::Kick(construct!(Kick { seat })));
    }
    row.rect.max.x -= state.emotes.paint_beside(ui.painter(), row.rect, seat).unwrap_or(0.0);
    let mine = state.seat == Some(seat);
    row.finish_named(
        ui,
        &player.name,
        &if mine { tr!("lobby-own-seat", readiness) } else { readiness.to_owned() },
    );
}

pub(super) fn invite(ui: &mut Ui, title: &str, qr_side: f32, state: &RoomState, shell: &mut Shell) {
    let (code, url) = (state.room.code.as_str(), &state.room.invite_url);
    ui.vertical_centered(|ui| {
        widgets::section(ui, title);
        ui.label(RichText::new(code).font(theme::heavy(42.0)).color(theme::GOLD).extra_letter_spacing(5.0));
        let buttons =
            vec![(true, page::link_button()), (false, Button::new(tr!("lobby-copy-code")).icon(Icon::Copy))];
        match widgets::menu(ui, true, buttons) {
            Some(true) => shell.share_url("", url),
            Some(false) => shell.copy(code),
            None => {}
        }
        widgets::qr_code(ui, tr!("lobby-qr-code"), &shell.venue.invite(url), qr_side);
        widgets::caption(ui, without_pass(url));
    });
    page::local_link_note(ui, url);
}

/// Players must know who can look over their shoulder.
pub(super) fn boards_note(ui: &mut Ui, state: &RoomState) {
    if state.room.show_boards && state.game.pace == Pace::Puzzle {
        let note = if state.is_party() { tr!("party-boards-shown") } else { tr!("lobby-boards-shown") };
        ui.label(RichText::new(note).font(theme::body(14.0)).color(theme::ORANGE));
    }
}

/// An older client plays on in JSON, so this waits until the match is over.
pub(super) fn upgrade_note(ui: &mut Ui, state: &RoomState) {
    if !state.outdated {
        return;
    }
    widgets::caption(ui, tr!("lobby-other-version"));
    if platform::IS_BROWSER
        && ui.add(Button::new(tr!("lobby-reload-to-upgrade")).icon(Icon::Restart).wide()).clicked()
    {
        platform::reload();
    }
}
