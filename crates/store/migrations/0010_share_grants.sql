-- An invitation from Share: one agent in one document, while its inviter has that document open.
CREATE TABLE share_grants (
    id TEXT PRIMARY KEY,
    secret_hash TEXT NOT NULL UNIQUE,
    session_id TEXT NOT NULL,
    project_id TEXT NOT NULL,
    inviter_id TEXT NOT NULL,
    role TEXT NOT NULL,
    -- What the inviter called the agent, and what the agent called itself.
    name TEXT,
    joined_as TEXT,
    -- The way in, when a page or the server holds the token for the agent.
    hosted_by TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    ended_at BIGINT
);
CREATE INDEX share_grants_standing ON share_grants (id) WHERE ended_at IS NULL;
