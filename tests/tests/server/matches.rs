//! Whole matches, and what comes between them.

use heroboard_shared::Seat;
use heroboard_shared::api::{Mode, Outcome, Phase, Reason, Records, Strength, UnrankedReason};
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Heard, Socket, TestServer, choice, outcomes};
use serde_json::json;

#[tokio::test]
async fn a_solo_run_lands_on_the_hero_board_and_stays_through_a_restart() {
    let mut server = TestServer::hurried();
    let mut scores = Vec::new();
    for (name, encoding) in [("Ann", Encoding::Json), ("飞机英雄", Encoding::Binary)] {
        let guest = server.guest(name).await;
        let mut socket =
            Socket::join(&server.open_room(&guest, choice("grid-strike", "solo")).await, &guest, encoding)
                .await;
        assert_eq!((socket.seat, socket.encoding), (Some(Seat(0)), encoding));
        socket.strength = Strength::Easy;
        socket.say("ready").await;
        let result = socket.play_out().await;

        assert_eq!(
            (result.reason, result.ranked, outcomes(&result)),
            (Reason::Completed, true, vec![Outcome::Ended])
        );
        assert_eq!(socket.view()["ships"][0]["lives"], 0);
        assert_eq!(socket.view()["ships"][0]["score"], result.seats[0].score);
        let periods: Vec<_> = result.seats[0].records.iter().map(|record| record.period.as_str()).collect();
        assert_eq!(periods, ["all", "day", "week", "month"]);
        server.verified_replay(&result).await;
        scores.push((result.seats[0].score, name.to_owned()));
    }

    server.restart();
    let board: Records = server.get("/boards/grid-strike.solo.normal/records").await.body();
    scores.sort_by_key(|(score, _)| -score);
    let listed: Vec<_> =
        board.records.iter().map(|record| (record.score, record.players[0].name.clone())).collect();
    assert_eq!(listed, scores);
}

async fn whole_match_of_two(game: &str, mode: &str) {
    let server = TestServer::hurried();
    let (mut ann, mut bo) = server.start_pair(game, mode).await;
    let (result, as_bo_heard) = tokio::join!(ann.play_out(), bo.play_out());

    assert_eq!(result, as_bo_heard);
    assert_eq!(result.reason, Reason::Completed);
    assert_eq!(ann.view(), bo.view(), "JSON patches and binary diffs build the same view");
    let replay = server.verified_replay(&result).await;
    assert!([Seat(0), Seat(1)].iter().all(|seat| replay.inputs.iter().any(|entry| entry.seat == *seat)));
    if result.mode == Mode::Coop {
        assert_eq!(result.seats[0].score, result.seats[1].score);
        let board: Records =
            server.get(&format!("/boards/{game}.coop.{}/records", result.level)).await.body();
        assert_eq!((board.records[0].score, board.records[0].players.len()), (result.seats[0].score, 2));
    } else {
        assert_eq!(result.unranked_reason, Some(UnrankedReason::Friendly));
    }
}

#[tokio::test]
async fn two_fly_grid_strike_together() {
    whole_match_of_two("grid-strike", "coop").await;
}

#[tokio::test]
async fn two_fly_grid_strike_against_each_other() {
    whole_match_of_two("grid-strike", "versus").await;
}

#[tokio::test]
async fn two_duel_in_sky_raid() {
    whole_match_of_two("sky-raid", "versus").await;
}

#[tokio::test]
async fn a_hard_bot_beats_a_ship_that_does_nothing() {
    let server = TestServer::hurried();
    let room = json!({ "game": "grid-strike", "mode": "versus", "bot": "hard" });
    let result = server.start_alone(&server.guest("Ann").await, room).await.expect_result().await;
    assert_eq!(outcomes(&result), [Outcome::Lost, Outcome::Won]);
    assert_eq!((result.ranked, result.unranked_reason), (false, Some(UnrankedReason::BotSeat)));
    assert_eq!(result.seats[1].player.name, "Hard Bot");
    server.verified_replay(&result).await;
}

#[tokio::test]
async fn a_rematch_needs_both_and_has_a_new_deal() {
    let server = TestServer::start();
    let (mut ann, mut bo) = server.start_pair("grid-strike", "versus").await;
    ann.say("resign").await;
    let first = bo.expect_result().await;
    assert_eq!((first.reason, outcomes(&first)), (Reason::Resigned, vec![Outcome::Lost, Outcome::Won]));

    ann.say("ready").await;
    bo.until(|bo| bo.room.seats[0].ready).await;
    assert_eq!(bo.room.phase, Phase::Finished);
    bo.say("ready").await;
    bo.expect_start().await;
    bo.say("resign").await;
    let second = bo.expect_result().await;
    assert_ne!(server.verified_replay(&first).await.seed, server.verified_replay(&second).await.seed);
}

#[tokio::test]
async fn the_game_can_be_changed_between_matches_only() {
    let server = TestServer::start();
    let (mut ann, mut bo) = server.start_pair("grid-strike", "versus").await;
    let mut watcher = Socket::watch(&ann.room.ws_url, Encoding::Json).await;
    let next = |game: &str, mode: &str| json!({ "type": "next", "game": game, "mode": mode });
    bo.send(next("mines", "versus")).await;
    bo.expect_rejected("in_match").await;
    bo.say("resign").await;
    bo.expect_result().await;
    ann.expect_result().await;

    bo.send(next("chess", "versus")).await;
    assert!(bo.expect_rejected("unknown_game").await.message.contains("grid-strike"));
    bo.send(next("mines", "solo")).await;
    bo.expect_rejected("seat_taken").await;
    bo.send(next("mines", "versus")).await;
    ann.expect_phase(Phase::Waiting).await;
    assert_eq!(
        (ann.room.game.as_str(), ann.room.level.as_str(), &ann.room.code),
        ("mines", "beginner", &bo.room.code)
    );

    Socket::ready_both(&mut ann, &mut bo).await;
    assert_eq!(bo.view()["cells"].as_array().unwrap().len(), 9);
    watcher.until(|watcher| watcher.view()["progress"] == json!([0, 0])).await;
}

#[tokio::test]
async fn a_coop_partner_flies_on_after_a_resignation_but_a_bot_does_not() {
    let server = TestServer::start();
    let (mut ann, mut bo) = server.start_pair("grid-strike", "coop").await;
    ann.say("resign").await;
    bo.until(|bo| bo.view()["ships"][0]["lives"] == 0).await;
    let tick = bo.position.tick;
    bo.until(|bo| bo.position.tick > tick).await;
    assert_eq!((bo.room.phase, &bo.result), (Phase::Playing, &None));

    let room = json!({ "game": "grid-strike", "mode": "coop", "bot": "hard" });
    let mut cy = server.start_alone(&server.guest("Cy").await, room).await;
    cy.say("resign").await;
    assert_eq!(cy.expect_result().await.reason, Reason::Resigned);
}

#[tokio::test]
async fn leaving_loses_the_match_and_frees_the_seat() {
    let server = TestServer::start();
    let (mut ann, mut bo) = server.start_pair("grid-strike", "versus").await;
    bo.say("leave").await;
    assert_eq!(outcomes(&ann.expect_result().await), [Outcome::Won, Outcome::Lost]);
    assert_eq!(ann.room.seats[1].player, None);
    while bo.next().await != Heard::Closed {}
    assert_eq!(bo.result, ann.result);

    let mut cy = Socket::join(&ann.room, &server.guest("Cy").await, Encoding::Json).await;
    assert_eq!((cy.seat, Some(cy.expect_result().await)), (Some(Seat(1)), ann.result));
}

#[tokio::test]
async fn restarting_a_run_keeps_its_score() {
    let server = TestServer::start();
    let guest = server.guest("Ann").await;
    let mut ann = server.start_alone(&guest, choice("grid-strike", "solo")).await;
    let first = ann.room.match_id.clone().unwrap();
    ann.say("restart").await;
    ann.until(|ann| ann.room.match_id.as_ref() != Some(&first)).await;
    ann.expect_start().await;
    let result = server.get(&format!("/matches/{first}")).await.json();
    assert_eq!((&result["reason"], &result["ranked"]), (&json!("resigned"), &json!(true)));
}
