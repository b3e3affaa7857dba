//! The socket over streams that are less forgiving than TCP on loopback.

use std::io;
use std::net::Ipv4Addr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll, Wake, Waker};

use futures_util::{SinkExt as _, StreamExt as _};
use heroboard_shared::api::ErrorCode;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ClientConfig, RootCertStore, ServerConfig};
use tokio::io::{AsyncReadExt as _, AsyncWrite, duplex, join};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::Instant;
use tokio_rustls::{TlsAcceptor, TlsConnector, client, server};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::Role;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::shared_stream::MAX_BACKLOG_BYTES;
use super::{ByteStream, End, SocketHost, WebSocket};
use crate::config::Limits;
use crate::quotas::Quotas;
use crate::telemetry::Telemetry;

struct TestHost(Limits, Quotas, Telemetry);

impl SocketHost for TestHost {
    fn limits(&self) -> &Limits {
        &self.0
    }

    fn quotas(&self) -> &Quotas {
        &self.1
    }

    fn telemetry(&self) -> &Telemetry {
        &self.2
    }
}

async fn open(stream: impl ByteStream + 'static) -> WebSocket<TestHost> {
    let host = TestHost(Limits::default(), Quotas::new(&Limits::default()), Telemetry::new());
    WebSocket::open(Arc::new(host), Ipv4Addr::LOCALHOST.into(), Box::new(stream), Vec::new()).await
}

/// Both ends of a connection on loopback, the server's first.
async fn tcp_pair() -> (TcpStream, TcpStream) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    (listener.accept().await.unwrap().0, client)
}

/// Makes the TLS handshake between two ends, with a new certificate for `localhost`.
async fn tls_pair<S: ByteStream>((server, client): (S, S)) -> (server::TlsStream<S>, client::TlsStream<S>) {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let (certificate, key) = (made.cert.der(), PrivatePkcs8KeyDer::from(made.signing_key.serialize_der()));
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let mut server_config = ServerConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate.clone()], key.into())
        .unwrap();
    // The client does not read on after its handshake, and tickets could fill a small pipe.
    server_config.send_tls13_tickets = 0;
    let mut roots = RootCertStore::empty();
    roots.add(certificate.clone()).unwrap();
    let client_config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let accepting = TlsAcceptor::from(Arc::new(server_config)).accept(server);
    let connecting =
        TlsConnector::from(Arc::new(client_config)).connect("localhost".try_into().unwrap(), client);
    tokio::try_join!(accepting, connecting).unwrap()
}

fn frame_of(length: usize) -> Message {
    Message::binary(Vec::from_iter((0..length).map(|at| (at % 251) as u8)))
}

/// A hello, a room's frames of every size, a ping in their midst, and the room's closing.
async fn expect_a_whole_conversation(server: impl ByteStream + 'static, client: impl ByteStream) {
    let began = Instant::now();
    let mut socket = open(server).await;
    let mut client = WebSocketStream::from_raw_socket(client, Role::Client, None).await;
    let hello = Message::text(r#"{"type": "hello", "protocol": 1, "token": "Ann's"}"#);
    let (heard, sent) = tokio::join!(socket.hello(), client.send(hello));
    sent.unwrap();
    assert_eq!(heard.unwrap().0.token.as_deref(), Some("Ann's"));
    let outbox = socket.outbox();
    let task = tokio::spawn(async move {
        let Err(end) = socket.receive().await else { panic!("the client has sent no other message") };
        socket.close(end).await;
    });

    // Nothing follows a frame until it has arrived, so no later write can push it out.
    let frames = [0, 1, 125, 126, 20_000, 70_000, 5].map(frame_of);
    for frame in &frames {
        outbox.send(frame);
        assert_eq!(&client.next().await.unwrap().unwrap(), frame);
    }

    frames.iter().for_each(|frame| outbox.send(frame));
    assert!(outbox.unsent_bytes() > 70_000);
    let mut received = vec![client.next().await.unwrap().unwrap()];
    let (mut writing, mut reading) = client.split();
    let read_on = async {
        while received.len() <= frames.len() {
            received.push(reading.next().await.unwrap().unwrap());
        }
    };
    tokio::join!(writing.send(Message::Ping("there?".into())), read_on).0.unwrap();
    assert_eq!(received, [&frames[..], &[Message::Pong("there?".into())]].concat());

    outbox.send(&Message::text("the last word"));
    outbox.note_error(ErrorCode::Restarting);
    drop(outbox);
    let mut client = reading.reunite(writing).unwrap();
    assert_eq!(client.next().await.unwrap().unwrap(), Message::text("the last word"));
    let Message::Close(Some(close)) = client.next().await.unwrap().unwrap() else { panic!("no close frame") };
    assert_eq!((close.code, close.reason.as_str()), (CloseCode::Restart, "restarting"));
    client.flush().await.unwrap();
    task.await.unwrap();
    assert_eq!(client.get_mut().read(&mut [0]).await.unwrap(), 0);
    // The clock is paused, and moves only when every task is stuck.
    assert!(began.elapsed().is_zero(), "something waited for a timer");
}

#[tokio::test(start_paused = true)]
async fn it_works_over_a_stream_that_takes_three_bytes_at_a_time() {
    let (server, client) = duplex(3);
    expect_a_whole_conversation(server, client).await;
}

#[tokio::test(start_paused = true)]
async fn it_works_over_tls_which_keeps_what_is_not_flushed() {
    let (server, client) = tls_pair(duplex(1024)).await;
    expect_a_whole_conversation(server, client).await;
}

#[tokio::test(start_paused = true)]
async fn what_tls_holds_counts_as_unsent_and_a_client_who_takes_nothing_is_dropped() {
    let (server, _client) = tls_pair(duplex(1024)).await;
    let mut socket = open(server).await;
    let outbox = socket.outbox();
    assert!(futures_util::FutureExt::now_or_never(socket.receive()).is_none());
    outbox.send(&frame_of(5_000));
    assert_eq!(outbox.unsent_bytes(), 5_004);

    (0..100).for_each(|_| outbox.send(&frame_of(50_000)));
    assert!((MAX_BACKLOG_BYTES..MAX_BACKLOG_BYTES + 60_000).contains(&outbox.unsent_bytes()));
    let began = Instant::now();
    assert_eq!(socket.receive().await.err(), Some(End::Quietly));
    assert_eq!(began.elapsed(), Limits::default().silence);
}

#[derive(Default)]
struct WakeCount(AtomicUsize);

impl Wake for WakeCount {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Relaxed);
    }
}

struct CountedWrites<W>(W, Arc<AtomicUsize>);

impl<W: AsyncWrite + Unpin> AsyncWrite for CountedWrites<W> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.1.fetch_add(1, Relaxed);
        Pin::new(&mut self.0).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(context)
    }
}

#[tokio::test]
async fn a_rooms_frame_costs_one_write_and_wakes_no_task_with_or_without_tls() {
    // More than tokio lets a task write in one turn, as in a room full of spectators.
    const FRAMES: usize = 200;
    for has_tls in [false, true] {
        let (server, client) = tcp_pair().await;
        server.writable().await.unwrap();
        let (writes, (reading, writing)) = (Arc::new(AtomicUsize::new(0)), server.into_split());
        let mut ends: (Box<dyn ByteStream>, Box<dyn ByteStream>) =
            (Box::new(join(reading, CountedWrites(writing, writes.clone()))), Box::new(client));
        if has_tls {
            let (server, client) = tls_pair(ends).await;
            ends = (Box::new(server), Box::new(client));
        }
        let mut socket = open(ends.0).await;
        let (outbox, wakes) = (socket.outbox(), Arc::new(WakeCount::default()));
        let mut receiving = pin!(socket.receive());
        assert!(receiving.as_mut().poll(&mut Context::from_waker(&Waker::from(wakes.clone()))).is_pending());

        writes.store(0, Relaxed);
        (0..FRAMES).for_each(|_| outbox.send(&frame_of(10)));
        assert_eq!((writes.load(Relaxed), wakes.0.load(Relaxed), outbox.unsent_bytes()), (FRAMES, 0, 0));
        drop(outbox);
        assert_eq!(wakes.0.load(Relaxed), 1);
    }
}
