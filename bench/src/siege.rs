//! An honest match beside hostile clients, on a server of our own that may use 1 GiB.
//!
//! Each hostile client comes back whenever the server has thrown it out, until the measuring is over.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use futures_util::{SinkExt as _, StreamExt as _};
use heroboard_engine::Setup;
use heroboard_server::loadtest::connect;
use serde_json::json;
use tokio::time::sleep;
use tokio_tungstenite::tungstenite::Message;

use crate::Plan;
use crate::api::{Api, join, send};
use crate::process::Process;
use crate::run::{Bench, Load, swarm};

const MEMORY_CAP_BYTES: u64 = 1 << 30;
const OVERSIZED_BYTES: usize = 1 << 20;
const COME_BACK_AFTER: Duration = Duration::from_secs(1);
const MOST_MESSAGES: usize = 100_000;

#[derive(Debug, Clone, Copy)]
enum Hostile {
    NeverSaysHello,
    /// It asks for as many bytes as its allowance of messages lets it.
    NeverReads,
    Floods,
    OversizedFrame,
    OversizedBody,
}

impl Hostile {
    async fn visit(self, api: &Api, url: &str) -> Result<()> {
        let mut socket = match self {
            Self::OversizedBody => {
                api.post("/players").body(vec![b' '; OVERSIZED_BYTES]).send().await?;
                return Ok(());
            }
            Self::NeverSaysHello => connect(url).await?,
            _ => join(url, None).await?,
        };
        match self {
            Self::NeverReads => {
                for _ in 0..MOST_MESSAGES {
                    send(&mut socket, json!({ "type": "ping", "t": "long".repeat(1000) })).await?;
                    sleep(Duration::from_millis(10)).await;
                }
            }
            Self::Floods => {
                for _ in 0..MOST_MESSAGES / 100 {
                    socket.feed(Message::text(r#"{"type":"ping","t":1}"#)).await?;
                }
                socket.flush().await?;
            }
            Self::OversizedFrame => socket.send(Message::binary(vec![0; OVERSIZED_BYTES])).await?,
            Self::NeverSaysHello | Self::OversizedBody => {}
        }
        while socket.next().await.transpose()?.is_some() {}
        Ok(())
    }
}

pub(crate) async fn measure(bench: &Bench, plan: &Plan) -> Result<()> {
    let folder = bench.scratch_folder()?;
    let (plain, mut capped) = (bench.command(Load::Heroboard, folder.path(), None), Command::new("prlimit"));
    capped.arg(format!("--data={MEMORY_CAP_BYTES}")).arg(plain.get_program()).args(plain.get_args());
    capped.env("HEROBOARD_LOG", "error");
    let server = Process::start(capped)?;
    let api = Api::at(&server.url)?;
    let setup = Setup::all().next().context("there is no game")?;
    let url = api.open_room(&api.guest().await?, &setup).await?.ws_url;
    let honest = swarm(Load::Heroboard, &server.url, 1).await?;

    // On a thread of their own, so that what is measured is the server's delay and not ours.
    let hostiles = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let some = plan.hostile_sockets;
    for (hostile, count) in [
        (Hostile::NeverSaysHello, 20 * some),
        (Hostile::NeverReads, some),
        (Hostile::Floods, some),
        (Hostile::OversizedFrame, some.div_ceil(10)),
        (Hostile::OversizedBody, some.div_ceil(10)),
    ] {
        println!("{count:5} {hostile:?}");
        for _ in 0..count {
            let (api, url) = (api.clone(), url.clone());
            hostiles.spawn(async move {
                loop {
                    let _ = hostile.visit(&api, &url).await;
                    sleep(COME_BACK_AFTER).await;
                }
            });
        }
    }
    let report = honest.measure(2 * plan.short_seconds).await;
    hostiles.shutdown_background();

    println!("The honest match:\n{report}\nThe server's memory peaked at {} KiB", server.kib("VmHWM")?);
    let metrics = Api::at(&server.url)?.metrics().await?;
    metrics.lines().filter(|line| line.starts_with("heroboard_refusals")).for_each(|line| println!("{line}"));
    let needless_snapshots = report.snapshots.saturating_sub(report.matches * u64::from(report.clients));
    ensure!(report.errors.is_empty() && needless_snapshots == 0, "the honest match was harmed");
    Ok(())
}
