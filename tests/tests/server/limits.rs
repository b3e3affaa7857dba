//! Passing a limit gets a quick, clear refusal, and costs the other players nothing.

use std::time::Duration;

use futures_util::{SinkExt as _, StreamExt as _};
use heroboard_server::Rate;
use heroboard_shared::api::Phase;
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Answer, PATIENCE, Socket, TestServer, choice, keys};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt as _, AsyncWriteExt as _};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;

const SHORT: Duration = Duration::from_millis(100);
const TWO: Rate = Rate { burst: 2, per_minute: 0 };

#[tokio::test]
async fn a_request_that_stalls_is_cut_off() {
    let server = TestServer::with(|config| config.limits.request = Duration::from_secs(2));
    let answer_to = async |start: &str| {
        let mut stream = TcpStream::connect(server.url().trim_start_matches("http://")).await.unwrap();
        stream.write_all(start.as_bytes()).await.unwrap();
        let mut answer = String::new();
        tokio::time::timeout(PATIENCE, stream.read_to_string(&mut answer)).await.unwrap().unwrap();
        answer
    };
    let (in_headers, in_body) = tokio::join!(
        answer_to("POST /api/v1/players HTTP/1.1\r\nHost: a"),
        answer_to("POST /api/v1/players HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"),
    );
    assert_eq!(in_headers, "");
    assert!(in_body.starts_with("HTTP/1.1 408"), "{in_body}");
}

#[tokio::test]
async fn a_socket_that_never_says_hello_is_closed() {
    let server = TestServer::with(|config| config.limits.hello = SHORT);
    let room = server.open_room(&server.guest("Ann").await, choice("mines", "solo")).await;
    Socket::open(&room.ws_url).await.expect_error("hello_timeout").await;
}

#[tokio::test]
async fn a_close_has_a_code_that_fits_its_error() {
    let mut server = TestServer::start();
    let ann = server.guest("Ann").await;
    let (mut rude, mut patient) = (
        server.start_alone(&ann, choice("mines", "solo")).await,
        server.start_alone(&ann, choice("link", "solo")).await,
    );
    rude.say("no such thing").await;
    rude.expect_error("bad_message").await;
    server.stop();
    patient.expect_error("restarting").await;
    assert_eq!([rude.close_code, patient.close_code], [Some(1008), Some(1012)]);
}

#[tokio::test]
async fn a_websocket_ping_is_answered_when_nothing_else_is_going_on() {
    let server = TestServer::with(|config| {
        (config.limits.hello, config.limits.silence) = (9 * PATIENCE, 9 * PATIENCE)
    });
    let room = server.open_room(&server.guest("Ann").await, choice("mines", "solo")).await;
    let (mut socket, _) = tokio_tungstenite::connect_async(&room.ws_url).await.unwrap();
    socket.send(Message::Ping("there?".into())).await.unwrap();
    let answer = tokio::time::timeout(PATIENCE, socket.next()).await.unwrap();
    assert_eq!(answer.unwrap().unwrap(), Message::Pong("there?".into()));
}

#[tokio::test]
async fn a_flood_ends_its_own_connection_only() {
    let server = TestServer::with(|config| config.limits.messages = Rate { burst: 50, per_minute: 60 });
    let (mut ann, mut bo) = server.start_pair("mines", "versus").await;
    for _ in 0..400 {
        bo.send(json!({ "type": "ping", "t": 1 })).await;
    }
    bo.expect_error("rate_limited").await;
    ann.act(json!({ "action": "flag", "x": 0, "y": 0 })).await;
    assert_eq!((ann.room.phase, ann.snapshots), (Phase::Playing, 1));
}

#[tokio::test]
async fn a_dead_link_is_dropped_and_a_hidden_tab_is_not() {
    let server = TestServer::with(|config| config.limits.silence = Duration::from_secs(6));
    // Ann joins first, and from then on only answers pings, as a hidden tab does. Bo does not even that.
    let ann = server.guest("Ann").await;
    let room = server.open_room(&ann, choice("link", "versus")).await;
    let mut ann = Socket::join(&room, &ann, Encoding::Json).await;
    let _bo = Socket::join(&room, &server.guest("Bo").await, Encoding::Json).await;
    ann.until(|ann| ann.room.seats[1].player.is_some() && !ann.room.seats[1].connected).await;
    ann.ping().await;
    assert!(ann.room.seats[0].connected);
}

#[tokio::test]
async fn a_slow_reader_is_skipped_and_then_gets_a_fresh_snapshot() {
    let server = TestServer::with(|config| config.limits.messages.burst = 1_000_000);
    let board =
        json!({ "game": "mines", "mode": "solo", "params": { "width": 100, "height": 9, "mines": 9 } });
    let mut ann = server.start_alone(&server.guest("Ann").await, board).await;
    let mut slow = Socket::watch(&ann.room.ws_url, Encoding::Json).await;
    let mut mark = async |count: usize| {
        for turn in 0..count {
            ann.act(json!({ "action": (["flag", "clear"][turn / 50 % 2]), "x": turn % 50, "y": 0 })).await;
        }
    };
    for round in 0.. {
        assert!(round < 500, "the server buffers megabytes for one reader");
        mark(100).await;
        if server.metric("heroboard_fell_behind_total").await > 0.0 {
            break;
        }
    }
    // The system may yet find room for the backlog, once or twice, and then the reader falls behind anew.
    mark(2030).await;
    ann.act(json!({ "action": "flag", "x": 0, "y": 8 })).await;

    slow.until(|slow| slow.snapshots > 0 && slow.view() == ann.view()).await;
    let falls = server.metric("heroboard_fell_behind_total").await as usize;
    assert_eq!((slow.snapshots, ann.snapshots), (1 + falls, 1));
    assert!(slow.view_frames.len() + 100 < ann.view_frames.len());
}

#[tokio::test]
async fn a_full_server_opens_no_room_and_a_full_room_takes_no_spectator() {
    let server = TestServer::with(|config| (config.limits.rooms, config.limits.spectators_per_room) = (1, 1));
    let room = server.open_room(&server.guest("Ann").await, choice("mines", "solo")).await;
    let refused = server.call(&server.guest("Bo").await, "POST /rooms", choice("mines", "solo")).await;
    refused.expect_error(503, "server_full");
    assert!(refused.header("retry-after").parse::<u32>().unwrap() > 0);

    let _first = Socket::watch(&room.ws_url, Encoding::Json).await;
    Socket::knock(&room.ws_url, None, Encoding::Json).await.expect_error("room_full").await;
    assert_eq!(server.metric(r#"heroboard_refusals_total{code="room_full"}"#).await, 1.0);
}

#[tokio::test]
async fn a_fourth_room_closes_the_oldest_idle_one_and_never_a_match() {
    let server = TestServer::start();
    let (ann, solo) = (server.guest("Ann").await, || choice("mines", "solo"));
    let mut playing = vec![server.start_alone(&ann, solo()).await];
    let idle = server.open_room(&ann, solo()).await;
    for _ in 0..2 {
        playing.push(server.start_alone(&ann, solo()).await);
    }
    server.get(&format!("/rooms/{}", idle.code)).await.expect_error(404, "room_not_found");
    server.call(&ann, "POST /rooms", solo()).await.expect_error(429, "too_many_rooms");
    for socket in &playing {
        assert_eq!(server.room(&socket.room).await.phase, Phase::Playing);
    }
}

#[tokio::test]
async fn guests_and_wrong_codes_are_limited_for_each_address_behind_a_proxy() {
    let server = TestServer::with(|config| {
        config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()];
        (config.limits.limit_addresses, config.limits.guests, config.limits.wrong_codes) = (true, TWO, TWO);
    });
    for (route, body, allowed) in [("POST /players", json!({}), 201), ("GET /rooms/K7MX3P", Value::Null, 404)]
    {
        let mut statuses = Vec::new();
        for address in ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"] {
            let request = server.api(route, None, &body).header("x-forwarded-for", address);
            statuses.push(Answer::to(request).await.status);
        }
        assert_eq!(statuses, [allowed, allowed, 429, allowed], "{route}");
    }
}

#[tokio::test]
async fn wrong_passwords_are_limited_for_each_name_and_right_ones_cost_nothing() {
    let server = TestServer::with(|config| config.limits.logins_per_name = TWO);
    for name in ["Ann", "Bo"] {
        server.call(&server.guest(name).await, "PATCH /me", json!({ "password": "right one" })).await.json();
    }
    let mut statuses = Vec::new();
    let (right, wrong) = ("right one", "wrong one");
    for (name, password) in
        [("Ann", right), ("Ann", right), ("Ann", wrong), ("ANN", wrong), (" ann", wrong), ("Bo", right)]
    {
        statuses.push(server.post("/login", json!({ "name": name, "password": password })).await.status);
    }
    assert_eq!(statuses, [200, 200, 401, 401, 429, 200]);
}

#[tokio::test]
async fn after_churn_every_gauge_is_back_at_zero() {
    let server = TestServer::with(|config| {
        let limits = &mut config.limits;
        (limits.idle_room, limits.grace, limits.solo_wait) = (Duration::from_secs(5), SHORT, SHORT);
    });
    for game in ["grid-strike", "sky-raid"] {
        let (mut ann, mut bo) = server.start_pair(game, "coop").await;
        let _spectator = Socket::watch(&ann.room.ws_url, Encoding::Binary).await;
        let _silent = Socket::open(&ann.room.ws_url).await;
        bo.act(keys(1, 0, true)).await;
        let _again = bo.rejoin().await;
        ann.say("leave").await;
        assert!(
            server.metric("heroboard_players").await > 0.0 && server.metric("heroboard_rooms").await > 0.0
        );
    }
    for gauge in ["rooms", "websockets", "players", "spectators"] {
        server.expect_metric(&format!("heroboard_{gauge}"), 0.0).await;
    }
    let mut sql = server.database.connect().await;
    assert_eq!(sql.number("SELECT COUNT(*) FROM rooms").await, 0);
    assert_eq!(sql.number("SELECT COUNT(*) FROM matches WHERE result IS NOT NULL").await, 2);
}
