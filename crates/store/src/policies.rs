//! What admins decide for the whole instance.

use easel_access::{InputPolicy, Timestamp};

use crate::columns::Columns;
use crate::{Result, Store, Tx};

impl Store {
    /// Empty unless an admin has set one.
    pub async fn input_policy(&self, tool_id: &str) -> Result<InputPolicy> {
        let query = sqlx::query("SELECT policy FROM input_policies WHERE tool_id = $1");
        let row = query.bind(tool_id).fetch_optional(self.read()).await?;
        row.map_or_else(|| Ok(InputPolicy::default()), |row| row.json("policy"))
    }

    pub async fn agents_paused_at(&self) -> Result<Option<Timestamp>> {
        let query = sqlx::query("SELECT agents_paused_at FROM instance");
        query.fetch_one(self.read()).await?.optional_time("agents_paused_at")
    }
}

impl Tx {
    pub async fn put_input_policy(&mut self, tool_id: &str, policy: &InputPolicy) -> Result<()> {
        sqlx::query(
            "INSERT INTO input_policies (tool_id, policy) VALUES ($1, $2)
             ON CONFLICT (tool_id) DO UPDATE SET policy = excluded.policy",
        )
        .bind(tool_id)
        .bind(serde_json::to_string(policy)?)
        .execute(self.conn())
        .await?;
        self.access_changed();
        Ok(())
    }

    pub async fn set_agents_paused(&mut self, paused: bool) -> Result<()> {
        let query = sqlx::query("UPDATE instance SET agents_paused_at = $1");
        query.bind(paused.then(|| self.now().millis())).execute(self.conn()).await?;
        self.access_changed();
        Ok(())
    }
}
