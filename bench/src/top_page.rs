//! A board's top page on one core while scores arrive, against nginx with the same bytes in a file.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use heroboard_shared::api::Records;
use reqwest::Method;
use serde_json::json;
use tokio::time::sleep;

use crate::Workload;
use crate::api::Api;
use crate::compare::median;
use crate::process::{Pinned, Process, cpu_seconds};
use crate::run::{Bench, Load};

const PAGE: &str = "/boards/app.bench.top/records";
const CONNECTIONS: &str = "64";
const FIRST_SCORES: i64 = 200;
const SCORE_EVERY: Duration = Duration::from_millis(50);

struct Scorer {
    api: Api,
    key: String,
    best: i64,
}

impl Scorer {
    /// Each score is the new first, so it changes the page. The next read must have it.
    async fn score(&mut self) -> Result<()> {
        self.best += 1;
        let player = format!("player-{}", self.best);
        let score = json!({ "player": { "id": player, "name": player }, "score": self.best });
        let told = self.api.post("/apps/bench/boards/top/scores").bearer_auth(&self.key).json(&score);
        told.send().await?.error_for_status()?;
        let page: Records = self.api.get(PAGE).send().await?.json().await?;
        ensure!(page.records.first().is_some_and(|first| first.score == self.best), "a page was stale");
        Ok(())
    }

    async fn go_on(&mut self) -> Result<()> {
        loop {
            sleep(SCORE_EVERY).await;
            self.score().await?;
        }
    }
}

pub(crate) async fn compare(bench: &Bench, workload: &Workload) -> Result<()> {
    let (folder, pinned) = (bench.scratch_folder()?, Pinned::new()?);
    let ours = Process::start(bench.command(Load::Heroboard, folder.path(), Some(&pinned)))?;
    let key =
        heroboard_server::add_app(&folder.path().join("bench.db").display().to_string(), "bench").await?;
    let mut scorer = Scorer { api: Api::at(&ours.url, 1)?, key, best: 0 };
    let board = scorer.api.send(Method::PUT, "/apps/bench/boards/top").bearer_auth(&scorer.key);
    board.json(&json!({ "order": "high", "keep": "best" })).send().await?.error_for_status()?;
    for _ in 0..FIRST_SCORES {
        scorer.score().await?;
    }
    let page = scorer.api.get(PAGE).send().await?.bytes().await?;
    let nginx = nginx(folder.path(), &page, &pinned).await?;

    let mut ratios = Vec::new();
    for _ in 0..workload.runs {
        let ours = tokio::select! {
            rate = hammer("Heroboard", &ours, workload.short_seconds) => rate?,
            failed = scorer.go_on() => return failed,
        };
        ratios.push(ours / hammer("nginx", &nginx, workload.short_seconds).await?);
    }
    println!(
        "A page of {} bytes: {:.2} of nginx's rate, while {} scores arrived, and none was missing from the next page",
        page.len(),
        median(ratios),
        scorer.best - FIRST_SCORES
    );
    Ok(())
}

/// One process, with no log and with the file kept open.
async fn nginx(folder: &Path, page: &[u8], pinned: &Pinned) -> Result<Process> {
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let temporary =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|it| format!("{it}_temp_path temp;"));
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ access_log off; open_file_cache max=8; keepalive_requests 100000000; {}
           server {{ listen {address}; root .; default_type application/json; }} }}",
        temporary.concat()
    );
    let file = folder.join(format!("api/v1{PAGE}"));
    fs::create_dir_all(file.parent().context("a file is in a folder")?)?;
    fs::write(file, page)?;
    fs::write(folder.join("nginx.conf"), config)?;
    let mut command = pinned.on_server_core("nginx".as_ref());
    command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder);
    let nginx = Process::start_at(command, format!("http://{address}"))?;
    for _ in 0..100 {
        if let Ok(answer) = Api::at(&nginx.url, 1)?.get(PAGE).send().await {
            ensure!(answer.bytes().await? == page, "nginx serves other bytes");
            return Ok(nginx);
        }
        sleep(Duration::from_millis(100)).await;
    }
    anyhow::bail!("nginx did not start; is it installed, and on the PATH?")
}

/// Pages for each second of the server's processor time, since the driver may not keep nginx busy.
async fn hammer(name: &str, server: &Process, seconds: u32) -> Result<f64> {
    let (mut wrk, before) = (tokio::process::Command::new("wrk"), cpu_seconds(server.id())?);
    wrk.args([
        "-t",
        "1",
        "-c",
        CONNECTIONS,
        "-d",
        &seconds.to_string(),
        &format!("{}/api/v1{PAGE}", server.url),
    ]);
    let said = wrk.kill_on_drop(true).output().await.context("cannot run wrk; is it installed?")?;
    let (said, cpu) = (String::from_utf8(said.stdout)?, cpu_seconds(server.id())? - before);
    ensure!(!said.contains("Non-2xx"), "{name} refused some requests: {said}");
    let pages = said.lines().find_map(|line| line.trim().split_once(" requests in "));
    let pages: f64 = pages.with_context(|| format!("wrk gave no count: {said}"))?.0.parse()?;
    eprintln!(
        "{name}: {:.0} pages a second, and {:.0} for each second of CPU",
        pages / f64::from(seconds),
        pages / cpu
    );
    Ok(pages / cpu)
}
