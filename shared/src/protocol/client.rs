//! What a client says.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::PROTOCOL;
use crate::api::{Choice, Strength, words};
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
    /// Pauses a solo or co-op shooter, or one that two play at one device.
    Pause,
    /// Solo: a new deal at once.
    Restart,
    /// Between matches: another game in the same room.
    Next(Choice),
    /// Between matches: frees the seat of a player who is not connected. A party's host can remove anybody, at any
    /// time and for good.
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
    /// From a party's host: deals now, to everybody who is connected.
    Start,
    /// From a party's host, between matches: gives free seats to built-in bots.
    AddBots(AddBots),
    /// In a Grid Strike party, from anybody who is not flying: shows another field.
    Follow(Follow),
    /// Shows an emote to the room.
    Emote(Emoting),
}

words! {
    /// One of the few things that a player can say.
    Emote {
        /// Good game.
        Gg = "gg",
        Hi = "hi",
        Nice = "nice",
        Wow = "wow",
        Oops = "oops",
        Thanks = "thanks",
    }
}

impl Emote {
    /// Every emote but [`Unknown`](Self::Unknown).
    pub const ALL: &[Self] = &[Self::Hi, Self::Nice, Self::Wow, Self::Oops, Self::Thanks, Self::Gg];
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

    /// The bots to add.
    pub struct AddBots {
        pub count: u32,
        #[serde(default)]
        pub bot: Strength,
    }

    /// The field to show.
    pub struct Follow {
        /// None leaves the choice to the server.
        pub seat: Option<Seat>,
    }

    /// The emote to show.
    pub struct Emoting {
        pub emote: Emote,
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
