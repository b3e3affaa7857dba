//! Ranks without counting every better record.
//!
//! Three tiers of spans each cut a ranking's keys into counted ranges. A span runs from its first key to the
//! next span's, and starts where a span of the tier below does. A rank adds up a few dozen spans of each tier.

use std::collections::BTreeMap;

use sqlx::Row as _;

use super::key::SortKey;
use crate::store::rows::{self, Statement};
use crate::store::{Db, Result};

/// A span of tier 0, 1 or 2 is split when it holds more records than this.
pub(super) const SPLIT_ABOVE: [i64; 3] = if cfg!(test) { [4, 16, 64] } else { [64, 2_880, 129_600] };

/// The first key of the span of `$tier` that holds the key `at_key` of the ranking `of_ranking`.
macro_rules! span_of {
    ($tier:literal) => {
        concat!(
            "(SELECT first_key FROM spans WHERE ranking = of_ranking AND tier = ",
            $tier,
            " AND first_key <= at_key ORDER BY first_key DESC LIMIT 1)"
        )
    };
}

pub(super) async fn create(db: &mut Db, ranking: i64) -> Result<()> {
    let sql = "INSERT INTO spans (ranking, tier, first_key, size) VALUES ($1, 0, $2, 0), ($1, 1, $2, 0), ($1, 2, $2, 0)";
    sqlx::query(sql).bind(ranking).bind(SortKey::FIRST.as_bytes()).execute(db).await?;
    Ok(())
}

/// For each key, one more than the number of records before it.
pub(super) async fn ranks(db: &mut Db, ranking: i64, keys: &[SortKey]) -> Result<BTreeMap<SortKey, u64>> {
    let sql = concat!(
        "SELECT at_key, CAST(1",
        " + (SELECT COALESCE(SUM(size), 0) FROM spans WHERE ranking = of_ranking AND tier = 2 AND first_key < ",
        span_of!(2),
        ") + (SELECT COALESCE(SUM(size), 0) FROM spans WHERE ranking = of_ranking AND tier = 1 AND first_key >= ",
        span_of!(2),
        " AND first_key < ",
        span_of!(1),
        ") + (SELECT COALESCE(SUM(size), 0) FROM spans WHERE ranking = of_ranking AND tier = 0 AND first_key >= ",
        span_of!(1),
        " AND first_key < ",
        span_of!(0),
        ") + (SELECT COUNT(*) FROM records WHERE ranking = of_ranking AND listed = 1 AND sort_key >= ",
        span_of!(0),
        " AND sort_key < at_key) AS BIGINT) FROM given"
    );
    let bind = |row: Statement, key: &SortKey| row.bind(ranking).bind(key.as_bytes());
    let rows = rows::over(db, &["of_ranking", "at_key"], sql, keys, bind).await?;
    rows.iter()
        .map(|row| Ok((SortKey::stored(row.try_get(0)?)?, row.try_get::<i64, _>(1)?.unsigned_abs())))
        .collect()
}

pub(super) async fn rank(db: &mut Db, ranking: i64, key: SortKey) -> Result<u64> {
    Ok(ranks(db, ranking, &[key]).await?[&key])
}

/// What has happened to the record with a key.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Listed = 1,
    Unlisted = -1,
}

/// Counts changes that have all been made to the records already.
pub(super) async fn count(db: &mut Db, ranking: i64, changes: &[(SortKey, Change)]) -> Result<()> {
    // An upsert, and not an update with a join, for which PostgreSQL might read all of a ranking's spans.
    let sql = concat!(
        "INSERT INTO spans (ranking, tier, first_key, size) SELECT of_ranking, of_tier, ",
        span_of!("of_tier"),
        " AS span, SUM(change)
         FROM given CROSS JOIN (SELECT 0 AS of_tier UNION ALL SELECT 1 UNION ALL SELECT 2) AS tiers
         WHERE true GROUP BY of_ranking, of_tier, span
         ON CONFLICT (ranking, tier, first_key) DO UPDATE SET size = spans.size + excluded.size
         RETURNING tier, first_key, size"
    );
    let bind = |row: Statement, (key, change): &(SortKey, Change)| {
        row.bind(ranking).bind(key.as_bytes()).bind(*change as i64)
    };
    let mut touched = BTreeMap::new();
    for row in rows::over(db, &["of_ranking", "at_key", "change"], sql, changes, bind).await? {
        let (tier, first_key) = (row.try_get(0)?, SortKey::stored(row.try_get(1)?)?);
        touched.insert((tier, first_key), Span { ranking, tier, first_key, size: row.try_get(2)? });
    }
    // From the top, so that an empty span frees the one below.
    for span in touched.values().rev().filter(|span| span.size == 0 && span.first_key != SortKey::FIRST) {
        span.remove(db).await?;
    }
    // From the bottom, so that there are places to cut at.
    let mut unchecked: Vec<Span> = touched.into_values().rev().collect();
    while let Some(span) = unchecked.pop() {
        if span.size > SPLIT_ABOVE[span.tier as usize] {
            unchecked.extend(span.split(db).await?);
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Span {
    ranking: i64,
    tier: i64,
    first_key: SortKey,
    size: i64,
}

impl Span {
    /// Cuts it at the first record, or span of the tier below, that starts in its second half.
    async fn split(&self, db: &mut Db) -> Result<[Self; 2]> {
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
        let halves = [
            Self { size: before, ..*self },
            Self { first_key: SortKey::stored(&cut)?, size: self.size - before, ..*self },
        ];
        for half in &halves {
            let sql = "INSERT INTO spans (ranking, tier, first_key, size) VALUES ($1, $2, $3, $4)
                       ON CONFLICT (ranking, tier, first_key) DO UPDATE SET size = $4";
            half.statement(sql).bind(half.size).execute(&mut *db).await?;
        }
        Ok(halves)
    }

    /// It stays while a span of the tier above starts with it.
    async fn remove(&self, db: &mut Db) -> Result<()> {
        let sql = "DELETE FROM spans WHERE ranking = $1 AND tier = $2 AND first_key = $3 AND NOT EXISTS
                   (SELECT 1 FROM spans WHERE ranking = $1 AND tier = $2 + 1 AND first_key = $3)";
        self.statement(sql).execute(db).await?;
        Ok(())
    }

    fn statement(&self, sql: &'static str) -> Statement {
        sqlx::query(sql).bind(self.ranking).bind(self.tier).bind(self.first_key.as_bytes())
    }
}
