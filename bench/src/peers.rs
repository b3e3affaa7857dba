//! Colyseus and the floor as targets, under the same driver and script as Heroboard.

use std::time::Duration;

use anyhow::Result;
use heroboard_loadtest::{ClientSocket, ClientTurn, LoadTarget, Script, SwarmClient, connect, http_client};
use serde::Deserialize;
use serde_json::json;
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

const FRAME: Duration = Duration::from_millis(50);

/// The first bytes of Colyseus's messages.
const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;
const ROOM_STATE_PATCH: u8 = 15;

pub(crate) struct Colyseus {
    http: reqwest::Client,
    url: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservation {
    process_id: String,
    room_id: String,
    session_id: String,
}

impl Colyseus {
    pub(crate) fn at(url: &str) -> Result<Self> {
        Ok(Self { http: http_client()?, url: url.into() })
    }

    /// The socket, and its room's id.
    async fn join(&self, route: &str) -> Result<(ClientSocket, String)> {
        let answer =
            self.http.post(format!("{}/matchmake/{route}", self.url)).json(&json!({})).send().await?;
        let Reservation { process_id, room_id, session_id } = answer.error_for_status()?.json().await?;
        Ok((open(&self.url, &format!("{process_id}/{room_id}?sessionId={session_id}")).await?, room_id))
    }
}

impl LoadTarget for Colyseus {
    type Client = PeerClient;

    async fn open_room(&self, number: u32) -> Result<Vec<(ClientSocket, PeerClient)>> {
        stagger(number).await;
        let (first, room) = self.join("create/shooter").await?;
        let (second, _) = self.join(&format!("joinById/{room}")).await?;
        Ok(seat([first, second], number, true))
    }
}

pub(crate) struct Floor {
    pub(crate) url: String,
    /// Otherwise its clients only listen.
    pub(crate) with_inputs: bool,
}

impl LoadTarget for Floor {
    type Client = PeerClient;

    async fn open_room(&self, number: u32) -> Result<Vec<(ClientSocket, PeerClient)>> {
        stagger(number).await;
        let path = format!("room/{number}");
        Ok(seat([open(&self.url, &path).await?, open(&self.url, &path).await?], number, self.with_inputs))
    }
}

/// A room's timers start when it is made, and real rooms are not all made at once.
async fn stagger(room: u32) {
    tokio::time::sleep(FRAME * (room * 31 % 50) / 50).await;
}

async fn open(url: &str, path: &str) -> Result<ClientSocket> {
    connect(&format!("{}/{path}", url.replacen("http", "ws", 1))).await
}

fn seat(sockets: [ClientSocket; 2], room: u32, with_inputs: bool) -> Vec<(ClientSocket, PeerClient)> {
    let player = |seed| PeerClient {
        script: with_inputs.then(|| Script::new(seed)),
        has_begun: false,
        last_frame: None,
    };
    sockets.into_iter().zip((u64::from(room) << 32..).map(player)).collect()
}

/// It speaks Colyseus's protocol, and the floor's frames pass for patches. It decodes none.
pub(crate) struct PeerClient {
    script: Option<Script>,
    has_begun: bool,
    last_frame: Option<Instant>,
}

impl SwarmClient for PeerClient {
    fn hear(&mut self, message: Message, turn: &mut ClientTurn<'_>) {
        match message.into_data().first() {
            Some(&JOIN_ROOM) => turn.outgoing.push(Message::binary(vec![JOIN_ROOM])),
            Some(&ROOM_STATE_PATCH) if self.has_begun => {
                // Their frames carry no time. This forgives a server all the time that it has lost before.
                if let Some(last) = self.last_frame.replace(turn.now) {
                    turn.tally.lateness.record(turn.now - (last + FRAME));
                    turn.tally.frames += 1;
                }
            }
            _ => {}
        }
    }

    fn act(&mut self, turn: &mut ClientTurn<'_>) -> Option<Instant> {
        self.has_begun = true;
        let script = self.script.as_mut()?;
        if let Some(direction) = script.turn(turn.now) {
            // `room.send("move", direction)`, in MessagePack.
            let input = [&[ROOM_DATA], &b"\xa4move"[..], &direction.to_le_bytes()].concat();
            turn.outgoing.push(Message::binary(input));
            turn.tally.inputs += 1;
        }
        Some(script.turns_at())
    }

    fn is_playing(&self) -> bool {
        self.last_frame.is_some()
    }
}
