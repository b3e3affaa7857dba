//! Watching a finished match.

use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Socket, TestServer, choice};
use serde_json::json;

#[tokio::test]
async fn a_replay_can_be_held_sought_and_hurried_to_the_same_end() {
    let server = TestServer::hurried();
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("sky-raid", "solo")).await;
    ann.play_until(|ann| ann.position.tick > 300).await;
    let (tick, view) = (ann.position.tick, ann.view());
    ann.play_until(|ann| ann.position.tick > 600).await;
    ann.say("resign").await;
    let result = ann.expect_result().await;

    let url = format!("{}/api/v1/matches/{}/ws", server.url().replace("http", "ws"), result.match_id);
    for encoding in [Encoding::Json, Encoding::Binary] {
        let mut viewer = Socket::watch(&url, encoding).await;
        assert_eq!(viewer.room.seats[0].player.as_ref().unwrap().name, "Ann");
        viewer.send(json!({ "type": "speed", "factor": 0 })).await;
        viewer.send(json!({ "type": "seek", "ms": 9000 })).await;
        viewer.send(json!({ "type": "seek", "ms": (f64::from(tick) + 0.5) * 1000.0 / 60.0 })).await;
        viewer.until(|viewer| viewer.snapshots == 3).await;
        assert_eq!((viewer.position.tick, viewer.ping().await.tick), (tick, tick.into()));
        assert_eq!(viewer.view()["ships"], view["ships"]);

        viewer.send(json!({ "type": "speed", "factor": -1 })).await;
        viewer.expect_rejected("bad_speed").await;
        viewer.send(json!({ "type": "speed", "factor": 64 })).await;
        viewer.until(|viewer| viewer.result.is_some()).await;
        assert_eq!((viewer.result.as_ref(), viewer.view()), (Some(&result), ann.view()));
    }
}

#[tokio::test]
async fn a_races_replay_shows_the_winners_board() {
    let server = TestServer::start();
    let (_ann, mut bo) = server.start_pair("link", "versus").await;
    let result = bo.play_out().await;
    let url = format!("{}/api/v1/matches/{}/ws", server.url().replace("http", "ws"), result.match_id);
    let mut viewer = Socket::watch(&url, Encoding::Json).await;
    viewer.send(json!({ "type": "seek", "ms": 1e12 })).await;
    viewer.until(|viewer| viewer.result.is_some()).await;
    assert_eq!(viewer.view()["tiles"], bo.view()["tiles"]);
}
