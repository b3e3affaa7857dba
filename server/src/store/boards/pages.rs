//! Reading a ranking: a page of it, and a player's places.

use std::fmt;

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use heroboard_shared::api::{Best, Holder, Record, Records, Unit};
use heroboard_shared::{PlayerId, construct};
use sqlx::Row as _;
use sqlx::any::AnyRow;

use super::key::SortKey;
use super::ranking::Ranking;
use super::spans;
use crate::store::{Db, Result, Store, apps, from_json, ratings, sought};
use crate::wall_clock;

/// A profile lists at most this many bests. A player has one for each partner on a co-op board.
const MAX_PROFILE_ROWS: i64 = 2_000;

/// Where a page lies.
#[derive(Debug, Clone)]
pub(crate) enum Anchor {
    Top,
    Cursor(Cursor),
    Around(PlayerId),
}

/// The records just after a key, or just before it. It stays good while ranks shift.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(super) backward: bool,
    pub(super) key: SortKey,
}

impl Cursor {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        match BASE64_URL_SAFE_NO_PAD.decode(text).ok()?.split_first()? {
            (&way @ (0 | 1), key) => Some(Self { backward: way == 1, key: SortKey::from_bytes(key)? }),
            _ => None,
        }
    }

    pub(super) fn before(key: SortKey) -> String {
        Self { backward: true, key }.to_string()
    }

    pub(super) fn after(key: SortKey) -> String {
        Self { backward: false, key }.to_string()
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &BASE64_URL_SAFE_NO_PAD.encode([&[u8::from(self.backward)], self.key.as_bytes()].concat()),
        )
    }
}

macro_rules! page_query {
    ($rest:literal, $limit:literal) => {
        concat!(
            "SELECT sort_key, score, subscore, achieved_at, match_id, metadata, player_b,
               COALESCE(CASE WHEN match_id = '' THEN (SELECT own_id FROM app_players WHERE id = player_a) END, player_a)
                 AS shown_a,
               COALESCE((SELECT name FROM players WHERE id = player_a), (SELECT name FROM app_players WHERE id = player_a))
                 AS name_a,
               (SELECT name FROM players WHERE id = player_b) AS name_b
             FROM records WHERE ranking = $1 AND listed = 1 AND ",
            $rest,
            // SQLite plans for the value of a bare parameter here, and so would compile the query anew each time.
            " LIMIT ",
            $limit,
            " + 0"
        )
    };
}

const AFTER: &str = page_query!("sort_key > $2 ORDER BY sort_key", "$3");
pub(super) const FROM: &str = page_query!("sort_key >= $2 ORDER BY sort_key", "$3");
const BEFORE: &str = page_query!("sort_key < $2 ORDER BY sort_key DESC", "$3");
const AROUND: &str = concat!(
    "SELECT * FROM (",
    page_query!("sort_key < $2 ORDER BY sort_key DESC", "$3"),
    ") AS above UNION ALL SELECT * FROM (",
    page_query!("sort_key >= $2 ORDER BY sort_key", "$4"),
    ") AS below"
);

/// Best first, whichever way the query ran. Ranks are left for the caller.
pub(super) async fn rows(
    db: &mut Db,
    sql: &'static str,
    id: i64,
    key: SortKey,
    limits: &[u64],
) -> Result<Vec<(SortKey, Record)>> {
    let query = sqlx::query(sql).bind(id).bind(key.as_bytes());
    let rows = limits.iter().fold(query, |query, limit| query.bind(*limit as i64)).fetch_all(db).await?;
    let mut rows = rows.iter().map(record).collect::<Result<Vec<_>>>()?;
    rows.sort_by_key(|(key, _)| *key);
    Ok(rows)
}

fn record(row: &AnyRow) -> Result<(SortKey, Record)> {
    let mut players = Vec::new();
    for (id, name) in [("shown_a", "name_a"), ("player_b", "name_b")] {
        if let Some(name) = row.try_get(name)? {
            players.push(construct!(Holder { id: row.try_get::<String, _>(id)?.into(), name }));
        }
    }
    let record = construct!(Record {
        players,
        score: row.try_get("score")?,
        subscore: row.try_get("subscore")?,
        achieved_at: wall_clock::rfc3339(row.try_get("achieved_at")?),
        match_id: row.try_get::<String, _>("match_id")?.into(),
        metadata: row.try_get::<Option<&str>, _>("metadata")?.map(from_json).transpose()?,
        ..
    });
    Ok((SortKey::stored(row.try_get("sort_key")?)?, record))
}

/// Here and below, `+ 0` keeps the planner off the index that goes by rank, along which it would walk a whole board.
pub(super) const BEST_KEY: &str = "
    SELECT sort_key FROM records
    WHERE (player_a = $2 OR (player_b = $2 AND player_b <> '')) AND ranking + 0 = $1 AND listed + 0 = 1
    ORDER BY sort_key LIMIT 1";

pub(super) const BESTS: &str = "
    SELECT board, rules_version, ranking, sort_key, score, match_id FROM records JOIN rankings ON id = ranking + 0
    WHERE (player_a = $1 OR (player_b = $1 AND player_b <> '')) AND listed + 0 = 1 AND period = 'all'
    ORDER BY bots, sort_key LIMIT $2";

/// On a co-op board, that of their best pair. On an app's, `player` is the app's own id.
pub(super) async fn key_of(
    db: &mut Db,
    ranking: &Ranking,
    id: i64,
    player: &PlayerId,
) -> Result<Option<SortKey>> {
    let holder = match &ranking.app {
        Some((app, _)) => {
            apps::players::among(db, app, &[player.as_str()]).await?.into_values().next().map(|it| it.id)
        }
        None => Some(player.clone()),
    };
    let Some(holder) = holder else { return Ok(None) };
    let key: Option<Vec<u8>> =
        sqlx::query_scalar(BEST_KEY).bind(id).bind(sought(holder.as_str())).fetch_optional(db).await?;
    key.as_deref().map(SortKey::stored).transpose()
}

/// On a board of ratings: whether the player's is provisional, and their wins, losses and draws.
async fn form(db: &mut Db, ranking: &Ranking, player: &PlayerId) -> Result<(Option<bool>, [Option<u64>; 3])> {
    if ranking.unit != Unit::Rating {
        return Ok(Default::default());
    }
    let rating = ratings::read(db, player, &ranking.board).await?.at(wall_clock::now());
    let counts = [rating.tally.wins, rating.tally.losses, rating.tally.draws];
    Ok((Some(rating.is_provisional()), counts.map(|count| u64::try_from(count).ok())))
}

/// A page with no records.
pub(super) fn blank(ranking: &Ranking) -> Records {
    construct!(Records {
        board: ranking.board.clone(),
        unit: ranking.unit,
        period: ranking.period.to_string(),
        resets_at: ranking.period.end(),
        verified: ranking.app.is_none(),
        ..
    })
}

/// Adds to a record what its row does not have.
pub(super) async fn ranked(db: &mut Db, ranking: &Ranking, mut record: Record, rank: u64) -> Result<Record> {
    record.rank = rank;
    if let Some(holder) = record.players.first() {
        (record.provisional, [record.wins, record.losses, record.draws]) =
            form(db, ranking, &holder.id).await?;
    }
    Ok(record)
}

async fn page(db: &mut Db, ranking: &Ranking, anchor: &Anchor, limit: u64) -> Result<Option<Records>> {
    let mut page = blank(ranking);
    let Some((id, total)) = ranking.id_and_total(db).await? else {
        return Ok(Some(page).filter(|_| !matches!(anchor, Anchor::Around(_))));
    };
    page.total = total;

    let (first_rank, rows) = match anchor {
        Anchor::Top => (1, rows(db, FROM, id, SortKey::FIRST, &[limit]).await?),
        Anchor::Cursor(Cursor { backward, key }) => {
            let rows = rows(db, if *backward { BEFORE } else { AFTER }, id, *key, &[limit]).await?;
            (spans::rank(db, id, rows.first().map_or(*key, |(first, _)| *first)).await?, rows)
        }
        Anchor::Around(player) => {
            let Some(key) = key_of(db, ranking, id, player).await? else { return Ok(None) };
            let rank = spans::rank(db, id, key).await?;
            // Centred, but slid along to stay full at either end of the board.
            let first_rank =
                rank.saturating_sub(limit / 2).min((page.total + 1).saturating_sub(limit)).max(1);
            let above = rank - first_rank;
            (first_rank, rows(db, AROUND, id, key, &[above, limit - above]).await?)
        }
    };

    let has_more = first_rank + rows.len() as u64 <= page.total;
    page.prev_cursor = rows.first().filter(|_| first_rank > 1).map(|(key, _)| Cursor::before(*key));
    page.next_cursor = rows.last().filter(|_| has_more).map(|(key, _)| Cursor::after(*key));
    for ((_, record), rank) in rows.into_iter().zip(first_rank..) {
        page.records.push(ranked(db, ranking, record, rank).await?);
    }
    Ok(Some(page))
}

/// The first record, or a player's own.
pub(in crate::store) async fn one(db: &mut Db, ranking: &Ranking, anchor: &Anchor) -> Result<Option<Record>> {
    Ok(page(db, ranking, anchor, 1).await?.and_then(|mut page| page.records.pop()))
}

pub(in crate::store) async fn total(db: &mut Db, ranking: &Ranking) -> Result<u64> {
    Ok(ranking.id_and_total(db).await?.map_or(0, |(_, total)| total))
}

impl Store {
    /// None if the page is to be around a player who has no record.
    pub(crate) async fn page(
        &self,
        ranking: &Ranking,
        anchor: &Anchor,
        limit: u64,
    ) -> Result<Option<Records>> {
        page(&mut *self.read().await?, ranking, anchor, limit).await
    }

    /// The player's all-time place in each of `rankings` where they have one.
    pub(crate) async fn bests(&self, player: &PlayerId, rankings: &[Ranking]) -> Result<Vec<Best>> {
        let mut db = self.read().await?;
        let rows: Vec<(String, i64, i64, Vec<u8>, i64, String)> =
            sqlx::query_as(BESTS).bind(player.as_str()).bind(MAX_PROFILE_ROWS).fetch_all(&mut *db).await?;
        let mut bests = Vec::new();
        for ranking in rankings {
            let row = rows.iter().find(|row| row.0 == ranking.board && row.1 == ranking.rules_version);
            if let Some((board, _, id, key, score, match_id)) = row.cloned() {
                let rank = spans::rank(&mut db, id, SortKey::stored(&key)?).await?;
                let (provisional, [wins, losses, draws]) = form(&mut db, ranking, player).await?;
                let match_id = match_id.into();
                bests.push(construct!(Best {
                    board,
                    score,
                    rank,
                    match_id,
                    provisional,
                    wins,
                    losses,
                    draws
                }));
            }
        }
        Ok(bests)
    }
}
