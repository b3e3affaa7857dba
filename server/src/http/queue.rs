//! `/queue`: quick match, and the next match of a tournament.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use heroboard_engine::Setup;
use heroboard_shared::api::{ErrorCode, Mode, NewTicket, Room, StillQueued};
use heroboard_shared::construct;

use super::caller::Caller;
use super::extract::{Acting, Body};
use super::{Answer, ApiError, App, AppState, tournaments};
use crate::lobby::{Queued, Wanted};

/// Find a rival or a partner
///
/// Waits up to 20 s. Both players then have 15 s to connect and say `ready`. A player has one place in the queue.
#[utoipa::path(post, path = "/queue", tag = "rooms", security(("token" = [])), request_body = NewTicket, responses(
    (status = 200, description = "A room with both players seated", body = Room),
    (status = 202, description = "Nobody yet: ask again to keep the place", body = StillQueued),
    (status = 400, description = "`unknown_game`, `unknown_mode`, `unknown_level`, `not_two_players`, `bad_tournament`"),
    (status = 404, description = "`tournament_not_found`"),
    (status = 409, description = "`left_queue`: another request left the queue or chose another game, or the player started a match; `tournament_over`, `tournament_full`"),
    (status = 429, description = "`too_many_rooms`; `cooling_down`: the player has left or ignored three found matches in a row"),
))]
pub(super) async fn join_queue(
    State(app): AppState,
    caller: Caller,
    Acting(me): Acting,
    Body(ticket): Body<NewTicket>,
) -> Answer<Response> {
    let wanted = wanted_by(&app, ticket).await?;
    let slot = app.services.quotas.rooms.take(&caller.network)?;
    let _is_here = app.events.switchboard.subscribe(Some(me.account.player.id.clone()), &[]);
    match app.queue.wait(&me.account.player.id, &wanted, slot).await? {
        Queued::Paired(room) => Ok(Json(room.summary().describe(&caller.links)).into_response()),
        Queued::Still(waited) => {
            Ok((StatusCode::ACCEPTED, Json(construct!(StillQueued { waited_ms: waited.as_millis() as u64 })))
                .into_response())
        }
        Queued::Left => Err(ApiError::new(ErrorCode::LeftQueue, "this place in the queue was given up")),
    }
}

pub(super) fn setup_for_two(game: &str, mode: Mode, level: Option<&str>) -> Answer<Setup> {
    let why = "quick match is for coop and versus; open a room for solo or a party";
    Some(Setup::new(game, mode, level)?)
        .filter(|setup| setup.seat_range() == (2..=2))
        .ok_or_else(|| ApiError::new(ErrorCode::NotTwoPlayers, why))
}

async fn wanted_by(app: &App, NewTicket { game, mode, level, tournament, .. }: NewTicket) -> Answer<Wanted> {
    let asked = setup_for_two(&game, mode, level.as_deref())?;
    let Some(id) = tournament else { return Ok(Wanted { setup: asked, arena: None }) };
    let arena = tournaments::find(app, id.as_str()).await?;
    let setup = arena.setup()?;
    if (asked.info().id, asked.mode()) != (setup.info().id, setup.mode())
        || (level.is_some() && asked.level() != setup.level())
    {
        return Err(ApiError::new(
            ErrorCode::BadTournament,
            format!("this tournament plays {setup}, and not {asked}"),
        ));
    }
    Ok(Wanted { setup, arena: Some(Arc::new(arena)) })
}

/// Leave the queue
#[utoipa::path(delete, path = "/queue", tag = "rooms", security(("token" = [])), responses(
    (status = 204, description = "The caller is not in the queue"),
))]
pub(super) async fn leave_queue(State(app): AppState, Acting(me): Acting) -> Answer<StatusCode> {
    app.queue.leave(&me.account.player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
