//! sqlx's PostgreSQL driver, with two changes that its portable `Any` layer has no setting for.
//!
//! - Every wait for the database has a limit. After a failover, connections go silent without closing, and each would
//!   keep its place in the pool until the system gave up on it, many minutes later.
//! - It does not send `extra_float_digits`, which PgBouncer refuses. We store no floats.

use std::io::ErrorKind;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt as _, StreamExt as _, TryStreamExt as _};
use log::LevelFilter;
use sqlx::any::{AnyArguments, AnyConnectOptions, AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::migrate::Migrate;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Either, Error, PgConnection, Result, SqlStr};
use sqlx_core::Url;
use sqlx_core::any::AnyConnectionBackend;
use sqlx_core::any::driver::AnyDriver;
use tokio::time::timeout;

use super::driver_traits::Driver;

/// A URL with this parameter gives connections whose statements must be answered in time.
pub(super) const TIMED: &str = "heroboard_timed";
/// Longer than a node's `lock_timeout`, so that a database that is there always answers first.
const STATEMENT_ANSWERED_WITHIN: Duration = Duration::from_secs(12);
const PING_ANSWERED_WITHIN: Duration = Duration::from_secs(1);

/// Call it before connecting to any database.
pub fn install_drivers() {
    const DRIVERS: &[AnyDriver] =
        &[AnyDriver::without_migrate::<Driver>(), AnyDriver::without_migrate::<sqlx::Sqlite>()];
    // It fails only if they are installed already.
    let _ = sqlx::any::install_drivers(DRIVERS);
}

async fn within<T>(limit: Duration, answer: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(limit, answer).await.map_err(|_| Error::Io(ErrorKind::TimedOut.into()))?
}

#[derive(Debug, Clone)]
pub(super) struct Options {
    inner: PgConnectOptions,
    limit: Duration,
}

impl ConnectOptions for Options {
    type Connection = Connection;

    fn from_url(url: &Url) -> Result<Self> {
        let (timed, rest): (Vec<_>, Vec<_>) = url.query_pairs().partition(|(name, _)| name == TIMED);
        let mut plain = url.clone();
        plain.query_pairs_mut().clear().extend_pairs(rest);
        Ok(Self {
            inner: PgConnectOptions::from_url(&plain)?.extra_float_digits(None).disable_statement_logging(),
            limit: if timed.is_empty() { Duration::MAX } else { STATEMENT_ANSWERED_WITHIN },
        })
    }

    async fn connect(&self) -> Result<Connection> {
        Ok(Connection { inner: Box::new(self.inner.connect().await?), limit: self.limit })
    }

    fn log_statements(self, _: LevelFilter) -> Self {
        self
    }

    fn log_slow_statements(self, _: LevelFilter, _: Duration) -> Self {
        self
    }
}

impl TryFrom<&AnyConnectOptions> for Options {
    type Error = Error;

    fn try_from(options: &AnyConnectOptions) -> Result<Self> {
        Self::from_url(&options.database_url)
    }
}

impl std::str::FromStr for Options {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self> {
        Self::from_url(&url.parse().map_err(Error::config)?)
    }
}

/// A pool pings each connection that comes back to it, and so drops one that has timed out.
#[derive(Debug)]
pub(super) struct Connection {
    inner: Box<PgConnection>,
    limit: Duration,
}

impl AnyConnectionBackend for Connection {
    fn name(&self) -> &str {
        self.inner.name()
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, Result<()>> {
        within(PING_ANSWERED_WITHIN, self.inner.close()).boxed()
    }

    fn close_hard(self: Box<Self>) -> BoxFuture<'static, Result<()>> {
        within(PING_ANSWERED_WITHIN, self.inner.close_hard()).boxed()
    }

    fn ping(&mut self) -> BoxFuture<'_, Result<()>> {
        within(PING_ANSWERED_WITHIN, self.inner.ping()).boxed()
    }

    fn begin(&mut self, statement: Option<SqlStr>) -> BoxFuture<'_, Result<()>> {
        within(self.limit, self.inner.begin(statement)).boxed()
    }

    fn commit(&mut self) -> BoxFuture<'_, Result<()>> {
        within(self.limit, self.inner.commit()).boxed()
    }

    fn rollback(&mut self) -> BoxFuture<'_, Result<()>> {
        within(self.limit, self.inner.rollback()).boxed()
    }

    fn flush(&mut self) -> BoxFuture<'_, Result<()>> {
        within(self.limit, self.inner.flush()).boxed()
    }

    fn fetch_many(
        &mut self,
        query: SqlStr,
        persistent: bool,
        arguments: Option<AnyArguments>,
    ) -> BoxStream<'_, Result<Either<AnyQueryResult, AnyRow>>> {
        let limit = self.limit;
        stream::try_unfold(self.inner.fetch_many(query, persistent, arguments), move |mut rows| async move {
            Ok(within(limit, rows.try_next()).await?.map(|row| (row, rows)))
        })
        .boxed()
    }

    fn fetch_optional(
        &mut self,
        query: SqlStr,
        persistent: bool,
        arguments: Option<AnyArguments>,
    ) -> BoxFuture<'_, Result<Option<AnyRow>>> {
        within(self.limit, self.inner.fetch_optional(query, persistent, arguments)).boxed()
    }

    fn prepare_with<'c, 'q: 'c>(
        &'c mut self,
        sql: SqlStr,
        parameters: &[AnyTypeInfo],
    ) -> BoxFuture<'c, Result<AnyStatement>> {
        within(self.limit, self.inner.prepare_with(sql, parameters)).boxed()
    }

    fn start_rollback(&mut self) {
        self.inner.start_rollback();
    }

    fn get_transaction_depth(&self) -> usize {
        self.inner.get_transaction_depth()
    }

    fn shrink_buffers(&mut self) {
        self.inner.shrink_buffers();
    }

    fn should_flush(&self) -> bool {
        self.inner.should_flush()
    }

    fn as_migrate(&mut self) -> Result<&mut (dyn Migrate + Send + 'static)> {
        self.inner.as_migrate()
    }
}
