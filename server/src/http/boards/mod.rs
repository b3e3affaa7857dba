//! `/boards`: the hero board, as JSON or CSV.

mod rendered;
mod selection;
pub(super) mod spreadsheet;
mod top_pages;

use axum::Json;
use axum::extract::{Request, State};
use axum::response::Response;
use heroboard_engine::Setup;
use heroboard_shared::api::{Board, Boards, Records};
use heroboard_shared::construct;
use rendered::{Format, Rendered};
use selection::has_period;
pub(super) use selection::{Selected, Selection, Subject};
use serde::Deserialize;
pub(super) use top_pages::TopPages;
use top_pages::{Moment, Wanted};
use utoipa::IntoParams;

use super::caller::Caller;
use super::extract::{Paging, Query, Searching, Segment};
use super::{Answer, App, AppState};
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
    Segment(board): Segment,
    Query(selection): Query<Selection>,
    (Query(query), Query(paging)): (Query<PageQuery>, Query<Paging>),
    request: Request,
) -> Answer<Response> {
    Searching::charge(&app, &caller);
    // A cursor wins, so that a client can page on from `around` by adding it to the same query.
    let around = query.around.map(|player| Anchor::Around(player.trim().replace('\0', "").into()));
    let anchor = paging.cursor(Cursor::parse)?.map(Anchor::Cursor).or(around).unwrap_or(Anchor::Top);
    let wanted =
        Wanted { board, selection, limit: paging.limit()?, format: query.format.unwrap_or(Format::Json) };
    let page = if matches!(anchor, Anchor::Top) && wanted.selection.has_everybody() {
        top_page(&app, &caller, wanted).await?
    } else {
        let _turn = Searching::paid_turn(&app, &caller).await?;
        Box::pin(read_page(&app, &caller, &wanted, &anchor)).await?
    };
    Ok(page.answer(request.headers()))
}

async fn top_page(app: &App, caller: &Caller, wanted: Wanted) -> Answer<Rendered> {
    let now = Moment::new(app.services.store.edition().await?, app.services.time_of_day());
    if let Some(page) = app.top_pages.get(&wanted, now) {
        return Ok(page);
    }
    let _turn = Searching::paid_turn(app, caller).await?;
    // Whoever was ahead in the line may have read it.
    if let Some(page) = app.top_pages.get(&wanted, now) {
        return Ok(page);
    }
    let page = Box::pin(read_page(app, caller, &wanted, &Anchor::Top)).await?;
    app.top_pages.keep(wanted, now, page.clone());
    Ok(page)
}

async fn read_page(app: &App, caller: &Caller, wanted: &Wanted, anchor: &Anchor) -> Answer<Rendered> {
    let board = wanted.selection.of(app, &wanted.board).await?;
    Rendered::of(&board.page(app, caller, anchor, wanted.limit as u64).await?, wanted.format)
}
