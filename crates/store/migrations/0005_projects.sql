CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    owner_id TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL,
    archived_at BIGINT
);

-- The groups that a project is visible to. A private project has none.
CREATE TABLE project_groups (
    project_id TEXT NOT NULL REFERENCES projects (id),
    name TEXT NOT NULL,
    PRIMARY KEY (project_id, name)
);

-- The owner has no row here.
CREATE TABLE project_members (
    project_id TEXT NOT NULL REFERENCES projects (id),
    user_id TEXT NOT NULL REFERENCES users (id),
    role TEXT NOT NULL,
    added_at BIGINT NOT NULL,
    PRIMARY KEY (project_id, user_id)
);

CREATE TABLE folders (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects (id),
    parent_id TEXT REFERENCES folders (id),
    name TEXT NOT NULL,
    created_by TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL
);
CREATE INDEX folders_by_project ON folders (project_id);

-- A session is a document's place in a project. Its contents are in `documents`.
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects (id),
    folder_id TEXT REFERENCES folders (id),
    tool_id TEXT NOT NULL,
    tool_version TEXT NOT NULL,
    name TEXT NOT NULL,
    search_text TEXT NOT NULL,
    meta TEXT NOT NULL,
    created_by TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL,
    deleted_at BIGINT
);
CREATE INDEX sessions_by_project ON sessions (project_id, created_at, id);
CREATE INDEX sessions_by_folder ON sessions (folder_id);

-- What an agent's request created, so that its retry creates nothing more.
CREATE TABLE creation_receipts (
    agent_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    request_id TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    created_id TEXT NOT NULL,
    PRIMARY KEY (agent_id, kind, request_id)
);
