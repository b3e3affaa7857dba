//! Reading and writing many rows with few statements.

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe};

use super::{Db, Result};

/// Rows in a statement. With so few sizes, each is prepared only once.
const INSERTED_AT_ONCE: [usize; 3] = [64, 8, 1];
const GIVEN_AT_ONCE: [usize; 3] = [1, 8, 32];

pub(super) type Statement = Query<'static, Any, AnyArguments>;

/// Adds `rows` to `table`, skipping those whose key it has. `bind` binds one row's `columns`.
pub(super) async fn insert<Row: Sync>(
    db: &mut Db,
    table: &str,
    columns: &[&str],
    mut rows: &[Row],
    bind: impl Fn(Statement, &Row) -> Statement,
) -> Result<()> {
    for size in INSERTED_AT_ONCE {
        if rows.len() < size {
            continue;
        }
        let values = values(columns.len(), size);
        let sql = format!("INSERT INTO {table} ({}) {values} ON CONFLICT DO NOTHING", columns.join(", "));
        while let Some((group, rest)) = rows.split_at_checked(size) {
            let query = group.iter().fold(sqlx::query(AssertSqlSafe(sql.as_str())), &bind);
            query.execute(&mut *db).await?;
            rows = rest;
        }
    }
    Ok(())
}

/// Runs `sql` on one group of `rows` after another, which it reads as the table `given`, and collects its answers.
/// No two rows may be the same.
pub(super) async fn over<Row: Sync>(
    db: &mut Db,
    columns: &[&str],
    sql: &'static str,
    rows: &[Row],
    bind: impl Fn(Statement, &Row) -> Statement,
) -> Result<Vec<AnyRow>> {
    let ([.., most], mut answers) = (GIVEN_AT_ONCE, Vec::new());
    for group in rows.chunks(most) {
        // A group is filled up with repeats, which DISTINCT takes out again.
        let size = GIVEN_AT_ONCE.into_iter().find(|size| *size >= group.len()).unwrap_or(most);
        let (names, values) = (columns.join(", "), values(columns.len(), size));
        let sql = format!("WITH given ({names}) AS (SELECT DISTINCT * FROM ({values}) AS filled) {sql}");
        let query = group.iter().cycle().take(size).fold(sqlx::query(AssertSqlSafe(sql)), &bind);
        answers.extend(query.fetch_all(&mut *db).await?);
    }
    Ok(answers)
}

fn values(columns: usize, rows: usize) -> String {
    let parameters: Vec<_> = (1..=rows * columns).map(|number| format!("${number}")).collect();
    let rows: Vec<_> = parameters.chunks(columns).map(|row| row.join(", ")).collect();
    format!("VALUES ({})", rows.join("), ("))
}
