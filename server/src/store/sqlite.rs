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
use sqlx::{AnyConnection, AnyPool, ConnectOptions as _, Connection as _};

use super::{Backend, Db, Store, locks, schema};

const READERS: u32 = 4;
/// A larger file could not be written anew in the time that a server has to stop.
const MOST_PURGED_BYTES: i64 = 64 * 1024 * 1024;
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// The system caches the file, so a connection's own cache can be small. It is not mapped, since SQLite would map it
/// anew after every write. On macOS only `fullfsync` reaches the disk. What is deleted is overwritten.
const PRAGMAS: &str = "PRAGMA busy_timeout = 1000; PRAGMA synchronous = FULL; PRAGMA cache_size = -512;
                       PRAGMA journal_size_limit = 67108864; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON";

/// For the one server of this database: creates it or migrates it.
pub(super) async fn open_to_serve(path: &Path) -> Result<Store> {
    create(path)?;
    let version = schema_version(path).await?;
    let claim = claim(path)?;
    #[cfg(unix)]
    for file in ["", "-wal", "-shm"].map(|suffix| with_suffix(path, suffix)) {
        if let Err(error) = hide_from_others(&file) {
            tracing::warn!(file = %file.display(), %error, "every user of this machine can read it");
        }
    }
    if (1..MIGRATIONS.len()).contains(&version) {
        let copy = with_suffix(path, &format!(".schema-{version}"));
        copy_database(path, &copy).await.context("it could not be copied before migrating")?;
        tracing::info!(copy = %copy.display(), "kept a copy of the database before migrating it");
    }
    let store = connect(path, Some(claim))?;
    sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&store.writer).await?;
    schema::migrator(MIGRATIONS).run(&store.writer).await?;
    if version == 1 {
        // The first release left what it deleted in the file's free space.
        let purged = sqlx::raw_sql("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").execute(&store.writer).await;
        let _ =
            purged.inspect_err(|error| tracing::warn!(%error, "cannot purge the file of deleted accounts"));
    }
    // Whoever was in the queue was waiting on the last server.
    sqlx::raw_sql("UPDATE tickets SET pairable_until = MIN(pairable_until, (SELECT ms FROM clock))")
        .execute(&store.writer)
        .await?;
    Ok(store)
}

pub(super) async fn open_existing(path: &Path) -> Result<Store> {
    schema::ensure_current(schema_version(path).await?)?;
    connect(path, None)
}

/// Opens a database that is there, and keeps any server off it.
pub(super) async fn open_alone(path: &Path) -> Result<Store> {
    ensure!(schema_version(path).await? > 0, "it is empty");
    open_to_serve(path).await
}

/// For commits that each touch hundreds of scattered pages. Else each would outgrow the cache, copy every page to a
/// temporary file in case its statement fails, and be followed by a checkpoint that writes it all again.
///
/// It lasts as long as the connection, so only an arcade that needs it pays the 16 MB. SQLite may refuse it in a transaction.
pub(super) async fn expect_scattered_writes(store: &Store) -> sqlx::Result<()> {
    if let Backend::Sqlite { .. } = store.backend {
        let sql = "PRAGMA cache_size = -16000; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 10000";
        sqlx::raw_sql(sql).execute(&store.writer).await?;
    }
    Ok(())
}

/// Notes in the file's header that an account has been deleted since the last [`purge`]. PostgreSQL needs no note.
pub(super) async fn note_deletion(db: &mut Db) -> sqlx::Result<()> {
    if locks::has_locks(db) {
        return Ok(());
    }
    sqlx::query("PRAGMA user_version = 1").execute(db).await.map(drop)
}

/// Writes the file anew if an account has been deleted. Its row was overwritten then, but SQLite may have left a stale
/// copy behind when it moved rows between pages earlier.
pub(super) async fn purge(writer: &AnyPool) -> sqlx::Result<()> {
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size, pragma_user_version
               WHERE user_version = 1";
    let bytes: Option<i64> = sqlx::query_scalar(sql).fetch_optional(writer).await?;
    if bytes.is_some_and(|bytes| bytes <= MOST_PURGED_BYTES) {
        sqlx::raw_sql("VACUUM; PRAGMA user_version = 0").execute(writer).await?;
    }
    Ok(())
}

/// Makes an empty file, unless there is one.
pub(super) fn create(path: &Path) -> Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).context("its folder cannot be made")?;
    }
    private().append(true).create(true).open(path).map(drop).context("it cannot be written")
}

pub(super) async fn check_integrity(path: &Path) -> Result<()> {
    let mut db = AnyConnection::connect_with(&options(path, "ro")?).await?;
    let verdict = sqlx::query_scalar::<_, String>("PRAGMA integrity_check(1)").fetch_one(&mut db).await;
    db.close().await?;
    let verdict = verdict.unwrap_or_else(|error| error.to_string());
    ensure!(verdict == "ok", "it is damaged: {verdict}");
    Ok(())
}

fn connect(path: &Path, claim: Option<File>) -> Result<Store> {
    let pool = |connections| -> Result<AnyPool> {
        let pool = AnyPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false)
            .after_connect(|db, _| Box::pin(async { sqlx::raw_sql(PRAGMAS).execute(db).await.map(drop) }));
        Ok(pool.connect_lazy_with(options(path, "rw")?))
    };
    Ok(Store::new(pool(READERS)?, pool(1)?, Backend::Sqlite { claim: claim.map(Arc::new) }))
}

fn options(path: &Path, mode: &str) -> Result<AnyConnectOptions> {
    super::install_drivers();
    let path = std::path::absolute(path)?;
    let path = utf8_percent_encode(path.to_str().context("its path is not Unicode")?, NON_ALPHANUMERIC);
    Ok(format!("sqlite:{path}?mode={mode}").parse::<AnyConnectOptions>()?.disable_statement_logging())
}

/// For a file that will hold password hashes. SQLite gives `-wal` and `-shm` the mode of their database.
fn private() -> fs::OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Leaves alone a file that the host has opened to a group and no further.
#[cfg(unix)]
fn hide_from_others(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt as _;
    match fs::metadata(path) {
        Ok(file) if file.permissions().mode() & 0o007 != 0 => {
            fs::set_permissions(path, fs::Permissions::from_mode(0o600))
        }
        _ => Ok(()),
    }
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Locks a file beside the database. The system lets go of it however the server ends.
pub(super) fn claim(path: &Path) -> Result<File> {
    let lock_path = with_suffix(&path.canonicalize()?, ".lock");
    let lock =
        File::create(&lock_path).with_context(|| format!("{} cannot be written", lock_path.display()))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!("another Heroboard server is using it"),
        Err(TryLockError::Error(error)) => Err(error).context("it cannot be locked"),
    }
}

pub(super) async fn schema_version(path: &Path) -> Result<usize> {
    const MAGIC: &[u8] = b"SQLite format 3\0";
    let mut head = Vec::new();
    File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut head)?;
    if head.is_empty() {
        return Ok(0);
    }
    ensure!(head == MAGIC, "it is not a SQLite database");

    let mut db = AnyConnection::connect_with(&options(path, "ro")?).await?;
    let version = schema::version(&mut db, "SELECT name FROM sqlite_schema WHERE type = 'table'").await;
    db.close().await?;
    version
}

/// The copy gets its name only once it is whole, checked and on disk.
pub(super) async fn copy_database(path: &Path, copy: &Path) -> Result<()> {
    let partial = std::path::absolute(with_suffix(copy, ".partial"))?;
    // One that a crash has left may have another mode.
    let _ = fs::remove_file(&partial);
    private().write(true).create_new(true).open(&partial)?;
    let mut db = AnyConnection::connect_with(&options(path, "ro")?).await?;
    let copied = sqlx::query("VACUUM INTO $1").bind(partial.to_str()).execute(&mut db).await;
    db.close().await?;
    if let Err(error) = async {
        copied?;
        check_integrity(&partial).await
    }
    .await
    {
        fs::remove_file(&partial)?;
        return Err(error);
    }
    File::options().append(true).open(&partial)?.sync_all()?;
    Ok(fs::rename(partial, copy)?)
}
