//! What a client says.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::PROTOCOL;
use crate::api::{Choice, words};
use crate::{Seat, Tick};

/// A message from a client.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// The first message.
    Hello(Hello),
    /// When every seat has said it, the match starts, resumes or is dealt again.
    Ready,
    /// A move, or the keys that are held.
    Input(Input),
    /// Pauses a solo or co-op shooter.
    Pause,
    /// Solo: a new deal at once.
    Restart,
    /// Between matches: another game in the same room.
    Next(Choice),
    /// Between matches: frees the seat of a player who is not connected.
    Kick(Kick),
    /// Gives up the match, and stays.
    Resign,
    /// Gives up the match and the seat.
    Leave,
    /// Asks for a pong.
    Ping(Ping),
    /// Moves through a replay.
    Seek(Seek),
    /// Sets a replay's speed.
    Speed(Speed),
}

words! {
    /// What a connection is there for.
    Role {
        Player = "player",
        Spectator = "spectator",
    }
}

messages_without_default! {
    /// Who is connecting.
    pub struct Hello {
        pub protocol: u32,
        /// A spectator needs none.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub token: Option<String>,
        #[serde(default)]
        pub role: Role,
        /// Internal: the hash of the binary schema that Heroboard's own clients speak.
        #[doc(hidden)]
        #[serde(skip_serializing_if = "Option::is_none")]
        pub schema: Option<String>,
    }
}

impl Default for Hello {
    fn default() -> Self {
        Self { protocol: PROTOCOL, token: None, role: Role::Player, schema: None }
    }
}

messages! {
    /// One input, in the game's own shape.
    pub struct Input {
        /// Rises on each connection.
        pub seq: u64,
        pub input: Value,
        /// Shooters: the tick that it is meant for.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub tick: Option<Tick>,
    }

    /// The seat to free.
    pub struct Kick {
        pub seat: Seat,
    }

    /// A probe of the link and the clock.
    pub struct Ping {
        /// Comes back as it was sent.
        #[serde(default)]
        pub t: Value,
    }

    /// A place in a replay.
    pub struct Seek {
        pub ms: f64,
    }

    /// A replay's speed: 1 is as played, and 0 holds.
    pub struct Speed {
        pub factor: f64,
    }
}
