CREATE TABLE agent_invitations (
    id TEXT PRIMARY KEY,
    secret_hash TEXT NOT NULL UNIQUE,
    project_id TEXT NOT NULL REFERENCES projects (id),
    -- Absent for an invitation to the whole project.
    session_id TEXT REFERENCES sessions (id),
    label TEXT NOT NULL,
    role TEXT NOT NULL,
    created_by TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    revoked_at BIGINT
);
CREATE INDEX agent_invitations_by_target ON agent_invitations (project_id, session_id, created_at);
CREATE INDEX agent_invitations_by_inviter ON agent_invitations (created_by, expires_at);

ALTER TABLE instance ADD COLUMN agents_paused_at BIGINT;
ALTER TABLE projects ADD COLUMN closed_to_agents_at BIGINT;

-- Who may change which of a tool's inputs.
CREATE TABLE input_policies (
    tool_id TEXT PRIMARY KEY,
    policy TEXT NOT NULL
);

-- Exports that wait for an agent to fetch them. The bytes are a blob.
CREATE TABLE agent_exports (
    secret_hash TEXT PRIMARY KEY,
    agent_id TEXT NOT NULL REFERENCES agent_invitations (id),
    name TEXT NOT NULL,
    content_type TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE design_systems (
    project_id TEXT PRIMARY KEY REFERENCES projects (id),
    source TEXT NOT NULL
);
