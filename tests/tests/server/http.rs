//! What holds for every route: errors, bodies, origins, links and the OpenAPI file.

use std::fs;

use heroboard_tests::{Answer, TestServer, choice};
use reqwest::Method;
use serde_json::{Value, json};

#[tokio::test]
async fn every_error_has_one_shape_and_names_its_cause() {
    let server = TestServer::start();
    let ann = server.guest("Ann").await;
    for (body, code, cause) in [
        (choice("chess", "solo"), "unknown_game", "grid-strike"),
        (choice("mines", "coop"), "unknown_mode", "solo, versus"),
        (choice("mines", "teams"), "unknown_mode", "solo, versus"),
        (json!({ "game": "mines", "mode": "solo", "level": "insane" }), "unknown_level", "expert"),
        (json!({ "game": "mines", "mode": "solo", "bot": "easy" }), "bad_bot", "solo"),
        (json!({ "game": "mines", "mode": "versus", "bot": "god" }), "bad_bot", "hard"),
        (json!({ "game": "mines" }), "bad_body", "mode"),
        (json!({ "game": "mines", "mode": "solo", "public": "yes" }), "bad_body", "public"),
        (json!(["mines", "solo"]), "bad_body", "map"),
    ] {
        let answer = server.call(&ann, "POST /rooms", body).await;
        assert!(answer.expect_error(400, code).contains(cause), "{answer:?}");
    }
    server.post("/rooms", choice("mines", "solo")).await.expect_error(401, "unauthorized");
    server
        .post("/boards/mines.solo.expert/records", json!({ "score": 1 }))
        .await
        .expect_error(405, "method_not_allowed");
    server.post("/players", json!({ "name": "a".repeat(66_000) })).await.expect_error(413, "body_too_large");
    server.get("/scores").await.expect_error(404, "not_found");
    server.get("/players/%FF").await.expect_error(404, "not_found");
    server.get("/rooms/AAAAAA/ws").await.expect_error(400, "not_a_websocket");
    Answer::to(server.request(Method::GET, "/nowhere")).await.expect_error(404, "not_found");
}

#[tokio::test]
async fn a_body_is_read_as_curl_or_powershell_sends_it() {
    let server = TestServer::start();
    let post = async |body: &'static str| {
        let request = server.request(Method::POST, "/api/v1/players");
        Answer::to(request.header("content-type", "application/x-www-form-urlencoded").body(body)).await
    };
    assert_eq!(post(r#"{"name":"Ann","later":1}"#).await.json()["player"]["name"], "Ann");
    assert_eq!(post("\u{FEFF}{\"name\":\"Bo\"}\r\n").await.json()["player"]["name"], "Bo");
    assert_eq!(post("").await.status, 201);
    assert!(post("{\"name\": Ann}").await.expect_error(400, "bad_body").contains("column 10"));
}

#[tokio::test]
async fn any_origin_may_use_the_api() {
    let server = TestServer::start();
    let from_elsewhere = |method, path| server.request(method, path).header("origin", "https://fans.example");
    let preflight =
        from_elsewhere(Method::OPTIONS, "/api/v1/me").header("access-control-request-method", "PATCH");
    assert!(Answer::to(preflight).await.header("access-control-allow-headers").contains("authorization"));
    for path in
        ["/api/v1/boards/link.solo.easy/records", "/api/v1/me", "/api/v1/nowhere", "/api/v1/openapi.json"]
    {
        let answer = Answer::to(from_elsewhere(Method::GET, path)).await;
        assert_eq!(answer.header("access-control-allow-origin"), "*");
        assert_eq!(answer.header("access-control-expose-headers"), "etag,retry-after");
    }
}

#[tokio::test]
async fn links_follow_the_public_url_or_else_the_request() {
    let links = async |server: TestServer| {
        let request = server.api("POST /rooms", Some(&server.guest("Ann").await), &choice("mines", "solo"));
        let room =
            Answer::to(request.header("host", "arcade.example:8080").header("x-forwarded-proto", "https"))
                .await
                .json();
        ["invite_url", "ws_url"]
            .map(|link| room[link].as_str().unwrap().replace(room["code"].as_str().unwrap(), "CODE"))
    };
    let direct = links(TestServer::start()).await;
    assert_eq!(
        direct,
        ["http://arcade.example:8080/join/CODE", "ws://arcade.example:8080/api/v1/rooms/CODE/ws"]
    );
    let proxied =
        links(TestServer::with(|config| config.trusted_proxies = vec!["127.0.0.0/8".parse().unwrap()])).await;
    assert_eq!(
        proxied,
        ["https://arcade.example:8080/join/CODE", "wss://arcade.example:8080/api/v1/rooms/CODE/ws"]
    );
    let public =
        links(TestServer::with(|config| config.public_url = Some("https://play.example".into()))).await;
    assert_eq!(public, ["https://play.example/join/CODE", "wss://play.example/api/v1/rooms/CODE/ws"]);
}

#[tokio::test]
async fn the_browser_client_is_served_compressed_and_cached_by_content() {
    let web = tempfile::tempdir().unwrap();
    fs::create_dir(web.path().join("assets")).unwrap();
    for (file, text) in
        [("index.html", "the page"), ("assets/a1.wasm", "plain"), ("assets/a1.wasm.br", "small")]
    {
        fs::write(web.path().join(file), text).unwrap();
    }
    let server = TestServer::with(|config| config.web_dir = Some(web.path().into()));
    let get = async |path| {
        Answer::to(server.request(Method::GET, path).header("accept-encoding", "gzip, br")).await
    };
    for path in ["/", "/join/K7MX3P", "/replay/1a2b"] {
        let page = get(path).await;
        assert_eq!((page.text.as_str(), page.header("cache-control")), ("the page", "no-cache"));
    }
    let asset = get("/assets/a1.wasm").await;
    assert_eq!((asset.text.as_str(), asset.header("content-encoding")), ("small", "br"));
    assert_eq!(
        (asset.header("content-type"), asset.header("cache-control").contains("immutable")),
        ("application/wasm", true)
    );
    assert_eq!(get("/assets/b2.wasm").await.status, 404);
    let refusing = server.request(Method::GET, "/assets/a1.wasm").header("accept-encoding", "gzip, br;q=0");
    assert_eq!(Answer::to(refusing).await.text, "plain");
}

#[tokio::test]
async fn a_server_without_the_browser_client_says_how_to_add_it() {
    assert!(TestServer::start().page("/").await.text.contains("--web-dir"));
}

#[tokio::test]
async fn the_openapi_file_has_every_route_and_its_pages_need_no_other_host() {
    let server = TestServer::start();
    let file = server.get("/openapi.json").await.json();
    let operations =
        file["paths"].as_object().unwrap().values().flat_map(|path| path.as_object().unwrap().values());
    assert_eq!(operations.filter(|operation| operation["summary"] != Value::Null).count(), 69);
    assert_eq!(file["components"]["schemas"]["Mode"]["enum"], json!(["solo", "coop", "versus", "party"]));

    let page = Answer::to(server.request(Method::GET, "/docs")).await;
    assert!(page.text.contains("swagger-ui") && !page.text.contains("://"), "{page:?}");
    let settings = Answer::to(server.request(Method::GET, "/docs/swagger-initializer.js")).await.text;
    assert!(
        settings.contains("/api/v1/openapi.json") && settings.contains(r#""validatorUrl": "none""#),
        "{settings}"
    );
}

#[tokio::test]
async fn a_last_slash_makes_no_difference() {
    let server = TestServer::start();
    for path in [
        "/join/K7MX3P",
        "/replay/0123",
        "/api/v1/games",
        "/api/v1/boards/link.versus.gravity/records",
        "/healthz",
    ] {
        let plain = server.page(&format!("{path}?limit=5")).await;
        let slashed = server.page(&format!("{path}/?limit=5")).await;
        assert_eq!((slashed.status, slashed.text), (200, plain.text), "{path}");
    }
    assert_eq!(server.page("/docs").await.text, server.page("/docs/").await.text);
}
