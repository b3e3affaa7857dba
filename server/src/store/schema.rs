//! Schema versions, and migrating to the newest.

use anyhow::{Result, ensure};
use heroboard_migrations::{Migrations, POSTGRES, SQLITE};
use sqlx::SqlSafeStr as _;
use sqlx::migrate::{Migration, MigrationType, Migrator};

use super::Db;

pub(super) const MIGRATIONS_TABLE: &str = "_sqlx_migrations";
const NEWEST: usize = SQLITE.len();
const _: () = assert!(POSTGRES.len() == NEWEST, "each migration is written for both databases");

/// 0 for an empty database. Anything that is not ours, or is newer than us, is an error.
pub(super) async fn version(db: &mut Db, list_tables: &'static str) -> Result<usize> {
    let tables: Vec<String> = sqlx::query_scalar(list_tables).fetch_all(&mut *db).await?;
    let has = |table: &str| tables.iter().any(|other| other == table);
    if tables.len() <= usize::from(has(MIGRATIONS_TABLE)) {
        return Ok(0);
    }
    ensure!(has(MIGRATIONS_TABLE) && has("matches") && has("players"), "it belongs to another program");
    let query = sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations");
    let version: i64 = query.fetch_one(db).await?;
    let version = usize::try_from(version)?;
    ensure!(
        version <= NEWEST,
        "a newer Heroboard wrote it (schema {version}; this version knows up to {NEWEST})"
    );
    Ok(version)
}

pub(super) fn ensure_current(version: usize) -> Result<()> {
    ensure!(version == NEWEST, "it is not up to date: start this version's server on it first");
    Ok(())
}

pub(super) fn migrator(migrations: Migrations) -> Migrator {
    let migrations = migrations.iter().zip(1..).map(|(&(name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect())
}
