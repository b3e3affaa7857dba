//! The sending half of a WebSocket, shared by a room and the socket's own task.
//!
//! The room writes straight to the socket, so that a frame costs one system call and wakes no other task. What the
//! socket does not take at once is left in a backlog, for the socket's task to wait on.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use heroboard_shared::api::ErrorCode;
use metrics::Counter;
use tokio::io::AsyncWrite;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

/// A room stops sending views long before this. The rest is for answers to a client's own messages.
const MAX_BACKLOG_BYTES: usize = 1024 * 1024;
/// Enough for a diff. A larger buffer is freed once it is empty.
const KEPT_BYTES: usize = 256;

struct Shared {
    socket: OwnedWriteHalf,
    state: Mutex<State>,
    /// The room has left a backlog, or has let go.
    stirred: Notify,
    sent_bytes: Counter,
}

#[derive(Default)]
struct State {
    backlog: Vec<u8>,
    /// Nothing goes out until the next [`Outlet::drain`].
    corked: bool,
    /// The room has no more to say, or is no longer listened to.
    parted: bool,
    /// The code of the `error` that the room has sent.
    error: Option<ErrorCode>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes as much of the backlog as the socket takes without waiting. True if that was all of it.
    fn offer(&self, backlog: &mut Vec<u8>) -> io::Result<bool> {
        if !backlog.is_empty() {
            match self.socket.try_write(backlog) {
                Ok(written) => drop(backlog.drain(..written)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        if backlog.is_empty() && backlog.capacity() > KEPT_BYTES {
            *backlog = Vec::new();
        }
        Ok(backlog.is_empty())
    }
}

/// The side of the socket's task. What is written to it goes out with the next [`Outlet::drain`].
#[derive(Clone)]
pub(crate) struct Outlet(Arc<Shared>);

impl Outlet {
    pub(crate) fn new(socket: OwnedWriteHalf, sent_bytes: Counter) -> Self {
        Self(Arc::new(Shared { socket, state: Mutex::default(), stirred: Notify::new(), sent_bytes }))
    }

    /// The room's side. What it sends is kept back until the next [`Outlet::drain`].
    pub(crate) fn outbox(&self) -> Outbox {
        self.0.state().corked = true;
        Outbox(self.0.clone())
    }

    /// Writes out the backlog. It fails if the client takes nothing for as long as `patience`.
    pub(crate) async fn drain(&self, patience: Duration) -> io::Result<()> {
        while !self.offer()? {
            timeout(patience, self.0.socket.writable()).await??;
        }
        Ok(())
    }

    fn offer(&self) -> io::Result<bool> {
        let mut state = self.0.state();
        state.corked = false;
        self.0.offer(&mut state.backlog)
    }

    /// Resolves when there may be a backlog to drain, or the room may have let go.
    pub(crate) async fn stirred(&self) {
        self.0.stirred.notified().await;
    }

    pub(crate) fn is_parted(&self) -> bool {
        self.0.state().parted
    }

    /// Takes nothing more from the room, so that what is written next comes last. Gives any error that it has sent.
    pub(crate) fn part(&self) -> Option<ErrorCode> {
        let mut state = self.0.state();
        state.parted = true;
        state.error
    }
}

/// It takes every write whole, so the library's frames and the room's are never interleaved.
impl AsyncWrite for Outlet {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.0.state().backlog.extend_from_slice(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

/// The room's side. Nothing here waits, and the socket closes when it is dropped.
pub(crate) struct Outbox(Arc<Shared>);

impl Outbox {
    pub(super) fn send(&self, message: &Message) {
        let (kind, payload) = match message {
            Message::Text(text) => (Data::Text, text.as_bytes()),
            Message::Binary(bytes) => (Data::Binary, &bytes[..]),
            _ => unreachable!("control frames are the link's to send"),
        };
        let state = &mut *self.0.state();
        state.parted |= state.backlog.len() > MAX_BACKLOG_BYTES;
        if state.parted {
            return;
        }
        let must_queue = state.corked || !state.backlog.is_empty();
        let header = FrameHeader { opcode: OpCode::Data(kind), ..FrameHeader::default() };
        header.format(payload.len() as u64, &mut state.backlog).expect("a Vec takes every write");
        state.backlog.extend_from_slice(payload);
        self.0.sent_bytes.increment(payload.len() as u64);
        // After an error, the socket's task meets it too, and ends the connection.
        if must_queue || !self.0.offer(&mut state.backlog).unwrap_or(false) {
            self.0.stirred.notify_one();
        }
    }

    pub(super) fn note_error(&self, code: ErrorCode) {
        self.0.state().error = Some(code);
    }

    pub(super) fn unsent_bytes(&self) -> usize {
        self.0.state().backlog.len()
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.0.state().parted = true;
        self.0.stirred.notify_one();
    }
}
