//! A node's lease, on PostgreSQL's clock.
//!
//! A node is alive for as long as it has a row. Deleting the row frees all of its rooms in the same transaction,
//! and so fences off whatever it has yet to write.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use heroboard_shared::RoomCode;
use sqlx::AnyPool;
use tokio::time::sleep;

use super::{Result, Store};
use crate::wall_clock::millis;

pub(crate) const RENEW_EVERY: Duration = Duration::from_secs(1);
const LEASE: Duration = Duration::from_secs(6);
/// A node ends another's lease only after renewing its own for this long, with no gap this long. So an outage of
/// the database, in which nobody can renew, costs nobody their rooms.
const STEADY: Duration = Duration::from_secs(3);

/// PostgreSQL takes a moment to notice that a process has died.
const LOOKS_AT_LAST_RUN: u32 = 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// What a server knows at its start of how it is reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct NodeAddresses<'a> {
    /// By players.
    pub(crate) url: Option<&'a str>,
    /// By the other nodes.
    pub(crate) peer: Option<&'a str>,
    pub(crate) bound: Option<SocketAddr>,
}

/// Another node, which takes sockets that are passed on.
pub(crate) struct Peer {
    pub(crate) id: String,
    pub(crate) address: String,
}

impl Store {
    pub(crate) async fn peer_running(&self, code: &RoomCode) -> Result<Option<Peer>> {
        let Some(node) = self.node_id() else { return Ok(None) };
        let sql = "SELECT nodes.id, peer_address FROM rooms JOIN nodes ON nodes.id = node
                   WHERE code = $1 AND node <> $2 AND peer_address <> ''";
        let row = sqlx::query_as(sql).bind(code.as_str()).bind(node).fetch_optional(&self.readers).await?;
        Ok(row.map(|(id, address)| Peer { id, address }))
    }
}

/// One run of one server of a cluster.
pub(crate) struct Node {
    id: String,
    url: Option<Arc<str>>,
    peer_address: Option<String>,
    leases: AnyPool,
}

impl Node {
    /// It takes the place of its own last run, whose rooms are then free at once.
    pub(super) async fn start(
        id: String,
        url: Option<&str>,
        peer_address: Option<String>,
        leases: AnyPool,
    ) -> Result<Self> {
        let node = Self { id, url: url.map(Arc::from), peer_address, leases };
        node.dismiss(node.last_runs().await?).await?;
        node.join().await?;
        tracing::info!(node = node.id, url, peer_address = node.peer_address, "joined the cluster");
        Ok(node)
    }

    /// A URL is the host's word for it. An address is not: containers on two machines may find the same one.
    async fn last_runs(&self) -> Result<Vec<String>> {
        if let Some(url) = &self.url {
            let query = sqlx::query_scalar("SELECT id FROM nodes WHERE url = $1").bind(&**url);
            return Ok(query.fetch_all(&self.leases).await?);
        }
        let sql = "SELECT id, (SELECT COUNT(*) FROM pg_stat_activity WHERE application_name = id) FROM nodes
                   WHERE url = '' AND peer_address IN ($1, '')";
        for _ in 0..LOOKS_AT_LAST_RUN {
            let query = sqlx::query_as(sql).bind(self.peer_address.as_deref().unwrap_or_default());
            let runs: Vec<(String, i64)> = query.fetch_all(&self.leases).await?;
            if runs.iter().all(|(_, connections)| *connections == 0) {
                return Ok(runs.into_iter().map(|(id, _)| id).collect());
            }
            sleep(BETWEEN_LOOKS).await;
        }
        tracing::warn!(
            "a node that is still connected has this one's address, or none; give each a --peer-address"
        );
        Ok(Vec::new())
    }

    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    /// Where players reach this very node.
    pub(crate) fn url(&self) -> Option<Arc<str>> {
        self.url.clone()
    }

    /// Takes a lease, with no rooms.
    pub(crate) async fn join(&self) -> Result<()> {
        let sql = "INSERT INTO nodes (id, url, peer_address, renewed_at, steady_since)
                   SELECT $1, $2, $3, ms, ms FROM clock ON CONFLICT DO NOTHING";
        sqlx::query(sql)
            .bind(&self.id)
            .bind(self.url.as_deref().unwrap_or_default())
            .bind(self.peer_address.as_deref().unwrap_or_default())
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
