//! Turning an HTTP request into a WebSocket.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{FromRequest, Request};
use axum::response::Response;
use heroboard_shared::api::ErrorCode;
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use socket2::SockRef;
use tokio::net::TcpStream;
use tokio_rustls::server::TlsStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::impatient::Impatient;
use super::{Answer, ApiError, App, peers};
use crate::config::Limits;
use crate::quotas::{Quotas, Slot};
use crate::socket::{ByteStream, SYSTEM_BUFFER_BYTES, SocketHost, WebSocket};
use crate::telemetry::Telemetry;

/// What HTTP is served over: a TCP stream, or a layer such as TLS on top of one.
pub(super) trait ClientStream: ByteStream {
    /// Only for setting the system's options.
    fn tcp(&self) -> &TcpStream;
}

impl ClientStream for TcpStream {
    fn tcp(&self) -> &TcpStream {
        self
    }
}

impl ClientStream for TlsStream<TcpStream> {
    fn tcp(&self) -> &TcpStream {
        self.get_ref().0
    }
}

/// The one type that hyper is given, so that an upgrade can ask for it back.
pub(super) type HttpStream = TokioIo<Impatient<Box<dyn ClientStream>>>;

impl SocketHost for App {
    fn limits(&self) -> &Limits {
        &self.services.limits
    }

    fn quotas(&self) -> &Quotas {
        &self.services.quotas
    }

    fn telemetry(&self) -> &Telemetry {
        &self.services.telemetry
    }
}

/// A request for a WebSocket. Unlike axum's, it gives up the stream itself, for a room to write to.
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
    /// Gives `talk` the socket, once the answer has gone out.
    pub(super) fn accept<F: Future<Output = ()> + Send + 'static>(
        self,
        from: IpAddr,
        talk: impl FnOnce(Box<WebSocket<App>>) -> F + Send + 'static,
    ) -> Response {
        let Self { app, answer, upgraded } = self;
        app.tasks.clone().spawn(async move {
            // Boxed, like all that is needed only for a while: a task keeps the size of its largest state.
            let Some(socket) = Box::pin(open(app, from, upgraded)).await else { return };
            // The refusal comes on the socket, since a browser does not show why an upgrade failed.
            match socket.host.services.quotas.sockets.take(&from) {
                Ok(_slot) => talk(socket).await,
                Err(limited) => Box::pin(socket.close(limited.into())).await,
            }
        });
        answer
    }

    /// Joins the client to a socket that another node has accepted.
    pub(super) fn pass_on(self, slot: Slot, node: Upgraded) -> Response {
        let Self { app, answer, upgraded } = self;
        app.tasks.clone().spawn(async move {
            if let (_slot, Some((client, read_ahead))) = (slot, take_stream(upgraded).await) {
                peers::carry(&app, client, &read_ahead, node).await;
            }
        });
        answer
    }
}

async fn open(app: Arc<App>, from: IpAddr, upgraded: OnUpgrade) -> Option<Box<WebSocket<App>>> {
    let (stream, read_ahead) = take_stream(upgraded).await?;
    Some(Box::new(WebSocket::open(app, from, stream, read_ahead).await))
}

/// With the bytes that have been read beyond the request. None if the client has gone already.
async fn take_stream(upgraded: OnUpgrade) -> Option<(Box<dyn ByteStream>, Vec<u8>)> {
    let parts = upgraded.await.ok()?.downcast::<HttpStream>().ok()?;
    let stream = parts.io.into_inner().stream;
    SockRef::from(stream.tcp()).set_send_buffer_size(SYSTEM_BUFFER_BYTES).ok()?;
    Some((stream, parts.read_buf.to_vec()))
}
