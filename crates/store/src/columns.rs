//! Reads the columns that `Any` cannot decode by itself.

use std::fmt::Display;
use std::str::FromStr;

use easel_access::Timestamp;
use serde::de::DeserializeOwned;
use sqlx::Row;
use sqlx::any::AnyRow;

use crate::{Result, StoreError};

pub(crate) trait Columns {
    fn time(&self, column: &str) -> Result<Timestamp>;
    fn optional_time(&self, column: &str) -> Result<Option<Timestamp>>;
    fn count(&self, column: &str) -> Result<u64>;
    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T>;
    fn optional_parsed<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>>;
    /// The distinct names that `string_agg` joined with newlines, sorted.
    fn names(&self, column: &str) -> Result<Vec<String>>;

    fn parsed<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T> {
        self.optional_parsed(column)?.ok_or_else(|| damaged(column, "it is empty"))
    }
}

impl Columns for AnyRow {
    fn time(&self, column: &str) -> Result<Timestamp> {
        Ok(Timestamp::from_millis(self.try_get(column)?))
    }

    fn optional_time(&self, column: &str) -> Result<Option<Timestamp>> {
        Ok(self.try_get::<Option<i64>, _>(column)?.map(Timestamp::from_millis))
    }

    fn count(&self, column: &str) -> Result<u64> {
        self.try_get::<i64, _>(column)?.try_into().map_err(|cause| damaged(column, cause))
    }

    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        Ok(serde_json::from_str(self.try_get(column)?)?)
    }

    fn optional_parsed<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>> {
        let text: Option<&str> = self.try_get(column)?;
        text.map(str::parse).transpose().map_err(|cause| damaged(column, cause))
    }

    fn names(&self, column: &str) -> Result<Vec<String>> {
        let joined: Option<&str> = self.try_get(column)?;
        let mut names: Vec<_> = joined.unwrap_or_default().lines().map(String::from).collect();
        names.sort();
        names.dedup();
        Ok(names)
    }
}

fn damaged(column: &str, cause: impl Display) -> StoreError {
    StoreError::Damaged(format!("column {column}: {cause}"))
}
