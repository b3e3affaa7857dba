//! A room's match, from its deal to its result: when it runs, when it waits, and how it ends.

use std::time::Duration;

use heroboard_engine::{Payload, Rejected, Time};
use heroboard_shared::api::{ErrorCode, Event as MatchEvent, MatchResult, Mode};
use heroboard_shared::{MatchId, Seat, Tick};
use tokio::time::Instant;

use super::absences::{Absences, Headcount, Overdue};
use super::context::Context;
use super::driver::Driver;
use super::effects::{Ending, Write};
use super::events::Storage;
use super::refusals::{held, not_playing, sitting_out};
use crate::policy::{Absence, CountsFor, MatchSpec};

/// While time runs against anybody, the room wakes at least this often. A much longer gap between two events then
/// shows that the server was frozen, and is counted against nobody.
const HEARTBEAT: Duration = Duration::from_secs(1);
pub(super) const FROZEN_AFTER: Duration = Duration::from_secs(5);

pub(super) enum MatchPhase {
    /// Until the clock starts.
    Countdown,
    Running,
    /// Only a shooter pauses.
    Paused {
        by: Option<Seat>,
        resumes_at: Option<Instant>,
    },
    /// It is over, but nobody is told until the result is committed.
    Storing,
    Over(Box<MatchResult>),
}

pub(super) struct CurrentMatch {
    pub(super) id: MatchId,
    pub(super) spec: MatchSpec,
    pub(super) driver: Driver,
    pub(super) phase: MatchPhase,
    pub(super) absences: Absences,
    /// The server has been away, and no player has come back since.
    pub(super) is_interrupted: bool,
    /// A race's clock stands still while nobody can play it.
    pub(super) is_clock_stopped: bool,
    pub(super) regrouping: Option<Regrouping>,
    /// It is practice for a daily puzzle, and has shown no more than the first try did at its start.
    is_fresh_practice: bool,
}

/// After an outage, a party's race waits until most are back.
#[derive(Clone, Copy)]
pub(super) struct Regrouping {
    /// It is set once somebody is.
    pub(super) until: Option<Instant>,
}

/// The match, unless its end has come.
pub(super) fn live(current: &mut Option<CurrentMatch>) -> Option<&mut CurrentMatch> {
    current.as_mut().filter(|current| current.is_live())
}

/// From the deal until the result is announced.
pub(super) fn in_match(current: &Option<CurrentMatch>) -> bool {
    current.as_ref().is_some_and(|current| !matches!(current.phase, MatchPhase::Over(_)))
}

impl CurrentMatch {
    /// It runs from now.
    pub(super) fn new(id: MatchId, spec: MatchSpec, mut driver: Driver, cx: &Context) -> Self {
        if spec.terms.show_boards {
            driver.game.show_boards();
        }
        let (phase, absences) = (MatchPhase::Running, Absences::new(cx.seats.count()));
        Self {
            id,
            is_fresh_practice: spec.is_practice(),
            spec,
            driver,
            phase,
            absences,
            is_interrupted: false,
            is_clock_stopped: false,
            regrouping: None,
        }
    }

    /// Takes a rebuilt match up again, `age_ms` after its start. A solo puzzle's clock has run meanwhile, or else an
    /// outage would be time to think.
    pub(super) fn take_up(&mut self, age_ms: i64, cx: &mut Context) {
        self.is_interrupted = true;
        if self.driver.game.verdict().is_some() {
            return;
        }
        self.regrouping = (self.is_party() && self.driver.is_race()).then_some(Regrouping { until: None });
        self.review_clocks(cx);
        let played_ms = self.spec.setup.info().pace.to_ms(self.driver.game.now());
        self.absences
            .pass_outage(Duration::from_millis(age_ms.max(0).unsigned_abs().saturating_sub(played_ms)));
        if age_ms < 0 && !self.driver.is_shooter() {
            self.count_down(Duration::from_millis(age_ms.unsigned_abs()).min(cx.limits.countdown), cx.now);
        } else if !self.driver.is_shooter() && !self.driver.is_race() {
            let time = Time::try_from(age_ms).unwrap_or(Time::MAX).max(self.driver.game.now());
            self.driver.clock = self.driver.clock.restarted(time, cx.now);
        }
    }

    /// The server is stopping.
    pub(super) fn interrupt(&mut self, cx: &mut Context) {
        self.is_interrupted = true;
        self.driver.store(cx, true);
    }

    pub(super) fn count_down(&mut self, wait: Duration, now: Instant) {
        self.driver.start_in(wait, now);
        self.phase = MatchPhase::Countdown;
    }

    /// Its end has not come.
    pub(super) fn is_live(&self) -> bool {
        !matches!(self.phase, MatchPhase::Storing | MatchPhase::Over(_))
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.phase, MatchPhase::Running)
    }

    pub(super) fn is_party(&self) -> bool {
        self.spec.setup.mode() == Mode::Party
    }

    pub(super) fn has_dealt_in(&self, seat: Seat) -> bool {
        self.spec.setup.lineup().contains(seat)
    }

    fn headcount(&self, cx: &Context) -> Headcount {
        Headcount::of(cx, self.driver.game.as_ref())
    }

    fn is_server_up(&self, cx: &Context) -> bool {
        !self.is_interrupted && cx.storage == Storage::Working
    }

    /// To play on without the missing player, or to make them forfeit, would let an outage decide a rating or a tournament.
    fn owes_a_return(&self, cx: &Context) -> bool {
        let is_contested =
            self.spec.counts_for == CountsFor::Rating || self.spec.terms.tournament().is_some();
        is_contested && self.absences.has_lost_somebody(&cx.limits)
    }

    fn needs_heartbeat(&self, cx: &Context) -> bool {
        (self.driver.is_race() && !self.is_clock_stopped) || self.absences.next(&cx.limits).is_some()
    }

    /// Comes before each event, with the time since the last one.
    pub(super) fn pass_time(&mut self, time: Duration, cx: &mut Context) {
        let was_frozen = time > FROZEN_AFTER && self.needs_heartbeat(cx);
        cx.effects.room_changed |= was_frozen;
        if was_frozen || !self.is_server_up(cx) {
            self.absences.pass_outage(time);
        } else {
            self.absences.pass(time);
        }
        if self.is_clock_stopped || (was_frozen && self.driver.is_race()) {
            self.driver.clock = self.driver.clock.delayed(time);
        }
        if self.is_running() {
            self.driver.catch_up(cx);
        }
    }

    /// When the phase ends by itself, or the game has something to do.
    pub(super) fn phase_wakes_at(&self) -> Option<Instant> {
        match self.phase {
            _ if self.is_clock_stopped => None,
            MatchPhase::Countdown => Some(self.driver.clock.starts_at()),
            MatchPhase::Running => Some(self.driver.wakes_at()),
            MatchPhase::Paused { resumes_at, .. } => resumes_at,
            MatchPhase::Storing | MatchPhase::Over(_) => None,
        }
    }

    pub(super) fn wakes_at(&self, cx: &Context) -> Option<Instant> {
        let overdue_in = self.absences.next(&cx.limits).map_or(HEARTBEAT, |(left, _)| left.min(HEARTBEAT));
        let heartbeat = self.needs_heartbeat(cx).then(|| cx.now + overdue_in);
        [self.phase_wakes_at(), heartbeat, self.regrouping.and_then(|it| it.until)]
            .into_iter()
            .flatten()
            .min()
    }

    pub(super) fn alarm(&mut self, cx: &mut Context) {
        if self.phase_wakes_at().is_some_and(|at| at <= cx.now) {
            match self.phase {
                MatchPhase::Countdown => {
                    self.phase = MatchPhase::Running;
                    cx.effects.all_changed();
                }
                MatchPhase::Running => self.driver.run(cx, cx.storage != Storage::Full),
                _ => self.resume(cx),
            }
        }
        match self.absences.next(&cx.limits) {
            Some((Duration::ZERO, _)) if self.owes_a_return(cx) => self.abort(),
            Some((Duration::ZERO, Overdue::Seat(seat))) => drop(self.retire(seat, MatchEvent::Forfeit, cx)),
            Some((Duration::ZERO, Overdue::Everybody)) => self.abandon(cx),
            _ => {}
        }
    }

    pub(super) fn input(
        &mut self,
        seat: Seat,
        (seq, tick, payload): (u64, Option<Tick>, Payload),
        cx: &mut Context,
    ) -> Result<(), Rejected> {
        let queue = &mut cx.seats.inputs[seat.index()];
        match self.phase {
            _ if !self.spec.setup.lineup().contains(seat) => Err(sitting_out()),
            MatchPhase::Countdown | MatchPhase::Running if self.driver.is_shooter() => {
                queue.push(seq, tick, payload, self.driver.clock.due(cx.now))
            }
            MatchPhase::Running if cx.storage == Storage::Full => Err(held()),
            MatchPhase::Running if self.is_clock_stopped => Err(Rejected::new(
                ErrorCode::Paused,
                "the race waits for players whom an outage has kept away",
            )),
            MatchPhase::Running => {
                queue.push(seq, None, payload, 0).map(|()| self.driver.apply_inputs(seat, cx))
            }
            MatchPhase::Paused { .. } => Err(Rejected::new(ErrorCode::Paused, "the match is paused")),
            _ => Err(not_playing()),
        }
    }

    pub(super) fn disconnected(&mut self, seat: Seat, cx: &mut Context) {
        self.driver.let_go(seat, cx);
        self.absences.dropped(seat);
    }

    /// Comes before the seat has its new connection, so that an old one hears what became of its last inputs.
    pub(super) fn connected(&mut self, seat: Seat, cx: &mut Context) {
        self.is_interrupted = false;
        self.driver.let_go(seat, cx);
        self.absences.returned(seat, self.driver.is_shooter(), &cx.limits);
    }

    pub(super) fn ask_for_pause(&mut self, seat: Seat, cx: &mut Context) -> Result<(), Rejected> {
        let is_among_friends = self.spec.absence == Absence::Pause
            && (self.spec.setup.mode() != Mode::Versus || self.spec.terms.one_device);
        // At one device, the first player's socket asks for both.
        if self.driver.game.is_out(seat) && !self.spec.terms.one_device {
            return Err(not_playing());
        } else if !(is_among_friends && self.driver.is_shooter()) {
            return Err(Rejected::new(
                ErrorCode::CannotPause,
                "only a shooter can be paused: solo, in co-op or at one device",
            ));
        }
        self.pause(Some(seat), cx);
        Ok(())
    }

    fn pause(&mut self, by: Option<Seat>, cx: &mut Context) {
        if !matches!(self.phase, MatchPhase::Paused { .. }) {
            self.phase = MatchPhase::Paused { by, resumes_at: None };
            cx.seats.unready();
            Seat::all(cx.seats.count()).for_each(|seat| self.driver.let_go(seat, cx));
            cx.effects.all_changed();
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.count_down(cx.limits.countdown, cx.now);
        cx.effects.room_changed = true;
    }

    fn must_wait(&self, count: Headcount, cx: &Context) -> bool {
        let is_short = match self.spec.absence {
            Absence::Pause => count.active_here < count.active,
            Absence::PlayOn => count.is_deserted(),
        };
        is_short || self.is_interrupted || cx.storage == Storage::Full
    }

    /// The cause of a pause has gone. If nobody asked for it and nobody is missing, play goes on by itself.
    /// A party needs no such push, and must not get one before most are back.
    pub(super) fn carry_on(&mut self, cx: &mut Context) {
        if matches!(self.phase, MatchPhase::Paused { by: None, .. })
            && self.spec.absence == Absence::Pause
            && !self.must_wait(self.headcount(cx), cx)
        {
            self.resume(cx);
        }
    }

    /// Pauses a shooter that has to wait, and resumes it once enough are ready. While others are kept waiting, it also
    /// sets a time, so that nobody can stall.
    fn review_pause(&mut self, cx: &mut Context) {
        if self.must_wait(self.headcount(cx), cx) {
            self.pause(None, cx);
        }
        let MatchPhase::Paused { by, resumes_at } = self.phase else { return };
        let (count, limits) = (self.headcount(cx), &cx.limits);
        let wait = if by.is_some() { limits.pause } else { limits.pause_after_return };
        let keeps_others_waiting = count.players_here > 1 && !self.spec.terms.one_device;
        let (are_ready, wait) = match self.spec.absence {
            Absence::Pause => (count.active_ready == count.active, keeps_others_waiting.then_some(wait)),
            Absence::PlayOn => (count.has_most(), Some(limits.wait_for_most)),
        };
        let is_free = !self.must_wait(count, cx);
        let deadline = wait.filter(|_| is_free).map(|wait| resumes_at.unwrap_or(cx.now + wait));
        cx.effects.room_changed |= deadline != resumes_at;
        self.phase = MatchPhase::Paused { by, resumes_at: deadline };
        if is_free && are_ready {
            self.resume(cx);
        }
    }

    /// A seat resigns or forfeits. Whoever is left plays on, but built-in bots do not play on alone.
    pub(super) fn retire(&mut self, seat: Seat, how: MatchEvent, cx: &mut Context) -> Result<(), Rejected> {
        if !self.has_dealt_in(seat) {
            return Err(sitting_out());
        }
        let retired = self.driver.game.apply_event(seat, how);
        if self.is_party() && self.headcount(cx).active == 0 && !cx.seats[seat].occupant.is_bot() {
            // Also for somebody who had given up before, and has watched until only bots are left.
            self.finish();
        } else {
            retired?;
        }
        if !self.is_party() && self.headcount(cx).players == 0 {
            for (bot, _) in cx.seats.iter().filter(|(_, state)| state.occupant.is_bot()) {
                let _ = self.driver.game.apply_event(bot, how);
            }
        }
        if self.driver.game.verdict().is_none() {
            self.carry_on(cx);
        }
        cx.effects.all_changed();
        Ok(())
    }

    /// Ends a match that nobody is coming back to. A run keeps its score, and among rivals nobody wins.
    pub(super) fn abandon(&mut self, cx: &mut Context) {
        if self.headcount(cx).has_rivals(&self.spec) {
            return self.abort();
        }
        for seat in Seat::all(cx.seats.count()) {
            if !cx.seats[seat].occupant.is_bot() {
                let _ = self.retire(seat, MatchEvent::Forfeit, cx);
            }
        }
        if self.is_party() {
            self.finish();
        }
    }

    /// Ends a party as it stands, unless it has just ended in another way.
    fn finish(&mut self) {
        let _ = self.driver.game.apply_event(Seat(0), MatchEvent::Finish);
    }

    /// Bots do not play to an empty room, and no racer wants to wait for them to solve their boards.
    fn is_left_to_bots(&self, cx: &Context) -> bool {
        let count = self.headcount(cx);
        let is_unwatched = count.is_empty() && self.is_server_up(cx);
        count.active == 0 && (is_unwatched || (self.driver.is_race() && count.players > 0))
    }

    /// Fails unless whoever is in `own` seat, if any, may be shown the field of `other`.
    pub(super) fn check_follow(&self, own: Option<Seat>, other: Option<Seat>) -> Result<(), Rejected> {
        let refuse = |why: &str| Err(Rejected::new(ErrorCode::CannotFollow, why));
        match other {
            _ if !(self.is_party() && self.driver.is_shooter()) => {
                refuse("this game has no other fields to follow")
            }
            Some(_) if self.is_live() && own.is_some_and(|seat| !self.driver.game.is_out(seat)) => {
                refuse("you can follow another field once you are out")
            }
            Some(seat) if !self.has_dealt_in(seat) => {
                Err(Rejected::new(ErrorCode::NoSeat, format!("seat {} has no field in this match", seat.0)))
            }
            _ => Ok(()),
        }
    }

    /// Ends it with no winner and no score, unless it has just ended in another way.
    pub(super) fn abort(&mut self) {
        let _ = self.driver.game.apply_event(Seat(0), MatchEvent::Abort);
    }

    /// Comes after each event: decides what waits and what runs, stores what has been played, and sees to the end.
    pub(super) fn settle(&mut self, cx: &mut Context) {
        self.review_practice(cx);
        if self.is_party() && self.is_left_to_bots(cx) {
            self.finish();
        } else if self.driver.game.verdict().is_none() && self.driver.is_shooter() {
            self.review_pause(cx);
        }
        let Some(verdict) = self.driver.game.verdict().cloned() else {
            self.review_clocks(cx);
            return self.driver.store(cx, false);
        };
        // Whatever was still waiting is too late, and is told so.
        Seat::all(cx.seats.count()).for_each(|seat| self.driver.apply_inputs(seat, cx));
        self.driver.store(cx, true);
        let ending = Ending {
            id: self.id.clone(),
            spec: self.spec.clone(),
            verdict,
            players: cx.seats.players(self.spec.setup.lineup()),
            review_top: cx.limits.review_top,
        };
        cx.effects.writes.push(Write::Finish(Box::new(ending)));
        cx.effects.room_changed |= !self.is_running();
        self.phase = MatchPhase::Storing;
    }

    fn review_practice(&mut self, cx: &mut Context) {
        let game = &self.driver.game;
        if self.is_fresh_practice && (game.may_hold_keys(Seat(0)) || game.verdict().is_some()) {
            self.is_fresh_practice = false;
            let practised = |daily| Write::Practised(self.spec.setup.info().id, daily);
            cx.effects.writes.extend(self.spec.terms.daily_try().cloned().map(practised));
        }
    }

    fn review_regrouping(&mut self, count: Headcount, cx: &mut Context) {
        let Some(Regrouping { until: before }) = self.regrouping.filter(|_| !self.is_interrupted) else {
            return;
        };
        let until = before.unwrap_or(cx.now + cx.limits.wait_for_most);
        self.regrouping = (!count.has_most() && cx.now < until).then_some(Regrouping { until: Some(until) });
        cx.effects.room_changed |= before.is_none() || self.regrouping.is_none();
    }

    fn review_clocks(&mut self, cx: &mut Context) {
        let (count, is_up) = (self.headcount(cx), self.is_server_up(cx));
        self.review_regrouping(count, cx);
        let game = (&self.spec, self.driver.game.as_ref());
        cx.effects.room_changed |= self.absences.review(game, (&cx.seats, count), is_up, &cx.limits);
        let is_unplayable = self.is_interrupted
            || self.regrouping.is_some()
            || cx.storage == Storage::Full
            || self.owes_a_return(cx)
            || (count.has_rivals(&self.spec)
                && (count.is_deserted() || (!is_up && self.must_wait(count, cx))));
        let is_stopped = is_unplayable && self.driver.is_race();
        cx.effects.room_changed |= std::mem::replace(&mut self.is_clock_stopped, is_stopped) != is_stopped;
    }
}
