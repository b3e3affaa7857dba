//! The tokio task around each [`Room`](crate::room::Room): it turns commands, alarms and commits into events, and
//! carries the effects out on sockets and in the journal. Others reach it through a [`RoomHandle`].
//!
//! While a match runs, the task waits for nothing but its inbox and its alarm.

mod audience;
mod client_version;
mod dealing;
mod handle;
mod recovery;
mod requests;
mod room_news;
mod summary;
mod task;

pub(crate) use audience::Connection;
pub(crate) use client_version::ClientVersion;
pub(crate) use handle::{Command, Joiner, RoomHandle, moved};
pub(crate) use recovery::{RecoveryError, recover};
pub(crate) use summary::RoomSummary;
pub(crate) use task::RoomTask;
