//! Guests, names, passwords and tokens.

use heroboard_shared::api::{MatchResult, Me, Records, Session};
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Guest, Socket, TestServer, choice};
use serde_json::{Value, json};

const BOARD: &str = "/boards/grid-strike.solo.normal/records";

#[tokio::test]
async fn a_guest_gains_a_password_and_keeps_their_records_on_another_device() {
    let server = TestServer::start();
    let guest = server.new_player(json!({})).await;
    assert!(guest.player.guest && guest.player.generated_name);
    let run = server.resigned_run(&guest).await;

    server.call(&guest, "PATCH /me", json!({ "password": "short" })).await.expect_error(400, "bad_password");
    let me: Me =
        server.call(&guest, "PATCH /me", json!({ "name": "Ann", "password": "correct horse" })).await.body();
    assert!(!me.player.guest && !me.player.generated_name);

    server
        .post("/login", json!({ "name": "Ann", "password": "wrong horse" }))
        .await
        .expect_error(401, "wrong_password");
    let session: Session =
        server.post("/login", json!({ "name": " ａｎｎ ", "password": "correct horse" })).await.body();
    assert_eq!(session.player.id, guest.player.id);
    let profile = server.get(&format!("/players/{}", session.player.id)).await.json();
    assert_eq!(
        profile["bests"],
        json!([{ "board": "grid-strike.solo.normal", "score": 0, "rank": 1, "match_id": run.match_id }])
    );

    let phone = Guest { player: session.player, token: session.token };
    assert_eq!(server.call(&phone, "POST /logout", Value::Null).await.status, 204);
    server.call(&phone, "GET /me", Value::Null).await.expect_error(401, "unauthorized");
    assert_eq!(server.call(&guest, "GET /me", Value::Null).await.status, 200);
}

#[tokio::test]
async fn a_new_password_needs_the_old_one_and_signs_other_devices_out() {
    let server = TestServer::start();
    let ann = server.guest("Ann").await;
    server.call(&ann, "PATCH /me", json!({ "password": "the first one" })).await.json();
    let Session { player, token, .. } =
        server.post("/login", json!({ "name": "Ann", "password": "the first one" })).await.body();

    let change = |current: Value| json!({ "name": "Thief", "password": "the second one", "current_password": current });
    for current in [Value::Null, json!("a guess")] {
        server.call(&ann, "PATCH /me", change(current)).await.expect_error(403, "wrong_password");
    }
    assert_eq!(server.call(&ann, "GET /me", Value::Null).await.json()["player"]["name"], "Ann");
    server.call(&ann, "PATCH /me", change(json!("the first one"))).await.json();
    server.call(&Guest { player, token }, "GET /me", Value::Null).await.expect_error(401, "unauthorized");
}

#[tokio::test]
async fn a_guest_cannot_be_signed_in_to() {
    let server = TestServer::start();
    server.guest("Ann").await;
    for name in ["Ann", "Nobody", "Hard Bot", "\0"] {
        server
            .post("/login", json!({ "name": name, "password": "" }))
            .await
            .expect_error(401, "wrong_password");
    }
}

#[tokio::test]
async fn names_are_tidied_checked_and_unique() {
    let server = TestServer::start();
    let ann = server.guest("\u{3000}Ann ").await;
    assert_eq!(ann.player.name, "Ann");
    for taken in ["ann", "ＡＮＮ", "hard bot"] {
        server.post("/players", json!({ "name": taken })).await.expect_error(409, "name_taken");
    }
    for (bad, cause) in
        [("", "1 to 20"), ("123456789012345678901", "21"), ("A\u{202E}nn", "U+202E"), ("A\nB", "U+000A")]
    {
        assert!(
            server
                .post("/players", json!({ "name": bad }))
                .await
                .expect_error(400, "bad_name")
                .contains(cause)
        );
    }
    let bo = server.guest("Bo").await;
    server.call(&bo, "PATCH /me", json!({ "name": "ANN" })).await.expect_error(409, "name_taken");
    assert_eq!(
        server.call(&ann, "PATCH /me", json!({ "name": "ANN" })).await.json()["player"]["name"],
        "ANN"
    );
}

#[tokio::test]
async fn a_rename_reaches_rooms_boards_results_and_replays() {
    let server = TestServer::start();
    let guest = server.new_player(json!({})).await;
    let mut socket = server.start_alone(&guest, choice("grid-strike", "solo")).await;
    socket.say("resign").await;
    let id = socket.expect_result().await.match_id;

    let name = "<b>\"兔子\"</b>";
    server.call(&guest, "PATCH /me", json!({ "name": name })).await.json();
    socket.until(|socket| socket.room.seats[0].player.as_ref().unwrap().name == name).await;
    assert_eq!(server.get(BOARD).await.body::<Records>().records[0].players[0].name, name);
    let result: MatchResult = server.get(&format!("/matches/{id}")).await.body();
    assert_eq!(server.verified_replay(&result).await.players[0].name, name);
    assert_eq!(Socket::watch(&socket.room.ws_url, Encoding::Json).await.expect_result().await, result);
}

#[tokio::test]
async fn deleting_an_account_ends_its_match_and_leaves_only_the_rivals_result() {
    let server = TestServer::start();
    let (mut ann, mut bo) = server.start_pair("mines", "versus").await;
    let gone = bo.guest.clone().unwrap();
    server.resigned_run(&gone).await;
    assert_eq!(server.call(&gone, "DELETE /me", Value::Null).await.status, 204);

    bo.expect_error("unauthorized").await;
    let result = ann.expect_result().await;
    assert_eq!(server.verified_replay(&result).await.players[1].name, "(deleted)");
    assert_eq!(server.get(BOARD).await.json()["total"], 0);
    server.get(&format!("/players/{}", gone.player.id)).await.expect_error(404, "player_not_found");
    server.call(&gone, "GET /me", Value::Null).await.expect_error(401, "unauthorized");
    server.guest(&gone.player.name).await;
}
