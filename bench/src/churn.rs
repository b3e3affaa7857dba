//! Memory over many short matches of every game, each in a room of its own.

use std::time::Duration;

use anyhow::Result;
use futures_util::{StreamExt as _, TryStreamExt as _, stream};
use heroboard_engine::Setup;
use heroboard_shared::api::{Mode, Phase};
use heroboard_shared::protocol::ServerMessage;
use serde_json::json;

use crate::Workload;
use crate::api::{Api, send, wait_for};
use crate::process::Process;
use crate::run::{Bench, Load};

const LAPS: usize = 10;
const PLAYERS: usize = 50;
const MATCH_WITHIN: Duration = Duration::from_secs(60);

pub(crate) async fn measure(bench: &Bench, workload: &Workload) -> Result<()> {
    let folder = bench.scratch_folder()?;
    let server = Process::start(bench.command(Load::Heroboard, folder.path(), None))?;
    let api = Api::at(&server.url, 1)?;
    let setups: Vec<_> = Setup::all().filter(|setup| setup.mode() == Mode::Solo).collect();
    let tokens: Vec<String> = stream::iter(0..PLAYERS).then(|_| api.guest()).try_collect().await?;
    let each = workload.churned_matches.div_ceil(LAPS * PLAYERS);

    println!("{:>8} {:>16} {:>16}", "matches", "own memory, KiB", "with files, KiB");
    for lap in 1..=LAPS {
        let player = async |(number, token): (usize, &String)| {
            for setup in setups.iter().cycle().skip(number + lap).take(each) {
                tokio::time::timeout(MATCH_WITHIN, play(&api, token, setup)).await??;
            }
            anyhow::Ok(())
        };
        futures_util::future::try_join_all(tokens.iter().enumerate().map(player)).await?;
        println!("{:8} {:16} {:16}", lap * each * PLAYERS, server.kib("RssAnon")?, server.resident_kib()?);
    }
    Ok(())
}

/// A player's fourth room closes their first, so rooms come and go too.
async fn play(api: &Api, token: &str, setup: &Setup) -> Result<()> {
    let room = json!({ "game": setup.info().id, "mode": setup.mode(), "level": setup.level() });
    let mut socket = api.sit_down(token, &room).await?;
    send(&mut socket, json!({ "type": "ready" })).await?;
    let has_begun = |message| matches!(message, ServerMessage::Room(now) if now.room.phase != Phase::Waiting);
    wait_for(&mut socket, |message| has_begun(message).then_some(())).await?;
    send(&mut socket, json!({ "type": "resign" })).await?;
    wait_for(&mut socket, |message| matches!(message, ServerMessage::Result(_)).then_some(())).await
}
