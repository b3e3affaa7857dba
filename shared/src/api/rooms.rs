//! Games, and the rooms in which they are played.

use super::Player;
use crate::{MatchId, PlayerId, RoomCode, Seat, TournamentId};

words! {
    /// Who plays with whom.
    Mode {
        Solo = "solo",
        Coop = "coop",
        Versus = "versus",
        /// Up to 32 players, each for themselves.
        Party = "party",
    }
}

impl Mode {
    /// The seats play against each other.
    #[doc(hidden)]
    pub fn has_rivals(self) -> bool {
        matches!(self, Self::Versus | Self::Party)
    }
}

words! {
    /// How well a built-in bot plays.
    Strength {
        Normal = "normal",
        Easy = "easy",
        Hard = "hard",
    }
}

words! {
    /// What a room is doing.
    Phase {
        Waiting = "waiting",
        Countdown = "countdown",
        Playing = "playing",
        Paused = "paused",
        Finished = "finished",
    }
}

bodies! {
    /// The games that a server has.
    pub struct Games {
        pub games: Vec<GameInfo>,
    }

    /// A game.
    pub struct GameInfo {
        pub id: String,
        pub title: String,
        pub modes: Vec<ModeInfo>,
    }

    /// One way to play a game.
    pub struct ModeInfo {
        pub id: Mode,
        /// The most who can play.
        pub seats: u8,
        /// The default comes first.
        pub levels: Vec<String>,
    }

    /// What to play.
    pub struct Choice {
        pub game: String,
        pub mode: Mode,
        /// Left out, the mode's default.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub level: Option<String>,
    }

    /// Asks for a place in the queue.
    pub struct NewTicket {
        pub game: String,
        pub mode: Mode,
        /// Left out, the mode's default, or the tournament's level.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub level: Option<String>,
        /// Joins this tournament, and waits for the next rival in it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub tournament: Option<TournamentId>,
    }

    /// Asks for a room.
    pub struct NewRoom {
        pub game: String,
        pub mode: Mode,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub level: Option<String>,
        /// A custom board, which is not ranked.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
        pub params: Option<serde_json::Value>,
        /// Fills the other seat. In a party, it is the strength of the `bots`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub bot: Option<Strength>,
        /// Lists the room for anyone to join or watch.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub public: Option<bool>,
        /// How many may play in a party, from 2 to 32. Left out, 32.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seats: Option<u32>,
        /// How many of a party's seats go to built-in bots.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub bots: Option<u32>,
        /// With `false`, a party's creator takes no seat, and hosts it as a spectator.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub play: Option<bool>,
        /// Spectators of a race see the boards.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub show_boards: Option<bool>,
        /// The seats are theirs, in this order. The caller must be one of them, or a moderator.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub players: Option<Vec<PlayerId>>,
        /// Every match in the room is rated. It needs `players` and `versus`, and two people or two bots.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub rated: Option<bool>,
        /// Plays the game's daily deal. The mode is `solo`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub daily: Option<bool>,
        /// Plays the level and the deal of this finished solo match again. The mode is `solo`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ghost: Option<MatchId>,
        /// Both players of a shooter sit at one device, each with a token and a socket of their own.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub one_device: Option<bool>,
    }

    /// A place where matches are played, one after another.
    pub struct Room {
        pub code: RoomCode,
        pub game: String,
        pub mode: Mode,
        pub level: String,
        /// Its boards are made from `params`.
        #[serde(default)]
        pub custom: bool,
        pub phase: Phase,
        pub seats: Vec<SeatInfo>,
        pub spectators: u32,
        /// The match that is under way, or has just finished.
        pub match_id: Option<MatchId>,
        pub invite_url: String,
        pub ws_url: String,
        pub rules_version: u32,
        pub public: bool,
        /// The queue made this room, and its first match is still to be finished.
        pub from_queue: bool,
        /// How long until the phase ends by itself: a countdown, a pause that has a limit, or the wait for a found
        /// match or for the answer to a challenge.
        pub phase_ends_in_ms: Option<u32>,
        /// Who asked for the pause.
        pub paused_by: Option<Seat>,
        /// The server cannot write to its database, and holds play until it can.
        pub held: bool,
        /// Spectators of a race see the boards, so no match here is rated.
        #[serde(default)]
        pub show_boards: bool,
        /// Present while the mode is `party`, except in a replay.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub party: Option<Party>,
        /// Its seats are kept for certain players.
        #[serde(default)]
        pub reserved: bool,
        /// The match that is under way, or else the next, is rated.
        #[serde(default)]
        pub rated: bool,
        /// Present until its match is over, if that is part of a tournament.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub tournament: Option<TournamentId>,
        /// It plays the daily deal.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub daily: bool,
        /// The match that is under way, or has just finished, is a later try at a daily puzzle.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub practice: bool,
        /// The match whose deal is played here, and whose ghost is raced.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub ghost: Option<MatchId>,
        /// Its players sit at one device, so they may pause a versus match too, and for as long as they like.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub one_device: bool,
    }

    /// Who runs a party, and how its evening stands.
    pub struct Party {
        /// May start, change the game, add bots and remove players. None while nobody is connected who could.
        pub host: Option<Player>,
        /// The most points first. Built-in bots have no row.
        pub table: Vec<TableRow>,
    }

    /// One player's evening in a party.
    pub struct TableRow {
        pub player: Player,
        /// One for each match, and one more for each rival who was placed behind them in it.
        pub points: u32,
        pub played: u32,
        pub wins: u32,
    }

    /// A seat, and who is in it.
    pub struct SeatInfo {
        pub player: Option<Player>,
        pub connected: bool,
        pub ready: bool,
        /// How long a player who dropped out of a match has left to return.
        pub forfeits_in_ms: Option<u32>,
        /// Its player has given up, left or forfeited the match that is under way.
        #[serde(default)]
        pub retired: bool,
        /// Its player was not dealt into the party's match that is under way or has just finished. They watch, and
        /// play the next.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub sitting_out: bool,
        /// Its player has been invited, and has not answered.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub invited: bool,
    }

    /// A page of public rooms.
    pub struct Rooms {
        pub rooms: Vec<Room>,
        pub next_cursor: Option<String>,
    }

    /// Quick match has found nobody yet. Ask again to keep the place.
    pub struct StillQueued {
        pub waited_ms: u64,
    }
}
