//! Nobody loses a match for being away when their rival, or the server, was away too.

use std::time::Duration;

use heroboard_shared::api::{MatchResult, Phase, Reason, Room};
use heroboard_tests::{Socket, TestApi, TestServer, choice, eventually};

async fn rated_pair(server: &TestServer, game: &str) -> (Socket, Socket) {
    let (ann, bo) = (server.guest("Ann").await, server.guest("Bo").await);
    let queue = |guest| server.call(guest, "POST /queue", choice(game, "versus"));
    let room: Room = tokio::join!(queue(&ann), queue(&bo)).0.body();
    TestApi::start_in(&room, &ann, &bo).await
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

/// Nobody steers, so one ship soon has no lives left. Gives the survivor and their partner, in a pause.
async fn run_with_one_out(server: &TestServer) -> (Socket, Socket) {
    let (mut ann, mut bo) = server.start_pair("grid-strike", "coop").await;
    let is_out = |socket: &Socket, seat: usize| socket.view()["ships"][seat]["lives"] == 0;
    for _ in 0..50 {
        ann.until(|ann| is_out(ann, 0) || is_out(ann, 1)).await;
        let survivor = if is_out(&ann, 0) { &mut bo } else { &mut ann };
        survivor.say("pause").await;
        ann.until(|ann| matches!(ann.room.phase, Phase::Paused | Phase::Finished)).await;
        if ann.room.phase == Phase::Paused {
            return if is_out(&ann, 0) { (bo, ann) } else { (ann, bo) };
        }
        bo.expect_result().await;
        Socket::ready_both(&mut ann, &mut bo).await;
    }
    panic!("the ships always go together");
}

#[tokio::test]
async fn a_partner_who_is_out_drops_without_pausing_the_survivor() {
    let mut server = TestServer::hurried();
    let (survivor, partner) = run_with_one_out(&server).await;
    // So slowly that the survivor stays one.
    server.restart_with(|config| config.limits.tick = Duration::from_secs(60));
    let (mut survivor, mut partner) = (survivor.rejoin().await, partner.rejoin().await);
    survivor.say("ready").await;
    survivor.expect_phase(Phase::Playing).await;
    partner.drop_connection().await;
    let seat = partner.seat.unwrap().index();
    survivor.until(|survivor| !survivor.room.seats[seat].connected).await;
    assert_eq!((survivor.room.phase, survivor.room.seats[seat].forfeits_in_ms), (Phase::Playing, None));
}

#[tokio::test]
async fn a_rival_who_gave_up_on_a_long_outage_takes_no_rated_loss() {
    let mut server = TestServer::start();
    let (ann, _bo) = rated_pair(&server, "link").await;
    server.stop();
    server.database.connect().await.run("UPDATE matches SET started_at = started_at - 3600000").await;
    server.restart_with(|config| config.limits.grace = Duration::from_millis(300));
    let result = ann.rejoin().await.expect_result().await;
    assert_eq!((result.reason, result.ranked), (Reason::Aborted, false));
}

#[tokio::test]
async fn a_missing_rivals_time_stands_still_while_the_database_does_not_answer() {
    let server = TestServer::with(|config| {
        (config.limits.grace, config.limits.grace_in_all) =
            (Duration::from_secs(600), Duration::from_secs(600));
    });
    let (mut ann, mut bo) = rated_pair(&server, "grid-strike").await;
    let seat = bo.seat.unwrap().index();
    bo.drop_connection().await;
    ann.until(|ann| ann.room.seats[seat].forfeits_in_ms.is_some()).await;
    let mut sql = server.database.connect().await;
    sql.run("ALTER TABLE notices RENAME TO elsewhere").await;
    ann.until(|ann| ann.room.seats[seat].forfeits_in_ms.is_none()).await;
    sql.run("ALTER TABLE elsewhere RENAME TO notices").await;
    ann.until(|ann| ann.room.seats[seat].forfeits_in_ms.is_some()).await;
}
