//! Backups on a schedule. The folder is the only record of them, so a restart neither adds one nor puts one off.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result};
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use crate::config::Backups;
use crate::services::Services;
use crate::store::Store;
use crate::telemetry::Telemetry;
use crate::wall_clock::{self, UnixMs};

/// After a failure, and in case the clock has been set or the machine has slept.
const LOOK_AGAIN_WITHIN: Duration = Duration::from_secs(5 * 60);

/// Runs until it is dropped.
pub(crate) async fn run(plan: &Backups, database: &str, services: &Arc<Services>) {
    loop {
        // On a thread of its own, since the folder may be on a slow disk, or on a share that hangs.
        let own = (plan.clone(), database.to_owned(), services.clone());
        let done = spawn_blocking(move || {
            Handle::current().block_on(back_up_if_due(&own.0, &own.1, &own.2.telemetry))
        });
        let wait = done.await.map_err(anyhow::Error::from).flatten().unwrap_or_else(|error| {
            services.telemetry.backup_failures.increment(1);
            tracing::error!(error = format!("{error:#}"), "the backup has failed; the older ones are kept");
            plan.every
        });
        sleep(wait.min(LOOK_AGAIN_WITHIN)).await;
    }
}

/// Gives the time until the next.
async fn back_up_if_due(plan: &Backups, database: &str, telemetry: &Telemetry) -> Result<Duration> {
    // Several arcades may share a folder.
    let prefix = format!("{}-", Path::new(database).file_stem().unwrap_or_default().display());
    let list = |suffix| {
        list(&plan.folder, &prefix, suffix).with_context(|| format!("cannot use {}", plan.folder.display()))
    };
    let (now, older) = (wall_clock::now(), list(".db")?);
    if let Some((made_at, _)) = older.iter().find(|(made_at, _)| *made_at <= now) {
        telemetry.last_backup.set(*made_at as f64 / 1000.0);
        let age = Duration::from_millis(now.abs_diff(*made_at));
        if age < plan.every {
            return Ok(plan.every - age);
        }
    }
    remove(&[list(".db.partial")?, list(".db.partial-journal")?].concat())?;
    let file = plan.folder.join(format!("{prefix}{}.db", wall_clock::for_file_name(now)));
    Store::back_up(database, &file).await?;
    telemetry.last_backup.set(now as f64 / 1000.0);
    tracing::info!(file = %file.display(), "made a backup");
    remove(older.get(plan.keep.get() - 1..).unwrap_or_default())?;
    Ok(plan.every)
}

/// The newest first.
fn list(folder: &Path, prefix: &str, suffix: &str) -> std::io::Result<Vec<(UnixMs, PathBuf)>> {
    let time_in =
        |name: &OsStr| wall_clock::from_file_name(name.to_str()?.strip_prefix(prefix)?.strip_suffix(suffix)?);
    fs::create_dir_all(folder)?;
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        files.extend(time_in(&entry.file_name()).map(|made_at| (made_at, entry.path())));
    }
    files.sort_by(|one, other| other.cmp(one));
    Ok(files)
}

fn remove(files: &[(UnixMs, PathBuf)]) -> Result<()> {
    files.iter().try_for_each(|(_, file)| {
        fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))
    })
}
