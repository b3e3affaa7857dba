//! `/reports`: players ask the moderators to look at something.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use heroboard_shared::api::{ErrorCode, MatchResult, NewReport, Reported};
use heroboard_shared::{MatchId, PlayerId, construct};

use super::extract::{Acting, Body};
use super::{Answer, ApiError, App, AppState, matches, players};
use crate::grounds;
use crate::policy::is_built_in_bot;
use crate::slug::AppBoardId;
use crate::store::Suspect;

fn bad(why: impl ToString) -> ApiError {
    ApiError::new(ErrorCode::BadReport, why)
}

/// Whom a report of a match is about, if it can be only one of its players.
fn only_suspect(result: &MatchResult, reporter: &PlayerId) -> Option<PlayerId> {
    let mut others =
        result.seats.iter().map(|seat| &seat.player.id).filter(|id| *id != reporter && !is_built_in_bot(id));
    others.next().filter(|_| others.next().is_none()).cloned()
}

/// Report a match or a player
///
/// Give `match_id`, `player_id` or both; or an app's `board`, with the app's own `player_id`. A player may have 20 reports waiting.
#[utoipa::path(post, path = "/reports", tag = "moderation", security(("token" = [])), request_body = NewReport, responses(
    (status = 201, description = "It is in the moderators' queue", body = Reported),
    (status = 400, description = "`bad_report`"),
    (status = 404, description = "`match_not_found`, `player_not_found`, `app_not_found`, `no_record`"),
))]
pub(super) async fn report(
    State(app): AppState,
    Acting(me): Acting,
    Body(NewReport { match_id, player_id, board, reason, .. }): Body<NewReport>,
) -> Answer<(StatusCode, Json<Reported>)> {
    let (reporter, reason) = (&me.account.player.id, grounds::reason(&reason).map_err(bad)?);
    if reason.is_empty() {
        return Err(bad("give a reason, so that a moderator knows what to look for"));
    }
    let suspect = match (board.as_deref().map(AppBoardId::parse), match_id, player_id) {
        (None, match_id, player_id) => {
            Suspect::Ours(player(&app, reporter, &match_id, player_id).await?, match_id)
        }
        (Some(Some(board)), None, Some(player_id)) => Suspect::OfApp(board, player_id),
        _ => return Err(bad("board is the id of an app's board, and goes with a player_id and no match_id")),
    };
    let id = app.services.store.report(reporter, &suspect, &reason).await?;
    Ok((StatusCode::CREATED, Json(construct!(Reported { id }))))
}

/// Whom a report about one of our own matches or players names.
async fn player(
    app: &App,
    reporter: &PlayerId,
    match_id: &Option<MatchId>,
    player_id: Option<PlayerId>,
) -> Answer<Option<PlayerId>> {
    Ok(match (match_id, player_id) {
        (None, None) => return Err(bad("give a match_id, a player_id or both")),
        (_, Some(id)) if is_built_in_bot(&id) => return Err(bad("a built-in bot cannot be reported")),
        (None, Some(id)) => Some(players::find(app, id.to_string()).await?.id),
        (Some(match_id), id) => {
            let result = matches::result(app, match_id.to_string()).await?;
            if id.as_ref().is_some_and(|id| result.seats.iter().all(|seat| seat.player.id != *id)) {
                return Err(bad("that player was not in that match"));
            }
            id.or_else(|| only_suspect(&result, reporter))
        }
    })
}
