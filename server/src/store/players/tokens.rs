//! The tokens that speak for players.

use std::time::Duration;

use heroboard_shared::PlayerId;
use sha2::{Digest as _, Sha256};
use sqlx::Row as _;
use tokio::time::timeout;

use super::accounts::{Account, account_query};
use super::commit_change;
use crate::config::DAY;
use crate::store::{Db, Result, Store, locks};
use crate::{random, wall_clock};

/// Signing in on one more device signs the oldest out.
const MAX_TOKENS: i64 = 20;
const LONGEST_WAIT_IN_LINE: Duration = Duration::from_secs(10);
/// Noting a token's use is not worth holding a request up for. The next request tries again.
const NOTE_USE_WAIT: Duration = Duration::from_millis(500);

/// All that the server keeps of a token, of an app's key or of a transfer's code.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TokenHash([u8; 32]);

impl TokenHash {
    pub(crate) fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }

    pub(in crate::store) fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

pub(super) async fn add(db: &mut Db, id: &PlayerId) -> Result<String> {
    let token = random::token();
    sqlx::query("INSERT INTO tokens (hash, player_id, created_at) VALUES ($1, $2, $3)")
        .bind(&TokenHash::of(&token).0[..])
        .bind(id.as_str())
        .bind(wall_clock::now())
        .execute(db)
        .await?;
    Ok(token)
}

/// The player must be locked.
pub(super) async fn add_another(db: &mut Db, id: &PlayerId) -> Result<String> {
    sqlx::query(
        "DELETE FROM tokens WHERE player_id = $1 AND hash NOT IN
         (SELECT hash FROM tokens WHERE player_id = $1 ORDER BY created_at DESC LIMIT $2)",
    )
    .bind(id.as_str())
    .bind(MAX_TOKENS - 1)
    .execute(&mut *db)
    .await?;
    add(db, id).await
}

pub(super) async fn remove_others(db: &mut Db, id: &PlayerId, kept: Option<&TokenHash>) -> Result<()> {
    let query = sqlx::query("DELETE FROM tokens WHERE player_id = $1 AND hash <> $2");
    query.bind(id.as_str()).bind(kept.map_or(&[][..], |kept| &kept.0)).execute(db).await?;
    Ok(())
}

impl Store {
    /// Once a day, it notes that the token is in use.
    pub(crate) async fn account_by_token(&self, token: &TokenHash) -> Result<Option<Account>> {
        let turn = timeout(LONGEST_WAIT_IN_LINE, self.token_lookups.acquire()).await;
        let turn = turn.map_err(|_| sqlx::Error::PoolTimedOut)?;
        let sql = account_query!(
            ", COALESCE(used_at, tokens.created_at) AS used FROM tokens JOIN players ON id = player_id WHERE hash = $1"
        );
        let row = sqlx::query(sql).bind(&token.0[..]).fetch_optional(&self.readers).await?;
        drop(turn);
        let Some(row) = row else { return Ok(None) };
        if row.try_get::<i64, _>("used")? < wall_clock::ago(DAY) {
            let query = sqlx::query("UPDATE tokens SET used_at = $2 WHERE hash = $1");
            let noting = query.bind(&token.0[..]).bind(wall_clock::now()).execute(&self.writer);
            let _ = timeout(NOTE_USE_WAIT, noting).await;
        }
        Ok(Some(Account::from_row(&row)?))
    }

    pub(crate) async fn sign_in(&self, id: &PlayerId) -> Result<String> {
        let mut db = self.write().await?;
        locks::players(&mut db, vec![id]).await?;
        let token = add_another(&mut db, id).await?;
        commit_change(db, id).await?;
        Ok(token)
    }

    pub(crate) async fn sign_out(&self, id: &PlayerId, token: &TokenHash) -> Result<()> {
        let mut db = self.write().await?;
        locks::players(&mut db, vec![id]).await?;
        sqlx::query("DELETE FROM tokens WHERE hash = $1").bind(&token.0[..]).execute(&mut *db).await?;
        commit_change(db, id).await
    }
}
