//! Opening, migrating and copying a SQLite file. A file that is refused is left as it was.

use std::fs::{self, File, TryLockError};
use std::io::Read as _;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use heroboard_migrations::SQLITE as MIGRATIONS;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AnyPool, ConnectOptions as _, Connection as _, SqlSafeStr as _};

use super::Store;

const READERS: u32 = 4;
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
const PRAGMAS: &str = "PRAGMA busy_timeout = 1000; PRAGMA synchronous = FULL; PRAGMA mmap_size = 1073741824; PRAGMA journal_size_limit = 67108864";

impl Store {
    /// For the one server of this database: creates it or migrates it.
    pub(crate) async fn open_to_serve(database: &str) -> Result<Self> {
        let open = async {
            let path = file_path(database)?;
            if let Some(folder) = path.parent() {
                fs::create_dir_all(folder).context("its folder cannot be made")?;
            }
            File::options().append(true).create(true).open(path).context("it cannot be written")?;
            let version = schema_version(path).await?;
            let claim = claim(path)?;
            if (1..MIGRATIONS.len()).contains(&version) {
                let copy = with_suffix(path, &format!(".schema-{version}"));
                copy_database(path, &copy).await.context("it could not be copied before migrating")?;
                tracing::info!(copy = %copy.display(), "kept a copy of the database before migrating it");
            }
            let store = Self::connect(path, Some(claim))?;
            sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&store.writer).await?;
            migrator().run(&store.writer).await?;
            anyhow::Ok(store)
        };
        open.await.with_context(|| cannot_use(database))
    }

    /// For a command that works beside a server: the database must be there, and up to date.
    pub(crate) async fn open_existing(database: &str) -> Result<Self> {
        let open = async {
            let path = file_path(database)?;
            let is_current = schema_version(path).await? == MIGRATIONS.len();
            ensure!(is_current, "it is not up to date: start this version's server on it first");
            Self::connect(path, None)
        };
        open.await.with_context(|| cannot_use(database))
    }

    /// Writes a consistent copy, also while a server is running.
    pub(crate) async fn back_up(database: &str, copy: &Path) -> Result<()> {
        let path = file_path(database)?;
        ensure!(schema_version(path).await.with_context(|| cannot_use(database))? > 0, "{database} is empty");
        ensure!(!copy.exists(), "{} is there already, and a backup replaces nothing", copy.display());
        copy_database(path, copy).await.with_context(|| format!("cannot write {}", copy.display()))
    }

    fn connect(path: &Path, claim: Option<File>) -> Result<Self> {
        let pool = |connections| -> Result<AnyPool> {
            let pool = AnyPoolOptions::new()
                .max_connections(connections)
                .acquire_timeout(ACQUIRE_TIMEOUT)
                .test_before_acquire(false)
                .after_connect(|db, _| {
                    Box::pin(async { sqlx::raw_sql(PRAGMAS).execute(db).await.map(drop) })
                });
            Ok(pool.connect_lazy_with(options(path, "rw")?))
        };
        Ok(Self { readers: pool(READERS)?, writer: pool(1)?, _claim: claim.map(Arc::new) })
    }
}

fn file_path(database: &str) -> Result<&Path> {
    ensure!(
        !database.contains("://"),
        "this version keeps its data in a SQLite file: give a path, not a URL"
    );
    Ok(Path::new(database))
}

/// A URL is left out, because it may hold a password.
fn cannot_use(database: &str) -> String {
    format!("cannot use the database {}", if database.contains("://") { "that was given" } else { database })
}

fn options(path: &Path, mode: &str) -> Result<AnyConnectOptions> {
    sqlx::any::install_default_drivers();
    let path = std::path::absolute(path)?;
    let path = utf8_percent_encode(path.to_str().context("its path is not Unicode")?, NON_ALPHANUMERIC);
    Ok(format!("sqlite:{path}?mode={mode}").parse::<AnyConnectOptions>()?.disable_statement_logging())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Locks a file beside the database. The system lets go of it however the server ends.
fn claim(path: &Path) -> Result<File> {
    let lock_path = with_suffix(&path.canonicalize()?, ".lock");
    let lock =
        File::create(&lock_path).with_context(|| format!("{} cannot be written", lock_path.display()))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!("another Heroboard server is using it"),
        Err(TryLockError::Error(error)) => Err(error).context("it cannot be locked"),
    }
}

/// 0 for an empty database. Anything that is not ours, or is newer than us, is an error.
async fn schema_version(path: &Path) -> Result<usize> {
    const MAGIC: &[u8] = b"SQLite format 3\0";
    let mut head = Vec::new();
    File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut head)?;
    if head.is_empty() {
        return Ok(0);
    }
    ensure!(head == MAGIC, "it is not a SQLite database");

    let mut db = AnyConnection::connect_with(&options(path, "ro")?).await?;
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'").fetch_all(&mut db).await?;
    let has = |table: &str| tables.iter().any(|other| other == table);
    let version: i64 = if tables.len() <= usize::from(has("_sqlx_migrations")) {
        0
    } else {
        ensure!(has("_sqlx_migrations") && has("matches") && has("players"), "it belongs to another program");
        sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations")
            .fetch_one(&mut db)
            .await?
    };
    db.close().await?;
    let (version, newest) = (usize::try_from(version)?, MIGRATIONS.len());
    ensure!(
        version <= newest,
        "a newer Heroboard wrote it (schema {version}; this version knows up to {newest})"
    );
    Ok(version)
}

/// The copy gets its name only once it is whole and on disk.
async fn copy_database(path: &Path, copy: &Path) -> Result<()> {
    let partial = std::path::absolute(with_suffix(copy, ".partial"))?;
    File::create(&partial)?;
    let mut db = AnyConnection::connect_with(&options(path, "ro")?).await?;
    let copied = sqlx::query("VACUUM INTO $1").bind(partial.to_str()).execute(&mut db).await;
    db.close().await?;
    if let Err(error) = copied {
        fs::remove_file(&partial)?;
        return Err(error.into());
    }
    File::options().append(true).open(&partial)?.sync_all()?;
    Ok(fs::rename(partial, copy)?)
}

fn migrator() -> Migrator {
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect())
}
