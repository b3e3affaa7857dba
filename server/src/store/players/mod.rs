//! Players and their accounts.

mod looks;
mod pruning;
mod tokens;

use heroboard_engine::Rejected;
use heroboard_shared::api::Player;
use heroboard_shared::{PlayerId, RoomCode, construct};
use sqlx::any::AnyRow;
use sqlx::{Any, Row as _, Transaction};
pub(crate) use tokens::TokenHash;

use super::{Backend, Db, Notice, Result, Store, StoreError, boards, notices, sought, sqlite, tickets};
use crate::names::{self, Name};
use crate::policy::{Bar, Participant, is_built_in_bot};
use crate::{random, wall_clock};

const UNTRANSLATABLE_CHARACTER: &str = "22P05";

/// Selects what [`Account::from_row`] takes. With `*`, a later migration could add no column while this node runs.
macro_rules! account_query {
    ($rest:literal) => {
        concat!(
            "SELECT id, name, generated_name, name_locked, password_hash, bot, banned, deleted, room_code ",
            $rest
        )
    };
}
use account_query;

/// A player, with what only the server knows of them.
#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) player: Player,
    pub(crate) password_hash: Option<String>,
    pub(crate) name_locked: bool,
    pub(crate) banned: bool,
    pub(crate) deleted: bool,
    pub(crate) room: Option<RoomCode>,
}

impl Account {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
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
            room: row.try_get::<Option<String>, _>("room_code")?.and_then(|code| code.parse().ok()),
        })
    }

    pub(crate) fn participant(&self) -> Participant {
        Participant { player: self.player.clone(), bar: self.bar() }
    }

    /// Why they may not play, if they may not.
    pub(crate) fn refusal(&self) -> Option<Rejected> {
        self.bar().map(Bar::refusal)
    }

    fn bar(&self) -> Option<Bar> {
        self.deleted.then_some(Bar::Deleted).or(self.banned.then_some(Bar::Banned))
    }
}

fn or_bad_name(error: sqlx::Error) -> StoreError {
    match error.as_database_error() {
        Some(cause) if cause.is_unique_violation() => StoreError::NameTaken,
        Some(cause) if cause.code().is_some_and(|code| code == UNTRANSLATABLE_CHARACTER) => {
            StoreError::Unstorable
        }
        _ => error.into(),
    }
}

pub(super) async fn account(db: &mut Db, id: &PlayerId) -> Result<Option<Account>> {
    let query = sqlx::query(account_query!("FROM players WHERE id = $1")).bind(sought(id.as_str()));
    Ok(query.try_map(|row| Account::from_row(&row)).fetch_optional(db).await?)
}

/// Commits a change to a player, and tells every server of it. The first release's nodes watch `changed_at` for that.
async fn commit_change(mut db: Transaction<'static, Any>, id: &PlayerId) -> Result<()> {
    let query = sqlx::query("UPDATE players SET changed_at = (SELECT ms FROM clock) WHERE id = $1");
    query.bind(id.as_str()).execute(&mut *db).await?;
    notices::publish(&mut db, &[Notice::PlayerChanged { player: id.clone() }]).await?;
    Ok(db.commit().await?)
}

/// Changes to a player, made together or not at all.
#[derive(Default)]
pub(crate) struct Changes<'a> {
    pub(crate) name: Option<&'a Name>,
    /// The player may not change this name.
    pub(crate) lock_name: bool,
    /// It signs out every token but `keep_token`.
    pub(crate) password_hash: Option<&'a str>,
    pub(crate) keep_token: Option<&'a TokenHash>,
}

impl Store {
    /// A new guest, and their token.
    pub(crate) async fn create_player(
        &self,
        name: &Name,
        generated_name: bool,
        bot: bool,
    ) -> Result<(Player, String)> {
        let id = random::player_id();
        let mut db = self.write().await?;
        sqlx::query(
            "INSERT INTO players (id, name, name_key, generated_name, bot, created_at) VALUES ($1, $2, $3, $4, $5, $6)",
        )
        .bind(id.as_str())
        .bind(name.as_str())
        .bind(names::key(name.as_str()))
        .bind(i64::from(generated_name))
        .bind(i64::from(bot))
        .bind(wall_clock::now())
        .execute(&mut *db)
        .await
        .map_err(or_bad_name)?;
        looks::claim(&mut db, &id, name).await?;
        let token = tokens::add(&mut db, &id).await?;
        db.commit().await?;
        Ok((construct!(Player { id, name: name.as_str().into(), guest: true, bot, generated_name }), token))
    }

    pub(crate) async fn account(&self, id: &PlayerId) -> Result<Option<Account>> {
        account(&mut *self.readers.acquire().await?, id).await
    }

    pub(crate) async fn account_by_name(&self, name: &str) -> Result<Option<Account>> {
        let query =
            sqlx::query(account_query!("FROM players WHERE name_key = $1")).bind(sought(&names::key(name)));
        Ok(query.try_map(|row| Account::from_row(&row)).fetch_optional(&self.readers).await?)
    }

    pub(crate) async fn change_player(&self, id: &PlayerId, changes: Changes<'_>) -> Result<()> {
        let mut db = self.write().await?;
        if let Some(name) = changes.name {
            let before = account(&mut db, id).await?;
            let renamed = sqlx::query(
                "UPDATE players SET name = $2, name_key = $3, generated_name = 0, name_locked = $4
                 WHERE id = $1 AND deleted = 0 AND name_locked <= $4",
            )
            .bind(id.as_str())
            .bind(name.as_str())
            .bind(names::key(name.as_str()))
            .bind(i64::from(changes.lock_name))
            .execute(&mut *db)
            .await
            .map_err(or_bad_name)?;
            if renamed.rows_affected() > 0 && before.is_some_and(|before| before.player.name != name.as_str())
            {
                looks::claim(&mut db, id, name).await?;
            }
        }
        if let Some(hash) = changes.password_hash {
            let query = sqlx::query("UPDATE players SET password_hash = $2 WHERE id = $1 AND deleted = 0");
            query.bind(id.as_str()).bind(hash).execute(&mut *db).await?;
            tokens::remove_others(&mut db, id, changes.keep_token).await?;
        }
        commit_change(db, id).await
    }

    /// A ban hides the player's records, and lifting it brings them back.
    pub(crate) async fn set_banned(&self, id: &PlayerId, banned: bool) -> Result<()> {
        let mut db = self.write().await?;
        let query = sqlx::query("UPDATE players SET banned = $2 WHERE id = $1");
        query.bind(id.as_str()).bind(i64::from(banned)).execute(&mut *db).await?;
        if banned {
            tickets::remove(&mut db, id).await?;
        }
        boards::relist_records_of(&mut db, id).await?;
        commit_change(db, id).await
    }

    /// Removes all but the id, which other players' results still name.
    pub(crate) async fn delete_player(&self, id: &PlayerId) -> Result<()> {
        let mut db = self.write().await?;
        sqlx::query(
            "UPDATE players SET deleted = 1, name = $2, name_key = NULL, password_hash = NULL, room_code = NULL
             WHERE id = $1",
        )
        .bind(id.as_str())
        .bind(names::DELETED)
        .execute(&mut *db)
        .await?;
        for statement in [
            "DELETE FROM tokens WHERE player_id = $1",
            "DELETE FROM name_looks WHERE player_id = $1",
            "DELETE FROM history WHERE player_id = $1",
            "DELETE FROM ratings WHERE player_id = $1",
        ] {
            sqlx::query(statement).bind(id.as_str()).execute(&mut *db).await?;
        }
        tickets::remove(&mut db, id).await?;
        boards::remove_records_of(&mut db, id).await?;
        if matches!(self.backend, Backend::Sqlite { .. }) {
            sqlite::note_deletion(&mut db).await?;
        }
        commit_change(db, id).await
    }
}

/// Notes the room that the player has last sat down in. A node that has lost the room may be out of date, and cannot.
pub(super) async fn note_room(db: &mut Db, id: &PlayerId, code: &RoomCode, node: Option<&str>) -> Result<()> {
    let sql =
        "UPDATE players SET room_code = $2 WHERE id = $1 AND deleted = 0 AND COALESCE(room_code, '') <> $2
               AND EXISTS (SELECT 1 FROM rooms WHERE code = $2 AND COALESCE(node, '') = $3)";
    sqlx::query(sql).bind(id.as_str()).bind(code.as_str()).bind(node.unwrap_or_default()).execute(db).await?;
    Ok(())
}
