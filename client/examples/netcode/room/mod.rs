//! The server's end of the networks.

mod live;
mod simulated;

use heroboard_engine::Deal;
use heroboard_shared::Seat;
use heroboard_shared::api::LogEntry;
use heroboard_shared::protocol::ServerMessage;
use heroboard_shared::wire::Frame;

pub(crate) use self::live::LiveRoom;
pub(crate) use self::simulated::SimulatedRoom;

/// One match for two, with a binary connection in each seat. Its countdown is about to begin.
pub(crate) trait Room {
    async fn send(&mut self, seat: Seat, frame: Frame);

    /// The next frame for either seat, or None once the match is over. Giving up the wait loses nothing.
    async fn receive(&mut self) -> Option<(Seat, Frame)>;

    /// Stops playing, and gives what it takes to replay the match so far.
    async fn close(self) -> (Deal, Vec<LogEntry>);
}

fn text(message: &ServerMessage) -> Frame {
    Frame::Text(serde_json::to_string(message).expect("a message has JSON"))
}
