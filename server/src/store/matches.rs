//! Matches: their deals and their results.

use std::collections::BTreeMap;

use heroboard_engine::Deal;
use heroboard_shared::api::MatchResult;
use heroboard_shared::{MatchId, PlayerId};
use sqlx::Row as _;
use tokio::time::Instant;

use super::formats::{StoredDeal, StoredSpec};
use super::{
    Db, Result, Store, damaged, dodges, from_json, placings, players, rows, sought, tickets, to_json,
};
use crate::policy::MatchSpec;
use crate::room::Beginning;
use crate::wall_clock::{self, UnixMs};

/// A match that is about to start.
pub(super) struct NewMatch {
    id: MatchId,
    spec: String,
    pub(super) deal: String,
    started_at: UnixMs,
    pub(super) players: Vec<PlayerId>,
    is_from_queue: bool,
    dealt_at: Instant,
}

impl NewMatch {
    pub(super) fn new(Beginning { id, spec, deal, starts_in, players, .. }: Beginning) -> Self {
        let is_from_queue = spec.terms.is_appointment();
        let (spec, deal) = (to_json(&StoredSpec::of(spec)), to_json(&StoredDeal::of(deal)));
        let started_at = wall_clock::now() + wall_clock::millis(starts_in);
        Self { id, spec, deal, started_at, players, is_from_queue, dealt_at: Instant::now() }
    }
}

/// How a match was dealt.
pub(super) struct Dealing {
    pub(super) deal: Deal,
    /// The first release stored none.
    pub(super) spec: Option<MatchSpec>,
    pub(super) started_at: UnixMs,
}

pub(super) async fn begin(db: &mut Db, new: &NewMatch) -> Result<()> {
    sqlx::query(
        "INSERT INTO matches (id, spec, deal, started_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
    )
    .bind(new.id.as_str())
    .bind(&new.spec)
    .bind(&new.deal)
    .bind(new.started_at)
    .execute(&mut *db)
    .await?;
    for player in &new.players {
        tickets::remove_older(db, player, new.dealt_at.elapsed()).await?;
        if new.is_from_queue {
            dodges::forget(db, player).await?;
            players::preferences::end_standby(db, player).await?;
        }
    }
    Ok(())
}

/// Forgets an unfinished match. What it has in the journal's tail goes at the next fold.
pub(super) async fn discard(db: &mut Db, id: &MatchId) -> Result<()> {
    for statement in ["DELETE FROM journal WHERE match_id = $1", "DELETE FROM matches WHERE id = $1"] {
        sqlx::query(statement).bind(id.as_str()).execute(&mut *db).await?;
    }
    Ok(())
}

/// None once the match's replay has expired.
pub(super) async fn dealing(db: &mut Db, id: &MatchId) -> Result<Option<Dealing>> {
    let query =
        sqlx::query_as("SELECT deal, spec, started_at FROM matches WHERE id = $1 AND deal IS NOT NULL");
    let row: Option<(String, Option<String>, i64)> =
        query.bind(sought(id.as_str())).fetch_optional(db).await?;
    let Some((deal, spec, started_at)) = row else { return Ok(None) };
    let deal = from_json::<StoredDeal>(deal)?.into_deal()?;
    let spec = spec.map(from_json::<StoredSpec>).transpose()?.map(|spec| spec.with_setup(deal.setup.clone()));
    Ok(Some(Dealing { deal, spec, started_at }))
}

/// Something that kept this match's replay has gone, so it may be due to expire.
pub(super) async fn review_replay(db: &mut Db, id: &str) -> Result<()> {
    // It writes even what is set already, because the row's lock keeps another node from expiring it meanwhile.
    let query =
        sqlx::query("UPDATE matches SET expiry_from = COALESCE(expiry_from, started_at) WHERE id = $1");
    query.bind(id).execute(db).await?;
    Ok(())
}

pub(super) async fn has_replay(db: &mut Db, id: &MatchId) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM matches WHERE id = $1 AND deal IS NOT NULL");
    Ok(query.bind(id.as_str()).fetch_optional(db).await?.is_some())
}

/// Those of the matches that are over, in the same order, and with no names.
async fn stored_results(db: &mut Db, ids: &[&str]) -> Result<Vec<MatchResult>> {
    let sql = "SELECT id, result FROM given CROSS JOIN matches WHERE id = sought AND result IS NOT NULL";
    let mut results = BTreeMap::<String, _>::new();
    for row in rows::over(db, &["sought"], sql, ids, |row, id| row.bind(sought(id))).await? {
        let mut result = from_json(row.try_get::<&str, _>("result")?)?;
        placings::fill_in(&mut result);
        results.insert(row.try_get("id")?, result);
    }
    Ok(ids.iter().filter_map(|id| results.remove(*id)).collect())
}

/// A finished match's result as it is stored, with no names, to be changed and given to [`amend`].
pub(super) async fn nameless_result(db: &mut Db, id: &MatchId) -> Result<MatchResult> {
    stored_results(db, &[id.as_str()])
        .await?
        .pop()
        .ok_or_else(|| damaged(format!("match {id} has no result")))
}

pub(super) async fn amend(db: &mut Db, result: &MatchResult) -> Result<()> {
    let query = sqlx::query("UPDATE matches SET result = $2 WHERE id = $1");
    query.bind(result.match_id.as_str()).bind(to_json(result)).execute(&mut *db).await?;
    review_replay(db, result.match_id.as_str()).await
}

/// The result with today's names, if the match is over.
pub(super) async fn result(db: &mut Db, id: &str) -> Result<Option<MatchResult>> {
    Ok(results(db, &[id]).await?.pop())
}

/// The same for many matches, in the same order.
pub(super) async fn results(db: &mut Db, ids: &[&str]) -> Result<Vec<MatchResult>> {
    let mut results = stored_results(db, ids).await?;
    let seated =
        |result: &MatchResult| Vec::from_iter(result.seats.iter().map(|seat| seat.player.id.clone()));
    let participants = players::participants(db, results.iter().flat_map(seated).collect()).await?;
    for result in &mut results {
        seated(result).iter().filter_map(|id| participants.get(id)).for_each(|it| it.show_in(result));
    }
    Ok(results)
}

impl Store {
    pub(crate) async fn result(&self, id: &MatchId) -> Result<Option<MatchResult>> {
        result(&mut *self.readers.acquire().await?, id.as_str()).await
    }

    pub(crate) async fn is_under_way(&self, id: &MatchId) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM matches WHERE id = $1 AND result IS NULL");
        Ok(query.bind(sought(id.as_str())).fetch_optional(&self.readers).await?.is_some())
    }

    /// None unless the match is over, and its replay is kept.
    pub(crate) async fn finished_deal(&self, id: &MatchId) -> Result<Option<Deal>> {
        let mut db = self.read().await?;
        let is_over = result(&mut db, id.as_str()).await?.is_some();
        Ok(dealing(&mut db, id).await?.filter(|_| is_over).map(|dealing| dealing.deal))
    }
}
