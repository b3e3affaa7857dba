//! Who may write, and making and deleting boards.

use heroboard_server::Rate;
use heroboard_shared::api::{AppBoards, Apps};
use heroboard_tests::{TestApp, TestServer, eventually, score_of};
use serde_json::json;

use super::rows;

#[tokio::test]
async fn a_key_writes_to_its_own_app_alone_and_is_not_stored() {
    let server = TestServer::start();
    let (snake, pong, ann) = (server.app("snake").await, server.app("pong").await, server.guest("Ann").await);
    let board = snake.board("high", "high", "best").await;
    snake.score("high", "Ann", 5).await;
    for (key, refusal) in [
        (&*pong.key, (403, "forbidden")),
        (&ann.token, (401, "unauthorized")),
        ("hbapp_x", (401, "unauthorized")),
    ] {
        let thief = TestApp { key: key.into(), ..snake.clone() };
        for answer in [
            thief.submit("high", score_of("Ann", 9)).await,
            thief.put_board("new", json!({ "order": "high", "keep": "best" })).await,
            thief.call("DELETE /boards/high").await,
            thief.call("DELETE /boards/high/records/ann").await,
            thief.call("DELETE /players/ann").await,
        ] {
            answer.expect_error(refusal.0, refusal.1);
        }
    }
    assert_eq!(server.scores(&board, "").await, rows([("Ann", 5)]));
    snake.submit("mines.solo.expert", score_of("Ann", 1)).await.expect_error(400, "bad_name");
    let ours = TestApp { name: "mines".into(), ..snake.clone() };
    ours.submit("solo", score_of("Ann", 1)).await.expect_error(403, "forbidden");
    assert_eq!(
        server.database.connect().await.number("SELECT COUNT(*) FROM apps WHERE length(key_hash) = 32").await,
        2
    );
}

#[tokio::test]
async fn a_board_is_made_once_and_its_rules_never_change() {
    let server = TestServer::start();
    let snake = server.app("Snake").await;
    let made = snake.put_board("High", json!({ "order": "high", "keep": "best" })).await;
    assert_eq!((made.status, made.json()["id"].as_str()), (201, Some("app.snake.high")));
    let retitled =
        snake.put_board("high/", json!({ "order": "high", "keep": "best", "title": "最长" })).await;
    assert_eq!(retitled.status, 200);
    for (body, status, code, cause) in [
        (json!({ "order": "low", "keep": "best" }), 409, "board_conflict", "order high"),
        (json!({ "order": "high", "keep": "sum" }), 409, "board_conflict", "the best"),
        (json!({ "order": "desc", "keep": "best" }), 400, "bad_body", "high or low"),
        (json!({ "order": "high", "keep": "incr" }), 400, "bad_body", "best, last or sum"),
        (json!({ "order": "high", "keep": "best", "unit": "rating" }), 400, "bad_body", "unit"),
        (json!({ "order": "high" }), 400, "bad_body", "keep"),
    ] {
        assert!(snake.put_board("high", body).await.expect_error(status, code).contains(cause));
    }
    let Apps { apps, .. } = server.get("/apps").await.body();
    assert_eq!(
        (&*apps[0].name, &*apps[0].title, &apps[0].boards),
        ("snake", "Snake", &vec![retitled.body()])
    );
    assert_eq!(snake.call("GET /boards").await.body::<AppBoards>().boards, apps[0].boards);
    assert!(!server.get("/boards").await.text.contains("snake"));
    server.get("/apps/pong/boards").await.expect_error(404, "app_not_found");
}

#[tokio::test]
async fn a_deleted_board_is_gone_at_once_and_its_name_starts_afresh() {
    let mut server = TestServer::start();
    let snake = server.app("snake").await;
    let board = snake.board("high", "high", "sum").await;
    let mut score = score_of("Ann", 5);
    score["submission_id"] = "first".into();
    snake.submit("high", score.clone()).await.json();
    snake.score("high", "Bo", 7).await;
    assert_eq!(snake.call("DELETE /boards/high").await.status, 204);
    server.get(&format!("/boards/{board}/records")).await.expect_error(404, "board_not_found");
    snake.submit("high", score.clone()).await.expect_error(404, "board_not_found");

    snake.board("high", "low", "best").await;
    snake.submit("high", score).await.json();
    server.restart();
    let mut sql = server.database.connect().await;
    eventually("only the new board's rankings are left", async || {
        (sql.number("SELECT COUNT(*) FROM rankings").await == 4).then_some(())
    })
    .await;
    assert_eq!(sql.number("SELECT COUNT(*) FROM records").await, 4);
    assert_eq!(server.scores(&board, "").await, rows([("Ann", 5)]));
}

#[tokio::test]
async fn an_app_has_a_limit_of_its_own_and_wrong_keys_count_against_their_address() {
    let server = TestServer::with(|config| {
        (config.limits.limit_addresses, config.limits.players_per_address) = (true, 1);
        config.limits.app_writes = Rate { burst: 401, per_minute: 0 };
    });
    let snake = server.app("snake").await;
    snake.board("high", "high", "sum").await;
    // More than a player's token may send, and than this address may.
    futures_util::future::join_all((0..5).map(async |_| {
        for _ in 0..80 {
            snake.score("high", "Ann", 1).await;
        }
    }))
    .await;
    assert!(
        snake.submit("high", score_of("Ann", 1)).await.expect_error(429, "rate_limited").contains("this app")
    );
    assert_eq!(server.scores("app.snake.high", "").await, rows([("Ann", 400)]));

    let guesser = TestApp { key: "hbapp_guess".into(), ..snake };
    eventually("guessing is refused", async || {
        (guesser.call("DELETE /boards/high").await.status == 429).then_some(())
    })
    .await;
}
