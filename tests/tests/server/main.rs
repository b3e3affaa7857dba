//! The protocol and the HTTP API, against the real server over real sockets.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod accounts;
mod boards;
mod http;
mod inputs;
mod joining;
mod matches;
mod pausing;
mod puzzles;
mod queue;
mod replays;
mod spectators;

use heroboard_shared::api::{MatchResult, Outcome};
use heroboard_tests::{Arcade, Guest};
use serde_json::{Value, json};

fn choice(game: &str, mode: &str) -> Value {
    json!({ "game": game, "mode": mode })
}

fn keys(dx: i32, dy: i32, fire: bool) -> Value {
    json!({ "dx": dx, "dy": dy, "fire": fire })
}

fn outcomes(result: &MatchResult) -> Vec<Outcome> {
    result.seats.iter().map(|seat| seat.outcome).collect()
}

/// The quickest way onto a board: a solo run, resigned at once.
async fn resigned_run(server: &Arcade, guest: &Guest) -> MatchResult {
    let mut socket = server.start_alone(guest, choice("grid-strike", "solo")).await;
    socket.say("resign").await;
    socket.expect_result().await
}
