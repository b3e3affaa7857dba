//! The client's texts, which are in one Fluent file for each language. See `docs/translating.md`.
//!
//! [`tr!`] gives a text in the current language, and [`message!`] names one in a constant.

#[cfg(test)]
mod audit;
mod list;
mod message;
mod pseudo;
mod translation;

pub use self::list::Language;
pub use self::message::Message;
pub use self::translation::Argument;
pub use crate::{__message as message, __tr as tr};
