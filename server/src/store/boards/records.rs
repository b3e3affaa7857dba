//! Putting records on a ranking, and taking them off.

use heroboard_shared::api::Standing;
use heroboard_shared::{MatchId, PlayerId, construct};

use super::key::{self, SortKey};
use super::ranking::Ranking;
use super::spans::{self, Change};
use crate::store::{Db, Result, locks, matches};
use crate::wall_clock::UnixMs;

/// Who holds a record: a player, or a pair, which is the same pair in either seat.
#[derive(Debug, Clone)]
pub(in crate::store) struct Team {
    pub(super) a: String,
    /// Empty for a player alone.
    pub(super) b: String,
}

impl Team {
    pub(in crate::store) fn of<'a>(players: impl IntoIterator<Item = &'a PlayerId>) -> Self {
        let mut ids: Vec<String> = players.into_iter().map(ToString::to_string).collect();
        ids.sort();
        let mut ids = ids.into_iter();
        Self { a: ids.next().unwrap_or_default(), b: ids.next().unwrap_or_default() }
    }

    pub(in crate::store) fn players(&self) -> Vec<PlayerId> {
        [&self.a, &self.b].into_iter().filter(|id| !id.is_empty()).map(|id| id.clone().into()).collect()
    }
}

/// A score on its way to a board.
#[derive(Debug, Clone)]
pub(in crate::store) struct Entry {
    pub(in crate::store) team: Team,
    pub(in crate::store) score: i64,
    pub(in crate::store) subscore: i64,
    pub(in crate::store) achieved_at: UnixMs,
    pub(in crate::store) match_id: MatchId,
}

impl Entry {
    pub(super) fn key(&self, ranking: &Ranking, count: i64) -> SortKey {
        SortKey::new(ranking.order(), self.score, self.subscore, key::arrival(self.achieved_at, count))
    }
}

/// Keeps the entry if it beats its team's record.
pub(in crate::store) async fn keep_if_best(
    db: &mut Db,
    ranking: &Ranking,
    entry: &Entry,
) -> Result<Standing> {
    offer(db, ranking, entry, false).await?.standing(db, ranking).await
}

/// Keeps every entry even if it is worse, as ratings are. They are ranked once all are in, since each moves the others.
pub(in crate::store) async fn replace(
    db: &mut Db,
    ranking: &Ranking,
    entries: &[Entry],
) -> Result<Vec<Standing>> {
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

/// The rank that the entry would have, or None if its team has a record that is as good.
pub(in crate::store) async fn rank_if_kept(
    db: &mut Db,
    ranking: &Ranking,
    entry: &Entry,
) -> Result<Option<u64>> {
    let Some(id) = ranking.id(db).await? else { return Ok(Some(1)) };
    let key = entry.key(ranking, key::LAST_COUNT);
    if StoredRecord::of_team(db, id, &entry.team).await?.is_some_and(|old| old.key <= key) {
        return Ok(None);
    }
    spans::rank(db, id, key).await.map(Some)
}

/// The match that the team's record comes from, if they have one.
pub(in crate::store) async fn match_behind(
    db: &mut Db,
    ranking: &Ranking,
    team: &Team,
) -> Result<Option<MatchId>> {
    let Some(id) = ranking.id(db).await? else { return Ok(None) };
    Ok(StoredRecord::of_team(db, id, team).await?.map(|record| record.match_id.into()))
}

pub(in crate::store) async fn remove(db: &mut Db, ranking: &Ranking, team: &Team) -> Result<()> {
    if let Some(id) = ranking.id(db).await?
        && let Some(record) = StoredRecord::of_team(db, id, team).await?
    {
        record.remove(db).await?;
    }
    Ok(())
}

/// What has come of an entry.
struct Offer {
    ranking_id: i64,
    /// Of the team's record, old or new.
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

async fn offer(db: &mut Db, ranking: &Ranking, entry: &Entry, keep_worse: bool) -> Result<Offer> {
    let (id, count) = ranking.arrive(db, 1).await?;
    let (key, old) = (entry.key(ranking, count), StoredRecord::of_team(db, id, &entry.team).await?);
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

/// 1 unless the player `$1` or `$3` is banned.
macro_rules! is_listed {
    () => {
        "CAST(CASE WHEN EXISTS (SELECT 1 FROM players WHERE id IN ($1, $3) AND banned = 1)
           OR EXISTS (SELECT 1 FROM app_players WHERE id = $1 AND banned = 1) THEN 0 ELSE 1 END AS BIGINT)"
    };
}

async fn insert(db: &mut Db, ranking: i64, key: SortKey, entry: &Entry) -> Result<()> {
    let sql = concat!(
        "INSERT INTO records (player_a, ranking, player_b, sort_key, score, subscore, achieved_at, match_id, listed)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, ",
        is_listed!(),
        ") RETURNING listed"
    );
    let query = sqlx::query_scalar(sql).bind(&entry.team.a).bind(ranking).bind(&entry.team.b);
    let query = query.bind(key.as_bytes()).bind(entry.score).bind(entry.subscore).bind(entry.achieved_at);
    let listed: Vec<i64> = query.bind(entry.match_id.as_str()).fetch_all(&mut *db).await?;
    if listed == [1] { spans::count(db, ranking, &[(key, Change::Listed)]).await } else { Ok(()) }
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

/// A record that is about to be changed.
struct StoredRecord {
    ranking: i64,
    team: Team,
    key: SortKey,
    match_id: String,
    listed: bool,
}

impl StoredRecord {
    fn new(row: (i64, String, String, Vec<u8>, String, i64)) -> Result<Self> {
        let (ranking, a, b, key, match_id, listed) = row;
        Ok(Self { ranking, team: Team { a, b }, key: SortKey::stored(&key)?, match_id, listed: listed != 0 })
    }

    async fn of_team(db: &mut Db, ranking: i64, team: &Team) -> Result<Option<Self>> {
        let query = sqlx::query_as(row_query!("player_a = $1 AND ranking = $2 AND player_b = $3"));
        query.bind(&team.a).bind(ranking).bind(&team.b).fetch_optional(db).await?.map(Self::new).transpose()
    }

    /// Their rankings must be locked.
    async fn of_player(db: &mut Db, id: &PlayerId) -> Result<Vec<Self>> {
        let query = sqlx::query_as(row_query!("player_a = $1 OR (player_b = $1 AND player_b <> '')"));
        query.bind(id.as_str()).fetch_all(db).await?.into_iter().map(Self::new).collect()
    }

    async fn run(&self, db: &mut Db, sql: &'static str) -> Result<Vec<i64>> {
        Ok(sqlx::query_scalar(sql)
            .bind(&self.team.a)
            .bind(self.ranking)
            .bind(&self.team.b)
            .fetch_all(db)
            .await?)
    }

    async fn remove(&self, db: &mut Db) -> Result<()> {
        self.run(db, "DELETE FROM records WHERE player_a = $1 AND ranking = $2 AND player_b = $3").await?;
        if self.listed {
            spans::count(db, self.ranking, &[(self.key, Change::Unlisted)]).await?;
        }
        matches::review_replay(db, &self.match_id).await
    }
}

/// Locks every ranking that the player has a record in, and `others` with them.
pub(in crate::store) async fn lock_those_of(db: &mut Db, id: &PlayerId, others: &[Ranking]) -> Result<()> {
    let mut ids: Vec<i64> = StoredRecord::of_player(db, id).await?.iter().map(|row| row.ranking).collect();
    for ranking in others {
        ids.extend(ranking.id(db).await?);
    }
    locks::rankings_by_id(db, ids).await
}

/// Hides the player's records that have a banned holder, and shows the rest. [`lock_those_of`] comes first.
pub(in crate::store) async fn relist_those_of(db: &mut Db, id: &PlayerId) -> Result<()> {
    let sql = concat!(
        "UPDATE records SET listed = 1 - listed WHERE player_a = $1 AND ranking = $2 AND player_b = $3 AND listed <> ",
        is_listed!(),
        " RETURNING listed"
    );
    for row in StoredRecord::of_player(db, id).await? {
        match row.run(db, sql).await?[..] {
            [] => {}
            [0] => spans::count(db, row.ranking, &[(row.key, Change::Unlisted)]).await?,
            _ => spans::count(db, row.ranking, &[(row.key, Change::Listed)]).await?,
        }
    }
    Ok(())
}

pub(in crate::store) async fn remove_those_of(db: &mut Db, id: &PlayerId) -> Result<()> {
    lock_those_of(db, id, &[]).await?;
    for row in StoredRecord::of_player(db, id).await? {
        row.remove(db).await?;
    }
    Ok(())
}

/// Takes a player who plays alone off a board, in every period. Says in how many they were.
pub(in crate::store) async fn remove_from_board(db: &mut Db, id: &PlayerId, board: &str) -> Result<u32> {
    let sql = row_query!("player_a = $1 AND (SELECT board FROM rankings WHERE id = ranking) = $2");
    let rows: Vec<_> = sqlx::query_as(sql).bind(id.as_str()).bind(board).fetch_all(&mut *db).await?;
    let periods = rows.len() as u32;
    for row in rows {
        StoredRecord::new(row)?.remove(db).await?;
    }
    Ok(periods)
}

/// Whether a player who plays alone is listed on a board, in any period.
pub(in crate::store) async fn is_on_board(db: &mut Db, id: &PlayerId, board: &str) -> Result<bool> {
    let sql = row_query!(
        "player_a = $1 AND listed + 0 = 1 AND (SELECT board FROM rankings WHERE id = ranking) = $2 LIMIT 1"
    );
    Ok(sqlx::query(sql).bind(id.as_str()).bind(board).fetch_optional(db).await?.is_some())
}
