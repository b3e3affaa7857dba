//! Moderators and an app's players.

use heroboard_shared::api::{ActKind, ActLog, Reports};
use heroboard_tests::{TestServer, score_of};
use serde_json::{Value, json};

use super::rows;

#[tokio::test]
async fn a_reported_player_is_renamed_banned_let_back_and_removed_and_the_log_forgets_who_they_were() {
    let server = TestServer::start();
    let (snake, ann, mo) =
        (server.app("snake").await, server.guest("Ann").await, server.moderator("Mo").await);
    let board = snake.board("high", "high", "best").await;
    snake.score("high", "Cheat", 999).await;
    snake.score("high", "Bo", 5).await;
    let report = |board: &str, id: &str| {
        server.call(&ann, "POST /reports", json!({ "board": board, "player_id": id, "reason": "no" }))
    };
    assert_eq!(report(&board, "cheat").await.json(), report(&board, "cheat").await.json());
    report(&board, "nobody").await.expect_error(404, "player_not_found");
    report("app.snake.other", "cheat").await.expect_error(404, "no_record");
    report("link.solo.easy", "cheat").await.expect_error(400, "bad_report");
    let queue = async || server.call(&mo, "GET /admin/reports", Value::Null).await.body::<Reports>().reports;
    assert_eq!(Vec::from_iter(queue().await.into_iter().map(|it| it.app_player.unwrap().name)), ["Cheat"]);

    let act = async |path: &str| {
        server.call(&mo, &format!("POST /admin/apps/snake/{path}"), json!({ "name": "Polite" })).await.json()
    };
    act("players/cheat/rename").await;
    assert_eq!(snake.score("high", "Cheat", 1).await.players[0].name, "Polite");
    act("players/cheat/ban").await;
    snake.submit("high", score_of("Cheat", 1000)).await.expect_error(403, "banned");
    assert_eq!((snake.score("high", "Bo", 6).await.rank, queue().await), (1, vec![]));
    act("players/cheat/unban").await;
    assert_eq!(server.scores(&board, "").await, rows([("Polite", 999), ("Bo", 6)]));
    assert_eq!(act("boards/high/records/cheat/remove").await["records_changed"], 4);
    act("players/cheat/unlock-name").await;
    snake.score("high", "Cheat", 2).await;
    assert_eq!(server.scores(&board, "").await, rows([("Bo", 6), ("Cheat", 2)]));

    snake.call("DELETE /players/cheat").await;
    let log = server.call(&mo, "GET /admin/log", Value::Null).await;
    let actions = Vec::from_iter(log.body::<ActLog>().entries.iter().rev().map(|act| act.action));
    assert_eq!(
        actions,
        [
            ActKind::AddApp,
            ActKind::Rename,
            ActKind::Ban,
            ActKind::Unban,
            ActKind::RemoveRecord,
            ActKind::UnlockName
        ]
    );
    assert!(!log.text.to_lowercase().contains("cheat"), "{}", log.text);
}
