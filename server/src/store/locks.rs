//! PostgreSQL's locks. SQLite has one writer at a time, and needs none.
//!
//! A transaction takes them in this order, and those of one kind in the order of their keys, so that no two wait
//! for each other: the moderators' log, an app, the queue, players, names, rooms, rankings, matches, notices. Changing a row takes its lock too. A player's
//! lock covers their ticket, ratings, runs, first tries, placings and rows in tournaments, and a ranking's covers its records and spans.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use heroboard_shared::{PlayerId, RoomCode};

use super::{Db, Result};

const ADVISORY: &str = "SELECT 1 FROM pg_advisory_xact_lock(hashtext($1))";
const LOCK_NOT_AVAILABLE: &str = "55P03";

pub(super) fn has_locks(db: &Db) -> bool {
    db.backend_name() == <sqlx::Postgres as sqlx::Database>::NAME
}

/// For `string_to_array`, since the portable driver has no arrays. None of our keys has a comma.
fn list(keys: &[impl Display]) -> String {
    keys.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

async fn take(db: &mut Db, sql: &'static str, keys: String) -> Result<()> {
    if has_locks(db) && !keys.is_empty() {
        sqlx::query(sql).bind(keys).execute(db).await?;
    }
    Ok(())
}

/// The right to act as a moderator, so that acts are made and numbered one at a time.
pub(super) async fn acts(db: &mut Db) -> Result<()> {
    take(db, ADVISORY, "acts".into()).await
}

/// The right to change anything of an app's.
pub(super) async fn app(db: &mut Db, name: &str) -> Result<()> {
    take(db, "SELECT 1 FROM apps WHERE name = $1 FOR NO KEY UPDATE", name.into()).await
}

/// The right to pair the players who wait for one board.
pub(super) async fn queue(db: &mut Db, board: &str) -> Result<()> {
    take(db, ADVISORY, board.into()).await
}

pub(super) async fn players(db: &mut Db, ids: Vec<&PlayerId>) -> Result<()> {
    let sql = "SELECT 1 FROM players WHERE id = ANY(string_to_array($1, ',')) ORDER BY id FOR NO KEY UPDATE";
    take(db, sql, list(&ids)).await
}

/// The right to give a player a name.
pub(super) async fn names(db: &mut Db) -> Result<()> {
    take(db, ADVISORY, "names".into()).await
}

/// The right to number notices, so that they are committed in the order of their numbers.
pub(super) async fn notices(db: &mut Db) -> Result<()> {
    take(db, ADVISORY, "notices".into()).await
}

/// The fence: the epochs of those rooms that are this node's. None changes hands until the transaction ends.
pub(super) async fn own_rooms(
    db: &mut Db,
    node: &str,
    codes: Vec<&RoomCode>,
) -> Result<BTreeMap<String, i64>> {
    let sql = "SELECT code, epoch FROM rooms WHERE code = ANY(string_to_array($1, ',')) AND node = $2
               ORDER BY code FOR NO KEY UPDATE";
    Ok(sqlx::query_as(sql).bind(list(&codes)).bind(node).fetch_all(db).await?.into_iter().collect())
}

/// By board, rules version, period and whether they are of bots. It makes those that are not there yet.
pub(super) async fn rankings(db: &mut Db, keys: BTreeSet<(String, i64, String, i64)>) -> Result<()> {
    for (board, rules_version, period, bots) in keys {
        // A conflict locks the row, even though the condition leaves it as it is.
        let sql =
            "INSERT INTO rankings (board, rules_version, period, bots, arrivals) VALUES ($1, $2, $3, $4, 0)
                   ON CONFLICT (board, rules_version, period, bots) DO UPDATE SET arrivals = 0 WHERE false";
        sqlx::query(sql).bind(board).bind(rules_version).bind(period).bind(bots).execute(&mut *db).await?;
    }
    Ok(())
}

pub(super) async fn rankings_by_id(db: &mut Db, ids: Vec<i64>) -> Result<()> {
    let sql = "SELECT 1 FROM rankings WHERE id = ANY(CAST(string_to_array($1, ',') AS BIGINT[]))
               ORDER BY board, rules_version, period, bots FOR NO KEY UPDATE";
    take(db, sql, list(&ids)).await
}

/// Those of the matches that nobody else has locked.
pub(super) async fn free_matches(db: &mut Db, ids: Vec<String>) -> Result<Vec<String>> {
    if !has_locks(db) {
        return Ok(ids);
    }
    let sql = "SELECT id FROM matches WHERE id = ANY(string_to_array($1, ',')) FOR NO KEY UPDATE SKIP LOCKED";
    Ok(sqlx::query_scalar(sql).bind(list(&ids)).fetch_all(db).await?)
}

/// For folding or packing, as the first statement: it keeps others from folding or deleting logs, and sees the tail as it is now
/// while they go on appending. False if somebody is in the way.
pub(super) async fn journal(db: &mut Db) -> Result<bool> {
    if !has_locks(db) {
        return Ok(true);
    }
    let sql =
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; LOCK journal IN SHARE ROW EXCLUSIVE MODE NOWAIT";
    match sqlx::raw_sql(sql).execute(db).await {
        Ok(_) => Ok(true),
        Err(sqlx::Error::Database(error)) if error.code().is_some_and(|code| code == LOCK_NOT_AVAILABLE) => {
            Ok(false)
        }
        Err(error) => Err(error.into()),
    }
}
