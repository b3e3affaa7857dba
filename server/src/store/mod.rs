//! All of the SQL. Queries use `$1` parameters and only integers, text and blobs, so that one set serves SQLite
//! and PostgreSQL. What differs is in `sqlite`, `postgres`, `locks`, `editions` and `nodes`.

mod apps;
mod backfill;
mod batch;
mod boards;
mod careers;
mod certificates;
mod copies;
mod daily;
mod dodges;
mod editions;
mod expiry;
mod formats;
mod import;
mod invites;
mod journal;
mod listing;
mod location;
mod locks;
mod logs;
mod matches;
mod messages;
mod moderation;
mod nodes;
mod notices;
mod opening;
mod packing;
mod placings;
mod players;
mod postgres;
mod presence;
mod ratings;
mod reports;
mod results;
mod room_journal;
mod rooms;
mod rows;
mod schema;
mod secrets;
mod sqlite;
#[cfg(test)]
mod tests;
mod tickets;
mod tournaments;

use std::fs::File;
use std::sync::Arc;

use anyhow::Context as _;
pub(crate) use apps::{AppKey, BoardSettings, Score, ScoreIntake};
pub use boards::BoardProbe;
pub(crate) use boards::{Anchor, Cursor, Period, Ranking};
pub(crate) use certificates::StoredCertificate;
pub(crate) use editions::Edition;
pub(crate) use expiry::Keeping;
use heroboard_shared::api::{Better, Keep};
pub(crate) use journal::Journal;
pub(crate) use listing::{MatchCursor, MatchFilter, MatchPage};
use location::Location;
pub(crate) use logs::StoredLog;
pub(crate) use moderation::{Export, OnApp, OnAppPlayer, OnPlayer, Order};
pub(crate) use nodes::{Node, NodeAddresses, Peer, RENEW_EVERY};
pub(crate) use notices::{Notice, Readership, Topic};
pub(crate) use opening::Opening;
pub use packing::pack_log;
pub(crate) use players::preferences::Preferences;
pub(crate) use players::{Account, AddressHash, AddressKey, Changes, TokenHash};
pub use postgres::install_drivers;
pub(crate) use presence::{Attendance, Visitors};
pub(crate) use reports::Suspect;
pub(crate) use room_journal::RoomJournal;
pub(crate) use rooms::{ClaimedRoom, Epoch, SavedStatus, Whereabouts};
use serde::de::DeserializeOwned;
use sqlx::{Any, AnyConnection, AnyPool, Transaction};
pub(crate) use tickets::TicketChange;
use tokio::sync::Semaphore;
pub(crate) use tournaments::{EntrantState, TournamentCursor, tournament_line};

use crate::slug::{AppBoardId, Slug};

/// When thousands of players come at once, they wait in a line of their own, and not in the readers' short one.
const TOKEN_LOOKUPS_AT_ONCE: usize = 16;
/// More than a usual commit, so that it does not fit in the scrap of space in which one has just failed.
const PROBE_BYTES: usize = 64 * 1024;

/// The database.
#[derive(Clone)]
pub(crate) struct Store {
    readers: AnyPool,
    /// On SQLite one connection, so that our own writers queue here and never meet its lock.
    writer: AnyPool,
    backend: Backend,
    token_lookups: Arc<Semaphore>,
    editions: Arc<editions::Editions>,
}

#[derive(Clone)]
enum Backend {
    /// A server holds a lock that keeps a second one off the file.
    Sqlite { claim: Option<Arc<File>> },
    /// A server is a node of a cluster, if only of one.
    Postgres { node: Option<Arc<Node>> },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("that name is taken")]
    NameTaken,
    #[error("that name looks too much like one that is taken")]
    LookAlike,
    #[error("a moderator has taken that name, or one like it, out of use")]
    NameRetired,
    #[error(
        "a moderator has barred new guests from your address until {0}; you can still sign in to an account"
    )]
    AddressBarred(String),
    #[error("{0} of your reports are waiting for a moderator, which is all that one player may have")]
    TooManyReports(i64),
    #[error("the moderators' queue is full")]
    QueueFull,
    #[error("you have blocked {0} players, which is all that one player may")]
    TooManyBlocks(i64),
    #[error("{0} takes no challenges from you")]
    NotAccepting(String),
    #[error("{0} has too many invites to answer")]
    TooManyInvites(String),
    #[error("you have made {0} tournaments that are not over, which is all that one player may")]
    TooManyTournaments(i64),
    #[error("this tournament has {0} players, which is all that it takes")]
    TournamentFull(i64),
    #[error("no report with that id is waiting; another moderator may have dealt with it")]
    NoReport,
    #[error(
        "this is no app's key, or it has been replaced or revoked; the host makes one with admin add-app"
    )]
    UnknownKey,
    #[error("there is no app called {0}")]
    NoApp(Slug),
    #[error("the app {} has no board called {}", .0.app, .0.name)]
    NoBoard(AppBoardId),
    #[error("the app {0} has no player with that id")]
    NoAppPlayer(Slug),
    #[error("that player has no record on this board")]
    NoRecord,
    #[error(
        "this board has the order {0} and keeps the {1} score, and that cannot change; delete it first, or make another"
    )]
    BoardConflict(Better, Keep),
    #[error("a moderator has banned that player from this app's boards")]
    AppPlayerBanned,
    #[error("that would take the player's sum past what 64 bits hold")]
    SumTooLarge,
    #[error("too many scores are waiting to be stored")]
    TooManyScores,
    #[error("{0}")]
    NotApplicable(String),
    #[error("this arcade's database cannot store the letters of that name")]
    Unstorable,
    #[error("the database holds something that cannot be read: {0}")]
    Damaged(String),
    #[error("the database is not answering: {0}")]
    Unavailable(#[from] sqlx::Error),
}

impl StoreError {
    /// It is about the data, so trying again cannot help.
    pub(crate) fn is_permanent(&self) -> bool {
        match self {
            Self::Unavailable(sqlx::Error::Database(error)) => error.kind() != sqlx::error::ErrorKind::Other,
            Self::Unavailable(error) => {
                matches!(error, sqlx::Error::ColumnDecode { .. } | sqlx::Error::RowNotFound)
            }
            _ => true,
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

type Db = AnyConnection;

impl Store {
    fn new(readers: AnyPool, writer: AnyPool, backend: Backend) -> Self {
        let token_lookups = Arc::new(Semaphore::new(TOKEN_LOOKUPS_AT_ONCE));
        Self { readers, writer, backend, token_lookups, editions: Arc::default() }
    }

    /// For a server: creates the tables, or migrates them.
    pub(crate) async fn open_to_serve(database: &str, addresses: NodeAddresses<'_>) -> anyhow::Result<Self> {
        let location = Location::parse(database)?;
        for (flag, given) in [("--node-url", addresses.url), ("--peer-address", addresses.peer)] {
            anyhow::ensure!(
                given.is_none() || !matches!(location, Location::File(_)),
                "{flag} is for a cluster, which needs --database postgres://…"
            );
        }
        let open = async {
            let store = match &location {
                Location::File(path) => sqlite::open_to_serve(path).await?,
                Location::Postgres(address) => postgres::open_to_serve(address, addresses).await?,
            };
            // Every recovery would scan what a crash has left there.
            store.fold_journal().await?;
            store.fill_in_looks().await?;
            anyhow::Ok(store)
        };
        open.await.with_context(|| location.cannot_use())
    }

    pub(crate) fn is_file(database: &str) -> anyhow::Result<bool> {
        Ok(matches!(Location::parse(database)?, Location::File(_)))
    }

    /// For a command that works beside a server: the database must be there, and up to date.
    pub(crate) async fn open_existing(database: &str) -> anyhow::Result<Self> {
        let location = Location::parse(database)?;
        let store = match &location {
            Location::File(path) => sqlite::open_existing(path).await,
            Location::Postgres(address) => postgres::open_existing(address).await,
        };
        store.with_context(|| location.cannot_use())
    }

    /// This server's place in its cluster. None on SQLite.
    pub(crate) fn node(&self) -> Option<&Node> {
        if let Backend::Postgres { node } = &self.backend { node.as_deref() } else { None }
    }

    fn node_id(&self) -> Option<&str> {
        self.node().map(Node::id)
    }

    async fn write(&self) -> Result<Transaction<'static, Any>> {
        let begin = match self.backend {
            // A transaction that starts by reading could be refused the write lock later.
            Backend::Sqlite { .. } => "BEGIN IMMEDIATE",
            Backend::Postgres { .. } => "BEGIN ISOLATION LEVEL READ COMMITTED READ WRITE",
        };
        Ok(self.writer.begin_with(begin).await?)
    }

    /// Every query in it sees the same moment.
    async fn read(&self) -> Result<Transaction<'static, Any>> {
        let begin = match self.backend {
            Backend::Sqlite { .. } => "BEGIN",
            Backend::Postgres { .. } => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        };
        Ok(self.readers.begin_with(begin).await?)
    }

    /// Fails unless a write lands now. The bytes are new, since SQLite does not write what is there already.
    pub(crate) async fn probe(&self) -> Result<()> {
        let filler = rand::random::<[u8; 8]>().repeat(PROBE_BYTES / 8);
        let sql = "INSERT INTO probe (id, filler) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET filler = $1";
        let mut db = self.write().await?;
        sqlx::query(sql).bind(filler).execute(&mut *db).await?;
        Ok(db.commit().await?)
    }

    /// A node gives up its lease, so that others take its rooms at once.
    pub(crate) async fn close(&self) {
        if let Some(node) = self.node() {
            node.leave().await;
        }
        self.readers.close().await;
        self.editions.close().await;
        if matches!(self.backend, Backend::Sqlite { claim: Some(_) })
            && let Err(error) = sqlite::purge(&self.writer).await
        {
            tracing::warn!(%error, "cannot purge the file of deleted accounts");
        }
        self.writer.close().await;
    }
}

/// For the fuzzer: reads a cursor of either kind, and writes it out again.
pub fn reread_cursor(text: &str) -> Option<String> {
    let of_a_board = Cursor::parse(text).map(|cursor| cursor.to_string());
    of_a_board.or_else(|| MatchCursor::parse(text).map(|cursor| cursor.to_string()))
}

/// A key that a client gave. PostgreSQL takes a NUL for an error, and no key is empty.
fn sought(key: &str) -> &str {
    if key.contains('\0') { "" } else { key }
}

fn from_json<T: DeserializeOwned>(json: impl AsRef<[u8]>) -> Result<T> {
    serde_json::from_slice(json.as_ref()).map_err(damaged)
}

/// One of the API's fixed words.
fn from_word<T: DeserializeOwned>(word: String) -> Result<T> {
    serde_json::from_value(word.into()).map_err(damaged)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("our types have text keys and no unknown words")
}

fn damaged(cause: impl ToString) -> StoreError {
    StoreError::Damaged(cause.to_string())
}
