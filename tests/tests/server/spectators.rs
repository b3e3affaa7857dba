//! Public rooms, and those who watch.

use heroboard_shared::api::Rooms;
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Socket, TestServer, choice, keys};
use serde_json::json;

#[tokio::test]
async fn only_public_rooms_are_listed_a_page_at_a_time() {
    let server = TestServer::start();
    let mut public = Vec::new();
    for _ in 0..5 {
        let host = server.new_player(json!({})).await;
        server.open_room(&host, choice("link", "versus")).await;
        public.push(
            server.open_room(&host, json!({ "game": "link", "mode": "versus", "public": true })).await.code,
        );
    }
    let first: Rooms = server.get("/rooms?limit=3").await.body();
    let second: Rooms =
        server.get(&format!("/rooms?limit=3&cursor={}", first.next_cursor.unwrap())).await.body();
    public.sort();
    assert_eq!(first.rooms.into_iter().chain(second.rooms).map(|room| room.code).collect::<Vec<_>>(), public);
    assert_eq!(second.next_cursor, None);
}

#[tokio::test]
async fn a_spectator_joins_at_any_moment_and_changes_nothing() {
    let server = TestServer::start();
    let (mut ann, mut bo) = server.start_pair("grid-strike", "versus").await;
    bo.act(keys(1, -1, true)).await;
    let mut watcher = Socket::watch(&ann.room.ws_url, Encoding::Binary).await;
    ann.until(|ann| ann.room.spectators == 1).await;
    assert_eq!(watcher.seat, None);

    watcher.input(keys(1, 0, true), None).await;
    watcher.expect_rejected("not_seated").await;
    for request in ["resign", "pause", "ready", "restart"] {
        watcher.say(request).await;
        watcher.expect_rejected("not_seated").await;
    }
    bo.say("resign").await;
    let result = ann.expect_result().await;
    assert_eq!((watcher.expect_result().await, watcher.view()), (result.clone(), ann.view()));

    let mut latecomer = Socket::watch(&ann.room.ws_url, Encoding::Json).await;
    assert_eq!((latecomer.expect_result().await, latecomer.view()), (result, ann.view()));
}
