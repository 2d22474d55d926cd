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
    rows: &[T],
    bind: impl for<'q> Fn(Statement<'q>, &T) -> Statement<'q>,
) -> Result<()> {
    for chunk in chunks(rows) {
        let sql = format!(
            "INSERT INTO {table} ({}) {}",
            columns.join(", "),
            values_sql(columns.len(), chunk.len())
        );
        chunk.iter().fold(sqlx::query(AssertSqlSafe(sql)), &bind).execute(&mut *db).await?;
    }
    Ok(())
}

pub(crate) fn chunks<T>(mut rows: &[T]) -> Vec<&[T]> {
    let mut chunks = Vec::new();
    while let Some(size) = CHUNK_SIZES.into_iter().find(|&size| size <= rows.len()) {
        chunks.extend(rows.split_off(..size));
    }
    chunks
}

/// `VALUES ($1,$2),($3,$4)`
pub(crate) fn values_sql(columns: usize, rows: usize) -> String {
    let mut sql = String::from("VALUES ");
    for index in 0..rows * columns {
        let lead = match (index, index % columns) {
            (0, _) => "(",
            (_, 0) => "),(",
            _ => ",",
        };
        let _ = write!(sql, "{lead}${}", index + 1);
    }
    sql + ")"
}
