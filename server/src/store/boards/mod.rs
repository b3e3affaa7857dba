//! The hero board: one best record for each ranking and holder, in the order of one sortable key.

mod key;
mod pages;
mod period;
mod probe;
mod spans;
#[cfg(test)]
mod tests;

use heroboard_engine::Setup;
use heroboard_shared::api::{Mode, Order, Player, Standing, Unit};
use heroboard_shared::{MatchId, PlayerId, construct};
use key::SortKey;
pub(crate) use pages::{Anchor, Cursor};
pub(crate) use period::Period;
pub use probe::BoardProbe;

use super::{Db, Result, Store, locks};
use crate::wall_clock::UnixMs;

/// Ratings carry over from one rules version to the next, so they are filed under none.
const RATINGS_VERSION: i64 = 0;

/// One list of records.
#[derive(Debug, Clone)]
pub(crate) struct Ranking {
    board: String,
    rules_version: i64,
    pub(crate) period: Period,
    bots: bool,
    pub(crate) unit: Unit,
}

impl Ranking {
    pub(crate) fn new(setup: &Setup, period: Period, bots: bool) -> Self {
        let (rules_version, unit) = match setup.mode() {
            Mode::Versus => (RATINGS_VERSION, Unit::Rating),
            _ => (setup.rules_version().into(), setup.info().unit),
        };
        Self { board: setup.to_string(), rules_version, period, bots, unit }
    }

    pub(crate) fn order(&self) -> Order {
        if matches!(self.unit, Unit::Ms | Unit::Moves) { Order::Asc } else { Order::Desc }
    }

    /// None until it has had a record.
    async fn id(&self, db: &mut Db) -> Result<Option<i64>> {
        let sql =
            "SELECT id FROM rankings WHERE board = $1 AND rules_version = $2 AND period = $3 AND bots = $4";
        Ok(self.query::<(i64,)>(sql).fetch_optional(db).await?.map(|(id,)| id))
    }

    /// Makes or locks the ranking's row, and gives its id and the next arrival number.
    async fn arrive(&self, db: &mut Db) -> Result<(i64, i64)> {
        let sql = "INSERT INTO rankings (board, rules_version, period, bots, arrivals) VALUES ($1, $2, $3, $4, 1)
                   ON CONFLICT (board, rules_version, period, bots) DO UPDATE SET arrivals = rankings.arrivals + 1
                   RETURNING id, arrivals";
        let (id, arrival) = self.query(sql).fetch_one(&mut *db).await?;
        if arrival == 1 {
            spans::create(db, id).await?;
        }
        Ok((id, arrival))
    }

    /// The columns that name it, in the order in which rankings are locked.
    pub(super) fn key(&self) -> (String, i64, String, i64) {
        (self.board.clone(), self.rules_version, self.period.to_string(), self.bots.into())
    }

    fn query<'a, Row>(
        &'a self,
        sql: &'static str,
    ) -> sqlx::query::QueryAs<'a, sqlx::Any, Row, sqlx::any::AnyArguments>
    where
        Row: for<'r> sqlx::FromRow<'r, sqlx::any::AnyRow>,
    {
        let (board, rules_version, period, bots) = self.key();
        sqlx::query_as(sql).bind(board).bind(rules_version).bind(period).bind(bots)
    }
}

/// A score on its way to a board.
pub(super) struct Entry<'a> {
    /// A player, or a pair.
    pub(super) holders: &'a [Player],
    pub(super) score: i64,
    pub(super) subscore: i64,
    pub(super) achieved_at: UnixMs,
    pub(super) match_id: &'a MatchId,
}

impl Entry<'_> {
    /// A pair is the same pair in either seat.
    fn holder_ids(&self) -> (&str, &str) {
        let ids = || self.holders.iter().map(|player| player.id.as_str());
        (ids().min().unwrap_or_default(), ids().max().filter(|_| self.holders.len() > 1).unwrap_or_default())
    }
}

/// Keeps the entry if it beats its holder's record.
pub(super) async fn keep_if_best(db: &mut Db, ranking: &Ranking, entry: &Entry<'_>) -> Result<Standing> {
    offer(db, ranking, entry, false).await?.standing(db, ranking).await
}

/// Keeps every entry even if it is worse, as ratings are. They are ranked once all are in, since each moves the others.
pub(super) async fn replace(db: &mut Db, ranking: &Ranking, entries: &[Entry<'_>]) -> Result<Vec<Standing>> {
    let mut offers = Vec::new();
    for entry in entries {
        offers.push(offer(db, ranking, entry, true).await?);
    }
    let mut standings = Vec::new();
    for offer in offers {
        standings.push(offer.standing(db, ranking).await?);
    }
    Ok(standings)
}

/// What has come of an entry.
struct Offer {
    ranking_id: i64,
    /// Of the holder's record, old or new.
    key: SortKey,
    is_better: bool,
}

impl Offer {
    async fn standing(self, db: &mut Db, ranking: &Ranking) -> Result<Standing> {
        Ok(construct!(Standing {
            board: ranking.board.clone(),
            period: ranking.period.kind().into(),
            rank: spans::rank(db, self.ranking_id, self.key).await?,
            personal_best: self.is_better,
        }))
    }
}

async fn offer(db: &mut Db, ranking: &Ranking, entry: &Entry<'_>, keep_worse: bool) -> Result<Offer> {
    let (id, arrival) = ranking.arrive(db).await?;
    let key = SortKey::new(ranking.order(), entry.score, entry.subscore, arrival);
    let (player_a, player_b) = entry.holder_ids();
    let query = sqlx::query_as(row_query!("player_a = $1 AND ranking = $2 AND player_b = $3"));
    let old = query
        .bind(player_a)
        .bind(id)
        .bind(player_b)
        .fetch_optional(&mut *db)
        .await?
        .map(StoredRecord::new)
        .transpose()?;

    let is_better = old.as_ref().is_none_or(|old| key < old.key);
    let key = match old {
        Some(old) if !is_better && !keep_worse => old.key,
        old => {
            if let Some(old) = old {
                old.remove(db).await?;
            }
            insert(db, id, key, entry).await?;
            key
        }
    };
    Ok(Offer { ranking_id: id, key, is_better })
}

async fn insert(db: &mut Db, ranking: i64, key: SortKey, entry: &Entry<'_>) -> Result<()> {
    let (player_a, player_b) = entry.holder_ids();
    sqlx::query(
        "INSERT INTO records (ranking, player_a, player_b, sort_key, score, subscore, achieved_at, match_id, listed)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 1)",
    )
    .bind(ranking)
    .bind(player_a)
    .bind(player_b)
    .bind(key.as_bytes())
    .bind(entry.score)
    .bind(entry.subscore)
    .bind(entry.achieved_at)
    .bind(entry.match_id.as_str())
    .execute(&mut *db)
    .await?;
    spans::count_in(db, ranking, key).await
}

/// Selects what [`StoredRecord::new`] takes.
macro_rules! row_query {
    ($condition:literal) => {
        concat!(
            "SELECT ranking, player_a, player_b, sort_key, match_id, listed FROM records WHERE ",
            $condition
        )
    };
}
use row_query;

/// A record that is about to be changed.
struct StoredRecord {
    ranking: i64,
    player_a: String,
    player_b: String,
    key: SortKey,
    match_id: String,
    listed: bool,
}

impl StoredRecord {
    fn new(row: (i64, String, String, Vec<u8>, String, i64)) -> Result<Self> {
        let (ranking, player_a, player_b, key, match_id, listed) = row;
        Ok(Self { ranking, player_a, player_b, key: SortKey::stored(&key)?, match_id, listed: listed != 0 })
    }

    /// Locks their rankings, and then reads them again, since another node may have changed them meanwhile.
    async fn all(db: &mut Db, sql: &'static str, id: &str) -> Result<Vec<Self>> {
        let rankings = Self::read(db, sql, id).await?.iter().map(|row| row.ranking).collect();
        locks::rankings_by_id(db, rankings).await?;
        Self::read(db, sql, id).await
    }

    async fn read(db: &mut Db, sql: &'static str, id: &str) -> Result<Vec<Self>> {
        sqlx::query_as(sql).bind(id).fetch_all(db).await?.into_iter().map(Self::new).collect()
    }

    async fn of_player(db: &mut Db, id: &PlayerId) -> Result<Vec<Self>> {
        Self::all(db, row_query!("player_a = $1 OR (player_b = $1 AND player_b <> '')"), id.as_str()).await
    }

    async fn run(&self, db: &mut Db, sql: &'static str) -> Result<()> {
        sqlx::query(sql).bind(&self.player_a).bind(self.ranking).bind(&self.player_b).execute(db).await?;
        Ok(())
    }

    async fn remove(&self, db: &mut Db) -> Result<()> {
        self.run(db, "DELETE FROM records WHERE player_a = $1 AND ranking = $2 AND player_b = $3").await?;
        if self.listed {
            spans::count_out(db, self.ranking, self.key).await?;
        }
        review_replay(db, &self.match_id).await
    }
}

/// A record of this match has gone, so its replay may be due to expire.
pub(super) async fn review_replay(db: &mut Db, id: &str) -> Result<()> {
    // It writes even what is set already, because the row's lock keeps another node from expiring it meanwhile.
    let query =
        sqlx::query("UPDATE matches SET expiry_from = COALESCE(expiry_from, started_at) WHERE id = $1");
    query.bind(id).execute(db).await?;
    Ok(())
}

/// Hides the player's records that have a banned holder, and shows the rest.
pub(super) async fn relist_records_of(db: &mut Db, id: &PlayerId) -> Result<()> {
    for row in StoredRecord::of_player(db, id).await? {
        let query = sqlx::query_scalar("SELECT COUNT(*) FROM players WHERE id IN ($1, $2) AND banned = 1");
        let banned: i64 = query.bind(&row.player_a).bind(&row.player_b).fetch_one(&mut *db).await?;
        if row.listed == (banned == 0) {
            continue;
        }
        row.run(
            db,
            "UPDATE records SET listed = 1 - listed WHERE player_a = $1 AND ranking = $2 AND player_b = $3",
        )
        .await?;
        if row.listed {
            spans::count_out(db, row.ranking, row.key).await?;
        } else {
            spans::count_in(db, row.ranking, row.key).await?;
        }
    }
    Ok(())
}

pub(super) async fn remove_records_of(db: &mut Db, id: &PlayerId) -> Result<()> {
    for row in StoredRecord::of_player(db, id).await? {
        row.remove(db).await?;
    }
    Ok(())
}

impl Store {
    /// Takes a match's score off the board in every period, and says how many records that was. Ratings stay.
    pub(crate) async fn remove_records(&self, id: &MatchId) -> Result<usize> {
        let sql = row_query!("match_id = $1 AND (SELECT rules_version FROM rankings WHERE id = ranking) > 0");
        let mut db = self.write().await?;
        let rows = StoredRecord::all(&mut db, sql, id.as_str()).await?;
        for row in &rows {
            row.remove(&mut db).await?;
        }
        db.commit().await?;
        Ok(rows.len())
    }
}
