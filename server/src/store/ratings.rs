//! Ratings, which are stored in millionths.

use heroboard_shared::PlayerId;

use super::{Db, Result};
use crate::policy::rating::Rating;

const MILLIONTHS: f64 = 1e6;

/// A newcomer's, if the player has none on this board.
pub(super) async fn read(db: &mut Db, player: &PlayerId, board: &str) -> Result<Rating> {
    let sql = "SELECT rating, deviation, volatility, peak FROM ratings WHERE player_id = $1 AND board = $2";
    let query = sqlx::query_as::<_, (i64, i64, i64, Option<i64>)>(sql).bind(player.as_str()).bind(board);
    let number = |stored: i64| stored as f64 / MILLIONTHS;
    Ok(query.fetch_optional(db).await?.map_or_else(
        Rating::default,
        |(value, deviation, volatility, peak)| Rating {
            value: number(value),
            deviation: number(deviation),
            volatility: number(volatility),
            peak: peak.map(number),
        },
    ))
}

pub(super) async fn write(db: &mut Db, player: &PlayerId, board: &str, rating: Rating) -> Result<()> {
    let sql = "INSERT INTO ratings (player_id, board, rating, deviation, volatility, peak) VALUES ($1, $2, $3, $4, $5, $6)
               ON CONFLICT (player_id, board) DO UPDATE SET rating = $3, deviation = $4, volatility = $5, peak = $6";
    let stored = |number: f64| (number * MILLIONTHS).round() as i64;
    let query = sqlx::query(sql).bind(player.as_str()).bind(board).bind(stored(rating.value));
    let query =
        query.bind(stored(rating.deviation)).bind(stored(rating.volatility)).bind(rating.peak.map(stored));
    query.execute(db).await?;
    Ok(())
}
