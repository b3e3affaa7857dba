//! The room's task: waits for a command, its clock or a commit, acts, and tells everybody.

use std::future::pending;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::time::Duration;

use heroboard_engine::Pace;
use heroboard_shared::Seat;
use heroboard_shared::api::{ErrorCode, Event, MatchResult, Mode};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::{Command, Refusal, Room, Stage, Status, moved};
use crate::quotas::{Payer, timed};

const CHECK_HOLD_EVERY: Duration = Duration::from_millis(250);
/// At shutdown, how long a result that is being stored may take to be announced.
const LAST_RESULT_WAIT: Duration = Duration::from_secs(2);
const NOTHING_DUE: Duration = Duration::from_secs(24 * 60 * 60);

impl Room {
    pub(super) async fn run(mut self, mut commands: mpsc::Receiver<Command>, status: watch::Sender<Status>) {
        let mut alarm = pin!(sleep_until(Instant::now()));
        // A recovered match may have ended just before its result was stored.
        self.step(&status, Self::played);
        while self.closing.is_none() || self.in_match() {
            let wakes_at = self.wakes_at();
            if wakes_at != alarm.deadline() {
                alarm.as_mut().reset(wakes_at);
            }
            tokio::select! {
                command = commands.recv() => match command {
                    None | Some(Command::Suspend) => return self.suspend(&status).await,
                    Some(Command::Moved) => return self.dismiss_everybody(&moved()),
                    Some(command) => self.step_through(&status, command),
                },
                () = &mut alarm => self.step(&status, Self::wake),
                result = self.stored_result() => self.step(&status, |room| room.conclude_stored(result)),
            }
            if !matches!(self.stage(), Some(Stage::Storing(_)))
                && let Some(payer) = self.deal_for.take()
            {
                self.deal_or_say_why(&status, payer).await;
            }
        }
        if let Some(refusal) = self.closing.take() {
            self.dismiss_everybody(&refusal);
        }
        drop(commands);
        // The lobby keeps the code until now, so that nobody recovers a room that is on its way out.
        let _ = self.journal.close().await;
    }

    /// Acts and broadcasts. A panic in a game ends that match, and nothing else.
    pub(super) fn step(&mut self, status: &watch::Sender<Status>, act: impl FnOnce(&mut Self)) {
        let stepped = catch_unwind(AssertUnwindSafe(|| {
            act(self);
            self.broadcast(status);
        }));
        if stepped.is_err() {
            tracing::error!(room = %self.code, setup = %self.setup, "a match panicked, and is aborted");
            self.abort();
            self.broadcast(status);
        }
        if !self.is_live() {
            let is_empty = self.seats.iter().all(|place| place.connection.is_none());
            self.deserted_since = is_empty.then(|| self.deserted_since.unwrap_or_else(Instant::now));
        }
    }

    /// A puzzle's move costs what its board and its viewers make it cost, so that time is charged to its player.
    fn step_through(&mut self, status: &watch::Sender<Status>, command: Command) {
        let mover = match &command {
            Command::Input { from, .. } if self.setup.info().pace == Pace::Inputs => {
                self.payer(*from).cloned()
            }
            _ => None,
        };
        let step = || self.step(status, |room| room.obey(command));
        let Some(mover) = mover else { return step() };
        let ((), took) = timed(step);
        self.services.quotas.moves.charge(&mover, took);
    }

    fn obey(&mut self, command: Command) {
        // Each command puts the next timed check off, so a player who keeps trying would be held for ever.
        if self.held {
            self.review_hold();
        }
        match command {
            Command::Join { connection, player, reply } => drop(reply.send(self.join(*connection, player))),
            Command::Input { from, seq, tick, payload } => self.input(from, seq, tick, payload),
            Command::Request { from, request } => self.request(from, *request),
            Command::Gone(id) => self.part(id),
            Command::PlayerChanged(account) => self.player_changed(*account),
            Command::Close | Command::Suspend | Command::Moved => {
                self.close(Refusal::new(ErrorCode::RoomClosed, "this room was idle, and has closed"))
            }
        }
    }

    async fn deal_or_say_why(&mut self, status: &watch::Sender<Status>, payer: Payer) {
        if self.closing.is_some() || !self.seats.iter().all(|place| place.is_connected()) {
            return;
        }
        if let Err(why) = self.deal(Some(payer)).await {
            for at in 0..self.seats.len() {
                self.seats[at].ready = false;
                self.seats[at].connection.inspect(|id| self.reject(*id, None, why.clone()));
            }
            self.news.room = true;
        }
        self.step(status, |_| ());
    }

    /// Resolves when a result that is being stored has been committed.
    async fn stored_result(&mut self) -> MatchResult {
        let Some(Stage::Storing(answer)) = self.play.as_mut().map(|play| &mut play.stage) else {
            return pending().await;
        };
        if answer.is_terminated() {
            return pending().await;
        }
        match answer.await {
            Ok(result) => result,
            // The writer has stopped, so the server is stopping too.
            Err(_) => pending().await,
        }
    }

    fn conclude_stored(&mut self, result: MatchResult) {
        tracing::debug!(room = %self.code, id = %result.match_id, setup = %self.setup, reason = %result.reason, "match stored");
        self.services.telemetry.matches_finished.increment(1);
        self.conclude(result);
    }

    pub(super) fn no_show_at(&self) -> Option<Instant> {
        (self.from_queue && self.play.is_none()).then(|| self.opened_at + self.services.limits.no_show)
    }

    fn expires_at(&self) -> Option<Instant> {
        self.deserted_since
            .filter(|_| self.closing.is_none())
            .map(|since| since + self.services.limits.idle_room)
    }

    /// The absent player whose time runs out first.
    fn next_forfeit(&self) -> Option<(Instant, Seat)> {
        self.contenders().filter_map(|(seat, _)| Some((self.forfeits_at(seat)?, seat))).min()
    }

    fn wakes_at(&self) -> Instant {
        let deadlines = [
            self.play_wakes_at(),
            self.next_forfeit().map(|(at, _)| at),
            self.no_show_at(),
            self.expires_at(),
            self.news.wakes_at(),
            self.held.then(|| Instant::now() + CHECK_HOLD_EVERY),
        ];
        deadlines.into_iter().flatten().min().unwrap_or_else(|| Instant::now() + NOTHING_DUE)
    }

    fn wake(&mut self) {
        let now = Instant::now();
        let is_due = |at: Option<Instant>| at.is_some_and(|at| at <= now);
        self.news.wake(now);
        if self.held {
            self.review_hold();
        }
        if is_due(self.play_wakes_at()) {
            self.move_play_on(now);
        }
        if let Some((_, seat)) = self.next_forfeit().filter(|(at, _)| *at <= now) {
            let _ = self.retire(seat, Event::Forfeit);
            self.news.room = true;
        }
        if is_due(self.no_show_at()) {
            self.close(Refusal::new(
                ErrorCode::NoShow,
                "the players were not both ready in time; nobody's rating changes",
            ));
        } else if is_due(self.expires_at()) {
            self.obey(Command::Close);
        }
    }

    /// A run keeps its score. Between rivals who are both gone, nobody wins.
    fn close(&mut self, refusal: Refusal) {
        let contenders: Vec<Seat> = self.contenders().map(|(seat, _)| seat).collect();
        if self.setup.mode() == Mode::Versus && contenders.len() > 1 {
            self.abort();
        }
        for seat in contenders {
            let _ = self.retire(seat, Event::Forfeit);
        }
        self.closing = Some(refusal);
        self.news.room = true;
    }

    /// Journals every input that has arrived, and sends everybody off to reconnect.
    async fn suspend(mut self, status: &watch::Sender<Status>) {
        self.step(status, |room| room.pause(None));
        if matches!(self.stage(), Some(Stage::Storing(_)))
            && let Ok(result) = timeout(LAST_RESULT_WAIT, self.stored_result()).await
        {
            self.step(status, |room| room.conclude_stored(result));
        }
        self.dismiss_everybody(&Refusal::new(
            ErrorCode::Restarting,
            "the server is restarting; reconnect to play on",
        ));
    }
}
