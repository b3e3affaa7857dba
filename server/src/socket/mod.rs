//! A client's WebSocket, over any byte stream. `http` opens one and reads from it, and a room writes to its [`Outbox`].

mod end;
mod frames;
mod outbox;
mod shared_stream;
#[cfg(test)]
pub(crate) mod tests;
mod web_socket;

pub(crate) use end::{End, bad_message};
pub(crate) use frames::{message, update_message};
pub(crate) use outbox::Outbox;
pub(crate) use shared_stream::ByteStream;
pub(crate) use web_socket::{Incoming, SocketHost, WebSocket};
