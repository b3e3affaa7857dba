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
use tower::ServiceExt as _;

use super::impatient::Impatient;
use super::upgrade::{ClientStream, HttpStream};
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
                Ok(slot) => spawn_connection(Box::new(stream), peer, slot, &router, &app),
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

fn spawn_connection(
    stream: Box<dyn ClientStream>,
    peer: SocketAddr,
    slot: Slot,
    router: &Router,
    app: &Arc<App>,
) {
    let tcp = stream.tcp();
    // Or a phone that has gone out of reach would keep its event stream, and be listed as here, for a quarter of an hour.
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(tcp).set_tcp_user_timeout(Some(Duration::from_secs(60)));
    if tcp.set_nodelay(true).and(SockRef::from(tcp).set_send_buffer_size(SYSTEM_BUFFER_BYTES)).is_ok() {
        let stream = HttpStream::new(Impatient::new(stream, app.services.limits.stalled_reader));
        spawn_http(stream, peer, slot, router.clone(), app.clone());
    }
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

#[cfg(test)]
mod tests {
    use futures_util::{SinkExt as _, StreamExt as _};
    use heroboard_tests::TestDatabase;
    use serde_json::Value;
    use tokio_rustls::server::TlsStream;
    use tokio_tungstenite::client_async;
    use tokio_tungstenite::tungstenite::Message;

    use super::*;
    use crate::config::{Config, Limits};
    use crate::http::{Site, router};
    use crate::services::Services;
    use crate::socket::tests::{tcp_pair, tls_pair};
    use crate::store::Store;

    impl ClientStream for TlsStream<TcpStream> {
        fn tcp(&self) -> &TcpStream {
            self.get_ref().0
        }
    }

    #[tokio::test]
    async fn a_request_over_tls_becomes_a_websocket() {
        let (server, client) = tcp_pair().await;
        let (address, peer) = (server.local_addr().unwrap(), server.peer_addr().unwrap());
        let database = TestDatabase::sqlite();
        let config = Config {
            listen: address.to_string(),
            database: database.location().into(),
            public_url: None,
            node_url: None,
            trusted_proxies: Vec::new(),
            web_dir: None,
            limits: Limits::default(),
        };
        let store = Store::open_to_serve(&config.database, None).await.unwrap();
        let services = Arc::new(Services::open(store, config.limits.clone()).await.unwrap());
        let app = App::new(services, config, Site::load(None).unwrap(), address);
        let (server, client) = tls_pair((server, client)).await;
        spawn_connection(Box::new(server), peer, Slot::default(), &router(&app), &app);

        let (mut socket, _) = client_async("ws://localhost/api/v1/rooms/K7MX3P/ws", client).await.unwrap();
        socket.send(Message::text(r#"{"type": "hello", "protocol": 1, "role": "spectator"}"#)).await.unwrap();
        let answer: Value =
            serde_json::from_slice(&socket.next().await.unwrap().unwrap().into_data()).unwrap();
        assert_eq!(answer["code"], "room_not_found");
    }
}
