//! A shooter's inputs: their ticks, their order and their acknowledgements.

use std::time::Duration;

use heroboard_shared::api::Phase;
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Socket, TestServer, choice, keys};
use serde_json::json;

/// Ticks are slow, so that a stamp 30 ahead is still ahead when it arrives, however busy the machine.
fn unhurried() -> TestServer {
    TestServer::with(|config| config.limits.tick = Duration::from_millis(100))
}

#[tokio::test]
async fn an_input_takes_effect_on_its_tick_and_never_before_an_earlier_one() {
    let server = unhurried();
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("grid-strike", "solo")).await;
    let stamp = ann.ping().await.tick as u32 + 29;
    ann.input(keys(1, 0, false), Some(stamp)).await;
    let last = ann.input(keys(0, 0, false), Some(1)).await;
    ann.until(|ann| ann.position.ack == last).await;
    assert!(ann.position.tick >= stamp);

    ann.say("resign").await;
    let replay = server.verified_replay(&ann.expect_result().await).await;
    assert_eq!([replay.inputs[0].at, replay.inputs[1].at], [stamp; 2]);
    assert_eq!(replay.inputs[0].input, Some(json!({ "dx": 1.0, "dy": 0.0, "fire": false })));
}

#[tokio::test]
async fn a_tap_shorter_than_a_tick_moves_one_cell() {
    let server = unhurried();
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("grid-strike", "solo")).await;
    let (x, stamp) = (ann.view()["ships"][0]["x"].as_i64().unwrap(), ann.ping().await.tick as u32 + 20);
    ann.input(keys(-1, 0, false), Some(stamp)).await;
    let last = ann.input(keys(0, 0, false), Some(stamp)).await;
    ann.until(|ann| ann.position.ack == last).await;
    assert_eq!(ann.view()["ships"][0]["x"], x - 1);
}

#[tokio::test]
async fn a_bad_input_is_rejected_and_acknowledged_and_play_goes_on() {
    let server = TestServer::start();
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("grid-strike", "solo")).await;
    for (input, tick, code, cause) in [
        (keys(1, 0, true), Some(100_000), "too_far_ahead", "30 ahead"),
        (json!({ "dx": "left", "dy": 0, "fire": false }), None, "bad_input", "left"),
        (json!({ "action": "open", "x": 1, "y": 1 }), None, "bad_input", "dx"),
    ] {
        let (before, seq) = (ann.view()["ships"].clone(), ann.input(input, tick).await);
        ann.until(|ann| ann.position.ack == seq).await;
        assert_eq!(ann.rejections.len(), 1, "the rejection comes before the acknowledgement");
        let rejected = ann.expect_rejected(code).await;
        assert!(rejected.seq == Some(seq) && rejected.message.contains(cause), "{rejected:?}");
        assert_eq!(ann.view()["ships"][0]["x"], before[0]["x"]);
    }
    ann.send(json!({ "type": "input", "seq": 2, "input": keys(1, 0, false) })).await;
    ann.expect_rejected("bad_seq").await;
    ann.act(keys(0, 0, true)).await;
    assert_eq!((ann.position.ack, ann.rejections.len()), (4, 0));
}

#[tokio::test]
async fn ticks_stand_still_in_the_countdown() {
    let server = TestServer::with(|config| config.limits.countdown = Duration::from_secs(600));
    let guest = server.guest("Ann").await;
    let mut ann =
        Socket::join(&server.open_room(&guest, choice("sky-raid", "solo")).await, &guest, Encoding::Binary)
            .await;
    assert_eq!(ann.ping().await.t, 7);
    ann.input(keys(1, 0, false), None).await;
    ann.expect_rejected("not_playing").await;

    ann.say("ready").await;
    ann.until(|ann| ann.snapshots == 1).await;
    assert_eq!((ann.room.phase, ann.position.tick, ann.ping().await.tick), (Phase::Countdown, 0, 0.0));
    assert!(ann.room.phase_ends_in_ms.is_some_and(|ms| ms <= 600_000));
}
