//! Starting up, refusing to, logging and backing up.

use std::fs;
use std::io::{BufRead as _, BufReader};
use std::os::unix::fs::PermissionsExt as _;
use std::process::{Command, Stdio};

use heroboard_shared::api::{Phase, Records};
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Answer, Socket, TestDatabase, choice};
use serde_json::{Value, json};

use crate::program::{PROGRAM, Served, cleanly, run};

#[test]
fn a_port_in_use_and_a_second_server_are_refused() {
    let (database, other) = (TestDatabase::sqlite(), TestDatabase::sqlite());
    let server = Served::on(&database);
    run(other.location(), &["--listen", server.address()])
        .failed(1, &format!("cannot listen on {}", server.address()));
    run(database.location(), &[]).failed(1, "another Heroboard server is using it");
}

#[tokio::test]
async fn a_server_without_a_browser_client_says_at_its_start_how_to_get_one() {
    Served::on(&TestDatabase::sqlite()).expect_in_log("`cargo xtask server`").await;
}

#[test]
fn it_stops_cleanly_when_nobody_reads_its_log_any_more() {
    let database = TestDatabase::sqlite();
    let mut command = cleanly(PROGRAM, database.location());
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    drop(server.stderr.take());
    Command::new("sh").args(["-c", r#"kill "$0""#, &server.id().to_string()]).status().unwrap();
    assert_eq!(server.wait().unwrap().code(), Some(0));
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

#[tokio::test]
async fn the_hosts_name_and_note_are_shown_however_they_were_saved() {
    let database = TestDatabase::sqlite();
    let file = format!("{}.txt", database.location());
    fs::write(&file, "\u{FEFF}Be kind. \r\n\r\n请友好。\r\n").unwrap();
    let server = Served::with(&database, |it| it.args(["--name", " Tom & <Jerry> ", "--about", &file]));
    let arcade = json!({ "name": "Tom & <Jerry>", "about": "Be kind.\n\n请友好。", "pass": null });
    assert_eq!(server.get("/arcade").await.json(), arcade);
    assert!(server.page("/").await.text.contains("<title>Tom &amp; &lt;Jerry&gt;</title>"));
    fs::write(&file, b"\xff\xfeB\0").unwrap();
    run(database.location(), &["--about", &file]).failed(1, "as UTF-8 text");
}

#[tokio::test]
async fn a_blank_setting_is_unset() {
    let names = [
        "PUBLIC_URL",
        "TRUSTED_PROXY",
        "NODE_URL",
        "WEB_DIR",
        "MAX_ROOMS",
        "GUEST_RATE",
        "LOG_FORMAT",
        "LOG",
    ];
    for (blank, proxies) in [("", ""), (" \r", "127.0.0.1, ")] {
        let database = TestDatabase::sqlite();
        let server = Served::with(&database, |command| {
            command
                .envs(names.map(|name| (format!("HEROBOARD_{name}"), blank)))
                .env("HEROBOARD_TRUSTED_PROXY", proxies)
        });
        let room = server.open_room(&server.guest("Ann").await, choice("mines", "solo")).await;
        assert!(room.invite_url.starts_with(server.url()));
        server.expect_in_log("only this machine can connect").await;
    }
}

#[tokio::test]
async fn the_database_and_its_copies_are_for_their_owner_alone() {
    let (fresh, released) = (TestDatabase::sqlite(), crate::fixtures::copy_of_oldest().database);
    fs::set_permissions(released.location(), fs::Permissions::from_mode(0o644)).unwrap();
    for (database, copies) in [(fresh, &[".backup"][..]), (released, &[".backup", ".schema-1"])] {
        let (server, file) = (Served::on(&database), database.location());
        server.guest("Newcomer").await;
        run(file, &["backup", &format!("{file}.backup")]).succeeded();
        for suffix in ["", "-wal", "-shm"].iter().chain(copies) {
            let mode = fs::metadata(format!("{file}{suffix}")).unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600, "{suffix}");
        }
    }
}

#[tokio::test]
async fn deleted_accounts_leave_nothing_in_the_file() {
    let database = TestDatabase::sqlite();
    let mut server = Served::on(&database);
    // Enough for pages to split and merge, which moves rows about.
    let mut leavers = Vec::new();
    for number in 0..400 {
        server.guest(&format!("{number} stays")).await;
        leavers.push(server.guest(&format!("{number} goes-for-good")).await);
    }
    server.call(&leavers[7], "PATCH /me", json!({ "password": "a password" })).await.json();
    server.resigned_run(&leavers[7]).await;
    for leaver in &leavers {
        assert_eq!(server.call(leaver, "DELETE /me", Value::Null).await.status, 204);
    }
    assert!(server.terminate().await.success());

    let files = fs::read_dir(std::path::Path::new(database.location()).parent().unwrap()).unwrap();
    let bytes: Vec<u8> = files.flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    let count = |text: &str| String::from_utf8_lossy(&bytes).matches(text).count();
    assert!(count("stays") >= 400);
    assert_eq!([count("goes-for-good"), count("argon2")], [0, 0]);
}
