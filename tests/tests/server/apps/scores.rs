//! What a reported score does to a record.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use heroboard_engine::Rng;
use heroboard_shared::api::{Record, Records};
use heroboard_tests::{TestServer, score_of, stay_within_one_day};
use serde_json::{Value, json};

use super::rows;

fn with(mut score: Value, field: &str, value: Value) -> Value {
    score[field] = value;
    score
}

#[tokio::test]
async fn each_rule_holds_in_every_period() {
    stay_within_one_day().await;
    let server = TestServer::start();
    let snake = server.app("snake").await;
    for (order, keep, expected) in [
        ("high", "best", [("Ann", 9), ("Bo", 6)]),
        ("low", "best", [("Ann", -2), ("Bo", 6)]),
        ("high", "last", [("Bo", 6), ("Ann", 4)]),
        ("low", "sum", [("Bo", 6), ("Ann", 11)]),
    ] {
        let name = format!("{order}-{keep}");
        let board = snake.board(&name, order, keep).await;
        for (player, score) in [("Ann", 9), ("Bo", 6), ("Ann", -2)] {
            snake.score(&name, player, score).await;
        }
        let answer = snake.score(&name, "Ann", 4).await;
        for period in ["all", "day", "week", "month"] {
            assert_eq!(server.scores(&board, &format!("?period={period}")).await, rows(expected), "{name}");
        }
        let page: Records = server.get(&format!("/boards/{board}/records?around=ann&limit=1")).await.body();
        assert_eq!((page.verified, answer.match_id.as_str(), &page.records[0]), (false, "", &answer));
        assert_eq!(server.scores(&board, "?period=2020-01").await, []);
    }
    assert!(server.get("/boards/link.solo.easy/records").await.body::<Records>().verified);
}

#[tokio::test]
async fn metadata_goes_with_the_kept_score_and_the_name_with_the_latest() {
    let server = TestServer::start();
    let snake = server.app("snake").await;
    snake.board("high", "high", "best").await;
    let metadata = json!({ "map": "沙漠\u{0}", "path": [1, { "x": null }] });
    snake.submit("high", with(score_of("Ann", 9), "metadata", metadata.clone())).await.json();
    let record = snake.submit("high", with(score_of(" ANN ", 3), "metadata", json!({}))).await.json();
    assert_eq!(
        (&record["metadata"], &record["players"]),
        (&metadata, &json!([{ "id": "ann", "name": "ANN" }]))
    );
    assert_eq!(snake.submit("high", with(score_of("Bo", 9), "subscore", json!(-1))).await.json()["rank"], 1);
    assert_eq!(snake.score("high", "Cy", 9).await.rank, 3);
}

#[tokio::test]
async fn a_submission_counts_once_for_each_player_also_when_it_races_itself() {
    let mut server = TestServer::start();
    let mut snake = server.app("snake").await;
    let board = snake.board("total", "high", "sum").await;
    let round = |name| with(score_of(name, 5), "submission_id", json!("round 1"));
    for answer in
        join_all(["Ann", "Bo"].repeat(10).into_iter().map(|name| snake.submit("total", round(name)))).await
    {
        assert_eq!(answer.body::<Record>().score, 5);
    }
    server.crash();
    server.restart();
    snake.api = server.clone();
    snake.submit("total", round("Bo")).await.json();
    snake.score("total", "Ann", 1).await;
    assert_eq!(server.scores(&board, "").await, rows([("Ann", 6), ("Bo", 5)]));
}

#[tokio::test]
async fn a_bad_score_names_its_cause_and_changes_nothing() {
    let server = TestServer::with(|config| {
        config.limits.blocked_words = heroboard_server::BlockedWords::parse("rude")
    });
    let snake = server.app("snake").await;
    let board = snake.board("total", "high", "sum").await;
    snake.submit("total", with(score_of("Ann", i64::MAX - 1), "subscore", json!(i64::MIN))).await.json();
    let path = format!("/boards/{board}/records");
    let (before, good) =
        (server.get(&path).await.text, with(score_of("ANN", 1), "submission_id", json!("once")));
    for (field, value, code, cause) in [
        ("score", json!(2), "bad_score", "64 bits"),
        ("subscore", json!(-1), "bad_score", "64 bits"),
        ("score", json!(u64::MAX), "bad_body", "score"),
        ("score", json!(1.5), "bad_body", "score"),
        ("metadata", json!({ "a": "é".repeat(1021) }), "bad_score", "has 2050"),
        ("metadata", json!([1]), "bad_body", "metadata"),
        ("submission_id", json!(""), "bad_score", "submission_id"),
        ("player", json!({ "id": "a,b", "name": "Ann" }), "bad_score", "comma"),
        ("player", json!({ "id": "a\0", "name": "Ann" }), "bad_score", "control"),
        ("player", json!({ "id": "a".repeat(129), "name": "Ann" }), "bad_score", "128"),
        ("player", json!({ "id": 7, "name": "Ann" }), "bad_body", "player.id"),
        ("player", json!({ "id": "ann", "name": "" }), "bad_name", "1 to 40"),
        ("player", json!({ "id": "ann", "name": "So RUDE" }), "bad_name", "word"),
    ] {
        let answer = snake.submit("total", with(good.clone(), field, value)).await;
        assert!(answer.expect_error(400, code).contains(cause), "{answer:?}");
    }
    assert_eq!(server.get(&path).await.text, before);
    assert_eq!(snake.submit("total", good).await.body::<Record>().score, i64::MAX);
}

#[tokio::test]
async fn a_crowd_of_scores_on_two_boards_ranks_as_a_plain_sort_does() {
    let server = TestServer::start();
    let snake = server.app("snake").await;
    let boards = [snake.board("0", "high", "sum").await, snake.board("1", "high", "sum").await];
    let (mut rng, mut sums) = (Rng::seeded(7), [BTreeMap::new(), BTreeMap::new()]);
    let mut draw =
        |_| (rng.below(2) as usize, format!("p{}", rng.below(300)), i64::from(rng.range(-500..=500)));
    let scores = Vec::from_iter((0..1280).map(&mut draw));
    join_all(scores.chunks(20).map(async |scores| {
        for (board, player, score) in scores {
            assert_eq!(&snake.score(&board.to_string(), player, *score).await.players[0].name, player);
        }
    }))
    .await;
    for (board, player, score) in scores {
        *sums[board].entry(player).or_insert(0) += score;
    }
    for (board, sums) in boards.iter().zip(sums) {
        let (mut records, mut cursor) = (Vec::new(), Some(String::new()));
        while let Some(after) = cursor {
            let page: Records =
                server.get(&format!("/boards/{board}/records?limit=17&cursor={after}")).await.body();
            assert_eq!(page.total, sums.len() as u64);
            records.extend(page.records);
            cursor = page.next_cursor;
        }
        assert!(
            records.is_sorted_by_key(|it| -it.score)
                && records.iter().zip(1..).all(|(it, rank)| it.rank == rank)
        );
        assert_eq!(
            BTreeMap::from_iter(records.into_iter().map(|it| (it.players[0].name.clone(), it.score))),
            sums
        );
    }
}

#[tokio::test]
async fn an_app_removes_a_record_from_one_board_or_a_player_from_all() {
    let server = TestServer::start();
    let (snake, pong) = (server.app("snake").await, server.app("pong").await);
    for (app, board) in [(&snake, "one"), (&snake, "two"), (&pong, "one")] {
        app.board(board, "high", "best").await;
        app.score(board, "A/n 安", 9).await;
        app.score(board, "Bo", 5).await;
    }
    let remove = async || snake.call("DELETE /boards/one/records/a%2Fn 安").await;
    assert_eq!(remove().await.status, 204);
    remove().await.expect_error(404, "no_record");
    assert_eq!(server.scores("app.snake.one", "?period=month").await, rows([("Bo", 5)]));
    assert_eq!(snake.call("DELETE /players/bo").await.status, 204);
    snake.call("DELETE /players/bo").await.expect_error(404, "player_not_found");
    assert_eq!(server.scores("app.snake.one", "").await, []);
    assert_eq!(server.scores("app.snake.two", "").await, rows([("A/n 安", 9)]));
    assert_eq!(server.scores("app.pong.one", "").await.len(), 2);
}
