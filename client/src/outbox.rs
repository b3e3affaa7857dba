//! Frames on their way to the server. It numbers and encodes inputs, and does no I/O.

use heroboard_shared::protocol::{ClientMessage, Encoding, Ping};
use heroboard_shared::wire::{Frame, Input};
use heroboard_shared::{Tick, construct};

#[derive(Debug, Default)]
pub struct Outbox {
    /// As the server's welcome named it.
    pub encoding: Encoding,
    /// When a ping was last queued, until the session has taken note.
    pub(crate) pinged_at: Option<f64>,
    last_seq: u64,
    frames: Vec<Frame>,
}

impl Outbox {
    /// Queues an input, stamped for `tick` in a shooter, and returns its `seq`.
    pub fn input(&mut self, input: &impl Input, tick: Option<Tick>) -> u64 {
        self.last_seq += 1;
        self.frames.push(Frame::input(self.encoding, self.last_seq, tick, input));
        self.last_seq
    }

    /// Queues a request, such as `Restart` or `Pause`.
    pub fn request(&mut self, message: &ClientMessage) {
        self.frames.push(Frame::message(message));
    }

    /// Queues a ping. Its pong carries `now` back.
    pub fn ping(&mut self, now: f64) {
        self.pinged_at = Some(now);
        self.request(&ClientMessage::Ping(construct!(Ping { t: now.into() })));
    }

    /// Takes back a request that has not been sent. Returns whether there was one.
    pub(crate) fn withdraw(&mut self, message: &ClientMessage) -> bool {
        let queued = self.frames.len();
        self.frames.retain(|frame| *frame != Frame::message(message));
        self.frames.len() < queued
    }

    pub fn take(&mut self) -> Vec<Frame> {
        std::mem::take(&mut self.frames)
    }
}
