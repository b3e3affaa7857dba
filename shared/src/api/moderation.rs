//! Reports, and what moderators see and do.

use super::{AppPlayer, MatchResult, Player};
use crate::{MatchId, PlayerId};

words! {
    /// How something came to be in the moderators' queue.
    ReportKind {
        /// A player sent it.
        Report = "report",
        /// The server found signs of cheating. The match counts meanwhile.
        Flag = "flag",
        /// The score would enter the top of its board, and is unranked until it is approved.
        Review = "review",
    }
}

words! {
    /// A reason for a flag.
    SignKind {
        /// The puzzle took `value` ms, and under `against` ms it would have been `too_fast`.
        Pace = "pace",
        /// The times between moves differed by only `value` percent. Under `against` percent is flagged.
        Evenness = "evenness",
        /// The score is `value`, and the best of the player's other runs is `against`.
        Leap = "leap",
        /// In a day, `value` rivals gave up before the match was really played. From `against` it is flagged.
        EasyWins = "easy_wins",
    }
}

words! {
    /// What a moderator or the host did.
    ActKind {
        Ban = "ban",
        Unban = "unban",
        /// Let new guests in again from the player's address.
        Unbar = "unbar",
        Rename = "rename",
        LockName = "lock_name",
        UnlockName = "unlock_name",
        ResetPassword = "reset_password",
        Export = "export",
        Delete = "delete",
        Grant = "grant",
        Revoke = "revoke",
        VoidMatch = "void_match",
        ApproveMatch = "approve_match",
        /// Closed a report or a flag, and changed nothing.
        Dismiss = "dismiss",
        AddApp = "add_app",
        ReplaceAppKey = "replace_app_key",
        RevokeAppKey = "revoke_app_key",
        DeleteApp = "delete_app",
        /// Took one of an app's players off one of its boards.
        RemoveRecord = "remove_record",
    }
}

bodies! {
    /// Asks the moderators to look at a match, a player, a player in a match, or a record on an app's board.
    pub struct NewReport {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub match_id: Option<MatchId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub player_id: Option<PlayerId>,
        /// The id of an app's board. Then `player_id` is the app's own, and there is no match.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub board: Option<String>,
        /// 1–500 characters.
        pub reason: String,
    }

    /// A report has reached the queue.
    pub struct Reported {
        pub id: String,
    }

    /// A page of the moderators' queue, newest first.
    pub struct Reports {
        pub reports: Vec<Report>,
        pub total: u64,
        pub next_cursor: Option<String>,
    }

    /// Something that waits for a moderator.
    pub struct Report {
        pub id: String,
        pub kind: ReportKind,
        pub created_at: String,
        /// Whom it is about. A report of a match may leave that open.
        pub player_id: Option<PlayerId>,
        pub player: Option<Player>,
        pub match_id: Option<MatchId>,
        pub result: Option<MatchResult>,
        pub reporter: Option<Player>,
        /// What the reporter wrote. It is empty unless a player sent the report.
        pub reason: String,
        pub signs: Vec<Sign>,
        /// These two are there if it is about a record on an app's board.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub app_player: Option<AppPlayer>,
    }

    /// Something that the server found odd. Its `kind` says what the numbers are.
    pub struct Sign {
        pub kind: SignKind,
        pub value: i64,
        pub against: i64,
    }

    /// The players that a search has found.
    pub struct FoundPlayers {
        pub players: Vec<PlayerStatus>,
    }

    /// A player, with what moderators may know of their account.
    pub struct PlayerStatus {
        pub player: Player,
        pub banned: bool,
        pub deleted: bool,
        pub moderator: bool,
        pub name_locked: bool,
    }

    /// All that a moderator sees of one player, besides their profile and their matches.
    pub struct PlayerFile {
        pub status: PlayerStatus,
        pub created_at: String,
        /// How many players were last seen at the same address, this one included. It is 0 if theirs is not known.
        pub players_at_address: u64,
        /// Until when their address can make no new guests.
        pub barred_until: Option<String>,
        /// Those whom they have met most in rated matches in the last 30 days.
        pub rivals: Vec<Rival>,
    }

    /// How a player has fared against another.
    pub struct Rival {
        pub player: Player,
        pub wins: u64,
        pub losses: u64,
        pub draws: u64,
        /// How many of those matches were given up before they were really played.
        pub unplayed: u64,
        /// The rating points that were won from this rival, less those lost to them.
        pub points: i64,
    }

    /// Asks for an act that needs nothing but its player or match.
    pub struct Grounds {
        /// For the log, in up to 500 characters.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
    }

    /// Asks for a ban.
    pub struct Ban {
        /// For the log, in up to 500 characters.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
        /// Also refuses new guests from the player's address for so many days, from 1 to 30.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub bar_days: Option<u32>,
    }

    /// Gives a player a name, and locks it.
    pub struct Rename {
        pub name: String,
        /// For the log, in up to 500 characters.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
    }

    /// A player's new password. It is shown only this once.
    pub struct NewPassword {
        pub password: String,
    }

    /// A page of the moderators' log, newest first.
    pub struct ActLog {
        pub entries: Vec<Act>,
        pub next_cursor: Option<String>,
    }

    /// One entry of the moderators' log.
    pub struct Act {
        /// It rises by one with each entry.
        pub id: u64,
        pub action: ActKind,
        pub created_at: String,
        /// Null for the host, on the command line.
        pub moderator: Option<Player>,
        pub player: Option<Player>,
        pub match_id: Option<MatchId>,
        pub reason: String,
        /// Of a rename, until the account is deleted.
        pub old_name: Option<String>,
        pub new_name: Option<String>,
        /// Of a ban that barred the address.
        pub bar_days: Option<u32>,
        /// How many ratings a ban or a void has changed.
        pub ratings_changed: u32,
        /// In how many periods a void, an approval or a removal has changed a record.
        pub records_changed: u32,
        /// The app that it concerns, if any.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub app: Option<String>,
        /// Until the app deletes them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub app_player: Option<AppPlayer>,
        /// Of a removal.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<String>,
    }
}
