//! Whether anything has been committed, by this process or any other. The database itself is asked, so no writer has to
//! say what it has changed. All who ask while one look is under way share the next.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sqlx::{AnyConnection, Connection as _};
use tokio::sync::Mutex;
use tokio::task::yield_now;
use tokio::time::timeout;

use super::{Backend, Result, Store};

const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// It rises when the database may have changed. What was read after one was given is no older than any commit that
/// had landed when that same one was given again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edition(u64);

#[derive(Default)]
pub(super) struct Editions {
    looks_begun: AtomicU64,
    last: Mutex<Look>,
}

#[derive(Default)]
struct Look {
    number: u64,
    /// What the database answered.
    stamp: Option<String>,
    edition: Edition,
    /// SQLite's stamps can be compared only if they come from one connection.
    connection: Option<AnyConnection>,
}

impl Look {
    async fn read_stamp(&mut self, store: &Store) -> sqlx::Result<String> {
        if matches!(store.backend, Backend::Postgres { .. }) {
            let sql = "SELECT CAST(txid_current_snapshot() AS TEXT)";
            return sqlx::query_scalar(sql).fetch_one(&store.readers).await;
        }
        let connection = match &mut self.connection {
            Some(connection) => connection,
            None => {
                self.stamp = None;
                self.connection.insert(store.readers.acquire().await?.detach())
            }
        };
        let version = sqlx::query_scalar::<_, i64>("PRAGMA data_version").fetch_one(connection).await;
        Ok(version.inspect_err(|_| self.connection = None)?.to_string())
    }
}

impl Editions {
    pub(super) async fn close(&self) {
        if let Some(connection) = self.last.lock().await.connection.take() {
            let _ = connection.close().await;
        }
    }
}

impl Store {
    pub(crate) async fn edition(&self) -> Result<Edition> {
        let Editions { looks_begun, last } = &*self.editions;
        let begun_too_early = looks_begun.load(Ordering::SeqCst);
        let looking = async {
            let mut last = last.lock().await;
            if last.number <= begun_too_early {
                // Whoever else is ready to ask does so first, and shares this look.
                yield_now().await;
                let number = looks_begun.fetch_add(1, Ordering::SeqCst) + 1;
                let stamp = Some(Box::pin(last.read_stamp(self)).await?);
                if stamp != last.stamp {
                    last.edition.0 += 1;
                }
                (last.number, last.stamp) = (number, stamp);
            }
            Ok(last.edition)
        };
        timeout(LONGEST_WAIT, looking).await.map_err(|_| sqlx::Error::PoolTimedOut)?
    }
}
