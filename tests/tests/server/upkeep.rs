//! What the server clears away, and what it keeps.

use std::time::Duration;

use heroboard_shared::api::{MatchResult, Reason};
use heroboard_tests::{TestServer, choice, eventually};

#[tokio::test]
async fn replays_expire_unless_they_stand_behind_a_record() {
    let server = TestServer::with(|config| config.limits.replay_retention = Duration::ZERO);
    let ann = server.guest("Ann").await;
    let (record, no_better) = (server.resigned_run(&ann).await, server.resigned_run(&ann).await);
    let mut unranked = server.start_alone(&ann, choice("mines", "solo")).await;
    unranked.say("resign").await;
    let expect_expiry = async |result: &MatchResult| {
        let path = format!("/matches/{}", result.match_id);
        let is_gone = async || (server.get(&format!("{path}/replay")).await.status == 410).then_some(());
        eventually("the replay expires", is_gone).await;
        assert_eq!(&server.get(&path).await.body::<MatchResult>(), result);
    };
    expect_expiry(&unranked.expect_result().await).await;
    // Unless midnight came between the two, and made it the new day's best.
    if !no_better.seats[0].records.iter().any(|record| record.personal_best) {
        expect_expiry(&no_better).await;
    }
    server.verified_replay(&record).await;

    let mut better = server.start_alone(&ann, choice("grid-strike", "solo")).await;
    better.play_until(|better| better.view()["ships"][0]["score"] != 0).await;
    better.say("resign").await;
    let better = better.expect_result().await;
    if better.finished_at[..10] == record.finished_at[..10] {
        expect_expiry(&record).await;
    }
    server.verified_replay(&better).await;
}

#[tokio::test]
async fn a_match_that_nobody_returns_to_after_a_restart_is_closed_with_its_score() {
    let mut server = TestServer::with(|config| config.limits.idle_room = Duration::from_secs(3));
    let ann = server.start_alone(&server.guest("Ann").await, choice("grid-strike", "solo")).await;
    server.restart();
    let path = format!("/matches/{}", ann.room.match_id.as_ref().unwrap());
    let is_over = async || Some(server.get(&path).await).filter(|answer| answer.status == 200);
    let result: MatchResult = eventually("it is over", is_over).await.body();
    assert_eq!((result.reason, result.ranked), (Reason::Abandoned, true));
    server.get(&format!("/rooms/{}", ann.room.code)).await.expect_error(404, "room_not_found");
}
