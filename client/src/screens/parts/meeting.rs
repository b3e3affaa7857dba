//! What is going on in the arcade: who waits for what, tournaments, matches to watch, and who is here.

use egui::Ui;
use heroboard_shared::PlayerId;
use heroboard_shared::api::{Choice, Lobby, Mode, Player, Room, Waiting};
use heroboard_shared::protocol::Role;

use super::page::{self, Row};
use super::tournament;
use crate::language::tr;
use crate::route::{GamePage, Route, Search};
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{theme, words};

/// Everything, one list under another.
pub(crate) fn panel(ui: &mut Ui, shell: &mut Shell) {
    let lobby = shell.live.lobby.clone().unwrap_or_default();
    widgets::heading(ui, &headline(shell), 22.0, theme::TEXT);
    standby_row(ui, shell);
    for line in Vec::from_iter(shell.live.rivals()) {
        waiting_row(ui, shell, &line, |_, _, _| ());
    }

    widgets::section(ui, tr!("tournament-tournaments"));
    lobby.tournaments.iter().for_each(|it| tournament::row(ui, shell, it));
    if ui.add(Button::new(tr!("meet-host-a-tournament")).icon(Icon::Trophy).wide()).clicked() {
        shell.open(Route::Tournaments);
    }

    live_matches(ui, shell, &lobby.live);
    widgets::section(ui, tr!("meet-who-is-here"));
    let others: Vec<_> = lobby.players.iter().filter(|player| player.id != shell.player.id).collect();
    for player in &others {
        ui.push_id(&player.id, |ui| player_row(ui, shell, player, lobby.playing.contains(&player.id)));
    }
    if others.is_empty() {
        widgets::caption(ui, tr!("meet-bring-somebody"));
        ui.vertical_centered(|ui| {
            widgets::qr_code(ui, tr!("meet-arcade-code"), &shell.venue.invite(&shell.api.server), 132.0)
        });
    }
    let buttons = vec![
        (None, Button::new(tr!("meet-share")).icon(Icon::Share)),
        (Some(Route::Tv(None)), Button::new(tr!("meet-big-screen")).icon(Icon::Eye)),
    ];
    match widgets::menu(ui, true, buttons) {
        Some(Some(route)) => shell.open(route),
        Some(None) => shell.share("", &Route::Home),
        None => {}
    }
    page::local_link_note(ui, &shell.api.server);
}

/// One row, whose height never changes under a finger: somebody who waits, or else what there is to see.
pub(crate) fn strip(ui: &mut Ui, shell: &mut Shell) {
    let more = |ui: &mut Ui, shell: &mut Shell, row: &mut Row| {
        if row.button(ui, Button::icon_only(Icon::People, tr!("meet-who-is-here")), 44.0).clicked() {
            shell.open(Route::Lobby);
        }
    };
    let first = shell.live.rivals().next();
    if let Some(line) = first {
        return waiting_row(ui, shell, &line, more);
    }
    let mut row = Row::begin(ui, false);
    more(ui, shell, &mut row);
    let light = row.lead(14.0).center();
    if shell.live.is_cut_off {
        ui.painter().circle_stroke(light, 4.0, (1.5, theme::MUTED));
    } else {
        ui.painter().circle_filled(light, 5.0, theme::GREEN);
    }
    let Lobby { tournaments, live, .. } = shell.live.lobby.clone().unwrap_or_default();
    let (detail, route) = match (&shell.live.me.standby, tournaments.first()) {
        (Some(own), _) => (tr!("meet-waiting-for", game = wanted(own)), Route::Lobby),
        (_, Some(it)) => {
            (tr!("meet-tournament", name = it.name), Route::Tournament { id: it.id.clone(), plays: false })
        }
        _ if !live.is_empty() => (tr!("meet-matches-to-watch", count = live.len()), Route::Lobby),
        _ => (tr!("meet-teaser").to_owned(), Route::Lobby),
    };
    if row.finish_as_link(ui, &headline(shell), &detail) {
        shell.open(route);
    }
}

fn headline(shell: &Shell) -> String {
    match shell.live.lobby.as_ref().map(|lobby| lobby.online) {
        Some(count @ 2..) => tr!("meet-online", count),
        Some(_) => tr!("meet-first-here").to_owned(),
        None if shell.live.is_cut_off => tr!("pause-reconnecting").to_owned(),
        None => tr!("meet-who-is-here").to_owned(),
    }
}

fn wanted(Choice { game, mode, level, .. }: &Choice) -> String {
    what(game, *mode, level.as_deref().unwrap_or_default())
}

/// Versus goes without saying.
pub(crate) fn what(game: &str, mode: Mode, level: &str) -> String {
    let text = words::game_and_level(game, level);
    if mode == Mode::Versus { text } else { format!("{text} · {}", words::mode(mode)) }
}

pub(crate) fn search_for(Waiting { game, mode, level, .. }: &Waiting) -> Route {
    Route::Queue(Search::of(GamePage { game: game.clone(), mode: *mode, level: level.clone() }))
}

fn waiting_row(
    ui: &mut Ui,
    shell: &mut Shell,
    line: &Waiting,
    more: impl FnOnce(&mut Ui, &mut Shell, &mut Row),
) {
    let mut row = Row::begin(ui, true);
    more(ui, shell, &mut row);
    if row.button(ui, Button::new(tr!("meet-join")).primary(), 72.0).clicked() {
        shell.open(search_for(line));
    }
    row.finish_named(ui, &tr!("meet-waiting", count = line.count), &what(&line.game, line.mode, &line.level));
}

fn standby_row(ui: &mut Ui, shell: &mut Shell) {
    let Some(own) = shell.live.me.standby.as_ref().map(wanted) else { return };
    let mut row = Row::begin(ui, false);
    if row.button(ui, Button::icon_only(Icon::Close, tr!("meet-stop-waiting")), 44.0).clicked() {
        shell.live.set_standby(&shell.api, None);
    }
    row.finish_named(ui, tr!("meet-on-standby"), &own);
}

/// Shows nothing if there are none.
pub(crate) fn live_matches(ui: &mut Ui, shell: &mut Shell, rooms: &[Room]) {
    if !rooms.is_empty() {
        widgets::section(ui, tr!("meet-live"));
    }
    for room in rooms {
        let mut row = Row::begin(ui, false);
        if row.button(ui, Button::icon_only(Icon::Eye, tr!("rooms-watch")), 44.0).clicked() {
            shell.open(Route::Room(room.code.clone(), Role::Spectator));
        }
        let names: Vec<&str> =
            room.seats.iter().flat_map(|seat| &seat.player).map(|player| &*player.name).collect();
        let who = match (room.mode, &names[..]) {
            (Mode::Party, _) => tr!("tournament-players", count = names.len()),
            (Mode::Versus, [one, other]) => tr!("meet-duel", one, other),
            _ => names.join(tr!("rooms-between-names")),
        };
        row.finish_named(ui, &who, &what(&room.game, room.mode, &room.level));
    }
}

fn player_row(ui: &mut Ui, shell: &mut Shell, player: &Player, is_playing: bool) {
    let mut row = Row::begin(ui, false);
    let color = if is_playing { theme::ORANGE } else { theme::GREEN };
    widgets::avatar(ui.painter(), row.lead(38.0).center(), 16.0, &player.name, color);
    challenge_button(ui, shell, &mut row, (&player.id, &player.name), None);
    if row.finish_as_link(
        ui,
        &player.name,
        if is_playing { tr!("meet-in-a-match") } else { tr!("meet-free") },
    ) {
        shell.open(Route::Player(player.id.clone()));
    }
}

pub(crate) fn challenge_button(
    ui: &mut Ui,
    shell: &mut Shell,
    row: &mut Row,
    (id, name): (&PlayerId, &str),
    game: Option<GamePage>,
) {
    let label = tr!("challenge-player", name);
    if row.button(ui, Button::icon_only(Icon::Bolt, &label), 40.0).clicked() {
        shell.open(Route::Challenge(id.clone(), game));
    }
}
