//! How long replays are kept.

use super::{Db, Period, Result, Store, boards, locks};
use crate::wall_clock::{self, UnixMs};

/// So many replays expire in one transaction, which keeps it short.
const EXPIRE_AT_ONCE: i64 = 50;
const LOOK_AT_ONCE: i64 = 500;

/// Which records keep their replays for good.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Keeping {
    AllRecords,
    /// Those of all time, and of the day, week and month that are still going.
    CurrentRecords,
}

async fn is_kept(db: &mut Db, id: &str, keeping: Keeping) -> Result<bool> {
    let sql = "SELECT period FROM records JOIN rankings ON rankings.id = ranking WHERE match_id = $1";
    let periods: Vec<String> = sqlx::query_scalar(sql).bind(id).fetch_all(db).await?;
    let current = Period::all_at(wall_clock::now()).map(|period| period.to_string());
    Ok(periods.iter().any(|period| keeping == Keeping::AllRecords || current.contains(period)))
}

impl Store {
    /// Drops some of the replays from before `time` that no record keeps. True if there may be more.
    pub(crate) async fn expire_replays(&self, time: UnixMs, keeping: Keeping) -> Result<bool> {
        let query = sqlx::query_scalar("SELECT id FROM matches WHERE expiry_from < $1 LIMIT $2");
        let due: Vec<String> = query.bind(time).bind(EXPIRE_AT_ONCE).fetch_all(&self.readers).await?;
        if due.is_empty() {
            return Ok(false);
        }
        let mut db = self.write().await?;
        let due = locks::free_matches(&mut db, due).await?;
        for id in &due {
            let statements: &[_] = if is_kept(&mut db, id, keeping).await? {
                &["UPDATE matches SET expiry_from = NULL WHERE id = $1"]
            } else {
                &[
                    "DELETE FROM journal WHERE match_id = $1",
                    "UPDATE matches SET deal = NULL, expiry_from = NULL WHERE id = $1",
                ]
            };
            for statement in statements {
                sqlx::query(*statement).bind(id).execute(&mut *db).await?;
            }
        }
        db.commit().await?;
        Ok(!due.is_empty())
    }

    /// Looks at some of the kept replays after the id `after`, and lets those expire whose records are all of the
    /// past. Gives the id to go on from, if there are more.
    pub(crate) async fn release_past_replays(&self, after: &str) -> Result<Option<String>> {
        let sql =
            "SELECT id FROM matches WHERE expiry_from IS NULL AND deal IS NOT NULL AND result IS NOT NULL
                   AND id > $1 ORDER BY id LIMIT $2";
        let query = sqlx::query_scalar(sql).bind(after).bind(LOOK_AT_ONCE);
        let mut kept: Vec<String> = query.fetch_all(&self.readers).await?;
        for id in &kept {
            if !is_kept(&mut *self.readers.acquire().await?, id, Keeping::CurrentRecords).await? {
                boards::review_replay(&mut *self.writer.acquire().await?, id).await?;
            }
        }
        Ok(kept.pop())
    }
}
