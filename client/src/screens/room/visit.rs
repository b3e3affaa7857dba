//! A room as this client knows it, and the game screen in it.

use egui::{Rect, Ui, UiBuilder};
use heroboard_shared::Seat;
use heroboard_shared::api::{MatchResult, Mode, Phase, Room, SeatInfo};
use heroboard_shared::protocol::{ClientMessage, Encoding};

use super::dialogs::Dialog;
use super::hands::Hands;
use super::question::Ending;
use super::result::Verdict;
use super::transport::Transport;
use super::{bar, lobby, news, overlay};
use crate::arcade::Arcade;
use crate::games::{Game, GameScreen, Incoming, Pace, Play, Pong};
use crate::net::{Failure, Heard, Link, Status};
use crate::sound::cues;
use crate::{clock, widgets, words};

pub(super) struct Visit {
    pub game: &'static Game,
    pub room: Room,
    /// When `room` arrived: its countdowns run from then.
    heard_at: f64,
    pub seat: Option<Seat>,
    /// The link is up.
    pub online: bool,
    /// The last result, until the next match begins.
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
    /// This match was seen to begin, and nothing has happened in it yet.
    untouched: bool,
    hands: Hands,
    start: Start,
}

/// How far the room is in starting the match of somebody who plays alone.
#[derive(PartialEq)]
enum Start {
    Due,
    AskedFor,
    /// It is left to the player, in the waiting room.
    Refused,
}

impl Visit {
    pub(super) fn new(game: &'static Game, room: &Room, link: &Link) -> Self {
        Self {
            game,
            room: room.clone(),
            heard_at: 0.0,
            seat: None,
            online: true,
            verdict: None,
            transport: link.recorded.as_ref().map(Transport::new),
            dialog: None,
            outdated: false,
            counted: 0,
            screen: (game.screen)(room),
            screen_is_stale: false,
            untouched: false,
            hands: Hands::default(),
            start: Start::Due,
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

    pub(super) fn has_free_seat(&self) -> bool {
        self.room.seats.iter().any(|seat| seat.player.is_none())
    }

    /// Whether the player is in a match, and has not given it up.
    pub(super) fn is_contender(&self) -> bool {
        self.in_match() && self.me().is_some_and(|me| !me.retired)
    }

    pub(super) fn is_playing(&self) -> bool {
        self.is_contender() && self.room.phase != Phase::Paused
    }

    /// Whether anything would be lost if the player's match ended now.
    pub(super) fn has_stake(&self) -> bool {
        self.is_contender() && !(self.untouched && self.is_alone())
    }

    pub(super) fn can_pause(&self) -> bool {
        self.is_playing() && self.game.pace == Pace::Shooter && self.room.mode != Mode::Versus
    }

    /// Before a dialog takes the player's eyes off the game. Returns whether it asked for a pause.
    pub(super) fn pause_if_alone(&self, link: &mut Link) -> bool {
        let pauses = self.can_pause() && self.is_alone();
        if pauses {
            link.request(&ClientMessage::Pause);
        }
        pauses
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
        let was_playing = self.is_playing();
        let old = std::mem::replace(&mut self.room, room.clone());
        (self.game, self.heard_at) = (game, at);
        let same_kind = (&old.game, old.mode, &old.level) == (&room.game, room.mode, &room.level);
        if old.match_id != room.match_id || !same_kind {
            (self.start, self.untouched) = (Start::Due, true);
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Question(_)));
            self.screen_is_stale = same_kind && old.match_id.is_some() && room.phase == Phase::Playing;
            if !self.screen_is_stale {
                self.screen = (game.screen)(room);
            }
        }
        self.verdict = self.verdict.take().and_then(|verdict| verdict.follow(room));
        news::announce(&old, self, arcade);
        if was_playing && !self.is_playing() {
            self.hands.interrupt();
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
                (self.seat, self.start, self.untouched) = (welcome.seat, Start::Due, false);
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
                    self.start = Start::Refused;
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
                self.untouched &= update.is_snapshot();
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
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Question(_)));
            self.verdict = Verdict::new(result, self, arcade);
        }
    }

    /// Nobody has to say that they are ready to play by themselves.
    pub(super) fn tick(&mut self, link: &mut Link) {
        self.online = *link.session.status() == Status::Online;
        if self.starts_by_itself() && self.start == Start::Due && !self.shows_result() {
            self.start = Start::AskedFor;
            link.request(&ClientMessage::Ready);
        }
    }

    fn starts_by_itself(&self) -> bool {
        self.room.phase == Phase::Waiting
            && self.seat.is_some()
            && self.is_alone()
            && self.start != Start::Refused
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
            result: self.verdict.as_ref().filter(|it| it.is_of(&self.room)).map(|it| &it.result),
            settings: &arcade.settings,
            listening: self.dialog.is_none()
                && !self.screen_is_stale
                && !arcade.ctx.text_edit_focused()
                && *link.session.status() == Status::Online,
            touch: arcade.touch,
            outbox: &mut link.session.outbox,
            sounds: &mut arcade.sounds,
        };
        call(self.screen.as_mut(), &mut play)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, link: &mut Link, arcade: &mut Arcade) {
        let had_dialog = self.dialog.is_some();
        let in_play = self.online && !had_dialog && self.is_playing();
        if self.hands.are_busy(ui, &arcade.settings.keys, in_play) {
            widgets::lend_keys(ui.ctx());
        }

        let (top, mut stage) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + bar::HEIGHT);
        let can_go_on = self.verdict.as_ref().is_some_and(|verdict| verdict.offers_rematch(&self.room));
        if self.in_match() || self.transport.is_some() || self.shows_result() || can_go_on {
            self.show_match(ui, &mut stage, link, arcade);
        } else {
            widgets::backdrop(ui.painter(), stage);
            if !self.starts_by_itself() {
                lobby::show(ui, stage, self, link, arcade);
            }
        }
        bar::show(ui, top, self, link, arcade);
        if had_dialog {
            super::dialogs::show(ui, self, link, arcade);
        } else {
            bar::act_on_keys(ui, self, link, arcade);
        }
        overlay::reconnecting(ui, stage, self, link, arcade);
    }

    fn shows_result(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.open)
    }

    /// The game, in what a replay's controls and the result leave of `stage`.
    fn show_match(&mut self, ui: &mut Ui, stage: &mut Rect, link: &mut Link, arcade: &mut Arcade) {
        if let Some(transport) = &mut self.transport
            && transport.show(ui, stage, link, arcade)
        {
            self.verdict = None;
        }
        if self.online {
            super::result::show(ui, stage, self, link, arcade);
        }
        let is_gone =
            self.verdict.as_ref().is_some_and(|it| !it.is_of(&self.room) || stage.size().min_elem() < 120.0);
        if is_gone {
            return widgets::backdrop(&ui.painter_at(*stage), *stage);
        }
        let mut game = ui.new_child(UiBuilder::new().id_salt("game").max_rect(*stage));
        game.shrink_clip_rect(*stage);
        self.with_screen(link, arcade, |screen, play| screen.show(&mut game, *stage, play));
        if link.session.outbox.withdraw(&ClientMessage::Restart) {
            Ending::Restart.ask(self, link, arcade);
        }
        if self.online && self.dialog.is_none() && self.transport.is_none() {
            overlay::show(ui, *stage, self, link, arcade);
        }
    }
}
