//! Talking to the server: requests over HTTP, and one session for each room or replay.

mod api;
mod connection;
mod failure;
mod session;

pub(crate) use api::{Api, Fetch, Pending};
pub(crate) use connection::RoomConnection;
pub(crate) use failure::{Cause, Failure};
pub(crate) use session::{ConnectionStatus, Heard, Target};
