//! What each platform tells the client of, outside of egui's own input.

use std::sync::Arc;

use heroboard_shared::wire::Frame;

/// Frames that may wait for the UI: over three minutes of a shooter. Past that, the connection is made afresh.
pub(super) const MAX_WAITING_FRAMES: usize = 4096;

/// Asks for a frame, from any thread, because something has arrived.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// Takes one frame's report, as JSON.
pub(crate) type ProbeListener = Box<dyn Fn(&str)>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum SocketEvent {
    Opened,
    Frame(Frame),
    Closed(String),
}

/// The player has pressed the window's Back or Forward.
pub(crate) struct HistoryJump {
    /// The place in the history, from 0.
    pub to: usize,
    /// The addresses up to there, if the window keeps them.
    pub trail: Vec<String>,
}
