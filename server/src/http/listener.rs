//! Accepting connections, with `TCP_NODELAY` and a time limit on headers, which `axum::serve` has not.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use heroboard_shared::api::ErrorBody;
use heroboard_shared::construct;
use hyper::body::Incoming;
use hyper::rt::{Read, Write};
use hyper::server::conn::http1;
use hyper_util::rt::TokioTimer;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tower::ServiceExt as _;

use super::impatient::Impatient;
use super::upgrade::{ClientStream, HttpStream};
use super::{ApiError, App, caller, operations, plain};
use crate::quotas::{Limited, Slot};

/// After a restart, every client comes back at once.
const BACKLOG: u32 = 4096;
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// Left to itself, the system would keep megabytes for each download that is not read.
const SYSTEM_BUFFER_BYTES: usize = 192 * 1024;
/// The first byte of one.
const TLS_HANDSHAKE: u8 = 0x16;
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(250);

/// One of the ports that a server listens on.
pub(crate) struct Port {
    listener: TcpListener,
    purpose: Purpose,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Arcade,
    Redirect,
    Metrics,
}

impl Port {
    pub(crate) async fn open(address: &str, purpose: Purpose) -> anyhow::Result<Self> {
        let flag = match purpose {
            Purpose::Arcade => "--listen",
            Purpose::Redirect => "--redirect-listen",
            Purpose::Metrics => "--metrics-listen",
        };
        listen(address).await.map(|listener| Self { listener, purpose }).map_err(|error| {
            let advice = match error.kind() {
                io::ErrorKind::AddrInUse => "stop the program that has this port, or name another with",
                io::ErrorKind::PermissionDenied => {
                    "a port below 1024 needs CAP_NET_BIND_SERVICE, as heroboard.service gives it, or name another with"
                }
                _ => "give one of this machine's addresses, and a port, as",
            };
            anyhow::anyhow!("cannot listen on {address}: {error}; {advice} {flag}")
        })
    }

    pub(crate) fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Runs until it is dropped. Open connections go on until [`App::stopping`].
    pub(crate) async fn serve(self, app: Arc<App>) {
        let arcade = super::router(&app);
        let service = match (self.purpose, &app.tls) {
            (Purpose::Arcade, None) => Service { plain: arcade, secure: None },
            (Purpose::Arcade, Some(tls)) => Service {
                plain: plain::router(&app, arcade.clone()),
                secure: Some((tls.acceptor.clone(), arcade)),
            },
            (Purpose::Redirect, _) => Service { plain: plain::router(&app, arcade), secure: None },
            (Purpose::Metrics, _) => Service { plain: operations::router_apart(&app), secure: None },
        };
        loop {
            match self.listener.accept().await {
                Ok((stream, peer)) => match admit(&app, peer) {
                    Ok(slot) => spawn_connection(stream, peer, slot, service.clone(), &app),
                    Err(limited) => turn_away(&app, &stream, limited),
                },
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                }
            }
        }
    }
}

#[derive(Clone)]
struct Service {
    plain: Router,
    secure: Option<(TlsAcceptor, Router)>,
}

impl Service {
    /// A port with TLS takes plain http too, since a browser tries that on an address that is typed with a port.
    async fn greet(self, stream: TcpStream) -> io::Result<(Box<dyn ClientStream>, Router)> {
        let mut first = [0];
        if let Some((acceptor, router)) = self.secure
            && stream.peek(&mut first).await.map(|_| first == [TLS_HANDSHAKE])?
        {
            return Ok((Box::new(acceptor.accept(stream).await?), router));
        }
        Ok((Box::new(stream), self.plain))
    }
}

async fn listen(address: &str) -> io::Result<TcpListener> {
    let address = lookup_host(address.trim()).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// A proxy speaks for everybody, and has limits of its own.
fn admit(app: &App, peer: SocketAddr) -> Result<Slot, Limited> {
    let peer = peer.ip().to_canonical();
    if caller::is_trusted(peer, &app.config.trusted_proxies) {
        return Ok(Slot::default());
    }
    app.services.quotas.connections.take(&caller::network(peer))
}

/// It answers without waiting for the request, since waiting would keep the connection.
fn turn_away(app: &App, stream: &TcpStream, limited: Limited) {
    let (wait_s, error) = (limited.wait.as_secs(), ApiError::from(limited));
    app.services.telemetry.count_refusal(error.code());
    let body = serde_json::to_string(&construct!(ErrorBody { error: error.problem() })).unwrap_or_default();
    let answer = format!(
        "HTTP/1.1 {}\r\nconnection: close\r\nretry-after: {wait_s}\r\n\
         content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
        error.status(),
        body.len()
    );
    let _ = SockRef::from(stream).send(answer.as_bytes());
}

fn spawn_connection(stream: TcpStream, peer: SocketAddr, slot: Slot, service: Service, app: &Arc<App>) {
    // Or a phone that has gone out of reach would keep its event stream, and be listed as here, for a quarter of an hour.
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(&stream).set_tcp_user_timeout(Some(Duration::from_secs(60)));
    if stream.set_nodelay(true).and(SockRef::from(&stream).set_send_buffer_size(SYSTEM_BUFFER_BYTES)).is_err()
    {
        return;
    }
    let app = app.clone();
    app.tasks.clone().spawn(async move {
        let limits = &app.services.limits;
        if let Ok(Ok((stream, router))) = timeout(limits.request, service.greet(stream)).await {
            spawn_http(
                HttpStream::new(Impatient::new(stream, limits.stalled_reader)),
                peer,
                slot,
                router,
                app.clone(),
            );
        }
    });
}

/// It is generic because the compiler cannot prove hyper's future `Send` when that names a `dyn` stream.
fn spawn_http(
    stream: impl Read + Write + Send + Unpin + 'static,
    peer: SocketAddr,
    slot: Slot,
    router: Router,
    app: Arc<App>,
) {
    let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().oneshot(request)
    });
    app.tasks.clone().spawn(async move {
        // A connection that becomes a WebSocket gives up this slot, and takes one of those.
        let _slot = slot;
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(app.services.limits.request)
                .max_buf_size(MAX_HEADER_BYTES)
                .serve_connection(stream, service)
                .with_upgrades()
        );
        // However a connection ends, it is the client's affair.
        if app.stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    });
}
