//! The codes that carry a player to another device. A token has at most one, which goes when the token does.

use heroboard_shared::PlayerId;

use super::{TokenHash, commit_change, tokens};
use crate::store::{Result, Store, locks};
use crate::wall_clock::{self, UnixMs};

impl Store {
    pub(crate) async fn offer_transfer(
        &self,
        token: &TokenHash,
        code: &TokenHash,
        until: UnixMs,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE tokens SET transfer = $2, transfer_until = $3 WHERE hash = $1");
        query.bind(token.as_bytes()).bind(code.as_bytes()).bind(until).execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn owner_of_transfer(&self, code: &TokenHash) -> Result<Option<PlayerId>> {
        let sql = "SELECT player_id FROM tokens WHERE transfer = $1 AND transfer_until > $2";
        let query = sqlx::query_scalar::<_, String>(sql).bind(code.as_bytes()).bind(wall_clock::now());
        Ok(query.fetch_optional(&self.readers).await?.map(PlayerId::from))
    }

    /// Gives a new token for the code, unless somebody else has been quicker.
    pub(crate) async fn claim_transfer(&self, owner: &PlayerId, code: &TokenHash) -> Result<Option<String>> {
        let mut db = self.write().await?;
        locks::players(&mut db, vec![owner]).await?;
        let query =
            sqlx::query("UPDATE tokens SET transfer = NULL, transfer_until = NULL WHERE transfer = $1");
        if query.bind(code.as_bytes()).execute(&mut *db).await?.rows_affected() == 0 {
            return Ok(None);
        }
        let token = tokens::add_another(&mut db, owner).await?;
        commit_change(db, owner).await?;
        Ok(Some(token))
    }
}
