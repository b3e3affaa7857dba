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
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};
use tower::ServiceExt as _;

use super::{ApiError, App, caller};
use crate::quotas::{Limited, Slot};

/// After a restart, every client comes back at once.
const BACKLOG: u32 = 4096;
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// Left to itself, the system would keep megabytes for each download that is not read.
const SYSTEM_BUFFER_BYTES: usize = 192 * 1024;
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(250);

pub(crate) async fn listen(address: &str) -> io::Result<TcpListener> {
    let address = lookup_host(address.trim()).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Runs until it is dropped. Open connections go on until [`App::stopping`].
pub(crate) async fn serve(listener: TcpListener, app: Arc<App>) {
    let router = super::router(&app);
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => match admit(&app, peer) {
                Ok(slot) => drop(app.tasks.spawn(converse(stream, peer, slot, router.clone(), app.clone()))),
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

/// One that becomes a WebSocket gives up its slot here, and takes one of those.
async fn converse(stream: TcpStream, peer: SocketAddr, _slot: Slot, router: Router, app: Arc<App>) {
    if stream.set_nodelay(true).and(SockRef::from(&stream).set_send_buffer_size(SYSTEM_BUFFER_BYTES)).is_err()
    {
        return;
    }
    let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().oneshot(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(app.services.limits.request)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    // However a connection ends, it is the client's affair.
    if app.stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
