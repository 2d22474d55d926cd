//! The schema. A released migration never changes; add another.

use std::sync::Arc;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyPool, SqlSafeStr};

use crate::{Result, StoreError};

const MIGRATIONS: &[(i64, &str, &str)] = &[
    (1, "instance", include_str!("../migrations/0001_instance.sql")),
    (2, "audit", include_str!("../migrations/0002_audit.sql")),
    (3, "documents", include_str!("../migrations/0003_documents.sql")),
    (4, "accounts", include_str!("../migrations/0004_accounts.sql")),
    (5, "projects", include_str!("../migrations/0005_projects.sql")),
    (6, "files", include_str!("../migrations/0006_files.sql")),
    (7, "agents", include_str!("../migrations/0007_agents.sql")),
    (8, "activity", include_str!("../migrations/0008_activity.sql")),
    (10, "share_grants", include_str!("../migrations/0010_share_grants.sql")),
    (12, "review", include_str!("../migrations/0012_review.sql")),
    (13, "oauth", include_str!("../migrations/0013_oauth.sql")),
];

pub(crate) async fn run(db: &AnyPool) -> Result<()> {
    let migrations = MIGRATIONS.iter().map(|&(version, name, sql)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect()).run(db).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => StoreError::NewerDatabase,
        other => StoreError::Migration(Arc::new(other)),
    })
}
