//! What released versions have stored, which every later one must open whole.
//!
//! `HEROBOARD_RECORD_FIXTURE=NAME` records `fixtures/NAME` with this version. Never change one that is released.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use heroboard_engine::{Pace, catalog};
use heroboard_shared::api::{Ghost, Phase, Replay, Room};
use heroboard_shared::protocol::Encoding;
use heroboard_tests::{Guest, Socket, TestApi, TestDatabase, TestServer, against, choice, daily, keys};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::program::{Served, run};

const PASSWORD: &str = "only a fixture";

/// What the version that wrote the database said of it.
#[derive(Serialize, Deserialize)]
struct Said {
    /// By path.
    answers: BTreeMap<String, Value>,
    /// The same, of what only a moderator is told.
    #[serde(default)]
    to_a_moderator: BTreeMap<String, Value>,
    token: String,
    /// A run that is under way.
    room: Room,
    tick: u32,
    ships: Value,
}

pub(crate) struct Fixture {
    pub(crate) database: TestDatabase,
    said: Said,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/process/fixtures")
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn copy_of(folder: &Path) -> Fixture {
    let database = TestDatabase::sqlite();
    fs::copy(folder.join("arcade.sqlite"), database.location()).unwrap();
    Fixture { database, said: serde_json::from_slice(&fs::read(folder.join("said.json")).unwrap()).unwrap() }
}

pub(crate) fn copy_of_oldest() -> Fixture {
    copy_of(&listing(&root())[0])
}

pub(crate) fn copy_of_newest() -> Fixture {
    copy_of(listing(&root()).last().unwrap())
}

/// It keeps replays, however old the fixture has grown.
pub(crate) fn serve(database: &TestDatabase) -> Served {
    Served::with(database, |command| command.args(["--replay-days", "100000"]))
}

/// A later version may add fields.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => new == old,
    }
}

impl Fixture {
    pub(crate) async fn expect_whole(&self, server: &TestApi) {
        let Said { answers, to_a_moderator, token, room, tick, ships } = &self.said;
        assert!(answers.keys().any(|path| path.starts_with("/matches/")));
        for (path, old) in answers {
            let new = server.get(path).await.json();
            assert!(includes(&new, old), "{path} was {old}, and is {new}");
            if path.starts_with("/matches/") {
                server.verified_replay(&serde_json::from_value(new).unwrap()).await;
            }
        }
        let session = server.post("/login", json!({ "name": "英雄", "password": PASSWORD })).await.json();
        let guest = Guest {
            player: serde_json::from_value(session["player"].clone()).unwrap(),
            token: token.clone(),
        };
        for (path, old) in to_a_moderator {
            let new = server.call(&guest, &format!("GET {path}"), Value::Null).await.json();
            assert!(includes(&new, old), "{path} was {old}, and is {new}");
        }
        let mut run = Socket::join(&server.room(room).await, &guest, Encoding::Json).await;
        run.until(|run| run.snapshots == 1).await;
        assert_eq!((run.room.phase, run.position.tick), (Phase::Paused, *tick));
        assert!(includes(&run.view()["ships"], ships));
        run.say("resign").await;
        server.verified_replay(&run.expect_result().await).await;
    }
}

#[tokio::test]
async fn what_every_release_stored_opens_whole() {
    if let Ok(name) = std::env::var("HEROBOARD_RECORD_FIXTURE") {
        record(&root().join(name)).await;
    }
    assert!(!listing(&root()).is_empty());
    for folder in listing(&root()) {
        let fixture = copy_of(&folder);
        let (server, replays) = (serve(&fixture.database), listing(&folder.join("replays")));
        fixture.expect_whole(&server).await;
        assert!(replays.len() >= 5);
        for replay in replays {
            run("", &["verify", replay.to_str().unwrap()]).succeeded();
            race_the_ghost(&server, &serde_json::from_slice(&fs::read(replay).unwrap()).unwrap()).await;
        }
    }
}

async fn race_the_ghost(server: &TestApi, Replay { result, seed, .. }: &Replay) {
    let ghost: Ghost = server.get(&format!("/matches/{}/ghost", result.match_id)).await.body();
    assert!(ghost.marks.last().unwrap().progress > 0, "{}", result.game);
    let mut racer = server.start_alone(&server.new_player(json!({})).await, against(result)).await;
    racer.say("resign").await;
    assert_eq!(&server.verified_replay(&racer.expect_result().await).await.seed, seed);
}

/// Leaves a report, a rename and a ban with its refund, and gives what the moderator then sees.
async fn moderate(server: &TestServer, moderator: &Guest, victim: &Guest) -> BTreeMap<String, Value> {
    run(server.database.location(), &["admin", "grant", &moderator.player.name]).succeeded();
    let cheat = server.guest("Cheat").await;
    let lost = server.rated_win(&cheat, victim).await;
    for (act, body) in [("rename", json!({ "name": "Renamed" })), ("ban", json!({ "reason": "a script" }))] {
        server.call(moderator, &format!("POST /admin/players/{}/{act}", cheat.player.id), body).await.json();
    }
    server
        .call(victim, "POST /reports", json!({ "match_id": lost.match_id, "reason": "不是人" }))
        .await
        .json();
    let mut answers = BTreeMap::new();
    for path in ["/admin/log", "/admin/reports", "/admin/players?q=Renamed"] {
        answers.insert(path.into(), server.call(moderator, &format!("GET {path}"), Value::Null).await.json());
    }
    answers
}

async fn record(folder: &Path) {
    assert!(!folder.exists(), "a fixture is never replaced");
    fs::create_dir_all(folder.join("replays")).unwrap();
    let mut server = TestServer::on(TestDatabase::sqlite(), |_| ());
    let (hero, rival) = (server.guest("英雄").await, server.guest("Rival").await);
    server.call(&hero, "PATCH /me", json!({ "password": PASSWORD })).await.json();
    let program = server.new_player(json!({ "name": "Solver", "bot": true })).await;

    let mut results = Vec::new();
    for game in catalog() {
        let player = if game.pace == Pace::Ticks { &hero } else { &program };
        let mut socket = server.start_alone(player, choice(game.id, "solo")).await;
        socket.play_until(|socket| socket.result.is_some() || socket.position.tick > 600).await;
        socket.say("resign").await;
        let result = socket.expect_result().await;
        let replay = server.get(&format!("/matches/{}/replay", result.match_id)).await.text;
        fs::write(folder.join(format!("replays/{}.json", game.id)), replay + "\n").unwrap();
        results.push(result);
    }
    let (_, todays) = server.play_alone(&program, daily("link")).await;
    let (_, raced) = server.play_alone(&program, against(&results[2])).await;
    let queue = |guest| server.call(guest, "POST /queue", choice("sky-raid", "versus"));
    let rated: Room = tokio::join!(queue(&hero), queue(&rival)).0.body();
    for room in [rated, server.open_room(&hero, choice("grid-strike", "coop")).await] {
        let (mut hero, mut rival) = TestApi::start_in(&room, &hero, &rival).await;
        rival.act(keys(1, 0, true)).await;
        rival.say("resign").await;
        rival.ping().await;
        hero.say("resign").await;
        results.push(hero.expect_result().await);
    }

    let snake = server.app("Snake").await;
    let to_a_moderator = moderate(&server, &hero, &rival).await;
    let mut answers = BTreeMap::new();
    for result in results {
        let (player, board) =
            (&result.seats[0].player, format!("{}.{}.{}", result.game, result.mode, result.level));
        let players = if player.bot { "bots" } else { "humans" };
        for path in [
            format!("/matches/{}", result.match_id),
            format!("/boards/{board}/records?rules_version=1&players={players}"),
            format!("/players/{}/matches", player.id),
        ] {
            answers.insert(path.clone(), server.get(&path).await.json());
        }
    }
    for path in [
        format!("/matches/{}", raced.match_id),
        format!("/boards/link.daily/records?players=bots&period={}", todays.daily.unwrap()),
    ] {
        answers.insert(path.clone(), server.get(&path).await.json());
    }
    let board = snake.board("total", "high", "sum").await;
    let score = json!({ "player": { "id": "u1", "name": "蛇" }, "score": 7, "metadata": { "map": 1 }, "submission_id": "a" });
    snake.submit("total", score).await.json();
    for path in ["/apps".into(), format!("/boards/{board}/records?around=u1")] {
        answers.insert(path.clone(), server.get(&path).await.json());
    }
    let mut run_on = server.start_alone(&hero, choice("sky-raid", "solo")).await;
    run_on.play_until(|socket| socket.position.tick > 300).await;
    server.stop();
    run_on.expect_error("restarting").await;
    let (tick, ships) = (run_on.position.tick, run_on.view()["ships"].clone());
    let said = Said { answers, to_a_moderator, token: hero.token, room: run_on.room, tick, ships };
    fs::write(folder.join("said.json"), serde_json::to_string(&said).unwrap() + "\n").unwrap();
    run(server.database.location(), &["backup", folder.join("arcade.sqlite").to_str().unwrap()]).succeeded();
}
