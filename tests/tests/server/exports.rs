//! Every result, as a list and as a file, and a whole board as CSV.

use std::time::Duration;

use futures_util::future::join_all;
use heroboard_shared::api::{MatchResult, Matches};
use heroboard_tests::{TestServer, eventually};
use reqwest::Method;
use serde_json::{Value, json};

async fn listed(server: &TestServer, filter: &str) -> Vec<MatchResult> {
    let (mut results, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(after) = cursor {
        let page: Matches = server.get(&format!("/matches?limit=2&cursor={after}&{filter}")).await.body();
        results.extend(page.matches);
        cursor = page.next_cursor;
    }
    let file = server.get(&format!("/exports/matches.ndjson?{filter}")).await;
    assert_eq!(
        (file.header("content-type"), file.header("x-accel-buffering")),
        ("application/x-ndjson", "no")
    );
    assert_eq!(Vec::from_iter(file.text.lines().flat_map(serde_json::from_str::<MatchResult>)), results);
    results
}

#[tokio::test]
async fn the_list_and_the_export_have_every_result_even_of_a_deleted_player() {
    let server = TestServer::start();
    let (ann, bo, cy) = (server.guest("Ann").await, server.guest("Bo").await, server.program("Cy").await);
    let played = [
        server.resigned_run(&ann).await,
        server.rated_win(&ann, &bo).await,
        server.play_alone(&cy, json!({ "game": "link", "mode": "solo", "level": "easy" })).await.1,
        server.resigned_run(&bo).await,
    ];
    server.call(&cy, "DELETE /me", Value::Null).await;
    let _under_way = server.start_alone(&ann, json!({ "game": "mines", "mode": "solo" })).await;
    let since = &played[2].finished_at;
    for (filter, expected) in [
        ("", &[3, 2, 1, 0][..]),
        ("game=Grid-Strike", &[3, 1, 0]),
        ("mode=solo&game=", &[3, 2, 0]),
        ("game=grid-strike&mode=versus", &[1]),
        ("game=link&mode=coop", &[]),
        (&format!("since={since}"), &[3, 2]),
        (&format!("since={}&game=link", since.replace('Z', "+00:00")), &[2]),
        ("since=2020-02-29", &[3, 2, 1, 0]),
    ] {
        let mut results = Vec::new();
        for &at in expected {
            results
                .push(server.get(&format!("/matches/{}", played[at].match_id)).await.body::<MatchResult>());
        }
        assert_eq!(listed(&server, filter).await, results, "{filter}");
    }
    for (filter, code) in [
        ("game=chess", "unknown_game"),
        ("mode=teams", "unknown_mode"),
        ("since=2027-01-01T09:00", "bad_query"),
    ] {
        for path in ["/matches", "/exports/matches.ndjson"] {
            server.get(&format!("{path}?{filter}")).await.expect_error(400, code);
        }
    }
}

/// 20,000 copies of one result, of the same millisecond: more than the system's buffers hold.
async fn crowded(patience: Duration) -> TestServer {
    let server = TestServer::with(|config| {
        (config.limits.limit_addresses, config.limits.players_per_address) = (true, 2);
        config.limits.stalled_reader = patience;
    });
    let id = server.resigned_run(&server.guest("Ann").await).await.match_id;
    let copy = "WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < 20000)
                INSERT INTO matches (id, started_at, placed, result)
                SELECT CAST(n AS TEXT), 0, 2, replace(result, id, CAST(n AS TEXT)) FROM matches, numbers WHERE id = $1";
    server.database.connect().await.run_for(copy, id.as_str()).await;
    server
}

async fn start_export(server: &TestServer) -> reqwest::Response {
    server.request(Method::GET, "/api/v1/exports/matches.ndjson").send().await.expect("it answers")
}

#[tokio::test]
async fn a_slow_reader_holds_no_transaction_and_gets_each_result_once() {
    let server = crowded(heroboard_tests::PATIENCE).await;
    let slow = start_export(&server).await;
    server.get("/exports/matches.ndjson").await.expect_error(429, "rate_limited");
    // In one transaction, the rest of the file would still have the old name.
    server.database.connect().await.run("UPDATE players SET name = 'Renamed' WHERE name = 'Ann'").await;
    let file = slow.text().await.unwrap();
    assert_eq!(
        std::collections::BTreeSet::from_iter(file.lines().map(|line| line.split(',').next())).len(),
        20_000
    );
    assert_eq!(file.lines().count(), 20_000);
    assert!(file.lines().next().unwrap().contains("Ann") && file.lines().last().unwrap().contains("Renamed"));
}

#[tokio::test]
async fn a_reader_who_stalls_is_dropped_and_can_tell_that_the_file_is_cut_short() {
    let server = crowded(Duration::from_millis(200)).await;
    let stalled = start_export(&server).await;
    let other = async || server.get("/exports/boards/link.solo.easy.csv").await.status;
    eventually("its place is free again", async || (other().await == 200).then_some(())).await;
    assert!(stalled.bytes().await.is_err());
}

#[tokio::test]
async fn a_whole_board_opens_in_a_spreadsheet_and_runs_nothing_there() {
    let server = TestServer::start();
    let snake = server.app("snake").await;
    snake.board("high", "high", "best").await;
    let first =
        json!({ "player": { "id": "@a", "name": "=英雄, \"1\"" }, "score": 0, "metadata": { "a": 1 } });
    let at = snake.submit("high", first).await.body::<heroboard_shared::api::Record>().achieved_at;
    join_all((0..10).map(async |tens| {
        for number in tens * 60 + 1..=tens * 60 + 60 {
            snake.score("high", &format!("P{number}"), -number).await;
        }
    }))
    .await;
    let export = async |rest: &str| {
        let file =
            server.request(Method::GET, &format!("/api/v1/exports/boards/{rest}")).send().await.unwrap();
        let name = file.headers()["content-disposition"].to_str().unwrap().to_owned();
        (name, String::from_utf8(file.bytes().await.unwrap().into()).unwrap())
    };
    let (name, file) = export("app.snake.high.csv").await;
    let lines = Vec::from_iter(file.split_terminator("\r\n"));
    assert_eq!((&*name, lines.len()), ("attachment; filename=\"app.snake.high-all.csv\"", 602));
    assert_eq!(lines[0], "\u{FEFF}rank,players,score,subscore,achieved_at,match_id,player_id,metadata");
    assert_eq!(lines[1], format!(r#"1,"'=英雄, ""1""",0,0,{at},,'@a,"{{""a"":1}}""#));
    assert!(
        lines[2..]
            .iter()
            .zip(1..)
            .all(|(line, number)| line.starts_with(&format!("{},P{number},-{number},", number + 1)))
    );
    assert!(export("app.snake.high.csv?only=p300").await.1.contains("\r\n301,P300,"));
    let (name, empty) = export("link.solo.easy.csv?period=2026-W01").await;
    assert!(name.contains("link.solo.easy-2026-W01.csv"));
    assert_eq!(empty, "\u{FEFF}rank,players,score,subscore,achieved_at,match_id\r\n");
    server.get("/exports/boards/chess.csv").await.expect_error(404, "board_not_found");
}
