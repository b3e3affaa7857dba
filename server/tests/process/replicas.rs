//! Nodes with the same settings, behind a proxy that knows nothing of rooms.

use std::net::UdpSocket;
use std::process::Stdio;

use heroboard_shared::api::{MatchResult, Phase, Room};
use heroboard_shared::protocol::{Encoding, ServerMessage};
use heroboard_tests::{Answer, Daemon, Guest, Heard, Socket, TestApi, TestDatabase, choice, eventually};
use reqwest::Method;
use serde_json::json;

use crate::arena::Class;
use crate::cluster::postgres;
use crate::crashes::wait_for_the_journal;
use crate::nginx::Nginx;
use crate::program::Served;

fn replica(database: &TestDatabase, flags: &[&str]) -> Served {
    Served::with_default_limits(database, |node| node.args(["--trusted-proxy", "127.0.0.1"]).args(flags))
}

fn socket_at(node: &TestApi, room: &Room) -> String {
    format!("{}/api/v1/rooms/{}/ws", node.url().replacen("http", "ws", 1), room.code)
}

/// As a client does it: again and again, until a node welcomes them.
async fn come_back(url: &str, guest: &Guest) -> Socket {
    let is_welcomed = async || {
        let mut socket = Socket::try_open(url).await?;
        socket.hello(Some(guest), Encoding::Json).await;
        matches!(socket.next().await, Heard::Message(it) if matches!(*it, ServerMessage::Welcome(_)))
            .then_some(socket)
    };
    eventually("they are back", is_welcomed).await
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn three_replicas_carry_a_party_and_a_tournament_through_the_kill_of_one() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    let mut nodes = [(); 3].map(|()| replica(&database, &[]));
    let nginx = Nginx::before(&nodes).await;
    let class = Class::start(&nginx).await;
    let matches = class.warm_up().await;

    let mut guests = Vec::new();
    for number in 0..6 {
        guests.push(nginx.guest(&format!("Reveller {number}")).await);
    }
    let room = nginx.room(&nodes[0].open_room(&guests[0], choice("link", "party")).await).await;
    let mut party = Vec::new();
    for guest in &guests {
        party.push(Socket::join(&room, guest, Encoding::Json).await);
    }
    party[0].say("start").await;
    for socket in &mut party {
        socket.expect_start().await;
    }
    let dealt = party[0].view()["tiles"].clone();
    party[0].play_until(|it| it.view()["tiles"] != dealt).await;
    let (match_id, passed_on) = (party[0].room.match_id.clone(), "heroboard_websockets_passed_on");
    assert!(nodes[1].metric(passed_on).await + nodes[2].metric(passed_on).await > 0.0);
    // A shooter of the same node shows how far its journal has got.
    let runner = nodes[0].guest("Runner").await;
    wait_for_the_journal(&database, &mut nodes[0].start_alone(&runner, choice("grid-strike", "solo")).await)
        .await;

    nodes[0].kill();
    let mut party = futures_util::future::join_all(guests.iter().map(|it| come_back(&room.ws_url, it))).await;
    party[0].until(|it| it.snapshots > 0 && it.room.phase == Phase::Playing).await;
    assert!(party[0].room.match_id == match_id && party[0].view()["tiles"] != dealt);
    for socket in &mut party[1..] {
        socket.say("resign").await;
    }
    let result: MatchResult = party[0].play_out().await;
    assert_eq!((result.seats.len(), result.seats[0].place), (6, 1));
    nginx.verified_replay(&result).await;
    class.audit(&database, matches).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_socket_that_is_passed_on_keeps_its_players_address_and_links_and_cannot_be_forged() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    let [owner, other] = [(); 2].map(|()| replica(&database, &["--players-per-address", "1"]));
    let room = owner.open_room(&owner.guest("Ann").await, choice("mines", "versus")).await;
    let watch =
        async |node: &TestApi, address| Socket::knock_from(address, &socket_at(node, &room), None).await;

    let far = watch(&other, "192.0.2.1").await.welcomed().await;
    assert_eq!(far.room.ws_url, socket_at(&other, &room));
    let _near = watch(&owner, "192.0.2.1").await.welcomed().await;
    watch(&other, "192.0.2.1").await.expect_error("rate_limited").await;
    watch(&other, "192.0.2.2").await.welcomed().await;
    other.expect_metric("heroboard_websockets_passed_on", 1.0).await;

    let forged =
        owner.request(Method::GET, "/api/v1/lobby").header("heroboard-peer", "192.0.2.3 http://a AAAA");
    Answer::to(forged).await.expect_error(403, "forbidden");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_socket_to_a_frozen_node_is_ended_and_its_room_goes_on() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    let [owner, other] = [(); 2].map(|()| replica(&database, &[]));
    let ann = owner.guest("Ann").await;
    let url = socket_at(&other, &owner.open_room(&ann, choice("mines", "versus")).await);
    let mut socket = come_back(&url, &ann).await;
    owner.signal("STOP");
    while !matches!(socket.next().await, Heard::Closed) {}
    come_back(&url, &ann).await;
    other.expect_metric("heroboard_rooms", 1.0).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_wrong_peer_address_evicts_nobody_and_is_logged() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    let nowhere = format!("127.0.0.1:{}", Daemon::free_port());
    let first = replica(&database, &["--peer-address", &nowhere]);
    let mut run = first.start_alone(&first.guest("Ann").await, choice("link", "solo")).await;
    let second = replica(&database, &["--peer-address", &nowhere]);
    second.expect_in_log("give each a --peer-address").await;
    Socket::knock(&socket_at(&second, &run.room), None, Encoding::Json).await.expect_error("moved").await;
    second.expect_in_log("cannot reach a room's node").await;
    first.verified_replay(&run.play_out().await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL, nginx and Pebble"]
async fn nginx_finds_the_nodes_by_one_name_as_it_does_in_compose() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    let (port, hosts) = (Daemon::free_port(), ["127.0.0.2", "127.0.0.3"]);
    let mut nodes = hosts.map(|host| replica(&database, &["--listen", &format!("{host}:{port}")]));
    let resolver = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let control = format!("127.0.0.1:{}", Daemon::free_port());
    let mut command = Daemon::command(Daemon::find("pebble-challtestsrv", []), "TERM");
    command.args(["-dns01", &resolver, "-management", &control, "-http01=", "-https01=", "-tlsalpn01="]);
    let _dns = Daemon::start(command.stdout(Stdio::null()));
    let control = TestApi::at(format!("http://{control}"));
    let add = || control.request(Method::POST, "/add-a").json(&json!({ "host": "node", "addresses": hosts }));
    eventually("DNS has the name", async || add().send().await.ok()).await;

    let nginx = Nginx::resolving(&format!("node:{port}"), &resolver).await;
    let (mut ann, _bo) = nginx.start_pair("link", "versus").await;
    let is_passed_on = async || {
        let _watcher = Socket::watch(&ann.room.ws_url, Encoding::Json).await;
        let name = "heroboard_websockets_passed_on";
        (nodes[0].metric(name).await + nodes[1].metric(name).await > 0.0).then_some(())
    };
    eventually("nginx has used both", is_passed_on).await;
    ann.say("resign").await;
    let result = ann.expect_result().await;
    nodes[0].kill();
    for _ in 0..10 {
        nginx.verified_replay(&result).await;
    }
}
