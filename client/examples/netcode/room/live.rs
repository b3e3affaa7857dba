//! A room of a real server on loopback, reached through real sockets.

use heroboard_engine::{Deal, Setup};
use heroboard_shared::Seat;
use heroboard_shared::api::LogEntry;
use heroboard_shared::protocol::{Encoding, ServerMessage};
use heroboard_shared::wire::Frame;
use heroboard_tests::{Heard, Socket, TestApi};
use serde_json::json;

use super::{Room, text};

pub(crate) struct LiveRoom {
    arcade: TestApi,
    sockets: [Socket; 2],
}

impl LiveRoom {
    pub(crate) async fn open(server_url: String, setup: &Setup) -> Self {
        let arcade = TestApi::at(server_url);
        let (ann, bo) = (arcade.new_player(json!({})).await, arcade.new_player(json!({})).await);
        let choice = json!({ "game": setup.info().id, "mode": setup.mode(), "level": setup.level() });
        let room = arcade.open_room(&ann, choice).await;
        let mut sockets = [
            Socket::join(&room, &ann, Encoding::Binary).await,
            Socket::join(&room, &bo, Encoding::Binary).await,
        ];
        for socket in &mut sockets {
            socket.say("ready").await;
        }
        Self { arcade, sockets }
    }
}

impl Room for LiveRoom {
    async fn send(&mut self, seat: Seat, frame: Frame) {
        self.sockets[seat.index()].send_frame(frame).await;
    }

    async fn receive(&mut self) -> Option<(Seat, Frame)> {
        let [ann, bo] = &mut self.sockets;
        let (seat, heard) = tokio::select! {
            heard = ann.next() => (Seat(0), heard),
            heard = bo.next() => (Seat(1), heard),
        };
        match heard {
            Heard::Snapshot | Heard::Diff => {
                Some((seat, Frame::Binary(self.sockets[seat.index()].view_frames.pop()?)))
            }
            Heard::Message(message) if !matches!(*message, ServerMessage::Result(_)) => {
                Some((seat, text(&message)))
            }
            _ => None,
        }
    }

    async fn close(mut self) -> (Deal, Vec<LogEntry>) {
        for socket in &mut self.sockets {
            socket.say("resign").await;
        }
        let result = self.sockets[0].expect_result().await;
        let replay = self.arcade.verified_replay(&result).await;
        (Deal::of(&replay).expect("a verified replay has a deal"), replay.inputs)
    }
}
