//! One deal for everybody, its board, the streak, and the turn of the day.

use heroboard_engine::catalog;
use heroboard_shared::api::{Daily, MatchResult, Outcome, Profile, Records, UnrankedReason};
use heroboard_tests::{Guest, TestServer, daily, eventually, stay_within_one_day};
use serde_json::json;

use super::{deal, today};

/// A new server on which Ann and Bo have played today's Rabbit Escape, and her result. On a few deals the rabbit gets
/// away from the bot, and then there is none.
async fn rabbit_caught() -> Option<(TestServer, [Guest; 2], MatchResult)> {
    let server = TestServer::start();
    let players = [server.program("Ann").await, server.program("Bo").await];
    let level = deal(&server, &players[0], "rabbit").await.level;
    let result = both_play(&server, &players, "rabbit", &level).await;
    (result.seats[0].outcome == Outcome::Won).then_some((server, players, result))
}

/// Gives the first one's result.
async fn both_play(server: &TestServer, [ann, bo]: &[Guest; 2], game: &str, level: &str) -> MatchResult {
    let (mut hers, mut his) =
        (server.start_alone(ann, daily(game)).await, server.start_alone(bo, daily(game)).await);
    assert_eq!(hers.room.level, level);
    assert_eq!(hers.view()["start"].is_array(), game == "mines");
    tokio::join!(hers.play_for_a_score(), his.play_for_a_score()).0
}

#[tokio::test]
async fn everybody_gets_one_deal_and_it_counts_on_its_own_board_alone() {
    stay_within_one_day().await;
    let (server, players, rabbit) = eventually("the bots catch a daily rabbit", rabbit_caught).await;
    let offer: Daily = server.get("/daily").await.body();
    assert!(
        offer.deals.iter().map(|deal| &*deal.game).eq(catalog().map(|game| game.id))
            && offer.streak.is_none()
    );
    for deal in offer.deals {
        let result = match &*deal.game {
            "rabbit" => rabbit.clone(),
            game => both_play(&server, &players, game, &deal.level).await,
        };
        let places = Vec::from_iter(result.seats[0].records.iter().map(|it| (&*it.board, &*it.period)));
        assert_eq!((places, result.daily.as_ref()), (vec![(&*deal.board, "day")], Some(&offer.date)));
        let page: Records = server.get(&format!("/boards/{}/records?players=bots", deal.board)).await.body();
        assert_eq!(
            (page.total, page.period, page.resets_at),
            (2, offer.date.clone(), Some(offer.resets_at.clone()))
        );
        assert_eq!(server.scores(&deal.board, "").await, []);
        assert_eq!(
            server.scores(&format!("{}.solo.{}", deal.game, deal.level), "?players=bots&period=day").await,
            []
        );
    }
    let deals = "SELECT COUNT(DISTINCT deal) FROM matches";
    assert_eq!(server.database.connect().await.number(deals).await, catalog().count() as i64);
    assert_eq!(server.get(&format!("/players/{}", players[0].player.id)).await.body::<Profile>().bests, []);
    assert!(!server.get("/boards").await.text.contains("daily"));
    server.get("/boards/link.daily/records?period=week").await.expect_error(400, "bad_period");
    server.get("/boards/chess.daily/records").await.expect_error(404, "board_not_found");
}

#[tokio::test]
async fn a_deal_follows_from_the_arcades_secret_and_stays_as_it_was_first_dealt() {
    stay_within_one_day().await;
    let (mut server, other) = (TestServer::start(), TestServer::start());
    let tiles = async |server: &TestServer| {
        server.start_alone(&server.new_player(json!({})).await, daily("link")).await.view()["tiles"].clone()
    };
    let first = tiles(&server).await;
    assert_ne!(tiles(&other).await, first);
    // As after a backup of the morning has been restored.
    server.database.connect().await.run("DELETE FROM daily_deals").await;
    assert_eq!(tiles(&server).await, first);
    // As after an upgrade to a dealer that would lay out another.
    server.database.connect().await.run("DELETE FROM secrets").await;
    server.restart();
    assert_eq!(tiles(&server).await, first);
}

#[tokio::test]
async fn a_shooter_keeps_its_best_try_and_a_voided_one_gives_way_to_the_next() {
    stay_within_one_day().await;
    let server = TestServer::with(|config| config.limits.review_top = 3);
    let (ann, mo) = (server.guest("Ann").await, server.moderator("Mo").await);
    let (mut run, best) = server.play_alone(&ann, daily("grid-strike")).await;
    run.play_again("ready").await;
    run.say("resign").await;
    assert!(best.ranked && run.expect_result().await.ranked);
    assert_eq!(server.scores("grid-strike.daily", "").await, [("Ann".into(), best.seats[0].score)]);
    server.call(&mo, &format!("POST /admin/matches/{}/void", best.match_id), json!({})).await.json();
    assert_eq!(server.scores("grid-strike.daily", "").await, [("Ann".into(), 0)]);
}

#[tokio::test]
async fn a_match_over_midnight_belongs_to_the_day_on_which_it_was_dealt() {
    stay_within_one_day().await;
    let mut server = TestServer::with(|config| config.limits.days_ahead = -1);
    let ann = server.program("Ann").await;
    let (run, eve) = (server.start_alone(&ann, daily("link")).await, today(&server, &ann).await.date);
    server.go_to_day(0);
    let mut run = run.rejoin().await;
    run.expect_start().await;
    let result = run.play_out().await;
    assert!(result.ranked && result.daily.as_ref() == Some(&eve) && !result.finished_at.starts_with(&eve));
    assert_eq!(server.scores("link.daily", &format!("?players=bots&period={eve}")).await.len(), 1);
    let solved = server.verified_replay(&result).await;
    run.play_again("ready").await;
    let practice = run.play_out().await;
    assert_eq!(practice.unranked_reason, Some(UnrankedReason::Practice));
    assert_eq!(server.verified_replay(&practice).await.deal, solved.deal);
    let next = deal(&server, &ann, "link").await;
    assert_eq!(
        (next.total, next.own, next.last_winner.unwrap().match_id),
        (0, None, result.match_id.clone())
    );
}

#[tokio::test]
async fn a_streak_grows_by_the_day_and_ends_with_a_day_that_is_missed() {
    stay_within_one_day().await;
    let mut server = TestServer::start();
    let ann = server.guest("Ann").await;
    for (day, before, after) in [(0, 0, 1), (1, 1, 2), (2, 2, 3), (4, 0, 1)] {
        server.go_to_day(day);
        assert_eq!(today(&server, &ann).await.streak, Some(before), "day {day}");
        for game in ["rabbit", "link"] {
            let mut run = server.start_alone(&ann, daily(game)).await;
            run.say("resign").await;
            assert_eq!(run.expect_result().await.unranked_reason, Some(UnrankedReason::NotWon));
        }
        assert_eq!(today(&server, &ann).await.streak, Some(after), "day {day}");
    }
    let mut sql = server.database.connect().await;
    assert_eq!(sql.number("SELECT COUNT(*) FROM first_tries").await, 2);
    assert_eq!(sql.number("SELECT COUNT(*) FROM daily_deals").await, 2);
}

#[tokio::test]
async fn a_person_is_held_to_the_floor_and_cannot_choose_the_deal() {
    let server = TestServer::start();
    let ann = server.guest("Ann").await;
    let (_, result) = server.play_alone(&ann, daily("link")).await;
    assert_eq!(result.unranked_reason, Some(UnrankedReason::TooFast));
    for (field, value, cause) in [
        ("mode", json!("versus"), "solo"),
        ("level", json!("beginner"), "intermediate-noguess"),
        ("params", json!({ "layout": [".*"] }), "params"),
        ("ghost", json!(result.match_id), "ghost"),
    ] {
        let mut body = daily("mines");
        body[field] = value;
        assert!(server.call(&ann, "POST /rooms", body).await.expect_error(400, "bad_params").contains(cause));
    }
}
