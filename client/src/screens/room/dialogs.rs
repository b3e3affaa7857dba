//! What a room asks or tells in a dialog: the rules, whether to end the match, what to play next, and whom to report.

use egui::Ui;
use heroboard_shared::api::{Mode, ModeInfo};
use heroboard_shared::protocol::ClientMessage;

use super::state::{Dialog, RoomState};
use super::{emotes, question};
use crate::game::Pace;
use crate::language::tr;
use crate::net::RoomConnection;
use crate::screens::parts::{artwork, chooser, help};
use crate::shell::Shell;
use crate::widgets::{self, Button};

pub(super) fn show(ui: &Ui, state: &mut RoomState, connection: &mut RoomConnection, shell: &mut Shell) {
    let Some(mut dialog) = state.dialog.take() else { return };
    let done = match &mut dialog {
        Dialog::Help => widgets::dialog(ui.ctx(), tr!("room-how-to-play"), |ui| {
            if let Some(party) = state.game.party.filter(|_| state.is_party()) {
                widgets::paragraph(ui, party.get());
            }
            if state.is_pair {
                help::how_to_play_as_pair(ui, state.game);
            } else {
                help::how_to_play(ui, state.game, &shell.settings.keys);
            }
            widgets::confirmed(&ui.add(Button::new(tr!("room-got-it")).primary().wide()))
        }),
        Dialog::Question(asked) => Some(question::show(asked, ui, state, connection, shell)),
        Dialog::Report(form) => Some(!form.show(ui.ctx(), shell)),
        Dialog::Emotes => emotes::picker(ui, state.seat.is_some(), connection, shell),
        Dialog::Host(dialog) => dialog.show(ui.ctx(), state, connection, shell),
        Dialog::Next(pick) => widgets::dialog(ui.ctx(), tr!("room-what-next"), |ui| {
            artwork::poster(ui, pick.game);
            // Seats that nobody sits in can go, so that whoever is left alone may play alone.
            let seats =
                state.room.seats.iter().flat_map(|seat| &seat.player).count()..=state.room.seats.len();
            let is_party = state.is_party();
            let fits = |mode: &ModeInfo| {
                if is_party { mode.id == Mode::Party } else { seats.contains(&mode.seats.into()) }
            };
            let shooters = state.is_pair.then(|| shell.catalog.of_pace(Pace::Shooter));
            chooser::game(ui, shooters.as_ref().unwrap_or(&shell.catalog), pick, &fits);
            if *seats.end() > 1 && !is_party {
                chooser::mode(ui, &shell.catalog, pick, &fits);
            }
            chooser::level(ui, &shell.catalog, pick, false);
            ui.add_space(4.0);
            let chosen = widgets::confirmed(&ui.add(Button::new(tr!("room-play-this")).primary().wide()));
            if chosen {
                connection.request(&ClientMessage::Next(pick.choice()));
                if !is_party {
                    connection.request(&ClientMessage::Ready);
                }
                state.verdict.iter_mut().for_each(|verdict| verdict.open = false);
            }
            chosen
        }),
    };
    if done == Some(false) {
        state.dialog = Some(dialog);
    }
}
