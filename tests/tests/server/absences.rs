//! Nobody loses a match for being away when their rival, or the server, was away too.

use std::time::Duration;

use heroboard_shared::api::{MatchResult, Phase, Reason, Room};
use heroboard_tests::{Arcade, Socket, TestServer, choice, eventually, keys};

async fn rated_pair(server: &TestServer, game: &str) -> (Socket, Socket) {
    let (ann, bo) = (server.guest("Ann").await, server.guest("Bo").await);
    let queue = |guest| server.call(guest, "POST /queue", choice(game, "versus"));
    let room: Room = tokio::join!(queue(&ann), queue(&bo)).0.body();
    Arcade::start_in(&room, &ann, &bo).await
}

async fn stored_result(server: &TestServer, room: &Room) -> MatchResult {
    let path = format!("/matches/{}", room.match_id.as_ref().expect("there is a match"));
    eventually("it is over", async || Some(server.get(&path).await).filter(|answer| answer.status == 200))
        .await
        .body()
}

#[tokio::test]
async fn when_both_rivals_drop_and_neither_returns_nobody_wins() {
    for game in ["grid-strike", "link"] {
        let server = TestServer::with(|config| config.limits.grace = Duration::from_secs(4));
        let (mut ann, mut bo) = rated_pair(&server, game).await;
        tokio::join!(ann.drop_connection(), bo.drop_connection());
        let result = stored_result(&server, &ann.room).await;
        assert_eq!((result.reason, result.ranked), (Reason::Aborted, false), "{game}");
    }
}

#[tokio::test]
async fn a_race_goes_on_from_where_it_was_however_long_the_server_was_away() {
    let mut server = TestServer::start();
    let (ann, bo) = rated_pair(&server, "link").await;
    server.stop();
    server.database.connect().await.run("UPDATE matches SET started_at = started_at - 3600000").await;
    server.restart();
    let (mut ann, mut bo) = (ann.rejoin().await, bo.rejoin().await);
    ann.expect_start().await;
    assert!(ann.ping().await.ms < 300_000);
    bo.say("resign").await;
    let result = ann.expect_result().await;
    assert_eq!((result.reason, result.ranked), (Reason::Resigned, true));
}

#[tokio::test]
async fn a_race_that_nobody_returns_to_after_an_outage_is_nobodys() {
    let mut server = TestServer::start();
    let (mut ann, _bo) = rated_pair(&server, "link").await;
    ann.play_until(|ann| ann.position.ack >= 2).await;
    server.stop();
    server.database.connect().await.run("UPDATE matches SET started_at = started_at - 3600000").await;
    server.restart_with(|config| config.limits.idle_room = Duration::from_millis(500));
    let result = stored_result(&server, &ann.room).await;
    assert_eq!((result.reason, result.ranked), (Reason::Aborted, false));
}

#[tokio::test]
async fn a_partner_who_is_out_drops_without_pausing_the_survivor() {
    let server = TestServer::start();
    let (mut ann, mut bo) = server.start_pair("grid-strike", "coop").await;
    bo.say("resign").await;
    bo.ping().await;
    bo.drop_connection().await;
    ann.until(|ann| !ann.room.seats[1].connected).await;
    ann.act(keys(1, 0, true)).await;
    assert_eq!((ann.room.phase, ann.room.seats[1].forfeits_in_ms), (Phase::Playing, None));
}
