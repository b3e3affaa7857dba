//! Racing a finished solo run on its own deal.

use std::time::Duration;

use heroboard_engine::catalog;
use heroboard_shared::api::{ErrorBody, Ghost, MatchResult, Outcome, UnrankedReason};
use heroboard_tests::{TestServer, against, choice, eventually};
use serde_json::json;

#[tokio::test]
async fn a_run_of_any_game_is_raced_on_its_deal_beaten_and_sent_back() {
    let server = TestServer::start();
    let [ann, bo] = [server.program("Ann").await, server.program("Bo").await];
    for game in catalog() {
        let level = (game.id == "mines").then_some("beginner-noguess");
        let race_a_new_deal = async || {
            let mut first =
                server.start_alone(&ann, json!({ "game": game.id, "mode": "solo", "level": level })).await;
            first.say("resign").await;
            let hers = first.expect_result().await;
            let (run, his) = server.play_alone(&bo, against(&hers)).await;
            (his.seats[0].outcome != Outcome::Lost).then_some((hers, run, his))
        };
        // On a few deals, the rabbit gets away from the bot.
        let (hers, run, his) = eventually("the bot has a score", race_a_new_deal).await;

        let race = his.ghost.clone().unwrap();
        assert_eq!((&race.match_id, race.outcome), (&hers.match_id, Outcome::Won), "{}", game.id);
        assert_eq!((run.room.ghost, his.unranked_reason), (Some(race.match_id), Some(UnrankedReason::Ghost)));
        let (original, again) = (server.verified_replay(&hers).await, server.verified_replay(&his).await);
        assert_eq!((again.level, again.seed, again.deal), (original.level, original.seed, original.deal));
        let ghost: Ghost = server.get(&format!("/matches/{}/ghost", his.match_id)).await.body();
        assert!(ghost.result == his && ghost.marks.last().unwrap().progress > 0, "{}", game.id);

        let mut back = server.start_alone(&ann, against(&his)).await;
        back.say("resign").await;
        assert_eq!(back.expect_result().await.ghost.unwrap().outcome, Outcome::Lost, "{}", game.id);
    }
}

#[tokio::test]
async fn in_minesweeper_the_ghosts_first_open_is_the_start_also_after_a_restart_and_a_crash() {
    let mut server = TestServer::start();
    let (ann, open) = (server.guest("Ann").await, json!({ "action": "open", "x": 20, "y": 7 }));
    let mut first =
        server.start_alone(&ann, json!({ "game": "mines", "mode": "solo", "level": "expert" })).await;
    first.act(json!({ "action": "flag", "x": 0, "y": 0 })).await;
    first.act(json!({ "action": "open", "x": 0, "y": 0 })).await;
    first.act(json!({ "action": "clear", "x": 0, "y": 0 })).await;
    first.act(open.clone()).await;
    first.say("resign").await;
    let hers = first.expect_result().await;

    let run = server.start_alone(&ann, against(&hers)).await;
    server.crash();
    server.restart();
    let mut run = run.rejoin().await;
    run.play_again("restart").await;
    assert_eq!(run.view()["start"], json!([20, 7]));
    run.input(json!({ "action": "open", "x": 3, "y": 3 }), None).await;
    run.expect_rejected("start_first").await;
    run.act(open).await;
    assert!(run.view()["percent"].as_u64() > Some(0));
    run.say("resign").await;
    server.verified_replay(&run.expect_result().await).await;
    assert_eq!(run.view()["cells"], first.view()["cells"]);
}

#[tokio::test]
async fn what_cannot_be_raced_says_why() {
    let server = TestServer::with(|config| config.limits.replay_retention = Duration::ZERO);
    let [ann, bo] = [server.guest("Ann").await, server.guest("Bo").await];
    let (duel, record) = (server.rated_win(&ann, &bo).await, server.resigned_run(&ann).await);
    let mut lost = server.start_alone(&ann, choice("link", "solo")).await;
    let mut live = MatchResult::default();
    (live.game, live.match_id) = ("link".into(), lost.room.match_id.clone().unwrap());
    let refusal = async |result: &MatchResult| {
        let (read, raced) = (
            server.get(&format!("/matches/{}/ghost", result.match_id)).await,
            server.call(&bo, "POST /rooms", against(result)).await,
        );
        let problem =
            serde_json::from_str::<ErrorBody>(&read.text).ok().filter(|_| read.text == raced.text)?.error;
        Some((read.status, problem.code, problem.unfinished))
    };
    let is_known = async || refusal(&live).await.filter(|(.., unfinished)| *unfinished);
    assert_eq!(eventually("the match is stored", is_known).await, (404, "match_not_found".into(), true));
    lost.say("resign").await;
    let lost = lost.expect_result().await;
    let is_gone =
        async || (server.get(&format!("/matches/{}/ghost", lost.match_id)).await.status == 410).then_some(());
    eventually("its replay expires", is_gone).await;
    live.match_id = "0123".to_owned().into();
    for (result, status, code) in
        [(&live, 404, "match_not_found"), (&lost, 410, "replay_expired"), (&duel, 400, "bad_ghost")]
    {
        assert_eq!(refusal(result).await, Some((status, code.into(), false)));
    }
    for (field, value) in [("game", "sky-raid"), ("mode", "coop")] {
        let mut body = against(&record);
        body[field] = json!(value);
        assert!(
            server
                .call(&bo, "POST /rooms", body)
                .await
                .expect_error(400, "bad_ghost")
                .contains("grid-strike.solo")
        );
    }
}
