//! Deleting a board of any size: it loses its id at once, and its records go a few at a time.

use crate::store::{Db, Result, Store, locks};

/// What the rankings of a deleted board are filed under. No board has this id.
const DISCARDED: &str = "";
const DELETED_AT_ONCE: i64 = 1_000;

pub(in crate::store) async fn discard(db: &mut Db, board: &str) -> Result<()> {
    // The ranking's own id keeps it apart from the other discarded ones.
    let sql = "UPDATE rankings SET board = $2, rules_version = id WHERE board = $1";
    sqlx::query(sql).bind(board).bind(DISCARDED).execute(db).await?;
    Ok(())
}

impl Store {
    /// Deletes some of what is left of deleted boards, and says whether there was any.
    pub(crate) async fn purge_discarded(&self) -> Result<bool> {
        let query = sqlx::query_scalar("SELECT id FROM rankings WHERE board = $1 LIMIT 1").bind(DISCARDED);
        let Some::<i64>(id) = query.fetch_optional(&self.readers).await? else { return Ok(false) };
        let mut db = self.write().await?;
        locks::rankings_by_id(&mut db, vec![id]).await?;
        let sql = "DELETE FROM records WHERE ranking + 0 = $1
                     AND player_a IN (SELECT player_a FROM records WHERE ranking = $1 LIMIT $2)";
        if sqlx::query(sql).bind(id).bind(DELETED_AT_ONCE).execute(&mut *db).await?.rows_affected() == 0 {
            for sql in ["DELETE FROM spans WHERE ranking = $1", "DELETE FROM rankings WHERE id = $1"] {
                sqlx::query(sql).bind(id).execute(&mut *db).await?;
            }
        }
        db.commit().await?;
        Ok(true)
    }
}
