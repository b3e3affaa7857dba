//! Snapshots, diffs and inputs as frames, in both encodings, and the view that a client keeps from them.

use std::fmt::Debug;
use std::io::Write as _;

use serde::de::DeserializeOwned;
use serde::{Deserialize as _, Serialize};
use serde_json::Value;

use crate::Tick;
use crate::diff::{BadFrame, Diff, put, take};
use crate::protocol::{self, ClientMessage, Encoding};

/// Offered in `hello`. It changes whenever the binary form may have.
pub const SCHEMA: &str = env!("HEROBOARD_SCHEMA");

/// What a viewer sees of a game.
pub trait View: Diff + Debug + Serialize + DeserializeOwned + Send + 'static {}

impl<T: Diff + Debug + Serialize + DeserializeOwned + Send + 'static> View for T {}

/// What a player does in a game. Its binary form is its JSON, unless it is frequent enough to have its own.
pub trait Input: Clone + Debug + Serialize + DeserializeOwned + Send + 'static {
    fn write_binary(&self, out: &mut Vec<u8>) {
        write_json(self, out);
    }

    fn from_binary(bytes: &[u8]) -> Result<Self, BadFrame> {
        serde_json::from_slice(bytes).map_err(BadFrame::because)
    }
}

/// Appends the JSON of one of our own types.
pub fn write_json(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("our types have text keys and no unknown words");
}

/// The JSON of one of our own types.
pub fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("our types have text keys and no unknown words")
}

/// A WebSocket message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Frame {
    Text(String),
    Binary(Vec<u8>),
}

impl Frame {
    pub fn message(message: &ClientMessage) -> Self {
        Self::Text(to_json(message).to_string())
    }

    pub fn input(encoding: Encoding, seq: u64, tick: Option<Tick>, input: &impl Input) -> Self {
        if encoding == Encoding::Binary {
            let mut bytes = Vec::new();
            put(&(seq, tick), &mut bytes);
            input.write_binary(&mut bytes);
            Self::Binary(bytes)
        } else {
            Self::message(&ClientMessage::Input(protocol::Input { seq, tick, input: to_json(input) }))
        }
    }
}

/// Splits a binary input into its `seq`, its `tick` and the bytes for [`Input::from_binary`].
pub fn split_input(mut frame: &[u8]) -> Result<(u64, Option<Tick>, &[u8]), BadFrame> {
    let (seq, tick) = take(&mut frame)?;
    Ok((seq, tick, frame))
}

/// How far a stream of views has got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub tick: Tick,
    pub ack: u64,
}

impl Position {
    /// Where a binary frame leads from here. It takes the frame's head, and leaves its body.
    pub fn after(self, frame: &mut &[u8]) -> Result<Self, BadFrame> {
        Ok(match take::<u64>(frame)?.checked_sub(1) {
            None => Self { tick: take(frame)?, ack: take(frame)? },
            Some(ticks) => {
                Self { tick: self.tick.wrapping_add(ticks as Tick), ack: self.ack.wrapping_add(take(frame)?) }
            }
        })
    }
}

/// A snapshot frame around `body`, which is a view's JSON or its diff from `Default`.
pub fn snapshot_frame(encoding: Encoding, at: Position, body: &[u8]) -> Vec<u8> {
    if encoding == Encoding::Binary {
        binary_frame(&(0u8, at.tick, at.ack), body)
    } else {
        json_frame("snapshot", at, "view", body)
    }
}

/// A diff frame around `body`. In binary, its first number is one more than the ticks that have passed.
pub fn diff_frame(encoding: Encoding, from: Position, to: Position, body: &[u8]) -> Vec<u8> {
    if encoding == Encoding::Binary {
        binary_frame(&(u64::from(to.tick.wrapping_sub(from.tick)) + 1, to.ack.wrapping_sub(from.ack)), body)
    } else {
        json_frame("diff", to, "patch", body)
    }
}

fn binary_frame(head: &impl Serialize, body: &[u8]) -> Vec<u8> {
    let mut frame = Vec::with_capacity(body.len() + 8);
    put(head, &mut frame);
    frame.extend_from_slice(body);
    frame
}

fn json_frame(kind: &str, Position { tick, ack }: Position, field: &str, body: &[u8]) -> Vec<u8> {
    let mut frame = Vec::with_capacity(body.len() + 64);
    write!(frame, r#"{{"type":"{kind}","tick":{tick},"ack":{ack},"{field}":"#)
        .expect("a Vec takes every write");
    frame.extend_from_slice(body);
    frame.push(b'}');
    frame
}

/// A snapshot or a diff, as it arrived.
#[derive(Debug, Clone, PartialEq)]
pub enum Update {
    Binary(Vec<u8>),
    Snapshot(protocol::Snapshot),
    Diff(protocol::Diff),
}

impl Update {
    pub fn is_snapshot(&self) -> bool {
        match self {
            Self::Binary(bytes) => bytes.first() == Some(&0),
            Self::Snapshot(_) => true,
            Self::Diff(_) => false,
        }
    }
}

/// A client's copy of its view.
#[derive(Debug, Clone, Default)]
pub struct Mirror<V> {
    view: Option<V>,
    /// Patches apply to the JSON as it was sent, with any fields that `V` does not know.
    json: Value,
    position: Position,
}

impl<V: View> Mirror<V> {
    /// None before the first snapshot, and after a bad frame until the next.
    pub fn view(&self) -> Option<&V> {
        self.view.as_ref()
    }

    /// What the JSON frames so far add up to.
    pub fn json(&self) -> &Value {
        &self.json
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn apply(&mut self, update: &Update) -> Result<&V, BadFrame> {
        let old = self.view.take();
        let base = if update.is_snapshot() { Some(V::default()) } else { old };
        let base = base.ok_or_else(|| BadFrame::because("a diff came before any snapshot"))?;
        let view = match update {
            Update::Binary(bytes) => self.apply_binary(base, bytes)?,
            Update::Snapshot(snapshot) => {
                self.json = snapshot.view.clone();
                self.read_json(snapshot.tick, snapshot.ack)?
            }
            Update::Diff(diff) => {
                let patch = json_patch::Patch::deserialize(&diff.patch).map_err(BadFrame::because)?;
                json_patch::patch(&mut self.json, &patch).map_err(BadFrame::because)?;
                self.read_json(diff.tick, diff.ack)?
            }
        };
        Ok(self.view.insert(view))
    }

    fn read_json(&mut self, tick: Tick, ack: u64) -> Result<V, BadFrame> {
        self.position = Position { tick, ack };
        V::deserialize(&self.json).map_err(BadFrame::because)
    }

    fn apply_binary(&mut self, mut view: V, mut input: &[u8]) -> Result<V, BadFrame> {
        self.position = self.position.after(&mut input)?;
        view.apply_diff(&mut input)?;
        if input.is_empty() { Ok(view) } else { Err(BadFrame::because("bytes are left over")) }
    }
}
