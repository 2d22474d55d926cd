CREATE TABLE oauth_clients (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- A JSON array.
    redirect_uris TEXT NOT NULL,
    -- Absent for a public client.
    secret_hash TEXT,
    created_at BIGINT NOT NULL,
    -- When someone last let it in.
    approved_at BIGINT
);
CREATE INDEX oauth_clients_by_approval ON oauth_clients (approved_at, created_at);

-- How a client holds an invitation. Each refresh rewrites the row, so refreshing takes no room.
CREATE TABLE oauth_grants (
    agent_id TEXT PRIMARY KEY REFERENCES agent_invitations (id),
    client_id TEXT NOT NULL REFERENCES oauth_clients (id),
    resource TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    code_challenge TEXT NOT NULL,
    code_hash TEXT NOT NULL UNIQUE,
    -- The part that all of its refresh tokens share, by which a spent one is still known.
    family_hash TEXT UNIQUE,
    refresh_hash TEXT,
    access_hash TEXT UNIQUE,
    -- Of the code, and then of each access token.
    expires_at BIGINT NOT NULL
);
