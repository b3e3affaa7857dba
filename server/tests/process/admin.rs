//! The `admin` commands, on a server that is running.

use heroboard_shared::api::Records;
use heroboard_tests::{TestApi, TestDatabase, choice};
use serde_json::{Value, json};

use crate::program::{Served, run};

async fn heroes(server: &TestApi) -> Vec<(u64, String)> {
    let board: Records = server.get("/boards/grid-strike.solo.normal/records").await.body();
    board.records.iter().map(|record| (record.rank, record.players[0].name.clone())).collect()
}

#[tokio::test]
async fn a_ban_ends_connections_and_hides_records_until_it_is_lifted() {
    let database = TestDatabase::fresh();
    let server = Served::on(&database);
    let (ann, bo) = (server.guest("Ann").await, server.guest("Bo").await);
    tokio::join!(server.resigned_run(&ann), server.resigned_run(&bo));
    let before = heroes(&server).await;
    let mut playing = server.start_alone(&ann, choice("mines", "solo")).await;

    run(database.location(), &["admin", "ban", " ａｎｎ "]).succeeded();
    playing.expect_error("banned").await;
    server.call(&ann, "GET /me", Value::Null).await.expect_error(403, "banned");
    assert_eq!(heroes(&server).await, [(1, "Bo".into())]);

    run(database.location(), &["admin", "unban", ann.player.id.as_str()]).succeeded();
    server.call(&ann, "GET /me", Value::Null).await.json();
    assert_eq!(heroes(&server).await, before);
    run(database.location(), &["admin", "ban", "Cy"]).failed(1, "no player has the id or name");
}

#[tokio::test]
async fn a_rename_sticks_and_a_record_can_be_removed() {
    let database = TestDatabase::fresh();
    let server = Served::on(&database);
    let ann = server.guest("Rude").await;
    let record = server.resigned_run(&ann).await;
    let mut playing = server.start_alone(&ann, choice("mines", "solo")).await;

    run(database.location(), &["admin", "rename", "Rude", "Polite"]).succeeded();
    playing.until(|socket| socket.room.seats[0].player.as_ref().unwrap().name == "Polite").await;
    assert_eq!(server.call(&ann, "PATCH /me", json!({ "name": "Rude" })).await.status, 403);
    assert_eq!(heroes(&server).await, [(1, "Polite".into())]);

    let remove = || run(database.location(), &["admin", "remove-record", record.match_id.as_str()]);
    remove().succeeded();
    assert_eq!(heroes(&server).await, []);
    remove().failed(1, "no score on the hero board");
}

#[tokio::test]
async fn a_reset_password_signs_the_player_out_and_lets_them_back_in() {
    let database = TestDatabase::fresh();
    let server = Served::on(&database);
    let ann = server.guest("Ann").await;
    let mut playing = server.start_alone(&ann, choice("mines", "solo")).await;
    let password = run(database.location(), &["admin", "reset-password", "Ann"]).succeeded();
    playing.expect_error("unauthorized").await;
    server.call(&ann, "GET /me", Value::Null).await.expect_error(401, "unauthorized");
    let session = server.post("/login", json!({ "name": "Ann", "password": password.trim() })).await.json();
    assert_eq!(session["player"]["id"], ann.player.id.as_str());
}
