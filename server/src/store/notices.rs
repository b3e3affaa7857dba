//! What has been committed, in the order of the commits. A notice is written in the transaction that it tells of.

use std::ops::RangeInclusive;

use heroboard_shared::{MatchId, PlayerId, RoomCode};
use serde::{Deserialize, Serialize};

use super::apps::BetteredRecord;
use super::{Db, Result, Store, from_json, locks, rows, to_json};
use crate::wall_clock::{self, UnixMs};

const READ_AT_ONCE: i64 = 256;
const FORGET_AT_ONCE: i64 = 5_000;

/// A stored format: variants may be added, and a node skips those that it does not know. It holds no names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Notice {
    /// A match has its result.
    Result { match_id: MatchId },
    /// A match has bettered its players' best score of all time.
    Record { board: String, match_id: MatchId },
    /// One of an app's players has bettered their record of all time.
    AppRecord(BetteredRecord),
    /// A player was renamed, banned, let back in, signed in or out, or deleted.
    PlayerChanged { player: PlayerId },
    /// A room holds a seat for a player, and waits for their answer.
    Invite { player: PlayerId, code: RoomCode },
    /// They have sat down or declined, or the room has closed.
    InviteEnded { player: PlayerId, code: RoomCode, declined: bool },
}

/// A kind of notice that anybody may hear.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    Results,
    Records,
}

/// Whom a notice is for.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Readership {
    Public(Topic),
    Player(PlayerId),
}

impl Readership {
    pub(crate) fn player(&self) -> Option<&PlayerId> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }
}

impl Notice {
    pub(crate) fn readership(&self) -> Readership {
        match self {
            Self::Result { .. } => Readership::Public(Topic::Results),
            Self::Record { .. } | Self::AppRecord(_) => Readership::Public(Topic::Records),
            Self::PlayerChanged { player }
            | Self::Invite { player, .. }
            | Self::InviteEnded { player, .. } => Readership::Player(player.clone()),
        }
    }
}

/// It has to come last before the commit, since everybody else who publishes waits until then.
pub(super) async fn publish(db: &mut Db, notices: &[Notice]) -> Result<()> {
    if notices.is_empty() {
        return Ok(());
    }
    locks::notices(db).await?;
    let numbered: Vec<_> = (newest(db).await? + 1..).zip(notices).collect();
    rows::insert(db, "notices", &["id", "at", "body"], &numbered, |row, (id, notice)| {
        row.bind(*id).bind(wall_clock::now()).bind(to_json(notice))
    })
    .await
}

async fn newest(db: &mut Db) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT COALESCE(MAX(id), 0) FROM notices").fetch_one(db).await?)
}

impl Store {
    /// Its number. They count from 1, with no gaps.
    pub(crate) async fn newest_notice(&self) -> Result<i64> {
        newest(&mut *self.readers.acquire().await?).await
    }

    /// The numbers after which every notice is still stored, up to the newest.
    pub(crate) async fn kept_notices(&self) -> Result<RangeInclusive<i64>> {
        let sql =
            "SELECT COALESCE((SELECT MIN(id) FROM notices), 1), COALESCE((SELECT MAX(id) FROM notices), 0)";
        let (oldest, newest): (i64, i64) = sqlx::query_as(sql).fetch_one(&self.readers).await?;
        Ok(oldest - 1..=newest)
    }

    /// The next few, with their numbers. One that a later version has written may be None.
    pub(crate) async fn notices_after(&self, id: i64) -> Result<Vec<(i64, Option<Notice>)>> {
        let query = sqlx::query_as("SELECT id, body FROM notices WHERE id > $1 ORDER BY id LIMIT $2");
        let rows: Vec<(i64, String)> = query.bind(id).bind(READ_AT_ONCE).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(id, body)| (id, from_json(body).ok())).collect())
    }

    /// Forgets some of those from before `time`. The newest stays, so that no number is given twice.
    pub(crate) async fn forget_notices(&self, time: UnixMs) -> Result<()> {
        let query = sqlx::query_as(
            "SELECT id, at FROM notices WHERE id < (SELECT MAX(id) FROM notices) ORDER BY id LIMIT 1",
        );
        let oldest: Option<(i64, UnixMs)> = query.fetch_optional(&self.readers).await?;
        if let Some((id, _)) = oldest.filter(|(_, at)| *at < time) {
            let sql = "DELETE FROM notices WHERE id < $1 AND at < $2 AND id < (SELECT MAX(id) FROM notices)";
            sqlx::query(sql).bind(id + FORGET_AT_ONCE).bind(time).execute(&self.writer).await?;
        }
        Ok(())
    }
}
