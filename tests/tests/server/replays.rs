//! Watching a finished match.

use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Socket, TestServer, choice, eventually};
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

    let url = server.replay_socket(&result);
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
    let url = server.replay_socket(&result);
    let mut viewer = Socket::watch(&url, Encoding::Json).await;
    viewer.send(json!({ "type": "seek", "ms": 1e12 })).await;
    viewer.until(|viewer| viewer.result.is_some()).await;
    assert_eq!(viewer.view()["tiles"], bo.view()["tiles"]);
}

#[tokio::test]
async fn viewers_and_downloads_share_one_log_within_the_servers_total() {
    // Each log has about 6,000 bytes.
    let server = TestServer::with(|config| config.limits.replay_bytes = 10_000);
    let ann = server.guest("Ann").await;
    let mut results = Vec::new();
    for _ in 0..2 {
        let mut flagger = server.start_alone(&ann, choice("mines", "solo")).await;
        for turn in 0..110 {
            flagger.act(json!({ "action": (["flag", "clear"][turn % 2]), "x": 0, "y": 0 })).await;
        }
        flagger.say("resign").await;
        results.push(flagger.expect_result().await);
    }
    let mut viewers = Vec::new();
    for _ in 0..20 {
        viewers.push(Socket::watch(&server.replay_socket(&results[0]), Encoding::Json).await);
    }
    assert_eq!(server.verified_replay(&results[0]).await.inputs.len(), 111);

    let other = format!("/matches/{}/replay", results[1].match_id);
    server.get(&other).await.expect_error(503, "server_full");
    Socket::knock(&server.replay_socket(&results[1]), None, Encoding::Json)
        .await
        .expect_error("server_full")
        .await;
    drop(viewers);
    eventually("there is space", async || (server.get(&other).await.status == 200).then_some(())).await;
}

#[tokio::test]
async fn no_name_breaks_a_replay_file() {
    let server = TestServer::start();
    let name = r#"\","inputs":[ "#.trim();
    let result = server.resigned_run(&server.guest(name).await).await;
    let replay = server.verified_replay(&result).await;
    assert_eq!((replay.players[0].name.as_str(), replay.inputs.len()), (name, 1));
}

#[tokio::test]
async fn a_log_too_dense_for_one_step_still_plays_to_its_end() {
    let server = TestServer::with(|config| config.limits.messages.burst = 10_000);
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("mines", "solo")).await;
    for turn in 0..3001 {
        ann.input(json!({ "action": (["flag", "clear"][turn % 2]), "x": 0, "y": 0 }), None).await;
        if turn % 100 == 0 {
            ann.ping().await;
        }
    }
    ann.say("resign").await;
    let mut viewer = Socket::watch(&server.replay_socket(&ann.expect_result().await), Encoding::Json).await;
    viewer.send(json!({ "type": "speed", "factor": 64 })).await;
    viewer.until(|viewer| viewer.result.is_some()).await;
    assert_eq!(viewer.view(), ann.view());
}
