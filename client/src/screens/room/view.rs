//! A room on screen: it takes what the server says, and lays out the game with all that is around it.

use egui::{Rect, Ui, UiBuilder};
use heroboard_shared::Seat;
use heroboard_shared::api::{ErrorCode, MatchResult, Phase, Room};
use heroboard_shared::protocol::{ClientMessage, Encoding};

use super::hands::Hands;
use super::replay_controls::ReplayControls;
use super::second::SecondPlayer;
use super::state::{Dialog, Ending, RoomState};
use super::verdict::Verdict;
use super::{announcements, bar, dialogs, lobby, namesakes, overlay, party, question, result};
use crate::game::{Game, GameScreen, Incoming, PlayContext};
use crate::language::tr;
use crate::net::{ConnectionStatus, Failure, Heard, RoomConnection};
use crate::shell::Shell;
use crate::sound::cues;
use crate::{clock, widgets, words};

pub(super) struct RoomView {
    pub state: RoomState,
    screen: Box<dyn GameScreen>,
    /// The screen is the last match's, and stays up until the first snapshot of this one.
    screen_is_stale: bool,
    hands: Hands,
    start: Start,
    second: Option<SecondPlayer>,
}

/// How far the room is in starting the match of somebody who plays alone.
#[derive(PartialEq)]
enum Start {
    Due,
    AskedFor,
    /// It is left to the player, in the waiting room.
    Refused,
}

impl RoomView {
    pub(super) fn new(game: &'static Game, room: &Room, connection: &RoomConnection) -> Self {
        Self {
            state: RoomState::new(game, room, connection),
            screen: (game.screen)(room),
            screen_is_stale: false,
            hands: Hands::default(),
            start: Start::Due,
            second: None,
        }
    }

    /// Takes the room as it is now. Returns whether it has just begun to count down.
    pub(super) fn enter(&mut self, game: &'static Game, room: &Room, at: f64, shell: &mut Shell) -> bool {
        let was_playing = self.state.is_playing();
        let old = std::mem::replace(&mut self.state.room, room.clone());
        namesakes::number_in_room(&mut self.state.room);
        (self.state.game, self.state.heard_at) = (game, at);
        let same_kind = (&old.game, old.mode, &old.level) == (&room.game, room.mode, &room.level);
        if old.match_id != room.match_id || !same_kind {
            (self.start, self.state.untouched) = (Start::Due, true);
            self.state.dialog.take_if(|dialog| matches!(dialog, Dialog::Question(_)));
            self.screen_is_stale = same_kind && old.match_id.is_some() && room.phase == Phase::Playing;
            if !self.screen_is_stale {
                self.screen = (game.screen)(room);
            }
        }
        self.state.verdict = self.state.verdict.take().and_then(|verdict| verdict.follow(room));
        announcements::announce(&old, &self.state, shell);
        if was_playing && !self.state.is_playing() {
            self.hands.interrupt();
        }
        if (old.phase, room.phase) == (Phase::Countdown, Phase::Playing) {
            shell.sounds.push(cues::GO);
        }
        let starting = room.phase == Phase::Countdown && old.phase != Phase::Countdown;
        if starting {
            (self.state.dialog, self.state.counted) = (None, 0);
        }
        starting && self.state.seat.is_some()
    }

    pub(super) fn hear(&mut self, heard: Heard, at: f64, connection: &mut RoomConnection, shell: &mut Shell) {
        match &heard {
            Heard::Room(_) | Heard::Pong(_) => {}
            Heard::Welcome(welcome) => {
                let is_first = self.state.seat.is_none();
                (self.state.seat, self.start, self.state.untouched) = (welcome.seat, Start::Due, false);
                self.state.outdated = welcome.encoding != Encoding::Binary;
                shell.left_room = None;
                self.state.replay.iter_mut().for_each(|replay| replay.restore(connection));
                if is_first {
                    self.seat_second(shell);
                }
            }
            Heard::Emote(emoted) => self.state.emotes.hear(emoted, self.state.seat, shell),
            Heard::Result(result) => self.conclude(result.clone(), shell),
            Heard::Rejected(rejected) => {
                // A request that crossed the end of the match on the wire is nothing to complain of.
                let code = ErrorCode::from_wire(&rejected.code);
                if rejected.seq.is_none() && code != ErrorCode::NotPlaying {
                    shell.say(words::complaint(&Failure::refused(code, &rejected.message)));
                    self.start = Start::Refused;
                }
            }
            Heard::Update(update) => {
                self.state.untouched &= update.is_snapshot();
                if std::mem::take(&mut self.screen_is_stale) {
                    self.screen = (self.state.game.screen)(&self.state.room);
                }
            }
        }
        let Some(incoming) = heard.into_incoming(at) else { return };
        if let (Incoming::Pong(pong), Some(replay)) = (&incoming, &mut self.state.replay) {
            replay.observe(*pong, at);
        }
        if let Err(bad) =
            self.with_screen(connection, shell, |screen, play| screen.receive(&incoming, at, play))
        {
            connection.session.bad_frame(&bad.to_string(), at);
        }
    }

    /// Whoever opened a room for one device brings the second player, also after a reload.
    fn seat_second(&mut self, shell: &Shell) {
        let RoomState { room, seat, .. } = &self.state;
        let seated = room.seats.get(1).and_then(|seat| seat.player.as_ref());
        let mut companions = shell.companions.present().into_iter().chain(shell.companions.others());
        let second = companions.find(|companion| seated.is_none_or(|player| player.id == companion.id));
        let second = second.filter(|_| room.one_device && *seat == Some(Seat(0)));
        self.second = second.map(|second| SecondPlayer::join(&shell.api.as_player(&second.token), room));
        self.state.is_pair = self.second.is_some();
    }

    fn hear_second(&mut self, connection: &mut RoomConnection, shell: &mut Shell) {
        let Some(second) = &mut self.second else { return };
        if let Err(failure) = second.listen() {
            (self.second, self.state.is_pair) = (None, false);
            return shell.say(tr!("pair-second-lost", cause = words::complaint(&failure)));
        }
        if self.screen_is_stale {
            return;
        }
        for (incoming, at) in second.take_incoming(&self.state.room) {
            let received = self.with_screen(connection, shell, |screen, play| {
                screen.receive_for_second(&incoming, at, play)
            });
            if let (Err(bad), Some(second)) = (received, &mut self.second) {
                return second.connection.session.bad_frame(&bad.to_string(), at);
            }
        }
    }

    /// With all that the second player has to say now.
    pub(super) fn second_connection(&mut self) -> Option<&mut RoomConnection> {
        let second = self.second.as_mut()?;
        second.follow(&self.state);
        Some(&mut second.connection)
    }

    fn conclude(&mut self, mut result: MatchResult, shell: &mut Shell) {
        namesakes::number_in_result(&mut result);
        self.state.replay.iter_mut().for_each(ReplayControls::reach_end);
        if self.state.verdict.is_none() && self.state.room.match_id.as_ref() == Some(&result.match_id) {
            self.state.dialog.take_if(|dialog| matches!(dialog, Dialog::Question(_)));
            self.state.verdict = Verdict::new(result, &self.state, shell);
        }
    }

    /// Nobody has to say that they are ready to play by themselves.
    pub(super) fn tick(&mut self, connection: &mut RoomConnection, shell: &mut Shell) {
        self.state.online = *connection.session.status() == ConnectionStatus::Online;
        self.hear_second(connection, shell);
        let are_seated = !self.state.is_pair || self.state.room.seats.iter().all(|seat| seat.connected);
        if self.starts_by_itself() && are_seated && self.start == Start::Due && !self.shows_result() {
            self.start = Start::AskedFor;
            connection.request(&ClientMessage::Ready);
        }
    }

    fn starts_by_itself(&self) -> bool {
        self.state.room.phase == Phase::Waiting
            && self.state.seat.is_some()
            && self.state.is_alone()
            && self.start != Start::Refused
    }

    fn with_screen<R>(
        &mut self,
        connection: &mut RoomConnection,
        shell: &mut Shell,
        call: impl FnOnce(&mut dyn GameScreen, &mut PlayContext) -> R,
    ) -> R {
        let mut play = PlayContext {
            now: clock::now(),
            room: &self.state.room,
            seat: self.state.seat_in_match(),
            replay_speed: self.state.replay.as_ref().map(ReplayControls::speed),
            ghost: self.state.ghost.ghost.as_ref(),
            result: self.state.verdict.as_ref().filter(|it| it.is_of(&self.state.room)).map(|it| &it.result),
            settings: &shell.settings,
            listening: self.state.dialog.is_none()
                && !self.screen_is_stale
                && !shell.ctx.text_edit_focused()
                && *connection.session.status() == ConnectionStatus::Online,
            touch: shell.touch,
            outbox: &mut connection.session.outbox,
            second: self.second.as_mut().and_then(|it| Some((it.seat?, &mut it.connection.session.outbox))),
            sounds: &mut shell.sounds,
        };
        call(self.screen.as_mut(), &mut play)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, connection: &mut RoomConnection, shell: &mut Shell) {
        let had_dialog = self.state.dialog.is_some();
        let in_play = self.state.online && !had_dialog && self.state.is_playing();
        if self.hands.are_busy(ui, &self.state.keys(&shell.settings), in_play) {
            widgets::lend_keys(ui.ctx());
        }

        let (top, mut stage) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + bar::HEIGHT);
        let can_go_on = self.state.verdict.as_ref().is_some_and(|verdict| verdict.lingers(&self.state.room));
        self.state.emotes.expire(ui);
        if self.state.in_match() || self.state.replay.is_some() || self.shows_result() || can_go_on {
            self.show_match(ui, &mut stage, connection, shell);
        } else {
            widgets::backdrop(ui.painter(), stage);
            if !self.starts_by_itself() {
                let show = if self.state.is_party() { party::waiting_room } else { lobby::show };
                show(ui, stage, &mut self.state, connection, shell);
            }
        }
        bar::show(ui, top, &mut self.state, connection, shell);
        if had_dialog {
            dialogs::show(ui, &mut self.state, connection, shell);
        } else {
            bar::act_on_keys(ui, &mut self.state, connection, shell);
        }
        overlay::reconnecting(ui, stage, &mut self.state, connection, shell);
    }

    fn shows_result(&self) -> bool {
        self.state.verdict.as_ref().is_some_and(|verdict| verdict.open)
    }

    /// The game, in what a replay's controls and the result leave of `stage`.
    fn show_match(
        &mut self,
        ui: &mut Ui,
        stage: &mut Rect,
        connection: &mut RoomConnection,
        shell: &mut Shell,
    ) {
        let mut report = None;
        if let Some(replay) = &mut self.state.replay
            && replay.show(ui, stage, &mut report, connection, shell)
        {
            self.state.verdict = None;
        }
        if let Some(form) = report {
            self.state.dialog = Some(Dialog::Report(form));
        }
        if self.state.online {
            result::show(ui, stage, &mut self.state, connection, shell);
        }
        overlay::sitting_out(ui, stage, &self.state);
        let is_gone = self
            .state
            .verdict
            .as_ref()
            .is_some_and(|it| !it.is_of(&self.state.room) || stage.size().min_elem() < 120.0);
        if is_gone {
            return widgets::backdrop(&ui.painter_at(*stage), *stage);
        }
        let mut game = ui.new_child(UiBuilder::new().id_salt("game").max_rect(*stage));
        game.shrink_clip_rect(*stage);
        if self.state.hides_field() {
            // The game's screen still runs, since it follows the server's clock and lets go of the keys.
            widgets::backdrop(game.painter(), *stage);
            game.set_opacity(0.0);
        }
        self.with_screen(connection, shell, |screen, play| screen.show(&mut game, *stage, play));
        if connection.session.outbox.withdraw(&ClientMessage::Restart) {
            question::ask(Ending::Restart, &mut self.state, connection, shell);
        }
        if self.state.online && self.state.dialog.is_none() && self.state.replay.is_none() {
            overlay::show(ui, *stage, &mut self.state, connection, shell);
        }
    }
}
