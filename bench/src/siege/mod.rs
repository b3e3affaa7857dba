//! Honest players beside hostile clients, on a server of our own that has its default limits and may use 1 GiB.
//!
//! Each kind of hostile client has a loopback address of its own, so that every kind gets a whole allowance. They
//! come back whenever the server has thrown them out, until the measuring is over.

mod crowd;
mod hostile;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use futures_util::future::try_join_all;
use heroboard_shared::protocol::ServerMessage;
use hostile::{Camp, Hostile};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};

use crate::Workload;
use crate::api::{Api, send, wait_for};
use crate::compare::median;
use crate::process::{Process, cpu_seconds};
use crate::run::{Bench, Load, swarm};

const MEMORY_CAP_BYTES: u64 = 1 << 30;
const VERIFY_CAP_MIB: u64 = 48;
const COME_BACK_AFTER: Duration = Duration::from_secs(1);
/// So that the system's backlog of connections does not do the refusing.
const ARRIVE_OVER: Duration = Duration::from_secs(5);
const LONGEST_STEP: Duration = Duration::from_secs(240);
/// More than one address may keep in memory.
const LONG_REPLAYS: usize = 5;
/// The account whose password is guessed at.
const OWNER: &str = "Owner";
const PASSWORD: &str = "the right one";

fn solo(game: &str, level: &str) -> Value {
    json!({ "game": game, "mode": "solo", "level": level })
}

fn flag(turn: usize) -> Value {
    let input = json!({ "action": (["flag", "clear"][turn % 2]), "x": 0, "y": 0 });
    json!({ "type": "input", "seq": turn + 1, "input": input })
}

pub(crate) async fn measure(bench: &Bench, workload: &Workload) -> Result<()> {
    let folder = bench.scratch_folder()?;
    let replays = timeout(LONGEST_STEP, prepare(bench, folder.path(), workload.replay_inputs)).await??;
    let mut capped = Command::new("prlimit");
    capped.arg(format!("--data={MEMORY_CAP_BYTES}")).arg(bench.programs.join("heroboard-server"));
    capped.args(["--listen", "127.0.0.1:0", "--database"]).arg(folder.path().join("bench.db"));
    capped.env("HEROBOARD_LOG", "error");
    let server = Process::start(capped)?;

    timeout(LONGEST_STEP, besiege(&server, workload, &replays)).await??;
    timeout(LONGEST_STEP, crowd::queue(&server.url, workload.queuing_classes)).await??;
    println!("With them, the server's memory peaked at {} KiB", server.kib("VmHWM")?);
    verify(bench, &server, &replays[0], &folder.path().join("replay.json")).await
}

async fn verify(bench: &Bench, server: &Process, replay: &str, file: &Path) -> Result<()> {
    let download = Api::at(&server.url, 1)?.get(&format!("{replay}/replay")).timeout(LONGEST_STEP);
    let bytes = download.send().await?.error_for_status()?.bytes().await?;
    std::fs::write(file, &bytes)?;
    let mut capped = Command::new("prlimit");
    capped.arg(format!("--data={}", VERIFY_CAP_MIB << 20)).arg(bench.programs.join("heroboard-server"));
    let status = capped.arg("verify").arg(file).output()?.status;
    ensure!(status.success(), "verify failed under its cap: {status}");
    println!("A replay of {} KiB was verified within {VERIFY_CAP_MIB} MiB", bytes.len() / 1024);
    Ok(())
}

/// Stores the account and the long replays, with the limits lifted: within them, each would take half an hour.
async fn prepare(bench: &Bench, folder: &Path, inputs: u32) -> Result<Vec<String>> {
    let mut command = bench.command(Load::Heroboard, folder, None);
    command.args(["--message-rate", "10000000+10000000"]);
    let server = Process::start(command)?;
    let api = Api::at(&server.url, 1)?;
    let account = api.send(reqwest::Method::PATCH, "/me").bearer_auth(api.guest().await?);
    account.json(&json!({ "name": OWNER, "password": PASSWORD })).send().await?.error_for_status()?;
    try_join_all((0..LONG_REPLAYS).map(|_| play_at_length(&api, inputs))).await
}

/// Gives the match's path.
async fn play_at_length(api: &Api, inputs: u32) -> Result<String> {
    const AT_ONCE: u32 = 500;
    let mut socket = api.sit_down(&api.guest().await?, &solo("mines", "beginner")).await?;
    send(&mut socket, json!({ "type": "ready" })).await?;
    wait_for(&mut socket, |message| matches!(message, ServerMessage::Snapshot(_)).then_some(())).await?;
    let (mut turns, mut taken) = (0.., 0);
    while taken < inputs {
        let count = AT_ONCE.min(inputs - taken);
        for turn in turns.by_ref().take(count as usize) {
            send(&mut socket, flag(turn)).await?;
        }
        taken += count;
        send(&mut socket, json!({ "type": "ping" })).await?;
        // Some are turned down while the journal catches up.
        wait_for(&mut socket, |message| {
            taken -= u32::from(matches!(message, ServerMessage::Rejected(_)));
            matches!(message, ServerMessage::Pong(_)).then_some(())
        })
        .await?;
    }
    send(&mut socket, json!({ "type": "resign" })).await?;
    wait_for(&mut socket, |message| match message {
        ServerMessage::Result(finished) => Some(format!("/matches/{}", finished.result.match_id)),
        _ => None,
    })
    .await
}

async fn besiege(server: &Process, workload: &Workload, replays: &[String]) -> Result<()> {
    let (api, seconds) = (Api::at(&server.url, 1)?, 2 * workload.short_seconds);
    let honest = swarm(Load::Heroboard, &server.url, 1).await?;

    // On a thread of their own, so that what is measured is the server's delay and not ours.
    let hostiles = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let (mut camps, mut next_door) = (Vec::new(), None);
    for ((hostile, count), address) in Hostile::all(workload.hostile_sockets).into_iter().zip(2..) {
        println!("{count:5} {hostile:?}");
        let own = Api::at(&server.url, address)?;
        let room = api.open_room(&api.guest().await?, &solo("mines", "beginner")).await?;
        let tokens = [own.guest().await?, own.guest().await?];
        let camp = Camp { api: Api::at(&server.url, address)?, tokens, room, replays: replays.into() };
        camps.push((hostile, count, Arc::new(camp)));
        next_door = next_door.or((hostile == Hostile::AsksForCostlyBoards).then_some(own));
    }
    for (hostile, count, camp) in camps {
        for (number, camp) in std::iter::repeat_n(camp, count).enumerate() {
            hostiles.spawn(async move {
                sleep(ARRIVE_OVER.mul_f64(number as f64 / count as f64)).await;
                loop {
                    let _ = hostile.visit(&camp, number).await;
                    sleep(COME_BACK_AFTER).await;
                }
            });
        }
    }
    let (next_door, cpu_before) =
        (next_door.context("nobody asks for costly boards")?, cpu_seconds(server.id())?);
    let (report, apart, beside) =
        tokio::join!(honest.measure(seconds), time_deals(&api, seconds), time_deals(&next_door, seconds));
    let cores = (cpu_seconds(server.id())? - cpu_before) / report.seconds;
    let login = api.post("/login").json(&json!({ "name": OWNER, "password": PASSWORD })).send().await;
    let (replay, metrics) = (api.join(&replays[0], None).await, api.metrics().await);
    hostiles.shutdown_background();

    println!("The honest match:\n{report}");
    for (who, deals) in [("from an address of its own", apart?), ("beside the costly boards", beside?)] {
        let slowest = deals.iter().copied().fold(0.0, f64::max);
        println!(
            "An honest deal of hard Rabbit Escape {who}: {:.1} ms, and at most {slowest:.1}",
            median(deals)
        );
    }
    println!("The server used {cores:.2} cores, and its memory peaked at {} KiB", server.kib("VmHWM")?);
    let shown = ["heroboard_refusals", "heroboard_rooms", "heroboard_websockets", "heroboard_matches"];
    metrics?
        .lines()
        .filter(|line| shown.iter().any(|name| line.starts_with(name)))
        .for_each(|line| println!("{line}"));

    let needless_snapshots = report.snapshots.saturating_sub(report.matches * u64::from(report.clients));
    ensure!(report.errors.is_empty() && needless_snapshots == 0, "the honest match was harmed");
    login?.error_for_status().context("the owner was locked out")?;
    let is_welcome = |message| matches!(message, ServerMessage::Welcome(_)).then_some(());
    wait_for(&mut replay?, is_welcome).await.context("an honest viewer was turned away")
}

/// Restarts the game with the slowest dealer once a second, and gives the milliseconds until each new board.
async fn time_deals(api: &Api, count: u32) -> Result<Vec<f64>> {
    let mut socket = api.sit_down(&api.guest().await?, &solo("rabbit", "hard")).await?;
    let mut times = Vec::new();
    for _ in 0..count {
        let began = Instant::now();
        send(&mut socket, json!({ "type": "restart" })).await?;
        let refusal = wait_for(&mut socket, |message| match message {
            ServerMessage::Snapshot(_) => Some(None),
            ServerMessage::Rejected(rejected) => Some(Some(rejected.message)),
            _ => None,
        });
        if let Some(refusal) = refusal.await? {
            anyhow::bail!("an honest deal was refused: {refusal}");
        }
        times.push(began.elapsed().as_secs_f64() * 1000.0);
        tokio::time::sleep_until(began + Duration::from_secs(1)).await;
    }
    Ok(times)
}
