//! A room as this client knows it, and the game screen in it.

use egui::{Event, FocusDirection, Rect, Ui, UiBuilder};
use heroboard_shared::Seat;
use heroboard_shared::api::{MatchResult, Mode, Phase, Room, SeatInfo};
use heroboard_shared::protocol::{ClientMessage, Encoding};

use super::dialogs::Dialog;
use super::result::Verdict;
use super::transport::Transport;
use super::{bar, lobby, overlay};
use crate::arcade::Arcade;
use crate::games::{Game, GameScreen, Incoming, Pace, Play, Pong};
use crate::keys::Action;
use crate::net::{Failure, Heard, Link, Status};
use crate::sound::cues;
use crate::{clock, widgets, words};

pub(super) struct Visit {
    pub game: &'static Game,
    pub room: Room,
    /// When `room` arrived: its countdowns run from then.
    heard_at: f64,
    pub seat: Option<Seat>,
    pub verdict: Option<Verdict>,
    /// Only in a replay.
    pub transport: Option<Transport>,
    pub dialog: Option<Dialog>,
    /// The server does not speak this client's binary form, so it is of another version.
    pub outdated: bool,
    /// The last number of the countdown that was sounded.
    pub counted: u32,
    screen: Box<dyn GameScreen>,
    /// The screen is the last match's, and stays up until the first snapshot of this one.
    screen_is_stale: bool,
    said_ready: bool,
}

impl Visit {
    pub(super) fn new(game: &'static Game, room: &Room, link: &Link) -> Self {
        Self {
            game,
            room: room.clone(),
            heard_at: 0.0,
            seat: None,
            verdict: None,
            transport: link.recorded.as_ref().map(Transport::new),
            dialog: None,
            outdated: false,
            counted: 0,
            screen: (game.screen)(room),
            screen_is_stale: false,
            said_ready: false,
        }
    }

    pub(super) fn me(&self) -> Option<&SeatInfo> {
        self.room.seats.get(self.seat?.index())
    }

    /// Every seat but the player's own.
    pub(super) fn others(&self) -> impl Iterator<Item = (Seat, &SeatInfo)> {
        Seat::all(self.room.seats.len()).zip(&self.room.seats).filter(|(seat, _)| Some(*seat) != self.seat)
    }

    /// Whether the player has nobody to wait for or to let down.
    pub(super) fn is_alone(&self) -> bool {
        self.others().all(|(_, seat)| seat.player.as_ref().is_some_and(|player| player.bot))
            && !self.room.from_queue
    }

    pub(super) fn in_match(&self) -> bool {
        matches!(self.room.phase, Phase::Countdown | Phase::Playing | Phase::Paused)
    }

    pub(super) fn can_pause(&self) -> bool {
        let running = matches!(self.room.phase, Phase::Countdown | Phase::Playing);
        running && self.seat.is_some() && self.game.pace == Pace::Shooter && self.room.mode != Mode::Versus
    }

    pub(super) fn can_restart(&self) -> bool {
        self.seat.is_some() && self.room.mode == Mode::Solo
    }

    /// The whole seconds left of one of the room's countdowns. It asks for a frame when they change.
    pub(super) fn seconds_left(&self, ui: &Ui, ms: u32) -> u32 {
        let left_s = self.exactly_left_s(ms);
        if left_s > 0.0 {
            ui.request_repaint_after_secs(left_s.fract() as f32 + 0.02);
        }
        left_s.ceil() as u32
    }

    pub(super) fn exactly_left_s(&self, ms: u32) -> f64 {
        (self.heard_at + f64::from(ms) / 1000.0 - clock::now()).max(0.0)
    }

    /// Takes the room as it is now. Returns whether it has just begun to count down.
    pub(super) fn enter(&mut self, game: &'static Game, room: &Room, at: f64, arcade: &mut Arcade) -> bool {
        let old = std::mem::replace(&mut self.room, room.clone());
        (self.game, self.heard_at) = (game, at);
        let same_kind = (&old.game, old.mode, &old.level) == (&room.game, room.mode, &room.level);
        if old.match_id != room.match_id || !same_kind {
            (self.verdict, self.said_ready) = (None, false);
            self.screen_is_stale = same_kind && old.match_id.is_some() && room.phase == Phase::Playing;
            if !self.screen_is_stale {
                self.screen = (game.screen)(room);
            }
        }
        let seated = |room: &Room| room.seats.iter().filter(|seat| seat.player.is_some()).count();
        if seated(room) > seated(&old) {
            arcade.sounds.push(cues::ARRIVAL);
        }
        if (old.phase, room.phase) == (Phase::Countdown, Phase::Playing) {
            arcade.sounds.push(cues::GO);
        }
        let starting = room.phase == Phase::Countdown && old.phase != Phase::Countdown;
        if starting {
            (self.dialog, self.counted) = (None, 0);
        }
        starting && self.seat.is_some()
    }

    pub(super) fn hear(&mut self, heard: Heard, at: f64, link: &mut Link, arcade: &mut Arcade) {
        let incoming = match heard {
            Heard::Room(_) => return,
            Heard::Welcome(welcome) => {
                (self.seat, self.said_ready) = (welcome.seat, false);
                self.outdated = welcome.encoding != Encoding::Binary;
                arcade.left_room = None;
                self.transport.iter_mut().for_each(|transport| transport.restore(link));
                Incoming::Reconnected
            }
            Heard::Result(result) => return self.conclude(result, arcade),
            Heard::Rejected(rejected) if rejected.seq.is_none() => {
                // A request that crossed the end of the match on the wire is nothing to complain of.
                if rejected.code != "not_playing" {
                    arcade.say(words::complaint(&Failure::lasting(&rejected.code, rejected.message)));
                }
                return;
            }
            Heard::Rejected(rejected) => Incoming::Rejected(rejected),
            Heard::Pong(pong) => {
                let pong = Pong { sent_at: pong.t.as_f64().unwrap_or(at), tick: pong.tick, ms: pong.ms };
                self.transport.iter_mut().for_each(|transport| transport.observe(pong, at));
                Incoming::Pong(pong)
            }
            Heard::Update(update) => {
                if std::mem::take(&mut self.screen_is_stale) {
                    self.screen = (self.game.screen)(&self.room);
                }
                Incoming::Update(update)
            }
        };
        if let Err(bad) = self.with_screen(link, arcade, |screen, play| screen.receive(&incoming, at, play)) {
            link.session.bad_frame(&bad.to_string(), at);
        }
    }

    fn conclude(&mut self, result: MatchResult, arcade: &mut Arcade) {
        self.transport.iter_mut().for_each(Transport::reach_end);
        if self.verdict.is_none() && self.room.match_id.as_ref() == Some(&result.match_id) {
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Leave));
            self.verdict = Some(Verdict::new(result, self, arcade));
        }
    }

    /// Nobody has to say that they are ready to play by themselves.
    pub(super) fn tick(&mut self, link: &mut Link) {
        if self.room.phase == Phase::Waiting && self.seat.is_some() && self.is_alone() && !self.said_ready {
            self.said_ready = true;
            link.request(&ClientMessage::Ready);
        }
    }

    fn with_screen<R>(
        &mut self,
        link: &mut Link,
        arcade: &mut Arcade,
        call: impl FnOnce(&mut dyn GameScreen, &mut Play) -> R,
    ) -> R {
        let mut play = Play {
            now: clock::now(),
            room: &self.room,
            seat: self.seat,
            replay_speed: self.transport.as_ref().map(Transport::speed),
            result: self.verdict.as_ref().map(|verdict| &verdict.result),
            settings: &arcade.settings,
            listening: self.dialog.is_none()
                && !self.screen_is_stale
                && *link.session.status() == Status::Online,
            touch: arcade.touch,
            outbox: &mut link.session.outbox,
            sounds: &mut arcade.sounds,
        };
        call(self.screen.as_mut(), &mut play)
    }

    /// Asks first if that would give up a match against somebody.
    pub(super) fn ask_to_leave(&mut self, link: &mut Link, arcade: &mut Arcade) {
        if self.seat.is_some() && self.in_match() && !self.is_alone() {
            self.dialog = Some(Dialog::Leave);
        } else {
            self.leave(link, arcade);
        }
    }

    pub(super) fn leave(&mut self, link: &mut Link, arcade: &mut Arcade) {
        if self.seat.is_some() && *link.session.status() == Status::Online {
            link.request(&ClientMessage::Leave);
            arcade.left_room = Some(self.room.code.clone());
        }
        arcade.back();
    }

    fn act_on_keys(&mut self, ui: &Ui, link: &mut Link, arcade: &mut Arcade) {
        let free = self.dialog.is_none() && !ui.text_edit_focused();
        let [pause, restart, leave] = [Action::Pause, Action::Restart, Action::Leave]
            .map(|action| free && ui.input(|input| arcade.settings.keys.pressed(input, action)));
        let lost_focus = ui.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if self.can_pause() && (pause || (lost_focus && self.is_alone())) {
            link.request(&ClientMessage::Pause);
        } else if pause && self.room.phase == Phase::Paused && self.seat.is_some() {
            link.request(&ClientMessage::Ready);
        }
        if restart && self.can_restart() {
            link.request(&ClientMessage::Restart);
        }
        if leave || arcade.went_back {
            self.ask_to_leave(link, arcade);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, link: &mut Link, arcade: &mut Arcade) {
        let had_dialog = self.dialog.is_some();
        let online = *link.session.status() == Status::Online;
        // The arrows and Space are the game's during play, and for a moment after it, while they are still held.
        let playing = self.seat.is_some() && matches!(self.room.phase, Phase::Playing | Phase::Countdown);
        let hands_busy = self.verdict.as_mut().is_some_and(|verdict| verdict.hands_are_busy(ui));
        if online && !had_dialog && (playing || hands_busy) {
            ui.memory_mut(|memory| {
                memory.move_focus(FocusDirection::None);
                if playing {
                    memory.stop_text_input();
                }
            });
        }

        let (top, mut stage) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + bar::HEIGHT);
        let has_free_seat = self.room.seats.iter().any(|seat| seat.player.is_none());
        let in_lobby =
            self.room.phase == Phase::Waiting || (has_free_seat && !self.in_match() && !self.shows_result());
        if in_lobby && self.transport.is_none() {
            widgets::backdrop(ui.painter(), stage);
            if self.seat.is_none() || !self.is_alone() {
                lobby::show(ui, stage, self, link, arcade);
            }
        } else {
            if let Some(transport) = &mut self.transport
                && transport.show(ui, &mut stage, link, arcade)
            {
                self.verdict = None;
            }
            if online {
                super::result::show(ui, &mut stage, self, link, arcade);
            }
            self.show_game(ui, stage, link, arcade);
            if online && self.dialog.is_none() && self.transport.is_none() {
                overlay::show(ui, stage, self, link, arcade);
            }
        }
        bar::show(ui, top, self, link, arcade);
        if had_dialog {
            super::dialogs::show(ui, self, link, arcade);
        } else {
            self.act_on_keys(ui, link, arcade);
        }
        overlay::reconnecting(ui, stage, self, link, arcade);
    }

    fn shows_result(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.open)
    }

    fn show_game(&mut self, ui: &mut Ui, rect: Rect, link: &mut Link, arcade: &mut Arcade) {
        let mut ui = ui.new_child(UiBuilder::new().id_salt("game").max_rect(rect));
        ui.shrink_clip_rect(rect);
        self.with_screen(link, arcade, |screen, play| screen.show(&mut ui, rect, play));
    }
}
