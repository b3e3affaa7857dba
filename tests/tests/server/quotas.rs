//! What one player or one address may cost. Whoever is refused, their neighbours or strangers are not.

use std::time::Duration;

use heroboard_server::{Config, Rate};
use heroboard_shared::api::Phase;
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Socket, TestServer, choice, eventually};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt as _;
use tokio::net::TcpStream;

const SCHOOL: &str = "192.0.2.1";
const ELSEWHERE: &str = "192.0.2.2";

fn limited(adjust: impl FnOnce(&mut Config)) -> TestServer {
    TestServer::with(|config| {
        config.trusted_proxies = vec!["127.0.0.1/32".parse().expect("it is a network")];
        config.limits.limit_addresses = true;
        adjust(config);
    })
}

#[tokio::test]
async fn restarts_in_a_countdown_store_nothing_and_a_resignation_there_does() {
    let server = TestServer::with(|config| config.limits.countdown = Duration::from_secs(3600));
    let guest = server.guest("Ann").await;
    let room = server.open_room(&guest, choice("grid-strike", "solo")).await;
    let mut ann = Socket::join(&room, &guest, Encoding::Json).await;
    for _ in 0..20 {
        let last = ann.room.match_id.clone();
        ann.say("restart").await;
        ann.until(|ann| ann.room.match_id != last).await;
    }
    ann.say("resign").await;
    server.verified_replay(&ann.expect_result().await).await;
    assert_eq!(server.database.connect().await.number("SELECT COUNT(*) FROM matches").await, 1);
}

#[tokio::test]
async fn a_player_who_has_used_up_their_actions_is_refused_every_kind_and_keeps_their_run() {
    let server = limited(|config| config.limits.actions = Rate { burst: 20, per_minute: 0 });
    let guest = server.guest("Ann").await;
    let mut ann = server.start_alone(&guest, choice("grid-strike", "solo")).await;
    let run = ann.room.match_id.clone();
    let mut statuses = Vec::new();
    for _ in 0..21 {
        statuses.push(server.call(&guest, "POST /rooms", choice("mines", "solo")).await.status);
    }
    assert_eq!((statuses[0], statuses[20]), (201, 429));
    for (route, body) in
        [("POST /queue", choice("link", "versus")), ("DELETE /queue", Value::Null), ("PATCH /me", json!({}))]
    {
        server.call(&guest, route, body).await.expect_error(429, "rate_limited");
    }
    ann.say("restart").await;
    ann.expect_rejected("rate_limited").await;
    assert_eq!((ann.room.phase, &ann.room.match_id), (Phase::Playing, &run));

    ann.say("resign").await;
    server.verified_replay(&ann.expect_result().await).await;
    for request in [json!({ "type": "ready" }), json!({ "type": "next", "game": "link", "mode": "solo" })] {
        ann.send(request).await;
        ann.expect_rejected("rate_limited").await;
    }
    server.resigned_run(&server.guest("Her neighbour").await).await;
}

#[tokio::test]
async fn a_whole_class_behind_one_router_plays_and_then_watches_a_replay() {
    let server = limited(|_| ());
    let mut class = Vec::new();
    for _ in 0..100 {
        class.push(server.start_alone(&server.new_player(json!({})).await, choice("mines", "solo")).await);
    }
    class[0].say("resign").await;
    let replay = server.replay_socket(&class[0].expect_result().await);
    for _ in 0..100 {
        class.push(Socket::watch(&replay, Encoding::Binary).await);
        server.get("/boards/mines.solo.beginner/records").await.json();
    }
}

#[tokio::test]
async fn an_address_holds_only_its_share_of_spectators_viewers_and_sockets() {
    for is_limited in [true, false] {
        let server = limited(|config| {
            (config.limits.players_per_address, config.limits.limit_addresses) = (2, is_limited)
        });
        let ann = server.guest("Ann").await;
        let replay = server.replay_socket(&server.resigned_run(&ann).await);
        let room = server.open_room(&ann, choice("mines", "solo")).await.ws_url;
        let mut held = Vec::new();
        for (url, share) in [(&room, 4), (&replay, 3)] {
            for _ in 0..share {
                held.push(Socket::knock_from(SCHOOL, url, None).await.welcomed().await);
            }
            let mut one_more = Socket::knock_from(SCHOOL, url, None).await;
            if is_limited {
                one_more.expect_error("rate_limited").await;
            } else {
                one_more.welcomed().await;
            }
            Socket::knock_from(ELSEWHERE, url, None).await.welcomed().await;
        }
        // The watchers have left some for the players.
        Socket::knock_from(SCHOOL, &room, Some(&ann)).await.welcomed().await;
    }

    let server = limited(|config| config.limits.players_per_address = 1);
    let url = format!("{}/api/v1/rooms/K7MX3P/ws", server.url().replace("http", "ws"));
    let mut silent = Vec::new();
    for _ in 0..6 {
        silent.push(Socket::open(&url).await);
    }
    assert!(Socket::open(&url).await.expect_error("rate_limited").await.contains("sockets"));
}

#[tokio::test]
async fn an_address_holds_only_its_share_of_connections() {
    let server = limited(|config| {
        config.trusted_proxies.clear();
        (config.limits.players_per_address, config.limits.request) = (1, heroboard_tests::PATIENCE);
    });
    let mut connections = Vec::new();
    for _ in 0..11 {
        connections.push(TcpStream::connect(server.url().trim_start_matches("http://")).await.unwrap());
    }
    let mut answer = String::new();
    connections[10].read_to_string(&mut answer).await.unwrap();
    assert!(answer.starts_with("HTTP/1.1 429") && answer.ends_with(r#"wait a little"}}"#), "{answer}");

    drop(connections);
    let is_served = async || {
        let answer = server.api("GET /games", None, &Value::Null).send().await.ok();
        answer.filter(|answer| answer.status() == 200)
    };
    eventually("it is let in again", is_served).await;
}

#[tokio::test]
async fn an_address_has_only_its_share_of_rooms_and_requests() {
    let server = limited(|config| config.limits.players_per_address = 1);
    let (school, elsewhere) = (server.seen_from(SCHOOL), server.seen_from(ELSEWHERE));
    let mut statuses = Vec::new();
    for _ in 0..6 {
        let guest = school.new_player(json!({})).await;
        statuses.push(school.call(&guest, "POST /rooms", choice("mines", "solo")).await.status);
    }
    assert_eq!(statuses, [201, 201, 201, 201, 201, 429]);

    let is_refused =
        async || Some(school.get("/boards/mines.solo.expert/records").await).filter(|it| it.status == 429);
    assert!(
        eventually("it is refused", is_refused).await.expect_error(429, "rate_limited").contains("requests")
    );
    elsewhere.open_room(&elsewhere.guest("Ann").await, choice("mines", "solo")).await;
}

#[tokio::test]
async fn a_player_who_floods_requests_does_not_use_up_their_neighbours() {
    let server = limited(|config| config.limits.players_per_address = 20);
    let (flooder, mut last_refusal) = (server.guest("Flooder").await, String::new());
    // Twice what the address may send at once.
    for _ in 0..1200 {
        let answer = server.call(&flooder, "GET /games", Value::Null).await;
        if answer.status != 200 {
            last_refusal = answer.expect_error(429, "rate_limited");
        }
    }
    assert!(last_refusal.contains("with this token"), "{last_refusal}");
    server.resigned_run(&server.guest("Their neighbour").await).await;
}

#[tokio::test]
async fn an_address_that_sends_too_much_is_slowed_and_not_cut_off() {
    let server = limited(|config| config.limits.players_per_address = 1);
    let room = server.open_room(&server.guest("Ann").await, choice("mines", "solo")).await;
    let (began, mut chatty) = (std::time::Instant::now(), Socket::watch(&room.ws_url, Encoding::Json).await);
    // Each counts as 16, which makes 320. The address has 200 at once, and 80 more each second.
    for _ in 0..20 {
        chatty.send(json!({ "type": "ready", "padding": "x".repeat(3900) })).await;
    }
    chatty.ping().await;
    assert!(began.elapsed() >= Duration::from_millis(1500));
}

#[tokio::test]
async fn a_spectator_keeps_no_dead_room_open() {
    let server = TestServer::with(|config| config.limits.idle_room = Duration::from_secs(1));
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("mines", "solo")).await;
    let mut spectator = Socket::watch(&ann.room.ws_url, Encoding::Json).await;
    ann.say("leave").await;
    spectator.expect_error("room_closed").await;
}

#[tokio::test]
async fn guessing_locks_the_owner_out_of_no_other_address_and_no_change_of_password() {
    let server = limited(|config| config.limits.logins_per_name = Rate { burst: 2, per_minute: 0 });
    let ann = server.guest("Ann").await;
    server.call(&ann, "PATCH /me", json!({ "password": "right one" })).await.json();
    let login = async |address: &str, password: &str| {
        server.seen_from(address).post("/login", json!({ "name": "Ann", "password": password })).await.status
    };
    let mut statuses = Vec::new();
    for guesser in 1..=5 {
        for _ in 0..3 {
            statuses.push(login(&format!("192.0.2.{guesser}"), "wrong one").await);
        }
    }
    // Once many are guessing, each gets fewer tries.
    assert_eq!((&statuses[..3], &statuses[12..]), (&[401, 401, 429][..], &[401, 429, 429][..]));

    assert_eq!(login("192.0.2.99", "right one").await, 200);
    let change = json!({ "password": "a new one", "current_password": "right one" });
    server.seen_from("192.0.2.1").call(&ann, "PATCH /me", change).await.json();
}

#[tokio::test]
async fn pausing_over_and_over_does_not_grow_the_log() {
    let server = TestServer::start();
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("grid-strike", "solo")).await;
    ann.act(heroboard_tests::keys(1, 0, true)).await;
    for request in ["pause", "ready"].repeat(50).into_iter().chain(["resign"]) {
        ann.say(request).await;
    }
    let log = server.verified_replay(&ann.expect_result().await).await.inputs;
    assert_eq!(log.len(), 3, "her keys, letting go of them, and resigning: {log:?}");
}
