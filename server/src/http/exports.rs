//! Files to take away: every result, a whole board, and a player's own data.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use heroboard_shared::api::ErrorCode;

use super::boards::spreadsheet::{self, Part};
use super::boards::{Selected, Selection};
use super::caller::Caller;
use super::downloads::{self, Parts};
use super::extract::{Owner, Query, Segment};
use super::matches::Filter;
use super::{Answer, ApiError, App, AppState};
use crate::store::{Account, Anchor, Cursor, Export, MatchCursor, MatchFilter, MatchPage};

const ROWS_IN_A_PART: usize = 256;

struct Results {
    filter: MatchFilter,
    after: Option<MatchCursor>,
    is_done: bool,
}

impl Parts for Results {
    async fn next(&mut self, app: &App, _: &Caller) -> Answer<Option<Vec<u8>>> {
        if self.is_done {
            return Ok(None);
        }
        let page = app.services.store.newest_results(&self.filter, self.after.as_ref(), ROWS_IN_A_PART);
        let (MatchPage { results, next }, mut lines) = (page.await?, Vec::new());
        for result in results {
            serde_json::to_writer(&mut lines, &result).map_err(ApiError::internal)?;
            lines.push(b'\n');
        }
        (self.is_done, self.after) = (next.is_none(), next);
        Ok(Some(lines))
    }
}

/// Export every result
///
/// One line of JSON for each, as `GET /matches/{id}` gives it, the newest first.
#[utoipa::path(get, path = "/exports/matches.ndjson", tag = "matches", params(Filter), responses(
    (status = 200, description = "A stream of lines", content_type = "application/x-ndjson", body = String),
    (status = 400, description = "`bad_query`, `unknown_game`, `unknown_mode`"),
))]
pub(super) async fn export_matches(
    State(app): AppState,
    caller: Caller,
    Query(filter): Query<Filter>,
) -> Answer<Response> {
    let results = Results { filter: filter.read()?, after: None, is_done: false };
    downloads::file(app, caller, ("matches.ndjson", "application/x-ndjson"), results).await
}

struct Rows {
    board: Selected,
    /// None after the last row.
    next: Option<Anchor>,
    written: u64,
}

impl Parts for Rows {
    async fn next(&mut self, app: &App, caller: &Caller) -> Answer<Option<Vec<u8>>> {
        let Some(anchor) = self.next.take() else { return Ok(None) };
        let mut page = self.board.page(app, caller, &anchor, ROWS_IN_A_PART as u64).await?;
        self.next = page.next_cursor.as_deref().and_then(Cursor::parse).map(Anchor::Cursor);
        // Scores that arrive meanwhile would leave gaps in the ranks.
        for record in page.records.iter_mut().filter(|_| self.board.is_whole()) {
            self.written += 1;
            record.rank = self.written;
        }
        let part = if let Anchor::Top = anchor { Part::StartOfExport } else { Part::RestOfExport };
        spreadsheet::write(&page, part).map(Some)
    }
}

/// Export a whole board
///
/// CSV for a spreadsheet: it has a byte-order mark, a header and CRLF.
#[utoipa::path(get, path = "/exports/boards/{id}", tag = "hero board", params(("id" = String, Path), Selection), responses(
    (status = 200, description = "A stream of rows", content_type = "text/csv", body = String),
    (status = 400, description = "`bad_query`, `bad_period`, `unknown_rules_version`"),
    (status = 404, description = "`board_not_found`"),
))]
pub(super) async fn export_board(
    State(app): AppState,
    caller: Caller,
    Segment(file): Segment,
    Query(selection): Query<Selection>,
) -> Answer<Response> {
    let no_suffix = || ApiError::new(ErrorCode::NotFound, "a board's export is its id with .csv after it");
    let board = selection.of(&app, file.strip_suffix(".csv").ok_or_else(no_suffix)?).await?;
    let name = format!("{}-{}.csv", board.ranking.board(), board.ranking.period);
    let rows = Rows { board, next: Some(Anchor::Top), written: 0 };
    downloads::file(app, caller, (&name, "text/csv; charset=utf-8"), rows).await
}

impl Parts for Export {
    async fn next(&mut self, _: &App, _: &Caller) -> Answer<Option<Vec<u8>>> {
        Ok(self.next_part().await?.map(String::into_bytes))
    }
}

/// Save my data
///
/// All that is stored about the caller, less secrets. A banned player may do this too.
#[utoipa::path(get, path = "/me/export", tag = "account", security(("token" = [])), responses(
    (status = 200, description = "One JSON file", body = Object),
))]
pub(super) async fn export_me(State(app): AppState, caller: Caller, Owner(me): Owner) -> Answer<Response> {
    app.services.quotas.actions.pass(&caller.payer(Some(&me)))?;
    players_file(app, caller, &me).await
}

pub(super) async fn players_file(app: Arc<App>, caller: Caller, account: &Account) -> Answer<Response> {
    let turn = app.services.quotas.searchers.turn(Some(&caller.payer(None))).await?;
    let export = app.services.store.export(account).await?;
    drop(turn);
    let name = format!("heroboard-{}.json", account.player.id);
    downloads::file(app, caller, (&name, "application/json"), export).await
}
