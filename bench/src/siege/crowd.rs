//! Many classes ask for a quick match at the same moment.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use heroboard_shared::api::Room;
use serde_json::json;
use tokio::time::Instant;

use crate::api::Api;

const CLASS: usize = 100;
/// Of the first class. Those before it are the siege's.
const FIRST_ADDRESS: u8 = 100;

pub(super) async fn queue(url: &str, classes: u8) -> Result<()> {
    let mut players = Vec::new();
    for address in (FIRST_ADDRESS..).take(classes.into()) {
        let api = Api::at(url, address)?;
        for _ in 0..CLASS {
            players.push((api.clone(), api.guest().await?));
        }
    }
    let began = Instant::now();
    let ask = async |(api, token): &(Api, String)| {
        let asking =
            api.post("/queue").bearer_auth(token).json(&json!({ "game": "mines", "mode": "versus" }));
        let answer = asking.send().await?;
        ensure!(
            answer.status() == 200,
            "a player was answered {}: {}",
            answer.status(),
            answer.text().await?
        );
        Ok(answer.json::<Room>().await?.code)
    };
    let mut told = BTreeMap::<_, usize>::new();
    for code in try_join_all(players.iter().map(ask)).await? {
        *told.entry(code).or_default() += 1;
    }
    ensure!(told.values().all(|players| *players == 2), "a room was not told to exactly two players");
    println!(
        "{} players queued at once, and had {} rooms in {:.1?}",
        players.len(),
        told.len(),
        began.elapsed()
    );
    Ok(())
}
