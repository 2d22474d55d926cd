-- A project's design system is its newest version. Without any, it has the default one.
CREATE TABLE design_system_versions (
    project_id TEXT NOT NULL REFERENCES projects (id),
    number BIGINT NOT NULL,
    -- Absent for the default design system.
    source TEXT,
    -- A JSON list of sentences.
    changes TEXT NOT NULL,
    -- The version that this one went back to.
    restores BIGINT,
    -- Both are absent for a design system from before versions were kept.
    created_by TEXT REFERENCES users (id),
    created_at BIGINT,
    PRIMARY KEY (project_id, number)
);

INSERT INTO design_system_versions (project_id, number, source, changes)
    SELECT project_id, 1, source, '[]' FROM design_systems;
DROP TABLE design_systems;
