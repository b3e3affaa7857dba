//! Talking to the server: requests over HTTP, and one session for each room or replay.

mod api;
mod link;
mod session;

use std::sync::Arc;

pub(crate) use api::{Api, Failure, Fetch, Pending};
pub(crate) use link::Link;
pub(crate) use session::{Heard, SocketEvent, Status, Target};

/// Asks for a frame, from any thread, because something has arrived.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;
