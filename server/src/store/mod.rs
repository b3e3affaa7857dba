//! All of the SQL. Queries use `$1` parameters and only integers, text and blobs, so that they are portable.

mod boards;
mod journal;
mod matches;
mod players;
mod results;
mod rooms;
mod sqlite;

use std::fs::File;
use std::sync::Arc;

pub use boards::benchmark_boards;
pub(crate) use boards::{Anchor, Cursor, Period, Ranking};
pub(crate) use journal::{Journal, RoomJournal};
pub(crate) use matches::{HistoryCursor, NewMatch, StoredLog};
pub(crate) use players::{Account, Changes, built_in_bot, is_built_in_bot};
pub(crate) use results::Finish;
pub(crate) use rooms::{SavedRoom, SavedSeat, SavedSetup};
use serde::de::DeserializeOwned;
use sqlx::{Any, AnyConnection, AnyPool, Transaction};

/// The database.
#[derive(Clone)]
pub(crate) struct Store {
    readers: AnyPool,
    /// One connection, so that our own writers queue here and never meet SQLite's lock.
    writer: AnyPool,
    /// Keeps a second server off the file.
    _claim: Option<Arc<File>>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("that name is taken")]
    NameTaken,
    #[error("the database holds something that cannot be read: {0}")]
    Damaged(String),
    #[error("the database is not answering: {0}")]
    Unavailable(#[from] sqlx::Error),
}

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

type Db = AnyConnection;

impl Store {
    /// Takes the write lock at once: a transaction that starts by reading could be refused it later.
    async fn write(&self) -> Result<Transaction<'static, Any>> {
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }

    /// Every query in it sees the same moment.
    async fn read(&self) -> Result<Transaction<'static, Any>> {
        Ok(self.readers.begin().await?)
    }

    /// Fails unless a write could start now.
    pub(crate) async fn probe(&self) -> Result<()> {
        Ok(self.write().await?.rollback().await?)
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

fn from_json<T: DeserializeOwned>(json: impl AsRef<[u8]>) -> Result<T> {
    serde_json::from_slice(json.as_ref()).map_err(damaged)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("our types have text keys and no unknown words")
}

fn damaged(cause: impl ToString) -> StoreError {
    StoreError::Damaged(cause.to_string())
}
