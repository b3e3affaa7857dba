//! What lies over a match while it is not simply running: the countdown, a pause, an absence, a lost link.

use egui::{Align2, Rect, Ui, vec2};
use heroboard_shared::api::{Mode, Phase};
use heroboard_shared::protocol::ClientMessage;

use super::question;
use super::state::{Ending, RoomState};
use crate::game::Pace;
use crate::keys::{Action, Keys};
use crate::language::tr;
use crate::net::{Cause, ConnectionStatus, RoomConnection};
use crate::route::Route;
use crate::screens::parts::page;
use crate::shell::Shell;
use crate::sound::cues;
use crate::widgets::{self, Button, Icon};
use crate::{pads, paint, theme, words};

pub(super) fn show(
    ui: &Ui,
    stage: Rect,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    let is_out = state.in_match()
        && state.me().is_some_and(|me| me.retired)
        && state.others().any(|(_, it)| !it.retired);
    match (state.room.phase, absence(ui, state)) {
        (Phase::Playing | Phase::Paused, _) if is_out && state.room.mode == Mode::Coop => {
            let line = tr!("pause-partner-flies-on");
            banner(ui, stage.center_bottom() - vec2(0.0, 40.0), line);
        }
        (Phase::Paused, _) if state.is_party() => {
            dim(ui, stage);
            let seconds = state.seconds_left(ui, state.room.phase_ends_in_ms.unwrap_or(0));
            let advice = if seconds > 0 { tr!("party-goes-on", seconds) } else { String::new() };
            page::notice(ui, Some(Icon::Clock), (tr!("party-interrupted"), &advice), |_| ());
        }
        (Phase::Countdown, _) => countdown(ui, stage, state, shell),
        (Phase::Paused, absence) => {
            dim(ui, stage);
            pause(ui, state, absence, connection, shell);
        }
        (Phase::Playing, Some((who, what))) if !state.is_party() => {
            banner(ui, stage.center_bottom() - vec2(0.0, 30.0), &format!("{who} · {what}"))
        }
        _ => {}
    }
}

/// A latecomer's note stays for a whole match, so it takes a strip of `stage` and covers nothing.
pub(super) fn sitting_out(ui: &Ui, stage: &mut Rect, state: &RoomState) {
    if state.in_match() && state.me().is_some_and(|me| me.sitting_out) {
        let (strip, text);
        ((*stage, strip), text) =
            (stage.split_top_bottom_at_y(stage.bottom() - 26.0), tr!("party-sitting-out"));
        ui.painter().rect_filled(strip, 0.0, theme::RAISED);
        let centre = (strip.center(), Align2::CENTER_CENTER);
        paint::text_within(ui.painter(), centre, text, theme::body(15.0), theme::TEXT, strip.width() - 8.0);
        widgets::describe(ui, strip, text, String::new);
    }
}

pub(super) fn reconnecting(
    ui: &Ui,
    stage: Rect,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    let ConnectionStatus::Retrying(failure) = connection.session.status() else { return };
    let statement = match failure.cause {
        Cause::Unreachable | Cause::Unreadable => {
            (tr!("pause-reconnecting"), tr!("pause-reconnecting-advice"))
        }
        Cause::Refused(_) => words::trouble(failure),
    };
    dim(ui, stage);
    if page::notice(ui, None, statement, |ui| ui.add(Button::new(tr!("pause-stop-waiting")).wide()).clicked())
    {
        question::ask(Ending::Leave, state, connection, shell);
    }
}

fn dim(ui: &Ui, stage: Rect) {
    ui.painter().rect_filled(stage, 0.0, theme::NIGHT.gamma_multiply(0.66));
}

fn banner(ui: &Ui, centre: egui::Pos2, text: &str) {
    let width = ui.ctx().content_rect().width() - 56.0;
    let galley = ui.painter().layout(text.to_owned(), theme::body(16.0), theme::TEXT, width);
    let place = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
    paint::panel(ui.painter(), place.expand2(vec2(16.0, 10.0)));
    ui.painter().galley(place.min, galley, theme::TEXT);
    widgets::describe(ui, place, text, String::new);
}

/// Who has dropped out of the match, and what will come of it. Of several, it is the one whose time runs out first.
fn absence(ui: &Ui, state: &RoomState) -> Option<(String, String)> {
    let absent = state.others().filter(|(_, seat)| !seat.connected && seat.forfeits_in_ms.is_some());
    let (_, seat) = absent.min_by_key(|(_, seat)| seat.forfeits_in_ms)?;
    let (name, left) = (&seat.player.as_ref()?.name, state.seconds_left(ui, seat.forfeits_in_ms?));
    let outlook = match state.room.mode {
        Mode::Versus => {
            tr!("pause-away-forfeits", seconds = left)
        }
        _ => tr!("pause-away-waits", seconds = left),
    };
    Some((tr!("pause-away", name), outlook))
}

fn countdown(ui: &Ui, stage: Rect, state: &mut RoomState, shell: &mut Shell) {
    let ms = state.room.phase_ends_in_ms.unwrap_or(0);
    let number = state.seconds_left(ui, ms).max(1);
    if std::mem::replace(&mut state.counted, number) != number {
        shell.sounds.push(cues::COUNT);
    }
    let (painter, centre) = (ui.painter(), stage.lerp_inside([0.5, 0.4]));
    painter.circle(centre, 62.0, theme::NIGHT.gamma_multiply(0.85), (5.0, theme::RAISED));
    let left = if shell.settings.reduced_motion { 1.0 } else { state.exactly_left_s(ms).fract() as f32 };
    let turn = |step: u8| (f32::from(step) / 48.0 * left - 0.25) * std::f32::consts::TAU;
    painter.line(
        (0..=48).map(|step| centre + egui::Vec2::angled(turn(step)) * 64.5).collect(),
        egui::Stroke::new(5.0, theme::GOLD),
    );
    let figure =
        painter.text(centre - vec2(0.0, 3.0), Align2::CENTER_CENTER, number, theme::heavy(76.0), theme::GOLD);
    widgets::describe(ui, figure, tr!("countdown-name"), || number.to_string());
    if !shell.settings.reduced_motion {
        ui.request_repaint();
    }

    let keys = &shell.settings.keys;
    let fire = keys.name(Action::Fire);
    let steering = [Action::Up, Action::Left, Action::Down, Action::Right];
    let hint = match state.game.pace {
        _ if !state.is_contender() => return,
        Pace::Puzzle if state.room.show_boards => tr!("countdown-race-shown").to_owned(),
        Pace::Puzzle => tr!("countdown-race").to_owned(),
        Pace::Shooter if state.is_pair => {
            let [first, second] = Keys::of_pair();
            let (steer, fire, enter) =
                (first.steering(), first.name(Action::Fire), second.name(Action::Fire));
            tr!("countdown-pair", steer, fire, enter)
        }
        Pace::Shooter if !pads::frame(ui.ctx()).present().is_empty() => tr!("countdown-pad").to_owned(),
        Pace::Shooter if shell.touch => tr!("countdown-touch").to_owned(),
        Pace::Shooter
            if steering.iter().all(|&action| keys.of(action)[0] == Keys::default().of(action)[0]) =>
        {
            tr!("countdown-arrows", fire)
        }
        Pace::Shooter => tr!("countdown-keys", steer = keys.steering(), fire),
    };
    banner(ui, centre + vec2(0.0, 108.0), &hint);
}

fn pause(
    ui: &Ui,
    state: &mut RoomState,
    absence: Option<(String, String)>,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    let room = &state.room;
    let pauser = room.paused_by.filter(|&seat| Some(seat) != state.seat);
    let pauser = pauser.and_then(|seat| room.seats.get(seat.index())?.player.as_ref());
    let is_last_flying = state.seat.is_some()
        && state.others().next().is_some()
        && state.others().all(|(_, seat)| seat.retired);
    let mut advice = match (pauser, room.paused_by) {
        _ if is_last_flying => tr!("pause-flying-alone").to_owned(),
        (Some(player), _) => tr!("pause-asked-by", name = player.name),
        (None, None) => tr!("pause-interrupted").to_owned(),
        (None, Some(_)) => String::new(),
    };
    if let Some(left) = room.phase_ends_in_ms.map(|ms| state.seconds_left(ui, ms)) {
        let outlook = tr!("pause-goes-on", seconds = left);
        advice =
            if advice.is_empty() { outlook } else { tr!("pause-why-and-outlook", why = advice, outlook) };
    }
    let icon = if absence.is_some() { Icon::Clock } else { Icon::Pause };
    let (title, advice) = absence.unwrap_or((tr!("pause-paused").to_owned(), advice));
    page::notice(ui, Some(icon), (&title, &advice), |ui| {
        let Some(ready) = state.me().map(|me| me.ready) else { return };
        let label = if ready { state.waiting_label() } else { tr!("pause-resume") };
        let resume = if ready { Button::new(label) } else { Button::new(label).icon(Icon::Play).primary() };
        if widgets::confirmed(&ui.add_enabled(!ready, resume.wide())) {
            connection.request(&ClientMessage::Ready);
        }
        let resign = match state.room.mode {
            Mode::Versus => tr!("pause-give-up"),
            _ => tr!("pause-end-the-run"),
        };
        let mut buttons = vec![(None, Button::new(tr!("pause-settings")).icon(Icon::Settings))];
        if state.can_restart() {
            buttons.push((Some(Ending::Restart), Button::new(tr!("pause-new-game")).icon(Icon::Restart)));
        }
        buttons.push((Some(Ending::Resign), Button::new(resign).icon(Icon::Flag)));
        match widgets::menu(ui, theme::is_short(ui.ctx()), buttons) {
            Some(Some(ending)) => question::ask(ending, state, connection, shell),
            Some(None) => shell.open(Route::Settings),
            None => {}
        }
    });
}
