//! Looking players up.

use std::collections::{BTreeMap, BTreeSet};

use heroboard_engine::Rejected;
use heroboard_shared::api::{Player, PlayerStatus};
use heroboard_shared::{PlayerId, RoomCode, construct};
use sqlx::Row as _;
use sqlx::any::AnyRow;

use crate::names;
use crate::policy::{Bar, Participant, is_built_in_bot};
use crate::store::{Db, Result, Store, rows, sought};

const MOST_FOUND: i64 = 20;

/// Selects what [`Account::from_row`] takes. With `*`, a later migration could add no column while this node runs.
macro_rules! account_query {
    ($rest:literal) => {
        concat!(
            "SELECT id, name, generated_name, name_locked, password_hash, bot, banned, deleted, room_code,
               (SELECT COUNT(*) FROM moderators WHERE moderators.player_id = players.id) AS moderator ",
            $rest
        )
    };
}
pub(in crate::store) use account_query;

/// A player, with what only the server knows of them.
#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) player: Player,
    pub(crate) password_hash: Option<String>,
    pub(crate) name_locked: bool,
    pub(crate) banned: bool,
    pub(crate) deleted: bool,
    pub(crate) moderator: bool,
    pub(crate) room: Option<RoomCode>,
}

impl Account {
    pub(in crate::store) fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let flag = |column| row.try_get::<i64, _>(column).map(|flag| flag != 0);
        let id = PlayerId::from(row.try_get::<String, _>("id")?);
        let password_hash: Option<String> = row.try_get("password_hash")?;
        Ok(Self {
            player: construct!(Player {
                guest: password_hash.is_none() && !is_built_in_bot(&id),
                id,
                name: row.try_get("name")?,
                bot: flag("bot")?,
                generated_name: flag("generated_name")?,
            }),
            password_hash,
            name_locked: flag("name_locked")?,
            banned: flag("banned")?,
            deleted: flag("deleted")?,
            moderator: flag("moderator")?,
            room: row.try_get::<Option<String>, _>("room_code")?.and_then(|code| code.parse().ok()),
        })
    }

    pub(crate) fn participant(&self) -> Participant {
        Participant { player: self.player.clone(), bar: self.bar() }
    }

    pub(crate) fn status(&self) -> PlayerStatus {
        let Self { banned, deleted, moderator, name_locked, .. } = *self;
        construct!(PlayerStatus { player: self.player.clone(), banned, deleted, moderator, name_locked })
    }

    /// Why they may not play, if they may not.
    pub(crate) fn refusal(&self) -> Option<Rejected> {
        self.bar().map(Bar::refusal)
    }

    fn bar(&self) -> Option<Bar> {
        self.deleted.then_some(Bar::Deleted).or(self.banned.then_some(Bar::Banned))
    }
}

pub(in crate::store) async fn account(db: &mut Db, id: &PlayerId) -> Result<Option<Account>> {
    let query = sqlx::query(account_query!("FROM players WHERE id = $1")).bind(sought(id.as_str()));
    Ok(query.try_map(|row| Account::from_row(&row)).fetch_optional(db).await?)
}

pub(in crate::store) async fn participants(
    db: &mut Db,
    ids: BTreeSet<PlayerId>,
) -> Result<BTreeMap<PlayerId, Participant>> {
    let (sql, ids) = (account_query!("FROM given CROSS JOIN players WHERE id = sought"), Vec::from_iter(ids));
    let rows = rows::over(db, &["sought"], sql, &ids, |row, id| row.bind(id.as_str())).await?;
    rows.iter()
        .map(|row| Ok(Account::from_row(row).map(|it| (it.player.id.clone(), it.participant()))?))
        .collect()
}

/// With today's name. A guest who has been forgotten is shown as deleted.
pub(in crate::store) async fn shown(db: &mut Db, id: Option<String>) -> Result<Option<Player>> {
    let Some(id) = id.map(PlayerId::from) else { return Ok(None) };
    let player = account(db, &id).await?.map(|account| account.player);
    Ok(Some(player.unwrap_or_else(|| construct!(Player { id, name: names::DELETED.into(), .. }))))
}

impl Store {
    pub(crate) async fn account(&self, id: &PlayerId) -> Result<Option<Account>> {
        account(&mut *self.readers.acquire().await?, id).await
    }

    pub(crate) async fn account_by_name(&self, name: &str) -> Result<Option<Account>> {
        let query =
            sqlx::query(account_query!("FROM players WHERE name_key = $1")).bind(sought(&names::key(name)));
        Ok(query.try_map(|row| Account::from_row(&row)).fetch_optional(&self.readers).await?)
    }

    /// By an id or a part of a name, the closest match first.
    pub(crate) async fn search_players(&self, text: &str) -> Result<Vec<Account>> {
        let sql = account_query!(
            "FROM players WHERE (id = $1 OR replace(name_key, $2, '') <> name_key) AND id NOT LIKE 'bot-%'
             ORDER BY length(name_key), name_key LIMIT $3"
        );
        let query = sqlx::query(sql).bind(sought(text.trim())).bind(names::key(text)).bind(MOST_FOUND);
        Ok(query.try_map(|row| Account::from_row(&row)).fetch_all(&self.readers).await?)
    }
}
