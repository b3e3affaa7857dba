//! The hero board: one best record for each ranking and team, in the order of one sortable key.

pub(super) mod discarding;
mod friends;
mod key;
pub(super) mod pages;
mod period;
mod probe;
mod ranking;
pub(super) mod records;
pub(super) mod runs;
pub(super) mod sheet;
mod spans;
#[cfg(test)]
mod tests;

pub(crate) use pages::{Anchor, Cursor};
pub(crate) use period::Period;
pub use probe::BoardProbe;
pub(crate) use ranking::Ranking;
