//! The few calls that the siege and the churn make of a Heroboard server.

use std::net::Ipv4Addr;

use anyhow::{Context as _, Result, bail};
use futures_util::{SinkExt as _, StreamExt as _};
use heroboard_loadtest::ClientSocket;
use heroboard_shared::api::{Room, Session};
use heroboard_shared::protocol::ServerMessage;
use serde_json::{Value, json};
use tokio::net::TcpSocket;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, client_async_with_config};

#[derive(Clone)]
pub(crate) struct Api {
    http: reqwest::Client,
    url: String,
    from: Ipv4Addr,
}

impl Api {
    /// It calls from `127.0.0.{address}`, which on Linux is this machine too.
    pub(crate) fn at(url: &str, address: u8) -> Result<Self> {
        let from = Ipv4Addr::new(127, 0, 0, address);
        let http = reqwest::Client::builder().no_proxy().local_address(Some(from.into())).build()?;
        Ok(Self { http, url: url.into(), from })
    }

    pub(crate) fn get(&self, path: &str) -> reqwest::RequestBuilder {
        self.http.get(format!("{}/api/v1{path}", self.url))
    }

    pub(crate) fn send(&self, method: reqwest::Method, path: &str) -> reqwest::RequestBuilder {
        self.http.request(method, format!("{}/api/v1{path}", self.url))
    }

    pub(crate) fn post(&self, path: &str) -> reqwest::RequestBuilder {
        self.send(reqwest::Method::POST, path)
    }

    /// A new guest's token.
    pub(crate) async fn guest(&self) -> Result<String> {
        let session: Session =
            self.post("/players").body("{}").send().await?.error_for_status()?.json().await?;
        Ok(session.token)
    }

    /// Gives the room's path.
    pub(crate) async fn open_room(&self, token: &str, room: &Value) -> Result<String> {
        let answer = self.post("/rooms").bearer_auth(token).json(room).send().await?;
        Ok(format!("/rooms/{}", answer.error_for_status()?.json::<Room>().await?.code))
    }

    /// Opens a room, and sits down in it.
    pub(crate) async fn sit_down(&self, token: &str, room: &Value) -> Result<ClientSocket> {
        self.join(&self.open_room(token, room).await?, Some(token)).await
    }

    /// Opens the socket of the room or match at `path`, and says nothing.
    pub(crate) async fn connect(&self, path: &str) -> Result<ClientSocket> {
        let (socket, host) = (TcpSocket::new_v4()?, self.url.trim_start_matches("http://"));
        socket.bind((self.from, 0).into())?;
        let stream = socket.connect(host.parse()?).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096).write_buffer_size(0);
        let url = format!("ws://{host}/api/v1{path}/ws");
        Ok(client_async_with_config(url, MaybeTlsStream::Plain(stream), Some(config)).await?.0)
    }

    /// As a spectator, if there is no token.
    pub(crate) async fn join(&self, path: &str, token: Option<&str>) -> Result<ClientSocket> {
        let (mut socket, role) =
            (self.connect(path).await?, if token.is_some() { "player" } else { "spectator" });
        send(&mut socket, json!({ "type": "hello", "protocol": 1, "role": role, "token": token })).await?;
        Ok(socket)
    }

    pub(crate) async fn metrics(&self) -> Result<String> {
        Ok(self.http.get(format!("{}/metrics", self.url)).send().await?.text().await?)
    }
}

pub(crate) async fn send(socket: &mut ClientSocket, message: Value) -> Result<()> {
    socket.send(Message::text(message.to_string())).await.context("the socket has closed")
}

/// Listens until `pick` takes a message. An `error` ends the wait.
pub(crate) async fn wait_for<T>(
    socket: &mut ClientSocket,
    mut pick: impl FnMut(ServerMessage) -> Option<T>,
) -> Result<T> {
    loop {
        if let Message::Text(text) = socket.next().await.context("the socket has closed")?? {
            match serde_json::from_str(&text)? {
                ServerMessage::Error(problem) => bail!(problem.message),
                message => {
                    if let Some(picked) = pick(message) {
                        return Ok(picked);
                    }
                }
            }
        }
    }
}
