//! At a daily puzzle the first try counts, and nothing gives a second.

use heroboard_shared::api::{MatchResult, Outcome, UnrankedReason};
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Socket, TestServer, daily, eventually, stay_within_one_day};
use serde_json::json;

use super::deal;

/// Not for Rabbit Escape, whose bot slips, and so loses a rare deal.
#[track_caller]
fn expect_practice(result: &MatchResult) {
    assert_eq!(
        (result.seats[0].outcome, result.unranked_reason),
        (Outcome::Won, Some(UnrankedReason::Practice))
    );
}

#[tokio::test]
async fn restarting_leaving_or_giving_up_spends_the_try() {
    stay_within_one_day().await;
    let server = TestServer::start();
    for (game, way) in [("mines", "restart"), ("link", "leave"), ("link", "resign")] {
        let ann = server.program(&format!("Ann to {way}")).await;
        let mut run = server.start_alone(&ann, daily(game)).await;
        let start = run.view();
        assert!(run.room.daily && !run.room.practice);
        if way == "restart" {
            run.play_again(way).await;
        } else {
            run.say(way).await;
            run.until(|run| run.result.is_some()).await;
            run = server.start_alone(&ann, daily(game)).await;
        }
        assert_eq!((run.view(), run.room.practice), (start, true), "{game}");
        expect_practice(&run.play_out().await);
        let standing = deal(&server, &ann, game).await;
        assert_eq!((standing.total, standing.own), (0, Some(Default::default())), "{game}");
    }
}

#[tokio::test]
async fn of_tabs_that_start_at_once_one_has_the_first_try() {
    stay_within_one_day().await;
    let server = TestServer::start();
    let ann = server.program("Ann").await;
    let tab = || server.start_alone(&ann, daily("link"));
    let mut tabs = <[Socket; 3]>::from(tokio::join!(tab(), tab(), tab()));
    tabs.sort_by_key(|tab| tab.room.practice);
    let [first, second, third] = &mut tabs;
    assert!(!first.room.practice && second.room.practice && third.room.practice);
    assert!(first.play_out().await.ranked);
    expect_practice(&second.play_out().await);
    assert_eq!(deal(&server, &ann, "link").await.own.unwrap().record.unwrap().rank, 1);
}

#[tokio::test]
async fn a_first_try_does_not_count_once_a_second_tab_has_scouted_for_it() {
    stay_within_one_day().await;
    let server = TestServer::start();
    for (game, scouts_by_giving_up) in [("mines", false), ("link", true)] {
        let ann = server.program(&format!("Ann at {game}")).await;
        let (mut first, mut scout) =
            (server.start_alone(&ann, daily(game)).await, server.start_alone(&ann, daily(game)).await);
        if scouts_by_giving_up {
            scout.say("resign").await;
            scout.expect_result().await;
        } else {
            let start = scout.view()["start"].clone();
            scout.act(json!({ "action": "open", "x": start[0], "y": start[1] })).await;
        }
        expect_practice(&first.play_out().await);
    }
}

#[tokio::test]
async fn a_crash_gives_no_second_try_and_takes_none_that_was_stored() {
    stay_within_one_day().await;
    let mut server = TestServer::start();
    let (ann, bo) = (server.program("Ann").await, server.program("Bo").await);
    let hers = server.start_alone(&ann, daily("link")).await;
    let is_stored = async || deal(&server, &ann, "link").await.own?.room;
    assert_eq!(eventually("her match is stored", is_stored).await, hers.room.code);
    let his = server.start_alone(&bo, daily("link")).await;
    server.crash();
    // As if the crash had come before the journal's next commit.
    let mut sql = server.database.connect().await;
    sql.run_for("DELETE FROM matches WHERE id = $1", his.room.match_id.as_ref().unwrap().as_str()).await;
    server.restart();

    let mut hers = hers.rejoin().await;
    hers.expect_start().await;
    assert!(hers.play_out().await.ranked);
    let mut his = Socket::join(&server.room(&his.room).await, &bo, Encoding::Json).await;
    his.play_again("ready").await;
    expect_practice(&his.play_out().await);
}
