//! `/matches`: results and replay files.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::stream;
use heroboard_engine::{REPLAY_FORMAT, Setup};
use heroboard_shared::api::{ErrorCode, MatchResult, Matches, Replay};
use heroboard_shared::construct;
use serde::Deserialize;
use utoipa::IntoParams;

use super::caller::Caller;
use super::extract::{Paging, Query, Searching, Segment};
use super::replays::OpenLog;
use super::{Answer, ApiError, App, AppState};
use crate::store::{MatchCursor, MatchFilter};
use crate::wall_clock::{self, UnixMs};

/// What a download is charged for, since the time goes to the system.
pub(super) const SENDING_A_BYTE: Duration = Duration::from_nanos(2);

pub(super) async fn result(app: &App, id: String) -> Answer<MatchResult> {
    let (store, id) = (&app.services.store, id.into());
    match store.result(&id).await? {
        Some(result) => Ok(result),
        None if store.is_under_way(&id).await? => Err(ApiError::unfinished_match()),
        None => Err(ApiError::new(ErrorCode::MatchNotFound, "no match has that id")),
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Filter {
    /// A game's id.
    #[param(example = "mines")]
    game: Option<String>,
    /// `solo`, `coop`, `versus` or `party`.
    #[param(example = "versus")]
    mode: Option<String>,
    /// Only those that have finished at this time or later: RFC 3339, or a day in UTC such as `2027-01-31`.
    #[param(example = "2026-01-31T09:00:00Z")]
    since: Option<String>,
}

impl Filter {
    pub(super) fn read(&self) -> Answer<MatchFilter> {
        let [game, mode, since] = [&self.game, &self.mode, &self.since]
            .map(|text| text.as_deref().map(str::trim).filter(|text| !text.is_empty()));
        let mut kinds =
            BTreeSet::from_iter(Setup::of_every_version().map(|setup| (setup.info().id, setup.mode())));
        let games = BTreeSet::from_iter(kinds.iter().map(|(game, _)| *game));
        let modes = BTreeSet::from_iter(kinds.iter().map(|(_, mode)| mode.as_str()));
        let game = game.map(|game| one_of(games, game, ("game", ErrorCode::UnknownGame))).transpose()?;
        let mode = mode.map(|mode| one_of(modes, mode, ("mode", ErrorCode::UnknownMode))).transpose()?;
        kinds.retain(|kind| {
            game.is_none_or(|game| game == kind.0) && mode.is_none_or(|mode| mode == kind.1.as_str())
        });
        Ok(MatchFilter {
            kinds: game.or(mode).map(|_| Vec::from_iter(kinds)),
            since: since.map(time).transpose()?,
        })
    }
}

fn one_of<'a>(words: BTreeSet<&'a str>, given: &str, (field, code): (&str, ErrorCode)) -> Answer<&'a str> {
    let found = words.iter().copied().find(|word| word.eq_ignore_ascii_case(given));
    found.ok_or_else(|| {
        ApiError::new(code, format!("{field} is one of {}, not {given:?}", Vec::from_iter(words).join(", ")))
    })
}

fn time(text: &str) -> Answer<UnixMs> {
    // The + of an offset becomes a space if it is not escaped.
    let with_plus =
        text.rsplit_once(' ').map(|(time, offset)| format!("{time}+{offset}")).unwrap_or_default();
    let time = [text, &with_plus, &format!("{text}T00:00:00Z")].into_iter().find_map(wall_clock::parse);
    time.ok_or_else(|| {
        ApiError::new(
            ErrorCode::BadQuery,
            "since is a time such as 2027-01-31T09:00:00Z, or a day such as 2027-01-31",
        )
    })
}

/// Every result
#[utoipa::path(get, path = "/matches", tag = "matches", params(Filter, Paging), responses(
    (status = 200, description = "Results, newest first", body = Matches),
    (status = 400, description = "`bad_query`, `bad_cursor`, `unknown_game`, `unknown_mode`"),
))]
pub(super) async fn list_results(
    State(app): AppState,
    _turn: Searching,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Answer<Json<Matches>> {
    let (filter, after) = (filter.read()?, paging.cursor(MatchCursor::parse)?);
    Ok(Json(app.services.store.newest_results(&filter, after.as_ref(), paging.limit()?).await?.into()))
}

/// A match's result
#[utoipa::path(get, path = "/matches/{id}", tag = "matches", params(("id" = String, Path)), responses(
    (status = 200, description = "The result", body = MatchResult),
    (status = 404, description = "`match_not_found`, also until the match is over"),
))]
pub(super) async fn get_match(State(app): AppState, Segment(id): Segment) -> Answer<Json<MatchResult>> {
    Ok(Json(result(&app, id).await?))
}

/// A match's replay file
///
/// `heroboard-server verify` checks it. That proves that these inputs give this score under the rules, and not
/// that a human made them.
#[utoipa::path(get, path = "/matches/{id}/replay", tag = "matches", params(("id" = String, Path)), responses(
    (status = 200, description = "The deal, the inputs and the result", body = Replay),
    (status = 403, description = "`sealed`"),
    (status = 404, description = "`match_not_found`, also until the match is over"),
    (status = 410, description = "`replay_expired`"),
))]
pub(super) async fn get_replay(
    State(app): AppState,
    caller: Caller,
    Segment(id): Segment,
) -> Answer<Response> {
    let result = result(&app, id).await?;
    let (payer, work) = (caller.payer(None), &app.services.quotas.replays);
    work.check(&payer)?;
    let log = app.replays.log(&app.services, &payer, &result).await?;
    work.charge(&payer, SENDING_A_BYTE * u32::try_from(log.entries.as_str().len()).unwrap_or(u32::MAX));
    let file_name = format!("attachment; filename=\"{}-{}.json\"", result.game, result.match_id);
    let parts = replay_file(result, log)?;
    let headers = [
        (header::CONTENT_TYPE, "application/json".into()),
        (header::CONTENT_DISPOSITION, file_name),
        (header::CONTENT_LENGTH, parts.iter().map(Bytes::len).sum::<usize>().to_string()),
    ];
    Ok((headers, Body::from_stream(stream::iter(parts.map(Ok::<_, Infallible>)))).into_response())
}

struct Inputs(Arc<OpenLog>);

impl AsRef<[u8]> for Inputs {
    fn as_ref(&self) -> &[u8] {
        self.0.entries.as_str().as_bytes()
    }
}

/// The file in three parts. The middle one is the shared log itself, so that a slow download keeps no copy of it.
fn replay_file(result: MatchResult, log: Arc<OpenLog>) -> Answer<[Bytes; 3]> {
    const BEFORE_INPUTS: &str = r#""inputs":["#;
    let setup = &log.deal.setup;
    let replay = construct!(Replay {
        format: REPLAY_FORMAT,
        game: setup.info().id.into(),
        mode: setup.mode(),
        level: setup.level().into(),
        rules_version: setup.rules_version(),
        params: setup.params().cloned(),
        seed: log.deal.seed.to_string(),
        deal: log.deal.cards.clone(),
        players: result.seats.iter().map(|seat| seat.player.clone()).collect(),
        result,
        inputs: Vec::new(),
    });
    let mut head = serde_json::to_string(&replay).map_err(ApiError::internal)?;
    // Only the result comes after, and in its names every quote is escaped.
    let inputs = head.rfind(BEFORE_INPUTS).ok_or_else(|| ApiError::internal("a replay has no inputs"))?;
    let tail = head.split_off(inputs + BEFORE_INPUTS.len());
    Ok([head.into(), Bytes::from_owner(Inputs(log)), tail.into()])
}
