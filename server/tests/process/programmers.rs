//! What programmers rely on: the host's commands for apps, and events and scores through kills.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use futures_util::future::join_all;
use heroboard_engine::Rng;
use heroboard_shared::api::{MatchResult, Matches};
use heroboard_tests::{EventStream, Socket, TestApi, TestApp, TestDatabase, choice, eventually, score_of};

use crate::cluster::postgres;
use crate::nginx::Nginx;
use crate::program::{Served, run};

const KILLS: usize = 20;

fn add_app(database: &TestDatabase, api: &TestApi) -> TestApp {
    let printed = run(database.location(), &["admin", "add-app", "Snake", "--title", "贪吃蛇"]).succeeded();
    TestApp { api: api.clone(), name: "snake".into(), key: printed.strip_suffix('\n').unwrap().into() }
}

#[tokio::test]
async fn the_host_adds_an_app_changes_its_key_moderates_it_and_deletes_it() {
    let database = TestDatabase::fresh();
    let server = Served::on(&database);
    let admin = |arguments: &[&str]| run(database.location(), &[&["admin"], arguments].concat());
    let old = add_app(&database, &server);
    let board = old.board("high", "high", "best").await;
    admin(&["add-app", " SNAKE "]).failed(1, "already");
    admin(&["add-app", "two words"]).failed(1, "a-z, 0-9");
    assert_eq!(admin(&["list-apps"]).succeeded(), "snake\t贪吃蛇\t1\n");

    let new = TestApp { key: admin(&["replace-app-key", "snake"]).succeeded().trim().into(), ..old.clone() };
    old.submit("high", score_of("Ann", 1)).await.expect_error(401, "unauthorized");
    new.score("high", "Ann", 2).await;
    new.score("high", "Bo", 3).await;
    assert_eq!(admin(&["app-player", "snake", "bo", "ban"]).succeeded(), "banned Bo (bo) of snake\n");
    admin(&["revoke-app-key", "snake"]).succeeded();
    new.submit("high", score_of("Ann", 3)).await.expect_error(401, "unauthorized");
    assert_eq!(server.scores(&board, "").await, [("Ann".into(), 2)]);

    admin(&["delete-app", "snake"]).succeeded();
    admin(&["revoke-app-key", "snake"]).failed(1, "no app called snake");
    add_app(&database, &server).board("high", "high", "best").await;
    assert_eq!(server.scores(&board, "").await, []);
}

/// Each sender adds 1 again and again, and repeats a submission until it has a 200.
async fn expect_exact_sums_through_kills(database: &TestDatabase, nodes: &mut [Served]) {
    let snake = add_app(database, &nodes[0]);
    let board = snake.board("total", "high", "sum").await;
    let apps =
        Vec::from_iter(nodes.iter().map(|node| TestApp { api: TestApi::clone(node), ..snake.clone() }));
    let (answered, is_over) = (AtomicI64::new(0), AtomicBool::new(false));
    let senders = (0..16).map(async |sender| {
        for number in (sender..).take_while(|_| !is_over.load(Relaxed)) {
            let mut score = score_of("Ann", 1);
            score["submission_id"] = format!("{sender}/{number}").into();
            let send =
                async || apps[number % apps.len()].request("POST /boards/total/scores", &score).send().await;
            eventually("it is stored", async || send().await.ok().filter(|answer| answer.status() == 200))
                .await;
            answered.fetch_add(1, Relaxed);
        }
    });
    let kills = async {
        for kill in 0..5 {
            let before = answered.load(Relaxed);
            eventually("more are stored", async || (answered.load(Relaxed) > before + 50).then_some(()))
                .await;
            let node = &mut nodes[kill % apps.len()];
            node.kill();
            node.start_again();
        }
        is_over.store(true, Relaxed);
    };
    tokio::join!(join_all(senders), kills);
    assert_eq!(nodes[0].scores(&board, "").await, [("Ann".into(), answered.into_inner())]);
}

#[tokio::test]
async fn every_score_that_was_answered_counts_once_through_kills() {
    let database = TestDatabase::fresh();
    expect_exact_sums_through_kills(&database, &mut [Served::on(&database)]).await;
}

fn two_nodes(database: &TestDatabase) -> [Served; 2] {
    ["/node/1", "/node/2"].map(|path| Served::with(database, |node| node.args(["--node-url", path])))
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_nodes_add_to_one_sum_through_kills() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    expect_exact_sums_through_kills(&database, &mut two_nodes(&database)).await;
}

/// A run in a room of this very node.
async fn play_on(node: &Served) -> MatchResult {
    let guest = node.new_player(serde_json::json!({})).await;
    let mut room = node.open_room(&guest, choice("grid-strike", "solo")).await;
    room.ws_url = format!("ws://{}/api/v1/rooms/{}/ws", node.address(), room.code);
    let mut run = Socket::join(&room, &guest, heroboard_shared::protocol::Encoding::Json).await;
    run.say("ready").await;
    run.until(|run| run.snapshots == 1).await;
    run.say("resign").await;
    run.expect_result().await
}

async fn hear(stream: &mut EventStream, heard: &mut Vec<MatchResult>, until: usize) {
    while heard.len() < until {
        heard.push(stream.expect("result").await);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn a_reader_who_resumes_through_twenty_kills_on_two_nodes_hears_each_result_once_in_order() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    let (mut nodes, mut rng) = (two_nodes(&database), Rng::seeded(20));
    let (mut played, mut heard, mut id) = (Vec::new(), Vec::new(), "0".to_owned());
    for kill in 0..KILLS {
        let (listening, other) = (kill % 2, 1 - kill % 2);
        let mut stream = nodes[listening].events("", None, Some(&id)).await;
        for node in [listening, other] {
            played.push(play_on(&nodes[node]).await);
        }
        // The kill finds the reader caught up, or with results unread or not yet sent.
        hear(&mut stream, &mut heard, played.len() - rng.below(3) as usize).await;
        nodes[listening].kill();
        while let Some((_, result)) = stream.next().await {
            heard.push(serde_json::from_value(result).unwrap());
        }
        id = if stream.id.is_empty() { id } else { stream.id };
        played.push(play_on(&nodes[other]).await);
        nodes[listening].start_again();
    }
    let nginx = Nginx::before(&nodes).await;
    let mut stream = nginx.events("", None, Some(&id)).await;
    played.push(play_on(&nodes[0]).await);
    hear(&mut stream, &mut heard, played.len()).await;
    assert_eq!(heard, played);

    played.reverse();
    assert_eq!(nginx.get("/matches?limit=100").await.body::<Matches>().matches, played);
    assert_eq!(nginx.get("/exports/matches.ndjson").await.text.lines().count(), played.len());
}
