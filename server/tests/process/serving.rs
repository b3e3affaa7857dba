//! Starting up, refusing to, logging and backing up.

use std::fs;

use heroboard_shared::api::{Phase, Records};
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Answer, Socket, TestDatabase, choice};
use serde_json::{Value, json};

use crate::program::{Served, run};

#[test]
fn a_port_in_use_and_a_second_server_are_refused() {
    let (database, other) = (TestDatabase::sqlite(), TestDatabase::sqlite());
    let server = Served::on(&database);
    run(other.location(), &["--listen", server.address()])
        .failed(1, &format!("cannot listen on {}", server.address()));
    run(database.location(), &[]).failed(1, "another Heroboard server is using it");
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().to_str().unwrap();
    run(folder, &[]).failed(1, "cannot be written");
    fs::write(format!("{folder}/file"), "").unwrap();
    run(&format!("{folder}/file/arcade.db"), &[]).failed(1, "file/arcade.db");
    run(&format!("{folder}/arcade.db"), &["--web-dir", folder]).failed(1, "needs index.html");
}

#[tokio::test]
async fn a_file_that_is_not_ours_to_use_is_refused_and_left_as_it_was() {
    let [text, foreign, newer] = std::array::from_fn(|_| TestDatabase::sqlite());
    fs::write(text.location(), "Dear diary").unwrap();
    assert!(Served::on(&newer).terminate().await.success());
    for (database, change) in [
        (&foreign, "CREATE TABLE cakes (name); CREATE TABLE pies (name)"),
        (&newer, "UPDATE _sqlx_migrations SET version = version + 1000"),
    ] {
        let mut sql = database.connect().await;
        sql.run(change).await;
        sql.close().await;
    }
    for (database, cause) in
        [(text, "not a SQLite database"), (foreign, "another program"), (newer, "a newer Heroboard")]
    {
        let before = fs::read(database.location()).unwrap();
        for command in
            [&["serve"][..], &["admin", "ban", "Ann"], &["backup", &format!("{}.copy", database.location())]]
        {
            run(database.location(), command).failed(1, cause);
        }
        assert!(fs::read(database.location()).unwrap() == before, "{cause}");
    }
}

#[test]
fn a_databases_password_is_in_no_error() {
    let url = "postgres://ann:hunter2@127.0.0.1:0/arcade";
    for arguments in [&["serve"][..], &["backup", "copy.db"], &[url], &["import", url], &["--listen", url]] {
        let ran = run(url, arguments);
        assert!(
            ran.code != Some(0) && !ran.errors.is_empty() && !format!("{ran:?}").contains("hunter2"),
            "{ran:?}"
        );
    }
}

#[tokio::test]
async fn logs_are_json_on_request_and_hold_no_secret() {
    let database = TestDatabase::fresh();
    let mut server = Served::with(&database, |command| {
        command.args(["--log-format", "json"]).env("HEROBOARD_LOG", "trace")
    });
    let ann = server.guest("Ann \"}").await;
    server.call(&ann, "PATCH /me", json!({ "password": "open sesame" })).await.json();
    server.resigned_run(&ann).await;
    for _ in 0..3 {
        Answer::to(server.api("GET /me", Some(&ann), &Value::Null).header("x-forwarded-for", "192.0.2.1"))
            .await;
        let request = server.api("GET /rooms/K7MX3P", None, &Value::Null);
        Answer::to(request.header("x-forwarded-for", "192.0.2.1")).await;
    }
    server.terminate().await;
    server.expect_in_log("stopping").await;

    let log = server.log();
    log.lines().for_each(|line| assert!(serde_json::from_str::<Value>(line).unwrap()["level"].is_string()));
    assert!(!log.contains(&ann.token) && !log.contains("sesame"));
    assert_eq!(log.matches("--trusted-proxy").count(), 1);
}

#[tokio::test]
async fn the_day_is_utcs_in_any_time_zone() {
    // At any moment, one of the two is on another day than UTC.
    for zone in ["EAST-14", "WEST+12"] {
        let database = TestDatabase::fresh();
        let server = Served::with(&database, |command| command.env("TZ", zone));
        let before = jiff::Timestamp::now().to_string();
        let today: Records = server.get("/boards/mines.solo.expert/records?period=day").await.body();
        let after = jiff::Timestamp::now().to_string();
        assert!([&before[..10], &after[..10]].contains(&today.period.as_str()), "{today:?}");
        assert!(today.resets_at.unwrap().ends_with("T00:00:00Z"));
    }
}

#[tokio::test]
async fn a_backup_made_in_mid_match_restores_the_boards_and_the_match() {
    let (database, copy) = (TestDatabase::sqlite(), TestDatabase::sqlite());
    let server = Served::on(&database);
    let ann = server.guest("Ann").await;
    let playing = server.start_alone(&ann, choice("link", "solo")).await;
    let record = server.resigned_run(&ann).await;
    run(database.location(), &["backup", copy.location()]).succeeded();
    run(database.location(), &["backup", copy.location()]).failed(1, "is there already");

    let restored = Served::on(&copy);
    let board = "/boards/grid-strike.solo.normal/records";
    assert_eq!(restored.get(board).await.json(), server.get(board).await.json());
    restored.verified_replay(&record).await;
    let mut resumed = Socket::join(&restored.room(&playing.room).await, &ann, Encoding::Json).await;
    resumed.expect_start().await;
    assert_eq!((resumed.room.phase, &resumed.view()["tiles"]), (Phase::Playing, &playing.view()["tiles"]));
}
