//! One byte stream, shared by a room and the socket's own task.
//!
//! The room writes straight to the stream, so that a frame costs one system call and wakes no other task. What the
//! stream does not take at once is left in a backlog, and only then is the socket's task woken, to wait on it.

use std::future::poll_fn;
use std::io;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use heroboard_shared::api::ErrorCode;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::Notify;
use tokio::task::coop::unconstrained;
use tokio::time::timeout;

/// A room stops sending views long before this. The rest is for answers to a client's own messages.
pub(super) const MAX_BACKLOG_BYTES: usize = 1024 * 1024;
/// Enough for a diff. A larger buffer is freed once it is empty.
const KEPT_BYTES: usize = 256;

/// Whatever a WebSocket can run over, such as TCP or TLS.
pub(crate) trait ByteStream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> ByteStream for T {}

/// What is written to it as an [`AsyncWrite`] goes out with the next [`SharedStream::drain`].
#[derive(Clone)]
pub(super) struct SharedStream(Arc<Inner>);

struct Inner {
    state: Mutex<StreamState>,
    /// The room has left a backlog, or has been detached.
    changed: Notify,
}

struct StreamState {
    stream: Box<dyn ByteStream>,
    backlog: Vec<u8>,
    /// Bytes that the stream has taken, and may still hold: TLS keeps what the system has no room for.
    unflushed: usize,
    /// The room's frames only join the backlog, until the next [`SharedStream::drain`].
    is_corked: bool,
    /// The room has no more to say, or is no longer listened to.
    is_room_detached: bool,
    /// The code of the `error` that the room has sent.
    error: Option<ErrorCode>,
}

impl StreamState {
    fn unsent_bytes(&self) -> usize {
        self.backlog.len() + self.unflushed
    }

    /// Makes one flush or one write. Each write is flushed before the next, so the stream never holds much.
    fn poll_step(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let stream = Pin::new(&mut *self.stream);
        if self.unflushed > 0 {
            ready!(stream.poll_flush(context))?;
            self.unflushed = 0;
        } else if !self.backlog.is_empty() {
            self.unflushed = ready!(stream.poll_write(context, &self.backlog))?;
            if self.unflushed == 0 {
                return Poll::Ready(Err(io::ErrorKind::WriteZero.into()));
            }
            self.backlog.drain(..self.unflushed);
            if self.backlog.is_empty() && self.backlog.capacity() > KEPT_BYTES {
                self.backlog = Vec::new();
            }
        }
        Poll::Ready(Ok(()))
    }

    /// Sends as much as the stream takes without waiting. True if that was everything.
    fn try_send(&mut self) -> io::Result<bool> {
        let sent = poll_once(|context| {
            while self.unsent_bytes() > 0 {
                ready!(self.poll_step(context))?;
            }
            Poll::Ready(io::Result::Ok(()))
        });
        Ok(sent?.is_ready())
    }
}

/// Polls with nobody to wake. It is outside tokio's budget, which would refuse a room's 129th write in a row.
fn poll_once<T>(poll: impl FnMut(&mut Context<'_>) -> Poll<T>) -> Poll<T> {
    pin!(unconstrained(poll_fn(poll))).poll(&mut Context::from_waker(Waker::noop()))
}

impl SharedStream {
    pub(super) fn new(stream: Box<dyn ByteStream>) -> Self {
        let state = StreamState {
            stream,
            backlog: Vec::new(),
            unflushed: 0,
            is_corked: false,
            is_room_detached: false,
            error: None,
        };
        Self(Arc::new(Inner { state: Mutex::new(state), changed: Notify::new() }))
    }

    fn state(&self) -> MutexGuard<'_, StreamState> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `append` adds one whole frame to the backlog. It is not called once the room is detached.
    pub(super) fn send_from_room(&self, append: impl FnOnce(&mut Vec<u8>)) {
        let state = &mut *self.state();
        state.is_room_detached |= state.backlog.len() > MAX_BACKLOG_BYTES;
        if state.is_room_detached {
            return;
        }
        // While anything is unsent, the socket's task may be waiting on the stream. A poll here would unseat its waker.
        let must_queue = state.is_corked || state.unsent_bytes() > 0;
        append(&mut state.backlog);
        // After an error, the socket's task meets it too, and ends the connection.
        if must_queue || !state.try_send().unwrap_or(false) {
            self.0.changed.notify_one();
        }
    }

    pub(super) fn unsent_bytes(&self) -> usize {
        self.state().unsent_bytes()
    }

    pub(super) fn note_error(&self, code: ErrorCode) {
        self.state().error = Some(code);
    }

    /// Keeps the room's frames back until the next [`SharedStream::drain`].
    pub(super) fn cork(&self) {
        self.state().is_corked = true;
    }

    /// Sends all that is unsent. It fails if the client takes nothing for as long as `patience`.
    pub(super) async fn drain(&self, patience: Duration) -> io::Result<()> {
        self.state().is_corked = false;
        while !self.state().try_send()? {
            timeout(patience, poll_fn(|context| self.state().poll_step(context))).await??;
        }
        Ok(())
    }

    /// Resolves when there may be a backlog to drain, or the room may have been detached.
    pub(super) async fn changed(&self) {
        self.0.changed.notified().await;
    }

    pub(super) fn is_room_detached(&self) -> bool {
        self.state().is_room_detached
    }

    /// Takes nothing more from the room, so that what is written next comes last. Gives any error that it has sent.
    pub(super) fn detach_room(&self) -> Option<ErrorCode> {
        let mut state = self.state();
        state.is_room_detached = true;
        self.0.changed.notify_one();
        state.error
    }

    /// Ends the stream if that takes no waiting. To a TLS client, an end that is not announced is an error.
    pub(super) fn shut_down(&self) {
        let _ = poll_once(|context| Pin::new(&mut *self.state().stream).poll_shutdown(context));
    }
}

impl AsyncRead for SharedStream {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.state().stream).poll_read(context, buffer)
    }
}

/// It takes every write whole, so the library's frames and the room's are never interleaved.
impl AsyncWrite for SharedStream {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.state().backlog.extend_from_slice(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
