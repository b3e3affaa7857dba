//! A match from its deal to its stored result: countdown, frames, pauses and the end.

use heroboard_engine::{InputQueue, Match, Rejected, Time, Verdict};
use heroboard_shared::Seat;
use heroboard_shared::api::{ErrorCode, Event, MatchResult, Mode, Outcome, Player, Reason, UnrankedReason};
use heroboard_shared::shooter::{TICKS_PER_FRAME, TICKS_PER_SECOND};
use tokio::time::{Duration, Instant};

use super::seats::Place;
use super::{Clock, Occupant, Play, Room, Stage};
use crate::quotas::Payer;
use crate::services::Services;
use crate::store::{Finish, NewMatch};
use crate::{random, wall_clock};

/// After a stall, a shooter runs at most this many frames at once, and lets the rest of the time go.
const MOST_FRAMES_AT_ONCE: Time = 3;

impl Room {
    /// Starts the next match. No other is running, so the room can afford to wait for the dealer.
    pub(super) async fn deal(&mut self, payer: Option<Payer>) -> Result<(), Rejected> {
        let setup = self.setup.clone();
        let dealt = self.services.quotas.dealers.run(payer.as_ref(), move || {
            let deal = setup.deal(random::seed())?;
            deal.start().map(|game| (deal, game))
        });
        let dealt = dealt.await.map_err(|error| Rejected::new(ErrorCode::Busy, error.to_string()))?;
        let (deal, game) = dealt.map_err(|bad| Rejected::new(bad.code, bad.message))?;

        let (id, limits) = (random::match_id(), &self.services.limits);
        let unit = Clock::unit(self.setup.info().pace, limits.tick);
        let clock = Clock::new(0, Instant::now(), unit);
        let mut play = Play { id: id.clone(), game, clock, beat: None, stage: Stage::Running };
        let mut wait = Duration::ZERO;
        if play.is_shooter() || self.setup.mode() != Mode::Solo {
            wait = limits.countdown;
            play.count_down(&self.services);
        }
        self.seat_bots(play.game.as_mut());
        let unfinished = self.play.replace(play).filter(Play::is_live).map(|old| old.id);
        let started_at = wall_clock::now() + wall_clock::millis(wait);
        self.journal.begin(NewMatch::new(id, deal, started_at), unfinished, self.saved());

        for place in &mut self.seats {
            (place.away_since, place.grace_used) = (None, Duration::ZERO);
        }
        self.restart_streams();
        Ok(())
    }

    pub(super) fn seat_bots(&self, game: &mut dyn Match) {
        for (seat, place) in self.places() {
            if let Occupant::Bot(strength) = place.occupant {
                game.seat_bot(seat, strength);
            }
        }
    }

    /// When the match next needs the room awake.
    pub(super) fn play_wakes_at(&self) -> Option<Instant> {
        let play = self.play.as_ref()?;
        let next_frame = || play.game.now() + self.setup.info().pace.frame();
        match play.stage {
            Stage::Countdown => Some(play.clock.starts_at()),
            Stage::Running if play.is_shooter() => Some(play.clock.when(next_frame())),
            Stage::Running if self.seats.iter().any(Place::is_bot) => {
                Some(play.clock.when(play.game.next_alarm().min(next_frame())))
            }
            Stage::Running => Some(play.clock.when(play.game.next_alarm())),
            Stage::Paused { resumes_at, .. } => resumes_at,
            Stage::Storing(_) | Stage::Over(_) => None,
        }
    }

    /// Does what [`Room::play_wakes_at`] has come due for.
    pub(super) fn move_play_on(&mut self, now: Instant) {
        let Some(play) = &mut self.play else { return };
        match play.stage {
            Stage::Countdown => {
                play.stage = Stage::Running;
                (self.news.room, self.news.view) = (true, true);
            }
            Stage::Running if play.is_shooter() => self.run_frames(now),
            Stage::Running => {
                play.game.advance_to(play.clock.due(now));
                if !self.held {
                    play.game.run_bots();
                }
                self.played();
            }
            Stage::Paused { .. } => self.resume(),
            Stage::Storing(_) | Stage::Over(_) => {}
        }
    }

    fn run_frames(&mut self, now: Instant) {
        let Some(Play { game, clock, .. }) = &mut self.play else { return };
        let from = game.now();
        // Once a second, because a sample costs as much as a tick.
        if from % TICKS_PER_SECOND < TICKS_PER_FRAME {
            self.services.telemetry.tick_lateness_seconds.record(now - clock.when(from + TICKS_PER_FRAME));
        }
        let frames = clock.due(now).saturating_sub(from) / TICKS_PER_FRAME;
        let until = from + frames.min(MOST_FRAMES_AT_ONCE) * TICKS_PER_FRAME;
        if frames > MOST_FRAMES_AT_ONCE {
            *clock = clock.restarted(until, clock.when(from + frames * TICKS_PER_FRAME));
        }
        game.run_bots();
        let mut rejections = Vec::new();
        InputQueue::run_ticks(&mut self.inputs, game.as_mut(), until, |seat, seq, why| {
            rejections.push((seat, seq, why))
        });
        self.services.telemetry.ticks.increment((game.now() - from).into());
        for (seat, seq, why) in rejections {
            self.reject_input(seat, seq, why);
        }
        self.played();
    }

    /// Applies all of a seat's waiting inputs, without waiting for their ticks.
    pub(super) fn apply_inputs(&mut self, seat: Seat) {
        let Some(play) = &mut self.play else { return };
        let mut rejections = Vec::new();
        let queue = &mut self.inputs[seat.index()];
        queue.apply_until(Time::MAX, play.game.as_mut(), seat, |seq, why| rejections.push((seq, why)));
        for (seq, why) in rejections {
            self.reject_input(seat, seq, why);
        }
    }

    /// Brings a puzzle's clock up to date, before something happens in it.
    pub(super) fn catch_up(&mut self) {
        if let Some(play) = self.live().filter(|play| !play.is_shooter()) {
            play.game.advance_to(play.clock.due(Instant::now()));
        }
    }

    /// After anything that may have changed the match: journals it, and ends it if it is over.
    pub(super) fn played(&mut self) {
        let Some(play) = self.play.as_mut().filter(|play| play.is_live()) else { return };
        self.news.view = true;
        let (entries, reached) = (play.game.take_log(), play.game.now());
        if let Some(verdict) = play.game.verdict().cloned() {
            return self.finish(verdict, entries, reached);
        }
        if play.is_shooter() || !entries.is_empty() {
            self.journal.append(&play.id, entries, reached);
        }
        self.review_hold();
    }

    /// Holds play while too much is unsaved, and lets it go on once the database has caught up.
    pub(super) fn review_hold(&mut self) {
        let held = self.journal.unsaved_bytes() > self.services.limits.unsaved_bytes_per_room;
        if std::mem::replace(&mut self.held, held) == held {
            return;
        }
        self.news.room = true;
        if held {
            self.pause(None);
        } else {
            self.carry_on();
        }
    }

    /// The cause of a pause has gone. If nobody asked for it and nobody is missing, play goes on by itself.
    fn carry_on(&mut self) {
        let is_free = !self.held && self.contenders().all(|(_, place)| place.is_connected());
        if is_free && matches!(self.stage(), Some(Stage::Paused { by: None, .. })) {
            self.resume();
        } else {
            self.review_pause();
        }
    }

    /// In a shooter: plays what a seat has sent, and lets go of its keys.
    pub(super) fn let_go(&mut self, seat: Seat) {
        if self.live().is_some_and(|play| play.is_shooter()) {
            self.apply_inputs(seat);
            // Or else pausing over and over would grow the log without a bound.
            let holding = self.live().filter(|play| play.game.may_hold_keys(seat));
            let _ = holding.map(|play| play.game.apply_event(seat, Event::Release));
            self.played();
        }
    }

    /// Stops a shooter. A puzzle's clock never stops.
    pub(super) fn pause(&mut self, by: Option<Seat>) {
        let Some(play) = self.live().filter(|play| play.is_shooter()) else { return };
        if !matches!(play.stage, Stage::Paused { .. }) {
            play.stage = Stage::Paused { by, resumes_at: None };
            for seat in Seat::all(self.seats.len()) {
                self.seats[seat.index()].ready = false;
                self.let_go(seat);
            }
        }
        self.review_pause();
    }

    /// Resumes once everybody is ready. Between two players, it also sets a time, so that neither can stall.
    pub(super) fn review_pause(&mut self) {
        let is_free = !self.held && self.contenders().all(|(_, place)| place.is_connected());
        let all_ready = self.contenders().all(|(_, place)| place.ready);
        let has_deadline = is_free && self.contenders().count() > 1;
        let Some(Stage::Paused { by, resumes_at }) = self.play.as_mut().map(|play| &mut play.stage) else {
            return;
        };
        let wait =
            if by.is_some() { self.services.limits.pause } else { self.services.limits.pause_after_return };
        *resumes_at = has_deadline.then(|| resumes_at.unwrap_or(Instant::now() + wait));
        self.news.room = true;
        if is_free && all_ready {
            self.resume();
        }
    }

    fn resume(&mut self) {
        if let Some(play) = self.play.as_mut().filter(|play| play.is_live()) {
            play.count_down(&self.services);
            self.news.room = true;
        }
    }

    /// A seat resigns or forfeits. A co-op partner flies on.
    pub(super) fn retire(&mut self, seat: Seat, event: Event) -> Result<(), Rejected> {
        self.catch_up();
        let play = self.live().ok_or_else(not_playing)?;
        let retired = play.game.apply_event(seat, event);
        self.seats[seat.index()].away_since = None;
        self.news.room |= retired.is_ok() && self.setup.mode() == Mode::Coop;
        self.played();
        // A bot does not fly on alone.
        let bot = self.places().find(|(_, place)| place.is_bot()).map(|(seat, _)| seat);
        if let Some(bot) = bot.filter(|_| self.contenders().count() == 0) {
            let _ = self.live().map(|play| play.game.apply_event(bot, event));
            self.played();
        }
        self.carry_on();
        retired
    }

    /// Ends the match with no winner and no score.
    pub(super) fn abort(&mut self) {
        // It is refused only if the match is over already, and then that end stands.
        let _ = self.live().map(|play| play.game.apply_event(Seat(0), Event::Abort));
        self.played();
    }

    fn finish(&mut self, verdict: Verdict, entries: Vec<u8>, reached: Time) {
        let players: Vec<Player> = self.seats.iter().filter_map(Place::player).collect();
        let unranked_reason = self.unranked_reason(&verdict, &players);
        // Whatever was still waiting is too late, and is told so.
        Seat::all(self.seats.len()).for_each(|seat| self.apply_inputs(seat));
        let Some(play) = &mut self.play else { return };
        let (match_id, setup) = (play.id.clone(), play.game.setup().clone());
        let finish =
            Finish { match_id, setup, verdict, players, unranked_reason, finished_at: wall_clock::now() };
        play.stage = Stage::Storing(self.journal.finish(finish, entries, reached));
        play.beat = None;
    }

    fn unranked_reason(&self, verdict: &Verdict, players: &[Player]) -> Option<UnrankedReason> {
        let (mode, mut seats) = (self.setup.mode(), verdict.seats.iter().zip(players));
        let reasons = [
            (verdict.reason == Reason::Aborted, UnrankedReason::Aborted),
            (self.setup.params().is_some(), UnrankedReason::Custom),
            (self.seats.iter().any(Place::is_bot), UnrankedReason::BotSeat),
            (mode == Mode::Versus && !self.from_queue, UnrankedReason::Friendly),
            (
                mode != Mode::Versus
                    && !verdict
                        .seats
                        .iter()
                        .all(|seat| matches!(seat.outcome, Outcome::Won | Outcome::Ended)),
                UnrankedReason::NotWon,
            ),
            (seats.any(|(seat, player)| seat.too_fast && !player.bot), UnrankedReason::TooFast),
        ];
        reasons.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason)
    }

    /// The result is committed, and may be told.
    pub(super) fn conclude(&mut self, result: MatchResult) {
        let Some(play) = &mut self.play else { return };
        play.stage = Stage::Over(Box::new(result));
        let before = self.saved();
        self.from_queue = false;
        for place in &mut self.seats {
            place.ready = false;
            if place.left {
                *place = Place::new(Occupant::Nobody);
            }
        }
        if self.saved() != before {
            self.save();
        }
        self.announce_result();
    }
}

impl Play {
    fn count_down(&mut self, Services { limits, beats, .. }: &Services) {
        let mut starts_at = Instant::now() + limits.countdown;
        if self.is_shooter() {
            starts_at = self.beat.get_or_insert_with(|| beats.join()).last_by(starts_at);
        }
        self.clock = self.clock.restarted(self.game.now(), starts_at);
        self.stage = Stage::Countdown;
    }
}

pub(super) fn not_playing() -> Rejected {
    Rejected::new(ErrorCode::NotPlaying, "no match is being played")
}
