//! The log of what moderators and the host have done. The database refuses to change or delete an entry.

use heroboard_shared::api::{Act, ActKind, ActLog};
use heroboard_shared::{MatchId, PlayerId, construct};
use sqlx::Row as _;
use sqlx::any::AnyRow;

use crate::store::{Db, Result, Store, apps, from_word, players, sought};
use crate::wall_clock;

/// What has been done, for the log.
#[derive(Default)]
pub(super) struct NewAct {
    pub(super) action: ActKind,
    pub(super) player: Option<PlayerId>,
    pub(super) match_id: Option<MatchId>,
    /// The old and the new.
    pub(super) names: Option<(String, String)>,
    pub(super) bar_days: Option<u32>,
    pub(super) ratings_changed: u32,
    pub(super) records_changed: u32,
    pub(super) app: Option<String>,
    pub(super) app_player: Option<PlayerId>,
    pub(super) board: Option<String>,
}

/// Selects what [`read`] takes.
macro_rules! act_query {
    ($rest:literal) => {
        sqlx::query(concat!(
            "SELECT id, action, at, moderator_id, acts.player_id, match_id, reason, bar_days, ratings_changed,
               records_changed, old_name, new_name, app, app_player_id, board
             FROM acts LEFT JOIN renames ON act_id = id WHERE ",
            $rest
        ))
    };
}

/// The log must be locked.
pub(super) async fn add(db: &mut Db, moderator: Option<&PlayerId>, act: NewAct, reason: &str) -> Result<Act> {
    let id: i64 = sqlx::query_scalar("SELECT COALESCE(MAX(id), 0) + 1 FROM acts").fetch_one(&mut *db).await?;
    let [player, app_player] = [&act.player, &act.app_player].map(|id| id.as_ref().map(PlayerId::as_str));
    let sql = "INSERT INTO acts (id, action, at, moderator_id, player_id, match_id, reason, bar_days, ratings_changed,
                 records_changed, app, app_player_id, board)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)";
    let query = sqlx::query(sql).bind(id).bind(act.action.as_str()).bind(wall_clock::now());
    let query = query
        .bind(moderator.map(PlayerId::as_str))
        .bind(player)
        .bind(act.match_id.as_ref().map(MatchId::as_str));
    let query = query.bind(reason).bind(act.bar_days.map(i64::from)).bind(i64::from(act.ratings_changed));
    let query = query.bind(i64::from(act.records_changed)).bind(&act.app).bind(app_player);
    query.bind(&act.board).execute(&mut *db).await?;
    if let Some((old, new)) = &act.names {
        let query = sqlx::query(
            "INSERT INTO renames (act_id, player_id, old_name, new_name) VALUES ($1, $2, $3, $4)",
        );
        query.bind(id).bind(player.or(app_player)).bind(old).bind(new).execute(&mut *db).await?;
    }
    let row = act_query!("id = $1").bind(id).fetch_one(&mut *db).await?;
    read(db, row).await
}

async fn read(db: &mut Db, row: AnyRow) -> Result<Act> {
    let count = |column| row.try_get::<i64, _>(column).map(|count| count as u32);
    let moderator = players::shown(db, row.try_get("moderator_id")?).await?;
    let player = players::shown(db, row.try_get("player_id")?).await?;
    let app_player = apps::players::shown(db, row.try_get("app_player_id")?).await?;
    Ok(construct!(Act {
        id: row.try_get::<i64, _>("id")?.unsigned_abs(),
        action: from_word(row.try_get("action")?)?,
        created_at: wall_clock::rfc3339(row.try_get("at")?),
        moderator,
        player,
        match_id: row.try_get::<Option<String>, _>("match_id")?.map(Into::into),
        reason: row.try_get("reason")?,
        old_name: row.try_get("old_name")?,
        new_name: row.try_get("new_name")?,
        bar_days: row.try_get::<Option<i64>, _>("bar_days")?.map(|days| days as u32),
        ratings_changed: count("ratings_changed")?,
        records_changed: count("records_changed")?,
        app: row.try_get("app")?,
        app_player,
        board: row.try_get("board")?,
    }))
}

impl Store {
    /// The newest first, from below the id `before`. With a player, only what they did and what concerns them.
    pub(crate) async fn act_log(
        &self,
        player: Option<&str>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<ActLog> {
        let query = act_query!(
            "id < $1 AND ($2 = 0 OR $3 IN (acts.player_id, moderator_id) OR EXISTS
               (SELECT 1 FROM placings WHERE placings.match_id = acts.match_id AND placings.player_id = $3
                AND action = 'void_match'))
             ORDER BY id DESC LIMIT $4"
        );
        let query = query.bind(before.unwrap_or(i64::MAX)).bind(i64::from(player.is_some()));
        let (mut db, mut entries) = (self.read().await?, Vec::new());
        let rows =
            query.bind(sought(player.unwrap_or_default())).bind(limit as i64 + 1).fetch_all(&mut *db).await?;
        let has_more = rows.len() > limit;
        for row in rows.into_iter().take(limit) {
            entries.push(read(&mut db, row).await?);
        }
        let next_cursor = entries.last().filter(|_| has_more).map(|last| last.id.to_string());
        Ok(construct!(ActLog { entries, next_cursor }))
    }
}
