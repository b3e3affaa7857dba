//! `/games` and `/rooms`.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use heroboard_engine::{MOST_SEATS, Pace, Setup, catalog};
use heroboard_shared::api::{
    ErrorCode, GameInfo, Games, Mode, ModeInfo, NewRoom, Player, Room, Rooms, Strength,
};
use heroboard_shared::{PlayerId, RoomCode, construct};

use super::caller::Caller;
use super::extract::{Acting, Bearer, Body, Paging, Query, Segment, SignedIn};
use super::{Answer, ApiError, App, AppState, daily, ghosts};
use crate::lobby::Found;
use crate::policy::{Terms, reserving};
use crate::quotas::Payer;
use crate::random;
use crate::room::{Occupant, SavedRoom};

/// The games
#[utoipa::path(get, path = "/games", tag = "rooms", responses(
    (status = 200, description = "Every game, with its modes and levels", body = Games),
))]
pub(super) async fn list_games() -> Json<Games> {
    let games = catalog().map(|info| {
        let modes = info.modes.iter().map(|mode| {
            let levels = mode.levels.iter().map(|&level| level.into()).collect();
            construct!(ModeInfo { id: mode.mode, seats: *mode.seat_range.end() as u8, levels })
        });
        construct!(GameInfo { id: info.id.into(), title: info.title.into(), modes: modes.collect() })
    });
    Json(construct!(Games { games: games.collect() }))
}

/// Open a room
///
/// The caller has seat 0 unless `play` is false or `players` says otherwise, and plays by opening a WebSocket to `ws_url`.
#[utoipa::path(post, path = "/rooms", tag = "rooms", security(("token" = [])), request_body = NewRoom, responses(
    (status = 201, description = "The room", body = Room),
    (status = 400, description = "`unknown_game`, `unknown_mode`, `unknown_level`, `bad_params`, `bad_bot`, `bad_players`, `bad_ghost`"),
    (status = 403, description = "`forbidden`: the caller is not among `players`; `not_accepting`; `sealed`"),
    (status = 404, description = "`player_not_found`, `match_not_found`"),
    (status = 410, description = "`replay_expired`"),
    (status = 429, description = "`too_many_rooms`"),
    (status = 503, description = "`server_full`, `restarting`"),
))]
pub(super) async fn create_room(
    State(app): AppState,
    caller: Caller,
    Acting(me): Acting,
    Body(new): Body<NewRoom>,
) -> Answer<(StatusCode, Json<Room>)> {
    let setup = Setup::new(&new.game, new.mode, new.level.as_deref())?.with_params(new.params.clone());
    let usual_seats = if new.mode == Mode::Party {
        new.players.as_ref().map_or(MOST_SEATS, Vec::len)
    } else {
        setup.seats()
    };
    let setup = setup.with_seats(new.seats.map_or(usual_seats, |seats| seats as usize))?;
    let owner = &me.account.player;
    let one_device = is_for_one_device(&new, &setup)?;
    reserving::check(&new, &setup, (&owner.id, me.account.moderator))?;
    let (terms, occupants) = match &new.players {
        Some(ids) => {
            let players = look_up(&app, ids).await?;
            let terms = reserving::terms(&players, &owner.id, new.rated == Some(true))?;
            (terms, players.into_iter().map(Occupant::Player).collect())
        }
        None => (Terms::default(), first_occupants(&new, owner, setup.seats())?),
    };
    let (quotas, payer) = (&app.services.quotas, caller.payer(Some(&me.account)));
    let (slot, is_daily) = (quotas.rooms.take(&caller.network)?, new.daily == Some(true));
    let terms = Terms { show_boards: new.show_boards.unwrap_or(false), one_device, ..terms };
    let (setup, terms) = if is_daily {
        (daily::setup(&app, &new, &setup).await?, Terms::of_daily(owner.id.clone()))
    } else if let Some(id) = &new.ghost {
        let (setup, deal) = ghosts::setup_and_deal(&app, &payer, id, (&new, &setup)).await?;
        (setup, Terms { deal, ..terms })
    } else {
        check_custom_board(&app, &payer, &setup).await?;
        (setup, terms)
    };
    let mut room = SavedRoom::new(setup, terms, occupants);
    // Nobody could join or watch a daily room, so it is never listed.
    (room.owner, room.public) = (Some(owner.id.clone()), new.public == Some(true) && !is_daily);
    if room.payer().is_some() && !room.terms.invited.is_empty() {
        quotas.challenges.check(&owner.id)?;
        quotas.challenges.charge(&owner.id, room.terms.invited.len() as f64);
    }
    let room = app.lobby.create(room, slot).await?.summary().describe(&caller.links);
    Ok((StatusCode::CREATED, Json(room)))
}

fn is_for_one_device(new: &NewRoom, setup: &Setup) -> Answer<bool> {
    let is_shooter_for_two =
        setup.info().pace == Pace::Ticks && matches!(new.mode, Mode::Coop | Mode::Versus);
    let has_others =
        new.bot.is_some() || new.bots > Some(0) || new.players.is_some() || new.public == Some(true);
    if new.one_device == Some(true) && (has_others || !is_shooter_for_two) {
        let why = "one_device is for a shooter in coop or versus, without bot, players or public";
        return Err(ApiError::new(ErrorCode::BadParams, why));
    }
    Ok(new.one_device == Some(true))
}

/// Only the dealer can tell whether one is possible.
async fn check_custom_board(app: &App, payer: &Payer, setup: &Setup) -> Answer<()> {
    if setup.params().is_some() {
        let (trial, dealers) = (setup.clone(), &app.services.quotas.dealers);
        dealers.run(Some(payer), move || trial.deal(random::seed())?.start().map(drop)).await??;
    }
    Ok(())
}

async fn look_up(app: &App, ids: &[PlayerId]) -> Answer<Vec<Player>> {
    let mut players = Vec::new();
    for id in ids {
        let account = app.services.store.account(id).await?.filter(|account| account.refusal().is_none());
        let unknown = || {
            ApiError::new(
                ErrorCode::PlayerNotFound,
                format!("nobody who may play has the id {id:?}", id = id.as_str()),
            )
        };
        players.push(account.ok_or_else(unknown)?.player);
    }
    Ok(players)
}

/// The creator, if they play, and then the built-in bots.
fn first_occupants(new: &NewRoom, creator: &Player, seats: usize) -> Answer<Vec<Occupant>> {
    let plays = new.play.unwrap_or(true);
    let (bots, free) = (new.bots.unwrap_or(new.bot.is_some().into()) as usize, seats - usize::from(plays));
    let bad_bot = |why: String| Err(ApiError::new(ErrorCode::BadBot, why));
    match new.bot.unwrap_or_default() {
        _ if !plays && new.mode != Mode::Party => {
            Err(ApiError::new(ErrorCode::BadParams, "only a party can be hosted without playing"))
        }
        Strength::Unknown => bad_bot("bot is easy, normal or hard".into()),
        _ if bots > free && seats == 1 => bad_bot("a solo game has no seat for a bot".into()),
        _ if bots > free => bad_bot(format!("bots is {bots}, and the number of free seats is {free}")),
        strength => {
            let creator = plays.then(|| Occupant::Player(creator.clone()));
            Ok(creator.into_iter().chain(vec![Occupant::Bot(strength); bots]).collect())
        }
    }
}

/// Public rooms
#[utoipa::path(get, path = "/rooms", tag = "rooms", params(Paging), responses(
    (status = 200, description = "Rooms to join or watch, in the order of their codes", body = Rooms),
    (status = 400, description = "`bad_query`, `bad_cursor`"),
))]
pub(super) async fn list_rooms(
    State(app): AppState,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> Answer<Json<Rooms>> {
    let (after, limit) = (paging.cursor(|text| text.parse::<RoomCode>().ok())?, paging.limit()?);
    let found = app.lobby.listed(after.as_ref(), limit + 1).await?;
    let rooms: Vec<Room> = found.iter().take(limit).map(|room| room.describe(&caller.links)).collect();
    let next_cursor = rooms.last().filter(|_| found.len() > limit).map(|last| last.code.to_string());
    Ok(Json(construct!(Rooms { rooms, next_cursor })))
}

/// A room
///
/// Ask this before reconnecting: it gives `ws_url`, and brings back a room that a restart has interrupted.
#[utoipa::path(get, path = "/rooms/{code}", tag = "rooms", params(("code" = String, Path)), responses(
    (status = 200, description = "The room", body = Room),
    (status = 404, description = "`room_not_found`"),
))]
pub(super) async fn get_room(
    State(app): AppState,
    caller: Caller,
    Bearer(token): Bearer,
    Segment(code): Segment,
) -> Answer<Json<Room>> {
    Ok(Json(find(&app, &caller, &code, token).await?.summary().describe(&caller.links)))
}

/// Wrong codes are limited, so that rooms cannot be guessed. A player still reaches their own room, so that one
/// guesser cannot lock out everybody behind the same router.
pub(super) async fn find(app: &App, caller: &Caller, code: &str, token: Option<String>) -> Answer<Found> {
    let code: RoomCode = code.parse().map_err(|bad| ApiError::new(ErrorCode::RoomNotFound, bad))?;
    if let Err(limited) = app.services.quotas.wrong_codes.check(&caller.network) {
        let Ok(me) = SignedIn::with(app, token).await else { return Err(limited.into()) };
        return app
            .lobby
            .find(&code)
            .await?
            .filter(|room| room.summary().concerns(&me.account.player.id))
            .ok_or(limited.into());
    }
    let room = app.lobby.find(&code).await?;
    if room.is_none() {
        app.services.quotas.wrong_codes.pass(&caller.network)?;
    }
    room.ok_or_else(|| {
        ApiError::new(ErrorCode::RoomNotFound, format!("no room has the code {code}; it may have closed"))
    })
}
