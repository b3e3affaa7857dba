//! Connecting to PostgreSQL, and migrating it.

mod driver;
mod driver_traits;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
pub use driver::install_drivers;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::{AnyConnection, AnyPool, Connection as _};
use tokio::net::lookup_host;
use tokio::time::timeout;

use super::{Backend, Node, NodeAddresses, Store, schema};
use crate::{own_address, random};

const READERS: u32 = 6;
const WRITERS: u32 = 6;
/// One to renew the lease, which nothing may hold up, and one to end others' leases.
const FOR_LEASES: u32 = 2;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// A connection that has lain unused for this long is tried first, in case the database has restarted.
const TRY_AFTER_IDLE: Duration = Duration::from_millis(250);
/// A frozen node's transaction ends before its lease does. A result is announced only once it is on disk. Every
/// query is meant to go by an index, also one that was planned while its table was small.
const SETTINGS: &str = "
    SET idle_in_transaction_session_timeout = '4s'; SET lock_timeout = '10s'; SET enable_seqscan = off; SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";
const LIST_TABLES: &str = "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()";

/// Joins the cluster, or founds it.
pub(super) async fn open_to_serve(
    options: &AnyConnectOptions,
    addresses: NodeAddresses<'_>,
) -> Result<Store> {
    migrate(options).await?.close().await?;
    let (id, mut options) = (random::node_id(), options.clone());
    // By this name another node finds our connections, if it has to end them.
    options
        .database_url
        .query_pairs_mut()
        .append_pair("application_name", &id)
        .append_key_only(driver::TIMED);
    let peer_address = peer_address(&options, addresses).await;
    let node = Node::start(id, addresses.url, peer_address, pool(&options, FOR_LEASES)).await?;
    Ok(store(&options, Some(node)))
}

/// The nodes share a network with their database, as a rule. One that players reach by its own URL needs none.
async fn peer_address(options: &AnyConnectOptions, addresses: NodeAddresses<'_>) -> Option<String> {
    let NodeAddresses { url: None, peer: None, bound: Some(bound) } = addresses else {
        return addresses.peer.map(str::to_owned);
    };
    let url = &options.database_url;
    let host = format!("{}:{}", url.host_str().unwrap_or_default(), url.port().unwrap_or(5432));
    Some(own_address::find(bound, lookup_host(host).await.into_iter().flatten()).to_string())
}

pub(super) async fn open_existing(options: &AnyConnectOptions) -> Result<Store> {
    let mut db = connect(options).await?;
    schema::ensure_current(schema::version(&mut db, LIST_TABLES).await?)?;
    db.close().await?;
    Ok(store(options, None))
}

/// Nodes that start together take turns. The connection has none of a node's time limits.
pub(super) async fn migrate(options: &AnyConnectOptions) -> Result<AnyConnection> {
    let mut db = connect(options).await?;
    let version = schema::version(&mut db, LIST_TABLES).await?;
    let query = sqlx::query_scalar("SELECT current_setting('server_encoding')");
    let encoding: String = query.fetch_one(&mut db).await?;
    // SQL_ASCII stores any bytes as they are.
    if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
        let trouble = format!("its encoding is {encoding}, which cannot hold every name");
        // An arcade that is there already must go on opening.
        ensure!(version > 0, "{trouble}; make a database with ENCODING 'UTF8'");
        tracing::warn!("{trouble}; use pg_dump to move the arcade to a database with ENCODING 'UTF8'");
    }
    schema::migrator(heroboard_migrations::POSTGRES).run(&mut db).await?;
    Ok(db)
}

/// Unlike a pool, it says why it cannot connect.
async fn connect(options: &AnyConnectOptions) -> Result<AnyConnection> {
    Ok(timeout(CONNECT_TIMEOUT, AnyConnection::connect_with(options))
        .await
        .ok()
        .context("it does not answer")??)
}

fn store(options: &AnyConnectOptions, node: Option<Node>) -> Store {
    Store::new(pool(options, READERS), pool(options, WRITERS), Backend::Postgres { node: node.map(Arc::new) })
}

fn pool(options: &AnyConnectOptions, connections: u32) -> AnyPool {
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .test_before_acquire(false)
        .before_acquire(|db, lain| {
            Box::pin(async move { Ok(lain.idle_for < TRY_AFTER_IDLE || db.ping().await.is_ok()) })
        })
        .after_connect(|db, _| Box::pin(async { sqlx::raw_sql(SETTINGS).execute(db).await.map(drop) }))
        .connect_lazy_with(options.clone())
}
