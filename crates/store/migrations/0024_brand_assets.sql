-- The pictures among a project's files that its brief lists.
CREATE TABLE brand_assets (
    id TEXT PRIMARY KEY,
    file_id TEXT NOT NULL UNIQUE REFERENCES files (id),
    project_id TEXT NOT NULL REFERENCES projects (id),
    name TEXT NOT NULL,
    note TEXT NOT NULL,
    -- One on each line.
    exported_checksums TEXT NOT NULL
);
CREATE INDEX brand_assets_by_project ON brand_assets (project_id);
