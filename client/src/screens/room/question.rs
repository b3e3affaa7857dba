//! The question that comes before a game in play is ended, so that no stray touch or key can do it.

use egui::Ui;
use heroboard_shared::api::Mode;
use heroboard_shared::protocol::ClientMessage;

use super::state::{Dialog, Ending, Question, RoomState};
use crate::game::Pace;
use crate::keys::Action;
use crate::language::tr;
use crate::net::RoomConnection;
use crate::shell::{Navigation, Shell};
use crate::widgets::{self, Button};
use crate::{clock, pads, theme};

/// The second tap of a double tap must not answer it.
const DEAF_S: f64 = 0.5;

/// Asks first if there is anything to lose.
pub(super) fn ask(ending: Ending, state: &mut RoomState, connection: &mut RoomConnection, shell: &mut Shell) {
    if state.must_ask(&shell.player) {
        let paused_for_it = state.pause_if_alone(connection);
        state.dialog = Some(Dialog::Question(Question { ending, asked_at: clock::now(), paused_for_it }));
        shell.ctx.request_repaint();
    } else {
        carry_out(ending, state, connection, shell);
    }
}

fn carry_out(ending: Ending, state: &mut RoomState, connection: &mut RoomConnection, shell: &mut Shell) {
    match ending {
        Ending::Resign => connection.request(&ClientMessage::Resign),
        Ending::Restart => connection.request(&ClientMessage::Restart),
        Ending::Leave => {
            give_up_seat(state, connection, shell);
            shell.go(state.tournament_page(false).map_or(Navigation::Back, Navigation::Replace));
        }
    }
}

pub(super) fn give_up_seat(state: &mut RoomState, connection: &mut RoomConnection, shell: &mut Shell) {
    if state.seat.is_some() && state.online {
        connection.request(&ClientMessage::Leave);
        shell.left_room = Some(state.room.code.clone());
        state.has_left = true;
    }
}

/// Returns whether it has been answered.
pub(super) fn show(
    question: &Question,
    ui: &Ui,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) -> bool {
    let (title, yes) = match (question.ending, state.room.mode) {
        (Ending::Leave, _) if state.seat.is_none() => (tr!("quit-host-question"), tr!("quit-leave-answer")),
        (Ending::Leave, _) => (tr!("quit-leave-question"), tr!("quit-leave-answer")),
        (Ending::Restart, _) => (tr!("quit-restart-question"), tr!("quit-restart-answer")),
        (Ending::Resign, Mode::Versus | Mode::Party) => {
            (tr!("quit-give-up-question"), tr!("quit-give-up-answer"))
        }
        (Ending::Resign, _) => (tr!("quit-end-run-question"), tr!("quit-end-run-answer")),
    };
    let shown = widgets::dialog(ui.ctx(), title, |ui| {
        let (stake, keep) = match state.seat {
            Some(_) => (stake(state).to_owned(), tr!("quit-keep-playing")),
            None => (tr!("quit-cost-host", code = state.room.code.to_string()), tr!("quit-keep-hosting")),
        };
        widgets::paragraph(ui, &stake);
        let keep = ui.add(Button::new(keep).primary().wide());
        (widgets::confirmed(&keep), endings(question, ui, yes, state, shell))
    });
    match shown {
        Some((false, None)) => return false,
        Some((_, Some(ending))) => carry_out(ending, state, connection, shell),
        _ if question.paused_for_it => connection.request(&ClientMessage::Ready),
        _ => {}
    }
    true
}

fn endings(question: &Question, ui: &mut Ui, yes: &str, state: &RoomState, shell: &Shell) -> Option<Ending> {
    let mut buttons = vec![(question.ending, Button::new(yes).danger())];
    let may_stay = state.online && state.seat.is_some() && (!state.is_alone() || state.is_party());
    if question.ending == Ending::Leave && may_stay {
        buttons.push((Ending::Resign, Button::new(tr!("quit-give-up-but-stay"))));
    }
    let deaf_s = question.asked_at + DEAF_S - clock::now();
    if deaf_s > 0.0 {
        ui.request_repaint_after_secs(deaf_s as f32);
    }
    let short = theme::is_short(ui.ctx());
    let chosen = ui.add_enabled_ui(deaf_s <= 0.0, |ui| widgets::menu(ui, short, buttons)).inner;
    if question.ending != Ending::Restart || shell.touch {
        return chosen;
    }
    // Those who play against the clock deal often, and should not have to reach for the mouse.
    let (keys, key) = (&shell.settings.keys, shell.settings.keys.name(Action::Restart));
    widgets::caption(ui, &tr!("quit-key-hint", key));
    chosen.or(pads::pressed(ui, keys, Action::Restart).then_some(Ending::Restart))
}

fn stake(state: &RoomState) -> &'static str {
    match state.room.mode {
        _ if !state.online => tr!("quit-cost-offline"),
        _ if state.is_only_try() => tr!("quit-cost-only-try"),
        Mode::Versus if state.is_pair => tr!("quit-cost-pair"),
        Mode::Versus if state.room.rated || (state.room.from_queue && state.room.tournament.is_none()) => {
            tr!("quit-cost-rating")
        }
        Mode::Versus => tr!("quit-cost-loss"),
        Mode::Party => tr!("quit-cost-party"),
        _ if !state.is_alone() && state.others().any(|(_, seat)| !seat.retired) => {
            tr!("quit-cost-partner")
        }
        _ if state.game.pace == Pace::Shooter => {
            tr!("quit-cost-run")
        }
        _ => tr!("quit-cost-board"),
    }
}
