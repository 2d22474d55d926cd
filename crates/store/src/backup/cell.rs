//! One value of one row, between SQL and JSON.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{Row, ValueRef};

use crate::sql::Statement;
use crate::{Result, StoreError, storable};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Cell {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Bytes { base64: String },
}

impl Cell {
    pub fn read(row: &AnyRow, index: usize) -> Result<Self> {
        let value = row.try_get_raw(index)?;
        Ok(match value.type_info().kind() {
            _ if value.is_null() => Self::Null,
            AnyTypeInfoKind::Text => Self::Text(row.try_get(index)?),
            AnyTypeInfoKind::Double => Self::Real(row.try_get(index)?),
            AnyTypeInfoKind::Blob => {
                Self::Bytes { base64: STANDARD.encode(row.try_get::<&[u8], _>(index)?) }
            }
            _ => Self::Integer(row.try_get(index)?),
        })
    }

    /// A null is not bound but written out, since PostgreSQL would ask for its type.
    pub fn bind<'q>(&self, statement: Statement<'q>) -> Result<Statement<'q>> {
        Ok(match self {
            Self::Null => statement,
            Self::Integer(number) => statement.bind(number),
            Self::Real(number) => statement.bind(number),
            Self::Text(text) => statement.bind(&*storable(text)),
            Self::Bytes { base64 } => {
                statement.bind(STANDARD.decode(base64).map_err(StoreError::bad_backup)?)
            }
        })
    }
}
