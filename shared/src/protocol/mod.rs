//! The JSON messages of the WebSocket. Each is a text frame with a `type`.

/// Declares the contents of messages, open to new fields.
macro_rules! messages {
    ($($message:item)*) => {$(
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        $message
    )*};
}

mod client;
mod server;

pub use client::*;
pub use server::*;

/// The `protocol` of [`Hello`].
pub const PROTOCOL: u32 = 1;
