CREATE TABLE files (
    id TEXT PRIMARY KEY,
    -- 'project', 'uploads' or 'catalog', and the project's or the person's id.
    scope TEXT NOT NULL,
    scope_id TEXT NOT NULL,
    folder_id TEXT REFERENCES folders (id),
    name TEXT NOT NULL,
    size BIGINT NOT NULL,
    checksum TEXT NOT NULL,
    content_type TEXT NOT NULL,
    parts TEXT NOT NULL,
    asset TEXT NOT NULL,
    provenance TEXT NOT NULL,
    asset_type TEXT NOT NULL,
    search_text TEXT NOT NULL,
    created_by TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL,
    -- Applies until the file is ready.
    expires_at BIGINT NOT NULL,
    ready_at BIGINT
);
CREATE INDEX files_by_scope ON files (scope, scope_id, created_at, id);
CREATE INDEX files_by_folder ON files (folder_id);
CREATE INDEX unfinished_files ON files (created_by) WHERE ready_at IS NULL;

CREATE TABLE download_windows (
    user_id TEXT NOT NULL REFERENCES users (id),
    -- 'person' or 'agents'.
    reader TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    PRIMARY KEY (user_id, reader)
);
