//! A row for each player of a finished match, with their place and what it did to their rating.

use heroboard_shared::Seat;
use heroboard_shared::api::{MatchResult, Outcome};

use super::{Db, Result, Store, from_json, locks, rows};

/// Matches in one transaction, which keeps it short.
const FILL_IN_AT_ONCE: i64 = 100;
const COLUMNS: &[&str] =
    &["match_id", "seat", "player_id", "place", "outcome", "score", "rating_before", "rating_after"];

/// Gives seats and places to a result of the first release, which had one winner at most.
pub(super) fn fill_in(result: &mut MatchResult) {
    let has_winner = result.seats.iter().any(|seat| seat.outcome == Outcome::Won);
    for (seat, placing) in
        Seat::all(result.seats.len()).zip(&mut result.seats).filter(|(_, it)| it.place == 0)
    {
        (placing.seat, placing.place) = (seat, 1 + u32::from(has_winner && placing.outcome != Outcome::Won));
    }
}

pub(super) async fn add(db: &mut Db, result: &MatchResult) -> Result<()> {
    rows::insert(db, "placings", COLUMNS, &result.seats, |row, placing| {
        let (before, after) = placing.rating.as_ref().map(|change| (change.before, change.after)).unzip();
        let row = row.bind(result.match_id.as_str()).bind(i64::from(placing.seat.0));
        let row = row.bind(placing.player.id.as_str()).bind(i64::from(placing.place));
        row.bind(placing.outcome.as_str()).bind(placing.score).bind(before).bind(after)
    })
    .await
}

impl Store {
    /// Adds the rows for some of the results that an older version has stored. True if there may be more.
    pub(crate) async fn fill_in_placings(&self) -> Result<bool> {
        let query =
            sqlx::query_scalar("SELECT id FROM matches WHERE placed = 0 AND result IS NOT NULL LIMIT $1");
        let ids: Vec<String> = query.bind(FILL_IN_AT_ONCE).fetch_all(&self.readers).await?;
        if ids.is_empty() {
            return Ok(false);
        }
        let mut db = self.write().await?;
        let ids = locks::free_matches(&mut db, ids).await?;
        for id in &ids {
            let query = sqlx::query_scalar("UPDATE matches SET placed = 1 WHERE id = $1 RETURNING result");
            let stored: Vec<String> = query.bind(id).fetch_all(&mut *db).await?;
            // One that cannot be read must not hold up the rest for ever.
            for mut result in stored.into_iter().flat_map(from_json::<MatchResult>) {
                fill_in(&mut result);
                add(&mut db, &result).await?;
            }
        }
        db.commit().await?;
        Ok(!ids.is_empty())
    }
}
