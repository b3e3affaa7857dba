//! An arcade with a join key.

use heroboard_server::Rate;
use heroboard_shared::api::{Arcade, Lobby};
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Answer, Guest, Socket, TestApi, TestServer, choice};
use reqwest::Method;
use serde_json::{Value, json};

const KEY: &str = "Open Sesame";

fn close(server: &mut TestServer) {
    server.restart_with(|config| {
        (config.join_key, config.name, config.about) =
            (Some(KEY.into()), Some("Secret club".into()), Some("Secret rules".into()))
    });
}

fn private() -> TestServer {
    TestServer::with(|config| config.join_key = Some(KEY.into()))
}

async fn knock(server: &TestApi, key: &str) -> Answer {
    server.post("/players", json!({ "join_key": key })).await
}

async fn member(server: &TestApi) -> Guest {
    server.new_player(json!({ "join_key": KEY })).await
}

async fn watch_with(url: &str, guest: &Guest) -> Socket {
    let mut socket = Socket::open(url).await;
    socket.send(json!({ "type": "hello", "protocol": 1, "role": "spectator", "token": guest.token })).await;
    socket
}

/// Each path that the server's source gives a route, from the root or from `/api/v1`.
fn paths_in_source(folder: &std::path::Path) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(folder).expect("the server's source is there").flatten() {
        if entry.path().is_dir() {
            paths.extend(paths_in_source(&entry.path()));
        }
        let source = std::fs::read_to_string(entry.path()).unwrap_or_default();
        let literals = source.split("\"/").skip(1).filter_map(|rest| rest.split_once('"'));
        let is_path =
            |text: &&str| text.chars().all(|it| it.is_ascii_alphanumeric() || "/{}*.-_".contains(it));
        paths.extend(literals.map(|(text, _)| text).filter(is_path).map(|text| format!("/{text}")));
    }
    paths
}

#[tokio::test]
async fn no_route_or_page_tells_a_stranger_anything() {
    let mut server = TestServer::start();
    let ann = server.guest("Secret Ann").await;
    let (run, cup) = (server.resigned_run(&ann).await, server.tournament(&ann, 3600).await);
    let room = server.open_room(&ann, json!({ "game": "mines", "mode": "versus", "public": true })).await;
    let snake = server.app("snake").await;
    let high = snake.board("high", "high", "best").await;
    snake.score("high", "Secret eel", 1).await;
    close(&mut server);
    let empty = TestServer::with(|config| config.join_key = Some(KEY.into()));

    let file = server.get("/openapi.json").await.json();
    let documented = Vec::from_iter(file["paths"].as_object().unwrap().keys().cloned());
    let mut paths =
        paths_in_source(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/src/http"));
    for known in ["/metrics", "/embed/{id}", "/join/{code}", "/rooms/{code}/ws", "/admin/reports"] {
        assert!(paths.contains(&known.into()), "{known}");
    }
    paths.extend(documented.clone());
    paths.sort();
    paths.dedup();
    let board = "grid-strike.solo.normal";
    let ids = [
        ann.player.id.as_str(),
        run.match_id.as_str(),
        cup.id.as_str(),
        room.code.as_str(),
        board,
        &high,
        "snake",
    ];
    for path in &paths {
        for id in &ids[..if path.contains('{') { ids.len() } else { 1 }] {
            let filled = String::from_iter(
                path.split(['{', '}']).enumerate().map(|(at, part)| if at % 2 == 0 { part } else { id }),
            );
            for (root, method) in ["", "/api/v1"]
                .into_iter()
                .flat_map(|root| ["GET", "POST", "PUT", "PATCH", "DELETE"].map(|it| (root, it)))
            {
                let ask = async |server: &TestApi| {
                    let request = server.request(method.parse().unwrap(), &format!("{root}{filled}"));
                    let answer =
                        Answer::to(request.header("host", "arcade.example").header("accept", "text/html"))
                            .await;
                    (answer.status, answer.text)
                };
                let (here, route) = (ask(&server).await, format!("{method} {root}{path}"));
                assert!(here == ask(&empty).await, "{route} differs from an empty arcade's: {here:?}");
                let is_way_in =
                    method == "POST" && ["/players", "/login", "/login/transfer"].contains(&&**path);
                if (!root.is_empty() && documented.contains(path) && !is_way_in)
                    || ["GET /metrics", "GET /embed/{id}"].contains(&&*route)
                {
                    assert_eq!(here.0, 401, "{route}");
                }
            }
        }
    }

    for url in
        [room.ws_url.clone(), room.ws_url.replace(room.code.as_str(), "K7MX3P"), server.replay_socket(&run)]
    {
        Socket::knock(&url, None, Encoding::Json).await.expect_error("unauthorized").await;
    }
    server.post("/players", json!({ "name": "Secret Ann" })).await.expect_error(403, "join_key_required");
    let arcade: Arcade = server.call(&ann, "GET /arcade", Value::Null).await.body();
    assert_eq!(
        (arcade.name.as_deref(), arcade.about.as_deref()),
        (Some("Secret club"), Some("Secret rules"))
    );
    for path in ["/metrics", "/embed/grid-strike.solo.normal"] {
        assert_eq!(Answer::to(server.request(Method::GET, path).bearer_auth(&ann.token)).await.status, 200);
    }
}

#[tokio::test]
async fn an_invite_carries_a_pass_that_lasts_a_week_and_ends_with_its_key() {
    let mut server = private();
    let ann = member(&server).await;
    let (room, cup) =
        (server.open_room(&ann, choice("mines", "versus")).await, server.tournament(&ann, 3600).await);
    let pass = room.invite_url.split_once("#pass=").unwrap().1;
    assert!(!room.invite_url.to_lowercase().contains("sesame") && cup.url.contains("#pass="));
    assert_eq!(knock(&server, pass).await.status, 201);
    for forged in [&pass[..4], &pass[..16], &format!("ffff{}", &pass[4..])] {
        knock(&server, forged).await.expect_error(403, "join_key_required");
    }
    server.go_to_day(6);
    assert_eq!(knock(&server, pass).await.status, 201);
    server.go_to_day(8);
    assert!(knock(&server, pass).await.expect_error(403, "join_key_required").contains("expired"));

    server.restart_with(|config| (config.join_key, config.limits.days_ahead) = (Some("other".into()), 0));
    for old in [pass, KEY] {
        knock(&server, old).await.expect_error(403, "join_key_required");
    }
    let arcade: Arcade = server.call(&ann, "GET /arcade", Value::Null).await.body();
    assert_eq!(knock(&server, &arcade.pass.unwrap()).await.status, 201);
}

#[tokio::test]
async fn guessing_the_key_is_limited_and_locks_out_no_pass_or_neighbour() {
    let server = TestServer::with(|config| {
        (config.join_key, config.trusted_proxies) = (Some(KEY.into()), vec!["127.0.0.1/32".parse().unwrap()]);
        config.limits.wrong_join_keys = Rate { burst: 2, per_minute: 0 };
    });
    let guesser = server.seen_from("192.0.2.1");
    for typed in [" open sesame\r\n", "OPENSESAME", "Ｏｐｅｎ　ｓｅｓａｍｅ"] {
        assert_eq!(knock(&guesser, typed).await.status, 201, "{typed}");
    }
    for typed in ["", "", "", "open", "sesame"] {
        knock(&guesser, typed).await.expect_error(403, "join_key_required");
    }
    knock(&guesser, KEY).await.expect_error(429, "rate_limited");
    let arcade: Arcade = server.call(&member(&server).await, "GET /arcade", Value::Null).await.body();
    assert_eq!(knock(&guesser, &arcade.pass.unwrap()).await.status, 201);
}

#[tokio::test]
async fn a_member_watches_until_they_are_banned_or_sign_out() {
    let mut server = TestServer::start();
    let mo = server.moderator("Mo").await;
    close(&mut server);
    let (run, room) =
        (server.resigned_run(&mo).await, server.open_room(&mo, choice("mines", "versus")).await);
    for is_banned in [true, false] {
        let bo = member(&server).await;
        let mut sockets = Vec::new();
        for url in [&room.ws_url, &server.replay_socket(&run)] {
            sockets.push(watch_with(url, &bo).await.welcomed().await);
        }
        let mut wall = server.events("?topics=lobby&unseen=true", Some(&bo), None).await;
        let _here = server.events("?topics=", Some(&mo), None).await;
        wall.until("lobby", |lobby: &Lobby| lobby.players.iter().map(|it| &*it.name).eq(["Mo"])).await;

        let ban = format!("POST /admin/players/{}/ban", bo.player.id);
        let (actor, route) = if is_banned { (&mo, &*ban) } else { (&bo, "POST /logout") };
        assert!(server.call(actor, route, json!({ "reason": "test" })).await.status < 300);
        for socket in &mut sockets {
            socket.expect_error("unauthorized").await;
        }
        while wall.next().await.is_some() {}
        assert_eq!(
            server.call(&bo, "GET /lobby", Value::Null).await.status,
            if is_banned { 403 } else { 401 }
        );
        assert_eq!(server.call(&bo, "GET /me/export", Value::Null).await.status == 200, is_banned);
    }
}

#[tokio::test]
async fn an_apps_key_opens_only_its_own_boards() {
    let server = private();
    let (snake, pong) = (server.app("snake").await, server.app("pong").await);
    let (own, other) = (snake.board("high", "high", "best").await, pong.board("high", "high", "best").await);
    snake.score("high", "Eel", 1).await;
    let get = async |path: String| {
        Answer::to(server.request(Method::GET, &format!("/api/v1{path}")).bearer_auth(&snake.key)).await
    };
    for path in [format!("/boards/{own}/records"), format!("/exports/boards/{own}.csv")] {
        assert!(get(path).await.text.contains("Eel"));
    }
    for path in
        [format!("/boards/{other}/records"), "/apps/pong/boards".into(), "/lobby".into(), "/arcade".into()]
    {
        get(path).await.expect_error(403, "forbidden");
    }
}

#[tokio::test]
async fn signing_in_does_not_show_whether_a_name_is_a_members() {
    let mut server =
        TestServer::with(|config| config.limits.logins_per_name = Rate { burst: 2, per_minute: 0 });
    let _ = (server.moderator("Mo").await, server.guest("Ann").await);
    close(&mut server);
    for name in ["Mo", "Ann", "Nobody"] {
        let mut statuses = Vec::new();
        for typed in [name.to_owned(), name.to_uppercase(), format!(" {name} ")] {
            statuses
                .push(server.post("/login", json!({ "name": typed, "password": "a guess" })).await.status);
        }
        assert_eq!(statuses, [401, 401, 429], "{name}");
    }
}
