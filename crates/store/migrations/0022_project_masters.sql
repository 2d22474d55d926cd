-- The masters that a project's documents bring in, in place of Easel's own.
CREATE TABLE project_masters (
    project_id TEXT PRIMARY KEY REFERENCES projects (id),
    -- Of the document that they were copied from.
    name TEXT NOT NULL,
    snapshot BLOB NOT NULL
);
