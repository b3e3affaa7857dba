//! `/boards`: the hero board, as JSON or CSV.

mod selection;
pub(super) mod spreadsheet;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use heroboard_engine::Setup;
use heroboard_shared::api::{Board, Boards, Records};
use heroboard_shared::construct;
use selection::has_period;
pub(super) use selection::{Selected, Selection, Subject};
use serde::Deserialize;
use sha2::{Digest as _, Sha256};
use utoipa::IntoParams;

use super::caller::Caller;
use super::extract::{Paging, Query, Searching, Segment};
use super::{Answer, ApiError, AppState};
use crate::store::{Anchor, Cursor, Period, Ranking};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PageQuery {
    /// A player's id: the page is centred on them.
    around: Option<String>,
    /// The OpenAPI file leaves it out, since generated clients cannot take two kinds of answer with one status.
    #[param(ignore)]
    format: Option<Format>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Json,
    Csv,
}

/// The boards
#[utoipa::path(get, path = "/boards", tag = "hero board", responses(
    (status = 200, description = "One for each game, mode and level", body = Boards),
))]
pub(super) async fn list_boards() -> Json<Boards> {
    let boards = Setup::all().filter(Setup::has_board).map(|setup| {
        let ranking = Ranking::new(&setup, Period::All, false);
        let periods = Period::all_at(0).into_iter().filter(|period| has_period(&setup, *period));
        construct!(Board {
            id: setup.to_string(),
            game: setup.info().id.into(),
            mode: setup.mode(),
            level: setup.level().into(),
            rules_version: setup.rules_version(),
            order: ranking.order(),
            unit: ranking.unit,
            periods: periods.map(|period| period.kind().into()).collect(),
        })
    });
    Json(construct!(Boards { boards: boards.collect() }))
}

/// A page of a board
///
/// Ranks run 1, 2, 3 without ties: by score, then subscore, then who got there first. With `format=csv` the same page
/// comes as CSV, and `/exports/boards/{id}.csv` has the whole board.
#[utoipa::path(get, path = "/boards/{id}/records", tag = "hero board",
    params(("id" = String, Path, description = "`game.mode.level`, a daily deal's `board`, or the `id` of an app's board"),
        Selection, PageQuery, Paging),
    responses(
        (status = 200, description = "The page", body = Records,
            headers(("ETag" = String, description = "Send it back as If-None-Match"))),
        (status = 304, description = "The page is as it was"),
        (status = 400, description = "`bad_query`, `bad_period`, `bad_cursor`, `unknown_rules_version`"),
        (status = 404, description = "`board_not_found`, `no_record`"),
    ),
)]
pub(super) async fn list_records(
    State(app): AppState,
    caller: Caller,
    _turn: Searching,
    Segment(id): Segment,
    Query(selection): Query<Selection>,
    (Query(query), Query(paging)): (Query<PageQuery>, Query<Paging>),
    headers: HeaderMap,
) -> Answer<Response> {
    let board = selection.of(&app, &id).await?;
    // A cursor wins, so that a client can page on from `around` by adding it to the same query.
    let around = query.around.map(|player| Anchor::Around(player.trim().replace('\0', "").into()));
    let anchor = paging.cursor(Cursor::parse)?.map(Anchor::Cursor).or(around).unwrap_or(Anchor::Top);
    let page = board.page(&app, &caller, &anchor, paging.limit()? as u64).await?;
    let (content_type, body) = if query.format == Some(Format::Csv) {
        ("text/csv; charset=utf-8", spreadsheet::write(&page, spreadsheet::Part::Page)?)
    } else {
        ("application/json", serde_json::to_vec(&page).map_err(ApiError::internal)?)
    };

    let etag = format!("\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(&body)[..15]));
    let mut known = headers.get_all(header::IF_NONE_MATCH).iter().filter_map(|value| value.to_str().ok());
    let is_known = known.any(|tags| tags == "*" || tags.contains(&etag));
    let caching = [(header::ETAG, etag.as_str()), (header::CACHE_CONTROL, "no-cache")];
    if is_known {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    Ok((caching, [(header::CONTENT_TYPE, content_type)], body).into_response())
}
