//! Backups on a schedule, and `restore`.

use std::fs;
use std::os::unix::fs::FileExt as _;
use std::path::Path;

use heroboard_tests::{TestApi, TestDatabase, eventually};
use tempfile::TempDir;

use crate::program::{Served, run};

const BOARD: &str = "grid-strike.solo.normal";
const LAST_BACKUP: &str = "heroboard_last_backup_timestamp_seconds";

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn backing_up(database: &TestDatabase, folder: &Path, every: &str) -> Served {
    Served::with(database, |it| {
        it.args(["--backup-every", every, "--backup-keep", "2", "--backup-dir"]).arg(folder)
    })
}

async fn expect_backup_after(server: &TestApi, time: f64) -> f64 {
    eventually("there is a newer backup", async || {
        Some(server.metric(LAST_BACKUP).await).filter(|it| *it > time)
    })
    .await
}

async fn heroes(database: &str) -> Vec<String> {
    let server = Served::with(&TestDatabase::sqlite(), |it| it.args(["--database", database]));
    server.scores(BOARD, "").await.into_iter().map(|(name, _)| name).collect()
}

#[tokio::test]
async fn a_backup_is_made_at_the_start_only_if_none_is_fresh_and_only_our_oldest_go() {
    let (database, folder) = (TestDatabase::sqlite(), TempDir::new().unwrap());
    let ours = |rest| format!("{}-{rest}", Path::new(database.location()).file_stem().unwrap().display());
    let [oldest, older, partial, hosts] =
        ["20200101T000000Z.db", "20200102T000000Z.db", "20200103T000000Z.db.partial", "monday.db"].map(ours);
    for name in [&oldest, &older, &partial, &hosts, "other-20200101T000000Z.db"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let mut server = backing_up(&database, folder.path(), "24h");
    let left = async || Some(names_in(folder.path())).filter(|names| !names.contains(&oldest));
    let names = eventually("the oldest goes", left).await;
    assert!(names.len() == 4 && names.contains(&older) && names.contains(&hosts), "{names:?}");

    server.kill();
    server.start_again();
    expect_backup_after(&server, 1.7e9).await;
    assert_eq!((names_in(folder.path()), server.log().matches("made a backup").count()), (names, 1));
}

#[tokio::test]
async fn a_failed_backup_is_logged_and_counted_and_drops_no_older_one() {
    let (database, folder) = (TestDatabase::sqlite(), TempDir::new().unwrap());
    let mut server = backing_up(&database, folder.path(), "1s");
    server.resigned_run(&server.guest("Ann").await).await;
    let mut time = server.metric(LAST_BACKUP).await;
    for _ in 0..3 {
        time = expect_backup_after(&server, time).await;
    }
    assert!(server.terminate().await.success());
    let finished =
        || Vec::from_iter(names_in(folder.path()).into_iter().filter(|name| name.ends_with(".db")));
    let kept = finished();

    // A fault that SQLite copies without a word: a column that may not be null, and is.
    let mut sql = database.connect().await;
    sql.run("CREATE TABLE cakes (name); INSERT INTO cakes VALUES (NULL); PRAGMA writable_schema = ON").await;
    sql.run("UPDATE sqlite_schema SET sql = 'CREATE TABLE cakes (name NOT NULL)' WHERE name = 'cakes'").await;
    sql.close().await;
    server.start_again();
    server.expect_in_log("the backup has failed").await;
    assert!(server.metric("heroboard_backup_failures_total").await >= 1.0);
    assert!(server.log().contains("it is damaged"));
    assert_eq!(finished(), kept);
    assert_eq!(heroes(folder.path().join(kept.last().unwrap()).to_str().unwrap()).await, ["Ann"]);
}

#[tokio::test]
async fn a_restore_after_a_crash_is_not_undone_and_loses_nothing() {
    let (database, backup) = (TestDatabase::sqlite(), TestDatabase::sqlite());
    let restore = || run(database.location(), &["restore", backup.location()]);
    let mut server = Served::on(&database);
    server.resigned_run(&server.guest("Ann").await).await;
    run(database.location(), &["backup", backup.location()]).succeeded();
    server.resigned_run(&server.guest("Bo").await).await;
    restore().failed(1, "another Heroboard server is using it");
    server.kill();
    assert!(fs::metadata(format!("{}-wal", database.location())).unwrap().len() > 0);

    let said = restore().succeeded();
    assert_eq!(heroes(database.location()).await, ["Ann"]);
    assert_eq!(heroes(said.split_once("the old database is ").unwrap().1.trim()).await.len(), 2);

    let elsewhere = format!("{}.d/new.db", database.location());
    assert!(!run(&elsewhere, &["restore", backup.location()]).succeeded().contains("old database"));
    assert_eq!(heroes(&elsewhere).await, ["Ann"]);
}

#[tokio::test]
async fn a_bad_backup_is_refused_and_changes_nothing() {
    let [database, damaged, text, empty, missing] = std::array::from_fn(|_| TestDatabase::sqlite());
    assert!(Served::on(&database).terminate().await.success());
    run(database.location(), &["backup", damaged.location()]).succeeded();
    let mut sql = damaged.connect().await;
    let page = sql.number("SELECT rootpage FROM sqlite_schema WHERE name = 'players'").await as u64;
    sql.close().await;
    let file = fs::File::options().write(true).open(damaged.location()).unwrap();
    file.write_all_at(&[7; 4096], (page - 1) * 4096).unwrap();
    fs::write(text.location(), "Dear diary").unwrap();
    fs::write(empty.location(), "").unwrap();

    let before = fs::read(database.location()).unwrap();
    for (backup, cause) in [
        (&damaged, "it is damaged"),
        (&text, "not a SQLite database"),
        (&empty, "it is empty"),
        (&missing, "No such file"),
        (&database, "the database itself"),
    ] {
        run(database.location(), &["restore", backup.location()]).failed(1, cause);
    }
    assert!(fs::read(database.location()).unwrap() == before);
    run("postgres://127.0.0.1:0/arcade", &["--backup-dir", "backups"]).failed(1, "pg_dump");
    run(database.location(), &["--backup-keep", "3"]).failed(2, "--backup-dir");
}
