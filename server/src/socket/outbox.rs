//! A room's end of a WebSocket.

use heroboard_shared::api::ErrorCode;
use metrics::Counter;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use super::shared_stream::SharedStream;

/// Nothing here waits, and the socket closes when it is dropped.
pub(crate) struct Outbox {
    stream: SharedStream,
    sent_bytes: Counter,
}

impl Outbox {
    pub(super) fn new(stream: SharedStream, sent_bytes: Counter) -> Self {
        Self { stream, sent_bytes }
    }

    /// Takes a text or a binary message.
    pub(crate) fn send(&self, message: &Message) {
        let (kind, payload) = match message {
            Message::Text(text) => (Data::Text, text.as_bytes()),
            Message::Binary(bytes) => (Data::Binary, &bytes[..]),
            _ => unreachable!("only the socket's own task sends control frames"),
        };
        let header = FrameHeader { opcode: OpCode::Data(kind), ..FrameHeader::default() };
        self.stream.send_from_room(|backlog| {
            header.format(payload.len() as u64, backlog).expect("a Vec takes every write");
            backlog.extend_from_slice(payload);
            self.sent_bytes.increment(payload.len() as u64);
        });
    }

    /// Says which `error` has been sent, so that the close frame can repeat it.
    pub(crate) fn note_error(&self, code: ErrorCode) {
        self.stream.note_error(code);
    }

    /// What has been sent, and has not yet reached the system's own buffers.
    pub(crate) fn unsent_bytes(&self) -> usize {
        self.stream.unsent_bytes()
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.stream.detach_room();
    }
}
