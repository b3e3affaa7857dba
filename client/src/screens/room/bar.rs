//! The bar over every room: the way out, what is being played, the ping, a few buttons, and their keys.

use egui::{Align, Align2, Layout, Rect, Ui, UiBuilder, pos2, vec2};
use heroboard_shared::api::{Mode, Phase};
use heroboard_shared::protocol::ClientMessage;

use super::party::HostDialog;
use super::question;
use super::state::{Dialog, Ending, RoomState};
use crate::game::Pace;
use crate::keys::Action;
use crate::language::tr;
use crate::net::RoomConnection;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{clock, pads, paint, theme, words};

pub(super) const HEIGHT: f32 = 50.0;
const TITLE_WIDTH: f32 = 240.0;

pub(super) fn show(
    ui: &mut Ui,
    rect: Rect,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    ui.painter().rect_filled(rect, 0.0, theme::PANEL);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, theme::OUTLINE));
    let inside = rect.shrink2(vec2(4.0, 0.0));
    let layout = Layout::right_to_left(Align::Center);
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("bar").max_rect(inside).layout(layout));
    ui.spacing_mut().item_spacing.x = 2.0;
    let playing = state.is_playing();
    let tool = |icon, label| {
        let button = Button::icon_only(icon, label).quiet().height(42.0);
        if playing { button.unfocusable() } else { button }
    };

    let leave = Align2::LEFT_CENTER.anchor_size(inside.left_center(), vec2(42.0, 42.0));
    if tool(Icon::Back, tr!("room-leave")).at(ui, leave).clicked() {
        question::ask(Ending::Leave, state, connection, shell);
    }
    let (hosts_a_match, is_narrow) =
        (state.in_match() && state.is_host(&shell.player), theme::is_narrow(ui.ctx()));
    // A phone has no room for both this and the host's list of players.
    if !(hosts_a_match && is_narrow) && ui.add(tool(Icon::Help, tr!("room-how-to-play"))).clicked() {
        state.dialog = Some(Dialog::Help);
        state.pause_if_alone(connection);
    }
    let muted = &mut shell.settings.muted;
    let sound =
        if *muted { tool(Icon::Muted, tr!("room-unmute")) } else { tool(Icon::Sound, tr!("room-mute")) };
    *muted ^= ui.add(sound).clicked();
    // This place never changes its meaning under a finger: a shooter's New game is on its pause card.
    if state.game.pace == Pace::Puzzle {
        if state.can_restart() && ui.add(tool(Icon::Restart, tr!("room-new-game"))).clicked() {
            question::ask(Ending::Restart, state, connection, shell);
        }
    } else if state.is_contender()
        && state.has_pauses()
        && ui.add_enabled(playing, tool(Icon::Pause, tr!("room-pause"))).clicked()
    {
        connection.request(&ClientMessage::Pause);
    }
    let is_live = state.replay.is_none();
    if is_live
        && state.room.mode != Mode::Solo
        && !state.is_pair
        && ui.add(tool(Icon::Smile, tr!("emote-emotes"))).clicked()
    {
        state.dialog = Some(Dialog::Emotes);
    }
    if hosts_a_match && ui.add(tool(Icon::People, tr!("party-players"))).clicked() {
        state.dialog = Some(Dialog::Host(HostDialog::Players));
    }
    match &mut state.verdict {
        Some(verdict) if !verdict.open => {
            let result = Button::new(tr!("room-result")).primary().height(36.0);
            let result = if is_narrow { result.icon(Icon::Trophy).compact(true) } else { result };
            verdict.open = ui.add(result).clicked();
            verdict.is_put_away &= !verdict.open;
        }
        _ if is_live => signal(ui, connection.session.lag_s(clock::now())),
        _ => {}
    }

    let (room, is_crowded) = (&state.room, is_narrow && state.is_party());
    let mut detail = words::room_variant(room);
    if state.replay.is_some() {
        detail = tr!("room-detail-replay", detail);
    } else if state.seat.is_none() {
        let detail_that_fits = if is_crowded { words::mode(room.mode).to_owned() } else { detail };
        detail = tr!("room-detail-watching", detail = detail_that_fits);
    } else if room.spectators > 0 && !is_crowded {
        detail = tr!("room-detail-spectators", detail, count = room.spectators);
    }
    let text = ui.available_rect_before_wrap().with_min_x(leave.right() + 4.0);
    widgets::describe(ui, text, "variant", || detail.clone());
    widgets::describe(ui, text, "room", || {
        format!("{} {} {} {}", room.code, room.game, room.mode, room.phase)
    });
    // Emotes cover nothing of the game. Where the bar has no room for both, they take the title's place.
    let has_room_for_both = text.width() > 2.0 * TITLE_WIDTH;
    state.emotes.show(
        ui,
        if has_room_for_both { text.with_min_x(text.left() + TITLE_WIDTH) } else { text },
        room,
    );
    if !has_room_for_both && !state.emotes.is_empty() {
        return;
    }
    let place = |down| (pos2(text.left(), rect.center().y + down), Align2::LEFT_CENTER);
    paint::text_within(
        ui.painter(),
        place(-9.0),
        state.game.title.get(),
        theme::heavy(17.0),
        theme::TEXT,
        text.width(),
    );
    paint::text_within(ui.painter(), place(10.0), &detail, theme::body(12.5), theme::MUTED, text.width());
}

pub(super) fn act_on_keys(
    ui: &Ui,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    let free = state.dialog.is_none() && !ui.text_edit_focused();
    let keys = &state.keys(&shell.settings)[0];
    let [pause, restart, leave] =
        [Action::Pause, Action::Restart, Action::Leave].map(|action| free && pads::pressed(ui, keys, action));
    if (pause || pads::frame(ui.ctx()).pulled_out) && state.can_pause() {
        connection.request(&ClientMessage::Pause);
    } else if pause && state.room.phase == Phase::Paused && state.is_contender() {
        connection.request(&ClientMessage::Ready);
    } else if restart && state.can_restart() {
        question::ask(Ending::Restart, state, connection, shell);
    } else if leave {
        question::ask(Ending::Leave, state, connection, shell);
    }
}

/// The round trip, as bars and as a figure. A bad link says so in words.
fn signal(ui: &mut Ui, lag_s: Option<f64>) {
    let Some(ms) = lag_s.map(|seconds| (seconds * 1000.0).round() as u32) else { return };
    let (bars, color, text) = match ms {
        0..=100 => (3, theme::GREEN, tr!("room-ping-ms", ms)),
        101..=250 => (2, theme::GOLD, tr!("room-ping-ms", ms)),
        _ => (1, theme::RED, tr!("room-bad-link").to_owned()),
    };
    // On a small phone the title needs the room, unless there is something to warn of.
    if bars > 1 && ui.available_width() < 220.0 {
        return;
    }
    let (_, rect) = ui.allocate_space(vec2(50.0, 42.0));
    for bar in 0..3u8 {
        let foot = rect.center() + vec2((f32::from(bar) - 1.0) * 6.0, 1.0);
        let shape = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(4.0, 6.0 + 4.0 * f32::from(bar)));
        ui.painter().rect_filled(shape, 1.0, if bar < bars { color } else { theme::OUTLINE });
    }
    let ink = if bars == 1 { color } else { theme::MUTED };
    let below = (rect.center() + vec2(0.0, 11.0), Align2::CENTER_CENTER);
    paint::text_within(ui.painter(), below, &text, theme::body(11.5), ink, rect.width() + 6.0);
    widgets::describe(ui, rect, tr!("room-ping"), || text);
}
