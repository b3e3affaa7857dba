//! The match that a room will play next: choosing it, getting ready for it, and starting it.

use std::time::Duration;

use heroboard_engine::{Rejected, Setup};
use heroboard_shared::Seat;
use heroboard_shared::api::{ErrorCode, Event as MatchEvent, Mode};

use super::context::Context;
use super::current_match::{CurrentMatch, MatchPhase, in_match, live};
use super::driver::Driver;
use super::effects::{Beginning, Effect, Write};
use super::events::{ConnectionId, Dealt, Rebuilt, Storage};
use super::refusals::held;
use super::seats::SeatState;
use crate::policy::{MatchSpec, Terms};

pub(super) struct NextMatch {
    pub(super) setup: Setup,
    pub(super) terms: Terms,
    /// Who has asked for a deal. It comes once any result that is being stored has been announced.
    pub(super) asked_by: Option<ConnectionId>,
}

/// The sender of a request.
pub(super) struct Asker {
    pub(super) seat: Seat,
    pub(super) connection: ConnectionId,
    pub(super) allowed: Result<(), Rejected>,
}

impl Asker {
    /// Counts one action against them, if they have one left.
    fn charge(self, cx: &mut Context) -> Result<ConnectionId, Rejected> {
        self.allowed?;
        cx.effects.push(Effect::Charge(self.connection));
        Ok(self.connection)
    }
}

impl NextMatch {
    pub(super) fn ready(
        &mut self,
        asker: Asker,
        current: &Option<CurrentMatch>,
        cx: &mut Context,
    ) -> Result<(), Rejected> {
        let seat = asker.seat;
        match current.as_ref().map(|current| &current.phase) {
            None | Some(MatchPhase::Over(_)) if cx.storage == Storage::Full => return Err(held()),
            None | Some(MatchPhase::Over(_)) if !cx.seats[seat].ready => {
                let asked_by = asker.charge(cx)?;
                cx.seats[seat].ready = true;
                self.asked_by = cx.seats.all(SeatState::is_ready).then_some(asked_by);
            }
            Some(MatchPhase::Paused { .. }) => cx.seats[seat].ready = true,
            // It may have crossed the start on the wire, or be a returning player's habit.
            _ => return Ok(()),
        }
        cx.effects.room_changed = true;
        Ok(())
    }

    /// A shooter run is resigned first, and keeps its score. One that has not got past its countdown is just replaced,
    /// as is an unfinished puzzle.
    pub(super) fn restart(
        &mut self,
        asker: Asker,
        current: &mut Option<CurrentMatch>,
        cx: &mut Context,
    ) -> Result<(), Rejected> {
        if self.setup.mode() != Mode::Solo {
            return Err(Rejected::new(ErrorCode::CannotRestart, "only a solo game can be restarted"));
        } else if cx.storage == Storage::Full {
            return Err(held());
        }
        let (seat, asked_by) = (asker.seat, asker.charge(cx)?);
        if let Some(run) = live(current).filter(|run| run.driver.is_shooter())
            && (run.driver.game.now() > 0 || run.is_running())
        {
            run.retire(seat, MatchEvent::Resign, cx)?;
        }
        self.asked_by = Some(asked_by);
        Ok(())
    }

    /// Fails unless the game or the players may be changed now.
    pub(super) fn check_changeable(&self, current: &Option<CurrentMatch>) -> Result<(), Rejected> {
        if in_match(current) {
            Err(Rejected::new(ErrorCode::InMatch, "that can only be done between matches"))
        } else if self.terms.is_appointment() {
            Err(Rejected::new(ErrorCode::InMatch, "a quick match has to be played first"))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_reseating(&self) -> Result<(), Rejected> {
        let reserved = || Rejected::new(ErrorCode::SeatTaken, "the seats of this room are reserved");
        self.terms.allows_reseating().then_some(()).ok_or_else(reserved)
    }

    pub(super) fn change_game(
        &mut self,
        asker: Asker,
        setup: Setup,
        cx: &mut Context,
    ) -> Result<(), Rejected> {
        let players = cx.seats.iter().filter(|(_, state)| state.occupant.account().is_some()).count();
        if players > setup.seats() {
            let message = format!("{players} players sit here, and that game takes only {}", setup.seats());
            return Err(Rejected::new(ErrorCode::SeatTaken, message));
        } else if setup.seats() != cx.seats.count() {
            self.check_reseating()?;
        }
        asker.charge(cx)?;
        for seat in cx.seats.resize(setup.seats()) {
            cx.effects.list.extend(cx.seats[seat].connection.map(|id| Effect::Welcome(id, seat)));
        }
        cx.seats.unready();
        (self.setup, self.terms) = (setup, self.terms.for_another_game());
        cx.effects.push(Effect::RestartStreams);
        cx.needs_saving = true;
        Ok(())
    }

    /// Asks for the deal that a player has asked for, if everybody is still here.
    pub(super) fn order_deal(&mut self, cx: &mut Context) {
        if let Some(asked_by) = self.asked_by.take().filter(|_| cx.seats.all(SeatState::is_connected)) {
            cx.effects.push(Effect::Deal {
                setup: self.setup.clone(),
                from: self.terms.deal.clone(),
                asked_by,
            });
        }
    }

    pub(super) fn begin(&self, dealt: Dealt, last: Option<CurrentMatch>, cx: &mut Context) -> CurrentMatch {
        let Dealt { id, deal, game, frames } = dealt;
        let spec = MatchSpec::new(deal.setup.clone(), self.terms.clone(), &cx.seats.players());
        let mut current = CurrentMatch::new(id.clone(), spec.clone(), Driver::new(game, frames, cx));
        let mut starts_in = Duration::ZERO;
        if current.driver.is_shooter() || spec.setup.mode() != Mode::Solo {
            starts_in = cx.limits.countdown;
            current.count_down(starts_in, cx.now);
        }
        let players =
            cx.seats.iter().filter_map(|(_, state)| Some(state.occupant.account()?.id.clone())).collect();
        let replaces = last.filter(CurrentMatch::is_live).map(|unfinished| unfinished.id);
        cx.effects.writes.push(Write::Begin(Box::new(Beginning {
            id,
            spec,
            deal,
            starts_in,
            replaces,
            players,
        })));
        cx.effects.push(Effect::RestartStreams);
        cx.needs_saving = true;
        current
    }

    /// A match that was stored with no spec was played on the terms that its room still has.
    pub(super) fn take_up(&self, rebuilt: Rebuilt, cx: &mut Context) -> CurrentMatch {
        let Rebuilt { id, spec, game, frames, age_ms, .. } = rebuilt;
        let spec = spec
            .unwrap_or_else(|| MatchSpec::new(game.setup().clone(), self.terms.clone(), &cx.seats.players()));
        let mut current = CurrentMatch::new(id, spec, Driver::new(game, frames, cx));
        current.take_up(age_ms, cx);
        current
    }
}
