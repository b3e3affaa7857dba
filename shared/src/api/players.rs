//! Players and their accounts.

use super::{Choice, Podium, RatingChange, Room};
use crate::{MatchId, PlayerId};

words! {
    /// What a player is told of.
    MessageKind {
        /// The score of `match_id` waits for a moderator.
        RecordHeld = "record_held",
        RecordApproved = "record_approved",
        RecordRemoved = "record_removed",
        /// The rated match `match_id` was taken back, and `rating` says what that did.
        MatchVoided = "match_voided",
        /// A rival was banned, and `rating` says what came back.
        PointsReturned = "points_returned",
        /// A moderator has given the player the name `name`.
        NameChanged = "name_changed",
    }
}

bodies! {
    /// Somebody who plays.
    pub struct Player {
        pub id: PlayerId,
        pub name: String,
        /// They have no password.
        pub guest: bool,
        /// They are a program, and rank apart.
        pub bot: bool,
        /// The server made their name up, and they have not changed it.
        #[serde(default)]
        pub generated_name: bool,
    }

    /// Asks for a guest.
    pub struct NewPlayer {
        /// 1–20 characters. Left out, one is made up.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub bot: Option<bool>,
        /// For a private arcade: its key, or the pass from one of its links.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub join_key: Option<String>,
    }

    /// Asks to sign in to an account.
    pub struct Login {
        pub name: String,
        pub password: String,
    }

    /// A code that signs another device in as the caller.
    pub struct Transfer {
        pub code: String,
        /// The page that offers to use it.
        pub url: String,
        pub expires_at: String,
    }

    /// Asks to sign in with the code of a transfer.
    pub struct TransferClaim {
        pub code: String,
    }

    /// A player, and the token that speaks for them.
    pub struct Session {
        pub player: Player,
        pub token: String,
    }

    /// The caller.
    pub struct Me {
        pub player: Player,
        /// The room that they last sat down in, while they still have the seat.
        pub room: Option<Room>,
        /// They may use the routes under `/admin`.
        #[serde(default)]
        pub moderator: bool,
        /// What they have been told and have not yet dismissed, oldest first.
        #[serde(default)]
        pub messages: Vec<Message>,
        /// Rooms that hold a seat for them and wait for their answer, oldest first.
        #[serde(default)]
        pub invites: Vec<Room>,
        /// What they want to be asked to play when a rival comes.
        #[serde(default)]
        pub standby: Option<Choice>,
        /// They and their quick matches are left out of the lobby's lists.
        #[serde(default)]
        pub unlisted: bool,
        /// Only a moderator can keep a seat for them.
        #[serde(default)]
        pub refuses_challenges: bool,
        /// Those who cannot challenge them.
        #[serde(default)]
        pub blocked: Vec<Player>,
    }

    /// Something that has happened to a player's record, rating or name.
    pub struct Message {
        pub id: String,
        pub kind: MessageKind,
        pub created_at: String,
        pub board: Option<String>,
        pub match_id: Option<MatchId>,
        pub rating: Option<RatingChange>,
        pub name: Option<String>,
    }

    /// Changes to the caller. What is left out stays.
    pub struct MeChanges {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// Makes a guest an account, or replaces an account's password.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub password: Option<String>,
        /// Needed to replace a password.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub current_password: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub unlisted: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub refuses_challenges: Option<bool>,
    }

    /// Asks to block a player.
    pub struct NewBlock {
        pub player_id: PlayerId,
    }

    /// A player and their all-time standings.
    pub struct Profile {
        pub player: Player,
        pub bests: Vec<Best>,
        /// The latest first.
        #[serde(default)]
        pub podiums: Vec<Podium>,
    }

    /// How a player's duels have gone.
    pub struct Career {
        /// One for each board on which they have a rating.
        pub ratings: Vec<RatingHistory>,
        /// Their score in the last 200 versus matches, rated or not, with the player who was named as `against`.
        pub against: Option<Score>,
    }

    /// A rating over time.
    pub struct RatingHistory {
        pub board: String,
        /// Oldest first: the rating before the first of up to 200 matches, and after each.
        pub points: Vec<RatingPoint>,
    }

    /// A rating at one time.
    pub struct RatingPoint {
        pub at: String,
        pub rating: i64,
    }

    /// How some matches have ended for one player.
    pub struct Score {
        pub wins: u64,
        pub losses: u64,
        pub draws: u64,
    }

    /// A player's standing on one board.
    pub struct Best {
        pub board: String,
        pub score: i64,
        pub rank: u64,
        pub match_id: MatchId,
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
}
