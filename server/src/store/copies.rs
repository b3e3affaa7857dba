//! Backing a SQLite file up, and putting a backup in its place.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};

use super::sqlite::{check_integrity, claim, copy_database, create, schema_version, with_suffix};
use super::{Location, Store};
use crate::wall_clock;

impl Store {
    /// Writes a consistent copy, also while a server is running.
    pub(crate) async fn back_up(database: &str, copy: &Path) -> Result<()> {
        let location = Location::parse(database)?;
        let Location::File(path) = &location else { bail!("backup is for SQLite; PostgreSQL has pg_dump") };
        ensure!(
            schema_version(path).await.with_context(|| location.cannot_use())? > 0,
            "{database} is empty"
        );
        ensure!(!copy.exists(), "{} is there already, and a backup replaces nothing", copy.display());
        copy_database(path, copy).await.with_context(|| format!("cannot write {}", copy.display()))
    }

    /// Gives where the old database is now, if there was one.
    pub(crate) async fn restore(database: &str, backup: &Path) -> Result<Option<PathBuf>> {
        let location = Location::parse(database)?;
        let Location::File(path) = &location else {
            bail!("restore is for SQLite; PostgreSQL has pg_restore")
        };
        let check = async {
            ensure!(schema_version(backup).await? > 0, "it is empty");
            ensure!(backup.canonicalize().ok() != path.canonicalize().ok(), "it is the database itself");
            check_integrity(backup).await
        };
        check
            .await
            .with_context(|| format!("cannot restore {}, and nothing has changed", backup.display()))?;
        replace(path, backup).await.with_context(|| location.cannot_use())
    }
}

async fn replace(path: &Path, backup: &Path) -> Result<Option<PathBuf>> {
    let owned_like = fs::metadata(path).ok();
    create(path)?;
    let (_claim, path) = (claim(path)?, path.canonicalize()?);
    let folder = path.parent().context("it is in no folder")?;
    let fresh = with_suffix(&path, ".restored");
    copy_database(backup, &fresh).await?;
    // Root may be restoring it for a service that has its own user. Anybody else's files stay theirs.
    #[cfg(unix)]
    for file in [&fresh, &with_suffix(&path, ".lock")] {
        use std::os::unix::fs::{MetadataExt as _, chown};
        let model = owned_like.clone().map_or_else(|| fs::metadata(folder), Ok)?;
        let _ = chown(file, Some(model.uid()), Some(model.gid()));
    }

    let aside = with_suffix(&path, &format!(".before-{}", wall_clock::for_file_name(wall_clock::now())));
    ensure!(!aside.exists(), "{} is there already; try again in a second", aside.display());
    // The logs go first. SQLite would lay them over whichever file has this name.
    for suffix in ["-wal", "-shm", "-journal", ""] {
        let old = with_suffix(&path, suffix);
        if old.exists() && (owned_like.is_some() || old != path) {
            fs::rename(old, with_suffix(&aside, suffix))?;
        }
    }
    fs::rename(fresh, &path)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(owned_like.map(|_| aside))
}
