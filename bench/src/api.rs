//! The few calls that the siege and the churn make of a Heroboard server.

use anyhow::{Context as _, Result};
use futures_util::SinkExt as _;
use heroboard_engine::Setup;
use heroboard_server::loadtest::{Socket, connect, http_client};
use heroboard_shared::api::{Room, Session};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

#[derive(Clone)]
pub(crate) struct Api {
    pub(crate) http: reqwest::Client,
    pub(crate) url: String,
}

impl Api {
    pub(crate) fn at(url: &str) -> Result<Self> {
        Ok(Self { http: http_client()?, url: url.into() })
    }

    pub(crate) fn post(&self, path: &str) -> reqwest::RequestBuilder {
        self.http.post(format!("{}/api/v1{path}", self.url))
    }

    /// A new guest's token.
    pub(crate) async fn guest(&self) -> Result<String> {
        let session: Session =
            self.post("/players").body("{}").send().await?.error_for_status()?.json().await?;
        Ok(session.token)
    }

    pub(crate) async fn open_room(&self, token: &str, setup: &Setup) -> Result<Room> {
        let room = json!({ "game": setup.info().id, "mode": setup.mode(), "level": setup.level() });
        Ok(self
            .post("/rooms")
            .bearer_auth(token)
            .json(&room)
            .send()
            .await?
            .error_for_status()?
            .json()
            .await?)
    }

    pub(crate) async fn metrics(&self) -> Result<String> {
        Ok(self.http.get(format!("{}/metrics", self.url)).send().await?.text().await?)
    }
}

/// As a spectator, if there is no token.
pub(crate) async fn join(url: &str, token: Option<&str>) -> Result<Socket> {
    let (mut socket, role) = (connect(url).await?, if token.is_some() { "player" } else { "spectator" });
    send(&mut socket, json!({ "type": "hello", "protocol": 1, "role": role, "token": token })).await?;
    Ok(socket)
}

pub(crate) async fn send(socket: &mut Socket, message: Value) -> Result<()> {
    socket.send(Message::text(message.to_string())).await.context("the socket has closed")
}
