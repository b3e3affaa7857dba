//! What moderators and the host do, and what they see. Each act is one transaction with its entry in the log.

mod acts;
mod apps;
mod export;
mod file;
mod log;
mod ratings;
mod runs;

pub(crate) use acts::{OnPlayer, Order};
pub(crate) use apps::{OnApp, OnAppPlayer};
pub(crate) use export::Export;
