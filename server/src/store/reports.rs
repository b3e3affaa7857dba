//! The moderators' queue: players' reports, the server's flags, and scores in review. A row goes when it is dealt with.

use heroboard_shared::api::{Report, ReportKind, Reports, Sign};
use heroboard_shared::{MatchId, PlayerId, construct};
use sqlx::Row as _;
use sqlx::any::AnyRow;

use super::boards::records;
use super::{
    Db, Result, Store, StoreError, apps, from_json, from_word, locks, matches, players, sought, to_json,
};
use crate::slug::AppBoardId;
use crate::{random, wall_clock};

/// Of one player's that are waiting.
const MOST_REPORTS: i64 = 20;
/// Past this, the moderators have fallen so far behind that one more report would help nobody.
const MOST_ROWS: i64 = 10_000;
/// About one player. A newer one takes the oldest one's place.
const MOST_FLAGS: i64 = 3;

/// What a player's report is about.
pub(crate) enum Suspect {
    /// One of our players, a match, or both.
    Ours(Option<PlayerId>, Option<MatchId>),
    /// A record on an app's board, by the app's own id of its player.
    OfApp(AppBoardId, PlayerId),
}

/// A row on its way into the queue.
#[derive(Default)]
struct NewRow<'a> {
    kind: ReportKind,
    player: Option<&'a PlayerId>,
    match_id: Option<&'a MatchId>,
    reporter: Option<&'a PlayerId>,
    reason: &'a str,
    signs: &'a [Sign],
    board: Option<String>,
    app_player: Option<PlayerId>,
}

async fn add(db: &mut Db, row: NewRow<'_>) -> Result<String> {
    let sql = "INSERT INTO reports (id, kind, at, player_id, match_id, reporter_id, reason, signs, board, app_player_id)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)";
    let id = random::ordered_id();
    let query = sqlx::query(sql).bind(&id).bind(row.kind.as_str()).bind(wall_clock::now());
    let query = query.bind(row.player.map(PlayerId::as_str)).bind(row.match_id.map(MatchId::as_str));
    query
        .bind(row.reporter.map(PlayerId::as_str))
        .bind(row.reason)
        .bind(to_json(&row.signs))
        .bind(row.board)
        .bind(row.app_player.as_ref().map(PlayerId::as_str))
        .execute(db)
        .await?;
    Ok(id)
}

pub(super) async fn add_review(db: &mut Db, player: &PlayerId, id: &MatchId, signs: &[Sign]) -> Result<()> {
    let (kind, player, match_id) = (ReportKind::Review, Some(player), Some(id));
    add(db, NewRow { kind, player, match_id, signs, ..NewRow::default() }).await.map(drop)
}

pub(super) async fn has_review(db: &mut Db, id: &MatchId) -> Result<bool> {
    let query =
        sqlx::query("SELECT 1 FROM reports WHERE match_id = $1 AND kind = 'review'").bind(id.as_str());
    Ok(query.fetch_optional(db).await?.is_some())
}

/// It does nothing if there are no signs.
pub(super) async fn flag(db: &mut Db, player: &PlayerId, id: &MatchId, signs: &[Sign]) -> Result<()> {
    if signs.is_empty() {
        return Ok(());
    }
    let kind = ReportKind::Flag;
    add(db, NewRow { kind, player: Some(player), match_id: Some(id), signs, ..NewRow::default() }).await?;
    let sql =
        "SELECT id FROM reports WHERE player_id = $1 AND kind = 'flag' ORDER BY id DESC LIMIT 1 OFFSET $2";
    let oldest: Option<String> =
        sqlx::query_scalar(sql).bind(player.as_str()).bind(MOST_FLAGS).fetch_optional(&mut *db).await?;
    if let Some(oldest) = oldest { close(db, &oldest).await } else { Ok(()) }
}

/// A row keeps its match's replay, which may expire once it has gone.
async fn close_where(db: &mut Db, sql: &'static str, key: &str) -> Result<()> {
    let closed: Vec<Option<String>> = sqlx::query_scalar(sql).bind(key).fetch_all(&mut *db).await?;
    for id in closed.into_iter().flatten() {
        matches::review_replay(db, &id).await?;
    }
    Ok(())
}

pub(super) async fn close(db: &mut Db, id: &str) -> Result<()> {
    close_where(db, "DELETE FROM reports WHERE id = $1 RETURNING match_id", id).await
}

pub(super) async fn close_about_match(db: &mut Db, id: &MatchId) -> Result<()> {
    close_where(db, "DELETE FROM reports WHERE match_id = $1 RETURNING match_id", id.as_str()).await
}

/// Also the reports that name no player, of a match that this one was in.
pub(super) async fn close_about_player(db: &mut Db, id: &PlayerId) -> Result<()> {
    let sql = "DELETE FROM reports WHERE player_id = $1 OR (player_id IS NULL AND EXISTS
                 (SELECT 1 FROM placings WHERE placings.match_id = reports.match_id AND placings.player_id = $1))
               RETURNING match_id";
    close_where(db, sql, id.as_str()).await
}

/// On one board, or on all.
pub(super) async fn close_about_app_player(db: &mut Db, id: &PlayerId, board: Option<&str>) -> Result<()> {
    let query = sqlx::query("DELETE FROM reports WHERE app_player_id = $1 AND $2 IN ('', board)");
    query.bind(id.as_str()).bind(board.unwrap_or_default()).execute(db).await?;
    Ok(())
}

pub(super) async fn close_about_board(db: &mut Db, board: &str) -> Result<()> {
    close_where(db, "DELETE FROM reports WHERE board = $1 RETURNING match_id", board).await
}

/// Not those about moderators, who could otherwise ban a complaint away.
pub(super) async fn close_sent_by(db: &mut Db, id: &PlayerId) -> Result<()> {
    let sql = "DELETE FROM reports WHERE reporter_id = $1
                 AND NOT EXISTS (SELECT 1 FROM moderators WHERE moderators.player_id = reports.player_id)
               RETURNING match_id";
    close_where(db, sql, id.as_str()).await
}

/// Leaves the players' reports of that match.
pub(super) async fn close_review(db: &mut Db, id: &MatchId) -> Result<()> {
    close_where(
        db,
        "DELETE FROM reports WHERE match_id = $1 AND kind = 'review' RETURNING match_id",
        id.as_str(),
    )
    .await
}

/// Selects what [`read`] takes.
macro_rules! report_query {
    ($rest:literal) => {
        sqlx::query(concat!(
            "SELECT id, kind, at, player_id, match_id, reporter_id, reason, signs, board, app_player_id
             FROM reports WHERE ",
            $rest
        ))
    };
}

async fn read(db: &mut Db, rows: Vec<AnyRow>) -> Result<Vec<Report>> {
    let mut reports = Vec::new();
    for row in rows {
        let text = |column| row.try_get::<String, _>(column);
        let match_id: Option<String> = row.try_get("match_id")?;
        let player = players::shown(db, row.try_get("player_id")?).await?;
        let reporter = players::shown(db, row.try_get("reporter_id")?).await?;
        let result = if let Some(id) = &match_id { matches::result(db, id).await? } else { None };
        let app_player = apps::players::shown(db, row.try_get("app_player_id")?).await?;
        reports.push(construct!(Report {
            id: text("id")?,
            kind: from_word(text("kind")?)?,
            created_at: wall_clock::rfc3339(row.try_get("at")?),
            player_id: player.as_ref().map(|player| player.id.clone()),
            player,
            match_id: match_id.map(Into::into),
            result,
            reporter,
            reason: text("reason")?,
            signs: from_json(text("signs")?)?,
            board: row.try_get("board")?,
            app_player,
        }));
    }
    Ok(reports)
}

pub(super) async fn find(db: &mut Db, id: &str) -> Result<Option<Report>> {
    let rows = report_query!("id = $1").bind(sought(id)).fetch_all(&mut *db).await?;
    Ok(read(db, rows).await?.pop())
}

/// Those that the player has sent.
pub(super) async fn sent_by(db: &mut Db, player: &PlayerId) -> Result<Vec<Report>> {
    let rows =
        report_query!("reporter_id = $1 ORDER BY id").bind(player.as_str()).fetch_all(&mut *db).await?;
    read(db, rows).await
}

async fn count(db: &mut Db) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT COUNT(*) FROM reports").fetch_one(db).await?)
}

impl Store {
    /// Gives the row's id. The very same report, sent again, is the same row.
    pub(crate) async fn report(
        &self,
        reporter: &PlayerId,
        suspect: &Suspect,
        reason: &str,
    ) -> Result<String> {
        let (mut db, mut row) =
            (self.write().await?, NewRow { reporter: Some(reporter), reason, ..NewRow::default() });
        match suspect {
            Suspect::Ours(player, match_id) => {
                (row.player, row.match_id) = (player.as_ref(), match_id.as_ref())
            }
            Suspect::OfApp(board, own_id) => {
                apps::lock(&mut db, &board.app).await?;
                let id = apps::players::find(&mut db, &board.app, own_id.as_str()).await?.id;
                if !records::is_on_board(&mut db, &id, &board.to_string()).await? {
                    return Err(StoreError::NoRecord);
                }
                (row.board, row.app_player) = (Some(board.to_string()), Some(id));
            }
        }
        locks::players(&mut db, vec![reporter]).await?;
        let sql =
            "SELECT id, COALESCE(player_id, app_player_id), COALESCE(match_id, board), reason FROM reports
                   WHERE reporter_id = $1";
        let waiting: Vec<(String, Option<String>, Option<String>, String)> =
            sqlx::query_as(sql).bind(reporter.as_str()).fetch_all(&mut *db).await?;
        let who = row.player.or(row.app_player.as_ref()).map(PlayerId::as_str);
        let new = (who, row.match_id.map(MatchId::as_str).or(row.board.as_deref()), reason);
        if let Some((id, ..)) =
            waiting.iter().find(|old| (old.1.as_deref(), old.2.as_deref(), old.3.as_str()) == new)
        {
            return Ok(id.clone());
        } else if waiting.len() as i64 >= MOST_REPORTS {
            return Err(StoreError::TooManyReports(MOST_REPORTS));
        } else if count(&mut db).await? >= MOST_ROWS {
            return Err(StoreError::QueueFull);
        }
        let id = add(&mut db, row).await?;
        db.commit().await?;
        Ok(id)
    }

    pub(crate) async fn find_report(&self, id: &str) -> Result<Option<Report>> {
        find(&mut *self.read().await?, id).await
    }

    /// The newest first. `before` is the id of the last one of the page before.
    pub(crate) async fn reports(&self, before: Option<&str>, limit: usize) -> Result<Reports> {
        let mut db = self.read().await?;
        let query = report_query!("id < $1 ORDER BY id DESC LIMIT $2").bind(before.unwrap_or("~"));
        let mut rows = query.bind(limit as i64 + 1).fetch_all(&mut *db).await?;
        let has_more = rows.len() > limit;
        rows.truncate(limit);
        let reports = read(&mut db, rows).await?;
        let total = count(&mut db).await?;
        let next_cursor = reports.last().filter(|_| has_more).map(|last| last.id.clone());
        Ok(construct!(Reports { reports, total: total.unsigned_abs(), next_cursor }))
    }
}
