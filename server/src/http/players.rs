//! `/players`: new guests, profiles and match history.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use heroboard_engine::Setup;
use heroboard_shared::api::{Best, Career, ErrorCode, Matches, NewPlayer, Player, Profile, Session};
use heroboard_shared::construct;
use serde::Deserialize;
use utoipa::IntoParams;

use super::caller::Caller;
use super::extract::{Body, Paging, Query, Searching, Segment};
use super::{Answer, ApiError, App, AppState, gate};
use crate::names::Name;
use crate::store::{MatchCursor, Period, Ranking, StoreError};

const NAME_ATTEMPTS: u32 = 8;

/// Become a guest
///
/// Keep the token: until the guest has a password, it is the only way back to their records.
#[utoipa::path(post, path = "/players", tag = "players", request_body = NewPlayer, responses(
    (status = 201, description = "The guest, and their token", body = Session),
    (status = 400, description = "`bad_name`"),
    (status = 403, description = "`address_barred`, `join_key_required`"),
    (status = 409, description = "`name_taken`"),
))]
pub(super) async fn create_player(
    State(app): AppState,
    caller: Caller,
    Body(new): Body<NewPlayer>,
) -> Answer<(StatusCode, Json<Session>)> {
    gate::admit_newcomer(&app, &caller, new.join_key.as_deref())?;
    let (blocked, address) = (&app.services.limits.blocked_words, caller.address(&app));
    let chosen = new.name.as_deref().map(|name| blocked.own_name(name)).transpose()?;
    app.services.quotas.guests.pass(&caller.network)?;
    for attempt in 0..NAME_ATTEMPTS {
        let name = chosen.clone().unwrap_or_else(|| Name::generate(attempt));
        if blocked.check(&name).is_err() {
            continue;
        }
        match app
            .services
            .store
            .create_player(&name, chosen.is_none(), new.bot.unwrap_or(false), &address)
            .await
        {
            Ok((player, token)) => {
                return Ok((StatusCode::CREATED, Json(construct!(Session { player, token }))));
            }
            Err(StoreError::NameTaken | StoreError::LookAlike | StoreError::NameRetired)
                if chosen.is_none() => {}
            Err(error) => return Err(error.into()),
        }
    }
    Err(ApiError::new(ErrorCode::Busy, "no free name was found; ask again, or give one"))
}

pub(super) async fn find(app: &App, id: String) -> Answer<Player> {
    let account = app.services.store.account(&id.into()).await?.filter(|account| !account.deleted);
    account
        .map(|account| account.player)
        .ok_or_else(|| ApiError::new(ErrorCode::PlayerNotFound, "no player has that id"))
}

pub(super) async fn bests(app: &App, player: &Player) -> Answer<Vec<Best>> {
    let boards = Setup::all().filter(Setup::has_board);
    let rankings: Vec<_> = boards.map(|setup| Ranking::new(&setup, Period::All, player.bot)).collect();
    Ok(app.services.store.bests(&player.id, &rankings).await?)
}

/// A player's profile
///
/// Their all-time best and rank on each board where they have one, ratings among them, and their podiums.
#[utoipa::path(get, path = "/players/{id}", tag = "players", params(("id" = String, Path)), responses(
    (status = 200, description = "The player and their bests", body = Profile),
    (status = 404, description = "`player_not_found`"),
))]
pub(super) async fn get_player(
    State(app): AppState,
    caller: Caller,
    _turn: Searching,
    Segment(id): Segment,
) -> Answer<Json<Profile>> {
    let player = find(&app, id).await?;
    let bests = bests(&app, &player).await?;
    let mut podiums = app.services.store.podiums(&player.id).await?;
    podiums.iter_mut().for_each(|podium| caller.links.complete(&mut podium.tournament));
    Ok(Json(construct!(Profile { player, bests, podiums })))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Rival {
    /// Another player's id.
    against: Option<String>,
}

/// A player's ratings over time, and their score against another
#[utoipa::path(get, path = "/players/{id}/career", tag = "players", params(("id" = String, Path), Rival), responses(
    (status = 200, description = "How their duels have gone", body = Career),
    (status = 400, description = "`bad_query`"),
    (status = 404, description = "`player_not_found`"),
))]
pub(super) async fn get_career(
    State(app): AppState,
    _turn: Searching,
    Segment(id): Segment,
    Query(rival): Query<Rival>,
) -> Answer<Json<Career>> {
    let (player, store) = (find(&app, id).await?.id, &app.services.store);
    let against = match rival.against {
        Some(rival) => Some(store.score_against(&player, &rival).await?),
        None => None,
    };
    Ok(Json(construct!(Career { ratings: store.rating_histories(&player).await?, against })))
}

/// A player's matches
#[utoipa::path(get, path = "/players/{id}/matches", tag = "players", params(("id" = String, Path), Paging), responses(
    (status = 200, description = "Results, newest first", body = Matches),
    (status = 400, description = "`bad_query`, `bad_cursor`"),
    (status = 404, description = "`player_not_found`"),
))]
pub(super) async fn list_matches(
    State(app): AppState,
    _turn: Searching,
    Segment(id): Segment,
    Query(paging): Query<Paging>,
) -> Answer<Json<Matches>> {
    let (after, limit) = (paging.cursor(MatchCursor::parse)?, paging.limit()?);
    let page = app.services.store.history(&find(&app, id).await?.id, after, limit).await?;
    Ok(Json(page.into()))
}
