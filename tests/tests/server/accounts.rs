//! Guests, names, passwords and tokens.

use heroboard_shared::api::{MatchResult, Me, Records, Session, UnrankedReason};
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
    assert!(
        server
            .post("/players", json!({ "name": "Аnn" }))
            .await
            .expect_error(409, "name_taken")
            .contains("looks")
    );
    server.post("/players", json!({ "name": "Hаrd Bot" })).await.expect_error(409, "name_taken");
    server.post("/players", json!({ "name": "(deleted)" })).await.expect_error(400, "bad_name");
    let bo = server.guest("Bo").await;
    server.call(&bo, "PATCH /me", json!({ "name": "Аnn" })).await.expect_error(409, "name_taken");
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

#[tokio::test]
async fn names_from_before_todays_rules_stay_and_are_protected() {
    let mut server = TestServer::start();
    let (ann, twin, odd) = (server.guest("Ann").await, server.guest("Twin").await, server.guest("Odd").await);
    server.stop();
    let mut sql = server.database.connect().await;
    sql.run(
        "UPDATE players SET name = 'Аnn', name_key = 'аnn' WHERE name = 'Twin';
         UPDATE players SET name = '𒐫', name_key = '𒐫' WHERE name = 'Odd'; DELETE FROM name_looks",
    )
    .await;
    server.restart();

    for (guest, name) in [(&ann, "Ann"), (&twin, "Аnn"), (&odd, "𒐫")] {
        let me: Me =
            server.call(guest, "PATCH /me", json!({ "name": name, "password": "a password" })).await.body();
        let session: Session =
            server.post("/login", json!({ "name": name, "password": "a password" })).await.body();
        assert_eq!((me.player.name.as_str(), &session.player.id), (name, &guest.player.id));
    }
    server.post("/players", json!({ "name": "Αnn" })).await.expect_error(409, "name_taken");
}

#[tokio::test]
async fn signing_out_or_a_new_password_ends_the_sockets_of_those_tokens_alone() {
    let server = TestServer::start();
    let laptop = server.guest("Ann").await;
    server.call(&laptop, "PATCH /me", json!({ "password": "the first one" })).await.json();
    let mut kept = server.start_alone(&laptop, choice("mines", "solo")).await;
    let on_another_device = async || {
        let Session { player, token, .. } =
            server.post("/login", json!({ "name": "Ann", "password": "the first one" })).await.body();
        server.start_alone(&Guest { player, token }, choice("link", "solo")).await
    };
    let (mut phone, mut stolen) = (on_another_device().await, on_another_device().await);

    server.call(phone.guest.as_ref().unwrap(), "POST /logout", Value::Null).await;
    phone.expect_error("unauthorized").await;
    stolen.ping().await;
    let change = json!({ "password": "the second one", "current_password": "the first one" });
    server.call(&laptop, "PATCH /me", change).await.json();
    stolen.expect_error("unauthorized").await;
    kept.act(json!({ "action": "flag", "x": 0, "y": 0 })).await;

    // The match waits for its owner.
    assert_eq!(Socket::join(&stolen.room, &laptop, Encoding::Json).await.room.match_id, stolen.room.match_id);
}

#[tokio::test]
async fn a_run_whose_partner_deletes_their_account_during_or_after_it_says_that_it_is_on_no_board() {
    let server = TestServer::start();
    for is_during in [true, false] {
        let (mut ann, mut bo) = server.start_pair("grid-strike", "coop").await;
        let partner = bo.guest.clone().unwrap();
        ann.say("resign").await;
        ann.ping().await;
        if !is_during {
            bo.say("resign").await;
            assert!(ann.expect_result().await.ranked);
        }
        server.call(&partner, "DELETE /me", Value::Null).await;
        let told = ann.expect_result().await;
        let result: MatchResult = server.get(&format!("/matches/{}", told.match_id)).await.body();
        assert_eq!((told.ranked, result.ranked), (!is_during, false));
        assert_eq!(
            (result.unranked_reason, result.seats[0].records.len()),
            (Some(UnrankedReason::PlayerDeleted), 0)
        );
    }
    assert_eq!(server.get("/boards/grid-strike.coop.normal/records").await.json()["total"], 0);
}
