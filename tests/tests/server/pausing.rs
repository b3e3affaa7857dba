//! Pauses, dropped connections and forfeits.

use std::time::Duration;

use heroboard_shared::Seat;
use heroboard_shared::api::{Outcome, Phase, Reason, UnrankedReason};
use heroboard_tests::{Socket, TestApi, TestServer, choice, eventually, keys, outcomes};
use serde_json::json;

const SHORT: Duration = Duration::from_millis(100);

#[tokio::test]
async fn a_pause_stops_the_ticks_and_lets_go_of_the_keys() {
    let server = TestServer::start();
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("sky-raid", "solo")).await;
    ann.act(keys(0, 0, true)).await;
    ann.input(keys(0, -1, true), None).await;
    ann.say("pause").await;
    ann.expect_phase(Phase::Paused).await;
    let (tick, ship) = (ann.position.tick, ann.view()["ships"][0].clone());
    assert_eq!((ann.room.paused_by, ann.room.phase_ends_in_ms), (Some(Seat(0)), None));

    ann.act(keys(1, 0, true)).await;
    ann.expect_rejected("paused").await;
    assert_eq!(
        (ann.ping().await.tick, ann.position.tick, &ann.view()["ships"][0]),
        (tick.into(), tick, &ship)
    );

    ann.say("ready").await;
    ann.expect_phase(Phase::Countdown).await;
    ann.until(|ann| ann.position.tick > tick + 12).await;
    let now = &ann.view()["ships"][0];
    assert_eq!((&now["x"], &now["y"]), (&ship["x"], &ship["y"]));
    ann.say("resign").await;
    server.verified_replay(&ann.expect_result().await).await;
}

#[tokio::test]
async fn only_solo_and_coop_shooters_pause_and_coop_resumes_by_itself() {
    let server = TestServer::with(|config| config.limits.pause = SHORT);
    for game in ["grid-strike", "link"] {
        let (mut ann, _bo) = server.start_pair(game, "versus").await;
        ann.say("pause").await;
        ann.expect_rejected("cannot_pause").await;
    }
    let (mut ann, mut bo) = server.start_pair("grid-strike", "coop").await;
    bo.say("pause").await;
    for phase in [Phase::Paused, Phase::Countdown, Phase::Playing] {
        ann.expect_phase(phase).await;
    }
}

#[tokio::test]
async fn a_drop_pauses_a_shooter_until_both_are_ready_again() {
    let server = TestServer::start();
    let (mut ann, mut bo) = server.start_pair("grid-strike", "versus").await;
    bo.act(keys(1, 0, true)).await;
    bo.drop_connection().await;
    ann.expect_phase(Phase::Paused).await;
    assert!(ann.room.seats[1].forfeits_in_ms.is_some_and(|ms| ms <= 30_000));

    let mut bo = bo.rejoin().await;
    bo.until(|bo| bo.snapshots == 1).await;
    assert_eq!((bo.view(), bo.position.ack, &bo.room.match_id), (ann.view(), 0, &ann.room.match_id));
    Socket::ready_both(&mut ann, &mut bo).await;
    bo.act(keys(-1, 0, false)).await;
}

#[tokio::test]
async fn a_rival_who_returns_cannot_hold_the_match_up() {
    let server = TestServer::with(|config| config.limits.pause_after_return = SHORT);
    let (mut ann, mut bo) = server.start_pair("grid-strike", "versus").await;
    bo.drop_connection().await;
    ann.expect_phase(Phase::Paused).await;
    let _bo = bo.rejoin().await;
    ann.expect_phase(Phase::Playing).await;
}

#[tokio::test]
async fn a_rival_who_stays_away_forfeits_and_a_coop_partner_flies_on() {
    let server = TestServer::with(|config| config.limits.grace = SHORT);
    for game in ["grid-strike", "mines"] {
        let (mut ann, mut bo) = server.start_pair(game, "versus").await;
        ann.drop_connection().await;
        let result = bo.expect_result().await;
        assert_eq!(
            (result.reason, outcomes(&result)),
            (Reason::Abandoned, vec![Outcome::Lost, Outcome::Won])
        );
        server.verified_replay(&result).await;
    }
    let (mut ann, mut bo) = server.start_pair("grid-strike", "coop").await;
    ann.drop_connection().await;
    bo.until(|bo| bo.view()["ships"][0]["lives"] == 0).await;
    bo.expect_phase(Phase::Playing).await;
    bo.act(keys(1, 0, true)).await;
    assert_eq!(bo.rejections, []);
}

#[tokio::test]
async fn dropping_again_and_again_uses_the_grace_up() {
    let server = TestServer::with(|config| {
        (config.limits.grace, config.limits.grace_in_all) =
            (Duration::from_secs(1200), Duration::from_secs(1200));
    });
    let (mut ann, mut bo) = server.start_pair("grid-strike", "versus").await;
    for _ in 0..12 {
        bo.drop_connection().await;
        ann.until(|ann| !ann.room.seats[1].connected).await;
        bo = bo.rejoin().await;
        ann.until(|ann| ann.room.seats[1].connected).await;
    }
    assert_eq!(ann.result, None);
    bo.drop_connection().await;
    assert_eq!(ann.expect_result().await.reason, Reason::Abandoned);
}

#[tokio::test]
async fn a_solo_run_that_nobody_returns_to_keeps_its_score() {
    let server =
        TestServer::with(|config| (config.limits.grace, config.limits.solo_wait) = (Duration::ZERO, SHORT));
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("grid-strike", "solo")).await;
    ann.drop_connection().await;
    let path = format!("/matches/{}", ann.room.match_id.as_ref().unwrap());
    let result = eventually("it is over", async || {
        Some(server.get(&path).await).filter(|answer| answer.status == 200)
    })
    .await;
    assert_eq!(
        (result.json()["reason"].as_str(), result.json()["ranked"].as_bool()),
        (Some("abandoned"), Some(true))
    );
}

#[tokio::test]
async fn two_at_one_device_may_pause_a_duel_for_as_long_as_they_like_and_it_is_not_rated() {
    let server = TestServer::start();
    let (ann, bo) = (server.guest("Ann").await, server.guest("Bo").await);
    let room =
        server.open_room(&ann, json!({"game": "sky-raid", "mode": "versus", "one_device": true})).await;
    let (mut ann, mut bo) = TestApi::start_in(&room, &ann, &bo).await;
    bo.say("pause").await;
    ann.expect_phase(Phase::Paused).await;
    assert_eq!((ann.room.one_device, ann.room.rated, ann.room.phase_ends_in_ms), (true, false, None));
    bo.expect_phase(Phase::Paused).await;
    Socket::ready_both(&mut ann, &mut bo).await;
    bo.say("resign").await;
    assert_eq!(ann.expect_result().await.unranked_reason, Some(UnrankedReason::Friendly));
}

#[tokio::test]
async fn one_device_is_only_for_two_who_open_a_room_of_their_own() {
    let server = TestServer::start();
    let (ann, bo) = (server.guest("Ann").await, server.guest("Bo").await);
    let with = |field: &str, value| json!({"game": "grid-strike", "mode": "versus", field: value});
    for mut room in [
        choice("grid-strike", "solo"),
        choice("grid-strike", "party"),
        choice("mines", "versus"),
        with("bot", json!("easy")),
        with("public", json!(true)),
        TestApi::table([&ann, &bo], true),
    ] {
        room["one_device"] = true.into();
        let message = server.call(&ann, "POST /rooms", room).await.expect_error(400, "bad_params");
        assert!(message.contains("one_device"), "{message}");
    }
}

#[tokio::test]
async fn at_one_device_a_player_who_is_out_can_pause_for_the_other() {
    let server = TestServer::start();
    let (ann, bo) = (server.guest("Ann").await, server.guest("Bo").await);
    let room = server.open_room(&ann, json!({"game": "sky-raid", "mode": "coop", "one_device": true})).await;
    let (mut ann, mut bo) = TestApi::start_in(&room, &ann, &bo).await;
    ann.say("resign").await;
    ann.say("pause").await;
    bo.expect_phase(Phase::Paused).await;
    // The second player's client waits for this.
    ann.say("ready").await;
    bo.until(|bo| bo.room.seats[0].ready).await;
    bo.say("ready").await;
    bo.expect_phase(Phase::Playing).await;
}
