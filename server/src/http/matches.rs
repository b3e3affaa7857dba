//! `/matches`: results and replay files.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use heroboard_engine::REPLAY_FORMAT;
use heroboard_shared::api::{MatchResult, Replay};
use heroboard_shared::build;

use super::extract::Segment;
use super::{Answer, ApiError, App, AppState};
use crate::store::StoredLog;

async fn result(app: &App, id: String) -> Answer<MatchResult> {
    let unknown = || ApiError::not_found("match_not_found", "no finished match has that id");
    app.services.store.result(&id.into()).await?.ok_or_else(unknown)
}

/// Only a finished match's log leaves the server: a live one's holds its secrets.
pub(super) async fn finished(app: &App, id: String) -> Answer<(MatchResult, StoredLog)> {
    let result = result(app, id).await?;
    let expired =
        || ApiError::new(StatusCode::GONE, "replay_expired", "this match's replay is no longer kept");
    let log = app.services.store.log(&result.match_id).await?.ok_or_else(expired)?;
    Ok((result, log))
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
    (status = 404, description = "`match_not_found`, also until the match is over"),
    (status = 410, description = "`replay_expired`"),
))]
pub(super) async fn get_replay(State(app): AppState, Segment(id): Segment) -> Answer<Response> {
    let (result, log) = finished(&app, id).await?;
    let file_name = format!("attachment; filename=\"{}-{}.json\"", result.game, result.match_id);
    let file = app.services.replayers.run(move || replay_file(result, &log)).await??;
    Ok(([(header::CONTENT_TYPE, "application/json"), (header::CONTENT_DISPOSITION, &file_name)], file)
        .into_response())
}

fn replay_file(result: MatchResult, log: &StoredLog) -> Answer<Vec<u8>> {
    let setup = &log.deal.setup;
    let replay = build!(Replay {
        format: REPLAY_FORMAT,
        game: setup.info().id.into(),
        mode: setup.mode(),
        level: setup.level().into(),
        rules_version: setup.rules_version(),
        params: setup.params().cloned(),
        seed: log.deal.seed.to_string(),
        deal: log.deal.cards.clone(),
        players: result.seats.iter().map(|seat| seat.player.clone()).collect(),
        inputs: log.entries()?,
        result,
    });
    serde_json::to_vec(&replay).map_err(ApiError::internal)
}
