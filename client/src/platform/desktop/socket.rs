//! A WebSocket on a thread of its own, which notes when each frame arrives.

use std::error::Error;
use std::time::Duration;

use futures_util::{SinkExt as _, StreamExt as _};
use heroboard_shared::wire::Frame;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use crate::clock;
use crate::platform::events::{MAX_WAITING_FRAMES, SocketEvent, Wake};

/// For connecting, and for each write.
const PATIENCE: Duration = Duration::from_secs(10);

/// Dropping it sends what is still queued, and then closes.
pub(crate) struct Socket {
    outgoing: mpsc::Sender<Frame>,
    incoming: mpsc::Receiver<(SocketEvent, f64)>,
}

impl Socket {
    pub(crate) fn open(url: &str, wake: Wake) -> Self {
        let (outgoing, to_send) = mpsc::channel(MAX_WAITING_FRAMES);
        let (received, incoming) = mpsc::channel(MAX_WAITING_FRAMES);
        let url = url.to_owned();
        std::thread::spawn(move || {
            let report = |event| {
                let delivered = received.try_send((event, clock::now())).is_ok();
                wake();
                delivered || received.is_closed()
            };
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let outcome =
                runtime.map_err(Box::from).and_then(|runtime| runtime.block_on(talk(&url, to_send, &report)));
            let cause =
                outcome.map_or_else(|error| error.to_string(), |()| "the connection closed".to_owned());
            _ = received.blocking_send((SocketEvent::Closed(cause), clock::now()));
            wake();
        });
        Self { outgoing, incoming }
    }

    /// A full queue means a stalled link, which the thread is about to report.
    pub(crate) fn send(&self, frame: Frame) {
        _ = self.outgoing.try_send(frame);
    }

    pub(crate) fn next(&mut self) -> Option<(SocketEvent, f64)> {
        self.incoming.try_recv().ok()
    }
}

async fn talk(
    url: &str,
    mut to_send: mpsc::Receiver<Frame>,
    report: &impl Fn(SocketEvent) -> bool,
) -> Result<(), Box<dyn Error>> {
    let no_delay = true;
    let (mut socket, _) =
        timeout(PATIENCE, tokio_tungstenite::connect_async_with_config(url, None, no_delay)).await??;
    report(SocketEvent::Opened);
    loop {
        tokio::select! {
            frame = to_send.recv() => {
                let message = match frame {
                    Some(Frame::Text(text)) => Message::text(text),
                    Some(Frame::Binary(bytes)) => Message::binary(bytes),
                    None => break,
                };
                timeout(PATIENCE, socket.send(message)).await??;
            }
            message = socket.next() => {
                let frame = match message.transpose()? {
                    Some(Message::Text(text)) => Frame::Text(text.to_string()),
                    Some(Message::Binary(bytes)) => Frame::Binary(bytes.into()),
                    Some(Message::Close(_)) | None => return Ok(()),
                    Some(_) => continue,
                };
                if !report(SocketEvent::Frame(frame)) {
                    return Err("the window fell too far behind".into());
                }
            }
        }
    }
    // Hanging up with frames unread would reset the connection, and could lose our last words.
    let goodbye = async {
        socket.close(None).await?;
        while socket.next().await.transpose()?.is_some() {}
        Ok(())
    };
    timeout(PATIENCE, goodbye).await?
}

#[cfg(test)]
mod tests {
    use std::io::Read as _;
    use std::net::TcpListener;
    use std::sync::Arc;

    use super::*;

    #[test]
    fn wss_begins_a_tls_handshake_and_reports_its_failure() {
        const TLS_HANDSHAKE: [u8; 2] = [0x16, 0x03];
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("wss://{}/", listener.local_addr().unwrap());
        let mut socket = Socket::open(&url, Arc::new(|| ()));
        let mut first_bytes = [0; 2];
        listener.accept().unwrap().0.read_exact(&mut first_bytes).unwrap();
        assert_eq!(first_bytes, TLS_HANDSHAKE);
        assert!(matches!(socket.incoming.blocking_recv(), Some((SocketEvent::Closed(_), _))));
    }
}
