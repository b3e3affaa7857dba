//! The ways in which one guest, or one address, tries to stop the server. None of them heeds a refusal.

use std::time::Duration;

use anyhow::Result;
use futures_util::{SinkExt as _, StreamExt as _};
use heroboard_loadtest::ClientSocket;
use serde_json::json;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::{OWNER, solo};
use crate::api::{Api, send};

const OVERSIZED_BYTES: usize = 1 << 20;
const MOST_MESSAGES: usize = 100_000;
/// Just under what a connection may send.
const BETWEEN_MESSAGES: Duration = Duration::from_millis(10);
const FOR_GOOD: Duration = Duration::from_secs(3600);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Hostile {
    NeverSaysHello,
    /// It asks for as many bytes as its allowance of messages lets it.
    NeverReads,
    Floods,
    /// Large messages that are slow to parse, just under the rate of one connection.
    Chatters,
    OversizedFrame,
    OversizedBody,
    /// It comes once, and stays if it is let in.
    HoldsSockets,
    WatchesLongReplays,
    SeeksInLongReplays,
    NeverFinishesDownloads,
    AsksForCostlyBoards,
    RestartsHardRabbit,
    RestartsShooter,
    MovesOnHugeBoards,
    QueuesAndResigns,
    GuessesPasswords,
    MakesGuests,
}

/// What one kind has to work with.
pub(super) struct Camp {
    pub(super) api: Api,
    pub(super) tokens: [String; 2],
    /// The paths of a room, and of long replays.
    pub(super) room: String,
    pub(super) replays: Vec<String>,
}

impl Hostile {
    /// Each kind, and how many of it there are.
    pub(super) fn all(some: usize) -> [(Self, usize); 17] {
        [
            (Self::NeverSaysHello, 20 * some),
            (Self::NeverReads, some),
            (Self::Floods, some),
            (Self::Chatters, some.div_ceil(4)),
            (Self::OversizedFrame, some.div_ceil(10)),
            (Self::OversizedBody, some.div_ceil(10)),
            (Self::HoldsSockets, 100 * some),
            (Self::WatchesLongReplays, 2 * some),
            (Self::SeeksInLongReplays, some.div_ceil(10)),
            (Self::NeverFinishesDownloads, some),
            (Self::AsksForCostlyBoards, 2 * some),
            (Self::RestartsHardRabbit, 1),
            (Self::RestartsShooter, 1),
            (Self::MovesOnHugeBoards, 3),
            (Self::QueuesAndResigns, 1),
            (Self::GuessesPasswords, some.div_ceil(10)),
            (Self::MakesGuests, some.div_ceil(10)),
        ]
    }

    /// `number` tells those of one kind apart.
    pub(super) async fn visit(self, camp: &Camp, number: usize) -> Result<()> {
        let Camp { api, tokens: [token, _], room, replays } = camp;
        let replay = &replays[number % replays.len()];
        let huge = |mines, level| {
            let params = json!({ "width": 100, "height": 100, "mines": mines });
            json!({ "game": "mines", "mode": "solo", "level": level, "params": params })
        };
        let restart = |_| json!({ "type": "restart" });
        match self {
            Self::NeverSaysHello => listen(&mut api.connect(room).await?).await?,
            Self::NeverReads => {
                let mut socket = api.join(room, None).await?;
                for _ in 0..MOST_MESSAGES {
                    send(&mut socket, json!({ "type": "ping", "t": "long".repeat(1000) })).await?;
                    sleep(BETWEEN_MESSAGES).await;
                }
            }
            Self::Floods => {
                let mut socket = api.join(room, None).await?;
                for _ in 0..MOST_MESSAGES / 100 {
                    socket.feed(Message::text(r#"{"type":"ping","t":1}"#)).await?;
                }
                socket.flush().await?;
                listen(&mut socket).await?;
            }
            Self::Chatters => {
                let ping = json!({ "type": "ping", "t": vec![0; 1900] }).to_string();
                chatter(api.join(room, None).await?, |_| ping.clone()).await?;
            }
            Self::OversizedFrame => {
                let mut socket = api.join(room, None).await?;
                socket.send(Message::binary(vec![0; OVERSIZED_BYTES])).await?;
                listen(&mut socket).await?;
            }
            Self::OversizedBody => drop(api.post("/players").body(vec![b' '; OVERSIZED_BYTES]).send().await?),
            Self::HoldsSockets => {
                let _ = async { listen(&mut api.join(room, None).await?).await }.await;
                sleep(FOR_GOOD).await;
            }
            Self::WatchesLongReplays => {
                let mut socket = api.join(replay, None).await?;
                send(&mut socket, json!({ "type": "speed", "factor": 64 })).await?;
                listen(&mut socket).await?;
            }
            Self::SeeksInLongReplays => {
                let seek = |turn: usize| json!({ "type": "seek", "ms": turn % 2 * 3_600_000 });
                chatter(api.join(replay, None).await?, seek).await?;
            }
            Self::NeverFinishesDownloads => {
                let _unread = api.get(&format!("{replay}/replay")).send().await?.error_for_status()?;
                sleep(FOR_GOOD).await;
            }
            Self::AsksForCostlyBoards => drop(api.open_room(token, &huge(2800, "expert-noguess")).await?),
            Self::RestartsHardRabbit => {
                chatter(api.sit_down(token, &solo("rabbit", "hard")).await?, restart).await?
            }
            Self::RestartsShooter => {
                chatter(api.sit_down(token, &solo("sky-raid", "arcade")).await?, restart).await?
            }
            Self::MovesOnHugeBoards => {
                let mut socket = api.sit_down(token, &huge(1000, "expert")).await?;
                send(&mut socket, json!({ "type": "ready" })).await?;
                chatter(socket, super::flag).await?;
            }
            Self::QueuesAndResigns => {
                for _ in 0..MOST_MESSAGES {
                    let [one, other] = camp.tokens.each_ref().map(|token| queue_and_resign(api, token));
                    let (one, other) = tokio::join!(one, other);
                    one.and(other)?;
                }
            }
            Self::GuessesPasswords => {
                drop(api.post("/login").json(&json!({ "name": OWNER, "password": "a guess" })).send().await?);
            }
            Self::MakesGuests => drop(api.guest().await?),
        }
        Ok(())
    }
}

async fn listen(socket: &mut ClientSocket) -> Result<()> {
    while socket.next().await.transpose()?.is_some() {}
    Ok(())
}

/// Sends as fast as a connection may, and reads what comes.
async fn chatter<M: ToString>(mut socket: ClientSocket, message: impl Fn(usize) -> M) -> Result<()> {
    for turn in 0..MOST_MESSAGES {
        let text = message(turn).to_string();
        socket.send(Message::text(text)).await?;
        if let Ok(ended) = timeout(BETWEEN_MESSAGES, listen(&mut socket)).await {
            return ended;
        }
    }
    Ok(())
}

/// The room is left open, with its match over or still to be decided.
async fn queue_and_resign(api: &Api, token: &str) -> Result<()> {
    let asking = api.post("/queue").bearer_auth(token).json(&json!({ "game": "link", "mode": "versus" }));
    let room: heroboard_shared::api::Room = asking.send().await?.error_for_status()?.json().await?;
    let mut socket = api.join(&format!("/rooms/{}", room.code), Some(token)).await?;
    for request in ["ready", "resign"] {
        send(&mut socket, json!({ "type": request })).await?;
        let _ = timeout(5 * BETWEEN_MESSAGES, listen(&mut socket)).await;
    }
    Ok(())
}
