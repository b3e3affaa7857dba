//! Making, changing and deleting players.

mod accounts;
pub(super) mod addresses;
mod looks;
pub(super) mod preferences;
mod pruning;
mod tokens;
mod transfers;

pub(crate) use accounts::Account;
pub(super) use accounts::{account, account_query, participants, shown};
pub(crate) use addresses::{AddressHash, AddressKey};
use heroboard_shared::api::Player;
use heroboard_shared::{PlayerId, RoomCode, construct};
use sqlx::{Any, Transaction};
pub(crate) use tokens::TokenHash;

use super::boards::{records, runs};
use super::{Db, Notice, Result, Store, StoreError, locks, notices, sqlite, tickets};
use crate::names::{self, Looks, Name};
use crate::{random, wall_clock};

const UNTRANSLATABLE_CHARACTER: &str = "22P05";
/// What goes with a player, whether they are deleted or forgotten.
const FORGET_PLAYER: [&str; 15] = [
    "DELETE FROM tokens WHERE player_id = $1",
    "DELETE FROM name_looks WHERE player_id = $1",
    "DELETE FROM history WHERE player_id = $1",
    "DELETE FROM ratings WHERE player_id = $1",
    "DELETE FROM addresses WHERE player_id = $1",
    "DELETE FROM dodges WHERE player_id = $1",
    "DELETE FROM messages WHERE player_id = $1",
    "DELETE FROM moderators WHERE player_id = $1",
    "DELETE FROM renames WHERE player_id = $1",
    "DELETE FROM preferences WHERE player_id = $1",
    "DELETE FROM blocks WHERE player_id = $1",
    "DELETE FROM blocks WHERE blocked_id = $1",
    "DELETE FROM invites WHERE player_id = $1",
    "DELETE FROM first_tries WHERE player_id = $1",
    "DELETE FROM entrants WHERE player_id = $1 AND played = 0",
];

pub(super) fn or_bad_name(error: sqlx::Error) -> StoreError {
    match error.as_database_error() {
        Some(cause) if cause.is_unique_violation() => StoreError::NameTaken,
        Some(cause) if cause.code().is_some_and(|code| code == UNTRANSLATABLE_CHARACTER) => {
            StoreError::Unstorable
        }
        _ => error.into(),
    }
}

/// Gives the notice that tells every server of a change to a player. The first release's nodes watch `changed_at`.
pub(super) async fn note_change(db: &mut Db, id: &PlayerId) -> Result<Notice> {
    let query = sqlx::query("UPDATE players SET changed_at = (SELECT ms FROM clock) WHERE id = $1");
    query.bind(id.as_str()).execute(db).await?;
    Ok(Notice::PlayerChanged { player: id.clone() })
}

async fn commit_change(mut db: Transaction<'static, Any>, id: &PlayerId) -> Result<()> {
    let notice = note_change(&mut db, id).await?;
    notices::publish(&mut db, &[notice]).await?;
    Ok(db.commit().await?)
}

async fn rename(db: &mut Db, player: &Player, name: &Name) -> Result<()> {
    let sql = "UPDATE players SET name = $2, name_key = $3, generated_name = 0 WHERE id = $1";
    let query = sqlx::query(sql).bind(player.id.as_str()).bind(name.as_str()).bind(names::key(name.as_str()));
    query.execute(&mut *db).await.map_err(or_bad_name)?;
    if player.name == name.as_str() { Ok(()) } else { looks::claim(db, &player.id, name).await }
}

/// A moderator's rename. The player cannot change the new name, and nobody can choose the old one again.
pub(super) async fn impose_name(db: &mut Db, player: &Player, name: &Name) -> Result<()> {
    rename(db, player, name).await?;
    if !player.generated_name && !Looks::of(&player.name).is_like(&Looks::of(name.as_str())) {
        looks::retire(db, &player.name).await?;
    }
    lock_name(db, &player.id, true).await
}

pub(super) async fn lock_name(db: &mut Db, id: &PlayerId, is_locked: bool) -> Result<()> {
    let query = sqlx::query("UPDATE players SET name_locked = $2 WHERE id = $1");
    query.bind(id.as_str()).bind(i64::from(is_locked)).execute(db).await?;
    Ok(())
}

/// It signs out every token but `kept`.
pub(super) async fn set_password(
    db: &mut Db,
    id: &PlayerId,
    hash: &str,
    kept: Option<&TokenHash>,
) -> Result<()> {
    let query = sqlx::query("UPDATE players SET password_hash = $2 WHERE id = $1");
    query.bind(id.as_str()).bind(hash).execute(&mut *db).await?;
    tokens::remove_others(db, id, kept).await
}

/// A ban hides the player's records, and lifting it brings them back. Their rankings must be locked.
pub(super) async fn set_banned(db: &mut Db, id: &PlayerId, banned: bool) -> Result<()> {
    let query = sqlx::query("UPDATE players SET banned = $2 WHERE id = $1");
    query.bind(id.as_str()).bind(i64::from(banned)).execute(&mut *db).await?;
    if banned {
        tickets::remove(db, id).await?;
    }
    records::relist_those_of(db, id).await
}

pub(super) async fn set_moderator(db: &mut Db, id: &PlayerId, is_moderator: bool) -> Result<()> {
    let sql = if is_moderator {
        "INSERT INTO moderators (player_id) VALUES ($1) ON CONFLICT DO NOTHING"
    } else {
        "DELETE FROM moderators WHERE player_id = $1"
    };
    sqlx::query(sql).bind(id.as_str()).execute(db).await?;
    Ok(())
}

/// Removes all but the id, which other players' results still name. A banned player cannot free their name this way.
pub(super) async fn delete(db: &mut Db, Account { player, banned, .. }: &Account) -> Result<()> {
    let sql =
        "UPDATE players SET deleted = 1, name = $2, name_key = NULL, password_hash = NULL, room_code = NULL
               WHERE id = $1";
    sqlx::query(sql).bind(player.id.as_str()).bind(names::DELETED).execute(&mut *db).await?;
    if *banned && !player.generated_name {
        looks::retire(db, &player.name).await?;
    }
    tickets::remove(db, &player.id).await?;
    records::remove_those_of(db, &player.id).await?;
    for in_review in runs::remove_those_of(db, &player.id).await? {
        let query = sqlx::query("DELETE FROM reports WHERE match_id = $1 AND kind = 'review'");
        query.bind(in_review.as_str()).execute(&mut *db).await?;
    }
    forget(db, &player.id).await?;
    Ok(sqlite::note_deletion(db).await?)
}

async fn forget(db: &mut Db, id: &PlayerId) -> Result<()> {
    let sql = "UPDATE matches SET expiry_from = started_at WHERE expiry_from IS NULL AND deal IS NOT NULL
               AND id IN (SELECT match_id FROM reports WHERE reporter_id = $1)";
    for sql in [sql].into_iter().chain(FORGET_PLAYER) {
        sqlx::query(sql).bind(id.as_str()).execute(&mut *db).await?;
    }
    Ok(())
}

/// A player's changes to their own account, made together or not at all.
pub(crate) struct Changes<'a> {
    pub(crate) name: Option<&'a Name>,
    pub(crate) password_hash: Option<&'a str>,
    /// A new password signs out every other.
    pub(crate) token: &'a TokenHash,
    pub(crate) unlisted: Option<bool>,
    pub(crate) refuses_challenges: Option<bool>,
}

impl Store {
    /// A new guest, and their token.
    pub(crate) async fn create_player(
        &self,
        name: &Name,
        generated_name: bool,
        bot: bool,
        address: &AddressHash,
    ) -> Result<(Player, String)> {
        let id = random::player_id();
        let mut db = self.write().await?;
        addresses::check_not_barred(&mut db, address).await?;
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
        looks::check_not_retired(&mut db, name).await?;
        addresses::note(&mut db, &id, address).await?;
        let token = tokens::add(&mut db, &id).await?;
        db.commit().await?;
        Ok((construct!(Player { id, name: name.as_str().into(), guest: true, bot, generated_name }), token))
    }

    /// Starts a change to a player. None if they have been deleted meanwhile.
    async fn change(&self, id: &PlayerId) -> Result<Option<(Transaction<'static, Any>, Account)>> {
        let mut db = self.write().await?;
        locks::players(&mut db, vec![id]).await?;
        Ok(account(&mut db, id).await?.filter(|account| !account.deleted).map(|account| (db, account)))
    }

    pub(crate) async fn change_player(&self, id: &PlayerId, changes: Changes<'_>) -> Result<()> {
        let Some((mut db, account)) = self.change(id).await? else { return Ok(()) };
        if let Some(name) = changes.name.filter(|_| !account.name_locked) {
            rename(&mut db, &account.player, name).await?;
            looks::check_not_retired(&mut db, name).await?;
        }
        if let Some(hash) = changes.password_hash {
            set_password(&mut db, id, hash, Some(changes.token)).await?;
        }
        preferences::change(&mut db, id, [changes.unlisted, changes.refuses_challenges]).await?;
        commit_change(db, id).await
    }

    pub(crate) async fn delete_player(&self, id: &PlayerId) -> Result<()> {
        let Some((mut db, account)) = self.change(id).await? else { return Ok(()) };
        delete(&mut db, &account).await?;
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
