//! A client's WebSocket, over any byte stream. `http` opens one and reads from it, and a room writes to its [`Outbox`].

mod end;
mod frames;
mod outbox;
mod shared_stream;
#[cfg(test)]
mod tests;
mod web_socket;

pub(crate) use end::{End, bad_message};
pub(crate) use frames::{message, update_message};
pub(crate) use outbox::Outbox;
pub(crate) use shared_stream::ByteStream;
pub(crate) use web_socket::{Incoming, SocketHost, WebSocket};

/// Left to itself, the system would keep megabytes for a slow reader, who would watch minutes of the past.
pub(crate) const SYSTEM_BUFFER_BYTES: usize = 32 * 1024;
