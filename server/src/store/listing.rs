//! Lists of results, newest first: all of the arcade's, or one player's.

use std::fmt;

use heroboard_shared::api::{MatchResult, Matches, Mode};
use heroboard_shared::{PlayerId, construct};

use super::{Db, Result, Store, locks, matches};
use crate::wall_clock::{self, UnixMs};

/// It sorts after every time.
const END_OF_TIME: &str = "~";

/// The last match of a page.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MatchCursor {
    finished_at: UnixMs,
    match_id: String,
}

impl MatchCursor {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (finished_at, match_id) = text.split_once('.')?;
        let is_id = !match_id.is_empty() && match_id.bytes().all(|byte| byte.is_ascii_hexdigit());
        Some(Self { finished_at: finished_at.parse().ok().filter(|_| is_id)?, match_id: match_id.into() })
    }
}

impl fmt::Display for MatchCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.finished_at, self.match_id)
    }
}

/// Which results are wanted.
#[derive(Clone)]
pub(crate) struct MatchFilter {
    /// Games, each with a mode. None for all.
    pub(crate) kinds: Option<Vec<(&'static str, Mode)>>,
    pub(crate) since: Option<UnixMs>,
}

pub(crate) struct MatchPage {
    pub(crate) results: Vec<MatchResult>,
    pub(crate) next: Option<MatchCursor>,
}

impl From<MatchPage> for Matches {
    fn from(MatchPage { results, next }: MatchPage) -> Self {
        construct!(Matches { matches: results, next_cursor: next.map(|cursor| cursor.to_string()) })
    }
}

macro_rules! newest_query {
    ($kind:literal) => {
        concat!(
            "SELECT finished_at, id FROM results
             WHERE finished_at >= $1 AND finished_at <= $2 AND (finished_at < $2 OR id < $3) ",
            $kind,
            " ORDER BY finished_at DESC, id DESC LIMIT $4"
        )
    };
}

const OF_ALL: &str = newest_query!("");
const OF_KIND: &str = newest_query!("AND game = $5 AND mode = $6");

/// PostgreSQL keeps a plan that it made while there were few results, and then would sort all of them for each page.
async fn forbid_sorting(db: &mut Db) -> Result<()> {
    if locks::has_locks(db) {
        sqlx::raw_sql("SET LOCAL enable_sort = off").execute(db).await?;
    }
    Ok(())
}

/// The newest `limit` of `found`, in which any others show that there is a next page.
async fn page(db: &mut Db, mut found: Vec<MatchCursor>, limit: usize) -> Result<MatchPage> {
    found.sort_by(|one, other| other.cmp(one));
    let has_more = found.len() > limit;
    found.truncate(limit);
    let results = matches::results(db, &Vec::from_iter(found.iter().map(|it| it.match_id.as_str()))).await?;
    Ok(MatchPage { results, next: found.pop().filter(|_| has_more) })
}

impl Store {
    /// Each kind is a range of an index, so a rare one costs no more than a common one.
    pub(crate) async fn newest_results(
        &self,
        filter: &MatchFilter,
        after: Option<&MatchCursor>,
        limit: usize,
    ) -> Result<MatchPage> {
        let since = wall_clock::rfc3339(filter.since.unwrap_or_default());
        let (until, last_id) = after.map_or((END_OF_TIME.into(), ""), |after| {
            (wall_clock::rfc3339(after.finished_at), after.match_id.as_str())
        });
        let query = |sql| sqlx::query_as(sql).bind(&since).bind(&until).bind(last_id).bind(limit as i64 + 1);
        let queries = match &filter.kinds {
            None => vec![query(OF_ALL)],
            Some(kinds) => {
                kinds.iter().map(|(game, mode)| query(OF_KIND).bind(*game).bind(mode.as_str())).collect()
            }
        };
        let (mut db, mut found) = (self.read().await?, Vec::new());
        forbid_sorting(&mut db).await?;
        for query in queries {
            let rows: Vec<(String, String)> = query.fetch_all(&mut *db).await?;
            found.extend(rows.into_iter().filter_map(|(time, match_id)| {
                Some(MatchCursor { finished_at: wall_clock::parse(&time)?, match_id })
            }));
        }
        page(&mut db, found, limit).await
    }

    pub(crate) async fn history(
        &self,
        player: &PlayerId,
        after: Option<MatchCursor>,
        limit: usize,
    ) -> Result<MatchPage> {
        let after = after.unwrap_or(MatchCursor { finished_at: i64::MAX, match_id: String::new() });
        let sql = "SELECT finished_at, match_id FROM history WHERE player_id = $1 AND (finished_at, match_id) < ($2, $3)
                   ORDER BY finished_at DESC, match_id DESC LIMIT $4";
        let query = sqlx::query_as(sql).bind(player.as_str()).bind(after.finished_at).bind(after.match_id);
        let mut db = self.read().await?;
        let rows: Vec<(i64, String)> = query.bind(limit as i64 + 1).fetch_all(&mut *db).await?;
        let found = rows.into_iter().map(|(finished_at, match_id)| MatchCursor { finished_at, match_id });
        page(&mut db, found.collect(), limit).await
    }
}

#[cfg(test)]
mod tests {
    use heroboard_tests::TestDatabase;
    use sqlx::{AssertSqlSafe, Row as _};

    use super::*;
    use crate::store::tests::hasty_store;

    #[tokio::test]
    async fn a_page_is_read_along_an_index_and_needs_no_sort() {
        let database = TestDatabase::fresh();
        let store = hasty_store(&database).await;
        let db = &mut *store.read().await.unwrap();
        forbid_sorting(db).await.unwrap();
        let (explain, column) = if locks::has_locks(db) { ("EXPLAIN", 0) } else { ("EXPLAIN QUERY PLAN", 3) };
        for (sql, index, kind) in
            [(OF_ALL, "results_by_time", &[][..]), (OF_KIND, "results_by_kind", &["link", "solo"])]
        {
            let query = sqlx::query(AssertSqlSafe(format!("{explain} {sql}")))
                .bind("1")
                .bind("3")
                .bind("a")
                .bind(1_i64);
            let steps =
                kind.iter().fold(query, |query, word| query.bind(*word)).fetch_all(&mut *db).await.unwrap();
            let plan = String::from_iter(steps.iter().map(|step| step.get::<String, _>(column)));
            assert!(
                plan.contains(index) && !plan.contains("Sort") && !plan.contains("TEMP B-TREE"),
                "{plan}"
            );
        }
    }
}
