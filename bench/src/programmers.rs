//! What programs ask of the server: an export of every match, and scores from many connections.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use futures_util::future::try_join_all;
use heroboard_shared::protocol::ServerMessage;
use reqwest::Method;
use serde_json::json;
use sqlx::{AnyConnection, Connection as _};

use crate::Workload;
use crate::api::{Api, send, wait_for};
use crate::process::Process;
use crate::run::Bench;

const CONNECTIONS: u64 = 64;
const PLAYERS: u64 = 100_000;
/// Each copy finishes a second before the one before it, and is played by one of 1,000 players.
const COPY_MATCH: &str = "
    WITH RECURSIVE numbers (n) AS (SELECT $2 UNION ALL SELECT n + 1 FROM numbers WHERE n < $3)
    INSERT INTO matches (id, started_at, placed, result)
    SELECT printf('%027x', n), 0, 2, json_set(result, '$.match_id', printf('%027x', n), '$.seats[0].player.id', 'p' || (n % 1000),
      '$.finished_at', strftime('%Y-%m-%dT%H:%M:%fZ', 1700000000 - n, 'unixepoch'))
    FROM matches CROSS JOIN numbers WHERE id = $1";
const ADD_PLAYERS: &str = "
    WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 999)
    INSERT INTO players (id, name, created_at) SELECT 'p' || n, 'Pilot ' || n, 0 FROM numbers";

fn serve(bench: &Bench, database: &str) -> Result<Process> {
    let mut command = Command::new(bench.programs.join("heroboard-server"));
    command
        .args(["--listen", "127.0.0.1:0", "--no-rate-limit", "--database", database])
        .env("HEROBOARD_LOG", "error");
    Process::start(command)
}

/// Gives the id of a real match.
async fn play_one(server: &Process) -> Result<String> {
    let api = Api::at(&server.url, 1)?;
    let mut socket =
        api.sit_down(&api.guest().await?, &json!({ "game": "grid-strike", "mode": "solo" })).await?;
    send(&mut socket, json!({ "type": "ready" })).await?;
    wait_for(
        &mut socket,
        |message| if let ServerMessage::Room(it) = message { it.room.match_id } else { None },
    )
    .await?;
    send(&mut socket, json!({ "type": "resign" })).await?;
    let pick = |message| {
        if let ServerMessage::Result(it) = message { Some(it.result.match_id.to_string()) } else { None }
    };
    wait_for(&mut socket, pick).await
}

/// The most memory of its own that a fresh server has while it exports, in MiB.
async fn export(server: Process, matches: i64) -> Result<f64> {
    let (began, mut lines, mut bytes, mut peak) = (Instant::now(), 0, 0, 0.0_f64);
    let mut file =
        Api::at(&server.url, 1)?.get("/exports/matches.ndjson").send().await?.error_for_status()?;
    while let Some(chunk) = file.chunk().await? {
        lines += chunk.iter().filter(|byte| **byte == b'\n').count() as i64;
        (bytes, peak) = (bytes + chunk.len(), peak.max(server.kib("RssAnon")? / 1024.0));
    }
    ensure!(lines == matches, "the export has {lines} of {matches} matches");
    let seconds = began.elapsed().as_secs_f64();
    println!("{matches} matches: {} MB in {seconds:.1} s, with at most {peak:.1} MiB", bytes / 1_000_000);
    Ok(peak)
}

pub(crate) async fn exports(bench: &Bench, workload: &Workload) -> Result<()> {
    let folder = bench.scratch_folder()?;
    let database = folder.path().join("exports.db").display().to_string();
    let id = play_one(&serve(bench, &database)?).await?;
    heroboard_server::install_drivers();
    let (mut stored, mut peaks) = (1, Vec::new());
    for matches in [workload.exported_matches / 10, workload.exported_matches] {
        let mut db = AnyConnection::connect(&format!("sqlite:{database}")).await?;
        if stored == 1 {
            sqlx::raw_sql(ADD_PLAYERS).execute(&mut db).await?;
        }
        sqlx::query(COPY_MATCH).bind(&id).bind(stored + 1).bind(matches).execute(&mut db).await?;
        db.close().await?;
        stored = matches;
        peaks.push(export(serve(bench, &database)?, matches).await?);
    }
    println!("ten times the matches take {:.2} times the memory", peaks[1] / peaks[0]);
    Ok(())
}

/// Scores a second. Each connection sends its next when it has the answer to its last. Every one changes four records.
async fn rate(url: &str, key: &str, (run, connections): (u32, u64), time: Duration) -> Result<f64> {
    let began = Instant::now();
    let sent = try_join_all((0..connections).map(async |connection| {
        let (api, mut sent) = (Api::at(url, 1)?, 0_u64);
        while began.elapsed() < time {
            let mixed = (sent * CONNECTIONS + connection + u64::from(run)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
            let (player, id) = (format!("p{}", mixed % PLAYERS), format!("{run}/{connections}/{connection}/{sent}"));
            let score = json!({ "player": { "id": player, "name": player }, "score": 1 + mixed % 9_973, "submission_id": id });
            api.post("/apps/bench/boards/total/scores").bearer_auth(key).json(&score).send().await?.error_for_status()?.bytes().await?;
            sent += 1;
        }
        anyhow::Ok(sent)
    }));
    Ok(sent.await?.iter().sum::<u64>() as f64 / began.elapsed().as_secs_f64())
}

pub(crate) async fn scores(bench: &Bench, workload: &Workload, database: &str) -> Result<()> {
    let server = serve(bench, database)?;
    let key = heroboard_server::add_app(database, "bench").await?;
    let board = Api::at(&server.url, 1)?.send(Method::PUT, "/apps/bench/boards/total").bearer_auth(&key);
    board.json(&json!({ "order": "high", "keep": "sum" })).send().await?.error_for_status()?;
    let (time, mut ratios) = (Duration::from_secs(workload.short_seconds.into()), Vec::new());
    for run in 0..workload.runs {
        // The crowd goes first, so that the one connection does not have an emptier board.
        let many = rate(&server.url, &key, (run, CONNECTIONS), time).await?;
        let one = rate(&server.url, &key, (run, 1), time).await?;
        println!(
            "scores a second: {one:.0} from one connection, and {many:.0} from {CONNECTIONS}: {:.1} times",
            many / one
        );
        ratios.push(many / one);
    }
    ratios.sort_by(f64::total_cmp);
    println!("the median is {:.1} times", ratios.get(ratios.len() / 2).context("there was no run")?);
    Ok(())
}
