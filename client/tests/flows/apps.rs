//! Another game's board in the client: finding it, saving it, reporting and moderating a record on it.

use heroboard_tests::{Guest, TestApp, TestServer};
use serde_json::json;

use crate::player::Player;

const BOARD: &str = "/boards/app.snake.high";

/// With a moderator. The first player's id has to be escaped in a path.
pub(crate) fn arcade(players: i64) -> (TestServer, TestApp, Guest) {
    let server = TestServer::start();
    let (snake, mo) = tokio::runtime::Runtime::new().expect("a runtime starts").block_on(async {
        let snake = server.app("Snake").await;
        snake.put_board("high", json!({ "order": "high", "keep": "best", "title": "Longest" })).await.json();
        snake
            .submit("high", json!({ "player": { "id": "a b/c+", "name": "Cheat" }, "score": 9000 }))
            .await
            .json();
        futures_util::future::join_all((1..players).map(async |number| {
            snake.score("high", &format!("Eel {number}"), -number).await;
        }))
        .await;
        (snake, server.moderator("Mo").await)
    });
    (server, snake, mo)
}

#[test]
fn an_apps_board_is_under_its_name_marked_as_reported_and_saved_whole_from_any_page() {
    let (server, ..) = arcade(130);
    let mut ann = Player::at(server.url());
    ann.click("Hero board");
    ann.click("Snake");
    ann.see("130 ranked");
    assert!(ann.sees("Longest") && ann.sees("not verified") && ann.sees("1. Cheat: 9,000"));
    assert!(ann.control("Watch the replay").is_none() && ann.control("Find me").is_none());
    assert_eq!(ann.address(), BOARD);

    ann.click("Next");
    ann.see("21. Eel 20");
    ann.reload(&server);
    ann.see("21. Eel 20");
    ann.click("Save as CSV");
    ann.see("app.snake.high-all.csv");
    let file = std::fs::read_to_string(ann.folder().join("app.snake.high-all.csv")).unwrap();
    assert_eq!(
        (file.lines().count(), file.lines().nth(1).map(|row| &row[..13])),
        (131, Some("1,Cheat,9000,"))
    );

    ann.click("Heroboard");
    ann.see("No heroes yet");
    assert!(!ann.sees("not verified"));
    Player::at(&format!("{}/boards/app.snake.low", server.url())).see("No such board");
}

#[test]
fn a_reported_record_is_banned_from_the_queue_let_back_from_the_log_and_removed_from_the_board() {
    let (server, _, mo) = arcade(2);
    let mut ann = Player::at(&format!("{}{BOARD}", server.url()));
    ann.click("1. Cheat: ");
    ann.click("Send the report");
    ann.see("A moderator will look at it");

    let mut desk = Player::known_as(&mo, &server, "/moderation");
    desk.value("Cheat", |it| it == "app.snake.high");
    desk.click("Ban");
    desk.click("Yes, ban");
    desk.see("Done.");
    ann.reload(&server);
    ann.see("1. Eel 1");

    desk.click("Log");
    desk.click("Unban");
    desk.click("Yes, unban");
    desk.see("Unbanned a player");
    let mut board = Player::known_as(&mo, &server, BOARD);
    board.click("1. Cheat: ");
    board.click("Remove");
    board.click("Yes, remove it");
    board.see("1. Eel 1");
}
