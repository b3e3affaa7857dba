//! A client's WebSocket, with the limits that every one is held to.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::response::Response;
use bytes::Bytes;
use heroboard_shared::protocol::{ClientMessage, Encoding, Hello, PROTOCOL, Role, ServerMessage};
use heroboard_shared::wire::SCHEMA;
use tokio::time::{Instant, Sleep, sleep, timeout};

use super::gates::Allowance;
use super::{Answer, ApiError, App};
use crate::room::message;
use crate::telemetry::Counted;

const MAX_MESSAGE_BYTES: usize = 4 * 1024;
/// The library's own buffers would cost 134 KiB a connection.
const READ_BUFFER_BYTES: usize = 512;
const MAX_UNWRITTEN_BYTES: usize = 1024 * 1024;
/// The time that a client may be silent is cut in so many parts, with a ping after each but the last.
const SILENCE_PARTS: u32 = 3;
/// Closing with data unread resets the connection, and can take the last frames with it.
const LINGER: Duration = Duration::from_millis(500);

/// Why a socket is to close.
pub(super) enum End {
    /// There is nobody left to tell, or nothing to say.
    Quietly,
    Error(ApiError),
}

impl<E: Into<ApiError>> From<E> for End {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

pub(super) fn bad_message(cause: impl ToString) -> End {
    ApiError::bad_request("bad_message", cause).into()
}

pub(super) enum Incoming {
    Message(ClientMessage),
    Binary(Bytes),
    /// The client may have been silent for a while: call [`Link::probe`].
    Quiet,
}

pub(super) struct Link {
    pub(super) app: Arc<App>,
    socket: WebSocket,
    allowance: Allowance,
    heard_at: Instant,
    watchdog: Pin<Box<Sleep>>,
    _counted: Counted,
}

/// Upgrades a request, and gives `talk` the link.
pub(super) fn accept<F: Future<Output = ()> + Send + 'static>(
    app: Arc<App>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    talk: impl FnOnce(Link) -> F + Send + 'static,
) -> Answer<Response> {
    let upgrade =
        upgrade.map_err(|_| ApiError::bad_request("not_a_websocket", "this route is a WebSocket"))?;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNWRITTEN_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(move |socket| app.tasks.track_future(talk(Link::new(app.clone(), socket)))))
}

impl Link {
    fn new(app: Arc<App>, socket: WebSocket) -> Self {
        Self {
            socket,
            allowance: Allowance::whole(),
            heard_at: Instant::now(),
            watchdog: Box::pin(sleep(app.services.limits.silence / SILENCE_PARTS)),
            _counted: Counted::on(&app.services.telemetry.connections),
            app,
        }
    }

    /// The first message, and the encoding that it asks for.
    pub(super) async fn hello(&mut self) -> Result<(Hello, Encoding), End> {
        let limit = self.app.services.limits.hello;
        let first = async {
            loop {
                match self.receive().await? {
                    Incoming::Message(ClientMessage::Hello(hello)) => return Ok(hello),
                    Incoming::Quiet => self.probe().await?,
                    _ => return Err(bad_message("the first message must be hello")),
                }
            }
        };
        let late = |_| ApiError::bad_request("hello_timeout", format!("hello must come within {limit:?}"));
        let hello = timeout(limit, first).await.map_err(late)??;
        if hello.protocol != PROTOCOL {
            let message = format!("this server speaks protocol {PROTOCOL}, not {}", hello.protocol);
            return Err(ApiError::bad_request("unsupported_protocol", message).into());
        }
        if hello.role == Role::Unknown {
            return Err(bad_message("role is player or spectator"));
        }
        let encoding =
            if hello.schema.as_deref() == Some(SCHEMA) { Encoding::Binary } else { Encoding::Json };
        Ok((hello, encoding))
    }

    /// Dropping the future loses nothing.
    pub(super) async fn receive(&mut self) -> Result<Incoming, End> {
        loop {
            let frame = tokio::select! {
                biased;
                frame = self.socket.recv() => frame.ok_or(End::Quietly)?.map_err(unreadable)?,
                () = &mut self.watchdog => return Ok(Incoming::Quiet),
            };
            let services = &self.app.services;
            self.heard_at = Instant::now();
            self.allowance.take(services.limits.messages, self.heard_at).map_err(|wait| {
                let message = format!(
                    "a connection may send {} messages a second",
                    services.limits.messages.per_minute / 60
                );
                ApiError::too_many("rate_limited", message, wait)
            })?;
            services.telemetry.received_bytes.increment(payload_length(&frame));
            match frame {
                Message::Text(text) => {
                    let parsed = serde_json::from_str(&text)
                        .map_err(|error| bad_message(format!("bad message: {error}")));
                    return parsed.map(Incoming::Message);
                }
                Message::Binary(bytes) => return Ok(Incoming::Binary(bytes)),
                Message::Close(_) => return Err(End::Quietly),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    /// Pings a quiet client, and gives up on a silent one. A browser answers even from a hidden tab.
    pub(super) async fn probe(&mut self) -> Result<(), End> {
        let (now, silence) = (Instant::now(), self.app.services.limits.silence);
        let (interval, dead_at) = (silence / SILENCE_PARTS, self.heard_at + silence);
        if now >= dead_at {
            return Err(ApiError::bad_request(
                "timeout",
                format!("nothing has come from you for {silence:?}"),
            )
            .into());
        }
        if now < self.heard_at + interval {
            self.watchdog.as_mut().reset(self.heard_at + interval);
            return Ok(());
        }
        self.watchdog.as_mut().reset(dead_at.min(now + interval));
        self.send(Message::Ping(Bytes::new())).await
    }

    pub(super) async fn send(&mut self, frame: Message) -> Result<(), End> {
        let services = &self.app.services;
        services.telemetry.sent_bytes.increment(payload_length(&frame));
        let sent = timeout(services.limits.silence, self.socket.send(frame)).await;
        sent.ok().and_then(Result::ok).ok_or(End::Quietly)
    }

    pub(super) async fn close(mut self, end: End) {
        let farewell = async {
            if let End::Error(error) = end {
                self.app.services.telemetry.count_refusal(error.code());
                self.socket.send(message(&ServerMessage::Error(error.problem()))).await?;
            }
            self.socket
                .send(Message::Close(Some(CloseFrame { code: close_code::NORMAL, reason: "".into() })))
                .await?;
            while let Some(frame) = self.socket.recv().await {
                if matches!(frame?, Message::Close(_)) {
                    return Ok(());
                }
            }
            // The stream has failed, so the rest cannot be read: only time helps.
            std::future::pending::<Result<(), axum::Error>>().await
        };
        let _ = timeout(LINGER, farewell).await;
        // This sends the answer to a close that the client began.
        let _ = timeout(LINGER, futures_util::SinkExt::close(&mut self.socket)).await;
    }
}

fn payload_length(frame: &Message) -> u64 {
    match frame {
        Message::Text(text) => text.len() as u64,
        Message::Binary(bytes) => bytes.len() as u64,
        _ => 0,
    }
}

fn unreadable(error: axum::Error) -> End {
    use tokio_tungstenite::tungstenite::Error;
    use tokio_tungstenite::tungstenite::error::ProtocolError;
    match error.into_inner().downcast_ref() {
        Some(Error::Capacity(_)) => bad_message("a message is too large: it may have 4 KiB"),
        Some(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => End::Quietly,
        Some(error @ (Error::Utf8(_) | Error::Protocol(_))) => bad_message(error),
        _ => End::Quietly,
    }
}
