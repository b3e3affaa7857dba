//! Matches: their deals and their results.

use heroboard_engine::Deal;
use heroboard_shared::api::MatchResult;
use heroboard_shared::{MatchId, PlayerId};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Db, Result, SavedSetup, Store, damaged, from_json, players, sought, to_json};
use crate::wall_clock::UnixMs;

/// A stored format: fields may be added, with defaults.
#[derive(Serialize, Deserialize)]
struct SavedDeal {
    setup: SavedSetup,
    seed: String,
    cards: Value,
}

/// A match that is about to start.
pub(crate) struct NewMatch {
    pub(super) id: MatchId,
    pub(super) deal: String,
    started_at: UnixMs,
}

impl NewMatch {
    pub(crate) fn new(id: MatchId, Deal { setup, seed, cards }: Deal, started_at: UnixMs) -> Self {
        let deal = to_json(&SavedDeal { setup: SavedSetup::of(&setup), seed: seed.to_string(), cards });
        Self { id, deal, started_at }
    }
}

/// The last match of a page of history.
pub(crate) struct HistoryCursor {
    finished_at: UnixMs,
    match_id: String,
}

impl HistoryCursor {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (finished_at, match_id) = text.split_once('.')?;
        let is_id = !match_id.is_empty() && match_id.bytes().all(|byte| byte.is_ascii_hexdigit());
        Some(Self { finished_at: finished_at.parse().ok().filter(|_| is_id)?, match_id: match_id.into() })
    }
}

impl std::fmt::Display for HistoryCursor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.finished_at, self.match_id)
    }
}

pub(super) async fn begin(db: &mut Db, new: &NewMatch) -> Result<()> {
    sqlx::query("INSERT INTO matches (id, deal, started_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING")
        .bind(new.id.as_str())
        .bind(&new.deal)
        .bind(new.started_at)
        .execute(db)
        .await?;
    Ok(())
}

/// Forgets an unfinished match. What it has in the journal's tail goes at the next fold.
pub(super) async fn discard(db: &mut Db, id: &MatchId) -> Result<()> {
    for statement in ["DELETE FROM journal WHERE match_id = $1", "DELETE FROM matches WHERE id = $1"] {
        sqlx::query(statement).bind(id.as_str()).execute(&mut *db).await?;
    }
    Ok(())
}

/// How the match was dealt, and when it started. None once its replay has expired.
pub(super) async fn deal(db: &mut Db, id: &MatchId) -> Result<Option<(Deal, UnixMs)>> {
    let query = sqlx::query_as("SELECT deal, started_at FROM matches WHERE id = $1 AND deal IS NOT NULL");
    let row: Option<(String, i64)> = query.bind(sought(id.as_str())).fetch_optional(db).await?;
    let Some((deal, started_at)) = row else { return Ok(None) };
    let SavedDeal { setup, seed, cards } = from_json(deal)?;
    Ok(Some((Deal { setup: setup.as_played()?, seed: seed.parse().map_err(damaged)?, cards }, started_at)))
}

/// The result with today's names, if the match is over.
pub(super) async fn result(db: &mut Db, id: &str) -> Result<Option<MatchResult>> {
    let query = sqlx::query_scalar("SELECT result FROM matches WHERE id = $1 AND result IS NOT NULL");
    let stored: Option<String> = query.bind(sought(id)).fetch_optional(&mut *db).await?;
    let Some(mut result) = stored.map(from_json::<MatchResult>).transpose()? else { return Ok(None) };
    for seat in 0..result.seats.len() {
        if let Some(account) = players::account(db, &result.seats[seat].player.id).await? {
            account.show_in(&mut result);
        }
    }
    Ok(Some(result))
}

impl Store {
    pub(crate) async fn result(&self, id: &MatchId) -> Result<Option<MatchResult>> {
        result(&mut *self.readers.acquire().await?, id.as_str()).await
    }

    /// A player's matches, newest first.
    pub(crate) async fn history(
        &self,
        player: &PlayerId,
        after: Option<HistoryCursor>,
        limit: usize,
    ) -> Result<(Vec<MatchResult>, Option<HistoryCursor>)> {
        let after = after.unwrap_or(HistoryCursor { finished_at: i64::MAX, match_id: String::new() });
        let mut db = self.read().await?;
        let mut rows: Vec<(i64, String)> = sqlx::query_as(
            "SELECT finished_at, match_id FROM history WHERE player_id = $1 AND (finished_at, match_id) < ($2, $3)
             ORDER BY finished_at DESC, match_id DESC LIMIT $4",
        )
        .bind(player.as_str())
        .bind(after.finished_at)
        .bind(after.match_id)
        .bind(limit as i64 + 1)
        .fetch_all(&mut *db)
        .await?;
        let has_more = rows.len() > limit;
        rows.truncate(limit);
        let mut results = Vec::new();
        for (_, id) in &rows {
            results.extend(result(&mut db, id).await?);
        }
        let last = rows.pop().filter(|_| has_more);
        Ok((results, last.map(|(finished_at, match_id)| HistoryCursor { finished_at, match_id })))
    }
}
