//! OAuth clients, and the tokens by which they hold invitations.

use easel_access::{SecretHash, Timestamp};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use crate::columns::Columns;
use crate::{Result, Store, Tx};

pub struct Client {
    pub id: String,
    /// What it calls itself. Nobody has checked this.
    pub name: String,
    pub redirect_uris: Vec<String>,
    /// Absent for a public client.
    pub secret_hash: Option<String>,
}

pub struct Grant {
    /// The invitation's id.
    pub agent_id: String,
    pub client_id: String,
    /// The one URL at which its tokens work.
    pub resource: String,
    pub redirect_uri: String,
    pub code_challenge: String,
    /// Of the code, and then of each access token.
    pub expires_at: Timestamp,
    /// Absent until the code has been exchanged.
    pub refresh_hash: Option<String>,
}

/// What a grant can be found by.
#[derive(Clone, Copy)]
pub enum Credential {
    Code,
    AccessToken,
    RefreshFamily,
}

pub struct Tokens {
    pub family: SecretHash,
    pub refresh: SecretHash,
    pub access: SecretHash,
    pub expires_at: Timestamp,
}

impl Store {
    pub async fn oauth_client(&self, id: &str) -> Result<Option<Client>> {
        let query = sqlx::query("SELECT * FROM oauth_clients WHERE id = $1").bind(id);
        query.fetch_optional(self.read()).await?.as_ref().map(read_client).transpose()
    }

    /// The id and registration time of each client that nobody has let in yet, oldest first.
    pub async fn unapproved_oauth_clients(&self) -> Result<Vec<(String, Timestamp)>> {
        let query = sqlx::query(
            "SELECT id, created_at FROM oauth_clients WHERE approved_at IS NULL ORDER BY created_at",
        );
        let rows = query.fetch_all(self.read()).await?;
        rows.iter().map(|row| Ok((row.try_get("id")?, row.time("created_at")?))).collect()
    }

    pub async fn oauth_grant(&self, by: Credential, secret: &SecretHash) -> Result<Option<Grant>> {
        let column = match by {
            Credential::Code => "code_hash",
            Credential::AccessToken => "access_hash",
            Credential::RefreshFamily => "family_hash",
        };
        let sql = format!("SELECT * FROM oauth_grants WHERE {column} = $1");
        let query = sqlx::query(AssertSqlSafe(sql)).bind(secret.as_str());
        query.fetch_optional(self.read()).await?.as_ref().map(read_grant).transpose()
    }
}

fn read_client(row: &AnyRow) -> Result<Client> {
    Ok(Client {
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        redirect_uris: row.json("redirect_uris")?,
        secret_hash: row.try_get("secret_hash")?,
    })
}

fn read_grant(row: &AnyRow) -> Result<Grant> {
    Ok(Grant {
        agent_id: row.try_get("agent_id")?,
        client_id: row.try_get("client_id")?,
        resource: row.try_get("resource")?,
        redirect_uri: row.try_get("redirect_uri")?,
        code_challenge: row.try_get("code_challenge")?,
        expires_at: row.time("expires_at")?,
        refresh_hash: row.try_get("refresh_hash")?,
    })
}

impl Tx {
    pub async fn insert_oauth_client(&mut self, client: &Client) -> Result<()> {
        sqlx::query(
            "INSERT INTO oauth_clients (id, name, redirect_uris, secret_hash, created_at)
             VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(&client.id)
        .bind(&client.name)
        .bind(serde_json::to_string(&client.redirect_uris)?)
        .bind(client.secret_hash.as_deref())
        .bind(self.now().millis())
        .execute(self.conn())
        .await?;
        Ok(())
    }

    pub async fn delete_oauth_client(&mut self, id: &str) -> Result<()> {
        let query = sqlx::query("DELETE FROM oauth_clients WHERE id = $1");
        query.bind(id).execute(self.conn()).await?;
        Ok(())
    }

    /// Also marks the client as approved.
    pub async fn insert_oauth_grant(&mut self, code: &SecretHash, grant: &Grant) -> Result<()> {
        let approve = sqlx::query("UPDATE oauth_clients SET approved_at = $2 WHERE id = $1");
        approve.bind(&grant.client_id).bind(self.now().millis()).execute(self.conn()).await?;
        sqlx::query(
            "INSERT INTO oauth_grants (agent_id, client_id, resource, redirect_uri, code_challenge,
                code_hash, expires_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
        )
        .bind(&grant.agent_id)
        .bind(&grant.client_id)
        .bind(&grant.resource)
        .bind(&grant.redirect_uri)
        .bind(&grant.code_challenge)
        .bind(code.as_str())
        .bind(grant.expires_at.millis())
        .execute(self.conn())
        .await?;
        Ok(())
    }

    /// Puts `tokens` in place of the refresh token `spent`, or of the code when that is `None`.
    /// Returns `false`, and changes nothing, if that was spent before.
    pub async fn rotate_oauth_tokens(
        &mut self,
        agent_id: &str,
        spent: Option<&SecretHash>,
        tokens: &Tokens,
    ) -> Result<bool> {
        let rotated = sqlx::query(
            "UPDATE oauth_grants SET family_hash = $3, refresh_hash = $4, access_hash = $5, expires_at = $6
             WHERE agent_id = $1 AND refresh_hash IS NOT DISTINCT FROM $2",
        )
        .bind(agent_id)
        .bind(spent.map(SecretHash::as_str))
        .bind(tokens.family.as_str())
        .bind(tokens.refresh.as_str())
        .bind(tokens.access.as_str())
        .bind(tokens.expires_at.millis())
        .execute(self.conn())
        .await?;
        Ok(rotated.rows_affected() == 1)
    }
}
