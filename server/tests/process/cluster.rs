//! Two nodes on a real PostgreSQL, behind a real nginx.

use std::time::Instant;

use heroboard_engine::Rng;
use heroboard_shared::api::{Lobby, MatchResult, Outcome, Phase, Records, Room};
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{
    Answer, Guest, Postgres, Socket, TestApi, TestDatabase, choice, daily, eventually, keys, outcomes,
    stay_within_one_day,
};
use serde_json::json;

use crate::crashes::wait_for_the_journal;
use crate::crowd::Crowd;
use crate::nginx::Nginx;
use crate::program::{Served, run};

const RATINGS: &str = "/boards/grid-strike.versus.normal/records";

struct Cluster {
    nginx: Nginx,
    nodes: [Served; 2],
    database: TestDatabase,
    postgres: Postgres,
}

pub(crate) fn postgres() -> Postgres {
    let mut postgres = Postgres::new(&[]);
    postgres.start();
    postgres
}

impl Cluster {
    async fn start() -> Self {
        let postgres = postgres();
        let database = TestDatabase::within(&postgres);
        let nodes = ["/node/1", "/node/2"].map(|path| {
            Served::with(&database, |node| node.args(["--trusted-proxy", "127.0.0.1", "--node-url", path]))
        });
        Self { nginx: Nginx::before(&nodes).await, nodes, database, postgres }
    }

    /// A rated match between two who have entered through different nodes, and the number of the node that runs it.
    async fn quick_match(&self) -> (Socket, Socket, usize) {
        let (ann, bo) = (self.nodes[0].guest("Ann").await, self.nodes[1].guest("Bo").await);
        let ask = async |node: &TestApi, guest: &Guest| {
            let asking =
                async || Some(node.call(guest, "POST /queue", choice("grid-strike", "versus")).await);
            let paired = async || asking().await.filter(|answer| answer.status != 202);
            eventually("they are paired", paired).await.body::<Room>()
        };
        let (hers, his) = tokio::join!(ask(&self.nodes[0], &ann), ask(&self.nodes[1], &bo));
        assert_eq!(hers.code, his.code);
        let room = self.nginx.room(&hers).await;
        let (mut ann, bo) = TestApi::start_in(&room, &ann, &bo).await;
        wait_for_the_journal(&self.database, &mut ann).await;
        (ann, bo, usize::from(room.ws_url.contains("/node/2/")))
    }

    /// As a client does it: asks where the room is, until it is somewhere else.
    async fn follow(&self, old: &Socket) -> Socket {
        let has_moved = async || {
            let answer = Some(self.nginx.get(&format!("/rooms/{}", old.room.code)).await);
            let room = answer.filter(|answer| answer.status == 200)?.body::<Room>();
            (room.ws_url != old.room.ws_url).then_some(room)
        };
        Socket::join(&eventually("it has moved", has_moved).await, old.guest.as_ref().unwrap(), old.encoding)
            .await
    }

    async fn expect_only_result(&self, result: &MatchResult) {
        self.nginx.verified_replay(result).await;
        let board: Records = self.nginx.get(RATINGS).await.body();
        let ratings: Vec<_> =
            board.records.iter().map(|record| (&record.players[0].id, record.score)).collect();
        let player = |outcome| &result.seats.iter().find(|seat| seat.outcome == outcome).unwrap().player.id;
        assert_eq!(ratings, [(player(Outcome::Won), 1662), (player(Outcome::Lost), 1338)]);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn two_nodes_are_one_arcade() {
    let cluster = Cluster::start().await;
    let (mut ann, mut bo, owner) = cluster.quick_match().await;
    let other = &cluster.nodes[1 - owner];
    let astray = format!("ws://{}/api/v1/rooms/{}/ws", other.address(), ann.room.code);
    Socket::knock(&astray, None, Encoding::Json).await.expect_error("moved").await;
    bo.say("resign").await;
    cluster.expect_only_result(&ann.expect_result().await).await;

    let (cy, public) = (other.guest("Cy").await, json!({ "game": "link", "mode": "versus", "public": true }));
    let invite = cluster.nodes[owner].open_room(&cy, public).await;
    assert_eq!(other.get("/rooms").await.json()["rooms"][0]["code"], invite.code.as_str());
    TestApi::start_in(&cluster.nginx.room(&invite).await, &cy, ann.guest.as_ref().unwrap()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn two_nodes_have_one_daily_deal_and_give_one_first_try() {
    stay_within_one_day().await;
    let cluster = Cluster::start().await;
    let ann = cluster.nginx.program("Ann").await;
    let tab = async |node: &TestApi| {
        let room = cluster.nginx.room(&node.open_room(&ann, daily("link")).await).await;
        let mut socket = Socket::join(&room, &ann, Encoding::Json).await;
        socket.play_again("ready").await;
        socket
    };
    let mut tabs = <[Socket; 2]>::from(tokio::join!(tab(&cluster.nodes[0]), tab(&cluster.nodes[1])));
    tabs.sort_by_key(|tab| tab.room.practice);
    let [first, second] = &mut tabs;
    assert_eq!((first.view(), first.room.practice, second.room.practice), (second.view(), false, true));
    let id = first.play_out().await.match_id;
    for node in &cluster.nodes {
        assert_eq!(node.scores("link.daily", "?players=bots").await.len(), 1);
        node.get(&format!("/matches/{id}/replay")).await.expect_error(403, "sealed");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn the_lobby_and_a_challenge_reach_across_nodes_and_through_nginx() {
    let mut cluster = Cluster::start().await;
    let [one, other] = &cluster.nodes;
    let (cy, di) = (one.guest("Cy").await, one.guest("Di").await);
    let mut wall = cluster.nginx.events("?topics=lobby", None, None).await;
    let (_hers, mut his) =
        (one.events("", Some(&cy), None).await, other.events("?topics=", Some(&di), None).await);
    wall.until("lobby", |lobby: &Lobby| lobby.online == 2).await;

    let room = one.open_room(&cy, TestApi::table([&cy, &di], true)).await;
    let mut asker = Socket::join(&cluster.nginx.room(&room).await, &cy, Encoding::Json).await;
    assert_eq!(his.expect::<Room>("invite").await.code, room.code);
    other.call(&di, &format!("DELETE /me/invites/{}", room.code), json!({})).await;
    asker.expect_error("declined").await;

    let (ann, _bo, owner) = cluster.quick_match().await;
    let mut wall = cluster.nodes[1 - owner].events("?topics=lobby", None, None).await;
    wall.until("lobby", |lobby: &Lobby| {
        lobby.online == 4 && lobby.live.iter().any(|it| it.code == ann.room.code)
    })
    .await;
    cluster.nodes[owner].kill();
    wall.until("lobby", |lobby: &Lobby| lobby.online == 1 && lobby.live.is_empty()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn nginx_keeps_the_metrics_private() {
    let cluster = Cluster::start().await;
    assert!(cluster.nodes[0].page("/metrics").await.text.contains("heroboard_rooms"));
    for path in [
        "/metrics",
        "/metrics/",
        "/metrics//",
        "//metrics",
        "/%6detrics",
        "/metrics?x",
        "/node/1/metrics",
        "/node/2/api/..%2fmetrics",
    ] {
        assert_eq!(cluster.nginx.page(path).await.status, 404, "{path}");
    }
    assert_eq!(cluster.nginx.page("/readyz").await.status, 200);
    assert!(!cluster.nodes[0].log().contains(Postgres::PASSWORD));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn nginx_passes_on_an_outer_proxys_scheme() {
    let cluster = Cluster::start().await;
    let open =
        cluster.nginx.api("POST /rooms", Some(&cluster.nginx.guest("Ann").await), &choice("mines", "solo"));
    let plain: Room = Answer::to(open.try_clone().unwrap()).await.body();
    let secure: Room = Answer::to(open.header("x-forwarded-proto", "https")).await.body();
    assert!(plain.ws_url.starts_with("ws:") && secure.ws_url.starts_with("wss:"), "{plain:?} {secure:?}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn a_killed_nodes_match_goes_on_at_the_other() {
    let mut cluster = Cluster::start().await;
    let (before, bo, owner) = cluster.quick_match().await;
    cluster.nodes[owner].kill();
    let began = Instant::now();
    let (mut ann, mut bo) = (cluster.follow(&before).await, cluster.follow(&bo).await);
    Socket::ready_both(&mut ann, &mut bo).await;
    ann.act(keys(1, 0, true)).await;
    eprintln!("play went on {:?} after the kill", began.elapsed());

    assert!(ann.room.match_id == before.room.match_id && ann.position.tick > 60);
    bo.say("resign").await;
    cluster.expect_only_result(&ann.expect_result().await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn a_node_that_freezes_in_a_transaction_blocks_nobody_and_writes_nothing_when_it_wakes() {
    let cluster = Cluster::start().await;
    let (mut old_ann, mut old_bo, owner) = cluster.quick_match().await;
    let (mut holder, mut onlooker) = (cluster.database.connect().await, cluster.database.connect().await);
    // Her loss is on its way to the database, and the node has the room's lock, when it freezes.
    holder.lock().await;
    old_ann.say("resign").await;
    old_ann.ping().await;
    let waiting =
        "SELECT COUNT(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE 'INSERT%'";
    eventually("it waits in a transaction", async || (onlooker.number(waiting).await > 0).then_some(()))
        .await;
    cluster.nodes[owner].signal("STOP");
    holder.unlock().await;

    let (mut ann, mut bo) = (cluster.follow(&old_ann).await, cluster.follow(&old_bo).await);
    assert_eq!(ann.room.phase, Phase::Paused);
    bo.say("resign").await;
    let result = ann.expect_result().await;
    assert_eq!(outcomes(&result)[ann.seat.unwrap().index()], Outcome::Won);

    cluster.nodes[owner].signal("CONT");
    tokio::join!(old_ann.expect_error("moved"), old_bo.expect_error("moved"));
    assert_eq!((old_ann.result, old_bo.result), (None, None));
    cluster.nodes[owner].expect_metric("heroboard_rooms", 0.0).await;
    cluster.expect_only_result(&result).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn a_node_that_freezes_in_mid_match_sends_its_clients_on_and_joins_again() {
    let cluster = Cluster::start().await;
    let (mut old_ann, old_bo, owner) = cluster.quick_match().await;
    let frozen = &cluster.nodes[owner];
    frozen.signal("STOP");
    let (mut ann, mut bo) = (cluster.follow(&old_ann).await, cluster.follow(&old_bo).await);
    Socket::ready_both(&mut ann, &mut bo).await;
    old_ann.say("resign").await;
    frozen.signal("CONT");
    old_ann.expect_error("moved").await;

    bo.say("resign").await;
    cluster.expect_only_result(&ann.expect_result().await).await;
    let opens = async || {
        let answer = frozen.call(ann.guest.as_ref().unwrap(), "POST /rooms", choice("mines", "solo")).await;
        (answer.status == 201).then_some(())
    };
    eventually("it opens rooms again", opens).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL and nginx"]
async fn a_rolling_restart_under_load_loses_no_match() {
    let mut cluster = Cluster::start().await;
    let mut crowd = Crowd::start(&cluster.nginx, 20, &mut Rng::seeded(2)).await;
    for node in &mut cluster.nodes {
        crowd.expect_play().await;
        assert!(node.metric("heroboard_rooms").await > 0.0);
        assert!(node.terminate().await.success());
        node.start_again();
    }
    crowd.audit(&cluster.database).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL and nginx"]
async fn a_crash_of_postgresql_loses_no_result() {
    let mut cluster = Cluster::start().await;
    let mut crowd = Crowd::start(&cluster.nginx, 10, &mut Rng::seeded(3)).await;
    crowd.expect_play().await;
    let guest = cluster.nginx.guest("Ann").await;
    let just_told = cluster.nginx.resigned_run(&guest).await;
    cluster.postgres.crash();
    cluster.nodes[0].expect_readiness(503).await;
    cluster.postgres.start();
    for node in &cluster.nodes {
        node.expect_readiness(200).await;
    }
    crowd.audit(&cluster.database).await;
    cluster.nginx.verified_replay(&just_told).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn an_import_brings_a_sqlite_arcade_over_whole() {
    let (file, postgres) = (crate::fixtures::copy_of_newest(), postgres());
    let database = TestDatabase::within(&postgres);
    let import = || run(database.location(), &["import", file.database.location()]);
    import().succeeded();
    import().failed(1, "it has players already");

    let node = crate::fixtures::serve(&database);
    file.expect_whole(&node).await;
    let newcomer = node.resigned_run(&node.guest("Newcomer").await).await;
    assert_eq!(newcomer.seats[0].records[0].rank, 2);
}
