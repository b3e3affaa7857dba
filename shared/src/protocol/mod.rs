//! The JSON messages of the WebSocket. Each is a text frame with a `type`.

/// Declares the contents of messages, open to new fields.
macro_rules! messages {
    ($($(#[$attribute:meta])* pub struct $name:ident $fields:tt)*) => {
        messages_without_default! { $($(#[$attribute])* #[derive(Default)] pub struct $name $fields)* }
    };
}

macro_rules! messages_without_default {
    ($($(#[$attribute:meta])* pub struct $name:ident $fields:tt)*) => {$(
        $(#[$attribute])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub struct $name $fields

        $crate::construct::count_fields!($name $fields);
    )*};
}

mod client;
mod server;

pub use client::*;
pub use server::*;

/// The `protocol` of [`Hello`].
pub const PROTOCOL: u32 = 1;
