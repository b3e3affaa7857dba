//! One match through a `kill -9`, a SIGTERM or a full disk.

use futures_util::future::join_all;
use heroboard_engine::{Pace, catalog};
use heroboard_shared::api::Phase;
use heroboard_tests::{Socket, TestDatabase, choice, keys};
use serde_json::json;

use crate::program::Served;

/// Returns once all that the server has acknowledged so far is committed: this waits for a later round.
pub(crate) async fn wait_for_the_journal(database: &TestDatabase, shooter: &mut Socket) {
    let tick = i64::from(shooter.position.tick);
    let mut sql = database.connect().await;
    let reached = "SELECT COALESCE(MAX(reached), 0) FROM (
                     SELECT match_id, reached FROM journal UNION ALL SELECT match_id, reached FROM journal_tail
                   ) AS logs WHERE match_id = $1";
    let id = shooter.room.match_id.clone().unwrap();
    // Two rounds on, since one that was under way may have passed another room by.
    while sql.number_for(reached, id.as_str()).await <= tick + 60 {
        shooter.let_bot_move(0).await;
        shooter.next().await;
    }
}

#[tokio::test]
async fn a_match_of_every_game_goes_on_after_a_kill() {
    let database = TestDatabase::fresh();
    let mut server = Served::on(&database);
    let begin = async |game: &&heroboard_engine::Info| {
        let (mut ann, bo) = server.start_pair(game.id, "versus").await;
        ann.play_until(|ann| ann.position.ack >= 1).await;
        (game.pace, ann, bo)
    };
    let matches = join_all(catalog().collect::<Vec<_>>().iter().map(begin)).await;
    assert!(matches.len() >= 5);
    let mut clock = server.start_alone(&server.guest("Cy").await, choice("grid-strike", "solo")).await;
    wait_for_the_journal(&database, &mut clock).await;
    server.kill();
    server.start_again();

    let resume = async |(pace, before, bo): (Pace, Socket, Socket)| {
        let (mut ann, mut bo) = (before.rejoin().await, bo.rejoin().await);
        ann.until(|ann| ann.snapshots == 1).await;
        assert_eq!(ann.room.match_id, before.room.match_id);
        if pace == Pace::Ticks {
            assert!(ann.room.phase == Phase::Paused && ann.position.tick >= before.position.tick);
            Socket::ready_both(&mut ann, &mut bo).await;
            ann.act(keys(1, 0, true)).await;
        } else {
            assert_eq!(ann.room.phase, Phase::Playing);
            let boards =
                |socket: &Socket| ["cells", "tiles", "stones"].map(|board| socket.view()[board].clone());
            assert!(
                boards(&before).iter().any(|board| board.is_array()),
                "this puzzle's board has another name"
            );
            assert_eq!(boards(&ann), boards(&before));
        }
        bo.say("resign").await;
        let replay = server.verified_replay(&ann.expect_result().await).await;
        assert!(replay.inputs.iter().any(|entry| entry.input.is_some()));
    };
    join_all(matches.into_iter().map(resume)).await;
}

#[tokio::test]
async fn sigterm_tells_the_players_and_loses_no_input() {
    let database = TestDatabase::fresh();
    let mut server = Served::on(&database);
    let guest = server.guest("Ann").await;
    let mut shooter = server.start_alone(&guest, choice("sky-raid", "solo")).await;
    let mut puzzle = server.start_alone(&guest, choice("mines", "solo")).await;
    for x in 0..5 {
        shooter.act(keys(x % 2, 0, true)).await;
        puzzle.act(json!({ "action": "flag", "x": x, "y": 0 })).await;
    }
    let began = std::time::Instant::now();
    let (status, ..) = tokio::join!(
        server.terminate(),
        shooter.expect_error("restarting"),
        puzzle.expect_error("restarting")
    );
    eprintln!("it stopped in {:?}", began.elapsed());
    assert!(status.success());

    server.start_again();
    for before in [shooter, puzzle] {
        let mut after = before.rejoin().await;
        after.until(|after| after.snapshots == 1).await;
        assert_eq!((after.position.tick, after.view()), (before.position.tick, before.view()));
        after.say("resign").await;
        let log = server.verified_replay(&after.expect_result().await).await.inputs;
        assert_eq!(log.iter().filter(|entry| entry.input.is_some()).count(), 5);
    }
}

#[tokio::test]
async fn a_result_that_had_not_landed_was_never_told() {
    let database = TestDatabase::fresh();
    let mut server = Served::on(&database);
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("grid-strike", "solo")).await;
    wait_for_the_journal(&database, &mut ann).await;
    let mut sql = database.connect().await;
    sql.lock().await;
    ann.say("resign").await;
    ann.ping().await;
    server.kill();
    sql.unlock().await;
    while ann.next().await != heroboard_tests::Heard::Closed {}
    assert_eq!(ann.result, None);

    server.start_again();
    assert_eq!(ann.rejoin().await.room.phase, Phase::Paused);
}

#[cfg(target_os = "linux")]
fn allow_files_of(server: &Served, bytes: u64) {
    let limits = Some((bytes, rlimit::INFINITY));
    rlimit::prlimit(server.id().try_into().unwrap(), rlimit::Resource::FSIZE, limits, None).unwrap();
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_is_not_ready_even_with_no_match_live() {
    let database = TestDatabase::sqlite();
    let server = Served::on(&database);
    assert_eq!(server.page("/readyz").await.status, 200);
    allow_files_of(&server, 0);
    server.post("/players", json!({})).await.expect_error(503, "storage_unavailable");
    assert_eq!(server.page("/readyz").await.status, 503);
    allow_files_of(&server, rlimit::INFINITY);
    assert_eq!(server.page("/readyz").await.status, 200);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_result_waits_out_a_full_disk() {
    let database = TestDatabase::sqlite();
    let server = Served::on(&database);
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("grid-strike", "solo")).await;
    allow_files_of(&server, 0);
    server.expect_readiness(503).await;
    server.expect_in_log("cannot write").await;
    ann.act(keys(1, 0, true)).await;
    ann.say("resign").await;
    ann.ping().await;
    assert_eq!(ann.result, None);

    allow_files_of(&server, rlimit::INFINITY);
    server.verified_replay(&ann.expect_result().await).await;
    server.expect_readiness(200).await;
}
