//! What a player can do after a match: sign a record, and go on. This part of the result is always in view.

use egui::Ui;
use heroboard_shared::api::Player;
use heroboard_shared::protocol::ClientMessage;

use crate::language::tr;
use crate::net::RoomConnection;
use crate::route::{BoardPage, Route};
use crate::screens::room::state::RoomState;
use crate::screens::room::verdict::Verdict;
use crate::shell::Shell;
use crate::widgets::{self, Button};
use crate::words;

enum Elsewhere {
    OtherGame,
    HeroBoard,
    Replay,
}

pub(super) fn show(
    ui: &mut Ui,
    verdict: &mut Verdict,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    if let Some(signature) = verdict.signature.as_mut().filter(|_| shell.player.generated_name) {
        widgets::caption(ui, tr!("result-sign-prompt"));
        signature.show(ui, shell, tr!("result-sign"));
    }
    if let Some(change) = change(verdict, state) {
        widgets::caption(ui, &change);
    }

    let deserted = state.can_invite() && state.others().all(|(_, seat)| seat.player.is_none());
    let waiting = !deserted && state.me().is_some_and(|me| me.ready);
    let label = match state.others().any(|(_, seat)| seat.ready) {
        _ if deserted => tr!("result-invite-somebody-else"),
        _ if state.is_alone() => tr!("result-play-again"),
        _ if waiting => state.waiting_label(),
        _ if !verdict.offers_rematch(&state.room) => tr!("result-ready"),
        true => tr!("result-accept-the-rematch"),
        false => tr!("result-rematch"),
    };
    let again = Button::new(label).wide().height(50.0);
    if widgets::confirmed(&ui.add_enabled(!waiting, if waiting { again } else { again.primary() })) {
        if deserted { verdict.open = false } else { connection.request(&ClientMessage::Ready) }
    }

    let buttons = [
        (Elsewhere::OtherGame, tr!("result-other-game")),
        (Elsewhere::HeroBoard, tr!("result-hero-board")),
        (Elsewhere::Replay, tr!("result-replay")),
    ];
    let result = &verdict.result;
    match widgets::menu(
        ui,
        true,
        buttons.map(|(place, label)| (place, Button::new(label).height(42.0))).into(),
    ) {
        Some(Elsewhere::OtherGame) => state.choose_next(&shell.catalog),
        Some(Elsewhere::HeroBoard) => {
            let pick = shell.catalog.pick(verdict.game, result.mode, &result.level);
            shell.open(Route::Board(BoardPage::of(pick.board_id())));
        }
        Some(Elsewhere::Replay) => shell.open(Route::Replay(result.match_id.clone())),
        None => {}
    }
}

/// Why there can be no rematch, if there cannot.
fn change(verdict: &Verdict, state: &RoomState) -> Option<String> {
    let then: Vec<_> = verdict.result.seats.iter().map(|part| &part.player).collect();
    let now: Vec<_> = state.room.seats.iter().flat_map(|seat| &seat.player).collect();
    let replaced = match (&only_in(&now, &then)[..], &only_in(&then, &now)[..]) {
        ([], []) => None,
        ([name], _) => Some(tr!("result-player-joined", name)),
        ([], [name]) => Some(tr!("result-player-gone", name)),
        ([], gone) => Some(tr!("result-players-gone", count = gone.len())),
        (joined, _) => Some(tr!("result-players-joined", count = joined.len())),
    };
    let next = || tr!("result-next", game = words::room_title(&state.room));
    replaced.or_else(|| (!verdict.is_of(&state.room)).then(next))
}

/// The names of those among `players` who are not among `others`.
fn only_in<'a>(players: &[&'a Player], others: &[&Player]) -> Vec<&'a str> {
    players
        .iter()
        .filter(|player| others.iter().all(|other| other.id != player.id))
        .map(|player| &*player.name)
        .collect()
}
