//! The server's messages as WebSocket frames.

use heroboard_shared::protocol::{Encoding, ServerMessage};
use tokio_tungstenite::tungstenite::Message;

pub(crate) fn message(message: &ServerMessage) -> Message {
    Message::text(serde_json::to_string(message).expect("our types have text keys and no unknown words"))
}

/// A snapshot or diff frame.
pub(crate) fn update_message(encoding: Encoding, frame: Vec<u8>) -> Message {
    match encoding {
        Encoding::Binary => Message::binary(frame),
        _ => Message::text(String::from_utf8(frame).expect("JSON is UTF-8")),
    }
}
