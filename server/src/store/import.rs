//! Copying a SQLite arcade into PostgreSQL, whole or not at all. It finds the tables in the file.

use anyhow::{Context as _, Result, bail, ensure};
use futures_util::TryStreamExt as _;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Connection as _, Row as _};

use super::rows::{self, Statement};
use super::{Db, Location, Store, postgres, schema, sqlite};

const ROWS_IN_MEMORY: usize = 256;

enum Cell {
    Integer(Option<i64>),
    Text(Option<String>),
    Blob(Option<Vec<u8>>),
}

impl Store {
    /// Gives each table's name and number of rows.
    pub(crate) async fn import(file: &str, database: &str) -> Result<Vec<(String, i64)>> {
        let (from, to) = (Location::parse(file)?, Location::parse(database)?);
        let (Location::File(path), Location::Postgres(options)) = (&from, &to) else {
            bail!(
                "import copies a SQLite file into PostgreSQL: give --database postgres://… and then the file"
            );
        };
        let source = sqlite::open_alone(path).await.with_context(|| from.cannot_use())?;
        let copy = async {
            let mut target = postgres::migrate(options).await?;
            let mut db = target.begin().await?;
            let counts = copy_all(&mut *source.read().await?, &mut db).await?;
            db.commit().await?;
            target.close().await?;
            anyhow::Ok(counts)
        };
        let counts = copy.await.with_context(|| to.cannot_use());
        source.close().await;
        counts
    }
}

async fn copy_all(source: &mut Db, target: &mut Db) -> Result<Vec<(String, i64)>> {
    sqlx::raw_sql("LOCK players").execute(&mut *target).await?;
    let sql = "SELECT COUNT(*) FROM players WHERE id NOT LIKE 'bot-%'";
    let players: i64 = sqlx::query_scalar(sql).fetch_one(&mut *target).await?;
    ensure!(players == 0, "it has players already, and an import replaces nothing");
    // The built-in bots and the arcade's keys come with the rest.
    sqlx::raw_sql("DELETE FROM players; DELETE FROM secrets; DELETE FROM certificates")
        .execute(&mut *target)
        .await?;

    let sql =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> $1 AND name NOT LIKE 'sqlite%'";
    let tables: Vec<String> =
        sqlx::query_scalar(sql).bind(schema::MIGRATIONS_TABLE).fetch_all(&mut *source).await?;
    let mut counts = Vec::new();
    for table in tables {
        let is_plain = table.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        ensure!(is_plain, "the file has a table {table:?} that is not Heroboard's");
        copy(source, target, &table).await.with_context(|| format!("cannot copy the table {table}"))?;
        let (there, here) = (count(source, &table).await?, count(target, &table).await?);
        ensure!(there == here, "only {here} of the {there} rows of {table} were taken");
        counts.push((table, here));
    }
    let sql = "SELECT setval(pg_get_serial_sequence('rankings', 'id'), MAX(id)) FROM rankings; ANALYZE";
    sqlx::raw_sql(sql).execute(target).await?;
    Ok(counts)
}

async fn copy(source: &mut Db, target: &mut Db, table: &str) -> Result<()> {
    let query =
        sqlx::query_as("SELECT '\"' || replace(name, '\"', '\"\"') || '\"', type FROM pragma_table_info($1)");
    let columns: Vec<(String, String)> = query.bind(table).fetch_all(&mut *source).await?;
    let names: Vec<&str> = columns.iter().map(|(name, _)| name.as_str()).collect();
    let select = AssertSqlSafe(format!("SELECT {} FROM {table}", names.join(", ")));
    let mut groups =
        sqlx::query(select).try_map(|row| cells(&row, &columns)).fetch(source).try_chunks(ROWS_IN_MEMORY);
    while let Some(group) = groups.try_next().await.map_err(|error| error.1)? {
        rows::insert(target, table, &names, &group, |insert, row| row.iter().fold(insert, bind)).await?;
    }
    Ok(())
}

/// By the columns' types, because PostgreSQL wants to know the type of a null too.
fn cells(row: &AnyRow, columns: &[(String, String)]) -> sqlx::Result<Vec<Cell>> {
    let cells = columns.iter().enumerate().map(|(at, (_, kind))| match kind.as_str() {
        "INTEGER" => row.try_get(at).map(Cell::Integer),
        "BLOB" => row.try_get(at).map(Cell::Blob),
        _ => row.try_get(at).map(Cell::Text),
    });
    cells.collect()
}

fn bind(insert: Statement, cell: &Cell) -> Statement {
    match cell {
        Cell::Integer(integer) => insert.bind(integer),
        Cell::Text(text) => insert.bind(text),
        Cell::Blob(blob) => insert.bind(blob),
    }
}

async fn count(db: &mut Db, table: &str) -> Result<i64> {
    Ok(sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {table}"))).fetch_one(db).await?)
}
