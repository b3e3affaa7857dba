//! Passing a socket on to the node that runs its room. Only bytes are carried, so that node sees to all else.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context as _, ensure};
use axum::body::Body;
use axum::http::{HeaderMap, Request, StatusCode, header};
use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use heroboard_shared::RoomCode;
use heroboard_shared::api::ErrorCode;
use hmac::{Hmac, Mac as _};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use sha2::Sha256;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncReadExt as _, AsyncWrite, AsyncWriteExt as _, split};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;

use super::{Answer, ApiError, App};
use crate::socket::{ByteStream, SYSTEM_BUFFER_BYTES};
use crate::store::Peer;
use crate::telemetry::Counted;

/// The player's address, what they call the arcade, and a signature of both that is good at one node.
const VOUCHER: &str = "heroboard-peer";
const CONNECT_WITHIN: Duration = Duration::from_secs(2);
const BUFFER_BYTES: usize = 1024;

/// Whose request it is, if another node has passed it on.
pub(super) struct Voucher {
    pub(super) network: IpAddr,
    pub(super) base: String,
}

impl Voucher {
    pub(super) fn of(app: &App, request: &HeaderMap) -> Answer<Option<Self>> {
        let read = |text: &[u8]| {
            let (claim, signature) = str::from_utf8(text).ok()?.rsplit_once(' ')?;
            let signature = BASE64_URL_SAFE_NO_PAD.decode(signature).ok()?;
            sign(app, app.services.store.node()?.id(), claim).verify_slice(&signature).ok()?;
            let (network, base) = claim.split_once(' ')?;
            Some(Self { network: network.parse().ok()?, base: base.into() })
        };
        let false_one =
            || ApiError::new(ErrorCode::Forbidden, format!("{VOUCHER} is not signed for this node"));
        request.get(VOUCHER).map(|value| read(value.as_bytes()).ok_or_else(false_one)).transpose()
    }

    fn write(&self, app: &App, node: &str) -> String {
        let claim = format!("{} {}", self.network, self.base);
        format!("{claim} {}", BASE64_URL_SAFE_NO_PAD.encode(sign(app, node, &claim).finalize().into_bytes()))
    }
}

fn sign(app: &App, node: &str, claim: &str) -> Hmac<Sha256> {
    app.services.peer_key.clone().chain_update(format!("{node} {claim}"))
}

/// A socket to the room's node. None if the room is not at another, or that does not answer.
pub(super) async fn reach_room(app: &App, code: &str, voucher: Voucher) -> Option<Upgraded> {
    let code = code.parse().ok().filter(|code| !app.lobby.runs(code))?;
    let peer = timeout(CONNECT_WITHIN, app.services.store.peer_running(&code)).await.ok()?.ok()??;
    let opened = timeout(CONNECT_WITHIN, open(&peer, &code, voucher.write(app, &peer.id))).await;
    let opened = opened.context("it does not answer").flatten().inspect_err(|error| {
        let (address, error) = (&peer.address, format!("{error:#}"));
        tracing::warn!(address, error, "cannot reach a room's node; if it runs, give it --peer-address");
    });
    opened.ok()
}

async fn open(peer: &Peer, code: &RoomCode, voucher: String) -> anyhow::Result<Upgraded> {
    let stream = TcpStream::connect(&peer.address).await?;
    stream.set_nodelay(true)?;
    // So that the room still notices a slow reader.
    SockRef::from(&stream).set_recv_buffer_size(SYSTEM_BUFFER_BYTES)?;
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
    let request = Request::get(format!("/api/v1/rooms/{code}/ws"))
        .header(header::HOST, &peer.address)
        .header(header::CONNECTION, "upgrade")
        .header(header::UPGRADE, "websocket")
        .header(header::SEC_WEBSOCKET_VERSION, "13")
        .header(header::SEC_WEBSOCKET_KEY, generate_key())
        .header(VOUCHER, voucher)
        .body(Body::empty())?;
    let ask = async {
        let answer = sender.send_request(request).await?;
        ensure!(answer.status() == StatusCode::SWITCHING_PROTOCOLS, "it answers {}", answer.status());
        Ok(hyper::upgrade::on(answer).await?)
    };
    Ok(tokio::try_join!(ask, async { Ok(connection.with_upgrades().await?) })?.0)
}

/// Until either side ends. A node pings a quiet client, so a long silence means that it has frozen.
pub(super) async fn carry(app: &App, client: Box<dyn ByteStream>, read_ahead: &[u8], node: Upgraded) {
    let (_counted, moved) = (Counted::on(&app.services.telemetry.passed_on), Notify::new());
    let ((from_client, to_client), (from_node, to_node)) = (split(client), split(TokioIo::new(node)));
    tokio::select! {
        _ = pump(read_ahead.chain(from_client), to_node, &moved) => {}
        _ = pump(from_node, to_client, &moved) => {}
        () = async { while timeout(app.services.limits.silence, moved.notified()).await.is_ok() {} } => {}
        () = app.stopping.cancelled() => {}
    }
}

async fn pump(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    moved: &Notify,
) -> std::io::Result<()> {
    let mut buffer = [0; BUFFER_BYTES];
    while let length @ 1.. = from.read(&mut buffer).await? {
        to.write_all(&buffer[..length]).await?;
        to.flush().await?;
        moved.notify_one();
    }
    to.shutdown().await
}
