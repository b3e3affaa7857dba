//! The hero board.

use super::Mode;
use crate::{MatchId, PlayerId};

/// What an app keeps with a record: any JSON object.
pub type Metadata = serde_json::Map<String, serde_json::Value>;

/// A server that does not say has only boards of its own games.
fn is_verified_by_default() -> bool {
    true
}

words! {
    /// Which way a board's scores run, from the top.
    Order {
        Desc = "desc",
        Asc = "asc",
    }
}

words! {
    /// What a score counts.
    Unit {
        Points = "points",
        Ms = "ms",
        Moves = "moves",
        Rating = "rating",
    }
}

bodies! {
    /// The boards that a server keeps.
    pub struct Boards {
        pub boards: Vec<Board>,
    }

    /// The ranking of one game, mode and level.
    pub struct Board {
        /// `game.mode.level`
        pub id: String,
        pub game: String,
        pub mode: Mode,
        pub level: String,
        pub rules_version: u32,
        pub order: Order,
        pub unit: Unit,
        pub periods: Vec<String>,
    }

    /// A page of a board.
    pub struct Records {
        pub board: String,
        pub unit: Unit,
        /// `all`, or the period by name: `2027-01-31`, `2027-W04`, `2027-01`.
        pub period: String,
        /// When the period ends.
        pub resets_at: Option<String>,
        pub total: u64,
        pub next_cursor: Option<String>,
        pub prev_cursor: Option<String>,
        pub records: Vec<Record>,
        /// The server has played these matches itself. It is false for an app's board, whose scores are only reported.
        #[serde(default = "is_verified_by_default")]
        #[cfg_attr(feature = "openapi", schema(required))]
        pub verified: bool,
    }

    /// The data of the event `record`: somebody has bettered their record of all time.
    pub struct RecordEvent {
        pub board: String,
        /// With the rank that it had then.
        pub record: Record,
    }

    /// A player's or a pair's best.
    pub struct Record {
        pub rank: u64,
        pub players: Vec<Holder>,
        pub score: i64,
        pub subscore: i64,
        pub achieved_at: String,
        /// Empty on an app's board.
        pub match_id: MatchId,
        /// What an app has sent with the score.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", schema(value_type = Option<std::collections::HashMap<String, serde_json::Value>>))]
        pub metadata: Option<Metadata>,
        /// The rating is still uncertain. This and the three counts are only on a board of ratings.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub provisional: Option<bool>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub wins: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub losses: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub draws: Option<u64>,
    }

    /// Who holds a record.
    pub struct Holder {
        /// On an app's board, the app's own.
        pub id: PlayerId,
        pub name: String,
    }
}
