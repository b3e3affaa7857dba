//! The server's words and numbers, as players read them.

use heroboard_shared::api::{ErrorCode, Mode, Outcome, Room, Strength, Unit};

use crate::language::tr;
use crate::net::Cause::{Refused, Unreachable};
use crate::net::Failure;
use crate::numbers::{grouped, minutes};
use crate::{games, trf};

pub(crate) fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Solo => tr("Solo", "单人"),
        Mode::Coop => tr("Co-op", "合作"),
        Mode::Versus => tr("Versus", "对战"),
        _ => "?",
    }
}

pub(crate) fn strengths() -> [(Strength, &'static str); 3] {
    [
        (Strength::Easy, tr("Easy bot", "简单电脑")),
        (Strength::Normal, tr("Normal bot", "普通电脑")),
        (Strength::Hard, tr("Hard bot", "困难电脑")),
    ]
}

pub(crate) fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => tr("Won", "胜"),
        Outcome::Lost => tr("Lost", "负"),
        Outcome::Draw => tr("Draw", "平"),
        _ => "",
    }
}

pub(crate) fn period(period: &str) -> &str {
    match period {
        "all" => tr("All time", "总榜"),
        "day" => tr("Day", "日榜"),
        "week" => tr("Week", "周榜"),
        "month" => tr("Month", "月榜"),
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
    if room.custom {
        format!("{} · {}", mode(room.mode), tr("Custom", "自定义"))
    } else {
        variant(&room.game, room.mode, &room.level)
    }
}

/// Such as "Minesweeper · Solo · Expert".
pub(crate) fn room_title(room: &Room) -> String {
    format!("{} · {}", title(&room.game), room_variant(room))
}

pub(crate) fn score(score: i64, unit: Unit) -> String {
    match unit {
        Unit::Ms => seconds(score),
        Unit::Moves if score == 1 => tr("1 move", "1 步").to_owned(),
        Unit::Moves => trf!("{score} moves", "{score} 步"),
        Unit::Rating => score.to_string(),
        _ => grouped(score),
    }
}

/// As a puzzle's stopped clock shows it: `8:55.60`, or under a minute `3.69 s`.
pub(crate) fn seconds(ms: i64) -> String {
    let ms = ms.max(0).unsigned_abs();
    let hundredths = ms % 1000 / 10;
    if ms < 60_000 {
        trf!("{}.{hundredths:02} s", "{}.{hundredths:02} 秒", ms / 1000)
    } else {
        format!("{}.{hundredths:02}", minutes(ms))
    }
}

/// The day of an RFC 3339 time.
pub(crate) fn day(time: &str) -> &str {
    time.split('T').next().unwrap_or_default()
}

/// What happened, and what to do about it. An error that this version has no words for keeps the server's own.
pub(crate) fn trouble(failure: &Failure) -> (&str, &str) {
    match failure.cause {
        Unreachable => (
            tr("Cannot reach the server", "无法连接服务器"),
            tr(
                "Check your connection, and that the server is running.",
                "请检查网络，并确认服务器正在运行。",
            ),
        ),
        _ if failure.means_upgrade() => (
            tr("The server has been upgraded", "服务器已升级"),
            if crate::platform::IS_BROWSER {
                tr(
                    "Reload to get the new version. Your seat and records are kept.",
                    "请重新加载以获取新版本，座位和记录都会保留。",
                )
            } else {
                tr(
                    "This client cannot understand it. Check the address, install the new client, or play in a browser.",
                    "此客户端无法识别它。请检查地址、安装新版客户端，或改用浏览器。",
                )
            },
        ),
        Refused(ErrorCode::Restarting | ErrorCode::Moved) => (
            tr("The server is restarting", "服务器正在重启"),
            tr("Your match is saved, and goes on when it is back.", "对局已保存，服务器恢复后即可继续。"),
        ),
        Refused(ErrorCode::RoomFull) => (
            tr("This room is full", "房间已满"),
            tr("Every seat is taken, but you can watch.", "座位已满，但你可以观战。"),
        ),
        Refused(ErrorCode::RoomNotFound | ErrorCode::RoomClosed) => (
            tr("No such room", "找不到房间"),
            tr(
                "It has closed, or the code is mistyped. Ask for a new invite.",
                "房间已关闭，或房间号有误。请重新获取邀请。",
            ),
        ),
        Refused(ErrorCode::Replaced) => (
            tr("You are playing elsewhere", "你已在别处进入"),
            tr("Your seat went to another window or device of yours.", "你的座位已转到另一个窗口或设备。"),
        ),
        Refused(ErrorCode::NoShow) => (
            tr("The match did not start", "对局未能开始"),
            tr("Not everybody was ready in time. No rating changed.", "有人未能及时准备，积分不受影响。"),
        ),
        Refused(ErrorCode::Banned) => (
            tr("This player is banned", "该玩家已被封禁"),
            tr("Ask the server's host if this is a mistake.", "如有疑问，请联系服务器管理员。"),
        ),
        Refused(ErrorCode::Unauthorized) => (
            tr("You have been logged out", "登录已失效"),
            tr("Sign in again, or play on as a guest.", "请重新登录，或以游客身份继续。"),
        ),
        Refused(ErrorCode::MatchNotFound) => (
            tr("No such replay", "找不到回放"),
            tr("The match is not over yet, or the link is mistyped.", "对局尚未结束，或链接有误。"),
        ),
        Refused(ErrorCode::ReplayExpired) => (
            tr("This replay has expired", "回放已过期"),
            tr("Only replays behind a record are kept for good.", "只有纪录的回放会永久保留。"),
        ),
        Refused(
            ErrorCode::Held | ErrorCode::StorageUnavailable | ErrorCode::Busy | ErrorCode::ServerFull,
        ) => (
            tr("The server is busy", "服务器繁忙"),
            tr("Nothing is lost. Try again in a moment.", "数据不会丢失，请稍后再试。"),
        ),
        Refused(ErrorCode::RateLimited) => {
            (tr("Not so fast", "操作过于频繁"), tr("Wait a moment, and try again.", "请稍后再试。"))
        }
        Refused(ErrorCode::NameTaken) => (
            tr("That name is taken", "这个名字已被使用"),
            tr(
                "Somebody has it, or one that looks just like it. Try another.",
                "已有人使用这个名字，或看起来一样的名字。请换一个。",
            ),
        ),
        Refused(ErrorCode::BadName) => (
            tr("That name cannot be used", "不能使用这个名字"),
            tr(&failure.message, "名字须为 1–20 个可见字符。"),
        ),
        Refused(ErrorCode::BadPassword) => (
            tr("That password cannot be used", "不能使用这个密码"),
            tr(&failure.message, "密码须为 8–256 个字符。"),
        ),
        Refused(ErrorCode::TooManyRooms) => (
            tr("You have too many rooms open", "你开的房间太多了"),
            tr("Finish or leave one of them.", "请先结束或离开其中一间。"),
        ),
        Refused(ErrorCode::LeftQueue) => (
            tr("The search has stopped", "已停止寻找"),
            tr(
                "You started a match or another search, or cancelled this one, in another window.",
                "你已在另一个窗口开始对局、重新匹配或取消了匹配。",
            ),
        ),
        Refused(ErrorCode::BadParams) => {
            (tr("That board cannot be made", "无法生成这个棋盘"), &failure.message)
        }
        Refused(ErrorCode::WrongPassword) => {
            (tr("Wrong name or password", "名字或密码错误"), tr("Try again.", "请重试。"))
        }
        Refused(ErrorCode::NoRecord) => (
            tr("You are not on this board yet", "你还没有上榜"),
            tr("Play a ranked match.", "先完成一局排名赛吧。"),
        ),
        _ => (tr("That did not work", "操作失败"), &failure.message),
    }
}

/// The button that leads on from `unauthorized`, to the screen that offers both.
pub(crate) fn sign_in_again() -> &'static str {
    tr("Sign in or play as a guest", "登录或以游客身份继续")
}

pub(crate) fn search_again() -> &'static str {
    tr("Search again", "重新匹配")
}

/// [`trouble`] on one line.
pub(crate) fn complaint(failure: &Failure) -> String {
    let (what, advice) = trouble(failure);
    trf!("{what}: {advice}", "{what}：{advice}")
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
