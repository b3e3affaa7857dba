//! A node's lease, on PostgreSQL's clock.
//!
//! A node is alive for as long as it has a row. Deleting the row frees all of its rooms in the same transaction,
//! and so fences off whatever it has yet to write.

use std::sync::Arc;
use std::time::Duration;

use sqlx::AnyPool;

use super::Result;
use crate::wall_clock::millis;

pub(crate) const RENEW_EVERY: Duration = Duration::from_secs(1);
const LEASE: Duration = Duration::from_secs(6);
/// A node ends another's lease only after renewing its own for this long, with no gap this long. So an outage of
/// the database, in which nobody can renew, costs nobody their rooms.
const STEADY: Duration = Duration::from_secs(3);

/// One run of one server of a cluster.
pub(crate) struct Node {
    id: String,
    url: Option<Arc<str>>,
    leases: AnyPool,
}

impl Node {
    /// It takes the place of any node with the same URL, which is its own last run.
    pub(super) async fn start(id: String, url: Option<&str>, leases: AnyPool) -> Result<Self> {
        let node = Self { id, url: url.map(Arc::from), leases };
        let query = sqlx::query_scalar("SELECT id FROM nodes WHERE url = $1").bind(url.unwrap_or_default());
        node.dismiss(query.fetch_all(&node.leases).await?).await?;
        node.join().await?;
        tracing::info!(node = node.id, url, "joined the cluster");
        Ok(node)
    }

    pub(super) fn id(&self) -> &str {
        &self.id
    }

    /// Where players reach this very node.
    pub(crate) fn url(&self) -> Option<Arc<str>> {
        self.url.clone()
    }

    /// Takes a lease, with no rooms.
    pub(crate) async fn join(&self) -> Result<()> {
        let sql = "INSERT INTO nodes (id, url, renewed_at, steady_since) SELECT $1, $2, ms, ms FROM clock
                   ON CONFLICT DO NOTHING";
        sqlx::query(sql)
            .bind(&self.id)
            .bind(self.url.as_deref().unwrap_or_default())
            .execute(&self.leases)
            .await?;
        Ok(())
    }

    /// False if the lease has been ended, and every room lost with it.
    pub(crate) async fn renew(&self) -> Result<bool> {
        let sql = "UPDATE nodes
                   SET renewed_at = ms, steady_since = CASE WHEN ms - renewed_at < $2 THEN steady_since ELSE ms END
                   FROM clock WHERE id = $1";
        Ok(sqlx::query(sql).bind(&self.id).bind(millis(STEADY)).execute(&self.leases).await?.rows_affected()
            > 0)
    }

    /// Frees the rooms of every node whose lease had run out when we last renewed ours.
    pub(crate) async fn end_lapsed_leases(&self) -> Result<()> {
        let sql = "SELECT lapsed.id FROM nodes AS own JOIN nodes AS lapsed ON lapsed.renewed_at < own.renewed_at - $2
                   WHERE own.id = $1 AND own.steady_since <= own.renewed_at - $3";
        let query = sqlx::query_scalar(sql).bind(&self.id).bind(millis(LEASE)).bind(millis(STEADY));
        self.dismiss(query.fetch_all(&self.leases).await?).await
    }

    /// Their connections go first: one that froze halfway through a message holds its locks past any time limit.
    async fn dismiss(&self, ids: Vec<String>) -> Result<()> {
        for id in ids {
            tracing::warn!(node = id, "a node has gone without a word; its rooms are free to be recovered");
            let sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                       WHERE application_name = $1 AND usename = current_user";
            sqlx::query(sql).bind(&id).execute(&self.leases).await?;
            self.remove(&id).await?;
        }
        Ok(())
    }

    async fn remove(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM nodes WHERE id = $1").bind(id).execute(&self.leases).await?;
        Ok(())
    }

    pub(super) async fn leave(&self) {
        if let Err(error) = self.remove(&self.id).await {
            tracing::warn!(%error, "cannot give up the lease; the rooms are free once it has run out");
        }
        self.leases.close().await;
    }
}
