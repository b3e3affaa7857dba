//! `/apps`: boards for other games, and the scores that their servers report.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use heroboard_shared::api::{
    AppBoard, AppBoards, Apps, Better, ErrorCode, Keep, NewAppBoard, NewScore, Record, Unit,
};
use heroboard_shared::construct;

use super::caller::Caller;
use super::extract::{Bearer, Body, Searching, Segment, Segments};
use super::{Answer, ApiError, App, AppState};
use crate::names::Name;
use crate::policy::keeping::Points;
use crate::slug::Slug;
use crate::store::{AppKey, BoardSettings, Score, StoreError, TokenHash};

const MAX_ID_LENGTH: usize = 128;
const MAX_METADATA_BYTES: usize = 2_048;

/// A request with an app's key. It counts against that app, and against its address only if it is refused.
pub(super) struct Keyed(AppKey);

impl FromRequestParts<Arc<App>> for Keyed {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let (caller, quotas) = (Caller::from_request_parts(parts, app).await?, &app.services.quotas);
        let Bearer(token) = Bearer::from_request_parts(parts, app).await?;
        let admit = async {
            let hash = TokenHash::of(&token.ok_or(StoreError::UnknownKey)?);
            let key = app.services.store.app_key(hash).await?.ok_or(StoreError::UnknownKey)?;
            quotas.apps.pass(&key.app)?;
            Ok(Self(key))
        };
        admit.await.inspect_err(|_| _ = quotas.requests.charge(&caller.network, 1.0))
    }
}

impl Keyed {
    fn for_app(self, name: &str) -> Answer<AppKey> {
        if name.parse::<Slug>().is_ok_and(|name| name == self.0.app) {
            return Ok(self.0);
        }
        Err(ApiError::new(ErrorCode::Forbidden, format!("this key is that of the app {}", self.0.app)))
    }
}

/// The apps
///
/// These are other games that keep their boards here.
#[utoipa::path(get, path = "/apps", tag = "apps", responses(
    (status = 200, description = "Each with its boards", body = Apps),
))]
pub(super) async fn list_apps(State(app): AppState, _turn: Searching) -> Answer<Json<Apps>> {
    Ok(Json(construct!(Apps { apps: app.services.store.apps(None).await? })))
}

/// An app's boards
#[utoipa::path(get, path = "/apps/{app}/boards", tag = "apps", params(("app" = String, Path)), responses(
    (status = 200, description = "All of them", body = AppBoards),
    (status = 400, description = "`bad_name`"),
    (status = 404, description = "`app_not_found`"),
))]
pub(super) async fn list_app_boards(
    State(app): AppState,
    _turn: Searching,
    Segment(name): Segment,
) -> Answer<Json<AppBoards>> {
    let name = name.parse()?;
    let found = app.services.store.apps(Some(&name)).await?.pop().ok_or(StoreError::NoApp(name))?;
    Ok(Json(construct!(AppBoards { boards: found.boards })))
}

/// Make a board
///
/// It is safe to send each time that your server starts. An app may have 200 boards.
#[utoipa::path(put, path = "/apps/{app}/boards/{name}", tag = "apps", security(("app_key" = [])),
    params(("app" = String, Path), ("name" = String, Path, description = "1–40 of a-z, 0-9, - and _")),
    request_body = NewAppBoard, responses(
    (status = 200, description = "It was there, and now has this title and unit", body = AppBoard),
    (status = 201, description = "It is new", body = AppBoard),
    (status = 400, description = "`bad_name`"),
    (status = 409, description = "`board_conflict`, `not_applicable`"),
))]
pub(super) async fn put_app_board(
    State(app): AppState,
    key: Keyed,
    Segments([owner, name]): Segments<2>,
    Body(NewAppBoard { order: better, keep, title, unit, .. }): Body<NewAppBoard>,
) -> Answer<(StatusCode, Json<AppBoard>)> {
    let (key, slug, unit) = (key.for_app(&owner)?, name.parse()?, unit.unwrap_or_default());
    let faults = [
        (better == Better::Unknown, "order is high or low"),
        (keep == Keep::Unknown, "keep is best, last or sum"),
        (matches!(unit, Unit::Rating | Unit::Unknown), "unit is points, ms or moves"),
    ];
    if let Some((_, why)) = faults.into_iter().find(|(is_faulty, _)| *is_faulty) {
        return Err(ApiError::new(ErrorCode::BadBody, why));
    }
    let settings =
        BoardSettings { title: allowed_name(&app, title.as_ref().unwrap_or(&name))?, better, keep, unit };
    let (board, is_new) = app.services.store.put_app_board(&key, slug, settings).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(board)))
}

/// Delete a board
///
/// Its records go with it, for good.
#[utoipa::path(delete, path = "/apps/{app}/boards/{name}", tag = "apps", security(("app_key" = [])),
    params(("app" = String, Path), ("name" = String, Path)), responses(
    (status = 204, description = "It is gone"),
    (status = 400, description = "`bad_name`"),
    (status = 404, description = "`board_not_found`"),
))]
pub(super) async fn delete_app_board(
    State(app): AppState,
    key: Keyed,
    Segments([owner, name]): Segments<2>,
) -> Answer<StatusCode> {
    app.services.store.delete_app_board(&key.for_app(&owner)?, name.parse()?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Report a score
///
/// A 200 means that it is committed. After a 5xx, or no answer, send it again with the same `submission_id`.
#[utoipa::path(post, path = "/apps/{app}/boards/{name}/scores", tag = "apps", security(("app_key" = [])),
    params(("app" = String, Path), ("name" = String, Path)), request_body = NewScore, responses(
    (status = 200, description = "The player's record of all time", body = Record),
    (status = 400, description = "`bad_score`, `bad_name`"),
    (status = 403, description = "`banned`"),
    (status = 404, description = "`board_not_found`; or `no_record`, if it was counted before and has been removed"),
))]
pub(super) async fn submit_score(
    State(app): AppState,
    key: Keyed,
    Segments([owner, name]): Segments<2>,
    Body(new): Body<NewScore>,
) -> Answer<Json<Record>> {
    let key = key.for_app(&owner)?;
    let submitted = app.scores.submit(key, checked(&app, name.parse()?, new)?);
    let stopping = || ApiError::new(ErrorCode::Restarting, "the server is stopping; send the score again");
    Ok(Json(app.stopping.run_until_cancelled(submitted).await.ok_or_else(stopping)??))
}

/// Remove a record
///
/// The player leaves this board in every period. Their next score starts a new record.
#[utoipa::path(delete, path = "/apps/{app}/boards/{name}/records/{player}", tag = "apps", security(("app_key" = [])),
    params(("app" = String, Path), ("name" = String, Path), ("player" = String, Path)), responses(
    (status = 204, description = "It is gone"),
    (status = 400, description = "`bad_name`"),
    (status = 404, description = "`board_not_found`, `player_not_found`, `no_record`"),
))]
pub(super) async fn remove_app_record(
    State(app): AppState,
    key: Keyed,
    Segments([owner, name, player]): Segments<3>,
) -> Answer<StatusCode> {
    app.services.store.remove_app_record(&key.for_app(&owner)?, name.parse()?, player.trim()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete a player
///
/// Their id, their name and their records on all of the app's boards go, for good.
#[utoipa::path(delete, path = "/apps/{app}/players/{player}", tag = "apps", security(("app_key" = [])),
    params(("app" = String, Path), ("player" = String, Path)), responses(
    (status = 204, description = "They are gone"),
    (status = 404, description = "`player_not_found`"),
))]
pub(super) async fn delete_app_player(
    State(app): AppState,
    key: Keyed,
    Segments([owner, player]): Segments<2>,
) -> Answer<StatusCode> {
    app.services.store.delete_app_player(&key.for_app(&owner)?, player.trim()).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) fn allowed_name(app: &App, typed: &str) -> Answer<Name> {
    let name = Name::title(typed)?;
    app.services.limits.blocked_words.check(&name)?;
    Ok(name)
}

fn bad_score(why: impl ToString) -> ApiError {
    ApiError::new(ErrorCode::BadScore, why)
}

fn id(field: &str, given: &str) -> Answer<String> {
    let id = given.trim();
    if !(1..=MAX_ID_LENGTH).contains(&id.chars().count()) || id.contains(char::is_control) {
        return Err(bad_score(format!(
            "{field} has 1 to {MAX_ID_LENGTH} characters, and no control character"
        )));
    }
    Ok(id.into())
}

fn checked(app: &App, board: Slug, new: NewScore) -> Answer<Score> {
    let player = id("player.id", new.player.id.as_str())?;
    // It has to work in a list with commas, and as a part of a path.
    if player.contains(',') || matches!(&*player, "." | "..") {
        return Err(bad_score("player.id may not hold a comma, or be . or .."));
    }
    let metadata =
        new.metadata.as_ref().map(serde_json::to_string).transpose().map_err(ApiError::internal)?;
    if let Some(bytes) = metadata.as_ref().map(String::len).filter(|bytes| *bytes > MAX_METADATA_BYTES) {
        return Err(bad_score(format!(
            "metadata may have {MAX_METADATA_BYTES} bytes as JSON, and this has {bytes}"
        )));
    }
    Ok(Score {
        board,
        player,
        name: allowed_name(app, &new.player.name)?,
        points: Points { score: new.score, subscore: new.subscore.unwrap_or_default() },
        metadata,
        submission_id: new.submission_id.map(|given| id("submission_id", &given)).transpose()?,
    })
}
