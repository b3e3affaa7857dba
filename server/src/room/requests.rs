//! What a room does with each message from a client.

use heroboard_engine::{InputQueue, Payload, Rejected, Setup};
use heroboard_shared::api::{Choice, ErrorCode, Event, Mode};
use heroboard_shared::protocol::{ClientMessage, Pong, ServerMessage};
use heroboard_shared::{Seat, Tick, construct};
use serde_json::Value;
use tokio::time::Instant;

use super::flow::not_playing;
use super::seats::Place;
use super::{ConnectionId, Occupant, Play, Room, Stage};
use crate::quotas::Payer;

fn not_seated() -> Rejected {
    Rejected::new(ErrorCode::NotSeated, "only a player in a seat can do that")
}

fn held() -> Rejected {
    Rejected::new(ErrorCode::Held, "the server cannot write to its database, and holds play until it can")
}

impl Room {
    fn seat_behind(&self, connection: ConnectionId) -> Option<Seat> {
        self.places().find(|(_, place)| place.connection == Some(connection)).map(|(seat, _)| seat)
    }

    fn payer_in(&self, seat: Seat) -> Result<&Payer, Rejected> {
        self.seats[seat.index()].connection.and_then(|id| self.payer(id)).ok_or_else(not_seated)
    }

    /// Counts one action against the player in `seat`, if they have one left.
    fn charge(&self, seat: Seat) -> Result<Payer, Rejected> {
        let payer = self.payer_in(seat)?;
        self.services.quotas.actions.pass(payer)?;
        Ok(payer.clone())
    }

    pub(super) fn input(&mut self, from: ConnectionId, seq: u64, tick: Option<Tick>, payload: Payload) {
        let Some(seat) = self.seat_behind(from) else {
            return self.reject(from, Some(seq), not_seated());
        };
        if let Err(why) = self.take_input(seat, seq, tick, payload) {
            self.inputs[seat.index()].turn_away(seq);
            self.reject(from, Some(seq), why);
            // A running shooter acknowledges it with its next frame.
            self.news.view |= !self
                .play
                .as_ref()
                .is_some_and(|play| play.is_shooter() && matches!(play.stage, Stage::Running));
        }
    }

    fn take_input(
        &mut self,
        seat: Seat,
        seq: u64,
        tick: Option<Tick>,
        payload: Payload,
    ) -> Result<(), Rejected> {
        let play = self.play.as_ref().ok_or_else(not_playing)?;
        match play.stage {
            Stage::Countdown | Stage::Running if play.is_shooter() => {
                self.inputs[seat.index()].push(seq, tick, payload, play.clock.due(Instant::now()))
            }
            Stage::Running if self.held => Err(held()),
            Stage::Running => {
                self.services.quotas.moves.check(self.payer_in(seat)?)?;
                self.inputs[seat.index()].push(seq, None, payload, 0)?;
                self.catch_up();
                self.apply_inputs(seat);
                self.played();
                Ok(())
            }
            Stage::Paused { .. } => Err(Rejected::new(ErrorCode::Paused, "the match is paused")),
            Stage::Countdown | Stage::Storing(_) | Stage::Over(_) => Err(not_playing()),
        }
    }

    pub(super) fn request(&mut self, from: ConnectionId, request: ClientMessage) {
        let done = match request {
            ClientMessage::Ping(ping) => return self.tell(from, &ServerMessage::Pong(self.pong(ping.t))),
            ClientMessage::Seek(_) | ClientMessage::Speed(_) => {
                Err(Rejected::new(ErrorCode::NotAReplay, "seek and speed are for replays"))
            }
            ClientMessage::Hello(_) => Err(Rejected::new(ErrorCode::AlreadyJoined, "hello has been said")),
            ClientMessage::Leave if self.seat_behind(from).is_none() => return self.part(from),
            request => self
                .seat_behind(from)
                .ok_or_else(not_seated)
                .and_then(|seat| self.player_request(seat, request)),
        };
        if let Err(why) = done {
            self.reject(from, None, why);
        }
    }

    fn player_request(&mut self, seat: Seat, request: ClientMessage) -> Result<(), Rejected> {
        match request {
            ClientMessage::Ready => self.ready(seat),
            ClientMessage::Pause => self.ask_for_pause(seat),
            ClientMessage::Restart => self.restart(seat),
            ClientMessage::Next(choice) => {
                self.between_matches().and_then(|()| self.change_game(seat, &choice))
            }
            ClientMessage::Kick(kick) => self.between_matches().and_then(|()| self.kick(kick.seat)),
            ClientMessage::Resign => self.retire(seat, Event::Resign),
            ClientMessage::Leave => {
                self.vacate(seat, Event::Resign);
                Ok(())
            }
            _ => Err(Rejected::new(ErrorCode::BadMessage, "a room does not take that message")),
        }
    }

    fn pong(&self, t: Value) -> Pong {
        let Some(play) = &self.play else { return construct!(Pong { t, tick: 0.0, ms: 0 }) };
        let time = match play.stage {
            Stage::Running => play.clock.exact(Instant::now()),
            _ => play.game.now().into(),
        };
        super::status::pong(t, self.setup.info().pace, time)
    }

    fn ready(&mut self, seat: Seat) -> Result<(), Rejected> {
        match self.stage() {
            None | Some(Stage::Over(_)) if self.held => return Err(held()),
            None | Some(Stage::Over(_)) if self.seats[seat.index()].ready => {}
            None | Some(Stage::Over(_)) => {
                let payer = self.charge(seat)?;
                self.seats[seat.index()].ready = true;
                self.deal_for = self.seats.iter().all(Place::is_ready).then_some(payer);
                self.news.room = true;
            }
            Some(Stage::Paused { .. }) => {
                self.seats[seat.index()].ready = true;
                self.review_pause();
            }
            // It may have crossed the start on the wire, or be a returning player's habit.
            Some(Stage::Countdown | Stage::Running | Stage::Storing(_)) => {}
        }
        Ok(())
    }

    fn ask_for_pause(&mut self, seat: Seat) -> Result<(), Rejected> {
        let may_pause = self.setup.mode() != Mode::Versus;
        let play = self.live().filter(|play| !play.game.is_retired(seat)).ok_or_else(not_playing)?;
        if !(may_pause && play.is_shooter()) {
            return Err(Rejected::new(ErrorCode::CannotPause, "only solo and co-op shooters can be paused"));
        }
        self.pause(Some(seat));
        Ok(())
    }

    /// A shooter run is resigned first, and keeps its score. One that has not got past its countdown is just replaced,
    /// as is an unfinished puzzle.
    fn restart(&mut self, seat: Seat) -> Result<(), Rejected> {
        if self.setup.mode() != Mode::Solo {
            return Err(Rejected::new(ErrorCode::CannotRestart, "only a solo game can be restarted"));
        }
        self.review_hold();
        if self.held {
            return Err(held());
        }
        let payer = self.charge(seat)?;
        let has_begun = |play: &Play| play.game.now() > 0 || matches!(play.stage, Stage::Running);
        if self.live().is_some_and(|play| play.is_shooter() && has_begun(play)) {
            self.retire(seat, Event::Resign)?;
        }
        self.deal_for = Some(payer);
        Ok(())
    }

    fn between_matches(&self) -> Result<(), Rejected> {
        if self.in_match() {
            Err(Rejected::new(ErrorCode::InMatch, "that can only be done between matches"))
        } else if self.from_queue {
            Err(Rejected::new(ErrorCode::InMatch, "a quick match has to be played first"))
        } else {
            Ok(())
        }
    }

    fn change_game(&mut self, seat: Seat, Choice { game, mode, level, .. }: &Choice) -> Result<(), Rejected> {
        let setup =
            Setup::new(game, *mode, level.as_deref()).map_err(|bad| Rejected::new(bad.code, bad.message))?;
        if self.seats.iter().skip(setup.seats()).any(|place| place.player_id().is_some()) {
            return Err(Rejected::new(
                ErrorCode::SeatTaken,
                "a solo game has one seat, and the second is taken",
            ));
        }
        self.charge(seat)?;
        self.seats.resize_with(setup.seats(), || Place::new(Occupant::Nobody));
        self.inputs.resize_with(setup.seats(), InputQueue::default);
        self.seats.iter_mut().for_each(|place| place.ready = false);
        (self.setup, self.play) = (setup, None);
        self.restart_streams();
        self.save();
        Ok(())
    }
}
