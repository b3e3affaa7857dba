//! The server's words and numbers, as players read them.

use heroboard_shared::api::{ErrorCode, Mode, Outcome, RatingChange, Room, Strength, Unit, UnrankedReason};

use crate::games;
use crate::language::tr;
use crate::net::Cause::{Refused, Unreachable};
use crate::net::Failure;
use crate::numbers::{grouped, minutes};

pub(crate) fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Solo => tr!("mode-solo"),
        Mode::Coop => tr!("mode-coop"),
        Mode::Versus => tr!("mode-versus"),
        Mode::Party => tr!("mode-party"),
        _ => "?",
    }
}

pub(crate) fn strengths() -> [(Strength, &'static str); 3] {
    [
        (Strength::Easy, tr!("bot-easy")),
        (Strength::Normal, tr!("bot-normal")),
        (Strength::Hard, tr!("bot-hard")),
    ]
}

pub(crate) fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => tr!("outcome-won"),
        Outcome::Lost => tr!("outcome-lost"),
        Outcome::Draw => tr!("outcome-draw"),
        _ => "",
    }
}

pub(crate) fn period(period: &str) -> &str {
    match period {
        "all" => tr!("period-all"),
        "day" => tr!("period-day"),
        "week" => tr!("period-week"),
        "month" => tr!("period-month"),
        _ => period,
    }
}

/// A player's own record for a period.
pub(crate) fn personal_best(period: &str) -> &str {
    match period {
        "all" => tr!("period-all-best"),
        "day" => tr!("period-day-best"),
        "week" => tr!("period-week-best"),
        "month" => tr!("period-month-best"),
        _ => period,
    }
}

pub(crate) fn title(game: &str) -> &str {
    games::find(game).map_or(game, |game| game.title.get())
}

/// Such as "Solo · Expert". A game with one level does not name it.
pub(crate) fn variant(game: &str, played: Mode, level: &str) -> String {
    match games::find(game) {
        Some(game) if game.levels.len() <= 1 => mode(played).to_owned(),
        Some(game) => format!("{} · {}", mode(played), game.level_name(level)),
        None => format!("{} · {level}", mode(played)),
    }
}

/// The [`variant`] that a room is set to. A custom board has a level too, but only as a formality.
pub(crate) fn room_variant(room: &Room) -> String {
    if room.practice {
        tr!("daily-practice").to_owned()
    } else if room.daily {
        tr!("daily-title").to_owned()
    } else if room.custom {
        format!("{} · {}", mode(room.mode), tr!("setup-custom"))
    } else {
        variant(&room.game, room.mode, &room.level)
    }
}

/// Such as "Minesweeper · Expert". A game with one level does not name it.
pub(crate) fn game_and_level(game: &str, level: &str) -> String {
    match games::find(game).filter(|game| game.levels.len() > 1) {
        Some(game) => format!("{} · {}", game.title.get(), game.level_name(level)),
        None => title(game).to_owned(),
    }
}

/// A length of time, such as `3:07`, "5 h 12 min" or "12 days".
pub(crate) fn span(seconds: u64) -> String {
    match seconds / 3600 {
        0 => minutes(seconds * 1000),
        hours @ ..48 => tr!("number-hours", hours, minutes = seconds / 60 % 60),
        hours => tr!("number-days", days = hours / 24),
    }
}

/// Such as "Minesweeper · Solo · Expert".
pub(crate) fn room_title(room: &Room) -> String {
    format!("{} · {}", title(&room.game), room_variant(room))
}

pub(crate) fn score(score: i64, unit: Unit) -> String {
    match unit {
        // An app may report a time below 0.
        Unit::Ms if score < 0 => format!("-{}", seconds(score.saturating_neg())),
        Unit::Ms => seconds(score),
        Unit::Moves => tr!("number-moves", moves = score),
        Unit::Rating => score.to_string(),
        _ => grouped(score),
    }
}

/// A [`score`] on a board, where a rating may be provisional.
pub(crate) fn standing(value: i64, unit: Unit, provisional: bool) -> String {
    score(value, unit) + if provisional { "?" } else { "" }
}

/// Such as "Rating 1662? (+162)".
pub(crate) fn rating_change(rating: &RatingChange) -> String {
    let change = format!("{:+}", rating.after.saturating_sub(rating.before));
    tr!("result-rating", rating = standing(rating.after, Unit::Rating, rating.provisional), change)
}

/// Such as "#3 of 16".
pub(crate) fn place(place: u32, players: usize) -> String {
    tr!("party-place-of", place, players)
}

pub(crate) fn tally(wins: u64, losses: u64, draws: u64) -> String {
    format!("{wins}–{losses}–{draws}")
}

/// Why a match is on no board, unless that goes without saying.
pub(crate) fn unranked(reason: UnrankedReason) -> Option<&'static str> {
    Some(match reason {
        UnrankedReason::Custom => tr!("result-unranked-custom"),
        UnrankedReason::BotSeat => tr!("result-unranked-bot"),
        UnrankedReason::Friendly => tr!("result-unranked-friendly"),
        UnrankedReason::TooFast => tr!("result-unranked-too-fast"),
        UnrankedReason::PlayerDeleted => tr!("result-unranked-deleted"),
        UnrankedReason::Removed => tr!("result-unranked-removed"),
        UnrankedReason::InReview => tr!("result-unranked-in-review"),
        UnrankedReason::Ghost => tr!("result-unranked-ghost"),
        UnrankedReason::Practice => tr!("result-unranked-practice"),
        _ => return None,
    })
}

/// As a puzzle's stopped clock shows it: `8:55.60`, or under a minute `3.69 s`.
pub(crate) fn seconds(ms: i64) -> String {
    let ms = ms.max(0).unsigned_abs();
    let hundredths = format!("{:02}", ms % 1000 / 10);
    if ms < 60_000 {
        tr!("number-seconds", seconds = ms / 1000, hundredths)
    } else {
        tr!("number-minutes", minutes = minutes(ms), hundredths)
    }
}

/// The day of an RFC 3339 time.
pub(crate) fn day(time: &str) -> &str {
    time.split('T').next().unwrap_or_default()
}

/// An RFC 3339 time in UTC, to the minute.
pub(crate) fn moment(time: &str) -> String {
    tr!("number-moment", day = day(time), clock = time.get(11..16).unwrap_or_default())
}

/// What happened, and what to do about it. An error that this version has no words for keeps the server's own.
pub(crate) fn trouble(failure: &Failure) -> (&str, &str) {
    // The server's message is the more exact, but only English can use it.
    let or_servers = |advice: &'static str| if advice.is_empty() { &*failure.message } else { advice };
    match failure.cause {
        Unreachable => (tr!("error-unreachable"), tr!("error-unreachable-advice")),
        _ if failure.means_upgrade() => (
            tr!("error-upgraded"),
            if crate::platform::IS_BROWSER {
                tr!("error-upgraded-advice-browser")
            } else {
                tr!("error-upgraded-advice-desktop")
            },
        ),
        Refused(ErrorCode::Restarting | ErrorCode::Moved) => {
            (tr!("error-restarting"), tr!("error-restarting-advice"))
        }
        Refused(ErrorCode::RoomFull) => (tr!("error-room-full"), tr!("error-room-full-advice")),
        Refused(ErrorCode::RoomNotFound | ErrorCode::RoomClosed) => {
            (tr!("error-no-room"), tr!("error-no-room-advice"))
        }
        Refused(ErrorCode::Kicked) => (tr!("error-kicked"), tr!("error-kicked-advice")),
        Refused(ErrorCode::NotHost) => (tr!("error-not-host"), tr!("error-not-host-advice")),
        Refused(ErrorCode::NotAParty) => (tr!("error-not-a-party"), tr!("error-not-a-party-advice")),
        Refused(ErrorCode::TooFewPlayers) => (tr!("error-too-few"), tr!("error-too-few-advice")),
        Refused(ErrorCode::BadBot) => (tr!("error-bad-bot"), tr!("error-bad-bot-advice")),
        Refused(ErrorCode::BadEmote) => (tr!("error-bad-emote"), tr!("error-bad-emote-advice")),
        Refused(ErrorCode::CannotFollow) => (tr!("error-cannot-follow"), tr!("error-cannot-follow-advice")),
        Refused(ErrorCode::Replaced) => (tr!("error-replaced"), tr!("error-replaced-advice")),
        Refused(ErrorCode::NoShow) => (tr!("error-no-show"), tr!("error-no-show-advice")),
        Refused(ErrorCode::Declined) => (tr!("error-declined"), tr!("error-declined-advice")),
        Refused(ErrorCode::ChallengeEnded) => {
            (tr!("error-challenge-ended"), tr!("error-challenge-ended-advice"))
        }
        Refused(ErrorCode::NotAccepting) => (tr!("error-not-accepting"), tr!("error-not-accepting-advice")),
        Refused(ErrorCode::TournamentOver) => (tr!("tournament-over"), ""),
        Refused(ErrorCode::TournamentFull) => {
            (tr!("error-tournament-full"), tr!("error-tournament-full-advice"))
        }
        Refused(ErrorCode::TooManyTournaments) => {
            (tr!("error-too-many-tournaments"), tr!("error-too-many-tournaments-advice"))
        }
        Refused(ErrorCode::Banned) => (tr!("error-banned"), tr!("error-banned-advice")),
        Refused(ErrorCode::Unauthorized) => (tr!("error-logged-out"), tr!("error-logged-out-advice")),
        Refused(ErrorCode::MatchNotFound) if failure.is_unfinished => {
            (tr!("error-unfinished"), tr!("error-unfinished-advice"))
        }
        Refused(ErrorCode::MatchNotFound) => (tr!("error-no-match"), tr!("list-no-such-page-advice")),
        Refused(ErrorCode::Sealed) => (tr!("error-sealed"), tr!("error-sealed-advice")),
        Refused(ErrorCode::BadGhost) => (tr!("error-no-ghost"), tr!("error-no-ghost-advice")),
        Refused(ErrorCode::ReplayExpired) => {
            (tr!("error-replay-expired"), tr!("error-replay-expired-advice"))
        }
        Refused(
            ErrorCode::Held | ErrorCode::StorageUnavailable | ErrorCode::Busy | ErrorCode::ServerFull,
        ) => (tr!("error-busy"), tr!("error-busy-advice")),
        Refused(ErrorCode::RateLimited) => (tr!("error-rate-limited"), tr!("error-rate-limited-advice")),
        Refused(ErrorCode::NameTaken) => (tr!("error-name-taken"), tr!("error-name-taken-advice")),
        Refused(ErrorCode::BadName) => (tr!("error-bad-name"), or_servers(tr!("error-bad-name-advice"))),
        Refused(ErrorCode::BadPassword) => {
            (tr!("error-bad-password"), or_servers(tr!("error-bad-password-advice")))
        }
        Refused(ErrorCode::TooManyRooms) => (tr!("error-too-many-rooms"), tr!("error-too-many-rooms-advice")),
        Refused(ErrorCode::LeftQueue) => (tr!("error-left-queue"), tr!("error-left-queue-advice")),
        Refused(ErrorCode::BadParams) => (tr!("error-bad-board"), &failure.message),
        Refused(ErrorCode::WrongPassword) => {
            (tr!("error-wrong-password"), tr!("error-wrong-password-advice"))
        }
        Refused(ErrorCode::TransferNotFound) => (tr!("error-no-transfer"), tr!("error-no-transfer-advice")),
        Refused(ErrorCode::NoRecord) => (tr!("error-no-record"), tr!("error-no-record-advice")),
        Refused(ErrorCode::PlayerNotFound) => (tr!("list-no-such-player"), tr!("list-no-such-player-advice")),
        Refused(ErrorCode::NameLocked) => (tr!("error-name-locked"), tr!("error-name-locked-advice")),
        Refused(ErrorCode::AddressBarred) => (tr!("error-barred"), tr!("error-barred-advice")),
        Refused(ErrorCode::CoolingDown) => (tr!("error-cooling-down"), tr!("error-cooling-down-advice")),
        Refused(ErrorCode::BadReport) => {
            (tr!("error-bad-report"), or_servers(tr!("error-bad-report-advice")))
        }
        Refused(ErrorCode::Forbidden) => (tr!("error-forbidden"), or_servers(tr!("error-forbidden-advice"))),
        Refused(ErrorCode::ReportNotFound) => (tr!("error-no-report"), tr!("error-no-report-advice")),
        Refused(ErrorCode::NotApplicable) => {
            (tr!("error-not-applicable"), or_servers(tr!("error-not-applicable-advice")))
        }
        _ => (tr!("error-other"), &failure.message),
    }
}

/// The button that leads on from `unauthorized`, to the screen that offers both.
pub(crate) fn sign_in_again() -> &'static str {
    tr!("error-logged-out-button")
}

pub(crate) fn search_again() -> &'static str {
    tr!("error-left-queue-button")
}

/// [`trouble`] on one line.
pub(crate) fn complaint(failure: &Failure) -> String {
    let (what, advice) = trouble(failure);
    tr!("error-on-one-line", what, advice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_read_in_their_unit() {
        assert_eq!(score(1_002_300, Unit::Points), "1,002,300");
        assert_eq!(score(-1_050, Unit::Points), "-1,050");
        assert_eq!([3_697, 60_007, 535_601].map(|ms| score(ms, Unit::Ms)), ["3.69 s", "1:00.00", "8:55.60"]);
        assert_eq!([score(1, Unit::Moves), score(7, Unit::Moves)], ["1 move", "7 moves"]);
        assert_eq!(minutes(187_900), "3:07");
    }
}
