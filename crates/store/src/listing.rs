//! Searching and paging in SQL.

use std::fmt::Write;

use sqlx::any::AnyRow;
use sqlx::{AnyPool, AssertSqlSafe};

use crate::Result;
use crate::columns::Columns;

#[derive(Clone, Copy, Debug)]
pub struct PageRange {
    pub offset: u32,
    pub limit: u32,
}

#[derive(Clone, Debug)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub total: u64,
    /// `None` on the last page.
    pub next_offset: Option<u64>,
}

/// The `FROM … WHERE …` of a list. Only fixed text enters the SQL; all else is bound.
pub(crate) struct Listing {
    sql: String,
    values: Vec<String>,
}

impl Listing {
    pub(crate) fn from(tables: &'static str) -> Self {
        Self { sql: format!("FROM {tables} WHERE 1 = 1"), values: Vec::new() }
    }

    pub(crate) fn require(&mut self, condition: &'static str) {
        let _ = write!(self.sql, " AND ({condition})");
    }

    /// Each `$1` in `condition` stands for `value`.
    pub(crate) fn require_with(&mut self, condition: &'static str, value: &str) {
        self.values.push(value.to_owned());
        let condition = condition.replace("$1", &format!("${}", self.values.len()));
        let _ = write!(self.sql, " AND ({condition})");
    }

    /// Keeps the rows whose `search_text` holds every word of `query`, in any case.
    pub(crate) fn search(&mut self, query: &str) {
        for word in search_text(query).split_whitespace() {
            let literal = word.replace('!', "!!").replace('%', "!%").replace('_', "!_");
            self.require_with("search_text LIKE $1 ESCAPE '!'", &format!("%{literal}%"));
        }
    }

    pub(crate) async fn page<T>(
        &self,
        db: &AnyPool,
        columns: &'static str,
        order: &'static str,
        range: PageRange,
        read: impl Fn(&AnyRow) -> Result<T>,
    ) -> Result<Page<T>> {
        let statement = |sql: String| {
            self.values.iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, text| query.bind(text))
        };
        let (from, bound) = (&self.sql, self.values.len());
        let paging = format!("LIMIT ${} OFFSET ${}", bound + 1, bound + 2);
        let rows = statement(format!("SELECT {columns} {from} ORDER BY {order} {paging}"))
            .bind(i64::from(range.limit))
            .bind(i64::from(range.offset))
            .fetch_all(db)
            .await?;
        let counted = statement(format!("SELECT COUNT(*) AS total {from}")).fetch_one(db).await?;
        let (total, end) = (counted.count("total")?, u64::from(range.offset) + rows.len() as u64);
        let items = rows.iter().map(read).collect::<Result<_>>()?;
        Ok(Page { items, total, next_offset: (end < total).then_some(end) })
    }
}

/// Case is folded here because SQLite folds only ASCII.
pub(crate) fn search_text(text: &str) -> String {
    text.to_lowercase()
}
