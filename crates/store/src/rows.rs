//! Multi-row inserts: one statement for a whole group costs far less than one for each row.

use std::fmt::Write;

use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AssertSqlSafe};

use crate::Result;

pub(crate) type Statement<'q> = Query<'q, Any, AnyArguments>;

/// Few enough sizes that the prepared statements stay cached.
const CHUNK_SIZES: [usize; 6] = [32, 16, 8, 4, 2, 1];

/// Inserts `rows` into `table`. `bind` binds one row's values in the order of `columns`.
pub(crate) async fn insert_all<T>(
    db: &mut AnyConnection,
    table: &'static str,
    columns: &[&'static str],
    mut rows: &[T],
    bind: impl for<'q> Fn(Statement<'q>, &T) -> Statement<'q>,
) -> Result<()> {
    while let Some(size) = CHUNK_SIZES.into_iter().find(|&size| size <= rows.len()) {
        let (chunk, rest) = rows.split_at(size);
        let statement = sqlx::query(AssertSqlSafe(insert_sql(table, columns, size)));
        chunk.iter().fold(statement, &bind).execute(&mut *db).await?;
        rows = rest;
    }
    Ok(())
}

fn insert_sql(table: &str, columns: &[&str], rows: usize) -> String {
    let mut sql = format!("INSERT INTO {table} ({}) VALUES ", columns.join(", "));
    for index in 0..rows * columns.len() {
        let lead = match (index, index % columns.len()) {
            (0, _) => "(",
            (_, 0) => "),(",
            _ => ",",
        };
        let _ = write!(sql, "{lead}${}", index + 1);
    }
    sql + ")"
}
