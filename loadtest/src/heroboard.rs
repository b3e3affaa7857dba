//! A Heroboard server as a target: makes players and rooms through its API.

use anyhow::{Context as _, Result, bail, ensure};
use futures_util::SinkExt as _;
use heroboard_engine::{Pace, Setup};
use heroboard_shared::api::{ErrorBody, ErrorCode, NewPlayer, NewRoom, Room, Session};
use heroboard_shared::construct;
use heroboard_shared::protocol::{ClientMessage, Hello, Role};
use heroboard_shared::wire::SCHEMA;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::visitor::{Visitor, message};
use super::{ClientSocket, LoadTarget, connect};

/// Who makes the players' inputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum InputSource {
    /// The built-in bots, which ping twice a second as the real client does
    Bots,
    /// Shooters only: hold fire, and turn about four times a second
    Script,
}

pub struct HeroboardTarget {
    http: reqwest::Client,
    /// What follows `http://`, with no slash at the end.
    address: String,
    setup: Setup,
    input_source: InputSource,
    spectators: u32,
    /// They offer no schema, as a bot in another language would not.
    json_role: Option<Role>,
}

/// It goes straight to the server, as the sockets do.
pub fn http_client() -> Result<reqwest::Client> {
    Ok(reqwest::Client::builder().no_proxy().build()?)
}

impl HeroboardTarget {
    /// `spectators` are for each room.
    pub fn new(url: &str, setup: Setup, input_source: InputSource, spectators: u32) -> Result<Self> {
        let url = url.trim().trim_end_matches('/');
        let address = url.strip_prefix("http://").unwrap_or(url);
        ensure!(!address.contains("://"), "give the server's own http:// address, not {url}");
        let is_shooter = setup.info().pace == Pace::Ticks;
        ensure!(
            is_shooter || input_source == InputSource::Bots,
            "the script plays only shooters, and not {}",
            setup.info().id
        );
        Ok(Self {
            http: http_client()?,
            address: address.into(),
            setup,
            input_source,
            spectators,
            json_role: None,
        })
    }

    pub fn with_json_for(self, role: Role) -> Self {
        Self { json_role: Some(role), ..self }
    }

    async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        token: Option<&str>,
        body: impl Serialize,
    ) -> Result<T> {
        let url = format!("http://{}/api/v1{path}", self.address);
        let mut request = self.http.post(&url).json(&body);
        if let Some(token) = token {
            request = request.bearer_auth(token);
        }
        let answer = request.send().await?;
        let status = answer.status();
        let strange = || format!("{url} answers {status}, and not as a Heroboard server would");
        if status.is_success() {
            return answer.json().await.with_context(strange);
        }
        let ErrorBody { error, .. } = answer.json().await.with_context(strange)?;
        let advice = if ErrorCode::from_wire(&error.code) == ErrorCode::RateLimited {
            "; start the server with --no-rate-limit"
        } else {
            ""
        };
        bail!("{} ({}){advice}", error.message, error.code)
    }

    async fn join(&self, room: &Room, token: Option<String>) -> Result<ClientSocket> {
        // A `wss` address leads through a proxy, which is not what is being tested.
        let direct = format!("ws://{}/api/v1/rooms/{}/ws", self.address, room.code);
        let mut socket = connect(if room.ws_url.starts_with("ws:") { &room.ws_url } else { &direct }).await?;
        let role = if token.is_some() { Role::Player } else { Role::Spectator };
        let schema = (self.json_role != Some(role)).then(|| SCHEMA.into());
        let hello = construct!(Hello { token, role, schema, .. });
        socket.send(message(&ClientMessage::Hello(hello))).await?;
        Ok(socket)
    }
}

impl LoadTarget for HeroboardTarget {
    type Client = Visitor;

    async fn open_room(&self, number: u32) -> Result<Vec<(ClientSocket, Visitor)>> {
        let mut tokens = Vec::new();
        for _ in 0..self.setup.seats() {
            // As bots, they stay off the boards of people.
            let session: Session =
                self.post("/players", None, construct!(NewPlayer { bot: Some(true), .. })).await?;
            tokens.push(Some(session.token));
        }
        let (game, level) = (self.setup.info().id.into(), Some(self.setup.level().into()));
        let seats = Some(self.setup.seats() as u32);
        let wanted = construct!(NewRoom { game, mode: self.setup.mode(), level, seats, .. });
        let room: Room = self.post("/rooms", tokens[0].as_deref(), wanted).await?;

        let mut clients = Vec::new();
        for token in tokens.into_iter().chain((0..self.spectators).map(|_| None)) {
            let seed = u64::from(number) << 32 | clients.len() as u64;
            clients.push((
                self.join(&room, token).await?,
                Visitor::new(self.setup.clone(), self.input_source, seed),
            ));
        }
        Ok(clients)
    }
}
