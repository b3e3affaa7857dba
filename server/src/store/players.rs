//! Players, their passwords and their tokens.

use heroboard_engine::Rejected;
use heroboard_shared::api::{Player, Strength};
use heroboard_shared::{PlayerId, RoomCode, build};
use sha2::{Digest as _, Sha256};
use sqlx::Row as _;
use sqlx::any::AnyRow;

use super::{Db, Result, Store, StoreError, boards, sought, tickets};
use crate::names::{self, Name};
use crate::random;
use crate::wall_clock::{self, UnixMs};

/// Signing in on one more device signs the oldest out.
const MAX_TOKENS: i64 = 20;
const DELETED_NAME: &str = "(deleted)";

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
    fn from_row(row: AnyRow) -> sqlx::Result<Self> {
        let flag = |column| row.try_get::<i64, _>(column).map(|flag| flag != 0);
        let id = PlayerId::from(row.try_get::<String, _>("id")?);
        let password_hash: Option<String> = row.try_get("password_hash")?;
        Ok(Self {
            player: build!(Player {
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

    /// Why they may not play, if they may not.
    pub(crate) fn refusal(&self) -> Option<Rejected> {
        if self.deleted {
            return Some(Rejected::new("unauthorized", "this account has been deleted"));
        }
        self.banned.then(|| Rejected::new("banned", "the host has banned this player"))
    }
}

/// One of the three players that the first migration makes.
pub(crate) fn built_in_bot(strength: Strength) -> Player {
    build!(Player { id: format!("bot-{strength}").into(), name: format!("{strength:?} Bot"), bot: true })
}

pub(crate) fn is_built_in_bot(id: &PlayerId) -> bool {
    id.as_str().starts_with("bot-")
}

fn token_hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}

fn or_name_taken(error: sqlx::Error) -> StoreError {
    let is_clash = error.as_database_error().is_some_and(|error| error.is_unique_violation());
    if is_clash { StoreError::NameTaken } else { error.into() }
}

pub(super) async fn account(db: &mut Db, id: &PlayerId) -> Result<Option<Account>> {
    let query = sqlx::query("SELECT * FROM players WHERE id = $1").bind(sought(id.as_str()));
    Ok(query.try_map(Account::from_row).fetch_optional(db).await?)
}

async fn add_token(db: &mut Db, id: &PlayerId) -> Result<String> {
    let token = random::token();
    sqlx::query("INSERT INTO tokens (hash, player_id, created_at) VALUES ($1, $2, $3)")
        .bind(token_hash(&token))
        .bind(id.as_str())
        .bind(wall_clock::now())
        .execute(db)
        .await?;
    Ok(token)
}

/// Tells every server, through [`Store::changed_accounts`].
async fn mark_changed(db: &mut Db, id: &PlayerId) -> Result<()> {
    let query = sqlx::query("UPDATE players SET changed_at = (SELECT ms FROM clock) WHERE id = $1");
    query.bind(id.as_str()).execute(db).await?;
    Ok(())
}

/// Changes to a player, made together or not at all.
#[derive(Default)]
pub(crate) struct Changes<'a> {
    pub(crate) name: Option<&'a Name>,
    /// The player may not change this name.
    pub(crate) lock_name: bool,
    /// It signs out every token but `keep_token`.
    pub(crate) password_hash: Option<&'a str>,
    pub(crate) keep_token: &'a str,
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
        .map_err(or_name_taken)?;
        let token = add_token(&mut db, &id).await?;
        db.commit().await?;
        Ok((build!(Player { id, name: name.as_str().into(), guest: true, bot, generated_name }), token))
    }

    pub(crate) async fn account(&self, id: &PlayerId) -> Result<Option<Account>> {
        account(&mut *self.readers.acquire().await?, id).await
    }

    pub(crate) async fn account_by_name(&self, name: &str) -> Result<Option<Account>> {
        let query = sqlx::query("SELECT * FROM players WHERE name_key = $1").bind(sought(&names::key(name)));
        Ok(query.try_map(Account::from_row).fetch_optional(&self.readers).await?)
    }

    pub(crate) async fn account_by_token(&self, token: &str) -> Result<Option<Account>> {
        let query =
            sqlx::query("SELECT players.* FROM tokens JOIN players ON id = player_id WHERE hash = $1");
        Ok(query.bind(token_hash(token)).try_map(Account::from_row).fetch_optional(&self.readers).await?)
    }

    /// Those who were renamed, banned or deleted at `since` or later, by the database's clock.
    pub(crate) async fn changed_accounts(&self, since: UnixMs) -> Result<Vec<Account>> {
        let query = sqlx::query("SELECT * FROM players WHERE changed_at >= $1").bind(since);
        Ok(query.try_map(Account::from_row).fetch_all(&self.readers).await?)
    }

    pub(crate) async fn sign_in(&self, id: &PlayerId) -> Result<String> {
        let mut db = self.write().await?;
        sqlx::query(
            "DELETE FROM tokens WHERE player_id = $1 AND hash NOT IN
             (SELECT hash FROM tokens WHERE player_id = $1 ORDER BY created_at DESC LIMIT $2)",
        )
        .bind(id.as_str())
        .bind(MAX_TOKENS - 1)
        .execute(&mut *db)
        .await?;
        let token = add_token(&mut db, id).await?;
        db.commit().await?;
        Ok(token)
    }

    pub(crate) async fn sign_out(&self, token: &str) -> Result<()> {
        sqlx::query("DELETE FROM tokens WHERE hash = $1")
            .bind(token_hash(token))
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    pub(crate) async fn change_player(&self, id: &PlayerId, changes: Changes<'_>) -> Result<()> {
        let mut db = self.write().await?;
        if let Some(name) = changes.name {
            sqlx::query(
                "UPDATE players SET name = $2, name_key = $3, generated_name = 0, name_locked = $4
                 WHERE id = $1 AND deleted = 0 AND name_locked <= $4",
            )
            .bind(id.as_str())
            .bind(name.as_str())
            .bind(names::key(name.as_str()))
            .bind(i64::from(changes.lock_name))
            .execute(&mut *db)
            .await
            .map_err(or_name_taken)?;
        }
        if let Some(hash) = changes.password_hash {
            let query = sqlx::query("UPDATE players SET password_hash = $2 WHERE id = $1 AND deleted = 0");
            query.bind(id.as_str()).bind(hash).execute(&mut *db).await?;
            let query = sqlx::query("DELETE FROM tokens WHERE player_id = $1 AND hash <> $2");
            query.bind(id.as_str()).bind(token_hash(changes.keep_token)).execute(&mut *db).await?;
        }
        mark_changed(&mut db, id).await?;
        Ok(db.commit().await?)
    }

    /// Notes the room that the player has sat down in.
    pub(crate) async fn note_room(&self, id: &PlayerId, code: &RoomCode) -> Result<()> {
        note_room(&mut *self.writer.acquire().await?, id, code).await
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
        mark_changed(&mut db, id).await?;
        Ok(db.commit().await?)
    }

    /// Removes all but the id, which other players' results still name.
    pub(crate) async fn delete_player(&self, id: &PlayerId) -> Result<()> {
        let mut db = self.write().await?;
        sqlx::query(
            "UPDATE players SET deleted = 1, name = $2, name_key = NULL, password_hash = NULL, room_code = NULL
             WHERE id = $1",
        )
        .bind(id.as_str())
        .bind(DELETED_NAME)
        .execute(&mut *db)
        .await?;
        for statement in [
            "DELETE FROM tokens WHERE player_id = $1",
            "DELETE FROM history WHERE player_id = $1",
            "DELETE FROM ratings WHERE player_id = $1",
        ] {
            sqlx::query(statement).bind(id.as_str()).execute(&mut *db).await?;
        }
        tickets::remove(&mut db, id).await?;
        boards::remove_records_of(&mut db, id).await?;
        mark_changed(&mut db, id).await?;
        Ok(db.commit().await?)
    }
}

pub(super) async fn note_room(db: &mut Db, id: &PlayerId, code: &RoomCode) -> Result<()> {
    let query = sqlx::query("UPDATE players SET room_code = $2 WHERE id = $1");
    query.bind(id.as_str()).bind(code.as_str()).execute(db).await?;
    Ok(())
}
