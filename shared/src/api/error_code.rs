//! Every code that a server gives for an HTTP error, a socket's `error` or a `rejected`.

use std::fmt;

/// Declares [`ErrorCode`] from rows of a variant, its word on the wire and its HTTP status.
macro_rules! error_codes {
    ($($(#[$doc:meta])* $variant:ident = $word:literal, $status:literal;)*) => {
        /// Why a server refused something.
        ///
        /// Messages carry the code as a string, since a later server may send one that is not listed here.
        ///
        /// ```
        /// use heroboard_shared::api::ErrorCode;
        ///
        /// assert_eq!(ErrorCode::from_wire("room_full"), ErrorCode::RoomFull);
        /// assert!(ErrorCode::from_wire("restarting").is_transient());
        /// assert_eq!(ErrorCode::from_wire("from_the_future"), ErrorCode::Unknown);
        /// ```
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ErrorCode {
            $($(#[$doc])* $variant,)*
            /// A code that this version does not know.
            Unknown,
        }

        impl ErrorCode {
            /// Every code but [`Unknown`](Self::Unknown).
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Reads the `code` of a message.
            pub fn from_wire(word: &str) -> Self {
                match word {
                    $($word => Self::$variant,)*
                    _ => Self::Unknown,
                }
            }

            /// The code as it is written in JSON.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                    Self::Unknown => "unknown",
                }
            }

            /// The status of an HTTP answer with this code. A code that only sockets carry has the nearest one.
            pub const fn status(self) -> u16 {
                match self {
                    $(Self::$variant => $status,)*
                    Self::Unknown => 400,
                }
            }
        }
    };
}

error_codes! {
    // Over HTTP.
    /// The body is not the JSON that the route takes.
    BadBody = "bad_body", 400;
    /// A query parameter cannot be read, or is out of range.
    BadQuery = "bad_query", 400;
    /// The cursor is not one that this list gave.
    BadCursor = "bad_cursor", 400;
    /// The board has no such period.
    BadPeriod = "bad_period", 400;
    /// The name breaks the rules for names.
    BadName = "bad_name", 400;
    /// The new password is too short or too long.
    BadPassword = "bad_password", 400;
    /// The bot's strength is unknown, or the room has no seat for that many bots.
    BadBot = "bad_bot", 400;
    /// The game cannot make a board from these `params`, or the mode does not allow these `seats`, `play`, `daily` or `one_device`.
    BadParams = "bad_params", 400;
    /// The reason is empty or too long, or the report names nothing that can be reported.
    BadReport = "bad_report", 400;
    /// `players` does not fit the room's seats, or the room cannot be `rated`.
    BadPlayers = "bad_players", 400;
    /// The tournament's length or start is out of range, or it is not of the game that was asked for.
    BadTournament = "bad_tournament", 400;
    /// The match is no solo run that can be raced, or the room is not of its game.
    BadGhost = "bad_ghost", 400;
    /// An app's score has a bad player id, submission id or metadata, or would take a sum past 64 bits.
    BadScore = "bad_score", 400;
    /// There is no such game.
    UnknownGame = "unknown_game", 400;
    /// The game has no such mode.
    UnknownMode = "unknown_mode", 400;
    /// The mode has no such level.
    UnknownLevel = "unknown_level", 400;
    /// The game has no such version of its rules.
    UnknownRulesVersion = "unknown_rules_version", 400;
    /// Quick match was asked for a solo game or a party.
    NotTwoPlayers = "not_two_players", 400;
    /// A WebSocket's route was called without an upgrade.
    NotAWebsocket = "not_a_websocket", 400;
    /// The token is missing, unknown or signed out.
    Unauthorized = "unauthorized", 401;
    /// The name or the password is wrong.
    WrongPassword = "wrong_password", 401;
    /// The host has banned this player.
    Banned = "banned", 403;
    /// A moderator has barred new guests from the caller's address for some days.
    AddressBarred = "address_barred", 403;
    /// The arcade is private, and a new guest needs its key or a pass.
    JoinKeyRequired = "join_key_required", 403;
    /// Only a moderator may do that, or only the host.
    Forbidden = "forbidden", 403;
    /// A moderator has locked this player's name, and they cannot change it.
    NameLocked = "name_locked", 403;
    /// That player takes no challenges, or none from the caller.
    NotAccepting = "not_accepting", 403;
    /// The match is of a daily deal, and may not be watched or raced until its day is over.
    Sealed = "sealed", 403;
    /// There is no such route.
    NotFound = "not_found", 404;
    /// No player has that id.
    PlayerNotFound = "player_not_found", 404;
    /// No open room has that code.
    RoomNotFound = "room_not_found", 404;
    /// No finished match has that id.
    MatchNotFound = "match_not_found", 404;
    /// No board has that id.
    BoardNotFound = "board_not_found", 404;
    /// No app has that name.
    AppNotFound = "app_not_found", 404;
    /// The code for another device is wrong, used up or too old.
    TransferNotFound = "transfer_not_found", 404;
    /// No tournament has that id.
    TournamentNotFound = "tournament_not_found", 404;
    /// No report with that id is waiting.
    ReportNotFound = "report_not_found", 404;
    /// That player has no record on this board.
    NoRecord = "no_record", 404;
    /// The route does not take that method.
    MethodNotAllowed = "method_not_allowed", 405;
    /// The client was silent for too long.
    Timeout = "timeout", 408;
    /// Somebody has that name, or one that looks like it.
    NameTaken = "name_taken", 409;
    /// Another request gave up this place in the queue.
    LeftQueue = "left_queue", 409;
    /// The match or the player is in no state for that act, as when a match has been voided already.
    NotApplicable = "not_applicable", 409;
    /// The app has a board of that name, with another `order` or `keep`.
    BoardConflict = "board_conflict", 409;
    /// The tournament has ended.
    TournamentOver = "tournament_over", 409;
    /// The tournament has all the players that it takes.
    TournamentFull = "tournament_full", 409;
    /// The match's replay is no longer kept.
    ReplayExpired = "replay_expired", 410;
    /// The body is too large.
    BodyTooLarge = "body_too_large", 413;
    /// The player or their address is over a limit.
    RateLimited = "rate_limited", 429;
    /// The player is using all the rooms that they may have.
    TooManyRooms = "too_many_rooms", 429;
    /// The player has made two tournaments that are not over.
    TooManyTournaments = "too_many_tournaments", 429;
    /// The player keeps leaving the matches that were found for them, and has to wait.
    CoolingDown = "cooling_down", 429;
    /// The server failed, and its log says why.
    Internal = "internal", 500;
    /// The server has too much work waiting.
    Busy = "busy", 503;
    /// The server has all the rooms, or shows all the replays, that it can.
    ServerFull = "server_full", 503;
    /// The server is stopping.
    Restarting = "restarting", 503;
    /// The server's database is not answering.
    StorageUnavailable = "storage_unavailable", 503;

    // Only on a WebSocket, which then closes.
    /// The message cannot be read, or has no place here.
    BadMessage = "bad_message", 400;
    /// The server does not speak the `protocol` of the hello.
    UnsupportedProtocol = "unsupported_protocol", 400;
    /// No hello came in time.
    HelloTimeout = "hello_timeout", 408;
    /// The room has no free seat, or no place for another spectator.
    RoomFull = "room_full", 409;
    /// The party's host has removed this player, who cannot come back to it.
    Kicked = "kicked", 403;
    /// The same player has connected elsewhere.
    Replaced = "replaced", 409;
    /// The room was idle, and has closed.
    RoomClosed = "room_closed", 410;
    /// The players of a quick match were not all ready in time.
    NoShow = "no_show", 410;
    /// A player for whom the room held a seat has declined it.
    Declined = "declined", 410;
    /// The challenge was not answered in time, or was taken back.
    ChallengeEnded = "challenge_ended", 410;
    /// The room is on another server.
    Moved = "moved", 503;

    // Only in a rejection, after which play goes on.
    /// It is not an input of this game.
    BadInput = "bad_input", 400;
    /// The input's `seq` did not rise.
    BadSeq = "bad_seq", 400;
    /// The input's `tick` is too far ahead of the server's.
    TooFarAhead = "too_far_ahead", 400;
    /// The replay's speed is out of range.
    BadSpeed = "bad_speed", 400;
    /// The deal is not one of this game and level.
    BadDeal = "bad_deal", 400;
    /// A replay holds an event that cannot happen there.
    BadEvent = "bad_event", 400;
    /// The cell is off the board.
    OffBoard = "off_board", 400;
    /// Only a player in a seat can do that.
    NotSeated = "not_seated", 403;
    /// Only the party's host can do that.
    NotHost = "not_host", 403;
    /// Only a party can do that.
    NotAParty = "not_a_party", 409;
    /// A party cannot start until two who can play are connected.
    TooFewPlayers = "too_few_players", 409;
    /// There is no such emote.
    BadEmote = "bad_emote", 400;
    /// The game has no other fields to follow, or the player is still flying in their own.
    CannotFollow = "cannot_follow", 409;
    /// There is no such seat, or nobody sits in it.
    NoSeat = "no_seat", 404;
    /// Too many inputs are waiting, or the match has had all that it takes.
    TooManyInputs = "too_many_inputs", 409;
    /// No match is being played, or this seat is out of it.
    NotPlaying = "not_playing", 409;
    /// The match is paused.
    Paused = "paused", 409;
    /// That can only be done between matches.
    InMatch = "in_match", 409;
    /// This match cannot be paused.
    CannotPause = "cannot_pause", 409;
    /// This match cannot be restarted.
    CannotRestart = "cannot_restart", 409;
    /// Only a replay can seek or change its speed.
    NotAReplay = "not_a_replay", 409;
    /// Hello has been said.
    AlreadyJoined = "already_joined", 409;
    /// The next game has too few seats for those who are in the room.
    SeatTaken = "seat_taken", 409;
    /// A player who is connected cannot be removed.
    SeatConnected = "seat_connected", 409;
    /// The puzzle's rules do not allow that move.
    IllegalMove = "illegal_move", 409;
    /// The racer is waiting out a penalty.
    Frozen = "frozen", 409;
    /// The marked start cell must be opened first.
    StartFirst = "start_first", 409;
    /// No minefield was found that opens at this cell.
    NoBoard = "no_board", 409;
    /// The server cannot write to its database, and holds play until it can.
    Held = "held", 503;
}

impl ErrorCode {
    /// The status for a caller whose token is good. They get no 401, which would tell them to drop the token.
    pub const fn status_when_signed_in(self) -> u16 {
        match self.status() {
            401 => 403,
            status => status,
        }
    }

    /// The cause lies with the server, its limits or the network, so the same request may work after a wait.
    pub const fn is_transient(self) -> bool {
        matches!(self.status(), 408 | 429 | 500..)
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl From<ErrorCode> for String {
    fn from(code: ErrorCode) -> Self {
        code.as_str().into()
    }
}
