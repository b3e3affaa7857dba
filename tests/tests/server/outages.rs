//! While the database refuses writes, nobody is told "saved", and nothing is lost.

use heroboard_server::Config;
use heroboard_shared::api::{Phase, Records};
use heroboard_tests::{Socket, TestDatabase, TestServer, choice, eventually, keys};
use serde_json::json;

fn on_sqlite(adjust: impl FnOnce(&mut Config)) -> TestServer {
    TestServer::on(TestDatabase::sqlite(), adjust)
}

#[tokio::test]
async fn a_result_is_told_only_once_it_has_landed() {
    let server = on_sqlite(|_| ());
    let guest = server.guest("Ann").await;
    let mut ann = server.start_alone(&guest, choice("grid-strike", "solo")).await;
    let mut sql = server.database.connect().await;
    sql.lock().await;
    ann.act(keys(1, 0, true)).await;
    ann.say("resign").await;

    server.expect_readiness(503).await;
    assert_eq!(server.page("/healthz").await.status, 200);
    assert_eq!(server.call(&guest, "POST /rooms", choice("mines", "solo")).await.status, 503);
    ann.ping().await;
    assert_eq!(ann.result, None);

    sql.unlock().await;
    server.verified_replay(&ann.expect_result().await).await;
    assert_eq!(server.get("/boards/grid-strike.solo.normal/records").await.body::<Records>().total, 1);
    server.expect_readiness(200).await;
}

#[tokio::test]
async fn a_lost_puzzle_shows_its_mines_only_once_the_loss_has_landed() {
    let server = on_sqlite(|_| ());
    let board = json!({ "game": "mines", "mode": "solo", "params": { "layout": ["*.*"] } });
    let mut ann = server.start_alone(&server.guest("Ann").await, board).await;
    let mut sql = server.database.connect().await;
    sql.lock().await;
    ann.input(json!({ "action": "open", "x": 0, "y": 0 }), None).await;
    ann.ping().await;
    assert_eq!(ann.view()["cells"], json!(["###"]));

    sql.unlock().await;
    ann.expect_result().await;
    assert_eq!(ann.view()["cells"], json!(["X#*"]));
}

#[tokio::test]
async fn a_shooter_plays_on_up_to_its_buffer_and_then_holds() {
    let server = on_sqlite(|config| config.limits.unsaved_bytes_per_room = 2000);
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("sky-raid", "solo")).await;
    let mut sql = server.database.connect().await;
    sql.lock().await;
    for turn in 0.. {
        assert!(turn < 100, "the buffer has no bound");
        ann.act(keys(turn % 2 * 2 - 1, 0, true)).await;
        ann.ping().await;
        if ann.room.held {
            break;
        }
    }
    let held_at = ann.position.tick;
    assert_eq!(ann.room.phase, Phase::Paused);

    sql.unlock().await;
    ann.until(|ann| !ann.room.held && ann.position.tick > held_at).await;
    ann.say("resign").await;
    assert!(server.verified_replay(&ann.expect_result().await).await.inputs.len() > 20);
}

#[tokio::test]
async fn a_puzzle_takes_moves_up_to_its_buffer_and_loses_none_of_them() {
    let server = on_sqlite(|config| config.limits.unsaved_bytes_per_room = 2000);
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("mines", "solo")).await;
    let mut sql = server.database.connect().await;
    sql.lock().await;
    for cell in 0..64 {
        ann.act(json!({ "action": "question", "x": cell % 8, "y": cell / 8 })).await;
    }
    let taken = 64 - ann.rejections.len();
    assert!(taken > 20);
    ann.expect_rejected("held").await;

    sql.unlock().await;
    let is_free = async || {
        ann.ping().await;
        (!ann.room.held).then_some(())
    };
    eventually("the hold ends although she keeps sending", is_free).await;
    ann.say("resign").await;
    let log = server.verified_replay(&ann.expect_result().await).await.inputs;
    assert_eq!(log.iter().filter(|entry| entry.input.is_some()).count(), taken);
}

#[tokio::test]
async fn a_result_that_can_never_be_stored_holds_up_no_other_room() {
    let server = on_sqlite(|_| ());
    let guest = server.guest("Ann").await;
    let mut ann = server.start_alone(&guest, choice("mines", "solo")).await;
    let mut sql = server.database.connect().await;
    sql.run(
        "CREATE TRIGGER spoil AFTER INSERT ON history WHEN NEW.player_id = (SELECT id FROM players WHERE name = 'Ann')
         BEGIN INSERT INTO players (id) VALUES (NULL); END",
    )
    .await;
    ann.say("resign").await;
    ann.expect_error("moved").await;
    assert_eq!(ann.result, None);
    server.verified_replay(&server.resigned_run(&server.guest("Bo").await).await).await;

    sql.run("DROP TRIGGER spoil").await;
    let mut back = Socket::join(&ann.room, &guest, ann.encoding).await;
    assert_eq!(back.room.match_id, ann.room.match_id);
    back.say("resign").await;
    server.verified_replay(&back.expect_result().await).await;
}
