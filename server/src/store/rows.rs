//! Inserting many rows with few statements.

use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe};

use super::{Db, Result};

/// Rows in a statement. With so few sizes, each is prepared only once.
const GROUPS: [usize; 3] = [64, 8, 1];

pub(super) type Insert = Query<'static, Any, AnyArguments>;

/// Adds `rows` to `table`, skipping those whose key it has. `bind` binds one row's `columns`.
pub(super) async fn insert<Row: Sync>(
    db: &mut Db,
    table: &str,
    columns: &[&str],
    mut rows: &[Row],
    bind: impl Fn(Insert, &Row) -> Insert,
) -> Result<()> {
    for size in GROUPS {
        if rows.len() < size {
            continue;
        }
        let sql = statement(table, columns, size);
        while let Some((group, rest)) = rows.split_at_checked(size) {
            let query = group.iter().fold(sqlx::query(AssertSqlSafe(sql.as_str())), &bind);
            query.execute(&mut *db).await?;
            rows = rest;
        }
    }
    Ok(())
}

fn statement(table: &str, columns: &[&str], rows: usize) -> String {
    let parameters: Vec<_> = (1..=rows * columns.len()).map(|number| format!("${number}")).collect();
    let rows: Vec<_> = parameters.chunks(columns.len()).map(|row| row.join(", ")).collect();
    format!(
        "INSERT INTO {table} ({}) VALUES ({}) ON CONFLICT DO NOTHING",
        columns.join(", "),
        rows.join("), (")
    )
}
