//! A real server on a free port, and players for it, so that a test reads as a story.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod api;
mod apps;
mod daemon;
mod database;
mod events;
mod postgres;
mod server;
mod socket;

use std::time::{Duration, UNIX_EPOCH};

pub use api::{Answer, Guest, TestApi};
pub use apps::{TestApp, score_of};
pub use daemon::Daemon;
pub use database::{Sql, TestDatabase};
pub use events::EventStream;
use heroboard_shared::api::{MatchResult, Outcome};
pub use postgres::Postgres;
use serde_json::{Value, json};
pub use server::TestServer;
pub use socket::{Heard, Socket};

/// Only a test that is going to fail waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Asks until there is an answer.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let asking = async {
        loop {
            if let Some(answer) = ask().await {
                return answer;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(PATIENCE, asking).await.unwrap_or_else(|_| panic!("it never came true that {what}"))
}

/// Just before midnight, it waits for the new day, on which any run would be a record again.
pub async fn stay_within_one_day() {
    const DAY_S: u64 = 24 * 60 * 60;
    let left = Duration::from_secs(DAY_S - UNIX_EPOCH.elapsed().unwrap().as_secs() % DAY_S);
    if left < PATIENCE {
        tokio::time::sleep(left).await;
    }
}

pub fn choice(game: &str, mode: &str) -> Value {
    json!({ "game": game, "mode": mode })
}

/// The body of `POST /rooms` for a game's daily deal.
pub fn daily(game: &str) -> Value {
    json!({ "game": game, "mode": "solo", "daily": true })
}

/// The body of `POST /rooms` that races this run.
pub fn against(ghost: &MatchResult) -> Value {
    json!({ "game": ghost.game, "mode": "solo", "ghost": ghost.match_id })
}

pub fn keys(dx: i32, dy: i32, fire: bool) -> Value {
    json!({ "dx": dx, "dy": dy, "fire": fire })
}

pub fn outcomes(result: &MatchResult) -> Vec<Outcome> {
    result.seats.iter().map(|seat| seat.outcome).collect()
}
