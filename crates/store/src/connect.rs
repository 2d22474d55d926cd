//! Connection pools.

use std::path::Path;

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyPool, ConnectOptions};

use crate::Result;

const READERS: u32 = 4;

/// `synchronous = FULL` is what makes a commit survive a power cut in WAL mode.
const PRAGMAS: &str =
    "PRAGMA busy_timeout = 15000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;";

/// The readers, and a pool that holds the one writer.
pub(crate) async fn sqlite(file: &Path) -> Result<(AnyPool, AnyPool)> {
    sqlx::any::install_default_drivers();
    let url = SqliteConnectOptions::new()
        .filename(std::path::absolute(file)?)
        .create_if_missing(true)
        .to_url_lossy();
    let options = AnyConnectOptions::from_url(&url)?.disable_statement_logging();
    let pool = |size| {
        AnyPoolOptions::new().max_connections(size).test_before_acquire(false).after_connect(
            |connection, _| {
                Box::pin(async move { sqlx::raw_sql(PRAGMAS).execute(connection).await.map(drop) })
            },
        )
    };
    let writers = pool(1).connect_with(options.clone()).await?;
    Ok((pool(READERS).connect_lazy_with(options), writers))
}
