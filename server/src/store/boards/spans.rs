//! Ranks without counting every better record.
//!
//! Three tiers of spans each cut a ranking's keys into counted ranges. A span runs from its first key to the
//! next span's, and starts where a span of the tier below does. A rank adds up a few dozen spans of each tier.

use super::key::SortKey;
use crate::store::{Db, Result};

/// A span of tier 0, 1 or 2 is split when it holds more records than this.
pub(super) const SPLIT_ABOVE: [i64; 3] = if cfg!(test) { [4, 16, 64] } else { [64, 2_880, 129_600] };

/// The first key of the span of `$tier` that holds key `$2` of ranking `$1`.
macro_rules! span_of {
    ($tier:literal) => {
        concat!(
            "(SELECT first_key FROM spans WHERE ranking = $1 AND tier = ",
            $tier,
            " AND first_key <= $2 ORDER BY first_key DESC LIMIT 1)"
        )
    };
}

pub(super) async fn create(db: &mut Db, ranking: i64) -> Result<()> {
    let sql = "INSERT INTO spans (ranking, tier, first_key, size) VALUES ($1, 0, $2, 0), ($1, 1, $2, 0), ($1, 2, $2, 0)";
    sqlx::query(sql).bind(ranking).bind(SortKey::FIRST.as_bytes()).execute(db).await?;
    Ok(())
}

/// One more than the number of records before `key`.
pub(super) async fn rank(db: &mut Db, ranking: i64, key: SortKey) -> Result<u64> {
    let sql = concat!(
        "SELECT CAST(1",
        " + (SELECT COALESCE(SUM(size), 0) FROM spans WHERE ranking = $1 AND tier = 2 AND first_key < ",
        span_of!(2),
        ") + (SELECT COALESCE(SUM(size), 0) FROM spans WHERE ranking = $1 AND tier = 1 AND first_key >= ",
        span_of!(2),
        " AND first_key < ",
        span_of!(1),
        ") + (SELECT COALESCE(SUM(size), 0) FROM spans WHERE ranking = $1 AND tier = 0 AND first_key >= ",
        span_of!(1),
        " AND first_key < ",
        span_of!(0),
        ") + (SELECT COUNT(*) FROM records WHERE ranking = $1 AND listed = 1 AND sort_key >= ",
        span_of!(0),
        " AND sort_key < $2) AS BIGINT)"
    );
    let rank: i64 = sqlx::query_scalar(sql).bind(ranking).bind(key.as_bytes()).fetch_one(db).await?;
    Ok(rank.unsigned_abs())
}

pub(super) async fn total(db: &mut Db, ranking: i64) -> Result<u64> {
    let sql = "SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM spans WHERE ranking = $1 AND tier = 2";
    Ok(sqlx::query_scalar::<_, i64>(sql).bind(ranking).fetch_one(db).await?.unsigned_abs())
}

/// Counts a record that has just been listed.
pub(super) async fn count_in(db: &mut Db, ranking: i64, key: SortKey) -> Result<()> {
    for (tier, limit) in (0..).zip(SPLIT_ABOVE) {
        let span = resize(db, ranking, tier, key, 1).await?;
        if span.size > limit {
            span.split(db).await?;
        }
    }
    Ok(())
}

/// Stops counting a record that is no longer listed. From the top, so that an empty span frees the one below.
pub(super) async fn count_out(db: &mut Db, ranking: i64, key: SortKey) -> Result<()> {
    for tier in [2, 1, 0] {
        let span = resize(db, ranking, tier, key, -1).await?;
        if span.size == 0 && span.first_key != SortKey::FIRST {
            let sql = "DELETE FROM spans WHERE ranking = $1 AND tier = $2 AND first_key = $3 AND NOT EXISTS
                       (SELECT 1 FROM spans WHERE ranking = $1 AND tier = $2 + 1 AND first_key = $3)";
            sqlx::query(sql)
                .bind(ranking)
                .bind(tier)
                .bind(span.first_key.as_bytes())
                .execute(&mut *db)
                .await?;
        }
    }
    Ok(())
}

struct Span {
    ranking: i64,
    tier: i64,
    first_key: SortKey,
    size: i64,
}

async fn resize(db: &mut Db, ranking: i64, tier: i64, key: SortKey, by: i64) -> Result<Span> {
    let sql = concat!(
        "UPDATE spans SET size = size + $4 WHERE ranking = $1 AND tier = $3 AND first_key = ",
        span_of!("$3"),
        " RETURNING first_key, size"
    );
    let query = sqlx::query_as(sql).bind(ranking).bind(key.as_bytes()).bind(tier).bind(by);
    let (first_key, size): (Vec<u8>, i64) = query.fetch_one(db).await?;
    Ok(Span { ranking, tier, first_key: SortKey::stored(&first_key)?, size })
}

impl Span {
    /// Cuts it at the first record, or span of the tier below, that starts in its second half.
    async fn split(&self, db: &mut Db) -> Result<()> {
        let sql = if self.tier == 0 {
            "SELECT sort_key, CAST($3 AS BIGINT) FROM records WHERE ranking = $1 AND listed = 1 AND sort_key >= $2
             ORDER BY sort_key LIMIT 1 OFFSET $3"
        } else {
            "SELECT first_key, CAST(before AS BIGINT) FROM
               (SELECT first_key, SUM(size) OVER (ORDER BY first_key) - size AS before
                FROM spans WHERE ranking = $1 AND tier = $4 AND first_key >= $2) AS parts
             WHERE before >= $3 ORDER BY first_key LIMIT 1"
        };
        let query =
            sqlx::query_as(sql).bind(self.ranking).bind(self.first_key.as_bytes()).bind(self.size / 2);
        let query = if self.tier == 0 { query } else { query.bind(self.tier - 1) };
        let (cut, before): (Vec<u8>, i64) = query.fetch_one(&mut *db).await?;
        for (first_key, size) in [(self.first_key.as_bytes(), before), (cut.as_slice(), self.size - before)] {
            let sql = "INSERT INTO spans (ranking, tier, first_key, size) VALUES ($1, $2, $3, $4)
                       ON CONFLICT (ranking, tier, first_key) DO UPDATE SET size = $4";
            sqlx::query(sql)
                .bind(self.ranking)
                .bind(self.tier)
                .bind(first_key)
                .bind(size)
                .execute(&mut *db)
                .await?;
        }
        Ok(())
    }
}
