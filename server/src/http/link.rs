//! A client's WebSocket, with the limits that every one is held to.

use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, Request};
use axum::response::Response;
use bytes::Bytes;
use futures_util::{SinkExt as _, StreamExt as _};
use heroboard_shared::api::ErrorCode;
use heroboard_shared::protocol::{ClientMessage, Encoding, Hello, PROTOCOL, Role, ServerMessage};
use heroboard_shared::wire::SCHEMA;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use socket2::SockRef;
use tokio::io::{Join, join};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::{Instant, Sleep, sleep, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{self, CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{Answer, ApiError, App};
use crate::quotas::Allowance;
use crate::room::{Outbox, Outlet, message};
use crate::telemetry::Counted;

const MAX_MESSAGE_BYTES: usize = 4 * 1024;
/// Against an address, a message counts as one more for each so many bytes.
const BYTES_PER_MESSAGE: u64 = 256;
/// The library's own buffers would cost 134 KiB a connection.
const READ_BUFFER_BYTES: usize = 512;
/// Left to itself, the system would keep megabytes for a slow reader, who would watch minutes of the past.
const SYSTEM_BUFFER_BYTES: usize = 32 * 1024;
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
    ApiError::new(ErrorCode::BadMessage, cause).into()
}

pub(super) enum Incoming {
    Message(ClientMessage),
    Binary(Bytes),
}

pub(super) struct Link {
    pub(super) app: Arc<App>,
    socket: WebSocketStream<Join<OwnedReadHalf, Outlet>>,
    outlet: Outlet,
    allowance: Allowance,
    from: IpAddr,
    /// Its address has sent too much, and nothing is read until then.
    rests_until: Option<Instant>,
    heard_at: Instant,
    /// Silence is counted in these and not in time, which also passes while the server itself is stalled.
    unanswered_pings: u32,
    watchdog: Pin<Box<Sleep>>,
    _counted: Counted,
}

/// A request for a WebSocket. Unlike axum's, it gives up the TCP stream itself, for a room to write to.
pub(super) struct Upgrade {
    app: Arc<App>,
    answer: Response,
    upgraded: OnUpgrade,
}

impl FromRequest<Arc<App>> for Upgrade {
    type Rejection = ApiError;

    async fn from_request(mut request: Request, app: &Arc<App>) -> Answer<Self> {
        let answer = create_response_with_body(&request, Body::empty)
            .map_err(|_| ApiError::new(ErrorCode::NotAWebsocket, "this route is a WebSocket"))?;
        Ok(Self { app: app.clone(), answer, upgraded: hyper::upgrade::on(&mut request) })
    }
}

impl Upgrade {
    /// Gives `talk` the link, once the answer has gone out.
    pub(super) fn accept<F: Future<Output = ()> + Send + 'static>(
        self,
        from: IpAddr,
        talk: impl FnOnce(Box<Link>) -> F + Send + 'static,
    ) -> Response {
        let Self { app, answer, upgraded } = self;
        app.tasks.clone().spawn(async move {
            // Boxed, like all that is needed only for a while: a task keeps the size of its largest state.
            let Some(link) = Box::pin(Link::open(app, from, upgraded)).await else { return };
            // The refusal comes on the socket, since a browser does not show why an upgrade failed.
            match link.app.services.quotas.sockets.take(&from) {
                Ok(_slot) => talk(link).await,
                Err(limited) => Box::pin(link.close(limited.into())).await,
            }
        });
        answer
    }
}

impl Link {
    /// None if the client has gone already.
    async fn open(app: Arc<App>, from: IpAddr, upgraded: OnUpgrade) -> Option<Box<Self>> {
        let parts = upgraded.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let stream = parts.io.into_inner();
        SockRef::from(&stream).set_send_buffer_size(SYSTEM_BUFFER_BYTES).ok()?;
        let (reading, writing) = stream.into_split();
        let outlet = Outlet::new(writing, app.services.telemetry.sent_bytes.clone());
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let (stream, early) = (join(reading, outlet.clone()), parts.read_buf.to_vec());
        Some(Box::new(Self {
            socket: WebSocketStream::from_partially_read(stream, early, protocol::Role::Server, Some(config))
                .await,
            outlet,
            allowance: Allowance::whole(),
            from,
            rests_until: None,
            heard_at: Instant::now(),
            unanswered_pings: 0,
            watchdog: Box::pin(sleep(app.services.limits.silence / SILENCE_PARTS)),
            _counted: Counted::on(&app.services.telemetry.connections),
            app,
        }))
    }

    /// For a room to send through. The client gets none of it before the next [`Link::receive`].
    pub(super) fn outbox(&self) -> Outbox {
        self.outlet.outbox()
    }

    /// The first message, and the encoding that it asks for.
    pub(super) async fn hello(&mut self) -> Result<(Hello, Encoding), End> {
        let limit = self.app.services.limits.hello;
        let late = |_| ApiError::new(ErrorCode::HelloTimeout, format!("hello must come within {limit:?}"));
        let Incoming::Message(ClientMessage::Hello(hello)) =
            timeout(limit, self.receive()).await.map_err(late)??
        else {
            return Err(bad_message("the first message must be hello"));
        };
        if hello.protocol != PROTOCOL {
            let message = format!("this server speaks protocol {PROTOCOL}, not {}", hello.protocol);
            return Err(ApiError::new(ErrorCode::UnsupportedProtocol, message).into());
        }
        if hello.role == Role::Unknown {
            return Err(bad_message("role is player or spectator"));
        }
        let encoding =
            if hello.schema.as_deref() == Some(SCHEMA) { Encoding::Binary } else { Encoding::Json };
        Ok((hello, encoding))
    }

    /// The next message. Meanwhile it pings, and writes out any backlog. Dropping the future loses nothing.
    pub(super) async fn receive(&mut self) -> Result<Incoming, End> {
        loop {
            // What is to be said goes first, so that a client who sends without reading slows only itself.
            let is_parted = self.outlet.is_parted();
            self.drain().await?;
            if is_parted {
                return Err(End::Quietly);
            }
            if let Some(time) = self.rests_until {
                Box::pin(sleep_until(time)).await;
                self.rests_until = None;
                continue;
            }
            let frame = tokio::select! {
                biased;
                frame = self.socket.next() => frame.ok_or(End::Quietly)?.map_err(unreadable)?,
                () = self.outlet.stirred() => continue,
                () = &mut self.watchdog => {
                    self.probe().await?;
                    continue;
                }
            };
            let services = &self.app.services;
            (self.heard_at, self.unanswered_pings) = (Instant::now(), 0);
            self.allowance.take(services.limits.messages, self.heard_at).map_err(|wait| {
                let message = format!(
                    "a connection may send {} messages a second",
                    services.limits.messages.per_minute / 60
                );
                ApiError::with_wait(ErrorCode::RateLimited, message, wait)
            })?;
            let bytes = payload_length(&frame);
            services.telemetry.received_bytes.increment(bytes);
            let rest = services.quotas.messages.charge(&self.from, (1 + bytes / BYTES_PER_MESSAGE) as f64);
            // After a message that is slow to parse, other tasks get their turn.
            let rest = rest.or((bytes > 4 * BYTES_PER_MESSAGE).then_some(Duration::from_millis(1)));
            self.rests_until = rest.map(|rest| self.heard_at + rest);
            match frame {
                Message::Text(text) => {
                    let parsed = serde_json::from_str(&text)
                        .map_err(|error| bad_message(format!("bad message: {error}")));
                    return parsed.map(Incoming::Message);
                }
                Message::Binary(bytes) => return Ok(Incoming::Binary(bytes)),
                Message::Close(_) => return Err(End::Quietly),
                // Or else the library would write its pong only on the next read, after the backlog has been drained.
                Message::Ping(_) => self.socket.flush().await.map_err(|_| End::Quietly)?,
                Message::Pong(_) | Message::Frame(_) => {}
            }
        }
    }

    /// Pings a quiet client, and gives up on a silent one. A browser answers even from a hidden tab.
    async fn probe(&mut self) -> Result<(), End> {
        let (now, silence) = (Instant::now(), self.app.services.limits.silence);
        let interval = silence / SILENCE_PARTS;
        if self.unanswered_pings == SILENCE_PARTS - 1 {
            return Err(ApiError::new(
                ErrorCode::Timeout,
                format!("nothing has come from you for {silence:?}"),
            )
            .into());
        }
        if now < self.heard_at + interval {
            self.watchdog.as_mut().reset(self.heard_at + interval);
            return Ok(());
        }
        self.watchdog.as_mut().reset(now + interval);
        self.unanswered_pings += 1;
        self.socket.send(Message::Ping(Bytes::new())).await.map_err(|_| End::Quietly)
    }

    pub(super) async fn send(&mut self, frame: Message) -> Result<(), End> {
        self.app.services.telemetry.sent_bytes.increment(payload_length(&frame));
        self.socket.send(frame).await.map_err(|_| End::Quietly)?;
        self.drain().await
    }

    async fn drain(&mut self) -> Result<(), End> {
        self.outlet.drain(self.app.services.limits.silence).await.map_err(|_| End::Quietly)
    }

    pub(super) async fn close(mut self, end: End) {
        let mut told = self.outlet.part();
        if let End::Error(error) = end {
            told = Some(error.code());
            self.app.services.telemetry.count_refusal(error.code());
            let _ = self.socket.send(message(&ServerMessage::Error(error.problem()))).await;
        }
        let close = Message::Close(Some(CloseFrame {
            code: close_code(told),
            reason: told.map_or("", ErrorCode::as_str).into(),
        }));
        let is_ours = self.socket.send(close).await.is_ok();
        // This writes the answer to a close that the client began.
        let _ = self.socket.flush().await;
        let farewell = async {
            self.outlet.drain(LINGER).await?;
            if !is_ours {
                return Ok(());
            }
            loop {
                match self.socket.next().await {
                    Some(Ok(Message::Close(_))) => return Ok::<(), Error>(()),
                    Some(frame) => drop(frame?),
                    // The stream has failed, so the rest cannot be read: only time helps.
                    None => std::future::pending().await,
                }
            }
        };
        let _ = timeout(LINGER, farewell).await;
    }
}

/// For libraries that look only at how a socket closed, and not at the `error` before.
fn close_code(error: Option<ErrorCode>) -> CloseCode {
    match error {
        None | Some(ErrorCode::Replaced | ErrorCode::RoomClosed | ErrorCode::NoShow) => CloseCode::Normal,
        Some(ErrorCode::Restarting | ErrorCode::Moved) => CloseCode::Restart,
        Some(
            ErrorCode::Busy | ErrorCode::ServerFull | ErrorCode::StorageUnavailable | ErrorCode::Timeout,
        ) => CloseCode::Again,
        Some(ErrorCode::Internal) => CloseCode::Error,
        Some(_) => CloseCode::Policy,
    }
}

fn payload_length(frame: &Message) -> u64 {
    match frame {
        Message::Text(text) => text.len() as u64,
        Message::Binary(bytes) => bytes.len() as u64,
        _ => 0,
    }
}

fn unreadable(error: Error) -> End {
    match error {
        Error::Capacity(_) => bad_message("a message is too large: it may have 4 KiB"),
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => End::Quietly,
        Error::Utf8(_) | Error::Protocol(_) => bad_message(error),
        _ => End::Quietly,
    }
}
