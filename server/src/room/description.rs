//! How a room describes itself to clients.

use std::time::Duration;

use heroboard_engine::Pace;
use heroboard_shared::api::{self, Phase, SeatInfo};
use heroboard_shared::protocol::Pong;
use heroboard_shared::shooter::TICKS_PER_SECOND;
use heroboard_shared::{Seat, construct};
use serde_json::Value;
use tokio::time::Instant;

use super::context::Context;
use super::current_match::{CurrentMatch, MatchPhase, in_match};
use super::events::Storage;
use super::hosting;
use super::next_match::NextMatch;
use crate::policy::{CountsFor, Origin};

pub(super) fn describe(
    next @ NextMatch { setup, terms, .. }: &NextMatch,
    current: &Option<CurrentMatch>,
    cx: &Context,
    waits_until: Option<Instant>,
) -> api::Room {
    let (playing, current) = (current.as_ref().filter(|_| in_match(current)), current.as_ref());
    let ms = |wait: Duration| wait.as_millis().try_into().unwrap_or(u32::MAX);
    let regrouping = playing.filter(|playing| playing.is_live()).and_then(|playing| playing.regrouping);
    let (phase, ends_at, paused_by) = match current.map(|current| (&current.phase, current.phase_wakes_at()))
    {
        None => (Phase::Waiting, waits_until, None),
        Some(_) if regrouping.is_some() => (Phase::Paused, regrouping.and_then(|it| it.until), None),
        Some((MatchPhase::Countdown, ends_at)) => (Phase::Countdown, ends_at, None),
        Some((MatchPhase::Running | MatchPhase::Storing, _)) => (Phase::Playing, None, None),
        Some((MatchPhase::Paused { by, .. }, ends_at)) => (Phase::Paused, ends_at, *by),
        Some((MatchPhase::Over(_), _)) => (Phase::Finished, None, None),
    };
    let seats = cx.seats.iter().map(|(seat, state)| {
        let retired = playing.is_some_and(|playing| playing.driver.game.is_retired(seat));
        let waiting = playing.filter(|playing| {
            playing.is_live() && playing.has_dealt_in(seat) && !retired && !state.is_connected()
        });
        let player = state.occupant.player();
        construct!(SeatInfo {
            sitting_out: current
                .zip(player.as_ref())
                .is_some_and(|(current, it)| sits_out(current, seat, it)),
            invited: player.as_ref().is_some_and(|player| terms.invited.contains(&player.id)),
            player,
            connected: state.is_connected(),
            ready: state.is_ready(),
            forfeits_in_ms: waiting.and_then(|waiting| waiting.absences.time_left(seat, &cx.limits)).map(ms),
            retired,
        })
    });
    construct!(api::Room {
        game: setup.info().id.into(),
        mode: setup.mode(),
        level: setup.level().into(),
        custom: setup.params().is_some(),
        rules_version: current.map_or(setup, |current| &current.spec.setup).rules_version(),
        phase,
        seats: seats.collect(),
        match_id: current.map(|current| current.id.clone()),
        from_queue: terms.is_appointment(),
        reserved: !terms.allows_reseating(),
        rated: playing.map_or_else(|| next.spec_of(setup, cx).counts_for, |it| it.spec.counts_for)
            == CountsFor::Rating,
        tournament: terms.tournament().cloned(),
        daily: terms.origin == Origin::Daily,
        practice: current.is_some_and(|current| current.spec.is_practice()),
        ghost: terms.ghost().cloned(),
        phase_ends_in_ms: ends_at.map(|at| ms(at - cx.now)),
        paused_by,
        held: cx.storage == Storage::Full,
        show_boards: terms.show_boards,
        one_device: terms.one_device,
        party: next.is_party().then(|| {
            construct!(api::Party { host: hosting::host(cx).cloned(), table: cx.party.table.clone() })
        }),
        ..
    })
}

/// Once a match is over, its seats may go to others.
fn sits_out(current: &CurrentMatch, seat: Seat, player: &api::Player) -> bool {
    current.is_party()
        && match &current.phase {
            MatchPhase::Over(result) => {
                !result.seats.iter().any(|it| it.seat == seat && it.player.id == player.id)
            }
            _ => !current.has_dealt_in(seat),
        }
}

pub(super) fn pong_in(current: &Option<CurrentMatch>, now: Instant, t: Value) -> Pong {
    let Some(current @ CurrentMatch { driver, spec, .. }) = current else {
        return construct!(Pong { t, .. });
    };
    let time = if current.is_running() { driver.clock.exact(now) } else { driver.game.now().into() };
    pong(t, spec.setup.info().pace, time)
}

/// The answer to a ping when the match's clock reads `time`.
pub(crate) fn pong(t: Value, pace: Pace, time: f64) -> Pong {
    match pace {
        // Hundredths of a tick are finer than any link, and keep the frame short.
        Pace::Ticks => construct!(Pong {
            t,
            tick: (time * 100.0).round() / 100.0,
            ms: (time * 1000.0 / f64::from(TICKS_PER_SECOND)) as u64
        }),
        Pace::Inputs => construct!(Pong { t, ms: time as u64, .. }),
    }
}
