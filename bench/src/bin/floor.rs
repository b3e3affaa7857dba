//! The floor: axum and tokio in their usual shape, with no game at all.
//!
//! A task for each room sends 40 bytes to its two clients 20 times a second, through a channel to a task for each
//! socket. Inputs come back through another channel, and are dropped.

use std::collections::HashMap;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt as _;
use futures_util::{SinkExt as _, StreamExt as _};
use tokio::net::TcpListener;
use tokio::sync::{Mutex, mpsc};
use tokio::time::{MissedTickBehavior, interval};

const FRAME: Duration = Duration::from_millis(50);
/// What Colyseus's frames start with, so that one client serves for both.
const PATCH: u8 = 15;

/// The first client of each room.
type Waiting = Arc<Mutex<HashMap<u32, WebSocket>>>;

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("listening on http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|tcp| tcp.set_nodelay(true).expect("a TCP socket has that option"));
    axum::serve(listener, Router::new().route("/room/{id}", get(join)).with_state(Waiting::default())).await
}

async fn join(State(waiting): State<Waiting>, Path(id): Path<u32>, upgrade: WebSocketUpgrade) -> Response {
    // The library's own buffers would double its CPU.
    upgrade.read_buffer_size(512).write_buffer_size(0).on_upgrade(async move |socket| {
        let mut waiting = waiting.lock().await;
        match waiting.remove(&id) {
            None => drop(waiting.insert(id, socket)),
            Some(first) => drop(tokio::spawn(room([first, socket]))),
        }
    })
}

async fn room(sockets: [WebSocket; 2]) {
    let (inbox, mut inputs) = mpsc::channel(32);
    let outboxes = sockets.map(|socket| relay(socket, inbox.clone()));
    let mut frames = interval(FRAME);
    frames.set_missed_tick_behavior(MissedTickBehavior::Skip);
    while !outboxes.iter().any(mpsc::Sender::is_closed) {
        frames.tick().await;
        while let Ok(input) = inputs.try_recv() {
            black_box(input);
        }
        let frame = Message::Binary(Bytes::copy_from_slice(black_box(&[PATCH; 40])));
        for outbox in &outboxes {
            let _ = outbox.try_send(frame.clone());
        }
    }
}

fn relay(socket: WebSocket, inbox: mpsc::Sender<Option<u8>>) -> mpsc::Sender<Message> {
    let ((mut sink, mut stream), (outbox, mut outgoing)) = (socket.split(), mpsc::channel(8));
    tokio::spawn(async move {
        while let Some(frame) = outgoing.recv().await
            && sink.send(frame).await.is_ok()
        {}
    });
    tokio::spawn(async move {
        while let Some(Ok(message)) = stream.next().await {
            if let Message::Binary(input) = message {
                let _ = inbox.try_send(input.last().copied());
            }
        }
    });
    outbox
}
