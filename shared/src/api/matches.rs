//! Finished matches: their results and replays.

use std::collections::BTreeMap;

use serde_json::{Number, Value};

use super::{GhostRace, Mode, Player};
use crate::{MatchId, Seat, TournamentId};

words! {
    /// Why a match ended.
    Reason {
        Completed = "completed",
        Resigned = "resigned",
        Abandoned = "abandoned",
        TimeLimit = "time_limit",
        Aborted = "aborted",
    }
}

words! {
    /// How a match ended for one seat.
    Outcome {
        /// A solo or co-op shooter run, which has no winner.
        Ended = "ended",
        Won = "won",
        Lost = "lost",
        Draw = "draw",
    }
}

words! {
    /// Why a match is on no board.
    UnrankedReason {
        Custom = "custom",
        BotSeat = "bot_seat",
        Friendly = "friendly",
        NotWon = "not_won",
        TooFast = "too_fast",
        Aborted = "aborted",
        /// The account of a player in the run is gone.
        PlayerDeleted = "player_deleted",
        /// A moderator took it off, or has banned a player in it.
        Removed = "removed",
        /// The deal was that of an earlier match, and so may have been known.
        Ghost = "ghost",
        /// The score waits for a moderator.
        InReview = "in_review",
        /// The player had seen this daily puzzle in another try.
        Practice = "practice",
    }
}

words! {
    /// Why a match raised a rating by less than it might have. Neither applies up to 1,700.
    GainLimit {
        /// The rival has not really played five rated matches yet.
        NewRival = "new_rival",
        /// The player has had three wins' worth from this rival within a day.
        SameRival = "same_rival",
    }
}

words! {
    /// Something other than an input that changed a match.
    Event {
        Resign = "resign",
        Forfeit = "forfeit",
        /// A pause or a lost connection let go of the seat's keys.
        Release = "release",
        TimeLimit = "time_limit",
        Abort = "abort",
        /// The last person in play gave up, so a party ended as it stood and did not wait for its bots.
        Finish = "finish",
    }
}

bodies! {
    /// How a match ended.
    pub struct MatchResult {
        pub match_id: MatchId,
        pub game: String,
        pub mode: Mode,
        pub level: String,
        pub reason: Reason,
        pub duration_ms: u64,
        pub ranked: bool,
        pub unranked_reason: Option<UnrankedReason>,
        pub seats: Vec<SeatResult>,
        #[serde(default)]
        pub finished_at: String,
        /// Present if it was played in a tournament.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub tournament: Option<TournamentId>,
        /// Present if it was played on a daily deal: the date on which it was dealt.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub daily: Option<String>,
        /// Present if it was played against a ghost.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub ghost: Option<GhostRace>,
    }

    /// One seat's part of a result.
    pub struct SeatResult {
        #[serde(default)]
        pub seat: Seat,
        /// From 1, and equal if tied. It is 0 in a replay file of the first release.
        #[serde(default)]
        pub place: u32,
        pub player: Player,
        pub outcome: Outcome,
        /// In co-op, the team's.
        pub score: i64,
        /// Breaks ties between scores; lower is better.
        #[serde(default)]
        pub subscore: i64,
        #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, f64>))]
        pub stats: BTreeMap<String, Number>,
        /// Where the player stood on each board just after the match.
        pub records: Vec<Standing>,
        /// Present after a rated match.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rating: Option<RatingChange>,
        /// What the match gave them in its tournament. Present if it counted there.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub points: Option<u32>,
    }

    /// A place on a board.
    pub struct Standing {
        pub board: String,
        /// `all`, `day`, `week` or `month`.
        pub period: String,
        pub rank: u64,
        /// This match is the player's best in that period, or took their rating to a new high. A run with no points
        /// never is.
        pub personal_best: bool,
    }

    /// What a rated match did to a player's rating.
    pub struct RatingChange {
        pub before: i64,
        pub after: i64,
        /// The rating is still uncertain.
        #[serde(default)]
        pub provisional: bool,
        /// Present if the gain was held down.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub limit: Option<GainLimit>,
    }

    /// A page of results, newest first.
    pub struct Matches {
        pub matches: Vec<MatchResult>,
        pub next_cursor: Option<String>,
    }

    /// All that it takes to play a match again.
    pub struct Replay {
        pub format: u32,
        pub game: String,
        pub mode: Mode,
        pub level: String,
        pub rules_version: u32,
        #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
        pub params: Option<Value>,
        /// 64 hexadecimal digits.
        pub seed: String,
        pub deal: Value,
        pub players: Vec<Player>,
        pub inputs: Vec<LogEntry>,
        pub result: MatchResult,
    }

    /// A line of the input log. It has an `input` or an `event`.
    pub struct LogEntry {
        /// The tick on which it took effect, or milliseconds in a puzzle.
        pub at: u32,
        /// 0 for an event that concerns the whole match.
        pub seat: Seat,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub input: Option<Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub event: Option<Event>,
    }
}
